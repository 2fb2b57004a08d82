"""Dates that a slider picks from an array, or builds. Python's own types work them out, into a table."""

import datetime
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.graph.nodes import Operand
from ldk.live.trace.lifting import operands_within
from ldk.live.trace.numpy.indexing import get_item
from ldk.live.trace.stand_in import Formatted, Traced, TracedMethod
from ldk.live.trace.tables.tabulate import tabulate_library
from ldk.plot import dates

_TYPES = (datetime.date, datetime.timedelta, np.datetime64, np.timedelta64)
_FIELDS = ("year", "month", "day", "hour", "minute", "second", "days")
_METHODS = ("strftime", "isoformat", "weekday", "total_seconds", "day_name", "month_name")


def _evaluate(recipe: list[Any]) -> Any:
    function, args, kwargs = recipe
    return function(*(_evaluate(arg) if type(arg) is list else arg[0] for arg in args), **kwargs)


def _as_days(value: Any) -> tuple[float, bool]:
    if (found := dates.read("a date", value)) is None:
        raise TypeError("a length of time is not a date")
    return float(found.days), bool(found.zoned)


class Moment(Formatted):
    """A date or a length of time, as the call that would give it."""

    __slots__ = ("picked", "recipe")
    recipe: list[Any]
    """The function, its arguments and its keywords. An argument is a recipe, or a value in a tuple."""

    def __init__(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
        self.recipe = [function, [arg.recipe if type(arg) is Moment else (arg,) for arg in args], kwargs]
        self.picked: dates.Dates | None = None
        """For items of an array, their days, which need no table."""

    def operands(self) -> tuple[Operand, ...]:
        return tuple(operands_within(self.recipe))

    def then(self, function: Callable[..., Any], *args: Any) -> Any:
        """The numbers or text that `function` makes of it."""
        return tabulate_library(_evaluate, (Moment(function, self, *args).recipe,), {})

    def plain_type(self) -> type:
        self.refuse("this needs a real date")

    def __getattr__(self, name: str) -> Any:
        self.refuse(f".{name} needs a real date")

    def member(self, name: str) -> Any:
        if name in _FIELDS:
            return self.then(getattr, name)
        if name not in _METHODS:
            self.refuse(f".{name} needs a real date")
        return TracedMethod(lambda *args: self.then(operator.methodcaller(name, *args)))

    def __getitem__(self, key: Any) -> Any:
        self.refuse("this needs real dates")

    def formatted(self, spec: Any) -> Any:
        return self.then(format, spec)

    def as_dates(self) -> dates.Dates:
        found = self.picked or dates.Dates(*self.then(_as_days))
        return found._replace(text=lambda: self.then(str))


def is_date_type(cls: Any) -> bool:
    return isinstance(cls, type) and (issubclass(cls, _TYPES) or cls.__name__ == "DateOffset")


def meet(a: Any, b: Any) -> bool:
    """Whether an operator has a slider on one side, and time on either."""
    if type(a) is Moment or type(b) is Moment:
        return True
    return (type(a) is Traced and isinstance(b, _TYPES)) or (type(b) is Traced and isinstance(a, _TYPES))


def _days_in(value: Any) -> dates.Dates | None:
    """Of an array of dates. A Series looks its items up by label, so it is none."""
    is_array = type(value) is np.ndarray and value.dtype.kind == "M"
    return dates.read("an array", value) if is_array or type(value).__name__ == "DatetimeIndex" else None


def compare(test: Callable[[Any, Any], Any], a: Any, b: Any) -> Any:
    """An array of dates on one side gives a mask."""
    if found := _days_in(a):
        return test(found.days, b.as_dates().days)
    if found := _days_in(b):
        return test(a.as_dates().days, found.days)
    return Moment(test, a, b).then(bool)


def pick(owner: Any, key: Any) -> Moment | None:
    """`owner[key]`, if it holds dates."""
    found = _days_in(owner)
    if not (found or (type(owner) in (list, tuple) and owner and isinstance(owner[0], _TYPES))):
        return None
    moment = Moment(lambda index: owner[index], key)
    # A list is not reviewed as outside data, so only the items that are reached may enter the page.
    moment.picked = found and dates.Dates(get_item(found.days, key), bool(np.any(found.zoned)))
    return moment
