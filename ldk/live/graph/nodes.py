"""The recorded graph. Every value in it is a flat list, and a list of one stands for any length."""

from __future__ import annotations

import itertools
import math
import struct
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np

Row = bytes | tuple[str, ...]
"""A constant: packed float64 numbers, or strings."""

_serials = itertools.count()
number = struct.Struct("d").pack
ZERO, ONE, NAN, INFINITY = map(number, (0, 1, math.nan, math.inf))


_ties_matter = ContextVar("ties_matter", default=True)


@contextmanager
def minding_ties(matter: bool) -> Iterator[None]:
    """Code that draws the same on either side of a tie, as ldk.plot does, need not be searched for ties."""
    token = _ties_matter.set(matter)
    try:
        yield
    finally:
        _ties_matter.reset(token)


class Original(NamedTuple):
    """What Python computes, where the page has a formula that rounds differently."""

    function: Callable[..., np.ndarray]
    """Takes and gives a row for each state."""
    args: tuple[Operand, ...]
    stable: bool = False
    """Whether its error is small beside its result, as a ufunc's is, and not only beside its inputs."""


class Node:
    __slots__ = (
        "args",
        "controls",
        "key",
        "op",
        "original",
        "serial",
        "setting",
        "size",
        "text",
        "ties_matter",
        "work",
    )

    def __init__(
        self, op: str, setting: Hashable, args: tuple[Operand, ...], size: int, text: bool = False
    ) -> None:
        self.op, self.args, self.size, self.text = op, args, size, text
        self.setting: Any = setting
        self.work = size
        """Items computed for one state."""
        self.serial = next(_serials)
        self.original: Original | None = None
        self.ties_matter = _ties_matter.get()
        self.controls: int = 1 << setting if op == "input" and isinstance(setting, int) else 0
        """One bit for each control that the value depends on."""
        for arg in args:
            if type(arg) is Node:
                self.controls |= arg.controls
        self.key: int = hash((op, setting, *map(key_of, args)))
        """Equal for nodes that compute the same thing in the same way."""


Operand = Node | Row


def key_of(operand: Operand) -> int:
    return operand.key if isinstance(operand, Node) else hash(operand)


def size_of(operand: Operand) -> int:
    if isinstance(operand, Node):
        return operand.size
    return len(operand) // 8 if isinstance(operand, bytes) else len(operand)


def controls_of(*operands: Operand) -> int:
    mask = 0
    for operand in operands:
        if isinstance(operand, Node):
            mask |= operand.controls
    return mask


def is_text(operand: Operand) -> bool:
    return operand.text if isinstance(operand, Node) else isinstance(operand, tuple)


def constant(value: Any) -> Row:
    if type(value) is str:
        return (value,)
    if isinstance(value, float | int):
        return number(value)
    array = np.asarray(value)
    if array.dtype.kind in "UO":
        return tuple(map(str, array.ravel().tolist()))
    return array.astype(np.float64, copy=False).tobytes()


def items_of(row: Row) -> np.ndarray:
    return np.frombuffer(row) if isinstance(row, bytes) else np.array(row, dtype=str)


def positions(mask: int) -> list[int]:
    return [position for position in range(mask.bit_length()) if mask >> position & 1]


def ordered(roots: Iterable[Operand], known: Any = (), as_python: bool = False) -> list[Node]:
    """The nodes behind `roots`, inputs first, stopping at those in `known`. `as_python` follows originals."""
    found: set[Node] = set()
    waiting = list(roots)
    while waiting:
        operand = waiting.pop()
        if type(operand) is Node and operand not in found and operand not in known:
            found.add(operand)
            waiting += (operand.original or operand).args if as_python else operand.args
    return sorted(found, key=lambda node: node.serial)


def replaced(root: Node, changes: Mapping[Node, Callable[[Node], Operand]]) -> Node:
    """`root` with some nodes changed. Each change is given its node, with the changes behind it made."""
    new: dict[Operand, Operand] = {}
    for node in ordered([root]) if changes else ():
        copy = node
        if any(type(arg) is Node and arg in new for arg in node.args):
            args = tuple(new.get(arg, arg) for arg in node.args)
            new[node] = copy = Node(node.op, node.setting, args, node.size, node.text)
            if node.op == "iterate":  # which the build cannot compute otherwise
                copy.original, copy.work = node.original, node.work
        if node in changes:
            new[node] = changes[node](copy)
    result = new.get(root, root)
    assert isinstance(result, Node)
    return result


def work_of(*roots: Operand) -> int:
    """Items computed for one state."""
    return sum(node.work for node in ordered(roots))
