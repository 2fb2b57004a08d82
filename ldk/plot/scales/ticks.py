"""Tick positions and labels. Axes move with sliders, so ticks are a fixed-length array to be masked."""

import string
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ldk.plot.text.formats import number_spec, short_exponent, true_minus
from ldk.plot.values import Data, Floats, Numbers, choose, format_value, join, replace

# Keeps round numbers off the boundaries, where the last bit of a logarithm would decide.
SLACK = 1e-9
Format = str | Callable[[Any], Data]


class Ticks(NamedTuple):
    """Ascending round `values` that reach past both ends of a range, and the `spec` to format them."""

    values: Floats
    spec: str


def _exponent(value: Numbers | np.floating) -> Any:
    return np.floor(np.log10(value) + SLACK)


def _shifted(digits: Numbers, exponent: Numbers) -> Any:
    """digits × 10^exponent. Dividing by an exact power gives 0.3 where multiplying would not."""
    return digits * np.rint(10.0 ** np.maximum(exponent, 0)) / np.rint(10.0 ** np.maximum(-exponent, 0))


def leading_digits(values: Floats) -> tuple[Floats, Floats]:
    """2.5 and -6 for 2.5e-6."""
    exponent = _exponent(values)
    return _shifted(values, -exponent), exponent


def _spec(largest: float, last_place: float) -> Any:
    """Equal decimals down to the digit at 10^last_place, with exponents for tiny and huge numbers."""
    first_place = _exponent(largest)
    digits = first_place - last_place
    scientific = (first_place < -3) | ((first_place >= 6) & (last_place >= 4))
    # Adding zero turns -0 into 0.
    decimals = np.fmin(np.fmax(choose(scientific, digits, -last_place), 0), 17) + 0.0
    return choose(scientific, number_spec(decimals, "e"), number_spec(decimals))


def linear_ticks(
    low: float, high: float, count: int, length: int = 0, least_step: float | None = None
) -> Ticks:
    """About `count` steps of 1, 2 or 5 times a power of ten."""
    rough = (high - low) / count
    if least_step is not None:
        rough = np.fmax(rough, np.minimum(least_step, high - low))
    exponent = _exponent(rough / 0.7)
    leading = rough / 10.0**exponent + SLACK
    digit = choose(leading < 1.5, 1.0, choose(leading < 3, 2.0, 5.0))
    first = np.floor(low / _shifted(digit, exponent) + SLACK)
    steps = first + np.arange(max(length, int(1.5 * count) + 3))
    return Ticks(_shifted(steps * digit, exponent), _spec(np.maximum(np.abs(low), np.abs(high)), exponent))


def log_ticks(low: float, high: float, count: int) -> Ticks:
    """Powers of ten: every few on a long axis, with 3 or 2 and 5 between them on a short one."""
    bottom, top = np.log10(low), np.log10(high)
    decades = top - bottom - SLACK
    per_decade = choose(decades > 2.2, 1.0, choose(decades > 1.1, 2.0, 3.0))
    stride = np.maximum(np.ceil(decades / (1.5 * count)), 1)
    index = np.arange(max(10, int(1.5 * count) + 3))
    decade = np.floor(index / per_decade)
    within = index - decade * per_decade
    digit = np.where(within == 2, 5.0, 1 + within * (4 - per_decade))
    values = _shifted(digit, (np.floor(bottom / stride + SLACK) + decade) * stride)
    spec = choose((bottom < -4.001) | (top > 5.001), ".0e", "g")
    # Too short a range may hold no such number, and is nearly linear.
    short = decades < 0.7
    even = linear_ticks(low, high, count, len(index))
    return Ticks(choose(short, even.values, values), choose(short, even.spec, spec))


def decades_around(low: float, high: float) -> Any:
    return _shifted(1.0, np.stack([_exponent(low), -_exponent(1 / high)]))


def given_spec(values: Floats) -> Any:
    """The fewest equal decimals that show all `values`, up to two digits past those of their spacing."""
    largest = np.abs(values).max()
    largest = choose(largest > 0, largest, 1.0)
    spacing = (np.max(values) - np.min(values)) / max(len(values) - 1, 1)
    coarsest = _exponent(choose(spacing > 0, spacing, largest))
    scaled = values[:, None] / 10.0 ** (coarsest - np.arange(5))
    inexact = np.sum(np.any(np.abs(scaled - np.rint(scaled)) > 1e-6, axis=0))
    return _spec(largest, coarsest - choose(inexact == 5, 2, inexact))


def default_labels(values: Floats, spec: str) -> Any:
    texts = replace(short_exponent(replace(format_value(values, spec), "e+00", "")), "e+", "e")
    zero = format_value(0.0, spec)
    return np.where(values == 0, choose(replace(zero, "e", "") == zero, zero, "0"), true_minus(texts))


def formatter(option: str, given: Format) -> Callable[[Any], Any]:
    """From a function, a format spec such as ".0%", or a template such as "{:.0f} kg"."""
    if callable(given):
        return given
    try:
        before, spec, after = _split_template(given) if "{" in given else ("", given, "")
        whole = spec.endswith("d")
        spec = spec[:-1] + ".0f" if whole else spec or "g"
        format(1.0, spec)
    except (TypeError, ValueError):
        raise ValueError(f"{option} must be a function or a format such as '.0%', not {given!r}") from None
    return lambda value: join(before, true_minus(format_value(value, spec)), after)


def _split_template(template: str) -> tuple[str, str, str]:
    (before, _, spec, _), *rest = string.Formatter().parse(template)
    if spec is None or any(field is not None for _, field, _, _ in rest):
        raise ValueError(template)
    return before, spec, "".join(text for text, *_ in rest)
