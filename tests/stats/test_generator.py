import numpy as np
import pytest
import scipy.stats as reference
from numpy.testing import assert_allclose

from ldk import stats

KINDS = {"__call__": "uniform", "normal": "norm", "exp": "expon", "cauchy": "cauchy"}


def test_streams_are_those_of_the_javascript_generator():
    assert stats.rng(1005)(2).tolist() == [0.41839275509119034, 0.6922517050988972]
    assert_allclose(stats.rng(1005).normal(2), [-0.7301508187037942, 1.7201014448167786], rtol=1e-15)


@pytest.mark.parametrize("seed", range(10))
def test_arrays_continue_the_stream_exactly_as_single_draws_do(seed):
    plan = np.random.default_rng(seed)
    arrays, singles = stats.rng(seed), stats.rng(seed)
    for kind, size in zip(plan.choice(list(KINDS), 60), plan.choice([0, 1, 2, 3, 8, 101], 60), strict=True):
        assert getattr(arrays, kind)(size).tolist() == [getattr(singles, kind)() for _ in range(size)]


def test_a_long_request_for_normals_joins_its_blocks():
    arrays, singles = stats.rng(3), stats.rng(3)
    assert arrays.normal((3, 9001)).ravel().tolist() == [singles.normal() for _ in range(27003)]
    assert (arrays.normal(), arrays()) == (singles.normal(), singles())


@pytest.mark.parametrize(("kind", "name"), KINDS.items())
def test_draws_follow_their_distribution(kind, name):
    assert reference.kstest(getattr(stats.rng(1), kind)(50_000), name).pvalue > 0.01


@pytest.mark.parametrize(("seed", "same"), [(-1, 2**32 - 1), (2**32 + 7, 7), (np.float64(7), 7)])
def test_seeds_wrap_at_32_bits(seed, same):
    assert stats.rng(seed)() == stats.rng(same)()


def test_bad_seeds_and_sizes_are_refused():
    with pytest.raises(ValueError, match="seed must be a whole number"):
        stats.rng(0.5)
    for size in (-1, 2.5, (2, -1)):
        with pytest.raises(ValueError, match="size must be a whole number"):
            stats.rng(1).normal(size)
