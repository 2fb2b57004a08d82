"""Text, annotations and their arrows."""

import re
from typing import Any

import numpy as np
from matplotlib import cbook
from matplotlib.font_manager import weight_dict
from matplotlib.patches import ArrowStyle, BoxStyle, ConnectionStyle
from matplotlib.text import Annotation
from matplotlib.transforms import Transform

from ldk.live.artists.paints import LINE_SCALE, paint, patch_style
from ldk.live.artists.placeholders import Unread, actual, actual_text, is_traced
from ldk.live.artists.places import Points, Reading, placed
from ldk.plot.layout.frame import Frame
from ldk.plot.layout.guides import rotation
from ldk.plot.scene import Element, PathData
from ldk.plot.text.label import Label, lines_of

_SHARES = {"left": 0.0, "center": 0.5, "right": 1.0, "top": 0.0, "center_baseline": 0.5, "bottom": 1.0}
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
# In em.
_PITCH, _DESCENT = 1.2, 0.28
# Pixels, and how much more than markers text is enlarged.
_SMALLEST, _GROWTH = 14, 1.25
_ALONG_AN_ARC = np.linspace(0, 1, 17)
_DOLLAR = re.compile(r"(?<!\\)\$")


def words(source: str) -> Any:
    """matplotlib's text as ours. There, any two dollars enclose maths, and a lone one is money."""
    parts = _DOLLAR.split(source.replace("\\mathdefault", "\\mathrm"))
    if not cbook.is_math_text(source):
        return actual_text("\\$".join(parts))
    return actual_text("".join(f"${p.strip()}$" if i % 2 and p.strip() else p for i, p in enumerate(parts)))


def _point(axes: Any, system: Any, xy: Any) -> Points:
    """`system` is one of `annotate`'s."""
    if isinstance(system, tuple):
        first, second = (_point(axes, each, xy) for each in system)
        return Points(first.x, second.y, (first.in_data[0], second.in_data[1]))
    system = (
        {"data": axes.transData, "axes fraction": axes.transAxes}.get(system, system)
        if isinstance(system, str)
        else system
    )
    if not isinstance(system, Transform):
        raise Unread(f"text placed in {system}")
    x, y = (
        np.ravel(axis.convert_units(value))[0]
        for axis, value in zip((axes.xaxis, axes.yaxis), xy, strict=True)
    )
    return placed(axes, system, actual(x), actual(y))


class _Block:
    """The lines of a text, and the box around them."""

    def __init__(self, text: Any, scale: float) -> None:
        weight = text.get_fontweight()
        bold = weight_dict.get(weight, weight) >= 600
        self._text, self._size = (
            text,
            np.maximum(actual(text.get_fontsize()) * min(scale * _GROWTH, 2), _SMALLEST),
        )
        self._lines = (
            [Label(row, bold) for row in lines_of(words(text.get_text()))] if text.get_text() else []
        )
        self.w = self._size * np.max(np.stack([0.0, *(line.width for line in self._lines)]))
        self.h = self._size * _PITCH * len(self._lines)
        self._style = paint("fill", text.get_color(), text.get_alpha()) | {
            "font-size": self._size,
            "font-weight": "bold" if bold else None,
            "font-style": None if text.get_fontstyle() == "normal" else "italic",
        }
        if (box := text.get_bbox_patch()) and type(box.get_boxstyle()) not in (
            BoxStyle.Square,
            BoxStyle.Round,
        ):
            raise Unread("text in a shaped box")
        self.pad = self._size * box.get_boxstyle().pad if box else 0.0

    def centre(self, x: Any, y: Any, frame: Frame | None) -> tuple[Any, Any]:
        """For text that is aligned at (x, y), and kept within the `frame`."""
        text, turn = self._text, np.radians(self._text.get_rotation())
        cos, sin = np.cos(turn), np.sin(turn)
        w, h = abs(cos) * self.w + abs(sin) * self.h, abs(sin) * self.w + abs(cos) * self.h
        across, down = 0.5 - _SHARES[text.get_ha()], 0.5 - _SHARES.get(text.get_va(), 1.0)
        lift = _DESCENT * self._size * (text.get_va() == "baseline" and bool(self._lines))
        if text.get_rotation_mode() == "anchor":
            dx, dy = across * self.w, down * self.h + lift
            x, y = x + cos * dx + sin * dy, y - sin * dx + cos * dy
        else:
            x, y = x + across * w, y + down * h + lift * cos
        if frame and self._lines:
            left, top, width, height = frame.box.inset(2 + self.pad + w / 2, 2 + self.pad + h / 2)
            return np.maximum(np.minimum(x, left + width), left), np.maximum(np.minimum(y, top + height), top)
        return x, y

    def draw(self, x: Any, y: Any) -> list[Element]:
        text, elements = self._text, []
        if self._lines and (box := text.get_bbox_patch()):
            place = {"x": x - self.w / 2 - self.pad, "y": y - self.h / 2 - self.pad}
            place |= {"width": self.w + 2 * self.pad, "height": self.h + 2 * self.pad}
            place["rx"] = self.pad * (type(box.get_boxstyle()) is BoxStyle.Round)
            elements.append(Element("rect", place | patch_style(box)))
        side = text._get_multialignment()
        for index, line in enumerate(self._lines):
            foot = y - self.h / 2 + ((index + 1) * _PITCH - _DESCENT) * self._size
            place = {"x": x + (_SHARES[side] - 0.5) * self.w, "y": foot, "text-anchor": _ANCHORS[side]}
            elements.append(line.element(place | self._style))
        if text.get_rotation():
            return [Element("g", {"transform": rotation(-text.get_rotation(), x, y)}, elements)]
        return elements


class _Arrow:
    """A `FancyArrowPatch`, between pixels. `props` are those of an annotation with no arrow style."""

    def __init__(self, patch: Any, props: dict[str, Any] | None = None) -> None:
        shape, route, self._style = patch.get_arrowstyle(), patch.get_connectionstyle(), patch_style(patch)
        is_solid = type(shape) in (ArrowStyle.Simple, ArrowStyle.Fancy)
        self._ends = "-|>" if is_solid else getattr(shape, "arrow", "?")
        if type(route) is not ConnectionStyle.Arc3 or not re.fullmatch(r"(<\|?)?-(\|?>)?", self._ends):
            raise Unread("an arrow of that style")
        size = LINE_SCALE * patch.get_mutation_scale()
        self._bend, self._gaps = route.rad, (LINE_SCALE * patch.shrinkA, LINE_SCALE * patch.shrinkB)
        self._head, self._half = max(shape.head_length * size, 10), max(shape.head_width * size, 5)
        if is_solid:
            self._style |= paint("stroke", patch.get_facecolor()) | {"stroke-width": shape.tail_width * size}
            self._half = max(shape.head_width * size / 2, 5)
        if props is not None:
            self._style["stroke-width"] = props.get("width", 4) * LINE_SCALE * 0.75
            self._head, self._half = props.get("headlength", 12) * 1.4, props.get("headwidth", 12) * 0.7
        self._is_solid = is_solid

    def draw(self, x1: Any, y1: Any, x2: Any, y2: Any, clear: Any = 0.0) -> list[Element]:
        """It starts `clear` pixels after its first point."""
        dx, dy = x2 - x1, y2 - y1
        length = np.maximum(np.hypot(dx, dy), 1e-9)
        last = np.maximum(1 - self._gaps[1] / length, 0.6)
        first = np.minimum((clear + self._gaps[0]) / length, last - np.minimum(0.2, 1 / length))

        def at(share: Any) -> tuple[Any, Any]:
            bow = 2 * share * (1 - share) * self._bend
            return x1 + share * dx - bow * dy, y1 + share * dy + bow * dx

        start, end = self._ends.split("-")
        # A filled head covers the end of the shaft.
        inset = np.minimum(0.9 * self._head / length, (last - first) / 2)
        low, high = first + inset * ("|" in start), last - inset * ("|" in end)
        shaft = PathData(*at(low + (high - low) * (_ALONG_AN_ARC if self._bend else np.array([0.0, 1.0]))))
        elements = [Element("path", {"d": shaft, **self._style, "fill": "none"})]
        for head, tip, inward in ((start, first, 1e-3), (end, last, -1e-3)):
            if head:
                (x, y), (u, v) = at(tip), at(tip + inward)
                u, v = (u - x) / np.hypot(u - x, v - y), (v - y) / np.hypot(u - x, v - y)
                back, aside = self._head * np.array([1, 0, 1]), self._half * np.array([1, 0, -1])
                barbs = PathData(x + back * u - aside * v, y + back * v + aside * u, closed="|" in head)
                own = {"stroke-dasharray": "none"} | ({} if "|" in head else {"fill": "none"})
                elements.append(Element("path", {"d": barbs, **self._style, **own}))
                if self._is_solid:
                    elements[-1].attrs["stroke-width"] = 1
        return elements


def read_arrow(patch: Any, scale: float) -> Reading:
    if patch._posA_posB is None or patch.patchA or patch.patchB:
        raise Unread("an arrow along a path, or between patches")
    arrow, ends = (
        _Arrow(patch),
        [_point(patch.axes, patch.get_data_transform(), xy) for xy in patch._posA_posB],
    )
    points = Points(np.stack([end.x for end in ends]), np.stack([end.y for end in ends]), ends[0].in_data)
    return Reading(lambda frame: arrow.draw(*ends[0].pixels(frame), *ends[1].pixels(frame)), points)


def _origin(text: Any, scale: float) -> tuple[Points, Any]:
    """The point that a text is aligned at, and its offset from there in pixels."""
    if not isinstance(text, Annotation):
        return _point(text.axes, text.get_transform(), text.get_position()), (0.0, 0.0)
    units: dict[str, float] = {
        "offset points": 1.0,
        "offset pixels": 0.72,
        "offset fontsize": text.get_fontsize(),
    }
    if isinstance(text.anncoords, str) and text.anncoords in units:
        return _point(text.axes, text.xycoords, text.xy), actual(text.xyann) * (scale * units[text.anncoords])
    return _point(text.axes, text.anncoords, text.xyann), (0.0, 0.0)


def read_text(text: Any, scale: float) -> Reading:
    if text.get_wrap() or text.get_transform_rotates_text() or not text.get_parse_math():
        raise Unread("text that wraps, turns with the data or has literal dollars")
    block, (origin, (right, up)) = _Block(text, scale), _origin(text, scale)
    x, y = (
        0.5 if in_data or is_traced(at) else at
        for at, in_data in zip(origin[:2], origin.in_data, strict=True)
    )
    is_beside = x >= 1 and text.get_ha() == "left" and not text.get_rotation()
    if not (-0.05 <= x <= 1.05 or is_beside) or not -0.05 <= y <= 1.05:
        raise Unread("text outside the axes")
    target = _point(text.axes, text.xycoords, text.xy) if isinstance(text, Annotation) else None
    arrow = None
    if target and text.arrow_patch:
        arrow = _Arrow(text.arrow_patch, None if "arrowstyle" in text.arrowprops else text.arrowprops)
    clip = text.get_annotation_clip() if target else False
    hides = clip or (clip is None and text.xycoords == "data")

    def draw(frame: Frame) -> list[Element]:
        x, y = origin.pixels(frame)
        if is_beside:
            x = frame.area.x0 + frame.area.w + frame.right_axis + 14 + block.pad
        x, y = block.centre(x + right, y - up, None if text.get_clip_on() else frame)
        elements, show = block.draw(x, y), np.isfinite(x + y)
        if target:
            tip_x, tip_y = target.pixels(frame)
            show = show & frame.covers(tip_x, tip_y) if hides else show
            if arrow:
                dx, dy = abs(tip_x - x) + 1e-9, abs(tip_y - y) + 1e-9
                inside = np.minimum((block.w / 2 + block.pad) / dx, (block.h / 2 + block.pad) / dy)
                elements = arrow.draw(x, y, tip_x, tip_y, inside * np.hypot(dx, dy)) + elements
        return [Element("g", {}, elements, show=show)]

    return Reading(draw, room=block.w + 2 * block.pad + 20 if is_beside else None)
