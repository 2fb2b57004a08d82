"""A matrix as coloured cells, with its colour bar."""

from collections.abc import Sequence

import numpy as np

from ldk.plot import data
from ldk.plot.color import C, Ramp
from ldk.plot.layout.frame import Frame
from ldk.plot.marks.mark import Channels, Mark, declare, styled
from ldk.plot.scales.axis import Axis
from ldk.plot.scales.projection import Domain
from ldk.plot.scales.ticks import Format, formatter
from ldk.plot.scene import Element
from ldk.plot.style import mark_style
from ldk.plot.text.label import Label, Labels, as_text
from ldk.plot.values import Data, Floats, Option

MOST_CELLS = 250_000
_BAR_GAP, _BAR_WIDTH, _BAR_STEPS = 14, 16, 48
# In em.
_BAR_LABELS, _BAR_TITLE = 2.7, 1.5


@declare(Channels(sets_ticks=True))
def heatmap(
    mark: Mark, /, z: Data, x: Option = None, y: Option = None, *, colors: str | Sequence[str] = "sequential",
    zdom: Option = None, zlab: Option = None, fmt: Format | None = None, colorbar: bool = True,
    **attrs: Option,
) -> None:  # fmt: skip
    """Cell z[i, j] at (x[j], y[i]). `fmt` prints each value; a value that is not finite is a gap."""
    style = {"shape-rendering": "crispEdges", **mark_style("heatmap", attrs, "stroke")}
    values = data.numbers("z in heatmap()", z, 2)
    if values.ndim != 2 or not 0 < values.size <= MOST_CELLS:
        raise ValueError(f"z must be a matrix of 1 to {MOST_CELLS:,} cells, but has shape {values.shape}")
    (x1, x2), (y1, y2) = _edges(mark.x, x, values.shape[1]), _edges(mark.y, y, values.shape[0])
    for axis, sides in ((mark.x, (x1, x2)), (mark.y, (y1, y2))):
        axis.include(*sides)
        axis.snaps = False
    row, column = np.divmod(np.arange(values.size), values.shape[1])
    values, ramp = values.ravel(), Ramp(colors)
    low, high = data.widened(*data.finite_extent(values)) if zdom is None else data.interval("zdom", zdom)
    if zdom is None and isinstance(colors, str) and colors == "diverging":
        low, high = -(reach := np.maximum(abs(low), abs(high))), reach
    show = np.isfinite(values)
    fraction = np.where(show, (values - low) / (high - low), 0.0)
    labels = None if fmt is None else _cell_labels(np.where(show, values, low), fmt)

    def draw(frame: Frame) -> list[Element]:
        sides = frame.rectangles(x1, x2, y1, y2)
        place = {name: each[column if name in ("x", "width") else row] for name, each in sides.items()}
        cells = styled("rect", place, {"fill": ramp.color(fraction), **style}, show)
        if labels is None:
            return [cells]
        fits = np.minimum(sides["width"].max() / (labels.widths.max() + 0.5), sides["height"].max() / 1.4)
        size = np.minimum(fits, mark.panel.font_size)
        middle = {"x": place["x"] + place["width"] / 2, "y": place["y"] + place["height"] / 2 + 0.35 * size}
        in_view = show & (place["width"] > size) & (place["height"] > size)
        texts = labels.elements({**middle, "fill": ramp.text_color(fraction)}, in_view)
        return [cells, Element("g", {"font-size": size, "text-anchor": "middle"}, texts)]

    mark.draw(draw)
    if colorbar:
        _color_bar(mark, ramp, Domain(low, high), None if zlab is None else Label(zlab))


def _edges(axis: Axis, given: Option, count: int) -> tuple[Floats, Floats]:
    """The edges of `count` cells, from their edges, centres or category names."""
    name = f"{axis.name} in heatmap()"
    values = np.atleast_1d(axis.positions(name, range(count) if given is None else given, grow=True))
    if len(values) == count + 1 and not axis.categories:
        return values[:-1], values[1:]
    if len(values) != count:
        side = "columns" if axis.name == "x" else "rows"
        raise ValueError(f"{name} has {len(values)} values, but z has {count} {side}")
    if given is None:
        axis.space_ticks(1.0)
    if axis.categories or count == 1:
        return values - 0.5, values + 0.5
    half = np.diff(centres := axis.scale.forward(values)) / 2
    edges = np.concatenate([centres[:1] - half[:1], centres[:-1] + half, centres[-1:] + half[-1:]])
    edges = axis.scale.backward(edges)
    return edges[:-1], edges[1:]


def _cell_labels(values: Floats, fmt: Format) -> Labels:
    format_one = formatter("fmt", fmt)
    return Labels([as_text(format_one(value)) for value in values] if callable(fmt) else format_one(values))


def _color_bar(mark: Mark, ramp: Ramp, domain: Domain, title: Label | None) -> None:
    size = mark.panel.font_size
    mark.panel.reserve_right(
        round(_BAR_GAP + _BAR_WIDTH + 8 + size * (_BAR_LABELS + _BAR_TITLE * bool(title)))
    )
    axis = Axis((0, "z"), {"zdom": domain[:2]}, 5)

    def draw(frame: Frame) -> list[Element]:
        area, steps = frame.area, np.arange(_BAR_STEPS)
        left, step = area.x0 + area.w + _BAR_GAP, area.h / _BAR_STEPS
        strip = {"x": left, "y": area.y0 + steps * step, "width": _BAR_WIDTH, "height": step}
        paint = {"fill": ramp.color(1 - (steps + 0.5) / _BAR_STEPS), "shape-rendering": "crispEdges"}
        elements, marks = [Element("rect", {**strip, **paint})], axis.tick_marks(domain)
        y = axis.project(domain, area.y0, area.h)(marks.values)
        fitted = np.minimum(size * np.minimum(_BAR_LABELS / marks.widest, 1.0), area.h / marks.show.sum())
        place = {"x": left + _BAR_WIDTH + 6, "y": y + 0.35 * fitted}
        elements += marks.labels.elements({**place, "font-size": fitted, "fill": C.grey}, marks.show)
        if title:
            turned = {"transform": "rotate(-90)", "x": -(area.y0 + area.h / 2), "text-anchor": "middle"}
            turned["y"] = left + _BAR_WIDTH + 6 + fitted * marks.widest + 1.15 * size
            turned["font-size"] = np.minimum(size, area.h / np.maximum(title.width, 0.1))
            elements.append(title.element(turned))
        return [Element("g", {"class": "colorbar"}, elements)]

    mark.draw(draw, clipped=False)
