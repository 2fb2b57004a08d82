"""A pandas Series in arithmetic with sliders. Its items are traced, and its methods need the real thing."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.graph.nodes import Operand
from ldk.live.trace.lifting import holds_traced, refuse_all
from ldk.live.trace.rules import RULES
from ldk.live.trace.stand_in import Recorded, TracedMethod, operand_of

_AS_ARRAYS = (
    "append array asarray column_stack concatenate convolve corrcoef cov diff dot histogram hstack interp "
    "meshgrid outer percentile polyfit quantile searchsorted sort stack vstack where"
)
AS_ARRAYS = frozenset(getattr(np, name) for name in _AS_ARRAYS.split())
"""These see just a Series' values. Others, such as `np.mean`, call its methods, which skip NaN."""
SUMMARIES: dict[str, Any] = {"sum": np.nansum, "mean": np.nanmean, "min": np.nanmin, "max": np.nanmax}
INDEXERS = ("loc", "iloc", "at", "iat")


class Indexer(Recorded):
    """`.loc` and its kin, for reading at labels that no slider changes."""

    __slots__ = ("_choose", "_owner")

    def __init__(self, owner: Recorded, choose: Callable[[Any], Any]) -> None:
        self._owner, self._choose = owner, choose

    def operands(self) -> tuple[Operand, ...]:
        return self._owner.operands()

    def __getitem__(self, key: Any) -> Any:
        if holds_traced(key) or any(map(callable, key if type(key) is tuple else [key])):
            refuse_all("pandas needs real values for this selection", self, key)
        return self._choose(key)


class Column(Recorded):
    __slots__ = ("index", "values")

    def __init__(self, values: Any, index: Any) -> None:
        self.values, self.index = values, index

    def plain_type(self) -> type:
        series: type = sys.modules["pandas"].Series
        return series

    def operands(self) -> tuple[Operand, ...]:
        return (operand_of(self.values),)

    def __getattr__(self, name: str) -> Any:
        if name == "plot":
            return RULES["plot"](self)
        if name in INDEXERS:
            return Indexer(self, lambda key: self._chosen(getattr(self._places(), name)[key]))
        if name == "to_numpy":
            return TracedMethod(lambda: self.values)
        if name in SUMMARIES:
            return TracedMethod(self._summary, name)
        self.refuse(f".{name} needs a real Series: take .to_numpy() before a slider enters")

    def _summary(self, name: str, /, *args: Any, **kwargs: Any) -> Any:
        if args or kwargs:
            self.refuse(f".{name} with options needs a real Series")
        return SUMMARIES[name](self.values)

    def _places(self) -> Any:
        return self.plain_type()(np.arange(len(self.index)), self.index)

    def _chosen(self, places: Any) -> Any:
        return Column(self.values[places.to_numpy()], places.index) if places.ndim else self.values[places]

    def __getitem__(self, key: Any) -> Any:
        return Indexer(self, lambda key: self._chosen(self._places()[key]))[key]

    def __len__(self) -> int:
        return len(self.index)


def is_series(value: Any) -> bool:
    cls = type(value)
    return cls is Column or (cls.__name__ == "Series" and str(cls.__module__).startswith("pandas"))


def as_array(value: Any) -> Any:
    """A Series' values, also within a list of arrays."""
    if type(value) in (list, tuple) and any(map(is_series, value)):
        return [as_array(item) for item in value]
    return value.values if is_series(value) and isinstance(value.values, np.ndarray | Recorded) else value


def apply_ufunc(ufunc: np.ufunc, *args: Any) -> Column:
    columns = list(filter(is_series, args))
    index = columns[0].index
    numeric = all(isinstance(column.values, np.ndarray | Recorded) for column in columns)
    # pandas has its own results for these at zero, and aligns Series by their labels.
    if (
        not numeric
        or ufunc in (np.floor_divide, np.remainder)
        or not all(index.equals(c.index) for c in columns)
    ):
        refuse_all("this needs a real Series", args)
    return Column(ufunc(*(arg.values if is_series(arg) else arg for arg in args)), index)
