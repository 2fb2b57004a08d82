"""Outlines of brackets of any height. An enlarged glyph would be far too heavy."""

import numpy as np

from ldk.plot.values import Floats

_ARC = np.linspace(1, -1, 13)
# The middle line of each opening bracket, from 0 to 1 across and from 1 to -1 down.
_LINES = {
    "()": list(zip(_ARC**2, _ARC, strict=True)),
    "[]": [(1, 1), (0.1, 1), (0.1, -1), (1, -1)],
    "⌊⌋": [(0.1, 1), (0.1, -1), (1, -1)],
    "⌈⌉": [(1, 1), (0.1, 1), (0.1, -1)],
    "⟨⟩": [(1, 1), (0, 0), (1, -1)],
    "||": [(0.5, 1), (0.5, -1)],
    "‖‖": [(0.1, 1), (0.1, -1), (np.nan, np.nan), (0.9, 1), (0.9, -1)],
    "{}": [
        (1.1, 1), (0.7, 0.96), (0.5, 0.84), (0.5, 0.18), (0.3, 0.05), (0, 0),
        (0.3, -0.05), (0.5, -0.18), (0.5, -0.84), (0.7, -0.96), (1.1, -1),
    ],
}  # fmt: skip
GROWING = "".join(_LINES)


def strokes(bracket: str, width: float, reach: float, thickness: float) -> Floats:
    """The four corners of each straight piece, for a bracket that goes `reach` above and below zero."""
    pair = next(pair for pair in _LINES if bracket in pair)
    x, y = np.transpose(_LINES[pair])
    points = (x if bracket == pair[0] else 1 - x) * width + 1j * y * reach
    along = np.diff(points)
    whole = np.isfinite(along)
    half = along[whole] / abs(along[whole]) * thickness / 2
    # Each piece goes on a little, to fill the corner with the next.
    start, end = points[:-1][whole] - 0.7 * half, points[1:][whole] + 0.7 * half
    corners = np.column_stack([start + 1j * half, end + 1j * half, end - 1j * half, start - 1j * half])
    return np.stack([corners.real, corners.imag], axis=-1)
