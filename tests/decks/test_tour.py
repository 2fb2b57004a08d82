"""The tour: what it shows as source is what renders beside it, and what it says is so."""

import math
import re

import numpy as np
import pytest
from lxml import html
from scipy import special, stats

from ldk import C
from ldk.testing import assert_golden, figures_in
from tests.decks.lectures import DECKS, GOLDEN, Drawn, load_figures, state_name
from tests.player.helpers import figure, press

DECK = DECKS / "tour.md"
SOURCE = DECK.read_text("utf-8")
EXAMPLES = {path.stem[1:]: path.read_text("utf-8") for path in sorted((DECKS / "tour").glob("_*.md"))}
FIGURES = load_figures("tour") | {each.name: each for each in figures_in(DECK)}
HARD_STATES = {
    "standard_error": {"n": 100},
    "fourier": {"terms": 30, "wave": 1},
    "tail": {"mean": 3, "sd": 0.4, "cut": -4},
    "binomial": {"n": 60, "chance": 0.95},
    "epidemic": {"r0": 1.1, "people": 100},
    "sketch": {"answer": True},
}


@pytest.fixture(scope="module")
def built(site):
    return site / "tour.html"


@pytest.fixture(scope="module")
def page(built):
    return html.fromstring(built.read_text("utf-8"))


def listing(page, slide):
    return page.get_element_by_id(slide).find(".//pre/code").text_content() + "\n"


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_slide_shows_the_file_that_it_renders(page, name):
    assert listing(page, name) == EXAMPLES[name]
    demo = re.search(rf"\{{#{name}\}}\n\n(:+).*?\n(.*?)\n\1\n", SOURCE, re.DOTALL)[2]
    shown, rendered = re.fullmatch(r"(?s).*?(?<!`)(`+)markdown\n(.*?)\n\1\n(.*)", demo).group(2, 3)
    content = [line for line in rendered.splitlines() if line and not line.startswith(":::")]
    assert [shown] == content == [f"{{{{< include tour/_{name}.md >}}}}"]


def test_each_cell_is_shown_whole_beside_its_output(page):
    cells = re.findall(r"```\{python\}\n(?:#\|.*\n)*((?:.*\n)*?)```", SOURCE)
    pairs = page.find_class("cell")
    assert len(cells) == len(pairs) > 0
    for code, (shown, output) in zip(cells, pairs, strict=True):
        assert code.strip() in shown.text_content()
        assert list(dict.fromkeys(output.xpath(".//@data-figure"))) == re.findall(
            r"(?s)@ldk\.figure.*?def (\w+)", code
        )


def test_the_overview_quotes_the_deck(page):
    lines = iter((SOURCE + EXAMPLES["text"]).splitlines())
    assert all(line in lines for line in listing(page, "overview").splitlines() if line)


def test_every_figure_is_placed_and_two_placements_share_their_tables(page):
    assert set(page.xpath("//@data-figure")) == FIGURES.keys()
    first, second = page.get_element_by_id("twice").xpath(".//@data-tables")
    assert first == second


@pytest.mark.parametrize(
    ("name", "state"), [(name, {}) for name in FIGURES] + list(HARD_STATES.items()), ids=state_name
)
def test_golden_figure(name, state):
    assert_golden(FIGURES[name], GOLDEN / "tour" / f"{name},{state_name(state)}.svg", **state)


def test_critical_values(page):
    rows = page.get_element_by_id("tables").xpath(".//tbody/tr")
    assert len(rows) == 4
    for level, z, t in ([cell.text_content() for cell in row] for row in rows):
        tail = (1 - float(level.strip("%")) / 100) / 2
        assert (z, t) == (f"{stats.norm.isf(tail):.3f}", f"{stats.t.isf(tail, 10):.3f}")


def test_tail():
    drawn = Drawn(FIGURES["tail"], mean=0.5, sd=1.2, cut=2)
    drawn.check("{}% beyond", 100 * stats.norm.sf(2, 0.5, 1.2))


def test_birthdays(page):
    printed = page.get_element_by_id("cells").find_class("stdout")[0].text_content()
    expected = [f"{n} people: {1 - math.perm(365, n) / 365**n:.1%}" for n in (10, 23, 50, 70)]
    assert printed.splitlines() == expected


@pytest.mark.parametrize("a", [0.01, 2, 1e9])
def test_the_square_root_runs(a):
    names = {}
    exec(re.search(r"(?s)\n(def .*?)```", EXAMPLES["code"])[1], names)
    assert names["sqrt"](a) == pytest.approx(math.sqrt(a))


@pytest.mark.parametrize("r0", [1.1, 2, 5])
def test_the_size_of_an_epidemic(r0):
    share = 1 + special.lambertw(-r0 * np.exp(-r0)).real / r0
    Drawn(FIGURES["epidemic"], r0=r0, people=900).check("{} of 900 fall ill", 900 * share)


def test_the_quoted_numbers_of_states():
    sizes = FIGURES["epidemic"].sizes
    assert f"each of the {sizes[0]} values of `r0`, and that serves all {math.prod(sizes):,} states" in SOURCE


def test_savings_compound(capsys):
    parts = FIGURES["savings"](rate=10, years=2)
    assert (parts["worth"], parts["way"]) == ("121", "less")
    assert capsys.readouterr().out == f"it doubles in {math.log(2, 1.1):.1f} years\n"


def test_binomial_moments():
    law = stats.binom(37, 0.35)
    Drawn(FIGURES["binomial"], n=37, chance=0.35).check("mean {}, sd {}", law.mean(), law.std())


def test_the_posterior_to_sketch():
    x, drawn = Drawn(FIGURES["sketch"], answer=True).curve(0, C.pink)
    product = stats.norm.pdf(x) * stats.norm.pdf(2, x)
    assert drawn == pytest.approx(product / np.trapezoid(product, x), abs=1e-3)


def test_the_clicker_halves_the_error_twice(built, open_page):
    tour = open_page(built, "#/set")
    for error in ("0.500", "0.250", "0.125"):
        figure(tour).get_by_text(f"standard error {error}").wait_for()
        press(tour, "PageDown")
