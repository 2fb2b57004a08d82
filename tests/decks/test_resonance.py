"""The shipped notebook, against a numerical solution of its equation."""

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from tests.player.helpers import CURRENT, figure


def motion(start, zeta, w, push, until):
    def rates(t, state):
        return state[1], push * np.cos(w * t) - 2 * zeta * state[1] - state[0]

    def peak(t, state):
        return state[1]

    peak.direction = -1
    solved = solve_ivp(rates, (0, until), [start, 0], events=peak, rtol=1e-9, atol=1e-12)
    return solved.t_events[0], solved.y_events[0][:, 0]


def bold_numbers(page):
    figure(page).wait_for()
    return [float(text.strip("%°")) for text in page.locator(f"{CURRENT} strong").all_text_contents()]


def test_its_numbers_are_those_of_the_equation(site, open_page):
    page = open_page(site / "resonance.html", "#/left-alone-it-rings-and-dies-away?ringing.zeta=0.2")
    _, heights = motion(1, 0.2, 0, 0, 20)
    assert bold_numbers(page) == [round(100 * heights[-1] / heights[-2])]

    address = "#/damping-sets-the-height-of-the-peak?response.w=1.3&response.zeta=0.25"
    size, lag = bold_numbers(open_page(site / "resonance.html", address))
    times, heights = motion(0, 0.25, 1.3, 1, 100)
    assert size == pytest.approx(heights[-1], abs=0.005)
    assert lag == round(np.degrees(1.3 * times[-1]) % 360)


def test_its_notes_are_not_published(site):
    assert "suspension" not in (site / "resonance.html").read_text("utf-8")
