"""The course's front page."""

from math import inf
from pathlib import Path
from urllib.parse import quote

from ldk.diagnostics import Diagnostics
from ldk.execute.inputs import TEMPLATE_FOLDER, digest, files_under, states
from ldk.site.page import Listing, Page

INDEX = "index.html"


def index_key(listings: dict[str, Listing], folder: Path) -> str:
    """Differs whenever the index would."""
    templates = [file for overrides in _overrides(listings, folder) for file in files_under(str(overrides))]
    return digest(listings, states("content", templates))


def _overrides(listings: dict[str, Listing], folder: Path) -> list[Path]:
    named = (Path(overrides) for deck in listings.values() for overrides in deck["templates"])
    return list(dict.fromkeys([folder / TEMPLATE_FOLDER, *named]))


def render_index(listings: dict[str, Listing], folder: Path, diagnostics: Diagnostics) -> Page:
    """Decks with an `order` come first; the others keep the order of their file names."""
    from ldk.site.templates import Templates

    ordered = sorted(listings.items(), key=lambda item: inf if item[1]["order"] is None else item[1]["order"])
    decks = [deck for _, deck in ordered]
    # A style that every deck has is the course's.
    styles = {deck["user_css"] for deck in decks}
    page = Page(folder, diagnostics)
    with diagnostics.collecting():
        page.text = Templates(_overrides(listings, folder)).render_page(
            "index.html.j2",
            user_css=styles.pop() if len(styles) == 1 else "",
            title=next((deck["course"] for deck in decks if deck["course"]), "Lectures"),
            decks=[{**deck, "href": quote(name, errors="surrogateescape")} for name, deck in ordered],
            lang=decks[0]["lang"] if decks else "en",
        )
    return page
