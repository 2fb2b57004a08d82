"""Rectangles, bar charts and histograms."""

import operator
from typing import Any

import numpy as np

from ldk.plot import data
from ldk.plot.formats import choose
from ldk.plot.frame import Frame
from ldk.plot.marks.surface import Surface, styled
from ldk.plot.scene import Element
from ldk.plot.values import require

MOST_BINS = 100_000
_THINNEST = 0.5
_SHARE_FILLED = 0.8


def rectangles(frame: Frame, x1: Any, x2: Any, y1: Any, y2: Any) -> dict[str, Any]:
    """The attributes of rectangles between data values, cut off at the edges of the plot."""
    x1, x2, y1, y2 = frame.x.clamped(x1), frame.x.clamped(x2), frame.y.clamped(y1), frame.y.clamped(y2)
    return {"x": np.minimum(x1, x2), "y": np.minimum(y1, y2), "width": abs(x2 - x1), "height": abs(y2 - y1)}


def _spacing(positions: Any) -> Any:
    """The least gap between two different positions, or 1 if there is none."""
    least, _ = data.finite_extent(np.diff(np.sort(np.atleast_1d(positions))), positive=True)
    return choose(np.isfinite(least), least, 1.0)


def _bin_edges(values: Any, bins: Any, ends: Any) -> Any:
    if np.ndim(bins):
        edges = data.numbers("bins", bins)
        if len(edges) < 2:
            raise ValueError("bins needs two edges or more")
        require(np.diff(edges) > 0, "the edges in bins must increase")
        return edges
    if not hasattr(bins, "__index__") or not 1 <= (count := operator.index(bins)) <= MOST_BINS:
        raise ValueError(
            f"bins must be a list of edges or a whole number from 1 to {MOST_BINS:,}, not {bins!r}"
        )
    if ends is None:
        low, high = data.widened(*data.finite_extent(values))
    else:
        if len(ends) != 2:
            raise ValueError("range must be (low, high)")
        low, high = (data.numbers("range", end, 0) for end in ends)
        require(low < high, "range must run from low to high")
    return np.linspace(low, high, count + 1)


class Bars(Surface):
    def bar(self, x1: Any, x2: Any, y1: Any, y2: Any, *, label: Any = None, **attrs: Any) -> None:
        """Rectangles from x1 to x2 and y1 to y2. An infinite end reaches the edge of the plot."""
        style = self._style("bar", attrs, "fill")
        self._rectangles(self._read("bar", {"x1": x1, "x2": x2}, {"y1": y1, "y2": y2}, style), label, style)

    @np.errstate(all="ignore")
    def bars(
        self,
        x: Any,
        y: Any,
        *,
        width: Any = None,
        base: Any = 0,
        offset: Any = 0,
        horizontal: bool | None = None,
        label: Any = None,
        **attrs: Any,
    ) -> None:
        """A bar from `base` to y at each x. With categories in y, or `horizontal`, to x at each y."""
        style = self._style("bars", attrs, "fill")
        width = None if width is None else data.numbers("width", width)
        base, offset = data.numbers("base", base), data.numbers("offset", offset)
        x, y = self._read(
            "bars", {"x": x}, {"y": y}, {"width": width, "offset": offset, "base": base, **style}
        )
        if horizontal is None:
            horizontal = bool(self._y.categories)
        axis, at, ends = (self._y, y, [base, x]) if horizontal else (self._x, x, [base, y])
        if width is None:
            width = _SHARE_FILLED * (1.0 if axis.categories else _spacing(at))
        sides = [at + (offset - width / 2), at + (offset + width / 2)]
        # Snapping to ticks would leave a wide gap beside the outer bars.
        reach = (abs(offset) + width / 2) / _SHARE_FILLED
        axis.snaps = False
        axis.include(at - reach, at + reach)
        axis.space_ticks(2 * data.finite_extent(reach)[1])
        self._rectangles(ends + sides if horizontal else sides + ends, label, style)

    @np.errstate(all="ignore")
    def histogram(
        self,
        values: Any,
        bins: Any = 30,
        *,
        range: Any = None,
        density: bool = False,
        label: Any = None,
        **attrs: Any,
    ) -> None:
        """Counts in `bins` equal bins over `range`, else `xdom`, else the data; or between given edges.

        A density divides by all finite values, in range or not, so that it matches a density curve.
        """
        style = self._style("histogram", attrs, "fill")
        if attrs.get("fill") is None and "opacity" not in style:
            style.setdefault("fill-opacity", 0.6)
        values = np.atleast_1d(data.numbers("values in histogram()", values))
        ends = self._x.given_domain if range is None else range
        if self._x.log and not np.ndim(bins):
            edges = np.exp(
                _bin_edges(
                    np.log(values), bins, None if ends is None else np.log(data.numbers("range", ends))
                )
            )
        else:
            edges = _bin_edges(values, bins, ends)
        # A value a rounding error short of an edge belongs after it; the last bin includes its end.
        slack = np.diff(edges).min() * 1e-9
        cuts = np.concatenate([edges[:-1] - slack, edges[-1:] + np.maximum(slack, abs(edges[-1]) * 1e-15)])
        heights = np.diff(np.searchsorted(np.sort(values), cuts)).astype(float)
        if density:
            heights = heights / (np.diff(edges) * np.maximum(np.isfinite(values).sum(), 1))
        if len(heights) <= 100:
            style = {"stroke": "#fff", "stroke-width": 0.8, **style}
        sides = {"edges": edges[:-1], "ends": edges[1:]}
        self._rectangles(self._read("histogram", sides, {"base": 0, "bins": heights}, style), label, style)

    def _rectangles(self, corners: list[Any], label: Any, style: dict[str, Any]) -> None:
        self._x.include(*corners[:2])
        self._y.include(*corners[2:])

        def draw(frame: Frame) -> list[Element]:
            place = rectangles(frame, *corners)
            # A narrow bar stays visible, but one outside the plot has no width and gains none.
            place["width"] = np.maximum(place["width"], (place["width"] > 1e-9) * _THINNEST)
            return [styled("rect", place, style)]

        self._draw(draw)
        self._list(label, "rect", style)
