"""Reads the `$…$` in figure text into the parts of a formula.

A number is always one token and never changes the spacing around it. So text with traced numbers
splits into the same runs as that text at any state.
"""

import functools
import re
from collections.abc import Iterable, Sequence

from ldk.plot.text import symbols
from ldk.plot.text.formula import Accent, Fenced, Fraction, Part, Root, Row, Run, Scripts

# Traced pieces are stood in for by characters from here on, in a private-use plane.
FIRST_HOLE = 0x10FF00
HOLE = "[\U0010ff00-\U0010fffd]"
SCRIPT_SCALE = 0.72
_LEAST_SCALE = 0.55
# Larger than TeX's, to be read from the back row.
_FRACTION_SCALES = {"frac": 0.8, "binom": 0.8, "tfrac": SCRIPT_SCALE, "dfrac": 1.0}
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
    "boldsymbol": (True, True), "bm": (True, True), "mathtt": (False, False), "mathnormal": (True, False),
    "mathdefault": (False, False), "mathregular": (False, False),
}  # fmt: skip
_SWITCHES = {r"\rm": "mathrm", r"\it": "mathit", r"\bf": "mathbf"}
_PAIRS = {"]": "square brackets", r"\right": r"\left and \right"}
_COMBINING = {alone: combining for combining, alone in map(tuple, symbols.ACCENTS.values())}
_TEXT_FONTS = {
    "text": (False, False), "textrm": (False, False), "operatorname": (False, False),
    "textit": (True, False), "textbf": (False, True),
}  # fmt: skip


def _merged(parts: Iterable[Part]) -> Row:
    merged: list[Part] = []
    for part in parts:
        last = merged[-1] if merged else None
        if isinstance(part, Run) and isinstance(last, Run) and part[1:] == last[1:]:
            merged[-1] = last._replace(text=last.text + part.text)
        elif not isinstance(part, Run) or part.text:
            merged.append(part)
    return tuple(merged)


def _upright(text: str, style: Run) -> Run:
    return style._replace(text=text, italic=False)


def _letter(text: str, style: Run) -> Run:
    """As in TeX, small Greek letters are variables, and capital ones stay upright.

    So does α, which Noto Sans slants into an a.
    """
    return style._replace(text=text) if re.match("[a-zA-Zβ-ωϑϕϖϰϱϵ]", text) else _upright(text, style)


def _smaller(style: Run, share: float) -> Run:
    return style._replace(scale=max(style.scale * share, _LEAST_SCALE))


def _ends_in_space(parts: Sequence[Part]) -> bool:
    return isinstance(parts[-1], Run) and parts[-1].text.endswith(" ")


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

    def sequence(self, style: Run, closer: str = "") -> list[Part]:
        """Up to `closer`, which it takes."""
        parts: list[Part] = []
        while (token := self.peek()) != closer:
            if token in ("", "}"):
                raise self.error(f"the {_PAIRS.get(closer, 'braces')} do not match")
            if token in ("^", "_"):
                parts.append(self.scripts(style))
            elif token in _SWITCHES:
                italic, bold = _FONTS[_SWITCHES[self.tokens.pop()]]
                style = style._replace(italic=italic, bold=bold)
                self.skip_space()
            else:
                for part in self.atom(style):
                    # Spaces, typed or added around a relation, count once.
                    after_space = _ends_in_space(parts) if parts else not closer
                    if isinstance(part, Run) and after_space:
                        part = part._replace(text=part.text.removeprefix(" "))
                    parts += _merged([part])
        del self.tokens[-1:]
        return parts

    def scripts(self, style: Run) -> Scripts:
        rows: dict[str, Row] = {}
        while (sign := self.peek()) in ("^", "_") and sign not in rows:
            self.tokens.pop()
            rows[sign] = self.argument(_smaller(style, SCRIPT_SCALE))
        return Scripts(rows.get("_", ()), rows.get("^", ()), style.scale)

    def argument(self, style: Run) -> Row:
        self.skip_space()
        if self.peek() in ("", "}", "^", "_"):
            raise self.error("a command, ^ or _ has nothing to act on")
        return _merged(self.atom(style))

    def atom(self, style: Run) -> Sequence[Part]:
        token = self.tokens.pop()
        if token == "{":
            return self.sequence(style, "}")
        if token.startswith("\\"):
            return self.command(token[1:], style)
        if token in "=<>" or (token in symbols.RELATIONS.values() and token != "|"):
            return self.relation(token, style)
        if token.isspace() or token == "~":
            return [_upright(" ", style)]
        text = token.replace("-", "−").replace("'", "′").replace("*", "∗")
        return [_upright(text, style) if re.fullmatch(_NUMBER, token) else _letter(text, style)]

    def relation(self, sign: str, style: Run) -> list[Part]:
        return [_upright(f" {sign} " if style.scale > SCRIPT_SCALE else sign, style)]

    def command(self, name: str, style: Run) -> Sequence[Part]:
        if name in symbols.RELATIONS:
            return self.relation(symbols.RELATIONS[name], style)
        if name in symbols.OPERATORS:
            return [_upright(symbols.OPERATORS[name], style)]
        if name in symbols.FUNCTIONS:
            return [_upright(name + (" " if re.match(r"\\(?!left)[a-zA-Z]", self.peek()) else ""), style)]
        if name in symbols.SYMBOLS:
            # A space that only ends the command's name is not drawn.
            if name.isalpha() and len(self.tokens) > 1 and re.match("[a-zA-Z]", self.tokens[-2]):
                self.skip_space()
            return [_letter(symbols.SYMBOLS[name], style)]
        return self.command_with_arguments(name, style)

    def command_with_arguments(self, name: str, style: Run) -> Sequence[Part]:
        if name in symbols.ACCENTS:
            return [self.accent(name, style)]
        if name == "overline":
            return [Accent(self.argument(style), None, style.scale)]
        if name in symbols.ALPHABETS:
            letters = (symbols.in_alphabet(c, symbols.ALPHABETS[name]) for c in plain(self.argument(style)))
            return [_upright("".join(letters), style)]
        if name in _FONTS:
            return self.argument(style._replace(italic=_FONTS[name][0], bold=_FONTS[name][1]))
        if name in _TEXT_FONTS:
            return [style._replace(text=self.words(), italic=_TEXT_FONTS[name][0], bold=_TEXT_FONTS[name][1])]
        if name == "sqrt":
            return [self.root(style)]
        if name in _FRACTION_SCALES:
            return [self.fraction(name, style)]
        if name == "left":
            left, body = self.bracket(style), self.sequence(style, r"\right")
            return [Fenced(left, _merged(body), self.bracket(style))]
        if name == "right":
            raise self.error(r"the \left and \right do not match")
        raise self.error(
            f"\\{name} is not supported. Figures have Greek letters, accents, scripts, fractions, roots "
            "and common symbols; for anything else, type the character itself"
        )

    def accent(self, name: str, style: Run) -> Accent:
        scale = style.scale * (_ARROW_SCALE if name == "vec" else 1)
        return Accent(
            self.argument(style), Run(symbols.ACCENTS[name][1], False, style.bold, scale), style.scale
        )

    def root(self, style: Run) -> Root:
        degree: list[Part] = []
        if self.peek() == "[":
            self.tokens.pop()
            degree = self.sequence(_smaller(style, _LEAST_SCALE), "]")
        return Root(self.argument(style), _merged(degree), style.scale)

    def fraction(self, name: str, style: Run) -> Part:
        self.skip_space()
        if len(self.peek()) > 1 and self.peek().isdigit():  # \frac12
            self.tokens += self.tokens.pop()[::-1]
        inner = _smaller(style, _FRACTION_SCALES[name])
        fraction = Fraction(self.argument(inner), self.argument(inner), style.scale, name != "binom")
        return (
            fraction if fraction.has_bar else Fenced(_upright("(", style), (fraction,), _upright(")", style))
        )

    def bracket(self, style: Run) -> Run:
        text = plain(self.argument(style)).strip()
        return _upright({".": "", "<": "⟨", ">": "⟩"}.get(text, text), style)

    def words(self) -> str:
        self.skip_space()
        if self.peek() != "{" or "}" not in self.tokens:
            raise self.error("\\text needs its words in braces")
        self.tokens.pop()
        words = "".join(token.removeprefix("\\") for token in iter(self.tokens.pop, "}"))
        return re.sub(r"-(?=\d|inf)", "−", words)


@functools.lru_cache(maxsize=1024)
def parse(text: str) -> Row:
    parts: list[Part] = []
    end = 0
    for match in _FORMULA.finditer(text):
        parts.append(Run(text[end : match.start()]))
        if match[1] is None:
            parts.append(Run("$"))
        else:
            parts += _Parser(match[1]).sequence(Run("", italic=True))
            if isinstance(last := parts[-1], Run) and text[match.end() : match.end() + 1] in ("", " "):
                parts[-1] = last._replace(text=last.text.removesuffix(" "))
        end = match.end()
    return _merged([*parts, Run(text[end:])])


def _as_one_term(row: Row) -> str:
    text = plain(row)
    is_one = re.fullmatch(rf"[-+√]*(?:(?>{_NUMBER}|[,%—])+|.[\u0300-\u036f]*)", text.replace("−", "-"))
    return text if is_one else f"({text})"


def plain(row: Row) -> str:
    """On one line and in one style, to be read aloud."""

    def of(part: Part) -> str:
        match part:
            case Run():
                return part.text
            case Scripts():
                return plain(part.below + part.above)
            case Fraction():
                return f"{_as_one_term(part.above)}{'/' if part.has_bar else ' '}{_as_one_term(part.below)}"
            case Root():
                return f"{plain(part.degree)}√{_as_one_term(part.body)}"
            case Accent():
                return plain(part.body) + (_COMBINING[part.mark.text] if part.mark else "\u0305")
            case Fenced():
                return plain((part.left, *part.body, part.right))

    return "".join(map(of, row))


def in_formula(text: str, character: str) -> bool:
    return any(character in formula for formula in _FORMULA.findall(text))
