"""Finding and reading the files that a deck names."""

import os
import re
import unicodedata
from functools import cache
from itertools import pairwise
from pathlib import Path

import webencodings

from ldk.diagnostics import AuthorError, Location
from ldk.markdown import limits
from ldk.paths import spellings

# Not allowed in XML. Tabs, line breaks and form feeds are dealt with separately.
_CONTROLS = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufeff\ufffe\uffff]")
# Pasted text brings no-break spaces. Around a bullet, a fence or a key, they are meant as spaces.
_LINE_OPENING = r"(?m)^[ \t\xa0]*+(?:(?:[-+*]|\d++[.)]|[\w-]++:)[ \xa0]++|:{3,}.*)"


class Files:
    """Remembers every path that was looked at, so that a change to any of them can rebuild the deck."""

    def __init__(self, deck: Path) -> None:
        self.deck = deck
        self.folder = deck.parent
        self.project = deck.parent  # where a path that starts with "/" is tried first
        self.seen: dict[Path, None] = {deck: None}
        self.attachments: dict[str, dict[str, str]] = {}  # data addresses, by notebook cell and name
        self.find = cache(self._find)

    def exists(self, path: Path) -> bool:
        self.seen[path] = None
        return os.path.isfile(path)

    def _find(self, name: str, folder: Path | None = None) -> Path | None:
        folders = (
            [self.project, Path(self.folder.anchor)] if name.startswith("/") else [folder or self.folder]
        )
        paths = (path for base in folders for path in spellings(base, name.lstrip("/").replace("\\", "/")))
        return next(filter(self.exists, map(Path, map(os.path.normpath, paths))), None)

    def require(self, name: str, what: str, location: Location, folder: Path | None = None) -> Path:
        if path := self.find(name, folder):
            return path
        start = "this file's folder" if folder and folder != self.folder else "the deck's folder"
        raise AuthorError(location, f"cannot find the {what} {name}; paths start from {start}")


def find_project(files: Files) -> Path | None:
    """The nearest _quarto.yml upwards, not looking past a repository's top. Its folder is the project."""
    for folder in (files.folder, *files.folder.parents):
        for settings in filter(files.exists, (folder / "_quarto.yml", folder / "_quarto.yaml")):
            files.project = folder
            return settings
        if (folder / ".git").exists():
            break
    return None


def read_text(path: Path) -> str:
    """A file's text with composed accents and plain line breaks."""
    start = Location(str(path), 1)
    try:
        with path.open("rb") as file:
            data = file.read(limits.TEXT_BYTES + 1)
    except OSError as error:
        raise AuthorError(start, f"cannot read this file: {error.strerror}") from None
    if len(data) > limits.TEXT_BYTES:
        raise AuthorError(start, f"this file is over the limit of {limits.TEXT_BYTES // 10**6} MB; split it")
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        raise AuthorError(
            Location(str(path), error.object.count(b"\n", 0, error.start) + 1),
            f"byte 0x{error.object[error.start]:02X} is not valid {error.encoding.upper()}, "
            "so the file has some other encoding; save it as UTF-8",
        ) from None
    if "\0" in text:
        raise AuthorError(
            Location(str(path), text.count("\n", 0, text.index("\0")) + 1),
            "NUL bytes show this file to be binary, or UTF-16 with no byte order mark; save it as UTF-8",
        )
    if "\xa0" in text:
        text = re.sub(_LINE_OPENING, lambda opening: opening[0].replace("\xa0", " "), clean(text))
    return _without_padding(clean(text))


def clean(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    return unicodedata.normalize("NFC", _CONTROLS.sub("", text))


def _without_padding(text: str) -> str:
    """Two spaces at a line's end break the line, unless the file also pads the lines that end its blocks."""
    if " \n" not in text and "\t\n" not in text:
        return text
    lines = text.split("\n")
    padded = [line[-1] in " \t" for line, after in pairwise(lines) if line.strip() and not after.strip()]
    keep_breaks = 2 * sum(padded) <= len(padded)
    return "\n".join(
        bare + "  " if keep_breaks and bare and line.endswith("  ") else bare
        for line in lines
        for bare in [line.rstrip(" \t")]
    )
