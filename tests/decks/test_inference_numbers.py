"""What the figures of Bayesian Inference print and draw, against SciPy."""

import itertools
import math

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from ldk import C
from ldk.stats import rng
from tests.decks.lectures import INFERENCE, Drawn, at_states

BETA_PRIORS = {"flat": (1, 1), "scept": (2, 8), "opt": (8, 2), "strong": (40, 40)}


def integral(function, *breaks):
    return sum(
        integrate.quad(function, *ends, epsabs=0, epsrel=1e-9)[0] for ends in itertools.pairwise(breaks)
    )


def test_step_by_step_posteriors():
    beta, normal = Drawn(INFERENCE["beta_steps"]), Drawn(INFERENCE["normal_steps"])
    beta.check("Beta(9, 5), mean {}", stats.beta.mean(9, 5))
    beta.check("Beta(27, 23), mean {}", stats.beta.mean(27, 23))
    assert normal.says("N(1.56, 0.31²)")
    assert normal.says("N(1.14, 0.27²)")


def test_the_likelihood_is_equally_tall_in_both_rows():
    drawn = Drawn(INFERENCE["beta_steps"])
    paths = [drawn.panels[panel].find(f".//{{*}}path[@stroke='{C.orange}']") for panel in (1, 4)]
    heights = [np.ptp([float(point.split(",")[1]) for point in path.get("d").split("L")]) for path in paths]
    assert heights[0] == pytest.approx(heights[1], abs=0.5)


@at_states(INFERENCE["conjugate"], {"n": 5, "p": 0.5}, {"n": 14, "p": 0.29}, {"n": 400, "p": 0})
def test_conjugate(drawn, prior, n, p, overlay):
    k = math.floor(p * n + 0.5)
    a, b = BETA_PRIORS[prior]
    assert drawn.says(f"{k} of {n}")
    assert drawn.says(f"Beta({a + k}, {b + n - k})")
    if overlay:
        for a, b in BETA_PRIORS.values():
            drawn.check(f"Beta({a}, {b}): mean {{}}", stats.beta.mean(a + k, b + n - k))
    else:
        drawn.check("posterior, mean {}", stats.beta.mean(a + k, b + n - k))
        peak = stats.beta.pdf(np.linspace(0, 1, 2001), a + k, b + n - k).max()
        assert drawn.curve(0, C.pink)[1].max() == pytest.approx(peak, rel=0.01)


@at_states(INFERENCE["nonconjugate"], {"m": 3, "n": 1}, {"m": 3, "n": 200}, {"m": 0, "p": 0.5}, {"p": 0})
def test_nonconjugate(drawn, m, s, n, p):
    k = math.floor(p * n + 0.5)

    def log_height(eta):
        return k * special.log_expit(eta) + (n - k) * special.log_expit(-eta) - (eta - m) ** 2 / (2 * s * s)

    def height(eta):
        return math.exp(log_height(eta) - log_height(mode))

    mode = optimize.brentq(lambda eta: k - n * special.expit(eta) - (eta - m) / s**2, -30, 30)
    area = integral(height, mode - 30, mode, mode + 30)
    mean = integral(lambda eta: special.expit(eta) * height(eta), mode - 30, mode, mode + 30) / area
    curvature = (2 * log_height(mode) - log_height(mode - 1e-3) - log_height(mode + 1e-3)) / 1e-6
    drawn.check("{} of {} → posterior mean of θ = {}", k, n, mean)
    drawn.check("mode η = {} (θ = {}), sd {}", mode, special.expit(mode), curvature**-0.5)
    assert drawn.curve(0, C.pink)[1].max() == pytest.approx(1 / area, rel=0.005)
    eta = np.linspace(mode - 30, mode + 30, 60_001)
    laplace = stats.norm.pdf(eta, mode, curvature**-0.5)
    distance = np.trapezoid(abs(np.exp(log_height(eta) - log_height(mode)) / area - laplace), eta) / 2
    assert float(drawn.parts["misplaced"][:-1]) == pytest.approx(100 * distance, abs=0.52)
    assert (drawn.parts["sample"], drawn.parts["mle"] == "no") == (f"{k} of {n}", k in (0, n))
    left, right = drawn.values(0, "x", drawn.edges(0))
    assert integral(height, left, mode, right) / area > 0.998


@at_states(INFERENCE["shrinkage"], {"mu0": 3, "tau": 3, "xbar": 3, "n": 1})
def test_shrinkage(drawn, mu0, tau, xbar, n):
    theta = np.linspace(-10, 10, 4001)
    weights = special.softmax(stats.norm.logpdf(theta, mu0, tau) + stats.norm.logpdf(xbar, theta, n**-0.5))
    mean = weights @ theta
    variance = weights @ (theta - mean) ** 2
    drawn.check("posterior: mean {}, sd {}", mean, variance**0.5)
    drawn.check("w = {}, on the data {}", variance / tau**2, variance * n)
    drawn.check("precision {} = {} (prior) + {} (data)", 1 / variance, tau**-2, n)
    drawn.check_parts(precision=tau**-2, w=variance / tau**2, rest=variance * n, mean=mean)
    drawn.check_parts(way=100 * variance / tau**2)
    drawn.check("x̄ = {}, se {}", xbar, n**-0.5)
    assert np.diff(stats.norm.cdf(drawn.values(0, "x", drawn.edges(0)), mean, variance**0.5)) > 0.999


@at_states(INFERENCE["horseshoe"], {"y": 4.9, "tau": 0.05}, {"y": 8}, {"y": 0}, {"y": -5.8, "tau": 0.05})
def test_horseshoe(drawn, y, tau, sd):
    def moment(power):
        def integrand(scale):
            variance = 1 + (scale * tau) ** 2
            return math.exp(-y * y / (2 * variance)) * variance ** (-0.5 - power) / (1 + scale**2)

        return integral(integrand, 0, 1, 1000, np.inf)

    kept, normal_kept = 1 - moment(1) / moment(0), 1 - 1 / (1 + sd**2)
    drawn.check("normal {}, horseshoe {}", normal_kept * y, kept * y)
    assert np.interp(y, *drawn.curve(0, C.pink)) == pytest.approx(kept * y, abs=0.02)
    if y:
        drawn.check("keeps {}% (normal), {}% (horseshoe)", 100 * normal_kept, 100 * kept)


@pytest.mark.parametrize(("y", "tau", "theta"), [(1.2, 0.3, 1.2), (3, 0.05, 3), (0, 0.05, 0.5), (8, 0.3, 8)])
def test_horseshoe_posterior_has_unit_area_despite_its_pole(y, tau, theta):
    def height(theta):
        return math.exp(-((y - theta) ** 2) / 2) * special.hyperu(1, 1, theta**2 / (2 * tau**2))

    drawn = Drawn(INFERENCE["horseshoe"], y=y, tau=tau)
    expected = height(theta) / sum(integrate.quad(height, *ends)[0] for ends in ((-9, 0), (0, 16)))
    assert np.interp(theta, *drawn.curve(1, C.pink)) == pytest.approx(expected, rel=0.005)


@at_states(
    INFERENCE["intervals"], {"n": 5, "k": 4}, {"n": 5}, {"n": 5, "k": 40}, {"k": 0}, {"k": 0, "prior": "jeff"}
)
def test_intervals(drawn, n, k, prior):
    k = min(k, n)
    a, b = {"flat": (1, 1), "jeff": (0.5, 0.5), "scept": (2, 18)}[prior]
    posterior = stats.beta(a + k, b + n - k)
    wald = k / n + stats.norm.ppf([0.025, 0.975]) * math.sqrt(k * (n - k) / n**3)
    assert drawn.says(f"{k} of {n}")
    drawn.check("equal-tailed [{}, {}]", *posterior.interval(0.95))
    drawn.check("Wilson [{}, {}]", *stats.binomtest(k, n).proportion_ci(method="wilson"))
    drawn.check("Wald [{}, {}]", *wald)
    drawn.check("posterior mean {}, k/n = {}", posterior.mean(), k / n)
    drawn.check_parts(low=posterior.ppf(0.025), high=posterior.ppf(0.975), margin=np.ptp(wald) / 2)
    assert drawn.parts["sample"] == f"{k} of {n}"
    drawn.check_parts(share=k / n, rest=1 - k / n)
    assert drawn.says("below 0") == (wald[0] < 0)
    assert drawn.says("above 1") == (wald[1] > 1)
    assert drawn.says("collapses") == (k in (0, n))
    assert drawn.says("unbounded") == (prior == "jeff" and k in (0, n))
    left, right = drawn.values(1, "x", drawn.edges(1))
    assert left < wald[0] <= wald[1] < right


@at_states(INFERENCE["inclusion"], {"c1": 7.0}, {"c1": 7.1}, {"t": 6}, {"c1": 1.2})
def test_inclusion(drawn, t, c1, pi):
    slab, spike = stats.norm.pdf(t, 0, math.hypot(1, c1)), stats.norm.pdf(t)
    pip = pi * slab / (pi * slab + (1 - pi) * spike)
    drawn.check("PIP = {}", pip)
    drawn.check("posterior: spike {}, slab {}", 1 - pip, pip)
    if slab / spike < 100:
        drawn.check("slab to spike: {}", slab / spike)
    else:
        drawn.check("slab to spike: {}e+{}", *map(float, f"{slab / spike:.1e}".split("e")))
    drawn.check_parts(rest=1 - pi, factor=slab / spike, odds=pi * slab / ((1 - pi) * spike))
    assert (drawn.parts["favoured"] == "slab") == (slab > spike)
    assert drawn.says("not in the median model") == (pip <= 0.5)


def model_name(columns):
    return "{" + (", ".join(f"x{j + 1}" for j in columns) or "none") + "}"


@at_states(INFERENCE["regressors"], {"n": 20, "seed": 1, "pi": 0.95}, {"n": 20, "seed": 24})
def test_regressors(drawn, n, pi, seed):
    draws = rng(1000 + seed).normal((n, 9))
    x = draws[:, :8] - draws[:, :8].mean(axis=0)
    x[:, 3] = 0.7 * x[:, 0] + math.sqrt(0.51) * x[:, 3]
    y = x[:, :3] @ [0.6, 0.35, 0.2] + draws[:, 8] - draws[:, 8].mean()

    def score(model):
        fitted = x[:, model] @ np.linalg.lstsq(x[:, model], y)[0]
        evidence = -len(model) / 2 * math.log(1 + n) - (n - 1) / 2 * math.log(y @ (y - n / (n + 1) * fitted))
        return evidence + len(model) * special.logit(pi)

    models = [list(model) for size in range(9) for model in itertools.combinations(range(8), size)]
    posterior = special.softmax([score(model) for model in models])
    pips = posterior @ [[j in model for j in range(8)] for model in models]
    best = np.argsort(-posterior)[:8]
    ranking = [text.text for text in drawn.panels[1].findall("{*}text")]
    assert ranking[:16] == [model_name(models[i]) for i in best] + [f"{posterior[i]:.3f}" for i in best]
    assert drawn.says(f"median model {model_name(np.flatnonzero(pips > 0.5))}")
    assert drawn.bar_heights(0) == pytest.approx(pips, abs=6e-4)

    beta, (squares,), *_ = np.linalg.lstsq(x, y)
    t = beta / np.sqrt(squares / (n - 9) * np.diag(np.linalg.inv(x.T @ x)))
    assert drawn.texts.count("★") == np.sum(stats.t.sf(abs(t), n - 9) < 0.025)


@at_states(INFERENCE["loss"], {"ratio": 1})
def test_loss(drawn, ratio, skew):
    posterior = stats.lognorm(skew)
    best = posterior.ppf(ratio / (ratio + 1))

    def excess(z):
        return (math.exp(skew * z) - best) * math.exp(-z * z / 2) / math.sqrt(2 * math.pi)

    kink = math.log(best) / skew
    drawn.check("best report {}", best)
    drawn.check("median {}", posterior.median())
    drawn.check("mean {}", posterior.mean())
    drawn.check("mode {}", optimize.minimize_scalar(lambda x: -posterior.pdf(x), bounds=(0, 2)).x)
    drawn.check("expected loss, {},", ratio * integral(excess, kink, 12) - integral(excess, -12, kink))


@pytest.mark.parametrize(
    ("ratio", "ordinal"),
    [(0.1, "9th"), (0.3, "23rd"), (0.7, "41st"), (1.1, "52nd"), (4, "80th"), (10, "91st")],
)
def test_percentiles_are_spelled_as_ordinals(ratio, ordinal):
    assert Drawn(INFERENCE["loss"], ratio=ratio).says(f"the {ordinal} percentile")


@pytest.mark.parametrize(
    ("name", "state", "phrase"),
    [
        ("shrinkage", {"mu0": -0.05, "xbar": 0, "tau": 3, "n": 200}, "mean 0.000"),
        ("horseshoe", {"y": -0.1, "tau": 0.05, "sd": 0.2}, "normal 0.00, horseshoe 0.00"),
        ("nonconjugate", {"m": 0, "p": 0.5}, "mode η = 0.00"),
    ],
)
def test_zero_has_no_sign(name, state, phrase):
    assert Drawn(INFERENCE[name], **state).says(phrase)
