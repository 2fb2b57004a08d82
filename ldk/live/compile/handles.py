"""Tries a figure's handles at a few states: whether each can move, and which axes would move with it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ldk.diagnostics import AuthorError, Location
from ldk.live.compile.cases import Cases
from ldk.live.figure import Figure
from ldk.live.graph.states import State, sample_states
from ldk.live.purity import Watch
from ldk.plot.scales.axis import AxisKey

# From each starting state, every dragged slider is moved in turn. Past the first starts, only in doubt.
_USUAL_STARTS, _MOST_STARTS = 2, 128


class _Key(NamedTuple):
    """Tells a handle from the others, at any state."""

    location: Location
    sliders: tuple[str, ...]
    turn: int


class _Sight(NamedTuple):
    points: dict[_Key, str]
    domains: dict[AxisKey, str]


def _look(figure: Figure, state: State) -> _Sight:
    """Numbers are kept as text, in which NaN equals NaN."""
    sight, turns = _Sight({}, {}), Counter[object]()
    with figure.drawn_at(state) as drawing, np.errstate(all="ignore"):
        for surface in drawing.with_handles:
            sight.domains.update({axis.key: f"{axis.domain()[:2]}" for axis in surface.axes})
            for sliders, point, location, _ in surface.handles:
                turns[location, sliders] += 1
                places = [f"{value:.12g}" for value in point if value is not None]
                sight.points[_Key(location, sliders, turns[location, sliders])] = f"{places}"
    return sight


def _moves(figure: Figure, start: State, name: str) -> Iterator[State]:
    """To both ends, and to a stop that is unlikely to give the same angle as they do."""
    position = list(figure.controls).index(name)
    last = figure.sizes[position] - 1
    for stop in {0, last, round(0.382 * last)} - {start[position]}:
        yield (*start[:position], stop, *start[position + 1 :])


def has_handles(cases: Cases) -> bool:
    settings: Any = (setting for shape in cases.variants for op, setting, _ in shape if op == "element")
    return any("data-drag" in names for _, names, *_ in settings)


def try_handles(figure: Figure) -> set[AxisKey]:
    """Refuses a handle that does not follow one of its sliders. Gives the axes that must be held."""
    starts = [figure.default_state, *map(tuple, sample_states(figure.sizes, _MOST_STARTS).tolist()[::-1])]
    moving: set[AxisKey] = set()
    follows: dict[tuple[_Key, str], bool] = {}
    with Watch(figure):
        for count, start in enumerate(starts):
            if count >= _USUAL_STARTS and follows and all(follows.values()):
                break
            before = _look(figure, start)
            pairs = [(key, name) for key in before.points for name in key.sliders]
            follows = dict.fromkeys(pairs, False) | follows
            for name in {name for key, name in pairs if count < _USUAL_STARTS or not follows[key, name]}:
                for after in (_look(figure, state) for state in _moves(figure, start, name)):
                    moving |= {axis for axis, domain in after.domains.items() - before.domains.items()}
                    moved = {key for key, point in after.points.items() - before.points.items()}
                    follows |= {(key, name): True for key in moved if (key, name) in follows}
    for key, name in (pair for pair, found in follows.items() if not found):
        raise AuthorError(
            key.location,
            f"drag names {name}, but this mark stays where it is when {name} moves: "
            f"compute its position from {name}, or name the slider that it follows",
        )
    return moving
