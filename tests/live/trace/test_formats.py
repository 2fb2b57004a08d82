"""The script formats numbers exactly as Python does."""

import random

import numpy as np
import pytest

import ldk
from ldk.live.compile.compiler import compile_figure
from ldk.live.compile.verify import Script
from tests.live.checking import printing, texts

_random = random.Random(5)
EDGES = [
    0.0,
    -0.0,
    0.5,
    1.5,
    2.5,
    -2.5,
    0.125,
    0.375,
    0.3125,
    1.005,
    125.0,
    135.0,
    999999.5,
    99.95,
    9.5,
    1e-5,
    0.0001,
]
EDGES += [1e15, 1e16, 1.5e22, 123456789.125, -1e-9, 5e-324, 1e300, np.nan, np.inf, -np.inf, 100.0, 1200.0]
VALUES = np.array(
    EDGES
    + [_random.uniform(-1, 1) * 10 ** _random.randint(-9, 12) for _ in range(150)]
    + [_random.randint(-9999, 9999) / 2 ** _random.randint(0, 8) for _ in range(150)]
)
FLOAT_SPECS = [
    "",
    ".0f",
    ".2f",
    "+.1f",
    " .3f",
    "z.1f",
    ".1%",
    ".0%",
    ".2e",
    ".0e",
    "E",
    "g",
    ".1g",
    ".3g",
    ".12g",
]
FLOAT_SPECS += [",", ",.2f", "+,.0f", "f", "8.2f", "<8.2f", "*>9g", "08.2f", "+z.2e", ",.1%"]


def assert_formats_as_python(values, specs):
    @ldk.figure(i=ldk.slider(0, len(values) - 1), unused=ldk.slider(0, 999), publish="values")
    def figure(i, unused):
        return printing(*(format(values[i], spec) for spec in specs))

    compiled = compile_figure(figure)
    assert compiled["swept"] == []
    drawn = Script(compiled["document"]).draw([(i, 0) for i in range(len(values))])
    for value, tree in zip(values.tolist(), drawn, strict=True):
        assert texts(tree)[-len(specs) :] == [format(value, spec) for spec in specs]


def test_floats():
    assert_formats_as_python(VALUES, FLOAT_SPECS)


def test_integers():
    values = np.array([0, 7, -7, 1000, -1234567, 2**52])
    assert_formats_as_python(values, ["", "d", "+d", ",", ",d", "03d", "5d", ".1f", "g", ".0%"])


@pytest.mark.parametrize("template", ["{} and {:.{}f}", "{1:+.1f} {0!r:>4} {{}}", "{0:{2}d}|{1!s}"])
def test_str_format(template):
    figure = ldk.figure(n=ldk.slider(1, 99), a=ldk.slider(-1, 1, step=0.01))(
        lambda n, a: printing(template.format(n, a, n % 4))
    )
    drawn = Script(compile_figure(figure)["document"]).draw([(41, 25)])
    assert texts(drawn[0])[-1] == template.format(42, -0.75, 2)
