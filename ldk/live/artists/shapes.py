"""Bars, patches, areas between curves, and collections of lines or polygons."""

from typing import Any

import numpy as np
from matplotlib import patches
from matplotlib.collections import LineCollection

from ldk.live.artists.backend import call_behind
from ldk.live.artists.lines import stairs
from ldk.live.artists.paints import LINE_SCALE, collection_style, dashes, paint, patch_style, shared, style_at
from ldk.live.artists.placeholders import Unread, actual
from ldk.live.artists.places import Points, Reading, flattened, joined, placed, vertices
from ldk.plot.layout.frame import Frame
from ldk.plot.scene import Attributes, Element, PathData

_AROUND = np.linspace(0, 2 * np.pi, 97)
_SQUARE = np.array([0.0, 1, 1, 0, 0]), np.array([0.0, 0, 1, 1, 0])


def outline(points: Points, style: Attributes) -> Reading:
    def draw(frame: Frame) -> list[Element]:
        data = PathData(*points.pixels(frame))
        return [Element("path", {"d": data, **style, "stroke-linejoin": "round"})]

    return Reading(draw, points)


def is_upright(artist: Any) -> bool:
    """Whether it is a rectangle that `read_bars` can take."""
    if type(artist) is not patches.Rectangle or artist.get_angle():
        return False
    axes: Any = artist.axes
    systems = axes.transData, axes.get_xaxis_transform(), axes.get_yaxis_transform(), axes.transAxes
    return any(artist.get_data_transform() is system for system in systems)


def read_bars(bars: list[Any]) -> Reading:
    """Upright rectangles in one system of coordinates."""
    sides = np.array([(*bar.get_xy(), bar.get_width(), bar.get_height()) for bar in bars], object)
    first = bars[0]
    if first.axes.xaxis.have_units() or first.axes.yaxis.have_units():
        sides = np.array([bar.get_bbox().bounds for bar in bars])
    x, y, w, h = map(actual, sides.T)
    x, y = np.stack([x, x + w, x + w]), np.stack([y, y + h, y])
    corners = placed(first.axes, first.get_data_transform(), x, y)
    style = paint("fill", [bar.get_facecolor() for bar in bars])
    style |= paint("stroke", [bar.get_edgecolor() for bar in bars])
    style["stroke-width"] = LINE_SCALE / 1.5 * actual(shared([bar.get_linewidth() for bar in bars]))
    style["stroke-dasharray"] = shared([dashes(bar._dash_pattern) for bar in bars])

    def draw(frame: Frame) -> list[Element]:
        place: Attributes = {}
        left, top, width, height = frame.area
        pairs = zip(corners.pixels(frame), ("x", "y"), ("width", "height"), strict=True)
        for (ends, start, length), low, high in zip(pairs, (left, top), (width, height), strict=True):
            one, other = np.clip(ends[:2], low - 20, low + high + 20)
            place |= {start: np.minimum(one, other), length: abs(other - one)}
        return [Element("rect", place | style)]

    return Reading(draw, corners)


def _turned(x: Any, y: Any, degrees: Any) -> tuple[Any, Any]:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return x * cos - y * sin, x * sin + y * cos


def read_patch(patch: Any, scale: float) -> Reading:
    axes, system, kind = patch.axes, patch.get_data_transform(), type(patch)
    has_units = axes.xaxis.have_units() or axes.yaxis.have_units()
    is_round = kind in (patches.Circle, patches.Ellipse)
    if not has_units and (is_round or (kind is patches.Rectangle and patch.rotation_point == "xy")):
        x, y = (np.cos(_AROUND) / 2, np.sin(_AROUND) / 2) if is_round else _SQUARE
        is_circle = kind is patches.Circle
        w, h = (
            2 * actual([patch.radius] * 2) if is_circle else actual([patch.get_width(), patch.get_height()])
        )
        x, y = _turned(x * w, y * h, actual(patch.angle))
        left, foot = actual(patch.get_center() if is_round else patch.get_xy())
        points = placed(axes, system, left + x, foot + y)
    else:
        points = vertices(
            axes, system, flattened(patch.get_patch_transform().transform_path(patch.get_path()))
        )
    return outline(points, patch_style(patch))


def _between(given: list[Any], where: Any, interpolate: bool, step: str | None) -> list[Any]:
    """The three curves of `fill_between`, with a gap wherever it leaves one."""
    along, one, other = np.broadcast_arrays(*(np.atleast_1d(actual(each)) for each in given))
    kept = np.isfinite(along + one + other) & (True if where is None else actual(where) != 0)
    curves = [np.where(kept, curve, np.nan) for curve in (along, one, other)]
    if step:
        return [*stairs(curves[0], curves[1], step), stairs(curves[0], curves[2], step)[1]]
    if not interpolate or len(along) < 2:
        return curves
    # Between each two points goes the crossing if an area starts or ends there, or else the first again.
    lead, rise = (one - other)[:-1], np.diff(one - other)
    share = np.where(rise == 0, 1.0, np.clip(-lead / rise, 0, 1))
    x, y = (curve[:-1] + share * np.diff(curve) for curve in (along, one))
    order = np.arange(2 * len(along) - 1)
    order = order // 2 + order % 2 * len(along)
    return [
        np.concatenate([curve, np.where(kept[1:] != kept[:-1], crossing, curve[:-1])])[order]
        for curve, crossing in zip(curves, (x, y, y), strict=True)
    ]


def _filled_curves(area: Any, name: str, args: list[Any], kwargs: dict[str, Any]) -> tuple[bool, list[Any]]:
    """Whether the area lies along y, and its curves."""
    upright = name == "fill_betweenx"
    along, across = (area.axes.yaxis, area.axes.xaxis) if upright else (area.axes.xaxis, area.axes.yaxis)
    names = "y x1 x2 where step interpolate" if upright else "x y1 y2 where interpolate step"
    given = dict(zip(names.split(), args, strict=False)) | kwargs
    curves = [
        axis.convert_units(given.get(name, 0))
        for axis, name in zip((along, across, across), names.split(), strict=False)
    ]
    return upright, _between(curves, given.get("where"), given.get("interpolate", False), given.get("step"))


def _read_area(area: Any, upright: bool, curves: list[Any]) -> Reading:
    along, one, other = curves
    x, y = np.stack([along, along]), np.stack([one, other])
    points = placed(area.axes, area.get_transform(), *((y, x) if upright else (x, y)))
    style = style_at(collection_style(area, 1), 0)

    def draw(frame: Frame) -> list[Element]:
        x, y = points.pixels(frame)
        if upright:
            mirrored = {"d": PathData(y[0], x[0], x[1]), "transform": "matrix(0 1 1 0 0 0)"}
            return [Element("path", mirrored | style)]
        return [Element("path", {"d": PathData(x[0], y[0], y[1]), **style})]

    return Reading(draw, points)


def read_collection(collection: Any, scale: float) -> Reading:
    """Of lines, polygons or patches."""
    paths, style = collection.get_paths(), collection_style(collection, len(collection.get_paths()))
    is_plain = not any(map(np.ndim, style.values()))
    if np.any(collection.get_offsets()) or len(collection.get_transforms()):
        raise Unread("a collection with offsets")
    if is_plain and (call := call_behind(collection)):
        return _read_area(collection, *_filled_curves(collection, *call))
    runs, axes, system = [flattened(path) for path in paths], collection.axes, collection.get_transform()
    points = vertices(axes, system, joined(runs))
    if isinstance(collection, LineCollection) and {len(run) for run in runs} == {2}:

        def segments(frame: Frame) -> list[Element]:
            x, y = points.pixels(frame)
            return [Element("line", {"x1": x[::3], "y1": y[::3], "x2": x[1::3], "y2": y[1::3], **style})]

        return Reading(segments, points)
    if is_plain and isinstance(collection, LineCollection):
        return outline(points, style)
    each = [outline(vertices(axes, system, run), style_at(style, i)) for i, run in enumerate(runs)]
    return Reading(lambda frame: [element for one in each for element in one.draw(frame)], points)
