"""Belief moving between a few hypotheses."""

import numpy as np
from drawing import POSTERIOR, PRIOR, SIZE, TEXT, WIDE, dashed, headers, normal_curve

import ldk
from ldk import C, fmt, stats
from ldk.plot import Chart

SIDES = np.array([4, 6, 8, 12])
WEIGHTS = np.array([1, 2, 3, 4])


@ldk.figure
def dice() -> Chart:
    """Four dice start equally credible. A 5 rules out the four-sided one, and a 7 then the six-sided."""
    chart = ldk.chart(WIDE, 380)
    names = [f"d{sides}" for sides in SIDES]
    stages = {"before any roll": [], "after a 5": [5], "after a 5 and a 7": [5, 7]}
    for column, (title, rolls) in enumerate(stages.items()):
        likelihood = (max(rolls, default=1) <= SIDES) / SIDES ** len(rolls)
        belief = likelihood / likelihood.sum()
        colour = POSTERIOR if rolls else PRIOR
        p = chart.panel(
            left=column * WIDE / 3, w=WIDE / 3, xdom=names, ydom=(0, 0.8), yticks=[], font_size=24
        )
        p.bars(names, belief, fill=colour)
        p.text(names, belief, fmt(belief), dy=-10, anchor="middle")
        p.header(title, fill=colour)
    return chart


@ldk.figure(
    reading=ldk.slider(0, 5, step=0.05, value=2.3, label="Reading (kg)"),
    noise=ldk.slider(0.2, 3, step=0.05, value=0.8, label="Noise sd (kg)"),
)
def parcel(reading: float, noise: float) -> Chart:
    """A noisy scale favours the weights near its reading, but rules none of the four out."""
    likelihood = stats.dnorm(reading, WEIGHTS, noise)
    belief = likelihood / likelihood.sum()

    chart = ldk.chart(*SIZE)
    upper = chart.panel(
        h=230, xdom=(0, 5), ydom=(0, None), yticks=[], xticks=[], ylab="likelihood", font_size=TEXT
    )
    for weight in WEIGHTS:
        dashed(upper, normal_curve(weight, noise), C.axis)
    upper.vline(reading, stroke=C.orange, stroke_width=3)
    upper.dot(reading, likelihood, 7, fill=C.orange)
    headers(
        upper, f"the scale reads {fmt(reading)} kg", "each curve shows what one weight would make it read"
    )

    lower = chart.panel(top=230, xdom=(0, 5), ydom=(0, 1.15), xlab="weight (kg)", ylab="probability", ny=2)
    lower.bars(WEIGHTS - 0.17, 0.25, width=0.32, fill=ldk.alpha(PRIOR, 0.45), label="prior")
    lower.bars(WEIGHTS + 0.17, belief, width=0.32, fill=POSTERIOR, label="posterior")
    lower.text(WEIGHTS + 0.17, belief, fmt(belief), dy=-8, anchor="middle", fill=POSTERIOR)
    lower.legend()
    return chart


@ldk.figure(
    prevalence=ldk.slider(0.01, 0.5, step=0.01, value=0.01, label=r"$P(\text{ill})$"),
    sensitivity=ldk.slider(0.5, 0.99, step=0.01, value=0.9, label=r"$P(+ \mid \text{ill})$"),
    false_alarm=ldk.slider(0.01, 0.5, step=0.01, value=0.05, label=r"$P(+ \mid \text{well})$"),
)
def two_way(prevalence: float, sensitivity: float, false_alarm: float) -> Chart:
    """Joint probabilities of illness and test result. Bayes' rule rescales the row of positive tests."""
    prior = np.array([prevalence, 1 - prevalence])
    positive = prior * np.array([sensitivity, false_alarm])
    evidence = positive.sum()
    ill = positive[0] / evidence

    chart = ldk.chart(*SIZE)
    table = chart.panel(h=330, xdom=(-1, 3), ydom=(0, 4), axes=False, font_size=26)
    centres = np.arange(3) + 0.5
    table.bar(
        np.array([0, 1]), np.array([1, 2]), 2, 3, fill=[ldk.alpha(POSTERIOR, 0.25), ldk.alpha(PRIOR, 0.25)]
    )
    table.hline(np.array([1, 3]), stroke=C.axis)
    table.vline(np.array([0, 2]), stroke=C.axis)
    table.text(centres, 3.38, ["ill", "well", "marginal"], anchor="middle", weight="bold")
    for name, joint, level in (
        ("test +", positive, 2.38),
        ("test −", prior - positive, 1.38),
        ("marginal", prior, 0.38),
    ):
        table.text(-0.5, level, name, anchor="middle", weight="bold")
        table.text(centres, level, fmt(np.array([joint[0], joint[1], joint.sum()]), 4), anchor="middle")

    row = chart.panel(top=360, xdom=(0, 1), ydom=(0, 1), yticks=[], nx=5, font_size=TEXT)
    row.bar(0, ill, 0, 1, fill=POSTERIOR, label="ill")
    row.bar(ill, 1, 0, 1, fill=ldk.alpha(PRIOR, 0.45), label="well")
    row.legend()
    row.header(f"P(ill | +) = {fmt(positive[0], 4)} / {fmt(evidence, 4)} = {fmt(ill, 3)}", size=26)
    return chart
