"""Fenced divs, by their class or the prefix of their id."""

from markdown_it.token import Token

from ldk.markdown.attributes import Attributes
from ldk.markdown.elements import boxes, layouts
from ldk.markdown.elements.floats import FLOATS
from ldk.markdown.elements.images import figure
from ldk.markdown.elements.inlines import styled
from ldk.markdown.html import conditions, private
from ldk.markdown.html.labels import kind_of
from ldk.markdown.html.writer import Page, Writer


def div(writer: Writer, token: Token) -> None:
    attributes: Attributes = token.meta["attributes"].copy()
    children = token.children or []
    if conditions.is_left_out(writer, attributes):
        if attributes.id == "refs":
            writer.options.put("suppress-bibliography", True, writer.here)
        return private.skip(writer, children)
    if conditions.is_note(attributes):
        return private.add_notes(writer, lambda: writer.blocks(children))
    conditions.drop_conditions(attributes)
    stepped, unstepped = attributes.take_class("incremental"), attributes.take_class("nonincremental")
    if not (stepped or unstepped):
        return _by_kind(writer, attributes, children)
    stepped = stepped and not writer.page.in_notes
    with writer.within(incremental=stepped, stepped_rows=stepped):
        _by_kind(writer, attributes, children)


def _by_kind(writer: Writer, attributes: Attributes, children: list[Token]) -> None:
    page = writer.page
    if attributes.take_class("aside") or attributes.take_class("column-margin"):
        page.asides.append(writer.capture(lambda: _plain(writer, attributes, children, "aside")))
    elif attributes.take_class("footer") and not page.in_notes:
        _footer(writer, children)
    elif attributes.id == "refs":
        page.holds_references = True
        with writer.element("div", Attributes("references")):
            writer.blocks(children)
            writer.out.append(writer.holes.add(lambda: page.references))
    elif kind_of(attributes.id) in FLOATS:
        _float(writer, attributes, children)
    elif not boxes.box(writer, styled(writer, attributes), children):
        _content(writer, attributes, children)


def _content(writer: Writer, attributes: Attributes, children: list[Token]) -> None:
    if "panel-tabset" in attributes.classes:
        layouts.tabset(writer, attributes, children)
    elif "columns" in attributes.classes:
        layouts.columns(writer, attributes, children)
    elif not layouts.LAYOUT_KEYS.isdisjoint(attributes.values):
        layouts.grid(writer, attributes, children)
    elif "r-stack" in attributes.classes:
        _plain(writer, attributes, layouts.one_image_each(children))
    elif attributes.id or attributes.classes or attributes.values:
        _plain(writer, attributes, children)
    else:
        writer.blocks(children)


def _plain(writer: Writer, attributes: Attributes, children: list[Token], tag: str = "div") -> None:
    with writer.element(tag, attributes):
        writer.blocks(children)


def _footer(writer: Writer, children: list[Token]) -> None:
    """It is there from the start, wherever on the slide it is written."""
    if [child.type for child in children] == ["paragraph"]:
        children[0].hidden = True
    footer = Page(writer.page.slide, notes=writer.page.notes, depth=writer.page.depth)
    with writer.within(incremental=False):
        footer.slide.footer = writer.capture(lambda: writer.blocks(children), footer)


def _float(writer: Writer, attributes: Attributes, children: list[Token]) -> None:
    """Its last paragraph is the caption."""
    last = children[-1] if len(children) > 1 else None
    caption = (
        last if last and last.type == "paragraph" and not last.content.startswith(("![", "{{<")) else None
    )
    inner = Attributes()
    inner.values = {key: attributes.take(key) for key in layouts.LAYOUT_KEYS if key in attributes.values}

    def caption_html() -> str:
        if caption is None:
            return ""
        writer.line = caption.require_map()[0]
        return writer.inline_html(caption.content)

    content = children[:-1] if caption else children
    figure(writer, styled(writer, attributes), lambda: _content(writer, inner, content), caption_html)
