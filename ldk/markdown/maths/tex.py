"""TeX as a list of tokens."""

import re

from ldk.markdown.maths.typesetter import FormulaError
from ldk.markdown.words import words

DEFINERS = words("""
    newcommand renewcommand providecommand DeclareRobustCommand def gdef let DeclareMathOperator
    DeclarePairedDelimiter newenvironment renewenvironment definecolor colorlet DeclareSIUnit
""")

# An address is one token, since a % or a # in it means nothing to TeX.
_TOKEN = r"(?s)\\(?:begin|end)\s*\{[a-zA-Z]+\*?\}|\\(?:href|url)\{[^{}]*\}|\\[a-zA-Z]+|\\.|%[^\n]*|."


def tokenize(tex: str) -> list[str]:
    """Without comments. A % that would swallow the end of the formula, or follows a number, is a mistake."""
    tokens: list[str] = re.findall(_TOKEN, tex)
    for index, token in enumerate(tokens):
        if token[0] == "%":
            if index == len(tokens) - 1 or (index and tokens[index - 1].isdigit()):
                message = "% starts a comment, which hides the rest of its line; write \\% for a percent sign"
                raise FormulaError(message, tokens[:index].count("\n"))
            tokens[index] = ""
        elif token.startswith(("\\begin ", "\\end ")):
            tokens[index] = token.replace(" ", "")
    return [token for token in tokens if token]


def join(tokens: list[str]) -> str:
    parts = []
    after_command = False
    for token in tokens:
        parts.append(" " + token if after_command and token[0].isalpha() else token)
        after_command = token[0] == "\\" and token[-1].isalpha()
    return "".join(parts)


def group_end(text: str, start: int, stop: int) -> int:
    """Just past the `{...}` or `[...]` that opens at `start`, or -1."""
    depth = 0
    closer = "]" if text[start] == "[" else "}"
    for match in re.compile(r"(?s)\\.|[{}\]]").finditer(text, start, min(stop, start + 10_000)):
        depth += (match[0] == "{") - (match[0] == "}")
        if depth <= 0 and match[0] == closer:
            return match.end()
    return -1


class Reader:
    """Tokens to take from the front, and to put back there."""

    def __init__(self, tokens: list[str]) -> None:
        self._stack = tokens[::-1]

    def __bool__(self) -> bool:
        return bool(self._stack)

    def take(self) -> str:
        if not self._stack:
            raise FormulaError("it ends where an argument or a closing } is expected")
        return self._stack.pop()

    def put_back(self, tokens: list[str]) -> None:
        self._stack += reversed(tokens)

    def peek(self) -> str:
        """The next token that is not a space."""
        return next((token for token in reversed(self._stack) if not token.isspace()), "")

    def skip_spaces(self) -> None:
        while self._stack and self._stack[-1].isspace():
            self._stack.pop()

    def accept(self, token: str) -> bool:
        if self.peek() != token:
            return False
        self.skip_spaces()
        self._stack.pop()
        return True

    def until(self, closer: str) -> list[str]:
        """Up to the next `closer` outside braces, which is dropped."""
        tokens, depth = [], 0
        while (token := self.take()) != closer or depth:
            depth += (token == "{") - (token == "}")
            tokens.append(token)
        return tokens

    def argument(self) -> list[str]:
        self.skip_spaces()
        return self.until("}") if self.accept("{") else [self.take()]

    def optional(self) -> list[str] | None:
        return self.until("]") if self.accept("[") else None

    def word(self) -> str:
        return "".join(self.argument()).strip()
