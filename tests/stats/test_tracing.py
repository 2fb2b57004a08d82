"""The page's numbers for each function, against those of a plain call."""

import numpy as np
import pytest

import ldk
from ldk import stats
from ldk.live.compile.compiler import compile_figure
from ldk.live.compile.verify import Script
from ldk.live.graph.states import sample_states
from tests.live.checking import printing, texts

X = np.linspace(0, 1, 11)
K = np.arange(11)
NOISE = stats.rng(1).normal(11)

# Each takes a in [0.05, 0.95] and b in [0.5, 5].
CALLS = {
    "normal": lambda a, b: [stats.dnorm(X, a, b), stats.pnorm(X, a, b, upper=True), stats.qnorm(a, 0, b)],
    "lognormal": lambda a, b: [stats.dlnorm(X, a, b), stats.plnorm(X, a, b), stats.qlnorm(a, 0, b / 5)],
    "t": lambda a, b: [stats.dt(X + a, b), stats.pt(X + a, b), stats.qt(a, b)],
    "cauchy": lambda a, b: [stats.dcauchy(X, a, b), stats.pcauchy(X, a, b), stats.qcauchy(a, 0, b)],
    "gamma": lambda a, b: [stats.dgamma(X, b, a), stats.pgamma(X, b, a), stats.qgamma(a, b, upper=True)],
    "exponential": lambda a, b: [stats.dexp(X - a, b), stats.pexp(X - a, b), stats.qexp(a, b)],
    "chi-squared": lambda a, b: [stats.dchisq(X * a, b), stats.pchisq(X * a, b), stats.qchisq(a, b)],
    "beta": lambda a, b: [stats.dbeta(X, a, b), stats.pbeta(X, a, b), stats.qbeta(0.7, a, b)],
    "uniform": lambda a, b: [stats.dunif(X, a, 1 + b), stats.punif(X, a, b), stats.qunif(a, 0, b)],
    "f": lambda a, b: [stats.df(X * a, b, 9), stats.pf(X * a, b, 9), stats.qf(a, b, 9)],
    "binomial": lambda a, b: [stats.dbinom(K, np.ceil(2 * b), a), stats.pbinom(K, 9, a * b / 5)],
    "poisson": lambda a, b: [stats.cdf_from_pmf(stats.dpois(K, a * b)), stats.ppois(K, a * b)],
    "count quantiles": lambda a, b: [stats.qbinom(a, 20, b / 5.3), stats.qpois(a, b)],
    "beta-binomial": lambda a, b: [stats.dbetabinom(K, 9, a, b)],
    "special": lambda a, b: [stats.lgamma(a * b), stats.lchoose(b, a), stats.erfc(a * b)],
    "invert": lambda a, b: [stats.invert(lambda x: x**b, a, 0, 1, steps=24)],
    "summaries": lambda a, b: [stats.sd(X**a * b), stats.gini(X**b + a), stats.mean([a, b])],
    "quantiles": lambda a, b: [stats.quantile_sorted(stats.seq(0, b, 7) ** 2, a)],
    "hist": lambda a, b: [stats.hist(a + NOISE, -b, b, 11).dens],
    "ols": lambda a, b: [*stats.ols(X, a * X + b * NOISE)[:-1], stats.corr(X**a, NOISE**2 + b)],
    "series": lambda a, b: [stats.ar1(11, a, stats.rng(1), b), stats.random_walk(11, stats.rng(1), a * b)],
    "clustered": lambda a, b: [b * stats.clustered(1, 11, a, stats.rng(1))],
    "sample_replace": lambda a, b: [stats.sample_replace(11, a + b * X, stats.rng(1))],
    "sample_weighted": lambda a, b: [stats.sample_weighted(11, (X + a) ** b, stats.rng(1))],
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_sliders_are_traced_and_give_the_same_numbers(call):
    def numbers(a, b):
        return np.concatenate([np.ravel(values) for values in call(a, b)])

    @ldk.figure(a=ldk.slider(0.05, 0.95, step=0.01), b=ldk.slider(0.5, 5, step=0.1), publish=["NOISE"])
    def results(a, b):
        return printing(*[f"{number:.8e}" for number in numbers(a, b)])

    compiled = compile_figure(results)
    assert compiled["swept"] == []
    states = sample_states(results.sizes, 40).tolist()
    for state, tree in zip(states, Script(compiled["document"]).draw(states), strict=True):
        _title, *printed = texts(tree)
        drawn = [float(text.replace("−", "-")) for text in printed]
        np.testing.assert_allclose(drawn, numbers(**results.values_at(state)), rtol=1e-8)
