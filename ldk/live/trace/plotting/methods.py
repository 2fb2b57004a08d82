"""Rules for the methods of axes that compute with their data.

The real method makes the artists from harmless numbers, and the rule gives them placeholders for its results.
"""

import functools
import inspect
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrow, Rectangle
from matplotlib.path import Path

from ldk.live.artists.backend import Wrappers
from ldk.live.artists.placeholders import Unread, actual, in_use, is_traced, moves
from ldk.live.graph.nodes import minding_ties
from ldk.live.trace.plotting.labels import bar_tips, round_step
from ldk.plot import data
from ldk.plot.values import choose, require

_LEVEL_STEPS = np.array([1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10])


def _hidden(value: Any) -> Any:
    return in_use.get().for_numbers(value)


def _moves(value: Any) -> bool:
    """As `moves`, for an argument that may also be names, dates or None."""
    try:
        return np.asarray(value).dtype.kind == "f" and moves(value)
    except ValueError:  # rows of different lengths
        return any(map(_moves, value))


def _on_placeholders(rule: Any) -> Any:
    """The rule gets the arguments by name, and only if some of them are placeholders."""

    def wrapper(real: Any, axes: Axes, *args: Any, **kwargs: Any) -> Any:
        if not any(map(_moves, (*args, *kwargs.values()))):
            return real(axes, *args, **kwargs)
        named = inspect.signature(real).bind(axes, *args, **kwargs).arguments
        options = named.pop("kwargs", {})
        del named["self"]
        return rule(functools.partial(real, axes), **named, **options)

    return wrapper


def _shift(bars: list[Rectangle], side: int, start: Any, size: Any) -> None:
    """Add to where the bars start along x or y, and to their size."""
    if not is_traced(start, size) or not bars:
        return
    starts, sizes = np.array([bar.get_bbox().bounds[side::2] for bar in bars]).T
    for bar, first, length in zip(bars, _hidden(starts + start), _hidden(sizes + size), strict=True):
        (bar.set_y if side else bar.set_x)(first)
        (bar.set_height if side else bar.set_width)(length)
        bar.sticky_edges[side][:] = [first] * len(bar.sticky_edges[side])


def _bar(real: Any, **given: Any) -> Any:
    names = [name for name in ("x", "bottom", "width", "height") if _moves(given.get(name))]
    moving = {name: actual(given[name]) for name in names}
    if "x" in names and given.get("tick_label") is not None:
        raise Unread("labels on bars that move")
    errors = {name: error for name in ("xerr", "yerr") if (error := given.pop(name, None)) is not None}
    bars = real(**given | {name: np.zeros(np.shape(value)) for name, value in moving.items()})
    across = int(given.get("orientation") == "horizontal")
    for side, (start, size) in enumerate((("x", "width"), ("bottom", "height"))):
        is_centred = side == across and given.get("align", "center") == "center"
        length = moving.get(size, 0)
        _shift(list(bars), side, moving.get(start, 0) - (length / 2 if is_centred else 0), length)
    if errors:
        look = {"ecolor": given.get("ecolor", "k"), "capsize": given.get("capsize"), "label": "_nolegend_"}
        look["zorder"] = given["zorder"] + 0.01 if "zorder" in given else 2
        tips = (_hidden(tip) if is_traced(tip) else tip for tip in bar_tips(bars))
        bars.errorbar = bars[0].axes.errorbar(*tips, fmt="none", **errors, **look | given.get("error_kw", {}))
    return bars


def _span(side: int, real: Any, **given: Any) -> Any:
    names = (("xmin", "xmax"), ("ymin", "ymax"))[side]
    low, high = (actual(given.pop(name)) for name in names)
    if any(map(_moves, given.values())) or not is_traced(low, high):
        raise Unread("a span whose other side moves")
    _shift([span := real(0, 0, **given)], side, low, high - low)
    return span


def _bin_edges(values: Any, bins: Any, ends: Any) -> Any:
    if isinstance(bins, str):
        raise Unread(f"bins chosen by the {bins!r} rule")
    if np.ndim(bins):
        require(np.diff(actual(bins)) >= 0, "bins must increase")
        return actual(bins)
    if is_traced(count := actual(bins)):
        count.refuse("the number of bins must be real")
    low, high = data.finite_extent(values) if ends is None else actual(ends)
    low, high = choose(low <= high, low, 0.0), choose(low <= high, high, 1.0)
    return np.linspace(low - 0.5 * (low == high), high + 0.5 * (low == high), int(count) + 1)


def _hist(
    real: Any,
    x: Any,
    bins: Any = None,
    range: Any = None,
    density: bool = False,
    cumulative: Any = False,
    **style: Any,
) -> Any:
    is_unusual = (
        style.get("orientation") == "horizontal" or cumulative < 0 or style.get("align", "mid") != "mid"
    )
    if (
        is_unusual
        or np.ndim(values := actual(x)) != 1
        or any(style.get(n) is not None for n in ("weights", "bottom"))
    ):
        raise Unread("a histogram with weights, several samples or an unusual layout")
    edges = _bin_edges(values, rcParams["hist.bins"] if bins is None else bins, range)
    heights = np.histogram(values, edges, density=density)[0] * 1.0
    if cumulative:
        heights = np.cumsum(heights * np.diff(edges) if density else heights)
    # The real one draws bin i with a height of i + 1, and from i to i + 1 if the edges move.
    ranks = np.arange(len(edges))
    cuts = ranks if is_traced(edges) else edges
    shapes = real((cuts[1:] + cuts[:-1]) / 2, cuts, **style | {"weights": ranks[1:]})[2]

    def along(places: Any) -> Any:
        if not is_traced(edges):
            return places
        bins = np.minimum(places.astype(int), len(heights) - 1)
        return edges[bins] + (places - bins) * np.diff(edges)[bins]

    if isinstance(shapes[0], Rectangle):
        left, width = np.array([(bar.get_x(), bar.get_width()) for bar in shapes]).T
        sides = along(left), width * np.diff(edges) if is_traced(edges) else width, heights
        for bar, *bounds in zip(shapes, *(_hidden(s) if is_traced(s) else s for s in sides), strict=True):
            bar.set_bounds(bounds[0], 0, *bounds[1:])
    else:
        x, y = shapes[0].get_xy().T
        shapes[0].set_closed(False)
        shapes[0].set_xy(_hidden(np.column_stack([along(x), np.append(0.0, heights)[y.astype(int)]])))
    return _hidden(heights), _hidden(edges) if is_traced(edges) else edges, shapes


def _errorbar(real: Any, **given: Any) -> Any:
    for name in "xy":
        if (error := given.get(f"{name}err")) is not None and (_moves(error) or _moves(given[name])):
            middle, error = np.atleast_1d(actual(given[name])), actual(error)
            require(~(error < 0), "an error must not be negative")
            below, above = np.broadcast_to(error, (2, len(middle)))
            low, given[name], high = map(_hidden, (middle - below, middle, middle + above))
            given[f"{name}err"] = np.stack([given[name] - low, high - given[name]])
    return real(**given)


def _stem(real: Any, args: Any, **style: Any) -> Any:
    stems = real(*args, **style)
    if len(args) > 1 and not isinstance(args[1], str) and _moves(args[0]):
        ends = _hidden(np.stack(data.finite_extent(actual(args[0]))))
        (stems.baseline.set_ydata if style.get("orientation") == "horizontal" else stems.baseline.set_xdata)(
            ends
        )
    return stems


@minding_ties(False)
def _arrow(real: Any, x: Any, y: Any, dx: Any, dy: Any, **style: Any) -> Any:
    if any(map(_moves, style.values())):
        raise Unread("an arrow whose width moves")
    arrow, (x, y, dx, dy) = real(0, 0, 1, 0, **style), actual([x, y, dx, dy])
    short, long, length = arrow.get_xy(), FancyArrow(0, 0, 2, 0, **style).get_xy(), np.hypot(dx, dy)
    along, aside = short[:, 0] + (length - 1) * (long - short)[:, 0], short[:, 1]
    # One of no length points up, or is not drawn.
    cos = choose(length == 0, np.nan if style.get("length_includes_head") else 0.0, dx / length)
    sin = choose(length == 0, 1.0, dy / length)
    arrow.set_closed(False)
    arrow.set_xy(_hidden(np.column_stack([x + along * cos - aside * sin, y + along * sin + aside * cos])))
    return arrow


@minding_ties(False)
def _round_levels(z: Any, count: int) -> Any:
    """Those that matplotlib chooses, and then NaN."""
    low, high = data.finite_extent(np.ravel(z))
    step = round_step(low, high, count + 1, _LEVEL_STEPS)
    first, last = np.floor(low / step + 1e-10), np.ceil(high / step - 1e-10)
    ranks = first + np.arange(count + 3)
    return np.where(ranks <= last, ranks * step, np.nan)


def _contour(real: Any, args: Any, **style: Any) -> Any:
    field, levels = args[: 3 if len(args) > 2 else 1], style.pop("levels", None)
    levels = args[-1] if levels is None and len(args) % 2 == 0 else levels
    is_unusual = style.get("extend", "neither") != "neither" or style.get("norm") or style.get("locator")
    if any(map(_moves, field[:-1])) or (is_unusual and (_moves(levels) or not np.ndim(levels))):
        raise Unread("contours on a moving grid, or with moving levels and a norm or extensions")
    if not np.ndim(levels):
        if _moves(levels):
            actual(levels).refuse("the number of levels must be real")
        if _moves(field[-1]):
            levels = _hidden(_round_levels(actual(field[-1]), 7 if levels is None else levels))
    elif _moves(levels):
        require(np.diff(actual(levels)) > 0, "contour levels must increase")
        levels = _hidden(actual(levels))
    return real(*field, levels=levels, **style)


def _pcolormesh(real: Any, args: Any, **style: Any) -> Any:
    if any(map(_moves, args[:-1])):
        raise Unread("a mesh on a moving grid")
    return real(*args, **style)


def _imshow(real: Any, X: Any, **style: Any) -> Any:
    if np.ndim(X) != 2 and _moves(X):
        raise Unread("a colour image that moves")
    return real(X, **style)


def _arc(real: Any, theta1: Any, theta2: Any, *args: Any, **kwargs: Any) -> Any:
    """The reader takes the angles of an arc or a wedge, and not this path."""
    return real(0, 90) if moves(theta1, theta2) else real(theta1, theta2, *args, **kwargs)


_RULES = {
    "bar": _bar,
    "axvspan": functools.partial(_span, 0),
    "axhspan": functools.partial(_span, 1),
    "hist": _hist,
    "errorbar": _errorbar,
    "stem": _stem,
    "arrow": _arrow,
    "contour": _contour,
    "contourf": _contour,
    "pcolormesh": _pcolormesh,
    "imshow": _imshow,
}
RULES: Wrappers = {
    **{(Axes, name): _on_placeholders(rule) for name, rule in _RULES.items()},
    (Path, "arc"): _arc,
}
