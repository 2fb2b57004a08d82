"""An author's values as arrays."""

from collections.abc import Iterator, KeysView, ValuesView
from typing import Any, TypeVar

import numpy as np

from ldk.plot.dates import is_missing
from ldk.plot.values import Floats, StandIn, as_array, choose, require

N = TypeVar("N", float, Floats)
# Stands for a missing item among category names, of which even the empty one is real.
NO_NAME = "\uffff"


def listed(value: Any) -> Any:
    """A generator or a dictionary's view as a list, which NumPy can read. Anything else as it is."""
    return list(value) if isinstance(value, Iterator | KeysView | ValuesView) else value


def _from_objects(array: Any) -> Any:
    """Names, such as the intervals of `pd.cut`, or else numbers."""
    named = [isinstance(item, str) or type(item).__name__ == "Interval" for item in array.flat]
    if not any(named) or not all(map(is_missing, array.ravel()[np.logical_not(named)])):
        return array.astype(float)
    return np.where(np.reshape(named, array.shape), array.astype(str), NO_NAME)


def read(name: str, value: Any, most_dimensions: int = 1) -> Floats:
    """A copy of `value` as floats or as text. None and masked items become NaN, or `NO_NAME`."""
    if type(value) in (int, float):
        return np.float64(value)  # type: ignore[return-value]
    if value is None or (callable(value) and not isinstance(value, StandIn)):
        raise TypeError(f"{name} must be a number or a list of numbers, not {value!r}")
    value = listed(value)
    if type(value).__name__ == "MaskedArray":
        value = value.astype(float).filled(np.nan)
    try:
        array = as_array(value, None)
        if array.dtype.kind == "O":
            array = _from_objects(array)
    except (TypeError, ValueError) as error:
        raise TypeError(f"{name} must hold only numbers or only category names: {error}") from None
    if array.dtype.kind not in "Ubiuf":
        raise TypeError(f"{name} must hold real numbers or category names, not {array.dtype} values")
    if array.ndim > most_dimensions:
        raise ValueError(f"{name} must be flat, but has shape {array.shape}: use ravel(), or one call a row")
    if array.dtype.kind != "U" and array.dtype != np.float64:
        array = array.astype(float)
    return array[()] if isinstance(array, np.ndarray) else array


def is_text(array: Floats) -> bool:
    return bool(array.dtype.kind == "U")


def numbers(name: str, value: object, most_dimensions: int = 1) -> Floats:
    array = read(name, value, most_dimensions)
    if is_text(array):
        raise TypeError(f"{name} must hold numbers, not text")
    return array


def number(name: str, value: object) -> float:
    return numbers(name, value, 0)  # type: ignore[return-value]  # it has no dimensions


def interval(name: str, given: object) -> tuple[float, float]:
    if (ends := numbers(name, given)).shape != (2,):
        raise ValueError(f"{name} must be (low, high)")
    require(ends[0] < ends[1], f"{name} must run from low to high")
    return ends[0], ends[1]


def finite_extent(values: Floats, above: float = -np.inf) -> tuple[float, float]:
    """The least and greatest finite value, or (inf, -inf) if there is none."""
    if 0 in values.shape:
        return np.inf, -np.inf
    usable = np.isfinite(values) & (values > above + 1e-300) if above > -np.inf else np.isfinite(values)
    low, high = choose(usable, values, np.inf), choose(usable, values, -np.inf)
    return (low.min(), high.max()) if values.ndim else (low, high)


def widened(low: float, high: float, empty: float = 0.0) -> tuple[float, float]:
    """An extent as a range of some length, even where it had one value or none."""
    found = low <= high
    low, high = choose(found, low, empty), choose(found, high, empty)
    size = np.abs(high)
    flat = high - low <= size * 1e-12 + 1e-290
    return choose(flat, low - size / 2, low), choose(flat, high + choose(size > 1e-280, size / 2, 1.0), high)
