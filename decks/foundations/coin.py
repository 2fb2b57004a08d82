"""Learning a coin's chance of heads, and predicting its next flips."""

import numpy as np
from drawing import (
    GUIDE,
    LIKELIHOOD,
    POSTERIOR,
    PRIOR,
    RINGED,
    SIZE,
    TEXT,
    Curve,
    beta_curve,
    dashed,
    density_plot,
    headers,
    solid,
    successes,
)

import ldk
from ldk import C, fmt, stats
from ldk.plot import Chart

TRUE_CHANCE = 0.7
MOST_FLIPS = 200
IS_HEADS = stats.rng(7)(MOST_FLIPS) < TRUE_CHANCE
HEADS_SO_FAR = np.concatenate([[0], np.cumsum(IS_HEADS)])
RECORD = "".join(np.where(IS_HEADS, "H", "T"))

# A beta prior's a and b, and the largest θ that it allows.
PRIORS = {"open": (1, 1, 1.0), "fair": (20, 20, 1.0), "closed": (1, 1, 0.5)}
FUTURE_FLIPS = 10


@ldk.figure(
    n=ldk.slider(0, 40, step=1, value=10, label="Flips $N$"),
    share=ldk.slider(0, 1, step=0.05, value=0.7, label="Share of heads"),
    points=ldk.slider([5, 11, 21, 41], value=11, label=r"Candidates for $\theta$"),
)
def grid(n: int, share: float, points: int) -> Chart:
    """A triangular prior on a few values of θ is multiplied by the likelihood, and rescaled to sum to 1."""
    z = successes(share, n)
    theta = np.linspace(0, 1, points)
    prior = np.minimum(theta, 1 - theta)
    prior = prior / prior.sum()
    likelihood = theta**z * (1 - theta) ** (n - z)
    evidence = np.sum(prior * likelihood)
    rows = (
        ("prior", prior, PRIOR),
        (f"× likelihood of {z} in {n}", likelihood, LIKELIHOOD),
        (f"÷ evidence {evidence:.3g} = posterior", prior * likelihood / evidence, POSTERIOR),
    )

    chart = ldk.chart(*SIZE)
    for index, (title, heights, colour) in enumerate(rows):
        last = index == len(rows) - 1
        p = chart.panel(
            top=160 * index,
            h=220 if last else 160,
            xdom=(-0.05, 1.05),
            ydom=(0, heights.max()),
            yticks=[],
            xticks=None if last else [],
            xlab="θ" if last else None,
            font_size=TEXT,
        )
        p.bars(theta, heights, width=min(0.07, 0.7 / points), fill=colour)
        p.header(title, fill=colour)
    return chart


@ldk.table
def latest_flips(n: int) -> str:
    return ("…" if n > 20 else "") + " ".join(RECORD[:n][-20:]) if n else "no flips yet"


def belief_after(n: int, prior: str) -> tuple[Curve, float]:
    """The posterior and its mean: a beta, cut off where the prior is."""
    a, b, ceiling = PRIORS[prior]
    a, b = a + HEADS_SO_FAR[n], b + n - HEADS_SO_FAR[n]
    allowed = stats.pbeta(ceiling, a, b)
    theta = ceiling * np.sin(np.linspace(0, np.pi / 2, 201))
    mean = a / (a + b) * stats.pbeta(ceiling, a + 1, b) / allowed
    return (theta, stats.dbeta(theta, a, b) / allowed), mean


@ldk.figure(
    n=ldk.slider(0, MOST_FLIPS, step=1, value=1, label="Flips seen", play=True),
    prior=ldk.select(
        {"Anything goes": "open", "Probably fair": "fair", "Never above ½": "closed"}, label="First prior"
    ),
    publish=["HEADS_SO_FAR"],
)
def flips(n: int, prior: str) -> Chart:
    """Each flip turns the last posterior into a new one, which closes in on the truth if the prior allows."""
    before, _ = belief_after(max(n - 1, 0), prior)
    after, mean = belief_after(n, prior)
    chart, p = density_plot("θ", (0, 1), max(2.5, 1.05 * after[1].max(), 1.05 * before[1].max()))
    dashed(p, before, PRIOR, "before the last flip")
    solid(p, after, POSTERIOR, "now")
    p.vline(TRUE_CHANCE, label=f"truth {TRUE_CHANCE}", **GUIDE)
    p.legend()
    headers(p, f"heads {HEADS_SO_FAR[n]}, tails {n - HEADS_SO_FAR[n]} → mean {fmt(mean, 3)}", latest_flips(n))
    return chart


@ldk.figure(
    a=ldk.slider(2, 20, step=1, value=4, label="Prior $a$"),
    b=ldk.slider(2, 20, step=1, value=8, label="Prior $b$"),
    n=ldk.slider(1, 100, step=1, value=10, label="Flips $N$"),
    share=ldk.slider(0, 1, step=0.05, value=0.9, label="Share of heads"),
)
def estimates(a: int, b: int, n: int, share: float) -> Chart:
    """The posterior's mode lies between the mode of the prior and the maximum of the likelihood."""
    z = successes(share, n)
    prior_mode, mle, mode = (a - 1) / (a + b - 2), z / n, (a + z - 1) / (a + b + n - 2)
    mean = (a + z) / (a + b + n)
    posterior = beta_curve(a + z, b + n - z)
    theta, likelihood = beta_curve(z + 1, n - z + 1)

    chart, p = density_plot("θ", (0, 1))
    dashed(p, beta_curve(a, b), PRIOR, f"prior: mode {fmt(prior_mode, 3)}")
    scaled = likelihood * (posterior[1].max() / likelihood.max())
    dashed(p, (theta, scaled), LIKELIHOOD, f"scaled likelihood: MLE {fmt(mle, 3)}")
    solid(p, posterior, POSTERIOR, f"posterior: MAP {fmt(mode, 3)}")
    p.vline(mean, label=f"posterior mean {fmt(mean, 3)}", **GUIDE)
    p.dot([prior_mode, mle, mode], 0, 8, fill=[PRIOR, LIKELIHOOD, POSTERIOR], **RINGED)
    p.legend(rows=2)
    p.header(f"Beta({a}, {b}) and {z} of {n} → Beta({a + z}, {b + n - z})")
    return chart


@ldk.figure(
    n=ldk.slider(0, 200, step=1, value=5, label="Flips seen $N$"),
    share=ldk.slider(0, 1, step=0.05, value=0.8, label="Share of heads"),
    strength=ldk.slider(1, 20, step=1, value=1, label="Prior $a = b$"),
)
def predictive(n: int, share: float, strength: int) -> Chart:
    """Heads in the next ten flips. Averaging over θ gives a wider forecast than plugging in its mean."""
    z = successes(share, n)
    a, b = strength + z, strength + n - z
    mean = a / (a + b)
    heads = np.arange(FUTURE_FLIPS + 1)
    plug_in_sd = np.sqrt(FUTURE_FLIPS * mean * (1 - mean))
    sd = plug_in_sd * np.sqrt((a + b + FUTURE_FLIPS) / (a + b + 1))

    chart, p = ldk.single(
        *SIZE,
        xdom=(-0.6, FUTURE_FLIPS + 0.6),
        nx=10,
        ny=4,
        xlab="heads in the next ten flips",
        ylab="probability",
    )
    averaged = stats.dbetabinom(heads, FUTURE_FLIPS, a, b)
    p.bars(heads, averaged, fill=ldk.alpha(POSTERIOR, 0.6), label=f"averaged over θ: sd {fmt(sd)}")
    plugged = stats.dbinom(heads, FUTURE_FLIPS, mean)
    p.dot(heads, plugged, 8, fill=C.ink, label=f"θ fixed at its mean: sd {fmt(plug_in_sd)}", **RINGED)
    p.legend()
    kind = f"posterior predictive after {z} of {n}" if n > 0 else "prior predictive"
    headers(p, kind, f"the next flip is heads with probability {fmt(mean, 3)}")
    return chart
