"""`odeint`, as Dormand and Prince's fifth-order scheme with equal steps between the times asked for."""

import functools
import itertools
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ldk.live.graph.evaluate import apply
from ldk.live.graph.flat import flatten
from ldk.live.graph.nodes import Node, Operand, Original, controls_of, items_of, number, ordered, size_of
from ldk.live.trace.lifting import holds_traced, refuse_all
from ldk.live.trace.numpy.reducing import numbers
from ldk.live.trace.session import current, need_value
from ldk.live.trace.stand_in import FLOAT, Form, operand_of, wrap
from ldk.live.trace.tables.rows import state_number

_SCIPY_TOLERANCE = 1.49012e-8
# SciPy bounds the error of each step, and those of a whole solution add up to about this many.
_ERRORS_IN_ALL = 100
# Joins that the page runs for one solution: about a tenth of a second.
_MOST_JOINS = 1_000_000
_CORNERS, _RANDOM_STATES = 64, 64
# A rate that jumps at one of the times is then read on the right side of the jump.
_INSIDE = 1e-9


def _advance(rate: Callable[[Any, Any], Any], y: Any, t: Any, step: Any) -> Any:
    """One step, of stand-ins or of numbers."""
    scheme = sys.modules["scipy.integrate"].RK45
    changes: list[Any] = []

    def ahead(weights: np.ndarray) -> Any:
        terms = [weight * change for weight, change in zip(weights.tolist(), changes, strict=False) if weight]
        return sum(terms, y)

    for weights, share in zip(scheme.A, np.clip(scheme.C, _INSIDE, 1 - _INSIDE).tolist(), strict=True):
        changes.append(step * rate(ahead(weights), t + share * step))
    return ahead(scheme.B)


class _Rate:
    """The author's function, traced once. It can then be computed on any inputs, by `compute`."""

    def __init__(self, function: Callable[[Any, Any], Any], size: int) -> None:
        session = current()
        self._y, self._t = self._unknown(size), self._unknown(1)
        merged, hazards = dict(session.merged), set(session.hazards)
        rates = numbers(function(wrap(self._y, (size,), FLOAT), wrap(self._t, (), FLOAT, Form.PYTHON)))
        session.merged = merged  # no search of the states can reach its conditionals
        if rates.size != size or rates.ndim > 1:
            raise RuntimeError(f"the function returns {rates.size} rates for {size} values")
        self._root = operand_of(rates)
        self._nodes = self._moving(self._root)
        for key in session.hazards.keys() - hazards:
            # Such an error leaves a solution that is not finite, unless the function catches it.
            if self._moving(session.hazards[key].condition) and session.hazards.pop(key).catchable:
                session.sweep(0, "an error could be caught inside odeint")
        inner = {self._y, self._t, *self._nodes}
        used = [self._root, *(arg for node in self._nodes for arg in node.args)]
        self.parameters = [arg for arg in dict.fromkeys(used) if type(arg) is Node and arg not in inner]
        """What it takes from the sliders."""

    @staticmethod
    def _unknown(size: int) -> Node:
        """No bound holds for it, and whatever asks for its values, as a table would, sweeps."""
        session = current()
        node = Node("unknown", object(), (state_number(session.tracer.traced, session.space),), size)
        node.original = Original(lambda: session.sweep(0, "this needs real values inside odeint"), ())
        return node

    def _moving(self, root: Operand) -> list[Node]:
        found = dict.fromkeys([self._y, self._t])
        for node in ordered([root]):
            if any(type(arg) is Node and arg in found for arg in node.args):
                found[node] = None
        return list(found)[2:]

    def compute(self, join: Callable[[Node, list[Any]], Any], given: list[Any], y: Any, t: Any) -> Any:
        """`given` has the parameters' values. A constant stays as it is."""
        values: dict[Operand, Any] = dict(
            zip([self._y, self._t, *self.parameters], [y, t, *given], strict=True)
        )
        for node in self._nodes:
            values[node] = join(node, [values.get(arg, arg) for arg in node.args])
        return values.get(self._root, self._root)


_constant_rows = functools.lru_cache(maxsize=256)(lambda row: items_of(row)[None])


def _rows(value: Any) -> Any:
    return value if type(value) is np.ndarray else _constant_rows(value)


def _march(rate: _Rate, steps: int, y: np.ndarray, times: np.ndarray, *given: np.ndarray) -> Iterator[Any]:
    """The solution at each time, with a row for each state. There are `steps` steps between two times."""

    def join(node: Node, args: list[Any]) -> np.ndarray:
        return apply(node.op, node.setting, list(map(_rows, args)))

    def rates(y: np.ndarray, t: np.ndarray) -> Any:
        return _rows(rate.compute(join, list(given), y, t))

    yield (y := np.broadcast_to(y, (max(map(len, (y, times, *given))), y.shape[1])))
    for start, step in zip(times.T[:-1, :, None], np.diff(times).T[:, :, None] / steps, strict=True):
        for count in range(steps):
            y = _advance(rates, y, start + count * step, step)
        yield y


def _routine(rate: _Rate, size: int, length: int) -> Any:
    """Its inputs are y, the round, the steps between two times, the times and the parameters."""
    sizes = [size, 1, 1, length, *map(size_of, rate.parameters)]
    inputs = [Node("input", place, (), size) for place, size in enumerate(sizes)]
    y, times = wrap(inputs[0], (size,), FLOAT), inputs[3]
    count, steps = (wrap(node, (), FLOAT) for node in inputs[1:3])

    def join(node: Node, args: list[Any]) -> Node:
        return Node(node.op, node.setting, tuple(args), node.size, node.text)

    def rates(y: Any, t: Any) -> Any:
        return wrap(rate.compute(join, inputs[4:], operand_of(y), operand_of(t)), (size,), FLOAT)

    place = np.floor(count / steps)
    start, end = (wrap(Node("gather", None, (times, at.operand), 1), (), FLOAT) for at in (place, place + 1))
    step = (end - start) / steps
    shape, constants = flatten(_advance(rates, y, start + (count - place * steps) * step, step).operand)
    return shape, tuple(constants)


def _agree(coarse: Iterator[np.ndarray], fine: Iterator[np.ndarray], rtol: Any, atol: Any) -> bool:
    size: Any = 0
    for ours, better in zip(coarse, fine, strict=True):
        size = np.maximum(size, np.abs(better))
        if not (np.abs(ours - better) / (rtol * size + atol) <= _ERRORS_IN_ALL).all():
            return False
    return True


def _steps_needed(rate: _Rate, inputs: list[Operand], most: int, *tolerances: Any) -> int:
    """So many that twice as many change nothing, at the sliders' ends and at random states."""
    batch = current().space.sample(controls_of(*inputs), _CORNERS, _RANDOM_STATES)
    given = [batch[operand] for operand in inputs]
    coarse = _march(rate, 1, *given)
    for steps in (1 << power for power in range(most.bit_length())):
        fine, next_coarse = itertools.tee(_march(rate, 2 * steps, *given))
        if _agree(coarse, fine, *tolerances):
            return steps
        coarse = next_coarse
    need_value("odeint's equation is too stiff, rough or long for fixed steps", *inputs)


def odeint(
    func: Any, y0: Any, t: Any, args: Any = (), *, rtol: Any = None, atol: Any = None, tfirst: bool = False
) -> Any:
    session = current()
    start, times = np.atleast_1d(numbers(y0) * 1.0), numbers(t) * 1.0
    if (
        start.ndim > 1
        or times.ndim != 1
        or len(times) < 2
        or type(args) is not tuple
        or holds_traced(rtol, atol)
    ):
        refuse_all("odeint is not traced in this form", func, y0, t, args, rtol, atol)
    session.note_effect()  # the step is chosen over all states, whatever conditional this is in
    call = functools.partial(session.tracer.runtime.call, func)
    rate = _Rate(lambda y, t: call(t, y, *args) if tfirst else call(y, t, *args), start.size)
    routine = _routine(rate, start.size, len(times))
    inputs = [operand_of(start), operand_of(times), *rate.parameters]
    joins = (len(times) - 1) * len(routine[0])
    tolerances = (_SCIPY_TOLERANCE if given is None else np.asarray(given) for given in (rtol, atol))
    steps = _steps_needed(rate, inputs, _MOST_JOINS // joins, *tolerances)
    rounds = (number(len(times) - 1), number(steps))
    node = Node("iterate", routine, (inputs[0], *rounds, *inputs[1:]), len(times) * start.size)
    node.original = Original(
        lambda *rows: np.hstack([*_march(rate, steps, *rows)]), tuple(inputs), stable=True
    )
    node.work = steps * joins * start.size
    return wrap(node, (len(times), start.size), FLOAT)
