import itertools
import math

import numpy as np
import pytest
import scipy.stats as reference
from numpy.testing import assert_allclose, assert_array_equal

from ldk import stats

pytestmark = pytest.mark.filterwarnings("error:::ldk")

INF, NAN = math.inf, math.nan
CENTRES, SCALES, SHAPES = [-3, 0, 0.7], [0.2, 1, 9], [0.4, 1, 2, 7.5, 300]
CHANCES, TRIALS = [0, 0.03, 0.5, 1], [0, 1, 12, 400]

# Name: SciPy's distribution, the values to try for each parameter, and parameters that are not allowed.
CONTINUOUS = {
    "norm": (reference.norm, [CENTRES, SCALES], [(0, 0), (0, -1)]),
    "lnorm": (lambda m, s: reference.lognorm(s, scale=np.exp(m)), [CENTRES, SCALES], [(0, 0), (0, -1)]),
    "t": (reference.t, [SHAPES], [(0,), (-3,)]),
    "cauchy": (reference.cauchy, [CENTRES, SCALES], [(0, 0), (0, -1)]),
    "gamma": (lambda a, r: reference.gamma(a, scale=1 / r), [SHAPES, SCALES], [(0, 1), (-0.5, 1), (2, 0)]),
    "exp": (lambda rate: reference.expon(scale=1 / rate), [SCALES], [(0,), (-1,)]),
    "chisq": (reference.chi2, [SHAPES], [(0,), (-1,)]),
    "beta": (reference.beta, [SHAPES, SHAPES], [(0, 1), (2, -0.5)]),
    "unif": (lambda lo, hi: reference.uniform(lo, hi - lo), [CENTRES, [1, 4]], [(1, 1), (2, 1)]),
    "f": (reference.f, [SHAPES, SHAPES], [(0, 3), (3, -1), (-1, -1)]),
}
DISCRETE = {
    "binom": (reference.binom, [TRIALS, CHANCES], [(-1, 0.5), (2.5, 0.5), (5, 1.1), (5, -0.1), (0, 2)]),
    "pois": (reference.poisson, [[0, 0.2, 4, 350]], [(-1,)]),
}
FAMILIES = CONTINUOUS | DISCRETE
POINTS = np.array([-40, -2, -0.3, 0, 1e-9, 0.2, 0.5, 0.999, 1, 2, 2.5, 12, 37, 390, 400, 1e4])
LEVELS = np.array([1e-6, 0.01, 0.3, 0.51, 0.9, 0.9999])


def trio(name):
    return [getattr(stats, prefix + name) for prefix in "dpq"]


def members(name):
    make, values, _ = FAMILIES[name]
    return [(parameters, make(*parameters)) for parameters in itertools.product(*values)]


@pytest.mark.parametrize("name", FAMILIES)
def test_density_matches_scipy(name):
    density = trio(name)[0]
    for parameters, expected in members(name):
        logs = (expected.logpmf if name in DISCRETE else expected.logpdf)(POINTS)
        assert_allclose(density(POINTS, *parameters, log=True), logs, rtol=1e-10, atol=1e-11)
        assert_allclose(density(POINTS, *parameters), np.exp(logs), rtol=1e-10, atol=1e-300)


@pytest.mark.parametrize("name", FAMILIES)
def test_both_tails_match_scipy(name):
    tail = trio(name)[1]
    for parameters, expected in members(name):
        assert_allclose(tail(POINTS, *parameters), expected.cdf(POINTS), rtol=1e-7, atol=1e-300)
        assert_allclose(tail(POINTS, *parameters, upper=True), expected.sf(POINTS), rtol=1e-7, atol=1e-300)


@pytest.mark.parametrize("name", FAMILIES)
def test_quantiles_match_scipy(name):
    quantile = trio(name)[2]
    for parameters, expected in members(name):
        assert_allclose(quantile(LEVELS, *parameters), expected.ppf(LEVELS), rtol=1e-6)
        assert_allclose(
            quantile(LEVELS, *parameters, upper=True), expected.isf(LEVELS), rtol=1e-6, atol=1e-15
        )


@pytest.mark.parametrize("name", FAMILIES)
def test_the_ends_of_the_line_and_of_the_unit_interval(name):
    density, tail, quantile = trio(name)
    for parameters, _ in members(name):
        assert_array_equal(density([-INF, INF, NAN], *parameters), [0, 0, NAN])
        assert_array_equal(tail([-INF, INF, NAN], *parameters), [0, 1, NAN])
        assert_array_equal(tail([-INF, INF, NAN], *parameters, upper=True), [1, 0, NAN])
        for upper in (False, True):
            assert np.isnan(quantile([-0.1, 1.1, NAN], *parameters, upper=upper)).all()


@pytest.mark.parametrize("name", CONTINUOUS)
def test_extreme_quantiles_are_the_ends_of_the_support(name):
    quantile = trio(name)[2]
    for parameters, expected in members(name):
        assert_allclose(quantile([0, 1], *parameters), expected.support(), atol=1e-15)
        assert_allclose(quantile([1, 0], *parameters, upper=True), expected.support(), atol=1e-15)


@pytest.mark.parametrize("name", FAMILIES)
def test_bad_parameters_give_nan_everywhere(name):
    bad = FAMILIES[name][2]
    for function, parameters in itertools.product(trio(name), [*bad, (NAN,) * len(bad[0])]):
        assert np.isnan(function(POINTS, *parameters)).all(), (function.__name__, parameters)


@pytest.mark.parametrize("name", FAMILIES)
def test_numbers_give_a_float_and_lists_broadcast(name):
    columns = [values[-2:] for values in FAMILIES[name][1]]
    for function in trio(name):
        table = function([[0.25], [1]], *columns)
        corner = function(0.25, *(column[1] for column in columns))
        assert isinstance(corner, float)
        assert table.shape == (2, 2)
        assert table[0, 1] == pytest.approx(corner, rel=1e-14)


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("dpois", (0, 0), 1),
        ("dpois", (2.5, 0.5), 0),
        ("dbinom", (2.5, 10, 0.3), 0),
        ("dbinom", (2, 1e12, 1e-12), 0.5 / math.e),
        ("dbeta", (0, 1, 1), 1),
        ("dbeta", (0, 1, 3), 3),
        ("dbeta", (1, 3, 1), 3),
        ("dbeta", (0, 0.5, 0.5), INF),
        ("dbeta", (1, 0.5, 0.5), INF),
        ("dchisq", (0, 2), 0.5),
        ("dchisq", (0, 1), INF),
        ("dchisq1", (0,), INF),
        ("dchisq1", (4,), math.exp(-2) / math.sqrt(8 * math.pi)),
        ("qt", (1e-5, 1), -1 / math.tan(math.pi * 1e-5)),
        ("qt", (0.999, 0.5), 102849.1),
        ("qt", (0.5, 1e6), 0),
        ("qt", (0.975, INF), 1.959964),
        ("pt", (-1, 1e12), 0.1586553),
        ("pt", (-1, INF), 0.1586553),
        ("dt", (0, 1e15), 0.3989423),
        ("dt", (1, INF), 0.2419707),
        ("pchisq", (1e5, 1e5), 0.5 + 1 / (3 * math.sqrt(math.pi * 1e5))),
        ("pchisq", (1e6, 1e6), 0.5 + 1 / (3 * math.sqrt(math.pi * 1e6))),
        ("qchisq", (0.5, 1e6), 1e6 - 2 / 3),
        ("qcauchy", (1e-300,), -1e300 / math.pi),
        ("qbinom", (0, 10, 0.3), 0),
        ("qbinom", (1, 400, 0.03), 400),
        ("qpois", (1, 4), INF),
        ("qpois", (1, 0), 0),
        ("qpois", (0.5, 1e9), 1e9),
        ("betai", (1e7, 1e7, 0.5), 0.5),
        ("betai", (2, 1, 0.3), 0.09),
        ("betai", (2, 1, 1.5), NAN),
        ("gamma_p", (1, 2), 1 - math.exp(-2)),
        ("gamma_p", (0, 2), NAN),
        ("gamma_p", (1, -2), NAN),
        ("lgamma", (-0.5,), math.log(2 * math.sqrt(math.pi))),
        ("lbeta", (2, 3), -math.log(12)),
        ("lchoose", (52, 5), math.log(math.comb(52, 5))),
        ("lchoose", (1e15, 2), math.log(math.comb(10**15, 2))),
        ("lchoose", (5, 5), 0),
        ("lchoose", (5, 6), -INF),
        ("lchoose", (-5, 2), NAN),
        ("erfc", (10,), math.erfc(10)),
    ],
)
def test_edge_values(name, arguments, expected):
    assert_allclose(getattr(stats, name)(*arguments), expected, rtol=1e-6)


def test_certain_outcomes_are_exactly_one():
    assert_array_equal(stats.dbinom([0, 10, 0], [10, 10, 0], [0, 1, 0.4]), 1)


def test_discrete_quantiles_undo_the_distribution_function():
    k = np.arange(15)
    for upper in (False, True):
        assert_array_equal(stats.qbinom(stats.pbinom(k, 20, 0.4, upper=upper), 20, 0.4, upper=upper), k)
        assert_array_equal(stats.qpois(stats.ppois(k, 6, upper=upper), 6, upper=upper), k)


def test_beta_binomial_matches_scipy():
    for n, a, b in itertools.product(TRIALS, SHAPES, SHAPES):
        assert_allclose(
            stats.dbetabinom(POINTS, n, a, b), reference.betabinom.pmf(POINTS, n, a, b), rtol=1e-9
        )
    assert np.isnan(stats.dbetabinom(POINTS, 5, 0, 1)).all()


def test_small_integer_types_do_not_wrap():
    assert stats.dt(np.array([200], np.uint8), 3)[0] == pytest.approx(reference.t.pdf(200, 3))


@pytest.mark.parametrize("value", [None, "wide"])
def test_what_is_not_a_number_is_refused(value):
    with pytest.raises((TypeError, ValueError), match=str(value)):
        stats.dnorm(0, sd=value)


def test_cdf_from_pmf_stops_at_one():
    assert_allclose(stats.cdf_from_pmf([0.25, 0.5, 0.25]), [0.25, 0.75, 1])
    assert stats.cdf_from_pmf([1 / 9] * 9)[-1] == 1


def test_invert_finds_quantiles_and_admits_a_bracket_that_misses():
    assert_allclose(stats.invert(stats.pnorm, LEVELS, -10, 10), reference.norm.ppf(LEVELS), rtol=1e-11)
    assert stats.invert(math.log, 1, 0, 10) == pytest.approx(math.e, rel=1e-15)
    assert_allclose(stats.invert(stats.punif, [0, 1], 0, 1), [0, 1], atol=1e-15)
    assert np.isnan(stats.invert(stats.pnorm, [0.01, 0.99, NAN], -1, 1)).all()
