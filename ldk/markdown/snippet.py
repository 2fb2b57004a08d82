"""Markdown or HTML that belongs to no deck, such as what a figure displays."""

from pathlib import Path

from ldk.diagnostics import Diagnostics, Location
from ldk.markdown.elements import raw
from ldk.markdown.elements.handlers import HANDLERS
from ldk.markdown.files import Files, clean
from ldk.markdown.html.private import notes_page
from ldk.markdown.html.writer import Page, Scope, Writer
from ldk.markdown.maths.typesetter import Typesetter
from ldk.markdown.model import Build, Slide
from ldk.markdown.rules.inline_tokens import without_comments


def snippet_html(text: str, typesetter: Typesetter, *, is_html: bool) -> str:
    """Raises ValueError for a mistake in it."""
    nowhere, diagnostics = Location("", 1), Diagnostics()
    page, scope = notes_page(Page(Slide("", "content", "", nowhere))), Scope(lambda _: nowhere, False)
    writer = Writer(
        HANDLERS, Files(Path("snippet").absolute()), diagnostics, typesetter, Build(), scope, page
    )
    writer.env["jupyter"] = True
    text = clean(text)
    html = writer.capture(
        lambda: raw.write(writer, text) if is_html else writer.markdown(without_comments(text))
    )
    html = writer.holes.fill(html)
    if diagnostics.errors:
        raise ValueError(diagnostics.errors[0].message)
    if writer.requests:
        raise ValueError("what a figure displays cannot hold files, cells or figures; put them in the deck")
    return html
