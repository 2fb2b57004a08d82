"""The scene: a tree of unformatted values that `to_svg` and `ldk.live` both consume."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ldk.plot.values import Flags, Floats, Numbers, Text

# Numbers in these attributes are pixels, written to 2 decimals. Other numbers get 4.
GEOMETRY = frozenset({"x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "r", "dx", "dy", "width", "height"})
# Renderers mishandle larger coordinates, so pixels are clamped to this.
FARTHEST_PIXEL = 1e6
# The tag of an element that stands for just its children. Only a traced `show` calls for one.
FRAGMENT = ""
Attributes = dict[str, Any]


@dataclass(slots=True)
class PathData:
    """A `d` attribute. `x` and `y` are pixel arrays of one length, and each finite run is a subpath.

    With a `base` each run is closed along it: at its two ends for a number, point by point for an array.
    """

    x: Floats
    y: Floats
    base: Numbers | None = None


@dataclass(slots=True)
class Element:
    """An SVG element, or one for each item where `attrs`, `text` or `show` hold 1-d arrays.

    Values are numbers, strings, arrays of either, `PathData`, or traced stand-ins for them. Only
    childless elements repeat. An element is left out where `show` is false or a number is not finite.
    """

    tag: str
    attrs: Attributes = field(default_factory=dict)
    children: list[Element] = field(default_factory=list)
    text: Text | None = None
    show: Flags = True
