"""The legend: in rows above the plot, or as a column in one of its corners."""

import functools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ldk.plot.color import C, checked_color
from ldk.plot.layout.frame import Box, Frame
from ldk.plot.layout.guides import EDGE
from ldk.plot.layout.layers import at_step
from ldk.plot.markers import stamped
from ldk.plot.scene import Attributes, Element
from ldk.plot.style import INHERITED, attribute_value, unknown_option
from ldk.plot.text.label import Label
from ldk.plot.values import Floats, choose, item_of

CORNERS = ("topright", "topleft", "bottomright", "bottomleft")
ROW_HEIGHT = 1.4
# Lengths in em.
_KEY, _KEY_GAP, _BETWEEN = 1.5, 0.4, 1.1
# A row shrinks this far before it wraps.
_TIGHTEST = 0.8
_ITEM_KEYS = ("label", "color", "lw", "dash", "swatch")


class Key(NamedTuple):
    """A sample of a mark: a "line", "rect" or "circle" in its style."""

    tag: str
    style: Attributes
    # A marker's outline, in place of the circle.
    corners: Floats | None = None
    step: int = 0

    def draw(self, x: float, middle: float, size: float) -> Element:
        if self.tag == "line":
            place = {"x1": x, "y1": middle, "x2": x + _KEY * size, "y2": middle}
        elif self.tag == "rect":
            place = {"x": x, "y": middle - 0.4 * size, "width": _KEY * size, "height": 0.8 * size}
        else:
            place = {"cx": x + _KEY / 2 * size, "cy": middle, "r": 0.3 * size}
        shared = INHERITED | {"opacity"}
        style = {name: item_of(value, 0) for name, value in self.style.items() if name in shared}
        if self.corners is not None:
            return Element("path", {"d": stamped(self.corners, *place.values()), **style})
        return Element(self.tag, {**place, **style})


class Entry(NamedTuple):
    label: Label
    keys: list[Key]


def _same(first: object, second: object) -> bool:
    """Traced values that are equal at only some states make this a branch of the figure."""
    return first is second or bool(item_of(first, 0) == item_of(second, 0))


def add_entry(entries: list[Entry], text: object, key: Key) -> None:
    """Marks with one label share an entry, unless two of one kind differ in colour."""
    label = Label(text)
    key = key._replace(style={name: v for name, v in key.style.items() if getattr(v, "shape", ()) != (0,)})
    for entry in entries:
        alike = next((other for other in entry.keys if other.tag == key.tag), None)
        agrees = not alike or all(_same(alike.style.get(p), key.style.get(p)) for p in ("stroke", "fill"))
        agrees = agrees and (not alike or alike.corners is key.corners)
        if agrees and _same(entry.label.source, label.source):
            if alike is None:
                entry.keys.append(key)
            elif key.step < alike.step:
                entry.keys[:] = [key if other is alike else other for other in entry.keys]
            return
    entries.append(Entry(label, [key]))


def entries_of(items: Iterable[Mapping[str, Any]]) -> list[Entry]:
    entries = []
    for item in items:
        if not isinstance(item, Mapping) or "label" not in item:
            raise TypeError("each legend item is a dictionary with a label, and a color or a swatch")
        if unknown := [name for name in item if name not in _ITEM_KEYS]:
            raise unknown_option("a legend item", unknown[0], _ITEM_KEYS)
        line = {
            "stroke": checked_color("color", item.get("color", C.ink)),
            "stroke-width": item.get("lw", 3.5),
            "stroke-dasharray": attribute_value("stroke-dasharray", item.get("dash")),
        }
        keys = (
            []
            if item.get("swatch") is None
            else [Key("rect", {"fill": checked_color("swatch", item["swatch"])})]
        )
        if "color" in item or not keys:
            keys.append(Key("line", line))
        entries.append(Entry(Label(item["label"]), keys))
    return entries


class Flow(NamedTuple):
    """Entries laid out in rows: each one's offset in em and row, then the widest row and the row count."""

    places: list[tuple[float, float]]
    width: float
    rows: float


@dataclass
class Legend:
    entries: list[Entry]
    corner: str | None
    size: float
    pad: float
    fill: str
    background: float | None
    rows: int | None

    def _widths(self) -> list[float]:
        return [entry.label.width + (_KEY + _KEY_GAP) for entry in self.entries]

    def _overhang(self) -> tuple[float, float]:
        """The em that tall formulas add above and below each row."""
        labels = [entry.label for entry in self.entries]
        return max(label.above for label in labels), max(label.below for label in labels)

    def _row_height(self) -> float:
        return ROW_HEIGHT + sum(self._overhang())

    def flow(self, box: Box) -> Flow:
        room = (box.w - 2 * EDGE) / (self.size * _TIGHTEST)
        per_row = 1 if self.corner else self.rows and math.ceil(len(self.entries) / self.rows)
        places: list[tuple[float, float]] = []
        ends: list[float] = []
        row: float = 0
        for index, width in enumerate(self._widths()):
            start: float = 0.0
            if index:
                start = ends[-1] + _BETWEEN
                wraps = index % per_row == 0 if per_row else start + width > room
                start, row = choose(wraps, 0.0, start), choose(wraps, row + 1, row)
            places.append((start, row))
            ends.append(start + width)
        return Flow(places, functools.reduce(np.maximum, ends), row + 1)

    def height(self, flow: Flow) -> float:
        """The room that it takes above the plot."""
        return 0 if self.corner else flow.rows * (self.size * self._row_height())

    def draw(self, flow: Flow, frame: Frame, bottom: float, squeeze: float) -> Element:
        area, box, row_height = frame.area, frame.box, self._row_height()
        above, below = self._overhang()
        if self.corner:
            across, down = area.w - 2 * self.pad, area.h - 2 * self.pad
            size = np.minimum(self.size, np.minimum(across / flow.width, down / (flow.rows * row_height)))
            pitch = size * row_height
            spare_x, spare_y = area.w - flow.width * size, area.h - flow.rows * pitch
            left = area.x0 + (spare_x - self.pad if "right" in self.corner else self.pad)
            top = area.y0 + (self.pad if "top" in self.corner else spare_y - self.pad)
        else:
            size = np.minimum(self.size * squeeze, (box.w - 2 * EDGE) / flow.width)
            pitch = self.size * row_height * squeeze
            left = np.minimum(area.x0, box.x0 + box.w - EDGE - flow.width * size)
            top = bottom - flow.rows * pitch
        children = []
        if self.background is not None and self.corner:
            plate = {"x": left - 6, "y": top - 2, "width": flow.width * size + 12}
            plate |= {"height": flow.rows * pitch + 4, "rx": 5}
            children.append(Element("rect", {**plate, "fill": "#fff", "fill-opacity": self.background}))
        for entry, (offset, row) in zip(self.entries, flow.places, strict=True):
            x, middle = left + offset * size, top + (row + 0.5 + (above - below) / 2 / row_height) * pitch
            place = {"x": x + (_KEY + _KEY_GAP) * size, "y": middle + 0.35 * size}
            for key in entry.keys:
                children += at_step(key.step, [key.draw(x, middle, size)])
            children += at_step(min(key.step for key in entry.keys), [entry.label.element(place)])
        return Element("g", {"class": "legend", "font-size": size, "fill": self.fill}, children)
