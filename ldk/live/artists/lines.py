"""Lines, their markers, and scatter plots."""

from typing import Any

import numpy as np
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path

from ldk.live.artists.paints import LINE_SCALE, collection_style, cycled, paint, stroke
from ldk.live.artists.placeholders import Unread, actual
from ldk.live.artists.places import Reading, flattened, vertices
from ldk.plot.layout.frame import Frame
from ldk.plot.markers import stamped
from ldk.plot.marks.curves import thinned
from ldk.plot.marks.mark import is_dense
from ldk.plot.scene import Attributes, Element, PathData
from ldk.plot.values import Floats

_NOTHING = ("None", "none", "", " ", None)
# A pixel, matplotlib's smallest marker, would be lost on a wall.
_LEAST_SIZE = 1.5


def stairs(x: Floats, y: Floats, where: str) -> tuple[Floats, Floats]:
    """The corners of steps that change "pre", "post" or "mid" their points."""
    corners = np.arange(2 * len(x))
    if where == "mid":
        # At an end or a gap, a step stops at its own point.
        own = x[corners // 2]
        beside = x[np.clip(corners // 2 + corners % 2 * 2 - 1, 0, len(x) - 1)]
        return np.where(np.isnan(beside), own, (own + beside) / 2), y[corners // 2]
    early, late = corners[:-1] // 2, corners[1:] // 2
    return (x[late], y[early]) if where == "post" else (x[early], y[late])


class Marker:
    """A marker's outline, for a size of 1."""

    def __init__(self, path: Path) -> None:
        points = flattened(path)
        gaps = np.isnan(points[:, 0])
        radii = np.hypot(*points[~gaps].T)
        self.radius = round(radii[0], 2) if len(radii) > 30 and np.ptp(radii) < 0.002 else None
        # The strokes of a cross meet at its middle, so they make one outline.
        if gaps.any() and len(points) != 3 * gaps.sum() + 2:
            raise Unread("a marker of several parts")
        self.corners = np.vstack([np.nan_to_num(points), [0, 0]]) if gaps.any() else points

    def draw(self, x: Any, y: Any, size: Any, style: Attributes, varied: bool = False) -> Element:
        """The same elements for any number of points, which a slider may change.

        If their colours are `varied`, each has its own, even at a state where all are alike.
        """
        size = np.where(size > 0, np.maximum(size, _LEAST_SIZE), size)[()]
        common = {name: value for name, value in style.items() if not np.ndim(value) and not varied}
        own = {name: value for name, value in style.items() if name not in common}
        show = np.isfinite(x + y + size)
        if self.radius and not is_dense(len(x)):
            dots = Element("circle", {"cx": x, "cy": y, "r": self.radius * size, **own}, show=show)
        else:
            corners = self.corners[:-1:8] if self.radius else self.corners
            dots = Element("path", {"d": stamped(corners, x, y, size), **own}, show=show)
            dots.merged = is_dense(len(x))
        return Element("g", common, [dots])


def line_style(line: Any) -> Attributes | None:
    if line.get_linestyle() in _NOTHING:
        return None
    style = stroke(line.get_color(), line.get_linewidth(), line._dash_pattern, line.get_alpha())
    ends = "butt" if line.is_dashed() or line.get_solid_capstyle() == "butt" else "round"
    return {"fill": "none", **style, "stroke-linejoin": "round", "stroke-linecap": ends}


def line_marker(line: Any, scale: float) -> tuple[Marker, Any, Attributes] | None:
    """Its outline, size and style."""
    marker = line._marker
    if not marker:
        return None
    if line.get_fillstyle() not in ("full", "none"):
        raise Unread("a half-filled marker")
    style = paint("fill", line.get_markerfacecolor(), line.get_alpha())
    style |= paint("stroke", line.get_markeredgecolor(), line.get_alpha())
    style["stroke-width"] = scale * actual(line.get_markeredgewidth())
    if isinstance(marker.get_marker(), str) and marker.get_marker() == ",":
        return Marker(MarkerStyle("s").get_path()), np.float64(_LEAST_SIZE), style | {"stroke-width": 0}
    outline = marker.get_path().transformed(marker.get_transform())
    return Marker(outline), scale * actual(line.get_markersize()), style


def read_line(line: Any, scale: float) -> Reading:
    if line.get_gapcolor() is not None or not isinstance(
        every := line.get_markevery() or 1, int | slice | list
    ):
        raise Unread("a line with coloured gaps or evenly spaced markers")
    points = vertices(line.axes, line.get_transform(), line.get_xydata())
    style, marker, steps = line_style(line), line_marker(line, scale), line.get_drawstyle()
    marked = np.arange(len(points.x))[slice(None, None, every) if isinstance(every, int) else every]

    def draw(frame: Frame) -> list[Element]:
        x, y = points.pixels(frame)
        elements = []
        if style and len(x):
            path = (x, y) if steps == "default" else stairs(x, y, steps.partition("-")[2])
            elements.append(Element("path", {"d": thinned(path[0], path[1], None, frame.area), **style}))
        if marker:
            elements.append(marker[0].draw(x[marked], y[marked], *marker[1:]))
        return elements

    return Reading(draw, points)


def read_endless_line(line: Any, scale: float) -> Reading:
    axes, slope, style = line.axes, line.get_slope(), line_style(line)
    if not style or line._marker or "log" in (axes.get_xscale(), axes.get_yscale()):
        raise Unread("an endless line with markers, or on a log axis")
    known = [line.get_xy1()] if slope is not None else [line.get_xy1(), line.get_xy2()]
    points, angle = vertices(axes, line._transform, known), np.arctan(actual(slope or 0))

    def draw(frame: Frame) -> list[Element]:
        x, y = points.pixels(frame)
        dx, dy = x[-1] - x[0], y[-1] - y[0]
        if slope is not None:
            dx, dy = np.cos(angle) * frame.x.rate(x), np.sin(angle) * frame.y.rate(y)
        # Along the line, to either side of its point that is nearest the plot.
        length = np.hypot(dx, dy)
        nearest = ((frame.area.x0 - x[0]) * dx + (frame.area.y0 - y[0]) * dy) / length
        steps = (nearest + np.array([-1, 1]) * (frame.area.w + frame.area.h)) / length
        return [Element("path", {"d": PathData(x[0] + steps * dx, y[0] + steps * dy), **style})]

    return Reading(draw, points)


def read_scatter(dots: Any, scale: float) -> Reading:
    paths, count = dots.get_paths(), len(dots.get_offsets())
    if (not len(dots.get_sizes()) and count) or not dots.get_transform().is_affine:
        raise Unread("a collection of paths")
    points = vertices(dots.axes, dots.get_offset_transform(), dots.get_offsets())
    areas = actual(dots.get_sizes())
    size = scale * np.sqrt(areas[0] if len(areas) == 1 else cycled(areas, count))
    style = collection_style(dots, count)
    style["stroke-width"] = style["stroke-width"] * (scale / LINE_SCALE)
    varied = dots.get_array() is not None or max(len(dots.get_facecolor()), len(dots.get_edgecolor())) > 1
    kinds = [np.asarray(path.vertices).tobytes() for path in paths]
    markers = {kind: Marker(paths[kinds.index(kind)]) for kind in dict.fromkeys(kinds)}

    def draw(frame: Frame) -> list[Element]:
        x, y = points.pixels(frame)
        return [
            marker.draw(
                np.where(np.resize([k == kind for k in kinds], count), x, np.nan), y, size, style, varied
            )
            for kind, marker in markers.items()
        ]

    return Reading(draw, points)
