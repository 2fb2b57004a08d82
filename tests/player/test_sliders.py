"""Reaching any stop of a slider: by typing, by large steps and by finger."""

import pytest
from playwright.sync_api import expect

from tests.player.helpers import CURRENT, PHONE, centre, control, figure, press, slide, touch_drag

FIGURE = """
import ldk

@ldk.figure(
    n=ldk.slider(0, 4000, value=10),
    x=ldk.slider(-1, 1, step=0.05, value=0),
    rate=ldk.slider([0.001, 0.5, 30], value=0.5),
)
def shown(n, x, rate):
    chart, p = ldk.single(880, 300, xdom=(0, 1), ydom=(0, 1))
    p.header(f"{n} {x:.2f} {rate}")
    return chart
"""


def test_a_typed_number_goes_to_the_nearest_stop(open_deck):
    page = open_deck("## A\n\n{{< figure f.py:shown >}}\n\n## B\n", files={"f.py": FIGURE})
    for name, typed, expected in [
        ("n", "100", "100"),
        ("n", "1,500", "1500"),
        ("n", "1e9", "4000"),
        ("n", "wb<b>", "4000"),
        ("x", "-0,26", "−0.25"),
        ("x", "0,100", "0.10"),
        ("x", "-0.01", "0.00"),
        ("rate", "20", "30"),
        ("rate", "1e-3", "0.001"),
    ]:
        output = page.locator(f".control:has([name={name}]) output")
        output.click()
        page.keyboard.type(f"{typed}\n")
        assert output.inner_html() == expected, typed
    expect(figure(page)).to_contain_text("4000 0.00 0.001")
    press(page, "ArrowRight")
    assert slide(page) == "b"


def test_the_keyboard_types_cancels_and_takes_large_steps(open_page, lecture):
    page = open_page(lecture, "#/live")
    control(page, "n").focus()
    for keys, expected in [
        (["Shift+ArrowRight"], 20),
        (["Shift+ArrowDown"] * 3, 0),
        (["Enter", "9", "9", "Enter", "ArrowRight"], 100),
        (["Enter", "5", "Escape", "ArrowRight"], 101),
        (["Enter", "7", "PageDown", "PageUp"], 7),
    ]:
        press(page, *keys)
        expect(figure(page)).to_contain_text(f"ends at +{expected};")


@pytest.mark.parametrize("view", ["reading", "slides"])
def test_a_finger_taps_the_number_and_the_two_buttons(open_page, lecture, view):
    turned = {"viewport": {"width": 844, "height": 390}} if view == "slides" else {}
    page = open_page(lecture, "#/live", **PHONE | turned)
    page.locator("#live output").tap()
    expect(page.get_by_label("Value of n")).to_be_focused()
    assert control(page, "n").input_value() == "10"
    page.keyboard.type("100\n")
    for name in ("Increase", "Increase", "Decrease"):
        page.locator(CURRENT).get_by_role("button", name=name).tap()
    expect(figure(page)).to_contain_text("ends at +101;")


def test_scrolling_over_a_slider_leaves_it_and_sliding_moves_it(open_page, lecture):
    page = open_page(lecture, "#/live", **PHONE)
    slider = page.locator("#live [name=n]")
    figure(page).wait_for()
    x, y = centre(slider)
    touch_drag(page, (x, y), (x + 300, y + 5))
    expect(slider).to_have_value("400")
    before = page.evaluate("scrollY")
    touch_drag(page, (x, y), (x + 6, y + 150))
    page.wait_for_function("before => scrollY < before - 50", arg=before)
    assert slider.input_value() == "400"
    assert "ends at +400;" in page.locator("#live [data-figure]").text_content()
