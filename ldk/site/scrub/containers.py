"""Video, sound and AVIF. These find their frames by offset, so metadata is blanked where it lies."""

from ldk.site.scrub.boxes import boxes
from ldk.site.scrub.tracks import data_track_spans

_BOXES_OF_METADATA = (b"udta", b"meta", b"uuid", b"free", b"skip")
_EMPTY_EXIF = b"\0\0\0\0MM\0\x2a\0\0\0\x08"
_SEGMENT, _INFO, _TITLE, _TAGS, _ATTACHMENTS = 0x18538067, 0x1549A966, 0x7BA9, 0x1254C367, 0x1941A469
_CHECKSUM, _VOID = 0xBF, 0xEC


def mp4(data: bytes) -> bytearray:
    """MP4, QuickTime, M4A and AVIF."""
    blanked, pending = bytearray(data), [(0, len(data))]
    for start, end in data_track_spans(data):
        blanked[start:end] = bytes(len(data[start:end]))
    while pending:
        for kind, start, content, end in boxes(data, *pending.pop()):
            if kind in (b"moov", b"trak"):
                pending.append((content, end))
            elif kind == b"meta" and data[content + 20 : content + 24] == b"pict":
                _blank_items(data, blanked, content + 4, end)
            elif kind in _BOXES_OF_METADATA:
                blanked[start + 4 : start + 8] = b"free"
                blanked[content:end] = bytes(end - content)
    return blanked


def _blank_items(data: bytes, blanked: bytearray, start: int, end: int) -> None:
    """An AVIF's Exif and XMP are items beside the picture: `iinf` gives their kinds, `iloc` their places."""
    parts = {kind: (content, stop) for kind, _, content, stop in boxes(data, start, end)}
    if b"iinf" not in parts or b"iloc" not in parts:
        return
    position, stop = parts[b"iinf"]

    def read(size: int) -> int:
        nonlocal position
        position += size
        return int.from_bytes(data[position - size : position])

    fillings = {}
    for _, _, entry, _ in boxes(data, position + (8 if any(data[position : position + 1]) else 6), stop):
        position = entry
        item = read(4 if read(4) >> 24 == 3 else 2)
        if (kind := data[position + 2 : position + 6]) in (b"Exif", b"mime"):
            fillings[item] = _EMPTY_EXIF if kind == b"Exif" else b""
    position, stop = parts[b"iloc"]
    version = read(4) >> 24
    (offset_size, length_size), (base_size, index_size) = divmod(read(1), 16), divmod(read(1), 16)
    id_size = 4 if version == 2 else 2
    read(id_size)
    while position < stop and length_size:
        item, is_inside = read(id_size), version and read(2) & 15 == 1
        read(2)
        base = read(base_size) + (parts.get(b"idat", (len(data), 0))[0] if is_inside else 0)
        for _ in range(min(read(2), stop - position)):
            read(index_size if version else 0)
            first, length = base + read(offset_size), read(length_size)
            if item in fillings and first + length <= len(data):
                blanked[first : first + length] = fillings[item].ljust(length, b"\0")[:length]


def webm(data: bytes) -> bytearray:
    """WebM and Matroska."""
    blanked, position = bytearray(data), 0
    while position + 12 <= len(data) and data[position]:
        size_at = position + 9 - data[position].bit_length()
        width = 9 - data[size_at].bit_length()
        kind, content = int.from_bytes(data[position:size_at]), size_at + width
        end = content + int.from_bytes(data[size_at:content]) % (1 << 7 * width)
        if kind in (_TITLE, _TAGS, _ATTACHMENTS, _CHECKSUM) and position + 2 <= end <= len(data):
            width = min(8, end - position - 1)
            size = end - position - 1 - width
            blanked[position:end] = bytes([_VOID]) + (size | 1 << 7 * width).to_bytes(width) + bytes(size)
        position = content if kind in (_SEGMENT, _INFO) else end
    return blanked


def mp3(data: bytes) -> bytes:
    size = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(reversed(data[6:10])))
    return data[10 + size : -128 if data[-128:-125] == b"TAG" else None]
