"""Turns heavy work that depends on few states into tables, so that a slider's move only looks it up."""

from collections.abc import Callable

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.nodes import Node, Operand, constant, ordered, replaced, work_of
from ldk.live.graph.search import Space
from ldk.live.trace.tables.rows import state_number

# A few milliseconds in the page.
_HEAVY_WORK = 300_000
# About 100 kB, and half a second of the build.
_MOST_ITEMS, _MOST_WORK = 10_000, 120_000_000
_DRAWING = ("element", "merge", "path", "choose")


def _narrowings(nodes: list[Node]) -> list[Node]:
    """The nodes that sum many items up in few, or pick a few of them. A table could not be held."""
    held: set[Operand] = set()
    for node in nodes:
        if node.op == "hold" or any(type(arg) is Node and arg in held for arg in node.args):
            held.add(node)
    return [
        node
        for node in nodes
        if node.op not in _DRAWING
        and node not in held
        and not node.text
        and any(type(arg) is Node and arg.size >= 8 * node.size for arg in node.args)
    ]


def with_tables(root: Node, space: Space, cases: int) -> Node:
    """`cases` graphs like this one share the allowance."""
    nodes = ordered([root])
    if sum(node.size for node in nodes) < _HEAVY_WORK:
        return root
    items, effort = _MOST_ITEMS // cases, _MOST_WORK // cases
    swapped: dict[Node, Callable[..., Operand]] = {}
    for node in _narrowings(nodes):
        states = space.count(node.controls)
        if states * node.size > items or sum(part.size for part in ordered([node], swapped)) < _HEAVY_WORK:
            continue
        if states * (work := work_of(node)) <= effort:
            items, effort = items - states * node.size, effort - states * work
            table = np.concatenate([batch[node] for batch in space.batches(node.controls, work)])
            row = state_number(node.controls, space)
            lookup = joins.row_of(constant(table), row, node.size, "precomputed")
            swapped[node] = lambda _, lookup=lookup: lookup
    return replaced(root, swapped)
