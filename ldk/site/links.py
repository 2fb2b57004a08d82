"""Links between decks. Decks may lie in many folders, but their pages all lie in one."""

import os
import re
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote, unquote


def moved_pages(decks: dict[str, Path]) -> dict[str, str]:
    """From where a link expects each page, beside its deck, to its name. Empty if nothing has moved."""
    if len({deck.parent for deck in decks.values()}) == 1:
        return {}
    return {normalize("NFC", str(deck.with_suffix(".html"))): name for name, deck in decks.items()}


def relink(deck: Path, moved: dict[str, str], address: str) -> str:
    page = re.split("[#?]", address)[0]
    name = moved.get(normalize("NFC", os.path.normpath(deck.parent / unquote(page))))
    return quote(name) + address[len(page) :] if name else address


def anchor_id(anchor: str) -> str:
    """The id in what follows an address's `#`, without its step and slider values."""
    return unquote(re.split(r"[/?]", anchor.removeprefix("/"))[0])
