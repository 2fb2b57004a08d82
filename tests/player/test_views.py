"""The reading view, the page without scripts, and print."""

import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.player.helpers import CURRENT, control, count_pages, figure, press, reload


def test_reading_shows_every_step_and_keeps_figures_live(open_page, lecture):
    page = open_page(lecture, "#/steps")
    press(page, "r")
    assert page.get_by_text("Second step").is_visible()
    page.mouse.move(600, 400)
    page.mouse.wheel(0, 640)
    expect(page.locator(CURRENT)).to_have_id("live")
    control(page, "n").focus()
    press(page, "ArrowRight")
    expect(figure(page)).to_contain_text("ends at +11;")
    page.wait_for_url("**line.n=11")
    reload(page)
    assert page.locator("svg.slide:visible").count() == 5
    expect(figure(page)).to_be_in_viewport()
    press(page, "r")
    assert page.locator("svg.slide:visible").get_attribute("id") == "live"


def test_the_progress_bar_shows_where_reading_stopped(open_page, lecture):
    page = open_page(lecture, "#/steps")
    press(page, "r", "ArrowRight", "r")
    assert page.locator(".progress").bounding_box()["width"] == pytest.approx(1280 * 2 / 4, abs=1)


def test_on_a_phone_the_text_reflows_at_a_readable_size(open_page, lecture):
    phone = {"viewport": {"width": 375, "height": 700}, "is_mobile": True, "has_touch": True}
    page = open_page(lecture, "#/live", **phone)
    expect(control(page, "n")).to_be_in_viewport()
    card, form = (page.locator(selector).bounding_box() for selector in ("#live", "#live form"))
    assert card["width"] == page.evaluate("document.documentElement.scrollWidth") == 375
    assert form["y"] + form["height"] <= card["y"] + card["height"]
    assert page.locator("#live h2").bounding_box()["height"] > 24
    control(page, "n").tap()
    expect(figure(page)).not_to_contain_text("ends at +10;")


def test_without_scripts_every_slide_shows_at_its_default(open_page, lecture):
    page = open_page(lecture, java_script_enabled=False, viewport={"width": 832, "height": 600})
    boxes = [each.bounding_box() for each in page.locator("svg.slide").all()]
    assert [box["width"] for box in boxes] == pytest.approx([800] * 5, abs=1)
    assert [box["y"] for box in boxes] == pytest.approx([24 + 474 * index for index in range(5)], abs=1)
    assert page.get_by_text("Second step").is_visible()
    assert page.locator("#live").get_by_text("ends at +10;").is_visible()
    assert page.locator("#live output").is_visible()
    assert count_pages(page.pdf(prefer_css_page_size=True)) == 5


def test_printing_gives_a_page_a_slide_and_returns_to_the_lecture(open_page, lecture):
    page = open_page(lecture, "#/steps/1")
    assert count_pages(page.pdf(prefer_css_page_size=True)) == 5
    assert page.locator("svg.slide:visible").count() == 1
    assert page.get_by_text("First step").is_visible()
    assert page.get_by_text("Second step").is_hidden()


def test_printed_figures_are_captioned_with_their_values(open_page, lecture):
    page = open_page(lecture, "#/live?line.n=33")
    control(page, "sign").select_option(label="Falling")
    page.emulate_media(media="print")
    expect(page.locator("#live output:visible")).to_have_text(["33", "Falling"])
    expect(page.locator("#live [data-figure]")).to_contain_text("ends at -33;")
    assert page.locator("#live :is(input, select, button):visible").count() == 0


def test_a_page_a_step_moves_the_figures_too(open_page, lecture):
    page = open_page(lecture, "?print=steps")
    page.wait_for_selector("[data-printable]")
    assert page.get_by_text("ends at").all_text_contents() == [f"ends at +{n};" for n in (10, 10, 50, 400)]
    assert [each.is_visible() for each in page.get_by_text("First step").all()] == [False, True, True]
    assert count_pages(page.pdf(prefer_css_page_size=True)) == 9


def test_a_page_turn_touches_only_the_slides_around_it(open_deck):
    page = open_deck("".join(f"## Slide {number}\n\n- text\n\n" for number in range(500)), "#/slide-250")
    page.evaluate(
        """() => {
            window.touched = new Set();
            new MutationObserver((changes) => changes.forEach(({ target }) =>
                touched.add(target.closest(".slide-frame").firstChild.id))
            ).observe(document.querySelector("main"), { subtree: true, attributes: true, childList: true });
        }"""
    )
    press(page, "PageDown")
    assert (
        {"slide-250", "slide-251"}
        <= set(page.evaluate("[...touched]"))
        <= {"slide-250", "slide-251", "slide-252"}
    )
    assert (
        page.evaluate("[...document.querySelectorAll('.slide')].filter(s => s.checkVisibility()).length") == 1
    )


def test_a_long_scrollable_slide_runs_on_over_pages_at_full_size(open_deck):
    items = "".join(f"- item {number}.\n" for number in range(25))
    code = "```\n" + "".join(f"item {number}.\n" for number in range(25, 60)) + "```\n"
    page = open_deck(f"## Long {{.scrollable}}\n\n{items}\n{code}\n## After\n")
    *pages, after = (
        each.extract_text() for each in PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    )
    assert 4 <= len(pages) <= 7 and "After" in after
    assert all("Long" in text for text in pages)
    assert re.findall(r"item (\d+)\.", "".join(pages)) == [str(number) for number in range(60)]
    assert page.locator("svg.slide").count() == 2
    assert page.locator(f"{CURRENT} .slide-body").evaluate("body => body.scrollHeight") > 1500
