"""Paragraphs, headings, lists, quotations and tables."""

from markdown_it.token import Token

from ldk.markdown.attributes import Attributes
from ldk.markdown.elements import formulas, images, raw, shortcodes
from ldk.markdown.elements.floats import labelled, number_float
from ldk.markdown.html.titles import write_title
from ldk.markdown.html.writer import Writer
from ldk.markdown.rules.parser import parse_inline
from ldk.markdown.rules.state import Row, Table

_LIST_CLASSES = {"()": ["parens"], ")": ["paren"]}
_TASKS = {"[ ] ": "", "[x] ": ' checked=""', "[X] ": ' checked=""'}


def paragraph(writer: Writer, token: Token) -> None:
    text = token.content
    if text == "\\pause":
        return pause(writer, token)
    tokens = parse_inline(text, writer.env)
    parts = [
        part for part in tokens if part.content.strip() or part.type not in ("text", "softbreak", "hardbreak")
    ]
    if raw.is_flow(parts):
        raw.flow(writer, text, tokens)
    elif all(map(_stands_alone, parts)) and (len(parts) == 1 or not any(map(images.is_in_flow, parts))):
        for part in parts:
            part.block = True
        writer.inline(text, parts)
    elif token.hidden and writer.page.steps.pause is writer.page.steps.paused_by:
        writer.inline(text, tokens)
    else:
        holds_block = any(part.type == "shortcode" and shortcodes.is_placed(part) for part in parts)
        with writer.element("div" if holds_block else "p"):
            writer.inline(text, tokens)


def _stands_alone(token: Token) -> bool:
    """Alone in a paragraph, these need no <p>, and become blocks."""
    return (
        token.type in ("image", "definition")
        or (token.type == "maths" and token.meta["display"])
        or (token.type == "tex" and formulas.shows_nothing(token))
        or (token.type == "shortcode" and shortcodes.is_block(token))
    )


def pause(writer: Writer, token: Token) -> None:
    if not writer.page.in_notes:
        writer.page.steps.add_pause()


def heading(writer: Writer, token: Token) -> None:
    """One that starts no slide ranks below the slide's own."""
    attributes: Attributes = token.meta["attributes"]
    with writer.element(f"h{max(3, token.meta['level'])}", attributes):
        name_section(
            writer, attributes.id, writer.capture(lambda: write_title(writer, token.content, heading=True))
        )


def name_section(writer: Writer, label: str, title: str, number: str = "") -> None:
    """Writes a heading's text. A reference to it shows its number, or else this text."""
    writer.out.append(f'<span class="section-number">{number}</span> {title}' if number else title)
    if label.startswith("sec-"):
        writer.number("sec" if number else "", label, number or writer.holes.escaped_text(title))


def rule(writer: Writer, token: Token) -> None:
    writer.out.append("<hr/>")


def line_block(writer: Writer, token: Token) -> None:
    with writer.element("div", Attributes("line-block")):
        for line in token.content.split("\n"):
            writer.out.append("\xa0" * (len(line) - len(line.lstrip(" "))))
            writer.inline(line.strip(" "))
            writer.out.append("<br/>")
            writer.line += 1
        writer.out.pop()


def quotation(writer: Writer, token: Token) -> None:
    with writer.element("blockquote"):
        writer.blocks(token.children)


def list_block(writer: Writer, token: Token) -> None:
    style, items = token.meta["style"], token.children or []
    attributes = Attributes(*_LIST_CLASSES.get(token.meta["delimiter"], ()))
    start = token.meta["start"]
    if style == "@":
        start = int([writer.number("@", item.meta["label"]) or "1" for item in items][0])  # noqa: RUF015
    elif style not in ("", "1"):
        attributes.values["type"] = style
    if start != 1:
        attributes.values["start"] = str(start)
    if not style and all(map(_task, items)):
        attributes.classes.append("task-list")
    with writer.element("ol" if style else "ul", attributes):
        for item in items:
            _item(writer, "li", item, Attributes("fragment") if writer.scope.incremental else None)
    if writer.scope.incremental:
        writer.page.steps.bullet = writer.page.steps.latest()


def _task(item: Token) -> Token | None:
    first = item.children[0] if item.children else None
    return first if first and first.type == "paragraph" and first.content[:4] in _TASKS else None


def _item(writer: Writer, tag: str, item: Token, attributes: Attributes | None) -> None:
    writer.line = item.require_map()[0]
    paragraphs = [child for child in item.children or () if child.type == "paragraph"]
    if len(paragraphs) == 1:
        paragraphs[0].hidden = True
    with writer.element(tag, attributes):
        if task := _task(item):
            checked = _TASKS[task.content[:4]]
            state = "done" if checked else "to do"
            writer.out.append(f'<input type="checkbox" disabled="" aria-label="{state}"{checked}/> ')
            task.content = task.content[4:]
        writer.blocks(item.children)


def definitions(writer: Writer, token: Token) -> None:
    """In an incremental list a term appears with its definitions."""
    with writer.element("dl"):
        shown = None
        for child in token.children or ():
            if child.type == "item":
                _item(writer, "dd", child, shown)
                continue
            writer.line = child.require_map()[0]
            if writer.scope.incremental and not writer.page.in_notes:
                shown = Attributes("fragment")
                writer.fragment_step(shown)
            with writer.element("dt", shown):
                writer.inline(child.content)


def table(writer: Writer, token: Token) -> None:
    content: Table = token.meta["table"]
    attributes: Attributes = token.meta["attributes"]
    widths = attributes.take("tbl-colwidths").strip("[]").replace(",", " ").split()
    label = number_float(writer, attributes.id)
    with writer.element("table", attributes):
        if token.content or label:
            writer.line = token.meta["caption_line"]
            writer.out.append(f"<caption>{labelled(label, writer.inline_html(token.content))}</caption>")
        if widths and all(width.replace(".", "", 1).isdecimal() for width in widths):
            writer.out += [
                "<colgroup>",
                *(f'<col style="width:{width}%"/>' for width in widths),
                "</colgroup>",
            ]
        for section, tag, rows in (("thead", "th", content.head), ("tbody", "td", content.body)):
            if rows:
                writer.out.append(f"<{section}>")
                for row in rows:
                    _row(writer, content, row, tag)
                writer.out.append(f"</{section}>")


def _row(writer: Writer, content: Table, row: Row, tag: str) -> None:
    writer.line = row.line
    writer.out.append("<tr>")
    for index, alignment in enumerate(content.alignments):
        text = row.cells[index] if index < len(row.cells) else ""
        # An empty corner heads nothing.
        name = tag if text else "td"
        writer.out.append(f'<{name} style="text-align:{alignment}">' if alignment else f"<{name}>")
        with writer.tags.enclosed():
            if content.holds_blocks:
                writer.markdown(text, tight=True)
            elif name == "th" and text[0] == text[-1] == "$":
                # Not every tool that looks for a column's name reads MathML.
                html = writer.inline_html(text)
                writer.out.append(f'{html}<span class="unseen">{writer.holes.escaped_text(html)}</span>')
            else:
                writer.inline(text)
        writer.out.append(f"</{name}>")
    writer.out.append("</tr>")
