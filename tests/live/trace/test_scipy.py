"""SciPy's functions in figures of far too many states to sweep, against SciPy itself."""

import math

import numpy as np
import pytest
import scipy.fft
from scipy import special, stats
from scipy.integrate import odeint

import ldk
from ldk.diagnostics import AuthorError
from ldk.live.compiled import Budget
from tests.live.checking import assert_matches_python, fine_sliders, printing

NO_SWEEP = Budget(calls=100)
POINTS = np.array([-2, 0, 0.3, 1, 2, 5, 9.5])
LEVELS = np.array([0, 0.01, 0.5, 0.9, 1, 1.2])


def assert_traced(compute, spec=".6g", count=10, also=(), **sliders):
    @ldk.figure(**sliders or fine_sliders())
    def figure(a, b, n):
        return printing(*[format(x, spec) for values in compute(a, b, n) for x in np.ravel(values)])

    assert assert_matches_python(figure, count, also, NO_SWEEP)["swept"] == []


CONTINUOUS = {
    **dict.fromkeys(["norm", "expon", "uniform", "cauchy", "logistic", "laplace"], lambda b, n: ()),
    **dict.fromkeys(["t", "chi2", "gamma", "lognorm", "weibull_min"], lambda b, n: (n / 50 - 0.1,)),
    **dict.fromkeys(["f", "beta"], lambda b, n: (n / 50, b + 0.2)),
}


@pytest.mark.parametrize("name", CONTINUOUS)
def test_continuous_distributions(name):
    family, shapes = getattr(stats, name), CONTINUOUS[name]

    def compute(a, b, n):
        frozen = family(*shapes(b, n), a / 5, scale=b + 1)
        return [
            family.pdf(POINTS, *shapes(b, n), loc=a / 5, scale=b - 1),
            *[method(POINTS) for method in (frozen.logpdf, frozen.cdf, frozen.sf)],
            *[frozen.ppf(LEVELS), frozen.isf(q=LEVELS), frozen.median(), *frozen.interval(0.9)],
        ]

    assert_traced(compute, also=[{"a": 0, "b": 2, "n": 50}])


DISCRETE = {
    "binom": (lambda b, n: (n // 40, b / 9.5), "pmf logpmf cdf sf"),
    "bernoulli": (lambda b, n: (b / 9.5 + n / 1e5,), "pmf cdf"),
    "poisson": (lambda b, n: (b + n / 500 - 0.1,), "pmf cdf sf logcdf"),
    "nbinom": (lambda b, n: (n / 100, b / 9.5), "pmf cdf sf"),
    "geom": (lambda b, n: (b / 9.5 + n / 1e5,), "pmf cdf sf"),
    "hypergeom": (lambda b, n: (n // 10, int(3 * b), 9), "pmf"),
    "betabinom": (lambda b, n: (n // 40, b, 2.5), "pmf"),
}


@pytest.mark.parametrize("name", DISCRETE)
def test_discrete_distributions(name):
    family, (shapes, methods) = getattr(stats, name), DISCRETE[name]
    assert_traced(lambda a, b, n: [getattr(family, m)(POINTS, *shapes(b, n)) for m in methods.split()])


@pytest.mark.parametrize("family", [stats.norm, stats.logistic])
def test_log_probabilities_far_into_the_tails(family):
    x = np.array([-900, -45, -12, 0, 12])
    assert_traced(lambda a, b, n: [family.logcdf(x, a, 1 + b / 20), family(a, 1 + b / 20).logsf(-x)])


def test_a_logarithm_to_a_base():
    assert_traced(lambda a, b, n: [math.log(b * n, 2), math.log(7, 1 + b * n)])


def test_quantiles_of_counts():
    assert_traced(
        lambda a, b, n: [stats.binom.ppf(LEVELS, n, b / 10.5), stats.poisson(b + n / 7).isf(LEVELS)], count=4
    )


def test_means_and_variances():
    def compute(a, b, n):
        frozen = [stats.norm(a, b), stats.expon(a, b), stats.uniform(a, b), stats.chi2(b, a)]
        frozen += [stats.gamma(b, scale=n), stats.beta(b, n), stats.lognorm(b / 5, scale=n)]
        frozen += [stats.binom(n, b / 10), stats.poisson(n * b)]
        return [value for one in frozen for value in (one.mean(), one.var(), one.std())]

    assert_traced(compute)


def test_a_fixed_distribution_at_moving_points_and_selections():
    fixed, x = stats.t(df=4), np.linspace(-6, 6, 50)
    assert_traced(lambda a, b, n: [fixed.cdf(x[:3] * a + b), stats.norm.pdf(x[x > a], 0, b).sum()])


def test_the_joint_normal():
    def compute(a, b, n):
        cov, points = [[b + 1, a / 6], [a / 6, 1 + n / 100]], POINTS[:6].reshape(3, 2)
        joint = stats.multivariate_normal
        return [joint([a, 0], cov).pdf(points), joint.logpdf(points[0] * b, cov=cov)]

    assert_traced(compute)


def test_the_math_module():
    def compute(a, b, n):
        x = a * b / n
        return [math.exp(x / 50), math.sqrt(b * n), math.atan2(a, b), math.floor(a * n), math.sin(x)]

    assert_traced(compute)


def test_an_error_of_the_math_module_is_found():
    with pytest.raises(AuthorError, match=r"fails at .*\n?.*ValueError"):
        assert_traced(lambda a, b, n: [math.log(a + b + 4.9)])


def test_a_spectrum_can_be_edited_and_its_phase_unwrapped():
    def compute(a, b, n):
        spectrum = np.fft.rfft(np.exp(-((np.arange(21) - 10.1 - a) ** 2) / (1 + b / 10)))
        kept = spectrum.copy()
        kept[np.arange(kept.size) > n / 100] = 0
        kept[0] = 1j
        return [np.fft.irfft(kept), np.unwrap(np.angle(spectrum[:6]))]

    assert_traced(compute, "z.6f")


def test_draws_with_a_moving_location_and_scale():
    assert_traced(
        lambda a, b, n: [stats.norm.rvs(a, b, size=3), stats.gamma(2, a, b).rvs(4, random_state=1)],
    )


def test_an_exact_test_takes_scipys_side_at_ties():
    @ldk.figure(n=ldk.slider(10, 40), seen=ldk.slider(0, 10), p=ldk.slider(0.1, 0.9, step=0.1, value=0.5))
    def figure(n, seen, p):
        chances = stats.binom.pmf(np.arange(41), n, p)
        return printing(f"{chances[chances <= chances[seen]].sum():.6f}", f"{np.argmax(chances)}")

    ties = [{"n": n, "seen": seen, "p": 0.5} for n in range(10, 41) for seen in (2, 5, 9)]
    assert assert_matches_python(figure, also=ties, budget=NO_SWEEP)["swept"] == []


def test_special_functions():
    def compute(a, b, n):
        x = POINTS * a + b + 0.0005
        return [
            *[special.erf(x), special.expit(x), special.gamma(x), special.factorial(x)],
            *[special.comb(n, POINTS), special.comb(n // 20, np.arange(12)), special.comb(b + n, 3)],
            special.comb(n // 100, 3, exact=True),
        ]

    assert_traced(compute)


@pytest.mark.parametrize(("package", "length"), [(np.fft, 60), (np.fft, 13), (scipy.fft, 16), (np.fft, 1)])
def test_fourier_transforms(package, length):
    t = np.linspace(0.1, 1, length)

    def compute(a, b, n):
        x = np.sin(a * t) + b * t**2 + np.cos(n * t * t)
        full, half = package.fft(x), package.rfft(x, 2 * length)
        back = package.ifft(package.fftshift(full) * (1 + t))
        return [
            *[full.real, full.imag, np.abs(half), back.real, back.imag],
            *[package.irfft(half / (1 + np.arange(length + 1))), package.fftfreq(length, d=b)],
            np.abs(package.fft(np.stack([x, x * x]), n=6)),
        ]

    assert_traced(compute, "z.6f")


DAYS = np.linspace(0, 60, 61)


def epidemic(state, t, contact, recovery):
    s, i = state
    if t >= 20:
        contact = contact / 2
    return [-contact * s * i, contact * s * i - recovery * i]


def test_odeint_agrees_with_scipy():
    def compute(a, b, n):
        solution = odeint(epidemic, [0.99 - n / 5000, 0.01], DAYS, args=(0.6 + a / 10, b / 20))
        forced = odeint(
            lambda t, y: math.sin(t) - b * y / (5 + t), a, np.linspace(0, 1 + n / 200, 20), tfirst=True
        )
        return [solution[::12], solution[:, 1].max(), forced[::5]]

    assert_traced(compute, "z.4f")


@pytest.mark.parametrize(
    ("rate", "reason"),
    [
        (lambda y, t, k: -1e6 * k * (y - np.cos(t)), "too stiff"),
        (lambda y, t, k: -k * special.j0(y), "needs real values inside odeint"),
    ],
)
def test_what_fixed_steps_cannot_solve_is_swept(rate, reason):
    @ldk.figure(k=ldk.slider(1, 20))
    def figure(k):
        return printing(f"{odeint(rate, 1.0, np.linspace(1, 2, 50), args=(k,))[-1, 0]:.3f}")

    compiled = assert_matches_python(figure, count=3)
    assert compiled["swept"] == ["k"]
    assert reason in compiled["causes"][0]["reason"]
