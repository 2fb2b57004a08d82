"""Links between decks. Decks may lie in many folders, but their pages all lie in one."""

import os
import re
from html import unescape
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote, unquote

_LINK = re.compile(r"""(<a\b[^<>]*? href=")([^":#?]+\.html)(?=[#?"])""")


def moved_pages(decks: dict[str, Path]) -> dict[str, str]:
    """From where a link expects each page, beside its deck, to its name. Empty if nothing has moved."""
    if len({deck.parent for deck in decks.values()}) == 1:
        return {}
    return {normalize("NFC", str(deck.with_suffix(".html"))): name for name, deck in decks.items()}


def relink(html: str, deck: Path, moved: dict[str, str]) -> str:
    def replace(link: re.Match[str]) -> str:
        name = moved.get(normalize("NFC", os.path.normpath(deck.parent / unquote(unescape(link[2])))))
        return link[1] + quote(name) if name else link[0]

    return _LINK.sub(replace, html) if moved else html


def anchor_id(anchor: str) -> str:
    """The id in what follows an address's `#`, without its step and slider values."""
    return unquote(re.split(r"[/?]", anchor.removeprefix("/"))[0])
