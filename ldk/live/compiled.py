"""What the site needs of a live figure, as plain data that loads without NumPy."""

import re
from typing import Literal, NamedTuple, TypedDict

Kind = Literal["chart", "table", "text", "printed"]
PRINTED = "printed"
"""The name of the part that a figure prints."""
TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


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


class Room(TypedDict, total=False):
    """What a part keeps free, so that nothing around it moves from state to state."""

    texts: list[str]
    """A value's widest forms."""
    columns: list[float]
    """A table's widths, in em."""
    rows: int
    lines: int
    letters: int
    """In the longest printed line."""
    classes: list[str]
    """Those of displayed formulas, by which the page's fonts are chosen."""


class Compiled(TypedDict):
    name: str
    document: str
    characters: str
    states: int
    traced: list[str]
    swept: list[str]
    causes: list[Cause]
    plots: list[str]
    """For matplotlib's plots: what kept each from being read, or "" for one that was."""
    data: list[Shipped]
    tables: list[TableInfo]
    rooms: dict[str, Room]
    """By part. The printed one is there if any state prints."""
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
    shown: bool


class PlacedPart(TypedDict):
    kind: Kind
    content: str
    """A chart's SVG, a value's plain text, or else the HTML within the part's element."""


class Placed(TypedDict):
    name: str
    parts: dict[str, PlacedPart]
    controls: list[ControlView]
