"""The normal distribution and its relatives on the whole line, and the lognormal."""

import math

import numpy as np

from ldk.stats.arguments import Numbers, positive, probability, vectorised
from ldk.stats.special import density, scipy_special

_ROOT_TWO_PI = math.sqrt(2 * math.pi)
# Here t is normal to the last digit, and its formula is still finite.
_MOST_DF = 1e30


@vectorised
def dnorm(x: Numbers, mean: Numbers = 0, sd: Numbers = 1, *, log: bool = False) -> Numbers:
    """The normal density."""
    sd = positive(sd)
    z = (x - mean) / sd
    kernel, divisor = -0.5 * z * z, sd * _ROOT_TWO_PI
    return kernel - np.log(divisor) if log else np.exp(kernel) / divisor


@vectorised
def pnorm(x: Numbers, mean: Numbers = 0, sd: Numbers = 1, *, upper: bool = False) -> Numbers:
    """The normal distribution function."""
    return scipy_special().ndtr((mean - x if upper else x - mean) / positive(sd))


@vectorised
def qnorm(p: Numbers, mean: Numbers = 0, sd: Numbers = 1, *, upper: bool = False) -> Numbers:
    """The normal quantile."""
    distance = positive(sd) * scipy_special().ndtri(p)
    return mean - distance if upper else mean + distance


@vectorised
def dlnorm(x: Numbers, meanlog: Numbers = 0, sdlog: Numbers = 1, *, log: bool = False) -> Numbers:
    """The lognormal density: log x is normal with mean `meanlog` and standard deviation `sdlog`."""
    log_x = np.log(x)
    z = (log_x - meanlog) / sdlog
    return density(-0.5 * z * z - log_x, -np.log(positive(sdlog) * _ROOT_TWO_PI), x <= 0, log)


@vectorised
def plnorm(x: Numbers, meanlog: Numbers = 0, sdlog: Numbers = 1, *, upper: bool = False) -> Numbers:
    """The lognormal distribution function."""
    return pnorm(np.log(np.maximum(x, 0)), meanlog, sdlog, upper=upper)


@vectorised
def qlnorm(p: Numbers, meanlog: Numbers = 0, sdlog: Numbers = 1, *, upper: bool = False) -> Numbers:
    """The lognormal quantile."""
    return np.exp(qnorm(p, meanlog, sdlog, upper=upper))


@vectorised
def dt(x: Numbers, df: Numbers, *, log: bool = False) -> Numbers:
    """Student's t density."""
    df = np.minimum(positive(df), _MOST_DF)
    # The ratio of gamma functions is taken whole: their logs cancel for large df.
    peak = scipy_special().poch(df / 2, 0.5) / np.sqrt(df * np.pi)
    kernel = -(df + 1) / 2 * np.log1p(x * x / df)
    return kernel + np.log(peak) if log else np.exp(kernel) * peak


@vectorised
def pt(x: Numbers, df: Numbers, *, upper: bool = False) -> Numbers:
    """Student's t distribution function."""
    return scipy_special().stdtr(positive(df), -x if upper else x)


@vectorised
def qt(p: Numbers, df: Numbers, *, upper: bool = False) -> Numbers:
    """Student's t quantile."""
    # SciPy's sign at p = 0 and its zero at p = 1/2 are unreliable, so only the size is taken from it.
    side = np.sign(0.5 - p if upper else p - 0.5)
    return side * np.abs(scipy_special().stdtrit(positive(df), p))


@vectorised
def dcauchy(x: Numbers, location: Numbers = 0, scale: Numbers = 1, *, log: bool = False) -> Numbers:
    """The Cauchy density."""
    scale = positive(scale)
    z = (x - location) / scale
    height = 1 / (np.pi * scale) / (1 + z * z)
    return np.log(height) if log else height


@vectorised
def pcauchy(x: Numbers, location: Numbers = 0, scale: Numbers = 1, *, upper: bool = False) -> Numbers:
    """The Cauchy distribution function."""
    return np.arctan2(positive(scale), x - location if upper else location - x) / np.pi


@vectorised
def qcauchy(p: Numbers, location: Numbers = 0, scale: Numbers = 1, *, upper: bool = False) -> Numbers:
    """The Cauchy quantile."""
    p = probability(p)
    # From the nearer tail, where the angle is small and keeps its digits.
    distance = np.sign(p - 0.5) * positive(scale) / np.tan(np.pi * np.minimum(p, 1 - p))
    return location - distance if upper else location + distance
