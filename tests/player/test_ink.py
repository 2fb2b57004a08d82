import json

import pytest
from playwright.sync_api import expect

from tests.player.helpers import FRAME, address, count_pages, drag, press

STROKES = f"{FRAME} > .ink path:visible"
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
        page.reload()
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
    # Listening takes effect a moment later, so start well before the key press.
    elsewhere.on("filechooser", lambda _: None)
    assert elsewhere.locator(STROKES).count() == 0
    for content, message, count in [
        ({**ink, "version": 2}, "not ink", 0),
        (ink, "loaded", 1),
        (ink, "loaded", 1),
    ]:
        (tmp_path / "ink.json").write_text(json.dumps(content))
        with elsewhere.expect_file_chooser() as chooser:
            press(elsewhere, "l")
        chooser.value.set_files(tmp_path / "ink.json")
        expect(elsewhere.locator(".toast")).to_contain_text(message)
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
