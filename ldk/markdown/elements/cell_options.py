"""A cell's language, code and options, from its header, its `#|` lines and the deck's defaults."""

import re
import textwrap
from typing import Any, NamedTuple

from markdown_it.token import Token

from ldk.diagnostics import AuthorError, Location
from ldk.markdown.html.writer import Writer
from ldk.markdown.options.settings import CELL_DEFAULTS, CELL_SWITCHES
from ldk.markdown.options.spelling import refuse_misspelling, truth
from ldk.markdown.options.yaml_values import Options, as_list, load_options
from ldk.markdown.words import words

KNOWN_OPTIONS = CELL_DEFAULTS | words("""
    label fig-cap tbl-cap fig-alt fig-align fig-width fig-height fig-format fig-dpi classes filename
    lst-label lst-cap message cache results tags id layout-ncol
""")
_REMOVED_BY_TAG = {"cell": "include", "input": "echo", "code": "echo", "output": "output"}
RESULT_MARK = "\x01"  # no deck holds it. After a cell's header, it leads the number of that cell's result
_HEADER_OPTION = r"""([\w.-]++)\s*=\s*("[^"]*"|'[^']*'|[^\s,]+)"""
_TRUTH = {"true": True, "t": True, "false": False, "f": False}


class CellParts(NamedTuple):
    language: str
    source: str
    code: str  # without its options
    own: Options
    options: dict[str, Any]  # with the deck's defaults
    result: str | None = None  # its Markdown, if another program has run it
    undecided: frozenset[str] = frozenset()  # switches that are expressions, and so false in `options`

    def hides(self, switch: str) -> bool:
        return self.options.get(switch) is False and switch not in self.undecided


def read_cell(writer: Writer, token: Token) -> CellParts | None:
    info, _, number = token.info.partition(RESULT_MARK)
    header = re.fullmatch(r"\{\s*([a-zA-Z]\w*)((?:[\s,].*)?)\}", info.rstrip())
    if not header:
        return None
    source = textwrap.dedent(token.content)
    lines = source.split("\n")
    blank = next((index for index, line in enumerate(lines) if line.strip()), 0)
    marks = [re.match(r"\s*(?:#|//|%%|--) ?\| ?", line) for line in lines[blank:]]
    count = marks.index(None) if None in marks else len(marks)
    yaml = textwrap.dedent("\n".join(mark.string[mark.end() :] for mark in marks[:count] if mark))
    own = _header_options(header[2], writer.here)
    start = writer.scope.locate(writer.line + 1 + blank)
    own.merge(_header_options(yaml, start) if re.match(r"[\w.-]+\s*=", yaml) else load_options(yaml, start))
    if classes := re.findall(r"(?<=\s)\.([\w-]+)", re.sub(_HEADER_OPTION, "", header[2])):
        own.put("classes", classes + classes_in(own), writer.here)
    language = header[1].lower()
    options = _with_defaults(writer, own, language)
    undecided = frozenset(key for key in own.keys() & CELL_SWITCHES if truth(own[key]) is None)
    code, result = (
        "\n".join(lines[blank + count :]).lstrip("\n"),
        writer.results[int(number)] if number else None,
    )
    return CellParts(language, source, code, own, options, result, undecided)


def _with_defaults(writer: Writer, own: Options, language: str) -> Options:
    for key, location in own.locations.items():
        refuse_misspelling(key, (*CELL_SWITCHES, "classes", "results"), location)
        is_known = key in KNOWN_OPTIONS or (key == "fig-show" and language != "python")
        if not is_known and {"hide", "hidden"} & {key.lower(), str(own[key])}:
            raise AuthorError(location, f"`{key}` hides nothing; write `include: false` or `echo: false`")
    if "results" in own:
        refuse_misspelling(str(own["results"]), ["hide"], own.locations["results"])
    for key in removed_by_tags(as_list(own.get("tags"))):
        own.put(key, False, own.locations["tags"])
    options = Options()
    for key in writer.options.keys() & CELL_DEFAULTS:
        options.put(key, writer.options[key], writer.options.locations[key])
    # R Markdown's `output:` names a format.
    if truth(options.get("output")) is None and options.get("output") != "asis":
        options.pop("output", None)
    if isinstance(execute := writer.options.get("execute"), Options):
        options.merge(execute)
    options.merge(own)
    for key in options.keys() & CELL_SWITCHES:
        if (switch := truth(options[key])) is not None:
            options[key] = switch
        elif isinstance(options[key], str) and options[key] not in ("fenced", "asis"):
            if language == "python":
                message = f"`{key}` must be true or false, not {options[key]!r}"
                raise AuthorError(options.locations[key], message)
            options[key] = False  # an expression in a language that is not run
    return options


def removed_by_tags(tags: list[Any]) -> list[str]:
    """The options that tags such as `remove-input` and `hide_cell` turn off."""
    found = (re.fullmatch(r"(?:remove|hide|hidden)(?:[-_ ]?([a-z]+?)s?)?", str(tag).lower()) for tag in tags)
    return [key for tag in found if tag and (key := _REMOVED_BY_TAG.get(tag[1] or "cell"))]


def classes_in(options: dict[str, Any]) -> list[str]:
    return [name.lstrip(".") for each in as_list(options.get("classes")) for name in str(each).split()]


def _header_options(text: str, location: Location) -> Options:
    """knitr's `{r name, echo=FALSE, fig.cap="x"}`."""
    options = Options()
    if label := re.match(r"[\s,]*([\w-]++)\s*(?:,|$)", text):
        options.put("label", label[1], location)
    for key, value in re.findall(_HEADER_OPTION, text):
        options.put(
            key.replace(".", "-"), _TRUTH.get(value.lower().strip("\"'"), value.strip("\"'")), location
        )
    return options
