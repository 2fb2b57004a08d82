"""The log scale."""

from typing import Any

import numpy as np

from ldk.plot import data
from ldk.plot.scales.linear import Linear
from ldk.plot.scales.ticks import Ticks, decades_around, default_labels, leading_digits, log_ticks
from ldk.plot.text.formats import power_of_ten
from ldk.plot.values import Floats, Numbers, format_value, replace


class Log(Linear):
    floor, unit = 0.0, 1.0

    def forward(self, values: data.N) -> data.N:
        return np.log(values)  # type: ignore[no-any-return,unused-ignore]

    def backward(self, values: Floats) -> Floats:
        return np.exp(values)

    def rate(self, values: Floats) -> Numbers:
        return 1 / values

    def slack(self, low: float, high: float) -> tuple[Numbers, Numbers]:
        share = np.minimum(high / low - 1, 1) * 1e-8 + 1e-15
        return low * share, high * share

    def ticks(self, low: float, high: float, count: int, least_step: float | None) -> Ticks:
        return log_ticks(low, high, count)

    def stops(self, low: float, high: float, ticks: Ticks) -> Floats:
        # Ticks may be many decades apart, which is too far to go.
        return np.concatenate([ticks.values, decades_around(low, high)])

    def labels(self, values: Floats, spec: str | None) -> Any:
        texts = default_labels(values, "g" if spec is None else spec)
        digits, exponent = leading_digits(values)
        powers = power_of_ten(format_value(digits, ".12g"), format_value(exponent, ".0f"))
        return np.where(replace(texts, "e", "") == texts, texts, powers)
