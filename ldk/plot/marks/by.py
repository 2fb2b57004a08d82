"""`by=`: a mark's colours from a column. Categories get a legend, and numbers a colour bar."""

import colorsys
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ldk.plot import data
from ldk.plot.color import SERIES, C, Ramp, checked_color
from ldk.plot.marks.colorbar import color_domain, ramp_bar
from ldk.plot.marks.mark import Mark, Surface
from ldk.plot.scales.axis import Held, holding
from ldk.plot.values import Floats, Mask, Option, StandIn, as_array, candidates, replace, require, take

MOST_CATEGORIES = 40
# Few enough that many dots share each colour, and can be drawn together.
_SHADES = 64
_MISSING = C.axis
# Unlike a heat map's, it does not fade into the page.
_RAMP = ("#f2b134", "#e8537a", "#7b52ab", "#172f59")


class Group(NamedTuple):
    members: Mask
    color: str


class Coloring(NamedTuple):
    """The `groups` of a column of categories, or the `numbers` of any other. Without `by`, neither."""

    groups: list[Group]
    numbers: Floats | None = None


def read_style_by(mark: Mark, by: Option, attrs: dict[str, Any], **defaults: Option) -> Coloring:
    """As `mark.read_style`, with a colour for each item of `by`."""
    if by is None:
        mark.read_style(attrs, **defaults)
        return Coloring([])
    if attrs.get("color") is not None or attrs.get(mark.paint) is not None:
        raise TypeError(f"by= sets the colours of {mark.name}(), so choose them with colors=")
    column, colors = _read(by := data.listed(by)), attrs.pop("colors", None)
    if isinstance(colors, Mapping) and not data.is_text(column):
        column = _as_names(column, colors)
    if not data.is_text(column):
        ramp = Ramp(_RAMP if colors is None else colors, strong=True)
        domain, steps = color_domain(column, ramp, attrs.pop("zdom", None)), ramp.steps(_SHADES)
        title, mark.label = attrs.pop("zlab", mark.label), None
        if attrs.pop("colorbar", True):
            ramp_bar(mark, ramp, domain, title)
        level = np.floor((column - domain.low) * (steps / (domain.high - domain.low)) + 1e-7)
        level = np.where(np.isnan(level), steps, np.fmin(np.fmax(level, 0), steps - 1)).astype(int)
        shades = np.append(ramp.color((np.arange(steps) + 0.5) / steps), _MISSING)
        mark.read_style(attrs, **defaults | {mark.paint: take(shades, level)})
        return Coloring([], column)
    if mark.label is not None:
        raise TypeError(f"by= names the entries of {mark.name}() in the legend, so leave out label=")
    palette = _palette(mark.panel, by, column, colors)
    paint = np.full(column.shape, _MISSING)
    for name, color in palette.items():
        paint = np.where(column == name, color, paint)
    mark.read_style(attrs, **defaults | {mark.paint: paint})
    mark.categories = palette
    return Coloring([Group(column == name, color) for name, color in {**palette, "": _MISSING}.items()])


def _read(by: Any) -> Any:
    """Numbers, or names, of which a missing one is empty."""
    if hasattr(by, "isna") and not isinstance(by, StandIn) and by.dtype.kind in "Ob":
        by = np.where(by.isna(), "", np.array([str(item) for item in by], str))
    elif isinstance(by, list | tuple) and any(isinstance(item, str) for item in by):
        by = ["" if item is None or (type(item) is float and np.isnan(item)) else item for item in by]
    if (array := as_array(by, None)).dtype.kind == "b":
        return np.where(array, "True", "False")
    column: Any = data.read("by", by)
    return replace(column, data.NO_NAME, "") if array.dtype.kind == "O" and data.is_text(column) else column


def _as_names(numbers: Floats, colors: Mapping[Any, str]) -> Any:
    """Numbers that stand for categories, such as the classes 0 and 1."""
    names = np.full(numbers.shape, "")
    for number in colors:
        names = np.where(numbers == data.number("a key of colors", number), str(number), names)
    require((names != "") | np.isnan(numbers), "colors needs a colour for each number in by")
    return names


def _palette(panel: Surface, by: Any, column: Any, colors: Any) -> dict[str, str]:
    """The colour of each category."""
    if isinstance(colors, Mapping):
        palette = {str(name): checked_color("colors", color) for name, color in colors.items()}
        for name in candidates(column):
            if name and name not in palette and np.any(column == name):
                raise ValueError(f"colors has no colour for {name!r}")
        return palette
    if (ordered := getattr(getattr(by, "dtype", None), "categories", None)) is not None:
        names = every = [str(name) for name in ordered]
    elif as_array(by, None).dtype.kind == "b":
        names = every = ["False", "True"]
    else:
        names = [name for name in candidates(column) if name]
        names = [name for name in names if len(names) > MOST_CATEGORIES or np.any(column == name)]
        panel.name_lists.append(names)
        # Names that a slider has emptied keep their turn, so that the others keep their colours.
        fuller = (other for other in holding.get(Held({})).name_lists if set(names) <= set(other))
        every = max(fuller, key=len, default=names)
    if len(names) > MOST_CATEGORIES:
        raise ValueError(f"by= may have {MOST_CATEGORIES} categories, not {len(names)}")
    shades = _in_turn(every, panel.name_colors) if colors is None else _from_colors(every, colors)
    return {name: shades[name] for name in names}


def _in_turn(names: list[str], taken: dict[str, str]) -> dict[str, str]:
    """A name has one colour throughout a chart, while the palette lasts."""
    if len(taken.keys() | names) > len(SERIES):
        return dict(zip(names, SERIES if len(names) <= len(SERIES) else _hues(len(names)), strict=False))
    for name in names:
        if name not in taken:
            taken[name] = SERIES[len(taken)]
    return taken


def _from_colors(names: list[str], colors: Any) -> dict[str, str]:
    if isinstance(colors, list | tuple) and len(colors) >= len(names):
        shades = [checked_color("colors", color) for color in colors]
    else:
        ramp = Ramp(colors, strong=True)
        steps = max(ramp.steps(len(names), most=MOST_CATEGORIES), len(names))
        shades = ramp.color((np.arange(steps) + 0.5) / steps).tolist()
    return dict(zip(names, shades, strict=False))


def _hues(count: int) -> list[str]:
    """Evenly spaced, and dark and light in turn."""
    colors = (
        colorsys.hls_to_rgb(0.6 + index / count, 0.36 + 0.22 * (index % 2), 0.7) for index in range(count)
    )
    return ["#" + bytes(round(255 * channel) for channel in color).hex() for color in colors]
