"""Box plots, after Tukey."""

from typing import Any

import numpy as np

from ldk.plot import data
from ldk.plot.dates import in_days
from ldk.plot.layout.frame import Frame
from ldk.plot.marks.bars import spacing, width_scale
from ldk.plot.marks.mark import Channels, Mark, declare
from ldk.plot.scene import Element
from ldk.plot.values import Data, Floats, Numbers, Option, as_array

MOST_BOXES = 200
_SHARE_FILLED = 0.55
# How far a whisker may reach, in heights of its box.
_REACH = 1.5


@declare(Channels(x="group", y="values", key="rect", sets_ticks=True, grouped=False))
def box(
    mark: Mark,
    /,
    group: Data,
    values: Data,
    *,
    horizontal: bool = False,
    width: Option = None,
    offset: float = 0,
    **attrs: Option,
) -> None:
    """A box for each group: its quartiles, whiskers to the last values within reach, and dots beyond."""
    style = mark.read_style(attrs, stroke_width=2)
    style.setdefault("stroke", style["fill"])
    mark.fade(attrs)
    group, values = _long_form(group, values)
    sample = np.atleast_1d(data.numbers("values in box()", values))
    across, along = (mark.y, mark.x) if horizontal else (mark.x, mark.y)
    groups = np.broadcast_to(mark.read({"values": sample}, bool(horizontal), group=group)[0], sample.shape)
    places = np.unique(groups[np.isfinite(groups)])
    if len(places) > MOST_BOXES:
        raise ValueError(f"box() may have {MOST_BOXES} groups, not {len(places)}: the groups come first")
    if not len(places):
        return
    mark.check_lengths({"groups": places, **style})
    sample = np.where(np.isfinite(sample), sample, np.nan)
    members = [sample[groups == place] for place in places]
    low, q1, median, q3, high = np.stack([_summary(each) for each in members], axis=1)
    owners = np.repeat(np.arange(len(places)), [len(each) for each in members])
    sample = np.concatenate(members)
    outliers = np.where((sample < low[owners]) | (sample > high[owners]), sample, np.nan)
    scale = width_scale(across, width)
    at = scale.forward(places + in_days(offset))
    gap = 1.0 if across.categories else spacing(scale.forward(places))
    half = (_SHARE_FILLED * gap if width is None else data.numbers("width", in_days(width))) / 2

    def aside(distance: Numbers) -> tuple[Floats, Floats]:
        return scale.backward(at - distance), scale.backward(at + distance)

    across.snaps = False
    across.include(*aside(half / _SHARE_FILLED))
    across.space_ticks(gap)
    along.include(sample)

    def boxes(frame: Frame) -> list[Element]:
        to_across, to_along = (frame.y, frame.x) if horizontal else (frame.x, frame.y)

        def line(reach: Any, start: Floats, end: Floats, **more: Any) -> Element:
            names = ("y1", "y2", "x1", "x2") if horizontal else ("x1", "x2", "y1", "y2")
            ends = (*map(to_across, aside(reach)), to_along(start), to_along(end))
            return Element("line", {**dict(zip(names, ends, strict=True)), **style, **more})

        sides = (q1, q3, *aside(half)) if horizontal else (*aside(half), q1, q3)
        whiskers = [line(0, low, q1), line(0, q3, high), line(half / 2, low, low), line(half / 2, high, high)]
        middle = line(half, median, median, **{"stroke-width": 2 * style["stroke-width"]})
        return [*whiskers, Element("rect", {**frame.rectangles(*sides), **style}), middle]

    def dots(frame: Frame) -> list[Element]:
        centres = scale.backward(at)[owners]
        x, y = (outliers, centres) if horizontal else (centres, outliers)
        cx, cy = frame.x(x), frame.y(y)
        own = {name: value[owners] if np.ndim(value) else value for name, value in style.items()}
        return [Element("circle", {"cx": cx, "cy": cy, "r": 3.5, **own}, show=frame.covers(cx, cy))]

    mark.draw(boxes)
    mark.draw(dots, clipped=False)


def _long_form(group: Any, values: Any) -> tuple[Any, Any]:
    """A sample for each group, as a group for each value."""
    group, values = data.listed(group), data.listed(values)
    if not np.iterable(values) or not np.ndim(first := next(iter(values), 0)):
        return group, values
    samples = [as_array(sample) for sample in values]
    if np.ndim(first) != 1 or np.shape(group) != (len(samples),):
        raise ValueError(f"box() needs a group for each value, or for each of the {len(samples)} samples")
    return np.repeat(group, [len(sample) for sample in samples]), np.concatenate(samples)


def _summary(values: Floats) -> Floats:
    """The ends of the whiskers, around the quartiles. NaN sorts last, and is not counted."""
    ordered, last = np.sort(values), np.maximum(np.isfinite(values).sum() - 1, 0)
    place = last * np.array([0.25, 0.5, 0.75])
    below, above = (np.take(ordered, rank.astype(int)) for rank in (np.floor(place), np.ceil(place)))
    q1, median, q3 = below + (above - below) * (place - np.floor(place))
    reach = (_REACH + 1e-9) * (q3 - q1)
    low, high = (
        np.where(values >= q1 - reach, values, np.inf),
        np.where(values <= q3 + reach, values, -np.inf),
    )
    return np.stack([np.minimum(low.min(), q1), q1, median, q3, np.maximum(high.max(), q3)])
