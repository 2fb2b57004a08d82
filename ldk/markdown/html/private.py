"""What stays out of the page: hidden content, and speaker notes unless they are asked for."""

from collections.abc import Callable

from markdown_it.token import Token

from ldk.markdown.attributes import Attributes
from ldk.markdown.html.references import footnote_list
from ldk.markdown.html.writer import Page, Writer
from ldk.markdown.maths.tex import DEFINERS
from ldk.markdown.rules.parser import parse_inline

_OUR_FORMATS = ("html", "html:js", "html5", "revealjs", "ldk")
_CONDITIONS = [
    f"{word}-{subject}" for word in ("when", "unless") for subject in ("format", "meta", "profile")
]


def is_conditional(attributes: Attributes) -> bool:
    return "content-visible" in attributes.classes or "content-hidden" in attributes.classes


def is_note(attributes: Attributes) -> bool:
    return any(name.lower() in ("notes", "speaker-notes") for name in attributes.classes)


def may_be_private(attributes: Attributes) -> bool:
    return is_note(attributes) or is_conditional(attributes) or _is_marked_hidden(attributes)


def drop_conditions(attributes: Attributes) -> None:
    if attributes.take_class("content-visible") | attributes.take_class("content-hidden"):
        for key in _CONDITIONS:
            attributes.take(key)


def _is_marked_hidden(attributes: Attributes) -> bool:
    return "hidden" in (*attributes.classes, *map(attributes.values.get, ("visibility", "data-visibility")))


def is_hidden(writer: Writer, attributes: Attributes) -> bool:
    if _is_marked_hidden(attributes):
        return True
    if not is_conditional(attributes):
        return False
    met = all(
        _holds(writer, key.partition("-")[2], attributes.values[key]) == key.startswith("when")
        for key in _CONDITIONS
        if key in attributes.values
    )
    return met == ("content-hidden" in attributes.classes)


def _holds(writer: Writer, subject: str, value: str) -> bool:
    if subject == "format":
        return any(name.strip() in _OUR_FORMATS or name.endswith("-revealjs") for name in value.split(","))
    return subject == "meta" and bool(lookup(writer.options, value))


def lookup(options: object, path: str) -> object:
    """`a.b` in nested options, or None."""
    for key in path.split("."):
        options = options.get(key) if isinstance(options, dict) else None
    return options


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
    if any(f"\\{name}" in text for name in DEFINERS):
        for token in parse_inline(text, writer.env):
            if token.type in ("maths", "definition"):
                writer.handlers["definition"](writer, token)


def notes_page(page: Page) -> Page:
    return Page(page.slide, notes=page.notes, in_notes=True)


def keep_notes(page: Page, written_on: Page, html: str) -> None:
    page.notes += [html, *written_on.asides, footnote_list(written_on.footnotes.values())]


def add_notes(writer: Writer, write: Callable[[], object]) -> None:
    aside = notes_page(writer.page)
    with writer.setting(page=aside, incremental=False, stepped_rows=False, with_lines=False):
        html = writer.capture(write)
    keep_notes(writer.page, aside, html)
