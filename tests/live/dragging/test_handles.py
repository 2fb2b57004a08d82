"""What `drag=` draws, what it refuses, and what it costs."""

import textwrap

import pytest
from lxml import etree

import ldk
from ldk.diagnostics import AuthorError
from ldk.live.compile.compiler import compile_figure
from tests.course import cell
from tests.live.checking import assert_matches_python, figure_from
from tests.live.dragging import figures

FIGURE = """\
import numpy as np
import ldk
@ldk.figure(a=ldk.slider(0, 99), b=ldk.slider(0, 99), on=ldk.toggle())
def figure(a, b, on):
    chart, p = ldk.single(600, 400, {})
{}
    return chart
"""


def figure_with(body, folder, panel="xdom=(0, 99), ydom=(0, 99)"):
    """The body starts on line 6."""
    return figure_from(FIGURE.format(panel, textwrap.indent(body, "    ")), folder)


def handles(chart):
    return etree.fromstring(chart.to_svg()).findall(".//*[@data-drag]")


@pytest.mark.parametrize(
    ("x", "drag", "expected"),
    [
        (1, "a", ["a"]),
        (1, ("a", "b"), ["a b"]),
        ([1], ["a", "b"], ["a b"]),
        ([1, 2], ["a", "b"], ["a", "b"]),
        ([1, 2], "a", ["a", "a"]),
        ([1, 2, 3], [["a", "b"], None, "c"], ["a b", "c"]),
        ([1, float("nan")], ["a", "b"], ["a"]),
        ([], [], []),
        (1, None, []),
    ],
)
def test_which_items_get_which_sliders(x, drag, expected):
    chart, p = ldk.single()
    p.dot(x, 1, drag=drag)
    assert [handle.get("data-drag") for handle in handles(chart)] == expected


def test_the_handle_of_a_mark_out_of_view_waits_at_the_edge():
    chart, p = ldk.single(xdom=(0, 1), ydom=(0, 1))
    p.dot(3, 0.5, drag="a")
    [handle] = handles(chart)
    assert float(handle.get("data-mark-x")) == pytest.approx(p.x(3), abs=0.01)
    assert float(handle.get("data-grip-x")) == pytest.approx(p.x(1), abs=0.01)


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        (
            "p.dot(a, b, drag='c')",
            6,
            "drag names 'c', but figure figure has no such slider; its sliders: a, b",
        ),
        ("p.dot(a, on, drag=['a', 'on'])", 6, "drag names 'on'"),
        ("p.dot(a, b, drag='')", 6, "drag names ''"),
        ("if a == 71 and b == 13:\n    p.dot(a, b, drag='c')", 7, "drag names 'c'"),
        ("p.dot(a, 1, drag='b')", 6, "drag names b, but this mark stays where it is"),
        ("p.dot(a, b)\np.dot(a, 1, b, drag=['a', 'b'])", 7, "drag names b, but this mark stays"),
        ("p.dot([a, b], 1, drag=['b', 'a'])", 6, "drag names b, but this mark stays"),
        ("p.arrow(a, a, 5, 5, drag='a')", 6, "this mark stays"),
        ("p.vline(5, drag='a')", 6, "this mark stays"),
        ("if on:\n    p.hline(a, drag='b')", 7, "this mark stays"),
        ("p.dot(len(list(range(a))), 1, drag='b')", 6, "this mark stays"),
        ("p.dot(a, b, drag=a)", 6, 'names of sliders in quotes, as in drag="n"'),
        ("p.dot(a, b, drag=True)", 6, "names of sliders in quotes"),
        ("p.dot(a, b, drag=['a', 'a'])", 6, "one slider or two different ones"),
        ("p.dot(a, b, drag=['a', 'b', 'c'])", 6, "one slider or two different ones"),
        ("p.dot([a, b, 3], 1, drag=['a', 'b'])", 6, "3 items, so drag takes an entry for each, not 2"),
        ("p.dot(np.arange(500) + a, 1, drag='a')", 6, "may have 100 handles"),
        ("p.path([a, b], [1, 2], drag='a')", 6, "only dot, vline, hline, text and arrow"),
    ],
)
def test_a_wrong_drag_is_an_error_at_its_line(body, line, message, tmp_path):
    with pytest.raises(AuthorError) as caught:
        compile_figure(figure_with(body, tmp_path))
    assert message in str(caught.value)
    assert f"generated.py:{line}:" in str(caught.value)


def test_a_mark_that_only_its_axis_moves_is_refused(tmp_path):
    with pytest.raises(AuthorError, match="this mark stays"):
        compile_figure(figure_with("p.dot(1, 1, drag='a')", tmp_path, "xdom=(0, a + 2)"))


def test_the_error_names_the_line_of_the_deck(course):
    code = FIGURE.format("", "    p.dot(a, 1, drag='b')")
    course.write("deck.md", "## A\n\n" + cell(code))
    result = course.run("build")
    assert result.exit_code == 1
    assert "deck.md:9: " in result.output and "drag names b" in result.output


@pytest.mark.parametrize(
    ("body", "panel"),
    [
        ("p.dot(a, b, drag=['a', 'b'])\np.text(b, a, f'{a}\\nmore', drag='b')", ""),
        ("p.dot(a * on, 1, drag='a')", ""),
        ("p.dot(min(a, 3), 1, drag='a')", "xdom=(0, a + 5)"),
        ("if a > b:\n    p.dot(a, b, drag='a')\nelse:\n    p.vline(b, drag='b')", ""),
        ("if on:\n    p.dot(a, 1, drag='a', fragment=1)", "ylog=True"),
        ("p.twinx().hline(a, drag='a')\np.dot('one', b, drag='b')", ""),
        ("p.dot(np.array([a, b]), [1, 2], drag=['a', 'b'])\np.x(3)", "xdom='fixed'"),
    ],
)
def test_handles_are_traced(body, panel, tmp_path):
    assert assert_matches_python(figure_with(body, tmp_path, panel), 10)["swept"] == ["on"]


def test_a_sweep_with_held_axes_and_its_own_tick_labels_matches_python():
    @ldk.figure(n=ldk.slider(1, 12))
    def figure(n):
        chart, p = ldk.single(yfmt=lambda value: str(round(value, 1)).center(6))
        p.dot(1, n, drag="n")
        return chart

    assert_matches_python(figure, 5)


def test_a_figure_that_another_calls_has_no_handles():
    @ldk.figure
    def still():
        return figures.wave(t=3)

    assert handles(figures.wave()) and not handles(still())


def test_axes_that_do_not_move_cost_a_sweep_nothing():
    compiled = compile_figure(figures.swept)
    assert (compiled["swept"], figures.swept.moving_axes) == (["c"], set())
