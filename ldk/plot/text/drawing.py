"""A laid-out formula as SVG. Its lengths are in em, so it scales with whatever font size it inherits."""

from typing import Any

import numpy as np

from ldk.plot.scene import Attributes, Element, PathData
from ldk.plot.text.formula import Run
from ldk.plot.text.setting import Box
from ldk.plot.values import Flags, as_array, format_value, join

KEEP_SPACES = "white-space:pre"
_UNITS_IN_AN_EM = 100
# How far below its y these put a baseline, in em.
_BASELINES = {"middle": 0.27, "central": 0.39, "hanging": 0.85}


def anchor_share(anchor: Any) -> Any:
    """How much of a text's width lies before its anchor."""
    return (anchor == "middle") * 0.5 + (anchor == "end") * 1.0


def _em(length: float) -> Any:
    # The nudge keeps a negative zero out, and round lengths off a rounding boundary.
    return join(format_value(length + 1e-7, ".3f"), "em")


def _span(run: Run, place: Attributes) -> Element:
    style = {
        "font-style": "italic" if run.italic else None,
        "font-weight": "bold" if run.bold else None,
        "font-size": None if run.scale == 1 else f"{round(100 * run.scale, 2):g}%",
    }
    return Element("tspan", style | place, text=run.text)


def _flowing_spans(box: Box) -> list[Element]:
    spans, pen_x, pen_y = [], 0.0, 0.0
    for index, (run, x, y, width, follows) in enumerate(box.runs):
        dx = _em((x - pen_x) / run.scale) if index and not follows else None
        spans.append(_span(run, {"dx": dx, "dy": None if y == pen_y else _em((pen_y - y) / run.scale)}))
        pen_x, pen_y = x + width, y
    return spans


def _pinned_spans(box: Box) -> list[Element]:
    """Browsers shift text that doubles back, each in its own way, and this must stay with its bars."""
    return [
        _span(run, {} if follows else {"x": _em(x / run.scale), "y": _em(-y / run.scale)})
        for run, x, y, _, follows in box.runs
    ]


def _rules(box: Box) -> Element:
    points = [point for rule in box.rules for point in (*rule, (np.nan, np.nan))]
    x, y = (as_array(list(column)) * _UNITS_IN_AN_EM for column in zip(*points, strict=True))
    return Element("path", {"d": PathData(x, -y), "stroke": "none"})


def drawn(box: Box, attrs: Attributes, show: Flags) -> Element:
    """A <text> with these attributes or, for a formula with bars, a group that holds both."""
    if not box.rules:
        return Element("text", attrs, _flowing_spans(box), None, show)
    shared = {name: value for name, value in attrs.items() if value is not None}
    place = {name: shared.pop(name, 0) for name in "xy"}
    place |= {name: place[name] + shared.pop(f"d{name}") for name in "xy" if f"d{name}" in shared}
    share = anchor_share(shared.pop("text-anchor", "start"))
    box = box.moved(-share * box.width, -_BASELINES.get(shared.pop("dominant-baseline", ""), 0.0))
    text = Element("text", {"text-anchor": "start", "style": KEEP_SPACES}, _pinned_spans(box))
    em_square = {"width": "1em", "height": "1em", "viewBox": f"0 0 {_UNITS_IN_AN_EM} {_UNITS_IN_AN_EM}"}
    rules = Element("svg", {**em_square, "overflow": "visible"}, [_rules(box)])
    return Element("g", shared, [Element("svg", {**place, "overflow": "visible"}, [text, rules])], None, show)
