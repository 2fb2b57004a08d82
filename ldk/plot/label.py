"""An author's text, measured and ready to draw. It may hold maths, traced pieces, or be an array."""

import re
from typing import Any

import numpy as np

from ldk.plot import maths
from ldk.plot.scene import Element
from ldk.plot.svg import printable
from ldk.plot.text import string_width, text_width
from ldk.plot.values import StandIn, as_array, format_value, join, replace

KEEP_SPACES = "white-space:pre"
_HOLE = re.compile(f"({maths.HOLE})")


def is_bold(weight: Any) -> bool:
    return str(weight) in ("bold", "bolder", "600", "700", "800", "900")


def as_text(value: Any) -> Any:
    """Text for a string, a number, or an array of either."""
    if isinstance(value, str):
        return value
    if not isinstance(value, StandIn):
        value = as_array(value, None)
        if value.dtype.kind not in "Uf":
            value = value.astype(str)
    text = value if value.dtype.kind == "U" else format_value(value, "g" if value.dtype.kind == "f" else "")
    return str(text) if isinstance(text, np.ndarray) and not text.ndim else text


def _template(text: Any) -> tuple[str, list[Any]]:
    """Scalar text as one string, with a hole for each traced piece, and those pieces."""
    template, pieces = "", []
    for part in [text] if isinstance(text, str) else text.parts:
        if isinstance(part, str):
            template += _HOLE.sub("\ufffd", part)
        else:
            template += chr(maths.FIRST_HOLE + len(pieces))
            pieces.append(part)
    return template, pieces


def _filled(template: str, pieces: list[Any]) -> Any:
    if not pieces:
        return template
    parts = enumerate(_HOLE.split(template))
    return join(*(pieces[ord(part) - maths.FIRST_HOLE] if index % 2 else part for index, part in parts))


def _one_line(text: str) -> str:
    return text if text.isprintable() else printable(re.sub("[\t\n\r]", " ", text))


def lines_of(text: Any) -> list[Any]:
    """Scalar text split at its line breaks. One inside a formula is left to be reported there."""
    template, pieces = _template(text)
    if "\n" not in template:
        return [text]
    maths.parse(template)
    return [_filled(line, pieces) for line in re.split("\r?\n", template)]


def _em(length: Any) -> Any:
    return join(format_value(length, ".3f"), "em")


class Label:
    """One line of text, with its `width` in em."""

    def __init__(self, text: Any, bold: bool = False) -> None:
        self.source = text = as_text(text)
        self._spans: list[Element] = []
        if np.ndim(text) if not isinstance(text, str) else False:
            raise ValueError(f"expected one piece of text, not {len(text)}")
        template, pieces = _template(text)
        if "$" not in template:
            clean = _one_line(template)
            self.text = text if clean == template and pieces else _filled(clean, pieces)
            self.width = text_width(self.text, bold)
            return
        in_formula = {hole for hole in _HOLE.findall(template) if maths.in_formula(template, hole)}
        pieces = [
            replace(piece, "-", "−") if chr(maths.FIRST_HOLE + index) in in_formula else piece
            for index, piece in enumerate(pieces)
        ]
        self._set_runs(maths.parse(template), pieces, bold)

    def _set_runs(self, runs: tuple[maths.Run, ...], pieces: list[Any], bold: bool) -> None:
        texts = [_filled(_one_line(run.text), pieces) for run in runs]
        self.text = join("", *texts)
        starts: list[Any] = []
        pen: Any = 0.0
        self.width, rise, stacked = 0.0, 0.0, False
        for run, text in zip(runs, texts, strict=True):
            attrs: dict[str, Any] = {
                "font-style": "italic" if run.italic else None,
                "font-weight": "bold" if run.bold else None,
                "font-size": None if run.scale == 1 else f"{run.scale:.0%}",
                "dy": None if run.rise == rise else _em((rise - run.rise) / run.scale),
            }
            start = pen
            if run.stacked_on:
                start, stacked = starts[-run.stacked_on], True
            elif stacked and run.scale == 1:
                start, stacked = self.width, False
            if start is not pen:
                attrs["dx"] = _em((start - pen) / run.scale - 1e-6)
            slanted = run.italic and isinstance(text, str)
            width = (
                string_width(text, bold or run.bold, True) if slanted else text_width(text, bold or run.bold)
            )
            starts.append(start)
            pen, rise = start + width * run.scale, run.rise
            self.width = np.maximum(self.width, pen) if stacked else pen
            self._spans.append(Element("tspan", attrs, text=text))
        if all(run == maths.Run(run.text) for run in runs):
            self._spans = []

    def element(self, attrs: dict[str, Any], show: Any = True) -> Element:
        style = KEEP_SPACES if attrs.get("style") is None else join(KEEP_SPACES, ";", attrs["style"])
        text = None if self._spans else self.text
        return Element("text", {**attrs, "style": style}, list(self._spans), text, show)


def item_of(value: Any, index: int) -> Any:
    """An array's item, or the scalar that all items share."""
    return value[index] if getattr(value, "ndim", 0) else value


class Labels:
    """A row of texts, with their `widths` in em. They draw as one repeated element where they can."""

    def __init__(self, texts: Any, bold: bool = False) -> None:
        self._labels: list[Label] | None = None
        if isinstance(texts, np.ndarray):
            joined = "".join(texts.tolist())
            if "$" in joined or not joined.isprintable():
                texts = texts.tolist()
        if isinstance(texts, list):
            self._labels = [Label(text, bold) for text in texts]
            self.widths = as_array([label.width for label in self._labels])
        else:
            self._texts, self.widths = texts, text_width(texts, bold)

    def elements(self, attrs: dict[str, Any], show: Any = True) -> list[Element]:
        if self._labels is None:
            return [Element("text", {"style": KEEP_SPACES, **attrs}, text=self._texts, show=show)]
        return [
            label.element({name: item_of(value, i) for name, value in attrs.items()}, item_of(show, i))
            for i, label in enumerate(self._labels)
        ]
