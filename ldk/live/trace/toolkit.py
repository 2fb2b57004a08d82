"""Calls into ldk.plot and ldk.stats, which are written to work on stand-ins of a known shape."""

import functools
import types
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from ldk.live.helper import Helper
from ldk.live.trace.graph import Operand
from ldk.live.trace.growing import Tail
from ldk.live.trace.lifting import current_form, holds_traced, lift, operands_within, refuse_all
from ldk.live.trace.selection import MOVING_LENGTH, Selection, aligned
from ldk.live.trace.series import Column
from ldk.live.trace.session import MustFork, current
from ldk.live.trace.value import BOOL, Recorded, wrap
from ldk.plot.marks.surface import MOST_STYLED_ALIKE, Surface

_CALLBACKS = (
    types.FunctionType,
    types.BuiltinFunctionType,
    types.MethodType,
    functools.partial,
    type,
    Helper,
)
# Each item of these marks is a place and a style, and one at NaN draws nothing.
_PLACED_MARKS = frozenset(
    {
        "path",
        "step",
        "fill",
        "band",
        "dot",
        "seg",
        "bar",
        "vline",
        "hline",
        "errorbar",
        "arrow",
        "spike",
        "text",
    }
)
_ONE_SHAPE = frozenset({"path", "step", "fill", "band", "histogram", "text"})


class MovingKeys(Recorded):
    """A dictionary with a traced key. It serves as tick labels, and anything else needs the real keys."""

    __slots__ = ("pairs",)

    def __init__(self, pairs: tuple[tuple[Any, Any], ...]) -> None:
        self.pairs = pairs

    def plain_type(self) -> type:
        return dict

    def operands(self) -> tuple[Operand, ...]:
        return tuple(operands_within([key for key, _ in self.pairs]))

    def __getattr__(self, name: str) -> Any:
        self.refuse("a dictionary needs real keys")

    __getitem__ = __getattr__


class _Ticks(Mapping[Any, Any]):
    def __init__(self, given: MovingKeys) -> None:
        """Keys that coincide are one entry, so each way in which they can is a path of its own."""
        self._pairs: list[list[Any]] = []
        for key, value in given.pairs:
            if same := next((pair for pair in self._pairs if pair[0] == key), None):
                same[1] = value
            else:
                self._pairs.append([key, value])

    def __getitem__(self, key: Any) -> Any:
        return next(value for own, value in self._pairs if own is key)

    def __iter__(self) -> Iterator[Any]:
        return (key for key, _ in self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)


def is_mark(function: Any, names: frozenset[str] = _PLACED_MARKS) -> bool:
    return isinstance(getattr(function, "__self__", None), Surface) and function.__name__ in names


def _padded(mark: str, given: dict[Any, Any]) -> dict[Any, Any]:
    """Arguments of one fixed length that draw what the selections among them would."""
    columns = {name: value for name, value in given.items() if type(value) is Selection}
    beside = [value for name, value in given.items() if name not in columns and mark != "histogram"]
    styles = [name for name in columns if type(name) is str]
    restyled = styles and (given.get("label") is not None or mark in ("arrow", "spike"))
    if restyled or any(np.ndim(value) for value in beside):
        refuse_all(MOVING_LENGTH, columns)
    columns = dict(zip(columns, aligned(*columns.values()), strict=True))
    model = next(iter(columns.values()))
    texts = [name for name, column in columns.items() if column.dtype.kind == "U"]
    if len(texts) == len(columns) or any(type(name) is int and (mark, name) != ("text", 2) for name in texts):
        refuse_all(MOVING_LENGTH, columns)
    # A mark with many items is written differently.
    many = len(model.full) <= MOST_STYLED_ALIKE or mark in _ONE_SHAPE or model.size > MOST_STYLED_ALIKE
    padded = {name: column.packed() if name in texts else column.padded() for name, column in columns.items()}
    if mark == "step":
        if columns.keys() != {0, 1}:
            refuse_all(MOVING_LENGTH, columns)
        padded[0] = columns[0].padded(np.take(padded[0], np.maximum(model.size - 1, 0)))
    return given | {name: column if many else column[:MOST_STYLED_ALIKE] for name, column in padded.items()}


def call_toolkit(
    function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], call: Callable[..., Any]
) -> Any:
    plotting = function.__module__.startswith("ldk.plot")

    def prepare(value: Any) -> Any:
        value = current_form(value)
        if isinstance(value, _CALLBACKS):
            return functools.partial(call, value)
        if type(value) is Tail:
            return value.array()
        if type(value) is MovingKeys:
            return _Ticks(value)
        if type(value) is Column:
            return value.values if plotting else value.refuse("this needs a real Series")
        if isinstance(value, list | tuple) and holds_traced(value):
            if not plotting:
                return lift(value)
            return type(value)(map(current_form, value)) if type(value) in (list, tuple) else value
        return value

    given: dict[Any, Any] = {name: prepare(value) for name, value in (*enumerate(args), *kwargs.items())}
    if plotting and (selections := [value for value in given.values() if type(value) is Selection]):
        if not is_mark(function, _PLACED_MARKS | {"bars", "histogram"}):
            refuse_all(MOVING_LENGTH, selections)
        given = _padded(function.__name__, given)
    positional = [given.pop(place) for place in range(len(args))]
    if current().guards and is_mark(function):
        return _draw_under_guards(function, positional, given)
    return function(*positional, **given)


def _draw_under_guards(mark: Any, args: list[Any], kwargs: dict[str, Any]) -> None:
    """A legend entry or a category would move the rest of the chart, so those need a real branch."""
    session, panel = current(), mark.__self__
    categories = sum(len(axis.categories) for axis in panel.axes)
    with panel.only_where(wrap(session.guard(), (), BOOL)):
        mark(*args, **kwargs)
    if kwargs.get("label") is not None or sum(len(axis.categories) for axis in panel.axes) != categories:
        session.stop(MustFork(session.guards[-1].site))
