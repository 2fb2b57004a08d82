import re

import numpy as np
from lxml import etree


def parse(chart):
    """The chart's SVG, without namespaces so that paths are short."""
    return etree.fromstring(chart.to_svg().replace(' xmlns="http://www.w3.org/2000/svg"', ""))


def marks(chart, tag):
    return parse(chart).xpath(
        f"//{tag}[not(ancestor::g[@class='axes' or @class='legend' or @class='colorbar'])]"
    )


def numbers(element, *names):
    return [float(element.get(name)) for name in names]


def points(path):
    return np.array(re.findall(r"(-?[\d.]+),(-?[\d.]+)", path.get("d")), float)


def text_of(element):
    return "".join(element.itertext())


def tick_labels(chart, axis):
    return [text_of(text) for text in parse(chart).xpath(f"//g[@class='{axis}-ticks']/text")]


def font_size(element):
    return float(element.xpath("ancestor-or-self::*[@font-size][1]/@font-size")[0])
