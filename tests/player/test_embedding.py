"""Pages inside other pages, in older browsers and without scripts."""

from html import escape

import pytest
import tinycss2
from playwright.sync_api import expect

from ldk.paths import TEMPLATES
from tests.player.helpers import CURRENT, control, figure, press

STILL = "These controls need scripts"


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'])
def test_a_deck_works_in_an_iframe_srcdoc(open_page, lecture, tmp_path, sandbox):
    source = escape(lecture.read_text("utf-8"))
    outer = f'<meta charset=utf-8><iframe {sandbox} width=1000 height=600 srcdoc="{source}"></iframe>'
    (tmp_path / "course.html").write_text(outer, "utf-8")
    page = open_page(tmp_path / "course.html")
    deck = page.frame_locator("iframe")
    deck.locator(CURRENT).click()
    deck.get_by_text("a link", exact=True).click()
    expect(deck.locator(CURRENT)).to_have_id("last")
    press(page, "Backspace", "Alt+ArrowRight")
    control(deck, "n").fill("33")
    expect(figure(deck)).to_contain_text("ends at +33;")


def test_values_reach_the_address_without_what_safari_16_lacks(open_page, lecture):
    page = open_page(lecture)
    page.add_init_script(
        "delete URLSearchParams.prototype.size; delete URL.canParse; delete Element.prototype.checkVisibility"
    )
    page.reload()
    press(page, "PageDown", "Alt+ArrowRight")
    control(page, "n").fill("33")
    page.wait_for_url("**#/live?line.n=33")


def test_the_theme_nests_no_rules_that_safari_16_needs():
    def nested(rules):
        for rule in rules:
            if rule.type == "qualified-rule":
                yield from (rule.source_line for token in rule.content if token.type == "{} block")
            elif rule.type == "at-rule" and rule.lower_at_keyword in ("media", "container"):
                yield from nested(tinycss2.parse_rule_list(rule.content))

    for sheet in (TEMPLATES / "theme").glob("*.css"):
        assert not list(nested(tinycss2.parse_stylesheet(sheet.read_text("utf-8")))), sheet.name


def test_still_controls_say_why(open_page, lecture):
    page = open_page(lecture, "#/live")
    assert page.locator("#live").get_by_text(STILL).is_hidden()
    page.add_init_script("delete window.DecompressionStream")
    page.reload()
    for still in (page, open_page(lecture, java_script_enabled=False)):
        assert still.locator("#live [data-controls]").get_by_text(STILL).is_visible()
        still.emulate_media(media="print")
        assert still.locator("#live").get_by_text(STILL).is_hidden()
