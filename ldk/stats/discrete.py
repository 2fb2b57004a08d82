"""Distributions of counts."""

from collections.abc import Callable

import numpy as np

from ldk.stats.arguments import Numbers, numbers, only, probability, sample, vectorised
from ldk.stats.special import beta_tail, density, gamma_tail, lbeta, lchoose, scipy_special

# Enough to single out any count that a float holds exactly.
_HALVINGS = 54
# A quantile of a probability that came from the distribution function must survive its rounding.
_SLACK = 1e-14


def not_a_count(k: Numbers) -> Numbers:
    return (k < 0) | (k > np.floor(k)) | (k == np.inf)


def _trials(n: Numbers) -> Numbers:
    return np.where(not_a_count(n), np.nan, n)


def _quantile(tail: Callable[[Numbers], Numbers], p: Numbers, most: Numbers, upper: bool) -> Numbers:
    """The least count up to `most` whose tail probability has come as far as `p`."""
    lo, hi = numbers(-1), most
    goal = p * (1 + _SLACK if upper else 1 - _SLACK)
    for _ in range(_HALVINGS):
        middle = np.ceil((lo + hi) / 2)
        reached = tail(middle) <= goal if upper else tail(middle) >= goal
        lo, hi = np.where(reached, lo, middle), np.where(reached, middle, hi)
    # Adding zero drops the sign of ceil(-0.5), and passes on the NaN of a bad argument.
    return hi + 0 * (probability(p) + tail(hi))


@vectorised
def dbinom(k: Numbers, n: Numbers, p: Numbers, *, log: bool = False) -> Numbers:
    """The probability of k successes in n trials."""
    special = scipy_special()
    kernel = special.xlogy(k, p) + special.xlog1py(n - k, -p)
    constant = only((p >= 0) & (p <= 1), lchoose(_trials(n), k))
    return density(kernel, constant, not_a_count(k) | (k > n), log)


@vectorised
def pbinom(k: Numbers, n: Numbers, p: Numbers, *, upper: bool = False) -> Numbers:
    """The probability of at most k successes in n trials, or with `upper` of more than k."""
    n, p = _trials(n), probability(p)
    k = np.floor(k)
    beyond = np.where(k < 0, float(upper), float(not upper)) + 0 * (n + p)
    return np.where((k < 0) | (k >= n), beyond, beta_tail(k + 1, n - k, p, not upper))


@vectorised
def qbinom(q: Numbers, n: Numbers, p: Numbers, *, upper: bool = False) -> Numbers:
    """The least k with `pbinom(k, n, p)` of at least q."""
    k = _quantile(lambda k: pbinom(k, n, p, upper=upper), q, n, upper)
    return np.where((q == float(not upper)) & (p > 0), np.maximum(k, n), k)


@vectorised
def dpois(k: Numbers, rate: Numbers, *, log: bool = False) -> Numbers:
    """The Poisson probability of k events."""
    special = scipy_special()
    kernel = special.xlogy(k, rate) - special.gammaln(k + 1)
    return density(kernel, -only(rate >= 0, rate), not_a_count(k), log)


@vectorised
def ppois(k: Numbers, rate: Numbers, *, upper: bool = False) -> Numbers:
    """The Poisson probability of at most k events, or with `upper` of more than k."""
    tail = gamma_tail(np.floor(k) + 1, rate, not upper)
    return only(rate >= 0, np.where(k < 0, float(upper), tail))


@vectorised
def qpois(q: Numbers, rate: Numbers, *, upper: bool = False) -> Numbers:
    """The least k with `ppois(k, rate)` of at least q."""
    # The tail beyond this count is smaller than any float.
    most = np.ceil(rate + 40 * np.sqrt(rate) + 500)
    k = _quantile(lambda k: ppois(k, rate, upper=upper), q, most, upper)
    return np.where((q == float(not upper)) & (rate > 0), np.inf, k)


@vectorised
def dbetabinom(k: Numbers, n: Numbers, a: Numbers, b: Numbers, *, log: bool = False) -> Numbers:
    """The probability of k successes in n trials whose chance of success is drawn from Beta(a, b)."""
    constant = lchoose(_trials(n), k) - lbeta(a, b)
    return density(scipy_special().betaln(k + a, n - k + b), constant, not_a_count(k) | (k > n), log)


def cdf_from_pmf(pmf: Numbers) -> Numbers:
    """Running totals of probabilities, which rounding never takes past 1."""
    return np.minimum(np.cumsum(sample(pmf, "pmf", 0), axis=-1), 1.0)
