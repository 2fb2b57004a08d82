"""Each figure must look like its approved snapshot. To approve a change: LDK_UPDATE_GOLDEN=1 pytest"""

import figures
import pytest

from ldk.testing import assert_golden, figures_in


@pytest.mark.parametrize("figure", figures_in(figures), ids=lambda figure: figure.name)
def test_golden_at_the_defaults(figure):
    assert_golden(figure)


def test_golden_with_a_large_sample():
    assert_golden(figures.sample_mean, n=64)
