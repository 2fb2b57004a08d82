"""Puts citations into words, and lists the cited works over as many slides as they need."""

import hashlib
import json
import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ldk.diagnostics import AuthorError, Location
from ldk.markdown.bibliography.library import Library, read_library
from ldk.markdown.files import read_text
from ldk.markdown.html.references import Citation, Cited
from ldk.markdown.html.text import escape, plain_text
from ldk.markdown.html.writer import Page, Writer
from ldk.markdown.model import Settings
from ldk.markdown.options.metadata import Metadata
from ldk.markdown.rules.spans import CITATION_KEY
from ldk.markdown.slides.pages import Slides
from ldk.paths import TEMPLATES

if TYPE_CHECKING:
    from ldk.markdown.bibliography.formatting import Formatted

# The default theme's references, roughly. The player shrinks a slide that is a little too full.
_PIXELS_A_CHARACTER = 13
_PIXELS_A_LINE = 32
_MARGINS = 210
_GAP_IN_LINES = 0.4


def add_references(writer: Writer, slides: Slides, metadata: Metadata, settings: Settings) -> None:
    library = read_library(
        metadata, writer.diagnostics, needed=bool(writer.citations) or "nocite" in writer.options
    )
    has_source = bool(metadata.entries("bibliography") or library)
    citations = [each for each in writer.citations if each.items[0].key not in writer.labels]
    for citation in citations:
        for key in (item.key for item in citation.items if item.key not in library):
            if library:
                message = (
                    f"the bibliography has no entry {key}; check its spelling, or write \\@ for an at sign"
                )
                writer.diagnostics.warn(citation.location, message)
            elif not has_source and citation.items[0].mode != "@":
                message = f"cannot cite {key}: add `bibliography: FILE.bib` to the front matter"
                writer.diagnostics.warn(citation.location, message)
    uncited = str(metadata.options.get("nocite") or "")
    keys = [
        item.key for citation in sorted(citations, key=lambda each: each.in_notes) for item in citation.items
    ]
    keys += list(library) if "@*" in uncited else [key for _, key in re.findall(CITATION_KEY, uncited)]
    if not (used := {key: library[key] for key in keys if key in library}):
        return
    location = metadata.options.locations.get("bibliography") or metadata.options.locations["references"]
    formatted = _format(writer, metadata, used, location)
    for citation in citations:
        if any(item.key in used for item in citation.items):
            citation.html = f'<span class="citation">{_citation(citation, formatted)}</span>'
    with writer.at(location):
        entries = [work["entry"] for work in formatted["works"].values() if work["entry"]]
        if entries and not writer.options.get("suppress-bibliography"):
            _add_pages(writer, slides, _chunks(writer, entries, settings), location)


def _format(writer: Writer, metadata: Metadata, used: Library, location: Location) -> "Formatted":
    style = TEMPLATES / "author-date.csl"
    for name, named_at in metadata.entries("csl"):
        if "://" in str(name):
            writer.diagnostics.warn(named_at, f"{name} is remote, so the default style is used; save a copy")
        else:
            style, location = metadata.file(name, "citation style", named_at), named_at
    xml, locale = _independent(writer, style, location)

    def compute() -> str:
        from ldk.markdown.bibliography.formatting import format_works

        try:
            return json.dumps(format_works(xml, locale, used))
        except Exception as error:  # citeproc-py raises all kinds for a style or an item that it cannot use
            problem = f"{type(error).__name__}: {error}"
            raise AuthorError(location, f"cannot format the references in {style.name} ({problem})") from None

    key = hashlib.sha256(json.dumps([xml, locale, used]).encode()).hexdigest()
    result: Formatted = json.loads(writer.typesetter.remembered(key, compute))
    return result


def _independent(writer: Writer, style: Path, location: Location) -> tuple[str, str | None]:
    """A style's rules and its language. Most journals' styles only name another that has the rules."""
    xml = read_text(style)
    link = re.search(r"""<link\b(?=[^<>]*independent-parent)[^<>]*href=["']([^"']+)""", xml)
    if not link:
        return xml, None
    name = link[1].rstrip("/").rpartition("/")[2].removesuffix(".csl") + ".csl"
    parent = writer.files.find(name, style.parent) or writer.files.find(name)
    if parent is None or parent == style:
        message = (
            f"{style.name} is a dependent style, whose rules are in {link[1]}; save that beside it as {name}"
        )
        raise AuthorError(location, message)
    locale = re.search(r"""default-locale=["']([\w-]+)""", xml)
    return read_text(parent), locale[1] if locale else None


def _citation(citation: Citation, formatted: "Formatted") -> str:
    works, layout, items = formatted["works"], formatted["layout"], citation.items

    def words(item: Cited) -> str:
        work: Any = works.get(item.key)
        body = work["rest" if item.mode else "cite"] if work else f"<strong>{escape(item.key)}?</strong>"
        return f"{item.prefix} {body}{item.suffix}".lstrip()

    if formatted["sorted"] and all(item.key in works and not item.prefix for item in items):
        items = sorted(items, key=lambda item: list(works).index(item.key))
    text = (
        escape(layout["prefix"])
        + escape(layout["delimiter"] or "; ").join(map(words, items))
        + escape(layout["suffix"])
    )
    text = f"<sup>{text}</sup>" if layout["vertical-align"] == "sup" else text
    if items[0].mode == "@":
        return works[items[0].key]["author"] + ("" if layout["vertical-align"] == "sup" else " ") + text
    return text


def _add_pages(writer: Writer, slides: Slides, chunks: list[str], location: Location) -> None:
    """The list goes where `::: {#refs}` is, or under a bare last heading, or on new slides."""
    first, *others = chunks
    page = next((page for page in slides.pages if page.holds_references), None) or _bare_last_page(slides)
    if page is None:
        title = escape(str(writer.options.get("reference-section-title") or writer.word("References")))
        slides.pages.append(page := slides.generated("references", title, location, ""))
    if page.holds_references:
        page.references = first
    else:
        page.slide.html += _listing(first)
    page.slide.kind, page.optional = "content", False
    page.slide.html = re.sub(r"(?s)^<h1(.*?)</h1>", r"<h2\1</h2>", page.slide.html)
    page.slide.classes = list(dict.fromkeys([*page.slide.classes, "references"]))
    after = next(index for index, each in enumerate(slides.pages) if each is page) + 1
    slides.pages[after:after] = [
        slides.sequel(page.slide, str(number), partial(slides.write_html, _listing(chunk)))
        for number, chunk in enumerate(others, 2)
    ]


def _bare_last_page(slides: Slides) -> Page | None:
    page = slides.pages[-1] if slides.pages else None
    named = page and re.search(r"(?i)r[eé]f[eé]ren|biblio|literat|sources|cited|reading", page.slide.title)
    return page if page and named and page.slide.html.endswith(("</h1>", "</h2>")) else None


def _listing(entries: str) -> str:
    return f'<div class="references">{entries}</div>'


def _chunks(writer: Writer, entries: list[str], settings: Settings) -> list[str]:
    across = settings.width // _PIXELS_A_CHARACTER
    down = (settings.height - _MARGINS) / _PIXELS_A_LINE
    chunks, lines = [""], 0.0
    for entry in entries:
        height = len(plain_text(entry)) // across + 1 + _GAP_IN_LINES
        if lines and lines + height > down:
            chunks.append("")
            lines = 0
        lines += height
        chunks[-1] += f'<div class="csl-entry">{_with_maths_and_links(writer, entry)}</div>'
    return chunks


def _with_maths_and_links(writer: Writer, entry: str) -> str:
    def maths(match: re.Match[str]) -> str:
        return writer.inline_html(plain_text(match[0]))

    entry = re.sub(r"(?<!\\)\$[^$<>]+\$", maths, entry).replace("\\$", "$")
    return re.sub(r'https?://[^\s<>"]*[^\s<>".,;)]', r'<a href="\g<0>" target="_blank">\g<0></a>', entry)
