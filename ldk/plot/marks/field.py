"""What the marks of a matrix share: reading it, the places of its rows and columns, and its labels."""

import math

import numpy as np

from ldk.plot import data
from ldk.plot.marks.mark import Mark
from ldk.plot.scales.axis import Axis
from ldk.plot.scales.ticks import Format, formatter
from ldk.plot.scene import Attributes
from ldk.plot.text.label import Labels, as_text
from ldk.plot.values import Data, Floats, Option, require

MOST_CELLS = 250_000


def formatted(values: Floats, fmt: Format) -> Labels:
    format_one = formatter("fmt", fmt)
    return Labels([as_text(format_one(value)) for value in values] if callable(fmt) else format_one(values))


def whole_opacity(style: Attributes) -> float | None:
    """What `opacity` and `fill-opacity` come to, if they are given for the field as a whole."""
    given = [style[name] for name in ("opacity", "fill-opacity") if name in style]
    return math.prod(given) if given and not any(map(np.ndim, given)) else None


def read_matrix(mark: Mark, z: Data, least: int = 1) -> Floats:
    values = data.numbers(f"z in {mark.name}()", z, 2)
    if values.ndim != 2 or min(values.shape) < least or values.size > MOST_CELLS:
        raise ValueError(
            f"z must be a matrix from {least} × {least} to {MOST_CELLS:,} cells, but has shape {values.shape}"
        )
    return values


def read_places(mark: Mark, axis: Axis, given: Option, z: Floats) -> Floats:
    """The centres of the columns or rows of `z`, or their edges, which are one more."""
    name, across = f"{axis.name} in {mark.name}()", axis is mark.x
    count, axis.snaps = z.shape[across], False
    if given is None:
        axis.space_ticks(1.0)
    values = np.atleast_1d(axis.positions(name, range(count) if given is None else given, True, 2))
    if values.ndim == 2:
        values = values if across else values.T
        require(values == values[0], f"{name} must be flat, or come from np.meshgrid(x, y)")
        values = values[0]
    if len(values) != count and (len(values) != count + 1 or axis.categories):
        raise ValueError(
            f"{name} has {len(values)} values, but z has {count} {'columns' if across else 'rows'}"
        )
    return values
