"""A credible interval for a proportion beside two confidence intervals."""

import numpy as np
from drawing import GUIDE, POSTERIOR, SIZE, TEXT, Array, Parts, beta_curve, headers

import ldk
from ldk import C, fmt, stats

PRIORS = {"flat": (1, 1), "jeff": (0.5, 0.5), "scept": (2, 18)}
MOST_SUCCESSES = 40
CRITICAL = stats.qnorm(0.975)


@ldk.table
def credible_intervals(prior: str, n: int) -> Array:
    """The lower and the upper ends of the equal-tailed 95% interval, for each number of successes."""
    a, b = PRIORS[prior]
    k = np.minimum(np.arange(MOST_SUCCESSES + 1), n)
    ends: Array = stats.qbeta([[0.025], [0.975]], a + k, b + n - k)
    return np.round(ends, 3)


def wald(share: float, n: int) -> tuple[float, float]:
    margin = CRITICAL * np.sqrt(share * (1 - share) / n)
    return share - margin, share + margin


def wilson(share: float, n: int) -> tuple[float, float]:
    pull = CRITICAL**2 / n
    margin = np.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return (share + pull / 2 - margin) / (1 + pull), (share + pull / 2 + margin) / (1 + pull)


def wald_verdict(low: float, high: float) -> str:
    if low == high:
        verdict = "Wald collapses to a point"
    elif low < 0:
        verdict = "Wald reaches below 0"
    elif high > 1:
        verdict = "Wald reaches above 1"
    else:
        verdict = "all three lie in [0, 1]"
    return verdict


@ldk.figure(
    n=ldk.slider(5, 200, step=1, value=20, label="Observations $n$"),
    k=ldk.slider(0, MOST_SUCCESSES, step=1, value=1, label="Successes $k$"),
    prior=ldk.select(
        {"Uniform: Beta(1, 1)": "flat", "Jeffreys: Beta(½, ½)": "jeff", "Sceptical: Beta(2, 18)": "scept"},
        value="flat",
        label="Prior",
    ),
)
def intervals(n: int, k: int, prior: str) -> Parts:
    """A beta posterior and its 95% credible interval, above the Wilson and Wald confidence intervals."""
    used = min(k, n)
    share = used / n
    a, b = PRIORS[prior][0] + used, PRIORS[prior][1] + n - used
    mean = a / (a + b)
    ends = credible_intervals(prior, n)
    lows, highs = np.array([(ends[0, k], ends[1, k]), wilson(share, n), wald(share, n)]).T
    pad = 0.16 * (highs.max() - lows.min())
    xdom = lows.min() - pad, highs.max() + 1.5 * pad

    # At a pole the density has no peak to fit the axis to.
    unbounded = min(a, b) < 1
    mode = np.clip((a - 1) / (a + b - 2), 0, 1)
    top = 5 * stats.dbeta(mean, a, b) if unbounded else 1.05 * stats.dbeta(mode, a, b)

    chart = ldk.chart(*SIZE)
    upper = chart.panel(h=350, xdom=xdom, ydom=(0, top), xticks=[], ylab="posterior density")
    theta, density = beta_curve(a, b)
    inside = np.clip(theta, lows[0], highs[0])
    upper.fill(inside, np.minimum(stats.dbeta(inside, a, b), 2 * top), fill=ldk.alpha(POSTERIOR, 0.22))
    upper.path(theta, np.minimum(density, 2 * top), stroke=POSTERIOR, stroke_width=3.5)
    capped = " (k is capped at n)" if k > n else ""
    pole = f"; density unbounded at {fmt(share, 0)}" if unbounded else ""
    headers(
        upper,
        f"{used} of {n}{capped}: {wald_verdict(lows[2], highs[2])}",
        f"posterior mean {fmt(mean, 3)}, k/n = {fmt(share, 3)}{pole}",
    )

    lower = chart.panel(
        top=350,
        h=SIZE[1] - 350,
        font_size=TEXT,
        xdom=xdom,
        ydom=(0.4, 3.6),
        xlab="θ",
        yticks={3: "credible", 2: "Wilson", 1: "Wald"},
    )
    for p in (upper, lower):
        p.vline(np.array([0, 1]), **GUIDE)
    names = {"equal-tailed": POSTERIOR, "Wilson": C.blue, "Wald": C.orange}
    for row, (name, colour) in enumerate(names.items()):
        low, high, level = lows[row], highs[row], 3 - row
        label = f"{name} [{fmt(low, 3)}, {fmt(high, 3)}]"
        lower.errorbar(level, low, high, horizontal=True, cap=9, stroke=colour, stroke_width=5, label=label)
    lower.legend()
    return {
        "chart": chart,
        "sample": f"{used} of {n}",
        "share": fmt(share, 3),
        "rest": fmt(1 - share, 3),
        "margin": fmt(highs[2] - share, 3),
        "low": fmt(lows[0], 3),
        "high": fmt(highs[0], 3),
    }
