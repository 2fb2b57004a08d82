"""The numbers that matplotlib chooses and writes by itself: contour levels, formatted ticks, bars' labels."""

import functools
from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.container import BarContainer
from matplotlib.patches import Rectangle

from ldk.live.artists.backend import Wrappers
from ldk.live.artists.placeholders import Unread, actual, in_use, is_traced
from ldk.live.graph.nodes import minding_ties
from ldk.live.trace.numpy.text import format_builtin, format_percent, format_template
from ldk.live.trace.session import current
from ldk.plot.text.formats import number_spec
from ldk.plot.values import format_value, join, replace, require, take

# With fewer, matplotlib may take a smaller step, to have two ticks.
_LEAST_BINS = 4


@minding_ties(False)
def round_step(low: Any, high: Any, bins: int, digits: np.ndarray) -> Any:
    """That of a `MaxNLocator`, whose steps are `digits`, from 1 to 10, times a power of ten."""
    require(200 * (high - low) > abs(high + low), "the range is too narrow for traced ticks or levels")
    rough = (high - low) / bins
    steps = digits * 10 ** np.floor(np.log10(rough))
    return take(steps, np.minimum((steps < rough).sum(), len(steps) - 1))


def _as_template(text: Any) -> str:
    return in_use.get().for_text(format_builtin(text, "", "s")) if is_traced(text) else str(text)


def _tick_text(formatter: Any, span: Any, value: Any, place: Any) -> Any:
    if type(formatter) is ticker.FuncFormatter:
        return current().tracer.runtime.call(formatter.func, value, place)
    if type(formatter) is ticker.FormatStrFormatter:
        return format_percent(formatter.fmt, value)
    if type(formatter) is ticker.StrMethodFormatter:
        text = format_template(formatter.fmt, x=value, pos=place)
    else:
        fitting = np.clip(np.ceil(2 - np.log10(2 * formatter.convert_to_pct(span))), 0, 5) + 0.0
        spec = number_spec(fitting if formatter.decimals is None else formatter.decimals)
        text = join(format_value(formatter.convert_to_pct(value), spec), formatter.symbol)
    # Part by part, so that a dollar sign stays plain text.
    return join(*(replace(part, "-", formatter.fix_minus("-")) for part in getattr(text, "parts", [text])))


def formatted_ticks(axis: Any, low: Any, high: Any) -> tuple[Any, list[str]]:
    """matplotlib's ticks between traced limits, then spare ones at NaN, and the author's texts for them."""
    locator = axis.get_major_locator()
    bins = min(axis.get_tick_space(), 9) if locator._nbins == "auto" else locator._nbins
    if bins < _LEAST_BINS:
        raise Unread("formatted ticks on a short axis that moves")
    step = round_step(low, high, bins, locator._steps)
    first, last = np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9)
    ranks = first + np.arange(bins + 1)
    # A formatter sees no spare tick, for which it may have no answer. It counts from one below the limits.
    shown, start = np.minimum(ranks, last), np.floor(low / step + 1e-10)
    text = functools.partial(_tick_text, axis.get_major_formatter(), high - low)
    texts = [_as_template(text(rank * step + 0.0, (rank - start).astype(int))) for rank in shown]
    return np.where(ranks <= last, ranks * step, np.nan), texts


def _bounds(bars: Any) -> list[Any]:
    return list(map(actual, np.array([(*bar.get_xy(), bar.get_width(), bar.get_height()) for bar in bars]).T))


def bar_tips(bars: Any) -> tuple[Any, Any]:
    """The middle of the end of each."""
    x, y, w, h = _bounds(bars)
    return (x + w / 2, y + h) if bars.orientation == "vertical" else (x + w, y + h / 2)


def _bar_label(real: Any, axes: Axes, container: Any, labels: Any = None, **style: Any) -> Any:
    """The real one labels bars of a size of 1, and then its labels are moved."""
    if not len(container) or not is_traced(*(bounds := _bounds(container))):
        return real(axes, container, labels, **style)
    if container.errorbar or style.get("label_type") == "center":
        raise Unread("labels within bars that move, or above their error bars")
    (starts, values), form = bounds[container.orientation == "vertical" :: 2], style.get("fmt", "%g")
    require(values >= 0, "the label of a negative bar is on its other side")
    if labels is None:
        require(starts == 0, "releases of matplotlib label a stacked bar differently")
        call = current().tracer.runtime.call
        write = call if callable(form) else format_template if "{" in form else format_percent
        labels = [_as_template(write(form, value)) for value in values]
    units = [Rectangle((0, 0), 1, 1)] * len(container)
    plain = BarContainer(units, datavalues=np.ones(len(units)), orientation=container.orientation)
    notes = real(axes, plain, labels, **style)
    for note, end in zip(notes, in_use.get().for_numbers(np.column_stack(bar_tips(container))), strict=True):
        note.xy = tuple(end)
    return notes


RULES: Wrappers = {(Axes, "bar_label"): _bar_label}
