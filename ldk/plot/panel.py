"""A panel: two axes, the marks on them, and the headers and legend above."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ldk.plot import data
from ldk.plot.axis import Axis
from ldk.plot.color import C, text_shade
from ldk.plot.element import checked_element
from ldk.plot.formats import pixel_text
from ldk.plot.frame import Box, Frame
from ldk.plot.guides import Guides
from ldk.plot.header import ANCHORS, LINE_HEIGHT, Header, Headers
from ldk.plot.label import Label, as_text, is_bold, lines_of
from ldk.plot.layers import stacked
from ldk.plot.layout import CLEARANCE, Plan
from ldk.plot.legend import CORNERS, ROW_HEIGHT, Legend, entries_of
from ldk.plot.marks.bars import Bars
from ldk.plot.marks.curves import Curves
from ldk.plot.marks.heatmap import HeatMaps
from ldk.plot.marks.points import Points
from ldk.plot.marks.segments import Segments
from ldk.plot.options import positive
from ldk.plot.scale import Domain, Scale
from ldk.plot.scene import Element
from ldk.plot.style import one_of
from ldk.plot.values import require

# The clip is this much larger than the plot, so that a line along an edge keeps its width.
_BLEED = 3
_TIGHTEST_STACK = 0.55


class Panel(Curves, Segments, Bars, Points, HeatMaps):
    """Made by `chart.panel` or `ldk.single`."""

    def __init__(self, panels: list["Panel"], box: Box, options: Mapping[str, Any]) -> None:
        size = positive("font_size", options.get("font_size", 20 if box.w >= 400 and box.h >= 260 else 17))
        x = Axis((len(panels), "x"), options, min(max(round(box.w / size / 6), 3), 7))
        y = Axis((len(panels), "y"), options, min(max(round(box.h / size / 4.5), 3), 6))
        super().__init__(x, y, size)
        self._panels, self._box, self._options = panels, box, options
        self._headers = Headers()
        self._legend: Legend | None = None
        self._on_top: list[Element] = []
        # Margins that the author has relied on by asking for pixels.
        self._pinned: dict[str, Any] = {}
        self._was_drawn = False

    def header(
        self,
        text: Any,
        *,
        line: float = 0,
        adj: float = 0,
        size: Any = None,
        weight: Any = "bold",
        **attrs: Any,
    ) -> None:
        """Text above the plot. Lines count upwards from 0; `adj` is 0, 0.5 or 1 for left, centre or right."""
        size = self.font_size + 2 if size is None else size
        style = self._style("header", attrs, "fill", fill=C.ink, font_size=size, font_weight=weight)
        size, bold = data.numbers("size", style.pop("font-size"), 0), is_bold(style.get("font-weight"))
        style["fill"] = text_shade(style["fill"], large=bold)
        if not 0 <= float(line) <= 20:
            raise ValueError(f"line must be from 0 to 20, not {line}")
        for row in lines_of(as_text(text)):
            self._headers.add(Header(Label(row, bold), float(line), one_of("adj", adj, ANCHORS), size, style))
        self._check_room()

    def legend(
        self,
        items: Iterable[Mapping[str, Any]] | None = None,
        *,
        corner: str | None = None,
        size: Any = None,
        bg: Any = False,
        rows: int | None = None,
        pad: Any = 10,
        fill: Any = C.ink,
    ) -> None:
        """List the marks that have a label, or else `items`: above the plot, or inside it at a `corner`."""
        if rows is not None and operator.index(rows) < 1:
            raise ValueError(f"rows must be 1 or more, not {rows}")
        self._legend = Legend(
            entries=self._entries if items is None else entries_of(items),
            corner=corner and one_of("corner", corner.replace("-", "").replace(" ", ""), CORNERS),
            size=self.font_size if size is None else data.numbers("size", size, 0),
            pad=pad,
            fill=text_shade(fill),
            background=None if bg is False or bg is None else 0.85 if bg is True else bg,
            rows=rows,
        )
        self._check_room()

    def add(self, node: Element, top: bool = False) -> Element:
        """Add an `ldk.el` among the marks and clipped like them, or on `top` and unclipped."""
        checked_element(node)
        if top:
            self._on_top.append(node)
        else:
            self._draw(lambda _: [node])
        return node

    def x(self, value: Any) -> Any:
        """The pixel of a value. The x domain and the side margins stay as they are from here on."""
        return self._pixels(self._x, "lr", value)

    def y(self, value: Any) -> Any:
        """The pixel of a value. The y domain and the top and bottom margins stay as they are."""
        return self._pixels(self._y, "tb", value)

    @property
    def xdom(self) -> tuple[Any, Any]:
        return self._x.pin()[:2]

    @property
    def ydom(self) -> tuple[Any, Any]:
        return self._y.pin()[:2]

    @property
    def area(self) -> Box:
        """The plot's `x0`, `y0`, `w` and `h` in pixels. The margins stay as they are from here on."""
        return self._pin("lrtb")

    @np.errstate(all="ignore")
    def _pixels(self, axis: Axis, sides: str, value: Any) -> Any:
        domain = axis.pin()
        return self._scale(axis, domain, self._pin(sides))(axis.positions(f"p.{axis.name}()", value))

    def _scale(self, axis: Axis, domain: Domain, area: Box) -> Scale:
        if axis is self._x:
            return Scale(domain, axis.log, area.x0, area.x0 + area.w)
        ends = (area.y0, area.y0 + area.h)
        # Categories read downwards.
        return Scale(domain, axis.log, *(ends if axis.categories else ends[::-1]))

    @np.errstate(all="ignore")
    def _pin(self, sides: str) -> Box:
        if any(side not in self._pinned for side in sides):
            plans = [panel.plan() for panel in self._panels]
            plan = plans[self._panels.index(self)]
            if "t" in sides and "t" not in self._options["margin"] and "t" not in self._pinned:
                plan.margins["t"] = np.maximum(plan.margins["t"], self._room_for_later())
            self._pinned |= {side: plan.margin(side, plans) for side in sides}
            self._pinned_area = plan.area(plans)
        return self._pinned_area

    def _room_for_later(self) -> float:
        """A top margin for the headers and legend that usually follow the marks, unless the panel is done."""
        headers = 0.0 if self._headers else 2 * LINE_HEIGHT * (self.font_size + 2)
        legend = ROW_HEIGHT * self.font_size if self._entries and self._legend is None else 0.0
        if self._was_drawn or not (headers or legend):
            return 0.0
        return float(
            np.ceil(min(CLEARANCE + 2 * LINE_HEIGHT * (self.font_size + 2) + legend, 0.22 * self._box.h))
        )

    def _reserve_right(self, room: float) -> None:
        if "r" in self._pinned and "r" not in self._options["margin"]:
            raise ValueError("the colour bar has no room: call heatmap() before p.x or p.area")
        super()._reserve_right(room)

    def _stack(self) -> tuple[Any, Any]:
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
        guides, given = Guides(self._x, self._y, self._box, self.font_size), self._options["margin"]
        flow, stack = self._stack()
        has_stack = bool(self._headers) or (
            self._legend is not None and flow is not None and not self._legend.corner
        )
        top = given.get("t", self.font_size * 0.8)
        if has_stack:
            top = np.maximum(top, np.ceil(np.minimum(stack + CLEARANCE + 1.999, self._box.h * 0.5)))
        margins = {
            "l": given["l"] if "l" in given else guides.left_margin(),
            "r": given.get("r", max(guides.right_margin(), self._bar_room)),
            "t": top,
            "b": given["b"] if "b" in given else guides.bottom_margin(),
        }
        settled = frozenset((given.keys() - {"t"}) | self._pinned.keys())
        return Plan(
            self._box,
            guides,
            flow,
            stack if has_stack else None,
            margins | self._pinned,
            settled,
            given.get("t"),
        )

    def draw(self, plan: Plan, area: Box) -> Element:
        guides, self._was_drawn = plan.guides, True
        x, y = self._scale(self._x, guides.x_domain, area), self._scale(self._y, guides.y_domain, area)
        frame = Frame(x, y, area, self._box)
        children = [guides.draw(frame, self._options.get("axes", True), self._options.get("grid", False))]
        clip = Box(area.x0 - _BLEED, area.y0 - _BLEED, area.w + 2 * _BLEED, area.h + 2 * _BLEED)
        window = dict(zip(("x", "y", "width", "height"), clip, strict=True))
        window |= {"viewBox": pixel_text(*clip), "overflow": "hidden"}
        children += stacked(self._layers, frame, window)
        bottom, squeeze = area.y0 - CLEARANCE, 1.0
        if plan.stack is not None:
            squeeze = np.minimum((bottom - self._box.y0) / plan.stack, 1.0)
        if self._legend is not None and plan.flow is not None:
            children.append(self._legend.draw(plan.flow, frame, bottom, squeeze))
            bottom = bottom - self._legend.height(plan.flow) * squeeze
        children += self._headers.draw(frame, bottom, squeeze)
        return Element("g", {"class": "panel"}, children + self._on_top)

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return self._x, self._y
