import pytest

from tests.player.helpers import CURRENT, png, press

ITEMS = "\n".join(f"- item {number}" for number in range(40))
FORMULA = "$$" + "+".join("x" * 90) + "$$"
OVERFULL = {
    "list": ITEMS,
    "image": "Above\n\n![](tall.png){height=2000}\n\nBelow",
    "formula": FORMULA,
    "inline-formula": "${" + "+".join("x" * 90) + "}$",
    "code": "```python\n" + "value = 1; " * 30 + "\n```",
    "column": f":::: columns\n::: column\n{ITEMS}\n:::\n::: column\n{FORMULA}\n:::\n::::",
    "callout": f"::: callout-note\n{FORMULA}\n:::",
    "late-steps": f"::: incremental\n{ITEMS}\n:::",
    "placed": "![](tall.png){.absolute top=600 left=1200 width=300 height=300}",
}
FITTING = {
    "table": "|" + "heading|" * 24 + "\n|" + "-|" * 24 + "\n|" + "cell|" * 24,
    "folded": "```{python}\n#| echo: true\n#| eval: false\n#| code-fold: true\n" + "x = 1; " * 50 + "\n```",
    "short": "- one\n- two",
    "stretched": "Above\n\n![](tall.png)\n\nBelow",
    "big-text": "::: r-fit-text\nBig words here\n:::",
    "big-letter": "::: r-fit-text\nI\n:::",
    "portrait": ":::: columns\n::: column\n![Caption](tall.png)\n:::\n::: column\nText\n:::\n::::",
    "moving": "::: {.fragment .fade-left}\nText\n:::\n\n::: {.fragment .grow}\n" + "word " * 40 + "\n:::",
}

# How far any text or picture reaches past the slide's edge.
OVERHANG = """slide => {
    const edge = slide.getBoundingClientRect();
    const leaves = [...slide.querySelectorAll(".slide-body *")]
        .filter((each) => !each.childElementCount && !each.closest(".katex-mathml, details:not([open]) pre"));
    return Math.max(...leaves.map((each) => each.getBoundingClientRect()).filter((box) => box.width).flatMap(
        (at) => [edge.left - at.left, at.right - edge.right, edge.top - at.top, at.bottom - edge.bottom]));
}"""


@pytest.fixture(scope="module")
def deck(build_deck):
    slides = [f"## Title {{#{name}}}\n\n{body}\n" for name, body in (OVERFULL | FITTING).items()]
    slides.append(f"## Title {{#scrolls .scrollable}}\n\n{ITEMS}\n")
    return build_deck("\n".join(slides), files={"tall.png": png(200, 3000)})


def test_nothing_is_cropped_and_only_overfull_slides_shrink(open_page, deck):
    page = open_page(deck, reduced_motion="reduce")
    for name in OVERFULL | FITTING:
        page.goto(f"{deck.as_uri()}#/{name}/99")
        shown = page.locator(f"#{name}[aria-current]")
        assert shown.evaluate(OVERHANG) <= 1, name
        assert (float(shown.get_attribute("data-shrunk") or 1) < 1) == (name in OVERFULL), name


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_nothing_is_cropped_without_scripts(open_page, deck, motion):
    page = open_page(deck, java_script_enabled=False, reduced_motion=motion)
    for name in (OVERFULL | FITTING).keys() - {"placed"}:
        shown = page.locator(f"#{name}")
        shown.screenshot()
        assert shown.evaluate(OVERHANG) <= 1, name
    assert page.locator("#short li").first.bounding_box()["height"] > 28


def test_a_slide_shrinks_no_more_than_it_must(open_page, deck):
    page = open_page(deck, "#/list")
    last = page.locator(f"{CURRENT} li").last.bounding_box()
    assert 630 < last["y"] + last["height"] < 680


def test_short_content_starts_under_its_title(open_page, deck):
    page = open_page(deck, "#/short")
    title, items = (page.locator(f"{CURRENT} {tag}").bounding_box() for tag in ("h2", "ul"))
    assert items["y"] - title["y"] - title["height"] < 50


def test_stretched_pictures_and_fitted_text_fill_the_room(open_page, deck):
    page = open_page(deck, "#/stretched")
    assert page.locator(f"{CURRENT} img").bounding_box()["height"] > 400
    press(page, "PageDown")
    text = page.locator(f"{CURRENT} .r-fit-text p")
    width = "p => { const r = new Range(); r.selectNodeContents(p); return r.getBoundingClientRect().width }"
    assert 1090 < text.evaluate(width) <= 1152


def test_a_scrollable_slide_scrolls_on_screen(open_page, deck):
    page = open_page(deck, "#/scrolls")
    assert page.locator(CURRENT).get_attribute("data-shrunk") is None
    page.mouse.move(600, 400)
    page.mouse.wheel(0, 5000)
    page.wait_for_function(
        f"document.querySelector('{CURRENT} li:last-child').getBoundingClientRect().bottom < 720"
    )


def test_a_figure_takes_the_height_that_is_left(open_page, lecture):
    page = open_page(lecture, "#/live")
    assert page.locator(f"{CURRENT} [data-figure]").bounding_box()["height"] > 480
    assert page.locator(CURRENT).get_attribute("data-shrunk") is None
    assert page.locator(CURRENT).evaluate(OVERHANG) <= 0
