import random
from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pytest

import ldk
from ldk.plot.color import Ramp, text_shade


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


def test_alpha():
    assert ldk.alpha(ldk.C.blue, 0.25) == "rgba(64,114,194,0.25)"
    assert ldk.alpha("#fff", 2) == ldk.alpha("white", 1) == "rgba(255,255,255,1)"
    assert ldk.alpha(ldk.alpha("#102030", 0.9), -1) == "rgba(16,32,48,0)"
    assert list(ldk.alpha(["#000", "red"], [0.1, 0.2])) == ["rgba(0,0,0,0.1)", "rgba(255,0,0,0.2)"]
    with pytest.raises(ValueError, match="cannot read the colour"):
        ldk.alpha("#12", 1)


def luminance(rgb):
    shares = np.array(rgb) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("name", ["green", "blue", "pink", "orange", "grey", "ink", "axis"])
def test_text_shades_meet_wcag_aa(name):
    assert 1.05 / (luminance(list(bytes.fromhex(text_shade(ldk.C[name])[1:]))) + 0.05) >= 4.5


@pytest.mark.parametrize("colors", ["sequential", "diverging", ldk.C.green])
def test_cell_text_meets_wcag_aa(colors):
    ramp, fractions = Ramp(colors), np.linspace(0, 1, 200)
    for fill, ink in zip(ramp.color(fractions), ramp.text_color(fractions), strict=True):
        light = luminance([int(part) for part in fill[4:-1].split(",")]) + 0.05
        assert (light / 0.05 if ink == "#000" else 1.05 / light) >= 4.5
