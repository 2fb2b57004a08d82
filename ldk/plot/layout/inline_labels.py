"""Places for labels on contour lines, found with a fixed amount of arithmetic so that it can be traced."""

import numpy as np

from ldk.plot.layout.frame import Frame
from ldk.plot.values import Floats

# Labels are tried where the lines cross this many rows of the matrix, and as many columns.
_TRANSECTS = 7
# A line with this many pixels to its neighbours has room enough.
_ROOMY = 45


def _transects(rows: int, columns: int) -> tuple[np.ndarray, ...]:
    """Places in the flat matrix along a few rows and columns: each one, the next, and one beside it."""
    places, shares = np.arange(rows * columns).reshape(rows, columns), np.arange(_TRANSECTS) / _TRANSECTS
    found = []
    for lines in (places, places.T):
        chosen = np.unique(((shares + 0.5 / _TRANSECTS) * (len(lines) - 1)).astype(int))
        found.append([lines[chosen, :-1].ravel(), lines[chosen, 1:].ravel(), lines[chosen + 1, :-1].ravel()])
    return tuple(np.concatenate(pair) for pair in zip(*found, strict=True))


def label_places(
    frame: Frame, z: Floats, x: Floats, y: Floats, levels: Floats, width: float, height: float
) -> tuple[Floats, Floats]:
    """For each level, a point on its line that is clear of the edges and of other labels, or -inf."""
    (x0, y0, w, h), columns = frame.area, z.shape[1]
    (x1, y1, z1), (x2, y2, z2), (x3, y3, z3) = (
        (x[places % columns], y[places // columns], z.ravel()[places]) for places in _transects(*z.shape)
    )
    dx, dy, dz = x2 - x1, y2 - y1, z2 - z1
    slope = np.hypot(dz / np.hypot(dx, dy), (z3 - z1) / np.hypot(x3 - x1, y3 - y1))
    middle_x, middle_y = x1 + dx / 2, y1 + dy / 2
    across, down = abs(middle_x - (x0 + w / 2)), abs(middle_y - (y0 + h / 2))
    # Central places come first. Between equal ones, as in a symmetric field, the last bit must not choose.
    merit = np.arange(len(dx)) * 1e-4 - 0.03 * (across + down)
    gaps = np.fmin(np.diff(levels, append=np.nan), np.diff(levels, prepend=np.nan))
    xs, ys = [], []
    for level, gap in zip(levels, gaps, strict=True):
        share = (level - z1) / dz
        px, py = x1 + share * dx, y1 + share * dy
        inside = (abs(px - (x0 + w / 2)) < (w - width) / 2) & (abs(py - (y0 + h / 2)) < (h - height) / 2)
        score = np.where(inside & (abs(share - 0.5) <= 0.5), np.fmin(gap / slope, _ROOMY) + merit, -np.inf)
        best = score == np.maximum(score.max(), -1e9)
        xs.append(np.where(best, px, -np.inf).max())
        ys.append(np.where(best, py, -np.inf).max())
        near = (abs(middle_x - xs[-1]) < width + abs(dx) / 2) & (
            abs(middle_y - ys[-1]) < height + abs(dy) / 2
        )
        merit = np.where(near, -np.inf, merit)
    return np.stack(xs), np.stack(ys)
