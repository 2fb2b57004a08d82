"""NumPy's functions of an array whose length a slider changes."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.nodes import controls_of
from ldk.live.trace.lifting import holds_traced, lift, operands_within, refuse_all
from ldk.live.trace.numpy.elementwise import cast
from ldk.live.trace.numpy.masked import MOVING_LENGTH, Selection, aligned, first, item_by_item
from ldk.live.trace.numpy.reducing import between
from ldk.live.trace.session import current, hazard
from ldk.live.trace.stand_in import BOOL, FLOAT, INT, operand_of, wrap
from ldk.plot.values import require

_LONGEST_RANGE = 5000


def _filled(x: Selection, filler: Any) -> Any:
    return np.where(x.mask, x.full, filler)


def _extreme(function: Callable[..., Any], filler: float) -> Callable[[Selection], Any]:
    def reduce(x: Selection) -> Any:
        require(np.any(x.mask), "an empty selection has no extreme")
        return function(_filled(x, filler)).astype(x.dtype)

    return reduce


def _place_of(function: Callable[..., Any], filler: float) -> Callable[[Selection], Any]:
    def find(x: Selection) -> Any:
        require(np.any(x.mask), "an empty selection has no extreme")
        return function(x.padded(filler))

    return find


def _sums_of_kept(items: np.ndarray, masks: np.ndarray) -> np.ndarray:
    items, masks = np.broadcast_arrays(items, masks != 0)
    counts, sums = masks.sum(axis=1), np.zeros((len(items), 1))
    for count in np.unique(counts[counts > 0]):
        rows = counts == count
        sums[rows, 0] = items[rows][masks[rows]].reshape(-1, count).sum(axis=1)
    return sums


def _sum(x: Selection) -> Any:
    """NumPy adds in pairs, so the zeros in the page's sum change how it rounds."""
    total = np.sum(_filled(x, 0))
    if total.dtype != FLOAT:
        return total
    kept = joins.standing_for(operand_of(total), _sums_of_kept, operand_of(x.full), operand_of(x.mask))
    return wrap(kept, (), FLOAT)


def _mean(x: Selection) -> Any:
    return _sum(x) / np.sum(x.mask)


def _variance(x: Selection, *, ddof: int = 0) -> Any:
    return np.sum(np.where(x.mask, (x.full - _mean(x)) ** 2, 0)) / np.maximum(np.sum(x.mask) - ddof, 0)


def _trapezoid(y: Any, x: Any = None, dx: Any = 1.0) -> Any:
    y, x = aligned(y, x)
    heights = y.packed().astype(FLOAT)
    strips = (dx if x is None else np.diff(x.packed())) * (heights[1:] + heights[:-1]) / 2
    return np.sum(np.where(np.arange(1, len(heights)) < y.size, strips, 0))


def _sort(x: Selection) -> Selection:
    ordered = np.sort(_filled(x, np.nan))
    return first(ordered if x.dtype == FLOAT else np.nan_to_num(ordered).astype(x.dtype), x.size)


def _ranked(x: Selection, *ranks: Any) -> list[Any]:
    """The items at these places in order, which are NaN if `x` is empty or holds NaN."""
    ordered = np.where(np.any(_filled(x, 0) != _filled(x, 0)), np.nan, np.sort(_filled(x, np.nan)))
    return [ordered[np.clip(rank, 0, len(ordered) - 1).astype(int)] for rank in ranks]


def _median(x: Selection) -> Any:
    low, high = _ranked(x, np.floor((x.size - 1) / 2), np.floor(x.size / 2))
    return (low + high) / 2


def _quantile(x: Any, q: Any) -> Any:
    q = lift(q)
    require(np.any(x.mask), "an empty selection has no quantile")
    require((q >= 0) & (q <= 1), "quantiles must be from 0 to 1")
    place = np.multiply(x.size - 1, q)
    low, high = _ranked(x, np.floor(place), np.minimum(np.floor(place) + 1, x.size - 1))
    return between(low, high, place - np.floor(place))[()]


def _diff(x: Selection) -> Selection:
    return first(np.diff(x.packed()), np.maximum(x.size - 1, 0))


def _concatenate(arrays: Any) -> Selection:
    parts = [part if type(part) is Selection else np.atleast_1d(lift(part)) for part in arrays]
    if any(part.ndim != 1 for part in parts):
        refuse_all(MOVING_LENGTH, arrays)
    fulls = [part.full if type(part) is Selection else part for part in parts]
    masks = [part.mask if type(part) is Selection else np.ones(len(part), bool) for part in parts]
    return Selection(np.concatenate(fulls), np.concatenate(masks))


def _as_array(x: Selection, dtype: Any = None, copy: bool = True) -> Selection:
    if not copy and (dtype is None or np.dtype(dtype) == x.dtype):
        return x
    return x.holding(np.copy(x.full) if dtype is None else x.full.astype(dtype))


def _nonzero(x: Selection) -> tuple[Selection]:
    return (Selection(np.arange(len(x.full)), cast(x.padded(0), BOOL)),)


def moving_range(of_python: bool, *args: Any) -> Selection:
    """`np.arange` with a moving end, where a sweep would be refused. A sweep serves more of its uses."""
    session, controls = current(), controls_of(*operands_within(args))
    start, stop, step = (0, *args, 1) if len(args) == 1 else (*args, 1)[:3]
    count = np.maximum(np.ceil(np.subtract(stop, start) / step), 0)
    affordable = session.space.count(controls) * session.tracer.cases <= session.tracer.budget.calls
    if (
        affordable
        or not holds_traced(count)
        or not 0 < (most := session.space.most(count.operand)) <= _LONGEST_RANGE
    ):
        refuse_all("this needs a real whole number, such as a length", args)
    hazard(operand_of(np.isnan(count)), "a range has no length")
    result = first(start + np.arange(int(most)) * ((start + step) - start), count.astype(INT))
    result.of_python = of_python
    return result


def _along_its_axis(rule: Callable[..., Any]) -> Callable[..., Any]:
    def apply(x: Any, axis: Any = None) -> Any:
        return rule(x) if axis in (None, 0, -1) else x.refuse(MOVING_LENGTH)

    return apply


_ALONG: dict[Any, Callable[..., Any]] = {
    np.sum: _sum,
    np.prod: lambda x: np.prod(_filled(x, 1)),
    np.count_nonzero: lambda x: np.count_nonzero(_filled(x, 0)),
    np.any: lambda x: np.any(_filled(x, False)),
    np.all: lambda x: np.all(_filled(x, True)),
    **dict.fromkeys((np.min, np.amin), _extreme(np.min, np.inf)),
    **dict.fromkeys((np.max, np.amax), _extreme(np.max, -np.inf)),
    np.ptp: lambda x: np.max(x) - np.min(x),
    np.argmin: _place_of(np.argmin, np.inf),
    np.argmax: _place_of(np.argmax, -np.inf),
    np.mean: _mean,
    np.median: _median,
    np.sort: _sort,
    np.cumsum: lambda x: x.holding(np.cumsum(_filled(x, 0))),
    np.cumprod: lambda x: x.holding(np.cumprod(_filled(x, 1))),
}
FUNCTIONS: dict[Any, Callable[..., Any]] = {
    **{function: _along_its_axis(rule) for function, rule in _ALONG.items()},
    np.var: _variance,
    np.std: lambda x, *, ddof=0: np.sqrt(_variance(x, ddof=ddof)),
    np.quantile: _quantile,
    np.percentile: lambda x, q: _quantile(x, np.divide(q, 100)),
    np.diff: _diff,
    np.dot: lambda a, b: np.sum(a * b) if np.ndim(a) and np.ndim(b) else a * b,
    np.trapezoid: _trapezoid,
    np.concatenate: _concatenate,
    np.append: lambda arr, values: _concatenate([arr, values]),
    np.nonzero: _nonzero,
    np.flatnonzero: lambda x: _nonzero(x)[0],
    np.size: lambda x: x.size,
    np.shape: lambda x: x.shape,
    np.ndim: lambda x: 1,
    np.ravel: lambda x: x,
    **dict.fromkeys((np.array, np.copy, np.astype), _as_array),
    np.asarray: lambda x, dtype=None: _as_array(x, dtype, copy=False),
    np.where: lambda *args: item_by_item(np.where, *args) if args[1:] else _nonzero(*args),
    **{
        function: functools.partial(item_by_item, function)
        for function in (np.clip, np.round, np.zeros_like, np.ones_like, np.full_like)
    },
}
