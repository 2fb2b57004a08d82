"""The Gini coefficient, its bootstrap, and samples drawn with unequal chances."""

import numpy as np
from drawing import GUIDE, RINGED, SIZE, TEXT, Array, headers

import ldk
from ldk import C, stats
from ldk.plot import Chart
from sampling.shared import NAIVE, SOUND, TRUTH, interval

HOUSEHOLDS = 200
INCOME_SPREAD = 0.8
RESAMPLES = 2000

# A town's firms in order of their staff, which is lognormal.
STAFF = stats.qlnorm((np.arange(300) + 0.5) / 300, np.log(20), 0.8)
SURVEYED = 30
SURVEYS = 1000


def lognormal_gini(spread: float) -> float:
    gini: float = 2 * stats.pnorm(spread / np.sqrt(2)) - 1
    return gini


@ldk.figure(spread=ldk.slider(0, 2, step=0.02, value=INCOME_SPREAD, label="Income spread"))
def lorenz(spread: float) -> Chart:
    """The Lorenz curve of 200 incomes. The Gini coefficient is twice its area from the diagonal."""
    incomes = np.exp(spread * np.sort(stats.rng(2).normal(HOUSEHOLDS)))
    people = stats.seq(0, 1, HOUSEHOLDS + 1)
    held = np.concatenate([[0], stats.cumsum(incomes)]) / stats.sum(incomes)
    poorer_half = held[HOUSEHOLDS // 2]
    chart, p = ldk.single(
        *SIZE,
        xdom=(0, 1),
        ydom=(0, 1),
        xfmt=".0%",
        yfmt=".0%",
        xlab="households, poorest first",
        ylab="share of all income",
    )
    p.band(people, held, people, fill=ldk.alpha(SOUND, 0.2))
    p.seg(0, 0, 1, 1, **GUIDE)
    p.path(people, held, stroke=SOUND, stroke_width=3.5)
    p.arrow(0.3, 0.7, 0.493, poorer_half + 0.025)
    p.text(0.3, 0.7, f"the poorer half has {poorer_half:.0%}", dy=-12, anchor="middle")
    p.dot(0.5, poorer_half, 7, fill=C.pink, **RINGED)
    headers(
        p,
        f"Gini of these {HOUSEHOLDS} households: {stats.gini(incomes):.3f}",
        f"of the population they came from: {lognormal_gini(spread):.3f}",
    )
    return chart


@ldk.figure(
    n=ldk.slider([20, 50, 100, 200], value=50, label="Households $n$"),
    seed=ldk.slider(1, 6, value=1, label="Another sample"),
)
def bootstrap(n: int, seed: int) -> Chart:
    """A histogram of resampled Gini coefficients, with the percentile interval and the true value."""
    u = stats.rng(seed)
    incomes = np.exp(INCOME_SPREAD * u.normal(n))
    ginis = np.sort(stats.gini(stats.sample_replace(n, incomes, u, runs=RESAMPLES)))
    low, high = stats.quantile_sorted(ginis, [0.025, 0.975])
    edges = stats.nice(0.1, 0.7, 60).ticks
    truth, estimate = lognormal_gini(INCOME_SPREAD), stats.gini(incomes)
    digits = stats.lchoose(2 * n - 1, n) / np.log(10)

    chart, p = ldk.single(*SIZE, xdom=(0.1, 0.7), xlab="Gini coefficient", ylab="resamples")
    p.bar(low, high, 0, np.inf, fill=ldk.alpha(SOUND, 0.12), label="interval")
    p.histogram(ginis, edges, fill=ldk.alpha(SOUND, 0.6))
    p.vline(estimate, stroke=C.pink, stroke_width=3.5, label=f"sample {estimate:.3f}")
    p.vline(truth, label=f"population {truth:.3f}", **TRUTH)
    p.legend()
    headers(
        p,
        f"95% interval [{low:.3f}, {high:.3f}], standard error {stats.sd(ginis):.3f}",
        f"from {RESAMPLES:,} of about $10^{{{digits:.0f}}}$ different resamples",
    )
    return chart


def inclusion_chances(weights: Array) -> Array:
    """Each firm waits an exponential time to be drawn, and the survey ends when enough are in (Rosén)."""
    closing = stats.invert(lambda time: stats.sum(stats.pexp(time, weights)), SURVEYED, 0, 1, steps=24)
    chances: Array = stats.pexp(closing, weights)
    return chances


@ldk.figure(tilt=ldk.slider(-1, 1.5, step=0.25, value=1, label=r"Tilt $\gamma$"))
def weighted(tilt: float) -> Chart:
    """A survey that favours large firms. Its plain mean is biased, and weighting brings it back."""
    weights = STAFF**tilt / stats.mean(STAFF**tilt)
    drawn = stats.sample_weighted(SURVEYED, weights, stats.rng(1), runs=SURVEYS)
    chances, staff = inclusion_chances(weights), STAFF[drawn]
    plain = stats.mean(staff)
    corrected = stats.sum(staff / chances[drawn]) / stats.sum(1 / chances[drawn])

    chart = ldk.chart(*SIZE)
    upper = chart.panel(
        h=350,
        xlog=True,
        xdom=(1.5, 250),
        xticks=[2, 5, 10, 20, 50, 100, 200],
        ydom=(0, 1),
        yfmt=".0%",
        xlab="staff",
        ylab="chance to be in",
    )
    upper.path(STAFF, chances, stroke=C.grey, label=f"{len(STAFF)} firms")
    upper.dot(staff[0], chances[drawn[0]], 6, fill=C.pink, label=f"one survey of {SURVEYED}", **RINGED)
    upper.legend()
    upper.header(
        f"mean staff: true {stats.mean(STAFF):.1f}, plain {stats.mean(plain):.1f}, "
        f"weighted {stats.mean(corrected):.1f}"
    )
    lower = chart.panel(
        top=350, xdom=(0, 80), font_size=TEXT, xlab=f"average and middle 95% of {SURVEYS:,} surveys"
    )
    for name, estimates, colour in (("plain", plain, NAIVE), ("weighted", corrected, SOUND)):
        low, high = stats.quantile_sorted(np.sort(estimates), [0.025, 0.975])
        interval(lower, name, stats.mean(estimates), low, high, colour)
    lower.vline(stats.mean(STAFF), **TRUTH)
    return chart
