"""Correlation and the least-squares line, along the last axis."""

from typing import NamedTuple

import numpy as np

from ldk.stats.arguments import Numbers, sample, vectorised
from ldk.stats.summaries import deviations, mean, sum


class Fit(NamedTuple):
    """The line a + b·x, with the slope's classical (`se`, `t`) and robust (`se_r`, `t_r`) statistics."""

    a: Numbers
    b: Numbers
    se: Numbers
    se_r: Numbers
    t: Numbers
    t_r: Numbers
    r2: Numbers
    n: int


def _paired(x: Numbers, y: Numbers) -> tuple[Numbers, Numbers]:
    x, y = sample(x, "x"), sample(y, "y")
    if x.shape[-1] != y.shape[-1]:
        raise ValueError(f"x and y must be equally long, got {x.shape[-1]} and {y.shape[-1]} values")
    return x, y


@vectorised
def corr(x: Numbers, y: Numbers) -> Numbers:
    """Pearson's correlation: NaN if either variable is constant."""
    dx, dy = map(deviations, _paired(x, y))
    return np.clip(sum(dx * dy) / (np.sqrt(sum(dx * dx)) * np.sqrt(sum(dy * dy))), -1, 1)


def ols(x: Numbers, y: Numbers) -> Fit:
    """Regress y on x. The robust standard error is HC1. What the data leave undefined is NaN."""
    x, y = _paired(x, y)
    n = x.shape[-1]
    residual_df = n - 2 if n > 2 else np.nan
    with np.errstate(all="ignore"):
        dx, dy = deviations(x), deviations(y)
        dx_squared = dx * dx
        sxx = sum(dx_squared)
        b = sum(dx * dy) / sxx
        residuals = dy - b[..., None] * dx
        squares = residuals * residuals
        rss = sum(squares)
        se = np.sqrt(rss / residual_df / sxx)
        se_r = np.sqrt(sum(dx_squared * squares) * (n / residual_df)) / sxx
        return Fit(mean(y) - b * mean(x), b, se, se_r, b / se, b / se_r, 1 - rss / sum(dy * dy), n)
