"""The options of a panel."""

import math
from collections.abc import Mapping
from typing import Any, TypedDict

from ldk.plot.layout.frame import Box
from ldk.plot.scales.ticks import Format
from ldk.plot.style import unknown_option
from ldk.plot.values import Option


class PanelOptions(TypedDict, total=False):
    left: float
    top: float
    w: float
    h: float
    margin: Mapping[str, float | None] | None
    font_size: float
    xdom: Option
    ydom: Option
    xlab: Option
    ylab: Option
    xlog: bool
    ylog: bool
    xticks: Option
    yticks: Option
    xfmt: Format | None
    yfmt: Format | None
    nx: int
    ny: int
    axes: bool
    grid: bool


def positive(name: str, value: Any) -> float:
    if isinstance(value, str) or not hasattr(value, "__float__") or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be a positive number of pixels, not {value!r}")
    return float(value)


def checked(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are set. None leaves one at its default."""
    for name in options:
        if name not in PanelOptions.__annotations__:
            raise unknown_option("a panel", name, PanelOptions.__annotations__)
    given = {name: value for name, value in options.items() if value is not None}
    margin = given.setdefault("margin", {})
    if not isinstance(margin, Mapping):
        raise TypeError(f"margin must be a dictionary such as {{'l': 60, 't': 40}}, not {margin!r}")
    for side in margin:
        if side not in ("l", "r", "t", "b"):
            raise unknown_option("margin", side, ("l", "r", "t", "b"))
    given["margin"] = {side: float(size) for side, size in margin.items() if size is not None}
    return given


def panel_box(options: Mapping[str, Any], chart_w: float, chart_h: float) -> Box:
    """A panel reaches the right and bottom of its chart unless it has a size."""
    left, top = float(options.get("left", 0)), float(options.get("top", 0))
    w, h = positive("w", options.get("w", chart_w - left)), positive("h", options.get("h", chart_h - top))
    margin = options["margin"]
    if margin.get("l", 0) + margin.get("r", 0) >= w or margin.get("t", 0) + margin.get("b", 0) >= h:
        raise ValueError(f"the margins leave no room to plot in a panel of {w:g} × {h:g}")
    return Box(left, top, w, h)
