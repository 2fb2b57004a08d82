import pytest

from ldk.markdown.model import Cell
from tests.markdown.helpers import build

NOTES = [
    "::: notes\nSECRET\n:::",
    ":::: {.notes}\n## SECRET\n\n---\n\n::: x\na\n:::\nSECRET\n::::",
    "text\n    ::: notes\n    SECRET\n    :::",
    "- a\n  ::: notes\nSECRET\n:::",
    "- ::: notes\n  SECRET\n  :::",
    "> ::: notes\n> SECRET\n> :::",
    "::: columns\n::: column\n::: {.notes}\n```\n:::\n```\nSECRET\n:::\n:::\n:::",
    "::: notes\na[^n]\n:::\n\n[^n]: SECRET",
    "::: notes\n![](SECRET.png)\n:::",
    "a [SECRET]{.notes}",
    '<aside class="notes">\nSECRET\n\n- ![](SECRET.png)\n</aside>',
    "<div class=notes>SECRET^[SECRET]</div>",
    '```{=html}\n<aside class="notes">SECRET</aside>\n```',
    "| a |\n|---|\n| b |\n::: notes\nSECRET | c\n:::",
    "a\n\n### Notes {.notes}\nSECRET",
]
NEVER = [
    "<!-- SECRET -->",
    "a <!-- SECRET\n\n## SECRET\n\n```\nSECRET --> b",
    "- a\n  <!--\nSECRET\n-->",
    "| a |\n|---|\n| <!-- SECRET --> |",
    "```{=html}\n<!-- SECRET --><style>/* SECRET */</style>\n```",
    "[//]: # (SECRET)",
    "$$\nx % SECRET\n$$",
    '## SECRET {visibility="hidden"}\nSECRET\n\n::: notes\nSECRET\n:::\n\n::: footer\nSECRET\n:::',
    "## SECRET {data-visibility=hidden}",
    "## SECRET {visibility=“hidden”}",
    '## [SECRET](a.html){visibility="hidden"}',
    '### a {visibility="hidden"}\nSECRET\n\n#### SECRET',
    "::: hidden\nSECRET\n:::",
    '[SECRET]{.content-hidden when-format="html"}',
    '::: {.content-visible when-profile="solutions"}\nSECRET\n:::',
    "```{python}\nSECRET\n```",
    "- a\n\n        ```{python}\n        SECRET\n        ```",
    "```{python}\n#| echo: true\n#| include: false\nSECRET\n```",
    "```{python, echo=FALSE}\nSECRET\n```",
    "```{r}\n#| echo: false\nSECRET\n```",
    "[^unused]: SECRET",
    "[SECRET\nwords]{.hidden}",
    '<div class="hidden">\nSECRET\n\n![](SECRET.png)\n</div>',
    'a <span class="hidden">SECRET</span> <img class="hidden" src="SECRET.png">',
    "\\iffalse\n## SECRET \\fill\nSECRET\n\\fi",
    "\\begin{comment}\nSECRET\n\\end{comment}",
    '::: {.callout-note title="a <!-- SECRET -->"}\nb\n:::',
    '<svg sodipodi:docname="SECRET"><metadata><a>SECRET</a></metadata><inkscape:grid id="SECRET"/></svg>',
    "[a](file:///home/SECRET/a.pdf) [b](/Users/SECRET/b.qmd) [c](C:\\\\SECRET\\\\c.pdf) ![](C:/SECRET/d.pdf)",
    "```{r}\n#| echo: !expr F\nSECRET\n```",
    '```{python}\n#| echo: "false"\nSECRET\n```',
    "<div hidden>SECRET</div>",
    '<DIV HIDDEN id="a">\n\nSECRET\n\n![](SECRET.png)\n\n</DIV>',
    '<p style="display: none">SECRET</p>',
    '::: {style="color: red; DISPLAY: none"}\nSECRET\n:::\n\n[SECRET]{style="display:none"}',
    '<section data-visibility="hidden" id="a">\n<h2>SECRET</h2>\n</section>',
    '<section data-notes="SECRET">a</section>',
    "::: panel-tabset\n### SECRET {.hidden}\nSECRET\n\n### a\nb\n:::",
    "::: {layout-ncol=2}\na\n\n::: hidden\nSECRET\n:::\n:::",
    "::: {hidden=true}\nSECRET\n:::",
    "::: a\nb\n\n### SECRET {.hidden}\nSECRET\n:::",
    "`SECRET`{.hidden} $$SECRET$$ {.hidden}",
    "| SECRET |\n|---|\n| SECRET |\n\n: SECRET {.hidden}",
    "```{python}\n#| echo: true\n#| classes: hidden\nSECRET\n```",
    "```{python .hidden echo=true}\nSECRET\n```",
    "```{r}\n#| classes: [a, .hidden]\nSECRET\n```",
    "```{python}\n#| echo: true\n#| tags: [remove-cell]\nSECRET\n```",
    '# SECRET {visibility="hidden"}\n\n## SECRET\n\n---\n\nSECRET\n\n# C',
]


def published(built):
    return repr(
        [built.deck.title, built.deck.logo, *({**vars(s), "location": None} for s in built.slides)]
    ).upper()


@pytest.mark.parametrize("heading", ["## A\n\n", ""])
@pytest.mark.parametrize("text", NOTES + NEVER)
def test_nothing_private_is_published(tmp_path, text, heading):
    built = build(tmp_path, f"---\ntoc: true\n---\n{heading}{text}\n\n## B\nshown", {"SECRET.png": ""})
    assert built.errors == []
    assert "SHOWN" in published(built)
    assert "SECRET" not in published(built)
    assert str(tmp_path).upper() not in published(built)
    assert all(isinstance(request, Cell) for request in built.source.requests)


@pytest.mark.parametrize("text", NOTES)
def test_notes_on_request_leave_the_slide_as_it_was(tmp_path, text):
    without, with_notes = (
        build(tmp_path, f"## A\n{text}", {"SECRET.png": ""}, notes=n) for n in (False, True)
    )
    assert "SECRET" in with_notes.slides[0].notes
    assert with_notes.html == without.html


@pytest.mark.parametrize("text", NEVER)
def test_asking_for_notes_reveals_nothing_else(tmp_path, text):
    assert "SECRET" not in published(build(tmp_path, f"## A\n\n{text}", notes=True))


def test_hidden_slides_still_run_cells_and_define_macros(tmp_path):
    deck = '## A {visibility="hidden"}\n```{python}\nprint\n```\n$\\def\\a{b}$ ![](gone.png)\n\n## B\n$\\a$'
    built = build(tmp_path, deck)
    assert [(cell.source, cell.shown) for cell in built.source.requests] == [("print\n", False)]
    assert (built.html, built.errors) == ("<h2>B</h2><p><m>b</m></p>", [])


def test_notes_before_the_first_slide_belong_to_the_title(tmp_path):
    built = build(tmp_path, "---\ntitle: T\n---\n::: notes\nHello\n:::\n## A", notes=True)
    assert [slide.notes for slide in built.slides] == ["<p>Hello</p>", ""]


def test_raw_notes_that_run_into_the_next_slide_are_refused(tmp_path):
    assert (
        build(tmp_path, '## A\n<aside class="notes">\n\n## B\n</aside>').errors[0].startswith("deck.qmd:2:")
    )


def test_lines_are_marked_only_on_request(tmp_path):
    built = build(tmp_path, "## A\n\nb\n[c](d.html)", lines=True)
    assert built.tree.xpath("//@data-line") == [f"{tmp_path / 'deck.qmd'}:{line}" for line in (1, 3, 4)]


def test_comments_in_and_above_the_front_matter_stay_out(tmp_path):
    deck = "<!-- SECRET\n-->\n\n---\n# SECRET\ntitle: a <!-- SECRET -->`<!-- b -->`\n---\n## A\n![](no.png)"
    built = build(tmp_path, deck)
    assert built.deck.title == "a <!-- b -->"
    assert "SECRET" not in published(built)
    assert built.errors[0].startswith("deck.qmd:9:")


def test_macros_in_a_hidden_html_div_count(tmp_path):
    built = build(tmp_path, '## A\n<div class="hidden">\n$$\\def\\a{b}$$\n</div>\n\n$\\a$')
    assert built.html == "<h2>A</h2><p><m>b</m></p>"


@pytest.mark.parametrize("word", ["Hidden", "hiden", "false"])
def test_a_misspelt_visibility_is_refused(tmp_path, word):
    [error] = build(tmp_path, f'## A\n\n## B {{visibility="{word}"}}').errors
    assert error.startswith("deck.qmd:3: visibility must be")


def test_a_works_address_on_this_machine_is_left_out(tmp_path):
    files = {"r.bib": "@online{a, title={Shown}, year=2020, url={file:///home/SECRET/a.pdf}}"}
    built = build(tmp_path, "---\nbibliography: r.bib\n---\n## A\n@a", files)
    assert "SHOWN" in published(built)
    assert "SECRET" not in published(built)


def test_a_hidden_section_says_how_many_slides_it_takes(tmp_path):
    built = build(tmp_path, "## A\n\n# B {.hidden}\n\n## C\n\n## D\n\n# E\n\n## F {.hidden}\n\n---\n\ng")
    assert built.html == "<h2>A</h2>§<h1>E</h1>§<p>g</p>"
    assert built.warnings == ["deck.qmd:3: this section is hidden, so the 2 slides under it are too"]


@pytest.mark.parametrize(
    "text",
    [
        "<div hidden>\n\n```{python}\nprint\n```\n\n[@a]\n\n</div>",
        "```{python}\n#| classes: hidden\nprint\n```",
        "```{python}\n#| classes: notes\nprint\n```",
    ],
)
def test_a_hidden_cell_runs_but_places_nothing(tmp_path, text):
    built = build(tmp_path, f"---\nreferences: [{{id: a, title: SECRET}}]\n---\n## A\n{text}")
    assert ([cell.shown for cell in built.source.requests], built.html) == ([False], "<h2>A</h2>")


@pytest.mark.parametrize(
    "text",
    [
        '<p hidden id="a">kept</p><button onclick="a.hidden = false">Show</button>',
        '<div><style>.a {display: block !important}</style><p class="a" hidden>kept</p></div>',
        '[kept]{#a style="display:none"} <button onclick="a.style.display = null">Show</button>',
        '<svg style="display:none"><text id="a">kept</text></svg>',
        "<style>.note {color: red}</style>\n\n::: note\nkept\n:::",
    ],
)
def test_what_a_script_or_a_style_shows_is_kept(tmp_path, text):
    built = build(tmp_path, f"## A\n{text}")
    assert ("kept" in built.html, built.errors) == (True, [])


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ('solutions: "false"', '[SECRET]{.content-visible when-meta="solutions"}'),
        ("a: {b: 'No'}", '[SECRET]{.content-hidden unless-meta="a.b"}'),
        ('student: "true"', '[SECRET]{.content-hidden when-meta="student"}'),
        ("execute: {echo: false}", "```{r}\nSECRET\n```"),
        ('execute: {echo: true, include: "false"}', "```{python}\nSECRET\n```"),
    ],
)
def test_options_hide_whether_quoted_or_not(tmp_path, options, text):
    built = build(tmp_path, f"---\n{options}\n---\n## A\n{text}")
    assert ("SECRET" in published(built), built.errors) == (False, [])


@pytest.mark.parametrize(
    "options",
    [
        "Draft: true",
        "profile: student",
        "darft: yes",
        "drafts: true",
        "exectue: {echo: no}",
        "execute: {inlcude: no}",
        "execute: echo:no",
    ],
)
def test_a_misspelt_option_that_hides_is_refused(tmp_path, options):
    [error] = build(tmp_path, f"---\n{options}\n---\n## A").errors
    assert error.startswith("deck.qmd:2:")


@pytest.mark.parametrize(
    "text",
    [
        '## B {visiblity="hidden"}',
        "## B {.Hidden}",
        "::: hiden\na\n:::",
        "::: note\na\n:::",
        "::: {visibility=hide}\na\n:::",
        '::: {.content_hidden when-format="html"}\na\n:::',
        '::: {.content-visible when-porfile="a"}\na\n:::',
        '::: {.content-visible profile="a"}\na\n:::',
        '::: {when-profile="a"}\na\n:::',
        '[a]{.content-hidden when-format="htlm"}',
        '[a]{.content-hidden when-meta="studnet"}',
        '[a]{.content-visible when-meta="answers"}',
        "[a](b.html){.hidden}",
        "<div hiden>a</div>",
        "```{r, ehco=FALSE}\na\n```",
        "```{python, Include=FALSE}\na\n```",
        "```{python, classes=hiden}\na\n```",
        "```{python, visibility=hidden}\na\n```",
        "```{python, fig.show=hide}\na\n```",
    ],
)
def test_a_failed_attempt_to_hide_is_refused(tmp_path, text):
    [error] = build(tmp_path, f"---\nstudent: true\nanswers: flase\n---\n## A\n\n{text}").errors
    assert error.startswith("deck.qmd:7:")


def test_names_that_are_merely_similar_pass(tmp_path):
    text = '[a]{.content-visible when-meta="part2"} [b]{.content-visible when-meta="long"} [c]{.hint}'
    assert build(tmp_path, f"---\noutputs: [a]\npart1: true\nlang: en\n---\n{text}").errors == []


@pytest.mark.parametrize(
    "text",
    [
        r"A \note{SECRET}",
        r"\note[item]{SECRET}",
        '[a]{.fragment data-notes="SECRET"}',
        "---\n\nA \\note{SECRET}",
    ],
)
def test_the_notes_of_beamer_and_reveal_stay_private(tmp_path, text):
    built = build(tmp_path, f"## A\n\n{text}")
    assert ("secret" in published(built).lower(), built.warnings) == (False, [])


def test_a_beamer_note_is_a_speaker_note(tmp_path):
    [slide] = build(tmp_path, "## A\n\n\\note{Say *this*}", notes=True).slides
    assert (slide.html, slide.notes) == ("<h2>A</h2>", "<p>Say <em>this</em></p>")
