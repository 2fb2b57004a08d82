from base64 import b64encode

import pytest

from ldk.paths import ASSETS
from tests.course import GIF


def computed(page, selector, *properties):
    code = "(node, names) => names.map((name) => getComputedStyle(node).getPropertyValue(name))"
    return page.eval_on_selector(selector, code, properties)


def test_a_style_sheet_becomes_self_contained(course):
    course.write("look/dot.gif", GIF)
    course.write("look/more.css", "@import 'main.css'; b{background:url( 'dot.gif?v=1' )}")
    main = "@import url(more.css) print; /* url(gone.png) */"
    main += 'i::after{content:"url(x) /* </style> */";mask:url(#m)}'
    course.write("look/main.css", main.encode("utf-16"))
    course.show("---\ncss: look/main.css\n---\n## A")
    dot = f"data:image/gif;base64,{b64encode(GIF).decode()}"
    assert course.stylesheet().endswith(
        f'@mediaprint{{b{{background:url("{dot}")}}}}i::after{{content:"url(x)/*<\\/style>*/";mask:url(#m)}}'
    )


def test_missing_and_remote_files_are_reported_at_their_line(course):
    course.write(
        "main.css", "@import url(https://fonts.invalid/css?w=400;700);\n\np{background:url(gone.png)}"
    )
    course.write("deck.md", "---\ncss: main.css\n---\n## A")
    warning, error = course.errors()
    assert warning.startswith("decks/main.css:1: warning: https://fonts.invalid/css?w=400;700 will not load")
    assert error.startswith("decks/main.css:3: no file gone.png")


def test_colours_fonts_and_shape(open_deck):
    font = (ASSETS / "fonts" / "JetBrainsMono_400Regular.ttf").read_bytes()
    page = open_deck(
        """
        ---
        colors: {paper: "#fffff0", heading: "rgb(1, 2, 3)"}
        fonts: {heading: own.ttf}
        mainfont: Source Sans 3
        fontsize: 20
        aspect-ratio: "4:3"
        ---
        ## A
        Text
        """,
        files={"own.ttf": font},
    )
    assert computed(page, ".slide-canvas", "background-color") == ["rgb(255, 255, 240)"]
    assert computed(page, ".slide h2", "color") == ["rgb(1, 2, 3)"]
    assert page.evaluate("document.fonts.load('1em \"own heading-font\"').then((faces) => faces.length)") == 1
    family, size = computed(page, ".reveal", "font-family", "font-size")
    assert family.startswith('"Source Sans 3", "Noto Sans"') and size == "20px"
    assert page.eval_on_selector(".slide", "({viewBox: {baseVal: box}}) => box.width / box.height") == 4 / 3


@pytest.mark.parametrize(
    "setting", ["colors: {inc: red}", "colors: red", "fontcolor: #123", "linkcolor: 'red}p{'"]
)
def test_bad_settings(course, setting):
    course.write("deck.md", f"---\ntitle: T\n{setting}\n---\n")
    assert course.errors()[0].startswith("decks/deck.md:3: ")


THEME = """/*-- scss:defaults --*/
$body-bg: #102030 !default;
$body-color: #f0f0f0;
$font-family-sans-serif: "Fira Sans", serif;
$presentation-h2-font-size: 50px;
$brand: #ff0000;

/*-- scss:rules --*/
.reveal .slides section {
  .loud { color: darken($brand, 20%); border: 1px solid $link-color; }
}
"""


def test_a_quarto_theme(open_deck):
    files = {"a.scss": THEME, "b.scss": "/*-- scss:defaults --*/\n$body-bg: #010203 !default;"}
    page = open_deck("---\ntheme: [default, a.scss, b.scss]\n---\n## A\n[Hi]{.loud}", files=files)
    assert computed(page, ".slide-canvas", "background-color") == ["rgb(1, 2, 3)"]
    assert computed(page, ".slide h2", "color", "font-size") == ["rgb(240, 240, 240)", "50px"]
    colour, family = computed(page, ".loud", "color", "font-family")
    assert colour == "rgb(153, 0, 0)" and family.startswith('"Fira Sans", serif')


def test_a_mistake_in_a_theme_is_reported_at_its_line(course):
    course.write("a.scss", THEME.replace("darken($brand", "darken($brnad"))
    course.write("deck.md", "---\ntheme: a.scss\n---\n## A")
    assert course.errors() == ["decks/a.scss:10: this theme does not compile: Undefined variable."]


def test_templates_can_be_extended(course):
    banner = '{% extends "ldk/page.html.j2" %}{% block body %}<p id="own">{{ deck.title }}</p>{% endblock %}'
    course.write("look/page.html.j2", banner)
    course.write("_templates/index.html.j2", "<p>{{ decks | length }} in all</p>")
    assert course.show("---\ntitle: a < b\ntemplates: look\n---\n").get_element_by_id("own").text == "a < b"
    assert "1 in all" in course.text("index")


@pytest.mark.parametrize("mistake", ["{% if %}", "{{ deck.nothing.here }}", '{% include "gone.j2" %}'])
def test_a_mistake_in_a_template_is_reported_at_its_line(course, mistake):
    course.write("_templates/slide.svg.j2", f"<svg>\n{mistake}")
    course.write("deck.md", "## A")
    assert course.errors()[0].startswith("decks/_templates/slide.svg.j2:2: ")


MODERN = """/*-- scss:uses --*/
@use "sass:color";
@use "sass:math";
@use "parts/size";

/*-- scss:defaults --*/
$link-color: color.adjust(#336699, $lightness: 10%);

/*-- scss:rules --*/
.box {
  width: min(100%, size.$wide);
  padding: math.div(24px, 2);
  background: rgb(0 0 0 / 5%);
  border-color: $callout-color-note;
  font-size: clamp(1rem, 2vw + 1rem, 3rem);
}
"""


def test_modern_sass_and_the_files_that_it_uses(course):
    course.write("a.scss", MODERN)
    course.write("b.scss", '@use "sass:math";\ni { top: math.div(4px, 2) }')
    course.write("parts/_size.scss", '@import "./wide";')
    for width in ("800px", "1000px"):
        course.write("parts/_wide.scss", f"$wide: {width};")
        course.show("---\ntheme: [a.scss, b.scss]\n---\n## A")
        assert f"width:min(100%,{width});padding:12px" in course.stylesheet()
    course.write("parts/_wide.scss", "\n$wide: $gone;")
    assert course.errors()[0].startswith("decks/parts/_wide.scss:2: ")


REVEAL = """/*-- scss:rules --*/
.reveal h1 { color: #334455; }
.night { background-color: #334455 !important; }
.reveal .slide { padding: 16px 100px; }
.reveal .slides > section.level1.title-slide h1 { font-style: italic; }
"""


def test_a_theme_for_reveal_means_what_it_means_there(open_deck):
    page = open_deck("---\ntheme: a.scss\n---\n# Part {.night}\n\n## Next\n\nText", files={"a.scss": REVEAL})
    page.wait_for_selector("section.has-dark-background")
    assert computed(page, "#part h1", "color", "font-style") == ["rgb(255, 255, 255)", "italic"]
    assert computed(page, "#part", "padding-left") == ["0px"]
    assert computed(page, "#part section", "padding-left") == ["100px"]
    assert computed(page, ".slide-part", "display") == ["none"]
    assert page.eval_on_selector("#part h1", "h => getComputedStyle(h, '::after').content") == "none"


COURSE_THEME = """/*-- scss:defaults --*/
$code-block-bg: #000;
/*-- scss:rules --*/
.slide-background:first-child { background-color: #800; }
#title-slide { text-align: right; > h1 { font-style: italic; } }
#quiz, #word { padding-top: 120px; }
.reveal .slides section > h2, .reveal .slide > p { text-transform: uppercase; }
.reveal .footer { font-size: 0.5em; }
"""


def test_a_theme_reaches_slides_by_id_and_their_children(open_deck):
    deck = "---\ntitle: T\nfooter: F\ntheme: a.scss\n---\n## Quiz\n\n[A]{#word}\n\n> B\n\n```r\nx\n```"
    page = open_deck(deck, files={"a.scss": COURSE_THEME})
    page.wait_for_selector("section.has-dark-background")
    assert computed(page, ".title", "color", "text-align") == ["rgb(255, 255, 255)", "right"]
    assert computed(page, ".title", "font-style") == ["italic"]
    paddings = [computed(page, each, "padding-top")[0] for each in ("#quiz", "#quiz section", "#word")]
    assert paddings == ["0px", "120px", "120px"]
    cases = [computed(page, f"#quiz {each}", "text-transform")[0] for each in ("h2", "p", "blockquote p")]
    assert cases == ["uppercase", "uppercase", "none"]
    assert computed(page, "#quiz .footer", "font-size") == ["14px"]
    assert computed(page, "#quiz pre", "color") == ["color(srgb 0.9 0.9 0.9)"]


def test_a_div_that_a_cell_prints_holds_its_output(course):
    code = 'import ldk\nprint("::: {.fragment}")\ndisplay(ldk.single(99, 99)[0])\nprint(":::")'
    page = course.show(f"## A\n\n[First]{{.fragment}}\n\n```{{python}}\n#| output: asis\n{code}\n```")
    assert page.xpath("//div[@class='fragment'][.//svg]/@data-step") == ["2"]
