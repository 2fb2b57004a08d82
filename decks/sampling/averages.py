"""The law of large numbers and the central limit theorem."""

import numpy as np
from drawing import DASHED, RINGED, SIZE, TEXT, WIDE, Array, headers

import ldk
from ldk import C, stats
from ldk.plot import Chart
from sampling.shared import MOMENTS, NAIVE, SOUND, TRUTH, Z95, draw

POPULATION = ldk.select(
    ["uniform", "exponential", "squared normal", "Cauchy"], value="exponential", label="Population"
)
SIZES = [1, 2, 3, 5, 10, 30, 100]
RUNS = 5000


@ldk.figure
def populations() -> Chart:
    """Four densities: the flat uniform, the skewed exponential and squared normal, and the Cauchy."""
    unit, right, line = stats.seq(-0.2, 1.2, 281), stats.seq(0.004, 4, 200), stats.seq(-6, 6, 161)
    shapes = {
        "uniform": (unit, stats.dunif(unit, 0, 1), stats.punif(0.5, 0, 1)),
        "exponential": (right, stats.dexp(right, 1), stats.pexp(1, 1)),
        "squared normal": (right, stats.dchisq1(right), 1 - stats.erfc(np.sqrt(0.5))),
        "Cauchy": (line, stats.dcauchy(line), None),
    }
    chart, width = ldk.chart(WIDE, 430), WIDE / 4
    for column, (name, (x, density, below)) in enumerate(shapes.items()):
        xdom = round(x[0], 1), x[-1]
        p = chart.panel(left=column * width, w=width, xdom=xdom, ydom=(0, 1.25), ny=3, font_size=TEXT)
        p.fill(x, density, fill=ldk.alpha(SOUND, 0.2))
        p.path(x, density, stroke=SOUND)
        if below is not None:
            p.vline(MOMENTS[name][0], **TRUTH)
        headers(p, name, "no mean at all" if below is None else f"{below:.0%} below the mean")
    return chart


@ldk.figure(population=POPULATION, seed=ldk.slider(1, 5, value=1, label="New samples"))
def running_mean(population: str, seed: int) -> Chart:
    """Running means of four samples. They settle inside a narrowing band, unless the data are Cauchy."""
    n = np.unique(np.geomspace(10, 10_000, 150).round().astype(int))
    means = stats.cumsum(draw(population, 4, n[-1], seed))[:, n - 1] / n
    worst = np.abs(means[:, -1]).max()
    settles = population in MOMENTS
    reach = 1 if settles else 8
    chart, p = ldk.single(
        *SIZE,
        xlog=True,
        xdom=(10, 10_000),
        ydom=(-reach, reach),
        xlab="observations so far, $n$",
        ylab=r"$(\bar x - \mu) / \sigma$" if settles else r"$\bar x$",
    )
    if settles:
        p.band(n, -2 / np.sqrt(n), 2 / np.sqrt(n), fill=ldk.alpha(C.grey, 0.16))
        headers(p, f"after 10,000 draws the worst is off by {worst:.3f} σ", "shaded: two standard errors")
    else:
        headers(
            p,
            f"after 10,000 draws one is still {worst:.2f} from 0",
            "one wild value can throw a mean off the chart",
        )
    p.hline(0, **TRUTH)
    for path in means:
        p.path(n, path, stroke_width=2.5)
    return chart


@ldk.figure(population=POPULATION, n=ldk.slider(SIZES, value=1, label="Sample size $n$", play=True))
def central_limit(population: str, n: int) -> Chart:
    """A histogram of standardised sample means, which nears the normal curve as the samples grow."""
    settles = population in MOMENTS
    z = stats.mean(draw(population, RUNS, n)) * (np.sqrt(n) if settles else 1)
    bins, x = stats.hist(z, -4, 4, 40), stats.seq(-4, 4, 121)
    chart, p = ldk.single(
        *SIZE,
        xdom=(-4, 4),
        ydom=(0, max(0.6, 1.05 * bins.dens.max())),
        xlab=r"$(\bar x - \mu)$ in standard errors" if settles else r"$\bar x$",
        ylab="density",
    )
    p.bars(bins.mids, bins.dens, width=0.92 * bins.w, fill=ldk.alpha(SOUND, 0.55), label=f"{RUNS:,} means")
    p.path(x, stats.dnorm(x), stroke=C.pink, stroke_width=3.5, label="normal: 2.5% in each tail")
    p.header(f"{stats.mean(z < -Z95):.1%} below −1.96 and {stats.mean(z > Z95):.1%} above 1.96")
    p.legend()
    return chart


def exponential_tail(z: float, n: Array | int) -> Array:
    """A sum of n exponentials is gamma, so the chance of a mean z standard errors too high is known."""
    tail: Array = 1 - stats.gamma_p(n, n + z * np.sqrt(n))
    return tail


@ldk.figure(z=ldk.slider(2, 4, step=0.1, value=3, label="Distance $z$"))
def far_tail(z: float) -> Chart:
    """The exact upper tail of an exponential mean against n. The further out, the slower it turns normal."""
    n = np.unique(np.geomspace(1, 10_000, 40).round())
    promised, at_thirty = stats.pnorm(z, upper=True), exponential_tail(z, 30)
    chart, p = ldk.single(
        *SIZE,
        xlog=True,
        ylog=True,
        xdom=(1, 10_000),
        ydom=(promised / 2, 0.06),
        xticks=stats.log_ticks(1, 10_000),
        xlab="sample size $n$",
        ylab="chance to exceed $z$ standard errors",
    )
    p.path(n, exponential_tail(z, n), stroke=SOUND, stroke_width=3.5, label="exact")
    p.hline(promised, stroke=C.pink, stroke_width=3, stroke_dasharray=DASHED, label="normal")
    p.seg(30, promised, 30, at_thirty, stroke=C.ink)
    p.dot(30, at_thirty, 7, fill=SOUND, **RINGED)
    p.header(f"at $n = 30$ the tail is {at_thirty / promised:.1f} times the normal’s")
    p.legend()
    return chart


@ldk.figure(
    n=ldk.slider(5, 100, value=40, label="Trials $n$"),
    chance=ldk.slider(0.01, 0.5, step=0.01, value=0.03, label="Chance $p$"),
)
def counts(n: int, chance: float) -> Chart:
    """A binomial distribution as bars, with its Poisson and normal approximations and their worst errors."""
    k = np.arange(-1, 81)
    mean, sd = n * chance, np.sqrt(n * chance * (1 - chance))
    binomial, poisson = stats.dbinom(k, n, chance), stats.dpois(k, mean)
    exact = stats.cdf_from_pmf(binomial)
    poisson_error = np.abs(stats.cdf_from_pmf(poisson) - exact).max()
    normal_error = np.abs(stats.pnorm(k + 0.5, mean, sd) - exact).max()

    xdom = max(np.floor(mean - 4 * sd), -1) - 0.5, np.ceil(mean + 4 * sd) + 2.5
    x = mean + sd * stats.seq(-4.5, 4.5, 91)
    chart, p = ldk.single(
        *SIZE, xdom=xdom, ydom=(0, None), xlab="successes $k$", ylab="probability or density"
    )
    p.bars(k, binomial, width=0.85, fill=ldk.alpha(SOUND, 0.45), label="binomial")
    p.step(k, poisson, where="mid", stroke=NAIVE, label="Poisson")
    p.path(x, stats.dnorm(x, mean, sd), stroke=C.pink, label="normal")
    p.header(f"worst error in P(K ≤ k): Poisson {poisson_error:.3f}, normal {normal_error:.3f}")
    p.legend()
    return chart
