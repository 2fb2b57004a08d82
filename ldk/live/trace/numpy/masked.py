"""`x[mask]` for a mask that moves: all of `x` with the mask beside it, since its length is unknown."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.nodes import Operand, key_of
from ldk.live.trace.lifting import lift, refuse_all
from ldk.live.trace.numpy.elementwise import cast
from ldk.live.trace.session import hazard
from ldk.live.trace.stand_in import INT, Form, Recorded, operand_of, shape_of, wrap

MOVING_LENGTH = "this needs an array's real length, which a slider changes"


class Selection(Recorded):
    __slots__ = ("_count", "full", "mask", "of_python", "shared")
    ndim = 1

    def __init__(self, full: Any, mask: Any, count: Any = None) -> None:
        """A `count` says that the mask selects the first so many items."""
        self.full, self.mask, self._count = full, mask, count
        self.of_python = False
        """Whether it stands for a `range`."""
        self.shared = False
        """Whether, in NumPy, a write to it would show in another array."""

    @property
    def dtype(self) -> Any:
        return self.full.dtype

    @property
    def size(self) -> Any:
        return cast(np.sum(self.mask) if self._count is None else self._count, INT, Form.PYTHON)

    @property
    def shape(self) -> tuple[Any]:
        return (self.size,)

    def operands(self) -> tuple[Operand, ...]:
        # Sweeping the mask's controls is enough to make this an ordinary array.
        return (operand_of(self.mask),)

    def matches(self, mask: Any) -> bool:
        return key_of(operand_of(self.mask)) == key_of(operand_of(mask))

    def holding(self, full: Any) -> Selection:
        return Selection(full, self.mask, self._count)

    def packed(self) -> Any:
        """The selected items first, then the others."""
        if self._count is not None:
            return self.full
        order = operand_of(np.argsort(~self.mask, kind="stable"))
        return wrap(joins.gather(operand_of(self.full), order), self.full.shape, self.dtype)

    def padded(self, filler: Any = np.nan) -> Any:
        """The selected items, then `filler`."""
        return np.where(np.arange(len(self.full)) < self.size, self.packed(), filler)

    def sliced(self, part: slice) -> Selection:
        step = 1 if part.step is None else operator.index(part.step)
        places, count = np.arange(len(self.full)), self.size
        if part.start is None and part.stop is None and step == -1:
            result = Selection(self.full[::-1], self.mask[::-1])
        elif step > 0:
            start = 0 if part.start is None else np.maximum(from_start(part.start, count), 0)
            stop = count if part.stop is None else np.minimum(from_start(part.stop, count), count)
            result = Selection(
                self.packed(), (places >= start) & (places < stop) & ((places - start) % step == 0)
            )
        else:
            self.refuse(MOVING_LENGTH)
        self.shared = result.shared = True
        return result


class SelectedRows(Recorded):
    """`table[mask]`, of which the columns can be read."""

    __slots__ = ("full", "mask")
    ndim = 2

    def __init__(self, full: Any, mask: Any) -> None:
        self.full, self.mask = full, mask

    def operands(self) -> tuple[Operand, ...]:
        return (operand_of(self.mask),)

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int:
            return np.stack([self[:, column][index] for column in range(self.full.shape[1])])
        if type(index) is not tuple or list(map(type, index)) not in ([slice, int], [int, int]):
            self.refuse(MOVING_LENGTH)
        column = Selection(self.full[:, index[1]], self.mask)
        column.shared = True
        return column if index[0] == slice(None) else column[index[0]]


def from_start(end: Any, count: Any) -> Any:
    """The end of a slice, which counts from the back if it is negative."""
    if np.result_type(getattr(end, "dtype", type(end))) != INT:
        raise TypeError("slice indices must be integers")
    return np.where(end < 0, end + count, end)


def first(full: Any, count: Any) -> Selection:
    """`full[:count]`, for a count from 0 to its length."""
    return Selection(full, np.arange(len(full)) < count, count)


def aligned(*args: Any) -> list[Any]:
    """The arguments, with all selections among them on one mask. The others must be scalars."""
    selections = [arg for arg in args if type(arg) is Selection]
    if not all(type(arg) is Selection or arg is None or shape_of(lift(arg)) == () for arg in args):
        refuse_all(MOVING_LENGTH, args)
    if all(selections[0].matches(other.mask) for other in selections[1:]):
        return list(args)
    count, length = selections[0].size, min(len(selection.full) for selection in selections)
    for other in selections[1:]:
        if key_of(operand_of(other.size)) != key_of(operand_of(count)):
            hazard(operand_of(other.size != count), "two arrays differ in length")
    return [first(arg.packed()[:length], count) if type(arg) is Selection else arg for arg in args]


def item_by_item(function: Callable[..., Any], *args: Any) -> Selection:
    values = aligned(*args)
    model = next(value for value in values if type(value) is Selection)
    return model.holding(function(*(value.full if type(value) is Selection else value for value in values)))
