import random
from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pytest

import ldk


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (0.3125, 3, "0.313"), (-0.3125, 3, "-0.313"), (1.005, 2, "1.00"), (2.5, 0, "3"), (0.5, 0, "1"),
        (-0.001, 2, "0.00"), (-0.0, 2, "0.00"), (7, 1, "7.0"), (np.nan, 2, "—"), (-np.inf, 2, "—"),
        (None, 2, "—"),
    ],
)  # fmt: skip
def test_fmt(value, decimals, text):
    assert ldk.fmt(value, decimals) == text
    assert type(ldk.fmt(value, decimals)) is str


def test_fmt_agrees_with_decimal_arithmetic():
    rng = random.Random(1)
    for decimals in range(6):
        values = [rng.randrange(1, 10**6) / rng.choice([8, 64, 1000, 2000, 1024]) for _ in range(500)]
        unit = Decimal(1).scaleb(-decimals)
        expected = [str(Decimal(value).quantize(unit, ROUND_HALF_UP)) for value in values]
        assert list(ldk.fmt(values, decimals)) == expected


def test_signed():
    assert list(ldk.signed([1, -1, 0, -0.001, 0.001, np.inf])) == [
        "+1.00",
        "-1.00",
        "0.00",
        "0.00",
        "0.00",
        "—",
    ]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0.00"), (0.004, "0.004"), (-0.004, "-0.004"), (0.125, "0.13"), (12.25, "12.3"), (100.5, "101"),
        (125000, "1.3e+5"), (3.4e6, "3.4e+6"), (-2e-12, "-2.0e-12"), (1e100, "1.0e+100"), (np.nan, "—"),
    ],
)  # fmt: skip
def test_smart(value, text):
    assert ldk.smart(value) == text
