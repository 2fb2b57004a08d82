"""Marks that sort their items: by colour, into boxes, into shared paths and into steps."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.cbook import boxplot_stats

import ldk
from ldk import C
from ldk.live.compiled import Budget
from tests.live.checking import assert_matches_python
from tests.plot.helpers import marks, numbers, parse, points, text_of, tick_labels


def legend(chart):
    return [text_of(text) for text in parse(chart).xpath("//g[@class='legend']//text")]


def fills(chart, tag="circle"):
    return [mark.get("fill") for mark in marks(chart, tag)]


@pytest.mark.parametrize(
    "style",
    [
        {"color": ["rain", "sun", "snow", "fog"]},
        {"color": [1, 2, 3, 4]},
        {"color": pd.Series(["red", "blue", "red", "k"])},
        {"color": ["red", None, "red", "red"]},
        {"fill": "tab:blue"},
        {"stroke": "#12345"},
        {"color": True},
    ],
)
def test_what_is_not_a_colour_points_to_by(square, style):
    with pytest.raises(ValueError, match="use by="):
        square[1].dot([1, 2, 3, 4], 1, **style)


@pytest.mark.parametrize(
    "color", ["Snow", "none", "currentColor", "#abcd", "hsl(9 50% 50%)", "var(--primary)"]
)
def test_css_colours_pass(square, color):
    chart, p = square
    p.dot(1, 1, color=color)
    assert fills(chart) == [color]


@pytest.mark.parametrize(
    ("by", "options", "names", "colours"),
    [
        (["sun", "rain", "sun"], {}, ["rain", "sun"], [C.pink, C.blue, C.pink]),
        (["sun", None, "sun"], {}, ["sun"], [C.blue, C.axis, C.blue]),
        (pd.Series(["b", None, "a"]), {}, ["a", "b"], [C.pink, C.axis, C.blue]),
        (pd.Categorical([3, 1, 3], [3, 2, 1]), {}, ["3", "2", "1"], [C.blue, C.orange, C.blue]),
        (pd.Series([True, None, True], dtype="boolean"), {}, ["True"], [C.blue, C.axis, C.blue]),
        ([1, 0, np.nan], {"colors": {0: "red", 1: "tan"}}, ["0", "1"], ["tan", "red", C.axis]),
        (np.array([True] * 3), {}, ["False", "True"], [C.pink] * 3),
        (list("aba"), {"colors": {"b": "red", "a": "tan"}}, ["b", "a"], ["tan", "red", "tan"]),
        (list("aba"), {"colors": ["red", "tan"]}, ["a", "b"], ["red", "tan", "red"]),
        (
            list("aba"),
            {"colors": "tab10"},
            ["a", "b"],
            ["rgb(31,119,180)", "rgb(255,127,14)", "rgb(31,119,180)"],
        ),
    ],
)
def test_categories_get_colours_and_a_legend(square, by, options, names, colours):
    chart, p = square
    p.dot([1, 2, 3], 1, by=by, **options)
    assert legend(chart) == names and fills(chart) == colours


def test_a_name_has_one_colour_throughout_a_chart():
    chart = ldk.chart()
    for p, names in zip(chart.grid(1, 3), ("ab", "bc", "c"), strict=True):
        p.dot(range(len(names)), 1, by=list(names))
    assert fills(chart) == [C.blue, C.pink, C.pink, C.orange, C.orange]


def test_names_keep_their_colours_when_a_slider_empties_another():
    x = np.arange(6.0)

    @ldk.figure(cut=ldk.slider(-1, 6, step=0.001, value=-1), low=ldk.slider(-1, 6, step=0.001, value=-1))
    def figure(cut, low):
        chart, p = ldk.single(xdom=(0, 5), ydom=(0, 2))
        p.dot(x, 1, by=np.where(x < cut, "fail", "pass"))
        p.dot(x[x > low], 2, by=np.array(list("aabbcc"))[x > low])
        return chart

    chart = figure(low=3.5)
    assert fills(chart) == [C.pink] * 6 + ["#7b52ab"] * 2 and legend(chart) == ["pass", "c"]
    assert assert_matches_python(figure, also=[{"low": 3.5}, {"cut": 6}])["swept"] == []


def test_names_that_hold_a_sliders_value_keep_their_colours():
    @ldk.figure(cut=ldk.slider(1, 40))
    def figure(cut):
        chart, p = ldk.single()
        p.dot([1, 2], 1, by=[f"above {cut}", f"below {cut}"])
        return chart

    assert {tuple(fills(figure(cut=cut))) for cut in (1, 17, 40)} == {(C.blue, C.pink)}


@pytest.mark.parametrize("column", [list, pd.Series, pd.Categorical, lambda names: pd.array(names, "string")])
def test_an_item_without_a_category_is_left_out(column):
    chart, p = ldk.single()
    p.dot(column(["b", None, ""]), [1, 2, 3])
    assert tick_labels(chart, "x") == ["b", ""]
    assert [numbers(dot, "cy")[0] for dot in marks(chart, "circle")] == pytest.approx(p.y([1, 3]), abs=0.01)


@pytest.mark.parametrize(
    ("column", "labels"),
    [
        (pd.Categorical(["high", "low"], ["low", "middle", "high"], ordered=True), ["low", "high"]),
        (pd.Categorical(["high", "low"], ["low", "high"]), ["high", "low"]),
        (pd.cut(pd.Series([15, 5]), [0, 10, 20]), ["(0, 10]", "(10, 20]"]),
    ],
)
def test_an_ordered_categorical_orders_its_axis(column, labels):
    chart, p = ldk.single()
    p.box(column, [1, 2])
    assert tick_labels(chart, "x") == labels


@pytest.mark.parametrize(("mark", "share"), [("bars", 0.8), ("box", 0.55)])
def test_bars_and_boxes_on_a_log_axis_are_equally_wide(mark, share):
    chart, p = ldk.single(500, 300, xlog=True, margin=dict.fromkeys("lrtb", 100))
    getattr(p, mark)([1, 10, 100], [1, 2, 3])
    wanted = [[centre - 50 * share, 100 * share] for centre in (150, 250, 350)]
    assert np.allclose([numbers(each, "x", "width") for each in marks(chart, "rect")], wanted, atol=0.01)


def test_a_bar_without_a_name_gets_a_place_beside_the_others(square):
    chart, p = square
    p.bars([2, 2], [1, 2], by=["a", None], width=2)
    assert [numbers(bar, "x", "width") for bar in marks(chart, "rect")] == [[110, 10], [120, 10]]


def test_more_categories_than_the_palette_still_differ(square):
    chart, p = square
    p.dot(1, np.arange(20) / 2, by=list("abcdefghijklmnopqrst"))
    assert len(set(fills(chart))) == 20


def test_numbers_get_shades_and_a_colour_bar(square):
    chart, p = square
    p.dot([1, 2, 3, 4], 1, by=[0, 10, 99, np.nan], colors=["#000", "#fff"], zdom=(0, 10), zlab="depth")
    assert fills(chart) == ["rgb(2,2,2)", "rgb(253,253,253)", "rgb(253,253,253)", C.axis]
    assert text_of(parse(chart).xpath("//g[@class='colorbar']/text")[-1]) == "depth" and not legend(chart)


def test_each_category_has_a_line_through_its_own_points(square):
    chart, p = square
    p.path([0, 0, 1, 1], [1, 2, 3, 4], by=list("abab"))
    assert [(path.get("stroke"), points(path)[:, 1].tolist()) for path in marks(chart, "path")] == [
        (C.blue, pytest.approx([p.y(1), p.y(3)], abs=0.01)),
        (C.pink, pytest.approx([p.y(2), p.y(4)], abs=0.01)),
    ]


def test_numbered_series_are_not_joined_end_to_start(square):
    chart, p = square
    p.path([0, 1, 0, 1], [1, 2, 3, 4], by=[2020, 2020, 2021, 2021])
    assert [path.get("d") for path in marks(chart, "path")] == ["M100,190L110,180Z", "M100,170L110,160Z"]


def test_bars_at_one_place_stand_side_by_side(square):
    chart, p = square
    p.bars([2, 2, 7], [1, 2, 3], by=list("aba"), width=2)
    assert [numbers(bar, "x", "width") for bar in marks(chart, "rect")] == [[110, 10], [120, 10], [160, 10]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": list("ab"), "color": "red"}, "colors="),
        ({"by": list("ab"), "label": "x"}, "leave out label="),
        ({"by": list("abc")}, "same number of values"),
        ({"by": list("ab"), "colors": {"a": "red"}}, "no colour for 'b'"),
        ({"by": [f"n{i}" for i in range(41)]}, "40 categories"),
        ({"marker": "blob"}, "marker must be one of"),
        ({"marker": ["s", "o"]}, "one name"),
        ({"fragment": 0.5}, "number of a step"),
    ],
)
def test_bad_options_fail_at_the_call(square, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        square[1].dot([1, 2], 1, **options)


@pytest.mark.parametrize("size", [1, 2, 5, 60])
def test_boxes_agree_with_matplotlib(size):
    sample = np.random.default_rng(size).standard_t(2, size)
    chart, p = ldk.single()
    p.box(["b"] * (size + 2), [*sample, np.nan, np.inf])
    [wanted] = boxplot_stats(sample)
    ends = [numbers(line, "y1", "y2") for line in marks(chart, "line")]
    drawn = [*ends[0], ends[4][0], *ends[1]]
    assert drawn == pytest.approx(
        p.y([wanted[name] for name in ("whislo", "q1", "med", "q3", "whishi")]), abs=0.01
    )
    dots = sorted(float(dot.get("cy")) for dot in marks(chart, "circle"))
    assert dots == pytest.approx(sorted(p.y(wanted["fliers"])), abs=0.01)


def test_a_polygon_closes_each_run(square):
    chart, p = square
    p.polygon([0, 1, 1, None, 2, 3, 3], [0, 0, 1, 0, 2, 2, 3])
    assert marks(chart, "path")[0].get("d") == "M100,200L110,200L110,190ZM120,180L130,180L130,170Z"


def test_a_marker_is_drawn_upright_about_its_point(square):
    chart, p = square
    p.dot([5, 11], 5, 10, marker=[(0, 1), (-1, -1), (1, -1)])
    assert [path.get("d") for path in marks(chart, "path")] == ["M150,140L140,160L160,160Z"]


def test_an_interval_that_leaves_the_plot_ends_in_an_arrow(square):
    chart, p = square
    p.errorbar([1, 2, 3, 4], [2, -5, 3, 12], [8, 5, np.inf, 14])
    assert sorted({tuple(points(head)[1]) for head in marks(chart, "path")}) == [
        (120, 206),
        (130, 94),
        (140, 94),
    ]


@pytest.mark.parametrize("options", [{}, {"stroke": "white"}, {"r": np.linspace(1, 3, 3000)}])
def test_dense_dots_share_paths_and_each_keeps_its_place_and_colour(square, options):
    chart, p = square
    x, y = np.random.default_rng(0).uniform(0, 11, (2, 3000)).round(2)
    p.dot(x, y, color=np.where(x > 5, "red", "blue"), **options)
    paths, drawn = marks(chart, "path"), []
    for path in paths:
        pieces = [piece.partition("Z")[0] for piece in path.get("d").split("M")[1:]]
        drawn += [(*map(float, piece.split(",")), path.get("fill") or path.get("stroke")) for piece in pieces]
    wanted = [
        (round(100 + 10 * a, 2), round(200 - 10 * b, 2), "red" if a > 5 else "blue")
        for a, b in zip(x, y, strict=True)
        if max(a, b) <= 10
    ]
    assert sorted(drawn) == sorted(wanted) and 30 < len(paths) < 50


def test_a_mark_and_its_legend_entry_wait_for_their_step(square):
    chart, p = square
    p.path([0, 1], [0, 1], label="first")
    p.dot(1, 1, label="second", fragment=2)
    p.legend()
    root = parse(chart)
    assert root.get("data-fragments") == "2"
    assert [each.tag for each in root.xpath("//g[@data-fragment='2']/*")] == ["circle", "circle", "text"]


U, V = np.random.default_rng(0).normal(size=(2, 1300))
KINDS = np.array(list("abc"))[np.arange(1300) % 3]


@pytest.mark.parametrize(
    "draw",
    [
        lambda p, a, n: p.dot(U[:n], V[:n] * a, a, stroke="white"),
        lambda p, a, n: p.dot(U[:n], V[:n], by=KINDS[:n], marker="s"),
        lambda p, a, n: p.dot(U[:n], V[:n], by=a * U[:n]),
        lambda p, a, n: p.path(np.arange(1300)[:n], V[:n], by=KINDS[:n]),
        lambda p, a, n: p.path(np.arange(40), V[:40], by=U[:40] > a - 1),
        lambda p, a, n: p.dot(U[:40], V[:40], by=(U[:40] > a) * 1, colors={0: "red", 1: "tan"}),
        lambda p, a, n: p.box(0, a * U[:n]),
        lambda p, a, n: p.polygon(U[:n], a * V[:n]),
        lambda p, a, n: p.quiver(U[:n], V[:n], a, U[:n]),
        lambda p, a, n: p.polygon([0, 1, a], [0, 0, 1], fragment=1) if n > 700 else p.dot(a, 0, by=["x"]),
    ],
)
def test_moving_lengths_and_groups_are_traced(draw):
    @ldk.figure(a=ldk.slider(0.5, 2, step=0.001), n=ldk.slider(1, 1300))
    def figure(a, n):
        chart, p = ldk.single(xdom=(-4, 4), ydom=(-4, 4))
        draw(p, a, n)
        return chart

    assert assert_matches_python(figure, count=5, budget=Budget(calls=100))["swept"] == []
