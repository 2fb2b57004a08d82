"""Writing pages whole, and telling ldk's own pages from everything else in the output folder.

A page ends with a seal: a checksum of its name and content. That, and no list of files, is what allows
its removal, so a page that someone has copied, renamed or edited is theirs and stays.
"""

import os
from collections.abc import Collection, Iterable, Iterator
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize

_PART = ".ldk-part"
_SEAL = "<!-- ldk {:.32} -->\n"
_SEAL_LENGTH = len(_SEAL.format("0" * 32))


def _write_part(target: Path, chunks: Iterable[bytes]) -> Path:
    part = target.with_name(f".{os.urandom(8).hex()}{_PART}")
    try:
        with part.open("wb") as file:
            file.writelines(chunks)
    except BaseException:
        part.unlink(missing_ok=True)
        raise
    return part


def write_whole(target: Path, chunks: Iterable[bytes]) -> None:
    """A reader, or a kill, finds the old file or the new one."""
    _write_part(target, chunks).replace(target)


def _sealed(name: str, chunks: Iterable[bytes]) -> Iterator[bytes]:
    checksum = sha256(normalize("NFC", name).encode(errors="replace"))
    for chunk in chunks:
        checksum.update(chunk)
        yield chunk
    yield _SEAL.format(checksum.hexdigest()).encode()


def _is_sealed(page: Path) -> bool:
    content = page.read_bytes()
    *_, seal = _sealed(page.name, [content[:-_SEAL_LENGTH]])
    return content.endswith(seal)


def publish(folder: Path, pages: dict[str, Iterable[bytes]]) -> None:
    """Every page is on the disk before the first is replaced, so a full disk changes nothing."""
    folder.mkdir(parents=True, exist_ok=True)
    parts: dict[str, Path] = {}
    try:
        for name, chunks in pages.items():
            parts[name] = _write_part(folder / name, _sealed(name, chunks))
        for name, part in parts.items():
            part.replace(folder / name)
    finally:
        for part in parts.values():
            part.unlink(missing_ok=True)


def remove_other_pages(folder: Path, names: Collection[str], pattern: str = "*.html") -> list[Path]:
    # By identity, not by name: a file system may ignore case or recompose accents.
    kept = {(folder / name).stat().st_ino for name in names}
    others = [page for page in folder.glob(pattern) if page.is_file() and page.stat().st_ino not in kept]
    removed = sorted(filter(_is_sealed, others))
    for page in removed:
        page.unlink()
    return removed


def remove_abandoned_parts(folder: Path, before: float) -> None:
    """What a killed build left behind. A part written since `before` belongs to a build still running."""
    for part in folder.glob(f".*{_PART}"):
        try:
            if part.stat().st_mtime < before:
                part.unlink()
        except FileNotFoundError:
            continue
