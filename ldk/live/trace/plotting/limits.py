"""matplotlib's automatic limits, traced. The axes then holds placeholders for them, as for given ones."""

import functools
from typing import Any

import numpy as np
from matplotlib import colors, rcParams
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colorbar import Colorbar
from matplotlib.contour import ContourSet

from ldk.live.artists import kinds
from ldk.live.artists.backend import Wrappers
from ldk.live.artists.fields import contour_grid
from ldk.live.artists.paints import widened
from ldk.live.artists.placeholders import Placeholders, Unread, actual, in_use, is_traced, moves
from ldk.live.artists.places import Points
from ldk.live.artists.scales import follows_limits
from ldk.live.graph.nodes import minding_ties
from ldk.plot import data
from ldk.plot.values import choose, require


def _hidden_pair(low: Any, high: Any) -> Any:
    return in_use.get().for_numbers(np.stack([low, high]))


def _data_of(axes: Axes) -> list[Points]:
    artists = [each for each in kinds.contents(axes) if not hasattr(each, "ldk_moves_no_limit")]
    # Contours fit the limits before they can be read.
    grids = [contour_grid(each) for each in artists if isinstance(each, ContourSet)]
    readings = kinds.readings([each for each in artists if not isinstance(each, ContourSet)], 1)
    return [*grids, *(reading.points for _, reading in readings if reading.points)]


def _column(points: Points, side: int, may_move: bool) -> Any:
    """A point counts only if both its coordinates are finite."""
    own, other = points[side], points[1 - side]
    if np.shape(own) != np.shape(other) or points.is_grid:
        return np.ravel(own)
    if is_traced(other) and not is_traced(own) and not may_move:
        require(np.isfinite(other), "a missing value could move the other axis")
        return np.ravel(own)
    return np.ravel(np.where(np.isfinite(other), own, np.nan))


def _fitted(axis: Any, values: Any, edges: Any, margin: float) -> tuple[Any, Any]:
    """The data's range with a margin, which stops at a sticky edge such as the foot of a bar."""
    if axis.get_scale() == "log":
        low, high = data.finite_extent(values, 0.0)
        low, high = choose(low <= high, low, 1.0), choose(low <= high, high, 10.0)
        flat, decade = low == high, np.log10(high)
        low = choose(flat, 10 ** (np.ceil(decade) - 1), low)
        high, edges = choose(flat, 10 ** (np.floor(decade) + 1), high), np.where(edges > 0, edges, np.nan)
        start, end = low / (high / low) ** margin, high * (high / low) ** margin
    else:
        low, high = widened(*data.finite_extent(values), 0.05)
        start, end = low - (high - low) * margin, high + (high - low) * margin
    if len(edges):
        near = 1e-5 * (high - low)
        start = np.maximum(start, np.where(edges < low + near, edges, -np.inf).max())
        end = np.minimum(end, np.where(edges >= high - near, edges, np.inf).min())
    return start, end


@minding_ties(False)
def _autoscale_view(
    real: Any, axes: Any, tight: Any = None, scalex: bool = True, scaley: bool = True
) -> None:
    wanted, data_of = [scalex, scaley], functools.cache(_data_of)
    for side, (name, axis) in enumerate((("x", axes.xaxis), ("y", axes.yaxis))):
        if hasattr(axes, "_colorbar") or not wanted[side] or not getattr(axes, f"get_autoscale{name}_on")():
            continue
        group = getattr(axes, f"get_shared_{name}_axes")().get_siblings(axes)
        group.sort(key=lambda each: each.figure.axes.index(each) if each in each.figure.axes else 0)
        found = [points for each in group for points in data_of(each) if points.in_data[side]]
        columns = [_column(points, side, follows_limits(axis)) for points in found]
        if not is_traced(*columns):
            continue
        if axis.get_scale() not in ("linear", "log") or rcParams["axes.autolimit_mode"] != "data":
            raise Unread(f"round limits or a {axis.get_scale()} scale")
        artists = [artist for each in group for artist in kinds.contents(each) if axes.use_sticky_edges]
        edges = actual(list(dict.fromkeys(edge for each in artists for edge in each.sticky_edges[side])))
        ends = _fitted(axis, np.concatenate(columns), edges, axes.margins()[side])
        getattr(axes, f"set_{name}bound")(*_hidden_pair(*ends))
        wanted[side] = False
    real(axes, tight, *wanted)


def _rule_line(name: str, real: Any, axes: Any, *args: Any, **kwargs: Any) -> Any:
    """`axvline` and `axhline` fit the limits anew only if they lie outside them."""
    bounds = getattr(axes, f"get_{name}bound")
    before, at = bounds(), args[0] if args else kwargs.get(name, 0)
    line = real(axes, *args, **kwargs)
    place = getattr(axes, f"{name}axis").convert_units(at)
    if getattr(axes, f"get_autoscale{name}_on")() and moves(before, place):
        with minding_ties(False):
            (low, high), place = actual(before), actual(place)
            ends = np.where((place < low) | (place > high), actual(bounds()), actual(before))
        getattr(axes, f"set_{name}bound")(*_hidden_pair(*ends))
    return line


@minding_ties(False)
def _set_ticks(real: Any, axis: Any, ticks: Any, *args: Any, **kwargs: Any) -> Any:
    """The limits grow to show them."""
    before = axis.get_view_interval().copy()
    result = real(axis, ticks, *args, **kwargs)
    if moves(before) and len(places := np.asarray(axis.convert_units(ticks), float)):
        first, second = actual(before)
        low, high = (
            np.minimum(np.minimum(first, second), places.min()),
            np.maximum(np.maximum(first, second), places.max()),
        )
        ends = _hidden_pair(choose(first > second, high, low), choose(first > second, low, high))
        getattr(axis.axes, f"set_{axis.axis_name}lim")(*ends, auto=None)
    return result


@minding_ties(False)
def _axis(real: Any, axes: Any, *args: Any, **kwargs: Any) -> Any:
    if not args or not isinstance(args[0], str) or args[0].lower() != "square":
        return real(axes, *args, **kwargs)
    x1, x2, y1, y2 = actual(real(axes, "scaled", **kwargs))
    side = np.maximum(x2 - x1, y2 - y1)
    ends = [[low, low + side] for low in (x1, y1)]
    return real(axes, np.concatenate([_hidden_pair(*pair) for pair in ends] if is_traced(side) else ends))


def _color_limits(real: Any, norm: Any, A: Any) -> None:
    """Those that are not given come from the values."""
    ends = [end for end in (norm.vmin, norm.vmax) if end is not None]
    is_settled = len(ends) == 2 and (ends[0] < ends[1] or not moves(ends))
    if is_settled or not moves(A, ends):
        real(norm, A)
        return
    if type(norm) is not colors.Normalize:
        raise Unread(f"a {type(norm).__name__} with moving limits")
    low, high = data.finite_extent(np.ravel(actual(A)))
    given = [found if end is None else actual(end) for end, found in ((norm.vmin, low), (norm.vmax, high))]
    require(np.logical_not(given[0] > given[1]), "vmin must not be above vmax")
    with norm.callbacks.blocked():
        norm.vmin, norm.vmax = _hidden_pair(*given)


def _unwatched(real: Any, *args: Any, **kwargs: Any) -> Any:
    """Nothing that a colour bar computes is read, so it may take placeholders for numbers."""
    token = in_use.set(Placeholders())
    try:
        return real(*args, **kwargs)
    finally:
        in_use.reset(token)


RULES: Wrappers = {
    (Colorbar, "__init__"): _unwatched,
    (Colorbar, "update_normal"): _unwatched,
    (Axes, "autoscale_view"): _autoscale_view,
    (Axes, "axis"): _axis,
    (Axes, "axvline"): functools.partial(_rule_line, "x"),
    (Axes, "axhline"): functools.partial(_rule_line, "y"),
    (Axis, "set_ticks"): _set_ticks,
    (colors.Normalize, "autoscale_None"): _color_limits,
}
