"""A matrix as coloured cells, with its colour bar."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ldk.plot import data, ticks
from ldk.plot.axis import Axis
from ldk.plot.color import C, Ramp
from ldk.plot.frame import Frame
from ldk.plot.label import Label, Labels, as_text
from ldk.plot.marks.bars import rectangles
from ldk.plot.marks.surface import Surface, styled
from ldk.plot.scale import Domain, Scale
from ldk.plot.scene import Element
from ldk.plot.style import mark_style
from ldk.plot.values import require

MOST_CELLS = 250_000
_BAR_GAP, _BAR_WIDTH, _BAR_STEPS = 14, 16, 48
# In em.
_BAR_LABELS, _BAR_TITLE = 2.7, 1.5


def _edges(axis: Axis, given: Any, count: int) -> tuple[Any, Any]:
    """The edges of `count` cells, from their edges, centres or category names."""
    name = f"{axis.name} in heatmap()"
    values = (
        np.arange(float(count)) if given is None else np.atleast_1d(axis.positions(name, given, grow=True))
    )
    if len(values) == count + 1 and not axis.categories:
        return values[:-1], values[1:]
    if len(values) != count:
        side = "columns" if axis.name == "x" else "rows"
        raise ValueError(f"{name} has {len(values)} values, but z has {count} {side}")
    if given is None:
        axis.space_ticks(1.0)
    if axis.categories or count == 1:
        return values - 0.5, values + 0.5
    centres = np.log(values) if axis.log else values
    half = np.diff(centres) / 2
    edges = np.concatenate([centres[:1] - half[:1], centres[:-1] + half, centres[-1:] + half[-1:]])
    edges = np.exp(edges) if axis.log else edges
    return edges[:-1], edges[1:]


def _color_domain(z: Any, given: Any, centred: bool) -> tuple[Any, Any]:
    if given is not None:
        if isinstance(given, str) or len(given) != 2:
            raise ValueError(f"zdom must be (low, high), not {given!r}")
        low, high = (data.numbers("zdom", end, 0) for end in given)
        require(low < high, "zdom must run from low to high")
        return low, high
    low, high = data.widened(*data.finite_extent(z))
    reach = np.maximum(abs(low), abs(high))
    return (-reach, reach) if centred else (low, high)


class HeatMaps(Surface):
    # The room that a colour bar takes beside the plot.
    _bar_room = 0.0

    def _reserve_right(self, room: float) -> None:
        self._bar_room = room

    @np.errstate(all="ignore")
    def heatmap(
        self,
        z: Any,
        x: Any = None,
        y: Any = None,
        *,
        colors: str | Sequence[str] = "sequential",
        zdom: Any = None,
        zlab: Any = None,
        fmt: Any = None,
        colorbar: bool = True,
        **attrs: Any,
    ) -> None:
        """Cell z[i, j] at (x[j], y[i]). `fmt` prints each value; a value that is not finite is a gap."""
        style = {"shape-rendering": "crispEdges", **mark_style("heatmap", attrs, "stroke")}
        z = data.numbers("z in heatmap()", z, 2)
        if z.ndim != 2 or not 0 < z.size <= MOST_CELLS:
            raise ValueError(f"z must be a matrix of 1 to {MOST_CELLS:,} cells, but has shape {z.shape}")
        rows, columns = z.shape
        (x1, x2), (y1, y2) = _edges(self._x, x, columns), _edges(self._y, y, rows)
        for axis, sides in ((self._x, (x1, x2)), (self._y, (y1, y2))):
            axis.include(*sides)
            axis.snaps = False
        row, column = np.divmod(np.arange(z.size), columns)
        z, ramp = z.ravel(), Ramp(colors)
        low, high = _color_domain(z, zdom, centred=isinstance(colors, str) and colors == "diverging")
        show = np.isfinite(z)
        fraction = np.where(show, (z - low) / (high - low), 0.0)
        labels = None if fmt is None else self._cell_labels(z, show, low, fmt)

        def draw(frame: Frame) -> list[Element]:
            sides = rectangles(frame, x1, x2, y1, y2)
            place = {
                name: values[column if name in ("x", "width") else row] for name, values in sides.items()
            }
            cells = styled("rect", place, {"fill": ramp.color(fraction), **style}, show)
            if labels is None:
                return [cells]
            fits = np.minimum(sides["width"].max() / (labels.widths.max() + 0.5), sides["height"].max() / 1.4)
            size = np.minimum(fits, self.font_size)
            middle = {
                "x": place["x"] + place["width"] / 2,
                "y": place["y"] + place["height"] / 2 + 0.35 * size,
            }
            in_view = show & (place["width"] > size) & (place["height"] > size)
            texts = labels.elements({**middle, "fill": ramp.text_color(fraction)}, in_view)
            return [cells, Element("g", {"font-size": size, "text-anchor": "middle"}, texts)]

        self._draw(draw)
        if colorbar:
            self._color_bar(ramp, low, high, None if zlab is None else Label(zlab))

    @staticmethod
    def _cell_labels(z: Any, show: Any, low: Any, fmt: Any) -> Labels:
        values, format_one = np.where(show, z, low), ticks.formatter("fmt", fmt)
        if callable(fmt):
            return Labels([as_text(format_one(values[index])) for index in range(len(z))])
        return Labels(format_one(values))

    def _color_bar(self, ramp: Ramp, low: Any, high: Any, title: Label | None) -> None:
        size = self.font_size
        self._reserve_right(
            round(_BAR_GAP + _BAR_WIDTH + 8 + size * (_BAR_LABELS + _BAR_TITLE * bool(title)))
        )
        axis = Axis((0, "z"), {"zdom": (low, high)}, 5)

        def draw(frame: Frame) -> list[Element]:
            area = frame.area
            left, middles = area.x0 + area.w + _BAR_GAP, (np.arange(_BAR_STEPS) + 0.5) / _BAR_STEPS
            step = area.h / _BAR_STEPS
            strip = {
                "x": left,
                "y": area.y0 + np.arange(_BAR_STEPS) * step,
                "width": _BAR_WIDTH,
                "height": step,
            }
            elements = [
                Element("rect", {**strip, "fill": ramp.color(1 - middles), "shape-rendering": "crispEdges"})
            ]
            marks = axis.tick_marks(Domain(low, high))
            assert marks is not None
            y = Scale(Domain(low, high), False, area.y0 + area.h, area.y0)(marks.values)
            fitted = np.minimum(size * np.minimum(_BAR_LABELS / marks.widest, 1.0), area.h / marks.show.sum())
            place = {"x": left + _BAR_WIDTH + 6, "y": y + 0.35 * fitted}
            elements += marks.labels.elements({**place, "font-size": fitted, "fill": C.grey}, marks.show)
            if title:
                turned = {"transform": "rotate(-90)", "x": -(area.y0 + area.h / 2), "text-anchor": "middle"}
                turned["y"] = left + _BAR_WIDTH + 6 + fitted * marks.widest + 1.15 * size
                turned["font-size"] = np.minimum(size, area.h / np.maximum(title.width, 0.1))
                elements.append(title.element(turned))
            return [Element("g", {"class": "colorbar"}, elements)]

        self._draw(draw, clipped=False)
