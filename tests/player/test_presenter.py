from random import Random

import pytest
from playwright.sync_api import expect

from tests.player.helpers import (
    CURRENT,
    FRAME,
    LINKED,
    centre,
    control,
    drag,
    eventually,
    figure,
    open_presenter,
    press,
    reload,
    slide,
)


def test_it_shows_notes_the_next_step_and_the_time(open_page, lecture):
    page = open_page(lecture, "#/steps")
    page.clock.set_fixed_time(1000)
    presenter = open_presenter(page)
    expect(presenter.get_by_role("region", name="Notes")).to_have_text("Mention the harbour.")
    assert page.get_by_text("Mention the harbour.").is_hidden()
    upcoming = presenter.locator(".upcoming")
    assert upcoming.get_by_text("First step").is_visible()
    assert upcoming.get_by_text("Second step").is_hidden()
    presenter.clock.set_fixed_time(1600)
    expect(presenter.get_by_role("timer")).to_have_text("10:00")
    presenter.get_by_role("button", name="Restart").click()
    expect(presenter.get_by_role("timer")).to_have_text("00:00")


def test_everything_is_mirrored_both_ways(open_page, lecture):
    audience = open_page(lecture, "#/live?line.n=20")
    presenter = open_presenter(audience)
    for count, (here, there) in enumerate([(presenter, audience), (audience, presenter)], start=1):
        control(here, "n").focus()
        press(here, "ArrowRight", "Escape")
        expect(figure(there)).to_contain_text(f"ends at +{20 + count};")
        press(here, "c")
        x, y = centre(figure(here))
        drag(here, (x, y), (x + 40, y + 40 * count))
        expect(there.locator(f"{FRAME} > .ink path:not(.wet)")).to_have_count(count)
        press(here, "c", "b")
        expect(there.locator(".blackout")).to_be_visible()
        press(here, "PageDown", "PageDown")
        expect(figure(there)).to_contain_text("ends at +50;")
        expect(there.locator(".blackout")).to_be_hidden()
        press(here, "Alt+ArrowLeft")
        expect(there.locator(CURRENT)).to_have_id("live")
    assert audience.locator("main .ink").inner_html() == presenter.locator("main .ink").inner_html()


def test_the_windows_find_each_other_after_a_reload(open_page, lecture):
    audience = open_page(lecture)
    presenter = open_presenter(audience)
    reload(audience)
    press(audience, "End")
    expect(presenter.locator(CURRENT)).to_have_id("last")
    reload(presenter)
    press(presenter, "Home")
    expect(audience.locator(CURRENT)).to_have_id("title-slide")


def test_a_build_without_notes_says_how_to_get_them(open_deck):
    presenter = open_presenter(open_deck("## One\n\n::: notes\nSecret\n:::\n"))
    expect(presenter.get_by_role("region", name="Notes")).to_contain_text("ldk build --notes")


def test_the_preview_shows_where_the_next_step_takes_the_figure(open_page, lecture):
    audience = open_page(lecture, "#/scripted/1?line.sign=-1")
    presenter = open_presenter(audience)
    expect(presenter.locator(".upcoming")).to_contain_text("ends at -400;")
    for window in (audience, presenter):
        expect(figure(window)).to_contain_text("ends at -50;")


def test_the_preview_follows_a_hand(open_page, lecture):
    audience = open_page(lecture, "#/scripted/1")
    presenter = open_presenter(audience)
    control(audience, "sign").select_option(label="Falling")
    expect(presenter.locator(".upcoming")).to_contain_text("ends at -400;")
    press(audience, "PageDown")
    control(audience, "n").fill("123")
    press(audience, "PageUp")
    expect(presenter.locator(".upcoming")).to_contain_text("ends at -123;")


@pytest.fixture
def windows(open_page, lecture):
    audience = open_page(lecture, "#/live")
    return audience, open_presenter(audience)


# Runs before the page's own script, and presses the key as soon as that has been read.
PAGE_DOWN_WHILE_LOADING = """
if (location.search == "?presenter") new MutationObserver((_, observer) => {
  if (!document.querySelector(".slide-frame")) return;
  observer.disconnect();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
}).observe(document, { childList: true, subtree: true });
"""


def test_page_turns_count_while_the_presenters_window_loads(open_page, lecture):
    audience = open_page(lecture)
    audience.context.add_init_script(PAGE_DOWN_WHILE_LOADING)
    with audience.expect_popup() as popup:
        audience.evaluate(
            """["s", "PageDown"].forEach((key) =>
                document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))"""
        )
    for window in (audience, popup.value):
        window.wait_for_function("location.hash == '#/steps/1'")


def test_a_blackout_outlasts_a_reload_and_leaves_the_presenter_the_search(windows):
    audience, presenter = windows
    press(presenter, "b")
    expect(audience.locator(".blackout")).to_be_visible()
    reload(audience)
    assert audience.locator(".blackout").is_visible()
    press(presenter, "/", "z", "e", "b")
    assert presenter.locator(".blackout").is_hidden()
    press(presenter, "Enter")
    expect(audience.locator(CURRENT)).to_have_id("last")
    assert audience.locator(".blackout").is_visible()


def test_the_presenter_reads_ahead_alone(windows):
    audience, presenter = windows
    press(presenter, "r")
    presenter.mouse.move(600, 400)
    presenter.mouse.wheel(0, 5000)
    expect(presenter.locator("#last")).to_be_in_viewport()
    press(presenter, "ArrowRight", "End", "r", "b")
    expect(audience.locator(".blackout")).to_be_visible()
    assert slide(audience) == slide(presenter) == "live"


def test_play_shows_and_stops_in_the_other_window(windows):
    audience, presenter = windows
    # Slowly, so that it cannot reach its end before it is stopped.
    audience.evaluate("() => { let now = performance.now(); performance.now = () => (now += 2) }")
    audience.locator("#live .play").click()
    expect(presenter.locator("#live .play")).to_have_attribute("aria-pressed", "true")
    expect(control(presenter, "n")).not_to_have_value("10")
    presenter.locator("#live .play").click()
    expect(audience.locator("#live .play")).to_have_attribute("aria-pressed", "false")
    expect(control(presenter, "n")).to_have_value(control(audience, "n").input_value())


def test_the_board_brings_the_pen_to_both_windows(windows):
    audience, presenter = windows
    press(presenter, "w")
    expect(audience.locator("#live")).to_be_hidden()
    drag(audience, (300, 300), (400, 350))
    expect(presenter.locator("main .ink.board path")).to_have_count(1)
    press(audience, "w")
    expect(presenter.locator("[data-action=pen]")).to_have_attribute("aria-pressed", "false")


def test_the_laser_points_at_the_same_place_in_both_windows(windows):
    for here, there in (windows, windows[::-1]):
        press(here, "q")
        here.mouse.move(*centre(figure(here)))
        for window in (here, there):
            expect(window.locator(".laser")).to_be_visible()
            assert centre(window.locator(".laser")) == pytest.approx(centre(figure(window)), abs=2)
        press(here, "Escape")
        expect(there.locator(".laser")).to_be_hidden()


def test_the_laser_goes_out_while_the_presenter_searches(windows):
    audience, presenter = windows
    press(presenter, "q")
    presenter.mouse.move(*centre(figure(presenter)))
    expect(audience.locator(".laser")).to_be_visible()
    press(presenter, "/")
    expect(audience.locator(".laser")).to_be_hidden()


def test_a_slide_scrolls_in_both_windows(open_deck):
    audience = open_deck("## Long {.scrollable}\n\n" + "- item\n" * 40)
    presenter = open_presenter(audience)
    presenter.mouse.move(300, 300)
    presenter.mouse.wheel(0, 5000)
    expect(audience.locator("li").last).to_be_in_viewport()


@pytest.mark.parametrize("closed", [0, 1], ids=["audience", "presenter"])
def test_a_window_says_when_the_other_has_closed(windows, closed):
    windows[closed].close()
    expect(windows[1 - closed].locator(".toast")).to_contain_text("closed")


STATE = """() => JSON.stringify([
  location.hash,
  ["blackout", "board"].map((name) => name in document.documentElement.dataset),
  [...document.querySelectorAll("main :is(input, select)")].map((input) => [input.value, input.checked]),
  [...document.querySelectorAll("main .ink path")].map((path) => path.getAttribute("d")),
])"""
KEYS = ["PageDown"] * 4 + ["PageUp", "PageUp", "Alt+ArrowRight", "End", "Backspace", "b", "w", "z", "y"]


@pytest.mark.parametrize("seed", range(3))
def test_the_windows_agree_after_any_interleaving(windows, seed):
    random, done = Random(seed), []
    for _ in range(40):
        which, action = (
            random.randrange(2),
            random.choice([*KEYS, "slide", "slide", "draw", "reload", "reload"]),
        )
        window = windows[which]
        done.append((which, action))
        if action in ("reload", "slide"):
            window.wait_for_load_state("domcontentloaded")  # the driver cannot do these during a reload
        if action == "reload":
            window.reload(wait_until="commit")
        elif action == "slide":
            window.evaluate(
                """(value) => document.querySelectorAll("main [name=n]").forEach((slider) => {
                    slider.value = value;
                    slider.dispatchEvent(new Event("input", { bubbles: true }));
                })""",
                random.randrange(400),
            )
        elif action == "draw":
            press(window, "c")
            drag(window, (200, 200), (random.randrange(250, 500), 260))
        else:
            press(window, action)
    for window in windows:
        window.wait_for_selector(LINKED, state="attached")

    def agree():
        assert windows[0].evaluate(STATE) == windows[1].evaluate(STATE), done

    # Messages may still be on their way, and sliders gliding.
    eventually(agree)
