"""Draws from NumPy's generators whose location or scale is traced. NumPy too scales a standard draw."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.trace.lifting import holds_traced, lift, refuse_all
from ldk.live.trace.stand_in import common_shape
from ldk.plot.values import require


def _size(size: Any, *parameters: Any) -> Any:
    if size is None:
        return common_shape(*parameters) or None
    return size if isinstance(size, tuple | list) else size.__index__()


def _spread(scale: Any) -> Any:
    scale = lift(scale)
    require(np.logical_not(scale < 0), "scale < 0")
    return scale


def _normal(generator: Any, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
    loc, scale = lift(loc), _spread(scale)
    return loc + scale * generator.standard_normal(_size(size, loc, scale))


def _uniform(generator: Any, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
    low, high = lift(low), lift(high)
    width = _spread(high - low) if isinstance(generator, np.random.Generator) else high - low
    return low + width * generator.random(_size(size, low, high))


def _exponential(generator: Any, scale: Any = 1.0, size: Any = None) -> Any:
    scale = _spread(scale)
    return scale * generator.standard_exponential(_size(size, scale))


def _gamma(generator: Any, shape: Any, scale: Any = 1.0, size: Any = None) -> Any:
    if holds_traced(shape):
        refuse_all("a generator needs a real shape", shape)
    scale = _spread(scale)
    return scale * generator.standard_gamma(shape, _size(size, lift(shape), scale))


def _lognormal(generator: Any, mean: Any = 0.0, sigma: Any = 1.0, size: Any = None) -> Any:
    return np.exp(_normal(generator, mean, sigma, size))


def _multivariate_normal(generator: Any, mean: Any, cov: Any, size: Any = None) -> Any:
    if holds_traced(cov):
        refuse_all("a generator needs a real covariance: multiply standard draws by np.linalg.cholesky", cov)
    return generator.multivariate_normal(np.zeros(len(mean)), cov, size) + lift(mean)


def _choice(generator: Any, a: Any, size: Any = None, replace: bool = True) -> Any:
    if not np.ndim(a := lift(a)) or holds_traced(size, replace):
        refuse_all("a generator needs a real count", size, replace, a if not np.ndim(a) else None)
    return a[generator.choice(len(a), size, replace)]


def _permutation(generator: Any, x: Any) -> Any:
    if not np.ndim(x := lift(x)):
        refuse_all("a generator needs a real count", x)
    return x[generator.permutation(len(x))]


DRAWS: dict[str, Callable[..., Any]] = {
    "normal": _normal,
    "uniform": _uniform,
    "exponential": _exponential,
    "gamma": _gamma,
    "lognormal": _lognormal,
    "multivariate_normal": _multivariate_normal,
    "choice": _choice,
    "permutation": _permutation,
}
