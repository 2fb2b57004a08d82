"""Runs every example of the manual, and follows its links."""

import json
import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import click
import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from ldk.cli import main
from ldk.live.compile.compiler import compile_figure
from ldk.live.compiled import Budget
from ldk.live.figure import Figure
from ldk.testing import assert_golden
from tests.execute.r_slides import skip_without_r
from tests.player.helpers import figure, press

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
PARSER = MarkdownIt("commonmark").enable("table")


class Example(NamedTuple):
    page: Path
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page.stem}-{self.line}"


def tokens(page):
    """Blocks, each followed by what is inline in it."""
    for block in PARSER.parse(page.read_text("utf-8")):
        yield from (block, *(block.children or []))


EXAMPLES = [
    Example(page, token.map[0] + 1, token.info, token.content)
    for page in PAGES
    for token in tokens(page)
    if token.type == "fence"
]


def examples(language, page=None):
    return [each for each in EXAMPLES if each.language == language and page in (None, each.page.name)]


def test_every_kind_of_example_is_tried_here():
    """Plain text is a diagram or a program's output."""
    tried = {"python", "py", "markdown", "yaml", "css", "jinja", "json", "sh"}
    assert {each.language for each in EXAMPLES} <= tried | {"", "text"}


def run_python(page, folder):
    """Gives the names after each block. A block keeps its line numbers, and figures can read its source."""
    names = {}
    for example in examples("python", page):
        script = folder / f"{example}.py"
        script.write_text("\n" * example.line + example.text, "utf-8")
        names = runpy.run_path(str(script), names)
        yield example, names


@pytest.mark.parametrize("page", sorted({each.page.name for each in examples("python")} - {"charts.md"}))
def test_python_runs_and_its_figures_compile(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    *_, (_, names) = run_python(page, tmp_path)
    for each in (value for value in names.values() if isinstance(value, Figure)):
        assert compile_figure(each, Budget())["document"] or not each.controls


def test_the_pictures_of_charts_are_goldens_of_their_examples(tmp_path):
    lines, pictures = (DOCS / "charts.md").read_text("utf-8").splitlines(), set()
    for example, names in run_python("charts.md", tmp_path):
        after = lines[example.line + example.text.count("\n") + 2]
        if picture := re.fullmatch(r"!\[.*\]\((\S+)\)", after):
            assert_golden(names["chart"]._repr_svg_(), DOCS / picture[1])
            pictures.add(DOCS / picture[1])
    assert pictures == set((DOCS / "charts").glob("*.svg"))


def test_decks_front_matter_and_style_sheets_build_without_a_warning(course):
    decks = {str(each): each.text for each in examples("markdown") if each.page.name != "other-languages.md"}
    decks |= {str(each): f"---\n{each.text}---\n\n## Slide\n" for each in examples("yaml")}
    for each in examples("css"):
        course.write(f"{each}.css", each.text)
        decks[str(each)] = f"---\ncss: {each}.css\n---\n\n## Slide\n"
    for name, text in decks.items():
        course.write(f"{name}.md", text)
    assert course.build().stderr == ""
    assert all(course.page(name).find_class("slide") for name in decks)
    for each in examples("css"):
        assert re.search(r"[\w-]+:", each.text)[0] in course.stylesheet(str(each))


@pytest.mark.usefixtures("browser")  # for Mermaid
def test_r_and_diagrams_build_without_a_warning(course):
    skip_without_r()
    course.write("deck.md", "\n".join(each.text for each in examples("markdown", "other-languages.md")))
    assert course.build().stderr == ""
    assert len(course.page().xpath("//*[@class='figure-chart']/svg")) == 3


def test_a_template_adds_to_ours(course):
    (example,) = examples("jinja")
    course.write("_templates/page.html.j2", example.text)
    page = course.show("## Slide")
    assert page.head.xpath("meta[@name='robots']/@content") == ["noindex"] and page.find_class("slide")


def test_the_first_deck_does_what_its_page_says(course, open_page):
    course.run("new", ".")
    course.write("growth.md", "\n".join(each.text for each in examples("markdown", "first-deck.md")))
    course.build()
    course.build("--notes")
    with_notes = course.root / "build" / "lecture" / "growth.html"
    assert "Ask who" in with_notes.read_text("utf-8") and "Ask who" not in course.text("growth")

    page = open_page(with_notes, "#/small-rates-add-up")
    expect(figure(page)).to_contain_text("doubles in 23.4 years")
    press(page, "Space")
    expect(figure(page)).to_contain_text("doubles in 10.0 years")

    course.edit("growth.md", "(1 + r)^t", "(1 + r)^{t")
    assert course.errors()[0].startswith("decks/growth.md:10: ")


def test_the_snapshot_test_writes_the_files_that_its_page_names(course):
    (example,) = examples("py")
    course.run("new", ".")
    (course.root / "tests" / "test_figures.py").write_text(example.text)
    command = [sys.executable, "-m", "pytest", "-q"]
    assert subprocess.run(command, env=os.environ | {"LDK_UPDATE_GOLDEN": "1"}).returncode == 0
    named = re.findall(r"`(tests/golden/\S+\.svg)`", example.page.read_text("utf-8"))
    assert named and all((course.root / name).exists() for name in named)


def test_the_player_draws_the_documented_ink(open_deck):
    (example,) = examples("json", "presenting.md")
    (inked,) = json.loads(example.text)["pages"]
    page = open_deck(f"## Slide {{#{inked['slide']}}}")
    page.evaluate("ink => localStorage.setItem(`ldk-ink:1::${location.pathname}`, ink)", example.text)
    page.reload()
    expect(page.locator(".ink path:visible")).to_have_attribute("stroke", inked["strokes"][0]["colour"])


def commands(page):
    """The words of each `ldk` or `make` command, in a shell block or in running text."""
    lines = [line for each in examples("sh", page.name) for line in each.text.splitlines()]
    lines += [token.content for token in tokens(page) if token.type == "code_inline"]
    parts = (part.strip() for line in lines for part in line.split("&&"))
    return [shlex.split(part, comments=True) for part in parts if re.match(r"(ldk|make) ", part)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_their_options_exist(page):
    targets = re.findall(r"(?m)^([\w-]+):", (ROOT / "Makefile").read_text())
    for program, *words in commands(page):
        if program == "make":
            assert words[0] in targets
            continue
        command = main
        while isinstance(command, click.Group) and words and not words[0].startswith("-"):
            command = command.commands[words.pop(0)]
        # This refuses an unknown option, and does not look for the files that are named.
        command.make_parser(click.Context(command, help_option_names=["--help"])).parse_args(words)


def anchors(page):
    """As GitHub makes them from the headings."""
    blocks = PARSER.parse(page.read_text("utf-8"))
    headings = (blocks[at + 1] for at, token in enumerate(blocks) if token.type == "heading_open")
    texts = ("".join(child.content for child in heading.children) for heading in headings)
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in texts}


def links(page):
    """The file and the anchor of each link or picture that stays in the repository."""
    addresses = (token.attrs.get("href") or token.attrs.get("src") for token in tokens(page))
    for address in map(urlsplit, filter(None, addresses)):
        if not address.scheme:
            target = page.parent / unquote(address.path) if address.path else page
            yield target.resolve(), unquote(address.fragment)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target.name}#{anchor}"


def test_the_readme_lists_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {target for target, _ in links(PAGES[0])}
