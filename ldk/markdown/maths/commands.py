"""Commands of LaTeX and MathJax that KaTeX lacks or gets wrong, each rewritten as ones that it has."""

import re
from collections.abc import Callable

from ldk.markdown.maths.colours import resolve
from ldk.markdown.maths.tex import Reader
from ldk.markdown.maths.typesetter import FormulaError

Colours = dict[str, str]
# Reads a command's arguments. Returns finished tokens, and puts back those that may hold macros.
Rewrite = Callable[[str, Reader, Colours], list[str]]

_ALIASES = {
    "\\mbox": "\\text",
    "\\textsc": "\\text",
    "\\textsl": "\\textit",
    "\\class": "\\htmlClass",
    "\\style": "\\htmlStyle",
    "\\cssId": "\\htmlId",
    "\\symbf": "\\boldsymbol",
    "\\mathbfit": "\\boldsymbol",
    "\\upmu": "\\mu",
    "\\hdots": "\\ldots",
    "\\iddots": "\\mathinner{\\raisebox{0.1em}{.}\\,\\raisebox{0.4em}{.}\\,\\raisebox{0.7em}{.}}",
    "\\qed": "\\square",
}
# Plain TeX gives these their rows as an argument.
_ENVIRONMENTS = {
    "\\matrix": "matrix",
    "\\pmatrix": "pmatrix",
    "\\cases": "cases",
    "\\eqalign": "aligned",
    "\\displaylines": "gathered",
}
_NO_EFFECT = (
    "\\qedhere",
    "\\displaybreak",
    "\\allowdisplaybreaks",
    "\\protect",
    "\\xspace",
    "\\hfill",
    "\\ensuremath",
)


def _read_colour(reader: Reader, defined: Colours) -> str:
    model = "".join(reader.optional() or "").strip()
    return f"{{{resolve(model, reader.word(), defined)}}}"


def _coloured(command: str, reader: Reader, defined: Colours) -> list[str]:
    colours = [_read_colour(reader, defined) for _ in range(2 if command == "\\fcolorbox" else 1)]
    # In decks written for MathJax 2, \color{red}{x} colours the x alone.
    if command == "\\mathcolor" or (command == "\\color" and reader.peek() == "{"):
        command = "\\textcolor"
    return [command, *colours]


def _blackboard(command: str, reader: Reader, defined: Colours) -> list[str]:
    """KaTeX's blackboard face has only capitals and k; Unicode and the fallback font have the rest."""
    argument = reader.argument()
    text = "".join(argument).strip()
    if len(text) == 1 and text.isascii() and (text.isdigit() or (text.islower() and text != "k")):
        code = 0x1D7D8 + int(text) if text.isdigit() else 0x1D552 + ord(text) - ord("a")
        return ["{", f"\\htmlStyle{{font-family:Noto Sans Math}}{{\\rule{{0em}}{{0.7em}}{chr(code)}}}", "}"]
    reader.put_back(["{", *argument, "}"])
    return ["\\mathbb"]


def _fraction(command: str, reader: Reader, defined: Colours) -> list[str]:
    above, below = reader.argument(), reader.argument()
    reader.put_back(["{", "{", "}", "^", "{", *above, "}", "\\!", "/", "\\!", "_", "{", *below, "}", "}"])
    return []


def _box(command: str, reader: Reader, defined: Colours) -> list[str]:
    """MathJax's \\bbox[colour, padding, CSS]{x}."""
    options = [option.strip() for option in "".join(reader.optional() or "").split(",") if option.strip()]
    style = [
        option
        if ":" in option
        else f"padding:{option}"
        if option[0] in "0123456789."
        else f"background:{option}"
        for option in options
    ]
    return ["\\htmlStyle", f"{{display:inline-block;{';'.join(style)}}}"]


def _environment(command: str, reader: Reader, defined: Colours) -> list[str]:
    name = _ENVIRONMENTS[command]
    reader.put_back([f"\\begin{{{name}}}", *reader.argument(), f"\\end{{{name}}}"])
    return []


def _array(command: str, reader: Reader, defined: Colours) -> list[str]:
    """KaTeX cannot place an array by [t], or change the gaps between its columns by @{...}."""
    reader.optional()
    if reader.peek() not in ("{", *"lcr"):
        raise FormulaError("an array needs its columns first, one of l, c or r for each: \\begin{array}{cc}")
    columns = re.sub(r"@\{(?:\\[,;:! ]|\\q?quad|\s)*\}", "", reader.word())
    columns = re.sub(r"\*\{(\d\d?)\}\{([lcr|]+)\}", lambda repeat: repeat[2] * int(repeat[1]), columns)
    return [command, "{", *columns, "}"]


def _character(command: str, reader: Reader, defined: Colours) -> list[str]:
    """MathJax's \\unicode{x2014}."""
    reader.optional()
    return ["{", "\\char", *re.sub("^0?x", '"', reader.word()).upper(), "}"]


def _without_argument(command: str, reader: Reader, defined: Colours) -> list[str]:
    reader.optional()
    reader.argument()
    return []


REWRITES: dict[str, Rewrite] = {
    **dict.fromkeys(("\\color", "\\textcolor", "\\mathcolor", "\\colorbox", "\\fcolorbox"), _coloured),
    **dict.fromkeys(("\\mathbb", "\\mathbbm", "\\mathds", "\\Bbb"), _blackboard),
    **dict.fromkeys(("\\nicefrac", "\\sfrac"), _fraction),
    **dict.fromkeys(("\\sisetup", "\\vspace"), _without_argument),
    **dict.fromkeys(_ALIASES, lambda command, reader, defined: [_ALIASES[command]]),
    **dict.fromkeys(_NO_EFFECT, lambda command, reader, defined: []),
    **dict.fromkeys(_ENVIRONMENTS, _environment),
    "\\begin{array}": _array,
    "\\unicode": _character,
    "\\bbox": _box,
}
