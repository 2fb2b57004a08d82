"""The nested boxes that MP4, QuickTime and AVIF files are made of."""

from collections.abc import Iterator


def boxes(data: bytes, start: int, end: int) -> Iterator[tuple[bytes, int, int, int]]:
    """Each box's kind, and where it starts, where its content starts, and where it ends."""
    while start + 8 <= end:
        size, content = int.from_bytes(data[start : start + 4]) or end - start, start + 8
        if size == 1:
            size, content = int.from_bytes(data[content : content + 8]), content + 8
        if not content <= start + size <= end:
            return
        yield data[start + 4 : start + 8], start, content, start + size
        start += size


def contents(data: bytes, *path: bytes) -> Iterator[bytes]:
    """Of every box at this path of kinds."""
    for kind, _, content, end in boxes(data, 0, len(data)):
        if kind == path[0]:
            yield from contents(data[content:end], *path[1:]) if path[1:] else [data[content:end]]


def first(data: bytes, *path: bytes) -> bytes:
    return next(contents(data, *path), b"")
