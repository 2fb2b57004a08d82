"""Dots and text. They are never cut: one is drawn whole or, if its point is out of view, not at all."""

from typing import Any

import numpy as np

from ldk.plot import data
from ldk.plot.color import C, text_shade
from ldk.plot.frame import Frame
from ldk.plot.guides import rotation
from ldk.plot.label import Label, Labels, as_text, is_bold, lines_of
from ldk.plot.marks.surface import Surface, styled
from ldk.plot.scene import Element
from ldk.plot.style import one_of

_SHARE_BEFORE_ANCHOR = {"start": 0.0, "middle": 0.5, "end": 1.0}
_LINE_HEIGHT = 1.36


class Points(Surface):
    def dot(self, x: Any, y: Any, r: Any = 5, *, label: Any = None, **attrs: Any) -> None:
        """Circles of radius `r` pixels."""
        style = self._style("dot", attrs, "fill")
        r = np.maximum(data.numbers("r", r), 0.0)
        x, y = self._place("dot", {"x": x}, {"y": y}, {"r": r, **style})

        def draw(frame: Frame) -> list[Element]:
            cx, cy = frame.x(x), frame.y(y)
            return [
                styled("circle", {"cx": cx, "cy": cy, "r": r}, style, frame.x.covers(cx) & frame.y.covers(cy))
            ]

        self._draw(draw, clipped=False)
        self._list(label, "circle", style)

    def text(
        self,
        x: Any,
        y: Any,
        text: Any,
        *,
        dx: Any = 0,
        dy: Any = 0,
        anchor: Any = "start",
        size: Any = None,
        weight: Any = None,
        angle: Any = None,
        **attrs: Any,
    ) -> None:
        """Text with its baseline at a point, moved by (dx, dy) pixels and kept within the panel."""
        size = self.font_size if size is None else size
        style = self._style(
            "text", attrs, "fill", fill=C.ink, font_size=size, font_weight=weight, text_anchor=anchor
        )
        style["fill"] = text_shade(style["fill"])
        size, anchor = data.numbers("size", style["font-size"]), style["text-anchor"]
        if isinstance(anchor, str):
            share = _SHARE_BEFORE_ANCHOR[one_of("anchor", anchor, _SHARE_BEFORE_ANCHOR)]
        else:
            share = (anchor == "middle") * 0.5 + (anchor == "end") * 1.0
        dx, dy = data.numbers("dx", dx), data.numbers("dy", dy)
        angle = None if angle is None else data.numbers("angle", angle)
        text, bold = as_text(text), is_bold(style.get("font-weight"))
        others = {"text": text, "dx": dx, "dy": dy, "angle": angle, **style}
        x, y = self._place("text", {"x": x}, {"y": y}, others)
        count = next((len(value) for value in (x, y, *others.values()) if getattr(value, "ndim", 0)), None)
        lines: list[Label | Labels]
        if getattr(text, "ndim", 0):
            lines = [Labels(text, bold)]
        else:
            lines = [
                Label(line, bold) if count is None else Labels([line] * count, bold)
                for line in lines_of(text)
            ]

        def draw(frame: Frame) -> list[Element]:
            box, elements = frame.box, []
            left, baseline = frame.x(x), frame.y(y)
            show = (abs(left - (box.x0 + box.w / 2)) <= box.w / 2) & (
                abs(baseline - (box.y0 + box.h / 2)) <= box.h / 2
            )
            left, baseline = left + dx, baseline + dy
            turn = {} if angle is None else {"transform": rotation(angle, left, baseline)}
            upright = not turn and "transform" not in style
            if upright:
                baseline = np.maximum(baseline, box.y0 + size * 1.1)
            for index, line in enumerate(lines):
                place = {"x": left, "y": baseline + index * _LINE_HEIGHT * size if index else baseline}
                if upright:
                    width = (line.width if isinstance(line, Label) else line.widths) * size
                    start = np.maximum(
                        np.minimum(left - share * width, box.x0 + box.w - 2 - width), box.x0 + 2
                    )
                    place["x"] = start + share * width
                shared = {**place, **turn, **style}
                elements += (
                    [line.element(shared, show)] if isinstance(line, Label) else line.elements(shared, show)
                )
            return elements

        self._draw(draw, clipped=False)
