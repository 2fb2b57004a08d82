"""Figures written as a NumPy user would, with no thought for the compiler."""

import pytest

from tests.live.checking import assert_matches_python
from tests.live.gallery import economics, learning, physics, statistics, untidy

TRACED = [*statistics.TRACED, *economics.TRACED, *physics.TRACED, *learning.TRACED, *untidy.TRACED]
PARTLY_SWEPT = statistics.PARTLY_SWEPT | learning.PARTLY_SWEPT


@pytest.mark.parametrize("figure", TRACED, ids=lambda figure: figure.name)
def test_fine_sliders_are_traced_into_a_small_document(figure):
    compiled = assert_matches_python(figure)
    assert compiled["states"] >= 10**6
    assert compiled["swept"] == []
    assert len(compiled["document"]) < 150_000


@pytest.mark.parametrize("figure", PARTLY_SWEPT, ids=lambda figure: figure.name)
def test_only_the_controls_that_need_real_values_are_swept(figure):
    assert assert_matches_python(figure)["swept"] == PARTLY_SWEPT[figure]
