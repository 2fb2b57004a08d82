"""Python's built-in functions on traced values."""

import builtins
import copy
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from ldk.live.trace import joins, tabulate, text
from ldk.live.trace.elementwise import cast
from ldk.live.trace.growing import Tail
from ldk.live.trace.lifting import lift, refuse_all
from ldk.live.trace.merging import Unmergeable, merge
from ldk.live.trace.selection import MOVING_LENGTH, SelectedRows, Selection
from ldk.live.trace.session import hazard
from ldk.live.trace.value import BOOL, FLOAT, INT, Form, Recorded, Traced, condition_of, operand_of, wrap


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


def _truths(items: Any) -> list[Any]:
    return [condition_of(item) if type(item) is Traced else operand_of(bool(item)) for item in items]


def _quantifier(of_array: Callable[..., Any], of_list: Callable[..., Any]) -> Callable[[Any], Any]:
    def quantify(items: Any) -> Any:
        whole_array = type(items) in (Traced, Selection) and items.ndim == 1
        return wrap(
            operand_of(of_array(items)) if whole_array else of_list(_truths(items)), (), BOOL, Form.PYTHON
        )

    return quantify


def _sorted(items: Any, *, key: Any = None, reverse: bool = False) -> list[Any]:
    items = list(items)
    kinds = {
        (item.dtype, item.form, item.shape, item.whole) if type(item) is Traced else None for item in items
    }
    if key is None and kinds in ({(FLOAT, Form.NUMPY, (), None)}, {(INT, Form.NUMPY, (), None)}):
        hazard(operand_of(np.isnan(lift(items))), "NaN is sorted")
        return list(np.sort(lift(items))[:: -1 if reverse else 1])
    return builtins.sorted(items, key=key, reverse=reverse)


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
    return (
        value[:, 0].size
        if type(value) is SelectedRows
        else value.size
        if type(value) is Selection
        else len(value)
    )


def _matches(items: list[Any], item: Any) -> Any:
    """Python takes an object to equal itself, even if it is NaN."""
    if not all(np.isscalar(value) or (type(value) is Traced and not value.shape) for value in (*items, item)):
        refuse_all("this needs real values", items, item)
    hazard(operand_of(item != item), "NaN is looked for in a list")
    return lift(items) == item


def _index(items: list[Any], item: Any) -> Any:
    found = _matches(items, item)
    hazard(operand_of(~np.any(found)), "an item is not in the list")
    return cast(np.argmax(found), INT, Form.PYTHON)


def _copy(value: Any) -> Any:
    if type(value) is Tail:
        value.refuse(MOVING_LENGTH)
    if isinstance(value, Recorded):
        return value if type(value) is Traced and not value.shape else np.copy(value)
    return copy.copy(value)


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    **{python_type: _converter(python_type) for python_type in (int, float, bool)},
    min: _extreme(largest=False),
    max: _extreme(largest=True),
    sum: _sum,
    any: _quantifier(np.any, joins.any_of),
    all: _quantifier(np.all, joins.all_of),
    sorted: _sorted,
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
    print: lambda *args, **kwargs: None,
    **{function: function for function in (operator.add, operator.sub, operator.mul, operator.truediv)},
}
LIST_METHODS: dict[str, Callable[..., Any]] = {
    "index": _index,
    "count": lambda items, item: cast(np.sum(_matches(items, item)), INT, Form.PYTHON),
}

# These only pass their arguments along, or use operators on them.
TRANSPARENT = frozenset(
    {abs, round, list, tuple, dict, zip, enumerate, reversed, iter, next, map, filter, slice, reduce}
)
