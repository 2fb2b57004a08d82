"""Lines and areas through a series of points."""

from typing import Any

import numpy as np

from ldk.plot.frame import Frame
from ldk.plot.marks.surface import Surface
from ldk.plot.scene import Element
from ldk.plot.style import common_length, one_of
from ldk.plot.thin import thinned


def _series(mark: str, style: dict[str, Any], *columns: Any) -> list[Any]:
    """The columns as arrays of one length, for a mark that has one style throughout."""
    for name, value in style.items():
        if getattr(value, "ndim", 0):
            raise ValueError(f"{mark}() draws one shape, so {name} takes one value: seg() takes one for each")
    length = next((len(column) for column in columns if column.ndim), 1)
    return [column if column.ndim else column + np.zeros(length) for column in columns]


class Curves(Surface):
    def path(self, x: Any, y: Any, *, label: Any = None, **attrs: Any) -> None:
        """A line through the points, broken where a value is not finite."""
        x, y = self._place("path", {"x": x}, {"y": y}, {})
        self._line("path", x, y, label, attrs)

    def step(self, x: Any, y: Any, *, where: str = "post", label: Any = None, **attrs: Any) -> None:
        """A staircase: each y holds after its x ("post"), before it ("pre") or around it ("mid").

        With one more x than y, the x are the edges of the steps.
        """
        one_of("where", where, ("post", "pre", "mid"))
        [x], [y] = self._place("step", {"x": x}, {}, {}), self._place("step", {}, {"y": y}, {})
        if not (x.ndim and y.ndim and len(x) == len(y) + 1):
            common_length("step()", {"x": x, "y": y})
            x, y = _series("step", {}, x, y)
            inner = {"post": x[1:], "pre": x[:-1]}[where] if where != "mid" else (x[1:] + x[:-1]) / 2
            x = np.concatenate([x[:1], inner, x[-1:]])
        corners = np.arange(2 * len(y))
        self._line("step", x[(corners + 1) // 2], y[corners // 2], label, attrs)

    def _line(self, mark: str, x: Any, y: Any, label: Any, attrs: dict[str, Any]) -> None:
        style = self._style(mark, attrs, "stroke", fill="none", stroke_width=3, stroke_linejoin="round")
        # Round caps would close the gaps of a dashed line.
        style.setdefault("stroke-linecap", "butt" if "stroke-dasharray" in style else "round")
        x, y = _series(mark, style, x, y)
        self._draw(lambda f: [Element("path", {"d": thinned(f.x(x), f.y(y), None, f.area), **style})])
        self._list(label, "line", style)

    def fill(self, x: Any, y: Any, base: Any = 0, *, label: Any = None, **attrs: Any) -> None:
        """The area between a curve and `base`, a level or a second curve."""
        x, y, base = self._place("fill", {"x": x}, {"y": y, "base": base}, {})
        self._area("fill", x, y, base, label, attrs)

    def band(self, x: Any, low: Any, high: Any, *, label: Any = None, **attrs: Any) -> None:
        """The area between two curves, such as a confidence band."""
        x, low, high = self._place("band", {"x": x}, {"low": low, "high": high}, {})
        self._area("band", x, high, low, label, attrs)

    def _area(self, mark: str, x: Any, y: Any, base: Any, label: Any, attrs: dict[str, Any]) -> None:
        style = self._style(mark, attrs, "fill", stroke="none")
        if attrs.get("fill") is None and "opacity" not in style:
            style.setdefault("fill-opacity", 0.22)
        x, y, *_ = _series(mark, style, x, y, base)

        def draw(frame: Frame) -> list[Element]:
            floor = frame.y(base) if base.ndim else frame.y.clamped(base)
            if base.ndim and frame.y.log:
                floor = np.where(base <= 0, frame.y.start, floor)
            return [Element("path", {"d": thinned(frame.x(x), frame.y(y), floor, frame.area), **style})]

        self._draw(draw)
        self._list(label, "rect", style)
