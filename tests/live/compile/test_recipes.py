"""Special functions as the page computes them, against SciPy."""

import numpy as np
import pytest
from scipy import special

import ldk
from ldk.live.compile.compiler import compile_figure
from ldk.live.compile.verify import Script
from ldk.live.trace.numpy.elementwise import RECIPES
from tests.live.checking import printing, texts

COUNT = 600
_rng = np.random.default_rng(8)


def magnitudes(low, high):
    return 10 ** _rng.uniform(low, high, COUNT)


def with_edges(values, *edges):
    values[: len(edges)] = edges
    return values


def shapes():
    return np.where(_rng.random(COUNT) < 0.3, _rng.integers(1, 8, COUNT) / 2, magnitudes(-2, 4))


def reals(high):
    return with_edges(magnitudes(-4, high) * _rng.choice([-1, 1], COUNT), 0, np.inf, -np.inf, np.nan)


def probabilities():
    tails = np.where(_rng.random(COUNT) < 0.5, magnitudes(-12, 0), 1 - magnitudes(-6, 0))
    return with_edges(
        np.where(_rng.random(COUNT) < 0.5, _rng.random(COUNT), tails), 0, 1, 0.5, np.nan, 1.5, -1
    )


def near_the_beta_mass():
    a, b = shapes(), shapes()
    return a, b, with_edges(special.betaincinv(a, b, probabilities()), 0, 1, 0.5, np.nan, 1.5, -1)


def near_the_gamma_mass():
    a = shapes()
    return a, with_edges(special.gammaincinv(a, probabilities()), 0, np.inf, -1, np.nan)


ARGUMENTS = {
    "gammaln": [with_edges(magnitudes(-3, 8), 0, 1, 2, -0.5, -7.25, -3, np.inf, np.nan)],
    "betaln": [shapes(), shapes()],
    "poch": [shapes(), _rng.uniform(0, 5, COUNT)],
    **{name: [reals(1.4)] for name in ("erf", "erfc", "ndtr", "log_ndtr")},
    "ndtri": [probabilities()],
    "stdtr": [shapes(), reals(2)],
    "stdtrit": [shapes() + 0.3, np.clip(probabilities(), 1e-12, 1 - 1e-6)],
    **{name: near_the_beta_mass() for name in ("betainc", "betaincc")},
    "betaincinv": [shapes(), shapes(), probabilities()],
    **{name: near_the_gamma_mass() for name in ("gammainc", "gammaincc")},
    **{name: [shapes(), probabilities()] for name in ("gammaincinv", "gammainccinv")},
}


@pytest.mark.parametrize("name", sorted(RECIPES))
def test_recipe_agrees_with_scipy(name, monkeypatch):
    # All 17 digits are printed, so that this test judges them and the build's own check does not.
    monkeypatch.setattr("ldk.live.compile.compiler._verify", lambda *_: None)
    function, arguments = getattr(special, name), ARGUMENTS[name]
    figure = ldk.figure(i=ldk.slider(0, COUNT - 1))(
        lambda i: printing(f"{function(*(a[i] for a in arguments))}")
    )
    compiled = compile_figure(figure)
    drawn = Script(compiled["document"]).draw([(i,) for i in range(COUNT)])
    values = [float(texts(tree)[-1]) for tree in drawn]
    crosses_zero = name in ("gammaln", "betaln", "ndtri", "stdtrit")
    np.testing.assert_allclose(
        values, function(*arguments), rtol=1e-9, atol=1e-11 if crosses_zero else 1e-290
    )
