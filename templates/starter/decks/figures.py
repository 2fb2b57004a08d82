"""The figures of the course. A deck places one with {{< figure figures.py:NAME >}}."""

import numpy as np

import ldk
from ldk import stats
from ldk.plot import Chart


@ldk.figure(
    n=ldk.slider(1, 100, step=1, value=4, label="Sample size $n$", play=True),
    sigma=ldk.slider(0.5, 2, step=0.05, value=1, label="Spread $\\sigma$"),
)
def sample_mean(n: int, sigma: float) -> Chart:
    """The density of a sample's mean is narrower than that of a single observation."""
    standard_error = sigma / np.sqrt(n)
    x = np.linspace(-4, 4, 801)
    density = stats.dnorm(x, 0, standard_error)
    chart, p = ldk.single(760, 460, xdom=(-4, 4), xlab="value", ylab="density")
    p.path(x, stats.dnorm(x, 0, sigma), stroke=ldk.C.blue, label="one observation")
    p.fill(x, density, fill=ldk.alpha(ldk.C.pink, 0.12))
    p.path(x, density, stroke=ldk.C.pink, stroke_width=3, label="sample mean")
    p.header(f"standard error {standard_error:.3f}")
    p.legend()
    return chart
