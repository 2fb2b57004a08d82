"""What a code fence is: plain code, raw output, or a cell to run."""

import re
import textwrap
from collections.abc import Callable
from typing import Any, NamedTuple

from markdown_it.token import Token

from ldk.diagnostics import AuthorError, Location
from ldk.markdown.attributes import Attributes, read_attributes
from ldk.markdown.elements import raw
from ldk.markdown.elements.chart_steps import with_chart_steps
from ldk.markdown.elements.code import code_block
from ldk.markdown.elements.floats import FLOATS
from ldk.markdown.elements.images import figure
from ldk.markdown.html import private
from ldk.markdown.html.conditions import is_hidden, is_note
from ldk.markdown.html.labels import kind_of
from ldk.markdown.html.titles import option_html
from ldk.markdown.html.writer import Writer
from ldk.markdown.model import Cell
from ldk.markdown.options.settings import CELL_DEFAULTS, CELL_SWITCHES
from ldk.markdown.options.spelling import refuse_misspelling, truth
from ldk.markdown.options.yaml_values import Options, as_list, load_options
from ldk.markdown.words import words

_LOCATIONS = ("default", "fragment", "slide", "column", "column-fragment")
_KNOWN = {*CELL_DEFAULTS} | words("""
    label fig-cap tbl-cap fig-alt fig-align fig-width fig-height fig-format fig-dpi classes filename
    code-fold code-summary lst-label lst-cap message cache results tags id layout-ncol
""")
_REMOVED_BY_TAG = {"cell": "include", "input": "echo", "code": "echo", "output": "output"}
_DIAGRAMS = ("mermaid", "dot")  # their source is their picture, which the deck's `echo` does not concern
_HEADER_OPTION = r"""([\w.-]++)\s*=\s*("[^"]*"|'[^']*'|[^\s,]+)"""
_TRUTH = {"true": True, "t": True, "false": False, "f": False}


class _Parts(NamedTuple):
    language: str
    source: str
    code: str  # without its options
    own: Options
    options: dict[str, Any]  # with the deck's defaults


def fence(writer: Writer, token: Token) -> None:
    info = token.info
    if other_format := re.fullmatch(r"\{\s*=(\w+)\s*\}", info):
        return raw.for_format(writer, other_format[1], token.content, block=True)
    if parts := _read_cell(writer, token):
        write = _cell if parts.language == "python" else _foreign_cell
        classes = Attributes(*_classes(parts.options))
        if is_hidden(writer, classes) or (is_note(classes) and not writer.build.notes):
            return unseen_fence(writer, token)
        if is_note(classes):
            return private.add_notes(writer, lambda: write(writer, parts))
        return write(writer, parts)
    source = token.content
    if "{{" in source:  # doubled braces show a cell or a shortcode without running it
        source = re.sub(
            r"\{(\{\{<.*?>\}\})\}", r"\1", re.sub(r"(?m)^(\s*`{3,})\{(\{.*\})\}$", r"\1\2", source)
        )
    language, brace, rest = info.replace("{{", "").replace("}}", "").partition("{")
    found = read_attributes(brace + rest, words=True)
    attributes = found[0] if found else Attributes()
    attributes.classes[:0] = language.replace(",", " ").split()[:1]
    if is_hidden(writer, attributes):
        return
    attributes.take("shortcodes")
    caption = attributes.take("lst-cap")
    if caption or kind_of(attributes.id) == "lst":
        outer, attributes.id = Attributes(id=attributes.id), ""
        html = option_html(writer, caption, writer.here)
        figure(writer, outer, lambda: code_block(writer, source, attributes), lambda: html)
    else:
        code_block(writer, source, attributes)


def unseen_fence(writer: Writer, token: Token) -> None:
    with writer.diagnostics.collecting():
        if (parts := _read_cell(writer, token)) and parts.language == "python":
            _run(writer, parts, shown=False)


def _read_cell(writer: Writer, token: Token) -> _Parts | None:
    header = re.fullmatch(r"\{\s*([a-zA-Z]\w*)((?:[\s,].*)?)\}", token.info)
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
        own.put("classes", classes + _classes(own), writer.here)
    language = header[1].lower()
    options = _with_defaults(writer, own, language)
    return _Parts(language, source, "\n".join(lines[blank + count :]).lstrip("\n"), own, options)


def _with_defaults(writer: Writer, own: Options, language: str) -> Options:
    for key, location in own.locations.items():
        refuse_misspelling(key, (*CELL_SWITCHES, "classes", "results"), location)
        if key not in _KNOWN and {"hide", "hidden"} & {key.lower(), str(own[key])}:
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


def _classes(options: dict[str, Any]) -> list[str]:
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


def _run(writer: Writer, parts: _Parts, *, shown: bool) -> str:
    if not parts.options.get("eval", True):
        return ""
    answer = writer.ask(Cell(writer.scope.locate(writer.line + 1), parts.source, parts.options, shown))
    return answer if shown else ""


def _cell(writer: Writer, parts: _Parts) -> None:
    options = parts.options
    for key in (key for key in parts.own if key not in _KNOWN):
        writer.diagnostics.warn(
            parts.own.locations[key], f"the cell option `{key}` is not supported and is ignored"
        )
    included = options.get("include", True)
    shown = bool(included and options.get("output", True) and options.get("results") not in ("hide", False))
    echoed = bool(included and options.get("echo") in (True, "fenced"))
    place = options.get("output-location", "default")
    if place not in _LOCATIONS:
        writer.error(f"output-location must be one of {', '.join(_LOCATIONS[1:])}, not {place}")
        place = "default"
    answer = _run(writer, parts, shown=shown)
    request = writer.requests[-1] if answer else None
    line = writer.line

    def output() -> None:
        writer.line = line
        if request:
            request.slide = writer.page.slide.id
            _output(writer, parts, answer, Attributes(*["fragment"] * place.endswith("fragment")))

    if not echoed:
        output()
    elif place == "slide" and answer:
        _echo(writer, parts)
        writer.page.sequels.append(output)
    elif place.startswith("column"):
        with writer.element("div", Attributes("columns", "cell")):
            with writer.element("div", Attributes("column")):
                _echo(writer, parts)
            with writer.element("div", Attributes("column")):
                output()
    else:
        with writer.element("div", Attributes("cell")):
            _echo(writer, parts)
            output()


def _output(writer: Writer, parts: _Parts, answer: str, attributes: Attributes) -> None:
    options = parts.options
    attributes.classes += _classes(options)

    def write(own: Attributes) -> None:
        own.classes.insert(0, "cell-output")
        if str(columns := options.get("layout-ncol")).isdecimal():
            own.classes.append("side-by-side")
            own.add_style(f"--columns:{columns}")

        def element() -> None:
            with writer.element("div", own):
                writer.out.append(with_chart_steps(writer, answer))

        html = writer.capture(element)
        # A cell that only defines things leaves no box, and no gap.
        writer.out.append(writer.holes.add(lambda: html if writer.holes.fill(answer) else ""))

    _captioned(writer, parts, attributes, write)


def _captioned(
    writer: Writer, parts: _Parts, attributes: Attributes, write: Callable[[Attributes], None]
) -> None:
    label = str(parts.own.get("label", ""))
    key = "tbl-cap" if "tbl-cap" in parts.own else "fig-cap"
    if key not in parts.own and kind_of(label) not in FLOATS:
        return write(attributes)
    attributes.id = label
    attributes.values["fig-align"] = str(parts.options.get("fig-align", ""))
    caption = " ".join(map(str, as_list(parts.own.get(key))))
    html = option_html(writer, caption, parts.own.locations.get(key, writer.here))
    figure(writer, attributes, lambda: write(Attributes()), lambda: html)


def _echo(writer: Writer, parts: _Parts, attributes: Attributes | None = None) -> None:
    attributes = attributes or Attributes()
    attributes.classes.insert(0, parts.language)
    for key in ("code-line-numbers", "filename"):
        if key in parts.options:
            attributes.values[key] = ",".join(map(str, as_list(parts.options[key]))) or "false"
    code = parts.code
    if parts.options.get("echo") == "fenced":
        source = re.sub(r"(?m)^#\| *echo: *fenced *\n", "", parts.source)
        code = f"```{{{parts.language}}}\n{source}```"

    def write() -> None:
        if not parts.own.get("code-fold"):
            return code_block(writer, code, attributes)
        summary = option_html(writer, parts.own.get("code-summary", writer.word("Code")), writer.here)
        with writer.element("details"):
            writer.out.append(f"<summary>{summary}</summary>")
            code_block(writer, code, attributes)

    if not {"lst-label", "lst-cap"} & parts.own.keys():
        return write()
    caption = option_html(writer, parts.own.get("lst-cap"), writer.here)
    figure(writer, Attributes(id=str(parts.own.get("lst-label", ""))), write, lambda: caption)


def _foreign_cell(writer: Writer, parts: _Parts) -> None:
    options = {
        key: parts.options[key] for key in (parts.own if parts.language in _DIAGRAMS else parts.options)
    }
    withheld = options.get("echo") is False or options.get("include") is False
    fate = "and its options keep its code out of the page" if withheld else "and is shown as code"
    writer.warn(f"this {parts.language} cell was not run, {fate}; only Python cells run")
    if not withheld:
        _captioned(writer, parts, Attributes(), lambda attributes: _echo(writer, parts, attributes))
    elif options.get("include") is not False:
        notice = (
            f'<p class="not-run">The output of a cell in {parts.language.capitalize()} would be here.</p>'
        )
        _captioned(writer, parts, Attributes(), lambda attributes: _notice(writer, notice))


def _notice(writer: Writer, html: str) -> None:
    with writer.element("div", Attributes("cell-output")):
        writer.out.append(html)
