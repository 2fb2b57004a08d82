"""Calls or traces a figure at each combination of its swept controls."""

import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from ldk.live.compile.cases import Cases
from ldk.live.compiled import Budget
from ldk.live.figure import Figure
from ldk.live.graph.flat import flatten
from ldk.live.graph.nodes import Node, positions
from ldk.live.graph.states import State
from ldk.live.purity import Watch
from ldk.live.trace.paths import Tracer
from ldk.live.trace.scene import scene_joins
from ldk.live.trace.session import NeedsValue


@dataclass
class Sweep:
    """`swept` has a bit for each swept control. Cases are numbered with the last one varying fastest."""

    figure: Figure
    swept: int
    budget: Budget
    kept_witnesses: list[State] = field(default_factory=list)
    _kept: dict[int, Node] = field(default_factory=dict)

    @property
    def traced(self) -> int:
        return ((1 << len(self.figure.controls)) - 1) & ~self.swept

    @property
    def sizes(self) -> list[int]:
        return [self.figure.sizes[position] for position in positions(self.swept)]

    @property
    def count(self) -> int:
        return math.prod(self.sizes)

    def widened(self, cause: NeedsValue) -> int:
        """The controls to sweep next."""
        return self.swept | (cause.controls & self.traced or self.traced)

    def state_of(self, case: int) -> State:
        state = list(self.figure.default_state)
        for position, index in zip(positions(self.swept), np.unravel_index(case, self.sizes), strict=True):
            state[position] = int(index)
        return tuple(state)

    def case_of(self, state: State) -> int:
        return int(np.ravel_multi_index([state[position] for position in positions(self.swept)], self.sizes))

    def graphs(self, numbers: Sequence[int], witnesses: list[State]) -> Iterator[Node]:
        """`witnesses` gains a state on each side of each branch."""
        with Watch(self.figure) as watch:
            tracer = Tracer(self.figure, self.traced, self.count, self.budget, watch)

            def graph(state: State) -> Node:
                if self.traced or self.figure.moving_axes:
                    return tracer.trace(state)
                with self.figure.drawn_at(state) as drawing:
                    return scene_joins(drawing.scene())

            for number in numbers:
                yield watch.run(functools.partial(graph, self.state_of(number)))
        witnesses += tracer.witnesses

    def kept_graphs(self, numbers: Sequence[int]) -> list[Node]:
        """The sweep will not make these again."""
        self._kept.update(zip(numbers, self.graphs(numbers, self.kept_witnesses), strict=True))
        return [self._kept[number] for number in numbers]

    def __getstate__(self) -> dict[str, object]:
        """A graph is too deep to pickle, so a worker makes its own."""
        return vars(self) | {"_kept": {}}

    def __call__(self, numbers: Sequence[int]) -> Cases:
        cases = Cases()
        fresh = self.graphs([number for number in numbers if number not in self._kept], cases.witnesses)
        for number in numbers:
            cases.add(number, *flatten(self._kept.get(number) or next(fresh)))
        next(fresh, None)  # to its end
        return cases
