"""Headings, and text from options, where something that merely looks like a tag stays text."""

from markdown_it.token import Token

from ldk.diagnostics import Location
from ldk.markdown.html.writer import Writer
from ldk.markdown.rules.inline_tokens import without_comments
from ldk.markdown.rules.parser import parse_inline
from ldk.markdown.tags import VERBATIM, VOID

_IN_OPTIONS = ("br", "sup", "sub", "small", "span", "a")


def write_title(writer: Writer, text: str, *, heading: bool = False) -> None:
    """A heading may hold any element that it closes; an option only breaks, scripts, spans and links."""
    tokens = parse_inline(text, writer.env)
    opened: list[Token] = []
    for token in tokens:
        if token.type != "tag":
            continue
        name = token.meta["name"]
        token.type = "text_special"
        if name in VERBATIM if heading else name not in _IN_OPTIONS:
            continue
        if name in VOID:
            token.type = "tag"
        elif not token.meta["closing"]:
            opened.append(token)
        elif opened and opened[-1].meta["name"] == name:
            token.type = opened.pop().type = "tag"
    writer.inline(text, tokens)


def option_html(writer: Writer, value: object, location: Location) -> str:
    """An option's text, read as one line of Markdown."""
    text = "" if value is None or value is False else without_comments(str(value)).strip()
    with writer.at(location):
        return writer.capture(lambda: write_title(writer, text))
