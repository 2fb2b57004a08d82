"""Values that differ between swept cases, as tables over just the controls that they vary with."""

import math
from collections.abc import Sequence

import numpy as np

from ldk.live.compile.constants import Constants, Joins, quantised
from ldk.live.graph.nodes import Row, constant, items_of, number, positions, size_of


class Columns:
    def __init__(self, sizes: Sequence[int], swept: int, joins: Joins, constants: Constants) -> None:
        self._positions, self._joins, self._constants = positions(swept), joins, constants
        self._grid = tuple(sizes[position] for position in self._positions)

    def group_of(self, groups: Sequence[list[int]], name: str) -> int:
        """The join that gives the place of the group that a state's case is in."""
        return self._code_join(self._codes(groups), name)

    def _number(self, value: float) -> int:
        return self._constants.add(self._joins, number(value))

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
            self._constants.add(self._joins, constant(filled), name, self._keys(codes), 1),
            self._cell(codes),
        )

    def column(
        self, column: dict[Row, list[int]], scale: int | None, name: str, keys: int, inner_width: int
    ) -> int:
        """A constant that differs between cases, as a table over just the controls that it varies with."""
        groups: dict[Row, list[int]] = {}
        for row, cases in column.items():
            groups.setdefault(quantised(row, scale), []).extend(cases)
        rows = sorted(groups, key=lambda row: min(groups[row]))
        if len(rows) == 1:
            return self._constants.add(self._joins, rows[0], name)
        if len({type(row) for row in rows}) > 1:
            choices = [self._constants.add(self._joins, row, name) for row in rows]
            return self._joins.add(
                "choose", None, self.group_of([groups[row] for row in rows], name), *choices
            )
        codes, add = self._codes([groups[row] for row in rows]), self._joins.add
        keys = self._keys(codes) | (keys if inner_width else 0)
        lengths = [size_of(row) for row in rows]
        if set(lengths) == {1} and isinstance(rows[0], bytes) and (codes >= 0).mean() > 0.5:
            values = np.concatenate([items_of(row) for row in rows])[np.maximum(codes.ravel(), 0)]
            return add(
                "gather",
                None,
                self._constants.add(self._joins, constant(values), name, keys, 1),
                self._cell(codes),
            )
        data = constant(np.concatenate([items_of(row) for row in rows]))
        table = self._constants.add(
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
                self._constants.add(self._joins, constant(values), f"{name} (lengths)", keys, 1),
                index,
            )
            for values in (np.cumsum([0, *lengths[:-1]]), lengths)
        )
        return add("slice", None, table, start, length)
