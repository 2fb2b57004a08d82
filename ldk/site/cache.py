"""Results kept between builds. An entry that is damaged, or from another installation, is simply absent."""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from ldk.execute.inputs import digest, installation
from ldk.site.output import write_whole

DEFAULT_FOLDER = Path("build", "cache")
_ENTRY = ".ldk-cache"


class Cache:
    """A file per deck and kind of result. With no folder, nothing is kept."""

    def __init__(self, folder: Path | None, version: str = "") -> None:
        self.folder = folder
        self._version = version

    @classmethod
    def beside(cls, output: Path | None) -> "Cache":
        """The usual cache, unless that would be published: it holds local paths and private results."""
        folder = DEFAULT_FOLDER.resolve()
        published = output is not None and folder.is_relative_to(output.resolve())
        return cls(Path.home() / ".cache" / "ldk" if published else folder, installation())

    def load(self, deck: Path, kind: str) -> Any:
        if self.folder is None:
            return None
        try:
            checksum, _, body = (self.folder / _name(deck, kind)).read_bytes().partition(b"\n")
        except OSError:
            return None
        return json.loads(body) if checksum == self._checksum(deck, kind, body) else None

    def store(self, deck: Path, kind: str, value: object) -> None:
        if self.folder is None:
            return
        body = json.dumps(value).encode()
        # A read-only project still builds, only slower.
        with suppress(OSError):
            if not self.folder.is_dir():
                self.folder.mkdir(parents=True)
                (self.folder / ".gitignore").write_text("*\n")
            write_whole(self.folder / _name(deck, kind), [self._checksum(deck, kind, body), b"\n", body])

    def keep_only(self, folder: Path, decks: list[Path]) -> None:
        """Forget the decks that have left `folder`."""
        if self.folder is None:
            return
        present = tuple(_name(deck, "").removesuffix(_ENTRY) for deck in decks)
        with suppress(OSError):
            for entry in self.folder.glob(f"{digest(str(folder))[:8]}-*{_ENTRY}"):
                if not entry.name.startswith(present):
                    os.remove(entry)

    def _checksum(self, deck: Path, kind: str, body: bytes) -> bytes:
        return digest(self._version, str(deck), kind, sha256(body).digest()).encode()


def _name(deck: Path, kind: str) -> str:
    return f"{digest(str(deck.parent))[:8]}-{digest(deck.name)[:12]}-{kind}{_ENTRY}"
