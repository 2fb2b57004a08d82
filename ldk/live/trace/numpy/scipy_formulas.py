"""SciPy's functions that are short formulas in NumPy's. SciPy is not imported for them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.trace.numpy.reducing import numbers


def _shifted(x: Any, axis: Any) -> tuple[Any, Any]:
    top = np.max(x := numbers(x) * 1.0, axis, keepdims=True)
    top = np.where(np.isfinite(top), top, 0)
    return x - top, top


def _softmax(x: Any, axis: Any = None) -> Any:
    weights = np.exp((x := numbers(x)) - np.max(x, axis, keepdims=True))
    return weights / np.sum(weights, axis, keepdims=True)


def _log_sum_exp(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    rest, top = _shifted(a, axis)
    total = np.log(np.sum(np.exp(rest), axis, keepdims=True)) + top
    return total if keepdims else np.squeeze(total, axis)[()]


def _running_trapezoid(y: Any, x: Any = None, dx: Any = 1.0, *, initial: Any = None) -> Any:
    y = numbers(y, x, dx)
    strips = (dx if x is None else np.diff(numbers(x, y))) * (y[..., 1:] + y[..., :-1]) / 2.0
    total = np.cumsum(strips, axis=-1)
    return total if initial is None else np.concatenate([np.zeros((*y.shape[:-1], 1)), total], axis=-1)


_RULES: dict[str, Callable[..., Any]] = {
    "softmax": _softmax,
    "logsumexp": _log_sum_exp,
    "trapezoid": lambda y, x=None, dx=1.0, axis=-1: np.trapezoid(numbers(y, x), x, dx, axis),
    "cumulative_trapezoid": _running_trapezoid,
}


def rule_for(function: Any) -> Callable[..., Any] | None:
    known = (getattr(function, "__module__", None) or "").startswith(("scipy.special", "scipy.integrate"))
    return _RULES.get(function.__name__) if known else None
