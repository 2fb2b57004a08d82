"""A vector field."""

from typing import Any

import numpy as np

from ldk.plot import data
from ldk.plot.layout.frame import Frame
from ldk.plot.marks.by import read_style_by
from ldk.plot.marks.mark import Channels, Mark, declare, styled
from ldk.plot.scales.axis import Axis
from ldk.plot.scene import Element, PathData
from ldk.plot.values import Data, Floats, Option, as_array, require

# An arrow's corners, from its tail round by its tip: in lengths of the arrow and of its head, and in
# widths of its shaft to the side.
_ALONG, _BACK = np.array([0.0, 1, 1, 1, 1, 1, 0]), np.array([0.0, 0.85, 1, 0, 1, 0.85, 0])
_ASIDE = np.array([0.5, 0.5, 1.9, 0, -1.9, -0.5, -0.5])
_HEAD = 4.2
# In spacings of the points. A fitted arrow is cut to this.
_LONGEST = 1.5
_KEY = np.column_stack([5 * _ALONG - 2.5 - 0.5 * _HEAD * _BACK, 0.5 * _ASIDE])


@declare(Channels(x="x", y="y", key="circle", sets_ticks=True, grouped=False))
def quiver(
    mark: Mark,
    /,
    x: Data,
    y: Data,
    u: Data,
    v: Data,
    *,
    scale: Option = None,
    lw: Option = None,
    by: Option = None,
    **attrs: Option,
) -> None:
    """An arrow along (u, v) from each point. It is `scale` times that long, or else fitted to the spacing."""
    x, y, u, v, by = _flat(x, y, u, v, by)
    read_style_by(mark, by, attrs)
    mark.corners = _KEY
    us, vs = data.numbers("u in quiver()", u), data.numbers("v in quiver()", v)
    xs, ys = mark.read({"u": us, "v": vs, **mark.style}, x=x, y=y)
    xs, ys, us, vs = np.broadcast_arrays(*map(np.atleast_1d, (xs, ys, us, vs)))
    if not xs.size:
        return
    show = np.isfinite(xs + ys + us + vs)
    count = np.maximum(np.isfinite(xs + ys).sum(), 1)
    factor = None if scale is None else data.number("scale", scale)
    width = None if lw is None else data.number("lw", lw)
    if factor is not None:
        require(factor > 0, "scale must be above 0")
    for axis, tails, parts in ((mark.x, xs, us), (mark.y, ys, vs)):
        axis.snaps = False
        mark.fit(axis, *(_padded(axis, tails, count) if factor is None else (tails, tails + factor * parts)))

    def draw(frame: Frame) -> list[Element]:
        left, top = frame.x(xs), frame.y(ys)
        spacing = _spacing(frame, left, top, count)
        if factor is None:
            dx, dy = us * frame.x.rate(xs), vs * frame.y.rate(ys)
            lengths = np.where(show, np.hypot(dx, dy), 0.0)
            stretch = spacing * np.minimum(0.9 / _reference(lengths, show.sum()), _LONGEST / lengths)
            dx, dy = dx * stretch, dy * stretch
        else:
            dx, dy = frame.x(xs + factor * us) - left, frame.y(ys + factor * vs) - top
        shaft = np.clip(spacing / 13, 0.8, 3) if width is None else width
        length = np.hypot(dx, dy)
        # A short arrow shrinks as a whole, so that it keeps its head.
        unit = np.minimum(shaft, length / (1.4 * _HEAD)) / length
        along, aside = _ALONG - unit[:, None] * (_HEAD * _BACK), unit[:, None] * _ASIDE
        corners_x = left[:, None] + dx[:, None] * along - dy[:, None] * aside
        corners_y = top[:, None] + dy[:, None] * along + dx[:, None] * aside
        visible = np.isfinite(length) & (length > 0.05)
        return [styled("path", {"d": PathData(corners_x, corners_y)}, mark.style, visible, np.inf)]

    mark.draw(draw)


def _flat(x: Any, y: Any, u: Any, v: Any, by: Any) -> list[Any]:
    """Matrices as columns. Beside them, a flat x and y are the places of their columns and rows."""
    given = [x, y, u, v, by]
    shapes = [as_array(value, None).shape for value in given]
    if (shape := next((shape for shape in shapes if len(shape) == 2), None)) is None:
        return given
    arrays = [as_array(value, None) for value in given]
    if len(shapes[1]) == 1:
        arrays[1] = arrays[1][:, None]
    try:
        flat = [np.broadcast_to(array, shape).ravel() for array in arrays]
    except ValueError:
        found = ", ".join(f"{name} is {shape}" for name, shape in zip("xyuv", shapes, strict=False))
        raise ValueError(f"quiver() needs one vector for each point, but the shape of {found}") from None
    return [*flat[:4], None if by is None else flat[4]]


def _padded(axis: Axis, places: Floats, count: int) -> tuple[Floats, Floats]:
    """The extent of the tails, with room for one more arrow on each side."""
    low, high = data.finite_extent(axis.scale.forward(places))
    room = (high - low) / np.maximum(np.sqrt(count) - 1, 1)
    return axis.scale.backward(low - room), axis.scale.backward(high + room)


def _reference(lengths: Floats, count: int) -> Any:
    """The length that fills the spacing. A few huge ones, as beside a point charge, must not set it."""
    usual = np.where(np.arange(len(lengths)) < len(lengths) - count // 25, np.sort(lengths), 0.0)
    return np.minimum(lengths.max(), 3 * usual.sum() / np.maximum(count, 1))


def _spacing(frame: Frame, left: Floats, top: Floats, count: int) -> Any:
    """Pixels between neighbours, if the points are spread evenly over an area or along a line."""
    (x1, x2), (y1, y2) = data.finite_extent(left), data.finite_extent(top)
    over_area = np.sqrt((x2 - x1) * (y2 - y1)) / np.maximum(np.sqrt(count) - 1, 1)
    spacing = np.fmax(over_area, np.hypot(x2 - x1, y2 - y1) / count)
    most = np.minimum(frame.area.w, frame.area.h) / 4
    return np.where(spacing > 0, np.minimum(spacing, most), most)
