"""What a slide can carry: fragments, code steps, tabs, media and the author's own styles."""

import io
import wave

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.player.helpers import CURRENT, centre, png, press, slide

# A style's value before the fragment's step, at it, and after it.
EFFECTS = {
    "fade-out": ("opacity", ["1", "0", "0"]),
    "fade-up": ("translate", ["0px 40px", "none", "none"]),
    "fade-right": ("translate", ["-40px", "none", "none"]),
    "fade-in-then-out": ("visibility", ["hidden", "visible", "hidden"]),
    "fade-in-then-semi-out": ("opacity", ["0", "1", "0.63"]),
    "semi-fade-out": ("opacity", ["1", "0.63", "0.63"]),
    "grow": ("scale", ["none", "1.3", "1.3"]),
    "shrink": ("scale", ["none", "0.7", "0.7"]),
    "strike": ("textDecorationLine", ["none", "line-through", "line-through"]),
    "highlight-red": ("color", ["rgb(34, 34, 34)", "rgb(209, 19, 43)", "rgb(209, 19, 43)"]),
    "highlight-current-red": ("color", ["rgb(34, 34, 34)", "rgb(209, 19, 43)", "rgb(34, 34, 34)"]),
}
SPANS = " ".join(f"[word]{{.fragment .{name} fragment-index=1}}" for name in EFFECTS)
DECK = f"""
## Effects

{SPANS} [later]{{.fragment fragment-index=2}}

## Code

```{{.python code-line-numbers="1|2-3|"}}
a
b
c
```

## Tabs

::: panel-tabset
### One
First panel

### Two
Second panel
:::

## Stack

::: r-stack
![](a.png){{width=200}}

![](a.png){{.fragment width=100}}
:::

![](a.png){{.absolute top=200 left=30 width=50}}

## Sound {{transition=zoom}}

<audio src="quiet.wav" data-autoplay loop controls></audio>

## Dark {{background-color="#001030"}}

Light text
"""


def silence():
    with io.BytesIO() as file:
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(16000))
        return file.getvalue()


def style(locator, name):
    return locator.evaluate("(element, name) => getComputedStyle(element)[name]", name)


@pytest.fixture(scope="module")
def deck(build_deck):
    return build_deck(DECK, files={"a.png": png(40, 30), "quiet.wav": silence()})


def test_fragment_effects(open_page, deck):
    page = open_page(deck, reduced_motion="reduce")
    for step in range(3):
        seen = {effect: style(page.locator(f".{effect}"), name) for effect, (name, _) in EFFECTS.items()}
        assert seen == {effect: values[step] for effect, (_, values) in EFFECTS.items()}
        press(page, "PageDown")


def test_code_lines_light_in_turn(open_page, deck):
    page = open_page(deck, "#/code")
    for key, lit in [("PageDown", "bc"), ("PageDown", "abc"), ("PageUp", "bc"), ("PageUp", "a")]:
        press(page, key)
        assert page.locator(".line:not(.dim)").all_text_contents() == list(lit)


def test_tabs_switch_by_click_and_arrow_and_all_show_when_reading(open_page, deck):
    page = open_page(deck, "#/tabs")
    panels = page.locator(".tab-panel:visible")
    page.get_by_role("tab", name="Two").click()
    expect(panels).to_have_text(["Second panel"])
    page.get_by_role("tab", name="Two").focus()
    press(page, "ArrowLeft")
    expect(panels).to_have_text(["First panel"])
    assert slide(page) == "tabs"
    press(page, "r")
    expect(panels).to_have_count(2)


def test_stacked_and_placed_pictures(open_page, deck):
    page = open_page(deck, "#/stack/1")
    below, above, placed = page.locator(f"{CURRENT} img").all()
    assert centre(below) == pytest.approx(centre(above), abs=1)
    assert list(placed.bounding_box().values())[:3] == pytest.approx([30, 200, 50])


def test_media_play_with_their_slide_and_transitions_respect_reduced_motion(open_page, deck):
    page = open_page(deck, "#/stack/1")
    press(page, "PageDown")
    expect(page.locator("audio")).to_have_js_property("paused", False)
    assert style(page.locator(".current"), "animationName") != "none"
    page.emulate_media(reduced_motion="reduce")
    assert style(page.locator(".current"), "animationName") == "none"
    press(page, "PageDown")
    expect(page.locator("audio")).to_have_js_property("paused", True)
    assert style(page.get_by_text("Light text"), "color") == "rgb(255, 255, 255)"


def test_the_authors_styles_shape_logo_and_footer(open_deck):
    page = open_deck(
        """
        ---
        css: own.css
        aspect-ratio: "4:3"
        logo: logo.png
        footer: Week one
        slide-number: c/t
        ---

        ## Heading {.special}

        Text
        """,
        files={
            "own.css": ":root{--ink: #010203} h2{font-size: 20px} .reveal .special h2{color: #0a0b0c}",
            "logo.png": png(40, 30),
        },
    )
    heading = page.locator(f"{CURRENT} h2")
    assert (style(heading, "color"), style(heading, "fontSize")) == ("rgb(10, 11, 12)", "20px")
    assert style(page.locator(f"{CURRENT} section p"), "color") == "rgb(1, 2, 3)"
    assert list(page.locator(CURRENT).bounding_box().values()) == pytest.approx([160, 0, 960, 720], abs=1)
    assert style(page.locator(".slide-logo"), "backgroundImage").startswith('url("data:image/png')
    assert page.locator(".slide-foot").inner_text().split() == ["Week", "one", "1", "/", "1"]


def test_headings_and_code_turn_light_on_dark_paper(open_deck):
    page = open_deck("---\ncolors: {paper: black, ink: white}\n---\n\n## Title\n\n```python\n'text'\n```\n")
    brightest_channel = """element => {
        const canvas = new OffscreenCanvas(1, 1).getContext("2d");
        canvas.fillStyle = getComputedStyle(element).color;
        canvas.fillRect(0, 0, 1, 1);
        return Math.max(...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3));
    }"""
    for selector in ("h2", ".line > span"):
        assert page.locator(f"{CURRENT} {selector}").first.evaluate(brightest_channel) > 200


@pytest.mark.parametrize("colours", ["{paper: black, ink: white}", "{paper: white}"])
def test_text_stands_out_from_any_paper_or_background(open_deck, colours):
    slides = (
        '## {#paper}\n█\n\n## {#light background-color="ivory"}\n█\n\n## {#dark background-color="navy"}\n█'
    )
    page = open_deck(f"---\ncolors: {colours}\n---\n{slides}")
    for _ in range(3):
        darkest, lightest = (
            Image.open(io.BytesIO(page.locator(f"{CURRENT} p").screenshot())).convert("L").getextrema()
        )
        assert lightest - darkest > 180
        page.keyboard.press("PageDown")


def test_a_caption_stays_close_to_a_wide_picture_or_chart(open_deck):
    chart = "```{python}\n#| fig-cap: Caption\nimport ldk\nldk.single(1152, 200)[0]\n```"
    page = open_deck(f"## A\n![Caption](wide.png)\n\n## B\n{chart}\n", files={"wide.png": png(1152, 200)})
    for selector in ("img", ".figure-chart"):
        picture, caption = (
            page.locator(f"{CURRENT} {each}").bounding_box() for each in (selector, "figcaption")
        )
        assert (picture["width"], picture["height"]) == pytest.approx((1152, 200), abs=2)
        assert 0 <= caption["y"] - picture["y"] - 200 < 30
        page.keyboard.press("PageDown")
