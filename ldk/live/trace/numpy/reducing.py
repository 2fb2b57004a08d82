"""NumPy functions that work along an axis: sums, extremes, running totals, sorting and products."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from ldk.live.graph import joins
from ldk.live.graph.evaluate import on_stacks, unknown_rounding
from ldk.live.graph.joins import join
from ldk.live.graph.nodes import Operand, minding_ties, number, size_of
from ldk.live.trace.lifting import common_dtype, holds_traced, lift, refuse_all
from ldk.live.trace.numpy import indexing
from ldk.live.trace.numpy.elementwise import cast
from ldk.live.trace.stand_in import BOOL, FLOAT, INT, Traced, operand_of, shape_of, wrap


def numbers(value: Any, *beside: Any) -> Any:
    value = lift(value, *beside)
    if isinstance(value, str) or getattr(value, "dtype", FLOAT).kind == "U":
        refuse_all("this needs real text", value, *beside)
    return value if hasattr(value, "dtype") else np.asarray(value)


def approximate(result: Any) -> Any:
    """For the result of a formula that is not NumPy's own, and so may round otherwise."""
    if type(result) is not Traced or result.dtype != FLOAT:
        return result
    return wrap(joins.standing_for(result.operand, unknown_rounding, result.operand), result.shape, FLOAT)


def _counted(dtype: np.dtype[Any]) -> np.dtype[Any]:
    return INT if dtype == BOOL else dtype


def _reduction(op: str, result_dtype: Callable[[Any], Any]) -> Callable[..., Any]:
    def reduce(a: Any, axis: Any = None, *, keepdims: bool = False, initial: Any = None) -> Any:
        a = numbers(a)
        axes = tuple(range(a.ndim)) if axis is None else normalize_axis_tuple(axis, a.ndim)
        kept = [index for index in range(a.ndim) if index not in axes]
        width = math.prod(a.shape[index] for index in axes)
        rows = operand_of(np.transpose(a, [*kept, *axes]))
        # NumPy adds pairwise along the last axis, and in order along the others.
        if op == "add" and a.ndim - 1 in axes:
            operand = join("sum", rows, number(width), size=size_of(rows) // width)
        else:
            operand = joins.fold(op, rows, width)
        shape = [1 if i in axes else size for i, size in enumerate(a.shape) if keepdims or i in kept]
        result = wrap(operand, tuple(shape), result_dtype(a.dtype))
        return result if initial is None else _UFUNCS[op](result, initial)

    return reduce


_UFUNCS = {"add": np.add, "mul": np.multiply, "min": np.minimum, "max": np.maximum}
_sum, _prod = _reduction("add", _counted), _reduction("mul", _counted)
_min, _max = _reduction("min", lambda dtype: dtype), _reduction("max", lambda dtype: dtype)


def _along_last(transform: Callable[[Operand, int], Operand], a: Any, axis: int | None, dtype: Any) -> Any:
    a = np.ravel(a) if axis is None else np.moveaxis(a, axis, -1)
    result = wrap(transform(operand_of(a), a.shape[-1]), a.shape, dtype)
    return result if axis is None else np.moveaxis(result, -1, axis)


def _running(op: str) -> Callable[..., Any]:
    def scan(rows: Operand, width: int) -> Operand:
        return join("scan", rows, number(width), setting=op, size=size_of(rows))

    def accumulate(a: Any, axis: int | None = None) -> Any:
        a = numbers(a)
        return _along_last(scan, a, axis, a.dtype if op in ("min", "max") else _counted(a.dtype))

    return accumulate


def _order(rows: Operand, width: int, kind: str | None = None) -> Operand:
    """The page's order is stable. `kind` names the sort that Python uses instead."""
    return join("order", rows, number(width), setting=kind, size=size_of(rows))


def _argsort(a: Any, axis: int | None = -1, kind: str | None = None, stable: bool = False) -> Any:
    kind = None if stable or kind in ("stable", "mergesort") else kind or "quicksort"
    return _along_last(
        lambda rows, width: join("rem", _order(rows, width, kind), number(width)), numbers(a), axis, INT
    )


def _sort(a: Any, axis: int | None = -1, kind: str | None = None) -> Any:
    a = numbers(a)
    with minding_ties(False):
        return _along_last(lambda rows, width: joins.gather(rows, _order(rows, width)), a, axis, a.dtype)


def _first_at(extreme: Callable[..., Any]) -> Callable[..., Any]:
    def find(a: Any, axis: int | None = None) -> Any:
        a = np.ravel(numbers(a)) if axis is None else np.moveaxis(numbers(a), axis, -1)
        found = a == extreme(a, -1, keepdims=True)
        found = found | np.isnan(a) if a.dtype == FLOAT else found
        return _min(np.where(found, np.arange(a.shape[-1]), a.shape[-1] - 1), -1)

    return find


def _mean(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    a = numbers(a)
    total = _sum(a, axis, keepdims=keepdims)
    return total / (a.size // total.size)


def _variance(a: Any, axis: Any = None, *, ddof: int = 0, keepdims: bool = False) -> Any:
    a = numbers(a)
    squares = _sum((a - _mean(a, axis, keepdims=True)) ** 2, axis, keepdims=keepdims)
    return squares / max(a.size // squares.size - ddof, 0)


def _ignoring_nan(reduce: Callable[..., Any], filler: float) -> Callable[..., Any]:
    def reduce_rest(a: Any, axis: Any = None, **options: Any) -> Any:
        a = numbers(a)
        if a.dtype != FLOAT:
            return reduce(a, axis, **options)
        missing = np.isnan(a)
        result = reduce(np.where(missing, filler, a), axis, **options)
        if math.isfinite(filler) or "initial" in options:
            return result
        return np.where(_min(missing, axis, **options), np.nan, result)[()]

    return reduce_rest


def between(low: Any, high: Any, share: Any) -> Any:
    """As NumPy's quantiles interpolate: from the nearer end."""
    return np.where(share >= 0.5, high - (high - low) * (1 - share), low + (high - low) * share)


def _sorted_rows(a: Any, axis: int | None) -> Any:
    return np.sort(np.ravel(a) if axis is None else np.moveaxis(a, axis, 0), axis=0)


def _quantile(a: Any, q: Any, axis: int | None = None) -> Any:
    rows, q = _sorted_rows(numbers(a, q), axis), numbers(q, a)
    place = (len(rows) - 1) * q
    below = np.floor(place).astype(int)
    share = np.reshape(place - below, (*q.shape, *[1] * (rows.ndim - 1)))
    low, high = (indexing.get_any(rows, index) for index in (below, np.minimum(below + 1, len(rows) - 1)))
    return np.where(np.isnan(rows[-1]), np.nan, between(low, high, share))[()]


def _median(a: Any, axis: int | None = None) -> Any:
    rows = _sorted_rows(numbers(a), axis)
    return np.where(np.isnan(rows[-1]), np.nan, (rows[(len(rows) - 1) // 2] + rows[len(rows) // 2]) / 2)[()]


def _searchsorted(a: Any, v: Any, side: str = "left") -> Any:
    a, v = numbers(a, v), numbers(v, a)
    found = join("search", operand_of(a), operand_of(v), setting=int(side == "right"), size=v.size)
    return wrap(found, v.shape, INT)


def matmul(a: Any, b: Any) -> Any:
    a, b = numbers(a, b), numbers(b, a)
    if not a.ndim or not b.ndim or b.ndim > 2 or BOOL == a.dtype == b.dtype:
        refuse_all("this kind of product is not traced", a, b)
    if a.shape[-1] != len(b):
        raise ValueError(f"shapes {a.shape} and {b.shape} are not aligned")
    shape = a.shape[:-1] + b.shape[1:]
    columns = operand_of(np.transpose(b))
    product = join("dot", operand_of(a), columns, number(len(b)), size=math.prod(shape))
    if FLOAT in (a.dtype, b.dtype) and a.size and b.size:
        blas = on_stacks(np.matmul, (a.size // len(b), len(b)), (len(b), b.size // len(b)))
        product = joins.standing_for(product, blas, operand_of(a), operand_of(b))
    return wrap(product, shape, common_dtype(a, b))


def _average(a: Any, axis: Any = None, weights: Any = None) -> Any:
    if weights is None:
        return _mean(a, axis)
    a, weights = numbers(a, weights), numbers(weights, a)
    if shape_of(a) != shape_of(weights):
        refuse_all("weights of another shape are not traced", a, weights)
    return np.sum(a * weights, axis) / np.sum(weights, axis)


def _truths(a: Any) -> Any:
    return cast(numbers(a), BOOL) if holds_traced(a) else a


ACCUMULATIONS = {ufunc: _running(op) for op, ufunc in _UFUNCS.items()}
REDUCTIONS = {np.add: _sum, np.multiply: _prod, np.minimum: _min, np.maximum: _max}
FUNCTIONS: dict[Any, Callable[..., Any]] = {
    np.sum: _sum,
    np.prod: _prod,
    **dict.fromkeys((np.min, np.amin), _min),
    **dict.fromkeys((np.max, np.amax), _max),
    np.ptp: lambda a, axis=None: _max(a, axis) - _min(a, axis),
    np.any: lambda a, axis=None, *, keepdims=False: _max(_truths(a), axis, keepdims=keepdims),
    np.all: lambda a, axis=None, *, keepdims=False: _min(_truths(a), axis, keepdims=keepdims),
    np.count_nonzero: lambda a, axis=None: _sum(_truths(a), axis),
    np.argmin: _first_at(_min),
    np.argmax: _first_at(_max),
    np.nanargmin: lambda a, axis=None: np.argmin(np.where(np.isnan(a), np.inf, a), axis),
    np.nanargmax: lambda a, axis=None: np.argmax(np.where(np.isnan(a), -np.inf, a), axis),
    np.cumsum: ACCUMULATIONS[np.add],
    np.cumprod: ACCUMULATIONS[np.multiply],
    np.mean: _mean,
    np.average: _average,
    np.var: _variance,
    np.std: lambda a, axis=None, *, ddof=0, keepdims=False: np.sqrt(
        _variance(a, axis, ddof=ddof, keepdims=keepdims)
    ),
    np.nansum: _ignoring_nan(_sum, 0),
    np.nanmin: _ignoring_nan(_min, np.inf),
    np.nanmax: _ignoring_nan(_max, -np.inf),
    np.nanmean: lambda a, axis=None: np.nansum(a, axis) / np.sum(~np.isnan(a), axis),
    np.sort: _sort,
    np.argsort: _argsort,
    np.median: _median,
    np.quantile: _quantile,
    np.percentile: lambda a, q, axis=None: _quantile(a, numbers(q) / 100, axis),
    np.searchsorted: _searchsorted,
    np.dot: lambda a, b: matmul(a, b) if np.ndim(a) and np.ndim(b) else np.multiply(a, b),
}
