"""Lines and areas through a series of points."""

import numpy as np

from ldk.plot.layout.frame import Box, Frame
from ldk.plot.marks.by import read_style_by
from ldk.plot.marks.mark import Channels, Mark, declare, styled
from ldk.plot.scene import Attributes, Element, PathData
from ldk.plot.style import common_length, one_of
from ldk.plot.values import Data, Flags, Floats, Mask, Option, StandIn, Texts, take

MOST_POINTS = 20_000
_COLUMNS_PER_PIXEL = 4
_LINE: Attributes = {"fill": "none", "stroke_width": 3, "stroke_linejoin": "round"}


@declare(Channels(x="x", y="y", key="line", grouped=False))
def path(mark: Mark, /, x: Data, y: Data, *, by: Option = None, **attrs: Option) -> None:
    """A line through the points, broken where a value is not finite. Each category of `by` has its own."""
    coloring = read_style_by(mark, by, attrs, **_LINE)
    colors = mark.style.pop("stroke") if by is not None else ""
    xs, ys = mark.series(*mark.place({"by": colors}, x=x, y=y))
    if by is None:
        _line(mark, xs, ys)
    elif coloring.numbers is None:
        for members, color in coloring.groups:
            own_x, own_y = _only(xs, members), _only(ys, members)
            _line(mark, own_x, own_y, np.any(np.isfinite(own_x)), stroke=color)
    else:
        _graded(mark, xs, ys, *np.broadcast_arrays(coloring.numbers, colors, xs)[:2])


@declare(Channels(x="x", y="y", key="line", family="path", grouped=False))
def step(mark: Mark, /, x: Data, y: Data, *, where: str = "post", **attrs: Option) -> None:
    """A staircase: each y holds after its x ("post"), before it ("pre") or around it ("mid").

    With one more x than y, the x are the edges of the steps.
    """
    one_of("where", where, ("post", "pre", "mid"))
    [xs], [ys] = mark.place({}, x=x), mark.place({}, y=y)
    if not (xs.ndim and ys.ndim and len(xs) == len(ys) + 1):
        common_length("step()", {"x": xs, "y": ys})
        xs, ys = mark.series(xs, ys)
        inner = {"post": xs[1:], "pre": xs[:-1]}[where] if where != "mid" else (xs[1:] + xs[:-1]) / 2
        # A step before a gap ends as the last one does.
        ys = np.where(np.isnan(xs), np.nan, ys)
        xs = np.concatenate([xs[:1], np.where(np.isnan(inner), xs[:-1], inner), xs[-1:]])
    corners = np.arange(2 * len(ys))
    mark.read_style(attrs, **_LINE)
    xs, ys = mark.series(xs[(corners + 1) // 2], ys[corners // 2])
    _line(mark, xs, ys)


@declare(Channels(x="x", y="y base", key="rect", grouped=False))
def fill(mark: Mark, /, x: Data, y: Data, base: Data = 0, **attrs: Option) -> None:
    """The area between a curve and `base`, a level or a second curve."""
    _area(mark, attrs, *mark.place({}, x=x, y=y, base=base))


@declare(Channels(x="x", y="low high", key="rect", family="fill", grouped=False))
def band(mark: Mark, /, x: Data, low: Data, high: Data, **attrs: Option) -> None:
    """The area between two curves, such as a confidence band."""
    xs, lows, highs = mark.place({}, x=x, low=low, high=high)
    _area(mark, attrs, xs, highs, lows)


def _line(mark: Mark, x: Floats, y: Floats, show: Flags = True, **own: str) -> None:
    # Round caps would close the gaps of a dashed line.
    mark.style.setdefault("stroke-linecap", "butt" if "stroke-dasharray" in mark.style else "round")
    style = mark.style | own
    mark.draw(lambda f: [Element("path", {"d": thinned(f.x(x), f.y(y), None, f.area), **style}, show=show)])


def _only(values: Floats, members: Mask) -> Floats:
    """The members' values. If their number moves, NaN makes up the length."""
    members = np.broadcast_to(members, values.shape)
    if not isinstance(members, StandIn):
        return values[members]
    first = take(values, np.argsort(~members, kind="stable"))
    return np.where(np.arange(len(values)) < members.sum(), first, np.nan)


def _graded(mark: Mark, x: Floats, y: Floats, numbers: Floats, colors: Texts) -> None:
    """A segment in each point's colour. A step from one run of a number to the next starts a new line."""
    same = np.concatenate([[False], numbers[1:] == numbers[:-1], [False]])
    joined = same[1:-1] | ~(same[:-2] & same[2:])
    style = {**mark.style, "stroke": colors[:-1]}

    def draw(frame: Frame) -> list[Element]:
        ends = [np.stack([values[:-1], values[1:]], axis=1) for values in (frame.x(x), frame.y(y))]
        show = joined & np.isfinite(ends[0] + ends[1]).all(axis=1)
        return [styled("path", {"d": PathData(*ends)}, style, show, np.inf)]

    mark.draw(draw)


def _area(mark: Mark, attrs: dict[str, Option], x: Floats, y: Floats, base: Floats) -> None:
    style = mark.read_style(attrs, stroke="none")
    mark.fade(attrs)
    x, y, _ = mark.series(x, y, base)

    def draw(frame: Frame) -> list[Element]:
        floor = frame.y(base) if base.ndim else frame.y.clamped(base)
        if base.ndim and frame.y.has_floor:
            floor = np.where(base <= frame.y.scale.floor, frame.y.start, floor)
        return [Element("path", {"d": thinned(frame.x(x), frame.y(y), floor, frame.area), **style})]

    mark.draw(draw)


def thinned(x: Floats, y: Floats, base: Floats | None, area: Box) -> PathData:
    """Of each run of points within one narrow column, keep the first, last, lowest and highest."""
    if len(x) <= MOST_POINTS:
        return PathData(x, y, base)
    x, curves = np.asarray(x), [np.asarray(curve) for curve in (y, base) if curve is not None and curve.ndim]
    beside = np.clip(x, float(area.x0) - 20, float(area.x0 + area.w) + 20)
    finite = np.isfinite([x, *curves]).all(axis=0)
    column = np.where(finite, np.floor(beside * _COLUMNS_PER_PIXEL), -1e9)
    begins = np.concatenate([[True], column[1:] != column[:-1]])
    starts, run = np.flatnonzero(begins), np.cumsum(begins) - 1
    keep = begins | np.roll(begins, -1)
    for curve in curves:
        for extreme in (np.minimum, np.maximum):
            hits = np.flatnonzero(curve == extreme.reduceat(curve, starts)[run])
            keep[hits[np.diff(run[hits], prepend=-1) > 0]] = True
    return PathData(x[keep], curves[0][keep], curves[1][keep] if curves[1:] else base)
