"""A build replaces only what ldk wrote."""

import pytest


def refusal(course, *arguments):
    (line,) = course.errors(*arguments)
    assert "nothing was written" in line
    return line.split(": ")[1]


def test_a_hand_written_index_stops_the_build(course):
    course.write("deck.md", "## One")
    (course.root / "public").mkdir()
    (course.root / "public" / "index.html").write_text("mine")
    assert refusal(course, "-o", "public") == "public/index.html"
    assert {path.name: path.read_text() for path in (course.root / "public").iterdir()} == {
        "index.html": "mine"
    }


def test_a_deck_does_not_replace_its_own_frame(course):
    course.write("demo.md", '## Demo\n\n<iframe src="demo.html" title="Demo"></iframe>')
    frame = course.write("demo.html", "<p>mine</p>")
    assert refusal(course, "decks/demo.md", "-o", "decks") == "decks/demo.html"
    assert frame.read_text() == "<p>mine</p>"


@pytest.mark.parametrize("change", [lambda page: page.replace(b"One", b"Uno"), lambda page: page + b"<p>x"])
def test_an_edited_page_is_the_authors(course, change):
    course.show("## One")
    page = course.site / "deck.html"
    page.write_bytes(edited := change(page.read_bytes()))
    assert refusal(course) == "build/site/deck.html"
    assert page.read_bytes() == edited


def test_a_page_whose_line_ends_git_changed_is_still_ours(course):
    course.show("## One")
    page = course.site / "deck.html"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    assert course.show("## Two").findtext(".//h2") == "Two"
