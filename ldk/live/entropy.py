"""The two global random generators, NumPy's and Python's, whose state outlives a call."""

import itertools
import random
from typing import Any

import numpy as np

_starts = itertools.count(0x5EED0000)


def global_states() -> tuple[Any, Any]:
    state = np.random.mtrand._rand._bit_generator.state["state"]
    return (state["key"].tobytes(), state["pos"]), random.getstate()


def saved() -> tuple[Any, Any]:
    return np.random.get_state(), random.getstate()


def restore(states: tuple[Any, Any]) -> None:
    np.random.set_state(states[0])
    random.setstate(states[1])


def start_afresh() -> tuple[Any, Any]:
    """Put them in new states. Only code that seeds them ends alike from two of these."""
    np.random.seed(start := next(_starts))
    random.seed(start)
    return global_states()


def moved_to(start: tuple[Any, Any]) -> tuple[Any, ...]:
    """The state of each that has moved since `start`, and None for the other."""
    return tuple(None if now == then else now for now, then in zip(global_states(), start, strict=True))
