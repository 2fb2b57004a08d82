"""Arrays of moving length, complex numbers, Series, and functions that are tabled by themselves."""

import math
import warnings

import numpy as np
import pandas as pd
import pytest
import scipy.integrate
import scipy.special
import scipy.stats

import ldk
from ldk import stats
from ldk.diagnostics import AuthorError
from ldk.live.compile.compiler import compile_figure
from tests.live.checking import assert_matches_python, fine_sliders, printing

X = np.linspace(-3, 3, 25)
TABLE = np.column_stack([X, X**2])


def live(function):
    return ldk.figure(**fine_sliders())(function)


def assert_traced(compute):
    figure = live(lambda a, b, n: printing(*(f"{item:.5f}" for item in compute(a, b, n))))
    assert assert_matches_python(figure, count=30)["swept"] == []


def added_in_place(kept):
    alias = kept
    kept += 1
    return alias.sum()


@pytest.mark.parametrize(
    "summary",
    [
        lambda x: (np.median(x), np.percentile(x, 90), np.quantile(x, [0.1, 0.5])[1], np.ptp(x)),
        lambda x: (x.argmax(), x.argmin(), np.sort(x)[1], np.cumsum(x)[-2], x.shape[0], np.prod(x / 5)),
        lambda x: (x[1:].sum(), x[:-1].sum(), x[::2].sum(), x[::-1][0], x[1:-1:3].size, x[5:2].size),
        lambda x: (np.diff(x).sum(), ((x[1:] - x[:-1]) ** 2).sum(), np.dot(x, x), x[x > 0].sum()),
        lambda x: (np.concatenate([[1], x, x]).mean(), np.append(x, 2)[-1], np.where(x > 0)[0].sum()),
        lambda x: (stats.mean(x), stats.sum(x), added_in_place(x), (x * np.arange(len(x))).sum()),
    ],
)
def test_summaries_of_a_selection(summary):
    def compute(a, b, n):
        y = np.sin(a * X + n) * b
        return summary(y[(y > b / 2) | (abs(X) > 2.6)])

    assert_traced(compute)


def rotating(a, b, n):
    total = np.exp(1j * a * X)
    part = total[:5]
    total += b * 1j
    return abs(part).sum(), np.angle(total[3]), (total**3).real.sum(), np.sqrt(total).imag.mean()


@pytest.mark.parametrize(
    "compute",
    [
        lambda a, b, n: (TABLE[a * X > b, 1].sum(), TABLE[a * X > b][:, 0].sum(), len(TABLE[a * X > b])),
        lambda a, b, n: (X[np.where(a * X > b)[0]].sum(), np.arange(0, a * b, 0.3).sum()),
        lambda a, b, n: np.piecewise(X, [a > X, b < X], [lambda t: t * n, 2, np.cos])[::6],
        lambda a, b, n: np.vectorize(lambda v: max(v * n, a))(X)[::6],
        lambda a, b, n: np.vectorize(lambda v: 0 if v < a else v * b)(X)[::6],
        lambda a, b, n: np.linalg.lstsq(TABLE, np.sin(a * X) * b, rcond=None)[0],
        lambda a, b, n: np.linalg.matrix_power(np.array([[a, 1], [b, n / 500]]) / 5, 5)[0],
        lambda a, b, n: np.linalg.eigvalsh(np.array([[a, b], [b, n]])),
        lambda a, b, n: (np.linalg.det([[a, 0.5], [0.05, b]]), np.linalg.norm(X * a + b, 1)),
        lambda a, b, n: np.einsum("ij,ik->jk", TABLE * a, TABLE + b)[1],
        lambda a, b, n: (np.digitize(a * b, X), np.inner(X * a, X + b), np.vander(X * a + b, 3).sum()),
        lambda a, b, n: (scipy.special.softmax(a * X + b)[3], scipy.special.logsumexp(a * b * X)),
        lambda a, b, n: scipy.integrate.cumulative_trapezoid(np.sin(a * X) * b, X, initial=0)[::6],
        lambda a, b, n: np.random.default_rng(1).multivariate_normal([a, b], [[1, 0.5], [0.5, 1]], 3)[2],
        lambda a, b, n: np.random.default_rng(1).choice(np.random.default_rng(2).permutation(X * a + b), 3),
        lambda a, b, n: (stats.quantile_sorted(X, b * n / 10_000),),
        lambda a, b, n: (math.exp(a) * math.sqrt(b) * scipy.stats.t.ppf(0.975, n),),
        lambda a, b, n: (
            abs(1 / (0.001 + 2j * a - b * n)),
            (a + 1j * b).conjugate().imag,
            np.log(b + 1j * a).imag,
        ),
        lambda a, b, n: (np.nanstd(np.log(X + b) * a), np.nanmedian(np.log(X + b) * a)),
        lambda a, b, n: (*np.cross([a, b, 1], [1, n, 2]), np.fix(a * b), np.ediff1d(X * a * b)[0]),
        lambda a, b, n: (scipy.special.gamma(b + n / 1000), scipy.special.beta(b, n / 100)),
        rotating,
    ],
)
def test_more_of_numpy_and_scipy(compute):
    assert_traced(compute)


@pytest.mark.parametrize("count", [40, 260])
def test_marks_take_selections(count):
    x = np.linspace(-3, 3, count)

    @live
    def figure(a, b, n):
        y = np.sin(a * x) * b + n / 200
        high = y > 2
        chart, p = ldk.single(600, 400)
        p.bars(x[high], y[high])
        p.dot(x[high][::2], y[high][::2], color=np.where(x > 0, "red", "blue")[high][::2])
        p.step(x[high], y[high], where="mid")
        p.errorbar(x[high], y[high] - 1, y[high] + 1)
        p.text(x[high], y[high], "x")
        p.spike(x[high], y[high])
        p.histogram(y[high], bins=np.arange(6))
        return chart

    assert assert_matches_python(figure, count=12, also=[{"n": 1, "b": 0.01}, {"n": 1000}])["swept"] == []


def test_a_write_through_a_moving_slice_is_not_lost():
    @ldk.figure(a=ldk.slider(0, 3, step=0.01), b=ldk.slider(0, 1, step=0.001))
    def figure(a, b):
        y = np.zeros(400)
        head = y[: int(a * 100)]
        if a == 2.71:
            head += 1
        return printing(f"{y.sum() + b:.3f}")

    assert_matches_python(figure, also=[{"a": 2.71}])


def test_a_series_is_traced_in_arithmetic_and_swept_for_its_methods():
    column = pd.Series(X)

    @live
    def drawn(a, b, n):
        chart, p = ldk.single(600, 400)
        p.path(column, np.exp(a * column) / b + n * column)
        return chart

    assert assert_matches_python(drawn)["swept"] == []
    figure = ldk.figure(n=ldk.slider(1, 20), b=ldk.slider(0, 9))(
        lambda n, b: printing(f"{(n * column).std() + b}")
    )
    assert assert_matches_python(figure)["swept"]


@pytest.mark.parametrize(
    "write",
    [
        lambda a, b, n: "%.2f, %+d%%, %s and %08.3e" % (a * b, a * n, n, b / n),  # noqa: UP031
        lambda a, b, n: f"#{n % 256:02x} {b:.3} {a=}",
        lambda a, b, n: f"{b:.2f}".rstrip("0") + f"{a:.2f}"[:3] + f"{len(f'{n}')} {n.bit_length()}",
        lambda a, b, n: ("up" if a * b > n / 50 else "down").title() + str("00" in f"{a * b * n:.3f}"),
    ],
)
def test_text_is_traced_or_tabled_by_its_own_sliders(write):
    assert assert_matches_python(live(lambda a, b, n: printing(write(a, b, n))))["swept"] == []


def test_maths_among_texts_that_a_slider_picks_is_typeset():
    @ldk.figure(a=ldk.slider(0, 1, step=0.001), b=ldk.slider(0, 1, step=0.001), n=ldk.slider(750, 790))
    def figure(a, b, n):
        chart, p = ldk.single(600, 400)
        p.text([0, 1], [a, b], np.where([n == 777, False], r"$\alpha$", "a"))
        return chart

    assert_matches_python(figure, also=[{"n": 777}])


def test_heavy_work_on_one_slider_becomes_a_table():
    x, scales = np.linspace(-5, 5, 200), np.linspace(0.01, 9, 1000)[:, None]

    @ldk.figure(tau=ldk.slider(0.1, 2, step=0.1), **{name: ldk.slider(0, 1, step=0.001) for name in "ab"})
    def figure(tau, a, b):
        chart, p = ldk.single(600, 400)
        p.path(x, stats.dnorm(x, 0, tau * scales).mean(axis=0) * a + b)
        return chart

    tables = {table["name"]: table for table in assert_matches_python(figure, count=5)["tables"]}
    assert (tables["precomputed"]["keys"], tables["precomputed"]["rows"]) == (["tau"], 20)


def test_recorded_warnings_are_not_traced():
    @live
    def figure(a, b, n):
        with warnings.catch_warnings(record=True) as caught, np.errstate(all="warn"):
            np.log(abs(a - 3.14) + abs(b - 2.72))
        return printing(f"{len(caught)}")

    with pytest.raises(AuthorError, match="catch_warnings"):
        compile_figure(figure)


class Picky:
    def __mul__(self, other):
        return 1 if isinstance(other, int) and other == 777 else 2


def seen_through_a_series(a, b, n):
    x = np.zeros(3)
    series = pd.Series(x, copy=False)
    x[1] = n == 777
    return series.sum()


@pytest.mark.parametrize(
    "compute",
    [
        lambda a, b, n: Picky() * n,
        lambda a, b, n: np.int64(2) ** np.int64(64 if n == 777 else 3) > 0,
        lambda a, b, n: np.where([n == 777], "long", "ab").astype("U2")[0],
        seen_through_a_series,
    ],
)
def test_what_a_stand_in_would_get_wrong_at_one_state_is_swept(compute):
    sliders = {name: ldk.slider(0, 1, step=0.001) for name in "ab"}
    figure = ldk.figure(**sliders, n=ldk.slider(730, 830))(
        lambda a, b, n: printing(f"{compute(a, b, n)} {a * b}")
    )
    assert_matches_python(figure, also=[{"n": 777}])


def test_a_real_frame_takes_traced_columns_and_is_read_by_label():
    def compute(a, b, n):
        frame = pd.DataFrame({"x": [1.0, 2.0, 4.0]}, index=["p", "q", "r"])
        held = [frame]
        frame["y"] = a * frame.x
        frame["z"] = frame.y + scipy.stats.norm.cdf(frame["x"], b, n)
        row = held[0].loc["q"]
        return (
            frame.loc["r", "z"],
            frame.z.iloc[-2],
            row["y"],
            frame.iloc[1:]["y"].sum(),
            frame.z.to_numpy()[0],
        )

    assert_traced(compute)
