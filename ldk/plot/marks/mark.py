"""How a mark is declared, and what all marks share: reading columns, colours in turn, layers, the legend.

A mark is a function under `@declare`, named in `Panel`. It checks its arguments at once, and draws when the
layout is known. It never branches on data, and draws nothing for an item at NaN, so it can be traced.
"""

import functools
from collections.abc import Callable, Mapping
from typing import Concatenate, NamedTuple, ParamSpec

import numpy as np

from ldk.plot.color import SERIES
from ldk.plot.layout.layers import Draw, Layer
from ldk.plot.layout.legend import Entry, Key, add_entry
from ldk.plot.scales.axis import Axis
from ldk.plot.scene import Attributes, Element
from ldk.plot.style import INHERITED, common_length, mark_style
from ldk.plot.values import Data, Flags, Floats, Option, choose, item_at

P = ParamSpec("P")
# With more items than this, the style that they share is written once, on a group.
MOST_STYLED_ALIKE = 200


class Channels(NamedTuple):
    """Which arguments, between spaces, are places along `x` or `y`, `text`, or a `sample` to summarise."""

    x: str = ""
    y: str = ""
    text: str = ""
    sample: str = ""
    # Its key in the legend: "line", "rect" or "circle". Without one it takes no label.
    key: str | None = None
    # Marks of one family take the colours in turn, so the nth area matches the nth line.
    family: str | None = None
    # Whether it draws with `styled`, whose result depends on the number of items.
    grouped: bool = True
    # Whether it changes the ticks, and so cannot be drawn at only some states of one trace.
    sets_ticks: bool = False


class Surface:
    """What marks draw on."""

    def __init__(self, x: Axis, y: Axis, font_size: float) -> None:
        self.axes, self.font_size = (x, y), font_size
        self.layers: list[Layer] = []
        self.entries: list[Entry] = []
        self.colors_used: dict[str, int] = {}
        # Inside an `if` of a live figure, the traced condition for the next mark to exist.
        self.condition: Flags = True
        # The room that a colour bar takes beside the plot.
        self.bar_room = 0.0

    def reserve_right(self, room: float) -> None:
        self.bar_room = room


class Mark:
    """One call of a mark."""

    def __init__(self, name: str, channels: Channels, panel: Surface) -> None:
        self.name, self.channels, self.panel = name, channels, panel
        self.x, self.y = panel.axes
        self.style: Attributes = {}

    def read_style(self, options: Mapping[str, Option], **defaults: Option) -> Attributes:
        paint, used = "stroke" if self.channels.key == "line" else "fill", self.panel.colors_used
        given = {name: value for name, value in options.items() if value is not None}
        self.style = mark_style(self.name, defaults | given, paint)
        if paint not in self.style:
            turn = used.get(family := self.channels.family or self.name, 0)
            self.style[paint] = item_at(SERIES, turn % len(SERIES))
            used[family] = turn + self.panel.condition  # type: ignore[assignment]
        return self.style

    def read(self, others: Mapping[str, object], turned: bool = False, **given: Data) -> list[Floats]:
        """Channels as numbers, as long as each other and as `others`. A `turned` mark swaps its axes."""
        columns = {
            name: self._axis(name, turned).positions(f"{name} in {self.name}()", value, grow=True)
            for name, value in given.items()
        }
        common_length(f"{self.name}()", {**columns, **others})
        return list(columns.values())

    def place(self, others: Mapping[str, object], turned: bool = False, **given: Data) -> list[Floats]:
        """As `read`, and an omitted domain fits them."""
        columns = self.read(others, turned, **given)
        for name, column in zip(given, columns, strict=True):
            self.fit(self._axis(name, turned), column)
        return columns

    def _axis(self, channel: str, turned: bool) -> Axis:
        return self.x if (channel in self.channels.x.split()) != turned else self.y

    def fit(self, axis: Axis, *columns: Floats) -> None:
        axis.include(*(choose(self.panel.condition, column, np.nan) for column in columns))

    def draw(self, draw: Draw, clipped: bool = True) -> None:
        self.panel.layers.append(Layer(draw, clipped, self.panel.condition))


def declare(
    channels: Channels,
) -> Callable[[Callable[Concatenate[Mark, P], None]], Callable[Concatenate[Surface, P], None]]:
    """Turn a function of a `Mark` into a method of a panel, which keeps `channels` for the tracer."""

    def decorate(function: Callable[Concatenate[Mark, P], None]) -> Callable[Concatenate[Surface, P], None]:
        @functools.wraps(function)
        def method(panel: Surface, /, *args: P.args, **kwargs: P.kwargs) -> None:
            label = kwargs.pop("label", None) if channels.key else None
            with np.errstate(all="ignore"):
                function(mark := Mark(function.__name__, channels, panel), *args, **kwargs)
            if channels.key and label is not None:
                add_entry(panel.entries, label, Key(channels.key, mark.style))

        vars(method)["channels"] = channels
        return method

    return decorate


def styled(tag: str, place: Attributes, style: Attributes, show: Flags = True) -> Element:
    if (common_length(tag, place) or 0) <= MOST_STYLED_ALIKE:
        return Element(tag, {**place, **style}, show=show)
    shared = {name: value for name, value in style.items() if name in INHERITED and not np.ndim(value)}
    own = {name: value for name, value in style.items() if name not in shared}
    return Element("g", shared, [Element(tag, {**place, **own}, show=show)])
