"""Frequency, mass, density, and the summaries of a distribution."""

import numpy as np
from drawing import GUIDE, POSTERIOR, PRIOR, SIZE, TEXT, Array, beta_curve, density_plot, headers, solid

import ldk
from ldk import C, fmt, stats
from ldk.plot import Chart

LONG_RUN = 500
LARGEST_SHAPE = 20


@ldk.table
def uniforms(seed: int) -> Array:
    """Rounded down to the slider's step, which decides every comparison with it the same way."""
    return np.floor(stats.rng(seed)(LONG_RUN) * 100)


@ldk.figure(
    theta=ldk.slider(0.05, 0.95, step=0.01, value=0.5, label="Chance of heads"),
    seed=ldk.slider(1, 20, step=1, value=1, label="Run"),
)
def long_run(theta: float, seed: int) -> Chart:
    """The running share of heads swings widely over the first flips, and settles near the coin's chance."""
    flips = np.arange(1, LONG_RUN + 1)
    share = np.cumsum(uniforms(seed) < np.round(100 * theta)) / flips
    chart, p = ldk.single(
        *SIZE, xdom=(1, LONG_RUN), xlog=True, ydom=(0, 1), xlab="flips", ylab="share of heads"
    )
    p.hline(theta, **GUIDE)
    p.path(flips, share, stroke=POSTERIOR, stroke_width=3)
    p.header(
        f"{fmt(share[9], 1)} after 10 flips, {fmt(share[99])} after 100, {fmt(share[-1], 3)} after {LONG_RUN}"
    )
    return chart


@ldk.figure(
    sd=ldk.slider(0.1, 0.5, step=0.01, value=0.25, label="Sd in minutes"),
    bins=ldk.slider([4, 8, 16, 32, 64], value=16, label="Bins"),
)
def mass_and_density(sd: float, bins: int) -> Chart:
    """Narrower bins each hold less probability, while probability per unit width approaches the density."""
    edges = np.linspace(2, 6, bins + 1)
    mass = np.diff(stats.pnorm(edges, 4, sd))
    width = 4 / bins

    chart = ldk.chart(*SIZE)
    left = chart.panel(w=SIZE[0] / 2, xdom=(2, 6), ydom=(0, 0.5), xlab="minutes", ylab="probability", nx=4)
    left.bar(edges[:-1], edges[1:], 0, mass, fill=PRIOR, stroke="white")
    headers(left, "mass", f"the tallest bar is {fmt(mass.max(), 3)}", PRIOR)

    right = chart.panel(
        left=SIZE[0] / 2, xdom=(2, 6), xlab="minutes", ylab="probability per minute", nx=4, ny=4
    )
    right.bar(edges[:-1], edges[1:], 0, mass / width, fill=ldk.alpha(POSTERIOR, 0.3), stroke="white")
    minutes = np.linspace(2, 6, 241)
    right.path(minutes, stats.dnorm(minutes, 4, sd), stroke=POSTERIOR, stroke_width=3)
    headers(right, "density", f"the curve peaks at {fmt(stats.dnorm(4, 4, sd))}", POSTERIOR)
    return chart


@ldk.table
def beta_intervals(mass: float) -> Array:
    """The ends and width of the highest-density, then of the equal-tailed interval, by a − 1 and b − 2."""
    a, b = np.ogrid[1 : LARGEST_SHAPE + 1, 2 : LARGEST_SHAPE + 1]

    def ends(tail: Array) -> Array:
        quantiles: Array = stats.qbeta(np.stack([tail, tail + mass]), a, b)
        return quantiles

    # Bisect on the probability left out below, until the density is the same at both ends.
    equal = np.full((a.size, b.size), (1 - mass) / 2)
    tail = equal
    for halving in range(1, 25):
        left, right = stats.dbeta(ends(tail), a, b)
        tail = tail + np.sign(right - left) * equal / 2**halving
    # Each is rounded once, to the digits that are printed.
    intervals = [ends(tail), ends(equal)]
    return np.concatenate([[*each.round(3), (each[1] - each[0]).round(2)] for each in intervals])


@ldk.figure(
    a=ldk.slider(1, LARGEST_SHAPE, step=1, value=2, label="Shape $a$"),
    b=ldk.slider(2, LARGEST_SHAPE, step=1, value=10, label="Shape $b$"),
    mass=ldk.select({"50%": 0.5, "80%": 0.8, "95%": 0.95}, value=0.95, label="Probability inside"),
)
def hdi(a: int, b: int, mass: float) -> Chart:
    """For a skewed density, the highest-density interval is shorter than the equal-tailed one."""
    low, high, width, tail_low, tail_high, tail_width = beta_intervals(mass)[:, a - 1, b - 2]
    theta, density = beta_curve(a, b)
    inside = np.clip(theta, low, high)

    chart = ldk.chart(*SIZE)
    upper = chart.panel(h=370, xdom=(0, 1), xticks=[], ylab="density", ny=4)
    upper.fill(inside, stats.dbeta(inside, a, b), fill=ldk.alpha(POSTERIOR, 0.22))
    upper.path(theta, density, stroke=C.ink, stroke_width=3)
    upper.hline(stats.dbeta(high, a, b), **GUIDE)
    headers(
        upper,
        f"Beta({a}, {b}): the HDI is {fmt(width)} wide, the other {fmt(tail_width)}",
        "the HDI is where the density clears the dashed line",
    )

    lower = chart.panel(top=370, xdom=(0, 1), ydom=(0.3, 2.7), yticks=[], xlab="θ", nx=5, font_size=TEXT)
    rows = ((2, "HDI", low, high, POSTERIOR), (1, "equal-tailed", tail_low, tail_high, PRIOR))
    for level, name, start, end, colour in rows:
        label = f"{name} [{fmt(start, 3)}, {fmt(end, 3)}]"
        lower.errorbar(level, start, end, horizontal=True, cap=9, stroke=colour, stroke_width=5, label=label)
    lower.legend()
    return chart


def describe_mode(a: float, b: float) -> str:
    if min(a, b) > 1:
        text = f"mode {fmt((a - 1) / (a + b - 2), 3)}"
    elif a == 1 and b == 1:
        text = "flat, so no single mode"
    elif max(a, b) < 1:
        text = "unbounded at both ends"
    elif min(a, b) < 1:
        text = "unbounded at 0" if a < b else "unbounded at 1"
    else:
        text = "highest at 0" if a < b else "highest at 1"
    return text


@ldk.figure(
    a=ldk.slider(0.5, 30, step=0.5, value=3, label="Imagined heads $a$"),
    b=ldk.slider(0.5, 30, step=0.5, value=5, label="Imagined tails $b$"),
)
def beta_family(a: float, b: float) -> Chart:
    """A beta density. The ratio of its two parameters sets the centre, and their sum the concentration."""
    mean = a / (a + b)
    sd = np.sqrt(mean * (1 - mean) / (1 + a + b))
    theta, density = beta_curve(a, b)
    # A pole has no peak to fit the axis to.
    top = max(4, np.ceil(1.05 * density.max() if min(a, b) >= 1 else 1 / sd))
    chart, p = density_plot("θ", (0, 1), top)
    solid(p, (theta, np.minimum(density, 2 * top)), PRIOR)
    p.vline(mean, **GUIDE)
    headers(p, f"Beta({a:g}, {b:g}): mean {fmt(mean, 3)}, sd {fmt(sd, 3)}", describe_mode(a, b))
    return chart
