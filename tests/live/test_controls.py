from decimal import Decimal

import numpy as np
import pytest

import ldk
from ldk.diagnostics import AuthorError, Location
from ldk.live.placing import place
from tests.live.checking import printing

HERE = Location("deck.md", 7)


def test_slider_values_are_short_decimals():
    slider = ldk.slider(0.5, 10, step=0.1, value=3)
    assert list(slider.values) == [float(Decimal("0.5") + i * Decimal("0.1")) for i in range(96)]
    assert type(slider.value(7)) is np.float64
    assert slider.value(slider.default) == 3


def test_whole_bounds_and_step_give_ints():
    assert [type(ldk.slider(0, 9, step=step).value(1)) for step in (3, 3.0, None)] == [int, np.float64, int]


def test_the_last_stop_is_the_last_whole_step():
    assert ldk.slider(0, 1, step=0.3).view("a")["range"] == ["0", "0.9", "0.3"]


def test_log_slider_has_round_stops_and_keeps_its_default():
    slider = ldk.slider(0.01, 100, log=True, stops=9, value=2)
    assert list(slider.values) == [0.01, 0.0316, 0.1, 0.316, 1, 2, 3.16, 10, 31.6, 100]
    assert slider.view("a")["value"] == "5"
    assert list(ldk.slider(1, 10, log=True, stops=50).values) == list(range(1, 11))


def test_listed_slider_keeps_the_order_given():
    view = ldk.slider([30, 5, 1000], value=5, play=True).view("n")
    assert (view["readouts"], view["value"], view["play"]) == (["30", "5", "1000"], "1", True)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ldk.slider(0, 1, step=0), "step must be above zero"),
        (lambda: ldk.slider(0, 1, step=-0.1), "step must be above zero"),
        (lambda: ldk.slider(5, 1, step=1), "must be below its max"),
        (lambda: ldk.slider(0, 1, step=0.1, value=0.25), "the nearest is 0.2"),
        (lambda: ldk.slider(0, 1, step=0.1, value=7), "the nearest is 1"),
        (lambda: ldk.slider(0.0, 1.0), "needs a step"),
        (lambda: ldk.slider(0, 1, step=1e-12), "coarser step"),
        (lambda: ldk.slider(0, np.inf, step=1), "finite number"),
        (lambda: ldk.slider(0, 10, log=True), "above zero"),
        (lambda: ldk.slider([1, 1, 2]), "different values"),
        (lambda: ldk.select({"A": 1}, value=2), "not an option"),
        (lambda: ldk.select([]), "options"),
        (lambda: ldk.toggle(value="yes"), "True or False"),
        (lambda: ldk.figure(n=3)(lambda n: None), "must be an ldk.slider"),
        (lambda: ldk.figure(n=ldk.toggle())(lambda m: None), "one parameter for each control"),
    ],
)
def test_mistakes_say_what_to_change(make, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make()


@ldk.figure(n=ldk.slider(1, 200, value=10), tau=ldk.select({"Vague": 2.0, "Firm": 0.5}), on=ldk.toggle())
def three(n, tau, on):
    """What it <shows>."""
    return printing(f"{n} {tau} {on}")


def test_a_call_takes_defaults_for_what_is_left_out():
    assert ">7 2.0 False<" in three(7).to_svg()
    assert "<title>What it &lt;shows&gt;.</title>" in three().to_svg()


def test_a_placement_has_its_own_defaults():
    placed = place(three, {"n": "50", "tau": "Firm", "on": "true"}, HERE)
    assert ">50 0.5 True<" in placed["parts"][""]["content"]
    assert [control["value"] for control in placed["controls"]] == ["50", "0.5", "true"]
    assert three.default_state == (9, 0, 0)


@pytest.mark.parametrize("overrides", [{"m": "1"}, {"n": "0"}, {"n": "many"}, {"tau": "3"}, {"on": "1"}])
def test_a_bad_placement_is_reported_at_its_line(overrides):
    with pytest.raises(AuthorError, match=r"^deck\.md:7: "):
        place(three, overrides, HERE)


def test_extreme_read_outs_are_powers_of_ten_that_a_shortcode_can_quote():
    slider = ldk.slider([-1e-7, -0.5, 1e-6, 2.5e-6, 0.001, 10.0, 1e12])
    readouts = slider.view("a")["readouts"]
    assert readouts == ["−10⁻⁷", "−0.5", "10⁻⁶", "2.5×10⁻⁶", "0.001", "10", "10¹²"]
    assert [slider.index_of(text) for text in readouts] == list(range(7))
    assert ldk.select([-1, "a-b"]).labels == ["−1", "a-b"]
