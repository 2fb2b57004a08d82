"""Writes the swept cases as one document of joins and tables. docs/architecture.md has the format."""

import inspect
import math
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import numpy as np

from ldk.live.api import TableInfo
from ldk.live.cases import CONSTANT, Cases, Shape, Variant, flatten
from ldk.live.packing import Blobs, plain_items, to_json
from ldk.live.trace.graph import ZERO, Node, Row, constant, items_of, number, positions, size_of
from ldk.live.trace.value import FLOAT, operand_of, wrap
from ldk.plot.scene import FARTHEST_PIXEL
from ldk.plot.text import text_width

FORMAT_VERSION = 1
_FORMATTED_CHARACTERS = "0123456789.,+-%e infa"
_MOST_INLINE_ITEMS = 4


def slot_scale(step: tuple[str, Any, Any], place: int, varies: bool) -> int | None:
    """Stops a pixel that a number needs where it goes straight to the page. Other numbers stay exact."""
    op, setting, _ = step
    if op == "path":
        return 20 if varies else 100
    return (100 if setting[2][place - 2] else 10**4) if op == "element" and place >= 2 else None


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


class Program:
    def __init__(self, names: list[str], sizes: Sequence[int], swept: int, cases: Cases) -> None:
        self._names, self._positions = names, positions(swept)
        self._grid = tuple(sizes[position] for position in self._positions)
        self._blobs, self._joins = Blobs(), Joins()
        self._tables: list[Any] = []
        self._table_places: dict[Row, int] = {}
        self._routines: list[list[list[Any]]] = []
        self._routine_places: dict[str, int] = {}
        self._characters = set(_FORMATTED_CHARACTERS)
        self.tables: list[TableInfo] = []
        roots = [self._variant(shape, variant) for shape, variant in cases.variants.items()]
        if len(roots) > 1:
            codes = self._codes([variant.cases for variant in cases.variants.values()])
            self._joins.add("choose", None, self._code_join(codes, "layout"), *roots)

    @property
    def characters(self) -> str:
        return "".join(sorted(self._characters))

    def document(self) -> str:
        measured = {step[1] for step in self._joins.steps if step[0] == "width"}
        advances = [
            {character: float(text_width(character, bool(bold))) for character in self.characters}
            if bold in measured
            else {}
            for bold in (0, 1)
        ]
        joins, routines = (self._blobs.pack_json(steps) for steps in (self._joins.steps, self._routines))
        size = self._blobs.size_of(joins) + self._blobs.size_of(routines)
        self.tables.append(TableInfo(name="joins", keys=[], rows=len(self._joins.steps), bytes=size))
        return to_json(
            {
                "version": FORMAT_VERSION,
                "controls": self._names,
                "joins": joins,
                "routines": routines,
                "tables": self._tables,
                "advances": advances,
                "blobs": self._blobs.texts,
            }
        )

    def _constant(self, joins: Joins, row: Row, name: str = "constant", keys: int = 0, width: int = 0) -> int:
        if isinstance(row, tuple):
            self._characters.update(*row)
        if size_of(row) <= _MOST_INLINE_ITEMS:
            items = plain_items(row)
            if items is not None:
                return joins.add("const", items, key=row)
        if row not in self._table_places:
            self._table_places[row] = len(self._tables)
            self._tables.append(self._blobs.pack(row, width))
            rows = size_of(row) // width if width else 1
            names = [self._names[position] for position in positions(keys)]
            self.tables.append(
                TableInfo(name=name, keys=names, rows=rows, bytes=self._blobs.size_of(self._tables[-1]))
            )
        return joins.add("table", self._table_places[row])

    def _number(self, value: float) -> int:
        return self._constant(self._joins, number(value))

    def _emit(
        self, joins: Joins, shape: Shape, constants: Iterator[tuple[int, Row]], variant: Variant | None
    ) -> int:
        places: list[int] = []
        for step in shape:
            op, setting, sources = step
            taken = {place: next(constants) for place, source in enumerate(sources) if source == CONSTANT}
            keys = 0
            for source in sources:
                keys |= joins.controls[places[source]] if source != CONSTANT else 0
            inputs = [places[source] if source != CONSTANT else 0 for source in sources]
            for place, (column, row) in taken.items():
                name, width = _table_name(step, place), 0
                if op == "slice" and place == 0:
                    width = int(items_of(taken[2][1])[0])
                if variant and column in variant.changes:
                    inputs[place] = self._column(
                        variant.column(column), slot_scale(step, place, True), name, keys, width
                    )
                else:
                    row = quantised(row, slot_scale(step, place, False))
                    inputs[place] = self._constant(joins, row, name, keys if width else 0, width)
            if op == "routine":
                op, setting = "repeat", self._routine(str(setting))
            places.append(joins.add(op, None if op == "slice" else setting, *inputs))
        return places[-1]

    def _variant(self, shape: Shape, variant: Variant) -> int:
        return self._emit(self._joins, shape, enumerate(variant.first), variant)

    def _routine(self, name: str) -> int:
        from ldk.live.recipes import ROUTINES

        if name not in self._routine_places:
            body, joins = ROUTINES[name], Joins()
            count = len(inspect.signature(body).parameters)
            result = body(*(wrap(Node("input", place, (), 1), (), FLOAT) for place in range(count)))
            outputs = (
                tuple(map(operand_of, result)) if isinstance(result, tuple) else (ZERO, operand_of(result))
            )
            shape, constants = flatten(Node("all", None, outputs, 1))
            self._emit(joins, shape, enumerate(constants), None)
            self._routine_places[name] = len(self._routines)
            self._routines.append(joins.steps)
        return self._routine_places[name]

    def _codes(self, groups: Sequence[list[int]]) -> np.ndarray:
        """Each case's group, with -1 for none, and an axis of length 1 for each control that it ignores."""
        codes = np.full(math.prod(self._grid), -1)
        for code, cases in enumerate(groups):
            codes[cases] = code
        codes = codes.reshape(self._grid)
        for axis in range(codes.ndim):
            highest = codes.max(axis=axis, keepdims=True)
            if ((codes == highest) | (codes < 0)).all():
                codes = highest
        return codes

    def _keys(self, codes: np.ndarray) -> int:
        return sum(
            1 << position for position, size in zip(self._positions, codes.shape, strict=True) if size > 1
        )

    def _cell(self, codes: np.ndarray) -> int:
        """The join that gives a state's place in `codes`."""
        add, place = self._joins.add, None
        for position, size in zip(self._positions, codes.shape, strict=True):
            if size > 1:
                index = add("input", position)
                place = (
                    index
                    if place is None
                    else add("add", None, add("mul", None, place, self._number(size)), index)
                )
        return self._number(0) if place is None else place

    def _code_join(self, codes: np.ndarray, name: str) -> int:
        flat = codes.ravel()
        if (flat == np.arange(len(flat))).all():
            return self._cell(codes)
        filled = flat[np.maximum.accumulate(np.where(flat >= 0, np.arange(len(flat)), 0))]
        return self._joins.add(
            "gather",
            None,
            self._constant(self._joins, constant(filled), name, self._keys(codes), 1),
            self._cell(codes),
        )

    def _column(
        self, column: dict[Row, list[int]], scale: int | None, name: str, keys: int, inner_width: int
    ) -> int:
        """A constant that differs between cases, as a table over just the controls that it varies with."""
        groups: dict[Row, list[int]] = {}
        for row, cases in column.items():
            groups.setdefault(quantised(row, scale), []).extend(cases)
        rows = sorted(groups, key=lambda row: min(groups[row]))
        if len(rows) == 1:
            return self._constant(self._joins, rows[0], name)
        if len({type(row) for row in rows}) > 1:
            choices = [self._constant(self._joins, row, name) for row in rows]
            return self._joins.add(
                "choose", None, self._code_join(self._codes([groups[row] for row in rows]), name), *choices
            )
        codes, add = self._codes([groups[row] for row in rows]), self._joins.add
        keys = self._keys(codes) | (keys if inner_width else 0)
        lengths = [size_of(row) for row in rows]
        if set(lengths) == {1} and isinstance(rows[0], bytes) and (codes >= 0).mean() > 0.5:
            values = np.concatenate([items_of(row) for row in rows])[np.maximum(codes.ravel(), 0)]
            return add(
                "gather",
                None,
                self._constant(self._joins, constant(values), name, keys, 1),
                self._cell(codes),
            )
        data = constant(np.concatenate([items_of(row) for row in rows]))
        table = self._constant(
            self._joins, data, name, keys, inner_width or max(1, size_of(data) // len(rows))
        )
        index = self._code_join(codes, f"{name} (index)")
        if len(set(lengths)) == 1:
            length = self._number(lengths[0])
            return add("slice", None, table, add("mul", None, index, length), length)
        start, length = (
            add(
                "gather",
                None,
                self._constant(self._joins, constant(values), f"{name} (lengths)", keys, 1),
                index,
            )
            for values in (np.cumsum([0, *lengths[:-1]]), lengths)
        )
        return add("slice", None, table, start, length)


def _table_name(step: tuple[str, Any, Any], place: int) -> str:
    op, setting, _ = step
    if op == "element":
        return f"{setting[0]} {('shown', 'text', *setting[1])[place]}"
    if op == "path":
        return f"path {('x', 'y', 'base')[place]}"
    return setting if op == "slice" and setting else "constant"
