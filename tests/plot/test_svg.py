import numpy as np
import pytest
from lxml import etree

import ldk
from ldk.plot.svg import expand


def test_a_chart_is_standalone_titled_and_repeatable(tmp_path):
    chart, p = ldk.single(xlab=r"$\theta$", ylab="density", title="A line")
    p.path([0, 1], [0, 1])
    chart.save(tmp_path / "line.svg")
    root = etree.parse(tmp_path / "line.svg").getroot()
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    assert [root[0].text, root[1].text] == ["A line", "Axes: density against θ"]
    assert not root.xpath("//@id")
    assert chart.to_svg() == (tmp_path / "line.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("value", "pixels", "other"),
    [
        (3, "3", "3"),
        (-0.00001, "0", "0"),
        (1.23456, "1.23", "1.2346"),
        (0.0001, "0", "0.0001"),
        (2e7, "1000000", "20000000"),
    ],
)
def test_numbers_are_short(value, pixels, other):
    for given in (value, [value]):
        assert expand(ldk.el("rect", x=given, opacity=given, y=None)) == [
            ("rect", {"x": pixels, "opacity": other}, [])
        ]


def test_an_element_repeats_and_drops_what_is_not_finite():
    nodes = expand(
        ldk.el("g", children=[ldk.el("circle", cx=[1, np.nan, 3], class_="a"), ldk.el("rect", x=np.inf)])
    )
    assert nodes == [("g", {}, [("circle", {"cx": cx, "class": "a"}, []) for cx in "13"])]


@pytest.mark.parametrize(
    "arguments", [("a b",), ("g", {"x y": 1}), ("g", {"x": [1], "y": [1, 2]}), ("g", {"x": {}})]
)
def test_bad_elements(arguments):
    with pytest.raises((TypeError, ValueError)):
        ldk.el(*arguments)
