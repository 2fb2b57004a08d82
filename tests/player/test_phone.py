"""The reading view at 390 px."""

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from ldk.cli import main
from tests.player.helpers import CURRENT, PHONE, address, centre, figure, settle

# Slides are measured as they come near, which brings others near.
FRAMES_TO_REFLOW = 10


def view(page):
    return page.locator("html").get_attribute("data-view")


def tap_for_view(page, button, name):
    """The click comes a moment after the tap."""
    page.get_by_role("button", name=button).tap()
    expect(page.locator("html")).to_have_attribute("data-view", name)


def test_an_upright_phone_opens_reading_and_remembers_the_choice(open_page, lecture):
    page = open_page(lecture, **PHONE)
    for expected, then in [("reading", "slides"), ("slides", "reading")]:
        assert view(page) == expected
        tap_for_view(page, "Read", then)
        page.goto("about:blank")
        page.goto(lecture.as_uri())
        assert view(page) == then


def test_a_laptop_remembers_no_reading_view(open_page, lecture):
    page = open_page(lecture)
    page.keyboard.press("r")
    page.goto(lecture.as_uri())
    assert view(page) == "slides"


def test_the_address_names_the_figure_in_use(open_page, lecture):
    page = open_page(lecture, "#/steps", **PHONE)
    settle(page, FRAMES_TO_REFLOW)
    page.locator("#live").get_by_role("button", name="Increase").tap()
    page.wait_for_url("**#/live?line.n=11")
    page.evaluate("scrollBy(0, -30)")
    settle(page, FRAMES_TO_REFLOW)
    shared = open_page(lecture, address(page), **PHONE)
    expect(figure(shared)).to_contain_text("ends at +11;")
    expect(figure(shared)).to_be_in_viewport()


def test_the_overview_lands_on_the_slide_that_was_chosen(open_deck):
    slides = [f"## Slide {n}\n\n" + "- item\n" * (1 + n * 7 % 30) for n in range(1, 41)]
    page = open_deck("\n".join(slides), **PHONE)
    for number in (30, 12, 21, 40):
        tap_for_view(page, "Overview", "overview")
        chosen = page.locator(f"#slide-{number}")
        chosen.evaluate("slide => slide.scrollIntoView({ block: 'center' })")
        settle(page)
        page.touchscreen.tap(*centre(chosen))
        expect(page.locator("html")).to_have_attribute("data-view", "reading")
        settle(page, FRAMES_TO_REFLOW)
        assert page.locator(CURRENT).get_attribute("id") == f"slide-{number}"
        assert number == 40 or chosen.bounding_box()["y"] == pytest.approx(12, abs=1)
        page.wait_for_selector("html:not([data-settling])", state="attached")


FORMULAS = r"""
## Clauses {#clauses}

$$ x_i \mid \theta \sim N(\theta, \sigma^2), \quad i = 1, \dots, n, \qquad \theta \sim N(\mu_0, \tau_0^2) $$

## Brackets {#brackets}

$$ y = f(a + b + c + d) + g\big(n! + b + c + d\big)^2 + h[(a + b) + (c + d)]^2 + k(a + b + c + d) $$

A line of prose that leads up to $\mathrm{Beta}(a + z, b + N - z)$.

## Shrunk {#shrunk}

$$ f(a + b + c + d + e + f + g + h + i + j + k) $$

## Scrolled {#scrolled}

$$ f(a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q + r + s + t + u) $$ {#eq-wide}

## Numbered {#numbered}

$$ f(a + b + c + d + e + f + g + h + i) $$ {#eq-near}

$$ \begin{align} x &= a + b + c + d + e + f + g + h + i \\ y &= 1 \end{align} $$
"""
LINES = """(formula) => {
  const lines = [];
  let right = Infinity;
  for (const piece of formula.querySelectorAll(".katex-base")) {
    const box = piece.getBoundingClientRect();
    if (box.left < right - 2) lines.push("");
    lines.push(lines.pop() + piece.textContent.replace(/[\\s\\u200b]/g, ""));
    right = box.right;
  }
  return lines;
}"""


@pytest.fixture(scope="module")
def formulas(build_deck):
    return build_deck(FORMULAS)


@pytest.fixture
def phone(open_page, formulas):
    page = open_page(formulas, **PHONE | {"viewport": {"width": 390, "height": 1600}})
    settle(page, FRAMES_TO_REFLOW)
    return page


def test_formulas_break_at_wide_spaces_first_and_never_inside_brackets(phone):
    assert phone.locator("#clauses .katex").evaluate(LINES) == ["xi∣θ∼N(θ,σ2),i=1,…,n,", "θ∼N(μ0,τ02)"]
    display, inline = (each.evaluate(LINES) for each in phone.locator("#brackets .katex").all())
    assert len(display) > 1 and len(inline) == 1
    for line in display:
        assert (line.count("("), line.count("[")) == (line.count(")"), line.count("]")), line


def test_a_formula_shrinks_a_little_and_then_scrolls_with_a_cue(phone):
    cue = "b => [b.scrollWidth > b.clientWidth, getComputedStyle(b, '::after').content.includes('Scroll')]"
    assert phone.locator("#shrunk .math-display").evaluate(cue) == [False, False]
    assert phone.locator("#scrolled .math-display").evaluate(cue) == [True, True]
    size = phone.locator("#scrolled .katex").evaluate("each => parseFloat(getComputedStyle(each).fontSize)")
    assert 13 < size < 17


def test_a_number_never_covers_its_equation(phone):
    displays = phone.locator(".math-display:has(.equation-number, .katex-tag)").all()
    assert len(displays) == 3
    for display in displays:
        number = display.locator(".equation-number, .katex-tag").bounding_box()
        formula = display.locator(".katex-base").last.bounding_box()
        assert (
            number["x"] >= formula["x"] + formula["width"] or number["y"] >= formula["y"] + formula["height"]
        )


def test_a_figure_opens_large_and_stays_live(open_page, lecture):
    page = open_page(lecture, "#/live", **PHONE)
    label = figure(page).locator("text", has_text="ends at")
    small = label.bounding_box()["height"]
    enlarge = page.locator(CURRENT).get_by_role("button", name="Enlarge")
    figure(page).tap()
    expect(enlarge).to_have_attribute("aria-pressed", "true")
    assert label.bounding_box()["height"] > 1.8 * small
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.locator(CURRENT).get_by_role("button", name="Increase").tap()
    expect(label).to_have_text("ends at +11;")
    enlarge.tap()
    expect(enlarge).to_have_attribute("aria-pressed", "false")
    assert label.bounding_box()["height"] == pytest.approx(small, abs=1)


def test_a_deck_links_to_its_index_only_when_it_has_one(open_page, tmp_path):
    (tmp_path / "deck.md").write_text("## A\n")
    for source, links in [(tmp_path / "deck.md", 0), (tmp_path, 1)]:
        assert CliRunner().invoke(main, ["build", str(source), "-o", str(tmp_path / "out")]).exit_code == 0
        page = open_page(tmp_path / "out" / "deck.html", **PHONE)
        assert page.get_by_role("link", name="All decks").count() == links
    tap_for_view(page, "Read", "slides")
    assert page.locator(".toolbar").bounding_box()["height"] < 50
    page.get_by_role("link", name="All decks").tap()
    page.wait_for_url("**/index.html")
