"""Handles: `drag=` on a mark names the sliders that dragging it moves. They show only in a live page."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ldk.diagnostics import Location, calling_location
from ldk.plot.layout.frame import Box, Frame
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


def ring(radius: Numbers) -> Grip:
    across = 2 * np.maximum(radius + _GAP, _LEAST_RADIUS)
    return Grip(across, across)


def add_rule_handles(mark: Mark, drag: Drag, x: Floats | None = None, y: Floats | None = None) -> None:
    """A rule can be taken anywhere along its length."""
    add_handles(mark, drag, x, y, lambda: Grip(*(_RULE_GRIP if y is None else _RULE_GRIP[::-1])))


def add_handles(
    mark: Mark,
    drag: Drag,
    x: Floats | None,
    y: Floats | None,
    grip: Callable[[], Grip],
    margins: bool = False,
) -> None:
    """`margins` tells whether the mark is still drawn outside the plot."""
    if drag is None:
        return
    location = calling_location(Location("<chart>", 1))
    for index, sliders in _entries(mark.name, drag, common_length(mark.name, {"x": x, "y": y})):
        point = item_of(x, index), item_of(y, index)
        own = Grip(*(item_of(length, index) for length in grip()))

        def draw(frame: Frame, sliders: Any = sliders, point: Any = point, own: Grip = own) -> list[Element]:
            bounds = frame.box if margins else frame.area
            return at_step(mark.step, [_element(sliders, point, own, frame, bounds)])

        mark.panel.handles.append(Handle(sliders, point, location, Layer(draw, False, mark.panel.condition)))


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


def _element(
    sliders: tuple[str, ...], point: tuple[Any, Any], grip: Grip, frame: Frame, bounds: Box
) -> Element:
    """The handle of a mark that is out of view waits at the edge, so that it can be brought back."""
    attrs: Attributes = {"data-drag": " ".join(sliders), "display": "none"}
    centre, spans = [], ((bounds.x0, bounds.w, grip.dx), (bounds.y0, bounds.h, grip.dy))
    for name, value, project, (start, length, offset) in zip("xy", point, frame[:2], spans, strict=True):
        at = start + length / 2
        if value is not None:
            pixel = attrs[f"data-mark-{name}"] = project(value)
            at = attrs[f"data-grip-{name}"] = np.minimum(np.maximum(pixel, start), start + length)
        centre.append(at + offset)
    x, y = centre
    # The page's style stretches these two to a finger's width.
    targets = [Element("rect", {"x": x - 0.5, "y": y - 0.5, "width": 1, "height": 1})]
    if point[1] is None:
        targets.append(Element("line", {"x1": x, "y1": frame.y.start, "x2": x, "y2": frame.y.end}))
    elif point[0] is None:
        targets.append(Element("line", {"x1": frame.x.start, "y1": y, "x2": frame.x.end, "y2": y}))
    box = {"x": x - grip.w / 2, "y": y - grip.h / 2, "width": grip.w, "height": grip.h}
    shown = Element("rect", {"class": "grip", **box, "rx": np.minimum(grip.w, grip.h) / 2})
    return Element("g", attrs, [*targets, shown])
