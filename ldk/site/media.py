"""Embeds images, video and sound. The page holds a short token for each file until it is written."""

import os
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from filecmp import cmp
from pathlib import Path

from ldk.diagnostics import Diagnostics, Location
from ldk.markdown.model import Use
from ldk.paths import FRAMED_SCRIPT
from ldk.site.scrub.files import scrub

# Browsers hold an address of about 500 MB at most, and base64 adds a third.
MOST_EMBEDDED_BYTES = 350_000_000

_SUBTYPES = {
    "image": "png gif webp avif bmp apng jpg=jpeg jpeg jfif=jpeg svg=svg+xml ico=x-icon cur=x-icon",
    "video": "mp4 webm m4v=mp4 mov=mp4 ogv=ogg mkv=webm",
    "audio": "mp3=mpeg wav ogg flac aac m4a=mp4 oga=ogg opus=ogg",
    "font": "woff2 woff ttf otf eot",
    "text": "html=html;charset=utf-8 htm=html;charset=utf-8 vtt css js=javascript txt=plain;charset=utf-8",
    "application": "pdf",
}
MEDIA_TYPES = {
    f".{entry.partition('=')[0]}": f"{kind}/{entry.partition('=')[2] or entry}"
    for kind, entries in _SUBTYPES.items()
    for entry in entries.split()
}
_BLANK = "data:image/svg+xml,%3Csvg%20xmlns='http://www.w3.org/2000/svg'%20width='1'%20height='1'/%3E"
_SHARED = {
    "picture": '[src$="#shared-{n}-"]{{content:{url}}}',
    "background": '[style*="#shared-{n}-"]{{background-image:{url}!important}}',
}
_NEEDED_FILE = rb"""<(?:script|img|link)\b[^<>]* (?:src|href)=["'](?!data:)([\w./][^"'<>+\s]*\.\w+)["']"""
_CHUNK = 3 * 2**18  # a multiple of three, so that the pieces of base64 join up


class MediaFiles:
    def __init__(self, *, shares_clips: bool = True) -> None:
        self._shares_clips = shares_clips
        self._prefix = f"data:,ldk-{os.urandom(8).hex()}-"
        self.shared_styles = f"{self._prefix}styles-"  # a token for the page's head
        self._files: list[Path] = []
        self._numbers: dict[Path, int] = {}
        self._by_size: dict[tuple[str, int], list[int]] = {}
        self._rewritten: dict[Path, bytes] = {}
        self._total = 0

    @property
    def paths(self) -> list[Path]:
        return list(self._numbers)

    def address(self, path: Path, location: Location, diagnostics: Diagnostics, use: Use = "") -> str:
        if use != "download" and path.suffix.lower() not in MEDIA_TYPES:
            advice = "convert it to PNG, JPEG or SVG, or a video to MP4"
            diagnostics.warn(location, f"browsers may not show {path.name}; {advice}")
        if path not in self._numbers:
            self._numbers[path] = self._add(path, location, diagnostics)
        return f"{self._prefix}{self._numbers[path]}{use}-"

    def _add(self, path: Path, location: Location, diagnostics: Diagnostics) -> int:
        size = path.stat().st_size
        alike = self._by_size.setdefault((path.suffix.lower(), size), [])
        for number in alike:
            if cmp(path, self._files[number], shallow=False):
                return number
        if not os.access(path, os.R_OK):
            diagnostics.error(location, f"{path.name} cannot be read; check its permissions")
        elif path.suffix.lower() == ".svg" and size <= MOST_EMBEDDED_BYTES:
            self._rewritten[path] = _drawing(path, location, diagnostics)
        elif path.suffix.lower() in (".html", ".htm") and size <= MOST_EMBEDDED_BYTES:
            self._rewritten[path] = _framed_page(path, location, diagnostics)
        if self._total <= MOST_EMBEDDED_BYTES < self._total + size:
            limit = f"{MOST_EMBEDDED_BYTES // 10**6} MB of images and video"
            diagnostics.error(location, f"{path.name} takes the deck past {limit}; shrink it, or link to it")
        self._total += size
        alike.append(len(self._files))
        self._files.append(path)
        return alike[-1]

    def embed(self, text: str) -> Iterator[bytes]:
        """`text` with the files in place of their tokens, in pieces, for a page may be very large.

        A picture that is used again moves into a style rule, which needs no script. Only its first use holds
        a clip, which the player gives to the others.
        """
        pieces = re.split(rf"{self._prefix}(\d*)([a-z]*)-", text)
        tokens = list(zip(pieces[1::3], pieces[2::3], strict=True))
        counts, played = Counter(tokens), set[str]()
        shared = [
            (n, use) for n, use in counts if use in _SHARED and counts[n, use] > 1 and counts["", "styles"]
        ]
        yield pieces[0].encode(errors="replace")
        for (number, use), after in zip(tokens, pieces[3::3], strict=True):
            if use == "styles":
                yield from self.embed(self._styles(shared))
            elif (number, use) in shared:
                yield f"{_BLANK}#shared-{number}-".encode()
            elif use == "clip" and number in played:
                yield f"data:,clip={number}".encode()
            elif use == "clip" and counts[number, use] > 1 and self._shares_clips:
                played.add(number)
                yield from self._data(number, f";clip={number}")
            else:
                yield from self._data(number)
            yield after.encode(errors="replace")

    def _styles(self, shared: list[tuple[str, str]]) -> str:
        rules = "".join(_SHARED[use].format(n=n, url=f'url("{self._prefix}{n}-")') for n, use in shared)
        return rules and f"<style>{rules}</style>"

    def _data(self, number: str, parameter: str = "") -> Iterator[bytes]:
        path = self._files[int(number)]
        kind = MEDIA_TYPES.get(path.suffix.lower(), "application/octet-stream")
        yield f"data:{kind}{parameter};base64,".encode()
        content = memoryview(self._rewritten[path] if path in self._rewritten else scrub(path.read_bytes()))
        for start in range(0, len(content), _CHUNK):
            yield b64encode(content[start : start + _CHUNK])


def scrub_pasted(text: str) -> str:
    """Scrubs the pictures that are already `data:` addresses: pasted, or made by a cell."""
    if ";base64," not in text:
        return text
    from ldk.site.scrub.svg import scrub_inline_pictures

    return scrub_inline_pictures(text)


def _drawing(path: Path, location: Location, diagnostics: Diagnostics) -> bytes:
    from ldk.site.scrub.svg import scrub_svg

    try:
        drawing, linked = scrub_svg(path.read_bytes())
    except SyntaxError as error:
        diagnostics.error(location, f"{path.name} is not valid SVG, so no browser shows it: {error.msg}")
        return b""
    for name in linked:
        diagnostics.warn(location, f"{path.name} links to {name}, which will not show; embed it in the SVG")
    return drawing


def _framed_page(path: Path, location: Location, diagnostics: Diagnostics) -> bytes:
    page = path.read_bytes()
    if needed := re.search(_NEEDED_FILE, page):
        message = f"{path.name} needs {needed[1].decode(errors='replace')}, which is not embedded with it"
        diagnostics.warn(location, f"{message}; save it as a self-contained page")
    return page + FRAMED_SCRIPT.read_bytes()
