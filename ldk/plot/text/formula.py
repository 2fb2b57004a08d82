"""The parts of a formula, as maths.py reads them and setting.py lays them out."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias


class Run(NamedTuple):
    """Text in one style. `scale` is its share of the label's font size."""

    text: str
    italic: bool = False
    bold: bool = False
    scale: float = 1.0


class Scripts(NamedTuple):
    """They belong to the part before them."""

    below: Row
    above: Row
    scale: float


class Fraction(NamedTuple):
    above: Row
    below: Row
    scale: float
    has_bar: bool = True


class Root(NamedTuple):
    body: Row
    degree: Row
    scale: float


class Accent(NamedTuple):
    """An overline where there is no `mark`."""

    body: Row
    mark: Run | None
    scale: float


class Fenced(NamedTuple):
    """Between brackets that grow with the body."""

    left: Run
    body: Row
    right: Run


Part: TypeAlias = Run | Scripts | Fraction | Root | Accent | Fenced
Row: TypeAlias = tuple[Part, ...]
