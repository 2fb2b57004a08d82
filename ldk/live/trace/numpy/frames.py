"""A DataFrame with traced cells. pandas itself arranges them, in boxes that it cannot look into."""

import sys
from typing import Any

import numpy as np

from ldk.live.frames import Boxed, boxed_together, kind_of_item, real_frame, unboxed
from ldk.live.graph.nodes import Operand
from ldk.live.trace.lifting import assemble, current_form, holds_traced, operands_within, refuse_all
from ldk.live.trace.numpy.series import INDEXERS, SUMMARIES, Column, Indexer
from ldk.live.trace.rules import RULES
from ldk.live.trace.session import current
from ldk.live.trace.stand_in import Recorded, Traced, TracedMethod

# These look at labels alone.
_ARRANGING = frozenset({"copy", "head", "tail", "transpose", "rename", "rename_axis", "reset_index", "drop"})
_LABELS = frozenset({"index", "columns", "shape", "ndim"})
_ADVICE = "needs a real DataFrame: compute with NumPy, and make the frame last"


def _boxed(value: Any) -> Any:
    value = current_form(value)
    if type(value) is Traced and value.whole is None and value.ndim <= 2:
        if value.ndim == 2:
            return [_boxed(row) for row in value]
        return [*map(Boxed, [np.copy(value)] * len(value), range(len(value)))] if value.ndim else Boxed(value)
    if type(value) is Column:
        return sys.modules["pandas"].Series(_boxed(value.values), value.index)
    if type(value) is dict:
        return {key: _boxed(item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(_boxed, value))
    if holds_traced(value):
        refuse_all("a DataFrame needs real values here", value)
    return value


def _array(cells: list[Any]) -> Any:
    """A column's cells together, or None if pandas would keep them as objects."""
    if (whole := boxed_together(cells)) is not None:
        return whole
    items = list(map(unboxed, cells))
    kinds = set(map(kind_of_item, items))
    if kinds <= set("iuf") or kinds in ({"U"}, {"b"}):
        return assemble(items)
    if any(item is None for item in items):
        refuse_all("None among traced cells is not traced: use np.nan", items)
    return None


class Frame(Recorded):
    __slots__ = ("boxed",)

    def __init__(self, boxed: Any) -> None:
        self.boxed = boxed.infer_objects()
        for place, values in self._traced_columns():
            self.boxed.isetitem(place, _boxed(values))

    def _traced_columns(self) -> list[tuple[int, Any]]:
        columns = enumerate(list(column) for _, column in self.boxed.items())
        arrays = ((place, _array(cells)) for place, cells in columns if Boxed in map(type, cells))
        return [(place, values) for place, values in arrays if values is not None]

    def plain_type(self) -> type:
        return type(self.boxed)

    def operands(self) -> tuple[Operand, ...]:
        cells = self.boxed.to_numpy().flat
        return tuple(operands_within([cell.source for cell in cells if type(cell) is Boxed]))

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        return self.boxed if function is real_frame else self.refuse(f"this {_ADVICE}")

    def __len__(self) -> int:
        return len(self.boxed)

    def __getattr__(self, name: str) -> Any:
        if name in _LABELS:
            return getattr(self.boxed, name)
        if name == "plot":
            return RULES["plot"](self)
        if name in INDEXERS:
            return Indexer(self, lambda key: self._chosen(getattr(self.boxed, name)[key]))
        if name in self.boxed.columns and not hasattr(type(self.boxed), name):
            return self[name]
        if name == "T":
            return Frame(self.boxed.T)
        if name in SUMMARIES:
            return TracedMethod(self._summary, name)
        if name == "astype":
            return TracedMethod(self._cast)
        if name in _ARRANGING or name in ("round", "set_index", "assign"):
            return TracedMethod(self._call, name)
        self.refuse(f".{name} {_ADVICE}")

    def _matrix(self, method: str) -> Any:
        """The cells, if all of them are numbers."""
        columns: list[Any] = [_array(list(column)) for _, column in self.boxed.items()]
        if any(each is None or each.dtype.kind not in "iuf" for each in columns):
            self.refuse(f".{method} {_ADVICE}")
        return np.column_stack(columns)

    def _summary(self, method: str, /, *args: Any, **kwargs: Any) -> Column:
        if args or holds_traced(kwargs) or kwargs not in ({}, {"axis": 0}, {"axis": 1}):
            self.refuse(f".{method} {_ADVICE}")
        axis = kwargs.get("axis", 0)
        labels = self.boxed.index if axis else self.boxed.columns
        return Column(SUMMARIES[method](self._matrix(method), axis), labels)

    def _cast(self, /, *args: Any, **kwargs: Any) -> "Frame":
        if kwargs or holds_traced(args) or args not in ((int,), (float,)):
            self.refuse(f".astype {_ADVICE}")
        return _made(self._matrix("astype").astype(*args), self.boxed.index, self.boxed.columns)

    def _call(self, method: str, /, *args: Any, **kwargs: Any) -> Any:
        if method == "assign":
            return assigned(self, **kwargs)
        if holds_traced(args, kwargs) or "inplace" in kwargs:
            refuse_all(f".{method} {_ADVICE}", self, args, kwargs)
        result = getattr(self.boxed, method)(*args, **kwargs)
        if Boxed in map(type, result.index.to_frame().to_numpy().flat):
            self.refuse("a table's row labels need real values")
        if method == "round":
            digits = args[0] if args else kwargs.get("decimals", 0)
            for place, values in self._traced_columns():
                own = digits if isinstance(digits, int | np.integer) else digits.get(result.columns[place])
                if own is not None and values.dtype.kind in "iuf":
                    result.isetitem(place, _boxed(np.round(values, own)))
        return Frame(result)

    def __getitem__(self, key: Any) -> Any:
        return Indexer(self, lambda key: self._chosen(self.boxed[key]))[key]

    def _chosen(self, chosen: Any) -> Any:
        if not getattr(chosen, "ndim", 0):
            return unboxed(chosen)
        if chosen.ndim == 2:
            return Frame(chosen)
        if Boxed not in map(type, cells := list(chosen)):
            return chosen
        values = _array(cells)
        return self.refuse(f"this column {_ADVICE}") if values is None else Column(values, chosen.index)

    def __setitem__(self, key: Any, value: Any) -> None:
        current().note_effect()
        if not isinstance(key, str):
            refuse_all(f"this assignment {_ADVICE}", self, key, value)
        self.boxed = assigned(self, **{key: value}).boxed


def assigned(frame: Any, /, **columns: Any) -> Frame:
    if any(map(callable, columns.values())):
        refuse_all(f"a function in .assign {_ADVICE}", frame, columns)
    return Frame(real_frame(frame).assign(**_boxed(columns)))


def is_frame(value: Any) -> bool:
    return type(value) is getattr(sys.modules.get("pandas"), "DataFrame", None)


def promoted_frame(frame: Any) -> Frame:
    """The stand-in that takes over from a real frame which is given a traced column."""
    current().frames[id(frame)] = frame, (stand_in := Frame(frame))
    return stand_in


def _made(data: Any = None, index: Any = None, columns: Any = None) -> Frame:
    if holds_traced(index, columns):
        refuse_all("a table's row and column labels need real values", index, columns)
    return Frame(sys.modules["pandas"].DataFrame(_boxed(data), index, columns))


def rule_for(function: Any, owner: Any) -> Any:
    """For a call of pandas that makes a frame of traced values."""
    frame = getattr(sys.modules.get("pandas"), "DataFrame", NotImplemented)
    if type(owner) is frame and function.__name__ == "assign":
        return TracedMethod(assigned, owner)
    return _made if function is frame else None
