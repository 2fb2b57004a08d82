"""Writing files whole, and telling ldk's own from everything else in the output folder.

A page, SVG or PDF ends with a seal: a checksum of its name and content. That, and no list of files, is what
allows it to be replaced or removed, so one that someone has copied, renamed or edited is theirs and stays.
"""

import errno
import os
from collections.abc import Collection, Iterable, Iterator
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize

_PART = ".ldk-part"

File = tuple[Path, Iterable[bytes]]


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


def _seal(name: str, checksum: str) -> bytes:
    comment = "% ldk {:.32}\n" if name.lower().endswith(".pdf") else "<!-- ldk {:.32} -->\n"
    return comment.format(checksum).encode()


def _sealed(name: str, chunks: Iterable[bytes]) -> Iterator[bytes]:
    checksum = sha256(normalize("NFC", name).encode(errors="replace"))
    for chunk in chunks:
        checksum.update(chunk.replace(b"\r", b""))  # git changes the line ends of a committed site
        yield chunk
    yield _seal(name, checksum.hexdigest())


def _is_sealed(file: Path) -> bool:
    content = file.read_bytes().replace(b"\r", b"")
    *_, seal = _sealed(file.name, [content[: -len(_seal(file.name, "0" * 32))]])
    return content.endswith(seal)


def _may_replace(target: Path) -> bool:
    if not target.is_file():
        return not os.path.lexists(target)
    # Where the file system ignores case, the file may have been sealed under another spelling.
    spellings = (file for file in target.parent.iterdir() if file.name.casefold() == target.name.casefold())
    return _is_sealed(target) or any(file.samefile(target) and _is_sealed(file) for file in spellings)


def publish(files: Iterable[File], named: Path | None = None) -> None:
    """Writes all or none: every file is on the disk before the first is replaced.

    `named` is the one file that may be replaced even if ldk did not write it.
    """
    parts: dict[Path, Path] = {}
    try:
        for target, chunks in files:
            if target != named and not _may_replace(target):
                reason = "this is not a file as ldk wrote it, so nothing was written; move it, or change -o"
                raise FileExistsError(errno.EEXIST, reason, str(target))
            target.parent.mkdir(parents=True, exist_ok=True)
            parts[target] = _write_part(target, _sealed(target.name, chunks))
        for target, part in parts.items():
            part.replace(target)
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
