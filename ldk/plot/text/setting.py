"""Lays a formula out in em, with y upwards. Widths may be traced, but heights never are."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ldk.plot.text import brackets
from ldk.plot.text.formula import Accent, Fenced, Fraction, Part, Root, Row, Run, Scripts
from ldk.plot.text.maths import HOLE
from ldk.plot.text.metrics import ink_box, string_width, text_width

_HEIGHT, _DESCENT = 0.74, 0.24
# The height of a minus sign, on which fractions and brackets are centred.
_AXIS = 0.35
_RULE, _GAP, _PAD = 0.062, 0.1, 0.12
_RISE, _DROP = 0.41, 0.22
_ACCENT_GAP = 0.06
_ITALIC_SLANT = 0.21
# Brackets that need reach less far from the axis are the font's own.
_LEAST_GROWN = 0.7
_DESCENDS = re.compile("[fgjpqyQβγζημξρςφϕχψ()[\\]{}|∑∏∫]")

Point = tuple[Any, float]


class Placed(NamedTuple):
    """A run whose text is filled in. If it `follows`, it starts where the one before it ends."""

    run: Run
    x: Any
    y: float
    width: Any
    follows: bool = False


class Box(NamedTuple):
    width: Any
    height: float = 0.0
    depth: float = 0.0
    runs: tuple[Placed, ...] = ()
    rules: tuple[tuple[Point, ...], ...] = ()
    """Fraction bars and root signs, as the corners of filled shapes."""
    overhang: float = 0.0
    """How far a slanted last letter leans past the width."""

    def moved(self, right: Any, up: float = 0.0) -> "Box":
        runs = tuple(placed._replace(x=placed.x + right, y=placed.y + up) for placed in self.runs)
        rules = tuple(tuple((x + right, y + up) for x, y in rule) for rule in self.rules)
        return Box(self.width, self.height + up, self.depth - up, runs, rules, self.overhang)


def _together(width: Any, *boxes: Box) -> Box:
    return Box(
        width,
        max((box.height for box in boxes), default=0.0),
        max((box.depth for box in boxes), default=0.0),
        tuple(placed for box in boxes for placed in box.runs),
        tuple(rule for box in boxes for rule in box.rules),
    )


def _bar(left: Any, right: Any, bottom: float, thickness: float) -> Box:
    top = bottom + thickness
    return Box(0.0, top, rules=(((left, bottom), (right, bottom), (right, top), (left, top)),))


class Setter:
    def __init__(self, filled: Callable[[str], Any], bold: bool) -> None:
        """`filled` puts the traced pieces into a run's text."""
        self._filled, self._bold = filled, bold
        self._rule = _RULE * (1.4 if bold else 1)

    def row(self, row: Row) -> Box:
        boxes: list[Box] = []
        width: Any = 0.0
        for index, part in enumerate(row):
            box = self._part(part, boxes[-1] if boxes else Box(0.0))
            if isinstance(part, Run) and index and isinstance(row[index - 1], Run):
                box = box._replace(runs=(box.runs[0]._replace(follows=True),))
            boxes.append(box.moved(width) if index else box)
            width = width + box.width if index else box.width
        return _together(width, *boxes)._replace(overhang=boxes[-1].overhang if boxes else 0.0)

    def _part(self, part: Part, before: Box) -> Box:
        match part:
            case Run():
                return self._run(part)
            case Scripts():
                return self._scripts(part, before)
            case Fraction():
                return self._fraction(part)
            case Root():
                return self._root(part)
            case Accent():
                return self._accent(part)
            case Fenced():
                return self._fenced(part)

    def _run(self, run: Run) -> Box:
        text, bold, last = self._filled(run.text), self._bold or run.bold, run.text[-1]
        width = string_width(text, bold, run.italic) if isinstance(text, str) else text_width(text, bold)
        lean = ink_box(last, bold, True)[1] - string_width(last, bold, True) if run.italic else 0
        depth = _DESCENT if _DESCENDS.search(run.text.replace("inf", "")) else 0
        placed = Placed(run._replace(text=text), 0.0, 0.0, width * run.scale)
        return Box(
            placed.width, _HEIGHT * run.scale, depth * run.scale, (placed,), (), max(lean, 0) * run.scale
        )

    def _scripts(self, scripts: Scripts, base: Box) -> Box:
        below, above, scale = self.row(scripts.below), self.row(scripts.above), scripts.scale
        rise = max(_RISE * scale, base.height - 0.55 * scale, above.depth + 0.2 * scale)
        drop = max(_DROP * scale, base.depth - 0.1 * scale, below.height - 0.45 * scale)
        boxes = [below.moved(0.0, -drop)] if scripts.below else []
        boxes += [above.moved(base.overhang, rise)] if scripts.above else []
        return _together(np.maximum(below.width, above.width + base.overhang), *boxes)

    def _fraction(self, fraction: Fraction) -> Box:
        above, below, scale = self.row(fraction.above), self.row(fraction.below), fraction.scale
        width = np.maximum(above.width, below.width) + 3.2 * _PAD * scale
        thickness, axis = self._rule * scale, _AXIS * scale
        # Numerators share a baseline, unless one hangs low.
        up = axis + max(0.22 * scale, thickness / 2 + 0.05 * scale + above.depth)
        down = axis - thickness / 2 - _GAP * scale - below.height
        boxes = [above.moved((width - above.width) / 2, up), below.moved((width - below.width) / 2, down)]
        if fraction.has_bar:
            boxes.append(_bar(_PAD * scale, width - _PAD * scale, axis - thickness / 2, thickness))
        return _together(width, *boxes)

    def _root(self, root: Root) -> Box:
        body, degree, scale = self.row(root.body), self.row(root.degree), root.scale
        thick, under = self._rule * scale, max(body.height, _HEIGHT * scale) + _GAP * scale
        top, foot = under + thick, -body.depth - 0.06 * scale
        elbow = foot + min(0.42 * (top - foot), 0.6 * scale)
        left = np.maximum(degree.width - 0.3 * scale, 0.04 * scale)
        start = left + 0.62 * scale
        end = start + body.width + body.overhang + 0.06 * scale
        x = [left + share * scale for share in (0, 0.02, 0.1, 0.18, 0.27, 0.3, 0.33, 0.53, 0.58)]
        sign = (
            (x[0], elbow - thick), (x[3], elbow + 0.3 * thick), (x[5], foot + 2.2 * thick), (x[7], top),
            (end, top), (end, under), (x[8], under), (x[6], foot), (x[4], foot), (x[2], elbow - 1.3 * thick),
            (x[1], elbow - 1.8 * thick),
        )  # fmt: skip
        boxes = [
            degree.moved(0.0, elbow + 0.12 * scale),
            body.moved(start),
            Box(0.0, top, -foot, (), (sign,)),
        ]
        return _together(end + 0.06 * scale, *boxes)

    def _accent(self, accent: Accent) -> Box:
        body, scale = self.row(accent.body), accent.scale
        centre, top = body.width / 2, body.height
        match accent.body:
            case (Run(text, italic, bold),) if len(text) == 1 and not re.match(rf"{HOLE}|\d", text):
                left, right, _, height = ink_box(text, self._bold or bold, italic)
                centre, top = (
                    ((left + right) / 2 + italic * _ITALIC_SLANT * height / 2) * scale,
                    height * scale,
                )
        if accent.mark is None:
            over = _bar(0.03 * scale, body.width + body.overhang, top + _GAP * scale, self._rule * scale)
        else:
            size = accent.mark.scale
            left, right, bottom, height = ink_box(accent.mark.text, self._bold or accent.mark.bold, False)
            over = self._run(accent.mark)._replace(height=height * size)
            over = over.moved(centre - (left + right) / 2 * size, top + _ACCENT_GAP * scale - bottom * size)
        return _together(body.width, body, over)._replace(overhang=body.overhang)

    def _bracket(self, bracket: Run, reach: float) -> Box:
        scale = bracket.scale
        if not bracket.text:
            return Box(0.0)
        if reach < _LEAST_GROWN * scale or bracket.text not in brackets.GROWING:
            return self._run(bracket)
        pieces = brackets.strokes(bracket.text, 0.22 * scale, reach, self._rule * scale).tolist()
        rules = tuple(tuple(map(tuple, piece)) for piece in pieces)
        return Box(0.46 * scale, reach, reach, (), rules).moved(0.12 * scale, _AXIS * scale)

    def _fenced(self, fenced: Fenced) -> Box:
        body, axis = self.row(fenced.body), _AXIS * fenced.left.scale
        reach = max(body.height - axis, body.depth + axis)
        left, right = self._bracket(fenced.left, reach), self._bracket(fenced.right, reach)
        end = left.width + body.width
        return _together(end + right.width, left, body.moved(left.width), right.moved(end))
