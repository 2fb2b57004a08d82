import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.player.helpers import FRAME, LINKED, address, count_pages, drag, open_presenter, png, press, reload

# The other window shows a stroke while it is drawn, before there is anything to undo.
STROKES = f"{FRAME} > .ink path:not(.wet):visible"
DECK = "## Example\n\nApples\n\n## Example\n\nPears\n\n---\n\nNo title\n\n## End\n"


@pytest.fixture(scope="module")
def deck(build_deck):
    return build_deck(DECK)


def scribble(page, y=300):
    drag(page, (300, y), (500, y + 50))


@pytest.mark.parametrize("size", [(700, 900), (1900, 800)])
def test_a_stroke_lands_under_the_pointer(open_page, deck, size):
    page = open_page(deck, viewport={"width": size[0], "height": size[1]})
    press(page, "c")
    drag(page, (300, 350), (500, 450))
    box = page.locator(STROKES).evaluate("path => path.getBoundingClientRect().toJSON()")
    assert [box[side] for side in ("left", "top", "right", "bottom")] == pytest.approx(
        [300, 350, 500, 450], abs=1
    )
    assert address(page) == "#/example"


def test_highlighter_eraser_undo_and_clear(open_page, deck):
    page = open_page(deck)
    strokes = page.locator(STROKES)
    press(page, "c")
    scribble(page, 200)
    press(page, "h")
    scribble(page, 400)
    press(page, "e")
    drag(page, (400, 120), (400, 330))
    assert strokes.count() == 1
    assert float(strokes.get_attribute("stroke-opacity")) < 0.5
    for key, count in [("z", 2), ("Delete", 0), ("z", 2), ("z", 1)]:
        press(page, key)
        assert strokes.count() == count


def test_the_board_has_its_own_ink_and_prints_as_a_page(open_page, deck):
    page = open_page(deck)
    press(page, "w")
    assert page.get_by_text("Apples").is_hidden()
    scribble(page)
    assert page.locator(STROKES).count() == 1
    press(page, "w")
    assert page.get_by_text("Apples").is_visible()
    assert page.locator(STROKES).count() == 0
    press(page, "c")
    scribble(page)
    assert count_pages(page.pdf(prefer_css_page_size=True)) == 5
    page.emulate_media(media="print")
    expect(page.locator(".ink path:visible")).to_have_count(2)


def test_ink_follows_its_slide_through_edits_and_stays_in_its_deck(build_deck, open_page, tmp_path):
    page = open_page(build_deck(DECK, folder=tmp_path))
    press(page, "c", "PageDown")
    scribble(page)
    press(page, "PageDown")
    scribble(page)

    def inked():
        return [text.strip() for text in page.locator("div:has(> .ink path) p").all_text_contents()]

    edited = "## Example\n\nPlums\n\n" + DECK
    for text, expected in [
        (edited, ["Pears", "No title"]),
        (edited.replace("Pears", "Ripe pears"), ["Ripe pears", "No title"]),
        (edited.replace("No title", "Reworded"), ["Pears", "Reworded"]),
    ]:
        build_deck(text, folder=tmp_path)
        reload(page)
        assert inked() == expected
    page.goto(build_deck(DECK, folder=tmp_path, name="other").as_uri())
    assert inked() == []


def test_ink_goes_to_a_file_and_back(open_page, deck, tmp_path):
    page = open_page(deck)
    press(page, "c")
    scribble(page)
    with page.expect_download() as download:
        press(page, "d")
    assert download.value.suggested_filename == "deck-ink.json"
    ink = json.loads(download.value.path().read_text())
    [saved] = ink["pages"]
    assert (ink["format"], ink["version"], saved["slide"]) == ("ldk-ink", 1, "example")
    assert saved["strokes"][0]["points"][:2] == [300, 300]

    elsewhere = open_page(deck)
    assert elsewhere.locator(STROKES).count() == 0
    for content, message, count in [
        ({**ink, "version": 2}, "not ink", 0),
        (ink, "loaded", 1),
        (ink, "loaded", 1),
    ]:
        (tmp_path / "ink.json").write_text(json.dumps(content))
        assert message in load(elsewhere, tmp_path / "ink.json")
        assert elsewhere.locator(STROKES).count() == count


def test_a_figure_stays_under_its_ink_on_paper(open_page, lecture):
    page = open_page(lecture, "#/live")

    def chart():
        edge, box = (page.locator(each).bounding_box() for each in ("#live", "#live [data-figure]"))
        return box["x"] - edge["x"], box["y"] - edge["y"], box["width"], box["height"]

    on_screen = chart()
    press(page, "c")
    scribble(page)
    page.emulate_media(media="print")
    page.wait_for_selector("[data-view=print]")
    assert chart() == pytest.approx(on_screen, abs=1)
    assert page.locator("#live output").first.is_visible()
    assert page.locator("#scripted input").first.is_hidden()


def load(page, file):
    # Listening takes effect a moment later, so start well before the key press.
    page.on("filechooser", lambda _: None)
    page.evaluate("document.querySelector('.toast').replaceChildren()")
    with page.expect_file_chooser() as chooser:
        press(page, "l")
    chooser.value.set_files(file)
    expect(page.locator(".toast")).not_to_be_empty()
    return page.locator(".toast").text_content()


def test_undo_and_redo_take_one_action_in_either_window(open_page, deck):
    audience = open_page(deck)
    presenter = open_presenter(audience)

    def both_have(count):
        for window in (audience, presenter):
            expect(window.locator(STROKES)).to_have_count(count)

    for window in (audience, presenter):
        press(window, "c")
    scribble(presenter)
    both_have(1)
    for y in (200, 300, 400):
        scribble(audience, y)
    both_have(4)
    for window, key, count in [
        (presenter, "z", 3),
        (audience, "z", 2),
        (presenter, "y", 3),
        (audience, "Delete", 0),
        (presenter, "z", 3),
        (audience, "Shift+Z", 0),
        (audience, "z", 3),
    ]:
        press(window, key)
        both_have(count)
    reload(presenter)
    both_have(3)
    presenter.wait_for_selector(LINKED, state="attached")
    press(presenter, "y")
    both_have(0)


def test_an_undo_in_the_other_window_leaves_the_stroke_being_drawn(open_page, deck):
    audience = open_page(deck)
    presenter = open_presenter(audience)
    press(audience, "c")
    scribble(audience)
    audience.mouse.down()
    audience.mouse.move(600, 500)
    expect(presenter.locator(f"{FRAME} > .ink path")).to_have_count(2)
    assert presenter.locator(STROKES).count() == 1
    press(presenter, "z")
    expect(audience.locator(STROKES)).to_have_count(0)
    audience.mouse.up()
    for window in (audience, presenter):
        expect(window.locator(STROKES)).to_have_attribute("d", re.compile("^M500,350"))


# Saved by the release at bb7e6bb from RELEASED_DECK. Each stroke starts at x = 100 times its slide's number.
RELEASED_INK = Path(__file__).with_name("ink-format-1.json")
RELEASED_DECK = r"""
## Example

Apples cost $p(y \mid \theta) + 1$.

$$ a = f(b + c), \quad d = e $$

## Example

Pears

{{< figure line.py:line >}}

## {background-color="#c00"}

## Middle

## {background-color="#00c"}

## End
"""
LINE = """
import ldk

@ldk.figure(n=ldk.slider(0, 9))
def line(n):
    chart, p = ldk.single(880, 400, xdom=(0, 1), ydom=(0, 9))
    p.seg(0, 0, 1, n)
    return chart
"""
INKED = """() => Object.fromEntries([...document.querySelectorAll("main .ink path")].map((path) => {
  const frame = path.closest(".slide-frame");
  const name = frame.querySelector(".slide-background")?.style.backgroundColor
    ?? frame.querySelector(".slide-body").textContent.match(/Apples|Pears|Plums|Middle/)[0];
  return [name, path.getPointAtLength(0).x];
}))"""
RELEASED_STROKES = {"Apples": 100, "Pears": 200, "rgb(204, 0, 0)": 300, "Middle": 400, "rgb(0, 0, 204)": 500}


@pytest.mark.parametrize("inserted", ["", '## Example\n\nPlums\n\n## {background-color="#0c0"}\n'])
def test_ink_that_the_release_saved_finds_its_slides(open_deck, inserted):
    page = open_deck(inserted + RELEASED_DECK, files={"line.py": LINE})
    assert load(page, RELEASED_INK) == "Ink loaded."
    assert page.evaluate(INKED) == RELEASED_STROKES
    assert page.locator(".ink.board path").count() == 1


def test_undo_after_loading_takes_back_only_the_file(open_deck):
    page = open_deck(RELEASED_DECK, files={"line.py": LINE})
    press(page, "c")
    scribble(page)
    load(page, RELEASED_INK)
    for key, count in [("z", 1), ("y", 2), ("z", 1), ("z", 0)]:
        press(page, key)
        assert page.locator(STROKES).count() == count


@pytest.mark.parametrize(
    ("slide", "message"), [("Other", "None of that ink"), ("Middle", "Some of that ink")]
)
def test_loading_says_when_ink_has_no_slide(open_deck, slide, message):
    assert load(open_deck(f"## {slide}\n"), RELEASED_INK).startswith(message)


@pytest.mark.parametrize(
    "wordless",
    ['## {{background-color="#{0}{0}{0}"}}', '## {{background-image="{0}.png"}}', "---\n\n![]({0}.png)"],
)
def test_ink_stays_on_a_wordless_slide_when_its_like_is_inserted(build_deck, open_page, tmp_path, wordless):
    files = {f"{shade}.png": png(8, 8, shade) for shade in (1, 2, 3)}

    def build(*shades):
        slides = ["## Start", *map(wordless.format, shades), "## End"]
        return build_deck("\n\n".join(slides), files=files, folder=tmp_path)

    page = open_page(build(1, 2))
    press(page, "PageDown", "c")
    scribble(page)
    for shades, number in [((3, 1, 2), "3"), ((2, 2, 3, 1), "5")]:
        build(*shades)
        reload(page)
        assert page.locator(".slide-frame:has(.ink path)").get_attribute("data-number") == number
