"""A dense field as a PNG with a palette. The swap script writes the same picture, but not deflated."""

import base64
import struct
import zlib

import numpy as np

from ldk.plot.scene import Raster

# The palette's last place is left clear, for gaps.
MOST_COLORS = _GAP = 255
_PREFIX = "data:image/png;base64,"
_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def _chunk(name: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))


def png_address(raster: Raster) -> str:
    last = len(raster.palette) - 1
    cells = np.where(np.isfinite(raster.levels), np.clip(raster.levels, 0, last), _GAP).astype(np.uint8)
    pixels = cells[np.ix_(raster.rows.astype(int), raster.columns.astype(int))]
    chunks = {
        b"IHDR": struct.pack(">II5B", *pixels.shape[::-1], 8, 3, 0, 0, 0),
        b"PLTE": raster.palette.astype(np.uint8).tobytes().ljust(3 * (_GAP + 1), b"\0"),
        b"tRNS": b"\xff" * _GAP + b"\0",
        # Each row starts with its filter, which is none.
        b"IDAT": zlib.compress(np.pad(pixels, ((0, 0), (1, 0))).tobytes(), 4),
        b"IEND": b"",
    }
    return _PREFIX + base64.b64encode(_SIGNATURE + b"".join(map(_chunk, chunks, chunks.values()))).decode()


def _read(address: str) -> tuple[bytes, np.ndarray]:
    """All that comes before the pixels, and the pixels."""
    content = base64.b64decode(address.removeprefix(_PREFIX))
    start = content.index(b"IDAT", content.index(b"\xff" * _GAP))
    return content[: start - 4], np.frombuffer(zlib.decompress(content[start + 4 :]), np.uint8)


def same_picture(first: str, second: str) -> bool:
    """Whether two addresses hold one raster, but for values that the last bit takes to the next colour."""
    try:
        (head, ours), (other_head, theirs) = _read(first), _read(second)
    except (ValueError, zlib.error):
        return False
    if head != other_head or ours.shape != theirs.shape:
        return False
    differ = ours != theirs
    a, b = ours[differ].astype(int), theirs[differ].astype(int)
    return bool(differ.mean() < 0.01 and ((abs(a - b) == 1) & (np.maximum(a, b) != _GAP)).all())
