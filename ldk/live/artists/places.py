"""Where an artist's points are: in data, or in shares of the plot."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.bezier import BezierSegment
from matplotlib.path import Path

from ldk.live.artists.placeholders import Unread, actual
from ldk.plot.layout.frame import Frame
from ldk.plot.layout.layers import Draw
from ldk.plot.scales.projection import Projection
from ldk.plot.values import Floats

_ALONG_A_CURVE = np.linspace(0, 1, 9)[1:]
_GAP = np.full((1, 2), np.nan)


class Points(NamedTuple):
    x: Any
    y: Any
    in_data: tuple[bool, bool] = (True, True)
    is_grid: bool = False
    """Whether x and y are the places of columns and rows."""

    def pixels(self, frame: Frame) -> tuple[Any, Any]:
        left, top, w, h = frame.area
        x = _projected(frame.x, self.x) if self.in_data[0] else left + self.x * w
        return x, _projected(frame.y, self.y) if self.in_data[1] else top + (1 - self.y) * h


class Reading(NamedTuple):
    """How to draw an artist, and the points that the axes' limits follow."""

    draw: Draw
    points: Points | None = None
    room: Any = None
    """The pixels that it needs to the right of the plot."""


def _projected(projection: Projection, values: Floats) -> Floats:
    """As in matplotlib, what is not positive lies far below a log axis."""
    return projection(np.maximum(values, 1e-300) if projection.has_floor else values)


def placed(axes: Any, transform: Any, x: Any, y: Any) -> Points:
    systems = {
        (True, True): axes.transData,
        (True, False): axes.get_xaxis_transform(),
        (False, True): axes.get_yaxis_transform(),
        (False, False): axes.transAxes,
    }
    for in_data, system in systems.items():
        if transform is system:
            return Points(x, y, in_data)
    for in_data, system in systems.items():
        if transform.contains_branch(system) and (first := transform - system).is_affine:
            (a, b, c), (d, e, f), _ = first.get_matrix()
            return Points(a * x + b * y + c, d * x + e * y + f, in_data)
    raise Unread("coordinates that are neither the data's nor the axes'")


def vertices(axes: Any, transform: Any, rows: Any) -> Points:
    rows = np.reshape(rows, (-1, 2))
    return placed(axes, transform, actual(rows[:, 0]), actual(rows[:, 1]))


def joined(runs: list[Any]) -> np.ndarray:
    """Rows of points, with a gap between the runs."""
    return np.concatenate([rows for run in runs for rows in (_GAP, run)][1:] or [_GAP])


def flattened(path: Path) -> np.ndarray:
    """Rows of points along a path, with a gap between its parts."""
    points, codes = np.asarray(path.vertices), np.asarray(path.codes)
    if path.codes is None or not len(points):
        return points
    starts = np.flatnonzero(codes == Path.MOVETO)
    runs = []
    for run, steps in zip(np.split(points, starts[1:]), np.split(codes, starts[1:]), strict=True):
        run = np.where((steps == Path.CLOSEPOLY)[:, None], run[0], run)
        is_curved = np.any((steps == Path.CURVE3) | (steps == Path.CURVE4))
        runs.append(_along_curves(run, steps) if is_curved else run)
    return joined(runs)


def _along_curves(points: np.ndarray, codes: np.ndarray) -> np.ndarray:
    found, place = [points[:1]], 1
    while place < len(points):
        count = Path.NUM_VERTICES_FOR_CODE[codes[place]]
        segment = points[place - 1 : place + count]
        found.append(BezierSegment(segment)(_ALONG_A_CURVE) if count > 1 else segment[1:])
        place += count
    return np.concatenate(found)
