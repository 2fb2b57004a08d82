"""The lectures as built pages."""

import re

import pytest
from playwright.sync_api import expect

from ldk.testing import assert_golden
from tests.decks.lectures import FOUNDATIONS, GOLDEN, INFERENCE, load_figures
from tests.player.helpers import CURRENT, figure, press

FIGURES = {
    "bayesian-inference": INFERENCE,
    "bayesian-foundations": FOUNDATIONS,
    "sampling-and-regression": load_figures("sampling"),
    "fitting-models": load_figures("fitting"),
}


@pytest.fixture(scope="module")
def pages(site):
    return {stem: site / f"{stem}.html" for stem in FIGURES}


@pytest.mark.parametrize("stem", FIGURES)
def test_the_page_is_small_and_holds_every_figure(pages, stem):
    assert pages[stem].stat().st_size < 1_600_000
    placed = re.findall(r'data-figure="(\w+)"', pages[stem].read_text(encoding="utf-8"))
    assert sorted(placed) == sorted(FIGURES[stem])


@pytest.mark.parametrize(
    ("stem", "slide"),
    [
        ("bayesian-inference", "bayes-theorem"),
        ("bayesian-inference", "shrinkage"),
        ("bayesian-inference", "four-names"),
        ("bayesian-foundations", "conjugacy"),
    ],
)
def test_golden_slide(pages, stem, slide):
    page = pages[stem].read_text(encoding="utf-8")
    markup = re.search(rf'<svg[^>]* id="{slide}".*?</foreignObject></svg>', page, re.DOTALL)
    assert_golden(markup[0], GOLDEN / stem / f"slide-{slide}.svg")


@pytest.mark.parametrize("stem", FIGURES)
def test_no_slide_has_to_shrink(pages, open_page, stem):
    page = open_page(pages[stem])
    for slide in page.eval_on_selector_all("svg.slide", "slides => slides.map(slide => slide.id)"):
        page.evaluate("id => { location.hash = `#/${id}` }", slide)
        assert page.wait_for_selector(f'{CURRENT}[id="{slide}"]').get_attribute("data-shrunk") is None, slide


def test_the_clicker_walks_through_three_sample_sizes(pages, open_page):
    page = open_page(pages["bayesian-inference"], "#/conjugate")
    for data in ("3 of 10:", "15 of 50:", "120 of 400:"):
        press(page, "PageDown")
        figure(page).get_by_text(data).wait_for()
    expect(figure(page)).to_contain_text("Beta(40, 40): mean 0.333")
