"""The gamma distribution and its special cases, the exponential and χ²."""

import numpy as np

from ldk.stats.arguments import Numbers, positive, probability, vectorised
from ldk.stats.special import density, gamma_tail, scipy_special


@vectorised
def dgamma(x: Numbers, shape: Numbers, rate: Numbers = 1, *, log: bool = False) -> Numbers:
    """The gamma density, whose mean is shape / rate."""
    special = scipy_special()
    constant = shape * np.log(positive(rate)) - special.gammaln(positive(shape))
    return density(special.xlogy(shape - 1, x) - rate * x, constant, (x < 0) | (x == np.inf), log)


@vectorised
def pgamma(x: Numbers, shape: Numbers, rate: Numbers = 1, *, upper: bool = False) -> Numbers:
    """The gamma distribution function."""
    return gamma_tail(positive(shape), np.maximum(x, 0) * positive(rate), upper)


@vectorised
def qgamma(p: Numbers, shape: Numbers, rate: Numbers = 1, *, upper: bool = False) -> Numbers:
    """The gamma quantile."""
    special = scipy_special()
    return (special.gammainccinv if upper else special.gammaincinv)(positive(shape), p) / positive(rate)


@vectorised
def dexp(x: Numbers, rate: Numbers = 1, *, log: bool = False) -> Numbers:
    """The exponential density, whose mean is 1 / rate."""
    rate = positive(rate)
    kernel = np.where(x < 0, -np.inf, -rate * x)
    return kernel + np.log(rate) if log else np.exp(kernel) * rate


@vectorised
def pexp(x: Numbers, rate: Numbers = 1, *, upper: bool = False) -> Numbers:
    """The exponential distribution function."""
    log_survival = -positive(rate) * np.maximum(x, 0)
    return np.exp(log_survival) if upper else -np.expm1(log_survival)


@vectorised
def qexp(p: Numbers, rate: Numbers = 1, *, upper: bool = False) -> Numbers:
    """The exponential quantile."""
    p = probability(p)
    return np.abs(np.log(p) if upper else np.log1p(-p)) / positive(rate)


@vectorised
def dchisq(x: Numbers, df: Numbers, *, log: bool = False) -> Numbers:
    """The χ² density."""
    return dgamma(x, df / 2, 0.5, log=log)


@vectorised
def dchisq1(x: Numbers, *, log: bool = False) -> Numbers:
    """The density of a squared standard normal: χ² with one degree of freedom."""
    return dchisq(x, 1, log=log)


@vectorised
def pchisq(x: Numbers, df: Numbers, *, upper: bool = False) -> Numbers:
    """The χ² distribution function."""
    return pgamma(x, df / 2, 0.5, upper=upper)


@vectorised
def qchisq(p: Numbers, df: Numbers, *, upper: bool = False) -> Numbers:
    """The χ² quantile."""
    return qgamma(p, df / 2, 0.5, upper=upper)
