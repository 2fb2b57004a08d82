"""The beta distribution and its relatives, the uniform and F."""

import numpy as np

from ldk.stats.arguments import Numbers, positive, probability, vectorised
from ldk.stats.special import beta_tail, density, lbeta, scipy_special


@vectorised
def dbeta(x: Numbers, a: Numbers, b: Numbers, *, log: bool = False) -> Numbers:
    """The beta density. At 0 and 1 it takes its limit, which is infinite for a shape below 1."""
    special = scipy_special()
    kernel = special.xlogy(a - 1, x) + special.xlog1py(b - 1, -x)
    return density(kernel, -lbeta(a, b), (x < 0) | (x > 1), log)


@vectorised
def pbeta(x: Numbers, a: Numbers, b: Numbers, *, upper: bool = False) -> Numbers:
    """The beta distribution function."""
    return beta_tail(positive(a), positive(b), np.clip(x, 0, 1), upper)


@vectorised
def qbeta(p: Numbers, a: Numbers, b: Numbers, *, upper: bool = False) -> Numbers:
    """The beta quantile."""
    if upper:
        return 1 - qbeta(p, b, a)
    return scipy_special().betaincinv(positive(a), positive(b), p)


@vectorised
def dunif(x: Numbers, lo: Numbers = 0, hi: Numbers = 1, *, log: bool = False) -> Numbers:
    """The uniform density on [lo, hi]."""
    height = np.where((x < lo) | (x > hi), 0.0, np.where(np.isnan(x), np.nan, 1.0)) / positive(hi - lo)
    return np.log(height) if log else height


@vectorised
def punif(x: Numbers, lo: Numbers = 0, hi: Numbers = 1, *, upper: bool = False) -> Numbers:
    """The uniform distribution function."""
    return np.clip((hi - x if upper else x - lo) / positive(hi - lo), 0, 1)


@vectorised
def qunif(p: Numbers, lo: Numbers = 0, hi: Numbers = 1, *, upper: bool = False) -> Numbers:
    """The uniform quantile."""
    distance = probability(p) * positive(hi - lo)
    return hi - distance if upper else lo + distance


@vectorised
def df(x: Numbers, df1: Numbers, df2: Numbers, *, log: bool = False) -> Numbers:
    """The F density."""
    a, b, ratio = df1 / 2, df2 / 2, df1 / df2
    kernel = scipy_special().xlogy(a - 1, x) - (a + b) * np.log1p(ratio * x)
    return density(kernel, a * np.log(ratio) - lbeta(a, b), (x < 0) | (x == np.inf), log)


@vectorised
def pf(x: Numbers, df1: Numbers, df2: Numbers, *, upper: bool = False) -> Numbers:
    """The F distribution function."""
    odds = df1 / df2 * np.maximum(x, 0)
    if upper:
        return pbeta(1 / (1 + odds), df2 / 2, df1 / 2)
    return pbeta(1 / (1 + 1 / odds), df1 / 2, df2 / 2)


@vectorised
def qf(p: Numbers, df1: Numbers, df2: Numbers, *, upper: bool = False) -> Numbers:
    """The F quantile."""
    below, above = (1 - p, p) if upper else (p, 1 - p)
    # The second quantile is one minus the first, but a subtraction would lose the far tail.
    return df2 / df1 * qbeta(below, df1 / 2, df2 / 2) / qbeta(above, df2 / 2, df1 / 2)
