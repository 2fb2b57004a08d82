"""The range of values that colours stand for, and the bar that explains them."""

from typing import NamedTuple

import numpy as np

from ldk.plot import data
from ldk.plot.color import C, Ramp
from ldk.plot.layout.frame import Frame
from ldk.plot.layout.guides import crowding
from ldk.plot.marks.mark import Mark
from ldk.plot.scales.axis import Axis, TickMarks
from ldk.plot.scales.projection import Domain
from ldk.plot.scene import Element
from ldk.plot.text.label import Label
from ldk.plot.values import Flags, Floats, Option, Texts

_GAP, _WIDTH, _STEPS = 14, 16, 48
# In em.
_LABELS, _TITLE = 2.7, 1.5


class Bands(NamedTuple):
    """A bar's colours from the top down, each between two shares of its height."""

    tops: Floats
    height: float
    colors: Texts
    show: Flags = True
    # That of the field, whose colours the bar must match.
    opacity: float | None = None


def color_domain(values: Floats, ramp: Ramp, given: Option) -> Domain:
    if given is not None:
        return Domain(*data.interval("zdom", given))
    low, high = data.widened(*data.finite_extent(values))
    reach = np.maximum(abs(low), abs(high))
    return Domain(-reach, reach) if ramp.is_centred else Domain(low, high)


def ramp_bar(mark: Mark, ramp: Ramp, domain: Domain, title: Option, opacity: float | None = None) -> None:
    marks, steps = Axis((0, "z"), {"zdom": domain[:2]}, 5).tick_marks(domain), ramp.steps(_STEPS)
    tops = np.arange(steps) / steps
    shares = (marks.values - domain.low) / (domain.high - domain.low)
    bands = Bands(tops, 1 / steps, ramp.color(1 - (np.arange(steps) + 0.5) / steps), opacity=opacity)
    color_bar(mark, bands, marks._replace(values=shares), title)


def color_bar(mark: Mark, bands: Bands, marks: TickMarks, title: Option) -> None:
    """The values of `marks` are shares of the bar's height, from its foot."""
    size, name = mark.panel.font_size, None if title is None else Label(title)
    title_room = _TITLE + name.above + name.below if name else 0
    offset = mark.panel.reserve_right(round(_GAP + _WIDTH + 8 + size * (_LABELS + title_room)))

    def draw(frame: Frame) -> list[Element]:
        area = frame.area
        left = area.x0 + area.w + frame.right_axis + (offset + _GAP)
        strip = {
            "x": left,
            "y": area.y0 + bands.tops * area.h,
            "width": _WIDTH,
            "height": bands.height * area.h,
        }
        paint = {"fill": bands.colors, "shape-rendering": "crispEdges", "opacity": bands.opacity}
        elements = [Element("rect", {**strip, **paint}, show=bands.show)]
        shrink, show = crowding(area.h, 1.25 * size, marks)
        fitted = size * np.minimum(_LABELS / marks.widest, shrink)
        place = {"x": left + _WIDTH + 6, "y": area.y0 + area.h * (1 - marks.values) + 0.35 * fitted}
        elements += marks.labels.elements({**place, "font-size": fitted, "fill": C.grey}, show)
        if name:
            turned = {"transform": "rotate(-90)", "x": -(area.y0 + area.h / 2), "text-anchor": "middle"}
            turned["y"] = left + _WIDTH + 6 + fitted * marks.widest + (1.15 + name.above) * size
            turned["font-size"] = np.minimum(size, area.h / np.maximum(name.width, 0.1))
            elements.append(name.element(turned))
        return [Element("g", {"class": "colorbar"}, elements)]

    mark.draw(draw, clipped=False)
