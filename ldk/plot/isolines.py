"""Marching squares. The swap script takes the same walk, so that the two give the same points."""

import numpy as np
from numpy.typing import NDArray

from ldk.plot.scene import Isolines, PathData
from ldk.plot.values import Floats


def _loops(following: list[int]) -> list[int]:
    """The cycles of a permutation, each from its least item and back to it, and then -1."""
    seen, order = bytearray(len(following)), []
    for at in range(len(following)):
        if not seen[at]:
            while not seen[at]:
                seen[at] = True
                order.append(at)
                at = following[at]
            order += (at, -1)
    return order


def _crossings(z: Floats, width: int, level: float) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Pairs of neighbours, one at or above `level` and one not, in order around the areas above it.

    `z` is flat, in rows of `width`, with a border of NaN. The pair (0, 0) ends a loop.
    """
    inside, moves = z >= level, np.array([1, width, -1, -width])
    crossed = np.flatnonzero(np.stack([inside & ~np.roll(inside, -move) for move in moves], axis=1))
    at, side = np.divmod(crossed, 4)
    out, along = moves[side], moves[(side + 1) % 4]
    beside, diagonal = at + along, at + along + out
    # Two opposite corners are joined if the middle of their cell is inside.
    middle = (z[at] + z[diagonal] + (z[beside] + z[at + out])) / 4
    turns_out = inside[diagonal] & (inside[beside] | (middle >= level))
    straight_or_in = np.where(inside[beside], 4 * beside + side, 4 * at + (side + 1) % 4)
    following = np.where(turns_out, 4 * diagonal + (side + 3) % 4, straight_or_in)
    order = np.array(_loops(np.searchsorted(crossed, following).tolist()), np.intp)
    return np.append(at, 0)[order], np.append(at + out, 0)[order]


def outline(lines: Isolines) -> PathData:
    """The points of the lines. The grid's pixels may be traced, but not the field or the levels."""
    z, width = np.pad(lines.z, 1, constant_values=np.nan).ravel(), lines.z.shape[1] + 2
    pairs = [_crossings(z, width, level) for level in lines.levels]
    inner, outer = (np.concatenate(ends) for ends in zip(*pairs, strict=True))
    level = np.repeat(lines.levels, [len(ends) for ends, _ in pairs])
    with np.errstate(all="ignore"):
        share = (level - z[inner]) / (z[outer] - z[inner])
    # At the edge of the data a line breaks off, and an area follows the last values.
    at_edge = np.isnan(z[outer])
    share = np.where(at_edge, np.where(lines.closed & (inner > 0), 0.0, np.nan), share)
    outer = np.where(at_edge, inner, outer)

    def between(pixels: Floats, start: NDArray[np.intp], end: NDArray[np.intp]) -> Floats:
        return pixels[start - 1] + share * (pixels[end - 1] - pixels[start - 1])

    x, y = between(lines.x, inner % width, outer % width), between(lines.y, inner // width, outer // width)
    return PathData(x, y)
