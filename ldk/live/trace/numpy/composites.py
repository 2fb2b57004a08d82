"""NumPy functions that are short formulas in the others, in NumPy's own order of operations."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.nodes import number
from ldk.live.trace.lifting import common_dtype, holds_traced, lift, refuse_all
from ldk.live.trace.numpy import assigning, indexing
from ldk.live.trace.numpy.elementwise import cast
from ldk.live.trace.numpy.masked import MOVING_LENGTH, Selection
from ldk.live.trace.numpy.reducing import approximate, numbers
from ldk.live.trace.session import hazard
from ldk.live.trace.stand_in import BOOL, FLOAT, Form, common_shape, operand_of, spread, wrap
from ldk.plot.values import require


def _where(condition: Any, x: Any = None, y: Any = None) -> Any:
    if x is None and y is None:
        return _nonzero(condition)
    condition, x, y = (lift(value, condition, x, y) for value in (condition, x, y))
    shape = common_shape(condition, x, y)
    operand = joins.where(spread(cast(condition, BOOL), shape), spread(x, shape), spread(y, shape))
    return wrap(operand, shape, common_dtype(x, y), Form.ARRAY)


def _nonzero(a: Any) -> tuple[Selection]:
    a = numbers(a)
    if a.ndim != 1:
        refuse_all(MOVING_LENGTH, a)
    return (Selection(np.arange(len(a)), cast(a, BOOL)),)


def _select(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    for condition, choice in reversed(list(zip(condlist, choicelist, strict=True))):
        default = _where(condition, choice, default)
    return default


def _choose(a: Any, choices: Any) -> Any:
    a = numbers(a, choices)
    require((a >= 0) & (a < len(choices)), "invalid entry in choice array")
    return _select([a == index for index in range(len(choices))], choices, choices[0])[()]


def _clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    a = lift(a)
    for ufunc, bound in ((np.maximum, a_min), (np.maximum, min), (np.minimum, a_max), (np.minimum, max)):
        a = a if bound is None else ufunc(a, lift(bound, a))
    return a


def _round(a: Any, decimals: Any = 0) -> Any:
    a, scale = numbers(a, decimals), 10.0 ** abs(operator.index(decimals))
    if a.dtype != FLOAT and decimals >= 0:
        return cast(a, a.dtype)
    if decimals == 0:
        return np.rint(a)
    return cast(np.rint(a * scale) / scale if decimals > 0 else np.rint(a / scale) * scale, a.dtype)


def _linspace(
    start: Any, stop: Any, num: Any = 50, endpoint: bool = True, retstep: bool = False, *, axis: int = 0
) -> Any:
    count = operator.index(num)
    start, stop = cast(numbers(start, stop), FLOAT), cast(numbers(stop, start), FLOAT)
    gaps = count - 1 if endpoint else count
    step = (stop - start) / max(gaps, 1)
    places = np.arange(count, dtype=float).reshape(-1, *[1] * np.ndim(step))
    points = places * step + start
    points = np.where(places == gaps, stop, points) if endpoint and count > 1 else points
    points = np.moveaxis(points, 0, axis)
    return (points, step) if retstep else points


def _geomspace(start: Any, stop: Any, num: Any = 50) -> Any:
    start, stop = numbers(start, stop), numbers(stop, start)
    hazard(operand_of((start <= 0) | (stop <= 0)), "a geometric sequence has an end that is not positive")
    points = 10.0 ** _linspace(np.log10(start), np.log10(stop), num)
    places = np.arange(num).reshape(-1, *[1] * (points.ndim - 1))
    return np.where(places == 0, start, np.where(places == num - 1, stop, points))


def _diff(a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Any:
    a = np.moveaxis(numbers(a, prepend, append), axis, 0)
    if prepend is not None or append is not None:
        ends = [
            np.moveaxis(np.atleast_1d(numbers(end)), axis, 0) for end in (prepend, append) if end is not None
        ]
        ends = [np.broadcast_to(end, (len(end), *a.shape[1:])) for end in ends]
        a = np.concatenate([*ends[: prepend is not None], a, *ends[prepend is not None :]])
    for _ in range(n):
        a = a[1:] != a[:-1] if a.dtype == BOOL else a[1:] - a[:-1]
    return np.moveaxis(a, 0, axis)


def _trapezoid(y: Any, x: Any = None, dx: Any = 1.0, axis: int = -1) -> Any:
    y = np.moveaxis(numbers(y, x, dx), axis, -1)
    if x is not None:
        x = numbers(x, y)
        dx = np.diff(x if x.ndim == 1 else np.moveaxis(x, axis, -1))
    return np.sum(dx * (y[..., 1:] + y[..., :-1]) / 2.0, axis=-1)


def _gradient(f: Any, spacing: Any = 1.0) -> Any:
    f, spacing = cast(numbers(f, spacing), FLOAT), numbers(spacing, f)
    if f.ndim != 1:
        refuse_all("the gradient of a table is not traced", f, spacing)
    gaps = np.diff(spacing) if spacing.ndim else np.broadcast_to(spacing, len(f) - 1)
    slopes = np.diff(f) / gaps
    inner = (slopes[:-1] * gaps[1:] + slopes[1:] * gaps[:-1]) / (gaps[:-1] + gaps[1:])
    return approximate(np.concatenate([slopes[:1], inner, slopes[-1:]]))


def _unwrap(p: Any, *, period: float = 2 * np.pi) -> Any:
    steps = np.diff(p := cast(numbers(p), FLOAT))
    least = np.mod(steps + period / 2, period) - period / 2
    least = np.where((least == -period / 2) & (steps > 0), period / 2, least)
    turns = np.cumsum(np.where(np.abs(steps) < period / 2, 0, least - steps), axis=-1)
    return np.concatenate([p[..., :1], p[..., 1:] + turns], axis=-1)


def _interp(x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None) -> Any:
    x, xp, fp = (cast(numbers(value, x, xp, fp), FLOAT) for value in (x, xp, fp))
    if len(xp) != len(fp) or len(xp) < 2:
        refuse_all("this interpolation is not traced", x, xp, fp)
    hazard(operand_of(xp[1:] < xp[:-1]), "np.interp needs increasing points")
    below = operand_of(np.clip(np.searchsorted(xp, x, side="right") - 1, 0, len(xp) - 2))
    above = joins.join("add", below, number(1))
    x0, x1, y0, y1 = (
        wrap(joins.gather(operand_of(v), i), x.shape, FLOAT) for v in (xp, fp) for i in (below, above)
    )
    inner = np.where(x >= xp[-1], fp[-1], np.where(x == x0, y0, (y1 - y0) / (x1 - x0) * (x - x0) + y0))
    inner = inner if right is None else np.where(x > xp[-1], right, inner)
    return np.where(x < xp[0], fp[0] if left is None else left, inner)[()]


def _take(a: Any, indices: Any, axis: int | None = None) -> Any:
    a, indices = lift(a, indices), lift(indices)
    a, axis = (np.ravel(a), 0) if axis is None else (a, axis % a.ndim)
    index = (*[slice(None)] * axis, indices)
    return np.copy(indexing.get_any(a, index))[()]


def _take_along_axis(arr: Any, indices: Any, axis: int = -1) -> Any:
    index: list[Any] = list(np.indices(indices.shape, sparse=True))
    index[axis] = indices
    return indexing.get_item(lift(arr), tuple(index))


def _polyval(p: Any, x: Any) -> Any:
    x = numbers(x, p)
    total = np.zeros_like(x)
    for coefficient in numbers(p, x):
        total = total * x + coefficient
    return total


def _polyfit(x: Any, y: Any, deg: int) -> Any:
    x, y = numbers(x, y), numbers(y, x)
    if not holds_traced(x):
        return approximate(np.polyfit(x, np.eye(len(x)), deg) @ y)
    if deg != 1 or y.ndim != 1:
        refuse_all("a fit of this degree to points that move sideways is not traced", x)
    slope = np.sum((x - x.mean()) * (y - y.mean())) / np.sum((x - x.mean()) ** 2)
    return approximate(np.stack([slope, y.mean() - slope * x.mean()]))


def _convolve(a: Any, v: Any, mode: str = "full") -> Any:
    short, long = sorted((numbers(a, v), numbers(v, a)), key=len)
    full = np.lib.stride_tricks.sliding_window_view(np.pad(long, len(short) - 1), len(short)) @ short[::-1]
    full = approximate(full)
    cut = {"full": 0, "same": (len(short) - 1) // 2, "valid": len(short) - 1}[mode]
    return full[cut : cut + len(long)] if mode == "same" else full[cut : len(full) - cut]


def _histogram(a: Any, bins: Any = 10, range: Any = None, density: bool = False) -> tuple[Any, Any]:
    a = np.sort(np.ravel(numbers(a, bins, range)))
    if np.ndim(edges := numbers(bins, a)) == 0:
        low, high = (a[0], a[-1]) if range is None else range
        flat = 0.5 * (low == high)
        edges = np.linspace(low - flat, high + flat, operator.index(bins) + 1)
    counts = np.diff(np.append(np.searchsorted(a, edges[:-1]), np.searchsorted(a, edges[-1], side="right")))
    return counts / np.diff(edges) / counts.sum() if density else counts, edges


def _covariance(m: Any, y: Any = None, ddof: int = 1) -> Any:
    rows = np.vstack([numbers(part, m, y) for part in (m, y) if part is not None])
    centred = rows - rows.mean(axis=1, keepdims=True)
    return np.squeeze(approximate(centred @ centred.T / (rows.shape[1] - ddof)))


def _correlation(x: Any, y: Any = None) -> Any:
    covariance = _covariance(x, y)
    spreads = np.sqrt(np.diagonal(covariance))
    return np.clip(covariance / spreads[:, None] / spreads, -1, 1)


def _nan_to_num(x: Any, *, nan: Any = 0.0, posinf: Any = None, neginf: Any = None) -> Any:
    x, largest = numbers(x), np.finfo(float).max
    ends = [nan, largest if posinf is None else posinf, -largest if neginf is None else neginf]
    return _select([np.isnan(x), x == np.inf, x == -np.inf], ends, x)[()] if x.dtype == FLOAT else x


def _isclose(a: Any, b: Any, rtol: float = 1e-5, atol: float = 1e-8) -> Any:
    a, b = numbers(a, b), numbers(b, a)
    return (np.abs(a - b) <= atol + rtol * np.abs(b)) & np.isfinite(b) | (a == b)


def _sinc(x: Any) -> Any:
    angle = np.pi * np.where(numbers(x) == 0, 1e-20, x)
    return np.sin(angle) / angle


def _digitize(x: Any, bins: Any, right: bool = False) -> Any:
    bins = numbers(bins, x)
    hazard(operand_of(bins[1:] < bins[:-1]), "the bins of np.digitize do not increase")
    return np.searchsorted(bins, numbers(x, bins), side="left" if right else "right")


def _fill_diagonal(a: Any, val: Any) -> None:
    if np.ndim(a) != 2:
        refuse_all("this diagonal is not traced", a, val)
    assigning.set_item(a, np.diag_indices(min(np.shape(a))), val)


def _bincount(x: Any, *, minlength: Any = 0) -> Any:
    x, count = numbers(x), operator.index(minlength)
    hazard(operand_of((x < 0) | (x >= count)), "np.bincount needs a minlength above every value")
    return np.sum(np.arange(count)[:, None] == x, axis=1)


def _without_nan(function: Callable[..., Any]) -> Callable[..., Any]:
    def summarise(a: Any, *q: Any, **options: Any) -> Any:
        a = np.ravel(numbers(a, q))
        if options.keys() - {"ddof"} or len(q) != (function in (np.quantile, np.percentile)):
            refuse_all("this summary is traced only over a whole array", a, q)
        return function(a[~np.isnan(a)], *q, **options)

    return summarise


def _cross(a: Any, b: Any) -> Any:
    a, b = numbers(a, b), numbers(b, a)
    if a.shape[-1] != 3 or b.shape[-1] != 3:
        refuse_all("a cross product is traced in three dimensions", a, b)
    return a[..., [1, 2, 0]] * b[..., [2, 0, 1]] - a[..., [2, 0, 1]] * b[..., [1, 2, 0]]


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    np.where: _where,
    np.nonzero: _nonzero,
    np.flatnonzero: lambda a: _nonzero(np.ravel(a))[0],
    np.select: _select,
    np.choose: _choose,
    np.clip: _clip,
    **dict.fromkeys((np.round, np.around), _round),
    np.linspace: _linspace,
    np.logspace: lambda start, stop, num=50, *, base=10.0: base ** _linspace(start, stop, num),
    np.geomspace: _geomspace,
    np.diff: _diff,
    np.trapezoid: _trapezoid,
    np.gradient: _gradient,
    np.unwrap: _unwrap,
    np.interp: _interp,
    np.take: _take,
    np.take_along_axis: _take_along_axis,
    np.polyval: _polyval,
    np.polyfit: _polyfit,
    np.convolve: _convolve,
    np.histogram: _histogram,
    np.cov: lambda m, y=None, *, ddof=1: _covariance(m, y, ddof),
    np.corrcoef: _correlation,
    np.outer: lambda a, b: np.ravel(numbers(a, b))[:, None] * np.ravel(numbers(b, a)),
    np.trace: lambda a: np.sum(np.diagonal(a), axis=-1),
    np.nan_to_num: _nan_to_num,
    np.isclose: _isclose,
    np.allclose: lambda a, b, rtol=1e-5, atol=1e-8: cast(
        np.all(_isclose(a, b, rtol, atol)), BOOL, Form.PYTHON
    ),
    np.sinc: _sinc,
    np.bincount: _bincount,
    np.cross: _cross,
    np.fix: lambda x: np.trunc(x),
    np.ediff1d: lambda ary: np.diff(np.ravel(ary)),
    **{
        getattr(np, f"nan{name}"): _without_nan(getattr(np, name))
        for name in ("std", "var", "median", "quantile", "percentile")
    },
    np.digitize: _digitize,
    np.fill_diagonal: _fill_diagonal,
    np.inner: lambda a, b: np.dot(numbers(a, b), np.transpose(numbers(b, a))),
    np.vander: lambda x, N, increasing=False: numbers(x)[:, None] ** np.arange(N)[:: 1 if increasing else -1],
    np.real: lambda val: lift(val),
    np.real_if_close: lambda a: lift(a),
    **{
        function: lambda x, function=function: function(np.zeros(np.shape(x), numbers(x).dtype)[()])
        for function in (np.imag, np.isreal, np.iscomplex, np.isrealobj, np.iscomplexobj)
    },
}
