"""Where a panel and its plot area are, in pixels."""

from typing import Any, NamedTuple

import numpy as np

from ldk.plot.scales.projection import Projection
from ldk.plot.values import Floats


class Box(NamedTuple):
    x0: float
    y0: float
    w: float
    h: float

    def inset(self, dx: float, dy: float) -> "Box":
        return Box(self.x0 + dx, self.y0 + dy, self.w - 2 * dx, self.h - 2 * dy)


class Frame(NamedTuple):
    """What a mark needs to draw itself once the layout is known."""

    x: Projection
    y: Projection
    area: Box
    box: Box
    # The box, less what a set aspect leaves unused.
    snug: Box
    # What the axis titles are centred on and kept within: the whole grid, along a shared axis.
    title_area: Box
    title_box: Box
    # The width of a second y axis.
    right_axis: float

    def covers(self, x: Floats, y: Floats) -> Any:
        return self.x.covers(x) & self.y.covers(y)

    def rectangles(self, x1: Floats, x2: Floats, y1: Floats, y2: Floats) -> dict[str, Floats]:
        """The attributes of rectangles between data values, cut off at the edges of the plot."""
        x1, x2, y1, y2 = self.x.clamped(x1), self.x.clamped(x2), self.y.clamped(y1), self.y.clamped(y2)
        return {
            "x": np.minimum(x1, x2),
            "y": np.minimum(y1, y2),
            "width": abs(x2 - x1),
            "height": abs(y2 - y1),
        }
