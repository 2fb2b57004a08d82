"""What the site needs of a live figure, as plain data that loads without NumPy."""

from html import escape
from typing import Literal, NamedTuple, TypedDict


class Budget(NamedTuple):
    """The most that one figure may cost: calls of its Python, and bytes in the page."""

    calls: int = 50_000
    bytes: int = 5_000_000
    read_data: bool = False
    """Whether the deck has read a data file. Then data is not shipped to keep within the budget."""


class TableInfo(TypedDict):
    name: str
    keys: list[str]
    rows: int
    bytes: int


class Shipped(TypedDict):
    """Outside data that is in the page: as far as it is drawn, or else whole."""

    name: str
    drawn: bool


class Cause(TypedDict):
    """A line that forced a sweep."""

    file: str
    line: int
    source: str
    reason: str


class Compiled(TypedDict):
    name: str
    document: str
    characters: str
    states: int
    swept: list[str]
    causes: list[Cause]
    data: list[Shipped]
    tables: list[TableInfo]
    seconds: float


class ControlView(TypedDict):
    """A control as its native input shows it."""

    kind: Literal["slider", "select", "toggle"]
    name: str
    label: str
    value: str
    readout: str
    range: list[str]
    """A slider's min, max and step."""
    readouts: list[str]
    """The text of each stop, for a slider whose input holds an index."""
    options: list[list[str]]
    """A select's value and label pairs."""
    play: bool


class Placed(TypedDict):
    name: str
    svg: str
    controls: list[ControlView]


def mark_root(svg: str, **data: str) -> str:
    attributes = "".join(f' data-{name}="{escape(value)}"' for name, value in data.items())
    return svg.replace("<svg", f"<svg{attributes}", 1)


def bind(svg: str, tables_id: str, placement: str) -> str:
    """Point a placed figure at its tables and its controls."""
    return mark_root(svg, tables=tables_id, placement=placement)
