"""Compiles a figure: trace what can be traced, sweep the rest, then verify."""

import itertools
import linecache
import math
import time
from pathlib import Path

import numpy as np

from ldk.diagnostics import AuthorError
from ldk.live import workers
from ldk.live.compile.budget import OverBudget, TooLarge, check_size, refusal
from ldk.live.compile.cases import Cases
from ldk.live.compile.disclosure import Review, Undrawn
from ldk.live.compile.handles import has_handles, try_handles
from ldk.live.compile.program import Program
from ldk.live.compile.rooms import find_rooms
from ldk.live.compile.sweep import Sweep
from ldk.live.compile.verify import Script, Tree, difference, mismatch
from ldk.live.compiled import Budget, Cause, Compiled
from ldk.live.controls import Slider
from ldk.live.figure import Figure
from ldk.live.graph.nodes import positions
from ldk.live.graph.states import State, corner_states, random_states
from ldk.live.purity import Watch
from ldk.live.trace.session import NeedsValue
from ldk.plot.svg import expand

# One trace costs about as much as this many plain calls.
_STATES_WORTH_TRACING = 16
_CORNERS, _RANDOM_STATES, _MOST_WITNESSES = 16, 12, 128


def compile_figure(figure: Figure, budget: Budget | None = None) -> Compiled:
    budget = budget or Budget()
    start = time.perf_counter()
    compiled = Compiled(
        name=figure.name,
        document="",
        characters="",
        states=figure.states,
        traced=[],
        swept=[],
        causes=[],
        plots=[],
        data=[],
        tables=[],
        rooms={},
        seconds=0,
    )
    if figure.controls:
        figure.refresh()
        if figure.held is None or figure.kinds is None:
            with Watch(figure), figure.drawn_at(figure.default_state) as drawing:
                figure.kinds = drawing.kinds
                if figure.held is None:
                    figure.hold_axes(drawing)
        figure.moving_axes = try_handles(figure) if figure.has_handles else set()
        allowed: set[str] = set()
        while True:
            causes: list[NeedsValue] = []
            try:
                _settle(figure, budget, allowed, causes, compiled)
                break
            except OverBudget:
                # Data that came from no file is the deck's own example, and ships if its summary is too dear.
                undrawn = [cause.name for cause in causes if isinstance(cause, Undrawn)]
                if budget.read_data or not undrawn:
                    raise
                allowed.add(undrawn[-1])
    compiled["plots"] = sorted(figure.routes)
    compiled["seconds"] = time.perf_counter() - start
    return compiled


def _settle(
    figure: Figure, budget: Budget, allowed: set[str], causes: list[NeedsValue], compiled: Compiled
) -> None:
    """Sweep more and more controls, until the tables agree with Python or the budget is spent."""
    swept = sum(
        1 << place
        for place, control in enumerate(figure.controls.values())
        if not isinstance(control, Slider)
    )
    tried_handles = figure.has_handles
    while True:
        sweep = Sweep(figure, swept, budget)
        if figure.states <= min(budget.calls, _STATES_WORTH_TRACING * sweep.count):
            sweep.swept |= sweep.traced
        if sweep.count > budget.calls:
            raise refusal(sweep, causes)
        try:
            review = Review(sweep, allowed)
            review.check_sample()
            cases = _run(sweep, causes)
            if not tried_handles and has_handles(cases):
                # The default state has none.
                figure.moving_axes, tried_handles = try_handles(figure), True
                if figure.moving_axes:
                    continue
            review.check_rest(cases)
            program = Program(list(figure.controls), figure.sizes, sweep.swept, cases)
            document = program.document()
            if len(document) > budget.bytes:
                raise TooLarge(len(document))
            _verify(sweep, cases, document)
        except NeedsValue as cause:
            if figure.moving_axes and not sweep.traced:
                # Only the held axes were traced, and even that has failed.
                figure.moving_axes = set()
                continue
            causes.append(cause)
            swept = sweep.widened(cause)
        except TooLarge as excess:
            # The pictures may be much smaller than the data that they are computed from.
            if not (causes and sweep.traced) or figure.states > budget.calls:
                raise refusal(sweep, causes, excess.size) from None
            reason = "what the other sliders act on would be over the budget"
            causes.append(NeedsValue(sweep.traced, reason, causes[-1].location))
            swept = sweep.swept | sweep.traced
        else:
            compiled["document"], compiled["data"] = document, review.shipped
            compiled["swept"] = [list(figure.controls)[position] for position in positions(sweep.swept)]
            compiled["traced"] = [name for name in figure.controls if name not in compiled["swept"]]
            compiled["characters"], compiled["tables"] = program.characters, program.tables
            compiled["rooms"] = find_rooms(sweep, cases, document)
            compiled["causes"] = list({(c.location, c.reason): _described(c) for c in causes}.values())
            return


def _described(cause: NeedsValue) -> Cause:
    file, line = cause.location
    return Cause(file=file, line=line, source=linecache.getline(file, line).strip(), reason=cause.reason)


def _run(sweep: Sweep, causes: list[NeedsValue]) -> Cases:
    check_size(sweep)
    cases = Cases(witnesses=list(sweep.kept_witnesses))
    lines = ", ".join(
        dict.fromkeys(f"{Path(cause.location.file).name}:{cause.location.line}" for cause in causes)
    )
    label = f"{sweep.figure.name}: sweeping" + (f" because of {lines}" if lines else "")
    for chunk in workers.run_in_chunks(sweep, range(sweep.count), label):
        cases.absorb(chunk)
    return cases


def _states_to_check(sweep: Sweep, cases: Cases) -> list[State]:
    sizes = sweep.figure.sizes
    layouts = [sweep.state_of(variant.cases[0]) for variant in cases.variants.values()]
    branches = list(dict.fromkeys([*cases.witnesses, *layouts]))
    sampled = np.vstack([corner_states(sizes, _CORNERS), random_states(sizes, _RANDOM_STATES)]).tolist()
    stride = -(-len(branches) // _MOST_WITNESSES)
    return list(dict.fromkeys([sweep.figure.default_state, *branches[::stride], *map(tuple, sampled)]))


def python_tree(figure: Figure, state: State) -> Tree:
    with figure.drawn_at(state) as drawing:
        return expand(drawing.scene())[0]


def _verify(sweep: Sweep, cases: Cases, document: str) -> None:
    figure, states = sweep.figure, _states_to_check(sweep, cases)
    with Watch(figure) as watch:
        wanted = [watch.run(lambda: python_tree(figure, state)) for state in states]  # noqa: B023
    script = Script(document)
    for state, tree, drawn in zip(states, wanted, script.draw(states), strict=True):
        if not (found := mismatch(script, state, tree, drawn)):
            continue
        if not sweep.traced or difference(tree, [python_tree(figure, state)]):
            raise AuthorError(
                figure.location,
                f"figure {figure.name} draws different pictures for {figure.describe(state)} ({found}). "
                "Make it depend on its controls alone: no clock, and no random numbers without a seed",
            )
        reason = f"at {figure.describe(state)} its traced form differs from Python ({found})"
        raise NeedsValue(_cure(sweep, state, tree), reason, figure.location)


def _cure(sweep: Sweep, state: State, wanted: Tree) -> int:
    """The cheapest sliders whose sweeping makes this state right, so that no long sweep is in vain."""
    figure, traced = sweep.figure, positions(sweep.traced)
    choices = [*itertools.combinations(traced, 1), *itertools.combinations(traced, 2)]
    for choice in sorted(
        choices, key=lambda choice: math.prod(figure.sizes[position] for position in choice)
    ):
        more = sum(1 << position for position in choice)
        trial = Sweep(figure, sweep.swept | more, sweep.budget)
        if trial.count > sweep.budget.calls:
            break
        program = Program(list(figure.controls), figure.sizes, trial.swept, trial([trial.case_of(state)]))
        script = Script(program.document())
        if not mismatch(script, state, wanted, script.draw([state])[0]):
            return more
    return sweep.traced
