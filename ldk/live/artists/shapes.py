"""Bars, patches, areas between curves, and collections of lines or polygons."""

from typing import Any

import numpy as np
from matplotlib import patches
from matplotlib.collections import LineCollection

from ldk.live.artists.backend import call_behind
from ldk.live.artists.lines import stairs
from ldk.live.artists.paints import LINE_SCALE, collection_style, dashes, paint, patch_style, shared, style_at
from ldk.live.artists.placeholders import Unread, actual, moves
from ldk.live.artists.places import Points, Reading, flattened, joined, placed, vertices
from ldk.plot.layout.frame import Frame
from ldk.plot.scene import Attributes, Element, PathData
from ldk.plot.values import choose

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


def _arc(start: Any, end: Any, squeeze: Any = 1.0) -> tuple[Any, Any, Any]:
    """Points of the unit circle, anticlockwise between angles in degrees, and whether they go all round.

    The angles are those seen once the circle is `squeeze` times as wide as it is high.
    """
    turns = (end - start) / 360
    is_whole = (np.rint(turns) != 0) & (abs(turns - np.rint(turns)) < 1e-12)
    first, last = (np.arctan2(squeeze * np.sin(at), np.cos(at)) for at in map(np.radians, (start, end)))
    last = first + choose(is_whole, 2 * np.pi, (last - first) % (2 * np.pi))
    # Always as many, and among them its farthest along each axis, which the limits follow.
    ranks = np.floor(first / _AROUND[1] + 1e-9) + np.arange(len(_AROUND) + 1)
    angles = np.clip(ranks * _AROUND[1], first, last)
    return np.cos(angles), np.sin(angles), is_whole


def _wedge(wedge: Any) -> tuple[Any, Any]:
    *around, is_whole = _arc(actual(wedge.theta1), actual(wedge.theta2))
    radius, edge = actual(wedge.r), choose(is_whole, np.nan, 1.0)
    sides = []
    for ring, middle in zip(around, map(actual, wedge.center), strict=True):
        outer = radius * ring
        inner = np.zeros(1) * edge if wedge.width is None else (radius - actual(wedge.width)) * ring[::-1]
        sides.append(middle + np.concatenate([outer, edge * outer[-1:], inner, edge * outer[:1]]))
    return sides[0], sides[1]


def _from_sizes(patch: Any) -> tuple[Any, Any] | None:
    """The outline of a shape whose place and sizes may be placeholders, or None for any other."""
    kind = type(patch)
    if kind is patches.Wedge:
        return _wedge(patch)
    if kind is patches.Rectangle and patch.rotation_point == "xy":
        (x, y), origin, sizes = _SQUARE, patch.get_xy(), [patch.get_width(), patch.get_height()]
    elif kind is patches.Circle:
        (x, y), origin, sizes = (np.cos(_AROUND), np.sin(_AROUND)), patch.center, [patch.radius] * 2
    elif kind in (patches.Ellipse, patches.Arc):
        origin, sizes = patch.center, [patch.width, patch.height]
        x, y = np.cos(_AROUND), np.sin(_AROUND)
        if kind is patches.Arc:
            w, h = actual(sizes)
            x, y, _ = _arc(actual(patch.theta1), actual(patch.theta2), choose(w == h, 1.0, w / h))
        x, y = x / 2, y / 2
    else:
        return None
    (w, h), (left, foot) = actual(sizes), actual(origin)
    x, y = _turned(x * w, y * h, actual(patch.angle))
    return left + x, foot + y


def read_patch(patch: Any, scale: float) -> Reading:
    axes, system = patch.axes, patch.get_data_transform()
    has_units = axes.xaxis.have_units() or axes.yaxis.have_units()
    if not has_units and (sides := _from_sizes(patch)):
        points = placed(axes, system, *sides)
        reading = outline(points, patch_style(patch))
        # matplotlib fits the limits to eight points of an ellipse, however it is turned.
        eighths = Points(points.x[::12], points.y[::12], points.in_data)
        return reading._replace(points=eighths) if type(patch) is patches.Ellipse else reading
    if type(patch) in (patches.Arc, patches.Wedge) and moves(patch.theta1, patch.theta2):
        raise Unread("a moving angle on an axis of names or dates")
    path = patch.get_patch_transform().transform_path(patch.get_path())
    return outline(vertices(axes, system, flattened(path)), patch_style(patch))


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
