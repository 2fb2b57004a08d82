"""Dragging in Chromium, by mouse, pen, touch and keyboard."""

import math
import re
from pathlib import Path

import numpy as np
import pytest

from tests.live.dragging import figures
from tests.player.helpers import (
    CURRENT,
    centre,
    control,
    figure,
    open_presenter,
    press,
    reload,
    settle,
    slide,
)

SOURCE = Path(figures.__file__).read_text(encoding="utf-8")
NAMES = re.findall(r"^@ldk\.figure.*\ndef (\w+)", SOURCE, re.MULTILINE)
DECK = "".join(f"## {name} {{#{name}}}\n\n{{{{< figure figures.py:{name} >}}}}\n\n" for name in NAMES)
PHONE = {"viewport": {"width": 740, "height": 360}, "has_touch": True, "is_mobile": True}
SET = """(input, value) => { input.value = value; input.dispatchEvent(new Event("input")) }"""


@pytest.fixture(scope="module")
def deck(build_deck):
    text = DECK.replace("free >}}", "free >}}\n\nThe sum is {{< value free.sum >}}.")
    return build_deck(text, files={"figures.py": SOURCE})


@pytest.fixture
def show(deck, open_page):
    def show(name, view="slides", **options):
        page = open_page(deck, f"?view={view}#/{name}", **options)
        figure(page).wait_for()
        settle(page)
        return page

    return show


class Pointer:
    def __init__(self, page, kind="mouse"):
        self.page, self.kind, self.session = page, kind, page.context.new_cdp_session(page)

    def send(self, phase, x, y):
        self.at = x, y
        if self.kind == "touch":
            points = [] if phase == 2 else [{"x": x, "y": y}]
            event = {"type": ("touchStart", "touchMove", "touchEnd")[phase], "touchPoints": points}
            self.session.send("Input.dispatchTouchEvent", event)
        else:
            event = {"type": ("mousePressed", "mouseMoved", "mouseReleased")[phase], "x": x, "y": y}
            buttons = {"button": "left", "buttons": int(phase < 2), "clickCount": int(phase != 1)}
            self.session.send("Input.dispatchMouseEvent", {**event, **buttons, "pointerType": self.kind})

    def down(self, point):
        self.send(0, *point)

    def move(self, point, steps=4):
        for x, y in np.linspace(self.at, point, steps + 1)[1:].tolist():
            self.send(1, x, y)

    def up(self):
        self.send(2, *self.at)

    def drag(self, start, end):
        self.down(start)
        self.move(end)
        self.up()


def offset(dx, dy):
    return np.array([dx, dy])


def handle(page, index=0):
    return page.locator(f"{CURRENT} [data-drag]").nth(index)


def red(page, index=0):
    return np.array(centre(page.locator(f"{CURRENT} circle[fill=red]").nth(index)))


def values(page, *names):
    return [float(control(page, name).input_value()) for name in names]


def places(page, states, index=0):
    """Where the red dot is at each state, found with the sliders, which are then put back."""
    before = dict(zip(states[0], values(page, *states[0]), strict=True))
    found = []
    for state in [*states, before]:
        for name, value in state.items():
            control(page, name).evaluate(SET, value)
        found.append(red(page, index))
    return found[:-1]


def ticks(page):
    return page.locator(f"{CURRENT} .y-ticks").first.inner_html()


@pytest.mark.parametrize("kind", ["mouse", "pen", "touch"])
@pytest.mark.parametrize(
    ("name", "state"),
    [
        ("free", {"x": 1.35, "y": -1.1}),
        ("wave", {"t": 14.4}),
        ("angle", {"degrees": 250}),
        ("peak", {"a": 15, "b": 5.5}),
        ("swept", {"c": 53}),
        ("regression", {"y0": 7.3}),
    ],
)
def test_a_mark_goes_to_the_pointer_and_the_page_stays(show, kind, name, state):
    page = show(name, **PHONE if kind == "touch" else {})
    [target] = places(page, [state])
    Pointer(page, kind).drag(centre(handle(page)), target)
    assert values(page, *state) == list(state.values())
    assert slide(page) == name


@pytest.mark.parametrize("kind", ["mouse", "pen", "touch"])
def test_rules_are_taken_anywhere_and_follow_log_axes(show, kind):
    page = show("logs", **PHONE if kind == "touch" else {})
    (x, y), [(far_x, far_y)] = red(page), places(page, [{"rate": 50, "level": 40}])
    pointer = Pointer(page, kind)
    pointer.drag((x, y + 60), (far_x, y + 20))
    pointer.drag((x - 90, y), (x - 30, far_y))
    assert page.locator(f"{CURRENT} output").all_text_contents() == ["100", "40"]


def test_text_is_taken_by_its_letters_and_does_not_jump(show):
    page = show("label")
    start, [target] = red(page), places(page, [{"x": -1, "y": 0.5}])
    letters = np.array(centre(page.get_by_text("take me"))) + offset(25, 0)
    Pointer(page).drag(letters, letters + target - start)
    assert values(page, "x", "y") == [-1, 0.5]


def test_it_lands_on_the_nearest_stop_and_stays_within_the_sliders(show):
    page = show("free")
    low, high = places(page, [{"x": 0, "y": 0}, {"x": 0.05, "y": 0.05}])
    pointer = Pointer(page)
    pointer.down(centre(handle(page)))
    pointer.move(low + (high - low) * (0.4, 0.6))
    assert values(page, "x", "y") == [0, 0.05]
    pointer.move((1279, 0))
    pointer.up()
    assert (values(page, "x", "y"), slide(page)) == ([2, 2], "free")


def test_an_angle_goes_round_and_round(show):
    page = show("angle")
    east, west = places(page, [{"degrees": 0}, {"degrees": 180}])
    middle, radius = (east + west) / 2, (east - west)[0] / 2
    pointer = Pointer(page)
    pointer.down(centre(handle(page)))
    for degrees in (100, 179, 181, 270, 357, 2, 5, 358, 300):
        # Well off the circle, where a leap would not be worth it.
        turn = math.radians(degrees)
        pointer.move(middle + 0.6 * radius * np.array([math.cos(turn), -math.sin(turn)]), steps=1)
        assert values(page, "degrees") == [degrees]


def test_it_keeps_to_its_branch_where_a_curve_crosses_itself(show):
    page = show("eight")
    stops = np.arange(3.04, 3.25, 0.02).round(2).tolist()
    route = places(page, [{"t": t} for t in stops])
    pointer = Pointer(page)
    pointer.down(centre(handle(page)))
    for t, point in zip(stops, route, strict=True):
        # A little to the side, so that the other branch is at times the nearer.
        pointer.move(point + offset(0, 12), steps=1)
        assert values(page, "t") == pytest.approx([t], abs=0.04)


def test_each_of_ten_points_moves_its_own_slider(show):
    page = show("regression")
    heights = [9, 0.4, 5.5, 3, 8.8, 2.1, 0, 10, 6.6, 1.7]
    for index, height in enumerate(heights):
        [target] = places(page, [{f"y{index}": height}], index)
        Pointer(page).drag(centre(handle(page, index)), target + offset(30, 0))
    assert values(page, *(f"y{index}" for index in range(10))) == heights
    assert f"slope {np.polyfit(range(10), heights, 1)[0]:.3f}".replace("-", "") in (
        figure(page).text_content().replace("−", "").replace("-", "")
    )


@pytest.mark.parametrize("name", ["fitted_traced", "fitted_swept", "following"])
def test_the_axes_hold_still_until_release(show, name):
    page = show(name)
    before, start = ticks(page), red(page)
    labels = page.locator(f"{CURRENT} .y-ticks").first.locator("text")
    first, second = (labels.nth(index) for index in (0, 1))
    unit = (centre(second)[1] - centre(first)[1]) / (
        float(second.text_content()) - float(first.text_content())
    )
    pointer = Pointer(page)
    pointer.down(start)
    pointer.move(start + offset(0, -25 * unit))
    assert (values(page, "top"), ticks(page)) == ([15], before)
    assert red(page) == pytest.approx(start + offset(0, -25 * unit), abs=1)
    pointer.up()
    dragged = figure(page).inner_html()
    assert ticks(page) != before
    page.wait_for_url(re.compile(r"top=15$"))  # the address follows after a pause
    reload(page)
    page.wait_for_selector(f"{CURRENT} [data-ready]")
    assert ticks(page) != before
    assert values(page, "top") == [15]
    drawn = lambda html: re.findall(r'c[xy]="[^"]*"|>[^<]+<', html)  # noqa: E731
    assert drawn(figure(page).inner_html()) == drawn(dragged)


def test_a_point_dragged_past_a_fitted_axis_extends_it_on_release(show):
    page = show("fitted_traced")
    start = red(page)
    Pointer(page).drag(start, start - (0, 60))
    assert 43 < values(page, "top")[0] < 50
    assert ">50<" in ticks(page)


def test_a_handle_in_a_second_chart_follows_its_own_mark(show):
    page = show("following")
    control(page, "second").check()
    start = red(page, 1)
    Pointer(page).drag(start, start - (0, 100))
    assert values(page, "top")[0] < 30


@pytest.mark.parametrize(
    "options",
    [
        PHONE,
        {**PHONE, "viewport": {"width": 390, "height": 800}},
        {"viewport": {"width": 2560, "height": 1440}},
    ],
)
@pytest.mark.parametrize("view", ["slides", "reading"])
def test_the_target_is_a_finger_wide_at_any_scale(show, options, view):
    page = show("free", view, **options)
    target = page.locator("#free [data-drag] > rect").first
    page.wait_for_function(
        "rect => Math.abs(rect.getBoundingClientRect().width - 45) < 1", arg=target.element_handle()
    )
    x, y = centre(target)
    hit = "([x, y]) => !!document.elementFromPoint(x, y).closest('[data-drag]')"
    assert all(page.evaluate(hit, [x + dx, y + dy]) for dx in (-21, 21) for dy in (-21, 21))


def test_a_finger_on_a_handle_does_not_scroll_but_one_beside_it_does(show):
    page = show("free", "reading", **{**PHONE, "viewport": {"width": 390, "height": 800}})
    page.locator("#free [data-drag]").scroll_into_view_if_needed()
    top, finger = page.evaluate("scrollY"), Pointer(page, "touch")
    start = np.array(centre(page.locator("#free [data-drag]")))
    finger.drag(start, start - (0, 45))
    assert page.evaluate("scrollY") == top
    assert float(page.locator("#free [name=y]").input_value()) > 1
    finger.drag(start + offset(150, 0), start + offset(150, -60))
    page.wait_for_function("top => scrollY > top", arg=top)


def test_a_click_on_a_handle_moves_nothing_and_one_beside_it_turns_the_page(show):
    page = show("free")
    x, y = centre(handle(page))
    page.mouse.click(x + 15, y - 15)
    assert (values(page, "x", "y"), slide(page)) == ([-1, 0.5], "free")
    page.mouse.click(x + 200, y)
    assert slide(page) == "wave"


def test_a_drag_does_not_finish_a_click_that_was_given_up(show):
    page = show("free")
    start = np.array(centre(handle(page)))
    mouse = Pointer(page)
    mouse.down(start + offset(100, 0))
    page.evaluate("document.querySelector('main').inert = true")  # as when it is released elsewhere
    mouse.up()
    page.evaluate("document.querySelector('main').inert = false")
    mouse.drag(start, start + offset(100, 0))
    assert slide(page) == "free" and values(page, "x")[0] > -1


def test_the_keyboard_and_screen_readers_reach_a_slider_that_is_not_shown(show):
    page = show("free")
    assert not control(page, "y").is_visible()
    grip = page.get_by_role("slider", name=re.compile(r"^Across x.?0.?, Up$"))
    control(page, "x").focus()
    for _ in range(3):
        if grip.evaluate("grip => grip === document.activeElement"):
            break
        press(page, "Shift+Tab")
    press(page, "ArrowRight", "ArrowRight", "ArrowDown", "Shift+ArrowUp")
    assert (values(page, "x", "y"), slide(page)) == ([-0.9, 0.95], "free")
    assert re.fullmatch(r"Across .* −0.90, Up 0.95", grip.get_attribute("aria-valuetext"))
    press(page, "End")
    assert grip.get_attribute("aria-valuenow") == "2"
    press(page, "PageDown")
    assert slide(page) == "wave"


def test_the_focus_outlasts_a_change_of_layout(show):
    page = show("swept")
    handle(page).focus()
    press(page, *["Shift+ArrowUp"] * 3, "ArrowRight", "ArrowRight", "ArrowLeft")
    assert (values(page, "c"), slide(page)) == ([51], "swept")


def test_a_handle_goes_only_where_its_mark_is_drawn(show):
    page = show("vanishing")
    handle(page).focus()
    press(page, *["ArrowLeft"] * 3)
    assert (values(page, "x"), slide(page)) == ([0], "vanishing")
    Pointer(page).drag(centre(handle(page)), (0, 700))
    assert values(page, "x") == [0]


def test_a_handle_appears_with_its_mark(show):
    page = show("vanishing")
    assert not handle(page, 1).is_visible()
    press(page, "PageDown")
    handle(page, 1).wait_for()


def test_a_drag_does_not_enlarge_a_chart_in_a_narrow_window(show):
    page = show("free", "reading", viewport={"width": 390, "height": 800})
    start = np.array(centre(page.locator("#free [data-drag]")))
    Pointer(page).drag(start, start + offset(60, 0))
    assert float(page.locator("#free [name=x]").input_value()) > -1
    assert page.locator("#free .enlarge").get_attribute("aria-pressed") == "false"


def test_the_pen_draws_over_a_handle(show):
    page = show("free")
    press(page, "c")
    start = np.array(centre(handle(page)))
    Pointer(page).drag(start, start + offset(100, 0))
    assert values(page, "x") == [-1]


def test_values_the_address_the_other_window_and_reset_follow(show):
    page = show("free")
    presenter = open_presenter(page)
    [target] = places(page, [{"x": 1, "y": 1.5}])
    Pointer(page).drag(centre(handle(page)), target)
    assert page.locator(f"{CURRENT} [data-value]").inner_text() == "2.50"
    for window in (page, presenter):
        window.wait_for_function("location.hash == '#/free?free.x=1&free.y=1.5'")
    presenter.locator(f"{CURRENT} [data-drag][aria-valuenow='1']").wait_for()
    [target] = places(presenter, [{"x": -0.5, "y": 1}])
    Pointer(presenter).drag(centre(handle(presenter)), target)
    assert values(presenter, "x", "y") == [-0.5, 1]
    page.wait_for_function("location.hash == '#/free?free.x=-0.5&free.y=1'")
    page.locator(f"{CURRENT} [data-drag][aria-valuenow='-0.5']").wait_for()
    page.locator(f"{CURRENT} button.reset").click()
    assert values(page, "x", "y") == [-1, 0.5]


def test_a_handle_shows_only_where_it_works(show, deck, open_page):
    page = show("free")
    assert handle(page).is_visible()
    page.emulate_media(media="print")
    assert not page.locator("#free [data-drag]").first.is_visible()
    assert not open_page(deck, java_script_enabled=False).locator("#free [data-drag]").is_visible()


def test_a_handle_works_in_a_notebook(open_page, tmp_path):
    (tmp_path / "notebook.html").write_text(f"<meta charset=utf-8>{figures.wave._repr_html_()}", "utf-8")
    page = open_page(tmp_path / "notebook.html")
    frame = page.frame_locator("iframe")
    frame.locator("svg[data-ready]").wait_for()
    frame.locator("input[name=t]").fill("2.5")
    target = centre(frame.locator("circle"))
    frame.locator("input[name=t]").fill("1")
    frame.locator("[data-drag]").hover()  # which waits until the pointer reaches into the frame
    Pointer(page).drag(centre(frame.locator("[data-drag]")), target)
    assert frame.locator("input[name=t]").input_value() == "2.5"
