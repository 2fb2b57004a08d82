"""What folders that were written for Quarto hold besides slides, and what their cells do."""

from base64 import b64decode

import pytest

from ldk.markdown import limits
from tests.course import GIF, cell


def showing(method, text):
    return cell(f"class Shown:\n    def _repr_{method}_(self): return {text!r}\nShown()")


def test_files_that_the_project_keeps_back_are_not_published(course):
    render = '["*.qmd", "!exam*.qmd", "!solutions/", "!**/draft.qmd"]'
    course.write("_quarto.yml", f"project:\n  render: {render}\n")
    for name in ("one", "exam-2", "solutions/two", "week/draft", "week/final-exam"):
        course.write(f"{name}.qmd", "<!-- a comment -->\n---\ntitle: T\n---\n")
    course.build()
    assert sorted(course.published()) == ["final-exam.html", "index.html", "one.html"]


@pytest.mark.parametrize(
    ("formats", "is_deck"),
    [("pdf", False), ("\n  docx:\n    toc: true", False), ("[pdf, revealjs]", True), ("beamer", True)],
)
def test_a_document_for_paper_is_not_a_deck(course, formats, is_deck):
    course.write("one.qmd", "## A\n")
    course.write("answers.qmd", f"---\r\ntitle: T\r\nformat: {formats}\r\n---\r\n")
    assert ("answers.qmd:1: warning" in course.build().stderr) != is_deck
    assert ("answers.html" in course.published()) == is_deck


def test_a_linked_file_travels_with_the_page(course, open_page):
    course.write("data/marks é.csv", "a,b\n")
    course.write("deck.md", "## A\n[marks](data/marks%20é.csv)\n")
    assert course.build().stderr == ""
    page = open_page(course.site / "deck.html")
    with page.expect_download() as download:
        page.get_by_text("marks").click()
    assert download.value.suggested_filename == "marks é.csv"
    assert download.value.path().read_text() == "a,b\n"
    course.write("data/marks é.csv", "c,d\n")
    course.build()
    assert b64decode(course.page().xpath("//main//a/@href")[0].partition(",")[2]) == b"c,d\n"


def test_a_large_linked_file_stays_a_link(course, monkeypatch):
    monkeypatch.setattr(limits, "LINKED_BYTES", 3)
    course.write("big.zip", "1234")
    course.write("deck.md", "## A\n[all](big.zip)\n")
    assert "deck.md:2: warning: big.zip is over" in course.build().stderr
    assert course.page().xpath("//main//a/@href") == ["big.zip"]


@pytest.mark.parametrize("html", ["<table><tr><td>x<!-- SECRET -->", "</div></section></svg>x", "<b><div>x"])
def test_a_cells_html_stays_inside_its_output(course, html):
    page = course.show(f"## A\n{showing('html', html)}after\n\n## B\n")
    assert [output.text_content() for output in page.find_class("cell-output")] == ["x"]
    assert len(page.xpath("//div[@class='slides']/div[@class='slide-frame']")) == 2
    assert page.xpath("//div[@class='slide-body']/p/text()") == ["after"]
    assert "SECRET" not in course.text()


@pytest.mark.parametrize(("method", "text"), [("html", '<img src="a.gif">'), ("markdown", "![](a.gif)")])
def test_a_picture_that_a_cells_output_names_is_embedded_and_kept_fresh(course, method, text):
    for picture in (GIF, GIF.replace(b"\xff\xff\xff", b"\xff\0\0")):
        course.write("a.gif", picture)
        page = course.show(f"## A\n{showing(method, text)}")
        assert b64decode(page.xpath("//main//img/@src")[0].partition(",")[2]) == picture


def test_a_timed_statement_still_runs(course):
    course.write("deck.md", "## A\n" + cell("%time total = 2 + 3\nprint(total)"))
    assert course.printed() == ["5"]


def test_a_cells_plots_can_stand_side_by_side(course, open_page):
    course.show("## A\n" + cell("import ldk\n[ldk.single(400, 300)[0] for _ in 'ab']", layout_ncol=2))
    left, right = (
        chart.bounding_box() for chart in open_page(course.site / "deck.html").locator(".figure").all()
    )
    assert left["y"] == right["y"]
    assert left["x"] + left["width"] < right["x"]
    assert left["height"] > 400


def test_a_wide_table_is_shortened_as_in_a_notebook(course):
    wide = "import pandas as pd\npd.DataFrame([range(100)])"
    page = course.show("## A\n" + cell(wide) + cell(f"pd.set_option('display.max_columns', None)\n{wide}"))
    assert [len(table.xpath(".//tbody//td")) for table in page.iter("table")] == [21, 100]
