"""Python's built-in functions on traced values."""

import builtins
import copy
import operator
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.nodes import ONE, Node, Operand
from ldk.live.trace.lifting import refuse_all
from ldk.live.trace.numpy import text
from ldk.live.trace.numpy.elementwise import cast
from ldk.live.trace.numpy.masked import MOVING_LENGTH, SelectedRows, Selection
from ldk.live.trace.numpy.merging import Unmergeable, merge
from ldk.live.trace.python import containers, math_rules
from ldk.live.trace.python.growing import Tail
from ldk.live.trace.session import Guard, current, hazard
from ldk.live.trace.stand_in import BOOL, Form, Recorded, Traced, condition_of, operand_of, wrap
from ldk.live.trace.tables import tabulate


def _converter(python_type: type) -> Callable[[Any], Any]:
    def convert(value: Any) -> Any:
        if type(value) is not Traced or value.shape:
            refuse_all(f"{python_type.__name__}() needs a real value", value)
        return cast(value, python_type, Form.PYTHON)

    return convert


def _extreme(largest: bool) -> Callable[..., Any]:
    def extreme(*args: Any, key: Any = None, **default: Any) -> Any:
        items: Any = args[0] if len(args) == 1 else args
        if type(items) is Tail and key is None and len(items.owner) > 1:
            return items.fold(lambda best, item: extreme(best, item), items[0])
        items = items.array() if type(items) is Tail else items
        if type(items) is Selection and default:
            items.refuse(MOVING_LENGTH)
        if type(items) in (Traced, Selection) and items.ndim == 1 and key is None and items.dtype != BOOL:
            if type(items) is Selection:
                hazard(operand_of(np.any(np.isnan(items))), "an extreme is taken of NaN")
                return np.max(items) if largest else np.min(items)
            # Python keeps a NaN that comes first, and passes over the others.
            return np.where(np.isnan(items[0]), items[0], (np.nanmax if largest else np.nanmin)(items))[()]
        pairs = [(item if key is None else key(item), item) for item in items]
        if not pairs:
            return (max if largest else min)((), **default)
        return reduce(lambda best, other: _better(best, other, largest), pairs)[1]

    return extreme


def _better(best: tuple[Any, Any], other: tuple[Any, Any], largest: bool) -> Any:
    wins = other[0] > best[0] if largest else other[0] < best[0]
    if type(wins) is Traced:
        try:
            item = merge(condition_of(wins), other[1], best[1])
            plain = other[0] is other[1] and best[0] is best[1]
            return item if plain else merge(condition_of(wins), other[0], best[0]), item
        except Unmergeable:
            pass
    return other if wins else best


def _sum(items: Any, start: Any = 0) -> Any:
    if type(items) is Tail:
        return items.fold(operator.add, start)
    if type(items) is Selection:
        return np.sum(items) + start
    if type(items) is Traced and items.ndim == 1 and items.dtype.kind != "U":
        return np.cumsum(items)[-1] + start
    return builtins.sum(items, start)


def _quantifier(ends_on: bool) -> Callable[[Any], Any]:
    """`any` ends on a true item, and `all` on a false one."""

    def quantify(items: Any) -> Any:
        session = current()
        if type(items) in (Traced, Selection) and items.ndim == 1:
            return wrap(operand_of(np.any(items) if ends_on else np.all(items)), (), BOOL, Form.PYTHON)
        site = session.location()
        if isinstance(items, Iterator) and (session.shares_iterators or site in session.tracer.forked):
            return (any if ends_on else all)(items)
        # An item that Python might not reach is computed under a guard.
        going: Operand = ONE
        depth = len(session.guards)
        for item in items:
            truth = condition_of(item) if type(item) is Traced else operand_of(bool(item))
            going = joins.all_of([going, joins.negation(truth) if ends_on else truth])
            if not isinstance(going, Node) and going != ONE:
                break
            session.guards[depth:] = [] if going == ONE else [Guard(going, site)]
        del session.guards[depth:]
        return wrap(joins.negation(going) if ends_on else going, (), BOOL, Form.PYTHON)

    return quantify


def _type_of(value: Any) -> type:
    if not isinstance(value, Recorded):
        return type(value)
    if type(value) is Traced and (value.form is Form.EITHER or value.whole is not None):
        value.refuse("the type of this value changes with the sliders")
    return value.plain_type()


def _length(value: Any) -> Any:
    if type(value) is Traced and value.plain_type() is str:
        return tabulate.tabulate_library(len, (value,), {})
    if type(value) is Tail:
        return value.count
    if type(value) is SelectedRows:
        return value[:, 0].size
    return value.size if type(value) is Selection else len(value)


def _copy(value: Any) -> Any:
    if type(value) is Tail:
        value.refuse(MOVING_LENGTH)
    if isinstance(value, Recorded):
        return value if type(value) is Traced and not value.shape else np.copy(value)
    return copy.copy(value)


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    **{python_type: _converter(python_type) for python_type in (int, float, bool)},
    **math_rules.FUNCTIONS,
    min: _extreme(largest=False),
    max: _extreme(largest=True),
    sum: _sum,
    any: _quantifier(ends_on=True),
    all: _quantifier(ends_on=False),
    sorted: containers.sort,
    pow: lambda base, exp: base**exp,
    divmod: lambda a, b: (a // b, a % b),
    len: _length,
    str: lambda value: text.format_builtin(value, "", "s"),
    repr: lambda value: text.format_builtin(value, "", "r"),
    format: lambda value, spec="": text.format_builtin(value, spec),
    type: _type_of,
    isinstance: lambda value, classes: issubclass(_type_of(value), classes),
    np.isscalar: lambda value: issubclass(_type_of(value), int | float | str | np.generic),
    copy.copy: _copy,
    **{function: function for function in (operator.add, operator.sub, operator.mul, operator.truediv)},
}

# These only pass their arguments along, or use operators on them.
TRANSPARENT = frozenset(
    {abs, round, list, tuple, dict, zip, enumerate, reversed, iter, next, map, filter, slice, reduce}
)
