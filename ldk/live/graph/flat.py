"""A graph as its shape and its constants, which can be compared and pickled."""

from collections.abc import Hashable

from ldk.live.graph.nodes import Node, Operand, Row, ordered

CONSTANT = -1

Step = tuple[str, Hashable, tuple[int, ...]]
"""A join's name, its setting and its inputs: each an earlier step, or CONSTANT for the next constant."""
Shape = tuple[Step, ...]


def flatten(*roots: Operand) -> tuple[Shape, list[Row]]:
    places: dict[Node, int] = {}
    steps: list[Step] = []
    constants: list[Row] = []
    for node in ordered(roots):
        inputs = []
        for arg in node.args:
            if type(arg) is Node:
                inputs.append(places[arg])
            else:
                inputs.append(CONSTANT)
                constants.append(arg)  # type: ignore[arg-type]
        places[node] = len(steps)
        # A `where` carries the site of its conditional, which only the tracer needs.
        steps.append((node.op, None if node.op == "where" else node.setting, tuple(inputs)))
    return tuple(steps), constants
