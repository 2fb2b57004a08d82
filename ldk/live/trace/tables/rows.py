"""The distinct values that some operands take, and the join that finds a state's place among them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ldk.live.graph.evaluate import apply
from ldk.live.graph.joins import join
from ldk.live.graph.nodes import (
    ZERO,
    Node,
    Operand,
    constant,
    controls_of,
    is_text,
    items_of,
    number,
    ordered,
    positions,
    size_of,
    work_of,
)
from ldk.live.graph.search import Space
from ldk.live.trace.session import current

_MOST_ENUMERATED_ITEMS = 60_000_000
_MOST_ENUMERATED_STATES = 3_000_000
_TINY_TABLE_ITEMS = 512


class Rows(NamedTuple):
    """The distinct values of some operands, and the join that finds a state's row."""

    columns: list[np.ndarray]
    row: Operand


def tabled_items(operands: Sequence[Operand]) -> int:
    """At most how many results the tables of a function of these would hold."""
    session = current()
    return session.space.count(controls_of(*operands)) * max(map(size_of, operands)) * session.tracer.cases


def is_tiny(operands: Sequence[Operand]) -> bool:
    """Whether an exact table is smaller than a recipe."""
    return tabled_items(operands) <= _TINY_TABLE_ITEMS


def state_number(mask: int, space: Space) -> Operand:
    total: Operand = ZERO
    for position in positions(mask):
        index = Node("input", position, (), 1)
        size = number(space.sizes[position])
        total = index if total == ZERO else join("add", join("mul", total, size), index)
    return total


def at_all_states(operands: Sequence[Operand]) -> list[np.ndarray] | None:
    space, mask, work = current().space, controls_of(*operands), work_of(*operands)
    if space.count(mask) > _MOST_ENUMERATED_STATES or space.count(mask) * work > _MOST_ENUMERATED_ITEMS:
        return None
    chunks = [[batch[operand] for operand in operands] for batch in space.batches(mask, work)]
    return [np.concatenate(column) for column in zip(*chunks, strict=True)]


def _choices(operand: Operand) -> list[str] | None:
    """For a text that is only ever picked from constants, those."""
    nodes = [node for node in ordered([operand]) if node.text]
    if not is_text(operand) or any(node.op not in ("where", "gather", "cat") for node in nodes):
        return None
    return [text for node in nodes for arg in node.args if isinstance(arg, tuple) for text in arg]


def _possible_values(operand: Operand) -> np.ndarray | None:
    """At least the values of a scalar with too many states to try, from those of its inputs."""
    if not isinstance(operand, Node):
        return items_of(operand)
    if (texts := _choices(operand)) is not None:
        return np.unique(texts)
    if (columns := at_all_states([operand])) is not None:
        return np.unique(columns[0])
    if work_of(operand) > 200 or any(size_of(arg) != 1 for arg in operand.args):
        return None
    if (grid := _combinations(operand.args)) is None:
        return None
    with np.errstate(all="ignore"):
        return np.unique(apply(operand.op, operand.setting, grid))


def _combinations(operands: Sequence[Operand]) -> list[np.ndarray] | None:
    sets = [values for values in map(_possible_values, operands) if values is not None]
    if len(sets) < len(operands) or math.prod(map(len, sets)) > _MOST_ENUMERATED_STATES:
        return None
    return [axis.reshape(-1, 1) for axis in np.meshgrid(*sets, indexing="ij")]


def _rank(operand: Operand, values: np.ndarray) -> Operand:
    """The place of the nearest of the sorted `values`: the page's last bit may differ from NumPy's."""
    if values.dtype.kind == "U":
        return join(
            "dot",
            join("eq", operand, constant(values)),
            constant(np.arange(len(values))),
            number(len(values)),
            size=1,
        )
    with np.errstate(all="ignore"):
        middles = (values[:-1] + values[1:]) / 2
    borders = np.where(middles > values[:-1], middles, values[1:])
    return join("search", constant(borders), operand, setting=1, size=1)


def _by_value(operands: Sequence[Operand], columns: list[np.ndarray]) -> Rows:
    codes = np.zeros(len(columns[0]), np.int64)
    index: Operand = ZERO
    for operand, column in zip(operands, columns, strict=True):
        values, ranks = np.unique(column[:, 0], return_inverse=True)
        pairs, first, codes = np.unique(codes * len(values) + ranks, return_index=True, return_inverse=True)
        index = join("add", join("mul", index, number(len(values))), _rank(operand, values))
        if pairs[-1] != len(pairs) - 1:
            index = join("search", constant(pairs[1:]), index, setting=1, size=1)
    return Rows([column[first] for column in columns], index)


def rows_of(operands: Sequence[Operand]) -> Rows | None:
    # The page may round a last digit the other way, and then such a text would match no row.
    formatted = any(node.op == "format" for node in ordered(filter(is_text, operands)))
    scalars = all(size_of(operand) == 1 for operand in operands) and not formatted
    picked = scalars and all(_choices(operand) for operand in operands)
    columns = None if picked else at_all_states(operands)
    if columns is None:
        columns = _combinations(operands) if scalars else None
        return None if columns is None else _by_value(operands, columns)
    if scalars and len((rows := _by_value(operands, columns)).columns[0]) < 0.7 * len(columns[0]):
        return rows
    return Rows(columns, state_number(controls_of(*operands), current().space))
