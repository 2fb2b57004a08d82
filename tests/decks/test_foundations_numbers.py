"""What the figures of Bayesian Foundations print and draw, against SciPy."""

import math

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from ldk import C
from ldk.stats import rng
from tests.decks.lectures import FOUNDATIONS, Drawn, at_states


def labels(drawn, panel):
    return [text.text for text in drawn.panels[panel].findall("{*}text") if not text.get("class")]


def test_dice():
    drawn = Drawn(FOUNDATIONS["dice"])
    for panel, rolls in enumerate([[], [5], [5, 7]]):
        chances = np.array([stats.randint.pmf(rolls, 1, sides + 1).prod() for sides in (4, 6, 8, 12)])
        assert labels(drawn, panel) == [f"{share:.2f}" for share in chances / chances.sum()]


@at_states(FOUNDATIONS["parcel"])
def test_parcel(drawn, reading, noise):
    likelihood = stats.norm.pdf(reading, [1, 2, 3, 4], noise)
    assert list(map(float, labels(drawn, 1))) == pytest.approx(likelihood / likelihood.sum(), abs=0.00501)


@at_states(FOUNDATIONS["two_way"])
def test_two_way(drawn, prevalence, sensitivity, false_alarm):
    joint = stats.bernoulli.pmf([[1], [0]], [sensitivity, false_alarm]) * [prevalence, 1 - prevalence]
    rows, columns = stats.contingency.margins(joint)
    cells = [float(text) for text in labels(drawn, 0) if text[0].isdigit()]
    assert cells == pytest.approx(np.block([[joint, rows], [columns, 1]]).ravel())
    drawn.check("P(ill | +) = {} / {} = {}", joint[0, 0], rows[0, 0], joint[0, 0] / rows[0, 0])


@at_states(FOUNDATIONS["long_run"])
def test_long_run(drawn, theta, seed):
    heads = rng(seed)(500) < theta
    drawn.check("{} after 10 flips, {} after 100, {} after 500", *(heads[:n].mean() for n in (10, 100, 500)))


@at_states(FOUNDATIONS["mass_and_density"])
def test_mass_and_density(drawn, sd, bins):
    wait = stats.norm(4, sd)
    drawn.check("tallest bar is {}", wait.cdf(4 + 4 / bins) - 0.5)
    drawn.check("peaks at {}", wait.pdf(4))
    assert drawn.bar_heights(1).sum() * 4 / bins == pytest.approx(1, abs=0.002)


@at_states(FOUNDATIONS["hdi"], {"a": 1}, {"a": 10})
def test_hdi_is_the_shortest_interval(drawn, a, b, mass):
    def ends(tail):
        return stats.beta.ppf([tail, tail + mass], a, b)

    shortest = optimize.minimize_scalar(
        lambda tail: np.ptp(ends(tail)), bounds=(0, 1 - mass), options={"xatol": 1e-10}
    )
    drawn.check("HDI [{}, {}]", *ends(shortest.x))
    drawn.check("equal-tailed [{}, {}]", *stats.beta.interval(mass, a, b))
    drawn.check("the HDI is {} wide, the other {}", shortest.fun, np.ptp(stats.beta.interval(mass, a, b)))


@at_states(FOUNDATIONS["beta_family"])
def test_beta_moments(drawn, a, b):
    drawn.check("Beta({}, {}): mean {}, sd {}", a, b, stats.beta.mean(a, b), stats.beta.std(a, b))


@pytest.mark.parametrize(
    ("a", "b", "phrase"),
    [
        (3, 5, "mode 0.333"),
        (1, 1, "no single mode"),
        (1, 4, "highest at 0"),
        (1.5, 1, "highest at 1"),
        (0.5, 1, "unbounded at 0"),
        (9, 0.5, "unbounded at 1"),
        (0.5, 0.5, "unbounded at both ends"),
    ],
)
def test_the_mode_formula_is_used_only_where_it_holds(a, b, phrase):
    assert Drawn(FOUNDATIONS["beta_family"], a=a, b=b).says(phrase)


@at_states(FOUNDATIONS["grid"])
def test_grid(drawn, n, share, points):
    z, theta = math.floor(share * n + 0.5), np.linspace(0, 1, points)
    evidence = np.average(stats.binom.pmf(z, n, theta), weights=stats.triang.pdf(theta, 0.5)) / math.comb(
        n, z
    )
    assert drawn.says(f"{z} in {n}")
    (header,) = (text for text in drawn.texts if "evidence" in text)
    assert float(header.split()[2]) == pytest.approx(evidence, rel=0.005)


@at_states(FOUNDATIONS["flips"])
def test_flip_by_flip_equals_all_at_once(drawn, n, prior):
    start = {"open": stats.uniform(), "fair": stats.beta(20, 20), "closed": stats.uniform(0, 0.5)}[prior]
    theta = np.linspace(*start.support(), 4001)
    belief, flips = start.pdf(theta), rng(7)(200)[:n] < 0.7
    for heads in flips:
        belief = belief * (theta if heads else 1 - theta)
    belief /= integrate.simpson(belief, x=theta)
    drawn.check(
        "heads {}, tails {} → mean {}",
        flips.sum(),
        n - flips.sum(),
        integrate.simpson(theta * belief, x=theta),
    )
    assert drawn.curve(0, C.pink)[1].max() == pytest.approx(belief.max(), rel=0.01)


@at_states(FOUNDATIONS["estimates"])
def test_estimates(drawn, a, b, n, share):
    def peak(log_height):
        return optimize.minimize_scalar(lambda x: -log_height(x), bounds=(0, 1), options={"xatol": 1e-9}).x

    z = math.floor(share * n + 0.5)
    drawn.check("prior: mode {}", peak(lambda x: stats.beta.logpdf(x, a, b)))
    drawn.check("MLE {}", peak(lambda x: stats.binom.logpmf(z, n, x)))
    drawn.check("MAP {}", peak(lambda x: stats.beta.logpdf(x, a, b) + stats.binom.logpmf(z, n, x)))
    drawn.check("posterior mean {}", stats.beta.mean(a + z, b + n - z))


@at_states(FOUNDATIONS["predictive"])
def test_predictive(drawn, n, share, strength):
    z = math.floor(share * n + 0.5)
    forecast = stats.betabinom(10, strength + z, strength + n - z)
    drawn.check("heads with probability {}", forecast.mean() / 10)
    drawn.check("averaged over θ: sd {}", forecast.std())
    drawn.check("at its mean: sd {}", stats.binom.std(10, forecast.mean() / 10))
    assert drawn.bar_heights(0) == pytest.approx(forecast.pmf(np.arange(11)), abs=1e-3)
