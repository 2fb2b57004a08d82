"""Keyword arguments as SVG attributes."""

import difflib
import re
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from ldk.plot.color import checked_color
from ldk.plot.scene import Attributes, PathData
from ldk.plot.values import Option, R, StandIn, as_array, format_value, join

# Children take these from their group.
INHERITED = frozenset({
    "fill", "fill-opacity", "fill-rule", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray",
    "stroke-dashoffset", "stroke-linecap", "stroke-linejoin", "stroke-miterlimit", "paint-order",
    "shape-rendering", "visibility", "font-size", "font-weight", "font-style", "font-family", "text-anchor",
    "letter-spacing", "marker-start", "marker-mid", "marker-end", "pointer-events", "cursor",
})  # fmt: skip
_ATTRIBUTES = INHERITED | {
    "opacity", "class", "id", "style", "transform", "rx", "ry", "vector-effect", "dominant-baseline",
    "text-decoration", "display", "filter", "mask", "clip-path", "role",
}  # fmt: skip
_SHORT_NAMES = {"lw": "stroke-width", "dash": "stroke-dasharray"}
_HABITS = {
    "linewidth": "lw", "linestyle": "dash", "ls": "dash", "alpha": "opacity", "c": "color", "xlim": "xdom",
    "ylim": "ydom", "xlabel": "xlab", "ylabel": "ylab", "ha": "anchor", "facecolor": "fill",
    "edgecolor": "stroke", "width": "w", "height": "h",
}  # fmt: skip
_XML_NAME = re.compile(r"(?:xml:|xlink:)?[A-Za-z][A-Za-z0-9_.-]*")


def unknown_option(owner: str, name: str, known: Collection[str]) -> TypeError:
    guesses = [_HABITS[name]] if _HABITS.get(name) in known else difflib.get_close_matches(name, known, 1)
    hint = f"did you mean {guesses[0]}?" if guesses else f"it takes {', '.join(sorted(known))}"
    return TypeError(f"{owner} has no option {name!r}: {hint}")


def one_of(name: str, value: R, choices: Collection[object]) -> R:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return value


def xml_name(name: str) -> str:
    if not isinstance(name, str) or not _XML_NAME.fullmatch(name):
        raise ValueError(f"{name!r} is not a valid SVG name")
    return name


def attribute_name(keyword: str) -> str:
    """stroke_width as stroke-width, and class_ as class."""
    return keyword.rstrip("_").replace("_", "-")


def attribute_value(name: str, value: Any) -> Any:
    if value is None or isinstance(value, str | int | float | PathData):
        return value
    is_list = name in ("stroke-dasharray", "viewBox") and isinstance(value, list | tuple)
    if is_list and not any(isinstance(item, str) for item in value):
        return join("", *[part for item in value for part in (",", format_value(item, "g"))][1:])
    array = as_array(value, None)
    if array.dtype.kind == "O" and not isinstance(array, StandIn):
        array = np.array(array.tolist())
    if array.dtype.kind not in "Ubiuf" or array.ndim > 1:
        raise TypeError(f"{name} must be a number, text, or a flat list of either, not {value!r:.60}")
    return array[()] if isinstance(array, np.ndarray) else array


def mark_style(mark: str, options: Mapping[str, Option], paint: str) -> Attributes:
    """A mark's attributes. `color=` sets its main `paint`, "stroke" or "fill"."""
    style = {}
    for keyword, value in options.items():
        name = paint if keyword == "color" else _SHORT_NAMES.get(keyword) or attribute_name(keyword)
        if name not in _ATTRIBUTES and not xml_name(name).startswith(("data-", "aria-")):
            known = ["color", "label", *_SHORT_NAMES, *(name.replace("-", "_") for name in _ATTRIBUTES)]
            raise unknown_option(f"{mark}()", keyword, known)
        if value is not None:
            if name in ("fill", "stroke"):
                checked_color(keyword, value if isinstance(value, str) else as_array(value, None))
            style[name] = attribute_value(name, value)
    return style


def common_length(owner: str, columns: Mapping[str, Any]) -> int | None:
    """The length that all arrays among `columns` share, or None if there is no array."""
    lengths = {name: len(value) for name, value in columns.items() if getattr(value, "ndim", 0)}
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise ValueError(f"{owner} needs the same number of values in each argument, but {found}")
    return next(iter(lengths.values()), None)
