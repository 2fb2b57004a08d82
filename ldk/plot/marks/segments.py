"""Straight lines: segments, rules, error bars, arrows and spikes."""

from typing import Any

import numpy as np

from ldk.plot import data
from ldk.plot.color import C
from ldk.plot.frame import Frame
from ldk.plot.label import item_of
from ldk.plot.marks.surface import Surface, styled
from ldk.plot.scene import Element, PathData
from ldk.plot.style import common_length

# An arrowhead's length over its half-width.
_HEAD_LENGTH = 1.7


def _line(x1: Any, y1: Any, x2: Any, y2: Any, style: dict[str, Any], show: Any = True) -> Element:
    return styled("line", {"x1": x1, "y1": y1, "x2": x2, "y2": y2}, style, show)


def _triangles(*corners: Any) -> Any:
    """One coordinate of a path that visits each triangle's corners and then breaks."""
    columns = np.broadcast_arrays(*(np.atleast_1d(corner) for corner in (*corners, np.nan)))
    return np.stack(columns, axis=1).ravel()


class Segments(Surface):
    def seg(self, x1: Any, y1: Any, x2: Any, y2: Any, *, label: Any = None, **attrs: Any) -> None:
        """Segments from (x1, y1) to (x2, y2)."""
        style = self._style("seg", attrs, "stroke", stroke=C.ink, stroke_width=2)
        x1, x2, y1, y2 = self._place("seg", {"x1": x1, "x2": x2}, {"y1": y1, "y2": y2}, style)
        self._draw(
            lambda f: [_line(f.x.reaching(x1), f.y.reaching(y1), f.x.reaching(x2), f.y.reaching(y2), style)]
        )
        self._list(label, "line", style)

    def vline(self, x: Any, *, label: Any = None, **attrs: Any) -> None:
        """Vertical lines across the plot."""
        style = self._style("vline", attrs, "stroke", stroke=C.grey, stroke_width=1.6)
        [x] = self._place("vline", {"x": x}, {}, style)
        self._draw(lambda f: [_line(at := f.x(x), f.y.start, at, f.y.end, style)])
        self._list(label, "line", style)

    def hline(self, y: Any, *, label: Any = None, **attrs: Any) -> None:
        """Horizontal lines across the plot."""
        style = self._style("hline", attrs, "stroke", stroke=C.grey, stroke_width=1.6)
        [y] = self._place("hline", {}, {"y": y}, style)
        self._draw(lambda f: [_line(f.x.start, at := f.y(y), f.x.end, at, style)])
        self._list(label, "line", style)

    def errorbar(
        self,
        x: Any,
        low: Any,
        high: Any,
        *,
        horizontal: bool = False,
        cap: Any = 6,
        label: Any = None,
        **attrs: Any,
    ) -> None:
        """Intervals from `low` to `high` at each x, or at each y if `horizontal`. A cut end has no cap."""
        style = self._style("errorbar", attrs, "stroke", stroke_width=2.5)
        cap, ends = data.numbers("cap", cap), {"low": low, "high": high}
        if horizontal:
            low, high, x = self._place("errorbar", ends, {"x": x}, {"cap": cap, **style})
        else:
            x, low, high = self._place("errorbar", {"x": x}, ends, {"cap": cap, **style})

        def line(across1: Any, along1: Any, across2: Any, along2: Any, show: Any = True) -> Element:
            if horizontal:
                return _line(along1, across1, along2, across2, style, show)
            return _line(across1, along1, across2, along2, style, show)

        def draw(frame: Frame) -> list[Element]:
            across, along = (frame.y, frame.x) if horizontal else (frame.x, frame.y)
            at, start, end = across(x), along.clamped(low), along.clamped(high)
            show = across.covers(at) & ~np.isnan(start + end)
            caps = [
                line(at - cap, tip, at + cap, tip, show & along.covers(along(value)))
                for tip, value in ((start, low), (end, high))
            ]
            return [line(at, start, at, end, show), *caps]

        self._draw(draw, clipped=False)
        self._list(label, "line", style)

    def arrow(
        self, x1: Any, y1: Any, x2: Any, y2: Any, *, head: Any = 7, label: Any = None, **attrs: Any
    ) -> None:
        """Arrows from (x1, y1) to (x2, y2). `head` is half the head's width in pixels."""
        style = self._style("arrow", attrs, "stroke", stroke=C.ink, stroke_width=2.5)
        head = data.numbers("head", head)
        ends = self._place("arrow", {"x1": x1, "x2": x2}, {"y1": y1, "y2": y2}, {"head": head, **style})
        self._arrows(ends, head, label, style)

    def spike(self, x: Any, mass: Any, *, head: Any = 8, label: Any = None, **attrs: Any) -> None:
        """Point masses, as upright arrows of height `mass`."""
        style = self._style("spike", attrs, "stroke", stroke=C.ink, stroke_width=4)
        head = data.numbers("head", head)
        x, foot, mass = self._place("spike", {"x": x}, {"foot": 0, "mass": mass}, {"head": head, **style})
        self._arrows([x, x, foot, mass], head, label, style)

    def _arrows(self, ends: list[Any], head: Any, label: Any, style: dict[str, Any]) -> None:
        def geometry(frame: Frame) -> tuple[Any, ...]:
            """The tail, the tip, and the vector along the head, which is never longer than the arrow."""
            x1, x2 = frame.x.reaching(ends[0]), frame.x(ends[1])
            y1, y2 = frame.y.reaching(ends[2]), frame.y(ends[3])
            share = np.minimum(head * _HEAD_LENGTH / np.maximum(np.hypot(x2 - x1, y2 - y1), 1e-9), 1.0)
            return x1, y1, x2, y2, (x2 - x1) * share, (y2 - y1) * share

        def shafts(frame: Frame) -> list[Element]:
            x1, y1, x2, y2, dx, dy = geometry(frame)
            return [_line(x1, y1, x2 - 0.9 * dx, y2 - 0.9 * dy, style)]

        def heads(frame: Frame) -> list[Element]:
            _, _, x, y, dx, dy = geometry(frame)
            x = np.where(frame.x.covers(x) & frame.y.covers(y), x, np.nan)
            side_x, side_y = dy / _HEAD_LENGTH, dx / _HEAD_LENGTH
            xs = _triangles(x - dx + side_x, x, x - dx - side_x)
            ys = _triangles(y - dy - side_y, y, y - dy + side_y)
            paint = {"fill": style["stroke"], "fill-opacity": style.get("stroke-opacity")}
            paint["opacity"] = style.get("opacity")
            count = common_length("arrow()", paint)
            if count is None:
                return [Element("path", {"d": PathData(xs, ys), **paint})]
            xs, ys = (np.broadcast_to(values.reshape(-1, 4), (count, 4)) for values in (xs, ys))
            return [
                Element("path", {"d": PathData(xs[i], ys[i]), **{k: item_of(v, i) for k, v in paint.items()}})
                for i in range(count)
            ]

        self._draw(shafts)
        self._draw(heads, clipped=False)
        self._list(label, "line", style)
