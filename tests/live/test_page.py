"""Live figures in Chromium."""

import importlib
import json
import re
import sys
from pathlib import Path

import pytest

import ldk
from ldk.live.compile.compiler import python_tree
from ldk.live.compile.verify import difference
from ldk.live.figure import Figure
from ldk.live.graph.states import random_states
from ldk.paths import ASSETS
from tests.live.checking import printing

DECKS = Path(__file__).parents[2] / "decks"
READ_STATES = """async ([name, states]) => {
  const svg = document.querySelector(`svg[data-figure="${name}"]`);
  location.hash = `#/${svg.closest("svg.slide").id}`;
  while (!("ready" in svg.dataset)) await new Promise(requestAnimationFrame);
  const form = document.querySelector(`form[data-placement="${svg.dataset.placement}"]`);
  // What the page adds to a chart, and to a handle.
  const added = (node) => (node.dataset.drag ? /^(aria-|role|tabindex|style)/ : /^(data-|xmlns)/);
  const value = (node, n) => (node === svg && n === "role" ? "img" : node.getAttribute(n));
  const read = (node) => [
    node.tagName,
    Object.fromEntries(
      node.getAttributeNames().filter((n) => !added(node).test(n)).map((n) => [n, value(node, n)]),
    ),
    node.childElementCount ? [...node.children].map(read) : node.textContent,
  ];
  return JSON.stringify(states.map((state) => {
    for (const [control, value] of Object.entries(state)) {
      const input = form.querySelector(`[name="${control}"]`);
      if (input.type === "checkbox") input.checked = value === "true";
      else input.value = value;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
    return read(svg);
  }));
}"""


def live_figures_of(deck):
    """The figures that a deck places with a shortcode."""
    placed = re.findall(r"\{\{< figure (\S+)\.py:(\w+)", deck.read_text(encoding="utf-8"))
    sys.path.insert(0, str(deck.parent))
    try:
        figures = [
            getattr(importlib.import_module(file.replace("/", ".")), name)
            for file, name in dict.fromkeys(placed)
        ]
    finally:
        sys.path.remove(str(deck.parent))
    return [figure for figure in figures if isinstance(figure, Figure) and figure.controls]


def assert_page_matches_python(page, figure, count):
    states = [tuple(row) for row in random_states(figure.sizes, count, seed=2027).tolist()]
    inputs = [
        {
            name: control.input_value(index)
            for (name, control), index in zip(figure.controls.items(), state, strict=True)
        }
        for state in states
    ]
    figure()
    for state, drawn in zip(
        states, json.loads(page.evaluate(READ_STATES, [figure.name, inputs])), strict=True
    ):
        assert difference(python_tree(figure, state)[2][0], [drawn]) is None, (
            f"{figure.name}: {figure.describe(state)}"
        )


@pytest.mark.parametrize("deck", sorted(DECKS.glob("*.md")), ids=lambda deck: deck.stem)
def test_each_shipped_figure_equals_its_python(deck, open_page, site):
    page, figures = open_page(site / f"{deck.stem}.html", offline=True), live_figures_of(deck)
    assert figures
    for figure in figures:
        assert_page_matches_python(page, figure, 200 if deck.stem == "bayesian-inference" else 40)


def test_the_swap_script_is_small():
    assert (ASSETS / "scripts" / "live.js").stat().st_size <= 24_000


MODULE = """
import ldk

@ldk.figure(
    n=ldk.slider(1, 60, value=10, play=True), reset=ldk.slider([0.5, -2, 30], value=-2), on=ldk.toggle()
)
def dots(n, reset, on):
    chart, p = ldk.single(600, 300)
    for i in range(n % 4):
        p.dot(i, reset, 4)
    p.header(f"n={n} {reset} {on}")
    return chart
"""
TWICE = """
    ## First

    {{< figure dots.py:dots >}}

    ## Second

    {{< figure dots.py:dots n=57 >}}
"""


@pytest.fixture(scope="module")
def twice(build_deck):
    return build_deck(TWICE, files={"dots.py": MODULE})


def header(page, slide):
    return page.locator(f"#{slide} svg[data-ready] text", has_text="n=").text_content()


def test_two_placements_share_tables_and_keep_their_own_state(twice, open_page):
    page = open_page(twice, "#/first")
    assert (
        len(set(page.eval_on_selector_all("svg[data-figure]", "all => all.map(svg => svg.dataset.tables)")))
        == 1
    )
    page.locator("#first input[name=n]").fill("3")
    assert header(page, "first") == "n=3 -2.0 False"
    assert page.locator("#first svg[data-figure] circle").count() == 3
    page.keyboard.press("PageDown")
    assert header(page, "second") == "n=57 -2.0 False"


THINNING = """
import ldk
import numpy as np

@ldk.figure(end=ldk.slider(0, 9, step=0.01, value=5.5))
def row(end):
    chart, p = ldk.single(600, 300, xdom=(0, 10), ydom=(0, 2))
    x = np.arange(1, 10)
    p.dot(x, np.where(x < end, 1, np.nan), 4)
    p.text(5, 1.5, "after the dots")
    return chart
"""


def test_marks_come_and_go_while_the_elements_after_them_stay(open_deck):
    page = open_deck("## A\n\n{{< figure row.py:row >}}", files={"row.py": THINNING})
    label = page.locator("svg[data-ready] text", has_text="after the dots").element_handle()
    for count in (3, 0, 8, 7):
        page.locator("input[name=end]").fill(f"{count}.5")
        assert page.locator("svg[data-ready] circle").count() == count
        assert label.evaluate("text => text.isConnected && !text.nextElementSibling"), count


def test_reset_restores_the_placement(twice, open_page):
    page = open_page(twice, "#/second")
    page.locator("#second input[name=reset]").fill("2")
    page.locator("#second input[name=on]").check()
    assert header(page, "second") == "n=57 30.0 True"
    assert page.locator("#second output").all_text_contents() == ["57", "30"]
    page.locator("#second button.reset").click()
    assert header(page, "second") == "n=57 -2.0 False"
    assert page.locator("#second output").all_text_contents() == ["57", "−2"]


REVERSED_CONTROLS = """<form data-controls="{{ name }}" data-placement="{{ placement }}">
<input type="checkbox" name="on">
{% for control in controls[:2] | reverse %}<input type="range" name="{{ control.name }}"
  min="{{ control.range[0] }}" max="{{ control.range[1] }}" step="1" value="{{ control.value }}">{% endfor %}
</form>"""


def test_controls_are_known_by_name_in_whatever_order_a_template_puts_them(build_deck, open_page, tmp_path):
    (tmp_path / "_templates").mkdir()
    files = {"dots.py": MODULE, "_templates/controls.html.j2": REVERSED_CONTROLS}
    page = open_page(build_deck(TWICE, files=files, folder=tmp_path), "#/first?dots.on=true")
    page.locator("#first input[name=n]").fill("3")
    assert header(page, "first") == "n=3 -2.0 True"
    assert page.locator("#first form").inner_text().strip() == ""


def test_play_runs_to_the_last_stop(twice, open_page):
    page = open_page(twice, "#/second")
    page.locator("#second button.play").click()
    page.locator("#second svg[data-ready] text", has_text="n=60").wait_for()
    assert page.locator("#second button.play").get_attribute("aria-pressed") == "false"


def test_a_figure_works_in_a_notebook(open_page, tmp_path):
    figure = ldk.figure(a=ldk.slider(0, 9, step=0.01, label="</iframe>"))(
        lambda a: printing(f"twice {2 * a:.2f}")
    )
    (tmp_path / "notebook.html").write_text(f"<meta charset=utf-8>{figure._repr_html_()}", encoding="utf-8")
    frame = open_page(tmp_path / "notebook.html").frame_locator("iframe")
    frame.locator("svg[data-ready]").wait_for()
    frame.get_by_label("</iframe>").and_(frame.locator("input")).fill("2.5")
    assert frame.locator("svg text").text_content() == "twice 5.00"
