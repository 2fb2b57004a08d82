"""What a code fence is: plain code, raw output, or a cell to run."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial

from markdown_it.token import Token

from ldk.diagnostics import Location
from ldk.markdown.attributes import Attributes, read_attributes
from ldk.markdown.elements import layouts, raw
from ldk.markdown.elements.cell_options import KNOWN_OPTIONS, CellParts, classes_in, read_cell
from ldk.markdown.elements.chart_steps import with_chart_steps
from ldk.markdown.elements.code import code_block, is_annotated
from ldk.markdown.elements.floats import FLOATS
from ldk.markdown.elements.images import described_svg, figure
from ldk.markdown.files import read_text
from ldk.markdown.html import private
from ldk.markdown.html.conditions import is_hidden, is_left_out, is_note
from ldk.markdown.html.labels import kind_of
from ldk.markdown.html.titles import option_html
from ldk.markdown.html.writer import Writer
from ldk.markdown.model import Cell, Diagram
from ldk.markdown.options.spelling import truth
from ldk.markdown.options.yaml_values import as_list
from ldk.markdown.rules.parser import parse_blocks
from ldk.markdown.words import words

_LOCATIONS = ("default", "fragment", "slide", "column", "column-fragment")
DIAGRAMS = ("mermaid", "dot")
# R's htmlwidgets: an empty box and its data, for scripts that the page does not have.
_WIDGET = r"""(?s)<div [^<>]*\bhtml-widget\b[^<>]*></div>\s*<script type="application/json".*?</script>"""
_WHOLE = words("""
    output-location code-line-numbers code-fold filename layout layout-ncol layout-nrow tbl-cap fig-subcap
""")


def fence(writer: Writer, token: Token) -> None:
    info = token.info
    if other_format := re.fullmatch(r"\{\s*=(\w+)\s*\}", info):
        return raw.for_format(writer, other_format[1], token.content, block=True)
    if parts := read_cell(writer, token):
        write = _WRITERS.get(parts.language, _unrun_cell) if parts.result is None else _finished_cell
        classes = Attributes(*classes_in(parts.options))
        if is_left_out(writer, classes):
            return unseen_fence(writer, token)
        if is_note(classes):
            return private.add_notes(writer, lambda: write(writer, parts))
        return write(writer, parts)
    source = f"```{info}\n{token.content}```" if re.fullmatch(r"\{\{.*\}\}", info) else token.content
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


def _run(writer: Writer, parts: CellParts, *, shown: bool) -> str:
    if not parts.options.get("eval", True):
        return ""
    options = {**parts.options, "every-value": True} if writer.uses_knitr else parts.options
    answer = writer.ask(Cell(writer.scope.locate(writer.line + 1), parts.source, options, shown))
    return answer if shown else ""


def _cell(writer: Writer, parts: CellParts) -> None:
    options = parts.options
    for key in (key for key in parts.own if key not in KNOWN_OPTIONS):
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
    attributes.classes += classes_in(options)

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
        fold = parts.options.get("code-fold")
        if not (fold == "show" or truth(fold)):
            return code_block(writer, code, attributes)
        summary = option_html(writer, parts.options.get("code-summary", writer.word("Code")), writer.here)
        with writer.element("details", Attributes(open="") if fold == "show" else None):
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
    result, widgets = re.subn(_WIDGET, _notice("An HTML widget"), parts.result or "")
    if widgets:
        writer.diagnostics.lose(here, "an HTML widget cannot be shown; draw a plot, or use knitr::kable()")
    blocks = parse_blocks(result, writer.env, lambda line: here, writer.diagnostics)
    name = ""
    if len(blocks) == 1 and "cell" in _classes_of(blocks[0]):
        saved = blocks[0].meta["attributes"]
        if is_hidden(writer, saved) or (is_note(saved) and not writer.page.in_notes):
            return writer.blocks(blocks)
        if "!expr" in parts.source and "tbl-cap" in saved.values:
            parts.own["tbl-cap"] = saved.values["tbl-cap"]
        name, blocks = saved.id, blocks[0].children or []
    sources = [each for each in blocks if each.type == "fence" and ".cell-code" in each.info]
    sources = [each for each in sources if ".hidden" not in each.info]
    is_fenced = any(".fenced" in each.info or each.content.startswith("```{{") for each in sources)
    has_annotations = any(is_annotated(each.content) for each in sources)
    # Source and output take turns, unless an option or a list of annotations treats either as a whole.
    if is_fenced or has_annotations or not _WHOLE.isdisjoint(parts.options):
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
    attributes.classes += classes_in(parts.options)
    outputs, label = list(_unboxed(blocks)), str(parts.own.get("label", ""))
    layout = {key: parts.own[key] for key in ("layout", "layout-nrow") if key in parts.own}

    def write(own: Attributes) -> None:
        with writer.element("div", _output_box(parts, own)):
            if layout:
                values = {key: json.dumps(value).strip('"') for key, value in layout.items()}
                layouts.grid(writer, Attributes(**values), outputs)
            else:
                writer.blocks(outputs)

    with writer.at(writer.here), writer.within(in_cell=True, incremental=False):
        if kind_of(name) == "fig":  # its parts are figures, and its last paragraph is the caption
            if "fig-cap" in parts.own and blocks[-1].type == "paragraph":
                parts.own["fig-cap"] = outputs.pop().content
        elif "tbl-cap" not in parts.own and kind_of(label) != "tbl":
            return write(attributes)
        elif "tbl-cap" not in parts.own and [each.type for each in outputs] == ["table"]:
            outputs[0].meta["attributes"].id = label  # `kable(caption=)` has given it its caption
            return write(attributes)
        _caption_tables(outputs, as_list(parts.own.get("tbl-subcap")), label)
        _captioned(writer, parts, attributes, write)


def _unboxed(blocks: list[Token]) -> Iterator[Token]:
    """A cell's outputs, without the div that Quarto puts around each."""
    for block in blocks:
        classes, inner = _classes_of(block), block.children or []
        if "hidden" in classes or not any(each.startswith("cell-output") for each in classes):
            yield block
        elif [each.type for each in inner] == ["fence"] and not inner[0].info:
            yield Token("printout", "", 0, content=inner[0].content)
        elif block.meta["attributes"].id:
            yield block
        else:
            yield from _unboxed(inner)


def _caption_tables(outputs: list[Token], captions: list[str], label: str) -> None:
    tables = (each for each in outputs if each.type == "table")
    for number, (table, caption) in enumerate(zip(tables, captions, strict=False), 1):
        table.content = caption if isinstance(caption, str) else table.content
        if kind_of(label) == "tbl":
            table.meta["attributes"].id = f"{label}-{number}"


def _classes_of(block: Token) -> list[str]:
    return list(block.meta["attributes"].classes) if block.type == "div" else []


_WRITERS = {"python": _cell, **dict.fromkeys(DIAGRAMS, _diagram)}
