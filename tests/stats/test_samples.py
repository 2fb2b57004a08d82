import math

import numpy as np
import pandas as pd
import pytest
import scipy.stats as reference
from numpy.testing import assert_allclose, assert_array_equal

from ldk import stats

pytestmark = pytest.mark.filterwarnings("error:::ldk")


@pytest.fixture(params=range(8))
def rows(request):
    random = np.random.default_rng(request.param)
    return random.lognormal(size=(3, random.integers(3, 60)))


def test_summaries_run_along_rows(rows):
    assert_allclose(stats.sum(rows), rows.sum(axis=1))
    assert_allclose(stats.cumsum(rows), rows.cumsum(axis=1))
    assert_allclose(stats.mean(rows), rows.mean(axis=1))
    assert_allclose(stats.sd(rows), rows.std(axis=1, ddof=1))
    levels = [0, 0.025, 0.5, 0.9, 1]
    assert_allclose(stats.quantile_sorted(np.sort(rows), levels), np.quantile(rows, levels, axis=1).T)


def test_gini_is_half_the_relative_mean_difference(rows):
    expected = [np.abs(row[:, None] - row).mean() / (2 * row.mean()) for row in rows]
    assert_allclose(stats.gini(rows), expected)


def test_hist_counts_as_numpy_does(rows):
    values = rows.round(1)
    histogram = stats.hist(values, 0.2, 3, 28)
    count, edges = np.histogram(values, 28, (0.2, 3))
    assert_array_equal(histogram.count, count)
    assert_allclose(histogram.edges, edges)
    assert_allclose(histogram.mids, (edges[1:] + edges[:-1]) / 2)
    assert_allclose(histogram.dens, count / values.size / 0.1)


def test_hist_keeps_outsiders_in_the_divisor():
    histogram = stats.hist([0.5, 5], 0, 1, 2)
    assert (histogram.lo, histogram.hi, histogram.w, histogram.nb) == (0, 1, 0.5, 2)
    assert histogram.dens.tolist() == [0, 1]


def test_ols_matches_scipy_and_the_sandwich_formula(rows):
    x, y, _ = rows
    fit, expected = stats.ols(x, y), reference.linregress(x, y)
    design = np.column_stack([np.ones_like(x), x])
    influence = np.linalg.pinv(design) * (y - expected.intercept - expected.slope * x)
    robust = math.sqrt((influence @ influence.T)[1, 1] * len(x) / (len(x) - 2))
    assert_allclose([fit.a, fit.b, fit.se], [expected.intercept, expected.slope, expected.stderr])
    assert_allclose([fit.se_r, fit.t_r, fit.t], [robust, expected.slope / robust, fit.b / expected.stderr])
    assert_allclose([fit.r2, stats.corr(x, y), fit.n], [expected.rvalue**2, expected.rvalue, len(x)])
    assert_allclose(stats.ols(x, rows).se_r[1], robust)


def test_data_far_from_zero_keep_their_digits():
    x = 1e12 + np.array([1, 2, 4])
    assert stats.sd(x) == pytest.approx(math.sqrt(7 / 3), rel=1e-14)
    assert stats.ols(x, [3, 6, 12]).b == pytest.approx(3, rel=1e-14)


def test_pandas_columns_pair_by_position():
    assert stats.corr(pd.Series([1, 2, 3]), pd.Series([2, 4, 6], index=[9, 8, 7])) == pytest.approx(1)


def test_what_the_data_leave_undefined_is_nan():
    constant = stats.ols([0.1] * 3, [1, 2, 4])
    assert np.isnan(constant[:-1]).all()
    pair = stats.ols([0, 1], [1, 3])
    assert_array_equal([pair.a, pair.b, pair.se, pair.se_r], [1, 2, np.nan, np.nan])
    undefined = [stats.corr([0.1] * 3, [1, 2, 4]), stats.sd([4]), stats.gini([0, 0]), stats.gini([-1, 5])]
    assert np.isnan(undefined).all()
    assert np.isnan(stats.quantile_sorted([1, 2], [-0.1, 1.1, np.nan])).all()


def test_small_cases():
    assert stats.seq(0, 1, 1).tolist() == [0]
    assert stats.seq(1, 0, 3).tolist() == [1, 0.5, 0]
    assert stats.sum([]) == 0
    assert stats.gini([3, 2, 1]) == pytest.approx(2 / 9)
    assert stats.gini([0.1] * 7) == 0
    assert stats.quantile_sorted([7], 0.3) == 7
    assert stats.quantile_sorted([3, 1, 2], 0.5) == 2
    assert stats.quantile_sorted([1, 2, math.inf], 0.5) == 2


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (stats.hist, ([], 0, 1, 2), "needs at least 1 value"),
        (stats.hist, ([1], 1, 1, 2), "lo below hi"),
        (stats.hist, ([1], 0, math.inf, 2), "finite range"),
        (stats.hist, ([1], 0, 1, 0), "nb must be a whole number"),
        (stats.mean, ([],), "needs at least 1 value"),
        (stats.sd, (3,), "got a single number"),
        (stats.seq, (0, 1, 2.5), "n must be a whole number"),
        (stats.ols, ([1, 2, 3], [1]), "got 3 and 1 values"),
        (stats.corr, ([1], [1, 2]), "equally long"),
    ],
)
def test_bad_arguments_are_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
