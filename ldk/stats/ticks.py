"""Round numbers within a range, for ticks and bin edges of your own."""

import math
from typing import NamedTuple

import numpy as np

from ldk.stats.generator import Floats

_MOST_TICKS = 1_000_000
# An end of the range that misses a round number only by rounding still gets its tick.
_SLACK = 1e-9


class Ticks(NamedTuple):
    ticks: Floats
    step: float


def _range(lo: float, hi: float) -> tuple[float, float]:
    lo, hi = float(lo), float(hi)
    if not 0 <= hi - lo < math.inf:
        raise ValueError(f"ticks need a finite range with lo at most hi, got {lo} to {hi}")
    return lo, hi


def _decimal(digits: int, exponent: int) -> float:
    """The float nearest to digits × 10^exponent: 0.3 where 3 * 0.1 is 0.30000000000000004."""
    return float(f"{digits}e{exponent}")


def nice(lo: float, hi: float, n: float = 5) -> Ticks:
    """Ticks that cut [lo, hi] into about n steps of 1, 2 or 5 times a power of ten."""
    lo, hi = _range(lo, hi)
    if not 0 < n <= _MOST_TICKS:
        raise ValueError(f"n must be above 0 and at most {_MOST_TICKS:,}, got {n}")
    rough = (hi - lo or abs(hi) or 1) / n
    exponent = math.floor(math.log10(rough))
    leading = rough / _decimal(1, exponent)
    digit = 1 if leading < 1.5 else 2 if leading < 3 else 5 if leading < 7 else 10
    step = _decimal(digit, exponent)
    nearby = (_decimal(i * digit, exponent) for i in range(math.floor(lo / step), math.ceil(hi / step) + 1))
    return Ticks(
        np.unique([tick for tick in nearby if lo - _SLACK * step <= tick <= hi + _SLACK * step]), step
    )


def log_ticks(lo: float, hi: float) -> Floats:
    """Ticks for a log axis: powers of ten, with multiples between them when the range is short."""
    lo, hi = _range(lo, hi)
    if lo <= 0:
        raise ValueError(f"a log axis needs a range above 0, got {lo} to {hi}")
    first, last = math.log10(lo), math.log10(hi)
    digits = (1,) if last - first > 2.2 else (1, 3) if last - first > 1.1 else (1, 2, 5)
    exponents = range(math.floor(first), math.ceil(last) + 1)
    nearby = (_decimal(digit, exponent) for exponent in exponents for digit in digits)
    ticks = [tick for tick in nearby if lo * (1 - _SLACK) <= tick <= hi * (1 + _SLACK)]
    # A range this narrow is close to linear.
    return np.array(ticks) if len(ticks) > 1 else nice(lo, hi).ticks
