"""Margins: what each panel needs, lined up with its neighbours, and the plot area that they leave."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ldk.plot.layout.frame import Box, Frame
from ldk.plot.layout.guides import Guides
from ldk.plot.layout.legend import Flow

# Between the plot and the legend or header above it.
CLEARANCE = 10


class Cell(NamedTuple):
    """A panel's place in a grid, whose plots all have one size."""

    grid: Box
    row: int
    column: int
    shares_x: bool
    shares_y: bool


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
    cell: Cell | None
    # The length of a unit of y over that of a unit of x, where the author has set it.
    aspect: float | None

    def in_line_with(self, other: "Plan", side: str) -> bool:
        if self.cell:
            line = "column" if side in "lr" else "row"
            same_grid = other.cell is not None and other.cell.grid is self.cell.grid
            return same_grid and getattr(self.cell, line) == getattr(other.cell, line)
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

    def _stretch(self, sides: str, plans: Sequence["Plan"]) -> "_Stretch":
        """The layout across ("lr") or down ("tb"). A panel by itself is a grid of one."""
        whole = self.cell.grid if self.cell else self.box
        start, length = (whole.x0, whole.w) if sides == "lr" else (whole.y0, whole.h)
        line = [plan for plan in plans if self.in_line_with(plan, "t" if sides == "lr" else "l")]
        line = line if self.cell else [self]
        margins = [[plan.margin(side, plans) for side in sides] for plan in line]
        size = np.maximum((length - sum(before + after for before, after in margins)) / len(line), 1)
        place = next(index for index, plan in enumerate(line) if plan is self)
        edge = sum((before + size + after for before, after in margins[:place]), start)
        before, after = margins[place]
        box = (edge, before + size + after) if self.cell else (start, length)
        every_plot = start + margins[0][0], length - margins[0][0] - margins[-1][1]
        if self.cell and (self.cell.shares_x if sides == "lr" else self.cell.shares_y):
            return _Stretch((edge + before, size), box, every_plot, (start, length))
        return _Stretch((edge + before, size), box, (edge + before, size), box)

    def frame(self, plans: Sequence["Plan"]) -> Frame:
        across, down = self._stretch("lr", plans), self._stretch("tb", plans)
        area, box, title_area, title_box = (
            Box(x0, y0, w, h) for (x0, w), (y0, h) in zip(across, down, strict=True)
        )
        guides, snug = self.guides, box
        if self.aspect is not None:
            ratio = self.aspect * guides.y.length(guides.y_domain) / guides.x.length(guides.x_domain)
            spare = np.maximum(area.w - area.h / ratio, 0) / 2, np.maximum(area.h - area.w * ratio, 0) / 2
            area, snug, title_area, title_box = (
                each.inset(*spare) for each in (area, box, title_area, title_box)
            )
        x, y = (
            guides.x.project(guides.x_domain, area.x0, area.w),
            guides.y.project(guides.y_domain, area.y0, area.h),
        )
        return Frame(x, y, area, box, snug, title_area, title_box, guides.right_axis_room())


class _Stretch(NamedTuple):
    """The start and length, in one direction, of the boxes of a frame."""

    area: tuple[float, float]
    box: tuple[float, float]
    title_area: tuple[float, float]
    title_box: tuple[float, float]
