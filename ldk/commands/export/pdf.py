"""The browser prints the PDF. Its bookmarks, links and properties are added here."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any
from urllib.parse import quote, unquote

from playwright.sync_api import Page as Tab
from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

from ldk.browser import BrowserError
from ldk.commands.visit import call
from ldk.diagnostics import shown
from ldk.markdown.model import Deck
from ldk.paths import TEMPLATES
from ldk.site.links import anchor_id

_MOST_AT_ONCE = 200
_PART = 100
_A4 = (794, 1123)  # in CSS pixels
_LOCAL = "ldk-link:"
# Whatever the author's styles and includes say of paper.
_ONLY_SLIDES = (
    "@page{{size:{size}!important;margin:0!important}} body>:not(main,:has(main)){{display:none!important}}"
)


def pdf_of(
    tab: Tab, deck: Deck, siblings: Mapping[str, str], per_page: int, notes: bool
) -> tuple[bytes, int]:
    """The file and its number of pages. `siblings` gives the PDF of each deck exported with this one."""
    width, height = deck.settings.width, deck.settings.height
    if per_page > 1 or notes:
        width, height = _A4[::-1] if per_page == 4 and not notes else _A4
        tab.add_style_tag(path=TEMPLATES / "handout.css")
        tab.add_style_tag(content=f":root{{--sheet-width:{width}px;--sheet-height:{height}px}}")
        call(tab, "arrangeSheets", {"perSheet": per_page, "withNotes": notes})
    call(tab, "markLocalLinks", _LOCAL)
    ids = call(tab, "pageIds")
    tab.add_style_tag(content=_ONLY_SLIDES.format(size=f"{width}px {height}px"))
    document = _printed(tab, len(ids))
    if len(document.pages) != len(ids):
        raise BrowserError(
            f"{shown(deck.path)}: {len(ids)} slides printed as {len(document.pages)} pages; "
            "look for @page or @media print rules in the deck's styles"
        )
    places = [(slide, page) for slides, page in zip(ids, document.pages, strict=True) for slide in slides]
    first_pages = dict(reversed(places)) | {"": document.pages[0]}  # a bare # leads to the top
    _add_bookmarks(document, deck, first_pages)
    for page in document.pages:
        for annotation in page.annotations or ():
            _mend_link(annotation.get_object(), first_pages, siblings)
    properties = {"/Title": deck.title, "/Author": deck.author, "/Subject": deck.subtitle, "/Creator": "ldk"}
    document.add_metadata({name: text for name, text in properties.items() if text})
    document.write(written := BytesIO())
    return written.getvalue(), len(document.pages)


def _printed(tab: Tab, count: int) -> PdfWriter:
    """The browser goes over the whole document for each page, so a long one is printed in parts."""
    if count <= _MOST_AT_ONCE:
        return PdfWriter(clone_from=_print(tab, tagged=True))
    document = PdfWriter()
    call(tab, "printOnly", [0, 0])  # or the style below would be worked out for every page
    # Tags do not survive joining, and without them the unseen MathML has no use.
    tab.add_style_tag(content=".katex-mathml{display:none!important}")
    for start in range(0, count, _PART):
        call(tab, "printOnly", [start, start + _PART])
        for page in PdfReader(_print(tab, tagged=False)).pages:
            document.add_page(page)
    return document


def _print(tab: Tab, tagged: bool) -> BytesIO:
    # Otherwise the browser styles every page for the screen again when it has printed.
    tab.emulate_media(media="print")
    return BytesIO(tab.pdf(prefer_css_page_size=True, print_background=True, tagged=tagged))


def _add_bookmarks(document: PdfWriter, deck: Deck, pages: dict[str, Any]) -> None:
    """The browser's own would repeat at each step, and run together the lines of a heading."""
    section = None
    for slide in deck.slides:
        parent = None if slide.kind == "section" else section
        title = slide.title or f"Slide {slide.number}"
        bookmark = document.add_outline_item(title=title, page_number=pages[slide.id], parent=parent)
        section = bookmark if slide.kind == "section" else section
    document.page_mode = "/UseOutlines"


def _mend_link(annotation: Any, pages: dict[str, Any], siblings: Mapping[str, str]) -> None:
    marked = annotation["/A"].get("/URI", "") if "/A" in annotation else ""
    if not marked.startswith(_LOCAL):
        return
    path, _, anchor = unquote(marked.removeprefix(_LOCAL)).partition("#")
    del annotation["/A"]
    if path:
        stem = unquote(path).removeprefix("./").removesuffix(".html")
        is_sibling = stem in siblings and path.endswith(".html")
        address = siblings[stem] if is_sibling else unquote(path) + (anchor and f"#{unquote(anchor)}")
        action = {"/S": NameObject("/URI"), "/URI": TextStringObject(quote(address, safe="/#?=&"))}
        annotation[NameObject("/A")] = DictionaryObject({NameObject(key): action[key] for key in action})
    elif (page := pages.get(anchor_id(anchor))) is not None:
        annotation[NameObject("/Dest")] = ArrayObject([page.indirect_reference, NameObject("/Fit")])
