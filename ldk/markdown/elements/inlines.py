"""Emphasis, links, spans and code within a line."""

import re

from markdown_it.token import Token

from ldk.markdown.attributes import Attributes
from ldk.markdown.elements import raw
from ldk.markdown.elements.images import place
from ldk.markdown.elements.inline_values import OPENING, value_html
from ldk.markdown.html import conditions, private
from ldk.markdown.html.addresses import embed_in_css, link_attributes
from ldk.markdown.html.text import escape
from ldk.markdown.html.writer import Writer

_SPAN_TAGS = {"underline": "u", "ul": "u", "mark": "mark", "kbd": "kbd"}
_NOT_RUN = r"(?<![^`])\{(\{(?:python|r|julia)\})\}"  # doubled braces show inline code without running it


def literal(writer: Writer, token: Token) -> None:
    writer.out.append(escape(token.content))


def line_break(writer: Writer, token: Token) -> None:
    writer.out.append("<br/>" if token.type == "hardbreak" else "\n")


def emphasis(writer: Writer, token: Token) -> None:
    tag = "del" if token.tag == "s" else token.tag
    writer.out.append(f"<{tag}>" if token.nesting > 0 else f"</{tag}>")


def script(writer: Writer, token: Token) -> None:
    with writer.element(token.meta["tag"], block=False):
        writer.inline(token.content)


def mistake(writer: Writer, token: Token) -> None:
    """After a gap in `$$ ... $$` the closer looks like an unclosed opener, which is no second mistake."""
    closer = token.meta.get("closer", "")
    if closer == "$$" == writer.page.unclosed:
        writer.page.unclosed = ""
    else:
        writer.page.unclosed = closer
        writer.error(token.content)


def link(writer: Writer, token: Token) -> None:
    attributes: Attributes = token.meta.get("attributes") or Attributes()
    for key, value in link_attributes(writer, str(token.attrs["href"])).items():
        attributes.values.setdefault(key, value)
    if title := token.attrs.get("title"):
        attributes.values["title"] = str(title)
    writer.fragment_step(attributes)
    writer.mark_line(attributes)
    writer.out.append(f"<a{writer.attribute_text(attributes)}>")


def styled(writer: Writer, attributes: Attributes) -> Attributes:
    """The attributes of a span or a div, with its size, place and colours as style."""
    if attributes.values:
        place(attributes)
        for key in ("color", "background-color", "bg-color"):
            if value := attributes.take(key):
                attributes.add_style(f"{key.replace('bg-', 'background-')}:{value}")
        if "style" in attributes.values:
            attributes.values["style"] = embed_in_css(writer, attributes.values["style"])
    return attributes


def span(writer: Writer, token: Token) -> None:
    attributes: Attributes = token.meta["attributes"]
    if conditions.is_left_out(writer, attributes):
        private.skip_inline(writer, token.content)
    elif conditions.is_note(attributes):
        private.add_notes(writer, lambda: writer.markdown(token.content))
    elif attributes.take_class("aside"):
        writer.page.asides.append(f"<aside>{writer.inline_html(token.content)}</aside>")
    else:
        tag = next((tag for name, tag in _SPAN_TAGS.items() if name in attributes.classes), "span")
        with writer.element(tag, styled(writer, attributes), block=False):
            writer.inline(token.content)


def code(writer: Writer, token: Token) -> None:
    text = token.content
    if "format" in token.meta:
        return raw.for_format(writer, token.meta["format"], text, block=False)
    cell = text[:1] in "{r" and len(token.markup) == 1 and re.match(OPENING, text)
    if cell and (html := value_html(writer, cell[1], text[cell.end() :])):
        return writer.out.append(html)
    with writer.element("code", token.meta.get("attributes"), block=False):
        writer.out.append(escape(re.sub(_NOT_RUN, r"\1", text) if "{{" in text else text))
