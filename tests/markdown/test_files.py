import os
import re
import unicodedata

import pytest

from ldk.markdown import limits
from ldk.markdown.model import Cell, Media
from ldk.markdown.options.dates import format_date
from tests.markdown.helpers import build

DECK = """---
title: Café
format:
  revealjs:
    footer: é
---

## Résumé {.smaller}

- one
  two
    - é $x$

![](é.png){width=10}

::: notes
secret
:::

. . .

```{python}
#| echo: true
if x:
    print
```

| a | b |
|---|---|
| 1 | 2 |

{{< include _pärt one.qmd >}}
"""
FILES = {"é.png": "", "_pärt one.qmd": "included\n"}
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "one trailing space": lambda text: text.replace("\n", " \n").encode(),
    "two trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "trailing tabs": lambda text: text.replace("\n", "\t\n").encode(),
    "tabs": lambda text: text.replace("    - ", "\t- ").replace("    footer", "\tfooter").encode(),
    "no-break spaces": lambda text: re.sub(
        r"(?m)^ *(-|:::|title:) ", lambda m: m[0].replace(" ", "\xa0"), text
    ),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them_give_the_same_deck(tmp_path, save):
    plain = build(tmp_path / "plain", DECK, FILES)
    saved = build(tmp_path / "sävéd here", save(DECK), {**FILES, "_pärt one.qmd": save("included\n")})
    assert saved.errors + saved.warnings == []
    assert [(s.id, s.html, s.footer) for s in saved.slides] == [
        (s.id, s.html, s.footer) for s in plain.slides
    ]
    assert "included" in saved.html


def test_a_file_name_may_be_decomposed_on_disk(tmp_path):
    built = build(tmp_path, "![](é.png)", {unicodedata.normalize("NFD", "é.png"): ""})
    assert [request.path.exists() for request in built.source.requests] == [True]


def test_two_spaces_break_a_line_in_a_file_that_is_not_padded(tmp_path):
    assert build(tmp_path, "a  \nb\n\nc\n").html == "<p>a<br/>b</p><p>c</p>"


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("a\nb\ncafé\n".encode("cp1252"), "deck.qmd:3: byte 0xE9"),
        ("ab".encode("utf-16-le"), "deck.qmd:1: NUL"),
    ],
)
def test_bytes_that_are_not_unicode(tmp_path, data, expected):
    [error] = build(tmp_path, data).errors
    assert error.startswith(expected)
    assert "save it as UTF-8" in error


def test_paths_in_includes_start_from_the_deck(tmp_path):
    files = {
        "parts/_a.qmd": "---\ntitle: Ignored\nfooter: F\n---\n"
        "## A\n![](i.png)\n\n{{< include parts/_b.qmd >}}\n",
        "parts/_b.qmd": "```{python}\nx\n```\n",
        "i.png": "",
        "code.txt": "## code\n",
    }
    built = build(tmp_path, "{{< include parts/_a.qmd >}}\n\n```\n{{< include code.txt >}}\n```\n", files)
    assert [(slide.title, slide.footer) for slide in built.slides] == [("A", "F")]
    assert '<span class="line">## code</span>' in built.html
    image, cell = built.source.requests
    assert (type(image), image.path) == (Media, tmp_path / "i.png")
    assert (type(cell), cell.location) == (Cell, (str(tmp_path / "parts/_b.qmd"), 2))
    assert {tmp_path / name for name in files} <= set(built.source.files)


def test_lines_are_right_around_includes_and_comments(tmp_path):
    deck = "a <!-- one\n\n{{< include missing.qmd >}}\n--> b\n\n{{< include _a.qmd >}}\n\nc\n$\\two$\n"
    built = build(tmp_path, deck, {"_a.qmd": "---\na: [\n---\n<!-- x -->\n\n$\\one$\n"})
    assert [error.split(": ")[0] for error in built.errors] == ["_a.qmd:2", "_a.qmd:6", "deck.qmd:9"]
    assert built.html.startswith("<p>a  b</p>")


def test_an_include_cycle(tmp_path):
    files = {"_a.qmd": "{{< include _b.qmd >}}", "_b.qmd": "x\n\n{{< include _a.qmd >}}"}
    [error] = build(tmp_path, "{{< include _a.qmd >}}", files).errors
    assert error.startswith("_b.qmd:3:")
    assert "_a.qmd -> _b.qmd -> _a.qmd" in error


def test_shared_metadata(tmp_path):
    files = {
        "_quarto.yml": "project: {type: website}\ncss: all.css\nfooter: P\n"
        "execute: {echo: true, eval: true}\n",
        "_variables.yml": "term: {name: Spring}",
        "all.css": "",
        "logo.png": "",
        "week/_metadata.yml": "format:\n  revealjs:\n    footer: F\n    logo: /logo.png\n    width: 800\n",
        "week/more.yml": "width: 900\nheight: 500\nodd: 1\n",
        "week/own.css": "",
    }
    options = "metadata-files: [more.yml]\nheight: 600\ncss: own.css\nexecute: {eval: false}"
    deck = "---\n" + options + "\n---\n{{< var term.name >}}"
    built = build(tmp_path, deck, files, name="week/deck.qmd")
    settings = built.deck.settings
    assert (settings.width, settings.height, built.deck.logo) == (900, 600, "embedded:logo.png")
    assert (built.slides[0].footer, built.html) == ("F", "<p>Spring</p>")
    assert [sheet.path for sheet in settings.stylesheets] == [tmp_path / "all.css", tmp_path / "week/own.css"]
    assert settings.metadata["execute"] == {"echo": True, "eval": False}
    assert [warning.split(": ")[0] for warning in built.warnings] == ["more.yml:3"]


def test_shared_metadata_that_is_absent_is_watched(tmp_path):
    assert tmp_path / "_metadata.yml" in build(tmp_path, "a").source.files


def test_the_date_of_the_last_change(tmp_path):
    os.utime(tmp_path, (0, 1_700_049_600))  # noon on 15 November 2023
    assert format_date("last-modified", "full", "en", tmp_path) == "Wednesday, November 15, 2023"


@pytest.mark.parametrize(
    ("style", "lang", "text"),
    [
        ("long", "de", "22. März 2024"),
        ("long", "en-GB", "22 March 2024"),
        ("dddd D MMMM [at] YY", "fr", "vendredi 22 mars at 24"),
        ("ddd, MMM Do, DD.MM.YYYY", "no such language", "Fri, Mar 22nd, 22.03.2024"),
    ],
)
def test_a_date_is_in_the_decks_language(tmp_path, style, lang, text):
    assert (
        build(
            tmp_path, f"---\ntitle: T\ndate: 2024-03-22\ndate-format: {style}\nlang: {lang}\n---\n"
        ).deck.date
        == text
    )


DOUBLING = {f"_{n}.qmd": f"{{{{< include _{n + 1}.qmd >}}}}\n" * 2 for n in range(30)} | {"_30.qmd": "x"}
CHAIN = {f"_{n}.qmd": f"{{{{< include _{n + 1}.qmd >}}}}\n" for n in range(40)}
ALIASES = "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
TOO_MUCH = {
    "bytes": (lambda: "x" * (limits.TEXT_BYTES + 1), {}),
    "slides": (lambda: "## a\n" * (limits.SLIDES + 1), {}),
    "divs": (lambda: "::: a\n" * 3000 + ":::\n" * 3000, {}),
    "quotations": (lambda: ">" * 3000 + " a", {}),
    "lists": (lambda: "- " * 3000 + "a", {}),
    "tags": (lambda: "<div>" * 3000, {}),
    "include count": (lambda: "{{< include _0.qmd >}}", DOUBLING),
    "include depth": (lambda: "{{< include _0.qmd >}}", CHAIN),
    "YAML depth": (lambda: f"---\na: {'[' * 100}{']' * 100}\n---\n", {}),
    "YAML aliases": (lambda: f"---\n{ALIASES}---\n", {}),
    "table": (lambda: "|a" * 1000 + "|\n" + "|-" * 1000 + "|\n" + "|a\n" * 1000, {}),
}


@pytest.mark.parametrize(("text", "files"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_past_a_limit_the_deck_is_refused(tmp_path, text, files):
    assert "the limit of" in build(tmp_path, text(), files).errors[-1]


def test_an_included_files_image_is_found_beside_it(tmp_path):
    built = build(tmp_path, "{{< include a.b/_c.qmd >}}", {"a.b/_c.qmd": "![](d)", "a.b/d.png": ""})
    assert [request.path for request in built.source.requests] == [tmp_path / "a.b" / "d.png"]
