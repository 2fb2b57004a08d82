"""The palette, transparency, readable text shades and colour ramps."""

import contextlib
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import webcolors

from ldk.plot.values import (
    Data,
    Floats,
    StandIn,
    Text,
    Texts,
    as_array,
    choose,
    format_value,
    join,
    overridable,
    replace,
)


class Palette(NamedTuple):
    green: str = "#74b83d"
    blue: str = "#4072c2"
    pink: str = "#ED017D"
    orange: str = "#d18b2a"
    grey: str = "#6E6E6E"
    ink: str = "#222222"
    axis: str = "#9aa0a6"
    faint: str = "#efefef"

    def __getitem__(self, key: Any) -> Any:
        return getattr(self, key) if isinstance(key, str) else tuple.__getitem__(self, key)


C = Palette()
# Marks with no colour take these in turn.
SERIES = (C.blue, C.pink, C.orange, C.green, "#7b52ab", "#17939b", C.grey, "#8c564b")
RAMPS = {
    "sequential": ("#f4f7fc", "#a9c1e8", C.blue, "#172f59"),
    "diverging": ("#24488a", "#8fb0e3", "#f7f7f7", "#f78fc2", "#b80061"),
}

# Each reaches 4.5:1 on white. Pink has the 3:1 that large text needs, and no more.
_LARGE_TEXT_SHADES = {C.green: "#447a18", C.orange: "#9c6110", C.axis: C.grey}
_TEXT_SHADES = {**_LARGE_TEXT_SHADES, C.pink: "#d6006f"}

_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_RGB = re.compile(r"rgba?\(\s*(\d+)[\s,]+(\d+)[\s,]+(\d+)\s*(?:[,/][\s\d.%]+)?\)")


def _rgb(color: Text) -> list[int]:
    text = str(color).strip().lower()
    with contextlib.suppress(ValueError):
        text = "#639" if text == "rebeccapurple" else webcolors.name_to_hex(text)
    if match := _HEX.fullmatch(text):
        digits = match[1] if len(match[1]) > 4 else "".join(digit * 2 for digit in match[1])
        return list(bytes.fromhex(digits[:6]))
    if match := _RGB.fullmatch(text):
        return [int(channel) for channel in match.groups()]
    raise ValueError(f"cannot read the colour {color!r}: write 'teal', '#4072c2' or 'rgb(64,114,194)'")


@overridable
def channels(color: Text) -> Any:
    """A colour as "red,green,blue", item by item for an array."""
    if isinstance(color, np.ndarray) and color.ndim:
        return np.array([channels(item) for item in color], dtype=str)
    return ",".join(map(str, _rgb(color)))


def alpha(color: Text, opacity: Data) -> Any:
    """The colour at an opacity from 0 to 1. Either may be an array."""
    if not isinstance(color, str | StandIn):
        color = as_array(color, None)
    opacity = as_array(opacity)[()]
    opacity = choose(opacity > 0, np.minimum(np.rint(opacity * 1000) / 1000, 1.0), 0.0)
    return join("rgba(", channels(color), ",", format_value(opacity, "g"), ")")


def text_shade(color: Text, large: bool = False) -> Any:
    """The colour, darkened if it is one of the palette's that are too pale to read."""
    shades = _LARGE_TEXT_SHADES if large else _TEXT_SHADES
    if isinstance(color, str):
        return shades.get(color, color)
    for pale, dark in shades.items():
        color = replace(color, pale, dark)
    return color


class Ramp:
    """Colours for fractions from 0 to 1, blended between evenly spaced stops."""

    def __init__(self, colors: str | Sequence[str]) -> None:
        if isinstance(colors, str):
            colors = RAMPS.get(colors) or ("#fff", colors)
        if len(colors) < 2:
            raise ValueError(f"colors needs two colours or more, not {len(colors)}")
        self._stops = np.linspace(0, 1, len(colors))
        self._channels = np.array([_rgb(color) for color in colors], dtype=float).T

    def _blend(self, fraction: Floats) -> list[Any]:
        # The offset keeps round fractions off the halves, where the last bit would pick the colour.
        return [np.floor(np.interp(fraction, self._stops, stops) + 0.500001) for stops in self._channels]

    def color(self, fraction: Floats) -> Any:
        red, green, blue = (format_value(channel, ".0f") for channel in self._blend(fraction))
        return join("rgb(", red, ",", green, ",", blue, ")")

    def text_color(self, fraction: Floats) -> Texts:
        """Black or white, whichever has more contrast with `color(fraction)`."""
        red, green, blue = (((channel + 14) / 269) ** 2.4 for channel in self._blend(fraction))
        return np.where(0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179, "#000", "#fff")
