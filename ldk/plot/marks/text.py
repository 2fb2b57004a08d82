"""Text. It is never cut: it is drawn whole or, if its point is out of view, not at all."""

import functools

import numpy as np

from ldk.plot import data
from ldk.plot.color import C, text_shade
from ldk.plot.layout.frame import Frame
from ldk.plot.layout.guides import rotation
from ldk.plot.layout.header import LINE_HEIGHT
from ldk.plot.marks.handle import Drag, Grip, add_handles, ring
from ldk.plot.marks.mark import Channels, Mark, declare
from ldk.plot.scene import Element
from ldk.plot.style import common_length, one_of
from ldk.plot.text.drawing import anchor_share
from ldk.plot.text.label import Label, Labels, as_text, is_bold, lines_of
from ldk.plot.values import Data, Numbers, Option


@declare(Channels(x="x", y="y", text="text", grouped=False))
def text(
    mark: Mark,
    /,
    x: Data,
    y: Data,
    text: Data,
    *,
    dx: Data = 0,
    dy: Data = 0,
    anchor: Data = "start",
    size: Option = None,
    weight: Option = None,
    angle: Option = None,
    drag: Drag = None,
    **attrs: Option,
) -> None:
    """Text with its baseline at a point, moved by (dx, dy) pixels and kept within the panel."""
    size = mark.panel.font_size if size is None else size
    style = mark.read_style(attrs, fill=C.ink, font_size=size, font_weight=weight, text_anchor=anchor)
    style["fill"] = text_shade(style["fill"])
    em, side = data.numbers("size", style["font-size"]), style["text-anchor"]
    if isinstance(side, str):
        one_of("anchor", side, ("start", "middle", "end"))
    share = anchor_share(side)
    right, down = data.numbers("dx", dx), data.numbers("dy", dy)
    degrees = None if angle is None else data.numbers("angle", angle)
    words, bold = as_text(text), is_bold(style.get("font-weight"))
    others = {"text": words, "dx": right, "dy": down, "angle": degrees, **style}
    xs, ys = mark.place(others, x=x, y=y)
    count = common_length("text()", {"x": xs, "y": ys, **others})
    lines: list[Label | Labels]
    if getattr(words, "ndim", 0):
        lines = [Labels(words, bold)]
    else:
        lines = [
            Label(row, bold) if count is None else Labels([row] * count, bold) for row in lines_of(words)
        ]

    def draw(frame: Frame) -> list[Element]:
        (x0, y0, w, h), elements = frame.box, []
        left, baseline = frame.x(xs), frame.y(ys)
        show = (abs(left - (x0 + w / 2)) <= w / 2) & (abs(baseline - (y0 + h / 2)) <= h / 2)
        left, baseline = left + right, baseline + down
        turn = {} if degrees is None else {"transform": rotation(degrees, left, baseline)}
        if upright := not turn and "transform" not in style:
            baseline = np.maximum(baseline, y0 + em * (1.1 + lines[0].above))
        for index, line in enumerate(lines):
            if index:
                baseline = baseline + (lines[index - 1].below + LINE_HEIGHT + line.above) * em
            place = {"x": left, "y": baseline}
            if upright:
                width = _width(line) * em
                start = np.maximum(np.minimum(left - share * width, x0 + w - 2 - width), x0 + 2)
                place["x"] = start + share * width
            attrs = {**place, **turn, **style}
            elements += [line.element(attrs, show)] if isinstance(line, Label) else line.elements(attrs, show)
        return elements

    def grip() -> Grip:
        if degrees is not None:
            return ring(0)._replace(dx=right, dy=down, in_margins=True)
        w, below = functools.reduce(np.maximum, map(_width, lines)) * em, (len(lines) - 1) * LINE_HEIGHT * em
        return Grip(w + em, below + 1.6 * em, right + (0.5 - share) * w, down + below / 2 - 0.35 * em, True)

    mark.draw(draw, clipped=False)
    add_handles(mark, drag, xs, ys, grip)


def _width(line: Label | Labels) -> Numbers:
    """In em."""
    width: Numbers = line.width if isinstance(line, Label) else line.widths
    return width
