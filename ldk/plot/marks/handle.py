"""Handles: `drag=` on a mark names the sliders that dragging it moves. They show only in a live page."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ldk.diagnostics import Location, calling_location
from ldk.plot.layout.frame import Frame
from ldk.plot.layout.layers import Layer, at_step
from ldk.plot.marks.mark import Handle, Mark
from ldk.plot.scene import Attributes, Element
from ldk.plot.style import common_length
from ldk.plot.values import Floats, Numbers, item_of

Sliders = str | Sequence[str]
Drag = Sliders | Iterable[Sliders | None] | None
MOST_HANDLES = 100
# In pixels: between a point's mark and its ring, and the least radius of that ring.
_GAP, _LEAST_RADIUS = 6, 12
_RULE_GRIP = 18, 44


class Grip(NamedTuple):
    """The rounded box that shows a handle: its size, and its centre's offset from the mark's point."""

    w: Numbers
    h: Numbers
    dx: Numbers = 0
    dy: Numbers = 0
    # Whether its mark may stand in the margins, as text does.
    in_margins: bool = False


def ring(radius: Numbers) -> Grip:
    across = 2 * np.maximum(radius + _GAP, _LEAST_RADIUS)
    return Grip(across, across)


def add_rule_handles(mark: Mark, drag: Drag, x: Floats | None = None, y: Floats | None = None) -> None:
    """A rule can be taken anywhere along its length."""
    add_handles(mark, drag, x, y, lambda: Grip(*(_RULE_GRIP if y is None else _RULE_GRIP[::-1])))


def add_handles(mark: Mark, drag: Drag, x: Floats | None, y: Floats | None, grip: Callable[[], Grip]) -> None:
    if drag is None:
        return
    location, grips = calling_location(Location("<chart>", 1)), grip()
    for index, sliders in _entries(mark.name, drag, common_length(mark.name, {"x": x, "y": y})):
        point, own = (item_of(x, index), item_of(y, index)), Grip(*(item_of(each, index) for each in grips))
        layer = Layer(functools.partial(_draw, sliders, point, own, mark.step), False, mark.panel.condition)
        mark.panel.handles.append(Handle(sliders, point, location, layer))


def _entries(owner: str, drag: Any, count: int | None) -> list[tuple[int, tuple[str, ...]]]:
    """The sliders of each item that has any."""
    if isinstance(drag, str) or not isinstance(drag, Iterable):
        entries = [drag] * (1 if count is None else count)
    else:
        entries = list(drag)
        if count is None or (count == 1 and len(entries) != 1):
            entries = [entries]
        elif len(entries) != count:
            raise ValueError(
                f"{owner}() has {count} items, so drag takes an entry for each, not {len(entries)}: "
                "a slider's name, a pair of names, or None"
            )
    found = [(index, _names(entry)) for index, entry in enumerate(entries) if entry is not None]
    if len(found) > MOST_HANDLES:
        raise ValueError(f"a mark may have {MOST_HANDLES} handles, not {len(found):,}")
    return found


def _names(entry: object) -> tuple[str, ...]:
    names = list(entry) if isinstance(entry, Iterable) and not isinstance(entry, str) else [entry]
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f'drag takes the names of sliders in quotes, as in drag="n", not {entry!r:.60}')
    if not 1 <= len(set(names)) == len(names) <= 2:
        raise ValueError(f"a handle moves one slider or two different ones, not {names}")
    return tuple(map(str, names))


def _draw(
    sliders: tuple[str, ...], point: tuple[Any, Any], grip: Grip, step: int, frame: Frame
) -> list[Element]:
    """The handle of a mark that is out of view waits at the edge, so that it can be brought back."""
    attrs: Attributes = {"data-drag": " ".join(sliders), "display": "none"}
    bounds = frame.box if grip.in_margins else frame.area

    def centre(axis: str, value: Any, start: float, length: float, offset: Numbers, size: Numbers) -> Any:
        if value is None:
            return start + length / 2
        pixel = attrs[f"data-mark-{axis}"] = getattr(frame, axis)(value)
        at = attrs[f"data-grip-{axis}"] = np.minimum(np.maximum(pixel, start), start + length)
        if not grip.in_margins:
            return at
        return np.minimum(np.maximum(at + offset, start + size / 2), start + length - size / 2)

    x = centre("x", point[0], bounds.x0, bounds.w, grip.dx, grip.w)
    y = centre("y", point[1], bounds.y0, bounds.h, grip.dy, grip.h)
    # The page's style stretches these two to a finger's width.
    targets = [Element("rect", {"x": x - 0.5, "y": y - 0.5, "width": 1, "height": 1})]
    if point[1] is None:
        targets.append(Element("line", {"x1": x, "y1": frame.y.start, "x2": x, "y2": frame.y.end}))
    elif point[0] is None:
        targets.append(Element("line", {"x1": frame.x.start, "y1": y, "x2": frame.x.end, "y2": y}))
    box = {"x": x - grip.w / 2, "y": y - grip.h / 2, "width": grip.w, "height": grip.h}
    shown = Element("rect", {"class": "grip", **box, "rx": np.minimum(grip.w, grip.h) / 2})
    return at_step(step, [Element("g", attrs, [*targets, shown])])
