"""Quarto's saved results, and cells that nothing can run."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from tests.course import cell
from tests.execute.r_slides import COURSE, QUARTOS_SLIDES, slides_of


@pytest.fixture(autouse=True)
def without_r(monkeypatch):
    monkeypatch.setattr("ldk.execute.r.engine.find_rscript", lambda: None)


@pytest.fixture
def braking(course):
    shutil.copytree(COURSE, course.decks, dirs_exist_ok=True, copy_function=shutil.copyfile)
    return course


def freeze(course, name, deck, markdown):
    saved = {"hash": hashlib.md5(deck.encode()).hexdigest(), "result": {"markdown": markdown}}
    course.write(f"_freeze/{name}/execute-results/html.json", json.dumps(saved))


def test_the_course_shows_what_quarto_shows(braking):
    assert "warning" not in braking.build().stderr
    page = braking.page("braking")
    assert len(page.xpath("//section//img[starts-with(@src, 'data:image/png')]")) == 2
    assert slides_of(page) == QUARTOS_SLIDES
    assert "The answer is" not in braking.text("braking")


@pytest.mark.parametrize(
    ("name", "old", "new", "seconds_later"),
    [
        ("braking.qmd", "mean(", "median(", 0),
        ("_exercise.qmd", "70 km/h", "90 km/h", 0),
        ("_exercise.qmd", "How far does a car travel at 70 km/h?", "", 0),
        ("_exercise.qmd", "se.fit = TRUE)$df", "se.fit = TRUE)$fit", 0),
        ("_setup.qmd", "metres ~ speed", "speed ~ metres", 60),
        ("braking.csv", "55", "65", 60),
        ("_freeze/braking/execute-results/html.json", "{", "", 0),
    ],
)
def test_results_that_do_not_match_are_never_shown(braking, name, old, new, seconds_later):
    braking.build()
    braking.edit(name, old, new)
    os.utime(braking.decks / name, (time.time() + seconds_later,) * 2)
    assert "render it with Quarto again, or install R" in braking.build().stderr
    assert "46.66667" not in braking.text("braking")


def test_julia_is_restored_under_todays_options_and_without_its_folders(course):
    deck = "## A\n\nIt is `{julia} 1.5`.\n\n```{julia}\nsecret = pwd()\n```\n"
    markdown = """## A\n\nIt is 1\\.5.\n\n::: {#2 .cell execution_count=1}
``` {.julia .cell-code}\nsecret = pwd()\n```\n
::: {.cell-output .cell-output-display execution_count=1}\n```\n"/Users/someone/course"\n```\n:::\n:::\n"""
    freeze(course, "week/deck", deck, markdown)
    course.write("_quarto.yml", "execute: {echo: false}")
    course.write("week/deck.qmd", deck.replace("\n", "\r\n"))
    course.build(course.decks / "week" / "deck.qmd")
    assert course.page().xpath("//section")[0].text_content().split() == ["AIt", "is", '1.5."~/course"']


def test_collapsed_output_in_an_include_and_small_numbers_are_restored(course):
    deck = "## A\n\nIt is `r p`.\n\n{{< include _part.qmd >}}\n"
    markdown = (
        "## A\n\nIt is 3.2\\times 10^{-9}.\n\n::: {.cell}\n```{.r .cell-code}\n1 + 1\n#> [1] 2\n```\n:::\n"
    )
    course.write("_part.qmd", "```{r}\n1 + 1\n```\n")
    freeze(course, "deck", deck, markdown)
    assert course.show(deck).xpath("string(//section)") == "AIt is 3.2 × 10⁻⁹.1 + 1\n#> [1] 2"


def test_a_widget_is_reported_and_its_data_left_out(course):
    deck = "## A\n\n```{r}\nDT::datatable(marks)\n```\n"
    markdown = """## A\n\n::: {.cell}\n::: {.cell-output-display}\n\n```{=html}
<div class="datatables html-widget" id="w"></div>
<script type="application/json" data-for="w">{"x": "SECRET"}</script>\n```\n\n:::\n:::\n"""
    freeze(course, "deck", deck, markdown)
    course.write("deck.md", deck)
    assert "deck.md:3: warning: an HTML widget cannot be shown" in course.build().stderr
    assert "An HTML widget would be here" in course.text() and "SECRET" not in course.text()


def test_a_cell_that_is_not_run_is_a_finding_and_keeps_its_source(course, browser):
    deck = "---\ntitle: Setup\n---\n\n```{r}\nsecret_answer <- 42\n```\n\n## First\n\n"
    page = course.show(deck + "```{r, echo=TRUE, eval=FALSE}\nshown\n```\n")
    assert len(page.xpath("//section")) == 2
    assert "secret_answer" not in course.text() and page.xpath("//pre")[0].text_content() == "shown"
    command = [sys.executable, "-m", "ldk", "check", course.write("deck.md", deck.replace("{r}", "{julia}"))]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 1
    assert "deck.md:5: this julia cell was not run" in checked.stderr and "warning" not in checked.stderr


def test_under_knitr_each_bare_expression_of_python_shows(course):
    code = cell("1 + 1\nx = 2 + 2\nx\nx + 1;\nprint('then')\n3 + 3")
    course.write("deck.md", f"---\nengine: knitr\n---\n\n## Three values\n\n{code}")
    assert course.printed() == ["2", "4", "then", "6"]
    course.edit("deck.md", "knitr", "jupyter")
    assert course.printed() == ["then", "6"]


@pytest.mark.parametrize("printed", ["*Said*\n\n", ""])
def test_saved_notes_stay_private_beside_a_cell_that_has_no_div(course, printed):
    deck = "## A\n\n```{r, results='asis'}\nsay()\n```\n\n```{r, include=FALSE}\nx\n```\n\n"
    deck += "```{r}\n#| classes: notes\nanswer\n```\n"
    markdown = f"## A\n\n{printed}::: {{.cell .notes}}\nSECRET\n:::\n"
    freeze(course, "deck", deck, markdown)
    assert [each.text for each in course.show(deck).xpath("//section//em")] == ["Said"] * bool(printed)
    assert "SECRET" not in course.text()
