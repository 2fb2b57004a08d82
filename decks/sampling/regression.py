"""Classical and robust standard errors when the noise is uneven."""

import numpy as np
from drawing import SIZE, TEXT, Array

import ldk
from ldk import C, stats
from ldk.plot import Chart
from sampling.shared import NAIVE, SOUND, TRUTH, draw, interval

POINTS = 100
SLOPE = 0.5
RUNS = 4000
SIZES = [10, 25, 100]
FANS = [-1, -0.5, 0, 0.5, 1, 2]


def noise_sd(x: Array, fan: float) -> Array:
    """Noise that grows (or with a negative `fan`, fades) away from the centre. Its mean variance is 1."""
    shape = np.exp(fan * np.abs(x))
    scaled: Array = shape / np.sqrt(stats.mean(shape**2))
    return scaled


@ldk.table
def shocks(seed: int) -> Array:
    return stats.rng(seed).normal(POINTS)


@ldk.figure(
    fan=ldk.slider(-2, 2, step=0.05, value=1.5, label=r"Fan $\gamma$"),
    seed=ldk.slider(1, 12, value=2, label="Another sample"),
)
def robust(fan: float, seed: int) -> Chart:
    """A scatter with uneven noise, above the classical, robust and true intervals for its slope."""
    x = stats.seq(-2, 2, POINTS)
    sd = noise_sd(x, fan)
    y = SLOPE * x + sd * shocks(seed)
    fit = stats.ols(x, y)
    true_se = np.sqrt(stats.sum((x * sd) ** 2)) / stats.sum(x**2)

    chart, reach = ldk.chart(*SIZE), max(7, 1.05 * np.abs(y).max())
    upper = chart.panel(h=350, xdom=(-2.05, 2.05), ydom=(-reach, reach), xlab="$x$", ylab="$y$", ny=4)
    upper.band(x, SLOPE * x - 2 * sd, SLOPE * x + 2 * sd, fill=ldk.alpha(C.grey, 0.16))
    upper.dot(x, y, 4, fill=ldk.alpha(C.ink, 0.6))
    upper.path(x, fit.a + fit.b * x, stroke=C.pink, stroke_width=3.5)
    upper.header(f"standard error: classical {fit.se:.3f}, robust {fit.se_r:.3f}, true {true_se:.3f}")

    lower = chart.panel(top=350, xdom=(-0.25, 1.25), font_size=TEXT, xlab="slope ± 2 standard errors")
    rows = ("classical", fit.se, NAIVE), ("robust", fit.se_r, SOUND), ("true", true_se, C.grey)
    for name, se, colour in rows:
        interval(lower, name, fit.b, fit.b - 2 * se, fit.b + 2 * se, colour)
    lower.vline(SLOPE, **TRUTH)
    return chart


@ldk.table
def rejection_rates(n: int) -> Array:
    """How often the classical and the robust 5% test reject a true slope of 0, for each fan."""
    x, noise = stats.seq(-2, 2, n), draw("normal", RUNS, n)
    fits = [stats.ols(x, noise_sd(x, fan) * noise) for fan in FANS]
    rates: Array = stats.mean(np.abs([(fit.t, fit.t_r) for fit in fits]) > stats.qt(0.975, n - 2))
    return rates.T


@ldk.figure(errors=ldk.select(["classical", "robust"], label="Standard errors"))
def false_alarms(errors: str) -> Chart:
    """A heat map of how often a 5% test rejects a true slope, by sample size and unevenness of the noise."""
    rates = np.array([rejection_rates(n)[int(errors == "robust")] for n in SIZES])
    chart, p = ldk.single(*SIZE, xlab=r"fan $\gamma$", ylab="sample size $n$")
    p.heatmap(
        rates,
        [ldk.signed(fan, 1) for fan in FANS],
        [str(n) for n in SIZES],
        colors="diverging",
        zdom=(-0.15, 0.25),
        fmt=".1%",
        colorbar=False,
        stroke="white",
        stroke_width=3,
    )
    p.header(f"false alarms in {RUNS:,} {errors} tests at the 5% level")
    return chart
