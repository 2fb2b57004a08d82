import re
from unicodedata import normalize

import numpy as np
import pytest

import ldk
from ldk.plot.scales.axis import Held, holding
from tests.plot.helpers import font_size, marks, numbers, parse, tick_labels


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ({"xdom": (0, 1), "nx": 5}, "0.0 0.2 0.4 0.6 0.8 1.0"),
        ({"xdom": (-0.3, 0.3), "nx": 6}, "−0.3 −0.2 −0.1 0.0 0.1 0.2 0.3"),
        ({"xdom": (0, 1e-7), "nx": 2}, "0 5.0e−8 1.0e−7"),
        ({"xdom": (0, 3e9), "nx": 3}, "0 1e9 2e9 3e9"),
        ({"xdom": (1e6, 1e6 + 2), "nx": 2}, "1000000 1000001 1000002"),
        ({"xdom": (0.02, 0.9), "xlog": True}, "0.03 0.1 0.3"),
        ({"xdom": (1, 10), "xlog": True}, "1 2 5 10"),
        ({"xdom": (6, 9), "xlog": True, "nx": 3}, "6 7 8 9"),
        ({"xdom": (1e-6, 1e6), "xlog": True, "nx": 3}, "10⁻⁶ 10⁻³ 1 10³ 10⁶"),
        ({"xdom": (1e-6, 1e-5), "xlog": True}, "10⁻⁶ 2×10⁻⁶ 5×10⁻⁶ 10⁻⁵"),
        ({"xdom": (-1, 1), "nx": 2, "xfmt": "{:.0f}-fold"}, "−1-fold 0-fold 1-fold"),
        ({"xticks": [0, 0.25, 0.5, 1]}, "0.00 0.25 0.50 1.00"),
        ({"xticks": [0, 1 / 3, 2 / 3]}, "0.000 0.333 0.667"),
        ({"xticks": [0, 1, 7], "xdom": (0, 2)}, "0 1"),
        ({"xticks": range(1, 3), "xfmt": lambda v: f"x{v}"}, "x1 x2"),
        ({"xticks": {0: "low", 1: r"$\mu$"}}, "low μ"),
        ({"xdom": (0, 1), "nx": 2, "xfmt": ".0%"}, "0% 50% 100%"),
        ({"xdom": (0, 2000), "nx": 2, "xfmt": "€{:,d}"}, "€0 €1,000 €2,000"),
        ({"xdom": (0, 2), "nx": 2, "xfmt": lambda v: "abc"[int(v)]}, "a b c"),
        ({"xdom": ["b", "a"]}, "b a"),
        ({"xticks": []}, ""),
        ({"axes": False}, ""),
    ],
)
def test_tick_labels(options, labels):
    chart, _ = ldk.single(**options)
    assert tick_labels(chart, "x") == labels.split()


def value_of(label):
    label = re.sub("^10(?=[^-−.0-9e])", "1×10", label).replace("×10", "e")
    return float(normalize("NFKC", label).replace("−", "-"))


@pytest.mark.parametrize("log", [False, True])
def test_any_data_is_inside_the_domain_and_ticks_say_where_they_are(log):
    rng = np.random.default_rng(int(log))
    for _ in range(150):
        centre, spread = rng.normal() * 10 ** rng.uniform(-12, 12), 10 ** rng.uniform(-6, 2)
        draws = spread * rng.normal(size=3)
        y = abs(centre) * np.exp(draws) if log else centre * (1 + draws)
        chart, p = ldk.single(ylog=log, ny=int(rng.integers(3, 9)))
        p.dot(0, y)
        assert len(marks(chart, "circle")) == 3
        labels = parse(chart).xpath("//g[@class='y-ticks']/text")
        assert len(labels) >= 2
        for label in labels:
            middle = float(label.get("y")) - 0.35 * font_size(label)
            assert p.y(value_of(label.text)) == pytest.approx(middle, abs=0.05)


@pytest.mark.parametrize(
    ("y", "options", "domain"),
    [
        ([0.03, 0.97], {}, (0, 1)),
        ([np.nan, 1, np.inf, 5, -np.inf], {}, (1, 5)),
        ([0, 0], {}, (0, 1)),
        ([np.nan], {}, (0, 1)),
        ([10, 10], {}, (4, 16)),
        ([3, 9.5], {"ydom": (0, None)}, (0, 10)),
        ([-3], {"ydom": (0, None)}, (0, 1)),
        ([3], {"ydom": (None, 0)}, (-1, 0)),
        ([0, -1, 0.02, 700], {"ylog": True}, (0.01, 1000)),
        ([2e-20, 3], {"ylog": True}, (1e-20, 10)),
    ],
)
def test_a_fitted_domain(y, options, domain):
    _, p = ldk.single(**options)
    p.dot(0, y)
    assert p.ydom == pytest.approx(domain, rel=1e-9, abs=0)


def test_a_fixed_axis_keeps_the_extent_that_was_held_when_it_was_made():
    token = holding.set(Held({(0, "y"): (0, 100)}))
    chart, p = ldk.single(ydom="fixed")
    holding.reset(token)
    p.dot(0, [1, 2])
    assert chart.fixed_extents() == {(0, "y"): (1, 2)}
    assert p.ydom == (0, 100)


def test_categories_read_rightwards_and_downwards():
    _, p = ldk.single()
    p.dot(["b", "a", "b"], ["top", "top", "bottom"])
    assert p.x("b") < p.x("a") == p.x(1)
    assert p.y("top") < p.y("bottom")


def test_pixels_stay_true_whatever_is_added_later():
    chart, p = ldk.single()
    p.path([0, 10], [0, 10], label="line")
    x, y = p.x(3), p.y(4)
    p.dot(3, 4)
    p.header("one")
    p.header("two")
    p.legend()
    chart.panel(ydom=["a very long category name"]).header("a neighbour", line=4)
    assert numbers(marks(chart, "circle")[0], "cx", "cy") == pytest.approx([x, y], abs=0.01)


def test_pixels_that_could_not_stay_true_are_refused():
    _, p = ldk.single(margin={"t": 12})
    with pytest.raises(ValueError, match="no data yet"):
        p.x(1)
    p.dot([0, 1], [0, 1])
    p.y(0)
    p.dot(5, 0)
    with pytest.raises(ValueError, match="outside the y domain"):
        p.dot(0, 5)
    with pytest.raises(ValueError, match="no room left"):
        p.header("late")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"xdom": (5, 1)}, "from low to high"),
        ({"xdom": (1, 1)}, "from low to high"),
        ({"ydom": (0, np.nan)}, "finite"),
        ({"xdom": (0, 1), "xlog": True}, "above 0"),
        ({"xdom": (0, 1, 2)}, "3 values"),
        ({"ydom": "auto"}, "'fixed'"),
        ({"xlim": (0, 1)}, "did you mean xdom"),
        ({"fontSize": 12}, "did you mean font_size"),
        ({"margin": {"left": 3}}, "margin has no option"),
        ({"margin": {"l": 900}}, "no room"),
        ({"xticks": 5}, "a count goes in nx"),
        ({"xfmt": "%q"}, "format such as"),
        ({"nx": 10**9}, "from 1 to 100"),
        ({"w": -1}, "positive"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ldk.chart().panel(**options)
