"""How a normal prior and a horseshoe prior pull an estimate towards their centre."""

import numpy as np
from drawing import (
    GUIDE,
    LIKELIHOOD,
    POSTERIOR,
    PRIOR,
    RINGED,
    SIZE,
    TEXT,
    WIDE,
    Array,
    Parts,
    beta_curve,
    dashed,
    density_plot,
    headers,
    normal_curve,
    solid,
)

import ldk
from ldk import C, fmt, stats
from ldk.plot import Chart

NORMAL, LASSO, HORSESHOE = C.blue, C.orange, C.pink

# The half-Cauchy local scale λ as a quadrature rule. In log λ the integrands are smooth and die out
# at both ends, so even steps converge very fast.
STEP = 0.25
LOCAL_SCALES = np.exp(np.arange(-18, 14, STEP))
SCALE_WEIGHTS = 2 / np.pi * LOCAL_SCALES / (1 + LOCAL_SCALES**2) * STEP

ESTIMATES = np.linspace(0, 8, 65)
# Finest beside the pole at zero, and never on it.
DISTANCES = np.concatenate([np.geomspace(0.001, 0.5, 20, endpoint=False), np.linspace(0.5, 12, 116)])


@ldk.figure(
    mu0=ldk.slider(-3, 3, step=0.05, value=0, label=r"Prior mean $\mu_0$"),
    tau=ldk.slider(0.1, 3, step=0.02, value=0.5, label=r"Prior sd $\tau_0$"),
    xbar=ldk.slider(-3, 3, step=0.05, value=1.6, label=r"Sample mean $\bar x$"),
    n=ldk.slider(1, 200, step=1, value=10, label="Observations $n$"),
)
def shrinkage(mu0: float, tau: float, xbar: float, n: int) -> Parts:
    """A normal posterior lies between the prior and the likelihood, and is narrower than either."""
    prior_precision = 1 / tau**2
    precision = prior_precision + n
    weight = prior_precision / precision
    mean = weight * mu0 + (1 - weight) * xbar
    sd, se = precision**-0.5, n**-0.5

    reach = max(4, np.ceil(abs(mean) + 3.3 * sd), np.ceil(abs(xbar) + 3.3 * se))
    chart, p = density_plot("θ", (-reach, reach))
    dashed(p, normal_curve(mu0, tau), PRIOR, f"prior N({fmt(mu0)}, {fmt(tau)}²)")
    dashed(p, normal_curve(xbar, se), LIKELIHOOD, f"likelihood: x̄ = {fmt(xbar)}, se {fmt(se, 3)}")
    solid(p, normal_curve(mean, sd), POSTERIOR, f"posterior: mean {fmt(mean, 3)}, sd {fmt(sd, 3)}")
    for centre, colour in ((mu0, PRIOR), (mean, POSTERIOR)):
        p.dot(centre, 0, 7, fill=colour, **RINGED)
    p.dot(xbar, 0, 7, fill=LIKELIHOOD, drag="xbar", **RINGED)
    p.legend(rows=2)
    headers(
        p,
        f"weight on the prior w = {fmt(weight, 3)}, on the data {fmt(1 - weight, 3)}",
        f"posterior precision {fmt(precision)} = {fmt(prior_precision)} (prior) + {fmt(n)} (data)",
    )
    return {
        "chart": chart,
        "precision": fmt(prior_precision),
        "w": fmt(weight, 3),
        "rest": fmt(1 - weight, 3),
        "mean": fmt(mean, 3),
        "way": f"{weight:.0%}",
    }


def mirrored(half: Array, sign: int = 1) -> Array:
    return np.concatenate([sign * half[::-1], half])


def horseshoe_density(theta: Array, tau: float) -> Array:
    density: Array = stats.dnorm(theta[:, None], 0, tau * LOCAL_SCALES) @ SCALE_WEIGHTS
    return density


def horseshoe_fit(y: Array | float, tau: float) -> tuple[Array, Array]:
    """The marginal density of y ~ N(θ, 1), and the share of y that the posterior mean keeps."""
    variance = 1 + (tau * LOCAL_SCALES) ** 2
    joint = SCALE_WEIGHTS * stats.dnorm(y, 0, np.sqrt(variance))
    marginal = joint.sum(axis=-1)
    return marginal, 1 - (joint / variance).sum(axis=-1) / marginal


@ldk.table
def horseshoe_curves(tau: float) -> tuple[Array, Array]:
    """The posterior mean at ESTIMATES and the log prior at DISTANCES, as exactly as a screen can show."""
    _, kept = horseshoe_fit(ESTIMATES[:, None], tau)
    return np.round(kept * ESTIMATES, 3), np.round(np.log(horseshoe_density(DISTANCES, tau)), 4)


@ldk.figure
def horseshoe_prior() -> Chart:
    """Against normal and Laplace priors, the horseshoe has a pole at zero and far heavier tails.

    Its shrinkage factor has a U-shaped density.
    """
    height, split, width = 440, 450, (WIDE - 450) / 2
    chart = ldk.chart(WIDE, height)
    centre = chart.panel(w=split, xdom=(-3, 3), ydom=(0, 1.2), xlab="θ", ylab="prior density", ny=3)
    tail = chart.panel(
        left=split, w=width, xdom=(2, 10), ydom=(-7, 0), xlab="θ", ylab="log₁₀ density", nx=4, font_size=TEXT
    )
    priors = {
        ("normal (ridge)", NORMAL): stats.dnorm(DISTANCES),
        ("Laplace (lasso)", LASSO): stats.dexp(DISTANCES, np.sqrt(2)) / 2,
        ("horseshoe", HORSESHOE): horseshoe_density(DISTANCES, 1),
    }
    for ((name, colour), density), level in zip(priors.items(), (0.42, 0.72, 1.05), strict=True):
        centre.path(mirrored(DISTANCES, -1), mirrored(density), stroke=colour, stroke_width=3)
        centre.text(0.55, level, name, fill=colour)
        tail.path(DISTANCES, np.log10(density), stroke=colour, stroke_width=3)
    centre.header("centre: unbounded at 0")
    tail.header("tails: much heavier")

    factor = chart.panel(
        left=split + width,
        w=width,
        xdom=(0, 1),
        ydom=(0, 3.5),
        xlab="shrinkage factor κ",
        yticks=[],
        nx=2,
        font_size=TEXT,
    )
    solid(factor, beta_curve(0.5, 0.5), HORSESHOE)
    factor.seg(0.5, 0, 0.5, 1.7, stroke=NORMAL, stroke_width=3)
    factor.text(0.5, 1.9, "normal: κ is fixed", fill=NORMAL, anchor="middle")
    factor.text(0.05, 3.1, "keep", fill=C.grey)
    factor.text(0.95, 3.1, "shrink to 0", fill=C.grey, anchor="end")
    factor.header("κ ~ Beta(½, ½) at τ = 1")
    return chart


@ldk.figure(
    y=ldk.slider(-8, 8, step=0.1, value=1.2, label="Estimate $y$"),
    tau=ldk.slider(0.05, 2, step=0.05, value=0.3, label=r"Horseshoe scale $\tau$"),
    sd=ldk.slider(0.2, 3, step=0.05, value=1, label="Normal prior sd"),
    publish=["LOCAL_SCALES", "SCALE_WEIGHTS"],
)
def horseshoe(y: float, tau: float, sd: float) -> Chart:
    """A normal prior keeps a fixed share of any estimate. The horseshoe erases only the small ones."""
    normal_kept = sd**2 / (1 + sd**2)
    marginal, kept = horseshoe_fit(y, tau)
    means, log_prior = horseshoe_curves(tau)

    chart = ldk.chart(*SIZE)
    left = chart.panel(w=440, xdom=(-8, 8), ydom=(-8, 8), xlab="estimate y", ylab="posterior mean", ny=4)
    ends = np.array([-8, 8])
    left.path(ends, ends, label="no shrinkage", **GUIDE)
    left.path(ends, normal_kept * ends, stroke=NORMAL, stroke_width=3, label="normal prior")
    left.path(
        mirrored(ESTIMATES, -1), mirrored(means, -1), stroke=HORSESHOE, stroke_width=3.5, label="horseshoe"
    )
    left.dot(y, normal_kept * y, 8, fill=NORMAL, **RINGED)
    left.dot(y, kept * y, 8, fill=HORSESHOE, drag="y", **RINGED)
    left.legend(corner="topleft")
    shares = f"keeps {fmt(100 * normal_kept, 0)}% (normal), {fmt(100 * kept, 0)}% (horseshoe)"
    headers(
        left,
        f"normal {fmt(normal_kept * y)}, horseshoe {fmt(kept * y)}",
        shares if y != 0 else "at y = 0 there is nothing to shrink",
    )

    theta = mirrored(DISTANCES, -1)
    normal = normal_curve(normal_kept * y, np.sqrt(normal_kept))
    top = 1.25 * max(normal[1].max(), 0.6)
    right = chart.panel(
        left=440,
        w=SIZE[0] - 440,
        xdom=(min(y, 0) - 4, max(y, 0) + 4),
        ydom=(0, top),
        xlab="θ",
        nx=4,
        ny=4,
        font_size=TEXT,
    )
    right.vline(y, **GUIDE)
    solid(right, normal, NORMAL)
    solid(right, (theta, stats.dnorm(y, theta) * np.exp(mirrored(log_prior)) / marginal), HORSESHOE)
    headers(right, f"posteriors at y = {fmt(y, 1)}", "horseshoe: unbounded at 0")
    return chart
