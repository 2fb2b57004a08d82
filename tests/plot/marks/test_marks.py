import numpy as np
import pandas as pd
import pytest

import ldk
from tests.plot.helpers import marks, numbers, points, text_of, tick_labels


@pytest.mark.parametrize(
    ("draw", "d"),
    [
        (lambda p: p.path([0, 1, 2, 3, 4], [0, 1, np.nan, 3, 4]), "M100,200L110,190M130,170L140,160"),
        (lambda p: p.path(range(2), pd.Series([1, 2], index=[7, 3])), "M100,190L110,180"),
        (lambda p: p.path(iter([0, 1, 2]), pd.Series([1, 2, None], dtype="Int64")), "M100,190L110,180"),
        (lambda p: p.path([0, 1, 2], np.ma.masked_equal([1, 2, 3], 3)), "M100,190L110,180"),
        (lambda p: p.path([0, 1], 0.0123), "M100,199.88L110,199.88"),
        (lambda p: p.path([0, 1], [0, 1e300]), "M100,200L110,-1000000"),
        (lambda p: p.path([], []), ""),
        (lambda p: p.fill([1, 2], [3, 4]), "M110,170L120,160L120,200L110,200Z"),
        (lambda p: p.band([1, 2, 3], [1, 2, None], [3, 4, 5]), "M110,170L120,160L120,180L110,190Z"),
        (lambda p: p.step([0, 2], [1, 3]), "M100,190L120,190L120,170L120,170"),
        (lambda p: p.step([0, 2], [1, 3], where="pre"), "M100,190L100,190L100,170L120,170"),
        (lambda p: p.step([0, 2], [1, 3], where="mid"), "M100,190L110,190L110,170L120,170"),
        (lambda p: p.step([0, 2, 5], [1, 3]), "M100,190L120,190L120,170L150,170"),
        (lambda p: p.spike(0, 5, head=10), "M90,167L100,150L110,167Z"),
        (lambda p: p.arrow(0, 5, 10, 5, head=10), "M183,140L200,150L183,160Z"),
    ],
)
def test_paths(square, draw, d):
    chart, p = square
    draw(p)
    assert [path.get("d") for path in marks(chart, "path")] == [d]


@pytest.mark.parametrize(
    ("draw", "lines"),
    [
        (lambda p: p.seg([0, np.nan], 1, 2, 3), [[100, 190, 120, 170]]),
        (lambda p: p.vline([1, 2]), [[110, 200, 110, 100], [120, 200, 120, 100]]),
        (lambda p: p.hline(1), [[100, 190, 200, 190]]),
        (lambda p: p.errorbar(1, 2, 3), [[110, 180, 110, 170], [104, 180, 116, 180], [104, 170, 116, 170]]),
        (lambda p: p.errorbar(1, 2, 30, horizontal=True), [[120, 190, 200, 190], [120, 184, 120, 196]]),
    ],
)
def test_lines(square, draw, lines):
    chart, p = square
    draw(p)
    assert [numbers(line, "x1", "y1", "x2", "y2") for line in marks(chart, "line")] == lines


@pytest.mark.parametrize(
    ("draw", "rectangles"),
    [
        (lambda p: p.bar(3, 1, 4, 2), [[110, 160, 20, 20]]),
        (lambda p: p.bar(9, np.inf, -np.inf, 1), [[190, 190, 10, 10]]),
        (lambda p: p.bars([2, 7], [3, 4], base=1), [[100, 170, 40, 20], [150, 160, 40, 30]]),
        (lambda p: p.bars(3, 5, horizontal=True, width=2, offset=1), [[100, 130, 30, 20]]),
        (lambda p: p.histogram([0, 5, 10, 11, np.nan], 2), [[100, 190, 50, 10], [150, 180, 50, 20]]),
        (lambda p: p.histogram([0.5, 5], [0, 1], density=True), [[100, 195, 10, 5]]),
    ],
)
def test_rectangles(square, draw, rectangles):
    chart, p = square
    draw(p)
    assert [numbers(rect, "x", "y", "width", "height") for rect in marks(chart, "rect")] == rectangles


def test_a_histogram_agrees_with_numpy():
    values = np.random.default_rng(2).normal(size=1000)
    chart, p = ldk.single(ydom=(0, 200))
    p.histogram(values, 25)
    heights = [float(rect.get("height")) / p.area.h * 200 for rect in marks(chart, "rect")]
    assert heights == pytest.approx(np.histogram(values, 25)[0], abs=0.01)


def test_bars_stand_on_the_foot_of_a_log_axis_and_have_no_ticks_between_them():
    chart, p = ldk.single(ylog=True, ydom=(1, 100))
    p.bars([0, 1, 2], [10, 100, 0])
    assert [float(rect.get("height")) / p.area.h for rect in marks(chart, "rect")] == [0.5, 1, 0]
    assert tick_labels(chart, "x") == ["0", "1", "2"]


def test_dots_are_whole_or_absent_and_keep_their_place_among_the_marks(square):
    chart, p = square
    p.dot([10, 10.1, 5], [10, 10, np.nan], [3, 4, 5], fill=["red", "green", "blue"])
    p.path([0, 1], [0, 1])
    [dot] = marks(chart, "circle")
    assert dict(dot.attrib) == {"cx": "200", "cy": "100", "r": "3", "fill": "red"}
    assert dot.getparent().get("class") == "panel"
    assert dot.getnext().get("overflow") == "hidden"


def test_a_heat_map_colours_each_cell_by_its_value(square):
    chart, p = square
    z = [[0, 1], [4, np.nan]]
    p.heatmap(z, [0, 2, 10], [1, 3], colors=["#000", "#c80000"], fmt=".1f")
    cells = [(*numbers(c, "x", "y", "width", "height"), c.get("fill")) for c in marks(chart, "rect")]
    assert cells == [
        (100, 180, 20, 20, "rgb(0,0,0)"),
        (120, 180, 80, 20, "rgb(50,0,0)"),
        (100, 160, 20, 20, "rgb(200,0,0)"),
    ]
    assert [text_of(text) for text in marks(chart, "text")] == ["0.0", "1.0", "4.0"]


def test_each_kind_of_mark_takes_the_colours_in_turn(square):
    chart, p = square
    for _ in range(2):
        p.fill([0, 1], [0, 1])
        p.path([0, 1], [0, 1])
    paths = marks(chart, "path")
    assert [path.get("fill") for path in paths[::2]] == [ldk.C.blue, ldk.C.pink]
    assert [path.get("stroke") for path in paths[1::2]] == [ldk.C.blue, ldk.C.pink]


def test_data_is_copied_at_the_call(square):
    chart, p = square
    y = np.zeros(2)
    p.path([0, 1], y)
    y += 5
    assert marks(chart, "path")[0].get("d") == "M100,200L110,200"


def test_a_long_line_is_thinned_but_keeps_its_outline_and_gaps(square):
    chart, p = square
    x, y = np.linspace(0, 10, 200_001)[:-1], np.random.default_rng(3).normal(5, 1, 200_000)
    y[777] = np.nan
    p.path(x, y)
    [path] = marks(chart, "path")
    drawn = points(path)[:, 1]
    assert path.get("d").count("M") == 2
    assert len(drawn) < 1700
    for extreme in (np.nanmin, np.nanmax):
        each_pixel = np.round(200 - 10 * extreme(y.reshape(100, -1), axis=1), 2)
        assert np.isin(each_pixel, drawn).all()


def test_a_large_scatter_writes_its_style_once(square):
    chart, p = square
    p.dot(np.linspace(0, 10, 1000), 1, fill="red", opacity=0.5)
    dots = marks(chart, "circle")
    assert len(dots) == 1000
    assert (dots[0].get("fill"), dots[0].get("opacity"), dots[0].getparent().get("fill")) == (
        None,
        "0.5",
        "red",
    )


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda p: p.path([1, 2], [1, 2, 3]), "x has 2, y has 3"),
        (lambda p: p.dot([1, 2], 1, fill=["red"] * 3), "x has 2, fill has 3"),
        (lambda p: p.text([1, 2], 1, ["a"] * 3), "x has 2, text has 3"),
        (lambda p: p.path([1, 2], [1, 2], stroke=["red", "blue"]), "takes one value"),
        (lambda p: p.path([1, 2], np.ones((2, 2))), "must be flat"),
        (lambda p: p.path([1, 2], [1, 2], linewidth=2), "did you mean lw"),
        (lambda p: p.path([1, 2], np.sin), "list of numbers"),
        (lambda p: p.dot(1j, 1), "real numbers"),
        (lambda p: p.dot(np.timedelta64(1, "D"), 1), "timedelta64"),
        (lambda p: p.dot("a", 1), "axis is numeric"),
        (lambda p: p.step([1], [1], where="after"), "one of"),
        (lambda p: p.histogram([1], 0), "whole number"),
        (lambda p: p.histogram([1], [2, 1]), "must increase"),
        (lambda p: p.heatmap([1, 2]), "matrix"),
        (lambda p: p.heatmap([[1, 2]], x=range(5)), "z has 2 columns"),
        (lambda p: p.legend(corner="middle"), "one of"),
        (lambda p: p.legend([{"label": "a", "colour": "red"}]), "did you mean color"),
        (lambda p: p.header("a", adj=2), "one of"),
        (lambda p: p.add("<g/>"), "ldk.el"),
    ],
)
def test_bad_arguments_fail_at_the_call(square, draw, message):
    with pytest.raises((TypeError, ValueError), match=message):
        draw(square[1])
