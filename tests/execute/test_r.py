"""R cells and inline R, through knitr."""

import shutil
import subprocess
from functools import cache

import pytest

from ldk.execute.r.engine import find_rscript
from tests.course import cell
from tests.execute.r_slides import COURSE, QUARTOS_SLIDES, slides_of


@cache
def has_r():
    check = (
        "stopifnot(nzchar(sapply(c('knitr', 'svglite', 'ggplot2'), function(p) system.file(package = p))))"
    )
    return find_rscript() and subprocess.run([find_rscript(), "-e", check]).returncode == 0


@pytest.fixture(autouse=True)
def needs_r():
    if not has_r():
        pytest.skip("needs R: apt install r-base-core r-cran-knitr r-cran-svglite r-cran-ggplot2")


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
    assert line.text_content() == "a *b* <i> 33333.3333333 100000 1, 2 2e-12"
    assert [each.text for each in line] == ["a"]
    assert course.printed() == ["[1] 1", "2", "3"]


def test_subfigures_share_a_number(course):
    options = "#| label: fig-two\n#| fig-cap: Both\n#| fig-subcap: [Up, Down]\n"
    page = course.show("## A\n\n" + r(options + "plot(1:3); plot(3:1)"))
    captions = [" ".join(each.text_content().split()) for each in page.xpath("//figcaption")]
    assert captions == ["(a) Up", "(b) Down", "Figure 1: Both"]
