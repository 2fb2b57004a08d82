"""Finds how far the data reach on a "fixed" axis over a figure's states."""

import math
from collections.abc import Callable

import numpy as np

from ldk.live.graph.states import State, sample_states

Extents = dict[tuple[int, str], tuple[float, float]]

_ALL_STATES_UP_TO = 512
_SAMPLED_STATES = 64
_STOPS_TRIED_IN_A_CLIMB = 9


def find_extents(sizes: list[int], default: State, extents_at: Callable[[State], Extents]) -> Extents:
    """Exact for few states, or else a climb from the best of a sample. An axis grows past it if need be."""
    seen: dict[State, Extents] = {}

    def visit(state: State) -> None:
        if state not in seen:
            seen[state] = extents_at(state)

    def reach(state: State, axis: tuple[int, str], end: int) -> float:
        value = seen[state].get(axis, (np.nan, np.nan))[end]
        return float(value if end else -value) if np.isfinite(value) else -np.inf

    def farthest(axis: tuple[int, str], end: int) -> State:
        return max(seen, key=lambda state: reach(state, axis, end))

    exhaustive = math.prod(sizes) <= _ALL_STATES_UP_TO
    visit(default)
    for row in sample_states(sizes, math.prod(sizes) if exhaustive else _SAMPLED_STATES).tolist():
        visit(tuple(row))
    axes = list(dict.fromkeys(axis for extents in seen.values() for axis in extents))
    for axis in [] if exhaustive else axes:
        for end in (0, 1):
            for position, size in enumerate(sizes):
                best = farthest(axis, end)
                for index in np.linspace(0, size - 1, _STOPS_TRIED_IN_A_CLIMB).round().astype(int).tolist():
                    visit((*best[:position], index, *best[position + 1 :]))
    extents = {axis: (-reach(farthest(axis, 0), axis, 0), reach(farthest(axis, 1), axis, 1)) for axis in axes}
    return {axis: extent for axis, extent in extents.items() if np.isfinite(extent).all()}
