"""The pictures and the handles of Fitting Models."""

import pytest

from ldk.testing import assert_golden
from tests.decks.lectures import GOLDEN, load_figures, state_name
from tests.player.helpers import CURRENT, address, centre, drag, figure, slide

STEM = "fitting-models"
FIGURES = load_figures("fitting")
# Besides its default, each figure is kept at a state that is hard to draw.
HARD_STATES = {
    "by_hand": {"left": 9, "right": 0, "answer": True},
    "leverage": {"x": 18, "y": 2},
    "determinant": {"a": -3, "b": 1.5, "c": 1, "d": -0.5},
    "valley": {"rho": 0.99},
    "bowl": {"rate": 0.21},
    "network": {"u": 0, "v": 0},
    "overfitting": {"degree": 11},
    "ridge": {"penalty": 100},
    "left_out": {"penalty": 2.93},
    "roc": {"threshold": 1, "skill": 0.0},
    "precision": {"share": 0.001},
}
# For each slide, a move in pixels for each handle.
DRAGS = {
    "by-hand": [(0, 80), (0, -90)],
    "leverage": [(400, 150)],
    "determinant": [(-200, 90), (120, 130)],
    "valley": [(-150, -200)],
    "bowl": [(500, 200)],
    "network": [(250, 60)],
    "overfitting": [(110, 0)],
    "ridge": [(250, 0)],
    "choosing": [(140, 50)],
    "roc": [(0, -60), (75, -100)],
}


@pytest.mark.parametrize(
    ("name", "state"), [(name, {}) for name in FIGURES] + list(HARD_STATES.items()), ids=state_name
)
def test_golden_figure(name, state):
    assert FIGURES[name].description
    assert_golden(FIGURES[name], GOLDEN / STEM / f"{name},{state_name(state)}.svg", **state)


def test_every_handle_follows_the_pointer(site, open_page):
    page = open_page(site / f"{STEM}.html")
    assert page.locator("main [data-drag]").count() == sum(map(len, DRAGS.values()))
    for name, moves in DRAGS.items():
        page.evaluate("id => { location.hash = `#/${id}` }", name)
        page.wait_for_selector(f'{CURRENT}[id="{name}"]')
        figure(page).wait_for()
        for handle, (dx, dy) in zip(page.locator(f"{CURRENT} [data-drag] .grip").all(), moves, strict=True):
            x, y = centre(handle)
            drag(page, (x, y), (x + dx, y + dy))
            # A point on a curve cannot go everywhere.
            assert centre(handle) == pytest.approx((x + dx, y + dy), abs=25), address(page)
        assert slide(page) == name
