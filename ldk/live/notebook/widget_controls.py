"""The controls that have the stops, default, label and read-out of an ipywidgets widget."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import ipywidgets as widgets
import numpy as np

from ldk.live.controls import MOST_LISTED_STOPS, Control, Select, Slider, SlidingSelect, slider, toggle

_RANGES = (widgets.IntRangeSlider, widgets.FloatRangeSlider, widgets.SelectionRangeSlider)
_WHOLE = (widgets.IntSlider, widgets.IntRangeSlider, widgets.BoundedIntText, widgets.Play)
_DECIMAL = (widgets.FloatSlider, widgets.FloatRangeSlider, widgets.BoundedFloatText)
_SLIDING = (widgets.SelectionSlider, widgets.SelectionRangeSlider)
_MENUS = (widgets.Dropdown, widgets.RadioButtons, widgets.ToggleButtons, widgets.Select)
_SWITCHES = (widgets.Checkbox, widgets.ToggleButton)
_USUAL_STEP, _USUAL_FORMAT = 0.1, ".2f"


def has_stops(widget: object) -> bool:
    return isinstance(widget, (*_WHOLE, *_DECIMAL, widgets.FloatLogSlider, *_SLIDING, *_MENUS, *_SWITCHES))


def controls_of(widget: Any, label: str, play: bool) -> list[Control]:
    """One control, or one for each end of a range. There are none if the widget cannot move."""
    if widget.disabled:
        return []
    if isinstance(widget, _SWITCHES):
        return [toggle(bool(widget.value), label)]
    is_range = isinstance(widget, _RANGES)
    labels = [f"{label.rstrip(': ')}, {end}" for end in ("from", "to")] if is_range else [label]
    if isinstance(widget, (*_SLIDING, *_MENUS)):
        if not widget._options_labels:
            return []
        control, starts = _options(widget, play), widget.index if is_range else [widget.index or 0]
    else:
        defaults = widget.value if is_range else [widget.value]
        if widget.min == widget.max:
            return []
        control = _numbers(widget, defaults, play)
        starts = [int(np.argmin(np.abs(np.asarray(control.values) - value))) for value in defaults]
    return [replace(control, default=start, label=text) for start, text in zip(starts, labels, strict=True)]


def _options(widget: Any, play: bool) -> Control:
    labels, values = list(widget._options_labels), list(widget._options_values)
    if widget.index is None:  # a menu may start with nothing chosen
        labels, values = ["", *labels], [None, *values]
    if not isinstance(widget, _SLIDING) or len(values) == 1:
        return Select(values, 0, None, labels)
    kinds = set(map(type, values))
    if kinds in ({int}, {float}) and sorted(map(float, values), reverse=values[0] > values[-1]) == values:
        return Slider(np.array(values, float), 0, None, play, kinds == {int}, None, labels=labels)
    return SlidingSelect(values, 0, None, labels, play)


def _numbers(widget: Any, defaults: Sequence[float], play: bool) -> Slider:
    whole = isinstance(widget, _WHOLE)
    span = widget.max - widget.min
    unstated = 1 if whole else _USUAL_STEP if isinstance(widget, widgets.BoundedFloatText) else span / 100
    step = min(widget.step or unstated, span)
    even = slider(widget.min, widget.max, step, play=play)
    values = np.asarray(even.values)
    # A slider reaches its maximum, and starts at its value, even where no step lands on them.
    others = [] if isinstance(widget, widgets.Play | widgets.BoundedIntText) else [widget.max]
    if isinstance(widget, widgets.FloatLogSlider):
        values = np.array([widget.base**exponent for exponent in values.tolist()], float)
        even, others = replace(even, values=values, grid=None), [widget.base**widget.max]
    gap = 1e-9 * np.diff(values).min()
    between = {value for value in (*defaults, *others) if np.abs(values - value).min() > gap}
    if between:
        even = replace(even, values=np.union1d(values, list(between)), grid=None)
    return _with_format(replace(even, whole=whole), getattr(widget, "readout_format", ""))


def _with_format(control: Slider, spec: str) -> Slider:
    if not spec or (spec == "d" and control.whole):
        return control
    if control.grid and (fixed := re.fullmatch(r"\.(\d)f", spec)):
        first, step, decimals = control.grid
        if (more := int(fixed[1]) - decimals) >= 0:
            return replace(control, grid=(first * 10**more, step * 10**more, decimals + more))
    if control.grid and len(control) > MOST_LISTED_STOPS:
        return control
    try:
        labels = [_formatted(value, spec) for value in np.asarray(control.values).tolist()]
    except ValueError:  # one of the few formats that d3 has and Python has not
        return control
    # Nobody chose the usual format, so it gives way where it would hide the steps.
    hides_steps = spec == _USUAL_FORMAT and len(set(labels)) < len(labels) - 2
    return control if hides_steps else replace(control, labels=labels)


def _formatted(value: float, spec: str) -> str:
    """As d3-format writes it, which follows Python but for these few things."""
    currency, spec = "$" * ("$" in spec), spec.replace("$", "")
    if spec.endswith("d"):
        return currency + format(math.floor(value + 0.5), spec)
    if digits := re.fullmatch(r"\.(\d+)g", spec):
        exponent = int(f"{value:.{max(int(digits[1]) - 1, 0)}e}".partition("e")[2])
        is_plain = -7 < exponent < int(digits[1])
        spec = f".{int(digits[1]) - 1 - exponent}f" if is_plain else f".{int(digits[1]) - 1}e"
    return currency + re.sub(r"(?<=e[-+])0(?=\d)", "", format(value, spec))
