"""Seeded samples of a figure's states, as rows of control indices."""

import math
from collections.abc import Sequence

import numpy as np

State = tuple[int, ...]
"""The index of each control's value."""


def all_states(sizes: Sequence[int]) -> np.ndarray:
    """The last control varies fastest."""
    return np.indices(tuple(sizes)).reshape(len(sizes), math.prod(sizes)).T


def random_states(sizes: Sequence[int], count: int, seed: int = 0) -> np.ndarray:
    return np.random.default_rng(seed).integers(0, sizes, (count, len(sizes)))


def corner_states(sizes: Sequence[int], most: int) -> np.ndarray:
    """Every corner, or past `most` the lowest, the highest and some others."""
    twos = [min(size, 2) for size in sizes]
    if math.prod(twos) <= most:
        ends = all_states(twos)
    else:
        ends = np.vstack([np.zeros_like(twos), np.ones_like(twos), random_states(twos, most - 2)])
    return np.asarray(ends * (np.array(sizes) - 1))


def sample_states(sizes: Sequence[int], count: int) -> np.ndarray:
    """All states if there are at most `count`, or else corners and random ones."""
    if math.prod(sizes) <= count:
        return all_states(sizes)
    corners = corner_states(sizes, max(2, count // 2))
    return np.vstack([corners, random_states(sizes, count - len(corners))])
