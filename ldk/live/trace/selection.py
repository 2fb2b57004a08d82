"""`x[mask]` for a mask that moves: all of `x` with the mask beside it, since its length is unknown."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.trace import joins
from ldk.live.trace.elementwise import cast
from ldk.live.trace.graph import Operand, key_of
from ldk.live.trace.lifting import lift, refuse_all
from ldk.live.trace.value import FLOAT, INT, Form, Recorded, operand_of, shape_of, wrap
from ldk.plot.values import require


class Selection(Recorded):
    __slots__ = ("full", "mask")
    ndim = 1

    def __init__(self, full: Any, mask: Any) -> None:
        self.full, self.mask = full, mask

    @property
    def dtype(self) -> Any:
        return self.full.dtype

    @property
    def size(self) -> Any:
        return cast(np.sum(self.mask), INT, Form.PYTHON)

    def operands(self) -> tuple[Operand, ...]:
        # Sweeping the mask's controls is enough to make this an ordinary array.
        return (operand_of(self.mask),)

    def matches(self, mask: Any) -> bool:
        return key_of(operand_of(self.mask)) == key_of(operand_of(mask))

    def packed(self) -> Any:
        """The selected items first, then the others."""
        order = operand_of(np.argsort(~self.mask, kind="stable"))
        return wrap(joins.gather(operand_of(self.full), order), self.full.shape, self.dtype)

    def padded(self) -> Any:
        """The selected items, then NaN."""
        if self.dtype.kind == "U":
            self.refuse("this needs an array's real length, which a slider changes")
        return np.where(np.arange(len(self.full)) < self.size, self.packed(), np.nan)


def item_by_item(function: Callable[..., Any], *args: Any) -> Selection:
    mask = next(arg.mask for arg in args if type(arg) is Selection)
    for arg in args:
        if not (arg.matches(mask) if type(arg) is Selection else arg is None or shape_of(lift(arg)) == ()):
            refuse_all("this needs an array's real length, which a slider changes", args)
    return Selection(function(*(arg.full if type(arg) is Selection else arg for arg in args)), mask)


def _filled(x: Selection, filler: Any) -> Any:
    return np.where(x.mask, x.full, filler)


def _extreme(function: Callable[..., Any], filler: float) -> Callable[[Selection], Any]:
    def reduce(x: Selection) -> Any:
        require(np.any(x.mask), "an empty selection has no extreme")
        return function(_filled(x, filler)).astype(x.dtype)

    return reduce


def _mean(x: Selection) -> Any:
    return np.sum(_filled(x, 0)) / np.sum(x.mask)


def _variance(x: Selection, ddof: int = 0) -> Any:
    return np.sum(np.where(x.mask, (x.full - _mean(x)) ** 2, 0)) / np.maximum(np.sum(x.mask) - ddof, 0)


def _trapezoid(y: Selection, x: Any = None, dx: Any = 1.0) -> Any:
    if x is not None and not (type(y) is type(x) is Selection and x.matches(y.mask)):
        refuse_all("this needs an array's real length, which a slider changes", y, x)
    heights = y.packed().astype(FLOAT)
    strips = (dx if x is None else np.diff(x.packed())) * (heights[1:] + heights[:-1]) / 2
    return np.sum(np.where(np.arange(1, len(heights)) < y.size, strips, 0))


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    np.sum: lambda x: np.sum(_filled(x, 0)),
    np.any: lambda x: np.any(_filled(x, False)),
    np.all: lambda x: np.all(_filled(x, True)),
    np.min: _extreme(np.min, np.inf),
    np.max: _extreme(np.max, -np.inf),
    np.mean: _mean,
    np.var: _variance,
    np.std: lambda x, ddof=0: np.sqrt(_variance(x, ddof)),
    np.trapezoid: _trapezoid,
    np.size: lambda x: x.size,
    np.ndim: lambda x: 1,
    **{
        function: functools.partial(item_by_item, function)
        for function in (np.where, np.clip, np.round, np.copy, np.zeros_like, np.ones_like, np.full_like)
    },
}
