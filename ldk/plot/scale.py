"""From data values to pixels."""

from typing import Any, NamedTuple

import numpy as np

from ldk.plot.formats import choose
from ldk.plot.ticks import Ticks

# In pixels. A point that is on an edge but for rounding counts as inside.
_TOLERANCE = 0.0123


class Domain(NamedTuple):
    low: Any
    high: Any
    # The round numbers that an omitted domain snapped to.
    grid: Ticks | None = None


class Scale:
    """Maps a domain to the pixels from `start` to `end`."""

    def __init__(self, domain: Domain, log: bool, start: Any, end: Any) -> None:
        self.log, self.start, self.end = log, start, end
        self._origin = np.log(domain.low) if log else domain.low
        self._slope = (end - start) / ((np.log(domain.high) if log else domain.high) - self._origin)
        self._least, self._greatest = np.minimum(start, end), np.maximum(start, end)

    def __call__(self, values: Any) -> Any:
        return ((np.log(values) if self.log else values) - self._origin) * self._slope + self.start

    def clamped(self, values: Any) -> Any:
        """Pixels cut off at the ends, so that a bar from zero starts at the foot of a log axis."""
        pixels = self(np.maximum(values, 0.0) if self.log else values)
        return np.minimum(np.maximum(pixels, self._least), self._greatest)

    def reaching(self, values: Any) -> Any:
        """Pixels, with a zero on a log axis put at its foot, where a stem should start."""
        return choose(values == 0, self.start, self(values)) if self.log else self(values)

    def covers(self, pixels: Any) -> Any:
        return (pixels >= self._least - _TOLERANCE) & (pixels <= self._greatest + _TOLERANCE)
