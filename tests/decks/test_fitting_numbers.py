"""What the figures of Fitting Models print, against scikit-learn and SciPy. Only the data are shared."""

import sys

import numpy as np
import pytest
from scipy import linalg, optimize, spatial
from sklearn import metrics
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from ldk import C
from tests.decks.lectures import DECKS, Drawn, at_states, load_figures

FIGURES = load_figures("fitting")
lines, descent, penalties, classifiers = (
    sys.modules[f"fitting.{name}"] for name in ("lines", "descent", "penalties", "classifiers")
)


def line(x, y):
    return LinearRegression().fit(np.reshape(x, (-1, 1)), y)


@at_states(FIGURES["by_hand"])
def test_by_hand(drawn, left, right, answer):
    x, yours = lines.X[:, None], line([0.5, 9], [left, right])
    loss, least = (metrics.mean_squared_error(lines.Y, fit.predict(x)) for fit in (yours, line(x, lines.Y)))
    drawn.check_parts(intercept=yours.intercept_, slope=abs(yours.coef_[0]), loss=loss, least=least)
    assert (drawn.parts["sign"] == "−") == (right < left)


def test_the_least_loss_can_be_reached_by_hand():
    ends = line(lines.X, lines.Y).predict([[0.5], [9]])
    left, right = np.rint(ends / 0.05) * 0.05
    parts = FIGURES["by_hand"](left=left, right=right)
    assert parts["loss"] == parts["least"]


@at_states(FIGURES["leverage"], {"x": 18, "y": 2})
def test_leverage(drawn, x, y):
    xs, ys = np.append(lines.X, x), np.append(lines.Y, y)
    fit, old = line(xs, ys), line(lines.X, lines.Y)
    fitted, predicted = fit.predict([[x]])[0], old.predict([[x]])[0]
    # Leverage is how far the fit at a point follows that point's own label.
    h = line(xs, ys + np.eye(11)[-1]).predict([[x]])[0] - fitted
    drawn.check_parts(h=h, offset=abs(x - xs.mean()), spread=11 * xs.var(), gap=abs(y - predicted))
    drawn.check_parts(pull=h * abs(y - predicted))
    assert y - predicted == pytest.approx((y - fitted) / (1 - h))
    drawn.check("without it: slope {}", old.coef_[0])
    drawn.check("with it: slope {}", fit.coef_[0])


@at_states(
    FIGURES["determinant"], {"a": 2, "b": 1, "c": 1, "d": 0.5}, {"a": 0.3, "b": 0.9, "c": 0.1, "d": 0.3}
)
def test_determinant(drawn, a, b, c, d):
    det = round(linalg.det([[a, b], [c, d]]), 9)
    drawn.check_parts(det=det)
    assert eval(drawn.parts["worked"][1:].replace("×", "*").replace("−", "-")) == pytest.approx(det)
    assert ["face up", "flattened", "turned over"][1 - int(np.sign(det))] in drawn.parts["effect"]
    if det:
        assert spatial.ConvexHull([(0, 0), (a, c), (b, d), (a + b, c + d)]).volume == pytest.approx(abs(det))


@at_states(FIGURES["valley"], {"rho": 0.99})
def test_valley(drawn, rho, w1, w2):
    features = np.sqrt(2) * linalg.cholesky([[1, rho], [rho, 1]])
    gram = features.T @ features / 2

    def excess(weights):
        return metrics.mean_squared_error(features @ [1, 1], features @ weights)

    drawn.check_parts(det=linalg.det(gram), inflation=linalg.inv(gram)[0, 0], excess=excess([w1, w2]))
    ring = np.transpose(drawn.curve(0, sys.modules["fitting.shared"].LEVELS["color"]))[::10]
    assert np.ptp([excess(point) for point in ring]) < 0.005


@at_states(FIGURES["bowl"], {"rate": 0.21}, {"momentum": 0.65})
def test_bowl(drawn, rate, momentum, w1, w2):
    def after(steps, start, curvature):
        recurrence = [[1 + momentum - rate * curvature, -momentum], [1, 0]]
        return (np.linalg.matrix_power(recurrence, steps) @ [start, start])[0]

    losses = [(after(steps, w1, 1) ** 2 + 10 * after(steps, w2, 10) ** 2) / 2 for steps in (0, 30)]
    drawn.check("loss {} at the start, {} after 30 steps", *losses)
    drawn.check_parts(flat=1 - rate, steep=1 - 10 * rate)


def network_loss(weights):
    return np.mean((weights[1] * np.tanh(weights[0] * descent.INPUTS) - descent.TARGETS) ** 2)


@at_states(FIGURES["network"], {"u": 0, "v": 0})
def test_network(drawn, u, v):
    weights = np.array([u, v], float)
    for _ in range(80):
        # Differentiation by a complex step is exact, and uses no formula for the gradient.
        weights -= 0.25 * np.array([network_loss(weights + 1e-20j * unit).imag / 1e-20 for unit in np.eye(2)])
    drawn.check_parts(inner=weights[0], outer=weights[1])


def test_the_clicks_of_the_network_end_in_each_minimum():
    for start in ({}, {"u": -0.7, "v": 2.5}):
        parts = FIGURES["network"](**start)
        end = [float(parts[name].replace("−", "-")) for name in ("inner", "outer")]
        assert end == pytest.approx(optimize.minimize(network_loss, end).x, abs=0.05)
        assert (end[0] > 0) == bool(start)


@pytest.mark.parametrize("degree", range(12))
def test_overfitting(degree):
    (x, y), (new_x, new_y) = penalties.wave(12, 4), penalties.wave(200, 1)
    weights = linalg.lstsq(np.vander(x, degree + 1), y)[0]
    training, test = (
        metrics.mean_squared_error(labels, np.vander(inputs, degree + 1) @ weights)
        for inputs, labels in ((x, y), (new_x, new_y))
    )
    Drawn(FIGURES["overfitting"], degree=degree).check_parts(training=training, test=test)
    assert test >= float(FIGURES["overfitting"](degree=3)["test"]) - 0.0005


@at_states(FIGURES["ridge"])
def test_ridge(drawn, penalty):
    features, prices = penalties.houses()
    weights, curvatures = Ridge(penalty).fit(features, prices).coef_, linalg.svdvals(features) ** 2
    drawn.check_parts(**dict(zip(penalties.TRUE_WEIGHTS, weights, strict=True)))
    drawn.check_parts(freedom=np.sum(curvatures / (curvatures + penalty)))


def test_the_fixed_columns_of_the_ridge_table():
    source = (DECKS / "fitting-models.md").read_text(encoding="utf-8").replace("−", "-")
    unpenalised = LinearRegression().fit(*penalties.houses()).coef_
    for (name, true), weight in zip(penalties.TRUE_WEIGHTS.items(), unpenalised, strict=True):
        assert f"| {true} | {weight:.1f} | **{{{{< value ridge.{name} >}}}}** |" in source


@at_states(FIGURES["left_out"], {"penalty": 2.93})
def test_left_out(drawn, penalty):
    features, prices = penalties.houses()
    fitted = Ridge(penalty).fit(features, prices).predict(features)
    left_out = cross_val_predict(Ridge(penalty), features, prices, cv=LeaveOneOut())
    errors = [metrics.mean_squared_error(prices, each) for each in (fitted, left_out)]
    drawn.check_parts(training=errors[0], held_out=errors[1])
    assert errors[1] >= float(FIGURES["left_out"](penalty=2.93)["held_out"]) - 0.005


@at_states(FIGURES["roc"])
def test_roc(drawn, threshold, skill):
    scores = np.append(classifiers.scores(40, skill), classifiers.scores(60, -skill))
    is_spam = np.arange(100) < 40
    passed, alarms, missed, caught = metrics.confusion_matrix(is_spam, scores >= threshold).ravel()
    drawn.check_parts(passed=passed, alarms=alarms, missed=missed, caught=caught)
    drawn.check_parts(recall=metrics.recall_score(is_spam, scores >= threshold), rate=alarms / 60)
    area = metrics.roc_auc_score(is_spam, scores)
    drawn.check("area under the curve {}", area)
    assert metrics.auc(*np.round(drawn.curve(1, C.ink), 4)) == pytest.approx(area, abs=0.001)


@at_states(FIGURES["precision"])
def test_precision(drawn, share, recall, rate):
    cells = [share * recall, share * (1 - recall), (1 - share) * rate, (1 - share) * (1 - rate)]
    real = metrics.precision_score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=cells)
    drawn.check_parts(rare=share, others=1 - share, real=real)
    drawn.check("of 100 alarms, {} are real", 100 * real)
    drawn.check("and {} are false", 100 * (1 - real))
