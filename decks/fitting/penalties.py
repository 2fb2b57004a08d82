"""Too many weights for the data, and the ridge penalty that reins them in."""

from typing import Any

import numpy as np
from drawing import GUIDE, SIZE, TEXT, Array

import ldk
from fitting.shared import DATA, FIT, HANDLE, MODEL, RIVAL
from ldk import C, fmt, stats

DEGREES = range(12)
# What each feature of a house truly adds to its price, in standard deviations of the feature.
TRUE_WEIGHTS = {"area": 3.0, "rooms": 2.0, "garden": 1.0, "age": -1.5, "door": 0.0}
COLOURS = [C.blue, C.pink, C.green, C.orange, C.grey]
HOUSES = 12
PENALTIES = ldk.slider(0.01, 100, log=True, value=0.01, label=r"Penalty $\lambda$")
PENALTY_RANGE = 0.007, 140


@ldk.table
def wave(count: int, seed: int) -> tuple[Array, Array]:
    x = np.linspace(-1, 1, count)
    return x, np.sin(np.pi * x) + 0.3 * stats.rng(seed).normal(count)


@ldk.table
def polynomial(degree: int) -> tuple[Array, float, float]:
    """The fit to twelve points as a curve, and its mean squared error on them and on new ones."""
    (x, y), (new_x, new_y) = wave(12, 4), wave(200, 1)
    fit = np.polynomial.Polynomial.fit(x, y, degree)
    return fit(new_x).round(3), np.mean((fit(x) - y) ** 2), np.mean((fit(new_x) - new_y) ** 2)


@ldk.figure(degree=ldk.slider(0, 11, value=1, label="Degree"))
def overfitting(degree: int) -> dict[str, Any]:
    """A polynomial of higher degree always fits its training points better. New points prefer a cubic."""
    curve, training, test = polynomial(degree)
    chart = ldk.chart(*SIZE)
    p = chart.panel(w=450, xdom=(-1.05, 1.05), ydom=(-2.5, 2.5), xlab="$x$", ylab="$y$")
    p.dot(*wave(200, 1), 3, fill=ldk.alpha(RIVAL, 0.35))
    p.path(wave(200, 1)[0], curve, **FIT)
    p.dot(*wave(12, 4), 7, **DATA)
    p.header("12 training and 200 new points")

    errors = chart.panel(left=450, xdom=(-0.5, 11.5), ydom=(0, 0.8), xlab="degree", font_size=TEXT, ny=4)
    for place, name, colour in ((1, "training", C.ink), (2, "new", RIVAL)):
        heights = [polynomial(each)[place] for each in DEGREES]
        errors.path(DEGREES, heights, stroke=colour, stroke_width=3, label=name)
        errors.dot(degree, heights[degree], 7, fill=colour)
    errors.vline(degree, drag="degree", **GUIDE)
    errors.header("mean squared error")
    errors.legend()
    return {"chart": chart, "training": fmt(training, 3), "test": fmt(test, 3)}


def houses() -> tuple[Array, Array]:
    """Standardised features and centred prices. Area and rooms tell nearly the same story."""
    draws = stats.rng(37).normal((HOUSES, 6))
    features = draws[:, :5].copy()
    features[:, 1] = features[:, 0] + 0.2 * features[:, 1]
    features = (features - features.mean(axis=0)) / features.std(axis=0)
    prices = features @ list(TRUE_WEIGHTS.values()) + 2.5 * draws[:, 5]
    return features, prices - prices.mean()


@ldk.table
def ridge_fit(penalty: float) -> tuple[Array, float, float, float]:
    """The weights, their degrees of freedom, and the training and leave-one-out errors."""
    features, prices = houses()
    solver = np.linalg.solve(features.T @ features + penalty * np.eye(5), features.T)
    weights, leverages = solver @ prices, np.diag(features @ solver)
    residuals = prices - features @ weights
    # The intercept is not penalised, and adds 1/n to every leverage.
    left_out = residuals / (1 - leverages - 1 / HOUSES)
    return weights, leverages.sum(), np.mean(residuals**2), np.mean(left_out**2)


@ldk.table
def along_penalties(place: int) -> Array:
    return np.array([ridge_fit(penalty)[place] for penalty in PENALTIES.values])


@ldk.figure(penalty=PENALTIES)
def ridge(penalty: float) -> dict[str, Any]:
    """Each weight against the penalty. Two that cancel come together long before the rest shrink."""
    weights, freedom, _, _ = ridge_fit(penalty)
    chart, p = ldk.single(
        680, SIZE[1], xlog=True, xdom=PENALTY_RANGE, xlab=r"penalty $\lambda$", ylab="weight"
    )
    p.hline(0, stroke=C.axis)
    for name, path, colour in zip(TRUE_WEIGHTS, along_penalties(0).T, COLOURS, strict=True):
        p.path(PENALTIES.values, path, stroke=colour, stroke_width=3, label=name)
    p.vline(penalty, drag="penalty", **GUIDE)
    p.dot(penalty, weights, 6, fill=COLOURS)
    p.legend()
    shown = {name: fmt(weights[place], 1).replace("-", "−") for place, name in enumerate(TRUE_WEIGHTS)}
    return {"chart": chart, "freedom": fmt(freedom), **shown}


@ldk.figure(penalty=PENALTIES)
def left_out(penalty: float) -> dict[str, Any]:
    """The training error only rises with the penalty, but the leave-one-out error first falls."""
    _, _, training, held_out = ridge_fit(penalty)
    chart, p = ldk.single(
        *SIZE,
        xlog=True,
        xdom=PENALTY_RANGE,
        ydom=(0, 45),
        xlab=r"penalty $\lambda$",
        ylab="mean squared error",
    )
    p.path(PENALTIES.values, along_penalties(2), stroke=C.ink, stroke_width=3, label="training")
    p.path(PENALTIES.values, along_penalties(3), stroke=MODEL, stroke_width=3.5, label="leave-one-out")
    p.dot(penalty, training, 6, fill=C.ink)
    p.dot(penalty, held_out, 9, drag="penalty", **HANDLE)
    p.legend()
    return {"chart": chart, "training": fmt(training), "held_out": fmt(held_out)}
