"""A panel: two axes, the marks on them, and the headers and legend above."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, Unpack

import numpy as np

from ldk.plot import data
from ldk.plot.color import C, text_shade
from ldk.plot.element import checked_element
from ldk.plot.layout.frame import Box, Frame
from ldk.plot.layout.guides import Guides, Lettering
from ldk.plot.layout.header import ANCHORS, LINE_HEIGHT, Header, Headers
from ldk.plot.layout.layers import Layer, stacked
from ldk.plot.layout.legend import CORNERS, ROW_HEIGHT, Flow, Legend, entries_of
from ldk.plot.layout.plan import CLEARANCE, Cell, Plan
from ldk.plot.marks import bars, box, contour, curves, dot, heatmap, polygon, quiver, segments, text
from ldk.plot.marks.mark import Surface
from ldk.plot.options import YOptions, known, positive
from ldk.plot.scales.axis import Axis, AxisKey
from ldk.plot.scene import Attributes, Element
from ldk.plot.style import mark_style, one_of
from ldk.plot.text.formats import pixel_text
from ldk.plot.text.label import Label, as_text, is_bold, lines_of
from ldk.plot.values import Data, Option, require

# The clip is this much larger than the plot, so that a line along an edge keeps its width.
_BLEED = 3
_TIGHTEST_STACK = 0.55


class Marks(Surface):
    """Every mark, as a method."""

    path, step, fill, band = curves.path, curves.step, curves.fill, curves.band
    seg, vline, hline, errorbar = segments.seg, segments.vline, segments.hline, segments.errorbar
    arrow, spike, quiver = segments.arrow, segments.spike, quiver.quiver
    dot, text, polygon = dot.dot, text.text, polygon.polygon
    bar, histogram, bars, box = bars.bar, bars.histogram, bars.bars, box.box
    heatmap, contour = heatmap.heatmap, contour.contour


class Twin(Marks):
    """Made by `panel.twinx`. Its marks take their turns of colour, and their legend, with the panel's."""

    def __init__(self, panel: Marks, y: Axis) -> None:
        super().__init__(panel.axes[0], y, panel.font_size)
        self.entries, self.colors_used, self._panel = panel.entries, panel.colors_used, panel
        self.name_colors = panel.name_colors

    def reserve_right(self, room: float) -> float:
        return self._panel.reserve_right(room)

    def ensure_legend(self) -> None:
        self._panel.ensure_legend()


def _font_size(box: Box, options: Mapping[str, Any]) -> float:
    return positive("font_size", options.get("font_size", 20 if box.w >= 400 and box.h >= 260 else 17))


def new_axis(key: AxisKey, box: Box, options: Mapping[str, Any]) -> Axis:
    size = _font_size(box, options)
    count = min(round(box.w / size / 6), 7) if key[1] == "x" else min(round(box.h / size / 4.5), 6)
    return Axis(key, options, max(count, 3))


class Panel(Marks):
    """Made by `chart.panel`, `chart.grid` or `ldk.single`."""

    def __init__(
        self,
        panels: list["Panel"],
        box: Box,
        options: Mapping[str, Any],
        axes: tuple[Axis, Axis],
        cell: Cell | None = None,
        lettering: Lettering = Lettering(),  # noqa: B008
    ) -> None:
        super().__init__(*axes, _font_size(box, options))
        self._x, self._y = axes
        self._panels, self._box, self._options = panels, box, options
        self._cell, self._lettering = cell, lettering
        self.twin: Twin | None = None
        # The room that colour bars take beside the plot.
        self._bar_room = 0.0
        self._headers = Headers()
        self._legend: Legend | None = None
        self._on_top: list[Element] = []
        # Margins that the author has relied on by asking for pixels.
        self._pinned: dict[str, float] = {}
        self._pinned_area: Box | None = None
        self._was_drawn = False

    def header(
        self,
        text: Data,
        *,
        line: float = 0,
        adj: float = 0,
        size: Option = None,
        weight: Option = "bold",
        **attrs: Option,
    ) -> None:
        """Text above the plot. Lines count upwards from 0; `adj` is 0, 0.5 or 1 for left, centre or right."""
        size = self.font_size + 2 if size is None else size
        given = {name: value for name, value in attrs.items() if value is not None}
        style = mark_style(
            "header", {"fill": C.ink, "font_size": size, "font_weight": weight} | given, "fill"
        )
        em, bold = data.number("size", style.pop("font-size")), is_bold(style.get("font-weight"))
        style["fill"] = text_shade(style["fill"], large=bold)
        if not 0 <= float(line) <= 20:
            raise ValueError(f"line must be from 0 to 20, not {line}")
        for row in lines_of(as_text(text)):
            self._headers.add(Header(Label(row, bold), float(line), one_of("adj", adj, ANCHORS), em, style))
        self._check_room()

    def legend(
        self,
        items: Iterable[Mapping[str, Any]] | None = None,
        *,
        corner: str | None = None,
        size: float | None = None,
        bg: bool | float | None = False,
        rows: int | None = None,
        pad: float = 10,
        fill: str = C.ink,
    ) -> None:
        """List the marks that have a label, or else `items`: above the plot, or inside it at a `corner`."""
        if rows is not None and operator.index(rows) < 1:
            raise ValueError(f"rows must be 1 or more, not {rows}")
        self._legend = Legend(
            entries=self.entries if items is None else entries_of(items),
            corner=corner and one_of("corner", corner.replace("-", "").replace(" ", ""), CORNERS),
            size=self.font_size if size is None else data.number("size", size),
            pad=pad,
            fill=text_shade(fill),
            background=None if bg is False or bg is None else 0.85 if bg is True else bg,
            rows=rows,
        )
        self._check_room()

    def ensure_legend(self) -> None:
        if self._legend is None:
            self.legend()

    def twinx(self, **options: Unpack[YOptions]) -> Twin:
        """A second y axis, on the right. Its marks are drawn over the panel's."""
        if self.twin is not None:
            raise ValueError("this panel has a second y axis already")
        self.reserve_right(0)
        given = {**known("twinx()", options, YOptions.__annotations__), "font_size": self.font_size}
        self.twin = Twin(self, new_axis((self._panels.index(self), "y2"), self._box, given))
        return self.twin

    def add(self, node: Element, top: bool = False) -> Element:
        """Add an `ldk.el` among the marks and clipped like them, or on `top` and unclipped."""
        checked_element(node)
        if top:
            self._on_top.append(node)
        else:
            self.layers.append(Layer(lambda _: [node], True, True))
        return node

    def x(self, value: Data) -> Any:
        """The pixel of a value. The x domain and the side margins stay as they are from here on."""
        return self._pixels(self._x, "lr", value)

    def y(self, value: Data) -> Any:
        """The pixel of a value. The y domain and the top and bottom margins stay as they are."""
        return self._pixels(self._y, "tb", value)

    @property
    def xdom(self) -> tuple[float, float]:
        return self._x.pin()[:2]

    @property
    def ydom(self) -> tuple[float, float]:
        return self._y.pin()[:2]

    @property
    def area(self) -> Box:
        """The plot's `x0`, `y0`, `w` and `h` in pixels. The margins stay as they are from here on."""
        return self._pin("lrtb")

    @np.errstate(all="ignore")
    def _pixels(self, axis: Axis, sides: str, value: Data) -> Any:
        domain, (x0, y0, w, h) = axis.pin(), self._pin(sides)
        projection = axis.project(domain, *((x0, w) if axis is self._x else (y0, h)))
        return projection(axis.positions(f"p.{axis.name}()", value))

    @np.errstate(all="ignore")
    def _pin(self, sides: str) -> Box:
        if self._options["aspect"] is not None:
            sides = "lrtb"
            for axis in self.axes:
                axis.pin()
        if self._pinned_area is None or any(side not in self._pinned for side in sides):
            plans = [panel.plan() for panel in self._panels]
            # A grid's plots share their size, so each one's margins move them all.
            pairs = [pair for pair in zip(self._panels, plans, strict=True) if self._moves_with(pair[0])]
            for panel, plan in pairs:
                if "t" in sides and "t" not in panel._options["margin"] and "t" not in panel._pinned:
                    plan.margins["t"] = np.maximum(plan.margins["t"], panel._room_for_later())
            for panel, plan in pairs:
                panel._pinned |= {side: plan.margin(side, plans) for side in sides}
                panel._pinned_area = None
            self._pinned_area = plans[self._panels.index(self)].frame(plans).area
        return self._pinned_area

    def _moves_with(self, other: "Panel") -> bool:
        return other is self or bool(self._cell and other._cell and self._cell.grid is other._cell.grid)

    def _room_for_later(self) -> float:
        """A top margin for the headers and legend that usually follow the marks, unless the panel is done."""
        headers = 0.0 if self._headers else 2 * LINE_HEIGHT * (self.font_size + 2)
        legend = ROW_HEIGHT * self.font_size if self.entries and self._legend is None else 0.0
        if self._was_drawn or not (headers or legend):
            return 0.0
        room = CLEARANCE + 2 * LINE_HEIGHT * (self.font_size + 2) + legend
        return float(np.ceil(min(room, 0.22 * self._box.h)))

    def reserve_right(self, room: float) -> float:
        if "r" in self._pinned and "r" not in self._options["margin"]:
            raise ValueError("a colour bar or second axis has no room: add it before reading p.x or p.area")
        self._bar_room += room
        return self._bar_room - room

    def _stack(self) -> tuple[Flow | None, float]:
        """The layout of the legend, and its height together with the headers."""
        if self._legend is None or not self._legend.entries:
            return None, self._headers.height()
        flow = self._legend.flow(self._box)
        return flow, self._headers.height() + self._legend.height(flow)

    def _check_room(self) -> None:
        if "t" in self._pinned:
            require(
                self._stack()[1] * _TIGHTEST_STACK <= np.maximum(self._pinned["t"] - CLEARANCE, 0),
                "there is no room left above the plot, whose place is settled when p.y or p.area is first "
                "read: call header() and legend() before that, or give a larger margin={'t': …}",
            )

    def plan(self) -> Plan:
        right, given = self.twin.axes[1] if self.twin else None, self._options["margin"]
        guides = Guides(self._x, self._y, right, self._box, self.font_size, self._lettering)
        flow, stack = self._stack()
        has_stack = bool(self._headers) or bool(self._legend and flow and not self._legend.corner)
        top = given.get("t", self.font_size * 0.8)
        if has_stack:
            top = np.maximum(top, np.ceil(np.minimum(stack + CLEARANCE + 1.999, self._box.h * 0.5)))
        margins = {
            "l": given["l"] if "l" in given else guides.left_margin(),
            "r": given.get("r", np.maximum(guides.overhang(), guides.right_axis_room() + self._bar_room)),
            "t": top,
            "b": given["b"] if "b" in given else guides.bottom_margin(),
        }
        settled = frozenset((given.keys() - {"t"}) | self._pinned.keys())
        margins |= self._pinned
        return Plan(
            self._box,
            guides,
            flow,
            stack if has_stack else None,
            margins,
            settled,
            given.get("t"),
            self._cell,
            self._options["aspect"],
        )

    def draw(self, plan: Plan, frame: Frame) -> Element:
        guides, area, self._was_drawn = plan.guides, frame.area, True
        children = [guides.draw(frame, self._options.get("axes", True), self._options.get("grid", False))]
        clip = area.inset(-_BLEED, -_BLEED)
        window: Attributes = dict(zip(("x", "y", "width", "height"), clip, strict=True))
        window |= {"viewBox": pixel_text(*clip), "overflow": "hidden"}
        children += stacked(self.all_layers, frame, window)
        if self.twin:
            y = self.twin.axes[1].project(guides.right_domain, area.y0, area.h)
            children += stacked(self.twin.all_layers, frame._replace(y=y), window)
        bottom, squeeze = area.y0 - CLEARANCE, 1.0
        if plan.stack is not None:
            squeeze = np.minimum((bottom - frame.box.y0) / plan.stack, 1.0)
        if self._legend is not None and plan.flow is not None:
            children.append(self._legend.draw(plan.flow, frame, bottom, squeeze))
            bottom = bottom - self._legend.height(plan.flow) * squeeze
        children += self._headers.draw(frame, bottom, squeeze)
        return Element("g", {"class": "panel"}, children + self._on_top)
