"""A chart's scene as joins, whether its values are traced or plain."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from ldk.live.graph.nodes import ONE, Node, Operand
from ldk.live.trace.numpy.masked import MOVING_LENGTH
from ldk.live.trace.stand_in import Recorded, Traced, operand_of
from ldk.plot.isolines import outline
from ldk.plot.scene import FRAGMENT, GEOMETRY, Element, Isolines, PathData, Raster

_SCALARS = {int: "number", float: "number", np.float64: "number", str: "text", type(None): None}
_LEAST_FOLDED = 3
# The kinds of `path` join.
_OPEN, _TO_BASE, _ALONG_BASE, _CLOSED, _ROWS = range(5)


def _operand(value: Any) -> Operand:
    if isinstance(value, Recorded) and type(value) is not Traced:
        value.refuse(MOVING_LENGTH)
    return operand_of(value)


def _text(op: str, setting: int | None, *inputs: Any, count: int = 1) -> Node:
    return Node(op, setting, tuple(map(_operand, inputs)), count, True)


def _path(data: PathData) -> Node:
    if data.x.ndim == 2:
        shapes = _text("path", _ROWS, data.x, data.y, data.x.shape[1], count=len(data.x))
        return (
            shapes
            if data.tail is None
            else Node("add", None, (shapes, _operand(data.tail)), shapes.size, True)
        )
    if data.base is None:
        return _text("path", _CLOSED if data.closed else _OPEN, data.x, data.y)
    return _text("path", _ALONG_BASE if np.ndim(data.base) else _TO_BASE, data.x, data.y, data.base)


def _attribute(value: Any) -> Operand:
    if type(value) is PathData:
        return _path(value)
    if type(value) is Raster:
        levels = value.levels
        return _text("image", None, levels, levels.shape[1], value.rows, value.columns, value.palette)
    if type(value) is not Isolines:
        return _operand(value)
    if isinstance(value.z, Recorded) or isinstance(value.levels, Recorded):
        return _text("contour", int(value.closed), value.z, value.x, value.y, value.levels)
    return _path(outline(value))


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
        may_fold = len(element.children) >= _LEAST_FOLDED and element is not root
        children = _folded(element.children) if may_fold else element.children
        content = Node("cat", None, tuple(map(joins_of, children)), 1) if nested else _operand(element.text)
        if element.tag == FRAGMENT:
            return Node("choose", None, (_operand(element.show), Node("cat", None, (), 1), content), 1)
        attrs = {name: value for name, value in element.attrs.items() if value is not None}
        values = list(map(_attribute, attrs.values()))
        setting = element.tag, tuple(attrs), tuple(int(name in GEOMETRY) for name in attrs), int(nested)
        drawn = Node("element", setting, (_operand(element.show), content, *values), 1)
        return Node("merge", None, (drawn,), 1) if element.merged else drawn

    return joins_of(root)


def notice_joins(root: Node, message: str) -> Node:
    """The same parts as `root` has, each holding just a message, or a question mark for a value."""
    text = Element("text", {"x": "50%", "y": "50%", "text-anchor": "middle", "font-size": 18}, text=message)
    notices = {"svg": text, "table": Element("caption", text=message), "section": Element("p", text=message)}

    def emptied(part: Any) -> Node:
        tag = part.setting[0]
        content = scene_joins(notices[tag]) if tag in notices else ("?",)
        return Node("element", part.setting, (ONE, content, *part.args[2:]), 1)

    parts: Any = root.args[1]
    return Node(
        "element",
        root.setting,
        (ONE, Node("cat", None, tuple(map(emptied, parts.args)), 1), *root.args[2:]),
        1,
    )
