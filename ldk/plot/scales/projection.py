"""From positions along an axis to pixels."""

from typing import Any, NamedTuple

import numpy as np

from ldk.plot.data import N
from ldk.plot.scales.linear import Linear
from ldk.plot.scales.ticks import Ticks
from ldk.plot.values import Floats, Numbers, choose

# In pixels. A point that is on an edge but for rounding counts as inside.
_TOLERANCE = 0.0123


class Domain(NamedTuple):
    low: float
    high: float
    # The round numbers that an omitted domain snapped to.
    grid: Ticks | None = None


class Projection:
    """Maps a domain to the pixels from `start` to `end`."""

    def __init__(self, scale: Linear, domain: Domain, start: float, end: float) -> None:
        self.scale, self.start, self.end = scale, start, end
        self.has_floor = scale.floor > -np.inf
        self._origin = scale.forward(domain.low)
        self._slope = (end - start) / (scale.forward(domain.high) - self._origin)
        self._least, self._greatest = np.minimum(start, end), np.maximum(start, end)

    def __call__(self, values: N) -> N:
        return (self.scale.forward(values) - self._origin) * self._slope + self.start

    def rate(self, values: Floats) -> Numbers:
        """Pixels to a unit."""
        return self.scale.rate(values) * self._slope

    def clamped(self, values: Floats) -> Floats:
        """Pixels cut off at the ends, so that a bar from zero starts at the foot of a log axis."""
        pixels = self(np.maximum(values, self.scale.floor) if self.has_floor else values)
        return np.minimum(np.maximum(pixels, self._least), self._greatest)

    def reaching(self, values: Floats) -> Floats:
        """Pixels, with a zero on a log axis put at its foot, where a stem should start."""
        pixels = self(values)
        return choose(values == self.scale.floor, self.start, pixels) if self.has_floor else pixels

    def covers(self, pixels: Floats) -> Any:
        return (pixels >= self._least - _TOLERANCE) & (pixels <= self._greatest + _TOLERANCE)
