"""Reads the `$…$` in figure text into runs of one style each.

A number is always one token and never changes the spacing around it. So text with traced numbers
splits into the same runs as that text at any state.
"""

import functools
import re
from typing import NamedTuple

from ldk.plot.text import symbols

# Traced pieces are stood in for by characters from here on, in a private-use plane.
FIRST_HOLE = 0x10FF00
HOLE = "[\U0010ff00-\U0010fffd]"
SCRIPT_SCALE = 0.72
_RISE = {"^": 0.41, "_": -0.22}
_MOST_TOKENS = 300
_ARROW_SCALE = 0.55

_INSIDE = r"(?:\\.|[^$\\])"
# Prices are left alone: no space inside either dollar, and no digit after the second. That is waived
# where maths is plainly meant: a command, a letter with a script, a lone letter, or a form like "$n = $5".
_FORMULA = re.compile(
    rf"\\\$|\$((?![\s)\]/,;]){_INSIDE}+?(?<![ (])(?=\$(?!\d|{HOLE}))"
    rf"|(?=\\|[a-zA-Z][_^]){_INSIDE}+|[a-zA-Z](?:{_INSIDE}*= ?)?)\$",
    re.DOTALL,
)
_NUMBER = rf"(?:\d+(?:\.\d+)?(?:e[-+]?\d+)?|{HOLE}|\b(?:nan|inf)\b)+"
_TOKEN = re.compile(rf"\\[a-zA-Z]+|\\.|(?<=[_^])[-+]{_NUMBER}|{_NUMBER}| +|.[\u0300-\u036f]*", re.DOTALL)
_FONTS = {
    "mathrm": (False, False), "mathsf": (False, False), "mathit": (True, False), "mathbf": (False, True),
    "boldsymbol": (True, True), "bm": (True, True),
}  # fmt: skip
_TEXT_FONTS = {
    "text": (False, False), "textrm": (False, False), "operatorname": (False, False),
    "textit": (True, False), "textbf": (False, True),
}  # fmt: skip


class Run(NamedTuple):
    text: str
    italic: bool = False
    bold: bool = False
    scale: float = 1.0
    rise: float = 0.0
    # How many runs just before this one it stands over or under, as in x_i^2.
    stacked_on: int = 0
    # Whether it goes over the last character of the run before.
    is_accent: bool = False


def _merged(runs: list[Run]) -> list[Run]:
    merged: list[Run] = []
    for run in runs:
        alike = merged and run[1:5] == merged[-1][1:5]
        if alike and not (run.stacked_on or run.is_accent or merged[-1].is_accent):
            merged[-1] = merged[-1]._replace(text=merged[-1].text + run.text)
        elif run.text:
            merged.append(run)
    return merged


def _upright(text: str, style: Run) -> Run:
    return style._replace(text=text, italic=False)


def _accented(letter: Run, accent: str) -> list[Run]:
    """The font places a combining mark well only on a Latin letter. Other accents are runs of their own."""
    combining, alone = symbols.ACCENTS[accent][0], symbols.ACCENTS[accent][1]
    if re.search(f"{HOLE}|\\d", letter.text) or (letter.text.isascii() and accent != "vec"):
        return [letter._replace(text=letter.text + combining)]
    scale = letter.scale * (_ARROW_SCALE if accent == "vec" else 1)
    return [letter, letter._replace(text=alone, italic=False, scale=scale, stacked_on=0, is_accent=True)]


class _Parser:
    """Recursive descent. A `style` is a run without text, whose `italic` applies to letters."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.tokens = _TOKEN.findall(source)[::-1]
        if re.search("[\x00-\x1f]", source):
            raise self.error('a backslash became a control character: write the string as r"…"')
        if len(self.tokens) > _MOST_TOKENS:
            raise ValueError(f"a formula in figure text may have {_MOST_TOKENS} symbols at most")

    def error(self, problem: str) -> ValueError:
        shown = re.sub(HOLE, "…", self.source)
        shown = re.sub("[\x00-\x1f]", lambda control: repr(control[0])[1:-1], shown)
        return ValueError(f"in the figure text ${shown}$, {problem}")

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def skip_space(self) -> None:
        if self.peek().isspace():
            self.tokens.pop()

    def sequence(self, style: Run, closer: str = "") -> list[Run]:
        runs: list[Run] = []
        while self.peek() != closer:
            if self.peek() in ("", "}"):
                raise self.error("the braces do not match")
            if self.peek() in _RISE:
                runs += self.scripts(style)
                continue
            for run in self.atom(style):
                # Spaces, typed or added around a relation, count once.
                after_space = runs[-1].text.endswith(" ") if runs else not closer
                if text := run.text.removeprefix(" ") if after_space else run.text:
                    runs.append(run._replace(text=text))
        return runs

    def scripts(self, style: Run) -> list[Run]:
        runs: list[Run] = []
        while self.peek() in _RISE:
            rise = style.rise + _RISE[self.tokens.pop()] * style.scale
            script = _merged(self.argument(style._replace(scale=style.scale * SCRIPT_SCALE, rise=rise)))
            runs += [run._replace(stacked_on=len(runs)) for run in script[:1]] + script[1:]
        return runs

    def argument(self, style: Run) -> list[Run]:
        self.skip_space()
        if self.peek() in ("", "}", *_RISE):
            raise self.error("a command, ^ or _ has nothing to act on")
        return self.atom(style)

    def atom(self, style: Run) -> list[Run]:
        token = self.tokens.pop()
        if token == "{":
            runs = self.sequence(style, "}")
            self.tokens.pop()
            return runs
        if token.startswith("\\"):
            return self.command(token[1:], style)
        if token in "=<>" or (token in symbols.RELATIONS.values() and token != "|"):
            return self.relation(token, style)
        if token.isspace() or token == "~":
            return [_upright(" ", style)]
        if re.match("[a-zA-Z]", token) and not re.fullmatch(_NUMBER, token):
            return [style._replace(text=token)]
        return [_upright(token.replace("-", "−").replace("'", "′").replace("*", "∗"), style)]

    def relation(self, sign: str, style: Run) -> list[Run]:
        return [_upright(f" {sign} " if style.scale == 1 else sign, style)]

    def command(self, name: str, style: Run) -> list[Run]:
        if name in symbols.RELATIONS:
            return self.relation(symbols.RELATIONS[name], style)
        if name in symbols.OPERATORS:
            return [_upright(symbols.OPERATORS[name], style)]
        if name in symbols.FUNCTIONS:
            return [_upright(name + (" " if re.match(r"\\[a-zA-Z]", self.peek()) else ""), style)]
        if name in symbols.SYMBOLS:
            # A space that only ends the command's name is not drawn.
            if name.isalpha() and len(self.tokens) > 1 and re.match("[a-zA-Z]", self.tokens[-2]):
                self.skip_space()
            return [_upright(symbols.SYMBOLS[name], style)]
        return self.command_with_arguments(name, style)

    def command_with_arguments(self, name: str, style: Run) -> list[Run]:
        if name in symbols.ACCENTS:
            runs = self.argument(style)
            letters = [i for i, run in enumerate(runs) if run.text.strip() and run[3:] == style[3:]]
            for index in reversed(letters if name == "overline" else letters[(len(letters) - 1) // 2 :][:1]):
                runs[index : index + 1] = _accented(runs[index], name)
            return runs
        if name in symbols.ALPHABETS:
            plain = "".join(run.text for run in self.argument(style))
            return [_upright("".join(symbols.in_alphabet(c, symbols.ALPHABETS[name]) for c in plain), style)]
        if name in _FONTS:
            return self.argument(style._replace(italic=_FONTS[name][0], bold=_FONTS[name][1]))
        if name in _TEXT_FONTS:
            return [style._replace(text=self.words(), italic=_TEXT_FONTS[name][0], bold=_TEXT_FONTS[name][1])]
        if name == "sqrt":
            return [_upright("√", style), *self.operand(style)]
        if name in ("frac", "tfrac", "dfrac"):
            if len(self.peek()) == 2 and self.peek().isdigit():
                self.tokens += self.tokens.pop()[::-1]
            return [*self.operand(style), _upright("/", style), *self.operand(style)]
        raise self.error(
            f"\\{name} is not supported. Figures have Greek letters, accents, subscripts, superscripts "
            "and common symbols; for anything else, type the character itself"
        )

    def operand(self, style: Run) -> list[Run]:
        """An argument of a root or fraction, which go on one line and so may need brackets."""
        runs = self.argument(style)
        terms = [run.text for run in runs if run.rise == style.rise and run.text != "√" and not run.is_accent]
        if len(terms[1:] if terms[:1] in (["−"], ["+"]) else terms) <= 1:
            return runs
        return [_upright("(", style), *runs, _upright(")", style)]

    def words(self) -> str:
        self.skip_space()
        if self.peek() != "{" or "}" not in self.tokens:
            raise self.error("\\text needs its words in braces")
        self.tokens.pop()
        words = "".join(token.removeprefix("\\") for token in iter(self.tokens.pop, "}"))
        return re.sub(r"-(?=\d|inf)", "−", words)


@functools.lru_cache(maxsize=1024)
def parse(text: str) -> tuple[Run, ...]:
    runs, end = [], 0
    for match in _FORMULA.finditer(text):
        runs.append(Run(text[end : match.start()]))
        if match[1] is None:
            runs.append(Run("$"))
        else:
            runs += _Parser(match[1]).sequence(Run("", italic=True))
            if runs[-1].text.endswith(" ") and text[match.end() : match.end() + 1] in ("", " "):
                runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1])
        end = match.end()
    return tuple(_merged([*runs, Run(text[end:])]))


def in_formula(text: str, character: str) -> bool:
    return any(character in formula for formula in _FORMULA.findall(text))
