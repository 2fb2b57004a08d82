"""Traces a figure along each path through its branches, for one setting of the swept controls."""

import pickle
from typing import Any, NoReturn

import numpy as np

from ldk.diagnostics import author_location
from ldk.live.compiled import Budget
from ldk.live.controls import Slider
from ldk.live.figure import Figure, UnknownSlider
from ldk.live.graph import joins
from ldk.live.graph.intervals import Range
from ldk.live.graph.joins import join
from ldk.live.graph.nodes import (
    Node,
    Operand,
    constant,
    controls_of,
    minding_ties,
    number,
    positions,
    work_of,
)
from ldk.live.graph.search import Space, Verdict
from ldk.live.graph.states import State
from ldk.live.purity import Watch
from ldk.live.trace.holding import hold_axes
from ldk.live.trace.python import runtime
from ldk.live.trace.scene import notice_joins, scene_joins
from ldk.live.trace.session import Fork, Hazard, MustFork, NeedsValue, Session, Tracing, active
from ldk.live.trace.stand_in import FLOAT, INT, Form, wrap
from ldk.live.trace.tables.heavy import with_tables
from ldk.live.trace.ties import settle_ties

# Items that one search of the states may compute: a few hundredths of a second, or a few seconds
# where the other way out is to refuse the figure.
_EFFORT = 4_000_000
_LEAST_EFFORT = 100_000
_EFFORT_BEFORE_SWEEPING = 600_000_000
_EFFORT_FOR_SCATTERED_STATES = 200_000_000
_CHEAP_CONDITION = 200
_MOST_CASES_WITH_WITNESSES, _MOST_SEARCHES_FOR_WITNESSES = 16, 12


def _stand_in(slider: Slider, position: int) -> Any:
    operand: Operand = Node("input", position, (), 1)
    if (
        slider.grid
        and max(abs(slider.grid[0]), abs(slider.grid[1]) * len(slider)) < 2**52
        and slider.grid[2] < 23
    ):
        first, step, decimals = slider.grid
        operand = join("add", join("mul", operand, number(step)), number(first))
        operand = join("div", operand, number(10**decimals)) if decimals else operand
    else:
        operand = joins.gather(constant(slider.values), operand)
    return wrap(operand, (), INT, Form.PYTHON) if slider.whole else wrap(operand, (), FLOAT)


class Tracer(Tracing):
    def __init__(self, figure: Figure, traced: int, cases: int, budget: Budget, watch: Watch) -> None:
        super().__init__(figure, traced, cases, budget, watch, runtime, max(_LEAST_EFFORT, _EFFORT // cases))
        self.witnesses: list[State] = []
        self._ranges: dict[int, Range] = {}
        self._spare_searches = _MOST_SEARCHES_FOR_WITNESSES
        self._spare_effort = _EFFORT_FOR_SCATTERED_STATES

    def trace(self, home: State) -> Node:
        space = Space(self.figure.sizes, home, self.traced, self._ranges)
        while True:
            self.paths = 1
            try:
                root = self._explore(space, [])
                root, tied = settle_ties(root, space, self.cases, self.budget.calls, self.figure.location)
                self.witnesses += tied
                return with_tables(root, space, self.cases)
            except MustFork as signal:
                if self.forked.issuperset(signal.sites):
                    raise NeedsValue(
                        self.traced, "this conditional is not traced", self.figure.location
                    ) from None
                self.forked.update(signal.sites)

    def _explore(self, space: Space, script: list[Fork]) -> Node:
        session = Session(self, space, list(script))
        root = self._run(session)
        self.witnesses += session.witnesses + self._rare_sides(session)
        for depth in reversed(range(len(script), len(session.script))):
            condition, taken, alone = session.script[depth]
            if not alone:
                other = self._explore(space, [*session.script[:depth], Fork(condition, not taken, alone)])
                root = _choice(condition, root, other) if taken else _choice(condition, other, root)
        return root

    def _rare_sides(self, session: Session) -> list[State]:
        """States for the build's check on those sides of merged conditionals that a sample would miss."""
        sides = [side for pair in session.merged.values() for side in pair if isinstance(side, Node)]
        if not sides or self.cases > _MOST_CASES_WITH_WITNESSES:
            return []
        rare = session.space.rare(sides, 4)[: self._spare_searches]
        self._spare_searches -= len(rare)
        found = (session.space.find(side, 4 * self.effort) for side in rare)
        return [state for state in found if isinstance(state, tuple)]

    def _run(self, session: Session) -> Node:
        values = self.figure.values_at(session.space.home.tolist())
        for position in positions(self.traced):
            name, slider = list(self.figure.controls.items())[position]
            assert isinstance(slider, Slider)
            values[name] = _stand_in(slider, position)
        token = active.set(session)
        try:
            with np.errstate(all="ignore"):
                drawing = self.figure.draw(values, runtime.call)
                with minding_ties(False):
                    hold_axes(drawing, self.figure.moving_axes)
                    root = scene_joins(drawing.scene())
        except UnknownSlider:
            raise
        except (Exception, SystemExit) as error:
            session.caught = error
        except (NeedsValue, MustFork):
            pass
        finally:
            active.reset(token)
        if session.signal:
            raise session.signal
        if session.guards:
            raise MustFork(session.guards[-1].site)  # it may be the side that is not taken that failed
        if session.caught:
            self._explain(session, session.caught)
        for array, content, site in session.borrowed:
            if array.tobytes() != content:
                raise MustFork(*filter(None, [site]))
        for generator, state, _, site in session.overdrawn.values():
            if pickle.dumps(generator) != state:
                raise MustFork(site)
        return self._guard_hazards(session, root)

    def _explain(self, session: Session, error: BaseException) -> NoReturn:
        """Either the figure fails on this path, or a stand-in made it fail."""
        condition = joins.all_of(session.path)
        found = session.space.find(condition, _EFFORT_BEFORE_SWEEPING // self.cases)
        if isinstance(found, tuple):
            self.call_plainly(found)
        if found is Verdict.UNDECIDED:
            reason, controls = "no search can tell whether a state reaches this error", controls_of(condition)
        else:
            reason, controls = f"tracing stopped at {type(error).__name__}: {error}", self.traced
        raise NeedsValue(controls, reason, author_location(error, self.figure.location))

    def call_plainly(self, state: State) -> None:
        with self.figure.drawn_at(state) as drawing:
            drawing.scene()

    def _guard_hazards(self, session: Session, root: Node) -> Node:
        """Where a hazard is neither found nor ruled out, the page says so in place of a wrong picture."""
        open_hazards = [hazard for hazard in session.hazards.values() if self._is_open(session, hazard)]
        if not open_hazards:
            return root
        condition = joins.any_of([hazard.condition for hazard in open_hazards])
        found = session.space.find(joins.all_of([*session.path, condition]), self.effort)
        if isinstance(found, tuple):
            at_state = Space(self.figure.sizes, found, 0)
            self._meet(next(h for h in open_hazards if at_state.holds(h.condition)), found)
        if found is Verdict.NEVER:
            return root
        return _choice(condition, notice_joins(root, "This figure fails at these values."), root)

    def _is_open(self, session: Session, hazard: Hazard) -> bool:
        condition = joins.all_of([*session.path, hazard.condition])
        found = session.space.settle(condition, self.effort // 4)
        if found is Verdict.UNDECIDED and hazard.catchable:
            found = session.space.find(condition, _EFFORT_BEFORE_SWEEPING // self.cases)
            if found is Verdict.UNDECIDED:
                raise NeedsValue(
                    controls_of(condition), f"{hazard.reason} could be caught here", hazard.location
                )
        elif found is Verdict.UNDECIDED and hazard.pointlike and work_of(condition) <= _CHEAP_CONDITION:
            found = session.space.find(condition, max(self.effort, self._spare_effort))
            self._spare_effort //= 2
        if isinstance(found, tuple):
            self._meet(hazard, found)
        return found is Verdict.UNDECIDED

    def _meet(self, hazard: Hazard, state: State) -> NoReturn:
        self.call_plainly(state)
        reason = f"at {self.figure.describe(state)}, {hazard.reason}"
        raise NeedsValue(controls_of(hazard.condition) or self.traced, reason, hazard.location)


def _choice(condition: Operand, when_true: Node, when_false: Node) -> Node:
    return Node("choose", None, (condition, when_false, when_true), 1)
