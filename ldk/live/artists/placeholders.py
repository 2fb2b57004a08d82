"""Numbers that matplotlib holds in place of traced values, and the way back to those values.

Each is a different huge number, so wherever matplotlib moves it the reader can tell what it stands for.
"""

import re
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NoReturn

import numpy as np

from ldk.plot.values import StandIn, as_array, join, require

# Sums and differences of a few placeholders are exact, and no sum or multiple is another placeholder.
_UNIT, _FIRST, _MOST = 2.0**176, 2**24, 2**22
# Makes one small enough for a colour's channel or an opacity.
_SHRINK = 2.0**-1000
_PIECE = re.compile(r"⟦(\d+)⟧")


class Unread(Exception):
    """Names what the reader does not know, such as "a polar axes"."""


class Placeholders:
    def __init__(self) -> None:
        self.values: list[Any] = []
        self.pieces: list[Any] = []
        self._starts = [0]
        self.refuse: Callable[[str], NoReturn]
        """Sweeps the sliders behind them all, for this reason. The tracer sets it."""
        self.formatted_ticks: Callable[[Any, Any, Any], tuple[Any, list[str]]]
        """The places and texts of an axis' ticks between traced limits. The tracer sets this too."""

    def __bool__(self) -> bool:
        return bool(self.values or self.pieces)

    def for_numbers(self, value: Any) -> Any:
        """They ascend, and are above all earlier ones."""
        value, start = as_array(value), self._starts[-1]
        if start + value.size > _MOST:
            raise Unread("millions of moving numbers")
        self.values.append(value)
        self._starts.append(start + value.size)
        return ((_FIRST + start + np.arange(value.size)) * _UNIT).reshape(value.shape)[()]

    def for_shares(self, value: Any) -> Any:
        require((value >= 0) & (value <= 1), "colours and opacities must be from 0 to 1")
        return self.for_numbers(value) * _SHRINK

    def for_text(self, text: Any) -> str:
        template = ""
        for part in text.parts:
            template += part if isinstance(part, str) else f"⟦{len(self.pieces)}⟧"
            self.pieces += [] if isinstance(part, str) else [part]
        return template

    def numbers(self, array: np.ndarray) -> Any:
        held = _is_huge(flat := array.ravel())
        if not held.any():
            return array[()]
        places = flat[held] / _UNIT - _FIRST
        if not np.all((places >= 0) & (places < self._starts[-1]) & (places % 1 == 0)):
            raise Unread("a number that it has computed from a slider")
        owners = np.searchsorted(self._starts, places, side="right") - 1
        used, ranks = np.unique(owners, return_inverse=True)
        sources = [np.ravel(self.values[owner]) for owner in used] + [flat[~held]] * (not held.all())
        starts = np.cumsum([0, *(source.size for source in sources)])
        order = np.empty(len(flat), int)
        order[held] = places - np.take(self._starts, owners) + starts[ranks]
        order[~held] = np.arange(starts[len(used)], starts[-1])
        items = np.concatenate(sources) if len(sources) > 1 else sources[0]
        return items[order.reshape(array.shape)] if array.ndim else items[int(order[0])]


in_use: ContextVar[Placeholders] = ContextVar("placeholders", default=Placeholders())  # noqa: B039


def _is_huge(numbers: np.ndarray) -> Any:
    return (abs(numbers) > _UNIT / 2**20) & np.isfinite(numbers)


def _floats(value: Any) -> np.ndarray:
    return np.ma.filled(value.astype(float), np.nan) if np.ma.isMA(value) else np.array(value, float)


def actual(value: Any) -> Any:
    """Numbers of an artist's as floats, or as the traced values that they stand for. Masked ones are NaN."""
    placeholders = in_use.get()
    return placeholders.numbers(_floats(value)) if placeholders else _floats(value)[()]


def actual_shares(value: Any) -> Any:
    """As `actual`, for a colour's channels or an opacity."""
    shares = np.array(value, float)
    return actual(np.where(abs(shares / _SHRINK / _UNIT - _FIRST) < _MOST, shares / _SHRINK, shares))


def actual_text(text: str) -> Any:
    if not (pieces := in_use.get().pieces):
        return text
    parts = enumerate(_PIECE.split(text))
    return join(*(pieces[int(part)] if place % 2 else part for place, part in parts))


def moves(*values: Any) -> bool:
    """Whether any of these numbers of an artist's is a placeholder."""
    return bool(in_use.get()) and any(_is_huge(_floats(value)).any() for value in values)


def is_traced(*values: Any) -> bool:
    return any(isinstance(value, StandIn) for value in values)
