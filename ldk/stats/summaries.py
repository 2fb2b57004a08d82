"""Summaries of a sample. They run along the last axis, so a matrix is one sample to a row."""

from dataclasses import dataclass

import numpy as np

from ldk.stats.arguments import Numbers, numbers, only, probability, sample, take, vectorised, whole


def seq(a: Numbers, b: Numbers, n: int) -> Numbers:
    """n evenly spaced numbers from a to b."""
    return np.linspace(numbers(a), numbers(b), whole(n, "n"), axis=0)


def cumsum(values: Numbers) -> Numbers:
    """Running totals."""
    return np.cumsum(sample(values, "values", 0), axis=-1)


def sum(values: Numbers) -> Numbers:
    """The total."""
    return np.sum(sample(values, "values", 0), axis=-1)


def mean(values: Numbers) -> Numbers:
    """The arithmetic mean."""
    return np.mean(sample(values, "values"), axis=-1)


def deviations(values: Numbers) -> Numbers:
    """Distances from the mean. Those of a constant are exactly zero, whatever rounding does to its mean."""
    shifted = values - values[..., :1]
    return shifted - mean(shifted)[..., None]


@vectorised
def sd(values: Numbers) -> Numbers:
    """The sample standard deviation, with divisor n - 1: NaN for a single value."""
    distances = deviations(sample(values, "values"))
    return np.sqrt(sum(distances * distances) / (values.shape[-1] - 1))


@vectorised
def quantile_sorted(values: Numbers, p: Numbers) -> Numbers:
    """Quantiles, interpolated as `np.quantile` and R do by default."""
    # Values that are in order cost little to sort, and any others would give a wrong answer.
    values = np.sort(sample(values, "values"), axis=-1)
    last = values.shape[-1] - 1
    position = last * probability(p)
    index = np.floor(np.where(np.isnan(position), 0, position)).astype(int)
    below, above = take(values, index), take(values, np.minimum(index + 1, last))
    return np.where(position == index, below, below + (position - index) * (above - below))


@vectorised
def gini(values: Numbers) -> Numbers:
    """The Gini coefficient of amounts in any order: NaN if one is negative or all are zero."""
    ascending = np.sort(sample(values, "values"), axis=-1)
    n = ascending.shape[-1]
    least = ascending[..., :1]
    # The weights add up to zero, so taking off the least amount only makes equality exactly 0.
    spread = sum((ascending - least) * np.arange(1 - n, n, 2))
    return only(least[..., 0] >= 0, spread / (n * sum(ascending)))


@dataclass(frozen=True)
class Histogram:
    """`nb` bins of width `w` from `lo` to `hi`."""

    lo: Numbers
    hi: Numbers
    w: Numbers
    nb: int
    dens: Numbers
    count: Numbers
    edges: Numbers

    @property
    def mids(self) -> Numbers:
        return self.edges[:-1] + self.w / 2


def hist(values: Numbers, lo: Numbers, hi: Numbers, nb: int) -> Histogram:
    """Count values in equal bins, each with its left edge and the last with `hi` too.

    Values outside [lo, hi] are in no bin but stay in the divisor of `dens`, so that the bars match the
    population's density however much of it the range leaves out.
    """
    ascending = np.sort(sample(np.ravel(numbers(values)), "values"))
    lo, hi, nb = numbers(lo), numbers(hi), whole(nb, "nb", 1)
    w = (hi - lo) / nb
    if not (w > 0) & (w < np.inf):
        raise ValueError(f"a histogram needs a finite range with lo below hi, got {lo} to {hi}")
    edges = seq(lo, hi, nb + 1)
    before = np.searchsorted(ascending, edges[:-1])
    count = np.diff(np.concatenate([before, np.searchsorted(ascending, edges[-1:], side="right")]))
    return Histogram(lo, hi, w, nb, count / (ascending.shape[0] * w), count, edges)
