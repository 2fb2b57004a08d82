import pytest

from ldk.live.compiled import Budget
from ldk.testing import assert_golden
from tests.live.checking import assert_matches_python
from tests.plot.gallery import FIGURES

each_figure = pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: figure.name)


@each_figure
def test_golden(figure):
    assert_golden(figure)


@each_figure
def test_it_is_traced(figure):
    assert assert_matches_python(figure, count=5, budget=Budget(calls=100))["swept"] == []
