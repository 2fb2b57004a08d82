"""Writes the swept cases as one document of joins and tables. docs/architecture.md has the format."""

import inspect
from collections.abc import Iterator, Sequence
from typing import Any

from ldk.live.compile.cases import Cases, Variant
from ldk.live.compile.columns import Columns
from ldk.live.compile.constants import Constants, Joins, quantised, slot_scale
from ldk.live.compiled import TableInfo
from ldk.live.graph.flat import CONSTANT, Shape, flatten
from ldk.live.graph.nodes import ZERO, Node, Row, items_of
from ldk.live.graph.packing import to_json
from ldk.live.trace.stand_in import FLOAT, operand_of, wrap
from ldk.plot.text.metrics import text_width

FORMAT_VERSION = 1


class Program:
    def __init__(self, names: list[str], sizes: Sequence[int], swept: int, cases: Cases) -> None:
        self._names, self._joins, self._constants = names, Joins(), Constants(names)
        self._columns = Columns(sizes, swept, self._joins, self._constants)
        self._routines: list[list[list[Any]]] = []
        self._routine_places: dict[Any, int] = {}
        self.tables = self._constants.infos
        roots = [self._variant(shape, variant) for shape, variant in cases.variants.items()]
        if len(roots) > 1:
            layout = self._columns.group_of([variant.cases for variant in cases.variants.values()], "layout")
            self._joins.add("choose", None, layout, *roots)

    @property
    def characters(self) -> str:
        return "".join(sorted(self._constants.characters))

    def document(self) -> str:
        measured = {step[1] for step in self._joins.steps if step[0] == "width"}
        advances = [
            {character: float(text_width(character, bool(bold))) for character in self.characters}
            if bold in measured
            else {}
            for bold in (0, 1)
        ]
        joins, routines = (
            self._constants.blobs.pack_json(steps) for steps in (self._joins.steps, self._routines)
        )
        size = self._constants.blobs.size_of(joins) + self._constants.blobs.size_of(routines)
        self.tables.append(TableInfo(name="joins", keys=[], rows=len(self._joins.steps), bytes=size))
        return to_json(
            {
                "version": FORMAT_VERSION,
                "controls": self._names,
                "joins": joins,
                "routines": routines,
                "tables": self._constants.packed,
                "advances": advances,
                "blobs": self._constants.blobs.texts,
            }
        )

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
                    inputs[place] = self._columns.column(
                        variant.column(column), slot_scale(step, place, True), name, keys, width
                    )
                else:
                    row = quantised(row, slot_scale(step, place, False))
                    inputs[place] = self._constants.add(joins, row, name, keys if width else 0, width)
            if op in ("routine", "iterate"):
                op, setting = "repeat" if op == "routine" else op, self._routine(setting)
            places.append(joins.add(op, None if op == "slice" else setting, *inputs))
        return places[-1]

    def _variant(self, shape: Shape, variant: Variant) -> int:
        return self._emit(self._joins, shape, enumerate(variant.first), variant)

    def _routine(self, routine: Any) -> int:
        """`routine` is a recipe's name, or a flattened graph."""
        if routine not in self._routine_places:
            joins = Joins()
            shape, constants = _recipe(routine) if isinstance(routine, str) else routine
            self._emit(joins, shape, enumerate(constants), None)
            self._routine_places[routine] = len(self._routines)
            self._routines.append(joins.steps)
        return self._routine_places[routine]


def _recipe(name: str) -> tuple[Shape, list[Row]]:
    from ldk.live.compile.recipes import ROUTINES

    count = len(inspect.signature(ROUTINES[name]).parameters)
    result = ROUTINES[name](*(wrap(Node("input", place, (), 1), (), FLOAT) for place in range(count)))
    outputs = tuple(map(operand_of, result)) if isinstance(result, tuple) else (ZERO, operand_of(result))
    return flatten(Node("all", None, outputs, 1))


def _table_name(step: tuple[str, Any, Any], place: int) -> str:
    op, setting, _ = step
    if op == "element":
        return f"{setting[0]} {('shown', 'text', *setting[1])[place]}"
    if op == "path":
        return f"path {('x', 'y', 'base')[place]}"
    return setting if op == "slice" and setting else "constant"
