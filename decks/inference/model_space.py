"""Exact posterior probabilities of all 256 regressions on a simulated data set.

A model is a number whose bit j says whether it includes regressor j.
"""

import numpy as np
from drawing import Array

import ldk
from ldk import stats

COEFFICIENTS = np.array([0.6, 0.35, 0.2, 0, 0, 0, 0, 0])
PROXY_CORRELATION = 0.7
CANDIDATES = len(COEFFICIENTS)
SHOWN_MODELS = 8

SAMPLE_SIZES = np.arange(20, 501, 10)
PRIOR_STEP = 0.05
PRIOR_INCLUSIONS = PRIOR_STEP * np.arange(1, 20)

BITS = 1 << np.arange(CANDIDATES)
INCLUDED = (np.arange(2**CANDIDATES)[:, None] & BITS) > 0
MODEL_SIZES = INCLUDED.sum(axis=1)
MODEL_NAMES = np.array(
    ["{" + (", ".join(f"x{j + 1}" for j in np.flatnonzero(row)) or "none") + "}" for row in INCLUDED]
)


def simulate(seed: int) -> Array:
    """A row for each observation: the regressors, then the outcome. Smaller samples are its first rows."""
    data = stats.rng(1000 + seed).normal((SAMPLE_SIZES[-1], CANDIDATES + 1))
    data[:, 3] = PROXY_CORRELATION * data[:, 0] + np.sqrt(1 - PROXY_CORRELATION**2) * data[:, 3]
    data[:, -1] += data[:, :-1] @ COEFFICIENTS
    return data


def unexplained(data: Array) -> Array:
    """1 − R², by sample size and model."""
    sums = np.cumsum(data, axis=0)[SAMPLE_SIZES - 1].T
    products = np.cumsum(data[:, :, None] * data[:, None], axis=0)[SAMPLE_SIZES - 1].T
    moments = (products - sums[:, None] * sums / SAMPLE_SIZES)[:, :, None]
    # Each regressor doubles the models: it is either dropped, or partialled out of all that remains.
    for _ in range(CANDIDATES):
        without = moments[1:, 1:]
        partialled = without - moments[1:, :1] * moments[:1, 1:] / moments[0, 0]
        moments = np.concatenate([without, partialled], axis=2)
    residual: Array = moments[0, 0].T
    return residual / residual[:, :1]


def significant(residual: Array) -> Array:
    """Which regressors pass a 5% t-test in the full model: t² is the F statistic for dropping one."""
    df = SAMPLE_SIZES[:, None] - CANDIDATES - 1
    full = 2**CANDIDATES - 1
    passed: Array = df * (residual[:, full - BITS] / residual[:, [full]] - 1) > stats.qt(0.975, df) ** 2
    return passed


def model_probabilities(residual: Array) -> Array:
    """The posterior under Zellner's prior with g = n, by sample size, prior inclusion and model."""
    n = SAMPLE_SIZES[:, None]
    log_evidence = ((n - 1 - MODEL_SIZES) * np.log1p(n) - (n - 1) * np.log1p(n * residual)) / 2
    evidence = np.exp(log_evidence - log_evidence.max(axis=1, keepdims=True))
    prior = (PRIOR_INCLUSIONS / (1 - PRIOR_INCLUSIONS))[:, None] ** MODEL_SIZES
    probabilities: Array = evidence[:, None] * prior
    probabilities /= probabilities.sum(axis=2, keepdims=True)
    return probabilities


@ldk.table
def summary(seed: int) -> tuple[Array, ...]:
    """The stars, then by prior inclusion: median model, PIPs, best models and their probabilities.

    Each has the sample size as its last axis, since all sizes are far quicker in one batch.
    """
    residual = unexplained(simulate(seed))
    probabilities = model_probabilities(residual)
    pips = probabilities @ INCLUDED.astype(float)
    best = np.argsort(-probabilities)[..., :SHOWN_MODELS]
    shown = np.take_along_axis(probabilities, best, axis=2)
    return significant(residual).T, ((pips > 0.5) @ BITS).T, pips.round(3).T, best.T, shown.round(3).T
