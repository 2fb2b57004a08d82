"""The scene: a tree of unformatted values that `to_svg` and `ldk.live` both consume."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from ldk.plot.values import Flags, Floats, Numbers, Text

# Numbers in these attributes are pixels, written to 2 decimals. Other numbers get 4.
GEOMETRY = frozenset({
    "x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "r", "dx", "dy", "width", "height",
    "data-mark-x", "data-mark-y", "data-grip-x", "data-grip-y",
})  # fmt: skip
# Renderers mishandle larger coordinates, so pixels are clamped to this.
FARTHEST_PIXEL = 1e6
# The tag of an element that stands for just its children. Only a traced `show` calls for one.
FRAGMENT = ""
ITEMS_IN_A_MERGED_PATH = 64
Attributes = dict[str, Any]


@dataclass(slots=True)
class PathData:
    """A `d` attribute. `x` and `y` are pixel arrays of one length, and each finite run is a subpath.

    With a `base` each run is closed along it: at its two ends for a number, point by point for an array.
    Matrices give a column of attributes: a closed shape for each row, and then its `tail` of path data.
    """

    x: Floats
    y: Floats
    base: Numbers | None = None
    _: KW_ONLY
    closed: bool = False
    tail: Text | None = None


@dataclass(slots=True)
class Isolines:
    """A `d` attribute: the lines where the matrix `z`, on the pixels `x` and `y`, is at `levels`.

    If `closed`, they go on along the edge of the data, around all that is above each level.
    """

    z: Floats
    x: Floats
    y: Floats
    levels: Floats
    closed: bool = False


@dataclass(slots=True)
class Raster:
    """An `href` attribute: an image whose pixel (i, j) has the colour at `levels[rows[i], columns[j]]`.

    The palette has rows of red, green and blue. A level past its ends takes the nearest, and NaN is a gap.
    """

    levels: Floats
    rows: Floats
    columns: Floats
    palette: Floats


@dataclass(slots=True)
class Element:
    """An SVG element, or one for each item where `attrs`, `text` or `show` hold 1-d arrays.

    Values are numbers, strings, arrays of either, the classes above, or traced stand-ins for them. Only
    childless elements repeat. An element is left out where `show` is false or a number is not finite.

    If `merged`, items that differ only in their first attribute, a `d`, share paths. They are dealt out
    over many short ones, so that translucent items still darken where they overlap.
    """

    tag: str
    attrs: Attributes = field(default_factory=dict)
    children: list[Element] = field(default_factory=list)
    text: Text | None = None
    show: Flags = True
    merged: bool = False
