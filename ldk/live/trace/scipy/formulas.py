"""SciPy's functions that are short formulas in NumPy's."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ldk import stats
from ldk.live.graph import joins
from ldk.live.trace.lifting import operands_within
from ldk.live.trace.numpy import masked, series
from ldk.live.trace.numpy.reducing import numbers
from ldk.live.trace.stand_in import FLOAT, Recorded, Traced, common_shape, spread, wrap
from ldk.live.trace.tables import rows
from ldk.live.trace.tables.tabulate import tabulate_library
from ldk.stats.special import scipy_special

_MOST_TABLED_IF_DEAR = 5000


def suits_a_table(args: tuple[Any, ...], dear: bool) -> bool:
    """Whether exact results should be tabled. A formula is `dear` if it is slow, or loses printed digits."""
    if any(isinstance(arg, Recorded) and type(arg) is not Traced for arg in args):
        return False
    operands = [*operands_within(args), *(bytes(8 * np.size(arg)) for arg in args if type(arg) is np.ndarray)]
    return rows.tabled_items(operands) <= _MOST_TABLED_IF_DEAR if dear else rows.is_tiny(operands)


def item_by_item(formula: Callable[..., Any], *args: Any) -> Any:
    """`formula` gets floats, and arrays of a fixed length."""
    if any(type(arg) is masked.Selection for arg in args):
        return masked.item_by_item(lambda *full: item_by_item(formula, *full), *args)
    return formula(*(np.multiply(numbers(series.as_array(arg), args), 1.0) for arg in args))


def as_scipy(formula: Callable[..., Any], original: Callable[..., Any], *args: Any) -> Any:
    """The page computes `formula`, and the build SciPy's `original`, which decides at ties."""

    def standing_for(*values: Any) -> Any:
        shape = common_shape(*values)
        result = wrap(spread(formula(*values), shape), shape, FLOAT)
        if type(result) is not Traced:
            return result
        operands = (spread(value, shape) for value in values)
        return wrap(joins.standing_for(result.operand, original, *operands, stable=True), shape, FLOAT)

    return item_by_item(standing_for, *args)


def _softmax(x: Any, axis: Any = None) -> Any:
    weights = np.exp((x := numbers(x)) - np.max(x, axis, keepdims=True))
    return weights / np.sum(weights, axis, keepdims=True)


def _log_sum_exp(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    top = np.max(a := numbers(a) * 1.0, axis, keepdims=True)
    top = np.where(np.isfinite(top), top, 0)
    total = np.log(np.sum(np.exp(a - top), axis, keepdims=True)) + top
    return total if keepdims else np.squeeze(total, axis)[()]


def _running_trapezoid(y: Any, x: Any = None, dx: Any = 1.0, *, initial: Any = None) -> Any:
    y = numbers(y, x, dx)
    strips = (dx if x is None else np.diff(numbers(x, y))) * (y[..., 1:] + y[..., :-1]) / 2.0
    total = np.cumsum(strips, axis=-1)
    return total if initial is None else np.concatenate([np.zeros((*y.shape[:-1], 1)), total], axis=-1)


def _choose(n: Any, k: Any) -> Any:
    value = np.exp(stats.lchoose(n, k))
    return np.where((n == np.floor(n)) & (k == np.floor(k)), np.rint(value), value)


def _comb(N: Any, k: Any, *, exact: bool = False) -> Any:
    original = scipy_special().comb
    if exact or suits_a_table((N, k), dear=True):
        return tabulate_library(original, (N, k), {"exact": exact})
    return as_scipy(lambda n, k: np.where((k >= 0) & (k <= n), _choose(n, k), 0.0), original, N, k)


def _factorial(n: Any, exact: bool = False) -> Any:
    original = scipy_special().factorial
    if exact or suits_a_table((n,), dear=True):
        return tabulate_library(original, (n,), {"exact": exact})
    gamma = scipy_special().gamma
    return as_scipy(lambda n: np.where(n < 0, 0.0, gamma(np.maximum(n, 0) + 1)), original, n)


SPECIAL: dict[str, Callable[..., Any]] = {
    "softmax": _softmax,
    "logsumexp": _log_sum_exp,
    "comb": _comb,
    "factorial": _factorial,
}
INTEGRALS: dict[str, Callable[..., Any]] = {
    "trapezoid": lambda y, x=None, dx=1.0, axis=-1: np.trapezoid(numbers(y, x), x, dx, axis),
    "cumulative_trapezoid": _running_trapezoid,
}
