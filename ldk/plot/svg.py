"""Turns a scene into formatted nodes, and those into SVG text."""

import functools
import itertools
import math
import re
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from lxml import etree

from ldk.plot.isolines import outline
from ldk.plot.raster import png_address
from ldk.plot.scene import (
    FARTHEST_PIXEL,
    GEOMETRY,
    ITEMS_IN_A_MERGED_PATH,
    Attributes,
    Element,
    Isolines,
    PathData,
    Raster,
)
from ldk.plot.values import Floats

Node: TypeAlias = "tuple[str, dict[str, str], list[Node] | str]"

SVG_NAMESPACE = "http://www.w3.org/2000/svg"
_PREFIXES = {"xml": "http://www.w3.org/XML/1998/namespace", "xlink": "http://www.w3.org/1999/xlink"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Swap each character that XML forbids for a replacement mark."""
    return _NOT_XML.sub("\ufffd", text)


@functools.lru_cache(maxsize=1 << 17)
def _hundredths(count: float) -> str:
    return repr(count / 100 + 0.0).removesuffix(".0")


def _pixels(values: Floats) -> list[str]:
    clamped = np.minimum(np.maximum(values, -FARTHEST_PIXEL), FARTHEST_PIXEL)
    return list(map(_hundredths, np.rint(clamped * 100.0).tolist()))


def _number(value: float, name: str) -> str:
    if name in GEOMETRY:
        return _hundredths(round(min(max(value, -FARTHEST_PIXEL), FARTHEST_PIXEL) * 100))
    return repr(round(value * 10_000) / 10_000).removesuffix(".0")


def _path(data: PathData) -> str:
    finite = np.isfinite(data.x) & np.isfinite(data.y)
    if data.base is not None:
        finite &= np.isfinite(data.base)
    edges = np.flatnonzero(np.diff(finite, prepend=False, append=False)).tolist()
    xs, ys = _pixels(data.x), _pixels(data.y)
    bases = [] if data.base is None else _pixels(np.atleast_1d(data.base))
    runs = []
    for start, stop in zip(edges[::2], edges[1::2], strict=True):
        x, y = xs[start:stop], ys[start:stop]
        if getattr(data.base, "ndim", 0):
            x, y = x + x[::-1], y + bases[start:stop][::-1]
        elif bases:
            x, y = [*x, x[-1], x[0]], y + bases * 2
        runs.append(
            "M" + "L".join(map(",".join, zip(x, y, strict=True))) + ("Z" if bases or data.closed else "")
        )
    return "".join(runs)


def _shapes(data: PathData) -> np.ndarray:
    points = list(map(",".join, zip(_pixels(data.x.ravel()), _pixels(data.y.ravel()), strict=True)))
    step = data.x.shape[1]
    shapes = np.array([f"M{'L'.join(points[at : at + step])}Z" for at in range(0, len(points), step)], str)
    return shapes if data.tail is None else np.strings.add(shapes, data.tail)


def _written(value: Any) -> Any:
    """Path data and pictures as text."""
    if type(value) is PathData:
        return _shapes(value) if value.x.ndim == 2 else _path(value)
    if type(value) is Isolines:
        return _path(outline(value))
    return png_address(value) if type(value) is Raster else value


def _merged(nodes: list[Node]) -> list[Node]:
    groups: dict[tuple[str, ...], list[int]] = {}
    for place, (_, attrs, _) in enumerate(nodes):
        groups.setdefault(tuple(attrs.values())[1:], []).append(place)
    hands = []
    for group in groups.values():
        count = math.ceil(len(group) / ITEMS_IN_A_MERGED_PATH)
        hands += [group[first::count] for first in range(count)]
    return [
        ("path", {**nodes[hand[0]][1], "d": "".join(nodes[place][1]["d"] for place in hand)}, [])
        for hand in sorted(hands)
    ]


def _is_column(value: object) -> TypeGuard[np.ndarray]:
    return isinstance(value, np.ndarray) and value.ndim > 0


def _scalar(value: Any, name: str) -> str | None:
    """None for a number that is not finite."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.item()
    if isinstance(value, str):
        return value
    return _number(value, name) if math.isfinite(value) else None


def _column(values: Floats, name: str) -> list[str]:
    if values.dtype.kind == "U":
        return list(values.tolist())
    return _pixels(values) if name in GEOMETRY else [_number(value, name) for value in values.tolist()]


def _repeat(element: Element, attrs: Attributes) -> list[Node]:
    keep = element.show
    for value in (*attrs.values(), element.text):
        if _is_column(value):
            keep = keep & (np.full(len(value), True) if value.dtype.kind == "U" else np.isfinite(value))
    kept = np.flatnonzero(keep)

    def items(value: Any, name: str) -> Any:
        if _is_column(value):
            return _column(np.broadcast_to(value, np.shape(keep))[kept], name)
        return itertools.repeat(value, len(kept))

    texts = ([] for _ in kept) if element.text is None else map(str, items(element.text, ""))
    rows = zip(texts, *(items(value, name) for name, value in attrs.items()), strict=True)
    return [(element.tag, dict(zip(attrs, row, strict=True)), text) for text, *row in rows]


def expand(element: Element) -> list[Node]:
    """The formatted nodes of an element: repeats unrolled, hidden and non-finite ones dropped."""
    repeats = _is_column(element.show) or _is_column(element.text)
    attrs: Attributes = {}
    for name, value in element.attrs.items():
        if type(value := _written(value)) is str:
            attrs[name] = value
        elif _is_column(value):
            attrs[name], repeats = value, True
        elif value is not None:
            attrs[name] = _scalar(value, name)
            if attrs[name] is None:
                return []
    if repeats:
        return _merged(_repeat(element, attrs)) if element.merged else _repeat(element, attrs)
    if not element.show:
        return []
    if element.text is not None:
        return [(element.tag, attrs, str(element.text))]
    return [(element.tag, attrs, [node for child in element.children for node in expand(child)])]


@functools.cache
def _qualified(name: str) -> str:
    prefix, _, local = name.rpartition(":")
    return f"{{{_PREFIXES[prefix]}}}{local}" if prefix else name


def _fill(target: Any, node: Node) -> None:
    _, attrs, content = node
    for name, value in attrs.items():
        target.set(_qualified(name), value if value.isprintable() else printable(value))
    if isinstance(content, str):
        target.text = printable(content)
    else:
        for child in content:
            _fill(etree.SubElement(target, child[0]), child)


def to_svg(element: Element) -> str:
    """A standalone SVG document."""
    [node] = expand(element)
    namespaces: Any = {None: SVG_NAMESPACE}
    root = etree.Element(node[0], nsmap=namespaces)
    _fill(root, node)
    return etree.tostring(root, encoding="unicode")
