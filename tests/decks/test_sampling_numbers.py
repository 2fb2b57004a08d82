"""What the figures of Sampling and Regression print, against SciPy. Only the random draws are ldk's."""

import math
import re

import numpy as np
import pytest
from scipy import integrate, linalg, optimize, signal, stats

from ldk import C
from ldk.stats import rng
from tests.decks.lectures import Drawn, at_states, load_figures

FIGURES = load_figures("sampling")
Z95 = stats.norm.ppf(0.975)
POPULATIONS = {
    "normal": stats.norm(),
    "uniform": stats.uniform(),
    "exponential": stats.expon(),
    "squared normal": stats.chi2(1),
    "Cauchy": stats.cauchy(),
}


def standardised(name, size, seed=1):
    u, population = rng(seed), POPULATIONS[name]
    power = 2 if name == "squared normal" else 1
    values = u.normal(size) ** power if "normal" in name else population.ppf(u(size))
    return values if name == "Cauchy" else (values - population.mean()) / population.std()


def gini(incomes):
    """One minus twice the area under the Lorenz curve."""
    held = np.insert(np.sort(incomes).cumsum(-1), 0, 0, axis=-1)
    return 1 - 2 * np.trapezoid(held / held[..., -1:]) / incomes.shape[-1]


def population_gini(spread):
    incomes = stats.lognorm(spread)
    mean_of_lesser = integrate.quad(lambda x: incomes.sf(x) ** 2, 0, np.inf)[0]
    return 1 - mean_of_lesser / incomes.mean()


def slope_and_errors(x, y):
    """By matrix algebra, for each row of y: the slope, and its classical and HC1 standard errors."""
    design, df = np.column_stack([np.ones_like(x), x]), len(x) - 2
    solver = np.linalg.pinv(design)
    squares = (y - y @ (design @ solver)) ** 2
    classical = squares.sum(-1) / df * np.linalg.inv(design.T @ design)[1, 1]
    return y @ solver[1], np.sqrt(classical), np.sqrt(squares @ solver[1] ** 2 * len(x) / df)


def fanned(n, fan):
    x = np.linspace(-2, 2, n)
    shape = np.exp(fan * abs(x))
    return x, shape * math.sqrt(n) / np.linalg.norm(shape)


def interval_ends(drawn, colour):
    line = drawn.panels[1].find(f".//{{*}}line[@stroke='{colour}']")
    return drawn.values(1, "x", [float(line.get("x1")), float(line.get("x2"))])


def test_populations():
    notes = [text for text in Drawn(FIGURES["populations"]).texts if "below" in text]
    shown = [POPULATIONS[name] for name in ("uniform", "exponential", "squared normal")]
    assert notes == [f"{population.cdf(population.mean()):.0%} below the mean" for population in shown]


@at_states(FIGURES["running_mean"])
def test_running_mean(drawn, population, seed):
    worst = abs(standardised(population, (4, 10_000), seed).mean(axis=1)).max()
    drawn.check("still {} from 0" if population == "Cauchy" else "off by {} σ", worst)


@at_states(FIGURES["central_limit"])
def test_central_limit(drawn, population, n):
    z = standardised(population, (5000, n)).sum(axis=1) / (n if population == "Cauchy" else math.sqrt(n))
    drawn.check("{}% below -1.96 and {}% above", 100 * np.mean(z < -Z95), 100 * np.mean(z > Z95))
    assert drawn.bar_heights(0) == pytest.approx(np.histogram(z, 40, (-4, 4))[0] / 1000, abs=1e-3)


@at_states(FIGURES["far_tail"])
def test_far_tail(drawn, z):
    mean = stats.gamma(30, scale=1 / 30)
    drawn.check("is {} times", mean.sf(1 + z * mean.std()) / stats.norm.sf(z))


@at_states(FIGURES["counts"])
def test_counts(drawn, n, chance):
    k, exact = np.arange(-20, 200), stats.binom(n, chance)
    poisson, normal = stats.poisson.cdf(k, exact.mean()), stats.norm.cdf(k + 0.5, exact.mean(), exact.std())
    drawn.check("Poisson {}, normal {}", abs(poisson - exact.cdf(k)).max(), abs(normal - exact.cdf(k)).max())


@at_states(FIGURES["chi_squared"])
def test_chi_squared(drawn, population, n):
    levels = stats.chi2.cdf(n * standardised(population, (5000, n)).var(axis=1), n - 1)
    drawn.check("{}% of 5,000 samples", 100 * np.mean(abs(levels - 0.5) > 0.475))
    s = stats.chi(n - 1, scale=(n - 1) ** -0.5)
    drawn.check("averages {} σ and is below σ {}%", s.mean(), 100 * s.cdf(1))


@at_states(FIGURES["student"])
def test_student(drawn, df, log_scale):
    drawn.check(
        "{}% lies beyond ±1.96; 5% lies beyond ±{}", 200 * stats.t.sf(Z95, df), stats.t.isf(0.025, df)
    )
    if not log_scale:
        x, y = drawn.curve(0, C.blue)
        assert y == pytest.approx(stats.t.pdf(x, df), abs=1e-3)


@at_states(FIGURES["many_intervals"])
def test_many_intervals(drawn, n, level, seed, use_t):
    t = stats.ttest_1samp(standardised("normal", (40, n), seed), 0, axis=1).statistic
    low, high = (stats.t(n - 1) if use_t else stats.norm).interval(level / 100)
    drawn.check("{} of these 40", np.sum(abs(t) <= high))
    drawn.check("± {} standard errors covers {}%", high, 100 * np.diff(stats.t.cdf([low, high], n - 1))[0])
    assert len(drawn.root.findall(f".//{{*}}circle[@fill='{C.pink}']")) == np.sum(abs(t) > high)


@at_states(FIGURES["exact_coverage"])
def test_exact_coverage(drawn, method, n):
    k = np.arange(n + 1)
    if method == "Wald":
        ends = k / n + np.outer([-Z95, Z95], np.sqrt(k * (n - k) / n**3))
    else:
        kind = "wilson" if method == "Wilson" else "exact"
        ends = np.transpose([stats.binomtest(count, n).proportion_ci(method=kind) for count in k])
    coverage = [stats.binom.pmf(k, n, p) @ ((ends[0] <= p) & (p <= ends[1])) for p in (0.05, 0.5)]
    drawn.check("covers {}% at p = 0.05 and {}%", *100 * np.array(coverage))


@at_states(FIGURES["lorenz"])
def test_lorenz(drawn, spread):
    incomes = np.sort(np.exp(spread * rng(2).normal(200)))
    drawn.check("households: {}", gini(incomes))
    drawn.check("came from: {}", population_gini(spread) if spread else 0)
    drawn.check("poorer half has {}%", 100 * incomes[:100].sum() / incomes.sum())


@at_states(FIGURES["bootstrap"])
def test_bootstrap(drawn, n, seed):
    u = rng(seed)
    incomes = np.exp(0.8 * u.normal(n))
    ginis = gini(incomes[(n * u((2000, n))).astype(int)])
    drawn.check("[{}, {}], standard error {}", *np.quantile(ginis, [0.025, 0.975]), ginis.std(ddof=1))
    drawn.check("sample {}", gini(incomes))
    drawn.check("about 10{} different", math.log10(math.comb(2 * n - 1, n)))


@at_states(FIGURES["weighted"])
def test_weighted(drawn, tilt):
    staff = stats.lognorm.ppf((np.arange(300) + 0.5) / 300, 0.8, scale=20)
    wait = stats.expon(scale=staff**-tilt)
    chosen = wait.ppf(rng(1)((1000, 300))).argsort()[:, :30]
    chances = wait.cdf(optimize.brentq(lambda time: wait.cdf(time).sum() - 30, 0, 100))
    assert np.bincount(chosen.ravel(), minlength=300) / 1000 == pytest.approx(chances, abs=0.05)
    corrected = np.average(staff[chosen], axis=1, weights=1 / chances[chosen])
    drawn.check("true {}, plain {}, weighted {}", staff.mean(), staff[chosen].mean(), corrected.mean())
    assert interval_ends(drawn, C.blue) == pytest.approx(np.quantile(corrected, [0.025, 0.975]), abs=0.01)


@at_states(FIGURES["robust"])
def test_robust(drawn, fan, seed):
    x, sd = fanned(100, fan)
    slope, classical, robust = slope_and_errors(x, 0.5 * x + sd * rng(seed).normal(100))
    true = np.linalg.norm(slope_and_errors(x, np.diag(sd))[0])
    drawn.check("classical {}, robust {}, true {}", classical, robust, true)
    assert interval_ends(drawn, C.blue) == pytest.approx([slope - 2 * robust, slope + 2 * robust], abs=1e-3)


@pytest.mark.parametrize("errors", ["classical", "robust"])
def test_false_alarms(errors):
    expected = []
    for n in (10, 25, 100):
        for fan in (-1, -0.5, 0, 0.5, 1, 2):
            x, sd = fanned(n, fan)
            slope, *both = slope_and_errors(x, sd * rng(1).normal((4000, n)))
            expected.append(100 * np.mean(stats.t.sf(abs(slope / both[errors == "robust"]), n - 2) < 0.025))
    cells = [text for text in Drawn(FIGURES["false_alarms"], errors=errors).texts if text.endswith("%")]
    assert [float(cell[:-1]) for cell in cells] == pytest.approx(expected, abs=0.0501)


@at_states(FIGURES["persistence"])
def test_persistence(drawn, rho):
    variance_of_mean = linalg.toeplitz(rho ** np.arange(200)).mean()
    assert drawn.says(f"worth {1 / variance_of_mean:,.0f} independent")
    drawn.check("is {} times", math.sqrt(200 * variance_of_mean))


@at_states(FIGURES["spurious"])
def test_spurious(drawn, seed, changes):
    steps = rng(seed).normal((2, 100))
    x, y = steps if changes else steps.cumsum(axis=1)
    fit, robust = stats.linregress(x, y), slope_and_errors(x, y)[2]
    drawn.check("t = {}, robust t = {}, R² = {}", fit.slope / fit.stderr, fit.slope / robust, fit.rvalue**2)
    assert drawn.says("not significant") == (fit.pvalue >= 0.05)


def test_spurious_rates_agree_with_another_simulation():
    labels = " ".join(Drawn(FIGURES["spurious_rates"]).texts)
    noise = np.random.default_rng(0).normal(size=(2, 4000, 500))
    rates = [
        np.mean(stats.pearsonr(*signal.lfilter([1], [1, -rho], noise), axis=1).pvalue < 0.05)
        for rho in (0, 0.8, 1)
    ]
    for printed, rate in zip(re.findall(r": (\d+)%", labels), rates, strict=True):
        assert int(printed) / 100 == pytest.approx(rate, abs=3 * math.sqrt(rate * (1 - rate) / 1000))


@at_states(FIGURES["clusters"])
def test_clusters(drawn, rho, pupils):
    effect = (rho + (1 - rho) * np.eye(pupils)).sum() / pupils
    drawn.check("effect {}: {} pupils are worth {}", effect, 10 * pupils, 10 * pupils / effect)
    draws = rng(3).normal((10, pupils + 1))
    scores = math.sqrt(rho) * draws[:, :1] + math.sqrt(1 - rho) * draws[:, 1:]
    for colour, units in ((C.orange, scores.ravel()), (C.blue, scores.mean(axis=1))):
        expected = stats.ttest_1samp(units, 0).confidence_interval()
        assert interval_ends(drawn, colour) == pytest.approx(expected, abs=1e-3)
