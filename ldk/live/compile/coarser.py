"""Finds round steps that leave some sliders few enough states."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ldk.live.controls import Control, Slider

_ROUND_FACTORS = (1, 2, 2.5, 4, 5)


class _Choice(NamedTuple):
    stops: int
    change: str = ""


def _is_whole(number: float) -> bool:
    return bool(abs(number - round(number)) < 1e-6)


def _round_steps(step: float) -> list[float]:
    """Ever larger multiples of `step`: round numbers, or where it divides none, round multiples."""
    ladder = [factor * 10.0**power for power in range(8) for factor in _ROUND_FACTORS]
    sizes = [size * 10.0 ** math.floor(math.log10(step)) for size in ladder]
    multiples = [size for size in sizes if size > 1.5 * step and _is_whole(size / step)]
    return multiples or [factor * step for factor in ladder[1:] if _is_whole(factor)]


def _choices(control: Control) -> list[_Choice]:
    """From the control as it is to the coarsest that it can be."""
    found = [_Choice(len(control))]
    if not isinstance(control, Slider):
        return found
    values = np.asarray(control.values, float)
    usual = float(f"{np.median(np.diff(values)):.9g}")
    # A widget's default and maximum may lie between its steps.
    if usual <= 0 or np.isclose(np.diff(values), usual, atol=0).sum() < max(2, len(values) - 4):
        counts = (len(values) >> halvings for halvings in range(1, len(values).bit_length() - 1))
        return found + [_Choice(count, f"{count} stops") for count in counts]
    for step in _round_steps(usual):
        start, end = (values[[control.default, -1]] - values[0]) / step
        if end < 2:
            break
        nearest = values[0] + min(round(start), int(end)) * step
        value = "" if _is_whole(start) else f", value={round(nearest, 12):.12g}"
        found.append(_Choice(int(end + 1e-6) + 1 + (not _is_whole(end)), f"step={step:.12g}{value}"))
    return found


def coarser_steps(controls: Mapping[str, Control], most: float) -> str | None:
    """Changes that leave at most so many states. Whichever slider has the most stops gives way first."""
    choices = {name: _choices(control) for name, control in controls.items()}
    while (states := math.prod(left[0].stops for left in choices.values())) > most:
        if not (coarsenable := [left for left in choices.values() if len(left) > 1]):
            return None
        max(coarsenable, key=lambda left: left[0].stops).pop(0)
    changes = [f"{name} with {left[0].change}" for name, left in choices.items() if left[0].change]
    return f"{'; '.join(changes)} (at most {states:,} states)" if changes else None
