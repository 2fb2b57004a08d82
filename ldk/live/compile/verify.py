"""Runs the page's own script on the finished tables, in V8, and compares it with the author's Python."""

import base64
import itertools
import json
import operator
import re
import zlib
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np

from ldk import v8
from ldk.live.graph.states import State
from ldk.paths import ASSETS
from ldk.plot.raster import same_picture
from ldk.plot.scene import GEOMETRY

PIXEL_TOLERANCE = 0.1
BOUNDARY_TOLERANCE = 1e-9
"""Within this relative distance of a rounding boundary, a last printed digit may go either way."""
_DISTURBED_RUNS = 24
_NOT_NUMBERS = str.maketrans("MLZam,", "      ")
_NUMBERS = re.compile(r"[-\d.,]")
_PRINTED_NUMBER = re.compile(r"([-+−]?\d+(?:,\d{3})*(?:\.\d+)?(?:[eE][-+−]\d+)?)")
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
    """A document, as the swap script's core draws it. V8 keeps nothing between calls."""

    def __init__(self, document: str) -> None:
        self._source = json.loads(document)
        blobs = [zlib.decompress(base64.b64decode(blob)) for blob in self._source.pop("blobs")]
        self._bytes, self._ends = b"".join(blobs), list(itertools.accumulate(map(len, blobs)))

    def _trees(self, function: str, *arguments: object) -> list[Tree]:
        drawn = _CORE.call_on_bytes(function, self._bytes, self._ends, self._source, *arguments)
        return list(map(_as_tree, drawn))

    def draw(self, states: Sequence[State]) -> list[Tree]:
        return self._trees("drawAll", states)

    def draw_blocks(self, states: Sequence[State]) -> list[Tree]:
        """With the charts left empty."""
        return self._trees("drawBlocks", states)

    def draw_disturbed(self, state: State) -> list[Tree]:
        return self._trees("drawDisturbed", state, BOUNDARY_TOLERANCE, _DISTURBED_RUNS)


def _same_value(name: str, wanted: str, drawn: str, same_text: Callable[[str, str], bool]) -> bool:
    if wanted == drawn or (name == "href" and same_picture(wanted, drawn)):
        return True
    if name != "d" and name not in GEOMETRY:
        return same_text(wanted, drawn)
    if _NUMBERS.sub("", wanted) != _NUMBERS.sub("", drawn):
        return False
    try:
        a, b = (np.array(text.translate(_NOT_NUMBERS).split(), float) for text in (wanted, drawn))
    except ValueError:
        return False
    return a.shape == b.shape and bool((np.abs(a - b) <= PIXEL_TOLERANCE).all())


def _unsigned_zeros(content: Any) -> str:
    return _SIGN_OF_ZERO.sub("", str(content or ""))


def difference(
    wanted: Tree, candidates: Sequence[Tree], same_text: Callable[[str, str], bool] = operator.eq
) -> str | None:
    """What in `wanted` none of the candidates has, or None."""
    if wanted in candidates:
        return None
    tag, attrs, content = wanted
    alike = [tree for tree in candidates if tree[0] == tag and tree[1].keys() == attrs.keys()]
    if not alike:
        return f"<{tag}> is drawn as <{candidates[0][0]}> with {', '.join(candidates[0][1])}"
    for name, value in attrs.items():
        if not any(_same_value(name, value, tree[1][name], same_text) for tree in alike):
            return f"{name} of <{tag}> is {alike[0][1][name]:.60} in place of {value:.60}"
    if isinstance(content, str) or not content:
        same = any(same_text(_unsigned_zeros(content), _unsigned_zeros(tree[2])) for tree in alike)
        return None if same else f"<{tag}> holds {alike[0][2]!r:.80} in place of {content!r:.80}"
    lists = [tree[2] for tree in alike if isinstance(tree[2], list) and len(tree[2]) == len(content)]
    if not lists:
        return f"<{tag}> holds {len(alike[0][2])} elements in place of {len(content)}"
    found = (
        difference(child, [children[place] for children in lists], same_text)
        for place, child in enumerate(content)
    )
    return next((text for text in found if text), None)


def _within_a_digit(wanted: str, drawn: str) -> bool:
    """Whether two texts differ by at most one unit in the last digit of each number."""
    ours, theirs = (_PRINTED_NUMBER.split(text) for text in (wanted, drawn))
    if ours[::2] != theirs[::2]:
        return False
    for pair in zip(ours[1::2], theirs[1::2], strict=True):
        a, b = (Decimal(text.replace(",", "").replace("−", "-")) for text in pair)
        if abs(a - b) > Decimal(1).scaleb(min(int(x.as_tuple().exponent) for x in (a, b))):
            return False
    return True


def mismatch(script: Script, state: State, wanted: Tree, drawn: Tree) -> str | None:
    """A last digit may be off by one, and only where the last bits of an inexact value could round it so."""
    if difference(wanted, [drawn]) is None:
        return None
    return difference(wanted, [drawn], _within_a_digit) or difference(
        wanted, [drawn, *script.draw_disturbed(state)]
    )
