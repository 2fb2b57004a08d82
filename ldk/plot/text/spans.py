"""Sets runs of maths side by side as `tspan` elements, with offsets in em so that they scale as one."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ldk.plot.scene import Element
from ldk.plot.text.maths import Run
from ldk.plot.text.metrics import ink_box, string_width, text_width
from ldk.plot.values import format_value, join

_ACCENT_GAP = 0.06
_ITALIC_SLANT = 0.21


def _em(length: float) -> Any:
    # The nudge keeps a negative zero out, and round lengths off a rounding boundary.
    return join(format_value(length + 1e-7, ".3f"), "em")


def _accent_offset(accent: Run, letter: Run, bold: bool) -> tuple[float, float]:
    """From the end of a letter to where its accent starts, rightwards and upwards."""
    character, heavy = letter.text[-1], bold or letter.bold
    left, right, _, top = ink_box(character, heavy)
    centre = (left + right) / 2 - string_width(character, heavy, letter.italic)
    if letter.italic:
        centre += _ITALIC_SLANT * (top - 0.3)
    left, right, bottom, _ = ink_box(accent.text, heavy)
    across = centre * letter.scale - (left + right) / 2 * accent.scale
    return across, (top + _ACCENT_GAP) * letter.scale - bottom * accent.scale


def set_spans(runs: Sequence[Run], texts: Sequence[str], bold: bool) -> tuple[list[Element], float]:
    """The spans that draw `texts` in the styles of `runs`, and their width in em."""
    spans = []
    starts: list[float] = []
    # The renderer's pen, and where the next run belongs. They part after an accent or stacked scripts.
    pen: float = 0.0
    end: float = pen
    pen_rise, stacked = 0.0, False
    for index, (run, text) in enumerate(zip(runs, texts, strict=True)):
        start, rise = end, run.rise
        if run.is_accent:
            across, up = _accent_offset(run, runs[index - 1], bold)
            start, rise = end + across, rise + up
        elif run.stacked_on:
            start, stacked = starts[-run.stacked_on], True
        elif stacked and run.scale < 1 and not runs[index - 1].is_accent:
            start = pen
        else:
            stacked = False
        attrs = {
            "font-style": "italic" if run.italic else None,
            "font-weight": "bold" if run.bold else None,
            "font-size": None if run.scale == 1 else f"{run.scale:.0%}",
            "dx": None if start is pen else _em((start - pen) / run.scale),
            "dy": None if rise == pen_rise else _em((pen_rise - rise) / run.scale),
        }
        spans.append(Element("tspan", attrs, text=text))
        starts.append(start)
        heavy = bold or run.bold
        width = string_width(text, heavy, run.italic) if isinstance(text, str) else text_width(text, heavy)
        pen, pen_rise = start + width * run.scale, rise
        if not run.is_accent:
            end = np.maximum(end, pen) if stacked else pen
    return spans, end
