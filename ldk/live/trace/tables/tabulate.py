"""Tables of a function that cannot be traced, over the values that its arguments take."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ldk.live import workers
from ldk.live.fingerprint import Reads
from ldk.live.graph import joins, packing
from ldk.live.graph.nodes import Operand, constant, key_of
from ldk.live.table import map_items
from ldk.live.trace.callable_kinds import ARRAY_FUNCTION, describe
from ldk.live.trace.lifting import current_form, holds_traced, refuse_all
from ldk.live.trace.session import current, hazard
from ldk.live.trace.stand_in import FLOAT, Form, Recorded, Traced, dtype_of, form_of, shape_of, wrap
from ldk.live.trace.tables.rows import Rows, rows_of

# A library function is tabled only while that is clearly cheaper than sweeping.
_MOST_LIBRARY_ITEMS = 200_000
_MOST_PYTHON_ROWS = 10_000
_PILOT_ROWS = 128


class Failed:
    """Stands for the result of a call that raised."""


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value


def _map_leaves(function: Callable[[Any], Any], value: Any) -> Any:
    if isinstance(value, list | tuple | dict):
        return map_items(lambda item: _map_leaves(function, item), value)
    return function(value)


class _Hole(NamedTuple):
    """Where a traced argument was. Each row fills it with a value of the same type."""

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    form: Form


class _Call:
    def __init__(self, function: Callable[..., Any], arguments: Any, rows: Rows) -> None:
        self._function, self._columns = function, rows.columns
        self._holes = [
            _Hole(leaf.shape, leaf.dtype, leaf.form) for leaf in _leaves(arguments) if type(leaf) is Traced
        ]
        self._arguments = _map_leaves(lambda leaf: _Hole if type(leaf) is Traced else leaf, arguments)

    def _filling(self, row: int) -> Iterator[Any]:
        for (shape, dtype, form), column in zip(self._holes, self._columns, strict=True):
            array = column[row].astype(dtype).reshape(shape)
            yield array if form is Form.ARRAY else array.item() if form is Form.PYTHON else array[()]

    def __call__(self, rows: Sequence[int]) -> list[Any]:
        results: list[Any] = []
        for row in rows:
            filling = self._filling(row)
            args, kwargs = _map_leaves(lambda leaf: next(filling) if leaf is _Hole else leaf, self._arguments)  # noqa: B023
            try:
                with np.errstate(all="ignore"):
                    results.append(self._function(*args, **kwargs))
            except Exception:  # a hazard: if a state reaches this row, the figure's own call reports it
                results.append(Failed)
        return results


def _outline(result: Any) -> Any:
    """Equal for results that fit one table."""

    def describe(leaf: Any) -> Any:
        usable = type(leaf) in (int, float, bool, str, np.ndarray) or isinstance(leaf, np.generic)
        kind = dtype_of(leaf).kind if usable else "O"
        return shape_of(leaf), "f" if kind == "i" else kind

    return _map_leaves(describe, result)


def _column(values: Sequence[Any], index: Operand, label: str) -> Any:
    table, first = np.array(values), values[0]
    width = math.prod(shape_of(first))
    forms = {form_of(value) for value in {type(value): value for value in values}.values()}
    if table.dtype.kind == "U":
        strings, codes = np.unique(table, return_inverse=True)
        operand = joins.gather(constant(strings), joins.row_of(constant(codes), index, width, label))
    else:
        operand = joins.row_of(constant(table), index, width, label)
    result = wrap(operand, shape_of(first), table.dtype, forms.pop() if len(forms) == 1 else Form.EITHER)
    if (
        table.dtype == FLOAT
        and type(result) is Traced
        and any(whole := [dtype_of(v).kind == "i" for v in values])
    ):
        result.whole = joins.row_of(constant(whole), index, 1, label)
    return result


def _estimated_bytes(results: list[Any], rows: int) -> float:
    good = [list(_leaves(result)) for result in results if result is not Failed]
    size = 0
    for column in zip(*good, strict=False):
        if all(isinstance(item, float | int | np.ndarray | np.number) for item in column):
            items = np.concatenate([np.ravel(item) for item in column])
            size += (
                packing.packed_size(items.astype(float), np.size(column[0]))
                if items.dtype.kind in "if"
                else 0
            )
    return size * rows / len(results)


def _tabulate(function: Callable[..., Any], name: str, arguments: Any, library: bool) -> Any:
    arguments = _map_leaves(current_form, arguments)
    traced = [leaf for leaf in _leaves(arguments) if type(leaf) is Traced]
    others = [leaf for leaf in _leaves(arguments) if type(leaf) is not Traced]
    too_many = (
        f"{name} needs real values" if library else f"{name} takes too many different arguments for a table"
    )
    if holds_traced(function, others) or any(isinstance(leaf, Recorded) for leaf in others):
        refuse_all(f"{name} gets a slider's value other than as a number or an array", function, arguments)
    numeric = isinstance(function, np.ufunc | ARRAY_FUNCTION) or describe(function).startswith(
        ("math", "scipy")
    )
    if any(leaf.whole is not None for leaf in traced) and not numeric:
        arguments = _map_leaves(_of_one_type, arguments)
        traced = [leaf for leaf in _leaves(arguments) if type(leaf) is Traced]
    tracer, operands = current().tracer, [leaf.operand for leaf in traced]
    shapes = _map_leaves(
        lambda leaf: (leaf.shape, leaf.dtype.str, leaf.form.value) if type(leaf) is Traced else leaf,
        arguments,
    )
    digests = [digest for _, digest in Reads((function, shapes)).digests]
    key = (*map(key_of, operands), *digests) if None not in digests else object()
    in_python = library and not isinstance(function, np.ufunc | ARRAY_FUNCTION)
    most_items = _MOST_PYTHON_ROWS if in_python else _MOST_LIBRARY_ITEMS if library else math.inf
    if key not in tracer.tables:
        rows = rows_of(operands)
        count = len(rows.columns[0]) if rows else math.inf
        items = count * max(leaf.size for leaf in traced) * tracer.cases
        if rows is None or count > tracer.budget.calls or items > most_items:
            refuse_all(too_many, arguments)
        tracer.tables[key] = (
            rows.row,
            _call_rows(_Call(function, arguments, rows), name, int(count), arguments),
        )
    if in_python:
        # One call for each item of a list would give many tables, where a sweep gives one.
        current().library_rows += len(tracer.tables[key][1])
        if current().library_rows * tracer.cases > _MOST_PYTHON_ROWS:
            refuse_all(too_many, arguments)
    return _traced_results(*tracer.tables[key], name, arguments)


def _of_one_type(leaf: Any) -> Any:
    """A helper may tell an int from a float, so each is a path of its own."""
    if type(leaf) is not Traced or leaf.whole is None:
        return leaf
    return wrap(leaf.operand, leaf.shape, np.dtype(int) if leaf.is_whole() else FLOAT, leaf.form)


def _call_rows(call: _Call, name: str, count: int, arguments: Any) -> list[Any]:
    tracer = current().tracer
    if count > 4 * _PILOT_ROWS:
        middle = count // 2
        size = _estimated_bytes(call(range(middle, middle + _PILOT_ROWS)), count)
        if size > packing.ESTIMATE_MARGIN * tracer.budget.bytes:
            refuse_all(f"the table of {name} would take about {size / 1e6:,.1f} MB", arguments)
    chunks = workers.run_in_chunks(call, range(count), f"{tracer.figure.name}: tabling {name}")
    return [result for chunk in chunks for result in chunk]


def _traced_results(index: Operand, results: list[Any], name: str, arguments: Any) -> Any:
    failed = [result is Failed for result in results]
    good = [result for result in results if result is not Failed]
    if not good:
        raise ValueError(f"{name} fails at every state")
    outline = _outline(good[0])
    if any(_outline(result) != outline for result in good) or {"O", "c"} & set(_leaves(outline)):
        refuse_all(
            f"{name} does not return numbers, strings or arrays of one shape at every state", arguments
        )
    if any(failed):
        hazard(joins.row_of(constant(failed), index, 1, name), f"{name} fails")
    filled = (_leaves(good[0] if result is Failed else result) for result in results)
    columns = iter([_column(column, index, name) for column in zip(*filled, strict=True)])
    return _map_leaves(lambda _: next(columns), good[0])


def tabulate_helper(helper: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    return _tabulate(helper, helper.__name__, (args, kwargs), library=False)


def tabulate_library(function: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    return _tabulate(function, describe(function), (args, kwargs), library=True)
