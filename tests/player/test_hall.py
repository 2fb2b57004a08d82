"""Ways back, and keys and clicks that must do only what was meant."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.player.helpers import CURRENT, address, centre, control, figure, open_presenter, press, slide

JUMPS = {
    "search": lambda page: page.keyboard.type("/zebra\n"),
    "number": lambda page: page.keyboard.type("g5\n"),
    "end": lambda page: press(page, "End"),
    "link": lambda page: page.evaluate("document.querySelector('a[href=\"#/last\"]').click()"),
}


@pytest.mark.parametrize("jump", JUMPS)
def test_back_and_backspace_undo_a_jump(open_page, lecture, jump):
    page = open_page(lecture, "#/scripted")
    press(page, "PageDown", "PageDown")
    control(page, "n").fill("77")
    control(page, "n").blur()
    for go_back in (page.go_back, lambda: press(page, "Backspace")):
        JUMPS[jump](page)
        assert slide(page) == "last"
        go_back()
        expect(figure(page)).to_contain_text("ends at +77;")
        assert address(page) == "#/scripted/2?line.n=77"


def test_jumps_are_undone_in_turn_and_from_the_other_window(open_page, lecture):
    audience = open_page(lecture, "#/steps/1")
    presenter = open_presenter(audience)
    presenter.keyboard.type("g3\ng5\n")
    expect(audience.locator(CURRENT)).to_have_id("last")
    audience.go_back()
    expect(presenter.locator(CURRENT)).to_have_id("live")
    press(audience, "Backspace")
    presenter.wait_for_function("location.hash == '#/steps/1'")


@pytest.mark.parametrize("step", [0, 1, 2])
def test_a_step_comes_back_as_the_hand_left_it(open_page, lecture, step):
    page = open_page(lecture, f"#/scripted/{step}", reduced_motion="reduce")
    control(page, "n").fill("200")
    for keys in [("PageUp", "PageDown"), ("PageDown", "PageUp")]:
        press(page, *keys)
        assert control(page, "n").input_value() == "200"
    press(page, "PageUp" if step else "PageDown")
    assert control(page, "n").input_value() == ["50", "10", "50"][step]


def test_letters_in_a_menu_choose_its_options(open_page, lecture):
    page = open_page(lecture, "#/live")
    control(page, "sign").focus()
    press(page, "f")
    expect(figure(page)).to_contain_text("ends at -10;")
    press(page, "w", "b")
    assert page.locator("#live").is_visible() and page.locator(".blackout").is_hidden()


SEARCHED = r"""
## Bayes' theorem {#quote}

## The normal--normal model {#dash}

## Odds {#odds}

$\frac{\alpha}{2}$ and $x - 1$

## Why $\chi^2$ {#maths}
"""


def test_search_finds_what_is_shown_as_it_would_be_typed(open_deck):
    page = open_deck(SEARCHED)
    page.on("download", lambda download: page.errors.append(download.suggested_filename))
    for typed, found in {
        "odds": ["odds"],
        "Bayes' theorem": ["quote"],
        "normal-normal": ["dash"],
        "x-1": ["odds"],
        "frac": [],
        "alpha": [],
    }.items():
        press(page, "o")
        page.keyboard.type(typed)
        assert [each.get_attribute("id") for each in page.locator("svg.slide:visible").all()] == found, typed
        press(page, "Escape")
    press(page, "/")
    page.get_by_role("searchbox").fill("χ2")
    assert page.locator("svg.slide:visible").get_attribute("id") == "maths"


def test_the_search_shows_through_a_blackout(open_page, lecture):
    page = open_page(lecture)
    page.keyboard.type("b/zebra")
    assert page.locator(".blackout").is_hidden()
    press(page, "Enter")
    assert slide(page) == "last" and page.locator(".blackout").is_hidden()


def test_a_double_click_opens_its_thumbnail(open_page, lecture):
    page = open_page(lecture)
    # The two clicks are close in the page's time, however busy the machine is.
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    for name in ("steps", "live"):
        press(page, "o")
        page.mouse.dblclick(*centre(page.locator(f"#{name}")), delay=30)
        assert address(page) == f"#/{name}"


@pytest.mark.parametrize(
    "shown",
    ["## A\n\n![](a.gif)", "## A\n\n![](a.gif) ![](a.gif)", '## {background-image="a.gif"}'],
    ids=["picture", "repeated", "background"],
)
def test_an_animated_picture_starts_again_with_its_slide(open_deck, shown):
    red, blue = (Image.new("RGB", (300, 300), colour) for colour in ("red", "blue"))
    red.save(gif := io.BytesIO(), "GIF", save_all=True, append_images=[blue], duration=[1500, 100])
    page = open_deck(f"{shown}\n\n## B\n", files={"a.gif": gif.getvalue()})

    def shows(colour):
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB").resize((64, 36), 0)
        return colour in [each for _, each in picture.getcolors(4096)]

    def is_red_on_return():
        press(page, "PageDown", "PageUp")
        return any(shows((255, 0, 0)) for _ in range(10))

    assert any(shows((0, 0, 255)) for _ in range(100))
    # On a busy machine the red frame may be over before a screenshot is taken.
    assert any(is_red_on_return() for _ in range(5))
