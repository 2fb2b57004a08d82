"""Runs the page's own script on the finished tables, in V8, and compares it with the author's Python."""

import base64
import itertools
import json
import re
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from ldk import v8
from ldk.live.figure import State
from ldk.paths import ASSETS
from ldk.plot.scene import GEOMETRY

PIXEL_TOLERANCE = 0.1
BOUNDARY_TOLERANCE = 1e-9
"""Within this relative distance of a rounding or comparison boundary, either outcome is right."""
_DISTURBED_RUNS = 24
_NOT_NUMBERS = str.maketrans("MLZ,", "    ")
_NUMBERS = re.compile(r"[-\d.,]")
# Zero is a boundary too, and NumPy leaves open whether the larger of 0 and -0 has a sign.
_SIGN_OF_ZERO = re.compile(r"[-+−](?=0(\.0*)?(?![\d.]))")

Tree = tuple[str, dict[str, str], Any]
_CORE = v8.Engine(ASSETS / "scripts" / "core.js")


def _as_tree(drawn: Any) -> Tree:
    tag, names, values, content = drawn
    return (
        tag,
        dict(zip(names, values, strict=True)),
        content if isinstance(content, str) else list(map(_as_tree, content)),
    )


class Script:
    """A document, opened by the swap script's core. One is open at a time."""

    def __init__(self, document: str) -> None:
        source = json.loads(document)
        blobs = [zlib.decompress(base64.b64decode(blob)) for blob in source.pop("blobs")]
        _CORE.fill("allocate", b"".join(blobs))
        _CORE.call("open", json.dumps(source), list(itertools.accumulate(map(len, blobs))))

    def draw(self, states: Sequence[State]) -> list[Tree]:
        return list(map(_as_tree, _CORE.call("drawAll", states)))

    def draw_disturbed(self, state: State) -> list[Tree]:
        return list(map(_as_tree, _CORE.call("drawDisturbed", state, BOUNDARY_TOLERANCE, _DISTURBED_RUNS)))


def _same_value(name: str, wanted: str, drawn: str) -> bool:
    if wanted == drawn:
        return True
    if (name != "d" and name not in GEOMETRY) or _NUMBERS.sub("", wanted) != _NUMBERS.sub("", drawn):
        return False
    try:
        a, b = (np.array(text.translate(_NOT_NUMBERS).split(), float) for text in (wanted, drawn))
    except ValueError:
        return False
    return a.shape == b.shape and bool((np.abs(a - b) <= PIXEL_TOLERANCE).all())


def _unsigned_zeros(content: Any) -> Any:
    return _SIGN_OF_ZERO.sub("", content) if isinstance(content, str) else content or ""


def difference(wanted: Tree, candidates: Sequence[Tree]) -> str | None:
    """What in `wanted` none of the candidates has, or None."""
    if wanted in candidates:
        return None
    tag, attrs, content = wanted
    alike = [tree for tree in candidates if tree[0] == tag and tree[1].keys() == attrs.keys()]
    if not alike:
        return f"<{tag}> is drawn as <{candidates[0][0]}> with {', '.join(candidates[0][1])}"
    for name, value in attrs.items():
        if not any(_same_value(name, value, tree[1][name]) for tree in alike):
            return f"{name} of <{tag}> is {alike[0][1][name]:.60} in place of {value:.60}"
    if isinstance(content, str) or not content:
        same = any(_unsigned_zeros(tree[2]) == _unsigned_zeros(content) for tree in alike)
        return None if same else f"<{tag}> holds {alike[0][2]!r:.80} in place of {content!r:.80}"
    lists = [tree[2] for tree in alike if isinstance(tree[2], list) and len(tree[2]) == len(content)]
    if not lists:
        return f"<{tag}> holds {len(alike[0][2])} elements in place of {len(content)}"
    found = (
        difference(child, [children[place] for children in lists]) for place, child in enumerate(content)
    )
    return next((text for text in found if text), None)


def mismatch(script: Script, state: State, wanted: Tree, drawn: Tree) -> str | None:
    return difference(wanted, [drawn]) and difference(wanted, [drawn, *script.draw_disturbed(state)])
