"""Starts each call from the same random numbers, and leaves the generators as it found them."""

import itertools
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from ldk.live.fingerprint import GLOBAL_GENERATORS, Reads

_NUMPY, _PYTHON = GLOBAL_GENERATORS
_SEED = random.Random.seed
_UNSEEDED_NUMPY = np.random.RandomState(0)


def _state(generator: Any) -> Any:
    if isinstance(generator, random.Random):
        return generator.getstate()
    if isinstance(generator, np.random.BitGenerator):
        return generator.state
    if not isinstance(generator, np.random.RandomState):
        return dict(vars(generator))
    state: Any = generator.get_state(legacy=False)
    if state["bit_generator"] == "MT19937":
        state["state"]["key"] = state["state"]["key"].tolist()  # ten times faster to put back
    return state


def _put(generator: Any, state: Any) -> None:
    if isinstance(generator, random.Random):
        generator.setstate(state)
    elif isinstance(generator, np.random.BitGenerator):
        generator.state = state
    elif isinstance(generator, np.random.RandomState):
        generator.set_state(state)
    else:
        vars(generator).update(state)


def _seeded_like(generator: Any, seed: int) -> Any:
    if isinstance(generator, np.random.RandomState):
        return np.random.RandomState(_seeded_like(generator._bit_generator, seed))
    return random.Random(seed) if isinstance(generator, random.Random) else type(generator)(seed)


def present_states(held: Sequence[Any] = ()) -> list[Any]:
    """Those of the global generators and of `held`. NumPy's counts only once it has been seeded."""
    bits = _NUMPY._bit_generator
    # np.random.seed drops the seed sequence that the system's entropy came in.
    unseeded = type(bits) is np.random.MT19937 and bits.seed_seq is not None
    return [_state(generator) for generator in (_UNSEEDED_NUMPY if unseeded else _NUMPY, _PYTHON, *held)]


class Start:
    """The state in which each call of a function finds the global generators, and those that it reads.

    That is their present state, or with a `seed` a stream of its own.
    """

    def __init__(self, function: Any, seed: int | None = None) -> None:
        self._function, self._seed = function, seed or 0
        self._held: list[Any] | None = None
        # It stands in for NumPy's, so that np.random.seed in a call does not mark that one as seeded.
        self._bits = _seeded_like(_NUMPY._bit_generator, 0)
        if seed is None:
            self._states = present_states(self._generators()[2:])
        else:
            numbered = enumerate(self._generators(), seed)
            self._states = [_state(_seeded_like(generator, number)) for number, generator in numbered]

    def __getstate__(self) -> dict[str, Any]:
        """A worker imports the author's modules anew, and so has generators of its own to find."""
        return vars(self) | {"_held": None}

    def _generators(self) -> list[Any]:
        if self._held is None:
            self._held = list(Reads(self._function).generators.values())
        return [*GLOBAL_GENERATORS, *self._held]

    @contextmanager
    def entered(self) -> Iterator[None]:
        generators, numpy = self._generators(), vars(np.random.bit_generator)
        before, sources = list(map(_state, generators)), (numpy["randbits"], random.Random.seed)
        bits = _NUMPY._bit_generator
        seeds = itertools.count((self._seed + 1) << 64)

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            _SEED(generator, next(seeds) if a is None else a, version)

        # A generator that is made without a seed takes its entropy from one of these.
        numpy["randbits"], random.Random.seed = lambda _: next(seeds), seed  # type: ignore[assignment,method-assign]
        try:
            np.random.mtrand.set_bit_generator(self._bits)
            for generator, state in zip(generators, self._states, strict=False):
                _put(generator, state)
            yield
        finally:
            numpy["randbits"], random.Random.seed = sources  # type: ignore[method-assign]
            np.random.mtrand.set_bit_generator(bits)
            for generator, state in zip(generators, before, strict=True):
                _put(generator, state)
