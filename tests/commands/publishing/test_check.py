import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.commands.publishing.helpers import png
from tests.course import cell
from tests.decks.lectures import DECKS

FIGURES = '''
import ldk

def blank():
    return ldk.single(600, 400, xdom=(0, 10), ydom=(0, 10))

@ldk.figure(x=ldk.slider(0, 8, step=0.01, value=1), side=ldk.select({"Low": 2, "High": 8}, value=2))
def collides(x, side):
    """Two labels that meet at one corner."""
    chart, p = blank()
    p.text(8, 8, "fixed")
    p.text(x, side, "moving")
    return chart

@ldk.figure(x=ldk.slider(0, 500, step=1, value=20))
def midway(x):
    """Two labels that meet only far from the ends."""
    chart, p = blank()
    chart.add(ldk.el("text", text="a fixed label", x=220, y=130))
    chart.add(ldk.el("text", text="another", x=x, y=130))
    return chart

@ldk.figure(x=ldk.slider(100, 590, step=1, value=100))
def runs_off(x):
    """A label that leaves the chart."""
    chart, p = blank()
    chart.add(ldk.el("text", text="runaway", x=x, y=100))
    return chart

@ldk.figure
def wordy():
    """A header far too long."""
    chart, p = blank()
    p.header("many words " * 30)
    return chart

@ldk.figure
def no_words():
    return blank()[0]

@ldk.figure
def close():
    """Labels whose line boxes meet but whose letters do not."""
    chart, p = ldk.single(600, 400, xdom=(0, 10), ydom=(0, 10), xlab=r"$\\hat\\beta_1^2$", ylab="height")
    chart.add(ldk.el("text", text="one", x=200, y=100))
    chart.add(ldk.el("text", text="nose", x=200, y=113))
    chart.add(ldk.el("text", text="EDGE", x=400, y=399))
    chart.add(ldk.el("text", text="hidden", x=200, y=100, opacity=0))
    for glyph in ("b", "^"):  # an accent, as R sets it
        chart.add(ldk.el("text", text=glyph, x=500, y=200))
    for stroke in ("white", "none"):
        chart.add(ldk.el("text", text="halo", x=400, y=100, stroke=stroke))
    for x in (200, 240):
        chart.add(ldk.el("text", text="slanted words", x=x, y=280, transform=f"rotate(-45 {x} 280)"))
    return chart
'''
PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2]);"
SUM = " + ".join(f"x_{{{i}}}" for i in range(40))
LINES = "".join(f"- Point {i}\n" for i in range(25))

# Each is a slide's content, what its first finding's line starts with, and what that finding says.
FAULTS = {
    "tall": (LINES, "## tall", r'the slide "tall" overflows from line \d+ and had to be shrunk to \d\d%'),
    "wide": (f"Fine.\n\n$$\n{SUM}\n$$", "$$", "too wide .* shrunk"),
    "wide-code": (f"Fine.\n\n```\n{'x' * 150}\n```", "```", "too wide"),
    "wide-table": ("|" + "heading|" * 24 + "\n" + "|-" * 24 + "|", "|heading", r"table .* shrunk to \d\d%"),
    "unseen": ('Fine.\n\n[Lost]{style="color:#fafafa"}', "[Lost]", "cannot be seen against its background"),
    "late": ("One\n\n. . .\n\n[Gone]{.absolute left=-40 top=200}", "[Gone]", "edge of the slide at step 1"),
    "tab": (
        "::: panel-tabset\n### A\nFine\n\n### B\n"
        '::: {style="height:40px;overflow:hidden"}\nUp\n\nDown\n:::\n:::',
        "Down",
        'with the tab "B" open and is cut off',
    ),
    "low-box": ('::: {style="height:40px"}\nUp\n\nDown\n:::\n\nUnder', "Down", "height of its box"),
    "corner": (
        "{{< figure figures.py:collides >}}",
        "{{<",
        'figure collides: the text "(fixed|moving)" overlaps "(fixed|moving)" at x=8, side="High"',
    ),
    "midway": ("{{< figure figures.py:midway >}}", "{{<", r"overlaps .* at x=[123]\d\d;"),
    "clipped": ("{{< figure figures.py:runs_off >}}", "{{<", '"runaway" is clipped at x=590'),
    "tiny": ("{{< figure figures.py:wordy >}}", "{{<", r"many words.* is shrunk to \d\.\d px"),
    "docstring": ("{{< figure figures.py:no_words >}}", "{{<", "no_words has no alternative text.*docstring"),
    "plot": (cell(PLOT), "```", "plot has no alternative text.*fig-alt"),
    "image": ("Text\nand ![](a.png){width=40}", "and", "image has no alternative text"),
    "raw-image": ('<div>\n<img src="a.png">\n</div>', "<img", 'add alt="'),
    "anchor": ("Text\nand [a link](#tale)", "and", r"broken link #tale: .*did you mean #tall\?"),
    "to-hidden": ("[a link](#secret)", "[a", "broken link #secret"),
    "reference": ("See @fig-nothing.", "See", "broken reference @fig-nothing"),
    "deck": ("[next](week9.qmd)", "[next", "no deck week9.md or week9.qmd"),
    "deck-anchor": ("[next](sound.md#nowhere)", "[next", "nothing on show in sound.md has that id"),
    "draft": ("[next](unfinished.md)", "[next", "unfinished.md is a draft"),
    "file": ("[data](data/gone.csv)", "[data", "data/gone.csv: there is no such file"),
    "file-url": ("<a href='file:///data.csv'>data</a>", "<a", "only on this machine"),
}

SOUND = f"""---
title: Sound
footer: A footer, with [a link](#links)
---

## Links {{#links}}

[Back](#/links/1), [top](#), [span](#café), [part](#sec-maths), [other](faulty.md#tall), [page](faulty.html),
[index](index.html), [file](my%20data.csv), [deeper](week/two.md#second), [mail](mailto:a@example.org),
[web]({{web}}/page), @eq-one, and [a span]{{#café}}.

![Remote]({{web}}/a.png){{height=20}}

## Pictures

![A caption](a.png){{height=100}}

![](a.png){{fig-alt="Described" height=100}}

<img src="a.png" alt="" height="50"> and ![](a.png){{role="presentation" height=50}}

<div style="height:40px;overflow:hidden"><img src="a.png" alt="Cropped on purpose"></div>

## Maths {{#sec-maths}}

$$ \\sqrt{{\\frac{{a}}{{b}}}} = \\underbrace{{\\int_0^1 f}}_{{\\text{{area}}}}
\\xrightarrow{{n}} \\cancel{{x}} $$ {{#eq-one}}

[Grows]{{.fragment .grow}} and [slides]{{.fragment .fade-right}}, with a note.^[The note.]

[Corner]{{.absolute top=0 right=0}}

## Scrolls {{.scrollable}}

{LINES}
## A box that scrolls

::: {{style="height:200px;overflow:auto"}}
{LINES}:::

## Close labels

{{{{< figure figures.py:close >}}}}

## A plot

{cell(PLOT, fig_alt="A rising line")}
## Large

::: r-fit-text
Big
:::
"""


@pytest.fixture(scope="module")
def web():
    """A server of our own, which notes any request."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def checked(shared, web):
    slides = "".join(f"## {name}\n\n{content}\n\n" for name, (content, _, _) in FAULTS.items())
    shared.write(
        "faulty.md", slides + '## secret {visibility="hidden"}\n\n[x](#y)\n\n{{< include _part.md >}}\n'
    )
    shared.write("_part.md", f"\n\n## Included\n\n{LINES}")
    shared.write("sound.md", SOUND.replace("{web}", f"http://127.0.0.1:{web.server_port}"))
    shared.write("week/two.md", "---\ntitle: Two\n---\n\n## Second\n\n[Back](../sound.md#links)\n")
    shared.write("unfinished.md", "---\ndraft: true\n---\n\n## Soon\n")
    shared.write("broken.md", "## Broken\n\n![Gone](gone.png)\n")
    shared.write("figures.py", FIGURES)
    shared.write("a.png", png("red"))
    shared.write("my data.csv", "")
    return shared.run("check")


def findings(result, file):
    found = re.findall(rf"(?m)^decks/{file}:(\d+): (?!warning)(.*)", result.stderr)
    return [(int(line), message) for line, message in found]


@pytest.mark.parametrize("name", FAULTS)
def test_fault_is_found_once_at_its_line(shared, checked, name):
    lines = (shared.decks / "faulty.md").read_text("utf-8").splitlines()
    first = lines.index(f"## {name}") + 1
    last = next(number for number, line in enumerate(lines, 1) if number > first and line.startswith("## "))
    [(line, message)] = [found for found in findings(checked, "faulty.md") if first <= found[0] < last]
    _, start, words = FAULTS[name]
    assert lines[line - 1].startswith(start)
    assert re.search(words, message), message


def test_fault_in_an_include_names_the_include(checked):
    assert [line for line, _ in findings(checked, "_part.md")] == [3]


def test_sound_decks_have_no_finding(checked):
    assert findings(checked, "sound.md") + findings(checked, "week/two.md") == []


def test_a_deck_that_does_not_build_is_reported_with_the_rest(checked):
    assert [line for line, _ in findings(checked, "broken.md")] == [3]
    assert checked.exit_code == 1
    assert checked.stdout.endswith(f"in 5 decks: {len(FAULTS) + 2} findings\n")


def test_nothing_is_fetched_or_published(shared, checked, web):
    assert web.asked == []
    assert [path.name for path in (shared.root / "build").iterdir()] == ["cache"]


def test_one_deck_is_checked_against_its_neighbours_without_running_them(course):
    course.write("one.md", "## One\n\n[good](two.md#there)\n\n[bad](two.md#elsewhere)\n")
    course.write("two.md", "## There\n\n" + cell(course.counting()))
    result = course.run("check", "decks/one.md")
    assert [line for line, _ in findings(result, "one.md")] == [5]
    assert not (course.root / "runs").exists()


def test_a_missing_browser_is_explained(course, monkeypatch):
    course.write("one.md", "## One\n")
    monkeypatch.setenv("LDK_BROWSER", "no-such-browser")
    for command in (["check"], ["export", "pdf"]):
        result = course.run(*command)
        assert result.exit_code == 1
        assert "LDK_BROWSER" in result.stderr


def test_a_folder_without_decks_does_not_pass(course):
    assert course.run("check").exit_code == 1


def test_shipped_decks_have_no_finding(course, monkeypatch):
    monkeypatch.chdir(DECKS.parent)
    result = course.run("check", DECKS)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.endswith("nothing found\n")
