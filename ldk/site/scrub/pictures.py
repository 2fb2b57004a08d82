"""Raster formats, rewritten with only the parts that draw the picture. A cut-off file keeps what it has."""

import re
import struct
import zlib
from typing import Literal

_ORIENTATION = 0x0112
_EXIF = b"Exif\0\0"
_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_JPEG_COLOUR = {0xE2: b"ICC_PROFILE\0", 0xEE: b"Adobe"}
_PNG_KEPT = b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP sBIT cICP mDCV cLLI pHYs acTL fcTL fdAT CgBI"
_WEBP_KEPT = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF", b"ICCP")
_WEBP_HAS_EXIF, _WEBP_HAS_XMP = 0x08, 0x04
_GIF_KEPT = (b"\xf9", b"\xff\x0bNETSCAPE", b"\xff\x0bANIMEXTS", b"\xff\x0bICCRGBG1")


def orientation_only(exif: bytes) -> bytes:
    """An Exif block that says only how to turn the picture; empty for an upright one."""
    exif = exif.removeprefix(_EXIF)
    order: Literal["little", "big"] = "little" if exif.startswith(b"II") else "big"

    def number(start: int, size: int = 2) -> int:
        return int.from_bytes(exif[start : start + size], order)

    directory = number(4, 4)
    for entry in range(directory + 2, directory + 2 + 12 * number(directory), 12):
        if number(entry) == _ORIENTATION and 2 <= (turn := number(entry + 8)) <= 8:
            return struct.pack(">2sHIHHHIHHI", b"MM", 42, 8, 1, _ORIENTATION, 3, 1, turn, 0, 0)
    return b""


def jpeg(data: bytes) -> bytes:
    """Phones put further pictures, and even video, after the end marker; those go too."""
    kept, position, in_scan = [data[:2]], 2, False
    while found := _JPEG_MARKER.search(data, position):
        start, marker = found.start(), found[0][1]
        if in_scan:
            kept.append(data[position:start])
        if marker == 0xD9:
            return b"".join([*kept, found[0]])
        position = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        in_scan = marker == 0xDA
        if content := _jpeg_segment(marker, data[start + 4 : position]):
            kept += [found[0], (len(content) + 2).to_bytes(2), content]
    return b"".join([*kept, data[position:] if in_scan else b""])


def _jpeg_segment(marker: int, content: bytes) -> bytes:
    if marker == 0xE0 and content.startswith(b"JFIF\0"):
        return content[:12] + b"\0\0"  # a thumbnail may show what was cropped away
    if marker == 0xE1 and content.startswith(_EXIF):
        return _EXIF + exif if (exif := orientation_only(content)) else b""
    is_colour = marker in _JPEG_COLOUR and content.startswith(_JPEG_COLOUR[marker])
    return content if marker < 0xE0 or is_colour else b""


def png(data: bytes) -> bytes:
    kept, position, kind, wanted = [data[:8]], 8, b"", _PNG_KEPT.split()
    while position < len(data) and kind != b"IEND":
        end = position + 12 + int.from_bytes(data[position : position + 4])
        kind = data[position + 4 : position + 8]
        if kind in wanted:
            kept.append(data[position:end])
        elif kind == b"eXIf" and (exif := orientation_only(data[position + 8 : end - 4])):
            kept += [len(exif).to_bytes(4), kind, exif, zlib.crc32(kind + exif).to_bytes(4)]
        position = end
    return b"".join(kept)


def webp(data: bytes) -> bytes:
    body, position, exif = bytearray(b"WEBP"), 12, b""
    while position < len(data):
        kind, size = (
            data[position : position + 4],
            int.from_bytes(data[position + 4 : position + 8], "little"),
        )
        end = position + 8 + size + size % 2
        if kind in _WEBP_KEPT:
            body += data[position:end]
        elif kind == b"EXIF" and (exif := orientation_only(data[position + 8 : end])):
            body += kind + len(exif).to_bytes(4, "little") + exif
        position = end
    if body[4:8] == b"VP8X" and len(body) > 12:
        body[12] &= ~(_WEBP_HAS_XMP if exif else _WEBP_HAS_XMP | _WEBP_HAS_EXIF)
    return b"RIFF" + len(body).to_bytes(4, "little") + body


def gif(data: bytes) -> bytes:
    position = 13 + _palette_size(data[10])
    kept = [data[:position]]
    while position + 10 < len(data) and data[position] in b",!":
        is_frame = data[position] == ord(",")
        end = position + (11 + _palette_size(data[position + 9]) if is_frame else 2)
        while end < len(data) and data[end]:
            end += data[end] + 1
        if is_frame or data.startswith(_GIF_KEPT, position + 1):
            kept.append(data[position : end + 1])
        position = end + 1
    return b"".join([*kept, b";"])


def _palette_size(flags: int) -> int:
    return 6 << (flags & 7) if flags & 0x80 else 0
