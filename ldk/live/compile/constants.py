"""A document's joins, and the constants and tables that they read."""

import functools
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

from ldk.live.compiled import TableInfo
from ldk.live.graph.flat import CONSTANT, Shape
from ldk.live.graph.nodes import Row, constant, items_of, positions, size_of
from ldk.live.graph.packing import Blobs, plain_items
from ldk.plot.scene import FARTHEST_PIXEL

_FORMATTED_CHARACTERS = "0123456789.,+-%e infa"
_MOST_INLINE_ITEMS = 4


def slot_scale(step: tuple[str, Any, Any], place: int, varies: bool) -> int | None:
    """Stops a pixel that a number needs where it goes straight to the page. Other numbers stay exact."""
    op, setting, _ = step
    if op == "path":
        return 20 if varies else 100
    return (100 if setting[2][place - 2] else 10**4) if op == "element" and place >= 2 else None


@functools.lru_cache(maxsize=4096)
def quantised(row: Row, scale: int | None) -> Row:
    if scale is None or isinstance(row, tuple):
        return row
    items = items_of(row)
    limit = FARTHEST_PIXEL if scale <= 100 else np.inf
    return constant(
        np.where(np.isfinite(items), np.rint(np.clip(items, -limit, limit) * scale) / scale + 0.0, np.nan)
    )


def constant_slots(shape: Shape) -> Iterator[tuple[Any, int]]:
    """The step that takes each constant, and as which of its inputs."""
    return ((step, place) for step in shape for place, source in enumerate(step[2]) if source == CONSTANT)


class Joins:
    """A list of joins in which none appears twice."""

    def __init__(self) -> None:
        self.steps: list[list[Any]] = []
        self.controls: list[int] = []
        self._places: dict[Hashable, int] = {}

    def add(self, op: str, setting: Any, *inputs: int, key: Hashable = None) -> int:
        key = op, setting if key is None else key, inputs
        if key not in self._places:
            here = self._places[key] = len(self.steps)
            self.steps.append([op, 0 if setting is None else setting, *(here - source for source in inputs)])
            mask = 1 << setting if op == "input" else 0
            for source in inputs:
                mask |= self.controls[source]
            self.controls.append(mask)
        return self._places[key]


class Constants:
    """Each is stored once: a short one in its join, and a longer one as a table."""

    def __init__(self, controls: list[str]) -> None:
        self._names = controls
        self._places: dict[Row, int] = {}
        self._inline: dict[Row, list[Any] | None] = {}
        self.blobs = Blobs()
        self.packed: list[Any] = []
        self.infos: list[TableInfo] = []
        self.characters = set(_FORMATTED_CHARACTERS)

    def add(self, joins: Joins, row: Row, name: str = "constant", keys: int = 0, width: int = 0) -> int:
        if row not in self._inline:
            self._inline[row] = plain_items(row) if size_of(row) <= _MOST_INLINE_ITEMS else None
            self.characters.update(*row if isinstance(row, tuple) else ())
        if self._inline[row] is not None:
            return joins.add("const", self._inline[row], key=row)
        if row not in self._places:
            self._places[row] = len(self.packed)
            self.packed.append(self.blobs.pack(row, width))
            rows = size_of(row) // width if width else 1
            names = [self._names[position] for position in positions(keys)]
            self.infos.append(
                TableInfo(name=name, keys=names, rows=rows, bytes=self.blobs.size_of(self.packed[-1]))
            )
        return joins.add("table", self._places[row])
