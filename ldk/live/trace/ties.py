"""Makes the page decide as Python does where the last bits of an inexact value decide.

The page's `exp` or `betaln` may differ from Python's in the last bits. That shows only through a decision,
such as a comparison or a rounding, that is at or next to a tie. So each decision is evaluated twice at its
states: as Python does, and with every inexact result disturbed. Where the disturbance is not small beside the
distance from a tie, the page gets Python's outcome from a table.
"""

import functools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from ldk.diagnostics import Location
from ldk.live.graph import joins
from ldk.live.graph.evaluate import Batch, apply, unknown_rounding
from ldk.live.graph.joins import join
from ldk.live.graph.nodes import (
    INFINITY,
    ONE,
    ZERO,
    Node,
    Operand,
    constant,
    is_text,
    number,
    ordered,
    positions,
    replaced,
)
from ldk.live.graph.search import Space
from ldk.live.graph.states import State
from ldk.live.trace.session import NeedsValue
from ldk.live.trace.tables.rows import state_number

_INEXACT = re.compile(r"exp|log|pow|a?(sin|cos|tan)|cbrt|routine")
# Their product is the accuracy of the recipes.
_DISTURBANCE, _SAFETY = 1e-11, 100
# Items computed to try every state: a fraction of a second, or a few seconds if the states are few or a
# sample has shown a tie.
_LEAST_EFFORT, _EFFORT, _MOST_EFFORT = 2_000_000, 60_000_000, 600_000_000
_FEW_STATES = 100_000
_SAMPLED_ITEMS, _LEAST_SAMPLED, _MOST_SAMPLED = 1_000_000, 16, 4096
_MOST_TABLED_ITEMS = 1_000_000
_WITNESSES = 24
_MOSTLY, _MOST_UNSEEN = 0.9, 16
_COMPARISONS = ("lt", "le", "eq")


def _from_whole(x: np.ndarray) -> np.ndarray:
    return np.asarray(x - np.rint(x))


def _gaps_in_order(node: Node, values: Batch, python: Batch) -> np.ndarray:
    ranked = np.take_along_axis(values[node.args[0]], python[node].astype(np.intp), axis=1)
    return np.diff(ranked.reshape(len(ranked), -1, int(python[node.args[1]][0, 0]))).reshape(len(ranked), -1)


def _gaps_to_neighbours(node: Node, values: Batch, python: Batch) -> np.ndarray:
    haystack, x = (values[arg] for arg in node.args)
    if not haystack.size:
        return haystack
    places = (np.clip(python[node] - side, 0, haystack.shape[1] - 1).astype(np.intp) for side in (0, 1))
    return np.hstack([x - np.take_along_axis(haystack, place, axis=1) for place in places])


def _from_half_a_digit(node: Node, values: Batch, _: Batch) -> np.ndarray:
    """Python's `round` is traced as the number in a formatted text."""
    (text,) = node.args
    assert isinstance(text, Node)
    x, spec = (values[arg] for arg in text.args)
    return _from_whole(x * 10.0 ** int(spec[0, 0][1:-1]) - 0.5)


def _of_inputs(margin: Callable[..., np.ndarray]) -> Callable[[Node, Batch, Batch], np.ndarray]:
    return lambda node, values, _: margin(*(values[arg] for arg in node.args))


_MARGINS: dict[str, Callable[[Node, Batch, Batch], np.ndarray]] = {
    **dict.fromkeys(_COMPARISONS, _of_inputs(np.subtract)),
    **dict.fromkeys(("floor", "ceil", "trunc"), _of_inputs(_from_whole)),
    "rint": _of_inputs(lambda x: _from_whole(x - 0.5)),
    "rem": _of_inputs(lambda a, b: _from_whole(a / b)),
    "sign": _of_inputs(np.positive),
    "sqrt": _of_inputs(np.positive),
    **dict.fromkeys(("asin", "acos"), _of_inputs(lambda x: np.abs(x) - 1)),
    "number": _from_half_a_digit,
    "order": _gaps_in_order,
    "search": _gaps_to_neighbours,
}
"""For each kind of decision, how far `values` are from changing the outcome that it has in `python`.

The edge of a function's domain is a decision too, since a result beyond it draws as a gap.
"""


def _is_inexact(node: Node) -> bool:
    return node.original is not None or _INEXACT.match(node.op) is not None


def _is_unstable(node: Node) -> bool:
    return node.op == "order" and node.setting is not None


def _passes_errors_on(node: Node) -> bool:
    return node.op in ("rem", "sqrt", "asin", "acos") or node.op not in _MARGINS


class _Disturbed(Batch):
    """Values with errors in the `inexact` nodes. Decisions keep their outcomes, as they will in the page."""

    def __init__(self, python: Batch, inexact: set[Node]) -> None:
        super().__init__(python.states)
        self._python, self._inexact = python, inexact
        self._random = np.random.default_rng(0)

    def _disturb(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(values * (1 + self._random.uniform(-_DISTURBANCE, _DISTURBANCE, values.shape[1])))

    def _compute(self, node: Node) -> np.ndarray:
        if node not in self._inexact or node.text:
            return self._python._known(node)
        if node.original and not node.original.stable:
            # Terms may cancel, so the error of a determinant or a sum is relative to its inputs.
            return node.original.function(*(self._disturb(self._known(arg)) for arg in node.original.args))
        return self._disturb(super()._compute(node)) if _is_inexact(node) else super()._compute(node)


class _Ties(NamedTuple):
    """The states at which a decision is in doubt."""

    states: np.ndarray
    outcomes: np.ndarray
    exact: np.ndarray
    """Whether all that is in doubt at a state is an exact tie in Python."""


def _ties_at(node: Node, python: Batch, disturbed: Batch) -> _Ties:
    outcomes = python[node]
    margin, moved = (_MARGINS[node.op](node, values, python) for values in (python, disturbed))
    close = np.abs(margin) < _SAFETY * np.abs(moved - margin)
    doubtful = close.any(axis=1)
    if _is_unstable(node):
        doubtful |= (outcomes != apply("order", None, [python[arg] for arg in node.args])).any(axis=1)
    exact = ~(close[doubtful] & (margin[doubtful] != 0)).any(axis=1)
    return _Ties(python.states[doubtful], outcomes[doubtful], exact)


def _find(decisions: list[Node], batches: Iterable[Batch], inexact: set[Node]) -> dict[Node, _Ties] | None:
    """None if there are too many for tables."""
    found: dict[Node, list[_Ties]] = defaultdict(list)
    count = 0
    for python in batches:
        disturbed = _Disturbed(python, inexact)
        for node in decisions:
            with np.errstate(all="ignore"):
                ties = _ties_at(node, python, disturbed)
            if len(ties.states):
                found[node].append(ties)
                count += len(ties.states)
        if count > _MOST_TABLED_ITEMS:
            return None
    return {node: _Ties(*map(np.concatenate, zip(*parts, strict=True))) for node, parts in found.items()}


def _with_outcomes(ties: _Ties, space: Space, node: Node) -> Operand:
    """The decision, but for Python's outcome at the states in doubt."""
    numbers = np.ravel_multi_index(
        tuple(ties.states[:, positions(node.controls)].T), space.shape(node.controls)
    )
    packed = np.ascontiguousarray(ties.outcomes).view(f"V{8 * node.size}").ravel()
    _, firsts, rows = np.unique(packed, return_index=True, return_inverse=True)
    state = state_number(node.controls, space)
    place = join("search", constant(numbers[:-1]), state, setting=0, size=1)
    row = joins.row_of(constant(rows), place, 1, "ties")
    outcome = joins.row_of(constant(ties.outcomes[firsts]), row, node.size, "ties")
    return joins.where(join("eq", joins.row_of(constant(numbers), place, 1, "ties"), state), outcome, node)


def _tying_when_close(node: Node) -> Operand:
    a, b = node.args
    reach = join("mul", join("min", join("abs", a), join("abs", b)), number(_DISTURBANCE))
    return joins.where(
        join("lt", join("abs", join("sub", a, b)), reach), ZERO if node.op == "lt" else ONE, node
    )


def _decisions(root: Node) -> tuple[dict[int, list[Node]], set[Node]]:
    """The decisions that the page might take otherwise, by their controls, and the inexact nodes."""
    decisions: dict[int, list[Node]] = defaultdict(list)
    inexact: set[Node] = set()
    for node in ordered([root], as_python=True):
        fed = any(type(arg) is Node and arg in inexact for arg in node.args)
        if _is_inexact(node) or (fed and _passes_errors_on(node)):
            inexact.add(node)
        compares_text = node.op == "eq" and is_text(node.args[0])
        if node.op in _MARGINS and node.ties_matter and (fed or _is_unstable(node)) and not compares_text:
            decisions[node.controls].append(node)
    return decisions, inexact


def _witnesses(found: Iterable[_Ties]) -> list[State]:
    """Some states of each kind, for the build to compare with the figure's own Python."""
    states: list[State] = []
    for exact in (False, True):
        kind = [ties.states[ties.exact == exact] for ties in found]
        every = np.concatenate(kind) if kind else np.zeros((0, 0))
        states += map(tuple, every[:: len(every) // _WITNESSES + 1].tolist())
    return states


def _may_tie_unseen(decisions: list[Node], sampled: dict[Node, _Ties]) -> list[Node]:
    """The comparisons that should take close values for equal, since their states are too many to try.

    A value that is computed twice may come from a table here and from a recipe there, and must still tie.
    That would do harm where Python often tells close values apart, as the last steps of a bisection do.
    """
    comparisons = [node for node in decisions if node.op in _COMPARISONS]
    tying = [node for node in comparisons if node in sampled and sampled[node].exact.mean() > _MOSTLY]
    unseen = [
        node
        for node in comparisons
        if node not in sampled and len({*node.args} - {ZERO, INFINITY}) == len(node.args)
    ]
    return tying + unseen if len(unseen) <= _MOST_UNSEEN else tying


def _search(
    decisions: list[Node], inexact: set[Node], space: Space, cases: int
) -> tuple[dict[Node, _Ties], bool]:
    """The ties of decisions that have the same controls, and whether these are all or only a sample's."""
    mask = decisions[0].controls
    states, work = space.count(mask), sum(node.work for node in ordered(decisions, as_python=True))
    effort = max(_LEAST_EFFORT, _EFFORT // cases)
    sampled: dict[Node, _Ties] = {}
    if states * work > effort:
        count = min(_MOST_SAMPLED, max(_LEAST_SAMPLED, _SAMPLED_ITEMS // cases // work))
        sampled = _find(decisions, [space.round_sample(mask, count)], inexact) or {}
        effort = _MOST_EFFORT // cases if sampled or states * cases <= _FEW_STATES else 0
    found = _find(decisions, space.batches(mask, 4 * work), inexact) if states * work <= effort else None
    return (sampled, False) if found is None else (found, True)


def _rounding_is_known(decisions: Iterable[Node]) -> bool:
    originals = (node.original for node in ordered(decisions, as_python=True) if node.original)
    return all(original.function is not unknown_rounding for original in originals)


def settle_ties(
    root: Node, space: Space, cases: int, calls: int, location: Location
) -> tuple[Node, list[State]]:
    """The picture with its ties decided, and some states with ties.

    `cases` graphs like this one share the effort. Ties that no table settles are swept, if `calls` allow.
    """
    groups, inexact = _decisions(root)
    changes: dict[Node, Callable[[Node], Operand]] = {}
    witnesses: list[State] = []
    for mask, decisions in groups.items():
        found, complete = _search(decisions, inexact, space, cases)
        if found and not (complete and _rounding_is_known(found)) and space.count(mask) * cases <= calls:
            raise NeedsValue(mask, "a comparison or a rounding lands on a tie", location)
        if complete:
            changes |= {node: functools.partial(_with_outcomes, ties, space) for node, ties in found.items()}
        else:
            changes |= dict.fromkeys(_may_tie_unseen(decisions, found), _tying_when_close)
        witnesses += _witnesses(found.values())
    return replaced(root, changes), witnesses
