"""Prior times likelihood: two conjugate models, and one that needs a grid."""

import numpy as np
from drawing import (
    LIKELIHOOD,
    POSTERIOR,
    PRIOR,
    WIDE,
    Array,
    Curve,
    Parts,
    backdrop,
    beta_curve,
    dashed,
    density_plot,
    headers,
    normal_curve,
    solid,
    successes,
)

import ldk
from ldk import C, fmt, stats
from ldk.plot import Chart

BETA_PRIORS = {
    "flat": (1, 1, C.blue),
    "scept": (2, 8, C.pink),
    "opt": (8, 2, C.green),
    "strong": (40, 40, C.orange),
}

# An even grid, stretched by sinh: fine at a peak, yet 18 standard deviations long on each side.
EVEN = np.linspace(-2.9, 2.9, 161)
STRETCHED = 2 * np.sinh(EVEN)
SPACING = 2 * np.cosh(EVEN) * (EVEN[1] - EVEN[0])


def product_rows(rows: list[dict[str, Curve]], xdom: tuple[float, float]) -> Chart:
    """Each row holds a titled prior, likelihood and posterior. All panels share one scale."""
    height, width = 180, WIDE / 3
    chart = ldk.chart(WIDE, height * len(rows) + 24)
    top = 1.05 * max(y.max() for row in rows for _, y in row.values())
    for index, row in enumerate(rows):
        last = index == len(rows) - 1
        prior, likelihood, _ = row.values()
        for column, (title, colour) in enumerate(zip(row, (PRIOR, LIKELIHOOD, POSTERIOR), strict=True)):
            p = chart.panel(
                left=column * width,
                top=index * height,
                w=width,
                h=height + 24 * last,
                xdom=xdom,
                ydom=(0, top),
                yticks=[],
                xlab="θ" if last else None,
                margin={"l": 30, "r": 22, "b": 32 + 24 * last},
            )
            if colour == POSTERIOR:
                dashed(p, prior, ldk.alpha(PRIOR, 0.6))
                dashed(p, likelihood, ldk.alpha(LIKELIHOOD, 0.6))
            solid(p, row[title], colour)
            p.header(title, fill=colour, size=19)
        for column, sign in ((1, "×"), (2, "=")):
            place = {"x": column * width + 4, "y": (index + 0.55) * height, "text-anchor": "middle"}
            chart.add(ldk.el("text", {**place, "font-size": 36, "fill": C.grey}, sign))
    return chart


@ldk.figure
def beta_steps() -> Chart:
    """Seven successes in ten trials move a weak beta prior a long way, and a strong one only a little."""
    k, n = 7, 10
    rows = [
        {
            f"{strength} prior Beta({a}, {a})": beta_curve(a, a),
            f"likelihood of {k} in {n}": beta_curve(k + 1, n - k + 1),
            f"posterior Beta({a + k}, {a + n - k}), mean {fmt((a + k) / (2 * a + n), 3)}": beta_curve(
                a + k, a + n - k
            ),
        }
        for strength, a in (("weak", 2), ("strong", 20))
    ]
    return product_rows(rows, (0, 1))


@ldk.figure
def normal_steps() -> Chart:
    """A sample mean of 1.6 overrides a wide normal prior at zero, but is held back by a narrow one."""
    xbar, n = 1.6, 10
    rows = []
    for strength, tau in (("weak", 2), ("strong", 0.5)):
        precision = tau**-2 + n
        mean, sd, se = n * xbar / precision, precision**-0.5, n**-0.5
        rows.append(
            {
                f"{strength} prior N(0, {tau}²)": normal_curve(0, tau),
                f"likelihood: x̄ = {xbar}, se {fmt(se)}": normal_curve(xbar, se),
                f"posterior N({fmt(mean)}, {fmt(sd)}²)": normal_curve(mean, sd),
            }
        )
    return product_rows(rows, (-2.5, 3.5))


@ldk.figure(
    prior=ldk.select(
        {
            "Uniform: Beta(1, 1)": "flat",
            "Sceptical: Beta(2, 8)": "scept",
            "Optimistic: Beta(8, 2)": "opt",
            "Strong: Beta(40, 40)": "strong",
        },
        value="flat",
        label="Prior",
    ),
    n=ldk.slider(0, 400, step=1, value=20, label="Observations $n$"),
    p=ldk.slider(0, 1, step=0.01, value=0.3, label="Share of successes"),
    overlay=ldk.toggle(value=False, label="All four priors"),
)
def conjugate(prior: str, n: int, p: float, overlay: bool) -> Chart:
    """Beta posteriors for a proportion. As observations accumulate, they narrow and draw together."""
    k = successes(p, n)
    chart, panel = density_plot("θ", (0, 1))
    shown = list(BETA_PRIORS.values()) if overlay else [BETA_PRIORS[prior]]
    posteriors = [beta_curve(a + k, b + n - k) for a, b, _ in shown]

    tallest = np.max([density.max() for _, density in posteriors])
    backdrop(panel, beta_curve(k + 1, n - k + 1), 0.9 * tallest if n > 0 else 0.0)
    for (a, b, colour), curve in zip(shown, posteriors, strict=True):
        mean = fmt((a + k) / (a + b + n), 3)
        if overlay:
            width = 5 if (a, b, colour) == BETA_PRIORS[prior] else 3
            panel.path(*curve, stroke=colour, stroke_width=width, label=f"Beta({a}, {b}): mean {mean}")
        else:
            dashed(panel, beta_curve(a, b), PRIOR, "prior")
            solid(panel, curve, POSTERIOR, f"posterior, mean {mean}")
    panel.legend(rows=2 if overlay else 1)

    a, b, _ = BETA_PRIORS[prior]
    update = f"Beta({a + k}, {b + n - k})"
    if overlay:
        means = np.array([(a + k) / (a + b + n) for a, b, _ in shown])
        finding = f"four priors and {k} of {n}: the posterior means span {fmt(means.max() - means.min(), 3)}"
        detail = f"thickest: Beta({a}, {b}), worth {a + b} observations, becomes {update}"
    else:
        finding = f"prior Beta({a}, {b}) and {k} of {n} → posterior {update}"
        detail = f"the prior counts as {a + b} observations, the data as {n}"
    headers(panel, finding, detail if n > 0 else "without data, the posterior equals the prior")
    return chart


def logistic(eta: Array) -> Array:
    theta: Array = 1 / (1 + np.exp(-eta))
    return theta


def log_likelihood(eta: Array, k: int, n: int) -> Array:
    support: Array = k * eta - n * np.log1p(np.exp(eta))
    return support


@ldk.figure(
    m=ldk.slider(-3, 3, step=0.1, value=-1, label="Prior mean $m$"),
    s=ldk.slider(0.2, 3, step=0.05, value=3, label="Prior sd $s$"),
    n=ldk.slider(1, 200, step=1, value=6, label="Observations $n$"),
    p=ldk.slider(0, 1, step=0.01, value=1, label="Share of successes"),
    publish=["SPACING"],
)
def nonconjugate(m: float, s: float, n: int, p: float) -> Parts:
    """The posterior of the log-odds under a normal prior, found on a grid, and its Laplace approximation."""
    k = successes(p, n)

    def log_posterior(eta: Array) -> Array:
        return log_likelihood(eta, k, n) - 0.5 * ((eta - m) / s) ** 2

    # Newton's method needs a start near the mode, which a coarse search provides.
    coarse = np.linspace(-7, 7, 57)
    mode = coarse[np.argmax(log_posterior(coarse))]
    for _ in range(5):
        theta = logistic(mode)
        curvature = n * theta * (1 - theta) + 1 / s**2
        mode = mode + (k - n * theta - (mode - m) / s**2) / curvature
    sd = curvature**-0.5

    eta = mode + sd * STRETCHED
    height = np.exp(log_posterior(eta) - log_posterior(mode))
    area = np.sum(height * SPACING)
    mean = np.sum(logistic(eta) * height * SPACING) / area
    density = height / (area * sd)

    visible = np.where(height > 0.002, eta, 0)
    xdom = min(-7, np.floor(visible.min())), max(7, np.ceil(visible.max()))
    chart, panel = density_plot("log-odds η = log(θ / (1 − θ))", xdom)

    # Half a success and half a failure keep the likelihood's grid finite when k is 0 or n.
    wins, losses = k + 0.5, n - k + 0.5
    grid = np.clip(np.log(wins / losses) + np.sqrt(1 / wins + 1 / losses) * STRETCHED, *xdom)
    support = log_likelihood(grid, k, n)
    dashed(panel, normal_curve(m, s), PRIOR, f"prior N({fmt(m, 1)}, {fmt(s)}²)")
    backdrop(panel, (grid, np.exp(support - support.max())), 0.9 * density.max())
    solid(panel, (eta, density), POSTERIOR, "posterior")
    panel.path(
        *normal_curve(mode, sd), stroke=C.green, stroke_width=3, stroke_dasharray="5 4", label="Laplace"
    )
    panel.legend()
    headers(
        panel,
        f"{k} of {n} → posterior mean of θ = {fmt(mean, 3)}",
        f"Laplace: mode η = {fmt(mode)} (θ = {fmt(theta, 3)}), sd {fmt(sd)}",
    )
    misplaced = np.sum(np.abs(height / area - stats.dnorm(STRETCHED)) * SPACING) / 2
    return {
        "chart": chart,
        "sample": f"{k} of {n}",
        "mle": "an" if 0 < k < n else "no",
        "misplaced": f"{misplaced:.0%}",
    }
