"""From what a figure returns and prints to its named parts, and to the one scene that holds them all."""

from collections.abc import Mapping
from typing import Any

from ldk.live.compiled import PRINTED, Kind
from ldk.live.fixed_axes import Extents
from ldk.live.parts import Block, Part, as_part, kind_of, plain_type
from ldk.live.printout import Printout
from ldk.plot import Chart
from ldk.plot.marks.mark import Surface
from ldk.plot.scene import Element

PRINTED_ITEM = "div"
"""The tag around each thing that is printed or displayed."""
_KINDS = "a chart, a DataFrame, a string or a number"


class Drawing:
    """One call of a figure. A lone part has the name "", and `PRINTED` is always the last."""

    def __init__(self, result: Any, printout: Printout) -> None:
        self.result, self.printout, printed = result, printout, printout.parts()
        self.parts: dict[str, Part] = {}
        named = result if isinstance(result, Mapping) else {} if result is None else {"": result}
        for name, value in named.items():
            if not isinstance(name, str) or name == PRINTED:
                raise TypeError(f"a part's name is a string other than {PRINTED!r}, not {name!r}")
            if (part := as_part(value)) is None:
                raise TypeError(_refusal(name, value))
            self.parts[name] = part
        displayed = [part for part in printed if not isinstance(part, Block)]
        self.parts |= {f"{PRINTED}-{number}": chart for number, chart in enumerate(displayed, 1)}
        blocks = [part.root for part in printed if isinstance(part, Block)]
        items = [Element(PRINTED_ITEM, children=[root], show=root.show) for root in blocks]
        self.parts[PRINTED] = Block("printed", Element("section", children=items))

    @property
    def kinds(self) -> dict[str, Kind]:
        return {name: kind_of(part) for name, part in self.parts.items()}

    @property
    def charts(self) -> list[Chart]:
        return [part for part in self.parts.values() if not isinstance(part, Block)]

    @property
    def with_handles(self) -> list[Surface]:
        return [surface for chart in self.charts for surface in chart.surfaces() if surface.handles]

    def fixed_extents(self) -> Extents:
        return {key: extent for chart in self.charts for key, extent in chart.fixed_extents().items()}

    def name_lists(self) -> list[list[str]]:
        return [names for chart in self.charts for each in chart.surfaces() for names in each.name_lists]

    def scene(self) -> Element:
        """Its attributes give the name and kind of each of its children."""
        return Element("parts", dict(self.kinds), [part.scene() for part in self.parts.values()])


def _refusal(name: str, value: object) -> str:
    found = plain_type(value)
    if name:
        return f"its part {name} is {found.__name__}, and must be {_KINDS}"
    return f"it returned {found.__name__}: end it with `return chart`, or return a dictionary of parts"


def listed(kinds: Mapping[str, Kind]) -> str:
    """For a message."""
    words = [
        f"the {kind} {name}" if name else f"one {kind}" for name, kind in kinds.items() if name != PRINTED
    ]
    return ", ".join(words) or "nothing"
