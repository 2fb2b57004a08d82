"""Numbers that the Bayesian lectures quote in prose: each phrase is worked out here and looked up there."""

import numpy as np
import pytest
from scipy import optimize, special, stats

from tests.decks.lectures import DECKS, INFERENCE, Drawn


def text_of(stem):
    return " ".join((DECKS / f"{stem}.md").read_text(encoding="utf-8").split())


def inference_phrases():
    yield f"0.50 → {stats.beta.mean(9, 5):.2f}"
    yield f"0.50 → {stats.beta.mean(27, 23):.2f}"
    posteriors = stats.beta(np.array([1, 2, 8, 40]) + 120, np.array([1, 8, 2, 40]) + 280)
    yield f"from {posteriors.mean().min():.3f} to {posteriors.mean().max():.3f}"
    yield f"span {np.ptp(posteriors.mean()) / posteriors.std().mean():.1f} posterior sd"
    for precision in (2**-2 + 10, 0.5**-2 + 10):
        yield rf"\tau_1 = \new{{{precision**-0.5:.2f}}}"
        yield rf"/ {precision:g} = \new{{{16 / precision:.2f}}}"
    yield f"exceeds one half is {stats.halfcauchy.cdf(1 / 0.3):.2f}"
    yield f"[0, {stats.beta.ppf(0.95, 1, 21):.3f}]"
    even = optimize.brentq(lambda c1: stats.norm.pdf(2, 0, np.hypot(1, c1)) - stats.norm.pdf(2), 3, 10)
    yield f"once $c_1$ reaches {np.ceil(10 * even) / 10}"


def foundations_phrases():
    die = stats.randint(1, 7)
    yield rf"= {die.mean()}, \qquad"
    yield rf"\frac{{{12 * die.var():.0f}}}{{12}}"
    yield f"= {stats.beta.mean(4 + 9, 8 + 1):.3f} $$"
    yield rf"gives it $\tfrac1{1 / stats.betabinom.pmf(0, 1, 4, 1):.0f}$"
    evidences = np.array([stats.binom.pmf(7, 10, 0.5), stats.betabinom.pmf(7, 10, 1, 1)]) / special.comb(
        10, 7
    )
    for evidence in evidences:
        yield f"1/{1 / evidence:.0f}$ | {evidence / evidences.sum():.3f}"


@pytest.mark.parametrize("phrase", list(inference_phrases()))
def test_inference(phrase):
    assert phrase in text_of("bayesian-inference")


@pytest.mark.parametrize("phrase", list(foundations_phrases()))
def test_foundations(phrase):
    assert phrase in text_of("bayesian-foundations")


def test_the_quoted_horseshoe_estimate_is_the_figures():
    assert Drawn(INFERENCE["horseshoe"], y=8).says("horseshoe 7.74")
    assert "8 → 7.74" in text_of("bayesian-inference")
