"""The category scale: names stand at 0, 1, 2… in order of appearance."""

import numpy as np

from ldk.plot import data
from ldk.plot.scales.linear import Linear
from ldk.plot.scales.ticks import Ticks
from ldk.plot.values import Floats


class Category(Linear):
    def __init__(self, option: str) -> None:
        self.names: dict[str, int] = {}
        self._option = option

    def positions(self, name: str, values: Floats, grow: bool) -> Floats:
        if not data.is_text(values):
            return values
        names = np.asarray(values, str)
        for category in dict.fromkeys(names[names != data.NO_NAME].tolist()):
            if category not in self.names and not grow:
                raise ValueError(f"{category!r} is not among the categories: list it in {self._option}")
            self.names.setdefault(category, len(self.names))
        return np.array([self.names.get(item, np.nan) for item in names.flat], float).reshape(names.shape)[()]

    def ticks(self, low: float, high: float, count: int, least_step: float | None) -> Ticks:
        return Ticks(np.arange(float(len(self.names))), "")

    def labels(self, values: Floats, spec: str | None) -> list[str]:
        names = list(self.names)
        return [names[round(value) % len(names)] for value in values]
