"""Embeds images, video and sound. The page holds a short token for each file until it is written."""

import os
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from filecmp import cmp
from pathlib import Path

from ldk.diagnostics import Location
from ldk.markdown.model import Diagnostics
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
_NEEDED_FILE = rb"""<(?:script|img|link)\b[^<>]* (?:src|href)=["'](?!data:)([\w./][^"'<>+\s]*\.\w+)["']"""
_CHUNK = 3 * 2**18  # a multiple of three, so that the pieces of base64 join up


class MediaFiles:
    def __init__(self) -> None:
        self._prefix = f"data:,ldk-{os.urandom(8).hex()}-"
        self._files: list[Path] = []
        self._numbers: dict[Path, int] = {}
        self._by_size: dict[tuple[str, int], list[int]] = {}
        self._rewritten: dict[Path, bytes] = {}
        self._total = 0

    @property
    def paths(self) -> list[Path]:
        return list(self._numbers)

    def address(self, path: Path, location: Location, diagnostics: Diagnostics, *, shown: bool = True) -> str:
        if shown and path.suffix.lower() not in MEDIA_TYPES:
            advice = "convert it to PNG, JPEG or SVG, or a video to MP4"
            diagnostics.warn(location, f"browsers may not show {path.name}; {advice}")
        if path not in self._numbers:
            self._numbers[path] = self._add(path, location, diagnostics)
        return f"{self._prefix}{self._numbers[path]}-"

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

    def share_repeats(self, page: str) -> str:
        """Move each picture that is used more than once into one style rule, which needs no script."""
        token = rf"{self._prefix}(\d+)-"
        rules: dict[str, str] = {}

        def share(page: str, use: str, replacement: str, rule: str) -> str:
            counts = Counter(match[2] for match in re.finditer(use, page))

            def replace(match: re.Match[str]) -> str:
                number = match[2]
                if counts[number] == 1:
                    return match[0]
                rules[rule + number] = rule.format(number=number, url=f'url("{self._prefix}{number}-")')
                return match[1] + replacement.format(number=number)

            return re.sub(use, replace, page)

        if not self._files:
            return page
        image = rf'(<img\b[^<>]*? )src="{token}"'
        page = share(
            page, image, f'src="{_BLANK}" data-image="{{number}}"', '[data-image="{number}"]{{content:{url}}}'
        )
        quote = "(?:&#34;|&quot;|&#39;|')?"
        background = (
            rf'(class="slide-background" style="[^"]*?)background-image: ?url\({quote}{token}{quote}\)'
        )
        page = share(
            page, background, "--image-{number}:1", '[style*="--image-{number}:"]{{background-image:{url}}}'
        )
        return (
            page.replace("</head>", f"<style>{''.join(rules.values())}</style></head>", 1) if rules else page
        )

    def preload_videos(self, page: str) -> str:
        """Otherwise a video has no picture until its slide is shown, and prints black."""
        embedded = rf'(?=[^<>]*(?:>\s*<source\b[^<>]*)? src="{self._prefix})'
        video = rf"<video\b(?![^<>]* preload=){embedded}"
        return re.sub(video, '<video preload="auto"', page) if self._files else page

    def share_clips(self, page: str) -> str:
        """Only its first use holds a video or a sound. The player gives it to the others."""
        seen: set[str] = set()

        def replace(match: re.Match[str]) -> str:
            opening, number, start = match.groups()
            if number in seen:
                return f'{opening}data-clip="{number}" data-repeat="{start}"'
            seen.add(number)
            return f'{match[0]} data-clip="{number}"'

        use = rf'(<(?:video|audio|source)\b[^<>]*?(?<= ))src="{self._prefix}(\d+)-([^"]*)"'
        return re.sub(use, replace, page) if self._files else page

    def embed(self, text: str) -> Iterator[bytes]:
        """`text` with the files in place of their tokens, in pieces, for a page may be very large."""
        for position, piece in enumerate(re.split(rf"{self._prefix}(\d+)-", text) if self._files else [text]):
            if position % 2 == 0:
                yield piece.encode(errors="replace")
                continue
            path = self._files[int(piece)]
            yield f"data:{MEDIA_TYPES.get(path.suffix.lower(), 'application/octet-stream')};base64,".encode()
            content = memoryview(
                self._rewritten[path] if path in self._rewritten else scrub(path.read_bytes())
            )
            for start in range(0, len(content), _CHUNK):
                yield b64encode(content[start : start + _CHUNK])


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
