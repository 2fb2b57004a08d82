"""Python's lists and dictionaries, where a slider decides the place, the key or the order."""

import builtins
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.nodes import number
from ldk.live.trace.lifting import holds_traced, lift, refuse_all
from ldk.live.trace.numpy import indexing
from ldk.live.trace.numpy.elementwise import cast
from ldk.live.trace.numpy.merging import Unmergeable, merge, select
from ldk.live.trace.python import growing
from ldk.live.trace.session import hazard
from ldk.live.trace.stand_in import FLOAT, INT, Form, Traced, dtype_of, operand_of

# Past this many items, a choice among them all costs more than it saves.
_MOST_CHOICES = 64
_MISSING = object()


def _is_scalar(value: Any) -> bool:
    return (
        (type(value) is Traced and not value.shape)
        or type(value) in (int, float, str)
        or isinstance(value, np.number)
    )


def _matches(items: list[Any], item: Any) -> Any:
    """Python takes an object to equal itself, even if it is NaN."""
    if not items or not all(map(_is_scalar, (*items, item))):
        refuse_all("this needs real values", items, item)
    if holds_traced(items):
        hazard(operand_of(item != item), "NaN is looked for in a list")
    return lift(items) == item


def _index(items: list[Any], item: Any) -> Any:
    found = _matches(items, item)
    hazard(operand_of(~np.any(found)), "an item is not in the list")
    return cast(np.argmax(found), INT, Form.PYTHON)


def look_up(table: dict[Any, Any], key: Any, default: Any = _MISSING) -> Any:
    """`table[key]`, or with a default `table.get(key, default)`."""
    if not 0 < len(table) <= _MOST_CHOICES or not all(map(_is_scalar, (*table, key))):
        refuse_all("a dictionary needs a real key", key)
    found = _matches(list(table), key)
    try:
        value = select(operand_of(np.argmax(found)), list(table.values()))
        if default is not _MISSING:
            return merge(operand_of(np.any(found)), value, default)
    except Unmergeable:
        refuse_all("a dictionary needs a real key", key)
    hazard(operand_of(~np.any(found)), "a key is missing", pointlike=True)
    return value


def store_at(items: list[Any], index: Traced, value: Any) -> None:
    if len(items) > _MOST_CHOICES:
        index.refuse("a long list needs a real index: use a NumPy array")
    place = indexing.valid_index(index, len(items))
    try:
        merged = [merge(joins.join("eq", place, number(i)), value, item) for i, item in enumerate(items)]
    except Unmergeable:
        index.refuse("this needs a real index")
    items[:] = [growing.as_guarded(items, new, lambda: old) for new, old in zip(merged, items, strict=True)]  # noqa: B023


def sort(items: Any, *, key: Any = None, reverse: bool = False) -> list[Any]:
    """`sorted`."""
    items = list(items)
    keys = items if key is None else list(map(key, items))
    if holds_traced(keys) and all(_is_scalar(item) and dtype_of(item) in (INT, FLOAT) for item in keys):
        numbers = lift(keys)
        order = np.argsort(-numbers if reverse else numbers, kind="stable")
        kinds = {(item.dtype, item.form, item.whole) if type(item) is Traced else None for item in items}
        ordered = None
        if kinds in ({(FLOAT, Form.NUMPY, None)}, {(INT, Form.NUMPY, None)}) and key is None:
            ordered = list(numbers[order])
        elif len(items) <= _MOST_CHOICES:
            try:
                ordered = [select(operand_of(place), items) for place in order]
            except Unmergeable:
                ordered = None
        if ordered is not None:
            hazard(operand_of(np.isnan(numbers)), "NaN is sorted")
            return ordered
    return [items[i] for i in builtins.sorted(range(len(items)), key=keys.__getitem__, reverse=reverse)]


def _sort_in_place(items: list[Any], *, key: Any = None, reverse: bool = False) -> None:
    items[:] = sort(items, key=key, reverse=reverse)


LIST_METHODS: dict[str, Callable[..., Any]] = {
    "index": _index,
    "count": lambda items, item: cast(np.sum(_matches(items, item)), INT, Form.PYTHON),
    "sort": _sort_in_place,
}
