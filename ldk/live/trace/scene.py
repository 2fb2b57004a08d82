"""A chart's scene as joins, whether its values are traced or plain."""

from typing import Any

import numpy as np

from ldk.live.trace.graph import ONE, Node, Operand
from ldk.live.trace.value import Recorded, Traced, operand_of
from ldk.plot.scene import GEOMETRY, Element, PathData


def _operand(value: Any) -> Operand:
    if isinstance(value, Recorded) and type(value) is not Traced:
        value.refuse("this needs an array's real length, which a slider changes")
    return operand_of(value)


def _path(data: PathData) -> Node:
    if data.base is None:
        return Node("path", 0, (_operand(data.x), _operand(data.y)), 1, True)
    return Node(
        "path", 2 if np.ndim(data.base) else 1, tuple(map(_operand, (data.x, data.y, data.base))), 1, True
    )


def scene_joins(element: Element) -> Node:
    attrs = {name: value for name, value in element.attrs.items() if value is not None}
    values = [_path(value) if type(value) is PathData else _operand(value) for value in attrs.values()]
    nested = element.text is None
    content = (
        Node("cat", None, tuple(map(scene_joins, element.children)), 1) if nested else _operand(element.text)
    )
    setting = element.tag, tuple(attrs), tuple(int(name in GEOMETRY) for name in attrs), int(nested)
    return Node("element", setting, (_operand(element.show), content, *values), 1)


def notice_joins(root: Node, message: str) -> Node:
    """The same frame as `root`, holding just a message."""
    text = Element("text", {"x": "50%", "y": "50%", "text-anchor": "middle", "font-size": 18}, text=message)
    return Node("element", root.setting, (ONE, scene_joins(text), *root.args[2:]), 1)
