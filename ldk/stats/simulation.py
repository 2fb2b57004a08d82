"""Random samples and series. With `runs`, each gives as rows what that many calls in turn would give."""

from typing import Any

import numpy as np

from ldk.stats.arguments import Numbers, numbers, sample, whole
from ldk.stats.generator import Stream


def _size(runs: int | None, *lengths: int) -> tuple[int, ...]:
    return lengths if runs is None else (whole(runs, "runs"), *lengths)


def _spread(sd: Numbers) -> Numbers:
    sd = numbers(sd)
    if not np.all(sd >= 0):
        raise ValueError(f"sd must be at least 0, got {sd}")
    return sd


def sample_replace(n: int, values: Any, u: Stream, *, runs: int | None = None) -> Any:
    """n of the values (or of a matrix's rows), drawn with replacement, as the bootstrap does."""
    size = _size(runs, whole(n, "n"))
    if len(values) == 0:
        raise ValueError("values is empty, so there is nothing to draw")
    pool = values if hasattr(values, "__array_function__") else np.asarray(values)
    return np.take(pool, (u(size) * len(values)).astype(int), axis=0)


def sample_weighted(n: int, weights: Numbers, u: Stream, *, runs: int | None = None) -> Any:
    """The indices of n different items, each drawn in proportion to its weight among those that are left."""
    n, weights = whole(n, "n"), sample(weights, "weights")
    if weights.ndim != 1:
        raise ValueError(f"weights must have one dimension, got shape {weights.shape}")
    eligible = None
    if not np.all((weights > 0) & (weights < np.inf)):
        if not np.all((weights >= 0) & (weights < np.inf)):
            raise ValueError("weights must be finite and at least 0")
        # Items without weight take no number from the stream.
        eligible = np.flatnonzero(weights)
        weights = weights[eligible]
    if n > len(weights):
        raise ValueError(f"cannot draw {n} different items when the number with weight is {len(weights)}")
    # A race: each item arrives after an exponential wait whose rate is its weight.
    order = np.argsort(u.exp(_size(runs, len(weights))) / weights, axis=-1)[..., :n]
    return order if eligible is None else np.take(eligible, order)


def ar1(n: int, rho: Numbers, u: Stream, sd: Numbers = 1, *, runs: int | None = None) -> Numbers:
    """n steps of y = rho · previous y + sd · noise, stationary from the first."""
    n, rho, sd = whole(n, "n"), numbers(rho), _spread(sd)
    if not np.all(np.abs(rho) < 1):
        raise ValueError(f"rho must be strictly between -1 and 1, got {rho}; for 1, use random_walk")
    series = u.normal(_size(runs, n + 1)) * np.where(np.arange(n + 1) == 0, sd / np.sqrt(1 - rho * rho), sd)
    # Each pass doubles how far back the sums reach, so a long series takes a few array operations.
    reach, decay = 1, rho
    while reach <= n:
        carried = series[..., reach:] + decay * series[..., :-reach]
        series = np.concatenate([series[..., :reach], carried], axis=-1)
        reach, decay = 2 * reach, decay * decay
    return series[..., 1:]


def random_walk(n: int, u: Stream, sd: Numbers = 1, *, runs: int | None = None) -> Numbers:
    """The positions after each of n normal steps from 0."""
    return _spread(sd) * np.cumsum(u.normal(_size(runs, whole(n, "n"))), axis=-1)


def clustered(groups: int, m: int, rho: Numbers, u: Stream, *, runs: int | None = None) -> Numbers:
    """Standard normals, m from each group in turn, with correlation rho inside a group."""
    groups, m, rho = whole(groups, "groups"), whole(m, "m"), numbers(rho)
    if not np.all((rho >= 0) & (rho <= 1)):
        raise ValueError(f"rho must be from 0 to 1, got {rho}")
    draws = u.normal(_size(runs, groups, m + 1))
    shape = _size(runs, groups * m)
    shared, own = np.repeat(draws[..., 0], m, axis=-1), draws[..., 1:].reshape(shape)
    return np.sqrt(rho) * shared + np.sqrt(1 - rho) * own
