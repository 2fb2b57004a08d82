"""Notebooks as decks."""

import base64
import json
import random
import re

import pytest

from tests.course import GIF
from tests.notebooks import code, colab, jupyter, markdown, raw, vs_code

ECHO = raw("---\necho: true\n---")


def build(course, *cells, save=jupyter, options=()):
    path = course.write("talk.ipynb", save(*cells))
    return course.build(path, *options).stderr


def slides(course):
    found = course.page("talk").xpath("//svg[contains(@class, 'slide')]")
    texts = (" ".join(" ".join(slide.itertext()).split()) for slide in found)
    return [re.sub(r" \d+ / \d+$", "", text) for text in texts]


@pytest.mark.parametrize("save", [jupyter, colab, vs_code])
def test_headings_split_a_notebook_and_its_cells_run_afresh(course, save):
    cells = [
        markdown("# Tides"),
        code("%matplotlib inline\n%config InlineBackend.figure_format = 'retina'\nheight = 6"),
        markdown("## Spring\n\nHigh."),
        code("print(height * 7)"),
        code(""),
        markdown("### Why\n\nThe Sun.\n\n## Neap\n\nLow, café."),
    ]
    assert build(course, *cells, save=save) == ""
    assert slides(course) == ["1 Tides", "Spring High. 42 Why The Sun.", "Neap Low, café."]
    assert "SECRET" not in course.text("talk")
    assert "colab" not in course.text("talk")


def test_a_notebook_with_only_small_headings_is_split_at_those(course):
    build(
        course,
        markdown("### One\n\nA\n\n#### Detail"),
        markdown("### 2. Two\n\n[Back](#One) [Here](#2.-Two)"),
    )
    assert slides(course) == ["One A Detail", "2. Two Back Here"]
    assert course.page("talk").xpath("//main//p/a/@href") == ["#/one", "#/two"]


def test_slide_types_split_a_notebook_and_its_headings_and_rules_do_not(course):
    build(
        course,
        code("x = 3", "skip"),
        markdown("# One\n\nA\n\n---\n\n## Within", "slide"),
        markdown("B", "fragment"),
        code("print(x)", "-"),
        markdown("C", "fragment"),
        markdown("D", "subslide"),
        markdown("E", ""),
    )
    assert slides(course) == ["One A Within B 3 C", "D E"]
    steps = course.page("talk").find_class("fragment")
    assert ["".join(step.text_content().split()) for step in steps] == ["B3", "C"]


PRIVATE = [
    markdown("SECRET skipped", "skip"),
    markdown("SECRET note\n\n:::\n\n## SECRET heading", "notes"),
    code("#| classes: wide\n#| include: true\nprint('SECRET skipped')", "skip"),
    code("#| classes: wide\nprint('SECRET note')", "notes"),
    markdown("SECRET", tags=["remove-cell"]),
    markdown("SECRET", tags=["hide_input"]),
    code("print('SECRET')", tags=["hide-cell"]),
    code("print('SECRET')", tags=["remove_input", "remove_output"]),
    code("'SECRET';", jupyter={"source_hidden": True}),
    code("'SECRET';", cellView="form"),
    code("#| include: false\nprint('SECRET')"),
    raw("SECRET", raw_mimetype="text/latex"),
]


@pytest.mark.parametrize("opener", ["Text", "```python\nopen", "<div>", "- item", "> x", "a | b"])
def test_private_cells_stay_out_whatever_the_cell_before_leaves_open(course, opener):
    cells = [each for cell in PRIVATE for each in (markdown(opener), cell)]
    build(course, ECHO, markdown("## Shown", "slide"), *cells, markdown("End"))
    assert "SECRET" not in course.text("talk")
    assert slides(course)[-1].endswith("End")


def test_a_div_may_span_cells_with_private_ones_inside_it(course):
    build(
        course, ECHO, markdown("## A\n\n::: {.callout-note}\nIn"), *PRIVATE, code("print(5)"), markdown(":::")
    )
    assert "SECRET" not in course.text("talk")
    assert course.page("talk").find_class("callout")[0].find_class("stdout")[0].text == "5"


def test_notes_are_in_a_build_with_notes_and_skipped_cells_are_not(course):
    cells = markdown("## A", "slide"), markdown("Say this", "notes"), markdown("SECRET", "skip")
    course.site = course.root / "mine"
    build(course, *cells, code("print('And', 'this')", "notes"), options=["--notes", "-o", course.site])
    assert slides(course) == ["A"]
    assert all(words in course.text("talk") for words in ("Say this", "And this"))
    assert "SECRET" not in course.text("talk")


@pytest.mark.parametrize("kind", [raw, markdown])
def test_front_matter_and_cell_options(course, kind):
    front = kind("---\ntitle: Tides\nformat:\n  revealjs:\n    echo: true\n---")
    cells = code("print(1 + 1)"), code("#| echo: false\nprint(3)"), code("1 / 0", tags=["raises-exception"])
    build(course, front, markdown("## A"), *cells, code("print(4)", tags=["remove-input"]))
    title, slide = slides(course)
    assert title == "Tides"
    assert slide.replace(" ", "") == "Aprint(1+1)231/0ZeroDivisionError:divisionbyzero4"


def test_attachments_belong_to_their_cell(course):
    attached = {"attachments": {"my image.gif": {"image/gif": base64.b64encode(GIF).decode()}}}
    cell = markdown('![dot](attachment:my%20image.gif)\n\n<img src="attachment:my image.gif" alt="x">')
    build(course, cell | attached)
    sources = course.page("talk").xpath("//img/@src")
    assert [base64.b64decode(source.partition(",")[2]) for source in sources] == [GIF, GIF]
    path = course.write("talk.ipynb", jupyter(cell | attached, cell))
    assert "talk.ipynb:cell 2:1: this cell has no attachment" in course.errors(path)[0]


def test_maths_as_jupyter_reads_it(course):
    macros = markdown(r"$\newcommand{\half}{\frac12}$", "skip")
    text = r"So $ x + 1 $, $\half$2 and \\(y\\) cost $5 or $6, or $ 7 and $ 8. $ 2 $ or $ 3 + z$."
    text += r" Pay \\$1, <span>$</span>2 or \$3."
    assert build(course, macros, markdown(text)) == ""
    assert len(course.page("talk").find_class("katex")) == 5
    assert "cost $5 or $6, or $ 7 and $ 8." in slides(course)[0]
    assert slides(course)[0].replace(" ", "").endswith("Pay$1,$2or$3.")


def test_errors_name_the_cell_and_its_line_in_order(course):
    cells = [
        raw("---\ntitle: A\nslide-level: many\n---"),
        code("def f():\n    return 1 / 0"),
        *[markdown("Text")] * 5,
        code("x = 1\n\nf()"),
        markdown("One\n\n$\\nonsense$"),
        code("#| echo: maybe\n1"),
        code("\n".join(["x = 1", "y = = 2"])),
    ]
    errors = course.errors(course.write("talk.ipynb", jupyter(*cells)))
    places = [line.removeprefix("decks/talk.ipynb:").split(": ")[0] for line in errors if "ipynb" in line]
    assert places == ["cell 1:3", "cell 2:2", "cell 9:3", "cell 10:1", "cell 11:2"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"cells": [\n<<<<<<< HEAD\n', "talk.ipynb:3: this notebook is not valid JSON"),
        ("", "talk.ipynb:1: this notebook is not valid JSON"),
        ("[]", "talk.ipynb:1: this is not a notebook"),
        ('{"nbformat": 3, "worksheets": []}', "older than 4"),
        (jupyter(markdown("A"), {"cell_type": "code"}), "talk.ipynb:cell 2:1: this is not a notebook"),
        (jupyter(markdown("A", "note")), "talk.ipynb:cell 1:1: the slide type note is none of"),
    ],
)
def test_a_damaged_notebook_is_refused(course, text, message):
    assert message in course.errors(course.write("talk.ipynb", text))[0]


def test_any_value_in_any_field_gives_a_page_or_a_message(course):
    choose = random.Random(0).choice
    attached = {"attachments": {"a": {"image/gif": "AAAA"}}}
    good = jupyter(
        markdown("![a](attachment:a)", "slide", tags=["x"]) | attached, raw("B", format="text/html")
    )
    for _ in range(60):
        notebook = owner = json.loads(good)
        while True:
            key = choose(list(owner) if isinstance(owner, dict) else range(len(owner)))
            if not isinstance(owner[key], dict | list) or not owner[key] or choose(range(4)) == 0:
                break
            owner = owner[key]
        owner[key] = choose([None, 1, "x", "\ud800", [], [1], {}, {"a": None}])
        result = course.run("build", course.write("talk.ipynb", json.dumps(notebook)))
        assert result.exit_code == 0 or "talk.ipynb:" in result.stderr


def test_a_folder_publishes_only_notebooks_that_are_meant_as_decks(course):
    typed = jupyter(markdown("## A\n\n[next](front.ipynb) [scratch](scratch.ipynb)", "slide"))
    course.write("typed.ipynb", typed)
    course.write("front.ipynb", jupyter(raw("---\ntitle: B\n---")))
    course.write("scratch.ipynb", jupyter(markdown("## SECRET", ""), markdown("---\nnote: x\n---", "-")))
    course.write("broken.ipynb", "{")
    course.write(".ipynb_checkpoints/typed-checkpoint.ipynb", typed)
    course.write("paired.ipynb", typed)
    course.write("paired.md", "## C\n\n[slides](typed.ipynb) [handout](scratch.ipynb)")
    course.build()
    assert set(course.published()) == {"typed.html", "front.html", "paired.html", "index.html"}
    assert {"front.html", "scratch.html"} <= set(course.page("typed").xpath("//a/@href"))
    assert course.page("paired").xpath("//a/@download") == ["scratch.ipynb"]
    course.write("typed.ipynb", typed[:-30])
    assert "not valid JSON" in course.errors()[0]


def test_magics(course):
    warnings = build(
        course,
        code("!pip it's\nif True:\n    %time x = 7\n    y = !ls\nx?\ny = (x\n%4)\nprint(y, '''\n%d\n''')"),
        code("%%time\nprint('timed')"),
        code("%%capture\nprint('SECRET')\nz = 1"),
        code("%%html\n<b>it's bold</b>"),
        code("%%bash\necho $HOME"),
        code("%time z + 1"),
        code("get_ipython().run_line_magic('matplotlib', 'inline')\n'colab' in str(get_ipython())"),
    )
    assert slides(course) == ["3 %d timed it's bold 2 False"]
    assert [line.split("cell ")[1][:3] for line in warnings.splitlines()] == ["1:1", "1:4", "1:5", "5:1"]


def test_new_outputs_and_new_prose_run_no_python(course):
    cell = code(course.counting())
    build(course, markdown("## A"), cell)
    build(course, markdown("## B\n\nMore"), cell | {"outputs": [], "execution_count": 9})
    assert (course.count(), slides(course)) == (1, ["B More"])
