"""Gradient descent from a dragged start: in a bowl, and on the loss of the smallest neural network."""

from typing import Any

import numpy as np
from drawing import SIZE, Array

import ldk
from fitting.shared import DATA, FIT, HANDLE, LEVELS, MODEL
from ldk import C, fmt
from ldk.plot import Panel

CURVATURES = 1, 10
BOWL_STEPS, NETWORK_STEPS, NETWORK_RATE = 30, 80, 0.25
INPUTS = np.linspace(-2, 2, 10)
TARGETS = 1.5 * np.tanh(1.2 * INPUTS)


def start(low: float, high: float, value: float, label: str) -> Any:
    return ldk.slider(low, high, step=0.05, value=value, label=label, shown=False)


def trail(p: Panel, first: list[Any], second: list[Any]) -> None:
    p.path(first, second, stroke=MODEL, stroke_width=2.5)
    p.dot(first, second, 4, fill=MODEL)


def bowl_loss(w1: Any, w2: Any) -> Any:
    return (CURVATURES[0] * w1**2 + CURVATURES[1] * w2**2) / 2


@ldk.figure(
    rate=ldk.slider(0.01, 0.22, step=0.01, value=0.04, label=r"Learning rate $\eta$"),
    momentum=ldk.slider(0, 0.9, step=0.05, value=0, label=r"Momentum $\beta$"),
    w1=start(-5, 5, -4.5, "Start $w_1$"),
    w2=start(-3, 3, 2, "Start $w_2$"),
)
def bowl(rate: float, momentum: float, w1: float, w2: float) -> dict[str, Any]:
    """Thirty steps down a narrow bowl. A small rate crawls along its floor, and a large one bounces out."""
    first, second, move1, move2 = [w1], [w2], 0.0, 0.0
    for _ in range(BOWL_STEPS):
        move1 = momentum * move1 - rate * CURVATURES[0] * first[-1]
        move2 = momentum * move2 - rate * CURVATURES[1] * second[-1]
        first.append(first[-1] + move1)
        second.append(second[-1] + move2)

    chart, p = ldk.single(*SIZE, xdom=(-5, 5), ydom=(-3, 3), aspect="equal", xlab="$w_1$", ylab="$w_2$")
    across, up = np.linspace(-5, 5, 81), np.linspace(-3, 3, 81)
    p.contour(bowl_loss(across, up[:, None]), across, up, levels=np.arange(1, 11) ** 2 / 2, **LEVELS)
    p.dot(0, 0, 9, marker="cross", fill=C.ink)
    trail(p, first, second)
    p.dot(w1, w2, 9, drag=["w1", "w2"], **HANDLE)
    before, after = bowl_loss(w1, w2), bowl_loss(first[-1], second[-1])
    p.header(
        f"loss {fmt(before, 1)} at the start, {fmt(after, 4 if after < 10 else 0)} after {BOWL_STEPS} steps"
    )
    return {
        "chart": chart,
        "flat": fmt(1 - rate * CURVATURES[0]),
        "steep": fmt(1 - rate * CURVATURES[1]),
    }


def network_loss(inner: Array, outer: Array) -> Array:
    loss: Array = np.mean((outer[..., None] * np.tanh(inner[..., None] * INPUTS) - TARGETS) ** 2, axis=-1)
    return loss


@ldk.figure(u=start(-3, 3, -1.5, "Start $u$"), v=start(-3, 3, 2.5, "Start $v$"))
def network(u: float, v: float) -> dict[str, Any]:
    """A network of one unit has two equally good minima, with a saddle between them. The start picks one."""
    inner, outer = [u], [v]
    for _ in range(NETWORK_STEPS):
        hidden = np.tanh(inner[-1] * INPUTS)
        errors = outer[-1] * hidden - TARGETS
        inner.append(inner[-1] - NETWORK_RATE * 2 * outer[-1] * np.mean(errors * (1 - hidden**2) * INPUTS))
        outer.append(outer[-1] - NETWORK_RATE * 2 * np.mean(errors * hidden))

    chart = ldk.chart(*SIZE)
    p = chart.panel(w=530, xdom=(-3, 3), ydom=(-3, 3), xlab="$u$", ylab="$v$")
    grid = np.linspace(-3, 3, 61)
    levels = [0.02, 0.1, 0.3, 0.7, 1.2, 2, 3.5, 6, 9, 12]
    p.contour(network_loss(grid[None, :], grid[:, None]), grid, grid, levels=levels, **LEVELS)
    p.dot([1.2, -1.2], [1.5, -1.5], 9, marker="cross", fill=C.ink)
    trail(p, inner, outer)
    p.dot(u, v, 9, drag=["u", "v"], **HANDLE)
    p.header("the loss")

    fit = chart.panel(left=530, xdom=(-2.2, 2.2), ydom=(-3, 3), xlab="$x$", font_size=20)
    x = np.linspace(-2.2, 2.2, 61)
    fit.path(x, v * np.tanh(u * x), stroke=HANDLE["fill"], stroke_width=2.5)
    fit.path(x, outer[-1] * np.tanh(inner[-1] * x), **FIT)
    fit.dot(INPUTS, TARGETS, 6, **DATA)
    fit.header("first and last fit")
    return {"chart": chart, "inner": fmt(inner[-1]), "outer": fmt(outer[-1])}
