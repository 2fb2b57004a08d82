import pytest

import ldk


@pytest.fixture
def square():
    """A chart and panel where the point (x, y) is the pixel (100 + 10x, 200 - 10y)."""
    return ldk.single(300, 300, xdom=(0, 10), ydom=(0, 10), margin=dict.fromkeys("lrtb", 100))
