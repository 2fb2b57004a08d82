import numpy as np

import ldk
from ldk import C, stats


@ldk.figure(
    effect=ldk.slider(0, 2, step=0.01, value=0.5),
    sd=ldk.slider(0.5, 3, step=0.01, value=1),
    n=ldk.slider(2, 200, value=20),
    alpha=ldk.slider(0.001, 0.2, step=0.001, value=0.05),
)
def power_curve(effect, sd, n, alpha):
    def power(delta):
        critical = stats.qt(1 - alpha / 2, n - 1)
        shift = delta / (sd / np.sqrt(n))
        return 1 - stats.pt(critical - shift, n - 1) + stats.pt(-critical - shift, n - 1)

    deltas = np.linspace(0, 2, 120)
    chart, p = ldk.single(800, 480, ydom=(0, 1), xlab="effect", ylab="power")
    p.path(deltas, power(deltas), label=f"α = {alpha:g}")
    p.dot(effect, power(effect), 7)
    p.header(f"power {power(effect):.1%} with n = {n}")
    p.legend()
    return chart


@ldk.figure(
    effect=ldk.slider(0.05, 2, step=0.01, value=0.5),
    sd=ldk.slider(0.5, 3, step=0.01, value=1),
    alpha=ldk.slider(0.001, 0.2, step=0.001, value=0.05),
)
def rejection_region(effect, sd, alpha):
    x = np.linspace(-4 * sd, effect + 4 * sd, 300)
    null, other = stats.dnorm(x, 0, sd), stats.dnorm(x, effect, sd)
    cut = stats.qnorm(1 - alpha, 0, sd)
    chart, p = ldk.single(800, 480)
    p.path(x, null, stroke=C.blue)
    p.path(x, other, stroke=C.pink)
    p.fill(x[x > cut], other[x > cut], fill=ldk.alpha(C.pink, 0.3))
    area = np.trapezoid(other[x > cut], x[x > cut])
    template = "power {:.3f}, by the grid {:.2f}, p = {:.2e}"
    p.header(template.format(1 - stats.pnorm(cut, effect, sd), area, stats.pnorm(-8 * effect)))
    return chart


@ldk.figure(
    a=ldk.slider(0.5, 20, step=0.1, value=2),
    b=ldk.slider(0.5, 20, step=0.1, value=2),
    n=ldk.slider(0, 200, value=10),
    share=ldk.slider(0, 1, step=0.01, value=0.7),
)
def credible_interval(a, b, n, share):
    k = round(n * share)
    low, high = stats.qbeta([0.025, 0.975], a + k, b + n - k)
    theta = np.linspace(0, 1, 301)
    density = stats.dbeta(theta, a + k, b + n - k)
    inside = density.copy()
    inside[(theta < low) | (theta > high)] = np.nan
    chart, p = ldk.single(800, 480, xdom=(0, 1))
    p.path(theta, density)
    p.fill(theta, inside)
    p.header(f"{k} of {n}: [{low:.3f}, {high:.3f}], mode near {theta[np.argmax(density)]:.2f}")
    return chart


@ldk.figure(
    shape=ldk.slider(0.5, 30, step=0.25, value=3),
    scale=ldk.slider(0.1, 3, step=0.01, value=1),
    level=ldk.slider(0.5, 0.999, step=0.001, value=0.95),
)
def densities(shape, scale, level):
    x = np.linspace(0, 12, 150)
    k = np.arange(25)
    chart, p = ldk.single(800, 480, ydom=(0, 1))
    for curve in (
        stats.dchisq(x / scale, shape),
        stats.dchisq1(x / scale),
        stats.dt(x / scale, shape),
        stats.dexp(x, scale),
        stats.dlnorm(x, 0, scale),
        stats.dunif(x, scale, scale + shape),
        stats.pchisq(x / scale, shape),
    ):
        p.path(x, curve)
    p.dot(k / 2, stats.dpois(k, shape * scale), 3)
    p.dot(k / 2, stats.dbinom(k, 24, level), 3)
    p.header(f"critical value {stats.qchisq(level, shape) * scale:,.3f}")
    return chart


DRAWS = np.random.default_rng(3).standard_normal((2, 80))


@ldk.figure(
    rho=ldk.slider(-0.99, 0.99, step=0.01, value=0.6),
    sx=ldk.slider(0.2, 3, step=0.01, value=1),
    sy=ldk.slider(0.2, 3, step=0.01, value=1),
)
def correlated_cloud(rho, sx, sy):
    covariance = np.array([[sx**2, rho * sx * sy], [rho * sx * sy, sy**2]])
    x, y = np.linalg.cholesky(covariance) @ DRAWS
    slope, intercept = np.polyfit(x, y, 1)
    chart, p = ldk.single(600, 600, xdom=(-6, 6), ydom=(-6, 6))
    p.dot(x, y, 2 + 3 * abs(rho), fill="red" if rho < 0 else "blue", opacity=0.3 + abs(rho) / 2)
    p.path([-6, 6], [intercept - 6 * slope, intercept + 6 * slope])
    p.header(
        f"r = {np.corrcoef(x, y)[0, 1]:+.2f}, median {np.median(y):.2f}, det {np.linalg.det(covariance):.3g}"
    )
    return chart


@ldk.figure(
    prevalence=ldk.slider(0.001, 0.5, step=0.001, value=0.01),
    sensitivity=ldk.slider(0.5, 1, step=0.005, value=0.9),
    specificity=ldk.slider(0.5, 0.995, step=0.005, value=0.9),
)
def screening(prevalence, sensitivity, specificity):
    people = 100_000
    counts = [
        int(people * prevalence * sensitivity),
        int(people * (1 - prevalence) * (1 - specificity)),
    ]
    value = counts[0] / sum(counts)
    if value > 0.9:
        verdict, colour = "convincing", C.green
    elif value > 0.5 and prevalence < 0.2:
        verdict, colour = "likely", C.orange
    else:
        verdict, colour = "doubtful", C.pink
    chart, p = ldk.single(700, 420, xdom=(0, 2))
    for place, count in enumerate(counts):
        p.bar(place + 0.1, place + 0.9, 0, count, fill=ldk.alpha(colour, 0.3 + value / 2))
        p.text(place + 0.5, count, f"{count:,d}")
    p.header(f"{value:.0%} are ill: {verdict}", fill=colour)
    return chart


@ldk.figure(
    n=ldk.slider(1, 40, value=12),
    share=ldk.slider(0, 1, step=0.001, value=0.3),
    cut=ldk.slider(0, 1, step=0.001, value=0.5),
)
def binomial_bars(n, share, cut):
    k = np.arange(n + 1)
    mass = stats.dbinom(k, n, share)
    chart, p = ldk.single(800, 480)
    p.bar(k - 0.4, k + 0.4, 0, mass, fill=np.where(k >= cut * n, C.pink, C.blue))
    p.header(f"tail {mass[k >= cut * n].sum():.4f}")
    return chart


@ldk.figure(
    mu=ldk.slider(-3, 3, step=0.01, value=0),
    sd=ldk.slider(0.1, 3, step=0.01, value=1),
    n=ldk.slider(5, 200, step=5, value=50),
)
def normal_sample(mu, sd, n):
    sample = np.random.default_rng(7).normal(mu, sd, size=n)
    counts, edges = np.histogram(sample, bins=20, range=(-8, 8))
    chart, p = ldk.single(800, 480, xdom=(-8, 8))
    p.bar(edges[:-1], edges[1:], 0, counts)
    p.header(f"mean {sample.mean():.2f} ± {sample.std(ddof=1) / np.sqrt(len(sample)):.2f}")
    return chart


@ldk.figure(
    seed=ldk.slider(1, 12),
    slope=ldk.slider(-2, 2, step=0.01, value=1),
    noise=ldk.slider(0, 3, step=0.01, value=1),
)
def seeded_regression(seed, slope, noise):
    np.random.seed(seed)
    x = np.random.uniform(0, 10, 40)
    y = slope * x + np.random.normal(0, noise, 40)
    fit = stats.ols(x, y)
    chart, p = ldk.single(800, 480)
    p.dot(x, y, 4)
    p.header(f"slope {fit.b:.3f} ({fit.se:.3f})")
    return chart


TRACED = [power_curve, rejection_region, credible_interval, densities, correlated_cloud, screening]
PARTLY_SWEPT = {binomial_bars: ["n"], normal_sample: ["n"], seeded_regression: ["seed"]}
