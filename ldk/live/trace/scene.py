"""A chart's scene as joins, whether its values are traced or plain."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from ldk.live.graph.nodes import ONE, Node, Operand
from ldk.live.trace.numpy.masked import MOVING_LENGTH
from ldk.live.trace.stand_in import Recorded, Traced, operand_of
from ldk.plot.scene import FRAGMENT, GEOMETRY, Element, PathData

_SCALARS = {int: "number", float: "number", np.float64: "number", str: "text", type(None): None}
_LEAST_FOLDED = 3


def _operand(value: Any) -> Operand:
    if isinstance(value, Recorded) and type(value) is not Traced:
        value.refuse(MOVING_LENGTH)
    return operand_of(value)


def _path(data: PathData) -> Node:
    if data.base is None:
        return Node("path", 0, (_operand(data.x), _operand(data.y)), 1, True)
    return Node(
        "path", 2 if np.ndim(data.base) else 1, tuple(map(_operand, (data.x, data.y, data.base))), 1, True
    )


def _run_key(element: Element) -> Any:
    """Equal for neighbours that one repeated element can stand for."""
    values = (*element.attrs.values(), element.text)
    if element.children or element.show is not True or not all(type(value) in _SCALARS for value in values):
        return id(element)
    return element.tag, *element.attrs, *(_SCALARS[type(value)] for value in values)


def _column(values: list[Any]) -> Any:
    return values[0] if values[0] is None or values.count(values[0]) == len(values) else np.array(values)


def _folded(elements: list[Element]) -> Iterator[Element]:
    """Marks drawn in a loop as one element, so that their number does not change the graph's shape."""
    for _, group in itertools.groupby(elements, _run_key):
        first, *others = run = list(group)
        if len(others) < _LEAST_FOLDED - 1 or type(_run_key(first)) is int:
            yield from run
        else:
            attrs = {name: _column([element.attrs[name] for element in run]) for name in first.attrs}
            texts = _column([element.text for element in run])
            yield Element(first.tag, attrs, [], texts, np.ones(len(run), bool))


def scene_joins(root: Element) -> Node:
    # Fragments and their children are shared between windows.
    known: dict[int, tuple[Element, Node]] = {}

    def joins_of(element: Element) -> Node:
        if id(element) not in known:
            known[id(element)] = element, new_joins(element)
        return known[id(element)][1]

    def new_joins(element: Element) -> Node:
        nested = element.text is None
        children = _folded(element.children) if len(element.children) >= _LEAST_FOLDED else element.children
        content = Node("cat", None, tuple(map(joins_of, children)), 1) if nested else _operand(element.text)
        if element.tag == FRAGMENT:
            return Node("choose", None, (_operand(element.show), Node("cat", None, (), 1), content), 1)
        attrs = {name: value for name, value in element.attrs.items() if value is not None}
        values = [_path(value) if type(value) is PathData else _operand(value) for value in attrs.values()]
        setting = element.tag, tuple(attrs), tuple(int(name in GEOMETRY) for name in attrs), int(nested)
        return Node("element", setting, (_operand(element.show), content, *values), 1)

    return joins_of(root)


def notice_joins(root: Node, message: str) -> Node:
    """The same frame as `root`, holding just a message."""
    text = Element("text", {"x": "50%", "y": "50%", "text-anchor": "middle", "font-size": 18}, text=message)
    return Node("element", root.setting, (ONE, scene_joins(text), *root.args[2:]), 1)
