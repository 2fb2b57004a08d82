"""SciPy's distributions in terms of ldk.stats, each at location 0 and scale 1, with SciPy's own shapes."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ldk import stats
from ldk.stats.arguments import only, positive, probability
from ldk.stats.discrete import not_a_count
from ldk.stats.special import density, scipy_special


class Family(NamedTuple):
    density: Callable[..., Any]
    """Of x, the shapes and `log=`."""
    tail: Callable[..., Any] | None
    """Of x, the shapes and `upper=`."""
    quantile: Callable[..., Any] | None
    """Of a probability, the shapes and `upper=`."""


def _at(convert: Callable[..., tuple[Any, ...]], *functions: Callable[..., Any]) -> Family:
    """A family of ours whose parameters are other than SciPy's."""

    def converted(function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda x, *shapes, **switch: function(x, *convert(*shapes), **switch)

    return Family(*map(converted, functions))


def _symmetric(
    log_density: Callable[[Any], Any], cdf: Callable[[Any], Any], ppf: Callable[[Any], Any]
) -> Family:
    return Family(
        lambda x, log: density(log_density(np.abs(x)), 0.0, False, log),
        lambda x, upper: cdf(-x if upper else x),
        lambda p, upper: -ppf(probability(p)) if upper else ppf(probability(p)),
    )


def _weibull_density(x: Any, c: Any, log: bool) -> Any:
    kernel = scipy_special().xlogy(c - 1, x) - np.abs(x) ** c
    return density(kernel, np.log(positive(c)), x < 0, log)


def _failures_density(k: Any, n: Any, p: Any, log: bool) -> Any:
    """Of k failures before the nth success."""
    kernel = scipy_special().xlog1py(k, -p) - stats.lbeta(n, k + 1) - np.log(n + k)
    return density(kernel, positive(n) * np.log(positive(probability(p))), not_a_count(k), log)


def _failures_tail(k: Any, n: Any, p: Any, upper: bool) -> Any:
    p = positive(probability(p))
    return np.where(k < 0, upper + 0 * (p + positive(n)), stats.pbeta(p, n, np.floor(k) + 1, upper=upper))


def _draws_density(k: Any, total: Any, marked: Any, drawn: Any, log: bool) -> Any:
    """Of k marked items among those drawn without replacement."""
    ways = stats.lchoose(marked, k) + stats.lchoose(total - marked, drawn - k)
    invalid = not_a_count(total - marked) | not_a_count(total - drawn) | not_a_count(total - 1)
    invalid = invalid | (marked < 0) | (drawn < 0)
    return density(ways, only(~invalid, -stats.lchoose(total, drawn)), not_a_count(k), log)


CONTINUOUS = {
    "norm": Family(stats.dnorm, stats.pnorm, stats.qnorm),
    "t": Family(stats.dt, stats.pt, stats.qt),
    "chi2": Family(stats.dchisq, stats.pchisq, stats.qchisq),
    "f": Family(stats.df, stats.pf, stats.qf),
    "beta": Family(stats.dbeta, stats.pbeta, stats.qbeta),
    "gamma": Family(stats.dgamma, stats.pgamma, stats.qgamma),
    "expon": Family(stats.dexp, stats.pexp, stats.qexp),
    "uniform": Family(stats.dunif, stats.punif, stats.qunif),
    "cauchy": Family(stats.dcauchy, stats.pcauchy, stats.qcauchy),
    "lognorm": _at(lambda s: (0, s), stats.dlnorm, stats.plnorm, stats.qlnorm),
    "logistic": _symmetric(
        lambda size: -size - 2 * np.log1p(np.exp(-size)),
        lambda x: scipy_special().expit(x),
        lambda p: scipy_special().logit(p),
    ),
    "laplace": _symmetric(
        lambda size: -size - np.log(2),
        lambda x: np.where(x > 0, 1 - np.exp(-x) / 2, np.exp(x) / 2),
        lambda p: np.where(p > 0.5, -np.log(2 * (1 - p)), np.log(2 * p)),
    ),
    "weibull_min": Family(
        _weibull_density,
        lambda x, c, upper: stats.pexp(np.maximum(x, 0) ** c + 0 * positive(c), upper=upper),
        lambda p, c, upper: stats.qexp(p, upper=upper) ** (1 / c) + 0 * positive(c),
    ),
}
DISCRETE = {
    "binom": Family(stats.dbinom, stats.pbinom, stats.qbinom),
    "bernoulli": _at(lambda p: (1, p), stats.dbinom, stats.pbinom, stats.qbinom),
    "poisson": Family(stats.dpois, stats.ppois, stats.qpois),
    "nbinom": Family(_failures_density, _failures_tail, None),
    "geom": Family(
        lambda k, p, log: _failures_density(k - 1, 1.0, p, log),
        lambda k, p, upper: _failures_tail(k - 1, 1.0, p, upper),
        None,
    ),
    "hypergeom": Family(_draws_density, None, None),
    "betabinom": Family(stats.dbetabinom, None, None),
}

LOG_CDFS: dict[str, Callable[[Any], Any]] = {
    "norm": lambda x: scipy_special().log_ndtr(x),
    "logistic": lambda x: -np.logaddexp(0, -x),
}
"""Likelihoods reach far into the tails of these two, where a probability rounds to 0 or 1."""

MOMENTS: dict[str, Callable[..., tuple[Any, Any]]] = {
    "norm": lambda: (0.0, 1.0),
    "expon": lambda: (1.0, 1.0),
    "uniform": lambda: (0.5, 1 / 12),
    "chi2": lambda df: (positive(df), 2 * positive(df)),
    "gamma": lambda a: (positive(a), positive(a)),
    "beta": lambda a, b: (
        positive(a) / (a + positive(b)),
        positive(a) * positive(b) / ((a + b) ** 2 * (a + b + 1)),
    ),
    "lognorm": lambda s: (np.exp(positive(s) ** 2 / 2), np.exp(s * s) * np.expm1(positive(s) ** 2)),
    "binom": lambda n, p: (n * probability(p), n * probability(p) - n * (p * p)),
    "poisson": lambda mu: (only(mu >= 0, mu), only(mu >= 0, mu)),
}
"""The mean and the variance."""
