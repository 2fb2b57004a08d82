"""Calls into ldk.plot and ldk.stats, which are written to work on stand-ins of a known shape."""

import functools
import inspect
import types
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from ldk.live.graph.nodes import Operand
from ldk.live.table import Helper
from ldk.live.trace.lifting import current_form, holds_traced, lift, operands_within, refuse_all
from ldk.live.trace.numpy.masked import MOVING_LENGTH, Selection, aligned
from ldk.live.trace.numpy.series import Column
from ldk.live.trace.python.growing import Tail
from ldk.live.trace.python.moments import Moment
from ldk.live.trace.session import MustFork, current
from ldk.live.trace.stand_in import BOOL, Recorded, wrap
from ldk.plot.dates import Dates
from ldk.plot.marks.mark import MOST_DRAWN_APART, MOST_STYLED_ALIKE, Channels

_CALLBACKS = types.FunctionType, types.BuiltinFunctionType, types.MethodType, functools.partial, type, Helper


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


def _channels(function: Any) -> Channels | None:
    return getattr(function, "channels", None) if type(function) is types.MethodType else None


def is_mark(function: Any) -> bool:
    """Whether it is a mark that can be drawn at only some states."""
    channels = _channels(function)
    return channels is not None and bool(channels.x or channels.y) and not channels.sets_ticks


def _days(value: Any) -> Any:
    return value.days if type(value) is Dates else value


def _padded(mark: Any, args: list[Any], kwargs: dict[str, Any]) -> dict[str, Any]:
    """Arguments of one fixed length, by name, that draw what the selections among them would."""
    if (channels := _channels(mark)) is None or not (channels.x or channels.y or channels.sample):
        refuse_all(MOVING_LENGTH, [x for x in map(_days, (*args, *kwargs.values())) if type(x) is Selection])
    named = inspect.signature(mark).bind(*args, **kwargs).arguments
    style = named.pop("attrs", {})
    dated = {name: value for name, value in named.items() if type(value) is Dates}
    given: dict[str, Any] = {name: _days(value) for name, value in named.items()} | style
    columns = {name: value for name, value in given.items() if type(value) is Selection}
    beside = [value for name, value in given.items() if name not in columns and not channels.sample]
    # A legend shows the style of the first item, and there may be none.
    if (columns.keys() & style and style.get("label") is not None) or any(map(np.ndim, beside)):
        refuse_all(MOVING_LENGTH, columns)
    columns = dict(zip(columns, aligned(*columns.values()), strict=True))
    model = next(iter(columns.values()))
    texts = {name for name, column in columns.items() if column.dtype.kind == "U"}
    places = set(f"{channels.x} {channels.y} {channels.sample}".split())
    truths = any(column.dtype == BOOL for name, column in columns.items() if name not in places)
    if texts & places or truths or not places & columns.keys():
        refuse_all(MOVING_LENGTH, columns)
    # A mark with many items is written differently.
    limits = (MOST_STYLED_ALIKE, MOST_DRAWN_APART) if channels.grouped else ()
    length = next((limit for limit in limits if len(model.full) > limit and model.size <= limit), None)
    padded = {name: column.padded("" if name in texts else np.nan) for name, column in columns.items()}
    given |= {name: column[:length] for name, column in padded.items()}
    return given | {name: value._replace(days=given[name]) for name, value in dated.items()}


def call_toolkit(
    function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], call: Callable[..., Any]
) -> Any:
    plotting = function.__module__.startswith("ldk.plot")

    def item_of_list(value: Any) -> Any:
        return value.as_dates() if type(value) is Moment else current_form(value)

    def prepare(value: Any) -> Any:
        value = current_form(value)
        if isinstance(value, _CALLBACKS):
            return functools.partial(call, value)
        if type(value) is Tail:
            return value.array()
        if type(value) is MovingKeys:
            return _Ticks(value)
        if type(value) is Moment and plotting:
            return value.as_dates()
        if type(value) is Column:
            return value.values if plotting else value.refuse("this needs a real Series")
        if isinstance(value, list | tuple) and holds_traced(value):
            if not plotting:
                return lift(value)
            return type(value)(map(item_of_list, value)) if type(value) in (list, tuple) else value
        return value

    positional, given = list(map(prepare, args)), {name: prepare(value) for name, value in kwargs.items()}
    if plotting and any(type(_days(value)) is Selection for value in (*positional, *given.values())):
        positional, given = [], _padded(function, positional, given)
    if current().guards and is_mark(function):
        return _draw_under_guards(function, positional, given)
    return function(*positional, **given)


def _draw_under_guards(mark: Any, args: list[Any], kwargs: dict[str, Any]) -> None:
    """A legend entry, a step or a category changes the rest of the chart, so those need a real branch."""
    session, panel = current(), mark.__self__
    categories = sum(len(axis.categories) for axis in panel.axes)
    panel.condition = wrap(session.guard(), (), BOOL)
    try:
        mark(*args, **kwargs)
    finally:
        panel.condition = True
    explained = any(kwargs.get(name) is not None for name in ("label", "by", "fragment"))
    if explained or sum(len(axis.categories) for axis in panel.axes) != categories:
        session.stop(MustFork(session.guards[-1].site))
