"""Each NumPy function that traces, against NumPy itself."""

import numpy as np
import pytest
from scipy import special

import ldk
from tests.live.checking import assert_matches_python, fine_sliders, printing

X = np.linspace(-2, 3, 6)
M = np.arange(12.0).reshape(3, 4) % 5
UNARY = """
sqrt cbrt exp exp2 expm1 log log1p log2 log10 sin cos tan sinh cosh tanh arcsin arccos arctan arcsinh
arccosh arctanh floor ceil trunc rint square reciprocal negative absolute fabs sign signbit isnan isinf
isfinite radians degrees logical_not sinc nan_to_num
"""
BINARY = """
add subtract multiply divide power float_power hypot arctan2 copysign heaviside minimum maximum fmin fmax
fmod remainder floor_divide less less_equal greater equal not_equal logical_and logical_or logical_xor
logaddexp isclose outer dot convolve append
"""
ALONG_AN_AXIS = """
sum prod min max ptp any all count_nonzero argmin argmax nanargmax cumsum cumprod mean var std nansum
nanmin nanmax nanmean sort median diff trapezoid flip average
"""


def check(compute):
    def figure(a, b, n):
        results = compute(a, b, n)
        arrays = [np.asarray(result) for result in (results if isinstance(results, tuple) else [results])]
        items = [f"{item + 0.0:.6g}" for array in arrays for item in np.ravel(array)]
        return printing(*items, *(f"{array.shape} {array.dtype.kind}" for array in arrays))

    assert assert_matches_python(ldk.figure(**fine_sliders(), publish="M")(figure), count=20)["swept"] == []


@pytest.mark.parametrize("name", UNARY.split())
def test_function_of_one_array(name):
    function = getattr(np, name)
    check(lambda a, b, n: (function(np.array([*(X * a), a / 0, 0 * a])), function(b)))


def test_traces_of_a_stack():
    check(lambda a, b, n: np.trace(M.reshape(2, 2, 3) * b))


@pytest.mark.parametrize("name", BINARY.split())
def test_function_of_two_arrays(name):
    function = getattr(np, name)
    check(
        lambda a, b, n: (
            function(X * a, X[::-1] + np.floor(b)),
            function(np.arange(6) * n, [3, 1, 0, 2, 1, 1]),
        )
    )


@pytest.mark.parametrize("name", ALONG_AN_AXIS.split())
def test_function_along_an_axis(name):
    function = getattr(np, name)
    check(
        lambda a, b, n: tuple(
            function(np.round(np.sin(M * a + b), 1), **axis) for axis in ({}, {"axis": 0}, {"axis": -1})
        )
    )


@pytest.mark.parametrize(
    "compute",
    [
        lambda a, b, n: (
            np.linspace(a, b, 5),
            np.linspace(0, n, 4, endpoint=False),
            np.linspace([a, 0], 9, 3),
        ),
        lambda a, b, n: (np.logspace(a, b, 4), np.geomspace(b, n, 4), np.full(3, a), np.full((2, 2), n)),
        lambda a, b, n: (
            np.clip(X, a, b),
            X.clip(max=a),
            np.clip(n, 5, 500),
            np.round(X * n, -1),
            round(float(a), 1),
        ),
        lambda a, b, n: (np.interp(X * a, X, X**2), np.interp(a, X + b, X * n, left=-1, right=b)),
        lambda a, b, n: (np.select([a > X, b > X], [1, X * n], -1), np.where([a > 0, True], [1, 2], b)),
        lambda a, b, n: (np.r_[a, X, n], np.c_[X, X * a], np.hstack([a, X]), np.column_stack([X, X * b])),
        lambda a, b, n: (np.tile([a, b], 2), np.repeat([a, n], [1, 2]), np.roll(X * a, 2), np.pad(X * a, 1)),
        lambda a, b, n: (np.diag([a, b]), np.tril(M * a), np.trace(M * b), (M * a).T.reshape(2, -1)[1, ::2]),
        lambda a, b, n: (M[n % 3], M[:, n % 4], M[n % 3, -(n % 4)], (M * a)[..., np.array([n, n + 1]) % 4]),
        lambda a, b, n: (
            M[np.array([n, 1]) % 3, np.array([2, n]) % 4],
            np.take(X, n % 6),
            X[np.argsort(X * a)],
        ),
        lambda a, b, n: (
            np.quantile(X * a, [0.1, 0.5]),
            np.percentile(X, 10 * b),
            np.searchsorted(X, [a, b]),
            np.argsort(M * a, 0, kind="stable"),
        ),
        lambda a, b, n: (
            *np.histogram(X * a + X**2, 4),
            np.histogram(X * b, [-50, 0, 1, 50], density=True)[0],
        ),
        lambda a, b, n: (np.gradient(X**2 * a, X**3), np.diff(X * a, 2), np.diff(X * a, prepend=b, append=0)),
        lambda a, b, n: (np.cov(X * a, X**2), np.polyfit(X, np.sin(X * a), 2), np.polyval([a, b, n], X)),
        lambda a, b, n: (
            np.linalg.inv([[b, 1], [-1, n]]),
            np.linalg.det(M[:, :3] + a),
            M @ (M.T * a),
            [a, b, 1] @ M,
        ),
        lambda a, b, n: (
            np.maximum.accumulate(np.sin(X * a)),
            np.subtract.outer([a, b], X),
            np.add.reduce(M * a),
        ),
        lambda a, b, n: np.divide(a, np.floor(X), out=np.zeros(6), where=np.floor(X) != 0),
        lambda a, b, n: (
            X[a < X].sum(),
            len(X[a < X]),
            X[b > X].max(),
            X[b > X].mean(),
            np.where(b > X)[0][-1],
        ),
        lambda a, b, n: (
            n // 7,
            -n % 7,
            n / 8,
            a // b,
            a % -b,
            n**2,
            1.0 * 2 ** (n % 5 - 2),
            divmod(n, 9)[1],
            ~(a < X),
        ),
        lambda a, b, n: (
            sum(X * a),
            max(X * a),
            min([a, b, 1.0]),
            abs(-n),
            any(a < X),
            sorted([a, b, a * b]),
        ),
        lambda a, b, n: (special.j0(a), special.gamma(b), special.expit(X * a), special.xlogy(n % 2, b)),
        lambda a, b, n: (np.linalg.eigvalsh([[b, 1], [1, 2]]), np.unwrap(X * a), np.vander([a, 1], 3)),
        lambda a, b, n: (
            np.random.default_rng(1).uniform(a, a + b, 3),
            np.random.RandomState(1).exponential(b, 2),
        ),
        lambda a, b, n: (np.random.default_rng(1).normal([a, b], n), np.random.default_rng(1).gamma(2, b)),
    ],
)
def test_expression(compute):
    check(compute)
