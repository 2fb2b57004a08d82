import pytest
from playwright.sync_api import expect

from tests.player.helpers import CURRENT, address, centre, drag, press, settle, slide, touch_drag


def test_every_key_for_next_and_previous_moves_one_step(open_page, lecture):
    page = open_page(lecture, "#/steps")
    first = page.get_by_text("First step")
    forward = ["Space", "n", "PageDown", "ArrowRight", "ArrowDown"]
    backward = ["Shift+Space", "p", "PageUp", "ArrowLeft", "ArrowUp"]
    for there, back in zip(forward, backward, strict=True):
        press(page, there)
        assert first.is_visible(), there
        assert page.get_by_text("Second step").is_hidden(), there
        press(page, back)
        assert first.is_hidden(), back
        assert slide(page) == "steps"


def test_skipping_steps_and_the_two_ends(open_page, lecture):
    page = open_page(lecture, "#/steps")
    for key, expected in [
        ("Alt+ArrowRight", "live"),
        ("ArrowLeft", "steps/2"),
        ("End", "last"),
        ("ArrowRight", "last"),
        ("Alt+ArrowLeft", "scripted"),
        ("Home", "title-slide"),
        ("ArrowLeft", "title-slide"),
        ("Control+ArrowRight", "title-slide"),
    ]:
        press(page, key)
        assert address(page) == f"#/{expected}", key
    assert page.locator("svg.slide:visible").count() == 1


def test_clicks_turn_pages_but_links_and_selecting_do_not(open_page, lecture):
    page = open_page(lecture, "#/steps")
    page.mouse.click(900, 600)
    assert address(page) == "#/steps/1"
    page.mouse.click(100, 500)
    assert address(page) == "#/steps"
    _, y = centre(page.get_by_text("Always here"))
    drag(page, (70, y), (200, y))
    assert address(page) == "#/steps"
    page.get_by_text("a link", exact=True).click()
    expect(page.locator(CURRENT)).to_have_id("last")


def test_swipes(open_page, lecture):
    page = open_page(lecture, has_touch=True)
    touch_drag(page, (900, 400), (500, 420))
    expect(page.locator(CURRENT)).to_have_id("steps")
    touch_drag(page, (500, 600), (900, 600))
    expect(page.locator(CURRENT)).to_have_id("title-slide")


def test_the_slide_is_as_large_as_the_window_allows_and_centred(open_page, lecture):
    page = open_page(lecture)
    for (width, height), expected in {
        (640, 800): [0, 220, 640, 360],
        (2000, 900): [200, 0, 1600, 900],
    }.items():
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(f"innerWidth == {width}")
        settle(page)
        assert list(page.locator(CURRENT).bounding_box().values()) == pytest.approx(expected, abs=1)


def test_tab_reaches_nothing_on_hidden_slides_or_steps(open_page, lecture):
    page = open_page(lecture, "#/steps")
    reached = set()
    for _ in range(14):
        press(page, "Tab")
        reached.add(
            page.evaluate("document.activeElement.closest('svg.slide') && document.activeElement.text")
        )
    assert reached == {"a link", None}


def test_blackout_help_and_fullscreen(open_page, lecture):
    page = open_page(lecture)
    for key in "b.":
        press(page, key)
        assert (
            page.evaluate("getComputedStyle(document.elementFromPoint(9, 9)).backgroundColor")
            == "rgb(0, 0, 0)"
        )
        press(page, key)
        assert page.locator(".blackout").is_hidden()
    press(page, "?")
    assert "Presenter window" in page.get_by_role("dialog").inner_text()
    press(page, "Escape", "f")
    assert page.get_by_role("dialog").count() == 0
    page.wait_for_function("document.fullscreenElement")


def test_the_clicker_gets_out_of_anything(open_page, lecture):
    page = open_page(lecture)
    for key in ["?", "g", "Escape", "/", "b", "w"]:
        press(page, key, "PageDown")
        assert address(page) == "#/steps", key
        assert page.evaluate("document.elementFromPoint(640, 360).closest('svg.slide').id") == "steps", key
        press(page, "Home")


def test_go_to_takes_a_number_or_words(open_page, lecture):
    page = open_page(lecture)
    for typed, expected in [("3", "live"), ("cafe", "last"), ("99", "last")]:
        press(page, "g")
        page.keyboard.type(f"{typed}\n")
        assert slide(page) == expected
    assert page.get_by_role("dialog").is_visible()


def test_overview_shows_searches_and_opens(open_page, lecture):
    page = open_page(lecture)
    press(page, "o")
    assert page.locator("svg.slide:visible").count() == 5
    press(page, "ArrowRight", "ArrowRight", "Enter")
    assert slide(page) == "live"
    press(page, "Escape")
    page.keyboard.type("Zebra crosses")
    assert [each.get_attribute("id") for each in page.locator("svg.slide:visible").all()] == ["last"]
    page.mouse.click(*centre(page.locator("#last")))
    assert slide(page) == "last"
    press(page, "o", "Escape")
    assert page.locator("svg.slide:visible").count() == 1


@pytest.mark.parametrize("source", ['src="app.html"', 'srcdoc="&lt;input>"'])
def test_the_clicker_works_from_inside_an_embedded_page(open_deck, source):
    deck = f'## A\n<iframe {source} title="App"></iframe>\n\n## B\n## C\n'
    page = open_deck(deck, files={"app.html": "<input>"})
    field = page.frame_locator("iframe").locator("input")
    field.click()
    page.keyboard.type("n p")
    assert field.input_value() == "n p"
    for key, expected in [("PageDown", "b"), ("Space", "c")]:
        press(page, key)
        page.wait_for_selector(f"#{expected}[aria-current]")


def test_mathml_is_laid_out_once_the_page_has_turned(open_deck):
    page = open_deck("## One\n\n## Two\n\n$x^2$\n", "#/one")
    page.keyboard.press("PageDown")
    page.wait_for_function("document.querySelector('#two math').checkVisibility()")
    assert page.locator("#two math msup").count() == 1


# A busy machine hands over several keys before it draws, and only drawing takes the focus off what is hidden.
PRESS_WITHIN_ONE_FRAME = """(keys) => {
  for (const key of keys)
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}"""


@pytest.mark.parametrize("opening", ["g", "?", "/"])
def test_a_field_that_has_just_been_hidden_keeps_no_key(open_page, lecture, opening):
    page = open_page(lecture)
    press(page, opening)
    page.evaluate(PRESS_WITHIN_ONE_FRAME, ["PageDown", " ", "End"])
    assert address(page) == "#/last"


def test_a_slider_on_a_step_that_has_just_been_hidden_keeps_no_key(open_deck):
    page = open_deck("## One\n\n## Two\n\n. . .\n\n<input type=range aria-label=Level>\n", "#/two/1")
    page.get_by_label("Level").focus()
    page.evaluate(PRESS_WITHIN_ONE_FRAME, ["PageUp", "ArrowLeft"])
    assert address(page) == "#/one"


def test_go_to_opens_empty_and_keeps_what_is_typed_at_once(open_page, lecture):
    page = open_page(lecture)
    press(page, "g", "9")
    page.evaluate(
        f"""async () => {{
          ({PRESS_WITHIN_ONE_FRAME})(["PageDown", "g"]);
          document.activeElement.value += "3";
          for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        }}"""
    )
    assert page.get_by_role("dialog").locator("input").input_value() == "3"
