import os
import subprocess
import sys

import pytest

from ldk.site import output
from tests.course import cell


def test_which_files_are_decks(course):
    for name in [
        "a.md",
        "b.qmd",
        "README.md",
        "_part.qmd",
        "shared.md",
        "_drafts/c.md",
        ".trash/d.md",
        "data/notes.md",
    ]:
        course.write(name, "## Slide")
    course.write("é f.md", "## A\n{{< include shared.md >}}\n")
    for name in ["week-1/slides.qmd", "week-2/slides.qmd", "week-2/extra.md"]:
        course.write(name, "---\ntitle: T\n---\n[back](../week-1/slides.qmd#/top), [up](../é%20f.md)")
    course.write("draft.md", "---\ndraft: true\n---\n")
    course.build()
    pages = {"a", "b", "é f", "week-1-slides", "week-2-slides", "extra", "index"}
    assert set(course.published()) == {f"{page}.html" for page in pages}
    assert "%C3%A9%20f.html" in course.page("index").xpath("//a/@href")
    assert course.page("extra").xpath("//main//a/@href") == ["week-1-slides.html#/top", "%C3%A9%20f.html"]


def test_two_decks_with_one_stem_are_refused(course):
    course.write("a.md", "## A")
    course.write("a.qmd", "## A")
    assert course.errors() == ["decks/a.qmd:1: this deck and a.md would both become a.html; rename one"]


def test_a_single_deck_gets_no_index_and_disturbs_nothing(course):
    course.write("a.md", "## A")
    course.write("b.md", "## B")
    course.build("decks/a.md")
    course.build("decks/b.md")
    assert set(course.published()) == {"a.html", "b.html"}


def test_the_index_lists_decks_in_order_as_text(course):
    course.write("week-10.md", "---\ntitle: Ten\nsubtitle: '</script> {{ x }}'\n---\n")
    course.write("week-2.md", "---\ntitle: Two\ncourse: Statistics & <b>\n---\n")
    course.write("welcome.md", "---\ntitle: Hello\norder: 1\n---\n")
    course.build()
    index = course.page("index")
    assert index.xpath("//li//h2/text()") == ["Hello", "Two", "Ten"]
    assert index.findtext(".//h1") == "Statistics & <b>"
    assert "</script> {{ x }}" in index.xpath("//li//p/text()")
    course.edit("week-2.md", "Two", "Second")
    course.build()
    assert "Second" in course.text("index")


def test_a_deck_called_index_is_the_front_page(course):
    course.write("index.qmd", "## My only deck")
    course.build()
    assert course.page("index").xpath("//svg[@class='slide']/@id") == ["my-only-deck"]


def test_a_deleted_deck_leaves_the_site_and_other_files_stay(course):
    for name in ("kept", "deleted", "edited"):
        course.write(f"{name}.md", "## A")
    course.build()
    (course.site / "copy.html").write_bytes(course.published()["deleted.html"])
    (course.site / "edited.html").write_text(course.text("edited").replace("<title>", "<title>My "), "utf-8")
    (course.site / "own.html").write_text("mine")
    (course.site / "CNAME").write_text("mine")
    (course.decks / "deleted.md").rename(course.decks / "renamed.md")
    (course.decks / "edited.md").unlink()
    course.build("--no-cache")
    pages = {"kept", "renamed", "index", "copy", "edited", "own"}
    assert set(course.published()) == {"CNAME", *(f"{page}.html" for page in pages)}


def test_a_failed_build_changes_nothing(course):
    for name in ("a", "b", "c"):
        course.write(f"{name}.md", "## A")
    course.build()
    before = course.published()
    course.write("a.md", "## Changed")
    course.write("b.md", "## A\n" + cell("1 / 0") + "![gone](gone.png)")
    (course.decks / "c.md").unlink()
    assert [error.split(" ")[0] for error in course.errors()] == ["decks/b.md:3:", "decks/b.md:6:"]
    assert course.published() == before


def test_a_full_disk_changes_nothing(tmp_path):
    def failing():
        yield b"half"
        raise OSError("no space")

    output.publish([(tmp_path / "a.html", [b"old"])])
    before = (tmp_path / "a.html").read_bytes()
    with pytest.raises(OSError, match="no space"):
        output.publish([(tmp_path / "a.html", [b"new"]), (tmp_path / "b.html", failing())])
    assert os.listdir(tmp_path) == ["a.html"]
    assert (tmp_path / "a.html").read_bytes() == before


def test_a_build_killed_while_writing_leaves_the_page_whole(course):
    course.show("## Old")
    before = course.published()
    course.write("deck.md", "## New")
    killed = (
        "import os, ldk.cli, ldk.site.page\n"
        "ldk.site.page.Page.chunks = lambda page: (os._exit(9) if n else b'x' * 99999 for n in range(2))\n"
        "ldk.cli.main(['build'])"
    )
    assert subprocess.run([sys.executable, "-c", killed]).returncode == 9
    assert before.items() < course.published().items()
    course.build()
    assert course.published().keys() == before.keys()


PRIVATE = (
    "---\ntitle: T\nremark: secret-key\ncss: style.css\n---\n## A\n<!-- secret-comment -->\n\n"
    + cell("x = 'secret-source'")
    + "::: notes\nsecret-note\n:::\n\n"
    + '## secret-title {visibility="hidden"}\n'
    + cell("print('secret-output')")
)


def test_nothing_private_is_published(course):
    course.write("style.css", "/* secret-style */")
    course.write("deck.md", PRIVATE)
    course.build("--notes")
    assert "secret-note" in (course.root / "build" / "lecture" / "deck.html").read_text("utf-8")
    assert not course.site.exists()
    course.build()
    assert set(course.published()) == {"deck.html", "index.html"}
    for page in course.published().values():
        assert b"secret-" not in page
        assert course.root.name.encode() not in page
    assert "notes never go there" in course.errors("--notes", "-o", "build/site")[0]


def test_a_public_build_replaces_one_with_notes(course):
    course.write("deck.md", "## A\n::: notes\nsecret-note\n:::\n")
    for arguments in ([], ["--notes"], []):
        course.build("-o", "out", *arguments)
        assert ("secret-note" in (course.root / "out" / "deck.html").read_text("utf-8")) == bool(arguments)


def test_the_same_deck_gives_the_same_bytes_anywhere(course):
    deck = "## A\n$x$\n\n" + cell("print({'a', 'b', 'c', 'd'})")
    course.write("one/deck.md", deck)
    course.write("twö 2/deck.md", deck.replace("\n", "\r\n").encode("utf-16"))
    course.build("decks/one")
    first = course.published()
    course.build("decks/twö 2", "--no-cache")
    assert course.published() == first


def test_a_build_without_figures_loads_no_numpy(course):
    course.write("deck.md", "## A\n$x$\n\n" + cell("import sys, ldk\n'numpy' in sys.modules"))
    code = "import sys, ldk.cli\nldk.cli.main(['build'], standalone_mode=False)\nexit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
    assert course.printed() == ["False"]


def test_bad_arguments_get_one_line(course):
    course.write("notes.txt", "")
    course.write("deck.md", "## A")
    assert course.errors("nowhere") == [
        "Error: nowhere does not exist; name a deck or a folder, or start with `ldk new`"
    ]
    assert "is not a deck" in course.errors("decks/notes.txt")[0]
    assert len(course.errors("-o", "decks/notes.txt/site")) == 1
