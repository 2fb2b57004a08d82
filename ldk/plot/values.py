"""Types of values, and operations that NumPy lacks. A traced value has the type of what it stands for."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ParamSpec, SupportsFloat, TypeVar

import numpy as np
from numpy.typing import NDArray

P = ParamSpec("P")
R = TypeVar("R")
# These arrays may have no dimensions.
Floats = NDArray[np.floating]
Mask = NDArray[np.bool_]
Texts = NDArray[np.str_]
Numbers = float | Floats
Flags = bool | np.bool_ | Mask
Text = str | Texts
# What an author may pass.
Data = SupportsFloat | str | Iterable[object]
Option = Data | None


class StandIn:
    """Base of traced values. They have `shape`, `ndim` and `dtype`, but no content to look at."""

    __slots__ = ()

    def __array_function__(self, function: object, types: object, args: Any, kwargs: Any) -> Any:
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


def _holds_stand_in(value: object) -> bool:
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


def choose(condition: Flags, yes: Any, no: Any) -> Any:
    """`np.where` that gives a plain condition's choice as it is, so a string stays a string."""
    if isinstance(condition, bool | np.bool_):
        return yes if condition else no
    return np.where(condition, yes, no)


def item_of(value: Any, index: int) -> Any:
    """An array's item, or the scalar that all items share."""
    return value[index] if getattr(value, "ndim", 0) else value


def take(values: np.ndarray, places: np.ndarray) -> Any:
    """`values[places]`, also where only the places are traced."""
    return np.take_along_axis(values, np.atleast_1d(places), 0).reshape(places.shape)[()]


def _each(function: Callable[..., str], *values: Any) -> Any:
    """Apply to scalars for a string, or across broadcast arrays for an array of strings."""
    arrays = [value for value in values if isinstance(value, np.ndarray) and value.ndim]
    if not arrays:
        return function(*(value[()] if isinstance(value, np.ndarray) else value for value in values))
    columns = np.broadcast_arrays(*values)
    texts = list(map(function, *(column.ravel().tolist() for column in columns)))
    return np.array(texts, dtype=str).reshape(columns[0].shape)


@overridable
def format_value(value: Data, spec: Text = "") -> Any:
    """Python's `format`, item by item. `spec` may be traced text too."""
    return _each(format, value, spec)


@overridable
def join(*parts: Text) -> Any:
    """Concatenate strings, item by item."""
    return _each(lambda *texts: "".join(texts), *parts)


@overridable
def replace(text: Text, old: str, new: str) -> Any:
    """`str.replace`, item by item."""
    return _each(lambda item: item.replace(old, new), text)


@overridable
def item_at(items: Sequence[R], index: int) -> R:
    """`items[index]`, also for a traced index."""
    return items[index]


@overridable
def candidates(texts: Texts) -> list[str]:
    """The different texts, sorted. For traced ones, all that they could be."""
    return sorted(set(np.ravel(texts).tolist()))


@overridable
def require(condition: Flags, message: str) -> None:
    """Raise `ValueError` unless every item holds. A live figure is searched for a state that fails."""
    if not np.all(condition):
        raise ValueError(message)
