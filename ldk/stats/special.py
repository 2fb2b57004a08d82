"""Special functions, and what the distributions share."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.stats.arguments import Numbers, numbers, only, positive, unwrap, vectorised, whole


def scipy_special() -> Any:
    """`scipy.special`, loaded on first use: the import takes longer than most figures."""
    import scipy.special

    return scipy.special


def density(kernel: Numbers, constant: Numbers, outside: Numbers, log: bool) -> Numbers:
    """Join the logs of a density's two factors. A NaN `constant` marks bad parameters, even `outside`."""
    total = np.where(outside, -np.inf, kernel) + constant
    return total if log else np.exp(total)


def gamma_tail(a: Numbers, x: Numbers, upper: bool) -> Numbers:
    special = scipy_special()
    return (special.gammaincc if upper else special.gammainc)(a, x)


def beta_tail(a: Numbers, b: Numbers, x: Numbers, upper: bool) -> Numbers:
    special = scipy_special()
    return (special.betaincc if upper else special.betainc)(a, b, x)


@vectorised
def lgamma(z: Numbers) -> Numbers:
    """log |Γ(z)|."""
    return scipy_special().gammaln(z)


@vectorised
def lbeta(a: Numbers, b: Numbers) -> Numbers:
    """log B(a, b), for positive a and b."""
    return scipy_special().betaln(positive(a), positive(b))


@vectorised
def lchoose(n: Numbers, k: Numbers) -> Numbers:
    """The log of n choose k: -inf for k outside [0, n]."""
    rest = n - k
    # Three log-gammas would cancel to nothing when n dwarfs k.
    inside = -np.log1p(n) - scipy_special().betaln(rest + 1, k + 1)
    fewer = np.minimum(k, rest)
    return np.where(fewer < 0, only(n >= 0, -np.inf), np.where(fewer == 0, 0.0, inside))


@vectorised
def erfc(x: Numbers) -> Numbers:
    """The complementary error function."""
    return scipy_special().erfc(x)


@vectorised
def gamma_p(a: Numbers, x: Numbers) -> Numbers:
    """The regularised lower incomplete gamma function P(a, x)."""
    return gamma_tail(positive(a), x, upper=False)


@vectorised
def betai(a: Numbers, b: Numbers, x: Numbers) -> Numbers:
    """The regularised incomplete beta function, for x in [0, 1]."""
    return beta_tail(positive(a), positive(b), x, upper=False)


def invert(
    cdf: Callable[[Numbers], Numbers], p: Numbers, lo: Numbers, hi: Numbers, *, steps: int = 64
) -> Numbers:
    """Where the increasing function `cdf` reaches `p`, by bisection: NaN if that is not in [lo, hi]."""
    p, lo, hi = numbers(p), numbers(lo), numbers(hi)
    for _ in range(whole(steps, "steps", 1)):
        middle = (lo + hi) / 2
        short = cdf(middle) < p
        lo, hi = unwrap(np.where(short, middle, lo)), unwrap(np.where(short, hi, middle))
    # Checked last, so that `cdf` meets an end of the bracket only when the search ran into it.
    return unwrap(only((lo <= hi) & (cdf(lo) <= p) & (p <= cdf(hi)), (lo + hi) / 2))
