"""A straight line through ten points: fitted by hand, and pulled by an eleventh."""

from typing import Any

import numpy as np
from drawing import GUIDE, SIZE, Array

import ldk
from fitting.shared import DATA, FIT, HANDLE, MODEL, OTHER_FIT, line_through
from ldk import fmt

X = np.array([1.0, 1.6, 2.3, 3.1, 3.7, 4.4, 5.2, 5.8, 6.5, 7.4])
Y = np.array([2.6, 2.0, 3.7, 3.1, 4.7, 3.9, 5.6, 4.8, 6.4, 6.0])


def height(value: float, label: str) -> Any:
    return ldk.slider(0, 9, step=0.05, value=value, label=label, shown=False)


@ldk.figure(
    left=height(4.2, "Height at 0.5"),
    right=height(4.6, "Height at 9"),
    answer=ldk.toggle(label="Show the best line"),
)
def by_hand(left: float, right: float, answer: bool) -> dict[str, Any]:
    """A line with a handle at each end, and a square on each residual. The best line has the least area."""
    slope = (right - left) / 8.5
    intercept = left - 0.5 * slope
    residuals = Y - (intercept + slope * X)
    best_intercept, best_slope = line_through(X, Y)
    loss, least = np.mean(residuals**2), np.mean((Y - best_intercept - best_slope * X) ** 2)

    chart, p = ldk.single(*SIZE, xdom=(-1, 12), ydom=(0, 9), aspect="equal", xlab="$x$", ylab="$y$")
    ends = np.array([-1, 12])
    p.bar(X, X - residuals, Y, Y - residuals, fill=ldk.alpha(MODEL, 0.13), stroke=ldk.alpha(MODEL, 0.4))
    if answer:
        p.path(ends, best_intercept + best_slope * ends, **OTHER_FIT)
    p.path(ends, intercept + slope * ends, **FIT)
    p.dot(X, Y, 7, **DATA)
    p.dot([0.5, 9], [left, right], 9, drag=["left", "right"], **HANDLE)
    return {
        "chart": chart,
        "intercept": fmt(intercept),
        "sign": "−" if slope < 0 else "+",
        "slope": fmt(abs(slope)),
        "loss": fmt(loss, 3),
        "least": fmt(least, 3),
    }


def leverage_of_last(x: Array) -> Any:
    return 1 / len(x) + (x[-1] - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)


@ldk.figure(
    x=ldk.slider(0, 20, step=0.1, value=4, label="Its $x$", shown=False),
    y=ldk.slider(0, 16, step=0.1, value=11, label="Its $y$", shown=False),
)
def leverage(x: float, y: float) -> dict[str, Any]:
    """One dragged point barely turns the line from the middle of the data, and steers it from far out."""
    all_x, all_y = np.append(X, x), np.append(Y, y)
    intercept, slope = line_through(all_x, all_y)
    old_intercept, old_slope = line_through(X, Y)
    fitted, predicted = intercept + slope * x, old_intercept + old_slope * x

    chart, p = ldk.single(*SIZE, xdom=(0, 20), ydom=(0, 16), xlab="$x$", ylab="$y$", ny=4)
    ends = np.array([0, 20])
    p.path(ends, old_intercept + old_slope * ends, label=f"without it: slope ${fmt(old_slope)}$", **OTHER_FIT)
    p.path(ends, intercept + slope * ends, label=f"with it: slope ${fmt(slope)}$", **FIT)
    p.seg(x, predicted, x, y, **GUIDE)
    p.dot(X, Y, 7, **DATA)
    p.dot(x, y, 9, drag=["x", "y"], **HANDLE)
    p.legend()
    return {
        "chart": chart,
        "offset": fmt(abs(x - all_x.mean()), 1),
        "spread": fmt(np.sum((all_x - all_x.mean()) ** 2), 1),
        "h": fmt(leverage_of_last(all_x)),
        "gap": fmt(abs(y - predicted), 1),
        "pull": fmt(abs(fitted - predicted), 1),
    }
