"""R cells and inline R, through knitr."""

import shutil

import pytest

from tests.course import cell
from tests.execute.r_slides import COURSE, QUARTOS_SLIDES, skip_without_r, slides_of


@pytest.fixture(autouse=True)
def needs_r():
    skip_without_r()


def r(code, header=""):
    return f"```{{r{header}}}\n{code}\n```\n\n"


def test_the_course_shows_what_quarto_shows(course):
    shutil.copytree(COURSE, course.decks, dirs_exist_ok=True, ignore=shutil.ignore_patterns("_freeze"))
    assert "warning" not in course.build().stderr
    page = course.page("braking")
    assert page.xpath("//*[@aria-label='A parabola through six points']//circle")
    assert slides_of(page) == QUARTOS_SLIDES
    assert "The answer is" not in course.text("braking")


def test_prose_runs_no_r_but_data_code_and_variables_do(course, monkeypatch):
    monkeypatch.setenv("UNIT", "m")
    course.write("data/a.csv", "x\n1\n")
    course.write("helper.R", "scale <- 10\n")
    code = f"""cat('.', file = '{(course.root / "runs").as_posix()}', append = TRUE)
source('helper.R')
tables <- lapply(list.files('data', full.names = TRUE), read.csv)
cat(scale * sum(unlist(tables)), Sys.getenv('UNIT'))"""
    course.write("deck.md", "## A\n\nProse\n\n" + r(code) + r("warning('careful')"))
    assert course.printed() == ["10 m"]
    course.edit("deck.md", "Prose", "More\n\nprose")
    assert "deck.md:15: warning: R: careful" in course.build().stderr
    assert course.count() == 1
    course.write("data/a.csv", "x\n2\n")
    assert course.printed() == ["20 m"]
    course.write("data/b.csv", "x\n3\n")
    assert course.printed() == ["50 m"]
    course.write("helper.R", "scale <- 1\n")
    assert course.printed() == ["5 m"]
    monkeypatch.setenv("UNIT", "km")
    assert course.printed() == ["5 km"]


@pytest.mark.parametrize(
    ("code", "error"),
    [
        (r("#| echo: true\nx <- c(1,\n  2)\n\n# why\nstop('no')"), "11: R: no"),
        (r("x <- 1\nx y"), "7: R: unexpected symbol"),
        (
            r("library(absent)"),
            "6: R has no package absent; install it with: Rscript -e \"install.packages('absent')\"",
        ),
        ("Text\n`{r} unknown`\n", "6: R: object 'unknown' not found"),
        (
            r("# library(reticulate); py$x\npy <- NULL\npy$x") + cell("x = 1"),
            "8: R cannot read py$x from a Python cell; pass it through a file",
        ),
    ],
)
def test_an_error_gives_the_line(course, code, error):
    course.write("deck.md", f"## A\n\nText\n\n{code}")
    assert f"decks/deck.md:{error}" in course.errors()


def test_nothing_private_is_published(course):
    deck = [
        "---\nexecute: {echo: true}\n---\n\n",
        r("x <- 'SECRET'; x", " setup, include=FALSE"),
        "## A\n\n::: notes\n" + r("x; plot(1, main = x)") + "`r x`\n:::\n\n",
        "::: {.hidden}\n" + r("x; y <- 'shown'") + ":::\n\n",
        r("#| classes: notes\n#| output: asis\ncat(x)"),
        r("#| tags: [remove-cell]\nx"),
        r("#| output: false\nx; plot(1, main = x)"),
        r("x", ", results='hide'"),
        r("'SECRET'", ", eval=FALSE, echo=1 > 2"),
        r("knitr::opts_chunk$set(echo = FALSE)"),
        r("z <- 'SECRET'; message(z); cat(y, normalizePath('deck.md'))"),
    ]
    course.write("deck.md", "".join(deck))
    assert course.printed() == ["shown ./deck.md"]
    assert "SECRET" not in course.text() and str(course.root) not in course.text()


def test_inline_values_and_python_share_a_deck(course):
    deck = "## `r 6 * 7`\n\n`r '*a*'` `{r} '*b* <i>'` `r 1e5 / 3` `r 1e5` `r 1:2` `r 2e-12`\n\n" + r("1")
    page = course.show(deck + cell("2\n3"))
    assert page.xpath("//section//h2")[0].text_content() == "42"
    line = page.xpath("//section//p")[0]
    assert line.text_content() == "a *b* <i> 33333.3333333 100000 1, 2 2 × 10⁻¹²"
    assert [each.text for each in line] == ["a"]
    assert course.printed() == ["[1] 1", "2", "3"]


def test_subfigures_share_a_number(course):
    options = "#| label: fig-two\n#| fig-cap: Both\n#| fig-subcap: [Up, Down]\n"
    page = course.show("## A\n\n" + r(options + "plot(1:3); plot(3:1)"))
    captions = [" ".join(each.text_content().split()) for each in page.xpath("//figcaption")]
    assert captions == ["(a) Up", "(b) Down", "Figure 1: Both"]


def test_a_caption_may_hold_an_interval_and_quotes(course):
    page = course.show("## A\n\n" + r("#| fig-cap: 'The \"risk\" on (0, 1], *at* $\\frac{1}{2}$'\nplot(1)"))
    (caption,) = page.iter("figcaption")
    assert caption.text_content().startswith("The “risk” on (0, 1], at ")
    assert caption.xpath(".//em") and caption.xpath(".//mfrac")


def test_the_options_of_real_courses(course):
    deck = [
        "---\ndf-print: kable\necho: true\n---\n\n## Hidden plot\n\n",
        r("#| fig-show: hide\nplot(1)"),
        "## Collapsed\n\n" + r("1 + 1\n2 + 2", ", collapse=TRUE, comment='#>'"),
        "## Annotated\n\n" + r("1 # <1>\n2") + "1. One\n\n",
        "## Formula\n\n$p = `r 3.2e-9`$\n\n",
        "## Tables\n\n"
        + r("#| label: tbl-two\n#| tbl-cap: !expr 6 * 7\n#| tbl-subcap: [A, B]\nBOD\ncars[1, ]"),
        "## Kable\n\n" + r("#| label: tbl-own\nknitr::kable(BOD, caption = 'Own')"),
        "## Rows\n\n" + r("#| layout: [[1, 1], [1]]\nplot(1); plot(2); plot(3)"),
        "## Left\n\n" + r("#| out-width: 40%\n#| fig-align: left\nplot(1)"),
    ]
    course.write("deck.md", "".join(deck))
    assert course.build().stderr == ""
    slide = course.page().get_element_by_id
    assert "plot(1)" in slide("hidden-plot").text_content() and not slide("hidden-plot").find_class("figure")
    assert [each.text_content() for each in slide("collapsed").iter("pre")] == [
        "1 + 1\n#> [1] 2\n2 + 2\n#> [1] 4"
    ]
    assert slide("annotated").xpath(".//ol/preceding-sibling::*[1]//*[@class='code-annotation']")
    assert slide("formula").xpath("string(.//msup)") == "10−9"
    wanted = ["(a) A", "(b) B", "Table 1: 42", "Table 2: Own"]
    captions = course.page().iter("caption", "figcaption")
    assert [" ".join(each.text_content().split()) for each in captions] == wanted
    assert [len(row.find_class("figure")) for row in slide("rows").find_class("layout-row")] == [2, 1]
    assert slide("left").find_class("figure")[0].get("style") == "width:40%;margin-inline:0 auto"
