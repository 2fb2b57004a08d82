"""Straight lines: segments, rules, error bars, arrows and spikes."""

import numpy as np

from ldk.plot import data
from ldk.plot.color import C
from ldk.plot.layout.frame import Frame
from ldk.plot.marks.handle import Drag, add_handles, add_rule_handles, ring
from ldk.plot.marks.mark import Channels, Mark, declare, styled
from ldk.plot.scene import Element, PathData
from ldk.plot.values import Data, Flags, Floats, Numbers, Option

# An arrowhead's length over its half-width.
_HEAD_LENGTH = 1.7


def _line(mark: Mark, x1: Numbers, y1: Numbers, x2: Numbers, y2: Numbers, show: Flags = True) -> Element:
    return styled("line", {"x1": x1, "y1": y1, "x2": x2, "y2": y2}, mark.style, show)


@declare(Channels(x="x1 x2", y="y1 y2", key="line"))
def seg(mark: Mark, /, x1: Data, y1: Data, x2: Data, y2: Data, **attrs: Option) -> None:
    """Segments from (x1, y1) to (x2, y2)."""
    a, b, c, d = mark.place(mark.read_style(attrs, stroke=C.ink, stroke_width=2), x1=x1, x2=x2, y1=y1, y2=y2)
    mark.draw(lambda f: [_line(mark, f.x.reaching(a), f.y.reaching(c), f.x.reaching(b), f.y.reaching(d))])


@declare(Channels(x="x", key="line"))
def vline(mark: Mark, /, x: Data, *, drag: Drag = None, **attrs: Option) -> None:
    """Vertical lines across the plot."""
    [xs] = mark.place(mark.read_style(attrs, stroke=C.grey, stroke_width=1.6), x=x)
    mark.draw(lambda f: [_line(mark, at := f.x(xs), f.y.start, at, f.y.end)])
    add_rule_handles(mark, drag, x=xs)


@declare(Channels(y="y", key="line"))
def hline(mark: Mark, /, y: Data, *, drag: Drag = None, **attrs: Option) -> None:
    """Horizontal lines across the plot."""
    [ys] = mark.place(mark.read_style(attrs, stroke=C.grey, stroke_width=1.6), y=y)
    mark.draw(lambda f: [_line(mark, f.x.start, at := f.y(ys), f.x.end, at)])
    add_rule_handles(mark, drag, y=ys)


@declare(Channels(x="x", y="low high", key="line"))
def errorbar(
    mark: Mark, /, x: Data, low: Data, high: Data, *, horizontal: bool = False, cap: Data = 6, **attrs: Option
) -> None:
    """Intervals from `low` to `high` at each x, or at each y if `horizontal`. A cut end is an arrow."""
    style, half = mark.read_style(attrs, stroke_width=2.5), data.numbers("cap", cap)
    xs, lows, highs = mark.place({"cap": half, **style}, bool(horizontal), x=x, low=low, high=high)

    def line(across1: Floats, along1: Floats, across2: Floats, along2: Floats, show: Flags) -> Element:
        if horizontal:
            return _line(mark, along1, across1, along2, across2, show)
        return _line(mark, across1, along1, across2, along2, show)

    def draw(frame: Frame) -> list[Element]:
        across, along = (frame.y, frame.x) if horizontal else (frame.x, frame.y)
        at, start, end = across(xs), along.clamped(lows), along.clamped(highs)
        show = across.covers(at) & ~np.isnan(start + end)
        parts = [line(at, start, at, end, show)]
        for tip, value in ((start, lows), (end, highs)):
            in_view = along.covers(along(value))
            parts.append(line(at - half, tip, at + half, tip, show & in_view))
            # The head stands on the edge of the plot, and points out of it.
            size = np.maximum(half, 4.5) * np.sign(2 * tip - along.start - along.end)
            sides, lengths = _corners(at - size, at, at + size), _corners(tip - size, tip + size, tip - size)
            head_x, head_y = np.broadcast_arrays(*((lengths, sides) if horizontal else (sides, lengths)))
            parts.append(_heads(mark, head_x, head_y, show & ~in_view))
        return parts

    mark.draw(draw, clipped=False)


@declare(Channels(x="x1 x2", y="y1 y2", key="line"))
def arrow(
    mark: Mark,
    /,
    x1: Data,
    y1: Data,
    x2: Data,
    y2: Data,
    *,
    head: Data = 7,
    drag: Drag = None,
    **attrs: Option,
) -> None:
    """Arrows from (x1, y1) to (x2, y2). `head` is half the head's width in pixels."""
    style, half = mark.read_style(attrs, stroke=C.ink, stroke_width=2.5), data.numbers("head", head)
    ends = mark.place({"head": half, **style}, x1=x1, x2=x2, y1=y1, y2=y2)
    _arrows(mark, ends, half)
    add_handles(mark, drag, ends[1], ends[3], lambda: ring(half))


@declare(Channels(x="x", y="mass", key="line"))
def spike(mark: Mark, /, x: Data, mass: Data, *, head: Data = 8, **attrs: Option) -> None:
    """Point masses, as upright arrows of height `mass`."""
    style, half = mark.read_style(attrs, stroke=C.ink, stroke_width=4), data.numbers("head", head)
    xs, feet, tips = mark.place({"head": half, **style}, x=x, foot=0, mass=mass)
    _arrows(mark, [xs, xs, feet, tips], half)


def _corners(*values: Floats) -> Floats:
    """One coordinate of the corners of shapes, with a row for each shape."""
    return np.stack(np.broadcast_arrays(*map(np.atleast_1d, values)), axis=1)


def _heads(mark: Mark, x: Floats, y: Floats, show: Flags) -> Element:
    names = {"fill": "stroke", "fill-opacity": "stroke-opacity", "opacity": "opacity"}
    paint = {name: mark.style.get(source) for name, source in names.items()}
    return Element("path", {"d": PathData(x, y), **paint}, show=show)


def _arrows(mark: Mark, ends: list[Floats], head: Floats) -> None:
    def geometry(frame: Frame) -> tuple[Floats, ...]:
        """The tail, the tip, and the vector along the head, which is never longer than the arrow."""
        x1, x2, y1, y2 = (
            frame.x.reaching(ends[0]),
            frame.x(ends[1]),
            frame.y.reaching(ends[2]),
            frame.y(ends[3]),
        )
        share = np.minimum(head * _HEAD_LENGTH / np.maximum(np.hypot(x2 - x1, y2 - y1), 1e-9), 1.0)
        return x1, y1, x2, y2, (x2 - x1) * share, (y2 - y1) * share

    def shafts(frame: Frame) -> list[Element]:
        x1, y1, x2, y2, dx, dy = geometry(frame)
        return [_line(mark, x1, y1, x2 - 0.9 * dx, y2 - 0.9 * dy)]

    def heads(frame: Frame) -> list[Element]:
        _, _, x, y, dx, dy = geometry(frame)
        xs = _corners(x - dx + dy / _HEAD_LENGTH, x, x - dx - dy / _HEAD_LENGTH)
        ys = _corners(y - dy - dx / _HEAD_LENGTH, y, y - dy + dx / _HEAD_LENGTH)
        return [_heads(mark, xs, ys, frame.covers(x, y) & np.isfinite(dx + dy))]

    mark.draw(shafts)
    mark.draw(heads, clipped=False)
