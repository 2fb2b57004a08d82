"""Dots. They are never cut: one is drawn whole or, if its point is out of view, not at all."""

from typing import Any

import numpy as np

from ldk.plot import data
from ldk.plot.layout.frame import Frame
from ldk.plot.markers import read_marker, stamped
from ldk.plot.marks.by import read_style_by
from ldk.plot.marks.handle import Drag, add_handles, ring
from ldk.plot.marks.mark import Channels, Mark, declare, is_dense, styled
from ldk.plot.scene import Element, PathData
from ldk.plot.values import Data, Floats, Option, format_value, join


@declare(Channels(x="x", y="y", key="circle"))
def dot(
    mark: Mark,
    /,
    x: Data,
    y: Data,
    r: Data = 5,
    *,
    marker: Data = "circle",
    by: Option = None,
    drag: Drag = None,
    **attrs: Option,
) -> None:
    """Circles of radius `r` pixels, or another `marker` of about that size."""
    read_style_by(mark, by, attrs)
    style, radius = mark.style, np.maximum(data.numbers("r", r), 0.0)
    corners = mark.corners = read_marker(marker)
    xs, ys = mark.place({"r": radius, **style}, x=x, y=y)

    def draw(frame: Frame) -> list[Element]:
        cx, cy = frame.x(xs), frame.y(ys)
        show = frame.covers(cx, cy)
        if corners is not None:
            shapes = stamped(corners, cx, cy, radius)
        elif is_dense(np.size(show)):
            centres = np.broadcast_arrays(np.reshape(cx, (-1, 1)), np.reshape(cy, (-1, 1)))
            shapes = PathData(*centres, tail=_circle(radius))
        else:
            return [styled("circle", {"cx": cx, "cy": cy, "r": radius}, style, show)]
        return [styled("path", {"d": shapes}, style, show & np.isfinite(radius), len(shapes.x))]

    mark.draw(draw, clipped=False)
    add_handles(mark, drag, xs, ys, lambda: ring(radius))


def _circle(radius: Floats) -> Any:
    """Path data for two half circles around the pen."""
    r, across = (format_value(np.rint(radius * 100) / units, "g") for units in (100, 50))
    arc = join("a", r, ",", r, ",0,1,0,")
    return join("m", r, ",0", arc, "-", across, ",0", arc, across, ",0Z")
