"""Apart from test_export.py, whose browser would keep these commands from starting their own."""

import re

import pytest
from pypdf import PdfReader

from tests.commands.publishing.helpers import succeed


def test_a_slide_that_has_gone_leaves_the_export_and_other_files_stay(course):
    course.write("deck.md", "## Answers\n\n## Questions\n")
    succeed(course, "export", "svg", "-o", "out")
    (course.root / "out" / "deck" / "mine.svg").write_text("<svg/>")
    course.edit("deck.md", "## Answers", '## Answers {visibility="hidden"}')
    succeed(course, "export", "svg", "-o", "out")
    assert sorted(path.name for path in (course.root / "out" / "deck").iterdir()) == [
        "01-questions.svg",
        "mine.svg",
    ]


def test_a_long_deck_keeps_its_pages_bookmarks_and_links_in_order(course):
    course.write("deck.md", "".join(f"## Topic {i}\n\n[To the end](#topic-204)\n\n" for i in range(205)))
    succeed(course, "export", "pdf", "-o", "long.pdf")
    reader = PdfReader(course.root / "long.pdf")
    titles = [f"Topic {i}" for i in range(205)]
    assert [page.extract_text().splitlines()[0] for page in reader.pages] == titles
    assert [(mark.title, reader.get_destination_page_number(mark)) for mark in reader.outline] == list(
        zip(titles, range(205), strict=True)
    )
    assert reader.get_page_number(reader.pages[0].annotations[0]["/Dest"][0].get_object()) == 204


def test_a_link_to_the_top_leads_to_the_first_slide(course):
    course.write("deck.md", "## One\n\n## Two\n\n[Top](#)\n")
    for kind in ("pdf", "svg"):
        succeed(course, "export", kind, "-o", "out")
    reader = PdfReader(course.root / "out" / "deck.pdf")
    assert reader.get_page_number(reader.pages[1].annotations[0]["/Dest"][0].get_object()) == 0
    assert 'href="01-one.svg"' in (course.root / "out" / "deck" / "02-two.svg").read_text("utf-8")


@pytest.mark.parametrize(
    "second, arguments, words",
    [
        ("## Two", ["pdf", "-o", "out/all.pdf"], "has 2 decks, so -o must be a folder"),
        ("## Two", ["svg", "-o", "out/all.svg"], "-o must be a folder"),
        ("## Two\n\n![Gone](gone.png)", ["pdf", "-o", "out"], "decks/two.md:3: cannot find"),
    ],
)
def test_refusal_writes_nothing(course, second, arguments, words):
    course.write("one.md", "## One")
    course.write("two.md", second)
    result = course.run("export", *arguments)
    assert result.exit_code == 1
    assert words in result.stderr
    assert not (course.root / "out").exists()


@pytest.mark.parametrize("kind, mine", [("pdf", "two.pdf"), ("svg", "two/01-two.svg")])
def test_a_file_that_ldk_did_not_write_stops_the_whole_export(course, kind, mine):
    course.write("one.md", "## One")
    course.write("two.md", "## Two")
    mine = course.root / "out" / mine
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    result = course.run("export", kind, "-o", "out")
    assert result.exit_code == 1
    assert f"{mine.relative_to(course.root)}: this is not a file as ldk wrote it" in result.stderr
    assert [path for path in (course.root / "out").rglob("*") if path.is_file()] == [mine]
    assert mine.read_text() == "mine"


def test_a_pdf_is_replaced_if_ldk_wrote_it_or_it_is_named(course):
    pdf = course.root / "out" / "deck.pdf"
    pdf.parent.mkdir()
    pdf.write_text("mine")
    for title, output in [("Named", pdf), ("Again", "out")]:
        course.write("deck.md", f"## {title}")
        succeed(course, "export", "pdf", "-o", output)
        assert PdfReader(pdf, strict=True).pages[0].extract_text().splitlines()[0] == title


def texts_of(pdf):
    return [page.extract_text() for page in PdfReader(pdf).pages]


@pytest.mark.parametrize("count", [2, 4, 6])
def test_a_handout_has_that_many_slides_on_each_a4_page(course, count):
    course.write("deck.md", "".join(f"## Topic {i}\n\n[To the end](#topic-6)\n\n" for i in range(7)))
    succeed(course, "export", "pdf", "--per-page", str(count))
    reader = PdfReader(course.root / "build" / "export" / "deck.pdf")
    assert [re.findall(r"Topic (\d)", page.extract_text()) for page in reader.pages] == [
        [str(i) for i in range(7)[start : start + count]] for start in range(0, 7, count)
    ]
    assert sorted(map(float, reader.pages[0].mediabox[2:])) == pytest.approx([595, 842], abs=1.5)
    assert [reader.get_destination_page_number(mark) for mark in reader.outline] == [
        i // count for i in range(7)
    ]
    assert reader.get_page_number(reader.pages[0].annotations[0]["/Dest"][0].get_object()) == 6 // count


def test_notes_come_whole_with_their_slides_and_never_replace_the_public_pdf(course):
    remarks = "".join(f"Remark {i}.\n\n" for i in range(40))
    course.write(
        "deck.md", f"## One\n::: notes\nSecret\n:::\n\n## Two\n::: notes\n{remarks}:::\n\n## Three\n"
    )
    succeed(course, "export", "pdf", "--notes")
    first, *second, third = texts_of(course.root / "build" / "lecture" / "deck-notes.pdf")
    assert "One" in first and "Secret" in first and "Three" in third
    assert len(second) > 1 and all("Two" in text for text in second)
    assert re.findall(r"Remark (\d+)", "".join(second)) == [str(i) for i in range(40)]

    succeed(course, "export", "pdf", "-o", "out")
    succeed(course, "export", "pdf", "--notes", "--per-page", "4", "-o", "out")
    assert "Secret" in texts_of(course.root / "out" / "deck-notes.pdf")[0]
    assert "Secret" not in "".join(texts_of(course.root / "out" / "deck.pdf"))
    for public in ("build/export", "build/export/deck.pdf", "build/site/pdf"):
        assert "notes never go there" in course.run("export", "pdf", "--notes", "-o", public).stderr
    assert not (course.root / "build" / "export").exists()
