import math

import numpy as np
import pytest

from ldk import stats


def test_ticks_are_short_decimals():
    ticks, step = stats.nice(0, 1, 10)
    assert ticks.tolist() == [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]
    assert step == 0.1
    assert stats.nice(0.1 + 0.2, 0.7, 4).ticks.tolist() == [0.3, 0.4, 0.5, 0.6, 0.7]
    assert stats.nice(3, 3, 5).ticks.tolist() == [3]


def test_ticks_fill_any_range_evenly():
    random = np.random.default_rng(0)
    for scale in 10.0 ** random.integers(-30, 30, 200):
        lo, hi = np.sort(random.normal(size=2)) * scale
        ticks, step = stats.nice(lo, hi, 6)
        assert 3 <= len(ticks) <= 10
        assert np.diff(ticks) / step == pytest.approx(1)
        assert lo <= ticks[0] < lo + step
        assert hi - step < ticks[-1] <= hi


@pytest.mark.parametrize(
    ("lo", "hi", "expected"),
    [
        (0.001, 10, [0.001, 0.01, 0.1, 1, 10]),
        (0.02, 0.9, [0.03, 0.1, 0.3]),
        (1, 10, [1, 2, 5, 10]),
        (6, 9, [6, 6.5, 7, 7.5, 8, 8.5, 9]),
    ],
)
def test_log_ticks(lo, hi, expected):
    assert stats.log_ticks(lo, hi).tolist() == expected


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (stats.nice, (1, 0, 5), "lo at most hi"),
        (stats.nice, (0, math.nan, 5), "finite range"),
        (stats.nice, (0, 1, 0), "n must be above 0"),
        (stats.nice, (0, 1, 1e12), "at most 1,000,000"),
        (stats.log_ticks, (0, 10), "above 0"),
    ],
)
def test_bad_arguments_are_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
