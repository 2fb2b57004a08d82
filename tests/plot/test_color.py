import numpy as np
import pytest

import ldk
from ldk.plot.color import Ramp, text_shade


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


@pytest.mark.parametrize(
    ("name", "channels"),
    [("skyblue", "135,206,235"), ("DarkSlateGrey", "47,79,79"), ("rebeccapurple", "102,51,153")],
)
def test_alpha_knows_every_css_name(name, channels):
    assert ldk.alpha(name, 0.5) == f"rgba({channels},0.5)"
