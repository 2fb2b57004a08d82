"""What all marks share: reading their columns, default colours, legend entries and layers."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ldk.plot.axis import Axis
from ldk.plot.color import SERIES
from ldk.plot.layers import Draw, Layer
from ldk.plot.legend import Entry, Key, add_entry
from ldk.plot.scene import Element
from ldk.plot.style import INHERITED, common_length, mark_style
from ldk.plot.values import item_at

# With more items than this, the style that they share is written once, on a group.
MOST_STYLED_ALIKE = 200


def styled(tag: str, place: dict[str, Any], style: Mapping[str, Any], show: Any = True) -> Element:
    if (common_length(tag, place) or 0) <= MOST_STYLED_ALIKE:
        return Element(tag, {**place, **style}, show=show)
    shared = {name: value for name, value in style.items() if name in INHERITED and not np.ndim(value)}
    own = {name: value for name, value in style.items() if name not in shared}
    return Element("g", shared, [Element(tag, {**place, **own}, show=show)])


class Surface:
    def __init__(self, x: Axis, y: Axis, font_size: float) -> None:
        self._x, self._y = x, y
        self.font_size = font_size
        self._layers: list[Layer] = []
        self._entries: list[Entry] = []
        self._colors_used: dict[str, Any] = {}
        self._show: Any = True

    @contextlib.contextmanager
    def only_where(self, condition: Any) -> Iterator[None]:
        """For a live figure: the marks made inside exist only where the traced `condition` holds."""
        self._show = condition
        try:
            yield
        finally:
            self._show = True

    def _style(self, mark: str, options: Mapping[str, Any], paint: str, **defaults: Any) -> dict[str, Any]:
        """Each kind of mark takes the colours in turn, so the nth area matches the nth line."""
        style = mark_style(mark, {**defaults, **{k: v for k, v in options.items() if v is not None}}, paint)
        if paint not in style:
            family = {"step": "path", "band": "fill", "bar": "bars", "histogram": "bars"}.get(mark, mark)
            used = self._colors_used.get(family, 0)
            style[paint] = item_at(SERIES, used % len(SERIES))
            self._colors_used[family] = used + self._show
        return style

    def _read(
        self, mark: str, x: Mapping[str, Any], y: Mapping[str, Any], others: Mapping[str, Any]
    ) -> list[Any]:
        """The `x` and `y` arguments as numbers, which must be as long as each other and as `others`."""
        columns = {
            name: axis.positions(f"{name} in {mark}()", value, grow=True)
            for axis, arguments in ((self._x, x), (self._y, y))
            for name, value in arguments.items()
        }
        common_length(f"{mark}()", {**columns, **others})
        if self._show is True:
            return list(columns.values())
        return [np.where(self._show, column, np.nan)[()] for column in columns.values()]

    def _place(
        self, mark: str, x: Mapping[str, Any], y: Mapping[str, Any], others: Mapping[str, Any]
    ) -> list[Any]:
        """As `_read`, and an omitted domain fits them."""
        columns = self._read(mark, x, y, others)
        self._x.include(*columns[: len(x)])
        self._y.include(*columns[len(x) :])
        return columns

    def _draw(self, draw: Draw, clipped: bool = True) -> None:
        self._layers.append(Layer(draw, clipped, self._show))

    def _list(self, label: Any, tag: str, style: Mapping[str, Any]) -> None:
        if label is not None:
            filled = {name: value for name, value in style.items() if getattr(value, "shape", ()) != (0,)}
            add_entry(self._entries, label, Key(tag, filled))
