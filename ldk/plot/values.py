"""Operations on values that NumPy lacks, open to traced values through NumPy's own protocol."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
R = TypeVar("R")


class StandIn:
    """Base of traced values. They have `shape`, `ndim` and `dtype`, but no content to look at."""

    __slots__ = ()

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        raise NotImplementedError


def overridable(function: Callable[P, R]) -> Callable[P, R]:
    """Hand the call to a positional argument that is traced."""

    @functools.wraps(function)
    def dispatch(*args: P.args, **kwargs: P.kwargs) -> R:
        for argument in args:
            if isinstance(argument, StandIn):
                result: R = argument.__array_function__(dispatch, (), args, kwargs)
                return result
        return function(*args, **kwargs)

    return dispatch


def _holds_stand_in(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_holds_stand_in, value))
    return isinstance(value, StandIn)


def as_array(value: Any, dtype: type | None = float) -> Any:
    """`np.array(value, dtype)`, a copy, also for traced values and lists of them."""
    if isinstance(value, StandIn):
        copy: Any = np.copy(value)  # type: ignore[call-overload]
        return copy if dtype is None else copy.astype(dtype)
    if _holds_stand_in(value):
        return np.stack([as_array(item, dtype) for item in value])
    return np.array(value, dtype)


def _each(function: Callable[..., str], *values: Any) -> Any:
    """Apply to scalars for a string, or across broadcast arrays for an array of strings."""
    arrays = [value for value in values if isinstance(value, np.ndarray) and value.ndim]
    if not arrays:
        return function(*(value[()] if isinstance(value, np.ndarray) else value for value in values))
    columns = np.broadcast_arrays(*values)
    texts = list(map(function, *(column.ravel().tolist() for column in columns)))
    return np.array(texts, dtype=str).reshape(columns[0].shape)


@overridable
def format_value(value: Any, spec: Any = "") -> Any:
    """Python's `format`, item by item. `spec` may be traced text too."""
    return _each(format, value, spec)


@overridable
def join(*parts: Any) -> Any:
    """Concatenate strings, item by item."""
    return _each(lambda *texts: "".join(texts), *parts)


@overridable
def replace(text: Any, old: str, new: str) -> Any:
    """`str.replace`, item by item."""
    return _each(lambda item: item.replace(old, new), text)


@overridable
def item_at(items: Any, index: Any) -> Any:
    """`items[index]`, also for a traced index."""
    return items[index]


@overridable
def require(condition: Any, message: str) -> None:
    """Raise `ValueError` unless every item holds. A live figure is searched for a state that fails."""
    if not np.all(condition):
        raise ValueError(message)
