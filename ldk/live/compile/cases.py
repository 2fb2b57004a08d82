"""Gathers the graphs of many swept states. Graphs of one shape differ only in their constants."""

from __future__ import annotations

from dataclasses import dataclass, field

from ldk.live.graph.flat import Shape
from ldk.live.graph.nodes import Row
from ldk.live.graph.states import State


@dataclass
class Variant:
    """The cases whose graphs have one shape. `changes` holds only what differs from the first case."""

    first: list[Row]
    cases: list[int] = field(default_factory=list)
    changes: dict[int, dict[Row, list[int]]] = field(default_factory=dict)
    """For a constant's place, the cases in which it has each other value."""

    def note(self, place: int, row: Row, cases: list[int]) -> None:
        if row != self.first[place]:
            self.changes.setdefault(place, {}).setdefault(row, []).extend(cases)

    def column(self, place: int) -> dict[Row, list[int]]:
        """The cases in which a constant has each of its values."""
        changes = self.changes.get(place, {})
        changed = {case for cases in changes.values() for case in cases}
        return {self.first[place]: [case for case in self.cases if case not in changed], **changes}


@dataclass
class Cases:
    variants: dict[Shape, Variant] = field(default_factory=dict)
    witnesses: list[State] = field(default_factory=list)
    """A state on each side of each branch."""

    def add(self, case: int, shape: Shape, constants: list[Row]) -> None:
        variant = self.variants.setdefault(shape, Variant(constants))
        variant.cases.append(case)
        for place, (row, first) in enumerate(zip(constants, variant.first, strict=True)):
            if row != first:
                variant.note(place, row, [case])

    def absorb(self, other: Cases) -> None:
        self.witnesses += other.witnesses
        for shape, theirs in other.variants.items():
            ours = self.variants.setdefault(shape, theirs)
            if ours is theirs:
                continue
            ours.cases += theirs.cases
            for place, first in enumerate(theirs.first):
                if place in theirs.changes or first != ours.first[place]:
                    for row, cases in theirs.column(place).items():
                        ours.note(place, row, cases)
