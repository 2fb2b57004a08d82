import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ldk import stats

SIMULATIONS = {
    "ar1": lambda u, **runs: stats.ar1(8, 0.6, u, 2, **runs),
    "random_walk": lambda u, **runs: stats.random_walk(7, u, **runs),
    "clustered": lambda u, **runs: stats.clustered(3, 4, 0.2, u, **runs),
    "sample_replace": lambda u, **runs: stats.sample_replace(5, [3, 1, 4], u, **runs),
    "sample_weighted": lambda u, **runs: stats.sample_weighted(2, [3, 0, 1, 4], u, **runs),
}


@pytest.mark.parametrize("simulate", SIMULATIONS.values(), ids=SIMULATIONS)
def test_runs_are_calls_in_turn(simulate):
    u = stats.rng(4)
    assert_array_equal(simulate(stats.rng(4), runs=5), [simulate(u) for _ in range(5)])


@pytest.mark.parametrize("n", [0, 1, 2, 7, 8, 9, 300])
@pytest.mark.parametrize("rho", [-0.95, 0, 0.5, 0.999])
def test_ar1_follows_its_recursion(n, rho):
    u = stats.rng(n)
    series = [2 * u.normal() / math.sqrt(1 - rho**2)]
    for _ in range(n):
        series.append(rho * series[-1] + 2 * u.normal())
    assert_allclose(stats.ar1(n, rho, stats.rng(n), 2), series[1:], atol=1e-11)


def test_ar1_is_stationary_from_the_start():
    series = stats.ar1(4, 0.8, stats.rng(1), runs=40_000)
    lags = np.abs(np.subtract.outer(range(4), range(4)))
    assert_allclose(np.cov(series.T), 0.8**lags / 0.36, rtol=0.04)


def test_random_walk_adds_up_its_steps():
    assert_allclose(np.diff(stats.random_walk(20, stats.rng(2), 3), prepend=0), 3 * stats.rng(2).normal(20))


def test_clustered_draws_correlate_within_groups_only():
    expected = 0.7 * np.eye(6) + 0.3 * np.kron(np.eye(2), np.ones((3, 3)))
    assert_allclose(np.cov(stats.clustered(2, 3, 0.3, stats.rng(1), runs=40_000).T), expected, atol=0.025)


def test_sample_replace_keeps_the_kind_of_its_items():
    assert stats.sample_replace(2, ["a", "b", "c"], stats.rng(1005)).tolist() == ["b", "c"]
    assert stats.sample_replace(2, np.arange(6).reshape(3, 2), stats.rng(1005)).tolist() == [[2, 3], [4, 5]]


def test_sample_weighted_draws_in_proportion_among_those_left():
    weights = np.array([0.5, 0, 0.3, 0.2])
    first, second = stats.sample_weighted(2, weights, stats.rng(1), runs=40_000).T
    seen = np.bincount(4 * first + second, minlength=16).reshape(4, 4) / 40_000
    expected = np.outer(weights / (1 - weights), weights) * (1 - np.eye(4))
    assert_allclose(seen, expected, atol=0.008)
    assert not seen[expected == 0].any()


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (stats.sample_weighted, (3, [1, 0, 0]), "cannot draw 3 different items"),
        (stats.sample_weighted, (1, [1, -1]), "finite and at least 0"),
        (stats.sample_weighted, (1, [1, math.nan]), "finite and at least 0"),
        (stats.sample_weighted, (1, [[1, 2]]), "one dimension"),
        (stats.sample_replace, (1, []), "empty"),
        (stats.ar1, (3, 1), "use random_walk"),
        (stats.ar1, (3, -1.5), "between -1 and 1"),
        (stats.random_walk, (-3,), "n must be a whole number"),
        (lambda u: stats.random_walk(3, u, -1), (), "sd must be at least 0"),
        (stats.clustered, (2, 2, 1.2), "from 0 to 1"),
    ],
)
def test_bad_arguments_are_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments, stats.rng(1))
