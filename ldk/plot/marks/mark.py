"""How a mark is declared, and what all marks share: reading columns, colours in turn, layers, the legend.

A mark is a function under `@declare`, named in `Panel`. It checks its arguments at once, and draws when the
layout is known. It never branches on data, and draws nothing for an item at NaN, so it can be traced.
"""

import functools
import operator
from collections.abc import Callable, Mapping
from typing import Concatenate, NamedTuple, ParamSpec, SupportsIndex

import numpy as np

from ldk.diagnostics import Location
from ldk.plot.color import SERIES
from ldk.plot.layout.layers import Draw, Layer, at_step
from ldk.plot.layout.legend import Entry, Key, add_entry
from ldk.plot.scales.axis import Axis
from ldk.plot.scene import Attributes, Element
from ldk.plot.style import INHERITED, common_length, mark_style
from ldk.plot.values import Data, Flags, Floats, Numbers, Option, choose, item_at

P = ParamSpec("P")
# With more items than this, the style that they share is written once, on a group.
MOST_STYLED_ALIKE = 200
# With more than this, a browser is slow to redraw an element for each.
MOST_DRAWN_APART = 1000
MOST_STEPS = 100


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


class Handle(NamedTuple):
    """One item of a mark that `drag=` ties to sliders."""

    sliders: tuple[str, ...]
    # In the units of the axes. A rule has None for one of them.
    point: tuple[Numbers | None, Numbers | None]
    location: Location
    layer: Layer


class Surface:
    """What marks draw on."""

    def __init__(self, x: Axis, y: Axis, font_size: float) -> None:
        self.axes, self.font_size = (x, y), font_size
        self.layers: list[Layer] = []
        self.handles: list[Handle] = []
        self.entries: list[Entry] = []
        self.colors_used: dict[str, int] = {}
        # For `by`: the names in each column, and the colours that the chart has given to names.
        self.name_lists: list[list[str]] = []
        self.name_colors: dict[str, str] = {}
        # Inside an `if` of a live figure, the traced condition for the next mark to exist.
        self.condition: Flags = True
        self.last_step = 0

    @property
    def all_layers(self) -> list[Layer]:
        return [*self.layers, *(handle.layer for handle in self.handles)]

    def reserve_right(self, room: float) -> float:
        """Make room for a colour bar, and say how much others have taken before it."""
        raise NotImplementedError

    def ensure_legend(self) -> None:
        raise NotImplementedError


class Mark:
    """One call of a mark."""

    def __init__(self, name: str, channels: Channels, panel: Surface, label: object, step: int) -> None:
        self.name, self.channels, self.panel, self.label, self.step = name, channels, panel, label, step
        self.x, self.y = panel.axes
        self.style: Attributes = {}
        # For the legend: the colour of each category of `by`, and a marker's outline.
        self.categories: dict[str, str] = {}
        self.corners: Floats | None = None

    @property
    def paint(self) -> str:
        """The attribute that `color=` sets."""
        return "stroke" if self.channels.key == "line" else "fill"

    def read_style(self, options: Mapping[str, Option], **defaults: Option) -> Attributes:
        if "drag" in options:
            raise TypeError(f"{self.name}() cannot be dragged: only dot, vline, hline, text and arrow can")
        paint, used = self.paint, self.panel.colors_used
        given = {name: value for name, value in options.items() if value is not None}
        self.style = mark_style(self.name, defaults | given, paint)
        if paint not in self.style:
            turn = used.get(family := self.channels.family or self.name, 0)
            self.style[paint] = item_at(SERIES, turn % len(SERIES))
            used[family] = turn + self.panel.condition  # type: ignore[assignment]
        return self.style

    def fade(self, options: Mapping[str, Option], opacity: float = 0.22) -> None:
        """Let the fill show what is behind it, unless the author gave a `fill` or an opacity."""
        if options.get("fill") is None and "opacity" not in self.style:
            self.style.setdefault("fill-opacity", opacity)

    def read(self, others: Mapping[str, object], turned: bool = False, **given: Data) -> list[Floats]:
        """Channels as numbers, as long as each other and as `others`. A `turned` mark swaps its axes."""
        columns = {
            name: self._axis(name, turned).positions(f"{name} in {self.name}()", value, grow=True)
            for name, value in given.items()
        }
        self.check_lengths({**columns, **others})
        return list(columns.values())

    def check_lengths(self, columns: Mapping[str, object]) -> None:
        common_length(f"{self.name}()", columns)

    def series(self, *columns: Floats) -> list[Floats]:
        """The columns as arrays of one length, for a mark that has one style throughout."""
        if name := next((name for name, value in self.style.items() if getattr(value, "ndim", 0)), None):
            raise ValueError(
                f"{self.name}() draws one shape, so {name} takes one value: seg() takes one for each"
            )
        length = next((len(column) for column in columns if column.ndim), 1)
        return [column if column.ndim else column + np.zeros(length) for column in columns]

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
        self.panel.layers.append(Layer(lambda f: at_step(self.step, draw(f)), clipped, self.panel.condition))

    def list_in_legend(self) -> None:
        styles = [(name, {**self.style, self.paint: color}) for name, color in self.categories.items()]
        for label, style in styles if self.label is None else [(self.label, self.style)]:
            add_entry(self.panel.entries, label, Key(self.channels.key or "", style, self.corners, self.step))
        if styles:
            self.panel.ensure_legend()


def _read_step(given: object) -> int:
    if given is None:
        return 0
    if not isinstance(given, SupportsIndex) or not 0 <= (step := operator.index(given)) <= MOST_STEPS:
        raise ValueError(f"fragment must be the number of a step, from 1 to {MOST_STEPS}, not {given!r}")
    return step


def declare(
    channels: Channels,
) -> Callable[[Callable[Concatenate[Mark, P], None]], Callable[Concatenate[Surface, P], None]]:
    """Turn a function of a `Mark` into a method of a panel, which keeps `channels` for the tracer."""

    def decorate(function: Callable[Concatenate[Mark, P], None]) -> Callable[Concatenate[Surface, P], None]:
        @functools.wraps(function)
        def method(panel: Surface, /, *args: P.args, **kwargs: P.kwargs) -> None:
            label = kwargs.pop("label", None) if channels.key else None
            mark = Mark(function.__name__, channels, panel, label, _read_step(kwargs.pop("fragment", None)))
            with np.errstate(all="ignore"):
                function(mark, *args, **kwargs)
            mark.list_in_legend()
            panel.last_step = max(panel.last_step, mark.step)

        vars(method)["channels"] = channels
        return method

    return decorate


def is_dense(count: float) -> bool:
    return count > MOST_DRAWN_APART


def styled(tag: str, place: Attributes, style: Attributes, show: Flags = True, shapes: float = 0) -> Element:
    """An element for each item. Where `place` is the path data of many `shapes`, like ones are merged."""
    if (shapes or common_length(tag, place) or 0) <= MOST_STYLED_ALIKE:
        return Element(tag, {**place, **style}, show=show)
    shared = {name: value for name, value in style.items() if name in INHERITED and not np.ndim(value)}
    own = {name: value for name, value in style.items() if name not in shared}
    return Element("g", shared, [Element(tag, {**place, **own}, show=show, merged=is_dense(shapes))])
