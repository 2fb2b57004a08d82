import numpy as np
import pytest

import ldk
from tests.plot.helpers import marks, numbers, parse, text_of, tick_labels


def plots(chart):
    """Each panel's left, bottom, width and height, from its axis lines."""
    lines = [group.xpath("g/line")[:2] for group in parse(chart).xpath("//g[@class='axes']")]
    ends = [(*numbers(across, "x1", "x2"), *numbers(up, "y1", "y2")) for across, up in lines]
    return np.array([(left, bottom, right - left, bottom - top) for left, right, top, bottom in ends])


@pytest.mark.parametrize("sharing", [False, True, "row", "col"])
def test_a_grid_has_plots_of_one_size_in_reading_order(sharing):
    chart = ldk.chart()
    panels = chart.grid(2, 3, sharex=sharing, sharey=sharing, xlab="x", ylab="y")
    for index, p in enumerate(panels):
        p.path([0, 1 + index], [0, 10**index])
    panels[4].header("only here")
    left, bottom, w, h = plots(chart).T
    assert np.ptp(w) < 0.02 and np.ptp(h) < 0.02
    assert (left[:3] == left[3:]).all() and (np.diff(left[:3]) > w[0]).all() and left[2] + w[2] < 880
    assert np.ptp(bottom[:3]) == 0 and (bottom[3:] - h[0] > bottom[:3]).all()


def test_shared_axes_fit_every_panel_and_are_lettered_once():
    chart = ldk.chart()
    panels = chart.grid(2, 2, sharex=True, sharey="row", xlab="time", ylab="size")
    for index, p in enumerate(panels, 1):
        p.dot([0, 10 * index], [0, index])
    root = parse(chart)
    texts = [text_of(text) for text in root.iter("text")]
    assert texts.count("time") == texts.count("size") == 1
    assert len(root.xpath("//g[@class='x-ticks']")) == len(root.xpath("//g[@class='y-ticks']")) == 2
    assert [p.xdom for p in panels] == [(0, 40)] * 4 and [p.ydom[1] for p in panels] == [2, 2, 4, 4]


def test_pixels_read_from_one_panel_of_a_grid_stay_true():
    chart = ldk.chart()
    left, right = chart.grid(1, 2)
    left.dot([0, 1], [0, 1])
    wanted = [left.x(1), left.y(1)]
    right.bars([1, 2], ["a rather long name", "b"])
    right.header("later")
    assert numbers(marks(chart, "circle")[1], "cx", "cy") == pytest.approx(wanted, abs=0.01)


@pytest.mark.parametrize(
    ("width", "height", "aspect"), [(1, 1, "equal"), (10, 1, "equal"), (1, 30, "equal"), (3, 1, 2)]
)
def test_aspect_sets_the_length_of_a_unit(width, height, aspect):
    chart, p = ldk.single(aspect=aspect, xlab="x", ylab="y")
    p.dot([0, width], [0, height])
    (x1, y1), (x2, y2) = (numbers(dot, "cx", "cy") for dot in marks(chart, "circle"))
    assert ((y1 - y2) / height) / ((x2 - x1) / width) == pytest.approx(
        1 if aspect == "equal" else 2, rel=0.002
    )
    assert [p.x(width), p.y(height)] == pytest.approx([x2, y2], abs=0.01)


def test_a_second_axis_has_its_own_domain_and_shares_the_legend():
    chart, p = ldk.single(ydom=(0, 1))
    p.dot(0, 0.5, label="left")
    p.twinx(ydom=(0, 200), ny=2, ylab="other").dot(1, 100, label="right")
    p.legend()
    first, second = marks(chart, "circle")
    assert first.get("cy") == second.get("cy") and first.get("fill") != second.get("fill")
    assert tick_labels(chart, "y2") == ["0", "100", "200"]
    assert [text_of(text) for text in parse(chart).xpath("//g[@class='legend']/text")] == ["left", "right"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda chart: chart.grid(0, 2), "from 1 to 100 panels"),
        (lambda chart: chart.grid(1.5, 2), "whole rows"),
        (lambda chart: chart.grid(1, 2, sharex="all"), "sharex must be one of"),
        (lambda chart: chart.panel(aspect="square"), "aspect must be one of"),
        (lambda chart: chart.panel(aspect="equal", xlog=True), "log axis"),
        (lambda chart: chart.panel().twinx(ylim=(0, 1)), "did you mean ydom"),
    ],
)
def test_bad_options_fail_at_the_call(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make(ldk.chart())
