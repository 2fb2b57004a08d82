"""The prose, the pictures and the page of Sampling and Regression."""

import re

import numpy as np
import pytest
from scipy import linalg, stats

import ldk
from ldk.testing import assert_golden
from tests.decks.lectures import DECKS, GOLDEN, state_name
from tests.decks.test_sampling_numbers import FIGURES, Z95, gini, population_gini

STEM = "sampling-and-regression"
SOURCE = (DECKS / f"{STEM}.md").read_text(encoding="utf-8")
PROSE = " ".join(SOURCE.split())

# Besides its default, each live figure is kept at a state that is hard to draw.
HARD_STATES = {
    "running_mean": {"population": "Cauchy"},
    "central_limit": {"population": "squared normal"},
    "far_tail": {"z": 4},
    "counts": {"n": 100, "chance": 0.5},
    "chi_squared": {"population": "exponential", "n": 100},
    "student": {"df": 1, "log_scale": True},
    "many_intervals": {"n": 3, "level": 99},
    "exact_coverage": {"method": "Wilson", "n": 100},
    "lorenz": {"spread": 2},
    "bootstrap": {"n": 20, "seed": 6},
    "weighted": {"tilt": -1},
    "robust": {"fan": -2},
    "false_alarms": {"errors": "robust"},
    "persistence": {"rho": -0.9},
    "spurious": {"changes": True},
    "clusters": {"rho": 0.9, "pupils": 40},
}


def phrases():
    yield f"from {stats.expon.stats(moments='s'):.0f} to {stats.gamma.stats(30, moments='s'):.2f} at $n = 30$"
    yield f"a factor of {stats.gamma.sf(30 + 4 * np.sqrt(30), 30) / stats.norm.sf(4):.0f}."
    kurtosis = stats.expon.stats(moments="k") + 3
    yield f"kurtosis: {kurtosis:.0f} for the exponential"
    yield f"the limit is {2 * stats.norm.sf(Z95, scale=np.sqrt((kurtosis - 1) / 2)):.0%}"
    for df in (2, 10, 30):
        yield f"| {df} | {stats.t.isf(0.025, df):.2f} |"
    yield f"turns 95% into {1 - 2 * stats.t.sf(Z95, 4):.0%}"
    yield f"leaves out about {stats.binom.pmf(0, 200, 1 / 200):.0%}"
    yield f"the factor is {linalg.toeplitz(0.8 ** np.arange(1000)).sum() / 1000:.0f},"
    for m in (5, 25, 100):
        effect = (0.1 + 0.9 * np.eye(m)).sum() / m
        yield f"| {1000 // m} schools of {m} | {effect:.1f} | {1000 / effect:.0f} |"


@pytest.mark.parametrize("phrase", list(phrases()))
def test_prose(phrase):
    assert phrase in PROSE


@pytest.mark.parametrize("n", [20, 200])
def test_quoted_bootstrap_coverage(n):
    random, truth = np.random.default_rng(0), population_gini(0.8)
    ginis = [gini(random.choice(random.lognormal(0, 0.8, n), (300, n))) for _ in range(800)]
    low, high = np.quantile(ginis, [0.025, 0.975], axis=1)
    assert f"| {n} | about {np.mean((low <= truth) & (truth <= high)).round(1):.0%} |" in PROSE


def test_quoted_coverage_when_clusters_are_ignored():
    random = np.random.default_rng(0)
    scores = random.normal(0, 0.2**0.5, (20_000, 10, 1)) + random.normal(0, 0.8**0.5, (20_000, 10, 25))
    covered = np.mean(stats.ttest_1samp(scores.reshape(-1, 250), 0, axis=1).pvalue > 0.05)
    assert int(re.search(r"covers only about (\d+)%", PROSE)[1]) == pytest.approx(100 * covered, abs=1)


def test_the_bootstrap_recipe_runs():
    incomes = np.random.default_rng(0).lognormal(0, 0.5, 300)
    names = {"np": np, "stats": ldk.stats, "incomes": incomes}
    exec(re.search(r"```\{\.python.*?\n(.*?)```", SOURCE, re.DOTALL)[1], names)
    expected = stats.bootstrap([incomes], gini, n_resamples=2000, method="percentile", random_state=0)
    assert (names["low"], names["high"]) == pytest.approx(expected.confidence_interval, abs=0.003)
    assert names["standard_error"] == pytest.approx(expected.standard_error, rel=0.1)


@pytest.mark.parametrize(
    ("name", "state"), [(name, {}) for name in FIGURES] + list(HARD_STATES.items()), ids=state_name
)
def test_golden_figure(name, state):
    assert FIGURES[name].description
    assert_golden(FIGURES[name], GOLDEN / STEM / f"{name},{state_name(state)}.svg", **state)
