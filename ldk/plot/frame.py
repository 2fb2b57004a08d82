"""Where a panel and its plot area are, in pixels."""

from typing import Any, NamedTuple

from ldk.plot.scale import Scale


class Box(NamedTuple):
    x0: Any
    y0: Any
    w: Any
    h: Any


class Frame(NamedTuple):
    """What a mark needs to draw itself once the layout is known."""

    x: Scale
    y: Scale
    area: Box
    box: Box
