"""Lines of text above the plot."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np

from ldk.plot.layout.frame import Frame
from ldk.plot.layout.guides import EDGE
from ldk.plot.scene import Attributes, Element
from ldk.plot.text.label import Label

ANCHORS = {0: "start", 0.5: "middle", 1: "end"}
LINE_HEIGHT = 1.36
_BETWEEN = 24


@dataclass
class Header:
    label: Label
    line: float
    adj: float
    size: float
    style: Attributes


class Headers:
    """Line 0 is nearest the plot. Each line shrinks to the width of the panel."""

    def __init__(self) -> None:
        self._headers: list[Header] = []

    def __bool__(self) -> bool:
        return bool(self._headers)

    def add(self, header: Header) -> None:
        """A header whose place is taken goes below the one that is there."""
        column = [other for other in self._headers if other.adj == header.adj]
        if any(other.line == header.line for other in column):
            for other in column:
                other.line += other.line >= header.line
        self._headers.append(header)

    def _pitch(self) -> float:
        return functools.reduce(np.maximum, [header.size for header in self._headers]) * LINE_HEIGHT

    def _overhang(self, line: float) -> tuple[float, float]:
        """The lines' worth that tall formulas add above and below a line."""
        labels = [header.label for header in self._headers if header.line == line]
        return max(x.above for x in labels) / LINE_HEIGHT, max(x.below for x in labels) / LINE_HEIGHT

    def _level(self, line: float) -> float:
        """How many lines up the foot of a line's text is."""
        under = {header.line for header in self._headers if header.line < line}
        return line + sum(sum(self._overhang(other)) for other in sorted(under)) + self._overhang(line)[1]

    def height(self) -> float:
        if not self._headers:
            return 0
        top = max(header.line for header in self._headers)
        return (self._level(top) + 1 + self._overhang(top)[0]) * self._pitch()

    def _width_needed(self, line: float) -> Any:
        widths = {h.adj: h.label.width * h.size for h in self._headers if h.line == line}
        if 0.5 in widths and len(widths) > 1:
            return widths[0.5] + 2 * (np.maximum(widths.get(0, 0), widths.get(1, 0)) + _BETWEEN)
        return functools.reduce(lambda left, right: left + _BETWEEN + right, widths.values())

    def draw(self, frame: Frame, bottom: float, squeeze: float) -> list[Element]:
        area, box, elements = frame.area, frame.box, []
        for header in self._headers:
            needed = np.maximum(self._width_needed(header.line) * squeeze, 1)
            fit = np.minimum((box.w - 2 * EDGE) / needed, 1.0)
            # A line too long for the plot spreads into the margins before it shrinks.
            width = np.maximum(needed * fit, area.w)
            left = np.minimum(area.x0, box.x0 + box.w - EDGE - width)
            attrs = {
                "class": "header",
                "x": left + header.adj * width if header.adj else left,
                "y": bottom - (self._level(header.line) + 0.24) * self._pitch() * squeeze,
                "text-anchor": ANCHORS[header.adj],
                "font-size": header.size * squeeze * fit,
            }
            elements.append(header.label.element({**attrs, **header.style}))
        return elements
