"""Builds joins. Those whose inputs are all constant are worked out at once."""

from collections.abc import Callable, Hashable, Sequence
from functools import reduce

import numpy as np

from ldk.live.graph.evaluate import apply
from ldk.live.graph.nodes import (
    INFINITY,
    ONE,
    ZERO,
    Node,
    Operand,
    Original,
    constant,
    is_text,
    items_of,
    number,
    size_of,
)

# Adding zero is not among these, since it turns -0 into 0.
_NEUTRAL = {"mul": ONE, "div": ONE, "sub": ZERO}


def join(op: str, *args: Operand, setting: Hashable = None, size: int | None = None) -> Operand:
    """Without a `size`, the join works item by item."""
    if not any(type(arg) is Node for arg in args):
        rows = [items_of(arg)[None] for arg in args if not isinstance(arg, Node)]
        with np.errstate(all="ignore"):
            return constant(apply(op, setting, rows))
    if len(args) == 2 and _NEUTRAL.get(op) == args[1]:
        return args[0]
    if size is None:
        size = next((size for size in map(size_of, args) if size != 1), 1)
    if op in ("add", "cat", "gather", "slice", "where"):
        text = is_text(args[op == "where"])
    else:
        text = op in ("format", "pad", "replace")
    if size == 0:
        return () if text else b""
    return Node(op, setting, args, size, text)


def standing_for(
    formula: Operand, function: Callable[..., np.ndarray], *args: Operand, stable: bool = False
) -> Operand:
    """The page computes `formula`, and the build `function`, whose last bits are Python's."""
    if not isinstance(formula, Node):
        return formula
    node = Node("mul", None, (formula, ONE), formula.size)  # others may use the formula's own node
    node.original = Original(function, args, stable or isinstance(function, np.ufunc))
    return node


def where(condition: Operand, a: Operand, b: Operand, site: Hashable = None) -> Operand:
    if condition in (ZERO, ONE) and size_of(a) == size_of(b):
        return a if condition == ONE else b
    return join("where", condition, a, b, setting=site)


def negation(x: Operand) -> Operand:
    return join("eq", x, ZERO)


def truth(x: Operand) -> Operand:
    return negation(negation(x))


def all_of(conditions: Sequence[Operand]) -> Operand:
    return reduce(lambda a, b: join("min", a, b), conditions) if conditions else ONE


def any_of(conditions: Sequence[Operand]) -> Operand:
    return reduce(lambda a, b: join("max", a, b), conditions) if conditions else ZERO


def is_nan(x: Operand) -> Operand:
    return negation(join("eq", x, x))


def is_finite(x: Operand) -> Operand:
    return join("lt", join("abs", x), INFINITY)


def gather(x: Operand, indices: Operand) -> Operand:
    return join("gather", x, indices, size=size_of(indices))


def take(x: Operand, places: np.ndarray) -> Operand:
    """`x` at fixed places."""
    flat = places.ravel()
    if not isinstance(x, Node):
        return constant(items_of(x)[flat])
    if len(flat) == x.size and (flat == np.arange(x.size)).all():
        return x
    if x.op == "gather" and isinstance(x.args[1], bytes):
        return take(x.args[0], items_of(x.args[1])[flat].astype(np.intp))
    if x.op == "cat" and len(flat) == 1 and len(x.args) == x.size:
        return x.args[int(flat[0])]
    if x.op == "cat" and len(flat) == 1 and len(x.args) == 2 and size_of(x.args[0]) == size_of(x.args[1]):
        # Seeing through the rows of a 2 × 2 matrix lets bounds tell that it is symmetric.
        row, place = divmod(flat, x.size // 2)
        return take(x.args[int(row[0])], place)
    return gather(x, constant(flat))


def concatenation(parts: Sequence[Operand]) -> Operand:
    filled = [part for part in parts if size_of(part)] or parts[:1]
    return filled[0] if len(filled) == 1 else join("cat", *filled, size=sum(map(size_of, filled)))


def row_of(rows: Operand, index: Operand, width: int, label: Hashable = None) -> Operand:
    start = index if width == 1 else join("mul", index, number(width))
    return join("slice", rows, start, number(width), setting=label, size=width)


def fold(op: str, x: Operand, width: int) -> Operand:
    """Combine each row of `width` items from left to right."""
    if width == 1:
        return x
    running = join("scan", x, number(width), setting=op, size=size_of(x))
    return take(running, np.arange(width - 1, size_of(x), width))


def anywhere(condition: Operand) -> Operand:
    return fold("max", condition, size_of(condition)) if size_of(condition) else ZERO


def pieces(operand: Operand) -> list[Operand]:
    """The texts that were concatenated, from left to right."""
    waiting, found = [operand], []
    while waiting:
        piece = waiting.pop()
        if isinstance(piece, Node) and piece.op == "add":
            waiting += reversed(piece.args)
        else:
            found.append(piece)
    return found
