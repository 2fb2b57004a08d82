"""Fractions, roots and growing brackets: where their ink goes, and that it follows a slider."""

import numpy as np
import pytest

import ldk
from ldk.plot.text.metrics import string_width
from tests.live.checking import assert_matches_python
from tests.plot.helpers import parse, points


def ink(source, **attrs):
    """Each span's left, right and baseline, and the corners of the rules, in em from the label's point."""
    chart = ldk.chart()
    chart.add(ldk.el("text", {"x": 100, "y": 100, **attrs}, source))
    root, spans, right = parse(chart), {}, 0
    for span in root.iter("tspan"):
        scale = float(span.get("font-size", "100%")[:-1]) / 100
        left = right
        if span.get("x"):
            left, baseline = (float(span.get(name)[:-2]) * scale for name in "xy")
        right = left + string_width(span.text, False, span.get("font-style") == "italic") * scale
        spans[span.text] = left, right, baseline
    return spans, points(root.find(".//path")) / 100


def test_a_fraction_is_centred_on_its_bar_and_the_rest_follows():
    spans, bar = ink(r"$\frac{1}{200}mv$")
    (left, top), (right, bottom) = bar.min(axis=0), bar.max(axis=0)
    assert spans["1"][2] < top < bottom < spans["200"][2] - 0.8 * 0.714  # the height of a digit
    for text in ("1", "200"):
        assert sum(spans[text][:2]) == pytest.approx(left + right, abs=0.005)
    assert left < spans["200"][0] < spans["200"][1] < right < spans["mv"][0]
    assert spans["mv"][2] == 0


def test_a_root_covers_its_argument_and_no_more():
    spans, sign = ink(r"$\sqrt[3]{25}x$")
    left, right, _ = spans["25"]
    assert spans["3"][1] < left < right < sign[:, 0].max() < spans["x"][0]
    assert sign[:, 1].min() < -0.714


def test_brackets_grow_only_around_what_is_tall():
    spans, rules = ink(r"$\left(\dfrac{1}{2}\right)\left[x\right]$")
    assert rules[:, 1].min() < spans["1"][2] - 0.7 < spans["2"][2] < rules[:, 1].max()
    assert "[" in spans
    assert "(" not in spans


@pytest.mark.parametrize(("anchor", "share"), [("middle", 0.5), ("end", 1)])
def test_an_anchor_moves_the_bar_with_the_text(anchor, share):
    (spans, bar), (moved, moved_bar) = (ink(r"$\frac12 x$", **{"text-anchor": a}) for a in ("start", anchor))
    shift = -share * spans[" "][1] - share * string_width("x", False, True)
    assert moved["1"][0] - spans["1"][0] == pytest.approx(shift, abs=0.002)
    assert moved_bar[:, 0] - bar[:, 0] == pytest.approx(shift, abs=0.002)


@pytest.mark.parametrize("place", ["xlab", "xticks", "header", "legend"])
def test_the_plot_makes_room_for_a_tall_formula(place):
    def plot_height(text):
        options = {"xlab": {"xlab": text}, "xticks": {"xticks": {0: text}}}.get(place, {})
        _, p = chart = ldk.single(xdom=(0, 1), ydom=(0, 1), **options)
        p.path([0, 1], [0, 1], label=text)
        {"header": lambda: p.header(text), "legend": p.legend}.get(place, str)()
        return np.ptp(points(parse(chart[0]).find(".//path[@fill='none']"))[:, 1])

    assert plot_height("$p$") - plot_height(r"$\dfrac{p}{q}$") > 12


def test_live_numbers_stand_anywhere_in_a_formula():
    @ldk.figure(a=ldk.slider(-50, 50, step=0.001, value=2), n=ldk.slider(1, 100_000))
    def figure(a, n):
        chart, p = ldk.single(
            xlab=rf"$\frac{{x}}{{\sqrt{{{a:.2f}}}}}$",
            ylab=rf"$\frac{{{n:,}}}{{{a:.0%}}}$",
            xticks={0: "0", 1: rf"$\frac{{\pi}}{{{n}}}$"},
            ylog=True,
        )
        p.path([0, 1], [1 / n**2, n], label=rf"$\sqrt[{n}]{{{a:g}}}$")
        p.legend()
        p.header(rf"$\left(\dfrac{{{a:+.1f}}}{{{n}}}\right)^{{{n}}} = \overline{{{a:.1e}}}$", adj=0.5)
        p.text(0.5, 1, rf"$\binom{{{n}}}{{2}}$", anchor="end", angle=a)
        return chart

    assert_matches_python(figure, 10, also=[{"a": 0, "n": 1}, {"a": -0.001, "n": 100_000}])


def test_numbers_are_drawn_with_a_true_minus_and_text_as_typed(square):
    chart, p = square
    p.text(1, [1, 2], [-1, 2])
    p.text(1, 3, -0.5)
    p.text(1, 4, "a-1")
    assert {"−1", "−0.5", "a-1"} <= {text.text for text in parse(chart).iter("text")}
