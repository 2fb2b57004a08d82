"""Drops the points of a very long line that cannot be seen."""

from typing import Any

import numpy as np

from ldk.plot.frame import Box
from ldk.plot.scene import PathData

MOST_POINTS = 20_000
_COLUMNS_PER_PIXEL = 4


def thinned(x: Any, y: Any, base: Any, area: Box) -> PathData:
    """Of each run of points within one narrow column, keep the first, last, lowest and highest."""
    if len(x) <= MOST_POINTS:
        return PathData(x, y, base)
    x, curves = np.asarray(x), [np.asarray(curve) for curve in (y, base) if np.ndim(curve)]
    beside = np.clip(x, float(area.x0) - 20, float(area.x0 + area.w) + 20)
    finite = np.isfinite([x, *curves]).all(axis=0)
    column = np.where(finite, np.floor(beside * _COLUMNS_PER_PIXEL), -1e9)
    begins = np.concatenate([[True], column[1:] != column[:-1]])
    starts, run = np.flatnonzero(begins), np.cumsum(begins) - 1
    keep = begins | np.roll(begins, -1)
    for curve in curves:
        for extreme in (np.minimum, np.maximum):
            hits = np.flatnonzero(curve == extreme.reduceat(curve, starts)[run])
            keep[hits[np.diff(run[hits], prepend=-1) > 0]] = True
    return PathData(x[keep], curves[0][keep], curves[1][keep] if np.ndim(base) else base)
