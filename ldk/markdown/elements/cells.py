"""What a code fence is: plain code, raw output, or a cell to run."""

import re
import textwrap
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from markdown_it.token import Token

from ldk.diagnostics import AuthorError, Location
from ldk.markdown.attributes import Attributes, read_attributes
from ldk.markdown.elements import raw
from ldk.markdown.elements.chart_steps import with_chart_steps
from ldk.markdown.elements.code import code_block
from ldk.markdown.elements.floats import FLOATS
from ldk.markdown.elements.images import described_svg, figure
from ldk.markdown.files import read_text
from ldk.markdown.html import private
from ldk.markdown.html.conditions import is_hidden, is_note
from ldk.markdown.html.labels import kind_of
from ldk.markdown.html.text import escape
from ldk.markdown.html.titles import option_html
from ldk.markdown.html.writer import Writer
from ldk.markdown.model import Cell, Diagram
from ldk.markdown.options.settings import CELL_DEFAULTS, CELL_SWITCHES
from ldk.markdown.options.spelling import refuse_misspelling, truth
from ldk.markdown.options.yaml_values import Options, as_list, load_options
from ldk.markdown.rules.parser import parse_blocks
from ldk.markdown.words import words

_LOCATIONS = ("default", "fragment", "slide", "column", "column-fragment")
_KNOWN = {*CELL_DEFAULTS} | words("""
    label fig-cap tbl-cap fig-alt fig-align fig-width fig-height fig-format fig-dpi classes filename
    code-fold code-summary lst-label lst-cap message cache results tags id layout-ncol
""")
_REMOVED_BY_TAG = {"cell": "include", "input": "echo", "code": "echo", "output": "output"}
DIAGRAMS = ("mermaid", "dot")
RESULT_MARK = "\x01"  # no deck holds it. After a cell's header, it leads the number of that cell's result
_WHOLE = words("output-location code-line-numbers code-fold filename layout-ncol tbl-cap fig-subcap")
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


def fence(writer: Writer, token: Token) -> None:
    info = token.info
    if other_format := re.fullmatch(r"\{\s*=(\w+)\s*\}", info):
        return raw.for_format(writer, other_format[1], token.content, block=True)
    if parts := read_cell(writer, token):
        write = _WRITERS.get(parts.language, _unrun_cell) if parts.result is None else _finished_cell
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
        if (parts := read_cell(writer, token)) and parts.language == "python" and parts.result is None:
            _run(writer, parts, shown=False)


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
        own.put("classes", classes + _classes(own), writer.here)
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


def _run(writer: Writer, parts: CellParts, *, shown: bool) -> str:
    if not parts.options.get("eval", True):
        return ""
    options = {**parts.options, "every-value": True} if writer.uses_knitr else parts.options
    answer = writer.ask(Cell(writer.scope.locate(writer.line + 1), parts.source, options, shown))
    return answer if shown else ""


def _cell(writer: Writer, parts: CellParts) -> None:
    options = parts.options
    for key in (key for key in parts.own if key not in _KNOWN):
        writer.diagnostics.warn(
            parts.own.locations[key], f"the cell option `{key}` is not supported and is ignored"
        )
    included = options.get("include", True)
    shown = bool(included and options.get("output", True) and options.get("results") not in ("hide", False))
    echoed = bool(included and options.get("echo") in (True, "fenced"))
    answer = _run(writer, parts, shown=shown)
    request = writer.requests[-1] if answer else None

    def output(attributes: Attributes) -> None:
        if request:
            request.slide = writer.page.slide.id
            _output(writer, parts, answer, attributes)

    _lay_out(writer, parts, (lambda: _echo(writer, parts)) if echoed else None, output if request else None)


def _lay_out(
    writer: Writer,
    parts: CellParts,
    echo: Callable[[], None] | None,
    output: Callable[[Attributes], None] | None,
) -> None:
    place = parts.options.get("output-location", "default")
    if place not in _LOCATIONS:
        writer.error(f"output-location must be one of {', '.join(_LOCATIONS[1:])}, not {place}")
        place = "default"
    line, locate = writer.line, writer.scope.locate

    def placed() -> None:
        writer.line = line
        if output:
            with writer.within(locate=locate):
                output(Attributes(*["fragment"] * place.endswith("fragment")))

    if not echo:
        placed()
    elif place == "slide" and output:
        echo()
        writer.page.sequels.append(placed)
    elif place.startswith("column"):
        with writer.element("div", Attributes("columns", "cell")):
            with writer.element("div", Attributes("column")):
                echo()
            with writer.element("div", Attributes("column")):
                placed()
    else:
        with writer.element("div", Attributes("cell")):
            echo()
            placed()


def _output(writer: Writer, parts: CellParts, answer: str, attributes: Attributes) -> None:
    options = parts.options
    attributes.classes += _classes(options)

    def write(own: Attributes) -> None:
        def element() -> None:
            with writer.element("div", _output_box(parts, own)):
                writer.out.append(with_chart_steps(writer, answer))

        html = writer.capture(element)
        # A cell that only defines things leaves no box, and no gap.
        writer.out.append(writer.holes.add(lambda: html if writer.holes.fill(answer) else ""))

    _captioned(writer, parts, attributes, write)


def _output_box(parts: CellParts, attributes: Attributes) -> Attributes:
    attributes.classes.insert(0, "cell-output")
    if str(columns := parts.options.get("layout-ncol")).isdecimal():
        attributes.classes.append("side-by-side")
        attributes.add_style(f"--columns:{columns}")
    return attributes


def _captioned(
    writer: Writer, parts: CellParts, attributes: Attributes, write: Callable[[Attributes], None]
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


def _echo(writer: Writer, parts: CellParts, attributes: Attributes | None = None) -> None:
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


def _unrun_cell(writer: Writer, parts: CellParts) -> None:
    options = parts.options
    is_lost = not parts.hides("eval")
    if is_lost:
        writer.not_run(f"this {parts.language} cell")
    if not options.get("include", True):
        return
    if options.get("echo") in (True, "fenced"):
        _captioned(writer, parts, Attributes(), lambda attributes: _echo(writer, parts, attributes))
    # A cell before the first heading is usually the set-up, which must not make a slide.
    elif is_lost and options.get("output", True):
        page, notice = writer.page, _notice(f"The output of a cell in {parts.language.capitalize()}")
        hole = writer.holes.add(lambda: "" if page.optional else notice)
        _output(writer, parts, hole, Attributes())


def _notice(what: str) -> str:
    return f'<p class="not-run">{what} would be here.</p>'


def _diagram(writer: Writer, parts: CellParts) -> None:
    """Its source is its picture, which the deck's `echo` and `eval` do not concern."""
    own = {key: parts.options[key] for key in parts.own}
    start = writer.scope.locate(writer.line + 1 + parts.source.count("\n") - parts.code.count("\n"))
    if "file" in own:
        path = writer.files.require(str(own["file"]), "diagram", writer.here)
        parts, start = parts._replace(code=read_text(path)), Location(str(path), 1)

    def output(attributes: Attributes) -> None:
        answer = writer.ask(Diagram(start, parts.language, parts.code))

        def picture() -> str:
            svg = described_svg(
                writer.holes.fill(answer), str(own.get("fig-alt") or own.get("fig-cap") or "")
            )
            return f'<div class="figure static"><div class="figure-chart">{svg}</div></div>' if svg else ""

        _output(writer, parts, writer.holes.add(lambda: picture() or _notice("A diagram")), attributes)

    if own.get("include", True):
        echo = partial(_echo, writer, parts) if own.get("echo") else None
        _lay_out(writer, parts, echo, output if own.get("eval", True) and own.get("output", True) else None)


def _finished_cell(writer: Writer, parts: CellParts) -> None:
    """A cell that another program ran. Its result is Markdown, which holds its source if that shows."""
    here = writer.here
    blocks = parse_blocks(parts.result or "", writer.env, lambda line: here, writer.diagnostics)
    name = ""
    if len(blocks) == 1 and "cell" in _classes_of(blocks[0]):
        saved = blocks[0].meta["attributes"]
        if is_hidden(writer, saved) or (is_note(saved) and not writer.page.in_notes):
            return writer.blocks(blocks)
        name, blocks = saved.id, blocks[0].children or []
    sources = [each for each in blocks if each.type == "fence" and ".cell-code" in each.info]
    sources = [each for each in sources if ".hidden" not in each.info]
    is_fenced = any(".fenced" in each.info or each.content.startswith("```{{") for each in sources)
    # Source and output take turns, unless an option treats either as a whole.
    if is_fenced or not _WHOLE.isdisjoint(parts.options):
        turns = [(sources, [each for each in blocks if each not in sources])]
    else:
        turns = [([], [])]
        for block in blocks:
            if block in sources and turns[-1][1]:
                turns.append(([], []))
            turns[-1][block not in sources].append(block)
    for code, outputs in turns:
        shown = parts._replace(code="".join(each.content for each in code))
        shown = shown._replace(options={**parts.options, "echo": "fenced" if is_fenced else True})
        output = partial(_finished_output, writer, parts, name, outputs)
        _lay_out(writer, parts, partial(_echo, writer, shown) if code else None, output if outputs else None)


def _finished_output(
    writer: Writer, parts: CellParts, name: str, blocks: list[Token], attributes: Attributes
) -> None:
    attributes.classes += _classes(parts.options)

    def write_blocks(blocks: list[Token]) -> None:
        for block in blocks:
            classes, inner = _classes_of(block), block.children or []
            if "hidden" in classes or not any(each.startswith("cell-output") for each in classes):
                writer.blocks([block])
            elif [each.type for each in inner] == ["fence"] and not inner[0].info:
                text = escape(inner[0].content.strip("\n"))
                writer.out.append(f'<pre class="stdout">{text}</pre>')
            elif block.meta["attributes"].id:
                writer.blocks([block])
            else:
                write_blocks(inner)

    def write(own: Attributes) -> None:
        with writer.element("div", _output_box(parts, own)):
            write_blocks(blocks)

    with writer.at(writer.here), writer.within(in_cell=True, incremental=False):
        if kind_of(name) == "fig":  # its parts are figures, and its last paragraph is the caption
            blocks = blocks[:-1] if "fig-cap" in parts.own and blocks[-1].type == "paragraph" else blocks
        elif "tbl-cap" not in parts.own and kind_of(str(parts.own.get("label", ""))) != "tbl":
            return write(attributes)
        _captioned(writer, parts, attributes, write)


def _classes_of(block: Token) -> list[str]:
    return list(block.meta["attributes"].classes) if block.type == "div" else []


_WRITERS = {"python": _cell, **dict.fromkeys(DIAGRAMS, _diagram)}
