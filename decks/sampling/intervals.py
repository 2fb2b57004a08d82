"""χ², Student's t, and how often confidence intervals cover."""

import numpy as np
from drawing import DASHED, GUIDE, SIZE, Array, headers

import ldk
from ldk import C, stats
from ldk.plot import Chart
from sampling.shared import NAIVE, SOUND, TRUTH, Z95, draw

RUNS = 5000
SHOWN = 40


@ldk.figure(
    population=ldk.select(["normal", "uniform", "exponential"], label="Population"),
    n=ldk.slider([3, 5, 10, 20, 50, 100], value=10, label="Sample size $n$"),
)
def chi_squared(population: str, n: int) -> Chart:
    """Scaled sample variances under the χ² curve, which fits them only when the population is normal."""
    df = n - 1
    scaled = df * stats.sd(draw(population, RUNS, n)) ** 2
    low, high, end = stats.qchisq([0.025, 0.975, 0.9999], df)
    outside = stats.mean((scaled < low) | (scaled > high))
    mean_s = np.sqrt(2 / df) * np.exp(stats.lgamma(n / 2) - stats.lgamma(df / 2))
    x = stats.seq(0, 1.1 * end, 121)
    chart, p = ldk.single(*SIZE, xdom=(0, x[-1]), xlab=r"$(n - 1) s^2 / \sigma^2$", ylab="density")
    p.histogram(scaled, 44, density=True, fill=ldk.alpha(SOUND, 0.55))
    p.path(x, stats.dchisq(x, df), stroke=C.pink, stroke_width=3.5)
    p.vline([low, high], **TRUTH)
    headers(
        p,
        f"{outside:.1%} of {RUNS:,} samples miss the central 95% of χ²({df})",
        f"for normal data $s$ averages {mean_s:.3f} σ and is below σ {stats.pchisq(df, df):.0%} of the time",
    )
    return chart


@ldk.figure(
    df=ldk.slider(1, 60, value=4, label="Degrees of freedom"),
    log_scale=ldk.toggle(value=False, label="Log scale"),
)
def student(df: int, log_scale: bool) -> Chart:
    """Student's t density beside the normal, with its two tails beyond 1.96 shaded."""
    x, tail = stats.seq(-6, 6, 161), stats.seq(Z95, 6, 50)
    ydom = (1e-4, 1) if log_scale else (0, 0.42)
    chart, p = ldk.single(*SIZE, xdom=(-6, 6), ydom=ydom, ylog=log_scale, xlab="$t$", ylab="density")
    for side in (-1, 1):
        p.fill(side * tail, stats.dt(tail, df), fill=ldk.alpha(SOUND, 0.3))
    p.path(x, stats.dnorm(x), stroke=C.pink, stroke_dasharray=DASHED, label="normal")
    p.path(x, stats.dt(x, df), stroke=SOUND, stroke_width=3.5, label=f"t({df})")
    p.header(f"{2 * stats.pt(-Z95, df):.1%} lies beyond ±1.96; 5% lies beyond ±{stats.qt(0.975, df):.2f}")
    p.legend()
    return chart


@ldk.table
def studies(n: int, seed: int) -> tuple[Array, Array]:
    """The mean and the standard error of each of the samples shown."""
    samples = draw("normal", SHOWN, n, seed)
    return stats.mean(samples), stats.sd(samples) / np.sqrt(n)


@ldk.figure(
    n=ldk.slider([3, 4, 5, 10, 20], value=5, label="Sample size $n$"),
    level=ldk.slider(50, 99, value=95, label="Level (%)"),
    seed=ldk.slider(1, 8, value=1, label="New samples", play=True),
    use_t=ldk.toggle(value=True, label="Use $t$, not the normal"),
)
def many_intervals(n: int, level: int, seed: int, use_t: bool) -> Chart:
    """Forty confidence intervals for one mean, each from a sample of its own. Those that miss are pink."""
    means, errors = studies(n, seed)
    tail = (1 - level / 100) / 2
    critical = stats.qt(tail, n - 1, upper=True) if use_t else stats.qnorm(tail, upper=True)
    margins, long_run = critical * errors, 1 - 2 * stats.pt(-critical, n - 1)
    covers = np.abs(means) <= margins
    colours, study = np.where(covers, SOUND, C.pink), np.arange(1, SHOWN + 1)
    chart, p = ldk.single(*SIZE, xdom=(0, SHOWN + 1), ydom=(-3, 3), xlab="sample", ylab="interval for μ")
    p.hline(0, **TRUTH)
    p.errorbar(study, means - margins, means + margins, cap=4, stroke=colours, stroke_width=3)
    p.dot(study, means, 4.5, fill=colours)
    headers(
        p,
        f"{covers.sum()} of these {SHOWN} cover μ = 0",
        f"mean ± {critical:.2f} standard errors covers {long_run:.1%} in the long run",
    )
    return chart


def proportion_intervals(method: str, n: int) -> tuple[Array, Array]:
    """The 95% interval that each count from 0 to n gives."""
    k = np.arange(n + 1)
    if method == "Clopper–Pearson":
        lows = np.concatenate([[0], stats.qbeta(0.025, k[1:], n - k[1:] + 1)])
        return lows, 1 - lows[::-1]
    extra = Z95**2 if method == "Wilson" else 0
    centre = (k + extra / 2) / (n + extra)
    margin = Z95 * np.sqrt(k * (n - k) / n + extra / 4) / (n + extra)
    return centre - margin, centre + margin


def coverage_at(chance: Array, method: str, n: int) -> Array:
    """The counts whose intervals hold `chance` form a run, so their probability is a gap between tails."""
    lows, highs = proportion_intervals(method, n)

    def at_least(k: Array) -> Array:
        return np.where(k == 0, 1, np.where(k > n, 0, stats.betai(k, n - k + 1, chance)))

    # Wald's upper ends pass 1 and come back, which matters to no chance below 1.
    first = np.searchsorted(np.minimum(highs, 1), chance)
    covered: Array = at_least(first) - at_least(np.searchsorted(np.maximum(lows, 0), chance, side="right"))
    return covered


@ldk.figure(
    method=ldk.select(["Wald", "Wilson", "Clopper–Pearson"], label="Interval"),
    n=ldk.slider([10, 20, 30, 50, 100], value=30, label="Trials $n$"),
)
def exact_coverage(method: str, n: int) -> Chart:
    """The true coverage of a 95% interval for a proportion: a sawtooth, far too low for Wald's near 0."""
    chance = stats.seq(0.001, 0.5, 500)
    rare, even = coverage_at(np.array([0.05, 0.5]), method, n)
    chart, p = ldk.single(
        *SIZE, xdom=(0, 0.5), ydom=(0.7, 1), yfmt=".0%", xlab="true proportion $p$", ylab="coverage"
    )
    p.vline(0.05, **GUIDE)
    p.hline(0.95, **TRUTH)
    p.path(chance, coverage_at(chance, method, n), stroke=NAIVE if method == "Wald" else SOUND)
    headers(
        p,
        f"covers {rare:.1%} at p = 0.05 and {even:.1%} at p = 0.5",
        "the promise is 95%; the axis starts at 70%",
    )
    return chart
