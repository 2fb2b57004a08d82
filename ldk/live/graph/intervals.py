"""Bounds on a join over boxes of states. They may be too wide, but never too narrow."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ldk.live.graph.evaluate import apply, ufunc_of
from ldk.live.graph.nodes import Node, Operand, is_text, items_of, key_of, ordered, size_of


class Range(NamedTuple):
    low: np.ndarray
    high: np.ndarray
    nan: Any
    """Whether NaN is possible too."""

    @property
    def unbounded(self) -> np.ndarray:
        return np.asarray(np.isinf(self.low) | np.isinf(self.high))

    @property
    def holds_zero(self) -> np.ndarray:
        return np.asarray((self.low <= 0) & (self.high >= 0))


# Rising functions, with the least argument that each takes.
_RISING = dict.fromkeys(
    ("exp", "expm1", "floor", "ceil", "trunc", "rint", "sign", "atan", "sinh", "tanh", "asinh", "cbrt"),
    -np.inf,
) | {"sqrt": 0, "log": 0, "log2": 0, "log10": 0, "log1p": -1}


def _between(low: float, high: float, size: int, nan: bool = True) -> Range:
    return Range(np.full((1, size), float(low)), np.full((1, size), float(high)), np.full((1, size), nan))


def _corners(op: str, a: Range, b: Range, trusted: np.ndarray, nan: np.ndarray) -> Range:
    """For a function that is monotone in each argument wherever `trusted`."""
    values = np.array(np.broadcast_arrays(*(ufunc_of(op)(x, y) for x in a[:2] for y in b[:2])))
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    return Range(np.where(trusted, low, -np.inf), np.where(trusted, high, np.inf), a.nan | b.nan | nan)


def _absolute(a: Range) -> Range:
    return Range(np.maximum(np.maximum(a.low, -a.high), 0), np.maximum(-a.low, a.high), a.nan)


def _multiply(a: Range, b: Range) -> Range:
    doubtful = (a.unbounded & b.holds_zero) | (b.unbounded & a.holds_zero)
    low, high, nan = _corners("mul", a, b, np.array(True), doubtful)
    return Range(
        np.where(doubtful, np.minimum(low, 0), low), np.where(doubtful, np.maximum(high, 0), high), nan
    )


def _divide(a: Range, b: Range) -> Range:
    doubtful = (a.holds_zero & b.holds_zero) | (a.unbounded & b.unbounded)
    return _corners("div", a, b, ~(b.holds_zero | doubtful), doubtful)


def _decided(always: np.ndarray, ever: np.ndarray, a: Range, b: Range) -> Range:
    return Range((always & ~a.nan & ~b.nan) * 1.0, ever * 1.0, np.array(False))


def _where(condition: Range, a: Range, b: Range) -> Range:
    first, second = (condition.low != 0) | (condition.high != 0) | condition.nan, condition.holds_zero
    return Range(
        np.minimum(np.where(first, a.low, np.inf), np.where(second, b.low, np.inf)),
        np.maximum(np.where(first, a.high, -np.inf), np.where(second, b.high, -np.inf)),
        (first & a.nan) | (second & b.nan),
    )


def _remainder(a: Range, b: Range) -> Range:
    reach = _absolute(b).high
    low, high = np.maximum(np.minimum(a.low, 0), -reach), np.minimum(np.maximum(a.high, 0), reach)
    return Range(low, high, a.nan | b.nan | a.unbounded | b.holds_zero)


_RULES: dict[str, Callable[..., Range]] = {
    "add": lambda a, b: Range(a.low + b.low, a.high + b.high, a.nan | b.nan | (a.unbounded & b.unbounded)),
    "sub": lambda a, b: Range(a.low - b.high, a.high - b.low, a.nan | b.nan | (a.unbounded & b.unbounded)),
    "mul": _multiply,
    "div": _divide,
    "pow": lambda a, b: _corners("pow", a, b, a.low > 0, a.low < 0),
    "rem": _remainder,
    "abs": _absolute,
    "min": lambda a, b: Range(np.minimum(a.low, b.low), np.minimum(a.high, b.high), a.nan | b.nan),
    "max": lambda a, b: Range(np.maximum(a.low, b.low), np.maximum(a.high, b.high), a.nan | b.nan),
    "lt": lambda a, b: _decided(a.high < b.low, a.low < b.high, a, b),
    "le": lambda a, b: _decided(a.high <= b.low, a.low <= b.high, a, b),
    "eq": lambda a, b: _decided(
        (a.high <= b.low) & (b.high <= a.low), (a.low <= b.high) & (b.low <= a.high), a, b
    ),
    "where": _where,
    "hold": lambda a: a,
    "sin": lambda a: Range(np.array(-1.0), np.array(1.0), a.nan | a.unbounded),
    "cos": lambda a: Range(np.array(-1.0), np.array(1.0), a.nan | a.unbounded),
}


def _tests_for_a_number(condition: Operand, x: Operand) -> bool:
    return isinstance(condition, Node) and condition.op == "eq" and condition.args == (x, x)


def _bound(node: Node, args: list[Range]) -> Range:
    op, a = node.op, args[0]
    squared = len(args) == 2 and key_of(node.args[0]) == key_of(node.args[1])
    if op == "mul" and squared:
        low, high, nan = _absolute(a)
        return Range(low * low, high * high, nan)
    if op == "eq" and squared:
        return _decided(np.array(True), np.array(True), a, a)
    if op == "where" and _tests_for_a_number(*node.args[:2]):
        return _where(a, args[1]._replace(nan=False), args[2])
    if op in _RULES:
        return _RULES[op](*args)
    if op in _RISING:
        low, high = (ufunc_of(op)(np.maximum(end, _RISING[op])) for end in a[:2])
        return Range(low, high, a.nan | (a.low < _RISING[op]))
    if op == "cat":
        low, high, nan = (apply(op, None, list(ends)) for ends in zip(*args, strict=True))
        return Range(low, high, nan > 0)
    if op in ("gather", "slice") and isinstance(node.args[1], Node):
        return Range(a.low.min(1, keepdims=True), a.high.max(1, keepdims=True), a.nan.any(1, keepdims=True))
    if op in ("gather", "sum") or (op == "scan" and node.setting != "mul"):
        low, high = (apply(op, node.setting, [end, args[1].low]) for end in a[:2])
        doubtful = a.nan | a.unbounded if op == "sum" or node.setting == "add" else a.nan
        return Range(low, high, doubtful.any(1, keepdims=True))
    if op in ("order", "search"):
        return _between(0, size_of(node.args[0]), node.size, nan=False)
    return _between(-np.inf, np.inf, node.size)


class Boxes:
    """Ranges of operands over boxes, whose corners are rows of control indices."""

    def __init__(self, lows: np.ndarray, highs: np.ndarray, known: dict[int, Range] | None = None) -> None:
        """`known` has ranges over the same boxes, by the key of their node."""
        self._lows, self._highs = lows, highs
        self._ranges: dict[Node, Range] = {}
        self._by_key = {} if known is None else known

    def _known(self, operand: Operand) -> Range:
        if isinstance(operand, Node):
            return self._ranges[operand]
        if isinstance(operand, tuple):
            return _between(-np.inf, np.inf, len(operand))
        items = items_of(operand)[None]
        nan = np.isnan(items)
        return Range(np.where(nan, 0, items), np.where(nan, 0, items), nan)

    def _compute(self, node: Node) -> Range:
        if node.op == "input":
            place = [node.setting]
            return Range(self._lows[:, place] * 1.0, self._highs[:, place] * 1.0, np.zeros((1, 1), bool))
        if node.text or any(map(is_text, node.args)):
            return (
                _between(0, 1, node.size, False) if node.op == "eq" else _between(-np.inf, np.inf, node.size)
            )
        low, high, nan = _bound(node, list(map(self._known, node.args)))
        ends = np.fmax(low, -np.inf), np.fmin(high, np.inf), nan
        shape = (len(self._lows), node.size)
        return Range(*(end if end.shape == shape else np.broadcast_to(end, shape) for end in ends))

    def highest(self, operand: Operand) -> np.ndarray:
        """For each box, a bound on a scalar."""
        with np.errstate(all="ignore"):
            for node in ordered([operand], self._ranges):
                if node.key not in self._by_key:
                    self._by_key[node.key] = self._compute(node)
                self._ranges[node] = self._by_key[node.key]
        return np.broadcast_to(self._known(operand).high[:, 0], len(self._lows))

    def possible(self, condition: Operand) -> np.ndarray:
        """For each box, whether the condition might hold somewhere in it."""
        return self.highest(condition) > 0
