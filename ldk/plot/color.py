"""The palette, transparency, readable text shades and colour ramps."""

import functools
import importlib.util
import re
from collections.abc import Callable, Sequence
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
# A ramp's name, one colour, several, or a function from 0…1 to red, green and blue, as matplotlib's are.
Colors = str | Sequence[Any] | Callable[[Any], Any]
RAMPS = {
    "sequential": ("#f4f7fc", "#a9c1e8", C.blue, "#172f59"),
    "diverging": ("#24488a", "#8fb0e3", "#f7f7f7", "#f78fc2", "#b80061"),
}
# For lines and dots, which the palest colours would lose in the page.
_STRONG_RAMPS = {
    "sequential": ("#a9c1e8", C.blue, "#172f59"),
    "diverging": ("#24488a", "#5b8ad6", "#cbc0d6", "#f255a3", "#b80061"),
}

# Each reaches 4.5:1 on white. Pink has the 3:1 that large text needs, and no more.
_LARGE_TEXT_SHADES = {C.green: "#447a18", C.orange: "#9c6110", C.axis: C.grey}
_TEXT_SHADES = {**_LARGE_TEXT_SHADES, C.pink: "#d6006f"}

_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_PAINT = re.compile(
    rf"{_HEX.pattern}|none|transparent|currentcolor|inherit|context-(fill|stroke)"
    r"|(rgba?|hsla?|hwb|(ok)?l(ab|ch)|color(-mix)?|light-dark|var|url)\(.+\).*"
)
_RGB = re.compile(r"rgba?\(\s*(\d+)[\s,]+(\d+)[\s,]+(\d+)\s*(?:[,/][\s\d.%]+)?\)")


@functools.lru_cache(maxsize=4096)
def _unnamed(color: str) -> str:
    """In lower case, and as hex if it is a name."""
    text = color.strip().lower()
    try:
        return "#639" if text == "rebeccapurple" else str(webcolors.name_to_hex(text))
    except ValueError:
        return text


def checked_color(option: str, color: Any) -> Any:
    """A colour or an array of them, as it is. A browser would draw anything else black, or not at all."""
    if isinstance(color, StandIn):
        items = [] if color.dtype.kind == "U" else ["a number"]  # type: ignore[attr-defined]
    else:
        items = [color] if isinstance(color, str) else np.ravel(color).tolist()
    for item in dict.fromkeys(items):
        if not isinstance(item, str) or not _PAINT.fullmatch(_unnamed(item)):
            raise ValueError(
                f"{option} needs a colour such as 'teal' or '#4072c2', not {item!r}. "
                "To colour dot(), path() or bars() by a column, use by="
            )
    return color


def _rgb(color: Any) -> list[int]:
    if np.shape(color) in ((3,), (4,)):
        return [round(255 * float(channel)) for channel in color[:3]]
    text = _unnamed(str(color))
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


def _color_map(name: str) -> Any:
    """matplotlib's colour map of that name."""
    if importlib.util.find_spec("matplotlib") and name in (
        known := importlib.import_module("matplotlib").colormaps
    ):
        return known[name]
    raise ValueError(
        f"colors must be 'sequential', 'diverging', a colour, a list of colours, "
        f"or a colour map of matplotlib's if that is installed, not {name!r}"
    )


class Ramp:
    """Colours for fractions from 0 to 1: blended between evenly spaced stops, or a colour map's own steps."""

    def __init__(self, colors: Colors, strong: bool = False) -> None:
        self.is_centred = isinstance(colors, str) and colors == "diverging"
        if isinstance(colors, str):
            is_color = _PAINT.fullmatch(_unnamed(colors))
            named = (_STRONG_RAMPS if strong else RAMPS).get(colors)
            colors = named or (("#fff", colors) if is_color else _color_map(colors))
        self._is_stepped = callable(colors)
        if callable(colors):
            count = getattr(colors, "N", 256)
            colors = [colors((index + 0.5) / count) for index in range(count)]
        if len(colors) < 2:
            raise ValueError(f"colors needs two colours or more, not {len(colors)}")
        self._stops = np.linspace(0, 1, len(colors))
        self._channels = np.array([_rgb(color) for color in colors], dtype=float).T

    def steps(self, wanted: int, most: int = 0) -> int:
        """How many colours to take from it: all that it has, if they are few."""
        count = len(self._stops)
        return count if self._is_stepped and count <= max(wanted, most) else wanted

    def palette(self, steps: int) -> Floats:
        return np.stack(self._blend((np.arange(steps) + 0.5) / steps), axis=1)

    def _blend(self, fraction: Floats) -> list[Any]:
        # The offsets keep round fractions off the boundaries, where the last bit would pick the colour.
        if self._is_stepped:
            fraction = np.floor(fraction * len(self._stops) + 1e-7) / (len(self._stops) - 1)
        return [np.floor(np.interp(fraction, self._stops, stops) + 0.500001) for stops in self._channels]

    def color(self, fraction: Floats) -> Any:
        red, green, blue = (format_value(channel, ".0f") for channel in self._blend(fraction))
        return join("rgb(", red, ",", green, ",", blue, ")")

    def text_color(self, fraction: Floats) -> Texts:
        """Black or white, whichever has more contrast with `color(fraction)`."""
        red, green, blue = (((channel + 14) / 269) ** 2.4 for channel in self._blend(fraction))
        return np.where(0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179, "#000", "#fff")
