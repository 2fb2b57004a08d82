"""Values and tables on a slide, in every place that a chart is seen."""

import pandas as pd
import pytest
from playwright.sync_api import expect

import ldk
from tests.course import cell
from tests.player.helpers import CURRENT, PHONE, control, open_presenter, press

MODULE = '''
import numpy as np
import pandas as pd
import ldk

@ldk.figure(n=ldk.slider(1, 400, value=4), side=ldk.select({"Left": 1, "<b>Right": -1}))
def root(n, side):
    """A root."""
    chart, p = ldk.single(600, 300, xdom=(0, 400), ydom=(0, 20))
    p.dot(n, np.sqrt(n))
    table = pd.DataFrame({"times": [1, 2, 3], "n": np.array([1, 2, 3]) * n * side})
    if n > 300:
        print("that is plenty")
    return {
        "chart": chart,
        "table": table if side > 0 else table.head(1),
        "root": f"{side * np.sqrt(n):.1f}",
        "words": "few" if n < 10 else r"<i>many</i> & $\\frac$",
    }
'''
DECK = r"""
    ## At {{< value root.n >}} {#one}

    :::: columns
    ::: column
    {{< figure root.py:root >}}
    :::
    ::: column
    {{< figure root.py:root.table >}}

    $$ \frac{\sqrt{ {{< value root.n >}} }}{2^{{< value root.n >}}}
    \begin{pmatrix} {{< value root.root >}} & 1 \end{pmatrix} \text{so {{< value root.words >}}} $$

    ::: callout-note
    That is **{{< value root.words >}}**, on the {{< value root.side >}} side, [and so on]{#after}.
    :::
    :::
    ::::

    {{< set root n=100 >}}

    ::: notes
    Say {{< value root.root >}}.
    :::

    ## In a cell {#two}

    {{< figure root.py:root.chart n=9 >}}

    | root |
    |---|
    | {{< value root.root >}} |
"""
BOXES = """() => [...document.querySelectorAll(
  "[aria-current] :is(#after, .katex-html, .callout, .figure-chart, .figure-table, thead th, form)"
)].flatMap((element) => Object.values(element.getBoundingClientRect().toJSON()))"""
MANY = r"<i>many</i> & $\frac$"


@pytest.fixture(scope="module")
def built(build_deck):
    return build_deck(DECK, files={"root.py": MODULE}, notes=True)


def value(page, name, within=CURRENT):
    return page.locator(f'{within} [data-value="root.{name}"]').first


def opened(open_page, built, address="#/one", **options):
    page = open_page(built, address, **options)
    page.wait_for_selector(f"{CURRENT} table[data-figure=root][data-ready]")
    return page


def test_prose_formulas_and_tables_follow_the_controls(open_page, built):
    page = opened(open_page, built)
    control(page, "n").fill("361")
    control(page, "side").select_option(index=1)
    expect(page.locator(f"{CURRENT} h2")).to_have_text("At 361")
    expect(page.locator(f"{CURRENT} .callout p").last).to_contain_text(
        f"That is {MANY}, on the <b>Right side"
    )
    assert page.locator(f"{CURRENT} [data-value] :is(i, b)").count() == 0
    assert value(page, "root", f"{CURRENT} .katex-html").text_content() == "−19.0"
    assert page.locator(f"{CURRENT} math mn").all_text_contents() == ["361", "2", "361", "−19.0", "1", MANY]
    assert page.locator(f"{CURRENT} .column + .column td").all_text_contents() == ["1", "−361"]
    assert page.locator(f"{CURRENT} table").count() == 1
    assert page.locator(f"{CURRENT} .figure pre").text_content() == "that is plenty\n"


def test_nothing_moves_as_the_values_change(open_page, built):
    page = opened(open_page, built)
    page.evaluate("document.fonts.ready")
    before = page.evaluate(BOXES)
    for n, side in [(400, 0), (1, 1), (399, 1), (10, 0)]:
        control(page, "n").fill(str(n))
        control(page, "side").select_option(index=side)
        assert page.evaluate(BOXES) == pytest.approx(before, abs=1)


def test_steps_the_address_and_the_presenter(open_page, built):
    page = opened(open_page, built, "#/one?root.n=49")
    expect(value(page, "root")).to_have_text("7.0")
    presenter = open_presenter(page)
    expect(value(presenter, "root")).to_have_text("7.0")
    expect(presenter.locator(".upcoming h2")).to_have_text("At 100")
    press(presenter, "PageDown")
    expect(value(page, "root")).to_have_text("10.0")
    expect(presenter.get_by_role("region", name="Notes")).to_have_text("Say 10.0.")


def test_the_reading_view_on_a_phone(open_page, built):
    page = open_page(built, **PHONE)
    page.locator("#one [name=n]").fill("25")
    expect(value(page, "root", "#one")).to_have_text("5.0")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_without_scripts_each_placement_shows_its_own_start(open_page, built):
    page = open_page(built, java_script_enabled=False)
    assert [value(page, "root", slide).text_content() for slide in ("#one", "#two")] == ["2.0", "3.0"]
    assert page.locator("#one td").all_text_contents() == ["1", "4", "2", "8", "3", "12"]
    assert page.locator("#two table[data-figure]").count() == 0


def test_a_notebook_lists_the_values(open_page, tmp_path):
    figure = ldk.figure(a=ldk.slider(0, 9))(lambda a: {"twice": 2 * a, "table": pd.DataFrame({"a": [a]})})
    (tmp_path / "notebook.html").write_text(f"<meta charset=utf-8>{figure._repr_html_()}", encoding="utf-8")
    frame = open_page(tmp_path / "notebook.html").frame_locator("iframe")
    frame.locator("table[data-ready]").wait_for()
    frame.locator("input").fill("7")
    assert frame.locator("td, [data-value]").all_text_contents() == ["7", "14"]


def test_a_figure_of_text_alone_shows_only_its_controls(course):
    code = "import ldk\n@ldk.figure(n=ldk.slider(1, 9, value=3))\ndef square(n):\n    return n * n"
    page = course.show("## Squares\n\nIt is {{< value square >}}.\n\n" + cell(code))
    assert [child.tag for child in page.find_class("figure")[0]] == ["form"]
    assert page.xpath("//*[@data-value='square']")[0].text_content() == "9"


def test_unknown_names_are_errors_at_their_lines(course):
    course.write("root.py", MODULE)
    mistakes = {
        "{{< value rot.n >}}": "no figure `rot` is on this slide, which has root",
        "$$ 1 +\n{{< value root.m >}} $$": "has no value `m`; its values: root, words, n, side",
        "{{< value root.table >}}": "place it with {{< figure root.table >}}",
        "{{< value root >}}": "needs the name of a value",
        "{{< figure root.py:root.plot >}}": "`plot`; its parts: chart, table, printed, root, words",
        "{{< figure root.py:root.words >}}": "show it with {{< value root.words >}}",
    }
    deck = "## One\n\n{{< figure root.py:root >}}\n\n" + "\n\n".join(mistakes)
    course.write("deck.md", deck)
    errors = course.errors()
    for text, message in mistakes.items():
        line = deck[: deck.index(text) + len(text)].count("\n") + 1
        assert any(f"deck.md:{line}:" in error and message in error for error in errors), (text, errors)
