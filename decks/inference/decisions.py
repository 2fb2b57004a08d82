"""The best report when too low and too high do not cost the same."""

import numpy as np
from drawing import DASHED, RINGED, SIZE, TEXT, Array, headers

import ldk
from ldk import C, fmt, stats
from ldk.plot import Chart

# The posterior is lognormal, θ = exp(sd · z). The first score stands for θ = 0, the last is the 98.5% point.
SCORES = np.concatenate([[-30], np.linspace(-5, 2.17, 150)])


def expected_loss(z: Array, ratio: float, sd: float) -> Array:
    """For the report exp(sd · z), when a unit too high costs 1 and a unit too low costs `ratio`."""
    report, mean = np.exp(sd * z), np.exp(sd**2 / 2)
    shortfall = mean * stats.pnorm(sd - z) - report * stats.pnorm(-z)
    loss: Array = (ratio + 1) * shortfall + report - mean
    return loss


@ldk.table
def percentile(ratio: float) -> str:
    rank = int(fmt(100 * (ratio / (ratio + 1)), 0))
    suffix = "th" if 10 < rank < 14 else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{suffix}"


@ldk.figure(
    ratio=ldk.slider(0.1, 10, step=0.1, value=4, label="Cost ratio $a/b$"),
    skew=ldk.slider(0.2, 1.4, step=0.02, value=0.8, label=r"Posterior sd of $\log\theta$"),
)
def loss(ratio: float, skew: float) -> Chart:
    """A skewed posterior above its expected loss. Costlier underestimates push the best report upwards."""
    best_score = stats.qnorm(ratio / (ratio + 1))
    best, least = np.exp(skew * best_score), expected_loss(best_score, ratio, skew)
    theta = np.exp(skew * SCORES)
    xdom = 0, theta[-1]

    chart = ldk.chart(*SIZE)
    upper = chart.panel(h=330, xdom=xdom, xticks=[], ylab="posterior", ny=3)
    below = np.minimum(theta, best)
    upper.fill(below, stats.dlnorm(below, 0, skew), fill=ldk.alpha(C.blue, 0.2))
    upper.path(theta, stats.dlnorm(theta, 0, skew), stroke=C.blue, stroke_width=3.5)
    centres = {"mode": (-(skew**2), C.blue), "median": (0, C.grey), "mean": (skew**2 / 2, C.green)}
    for name, (log_centre, colour) in centres.items():
        centre = np.exp(log_centre)
        upper.vline(
            centre, stroke=colour, stroke_width=2, stroke_dasharray=DASHED, label=f"{name} {fmt(centre)}"
        )
    upper.vline(best, stroke=C.pink, stroke_width=4, label=f"best report {fmt(best)}")
    upper.legend()
    headers(
        upper,
        f"too low costs {fmt(ratio, 1)}× as much → report the {percentile(ratio)} percentile",
        f"its expected loss, {fmt(least, 3)}, is the least possible",
    )

    lower = chart.panel(
        top=330, h=SIZE[1] - 330, xdom=xdom, xlab="θ, and the report d", ylab="loss", ny=3, font_size=TEXT
    )
    lower.path(theta, expected_loss(SCORES, ratio, skew), stroke=C.orange, stroke_width=3.5)
    lower.vline(best, stroke=C.pink, stroke_width=4)
    lower.dot(best, least, 8, fill=C.pink, **RINGED)
    return chart
