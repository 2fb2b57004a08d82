"""Where an MP4 or QuickTime file keeps the tracks that nobody sees or hears, such as a camera's GPS."""

from collections.abc import Iterator
from itertools import islice

from ldk.site.scrub.boxes import boxes, contents, first

Span = tuple[int, int]

# Picture, sound, an animated AVIF and its transparency, and the kinds of subtitle.
_PLAYED = (b"vide", b"soun", b"pict", b"auxv", b"text", b"sbtl", b"subt", b"subp", b"clcp", b"")
_BASE_IS_FRAGMENT = 0x20000


def data_track_spans(data: bytes) -> Iterator[Span]:
    movie, numbers = first(data, b"moov"), set()
    for track in contents(movie, b"trak"):
        if first(track, b"mdia", b"hdlr")[8:12] not in _PLAYED:
            header = first(track, b"tkhd")
            numbers.add(_number(header, 20 if header.startswith(b"\1") else 12))
            yield from _chunks(first(track, b"mdia", b"minf", b"stbl"))
    usual_sizes = {_number(entry, 4): _number(entry, 16) for entry in contents(movie, b"mvex", b"trex")}
    for kind, start, content, end in boxes(data, 0, len(data)):
        if kind == b"moof" and numbers:
            runs = _runs(data[content:end], start, usual_sizes)
            yield from (span for number, span in runs if number in numbers)


def _number(box: bytes, place: int, size: int = 4) -> int:
    return int.from_bytes(box[place : place + size])


def _column(box: bytes, start: int, stride: int, size: int = 4) -> list[int]:
    return [_number(box, place, size) for place in range(start, len(box) - size + 1, stride)]


def _chunks(table: bytes) -> Iterator[Span]:
    starts = _column(first(table, b"stco"), 8, 4) or _column(first(table, b"co64"), 8, 8, 8)
    grouping, sizing = first(table, b"stsc"), first(table, b"stsz")
    counts_from = dict(zip(_column(grouping, 8, 12), _column(grouping, 12, 12), strict=False))
    common_size, sizes, count = _number(sizing, 4), iter(_column(sizing, 12, 4)), 0
    for chunk, start in enumerate(starts, 1):
        count = counts_from.get(chunk, count)
        yield start, start + (common_size * count or sum(islice(sizes, count)))


def _fields(box: bytes, place: int, sizes: dict[int, int]) -> tuple[dict[int, int], int]:
    """Those optional fields whose flag is set, and where they end."""
    found = {}
    for flag, size in sizes.items():
        if _number(box, 0) & flag:
            found[flag], place = _number(box, place, size), place + size
    return found, place


def _runs(fragment: bytes, start: int, usual_sizes: dict[int, int]) -> Iterator[tuple[int, Span]]:
    """In a file written piece by piece: each run of samples, with its track's number."""
    position = start
    for part in contents(fragment, b"traf"):
        header = first(part, b"tfhd")
        number, (given, _) = _number(header, 4), _fields(header, 8, {1: 8, 2: 4, 8: 4, 0x10: 4})
        base = position = given.get(1, start if _number(header, 0) & _BASE_IS_FRAGMENT else position)
        for run in contents(part, b"trun"):
            flags, (own, samples) = _number(run, 0), _fields(run, 8, {1: 4, 4: 4})
            if 1 in own:
                position = max(0, base + int.from_bytes(run[8:12], signed=True))
            if flags & 0x200:
                stride = 4 * (flags & 0xF00).bit_count()
                length = sum(_column(run, samples + 4 * bool(flags & 0x100), stride))
            else:
                length = _number(run, 4) * given.get(0x10, usual_sizes.get(number, 0))
            yield number, (position, position + length)
            position += length
