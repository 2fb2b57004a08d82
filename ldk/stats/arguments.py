"""Argument handling that leaves a live figure's traced values as they are."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeAlias

import numpy as np

P = ParamSpec("P")

# A number or an array of them, plain or traced. Which one comes out depends on what went in.
Numbers: TypeAlias = Any

_SWITCHES = ("log", "upper")


def numbers(value: Numbers) -> Numbers:
    """Convert to floats. Other implementers of NumPy's function protocol are traced, and pass through."""
    if hasattr(value, "__array_function__") and not isinstance(value, np.ndarray):
        return value
    if value is None:  # NumPy would make it NaN.
        raise TypeError("expected a number or an array of numbers, got None")
    return np.asarray(value, float)[()]


def unwrap(value: Numbers) -> Numbers:
    """A number in place of an array without dimensions, which is what `np.where` makes of numbers."""
    return value[()] if isinstance(value, np.ndarray) else value


def vectorised(function: Callable[P, Numbers]) -> Callable[P, Numbers]:
    """Take numbers, lists or arrays, and reach infinities and NaN without a warning."""

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Numbers:
        named: Any = {key: value if key in _SWITCHES else numbers(value) for key, value in kwargs.items()}
        positional: Any = map(numbers, args)
        with np.errstate(all="ignore"):
            return unwrap(function(*positional, **named))

    return call


def only(valid: Numbers, value: Numbers) -> Numbers:
    """NaN where `valid` fails. Applied to a parameter, it spreads to the result at no cost per point."""
    return np.where(valid, value, np.nan)


def positive(value: Numbers) -> Numbers:
    return only(value > 0, value)


def probability(value: Numbers) -> Numbers:
    return only((value >= 0) & (value <= 1), value)


def take(values: Numbers, index: Numbers) -> Numbers:
    """`np.take` along the last axis. NumPy itself would not notice that only the index is traced."""
    if isinstance(values, np.ndarray) and not isinstance(index, np.ndarray | np.generic):
        return index.__array_function__(np.take, (), (values, index), {"axis": -1})
    return np.take(values, index, axis=-1)


def whole(value: Any, name: str, least: int = 0) -> int:
    """A length or a count. Whole floats pass, since that is what sliders and `np.round` give."""
    number = float(value)
    if not number.is_integer() or number < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, got {value}")
    return int(number)


def sample(values: Numbers, name: str, least: int = 1) -> Numbers:
    """Observations along the last axis; any axes before it index separate samples."""
    values = numbers(values)
    if values.ndim == 0:
        raise ValueError(f"{name} must be a list or an array, got a single number")
    if values.shape[-1] < least:
        raise ValueError(f"{name} needs at least {least} value{'s' * (least > 1)}, got {values.shape[-1]}")
    return values
