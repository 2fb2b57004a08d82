"""Axis lines, ticks, grid lines and axis titles, and the margins that they need."""

from typing import Any, NamedTuple

import numpy as np

from ldk.plot.color import C
from ldk.plot.layout.frame import Box, Frame
from ldk.plot.scales.axis import Axis, TickMarks
from ldk.plot.scene import Element
from ldk.plot.text.label import Label
from ldk.plot.values import Floats, Mask, Numbers, format_value, join

EDGE = 4
_TICK = 6
_GAP = 10
_TITLE_GROWTH = 2
_SMALLEST = 0.7
# Labels that follow the domain get this many em, and shrink a little before the margin gives way.
# So the plot stays put while a slider takes them from "4" to "0.025" or "10000".
_STEADY_WIDTH, _STEADY_SHRINK = 2.3, 0.8
_SLANT = 40
_SLANT_SINE = float(np.sin(np.radians(_SLANT)))


def rotation(degrees: Numbers, x: Numbers, y: Numbers) -> Any:
    parts = [part for value in (degrees, x, y) for part in (" ", format_value(value + 1e-7, ".1f"))]
    return join("rotate(", *parts[1:], ")")


def crowding(room: float, needed: float, marks: TickMarks) -> tuple[float, Mask]:
    """How far labels shrink to fit `room` in all, and which are kept if that is not enough."""
    fit = room / np.maximum(marks.show.sum() - 1, 1) / needed
    stride = np.ceil(_SMALLEST / fit)
    return np.minimum(fit * stride, 1.0), marks.show & (np.fmod(np.arange(len(marks.values)), stride) == 0)


class Lettering(NamedTuple):
    """What a panel writes beside its axes. In a grid, others may write it for a shared one."""

    x_labels: bool = True
    y_labels: bool = True
    x_title: bool = True
    y_title: bool = True


class Guides:
    """The axes of a panel, for the data that it has now. `right` is a second y axis."""

    def __init__(
        self, x: Axis, y: Axis, right: Axis | None, box: Box, font_size: float, lettering: Lettering
    ) -> None:
        self.x, self.y, self._right, self._box, self._size = x, y, right, box, font_size
        self._lettering = lettering
        self.x_domain, self.y_domain = x.domain(), y.domain()
        self._x_marks = x.tick_marks(self.x_domain) if x.has_ticks else None
        self._y_marks = y.tick_marks(self.y_domain) if y.has_ticks else None
        if right:
            self.right_domain = right.domain()
        self._right_marks = right.tick_marks(self.right_domain) if right and right.has_ticks else None
        self._x_title = x.title if lettering.x_title else None
        self._y_title = y.title if lettering.y_title else None
        self._slanted = False
        if x.categories and self._x_marks is not None and lettering.x_labels:
            each = 0.85 * box.w / len(self._x_marks.values)
            self._slanted = bool((self._x_marks.widest + 0.4) * font_size * 0.8 > each)

    def _title_room(self, title: Label | None) -> float:
        return (self._size + _TITLE_GROWTH) * (1.35 + title.above + title.below) if title else 0

    def _beside_labels(self, title: Label | None) -> float:
        return EDGE + _GAP + self._title_room(title)

    def _axis_room(self, axis: Axis, marks: TickMarks | None, title: Label | None) -> float:
        widest = 0.0 if marks is None else marks.widest
        if marks is not None and axis.has_own_ticks:
            widest = np.maximum(widest * _STEADY_SHRINK, _STEADY_WIDTH)
        return widest * self._size + self._beside_labels(title)

    def right_axis_room(self) -> Any:
        if self._right is None:
            return 0
        wanted = self._axis_room(self._right, self._right_marks, self._right.title) + EDGE
        return np.ceil(np.minimum(wanted, self._box.w * 0.3) - 1e-6)

    def left_margin(self) -> Any:
        marks = self._y_marks if self._lettering.y_labels else None
        wanted = np.maximum(self._axis_room(self.y, marks, self._y_title), self.overhang())
        if self._slanted and self._x_marks is not None:
            wanted = np.maximum(wanted, self._x_marks.labels.widths[0] * self._size * 0.7)
        return np.ceil(np.minimum(wanted, self._box.w * 0.45) - 1e-6)

    def overhang(self) -> float:
        """Room for the half of an x label that is beyond the end of its axis."""
        return round(self._size * 1.1) if self.x.has_ticks else 12

    def _slanted_depth(self) -> float:
        assert self._x_marks is not None
        return float(min(self._x_marks.widest * self._size * _SLANT_SINE, self._box.h * 0.3))

    def bottom_margin(self) -> float:
        labels = 8.0
        if (marks := self._x_marks) is not None and self._lettering.x_labels:
            labels = _TICK + (1.35 + marks.labels.above + marks.labels.below) * self._size
        if self._slanted:
            labels += self._slanted_depth()
        return round(labels + EDGE + self._title_room(self._x_title))

    def draw(self, frame: Frame, lines: bool, grid: bool) -> Element:
        area = frame.area
        left, top, right, bottom = area.x0, area.y0, area.x0 + area.w, area.y0 + area.h
        faint, strokes, texts = [], [], []
        if lines:
            strokes.append(Element("line", {"x1": left, "y1": bottom, "x2": right, "y2": bottom}))
            strokes.append(Element("line", {"x1": left, "y1": top, "x2": left, "y2": bottom}))
        if (marks := self._x_marks) is not None:
            x = frame.x(marks.values)
            ends = {"x1": x, "y1": bottom, "x2": x}
            faint.append(Element("line", {**ends, "y2": top}, show=marks.show))
            strokes.append(Element("line", {**ends, "y2": bottom + _TICK}, show=marks.show))
            if self._lettering.x_labels:
                texts.append(self._x_labels(marks, x, frame))
        if (marks := self._y_marks) is not None:
            y = frame.y(marks.values)
            ends = {"x1": left, "y1": y, "y2": y}
            faint.append(Element("line", {**ends, "x2": right}, show=marks.show))
            strokes.append(Element("line", {**ends, "x2": left - _TICK}, show=marks.show))
            if self._lettering.y_labels:
                across = left - frame.snug.x0 - self._beside_labels(self._y_title)
                texts.append(self._y_labels(self.y, marks, y, area, across))
        if self._right and lines:
            strokes.append(Element("line", {"x1": right, "y1": top, "x2": right, "y2": bottom}))
        if self._right and (marks := self._right_marks) is not None:
            y = self._right.project(self.right_domain, top, area.h)(marks.values)
            strokes.append(
                Element("line", {"x1": right, "y1": y, "y2": y, "x2": right + _TICK}, show=marks.show)
            )
            across = frame.right_axis - EDGE - self._beside_labels(self._right.title)
            texts.append(self._y_labels(self._right, marks, y, area, across))
        groups = [Element("g", {"class": "grid", "stroke": "#e4e6e9"}, faint)] if grid else []
        groups.append(Element("g", {"stroke": C.axis, "stroke-width": 1.3}, strokes))
        return Element("g", {"class": "axes"}, [*groups, *texts, *self._titles(frame)])

    def _x_labels(self, marks: TickMarks, x: Floats, frame: Frame) -> Element:
        area, box, size = frame.area, frame.box, self._size
        bottom = area.y0 + area.h
        room = area.w * (1 - 1 / max(len(self.x.categories), 2)) if self.x.categories else area.w * 0.9
        if self._slanted:
            shrink, show = crowding(room, size * 1.2 / _SLANT_SINE, marks)
            size = np.minimum(size * shrink, self._slanted_depth() / _SLANT_SINE / marks.widest)
            y = bottom + _TICK + 0.8 * size
            attrs = {"x": x + 4, "y": y, "text-anchor": "end", "transform": rotation(-_SLANT, x + 4, y)}
        else:
            shrink, show = crowding(room, (marks.widest + 0.4) * size, marks)
            half = marks.labels.widths * (size * shrink / 2)
            inside = np.minimum(np.maximum(x, box.x0 + 1 + half), box.x0 + box.w - 1 - half)
            y = bottom + _TICK + (1.08 + marks.labels.above) * size
            attrs = {"x": inside, "y": y, "text-anchor": "middle"}
            size = size * shrink
        style = {"class": "x-ticks", "font-size": size, "fill": C.grey}
        return Element("g", style, marks.labels.elements(attrs, show))

    def _y_labels(self, axis: Axis, marks: TickMarks, y: Floats, area: Box, across: float) -> Element:
        room = area.h * (1 - 1 / max(len(axis.categories), 2)) if axis.categories else area.h
        shrink, show = crowding(room, self._size * (1.25 + marks.labels.above + marks.labels.below), marks)
        size = np.minimum(
            self._size * shrink, np.maximum(across + 1, self._size) / np.maximum(marks.widest, 0.1)
        )
        x, anchor = (area.x0 - _GAP, "end") if axis is self.y else (area.x0 + area.w + _GAP, "start")
        style = {"class": f"{axis.key[1]}-ticks", "font-size": size, "fill": C.grey}
        attrs = {"x": x, "y": y + size * 0.35, "text-anchor": anchor}
        return Element("g", style, marks.labels.elements(attrs, show))

    def _titles(self, frame: Frame) -> list[Element]:
        area, box, titles = frame.title_area, frame.title_box, []
        largest = self._size + _TITLE_GROWTH

        def along(width: float, centre: float, start: float, length: float) -> tuple[float, float]:
            """The size and centre that keep a title within the panel."""
            size = np.minimum(largest, (length - 2 * EDGE) / np.maximum(width, 0.1))
            reach = width * size / 2 + EDGE
            return size, np.minimum(np.maximum(centre, start + reach), start + length - reach)

        if title := self._x_title:
            size, x = along(title.width, area.x0 + area.w / 2, box.x0, box.w)
            y = box.y0 + box.h - EDGE - (0.3 + title.below) * largest
            titles.append(title.element({"x": x, "y": y, "text-anchor": "middle", "font-size": size}))

        def turned(title: Label, area: Box, box: Box, x: float) -> Element:
            size, y = along(title.width, area.y0 + area.h / 2, box.y0, box.h)
            # Turned about the origin, so that the transform is the same at every state.
            place = {"transform": "rotate(-90)", "x": -y, "y": x}
            return title.element({**place, "text-anchor": "middle", "font-size": size})

        if title := self._y_title:
            titles.append(turned(title, area, box, box.x0 + 2 + (1.05 + title.above) * largest))
        if self._right and (title := self._right.title):
            edge = frame.area.x0 + frame.area.w + frame.right_axis
            titles.append(turned(title, frame.area, frame.snug, edge - EDGE - (0.3 + title.below) * largest))
        return titles
