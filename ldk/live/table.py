"""`@ldk.table`: a memoised helper that a live figure precomputes over its arguments."""

import functools
import zlib
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

from ldk.live.entropy import Start
from ldk.live.printout import Printout, current_printout

P = ParamSpec("P")
R = TypeVar("R")

_MOST_REMEMBERED = 200_000


def _key(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype.str, value.tobytes()
    if isinstance(value, list | tuple):
        return type(value), *map(_key, value)
    if isinstance(value, dict):
        return dict, *((name, _key(item)) for name, item in value.items())
    # 1, 1.0 and True are equal keys, but print differently.
    return type(value), value


def _copied(value: Any) -> Any:
    """So that a caller who changes a result in place leaves the remembered one alone."""
    if isinstance(value, np.ndarray):
        return value.copy()
    return map_items(_copied, value) if isinstance(value, list | tuple | dict) else value


def map_items(function: Callable[[Any], Any], container: Any) -> Any:
    if isinstance(container, dict):
        return {name: function(item) for name, item in container.items()}
    return rebuild(container, [function(item) for item in container])


def rebuild(sequence: Any, items: list[Any]) -> Any:
    """`items` in the same kind of list, tuple or named tuple as `sequence`."""
    if hasattr(sequence, "_make"):
        return sequence._make(items)
    return items if isinstance(sequence, list) else tuple(items)


class Helper(Generic[P, R]):
    def __init__(self, function: Callable[P, R]) -> None:
        functools.update_wrapper(self, function, updated=())
        self.function = function
        self._results: dict[Hashable, R] = {}
        self._fingerprint: str | None = None
        self._start: Start | None = None

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        key = _key(args), _key(kwargs)
        try:
            known = key in self._results
        except TypeError:
            return self._compute(*args, **kwargs)
        if not known:
            if len(self._results) >= _MOST_REMEMBERED:
                self._results.clear()
            self._results[key] = _copied(self._compute(*args, **kwargs))
        result: R = _copied(self._results[key])
        return result

    def _compute(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """It draws from a stream of its own, so that remembering a call changes no later draw."""
        if self._start is None:
            self._start = Start(self.function, zlib.crc32(getattr(self, "__name__", "").encode()))
        # What it prints would show in a figure only until the call is remembered.
        with self._start.entered(), Printout().entered() if current_printout() else nullcontext():
            return self.function(*args, **kwargs)

    def cache_clear(self) -> None:
        self._results, self._start = {}, None

    def forget_if_changed(self, fingerprint: str | None) -> None:
        """A later cell may rebind a value that the helper reads."""
        if fingerprint is None or fingerprint != self._fingerprint:
            self.cache_clear()
        self._fingerprint = fingerprint


def table(function: Callable[P, R]) -> Helper[P, R]:
    """Mark a helper, in any Python, to be precomputed over the values that its arguments take."""
    return Helper(function)
