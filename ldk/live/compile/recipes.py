"""Special functions written in elementary joins, for arguments that vary too freely for a table.

Each is traced once, and shipped only with a figure that uses it. Those named after a `scipy.special`
function agree with it to a relative 1e-9 for shape parameters from 0.01 to 10^4.
"""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from ldk.live.graph.nodes import Node
from ldk.live.trace.stand_in import FLOAT, operand_of, wrap

ROUTINES: dict[str, Callable[..., Any]] = {}
"""Each returns a value, or for a loop whether to go on and then its next arguments, the result first."""

_SHIFT = 10
_HALF_LOG_TAU = math.log(math.tau) / 2
_MOST_TERMS = 20_000
_MOST_NEWTON_STEPS = 60


def routine(body: Callable[..., Any]) -> Callable[..., Any]:
    ROUTINES[body.__name__] = body
    return lambda *args: wrap(Node("routine", body.__name__, tuple(map(operand_of, args)), 1), (), FLOAT)


def _horner(coefficients: Any, x: Any) -> Any:
    return functools.reduce(lambda total, coefficient: total * x + coefficient, map(float, coefficients))


def _log_complement(log_p: Any) -> Any:
    return np.where(log_p > -0.7, np.log(-np.expm1(log_p)), np.log1p(-np.exp(log_p)))


def _log_expit(u: Any) -> Any:
    return np.minimum(u, 0) - np.log1p(np.exp(-np.abs(u)))


def _if_valid(valid: Any, value: Any) -> Any:
    return np.where(valid, value, np.nan)


@routine
def stirling_rest(x: Any) -> Any:
    return _horner([1 / 156, -691 / 360360, 1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12], 1 / (x * x)) / x


@routine
def gammaln(x: Any) -> Any:
    """Stirling's series after a shift, and the reflection formula below zero."""
    z = np.where(x < 0, 1 - x, x)
    small = z < _SHIFT
    far = np.where(small, z + _SHIFT, z)
    rising = functools.reduce(lambda product, step: product * (z + step), range(1, _SHIFT), z)
    value = (
        (far - 0.5) * np.log(far)
        - far
        + _HALF_LOG_TAU
        + stirling_rest(far)
        - np.where(small, np.log(rising), 0)
    )
    value = np.where(x < 0, np.log(np.pi / np.abs(np.sin(np.pi * (x - np.rint(x))))) - value, value)
    return np.where(np.abs(x - 1.5) == 0.5, 0, np.where(x == np.inf, x, value))


@routine
def log_rising(x: Any, m: Any) -> Any:
    """log Γ(x + m) - log Γ(x), without the cancellation that a large x brings."""
    end = x + m
    far = (x - 0.5) * np.log1p(m / x) + m * (np.log(end) - 1) + stirling_rest(end) - stirling_rest(x)
    return np.where(np.minimum(x, end) < _SHIFT, gammaln(end) - gammaln(x), far)


@routine
def poch(x: Any, m: Any) -> Any:
    def sign(z: Any) -> Any:
        return np.where(z < 0, np.sign(np.sin(np.pi * z)), 1)

    return np.where(m == 0, 1, np.exp(log_rising(x, m)) * sign(x) * sign(x + m))


@routine
def betaln(a: Any, b: Any) -> Any:
    return gammaln(np.minimum(a, b)) - log_rising(np.maximum(a, b), np.minimum(a, b))


@routine
def log_erfc_tail(z: Any) -> Any:
    """For z ≥ 0, from a polynomial that NumPy fits to SciPy's erfcx."""

    def smooth(t: Any) -> Any:
        point = 3 * (1 + t) / (1 - t)
        return special.erfcx(point) * (1 + point)

    fitted = np.polynomial.chebyshev.cheb2poly(np.polynomial.chebyshev.chebinterpolate(smooth, 22))
    return np.log(_horner(fitted[::-1], 1 - 6 / (z + 3)) / (1 + z)) - z * z


@routine
def erfc(x: Any) -> Any:
    tail = np.where(x == 0, 1, np.exp(log_erfc_tail(np.abs(x))))
    return np.where(x < 0, 2 - tail, tail)


@routine
def erf(x: Any) -> Any:
    near = x * (2 / math.sqrt(math.pi)) * _horner([-1 / 42, 1 / 10, -1 / 3, 1], x * x)
    return np.where(np.abs(x) < 0.02, near, 1 - erfc(x))


@routine
def ndtr(x: Any) -> Any:
    return erfc(x * -math.sqrt(0.5)) / 2


@routine
def log_ndtr(x: Any) -> Any:
    tail = log_erfc_tail(np.abs(x) * math.sqrt(0.5)) - math.log(2)
    return np.where(x > 0, np.log1p(-np.exp(tail)), tail)


def _newton(u: Any, step: Any, count: Any, *fixed: Any) -> tuple[Any, ...]:
    unsettled = np.abs(step) > 1e-9 * np.maximum(1, np.abs(u))
    return unsettled & (count < _MOST_NEWTON_STEPS), u - step, count + 1, *fixed


@routine
def solve_normal(x: Any, count: Any, log_p: Any) -> Any:
    """A log-concave distribution function lets Newton's method converge from anywhere."""
    log_cdf = log_ndtr(x)
    return _newton(x, (log_cdf - log_p) * np.exp(log_cdf + x * x / 2 + _HALF_LOG_TAU), count, log_p)


@routine
def ndtri(p: Any) -> Any:
    log_p = np.log(np.minimum(p, 1 - p))
    lower = np.where(log_p == -np.inf, log_p, solve_normal(1.17 - np.sqrt(-2 * log_p), 0, log_p))
    return np.where(p == 0.5, 0, np.where(p < 0.5, lower, -lower))


def _unsettled(change: Any, count: Any) -> Any:
    return (np.abs(change) > 1e-15) & (count < _MOST_TERMS)


@routine
def beta_fraction(value: Any, c: Any, d: Any, m: Any, a: Any, b: Any, x: Any) -> Any:
    """Two terms of the incomplete beta's continued fraction, by Lentz's method."""
    middle = a + 2 * m
    for term in (m * (b - m) / (middle - 1), -(a + m) * (a + b + m) / (middle + 1)):
        term = term / middle * x
        c, d = 1 + term / c, 1 / (1 + term * d)
        value = value * (c * d)
    return _unsettled(c * d - 1, m), value, c, d, m + 1, a, b, x


@routine
def log_beta_cdf(a: Any, b: Any, u: Any, log_beta: Any) -> Any:
    """At x = expit(u), which keeps the precision of both x and 1 - x."""
    flip = u > np.log((a + 1) / (b + 1))
    a, b, u = np.where(flip, b, a), np.where(flip, a, b), np.where(flip, -u, u)
    log_x = _log_expit(u)
    x = np.exp(log_x)
    d = 1 / (1 - (a + b) * x / (a + 1))
    tail = a * log_x + b * _log_expit(-u) - log_beta + np.log(beta_fraction(d, 1, d, 1, a, b, x) / a)
    return np.where(flip, _log_complement(tail), tail)


def _beta_cdf(a: Any, b: Any, u: Any) -> Any:
    return _if_valid(
        np.minimum(a, b) > 0, np.where((a == b) & (u == 0), 0.5, np.exp(log_beta_cdf(a, b, u, betaln(a, b))))
    )


@routine
def betainc(a: Any, b: Any, x: Any) -> Any:
    return _beta_cdf(a, b, special.logit(x))


@routine
def betaincc(a: Any, b: Any, x: Any) -> Any:
    return _beta_cdf(b, a, -special.logit(x))


@routine
def solve_beta(u: Any, count: Any, a: Any, b: Any, log_beta: Any, log_p: Any) -> Any:
    log_cdf = log_beta_cdf(a, b, u, log_beta)
    log_density = a * _log_expit(u) + b * _log_expit(-u) - log_beta
    return _newton(u, (log_cdf - log_p) * np.exp(log_cdf - log_density), count, a, b, log_beta, log_p)


@routine
def beta_logit_quantile(a: Any, b: Any, p: Any) -> Any:
    flip = p > 0.5
    a, b, log_p = np.where(flip, b, a), np.where(flip, a, b), np.log(np.minimum(p, 1 - p))
    start = np.log(a / b) + (1.17 - np.sqrt(-2 * log_p)) * np.sqrt(1 / a + 1 / b)
    u = np.where(log_p == -np.inf, log_p, solve_beta(start, 0, a, b, betaln(a, b), log_p))
    return _if_valid(np.minimum(a, b) > 0, np.where((a == b) & (p == 0.5), 0, np.where(flip, -u, u)))


@routine
def betaincinv(a: Any, b: Any, p: Any) -> Any:
    return special.expit(beta_logit_quantile(a, b, p))


@routine
def stdtr(df: Any, t: Any) -> Any:
    tail = _beta_cdf(df / 2, 0.5, np.log(df) - 2 * np.log(np.abs(t))) / 2
    return np.where(df == np.inf, ndtr(t), np.where(t > 0, 1 - tail, tail))


@routine
def stdtrit(df: Any, p: Any) -> Any:
    size = np.sqrt(df) * np.exp(beta_logit_quantile(df / 2, 0.5, 2 * np.minimum(p, 1 - p)) / -2)
    return np.where(df == np.inf, ndtri(p), np.where(p < 0.5, -size, size))


@routine
def gamma_series(total: Any, term: Any, k: Any, a: Any, x: Any) -> Any:
    term = term * x / (a + k)
    return _unsettled(10 * term / total, k), total + term, term, k + 1, a, x


@routine
def gamma_fraction(value: Any, c: Any, d: Any, k: Any, a: Any, x: Any) -> Any:
    top, bottom = k * (a - k), x + 1 - a + 2 * k
    c, d = bottom + top / c, 1 / (bottom + top * d)
    return _unsettled(c * d - 1, k), value * (c * d), c, d, k + 1, a, x


@routine
def log_gamma_tail(a: Any, log_x: Any, upper: Any, log_gamma: Any) -> Any:
    """Each expansion gets a harmless x where the other one is used, so that it ends at once."""
    x = np.exp(log_x)
    beyond = x > a + 1
    far = np.where(beyond, x, 1e9 * (a + 1))
    d = 1 / (far + 1 - a)
    series = gamma_series(1 / a, 1 / a, 1, a, np.where(beyond, 0, x))
    tail = (
        a * log_x - x - log_gamma + np.log(np.where(beyond, gamma_fraction(d, np.inf, d, 1, a, far), series))
    )
    tail = np.where(x == np.inf, -x, tail)
    return _if_valid(a > 0, np.where(beyond == upper, tail, _log_complement(tail)))


@routine
def gammainc(a: Any, x: Any) -> Any:
    return np.where((a == 0) & (x > 0), 1, np.exp(log_gamma_tail(a, np.log(x), 0, gammaln(a))))


@routine
def gammaincc(a: Any, x: Any) -> Any:
    return np.where((a == 0) & (x > 0), 0, np.exp(log_gamma_tail(a, np.log(x), 1, gammaln(a))))


@routine
def solve_gamma(u: Any, count: Any, a: Any, upper: Any, log_gamma: Any, log_p: Any) -> Any:
    log_tail = log_gamma_tail(a, u, upper, log_gamma)
    step = (log_tail - log_p) * np.exp(log_tail - (a * u - np.exp(u) - log_gamma))
    # The upper tail falls so steeply that the way back from a long step would be slow.
    return _newton(u, np.where(upper, np.maximum(-step, -2), step), count, a, upper, log_gamma, log_p)


@routine
def gamma_quantile(a: Any, p: Any, upper: Any) -> Any:
    upper, log_p = (p > 0.5) != upper, np.log(np.minimum(p, 1 - p))
    start = np.log(np.where(upper, a - log_p, a))
    x = np.exp(solve_gamma(start, 0, a, upper, gammaln(a), log_p))
    return _if_valid(a > 0, np.where(log_p == -np.inf, np.where(upper, np.inf, 0), x))


@routine
def gammaincinv(a: Any, p: Any) -> Any:
    return gamma_quantile(a, p, 0)


@routine
def gammainccinv(a: Any, p: Any) -> Any:
    return gamma_quantile(a, p, 1)
