"""Calls or traces a figure at each combination of its swept controls."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ldk.live.api import Budget
from ldk.live.cases import Cases, Shape, flatten
from ldk.live.figure import Figure, State
from ldk.live.purity import Watch
from ldk.live.trace.graph import Row, positions
from ldk.live.trace.paths import Tracer
from ldk.live.trace.scene import scene_joins


@dataclass
class Sweep:
    """`swept` has a bit for each swept control. Cases are numbered with the last one varying fastest."""

    figure: Figure
    swept: int
    budget: Budget

    @property
    def traced(self) -> int:
        return ((1 << len(self.figure.controls)) - 1) & ~self.swept

    @property
    def sizes(self) -> list[int]:
        return [self.figure.sizes[position] for position in positions(self.swept)]

    @property
    def count(self) -> int:
        return math.prod(self.sizes)

    def state_of(self, case: int) -> State:
        state = list(self.figure.default_state)
        for position, index in zip(positions(self.swept), np.unravel_index(case, self.sizes), strict=True):
            state[position] = int(index)
        return tuple(state)

    def case_of(self, state: State) -> int:
        return int(np.ravel_multi_index([state[position] for position in positions(self.swept)], self.sizes))

    def __call__(self, numbers: Sequence[int]) -> Cases:
        cases = Cases()
        with Watch(self.figure) as watch:
            tracer = Tracer(self.figure, self.traced, self.count, self.budget, watch)

            def graph(state: State) -> tuple[Shape, list[Row]]:
                if self.traced:
                    return flatten(tracer.trace(state))
                with self.figure.drawn_at(state) as chart:
                    return flatten(scene_joins(chart.scene()))

            for number in numbers:
                state = self.state_of(number)
                cases.add(number, *watch.run(lambda: graph(state)))  # noqa: B023
        cases.witnesses = tracer.witnesses
        return cases
