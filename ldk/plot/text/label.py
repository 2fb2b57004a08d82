"""An author's text, measured and ready to draw. It may hold maths, traced pieces, or be an array."""

import re
from typing import Any

import numpy as np

from ldk.plot.dates import Dates
from ldk.plot.scene import Attributes, Element
from ldk.plot.svg import printable
from ldk.plot.text import maths
from ldk.plot.text.drawing import KEEP_SPACES, drawn
from ldk.plot.text.formats import true_minus
from ldk.plot.text.formula import Run
from ldk.plot.text.metrics import text_width
from ldk.plot.text.setting import Box, Setter
from ldk.plot.values import Flags, StandIn, Text, as_array, format_value, item_of, join

_LINE_ABOVE, _LINE_BELOW = 0.96, 0.4
_HOLE = re.compile(f"({maths.HOLE})")


def is_bold(weight: object) -> bool:
    return str(weight) in ("bold", "bolder", "600", "700", "800", "900")


def as_text(value: Any) -> Any:
    """Text for a string, a number, or an array of either."""
    if isinstance(value, str):
        return value
    if isinstance(value, Dates) and value.text:
        return value.text()
    if not isinstance(value, StandIn):
        value = as_array(value, None)
        if value.dtype.kind not in "Ufi":
            value = value.astype(str)
    text = value if value.dtype.kind == "U" else format_value(value, "g" if value.dtype.kind == "f" else "")
    if value.dtype.kind in "fi":
        text = true_minus(text)
    return str(text) if isinstance(text, np.ndarray) and not text.ndim else text


def _template(text: Any) -> tuple[str, list[str]]:
    """Scalar text as one string, with a hole for each traced piece, and those pieces."""
    template = ""
    pieces: list[str] = []
    for part in [text] if isinstance(text, str) else text.parts:
        if isinstance(part, str):
            template += _HOLE.sub("\ufffd", part)
        else:
            template += chr(maths.FIRST_HOLE + len(pieces))
            pieces.append(part)
    return template, pieces


def _filled(template: str, pieces: list[str]) -> Any:
    if not pieces:
        return template
    parts = enumerate(_HOLE.split(template))
    return join(*(pieces[ord(part) - maths.FIRST_HOLE] if index % 2 else part for index, part in parts))


def _one_line(text: str) -> str:
    return text if text.isprintable() else printable(re.sub("[\t\n\r]", " ", text))


def lines_of(text: str) -> list[str]:
    """Scalar text split at its line breaks. One inside a formula is left to be reported there."""
    template, pieces = _template(text)
    if "\n" not in template:
        return [text]
    maths.parse(template)
    return [_filled(line, pieces) for line in re.split("\r?\n", template)]


class Label:
    """One line of text, with its `width` in em. A tall formula needs more room `above` and `below`."""

    above = below = 0.0

    def __init__(self, text: Any, bold: bool = False) -> None:
        self.source = text = as_text(text)
        self._box: Box | None = None
        if getattr(text, "ndim", 0):
            raise ValueError(f"expected one piece of text, not {len(text)}")
        template, pieces = _template(text)
        if "$" not in template:
            clean = _one_line(template)
            self.text = text if clean == template and pieces else _filled(clean, pieces)
            self.width = text_width(self.text, bold)
            return
        in_formula = {hole for hole in _HOLE.findall(template) if maths.in_formula(template, hole)}
        pieces = [
            true_minus(piece) if chr(maths.FIRST_HOLE + index) in in_formula else piece
            for index, piece in enumerate(pieces)
        ]
        row = maths.parse(template)

        def filled(text: str) -> Any:
            return _filled(_one_line(text), pieces)

        self.text = filled(maths.plain(row))
        box = Setter(filled, bold).row(row)
        self.width = box.width
        self.above, self.below = max(box.height - _LINE_ABOVE, 0), max(box.depth - _LINE_BELOW, 0)
        if any(not isinstance(part, Run) or part != Run(part.text) for part in row):
            self._box = box

    def element(self, attrs: Attributes, show: Flags = True) -> Element:
        style = KEEP_SPACES if attrs.get("style") is None else join(KEEP_SPACES, ";", attrs["style"])
        if self._box is None:
            return Element("text", {**attrs, "style": style}, [], self.text, show)
        return drawn(self._box, {**attrs, "style": style}, show)


class Labels:
    """A row of texts, with their `widths` in em. They draw as one repeated element where they can."""

    above = below = 0.0

    def __init__(self, texts: Text | list[str], bold: bool = False) -> None:
        self._labels: list[Label] | None = None
        if isinstance(texts, np.ndarray):
            joined = "".join(texts.tolist())
            if "$" in joined or not joined.isprintable():
                texts = texts.tolist()
        elif isinstance(texts, StandIn):
            [texts] = texts.parts  # type: ignore[union-attr]  # none may hold maths
        if isinstance(texts, list):
            self._labels = [Label(text, bold) for text in texts]
            self.widths = as_array([label.width for label in self._labels])
            self.above = max((label.above for label in self._labels), default=0.0)
            self.below = max((label.below for label in self._labels), default=0.0)
        else:
            self._texts, self.widths = texts, text_width(texts, bold)

    def elements(self, attrs: Attributes, show: Flags = True) -> list[Element]:
        if self._labels is None:
            return [Element("text", {"style": KEEP_SPACES, **attrs}, text=self._texts, show=show)]
        return [
            label.element({name: item_of(value, i) for name, value in attrs.items()}, item_of(show, i))
            for i, label in enumerate(self._labels)
        ]
