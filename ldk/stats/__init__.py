"""Distributions, summaries, regression and seeded simulation, for plain and traced values alike.

As in R, `d` starts the name of a density, `p` of a distribution function and `q` of a quantile function.
Densities take `log=True`, and the other two `upper=True` for the probability above x.
"""

from ldk.stats.beta import dbeta, df, dunif, pbeta, pf, punif, qbeta, qf, qunif
from ldk.stats.discrete import cdf_from_pmf, dbetabinom, dbinom, dpois, pbinom, ppois, qbinom, qpois
from ldk.stats.gamma import dchisq, dchisq1, dexp, dgamma, pchisq, pexp, pgamma, qchisq, qexp, qgamma
from ldk.stats.generator import Stream, rng
from ldk.stats.normal import (
    dcauchy,
    dlnorm,
    dnorm,
    dt,
    pcauchy,
    plnorm,
    pnorm,
    pt,
    qcauchy,
    qlnorm,
    qnorm,
    qt,
)
from ldk.stats.regression import Fit, corr, ols
from ldk.stats.simulation import ar1, clustered, random_walk, sample_replace, sample_weighted
from ldk.stats.special import betai, erfc, gamma_p, invert, lbeta, lchoose, lgamma
from ldk.stats.summaries import Histogram, cumsum, gini, hist, mean, quantile_sorted, sd, seq, sum
from ldk.stats.ticks import Ticks, log_ticks, nice

__all__ = [
    "Fit",
    "Histogram",
    "Stream",
    "Ticks",
    "ar1",
    "betai",
    "cdf_from_pmf",
    "clustered",
    "corr",
    "cumsum",
    "dbeta",
    "dbetabinom",
    "dbinom",
    "dcauchy",
    "dchisq",
    "dchisq1",
    "dexp",
    "df",
    "dgamma",
    "dlnorm",
    "dnorm",
    "dpois",
    "dt",
    "dunif",
    "erfc",
    "gamma_p",
    "gini",
    "hist",
    "invert",
    "lbeta",
    "lchoose",
    "lgamma",
    "log_ticks",
    "mean",
    "nice",
    "ols",
    "pbeta",
    "pbinom",
    "pcauchy",
    "pchisq",
    "pexp",
    "pf",
    "pgamma",
    "plnorm",
    "pnorm",
    "ppois",
    "pt",
    "punif",
    "qbeta",
    "qbinom",
    "qcauchy",
    "qchisq",
    "qexp",
    "qf",
    "qgamma",
    "qlnorm",
    "qnorm",
    "qpois",
    "qt",
    "quantile_sorted",
    "qunif",
    "random_walk",
    "rng",
    "sample_replace",
    "sample_weighted",
    "sd",
    "seq",
    "sum",
]
