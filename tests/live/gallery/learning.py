import math

import numpy as np
import pandas as pd
import scipy.optimize
import scipy.stats

import ldk
from ldk import C, stats

_rng = np.random.default_rng(11)
X = np.sort(_rng.uniform(-1, 1, 25))
Y = np.sin(3 * X) + _rng.normal(0, 0.2, 25)
GRID = np.linspace(-1, 1, 120)
DESIGN = np.vander(X, 4, increasing=True)


@ldk.figure(**{name: ldk.slider(-4, 4, step=0.05, value=0) for name in ("w0", "w1", "w2", "w3")})
def fit_by_hand(w0, w1, w2, w3):
    weights = np.array([w0, w1, w2, w3])
    residuals = Y - DESIGN @ weights
    chart, p = ldk.single(800, 480)
    p.seg(X, Y, X, DESIGN.dot(weights), stroke=C.grey)
    p.path(GRID, np.polyval(weights[::-1], GRID))
    p.header(
        f"MSE {np.mean(residuals**2):.3f}, largest weight {np.max([abs(w0), abs(w1), abs(w2), abs(w3)]):g}"
    )
    return chart


@ldk.figure(
    penalty=ldk.slider(1e-4, 100, log=True, stops=200),
    width=ldk.slider(0.05, 1, step=0.005, value=0.3),
    outlier=ldk.slider(-3, 3, step=0.05, value=0),
)
def ridge_regression(penalty, width, outlier):
    centres = np.linspace(-1, 1, 6)

    def features(x):
        return np.exp(-(((x[:, None] - centres) / width) ** 2))

    y = Y.copy()
    y[12] += outlier
    phi = features(X)
    weights = np.linalg.solve(phi.T @ phi + penalty * np.eye(6), phi.T @ y)
    chart, p = ldk.single(800, 480, ydom=(-3, 3))
    p.dot(X, y, 4)
    p.path(GRID, features(GRID) @ weights)
    p.header(f"λ = {penalty:.1e}, ‖w‖ = {np.linalg.norm(weights):.2f}")
    return chart


@ldk.figure(
    rate=ldk.slider(0.005, 0.3, step=0.005, value=0.1),
    momentum=ldk.slider(0, 0.95, step=0.01, value=0.5),
    x0=ldk.slider(-3, 3, step=0.05, value=-2),
    y0=ldk.slider(-3, 3, step=0.05, value=2),
)
def gradient_descent(rate, momentum, x0, y0):
    curvature = np.array([[1.0, 0.5], [0.5, 6.0]])
    point, velocity = np.array([x0, y0]), np.zeros(2)
    trail = [point.copy()]
    for _ in range(40):
        velocity = momentum * velocity - rate * np.clip(curvature @ point, -5, 5)
        point += velocity
        trail.append(point.copy())
    trail = np.vstack(trail)
    loss = 0.5 * point @ curvature @ point
    chart, p = ldk.single(600, 600, xdom=(-4, 4), ydom=(-4, 4))
    p.path(trail[:, 0], trail[:, 1])
    p.header(f"loss {loss:.2e}" + (" (converged)" if loss < 1e-3 else ""))
    return chart


@ldk.figure(
    gap=ldk.slider(0, 4, step=0.01, value=1.5),
    spread=ldk.slider(0.3, 3, step=0.01, value=1),
    threshold=ldk.slider(-4, 6, step=0.02, value=1),
)
def roc_curve(gap, spread, threshold):
    cuts = np.linspace(14, -10, 150)
    false, true = 1 - stats.pnorm(cuts), 1 - stats.pnorm(cuts, gap, spread)
    area = np.trapezoid(true, false)
    grade = ["poor", "fair", "good", "fine"][min(3, max(0, int((area - 0.5) * 8)))]
    chart, p = ldk.single(600, 600, xdom=(0, 1), ydom=(0, 1))
    p.path(false, true)
    p.dot(1 - stats.pnorm(threshold), 1 - stats.pnorm(threshold, gap, spread), 7)
    p.header(f"AUC {area:.3f}: {grade:>6}")
    return chart


@ldk.figure(
    temperature=ldk.slider(0.05, 5, step=0.01, value=1),
    cat=ldk.slider(-4, 4, step=0.05, value=2),
    dog=ldk.slider(-4, 4, step=0.05, value=1),
)
def softmax(temperature, cat, dog):
    logits = {"cat": cat, "dog": dog, "fox": 0.0}
    scores = np.array(list(logits.values())) / temperature
    shares = np.exp(scores - scores.max())
    shares /= shares.sum()
    best = max(logits, key=logits.get)
    chart, p = ldk.single(700, 420, ydom=(0, 1), xticks=[0, 1, 2], xfmt=lambda i: list(logits)[int(i)])
    p.bar(np.arange(3) - 0.4, np.arange(3) + 0.4, 0, shares)
    p.header(f"{best}: " + ", ".join(f"{share:.2f}" for share in shares))
    return chart


@ldk.table
def neighbours_fit(k):
    nearest = np.argsort(np.abs(GRID[:, None] - X), axis=1)[:, :k]
    return Y[nearest].mean(axis=1), f"{k}-NN"


@ldk.figure(
    k=ldk.slider(1, 25, value=3),
    shrink=ldk.slider(0, 1, step=0.001, value=0),
    lift=ldk.slider(-1, 1, step=0.001, value=0),
)
def nearest_neighbours(k, shrink, lift):
    fit, name = neighbours_fit(k)
    chart, p = ldk.single(800, 480)
    p.path(GRID, (1 - shrink) * fit + lift, label=name)
    p.legend()
    return chart


@ldk.figure(df=ldk.slider(1, 12, value=3), level=ldk.slider(0.8, 0.98, step=0.02, value=0.9))
def with_scipy(df, level):
    t = scipy.stats.t(df)
    root = scipy.optimize.brentq(lambda x: t.cdf(x) - level, 0, 50)
    chart, p = ldk.single(800, 480)
    p.path(4 * GRID, t.pdf(4 * GRID))
    p.header("quantile %.3f, its log %.2f" % (root, math.log(root)))  # noqa: UP031
    return chart


SALES = pd.DataFrame({"month": range(25), "sales": Y.cumsum()})


@ldk.figure(
    window=ldk.slider(1, 8, value=3),
    how=ldk.select(["mean", "median"]),
    points=ldk.toggle(value=True),
)
def with_pandas(window, how, points):
    smooth = SALES["sales"].rolling(window).agg(how)
    chart, p = ldk.single(800, 480)
    p.path(SALES["month"], smooth)
    if points:
        for row in SALES.iloc[::window].itertuples():
            p.dot(row.month, row.sales, 4)
    return chart


@ldk.figure(
    activation=ldk.select({"tanh": np.tanh, "ReLU": lambda z: np.maximum(z, 0)}),
    weight=ldk.slider(-5, 5, step=0.01, value=1),
    bias=ldk.slider([-2, -0.5, 0, 0.25, 3], value=0),
)
def one_neuron(activation, weight, bias):
    chart, p = ldk.single(800, 480)
    p.path(GRID, activation(weight * GRID + bias))
    p.header(f"$w_1$ = {weight:+.1f}, b = {bias}")
    return chart


TRACED = [fit_by_hand, ridge_regression, gradient_descent, roc_curve, softmax, nearest_neighbours]
PARTLY_SWEPT = {
    with_scipy: ["df", "level"],
    with_pandas: ["window", "how", "points"],
    one_neuron: ["activation"],
}
