"""Load the lectures' figures, and read numbers and curves back from what they draw."""

import functools
import importlib
import random
import re
import sys
from decimal import Decimal
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from lxml import etree

from ldk.testing import figures_in

DECKS = Path(__file__).parents[2] / "decks"
GOLDEN = Path(__file__).parents[1] / "golden"


def load_figures(package):
    with mock.patch.object(sys, "path", [str(DECKS), *sys.path]):
        names = [f"{package}.{path.stem}" for path in sorted((DECKS / package).glob("[a-z]*.py"))]
        modules = [importlib.import_module(name) for name in names]
    return {figure.name: figure for module in modules for figure in figures_in(module)}


INFERENCE = load_figures("inference")
FOUNDATIONS = load_figures("foundations")


def states(figure, count=12):
    """The default, the lowest and the highest corner, then seeded random states."""
    choose = random.Random(figure.name).randrange
    indices = [figure.default_state, [0] * len(figure.sizes), [size - 1 for size in figure.sizes]]
    indices += [[choose(size) for size in figure.sizes] for _ in range(count)]
    return [figure.values_at(state) for state in indices]


def state_name(value):
    """A test's id, and a golden's file name."""
    if isinstance(value, dict):
        return ",".join(f"{name}={item}" for name, item in value.items()) or "default"
    return value if isinstance(value, str) else None


def at_states(figure, *extra):
    """Run a test on the figure as drawn at `states`, and at `extra` changes from its default."""
    chosen = states(figure)
    chosen += [chosen[0] | change for change in extra]

    def parametrise(test):
        @pytest.mark.parametrize("state", chosen, ids=state_name)
        def run(state):
            test(Drawn(figure, **state), **state)

        return run

    return parametrise


class Drawn:
    """A figure at one state, as an audience would read it."""

    def __init__(self, figure, **state):
        self.state = state
        drawing = figure.drawing_at(**state)
        self.parts = drawing.result
        self.root = etree.fromstring(drawing.charts[0].to_svg())
        self.panels = self.root.findall("{*}g[@class='panel']")

    @functools.cached_property
    def texts(self):
        return ["".join(text.itertext()).replace("−", "-") for text in self.root.iter("{*}text")]

    def says(self, phrase):
        return any(phrase in text for text in self.texts)

    def check(self, template, *expected):
        """Some text matches `template`, and each {} in it is an expected value, correctly rounded."""
        pattern = re.escape(template).replace(r"\{\}", r"(-?\d+(?:\.\d+)?)")
        found = next(filter(None, (re.search(pattern, text) for text in self.texts)), None)
        assert found, f"no {template!r} in {self.texts} at {self.state}"
        for printed, value in zip(found.groups(), expected, strict=True):
            half_unit = 0.5 * 10.0 ** -len(printed.partition(".")[2])
            assert float(printed) == pytest.approx(value, abs=half_unit + 1e-7), (found.string, self.state)

    def check_parts(self, **expected):
        """Each of these parts is its expected value, correctly rounded."""
        for name, value in expected.items():
            printed = Decimal(str(self.parts[name]).replace("−", "-").removesuffix("%"))
            half_unit = 0.5 * 10.0 ** printed.as_tuple().exponent
            assert float(printed) == pytest.approx(value, abs=half_unit + 1e-7), (name, self.state)

    def curve(self, panel, colour):
        """The line of this colour, in the units of the panel's tick labels."""
        path = self.panels[panel].find(f".//{{*}}path[@stroke='{colour}']")
        pixels = np.array(re.findall(r"(-?[\d.]+),(-?[\d.]+)", path.get("d")), float)
        return self.values(panel, "x", pixels[:, 0]), self.values(panel, "y", pixels[:, 1])

    def values(self, panel, axis, pixels):
        ticks = self.panels[panel].find(f".//{{*}}g[@class='{axis}-ticks']")
        # A label beside the y axis has its baseline 0.35 em below its tick.
        drop = 0.35 * float(ticks.get("font-size")) * (axis == "y")
        places = [float(tick.get(axis)) - drop for tick in ticks]
        labels = [float(tick.text.replace("−", "-")) for tick in ticks]
        return np.polyval(np.polyfit(places, labels, 1), pixels)

    def bar_heights(self, panel):
        bars = self.panels[panel].findall("{*}svg/{*}rect")
        return self.values(panel, "y", [float(bar.get("y")) for bar in bars])

    def edges(self, panel):
        """The left and right ends of the x axis, in pixels."""
        line = self.panels[panel].find("{*}g[@class='axes']//{*}line")
        return [float(line.get("x1")), float(line.get("x2"))]
