"""The figures that the tour places from a module."""

import numpy as np

import ldk
from ldk import C, stats
from ldk.plot import Chart, Panel


@ldk.figure
def marks() -> Chart:
    """Eight small charts, each headed by the marks that it is drawn with."""
    chart = ldk.chart(1152, 440)

    def panel(place: int, names: str) -> Panel:
        row, column = divmod(place, 4)
        p = chart.panel(left=288 * column, top=220 * row, w=288, h=220, font_size=18, nx=3, ny=2)
        p.header(names)
        return p

    u = stats.rng(3)
    x = np.linspace(-4, 4, 81)
    p = panel(0, "path, fill")
    p.fill(x, stats.dnorm(x), color=C.pink)
    p.path(x, stats.dnorm(x), color=C.pink)

    p = panel(1, "band, dot")
    t = np.linspace(0, 10, 21)
    trend = 2.5 + t / 2
    spread = 0.8 + 0.04 * (t - 5) ** 2
    p.band(t, trend - spread, trend + spread)
    p.dot(t, trend + 0.8 * u.normal(21), 4)

    panel(2, "histogram").histogram(u.normal(400), bins=16, range=(-4, 4), color=C.green)
    panel(3, "bars").bars(["A", "B", "C"], [6, 10, 4], color=C.orange)

    p = panel(4, "step, hline")
    k = np.arange(9)
    p.hline(0.5, dash="5,5")
    p.step(k, stats.pbinom(k, 8, 0.5))

    p = panel(5, "errorbar, vline")
    effect, margin = np.array([1.0, 0.4, 0.6]), np.array([1.4, 0.7, 0.4])
    p.vline(0, dash="5,5")
    p.errorbar(["A", "B", "C"], effect - margin, effect + margin, horizontal=True, color=C.orange)

    p = panel(6, "spike, arrow, text")
    p.fill(x, 0.6 * stats.dnorm(x, 0, 1.5), color=C.pink)
    p.spike(0, 0.4, color=C.pink)
    p.arrow(2.8, 0.27, 1.7, 0.11)
    p.text(2.8, 0.27, "slab", dy=-6, anchor="middle")

    grid = np.linspace(-2, 2, 9)
    panel(7, "heatmap").heatmap(grid * grid[:, None], grid, grid, colors="diverging", colorbar=False)
    return chart


@ldk.figure(
    n=ldk.slider(1, 60, value=20, label="Trials"),
    chance=ldk.slider(0.05, 0.95, step=0.05, value=0.2, label="Chance"),
)
def binomial(n: int, chance: float) -> Chart:
    """The chance of each number of successes in n independent trials."""
    k = np.arange(61)
    chart, p = ldk.single(558, 290, xdom=(-1, 61), xlab="successes")
    p.bars(k, stats.dbinom(k, n, chance))
    p.header(f"mean {n * chance:.2f}, sd {np.sqrt(n * chance * (1 - chance)):.2f}")
    return chart


@ldk.figure(answer=ldk.toggle(label="Show the posterior"))
def sketch(answer: bool) -> Chart:
    """A normal prior and an equally wide likelihood. The posterior is midway, and narrower than both."""
    x = np.linspace(-4, 6, 201)
    chart, p = ldk.single(660, 420, xdom=(-4, 6), ydom=(0, 0.6), xlab=r"$\theta$", ylab="density")
    p.path(x, stats.dnorm(x, 0), color=C.blue, dash="8,6", label="prior")
    p.path(x, stats.dnorm(x, 2), color=C.orange, dash="8,6", label="likelihood")
    if answer:
        posterior = stats.dnorm(x, 1, 0.5**0.5)
        p.fill(x, posterior, color=C.pink, label="posterior")
        p.path(x, posterior, color=C.pink, label="posterior")
    p.legend()
    return chart
