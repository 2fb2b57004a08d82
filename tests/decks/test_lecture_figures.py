"""The controls and the pictures of the Bayesian lectures' figures."""

import math

import pytest

from ldk.testing import assert_golden
from tests.decks.lectures import FOUNDATIONS, GOLDEN, INFERENCE, state_name

# A slider is (min, max, step, default), and a select or a toggle is (options, default).
CONTROLS = {
    "beta_steps": {},
    "conjugate": {
        "prior": (["flat", "scept", "opt", "strong"], "flat"),
        "n": (0, 400, 1, 20),
        "p": (0, 1, 0.01, 0.3),
        "overlay": ([False, True], False),
    },
    "normal_steps": {},
    "nonconjugate": {
        "m": (-3, 3, 0.1, -1),
        "s": (0.2, 3, 0.05, 3),
        "n": (1, 200, 1, 6),
        "p": (0, 1, 0.01, 1),
    },
    "shrinkage": {
        "mu0": (-3, 3, 0.05, 0),
        "tau": (0.1, 3, 0.02, 0.5),
        "xbar": (-3, 3, 0.05, 1.6),
        "n": (1, 200, 1, 10),
    },
    "horseshoe_prior": {},
    "horseshoe": {"y": (-8, 8, 0.1, 1.2), "tau": (0.05, 2, 0.05, 0.3), "sd": (0.2, 3, 0.05, 1)},
    "intervals": {"n": (5, 200, 1, 20), "k": (0, 40, 1, 1), "prior": (["flat", "jeff", "scept"], "flat")},
    "spike_slab": {},
    "inclusion": {"t": (0, 6, 0.05, 2), "c1": (0.5, 10, 0.1, 3), "pi": (0.05, 0.95, 0.01, 0.5)},
    "regressors": {"n": (20, 500, 10, 80), "pi": (0.05, 0.95, 0.05, 0.5), "seed": (1, 30, 1, 5)},
    "loss": {"ratio": (0.1, 10, 0.1, 4), "skew": (0.2, 1.4, 0.02, 0.8)},
}

# Besides its default, each live figure is kept at the states that are hardest to draw.
HARD_STATES = {
    "conjugate": [{"n": 400, "p": 0}, {"n": 100, "p": 0.85, "overlay": True}, {"n": 0, "prior": "opt"}],
    "nonconjugate": [{"m": 3, "n": 200}, {"m": 3, "s": 0.2, "n": 200, "p": 0}],
    "shrinkage": [{"mu0": 3, "tau": 3, "xbar": 3, "n": 1}, {"mu0": -3, "tau": 0.1, "n": 200}],
    "horseshoe": [{"y": 8}, {"y": 3, "tau": 0.05}, {"y": 0, "sd": 0.2}],
    "intervals": [{"n": 5, "k": 4}, {"n": 5, "k": 40}, {"k": 0, "prior": "jeff"}],
    "inclusion": [{"t": 0, "c1": 10, "pi": 0.05}, {"t": 6, "c1": 10}],
    "regressors": [{"n": 20, "pi": 0.95, "seed": 1}, {"n": 500, "pi": 0.05}],
    "loss": [{"ratio": 10, "skew": 1.4}, {"ratio": 0.1, "skew": 0.2}],
    "parcel": [{"reading": 5, "noise": 0.2}],
    "two_way": [{"prevalence": 0.5}],
    "long_run": [{"theta": 0.95, "seed": 20}],
    "mass_and_density": [{"bins": 64}],
    "hdi": [{"a": 1}],
    "beta_family": [{"a": 0.5, "b": 0.5}],
    "grid": [{"n": 40, "points": 41}],
    "flips": [{"n": 3}, {"n": 200, "prior": "closed"}],
    "estimates": [{"n": 100, "share": 0}],
    "predictive": [{"n": 0}],
}


def test_the_lecture_has_its_twelve_figures():
    assert INFERENCE.keys() == CONTROLS.keys()


@pytest.mark.parametrize("name", CONTROLS)
def test_controls(name):
    controls = INFERENCE[name].controls
    assert list(controls) == list(CONTROLS[name])
    for control, (*stops, default) in zip(controls.values(), CONTROLS[name].values(), strict=True):
        if len(stops) == 3:
            low, high, step = stops
            stops = [[round(low + i * step, 2) for i in range(math.floor((high - low) / step + 0.5) + 1)]]
        assert list(control.values) == stops[0]
        assert control.value(control.default) == default


@pytest.mark.parametrize(
    ("deck", "name", "state"),
    [
        (deck, name, state)
        for deck, figures in {"bayesian-inference": INFERENCE, "bayesian-foundations": FOUNDATIONS}.items()
        for name, figure in figures.items()
        for state in [{}, *(HARD_STATES[name] if figure.controls else [])]
    ],
    ids=state_name,
)
def test_golden_figure(deck, name, state):
    figure = (INFERENCE | FOUNDATIONS)[name]
    assert figure.description
    assert_golden(figure, GOLDEN / deck / f"{name},{state_name(state)}.svg", **state)
