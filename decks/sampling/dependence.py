"""Observations that are not independent: series in time, and clusters."""

import numpy as np
from drawing import RINGED, SIZE, TEXT, WIDE, Array, headers

import ldk
from ldk import C, stats
from ldk.plot import Chart
from sampling.shared import NAIVE, SOUND, TRUTH, interval

PERIODS = 200
PAIRED_PERIODS = 100
PROCESSES = {"white noise": 0, "AR(1), ρ = 0.8": 0.8, "random walks": 1}
RUNS = 1000
SCHOOLS = 10


@ldk.figure(rho=ldk.slider(-0.9, 0.95, step=0.01, value=0.8, label=r"Persistence $\rho$"))
def persistence(rho: float) -> Chart:
    """An AR(1) series with unit variance, above its sample and true autocorrelations."""
    y = stats.ar1(PERIODS, rho, stats.rng(4), np.sqrt(1 - rho**2))
    lags, all_lags = np.arange(1, 11), np.arange(1, PERIODS)
    inflation = 1 + 2 * stats.sum((1 - all_lags / PERIODS) * rho**all_lags)

    chart = ldk.chart(*SIZE)
    upper = chart.panel(h=310, xdom=(0, PERIODS), ydom=(-4, 4), xlab="time", ylab="$y$", ny=4)
    upper.hline(0, **TRUTH)
    upper.path(np.arange(1, PERIODS + 1), y, stroke=SOUND, stroke_width=2.2)
    headers(
        upper,
        f"{PERIODS} periods are worth {PERIODS / inflation:,.0f} independent draws",
        f"the standard error of their mean is {np.sqrt(inflation):.2f} times σ/√n",
    )
    lower = chart.panel(
        top=310, ydom=(-1, 1), xticks=lags, xlab="lag", ylab="correlation", ny=2, font_size=TEXT
    )
    seen = [stats.corr(y[:-lag], y[lag:]) for lag in lags]
    lower.bars(lags, seen, fill=ldk.alpha(SOUND, 0.5), label="this series")
    lower.dot(lags, rho**lags, 6, fill=C.pink, label="in theory", **RINGED)
    lower.legend()
    return chart


def series(rho: float, n: int, seed: int, runs: int) -> Array:
    u = stats.rng(seed)
    rows: Array = stats.random_walk(n, u, runs=runs) if rho == 1 else stats.ar1(n, rho, u, runs=runs)
    return rows


@ldk.figure(
    seed=ldk.slider(1, 10, value=1, label="Another pair", play=True),
    changes=ldk.toggle(value=False, label="Regress the changes"),
)
def spurious(seed: int, changes: bool) -> Chart:
    """Two unrelated random walks, and the convincing regression of one on the other."""
    pair = series(1, PAIRED_PERIODS, seed, 2)
    x, y = np.diff(pair, prepend=0) if changes else pair
    fit, prefix = stats.ols(x, y), "Δ" if changes else ""
    significant = abs(fit.t) > stats.qt(0.975, fit.n - 2)

    chart = ldk.chart(*SIZE)
    upper = chart.panel(h=240, xdom=(0, fit.n), xlab="time", ylab="level", ny=3, font_size=TEXT)
    for walk, name, colour in zip(pair, "xy", (C.green, SOUND), strict=True):
        upper.path(np.arange(1, fit.n + 1), walk, stroke=colour, stroke_width=2.5, label=f"${name}$")
    upper.legend()
    lower = chart.panel(top=240, xlab=f"{prefix}$x$", ylab=f"{prefix}$y$", ny=4)
    ends = np.array([x.min(), x.max()])
    lower.dot(x, y, 4, fill=ldk.alpha(C.ink, 0.6))
    lower.path(ends, fit.a + fit.b * ends, stroke=C.pink, stroke_width=3.5)
    lower.header(
        f"t = {ldk.fmt(fit.t, 1)}, robust t = {ldk.fmt(fit.t_r, 1)}, R² = {fit.r2:.2f}: "
        + ("“significant”" if significant else "not significant"),
        fill=C.pink if significant else C.ink,
    )
    return chart


@ldk.figure
def spurious_rates() -> Chart:
    """False alarms against the length of two unrelated series. For random walks they rise towards 100%."""
    lengths = [10, 20, 50, 100, 200, 500]
    chart, p = ldk.single(
        WIDE,
        430,
        xlog=True,
        xdom=(9, 1500),
        xticks=lengths,
        ydom=(0, 1),
        yfmt=".0%",
        xlab="length of the series",
        ylab="“significant” at 5%",
    )
    for (name, rho), colour in zip(PROCESSES.items(), (SOUND, NAIVE, C.pink), strict=True):
        x, y = np.split(series(rho, lengths[-1], 1, 2 * RUNS), 2)
        rates = [stats.mean(abs(stats.ols(x[:, :n], y[:, :n]).t) > stats.qt(0.975, n - 2)) for n in lengths]
        p.path(lengths, rates, stroke=colour, stroke_width=3.5)
        p.dot(lengths, rates, 6, fill=colour, **RINGED)
        p.text(lengths[-1], rates[-1], f"{name}: {rates[-1]:.0%}", dx=16, dy=7, fill=colour, weight="bold")
    return chart


@ldk.figure(
    rho=ldk.slider(0, 0.9, step=0.01, value=0.2, label=r"Correlation $\rho$"),
    pupils=ldk.slider([5, 10, 25, 40], value=25, label="School size $m$"),
)
def clusters(rho: float, pupils: int) -> Chart:
    """Scores from ten schools, above intervals for their mean that count the pupils or the schools."""
    n = SCHOOLS * pupils
    scores = stats.clustered(SCHOOLS, pupils, rho, stats.rng(3))
    school, school_means = np.arange(1, SCHOOLS + 1), stats.mean(scores.reshape(SCHOOLS, pupils))
    design_effect = 1 + (pupils - 1) * rho

    chart = ldk.chart(*SIZE)
    upper = chart.panel(
        h=380, xdom=(0.5, SCHOOLS + 0.5), xticks=school, ydom=(-4, 4), xlab="school", ylab="score", ny=4
    )
    upper.dot(
        (school[:, None] + stats.seq(-0.25, 0.25, pupils)).ravel(), scores, 3, fill=ldk.alpha(C.ink, 0.45)
    )
    upper.seg(school - 0.35, school_means, school + 0.35, school_means, stroke=SOUND, stroke_width=4)
    upper.header(f"design effect {design_effect:.2f}: {n} pupils are worth {n / design_effect:.0f}")

    lower = chart.panel(top=380, xdom=(-1.5, 1.5), font_size=TEXT, xlab="95% interval for the mean")
    mean = stats.mean(scores)
    for name, units, colour in (("by pupil", scores, NAIVE), ("by school", school_means, SOUND)):
        margin = stats.qt(0.975, len(units) - 1) * stats.sd(units) / np.sqrt(len(units))
        interval(lower, name, mean, mean - margin, mean + margin, colour)
    lower.vline(0, **TRUTH)
    return chart
