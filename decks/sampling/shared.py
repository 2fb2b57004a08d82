"""What the figures of this lecture have in common."""

from typing import Any

import numpy as np
from drawing import DASHED, RINGED

from ldk import C, stats
from ldk.plot import Panel

Z95 = stats.qnorm(0.975)
# The usual method is orange, the better one blue, and what only a simulation knows is black.
NAIVE, SOUND = C.orange, C.blue
TRUTH: dict[str, Any] = {"stroke": C.ink, "stroke_width": 2.2, "stroke_dasharray": DASHED}

# The mean and standard deviation of each population that has them.
MOMENTS = {
    "normal": (0, 1),
    "uniform": (0.5, np.sqrt(1 / 12)),
    "exponential": (1, 1),
    "squared normal": (1, np.sqrt(2)),
}


def draw(population: str, runs: int, n: int, seed: int = 1) -> Any:
    """Samples as rows, in standard deviations from the mean. The Cauchy has neither, and stays as it is."""
    u, size = stats.rng(seed), (runs, n)
    match population:
        case "Cauchy":
            return u.cauchy(size)
        case "uniform":
            values = u(size)
        case "exponential":
            values = u.exp(size)
        case "squared normal":
            values = u.normal(size) ** 2
        case _:
            values = u.normal(size)
    mean, sd = MOMENTS[population]
    return (values - mean) / sd


def interval(p: Panel, name: str, centre: float, low: float, high: float, colour: str) -> None:
    """One row of a comparison of intervals."""
    p.errorbar(name, low, high, horizontal=True, cap=8, stroke=colour, stroke_width=4.5)
    p.dot(centre, name, 7, fill=colour, **RINGED)
