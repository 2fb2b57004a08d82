"""Margins: what each panel needs, lined up with its neighbours."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ldk.plot.layout.frame import Box
from ldk.plot.layout.guides import Guides
from ldk.plot.layout.legend import Flow

# Between the plot and the legend or header above it.
CLEARANCE = 10


@dataclass
class Plan:
    """A panel as measured for its present contents."""

    box: Box
    guides: Guides
    flow: Flow | None
    # The height of the headers and the legend.
    stack: float | None
    margins: dict[str, float]
    # Sides whose margin the author gave or has relied on.
    settled: frozenset[str]
    # A given top margin still grows to hold the stack, in step with neighbours that were given the same.
    given_top: float | None

    def in_line_with(self, other: "Plan", side: str) -> bool:
        mine, theirs = self.box, other.box
        shares_edge: dict[str, bool] = {
            "l": mine.x0 == theirs.x0,
            "r": mine.x0 + mine.w == theirs.x0 + theirs.w,
            "t": mine.y0 == theirs.y0 and self.given_top in (None, other.given_top),
            "b": (mine.y0, mine.h) == (theirs.y0, theirs.h),
        }
        return shares_edge[side]

    def margin(self, side: str, plans: Sequence["Plan"]) -> float:
        """The widest among the panels that share this edge."""
        if side in self.settled:
            return self.margins[side]
        wanted = [plan.margins[side] for plan in plans if self.in_line_with(plan, side)]
        return functools.reduce(np.maximum, wanted)

    def area(self, plans: Sequence["Plan"]) -> Box:
        left, right, top, bottom = (self.margin(side, plans) for side in "lrtb")
        box = self.box
        w, h = np.maximum(box.w - right - left, 1), np.maximum(box.h - bottom - top, 1)
        return Box(box.x0 + left, box.y0 + top, w, h)
