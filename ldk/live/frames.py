"""Numbers as text, and a DataFrame as a table. Nothing here branches on a value, so stand-ins trace."""

import itertools
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ldk.live.graph.nodes import minding_ties
from ldk.plot.scene import Element
from ldk.plot.values import StandIn, as_array, choose, format_value, join, overridable, replace

_GAP = "…"


@dataclass(eq=False, repr=False)
class Boxed:
    """A stand-in, or an item of one, in a real frame's cell."""

    source: Any
    place: int | None = None


def unboxed(cell: Any) -> Any:
    if type(cell) is not Boxed:
        return cell
    return cell.source if cell.place is None else cell.source[cell.place]


def boxed_together(cells: Sequence[Any]) -> Any:
    """The cells as one stand-in if they are items of one, or else None."""
    first = cells[0] if cells else None
    if type(first) is not Boxed or first.place is None:
        return None
    alike = all(type(cell) is Boxed and cell.source is first.source for cell in cells)
    return first.source[np.array([cell.place for cell in cells])] if alike else None


@overridable
def real_frame(frame: Any) -> Any:
    """A DataFrame, whose traced cells are `Boxed`."""
    return frame if frame.ndim == 2 else frame.to_frame("" if frame.name is None else frame.name)


def kind_of_item(value: Any) -> str:
    """NumPy's letter for a scalar's type."""
    return value.dtype.kind if isinstance(value, StandIn) else np.dtype(type(value)).kind  # type: ignore[attr-defined]


def _typeset(numbers: Any) -> Any:
    return replace(replace(numbers, "-", "−"), "nan", "NaN")


@minding_ties(False)
def text_of(value: Any) -> Any:
    """A string as it is, and a number with six significant digits or all of its whole ones."""
    value = value[()] if type(value) is np.ndarray else value
    if (kind := kind_of_item(value)) not in "iuf":
        return format_value(value) if kind in "Ub" else str(value)
    if kind != "f":
        return _typeset(format_value(value, "d"))
    is_long = (abs(value) >= 999_999.5) & (abs(value) < 1e15)
    return _typeset(format_value(value, choose(is_long, ".0f", "z.6g")))


def _decimal_texts(numbers: Any, most: int) -> Any:
    """With the fewest decimals that the whole column needs, as pandas prints it."""
    sizes = np.where(np.isfinite(numbers), np.abs(numbers), 0)
    units, largest = np.rint(np.where(sizes < 1e9, sizes, 0) * 10.0**most), np.max(sizes)
    decimals = min(most, 1) + sum(np.any(units % 10.0**place != 0) * 1 for place in range(1, most))
    is_extreme = (largest >= 1e15) | ((largest > 0) & (largest < 10.0 ** -max(most - 2, 4)))
    spec = choose(is_extreme, f"z.{most}g", join("z.", format_value(decimals, "d"), "f"))
    return _typeset(format_value(numbers, spec))


def _column_texts(column: Sequence[Any]) -> list[Any]:
    option = sys.modules["pandas"].get_option
    formatter, most = option("display.float_format"), option("display.precision")
    # Formatted at once, so that outside data is seen to be shown whole.
    if (whole := boxed_together(column)) is not None and not formatter:
        return list(_decimal_texts(whole, most) if kind_of_item(whole) == "f" else text_of(whole))
    items = list(map(unboxed, column))
    kinds = list(map(kind_of_item, items))
    floats = [item for item, kind in zip(items, kinds, strict=True) if kind == "f"]
    if formatter:
        decimals = iter(list(map(formatter, floats)))
    else:
        decimals = iter(_decimal_texts(as_array(floats), most) if floats else ())
    return [next(decimals) if kind == "f" else text_of(item) for item, kind in zip(items, kinds, strict=True)]


def _labels(index: Any) -> list[list[str]]:
    """For each level. An outer label stands only where its group starts."""
    levels = [list(map(str, index.get_level_values(level).astype(str))) for level in range(index.nlevels)]
    paths = [None, *zip(*levels, strict=True)]
    outer = [
        ["" if above and above[:depth] == path[:depth] else path[depth - 1] for above, path in pairs]  # type: ignore[index]
        for depth in range(1, index.nlevels)
        for pairs in [itertools.pairwise(paths)]
    ]
    return [*outer, levels[-1]]


def _heading(text: str, scope: str) -> Element:
    # An empty heading cell is announced as a heading with no text.
    return Element("th", {"scope": scope}, text=text) if text else Element("td", text="")


@minding_ties(False)
def table_element(given: Any) -> Element:
    """Row numbers are left out, and so is the middle of a frame that pandas would cut."""
    pandas, frame = sys.modules["pandas"], real_frame(given)
    is_numbered = frame.index.name is None and frame.index.equals(pandas.RangeIndex(len(frame)))
    most, half = pandas.get_option("display.max_rows"), 0
    if most and len(frame) > most:
        half = max((pandas.get_option("display.min_rows") or most) // 2, 1)
        frame = frame.iloc[[*range(half), *range(-half, 0)]]
    names = [] if is_numbered else ["" if name is None else str(name) for name in frame.index.names]
    columns = [[_heading(text, "row") for text in level] for level in _labels(frame.index)[: len(names)]]
    for _, column in frame.items():
        items = list(column.astype(str) if column.dtype.kind in "mM" else column)
        columns.append([Element("td", text=text) for text in _column_texts(items)])
    rows = [Element("tr", children=list(cells)) for cells in zip(*columns, strict=True)]
    if half:
        rows.insert(half, Element("tr", children=[Element("td", text=_GAP) for _ in columns]))
    *upper, lowest = _labels(frame.columns)
    titles = [*([""] * len(names) + level for level in upper), names + lowest]
    head = [Element("tr", children=[_heading(text, "col") for text in row]) for row in titles if any(row)]
    sections = [Element("thead", children=head), Element("tbody", children=rows)]
    return Element("table", {"class": "dataframe"}, sections)
