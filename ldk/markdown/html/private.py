"""What stays out of the page: hidden content, and speaker notes unless they are asked for."""

from collections.abc import Callable

from markdown_it.token import Token

from ldk.markdown.attributes import Attributes
from ldk.markdown.html.conditions import is_hidden
from ldk.markdown.html.references import footnote_list
from ldk.markdown.html.writer import Handler, Page, Writer
from ldk.markdown.maths.packages import LOADERS
from ldk.markdown.maths.tex import DEFINERS
from ldk.markdown.rules.parser import parse_inline


def unless_hidden(handler: Handler) -> Handler:
    def handle(writer: Writer, token: Token) -> None:
        if not is_hidden(writer, token.meta.get("attributes") or Attributes()):
            handler(writer, token)
        elif token.type == "maths":
            writer.handlers["definition"](writer, token)
        elif token.type == "link_open":
            writer.error("a link cannot hide itself; put it in a span, as in [[text](address)]{.hidden}")

    return handle


def skip(writer: Writer, tokens: list[Token] | None) -> None:
    """Writes nothing, but later slides may need these cells and these macros."""
    for token in tokens or ():
        writer.line = token.map[0] if token.map else writer.line
        if token.type == "fence":
            writer.handlers["unseen_fence"](writer, token)
        elif token.type == "paragraph":
            skip_inline(writer, token.content)
        else:
            skip(writer, token.children)


def skip_inline(writer: Writer, text: str) -> None:
    if any(f"\\{name}" in text for name in (*DEFINERS, *LOADERS)):
        first = writer.line
        for token in parse_inline(text, writer.env):
            if token.type in ("maths", "definition"):
                writer.line = first + text.count("\n", 0, token.map[0] if token.map else 0)
                writer.handlers["definition"](writer, token)
        writer.line = first


def notes_page(page: Page) -> Page:
    return Page(page.slide, notes=page.notes, in_notes=True)


def keep_notes(page: Page, written_on: Page, html: str) -> None:
    page.notes += [html, *written_on.asides, footnote_list(written_on.footnotes.values())]


def add_notes(writer: Writer, write: Callable[[], object]) -> None:
    aside = notes_page(writer.page)
    with writer.within(incremental=False, stepped_rows=False, with_lines=False):
        html = writer.capture(write, aside)
    keep_notes(writer.page, aside, html)
