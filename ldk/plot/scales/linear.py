"""The linear scale. The other scales derive from it, and override what differs."""

from typing import Any

import numpy as np

from ldk.plot import data
from ldk.plot.scales.ticks import Ticks, default_labels, given_spec, linear_ticks
from ldk.plot.values import Floats, Numbers


class Linear:
    # A domain lies above this, and is centred on `unit` if there is no data.
    floor, unit = -np.inf, 0.0

    def positions(self, name: str, values: Floats, grow: bool) -> Floats:
        """An author's values, as `data.read` gives them, as numbers along the axis."""
        if data.is_text(values):
            raise ValueError(f"{name} holds text, but its axis is numeric")
        return values

    def forward(self, values: data.N) -> data.N:
        """Positions as numbers that are evenly spaced on the page."""
        return values

    def backward(self, values: Floats) -> Floats:
        return values

    def rate(self, values: Floats) -> Numbers:
        """The derivative of `forward`."""
        return 1.0

    def widened(self, low: float, high: float) -> tuple[float, float]:
        return data.widened(low, high, self.unit)

    def slack(self, low: float, high: float) -> tuple[Numbers, Numbers]:
        """How far rounding may put a value below and above a domain."""
        slack = (high - low) * 1e-8 + np.abs(high) * 1e-15
        return slack, slack

    def ticks(self, low: float, high: float, count: int, least_step: float | None) -> Ticks:
        return linear_ticks(low, high, count, least_step=least_step)

    def stops(self, low: float, high: float, ticks: Ticks) -> Floats:
        """The round values that a fitted domain may snap to."""
        return ticks.values

    def item(self, value: Numbers) -> object:
        """A tick, as the author's own format gets it."""
        return value

    def labels(self, values: Floats, spec: str | None) -> Any:
        """`spec` is that of the scale's own ticks, and None for the author's."""
        return default_labels(values, given_spec(values) if spec is None else spec)
