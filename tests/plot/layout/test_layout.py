import itertools

import numpy as np
import pytest

import ldk
from ldk.plot.text.metrics import text_width
from tests.plot.helpers import font_size, marks, parse, text_of


def boxes(chart):
    """Left, top, right and bottom of each upright text."""
    for text in parse(chart).xpath("//text[not(@transform)]"):
        size = font_size(text)
        width = text_width(text_of(text), text.get("font-weight") == "bold") * size
        left = float(text.get("x")) - width * {"middle": 0.5, "end": 1}.get(text.get("text-anchor"), 0)
        yield left, float(text.get("y")) - 0.8 * size, left + width, float(text.get("y")) + 0.2 * size


def test_text_stays_inside_the_chart_and_apart():
    rng = np.random.default_rng(5)

    def words():
        return "word " * int(rng.integers(0, 12)) + "end"

    for _ in range(100):
        w, h = rng.integers(350, 1200), rng.integers(300, 600)
        chart, p = ldk.single(w, h, xlab=words(), ylab="y", nx=int(rng.integers(2, 30)))
        x, y = rng.normal(size=(2, 5)) * 10.0 ** rng.integers(-8, 9, size=(2, 1))
        for index in range(rng.integers(1, 6)):
            p.path(x, y, label=f"{index} {words()}")
        p.header(words(), line=1)
        p.header(words(), adj=rng.choice([0, 0.5]))
        p.header(words(), adj=1)
        p.legend()
        found = list(boxes(chart))
        assert all(
            left >= 0 and top >= 0 and right <= w and bottom <= h for left, top, right, bottom in found
        )
        for a, b in itertools.combinations(found, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@pytest.mark.parametrize("margin", [None, {"t": 20}])
def test_the_legend_is_above_the_plot(margin):
    chart, p = ldk.single(margin=margin)
    p.legend()
    for index in range(12):
        p.path([0, 1], [0, index], label=f"series number {index}")
    baselines = [float(y) for y in parse(chart).xpath("//g[@class='legend']/text/@y")]
    assert len(baselines) == 12
    assert len(set(baselines)) > 1
    assert max(baselines) < p.area.y0 - 10


def test_a_corner_legend_of_given_items_is_inside_the_plot():
    chart, p = ldk.single()
    p.legend(
        [{"label": "a", "color": "red", "dash": "7,5"}, {"label": "b", "swatch": "blue"}],
        corner="bottomright",
    )
    line, _, swatch, last = parse(chart).xpath("//g[@class='legend']/*")
    assert (line.get("stroke"), line.get("stroke-dasharray"), swatch.get("fill")) == ("red", "7,5", "blue")
    x0, y0, w, h = p.area
    assert x0 + 0.9 * w < float(last.get("x")) < x0 + w
    assert y0 + 0.9 * h < float(last.get("y")) < y0 + h


def test_marks_with_one_label_share_an_entry_unless_their_colours_differ():
    chart, p = ldk.single()
    p.fill([0, 1], [0, 1], label="a")
    for color in ("red", "red", "blue"):
        p.path([0, 1], [0, 1], color=color, label="a")
    p.legend()
    assert [key.tag for key in parse(chart).xpath("//g[@class='legend']/*")] == [
        "rect",
        "line",
        "text",
        "line",
        "text",
    ]


def test_the_plot_holds_still_as_tick_labels_change():
    areas = {ldk.single(ydom=(-top / 100, top))[1].area for top in (0.02, 0.3, 1, 7, 450, 20000)}
    assert len(areas) == 1


def test_given_margins_are_exact():
    p = ldk.chart(800, 600).panel(left=100, top=50, w=400, h=300, margin={"l": 1, "r": 2, "t": 3, "b": 4})
    assert p.area == (101, 53, 397, 293)


def test_neighbours_line_up():
    chart = ldk.chart(800, 600)
    first = chart.panel(w=400, h=300, ydom=["a long category"], xlab="x")
    beside, below = chart.panel(left=400, h=300), chart.panel(top=300, w=400)
    first.header("header")
    assert (beside.area.y0, beside.area.h) == (first.area.y0, first.area.h)
    assert (below.area.x0, below.area.w) == (first.area.x0, first.area.w)


def test_headers_on_one_line_stack_in_reading_order():
    chart, p = ldk.single()
    p.header("first")
    p.header("second\nthird")
    downwards = sorted(marks(chart, "text"), key=lambda text: float(text.get("y")))
    assert [text.text for text in downwards] == ["first", "second", "third"]


def test_text_slides_to_stay_in_the_panel():
    chart, p = ldk.single(400, 300, xdom=(0, 1), ydom=(0, 1), axes=False)
    p.text([1, 9], 0.5, "a label at the edge")
    [(_, _, right, _)] = boxes(chart)
    assert right == pytest.approx(398, abs=0.01)
