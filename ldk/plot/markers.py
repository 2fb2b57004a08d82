"""The outlines of dots that are not circles."""

from typing import Any

import numpy as np

from ldk.plot import data
from ldk.plot.scene import PathData
from ldk.plot.style import one_of
from ldk.plot.values import Data, Floats, Numbers


def _ring(radii: list[float], times: int, turn: float = 0.0) -> Any:
    """Corners at equal angles from the top, as complex numbers with the imaginary part upwards."""
    count = len(radii) * times
    return np.tile(radii, times) * 1j * np.exp(2j * np.pi * (np.arange(count) / count + turn))


_PLUS = np.outer(1j ** np.arange(4), [1.25 - 0.34j, 1.25 + 0.34j, 0.34 + 0.34j]).ravel()
# Each has about the weight of a circle of radius 1.
_OUTLINES = {
    ("square", "s"): _ring([1.25], 4, 1 / 8),
    ("diamond", "D"): _ring([1.3], 4),
    ("triangle", "^"): _ring([1.45], 3),
    ("triangle-down", "v"): _ring([1.45], 3, 1 / 2),
    ("triangle-left", "<"): _ring([1.45], 3, 1 / 4),
    ("triangle-right", ">"): _ring([1.45], 3, 3 / 4),
    ("plus", "+"): _PLUS,
    ("cross", "x"): _PLUS * np.exp(0.25j * np.pi),
    ("star", "*"): _ring([1.55, 0.65], 5),
}
_NAMED = {
    name: np.column_stack([ring.real, ring.imag]) for names, ring in _OUTLINES.items() for name in names
}


def read_marker(marker: Data) -> Floats | None:
    """Rows of x and y in radii, or None for a circle."""
    if isinstance(marker, str):
        return _NAMED.get(one_of("marker", marker, ("circle", "o", *_NAMED)))
    corners = data.read("marker", marker, 2)
    if data.is_text(corners) or corners.ndim != 2 or corners.shape[1] != 2 or len(corners) < 3:
        raise ValueError("marker must be one name, such as 'square', or three or more corners (x, y)")
    return corners


def stamped(corners: Floats, x: Numbers, y: Numbers, radius: Numbers) -> PathData:
    """The outline at each of the pixels."""
    x, y, radius = (np.reshape(value, (-1, 1)) for value in (x, y, radius))
    return PathData(*np.broadcast_arrays(x + radius * corners[:, 0], y - radius * corners[:, 1]))
