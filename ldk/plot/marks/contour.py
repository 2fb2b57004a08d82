"""Contours of a matrix: labelled lines, or filled bands."""

import operator
from typing import SupportsIndex

import numpy as np

from ldk.plot import data
from ldk.plot.color import C, Colors, Ramp
from ldk.plot.layout.frame import Frame
from ldk.plot.layout.inline_labels import label_places
from ldk.plot.marks.colorbar import Bands, color_bar, color_domain
from ldk.plot.marks.field import formatted, read_matrix, read_places, whole_opacity
from ldk.plot.marks.mark import Channels, Mark, declare
from ldk.plot.scales.axis import Axis, TickMarks
from ldk.plot.scales.projection import Domain
from ldk.plot.scales.ticks import Format, default_labels, linear_ticks
from ldk.plot.scene import Attributes, Element, Isolines
from ldk.plot.text.label import Labels
from ldk.plot.values import Data, Floats, Mask, Option, item_of, replace, require

MOST_LEVELS = 100


@declare(Channels(key="line", sets_ticks=True))
def contour(
    mark: Mark,
    /,
    z: Data,
    x: Option = None,
    y: Option = None,
    *,
    levels: Data = 8,
    filled: bool = False,
    labels: bool = True,
    fmt: Format | None = None,
    colors: Colors | None = None,
    zdom: Option = None,
    zlab: Option = None,
    colorbar: bool = True,
    **attrs: Option,
) -> None:
    """Lines along which z[i, j], at (x[j], y[i]), is at each of `levels`: a list, or about how many."""
    field = read_matrix(mark, z, least=2)
    ramp = Ramp("sequential" if colors is None else colors, strong=not filled)
    field = field + 0 * field  # an infinity becomes a gap
    xs, ys = _centres(mark, mark.x, x, field), _centres(mark, mark.y, y, field)
    domain = color_domain(field, ramp, zdom)
    # Keeps the levels off values that are equal to them but for the last bit.
    nudge = (domain.high - domain.low) * 1e-9
    marks = _levels(levels, domain, nudge, filled, fmt)
    values, used = marks.values, marks.show
    # Each band, or each line, has a colour and a slot in the colour bar.
    ranks, slots = np.arange(len(values)) - np.argmax(used), np.maximum(used.sum() - filled, 1)
    if ramp.is_centred or zdom is not None:
        shares = (np.clip(values, domain.low, domain.high) - domain.low) / (domain.high - domain.low)
        paint = ramp.color((shares[1:] + shares[:-1]) / 2 if filled else shares)
    else:
        paint = ramp.color((ranks[: len(values) - filled] + 0.5) / slots)
    if filled:
        mark.channels = mark.channels._replace(key="rect")
        mark.read_style(attrs, fill=paint, fill_rule="evenodd")
        floors, top = np.where(used[1:], values[:-1] - nudge, np.nan), [values[-1] + nudge]
        if not np.iterable(levels):
            # Only the author's own levels leave anything unfilled.
            floors, top = np.append(-np.inf, floors[1:]), []
        _bands(mark, field, xs, ys, floors, top)
    else:
        own = {} if colors is None else {"stroke": paint}
        mark.read_style(attrs, fill="none", stroke_width=2, stroke_linejoin="round", **own)
        _lines(mark, field, xs, ys, marks._replace(values=np.where(used, values - nudge, np.nan)), labels)
    mark.check_lengths({"levels": paint, **mark.style})
    if colorbar and (filled or (colors is not None and (zlab is not None or not labels))):
        tops = 1 - (ranks[: len(paint)] + 1) / slots
        bands = Bands(tops, 1 / slots, paint, used[int(filled) :], whole_opacity(mark.style))
        color_bar(mark, bands, marks._replace(values=(ranks + (0 if filled else 0.5)) / slots), zlab)


def _centres(mark: Mark, axis: Axis, given: Option, z: Floats) -> Floats:
    places = read_places(mark, axis, given, z)
    if len(places) > z.shape[axis is mark.x]:
        places = (places[1:] + places[:-1]) / 2
    axis.include(places)
    return places


def _levels(given: Data, domain: Domain, nudge: float, filled: bool, fmt: Format | None) -> TickMarks:
    """A fixed number of levels, of which some are used. Those of bands start at the first."""
    used: Mask
    if np.iterable(given):
        values, spec = data.numbers("levels", given), ".4g"
        if not 1 + filled <= len(values) <= MOST_LEVELS:
            raise ValueError(f"levels needs from {1 + filled} to {MOST_LEVELS} values, not {len(values)}")
        require(np.diff(values) > 0, "levels must increase")
        used = np.full(len(values), True)
    elif isinstance(given, SupportsIndex) and 1 <= operator.index(given) <= MOST_LEVELS:
        values, spec = linear_ticks(domain.low, domain.high, operator.index(given))
        below_top = values < domain.high - nudge
        used = (
            np.concatenate([[True], below_top[:-1]]) if filled else below_top & (values > domain.low + nudge)
        )
    else:
        raise ValueError(
            f"levels must be a list, such as [0.5], or a count from 1 to {MOST_LEVELS}, not {given!r}"
        )
    # The author's function never sees a level that is not used.
    labels = (
        Labels(replace(default_labels(values, spec), "inf", "∞"))
        if fmt is None
        else formatted(np.where(used, values, domain.low), fmt)
    )
    return TickMarks(values, used, labels, np.where(used, labels.widths, 0.0).max())


def _own(style: Attributes, index: int) -> Attributes:
    return {name: item_of(value, index) for name, value in style.items()}


def _bands(mark: Mark, z: Floats, xs: Floats, ys: Floats, floors: Floats, top: list[float]) -> None:
    """Each band is painted over those below it, which leaves no seams. So they fade only as a group."""
    style = dict(mark.style)
    opacity = style.pop("opacity", 1) * style.pop("fill-opacity", 1)

    def draw(frame: Frame) -> list[Element]:
        x, y = frame.x(xs), frame.y(ys)
        areas = [Isolines(z, x, y, np.stack([floor, *top]), closed=True) for floor in floors]
        paths = [
            Element("path", {"d": area, **_own(style, index)}, show=~np.isnan(floors[index]))
            for index, area in enumerate(areas)
        ]
        return [Element("g", {"opacity": opacity}, paths)]

    mark.draw(draw)


def _lines(mark: Mark, z: Floats, xs: Floats, ys: Floats, levels: TickMarks, labelled: bool) -> None:
    style, size = mark.style, 0.8 * mark.panel.font_size

    def draw(frame: Frame) -> list[Element]:
        x, y = frame.x(xs), frame.y(ys)
        lines = [Isolines(z, x, y, levels.values[index : index + 1]) for index in range(len(levels.values))]
        paths = [
            Element("path", {"d": line, **_own(style, index)}, show=levels.show[index])
            for index, line in enumerate(lines)
        ]
        if not labelled:
            return paths
        left, middle = label_places(frame, z, x, y, levels.values, (levels.widest + 0.4) * size, 1.2 * size)
        width = (levels.labels.widths + 0.3) * size
        plate = {"x": left - width / 2, "y": middle - 0.5 * size, "width": width, "height": size, "rx": 4}
        texts = levels.labels.elements({"x": left, "y": middle + 0.35 * size})
        lettering = {"class": "contour-labels", "font-size": size, "text-anchor": "middle", "fill": C.ink}
        return [*paths, Element("g", lettering, [Element("rect", {**plate, "fill": "#fff"}), *texts])]

    mark.draw(draw)
