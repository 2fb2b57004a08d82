"""The options of a panel."""

import math
from collections.abc import Collection, Mapping
from typing import Any, Literal, TypedDict

from ldk.plot.layout.frame import Box
from ldk.plot.scales.ticks import Format
from ldk.plot.style import one_of, unknown_option
from ldk.plot.values import Option, require


class YOptions(TypedDict, total=False):
    ydom: Option
    ylab: Option
    ylog: bool
    yticks: Option
    yfmt: Format | None
    ny: int


class PanelOptions(YOptions, total=False):
    left: float
    top: float
    w: float
    h: float
    margin: Mapping[str, float | None] | None
    font_size: float
    xdom: Option
    xlab: Option
    xlog: bool
    xticks: Option
    xfmt: Format | None
    nx: int
    axes: bool
    grid: bool
    aspect: Literal["equal", "auto"] | float | None


def positive(name: str, value: Any) -> float:
    if isinstance(value, str) or not hasattr(value, "__float__") or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be a positive number of pixels, not {value!r}")
    return float(value)


def known(owner: str, options: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    """The options that are set. None leaves one at its default."""
    for name in options:
        if name not in names:
            raise unknown_option(owner, name, names)
    return {name: value for name, value in options.items() if value is not None}


def _aspect(options: Mapping[str, Any]) -> float | None:
    aspect = options.get("aspect", "auto")
    if isinstance(aspect, str):
        aspect = {"auto": None, "equal": 1.0}[one_of("aspect", aspect, ("auto", "equal"))]
    else:
        require((aspect > 0) & (aspect < math.inf), "aspect must be 'equal', or a number above 0")
    if aspect is not None and bool(options.get("xlog")) != bool(options.get("ylog")):
        raise ValueError("aspect cannot compare a log axis with a linear one")
    return aspect  # type: ignore[no-any-return]


def checked(options: Mapping[str, Any]) -> dict[str, Any]:
    given = known("a panel", options, PanelOptions.__annotations__)
    given["aspect"] = _aspect(given)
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
