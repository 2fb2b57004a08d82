"""Legends and colour bars."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib import colors, dates, ticker
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.contour import ContourSet
from matplotlib.lines import Line2D
from matplotlib.offsetbox import DrawingArea
from matplotlib.patches import Patch

from ldk.live.artists.fields import contour_style
from ldk.live.artists.lines import Marker, line_marker, line_style
from ldk.live.artists.paints import collection_style, color_range, colors_at, patch_style, shares, style_at
from ldk.live.artists.placeholders import Unread, actual
from ldk.live.artists.scales import has_plain_ticks, tick_texts
from ldk.live.artists.texts import words
from ldk.plot import data
from ldk.plot.layout.legend import Entry, Key
from ldk.plot.marks.colorbar import Bands, color_bar
from ldk.plot.marks.mark import Channels, Mark, Surface
from ldk.plot.scales.axis import Axis, TickMarks
from ldk.plot.scales.ticks import default_labels
from ldk.plot.scene import Element
from ldk.plot.text.label import Label, Labels

_SHADES = 64


class _Sample(NamedTuple):
    """Serves as a legend's `Key`."""

    draw: Callable[[float, float, float], Element]
    step: int = 0


def _marker_key(marker: Marker, size: Any, style: dict[str, Any]) -> _Sample:
    return _Sample(
        lambda x, y, em: marker.draw(
            np.stack([x + 0.75 * em]), np.stack([y]), np.minimum(size, 1.5 * em), style
        )
    )


def _keys(handle: Any, scale: float) -> list[Any]:
    if not handle.get_visible():
        return []
    if getattr(handle, "get_hatch", lambda: None)():
        raise Unread("hatching")
    if isinstance(handle, Line2D):
        line, marker = line_style(handle), line_marker(handle, scale)
        return [*([Key("line", line)] if line else []), *([_marker_key(*marker)] if marker else [])]
    if isinstance(handle, Patch):
        return [Key("rect", patch_style(handle))]
    style = style_at(collection_style(handle, 1), 0)
    if isinstance(handle, PathCollection):
        size = np.maximum(scale * np.sqrt(actual(handle.get_sizes()[0])), 6)
        return [_marker_key(Marker(handle.get_paths()[0]), size, style)]
    return [Key("line", style)]


def _samples(box: Any) -> list[Any]:
    """The artists of one entry. Error bars show as their line and marker, if they have either."""
    artists = box.get_children()
    if not any(isinstance(each, LineCollection) for each in artists):
        return list(artists)
    lines = [each for each in artists if isinstance(each, Line2D) and each.get_marker() not in ("_", "|")]
    return [line for line in lines if line_style(line) or line._marker] or artists[:1]


def legend_entries(legend: Any, scale: float) -> list[Entry]:
    rows: list[Any] = [(legend.get_title(), [])] if legend.get_title().get_text() else []
    rows += zip(legend.get_texts(), map(_samples, legend.findobj(DrawingArea)), strict=True)
    blank = [Key("rect", {"fill": "none"})]
    return [
        Entry(Label(words(text.get_text())), [key for each in samples for key in _keys(each, scale)] or blank)
        for text, samples in rows
    ]


def _steps(contours: Any) -> tuple[Bands, TickMarks]:
    levels, style = actual(contours.levels), contour_style(contours)
    used, filled, (low, high) = np.isfinite(levels), int(contours.filled), data.finite_extent(levels)
    ranks, slots = np.arange(len(levels)), np.maximum(used.sum() - filled, 1)
    paint, below = style["fill" if filled else "stroke"], int(filled and contours.extend in ("min", "both"))
    paint = paint[below : below + len(levels) - filled] if np.ndim(paint) else paint
    bands = Bands(1 - (ranks[: len(levels) - filled] + 1) / slots, 1 / slots, paint, used[filled:])
    round_levels = np.where(abs(levels) > (high - low) * 1e-9, levels, 0.0)
    labels = Labels(default_labels(round_levels, ".4g"))
    widest = np.where(used, labels.widths, 0.0).max()
    return bands, TickMarks((ranks + (0 if filled else 0.5)) / slots, used, labels, widest)


def _ramp(mappable: Any, axis: Any) -> tuple[Bands, TickMarks]:
    count = min(mappable.cmap.N, _SHADES)
    tops = np.arange(count) / count
    if type(mappable.norm) in (colors.BoundaryNorm, colors.NoNorm):
        raise Unread("a colour bar of given steps")
    options = {"zdom": color_range(mappable), "zlog": type(mappable.norm) is colors.LogNorm}
    if not has_plain_ticks(axis) or isinstance(axis.get_major_locator(), dates.DateLocator):
        options["zticks"] = tick_texts(axis)
    scale = Axis((0, "z"), options, 5)
    marks = scale.tick_marks(scale.domain())
    bands = Bands(tops, 1 / count, colors_at(mappable, 1 - (tops + 0.5 / count))[0])
    return bands, marks._replace(values=shares(mappable, marks.values))


class _Scheme:
    """What `paints` asks of an artist, for a colour bar that has none."""

    def __init__(self, bar: Any) -> None:
        self.cmap, self.norm, self.colorbar, self.get_alpha = bar.cmap, bar.norm, bar, lambda: None


def add_color_bar(panel: Surface, bar: Any) -> None:
    axis = bar.ax.yaxis if bar.orientation == "vertical" else bar.ax.xaxis
    if isinstance(bar.mappable, ContourSet):
        if not isinstance(axis.get_major_formatter(), ticker.ScalarFormatter | ticker.LogFormatter):
            raise Unread("a colour bar of contours with its own labels")
        bands, marks = _steps(bar.mappable)
    elif bar.boundaries is not None or bar.lines:
        raise Unread("a colour bar with steps or lines")
    else:
        bands, marks = _ramp(_Scheme(bar), axis)
    title = " ".join(filter(None, [bar.ax.get_title(), bar.ax.get_xlabel(), bar.ax.get_ylabel()]))
    mark = Mark("colorbar", Channels(), panel, None, 0)
    color_bar(mark, bands, marks, words(title) if title else None)
    if (alpha := bar.alpha) is not None and alpha < 1:
        layer = panel.layers[-1]
        panel.layers[-1] = layer._replace(draw=lambda frame: _faded(layer.draw(frame), alpha))


def _faded(elements: list[Element], alpha: float) -> list[Element]:
    elements[0].children[0].attrs["fill-opacity"] = alpha
    return elements
