"""Evaluates joins in NumPy for many states at once. Values have one row for each state, or one for all."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.graph.nodes import Node, Operand, items_of, ordered
from ldk.plot.text.metrics import text_width

_RENAMED = {
    "sub": "subtract",
    "mul": "multiply",
    "div": "divide",
    "pow": "power",
    "rem": "fmod",
    "min": "minimum",
    "max": "maximum",
    "lt": "less",
    "le": "less_equal",
    "eq": "equal",
}


def ufunc_of(op: str) -> Any:
    return getattr(np, _RENAMED.get(op, op))


def _rows(x: np.ndarray, width: np.ndarray) -> np.ndarray:
    return x.reshape(len(x), -1, int(width.flat[0]))


def _gather(x: np.ndarray, indices: np.ndarray) -> np.ndarray:
    places = indices.astype(np.intp)
    if len(x) == 1:
        return np.take(x[0], places)
    return x[:, places[0]] if len(places) == 1 else np.take_along_axis(x, places, axis=1)


def _concatenate(*parts: np.ndarray) -> np.ndarray:
    count = max(map(len, parts))
    return np.concatenate([np.broadcast_to(part, (count, part.shape[1])) for part in parts], axis=1)


def _order(kind: Any, x: np.ndarray, width: np.ndarray) -> np.ndarray:
    rows = _rows(x, width)
    return rows.argsort(axis=2, kind=kind or "stable") + np.arange(0, x.shape[1], rows.shape[2])[:, None]


def _search(right: int, haystack: np.ndarray, x: np.ndarray) -> np.ndarray:
    side: Any = "right" if right else "left"
    if len(haystack) == 1:
        return np.asarray(np.searchsorted(haystack[0], x, side))
    return np.array([np.searchsorted(row, x[i % len(x)], side) for i, row in enumerate(haystack)])


def _routine(name: str, *args: np.ndarray) -> Any:
    from scipy import special

    return getattr(special, name)(*args)


def _pad(text: str, width: float, fill: str) -> str:
    return text.ljust(int(-width), fill) if width < 0 else text.rjust(int(width), fill)


def _format(value: float, spec: str) -> str:
    return format(value, spec.removesuffix("r"))


_RULES: dict[str, Callable[..., Any]] = {
    "cat": lambda _, *parts: _concatenate(*parts),
    "gather": lambda _, x, indices: _gather(x, indices),
    "slice": lambda _, x, start, length: _gather(x, start + np.arange(length.flat[0])),
    "sum": lambda _, x, width: _rows(x, width).sum(axis=2),
    "scan": lambda name, x, width: ufunc_of(name).accumulate(_rows(x, width), axis=2),
    "order": _order,
    "search": _search,
    "dot": lambda _, a, b, width: _rows(a, width) @ _rows(b, width).transpose(0, 2, 1),
    "routine": _routine,
    "hold": lambda _, x: x,
    "where": lambda _, condition, a, b: np.where(condition != 0, a, b),
    "number": lambda _, text: text.astype(float),
    "replace": lambda _, text, old, new: np.strings.replace(text, old, new),
    "pad": lambda _, *args: np.frompyfunc(_pad, 3, 1)(*args).astype(str),
    "format": lambda _, *args: np.frompyfunc(_format, 2, 1)(*args).astype(str),
    "width": lambda bold, text: np.reshape(text_width(text.ravel(), bool(bold)), text.shape),
}


def apply(op: str, setting: Any, args: list[np.ndarray]) -> np.ndarray:
    result: np.ndarray = _RULES[op](setting, *args) if op in _RULES else ufunc_of(op)(*args)
    if result.dtype.kind in "bi":
        result = result.astype(np.float64)
    return result.reshape(len(result), -1) if result.ndim > 2 else result


def unknown_rounding(x: np.ndarray) -> np.ndarray:
    """The original of a value whose last bits only the figure's own Python can tell."""
    return x


def on_stacks(function: Callable[..., Any], *shapes: tuple[int, ...]) -> Callable[..., np.ndarray]:
    """A function of stacked matrices of these shapes, as one of rows."""

    def on_rows(*rows: np.ndarray) -> np.ndarray:
        result = function(*(x.reshape(len(x), *shape) for x, shape in zip(rows, shapes, strict=True)))
        return np.reshape(result, (len(result), -1))

    return on_rows


class Batch:
    """Python's values of operands at `states`, which are rows of control indices."""

    def __init__(self, states: np.ndarray) -> None:
        self.states = states
        self._values: dict[Node, np.ndarray] = {}

    def _known(self, operand: Operand) -> np.ndarray:
        return self._values[operand] if isinstance(operand, Node) else items_of(operand)[None]

    def _compute(self, node: Node) -> np.ndarray:
        if node.op == "input":
            return self.states[:, [node.setting]].astype(np.float64)
        if node.original:
            return node.original.function(*map(self._known, node.original.args))
        return apply(node.op, node.setting, list(map(self._known, node.args)))

    def __getitem__(self, operand: Operand) -> np.ndarray:
        with np.errstate(all="ignore"):
            for node in ordered([operand], self._values, as_python=True):
                self._values[node] = self._compute(node)
        value = self._known(operand)
        return np.broadcast_to(value, (len(self.states), value.shape[1]))
