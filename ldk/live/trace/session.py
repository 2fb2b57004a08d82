"""The state of one run of a figure on stand-ins, and the signals that end it early."""

from __future__ import annotations

from collections.abc import Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

import numpy as np

from ldk.diagnostics import Location, calling_location
from ldk.live.compiled import Budget
from ldk.live.figure import Figure
from ldk.live.graph import joins
from ldk.live.graph.nodes import ONE, ZERO, Node, Operand, controls_of, key_of, ordered
from ldk.live.graph.search import Space, Verdict
from ldk.live.graph.states import State
from ldk.live.purity import Watch

MOST_PATHS = 64


class NeedsValue(BaseException):
    """Python needs real values of these controls, so they must be swept. No `except Exception` catches it."""

    def __init__(self, controls: int, reason: str, location: Location) -> None:
        super().__init__(controls, reason, location)
        self.controls, self.reason, self.location = controls, reason, location


class MustFork(BaseException):
    """These conditionals cannot become `where`: start again, and follow each side on its own."""

    def __init__(self, *sites: Hashable) -> None:
        self.sites = sites


class Hazard(NamedTuple):
    """Where `condition` holds, plain Python would raise or part ways with the graph."""

    condition: Operand
    reason: str
    location: Location
    catchable: bool
    pointlike: bool
    """Whether it may hold at just a few scattered states, which a sample would miss."""


class Guard(NamedTuple):
    """One side of a conditional whose two sides are both being run."""

    condition: Operand
    site: Hashable


class Fork(NamedTuple):
    condition: Operand
    taken: bool
    alone: bool
    """Whether the other side is out of reach."""


@dataclass
class Tracing:
    """What all the runs of one figure's trace share."""

    figure: Figure
    traced: int
    """A bit for each slider that is a stand-in."""
    cases: int
    """How often the other controls will change."""
    budget: Budget
    watch: Watch
    runtime: ModuleType
    """What the rewritten syntax calls."""
    effort: int = 0
    paths: int = 0
    forked: set[Hashable] = field(default_factory=set)
    tables: dict[Hashable, tuple[Operand, list[Any]]] = field(default_factory=dict)

    def check_private(self, array: np.ndarray) -> None:
        if any(np.may_share_memory(array, shared) for shared in self.watch.shared_arrays):
            current().stop(self.watch.mutation("an array"))


@dataclass
class Session:
    tracer: Tracing
    space: Space
    script: list[Fork]
    """The forks to follow first. New ones are appended."""
    path: list[Operand] = field(default_factory=list)
    decided: dict[int, bool] = field(default_factory=dict)
    guards: list[Guard] = field(default_factory=list)
    born: dict[int, tuple[Any, tuple[Guard, ...]]] = field(default_factory=dict)
    """Lists and dictionaries that were made under guards, with those guards, by id."""
    tails: dict[int, Any] = field(default_factory=dict)
    """The stand-ins for lists that have grown under a guard, by the list's id."""
    lent: dict[int, np.ndarray] = field(default_factory=dict)
    """Plain arrays that an unknown object may read, by id."""
    round: tuple[Any, int] | None = None
    """The loop that last went on under a guard, and the key of that guard's condition."""
    overdrawn: dict[int, tuple[Any, bytes, Any, Hashable]] = field(default_factory=dict)
    """Generators drawn from in a loop's guarded rounds, each with its state then, the loop and its site."""
    shares_iterators: bool = False
    library_rows: int = 0
    """The rows so far in the tables of plain Python functions, such as `math.exp`."""
    hazards: dict[int, Hazard] = field(default_factory=dict)
    shadows: dict[int, tuple[np.ndarray, Any]] = field(default_factory=dict)
    """Plain arrays that a traced value was written into, with their new `Storage`, by id."""
    frames: dict[int, tuple[Any, Any]] = field(default_factory=dict)
    """DataFrames that were given a traced column, with their stand-ins, by id."""
    borrowed: list[tuple[np.ndarray, bytes, Hashable]] = field(default_factory=list)
    """Plain arrays that a merged value may be an alias of, with their content then."""
    merged: dict[Hashable, tuple[Operand, ...]] = field(default_factory=dict)
    """For each conditional that is run on both sides, where its first run takes each side."""
    witnesses: list[State] = field(default_factory=list)
    catching: int = 0
    caught: BaseException | None = None
    """An error that passed through a `try`, and that a stand-in may have caused."""
    signal: BaseException | None = None

    def stop(self, signal: BaseException) -> NoReturn:
        """Remembered, since a bare `except` could swallow it."""
        self.signal = self.signal or signal
        raise signal

    def location(self) -> Location:
        return calling_location(self.tracer.figure.location)

    def sweep(self, controls: int, reason: str) -> NoReturn:
        self.stop(NeedsValue(controls or self.tracer.traced, reason, self.location()))

    def guard(self) -> Operand:
        return joins.all_of([guard.condition for guard in self.guards])

    def note_effect(self) -> None:
        """What follows cannot be undone, so it must not run on both sides of a conditional."""
        if self.guards:
            self.stop(MustFork(self.guards[-1].site))

    def decide(self, condition: Operand) -> bool:
        if not isinstance(condition, Node):
            return condition != ZERO
        if condition.key not in self.decided:
            self.note_effect()
            if len(self.path) == len(self.script):
                self.script.append(self._fork(condition))
            taken = self.script[len(self.path)].taken
            self.decided[condition.key] = taken
            self.path.append(condition if taken else joins.negation(condition))
        return self.decided[condition.key]

    def _fork(self, condition: Node) -> Fork:
        sides = [
            self.space.find(joins.all_of([*self.path, side]), self.tracer.effort)
            for side in (condition, joins.negation(condition))
        ]
        self.witnesses += [side for side in sides if isinstance(side, tuple)]
        alone = Verdict.NEVER in sides
        self.tracer.paths += not alone
        if self.tracer.paths > MOST_PATHS or len(self.path) > 4 * MOST_PATHS:
            self.sweep(controls_of(condition, *self.path), f"the figure branches more than {MOST_PATHS} ways")
        return Fork(condition, sides[0] is not Verdict.NEVER, alone)


active: ContextVar[Session] = ContextVar("session")
current = active.get


def need_value(reason: str, *operands: Operand) -> NoReturn:
    """Sweep the controls behind `operands`, unless forking their conditionals gives real values."""
    free: dict[Any, bool] = {}
    sites = set()
    for node in ordered(operands):
        merged = node.op == "where" and node.setting is not None
        free[node] = node.op == "input" or any(free.get(arg) for arg in node.args[merged:])
        if merged and not free[node]:
            sites.add(node.setting)
    if sites and not any(free.get(operand) for operand in operands):
        current().stop(MustFork(*sites))
    current().sweep(controls_of(*operands), reason)


def hazard(condition: Operand, reason: str, pointlike: bool = False) -> None:
    if condition == ZERO:
        return
    session = current()
    condition = joins.anywhere(condition)
    if (guard := session.guard()) != ONE:
        condition = joins.all_of([guard, condition])
    if key_of(condition) not in session.hazards:
        session.hazards[key_of(condition)] = Hazard(
            condition, reason, session.location(), session.catching > 0, pointlike
        )
