"""Spike-and-slab priors: one coefficient, then a regression with eight candidates."""

import numpy as np
from drawing import (
    DASHED,
    GUIDE,
    POSTERIOR,
    PRIOR,
    RINGED,
    SIZE,
    TEXT,
    Array,
    Parts,
    dashed,
    headers,
    normal_curve,
    solid,
)

import ldk
from inference.model_space import CANDIDATES, MODEL_NAMES, PRIOR_STEP, SAMPLE_SIZES, SHOWN_MODELS, summary
from ldk import C, fmt, stats
from ldk.plot import Chart


@ldk.figure
def spike_slab() -> Chart:
    """A prior with half of its probability in a spike at exactly zero, and half in a wide normal slab."""
    pi, c1 = 0.5, 1.5
    chart, p = ldk.single(
        560, 440, xdom=(-4.5, 4.5), ydom=(0, 0.6), xlab="β", ylab="density, or probability", ny=3
    )
    beta, density = normal_curve(0, c1)
    solid(p, (beta, pi * density), C.orange)
    p.spike(0, 1 - pi, stroke=C.blue)
    p.text(0.35, 1 - pi - 0.03, f"spike: 1 − π = {1 - pi}", fill=C.blue)
    p.text(0.7, 0.15, f"slab: π · N(0, {c1}²)", fill=C.orange)
    headers(p, f"π = {pi}: in or out at even odds", "the arrow is a probability, the curve a density")
    return chart


def log_bayes_factor(t: Array | float, c1: float) -> Array:
    """Slab against spike, for an estimate with standard error 1."""
    log_factor: Array = (t**2 * c1**2 / (1 + c1**2) - np.log1p(c1**2)) / 2
    return log_factor


def inclusion_probability(t: Array | float, c1: float, pi: float) -> Array:
    return 1 / (1 + (1 - pi) / pi * np.exp(-log_bayes_factor(t, c1)))


def as_odds(ratio: Array) -> str:
    text: str = f"{ratio:.1e}".replace("e+0", "e+") if ratio >= 100 else fmt(ratio)
    return text


@ldk.figure(
    t=ldk.slider(0, 6, step=0.05, value=2, label=r"Estimate $\hat\beta = t$"),
    c1=ldk.slider(0.5, 10, step=0.1, value=3, label="Slab sd $c_1$"),
    pi=ldk.slider(0.05, 0.95, step=0.01, value=0.5, label=r"Prior inclusion $\pi$"),
)
def inclusion(t: float, c1: float, pi: float) -> Parts:
    """As the t-statistic grows, posterior probability drains from the spike at zero into the slab."""
    pip = inclusion_probability(t, c1, pi)
    factor = np.exp(log_bayes_factor(t, c1))
    kept = c1**2 / (1 + c1**2)

    chart = ldk.chart(*SIZE)
    left = chart.panel(w=470, xdom=(-4, 10), ydom=(0, 1.05), xlab="β", ylab="density, or probability")
    left.vline(t, **GUIDE)
    beta, prior = normal_curve(0, c1)
    dashed(left, (beta, pi * prior), PRIOR, f"prior: spike {fmt(1 - pi)}, slab N(0, {c1:g}²)")
    beta, posterior = normal_curve(kept * t, np.sqrt(kept))
    solid(left, (beta, pip * posterior), POSTERIOR, f"posterior: spike {fmt(1 - pip)}, slab {fmt(pip)}")
    left.spike(0, 1 - pi, stroke=ldk.alpha(PRIOR, 0.45), stroke_width=10, head=14)
    left.spike(0, 1 - pip, stroke=POSTERIOR)
    left.legend()
    headers(left, f"Bayes factor, slab to spike: {as_odds(factor)}", "arrows are the probability of β = 0")

    right = chart.panel(
        left=470, w=SIZE[0] - 470, xdom=(0, 6), ydom=(0, 1.05), xlab="t-statistic", ylab="PIP", font_size=TEXT
    )
    right.hline(0.5, label="PIP = ½", **GUIDE)
    right.vline(1.96, stroke=C.orange, stroke_dasharray=DASHED, label="t = 1.96, p = 0.05")
    grid = np.linspace(0, 6, 121)
    right.path(grid, inclusion_probability(grid, c1, pi), stroke=C.ink, stroke_width=3)
    right.dot(t, pip, 9, fill=POSTERIOR, drag="t", **RINGED)
    right.legend(rows=2)
    headers(right, f"PIP = {fmt(pip, 3)}", "in the median model" if pip > 0.5 else "not in the median model")
    return {
        "chart": chart,
        "rest": fmt(1 - pi),
        "factor": as_odds(factor),
        "odds": as_odds(pi / (1 - pi) * factor),
        "favoured": "slab" if factor > 1 else "spike",
    }


@ldk.figure(
    n=ldk.slider(20, 500, step=10, value=80, label="Observations $n$"),
    pi=ldk.slider(0.05, 0.95, step=PRIOR_STEP, value=0.5, label=r"Prior inclusion $\pi$"),
    seed=ldk.slider(1, 30, step=1, value=5, label="Data set"),
    publish=["BITS", "COEFFICIENTS", "INCLUDED", "MODEL_NAMES", "MODEL_SIZES"],
)
def regressors(n: int, pi: float, seed: int) -> Chart:
    """Posterior inclusion probabilities of eight candidate regressors, and the eight most probable models."""
    row = np.searchsorted(SAMPLE_SIZES, n)
    significant, medians, pips, best, probabilities = (each[..., row] for each in summary(seed))
    column = round(pi / PRIOR_STEP) - 1
    pip, probability = pips[:, column], probabilities[:, column]

    chart = ldk.chart(*SIZE)
    x = np.arange(1, CANDIDATES + 1)
    bars = chart.panel(
        w=470,
        xdom=(0.4, CANDIDATES + 0.6),
        ydom=(0, 1.1),
        xticks={j: f"x{j}" for j in range(1, CANDIDATES + 1)},
        ylab="inclusion probability",
    )
    groups = {
        "β ≠ 0": (slice(3), C.green),
        "proxy of x1": (slice(3, 4), C.orange),
        "noise": (slice(4, 8), C.axis),
    }
    for name, (part, colour) in groups.items():
        bars.bar(x[part] - 0.36, x[part] + 0.36, 0, pip[part], fill=colour, label=name)
    bars.hline(0.5, **GUIDE)
    bars.text(x, np.where(significant, pip + 0.02, np.nan), "★", fill=POSTERIOR, size=24, anchor="middle")
    bars.legend()
    headers(
        bars,
        f"median model {MODEL_NAMES[medians[column]]}",
        f"n = {n}, π = {fmt(pi)}; ★ |t| > {fmt(stats.qt(0.975, n - CANDIDATES - 1))} in OLS",
    )

    ranking = chart.panel(
        left=470,
        w=SIZE[0] - 470,
        xdom=(0, 1),
        ydom=(0.4, SHOWN_MODELS + 0.6),
        axes=False,
        font_size=TEXT,
        margin={"l": 16, "r": 4},
    )
    rows = np.arange(SHOWN_MODELS, 0, -1)
    ranking.bar(
        0,
        0.8 * probability / probability[0],
        rows - 0.38,
        rows + 0.38,
        fill=ldk.alpha(POSTERIOR, 0.18),
        label="posterior probability",
    )
    ranking.text(0.02, rows - 0.12, MODEL_NAMES[best[:, column]], size=19)
    ranking.text(1, rows - 0.12, fmt(probability, 3), anchor="end")
    ranking.legend()
    headers(ranking, "most probable models", f"the best {SHOWN_MODELS} of {len(MODEL_NAMES)}")
    return chart
