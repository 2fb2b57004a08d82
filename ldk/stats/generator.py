"""A seeded generator (mulberry32) whose streams are the same in every version of NumPy."""

import math
from collections.abc import Callable
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from ldk.stats.arguments import whole

Size: TypeAlias = int | tuple[int, ...]
Floats: TypeAlias = NDArray[np.float64]

_PERIOD = 2**32
_STRIDE = 0x6D2B79F5


def _scramble(state: Any, wrap: Callable[[Any], Any]) -> Any:
    """The uniform that belongs to a state. `wrap` cuts to 32 bits, which arrays do by themselves."""
    bits = wrap((state ^ (state >> 15)) * (state | 1))
    bits ^= wrap(bits + (bits ^ (bits >> 7)) * (bits | 61))
    return (bits ^ (bits >> 14)) * (1 / _PERIOD)


def _polar_factor(square: Any) -> Any:
    # NumPy's log for single draws too: the math module's can differ from it in the last bit.
    return np.sqrt(-2 * np.log(square) / square)


def _shape(size: Size) -> tuple[int, ...]:
    return tuple(whole(length, "size") for length in (size if isinstance(size, tuple | list) else [size]))


class Stream:
    """Random numbers, one at a time or an array at once: both ways give the same sequence."""

    def __init__(self, seed: int) -> None:
        if not float(seed).is_integer():
            raise ValueError(f"seed must be a whole number, got {seed}")
        self._state = int(seed) % _PERIOD
        # Normals come in pairs, and the second waits here for the next request.
        self._spare: float | None = None

    def _advance(self, count: int) -> None:
        self._state = (self._state + count * _STRIDE) % _PERIOD

    def _peek(self, count: int) -> Floats:
        """The coming uniforms. The state is a counter, so none of them has to wait for another."""
        states = np.arange(1, count + 1, dtype=np.uint32) * np.uint32(_STRIDE) + np.uint32(self._state)
        uniforms: Floats = _scramble(states, lambda bits: bits)
        return uniforms

    @overload
    def __call__(self, size: None = None) -> float: ...
    @overload
    def __call__(self, size: Size) -> Floats: ...
    def __call__(self, size: Size | None = None) -> Any:
        """Uniform on [0, 1)."""
        if size is None:
            self._advance(1)
            return _scramble(self._state, lambda bits: bits % _PERIOD)
        shape = _shape(size)
        uniforms = self._peek(math.prod(shape))
        self._advance(uniforms.size)
        return uniforms.reshape(shape)

    @overload
    def normal(self, size: None = None) -> float: ...
    @overload
    def normal(self, size: Size) -> Floats: ...
    def normal(self, size: Size | None = None) -> Any:
        """Standard normal, by Marsaglia's polar method."""
        if size is None:
            return self._one_normal()
        shape = _shape(size)
        count = math.prod(shape)
        waiting = [] if self._spare is None else [self._spare]
        normals = np.concatenate([waiting, *self._normal_pairs((count - len(waiting) + 1) // 2)])
        self._spare = float(normals[count]) if normals.size > count else None
        return normals[:count].reshape(shape)

    def _one_normal(self) -> float:
        if self._spare is not None:
            spare, self._spare = self._spare, None
            return spare
        while True:
            x, y = 2 * self() - 1, 2 * self() - 1
            square = x * x + y * y
            if 0 < square < 1:
                factor = float(_polar_factor(square))
                self._spare = y * factor
                return x * factor

    def _normal_pairs(self, missing: int) -> list[Floats]:
        blocks = []
        while missing:
            # π/4 of the points fall in the disc. The cap keeps a block within the processor's cache.
            tries = min(missing * 4 // 3 + 16, 8192)
            points = (2 * self._peek(2 * tries) - 1).reshape(tries, 2)
            squares = points[:, 0] ** 2 + points[:, 1] ** 2
            kept = np.flatnonzero((squares > 0) & (squares < 1))[:missing]
            missing -= kept.size
            self._advance(2 * (tries if missing else int(kept[-1]) + 1))
            blocks.append((points.take(kept, axis=0) * _polar_factor(squares[kept])[:, None]).ravel())
        return blocks

    @overload
    def exp(self, size: None = None) -> float: ...
    @overload
    def exp(self, size: Size) -> Floats: ...
    def exp(self, size: Size | None = None) -> Any:
        """Exponential with rate 1."""
        return -np.log(1 - self(size))

    @overload
    def cauchy(self, size: None = None) -> float: ...
    @overload
    def cauchy(self, size: Size) -> Floats: ...
    def cauchy(self, size: Size | None = None) -> Any:
        """Standard Cauchy."""
        return np.tan(np.pi * (self(size) - 0.5))


def rng(seed: int) -> Stream:
    """A stream `u` of random numbers: `u()`, `u.normal()`, `u.exp()`, `u.cauchy()`, each with a `size`."""
    return Stream(seed)
