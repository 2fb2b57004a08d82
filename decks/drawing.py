"""What the lectures draw alike: curves, their colours and their grids."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import ldk
from ldk import C, stats
from ldk.plot import Chart, Panel

Array: TypeAlias = NDArray[Any]
Curve: TypeAlias = tuple[Array, Array]
Parts: TypeAlias = dict[str, Any]

# A live figure stands beside its controls, and a wide one has the slide to itself.
SIZE = (820, 540)
WIDE = 1160
# Small panels would otherwise get smaller text than their neighbours.
TEXT = 20

PRIOR, LIKELIHOOD, POSTERIOR = C.blue, C.orange, C.pink
DASHED = "8 6"
GUIDE: dict[str, Any] = {"stroke": C.axis, "stroke_width": 1.6, "stroke_dasharray": "5 5"}
RINGED: dict[str, Any] = {"stroke": "white", "stroke_width": 2}

Z = np.linspace(-4.5, 4.5, 91)
BELL = stats.dnorm(Z)
CROWDED = np.sin(np.linspace(0, np.pi / 2, 141)) ** 2
# How near a beta's grid comes to 0 and 1, where the density may be infinite.
EDGE = 1e-7


def successes(share: float, n: int) -> int:
    return int(np.floor(share * n + 0.5))


def normal_curve(mean: float, sd: float) -> Curve:
    """A normal density on a grid that follows it, so that a narrow one is as smooth as a wide one."""
    return mean + sd * Z, BELL / sd


def beta_curve(a: float, b: float) -> Curve:
    """A beta density on a grid that follows it, and is finest at its ends, where it may be steep."""
    total = np.add(a, b)
    mean = a / total
    reach = 7 * np.sqrt(mean * (1 - mean) / (total + 1))
    low, high = max(mean - reach, 0), min(mean + reach, 1)
    theta = np.clip(np.concatenate([[0], low + (high - low) * CROWDED, [1]]), EDGE, 1 - EDGE)
    return theta, stats.dbeta(theta, a, b)


def density_plot(xlab: str, xdom: tuple[float, float], top: float | None = None) -> tuple[Chart, Panel]:
    return ldk.single(*SIZE, xdom=xdom, ydom=(0, top), xlab=xlab, ylab="density", ny=4)


def solid(p: Panel, curve: Curve, colour: str, label: str | None = None) -> None:
    """A density with the area under it tinted."""
    p.fill(*curve, fill=ldk.alpha(colour, 0.18))
    p.path(*curve, stroke=colour, stroke_width=3.5, label=label)


def dashed(p: Panel, curve: Curve, colour: str, label: str | None = None) -> None:
    p.path(*curve, stroke=colour, stroke_width=2.5, stroke_dasharray=DASHED, label=label)


def backdrop(p: Panel, curve: Curve, height: float) -> None:
    """A likelihood has no scale of its own, so it is drawn as tall as what it is compared with."""
    x, y = curve
    p.fill(x, y * (height / y.max()), fill=ldk.alpha(C.grey, 0.18), label="likelihood (scaled)")


def headers(p: Panel, finding: str, detail: str, colour: str = C.ink) -> None:
    p.header(finding, line=1, fill=colour)
    p.header(detail, fill=C.grey, weight="normal", size=TEXT)
