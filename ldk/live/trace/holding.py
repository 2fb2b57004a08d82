"""Keeps the axes around a handle still during a drag, with joins that the page can stop following."""

import functools
from collections.abc import Collection
from typing import Any

from ldk.live.drawing import Drawing
from ldk.live.graph.nodes import Node
from ldk.live.trace.stand_in import FLOAT, Traced, operand_of, wrap
from ldk.plot.scales.axis import AxisKey


def hold_axes(drawing: Drawing, moving: Collection[AxisKey]) -> None:
    """On a `moving` axis even a plain number is held, as it differs between the cases of a sweep."""

    def held(axis: AxisKey, name: str, value: Any) -> Any:
        if not isinstance(value, Traced) and axis not in moving:
            return value
        return wrap(Node("hold", f"{axis[0]}{axis[1]} {name}", (operand_of(value),), 1), (), FLOAT)

    for axis in dict.fromkeys(axis for surface in drawing.with_handles for axis in surface.axes):
        axis.hold(functools.partial(held, axis.key))
