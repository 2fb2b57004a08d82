"""What a 2 × 2 matrix does to the plane, and what two features that are alike do to the loss."""

from typing import Any

import numpy as np
from drawing import GUIDE, SIZE

import ldk
from fitting.shared import HANDLE, LEVELS, MODEL, RIVAL
from ldk import C, fmt

BEST = 1.0, 1.0


def entry(value: float, label: str) -> Any:
    return ldk.slider(-3, 3, step=0.1, value=value, label=label, shown=False)


def factor(value: float) -> str:
    """As it is written in a product."""
    return f"({fmt(value, 1)})" if value < 0 else fmt(value, 1)


@ldk.figure(a=entry(2, "$a$"), b=entry(0.5, "$b$"), c=entry(0.5, "$c$"), d=entry(1.5, "$d$"))
def determinant(a: float, b: float, c: float, d: float) -> dict[str, Any]:
    """The columns of a matrix as two arrows. The area of their parallelogram is its determinant."""
    # Entries have one decimal, so this has two, and a zero is exact.
    det = np.rint(100 * (a * d - b * c)) / 100

    chart, p = ldk.single(700, SIZE[1], xdom=(-4, 4), ydom=(-3.2, 3.2), aspect="equal", nx=8, ny=6)
    lines, faint = np.arange(-12, 13), {"stroke": ldk.alpha(C.grey, 0.22), "stroke_width": 1.2}
    p.seg(lines * a - 12 * b, lines * c - 12 * d, lines * a + 12 * b, lines * c + 12 * d, **faint)
    p.seg(lines * b - 12 * a, lines * d - 12 * c, lines * b + 12 * a, lines * d + 12 * c, **faint)
    p.polygon([0, a, a + b, b], [0, c, c + d, d], fill=ldk.alpha(C.green if det > 0 else C.orange, 0.3))
    p.path([0, 1, 1, 0, 0], [0, 0, 1, 1, 0], label="unit square", **GUIDE)
    p.arrow(0, 0, a, c, head=9, color=MODEL, lw=4, label="first column", drag=["a", "c"])
    p.arrow(0, 0, b, d, head=9, color=RIVAL, lw=4, label="second column", drag=["b", "d"])
    p.legend()
    return {
        "chart": chart,
        "worked": f"= {factor(a)} × {factor(d)} − {factor(b)} × {factor(c)}",
        "det": fmt(det),
        "effect": "is flattened." if det == 0 else "keeps its face up." if det > 0 else "is turned over.",
    }


@ldk.figure(
    rho=ldk.slider(0, 0.99, step=0.01, value=0, label=r"Correlation $\rho$"),
    w1=ldk.slider(-2, 4, step=0.05, value=3, label="$w_1$", shown=False),
    w2=ldk.slider(-1.5, 3.5, step=0.05, value=-1, label="$w_2$", shown=False),
)
def valley(rho: float, w1: float, w2: float) -> dict[str, Any]:
    """As two features grow alike, the round bowl of the loss stretches into a valley with a flat floor."""
    chart, p = ldk.single(
        700, SIZE[1], xdom=(-2, 4), ydom=(-1.5, 3.5), aspect="equal", xlab="$w_1$", ylab="$w_2$"
    )
    turn = np.linspace(0, 2 * np.pi, 121)
    steep, flat = np.cos(turn) / np.sqrt(1 + rho), np.sin(turn) / np.sqrt(1 - rho)
    for radius in 0.35 * np.arange(1, 11):
        p.path(
            BEST[0] + radius * (steep + flat), BEST[1] + radius * (steep - flat), color=LEVELS["color"], lw=2
        )
    p.dot(*BEST, 9, marker="cross", fill=C.ink, label="best weights")
    p.dot(w1, w2, 9, drag=["w1", "w2"], label="your weights", **HANDLE)
    p.legend()
    u, v = w1 - BEST[0], w2 - BEST[1]
    return {
        "chart": chart,
        "det": fmt(1 - rho**2, 3),
        "excess": fmt(u**2 + 2 * rho * u * v + v**2),
        "inflation": fmt(1 / (1 - rho**2), 1),
    }
