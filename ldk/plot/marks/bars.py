"""Rectangles, bar charts and histograms."""

import operator
from typing import Any, SupportsIndex

import numpy as np

from ldk.plot import data
from ldk.plot.dates import in_days
from ldk.plot.layout.frame import Frame
from ldk.plot.marks.by import read_style_by
from ldk.plot.marks.mark import Channels, Mark, declare, styled
from ldk.plot.scales.axis import Axis
from ldk.plot.scales.linear import Linear
from ldk.plot.scales.log import Log
from ldk.plot.scene import Element
from ldk.plot.values import Data, Floats, Option, choose, require

MOST_BINS = 100_000
_THINNEST = 0.5
_SHARE_FILLED = 0.8


@declare(Channels(x="x1 x2", y="y1 y2", key="rect", family="bars"))
def bar(mark: Mark, /, x1: Data, x2: Data, y1: Data, y2: Data, **attrs: Option) -> None:
    """Rectangles from x1 to x2 and y1 to y2. An infinite end reaches the edge of the plot."""
    _rectangles(mark, *mark.read(mark.read_style(attrs), x1=x1, x2=x2, y1=y1, y2=y2))


@declare(Channels(x="x", y="y", key="rect", sets_ticks=True))
def bars(
    mark: Mark,
    /,
    x: Data,
    y: Data,
    *,
    width: Option = None,
    base: Data = 0,
    offset: Data = 0,
    horizontal: bool | None = None,
    by: Option = None,
    **attrs: Option,
) -> None:
    """A bar from `base` to y at each x. With categories in y, or `horizontal`, to x at each y."""
    groups = read_style_by(mark, by, attrs).groups
    style, wide = mark.style, None if width is None else data.numbers("width", in_days(width))
    foot, shift = data.numbers("base", base), data.numbers("offset", in_days(offset))
    xs, ys = mark.read({"width": wide, "offset": shift, "base": foot, **style}, x=x, y=y)
    flat = bool(mark.y.categories) if horizontal is None else horizontal
    axis, at, ends = (mark.y, ys, [foot, xs]) if flat else (mark.x, xs, [foot, ys])
    scale = width_scale(axis, width)
    at = scale.forward(at)
    half = (_SHARE_FILLED * (1.0 if axis.categories else spacing(at)) if wide is None else wide) / 2
    if groups and at.ndim and not foot.ndim and not shift.ndim and np.any(np.diff(np.sort(at)) == 0):
        # Bars at one place stand side by side, or one would hide another.
        rank = sum(index * group.members for index, group in enumerate(groups))
        count = len(mark.categories) + np.any(groups[-1].members)  # the last has those without a name
        shift, half = shift + (2 * rank + 1 - count) * half / count, half / count
    sides = [scale.backward(at + (shift - half)), scale.backward(at + (shift + half))]
    # Snapping to ticks would leave a wide gap beside the outer bars.
    reach, axis.snaps = (abs(shift) + half) / _SHARE_FILLED, False
    axis.include(scale.backward(at - reach), scale.backward(at + reach))
    axis.space_ticks(2 * data.finite_extent(reach)[1])
    _rectangles(mark, *(ends + sides if flat else sides + ends))


@declare(Channels(sample="values", key="rect", family="bars", grouped=False))
def histogram(
    mark: Mark,
    /,
    values: Data,
    bins: Data = 30,
    *,
    range: Option = None,
    density: bool = False,
    **attrs: Option,
) -> None:
    """Counts in `bins` equal bins over `range`, else `xdom`, else the data; or between given edges.

    A density divides by all finite values, in range or not, so that it matches a density curve.
    """
    style = mark.read_style(attrs)
    mark.fade(attrs, 0.6)
    sample = np.atleast_1d(mark.x.numbers("values in histogram()", values))
    edges = _bin_edges(mark, sample, bins, mark.x.given_domain if range is None else range)
    # A value a rounding error short of an edge belongs after it; the last bin includes its end.
    slack = np.diff(edges).min() * 1e-9
    cuts = np.concatenate([edges[:-1] - slack, edges[-1:] + np.maximum(slack, abs(edges[-1]) * 1e-15)])
    heights = np.diff(np.searchsorted(np.sort(sample), cuts)).astype(float)
    if density:
        heights = heights / (np.diff(edges) * np.maximum(np.isfinite(sample).sum(), 1))
    if len(heights) <= 100:
        mark.style = {"stroke": "#fff", "stroke-width": 0.8, **style}
    _rectangles(mark, edges[:-1], edges[1:], *mark.read(style, base=0, bins=heights))


def width_scale(axis: Axis, width: Option) -> Linear:
    """What widths are measured in. On a log axis those that are not given are ratios, and look alike."""
    return axis.scale if width is None and isinstance(axis.scale, Log) else Linear()


def spacing(positions: Floats) -> Any:
    """The least gap between two different positions, or 1 if there is none."""
    least, _ = data.finite_extent(np.diff(np.sort(np.atleast_1d(positions))), above=0.0)
    return choose(np.isfinite(least), least, 1.0)


def _bin_edges(mark: Mark, values: Floats, bins: Data, ends: Option) -> Floats:
    if np.iterable(bins):
        if len(edges := mark.x.numbers("bins", bins)) < 2:
            raise ValueError("bins needs two edges or more")
        require(np.diff(edges) > 0, "the edges in bins must increase")
        return edges
    if not isinstance(bins, SupportsIndex) or not 1 <= (count := operator.index(bins)) <= MOST_BINS:
        raise ValueError(
            f"bins must be a list of edges or a whole number from 1 to {MOST_BINS:,}, not {bins!r}"
        )
    scale = mark.x.scale
    if ends is None:
        low, high = data.widened(*data.finite_extent(scale.forward(values)))
    else:
        low, high = (scale.forward(end) for end in data.interval("range", mark.x.numbers("range", ends)))
    return scale.backward(np.linspace(low, high, count + 1))


def _rectangles(mark: Mark, x1: Floats, x2: Floats, y1: Floats, y2: Floats) -> None:
    mark.fit(mark.x, x1, x2)
    mark.fit(mark.y, y1, y2)

    def draw(frame: Frame) -> list[Element]:
        place = frame.rectangles(x1, x2, y1, y2)
        # A narrow bar stays visible, but one outside the plot has no width and gains none.
        place["width"] = np.maximum(place["width"], (place["width"] > 1e-9) * _THINNEST)
        return [styled("rect", place, mark.style)]

    mark.draw(draw)
