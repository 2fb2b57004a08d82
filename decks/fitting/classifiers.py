"""From a classifier's scores to its decisions."""

from typing import Any

import numpy as np
from drawing import GUIDE, TEXT, Array

import ldk
from fitting.shared import HANDLE, MODEL, RIVAL
from ldk import C, fmt, stats

SPAM, GENUINE = 40, 60


@ldk.table
def scores(count: int, centre: float) -> Array:
    """To three decimals and a half, so that none is on a threshold."""
    exact = 1 / (1 + np.exp(-centre - 1.1 * stats.rng(count).normal(count)))
    rounded: Array = (np.floor(1000 * exact) + 0.5) / 1000
    return rounded


@ldk.figure(
    threshold=ldk.slider(0, 1, step=0.01, value=0.5, label="Threshold"),
    skill=ldk.select({"Good": 0.9, "Weak": 0.35, "Guessing": 0.0}, label="Classifier"),
)
def roc(threshold: float, skill: float) -> dict[str, Any]:
    """The scores of 100 emails beside their ROC curve. Each threshold is one point on the curve."""
    spam, genuine = scores(SPAM, skill), scores(GENUINE, -skill)
    caught, alarms = np.sum(spam >= threshold), np.sum(genuine >= threshold)

    chart = ldk.chart(780, 470)
    rows = {0: "genuine", 1: "spam"}
    p = chart.panel(w=330, xdom=(-0.6, 1.6), xticks=rows, ydom=(0, 1), ylab="score", font_size=TEXT)
    p.bar(-np.inf, np.inf, threshold, 1, fill=ldk.alpha(C.orange, 0.12))
    for place, values, colour in ((0, genuine, RIVAL), (1, spam, MODEL)):
        p.dot(place + np.linspace(-0.3, 0.3, len(values)), values, 5, fill=ldk.alpha(colour, 0.8))
    p.hline(threshold, drag="threshold", stroke=C.orange, stroke_width=3)
    p.header("flagged above the line")

    curve = chart.panel(left=330, xdom=(0, 1), ydom=(0, 1), xlab="false positive rate", ylab="recall")
    cuts = np.append(0, np.sort(np.append(spam, genuine)))[:, None]
    curve.seg(0, 0, 1, 1, **GUIDE)
    curve.path(np.mean(genuine > cuts, axis=1), np.mean(spam > cuts, axis=1), stroke=C.ink, stroke_width=3)
    curve.dot(alarms / GENUINE, caught / SPAM, 9, drag="threshold", **HANDLE)
    wins = (spam[:, None] > genuine) + 0.5 * (spam[:, None] == genuine)
    curve.header(f"area under the curve {fmt(wins.mean())}")
    return {
        "chart": chart,
        "caught": caught,
        "missed": SPAM - caught,
        "alarms": alarms,
        "passed": GENUINE - alarms,
        "recall": fmt(caught / SPAM, 3),
        "rate": fmt(alarms / GENUINE, 3),
    }


@ldk.figure(
    share=ldk.slider(
        [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4], value=0.4, label=r"Positives $\pi$"
    ),
    recall=ldk.slider(0.5, 1, step=0.01, value=0.9, label="Recall"),
    rate=ldk.slider(0.01, 0.3, step=0.01, value=0.05, label="False positive rate"),
)
def precision(share: float, recall: float, rate: float) -> dict[str, Any]:
    """The share of a classifier's alarms that are real, as positives grow rare."""
    real = recall * share / (recall * share + rate * (1 - share))
    count, alarms = np.rint(100 * real), np.arange(100)
    chart, p = ldk.single(900, 190, xdom=(-0.5, 24.5), ydom=(-0.5, 3.5), axes=False)
    p.dot(alarms // 4, 3 - alarms % 4, 12, fill=np.where(alarms < count, MODEL, RIVAL))
    p.header(f"of 100 alarms, {count:.0f} are real", fill=MODEL)
    p.header(f"and {100 - count:.0f} are false", fill=RIVAL, adj=1)
    return {"chart": chart, "rare": fmt(share, 3), "others": fmt(1 - share, 3), "real": fmt(real)}
