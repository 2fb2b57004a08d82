"""NumPy functions that only move items. NumPy itself says where, when run on an array of positions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.nodes import number, size_of
from ldk.live.trace.lifting import common_dtype, holds_traced, lift, refuse_all
from ldk.live.trace.numpy.elementwise import cast
from ldk.live.trace.stand_in import Form, Traced, common_shape, dtype_of, operand_of, shape_of, wrap


def pick(array: Traced, grid: np.ndarray, places: Any) -> Any:
    """The items of `array` at `places`: a view if NumPy made `places` a view of `grid`."""
    if not isinstance(places, np.ndarray):
        result = wrap(array.storage.read(np.asarray(places)), (), array.dtype)
    elif array.shape and places.shape and np.may_share_memory(places, grid):
        return array.view(places)
    else:
        result = wrap(array.storage.read(places), places.shape, array.dtype, Form.ARRAY)
    if type(result) is Traced:
        result.whole = array.whole
    return result


def _settings_are_plain(*settings: Any) -> None:
    if holds_traced(settings):
        refuse_all("this needs a real shape or position", settings)


def _of_one(function: Callable[..., Any]) -> Callable[..., Any]:
    def arrange(array: Any, *args: Any, **kwargs: Any) -> Any:
        _settings_are_plain(args, kwargs)
        array = lift(array)
        grid = array.grid()
        places = function(grid, *args, **kwargs)
        if isinstance(places, list | tuple):
            return type(places)(pick(array, grid, part) for part in places)
        return pick(array, grid, places)

    return arrange


def _of_several(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function` takes a list of arrays first."""

    def arrange(arrays: Any, *args: Any, **kwargs: Any) -> Any:
        _settings_are_plain(args, kwargs)
        if kwargs.keys() - {"axis"}:
            refuse_all("this option is not traced", arrays)
        values = [lift(array, arrays) for array in arrays]
        operands = [operand_of(value) for value in values]
        starts = np.cumsum([0, *map(size_of, operands)])
        grids = [
            np.arange(starts[i], starts[i + 1]).reshape(shape_of(value)) for i, value in enumerate(values)
        ]
        places = function(grids, *args, **kwargs)
        return wrap(joins.take(joins.concatenation(operands), places), places.shape, common_dtype(*values))

    return arrange


def _with_zeros(function: Callable[..., Any]) -> Callable[..., Any]:
    def arrange(array: Any, *args: Any, **kwargs: Any) -> Any:
        _settings_are_plain(args, kwargs)
        array = lift(array)
        places = function(1 + np.arange(array.size).reshape(array.shape), *args, **kwargs)
        return wrap(
            joins.take(joins.concatenation([number(0), array.operand]), places), places.shape, array.dtype
        )

    return arrange


def _broadcast_arrays(*arrays: Any) -> tuple[Any, ...]:
    values = [lift(array, arrays) for array in arrays]
    return tuple(np.broadcast_to(value, common_shape(*values)) for value in values)


def _meshgrid(*arrays: Any, indexing: Any = "xy") -> tuple[Any, ...]:
    values = [np.ravel(lift(array, arrays)) for array in arrays]
    grids = np.meshgrid(*(np.arange(len(value)) for value in values), indexing=indexing)
    return tuple(value[grid] for value, grid in zip(values, grids, strict=True))


def array(value: Any, dtype: Any = None, *, copy: Any = True) -> Any:
    value = lift(value)
    if not copy and shape_of(value) and (dtype is None or np.dtype(dtype) == value.dtype):
        return value
    result = cast(value, dtype_of(value) if dtype is None else dtype, Form.ARRAY)
    if dtype is None and type(result) is Traced:
        result.whole = value.whole
    return result


def _full(shape: Any, fill_value: Any, dtype: Any = None) -> Any:
    _settings_are_plain(shape)
    return array(np.broadcast_to(lift(fill_value), shape), dtype)


def _like(fill_value: Any) -> Callable[..., Any]:
    def make(a: Any, dtype: Any = None) -> Any:
        a = lift(a)
        if dtype is None and type(a) is Traced and a.whole is not None:
            a.refuse("this array holds ints at some states and floats at others")
        return _full(shape_of(a), fill_value, dtype or dtype_of(a))

    return make


def _pad(array: Any, pad_width: Any, mode: str = "constant") -> Any:
    if mode not in ("constant", "edge", "wrap", "reflect", "symmetric"):
        refuse_all("this kind of padding is not traced", array)
    return (_with_zeros if mode == "constant" else _of_one)(np.pad)(array, pad_width, mode)


def _insert(arr: Any, obj: Any, values: Any, axis: int | None = None) -> Any:
    _settings_are_plain(obj)
    return _of_several(lambda grids: np.insert(grids[0], obj, grids[1], axis))(
        [arr, cast(values, lift(arr).dtype)]
    )


_ONE = (
    "reshape ravel transpose swapaxes moveaxis squeeze expand_dims atleast_1d atleast_2d broadcast_to flip "
    "fliplr flipud rot90 roll tile repeat delete diagonal split array_split resize unstack"
)
_SEVERAL = "concatenate stack hstack vstack dstack column_stack"
FUNCTIONS: dict[Any, Callable[..., Any]] = {
    **{getattr(np, name): _of_one(getattr(np, name)) for name in _ONE.split()},
    **{getattr(np, name): _of_several(getattr(np, name)) for name in _SEVERAL.split()},
    **{function: _with_zeros(function) for function in (np.diag, np.tril, np.triu)},
    np.lib.stride_tricks.sliding_window_view: _of_one(np.lib.stride_tricks.sliding_window_view),
    np.append: lambda arr, values, axis=None: _of_several(np.concatenate)([arr, values], axis=axis),
    np.insert: _insert,
    np.pad: _pad,
    np.broadcast_arrays: _broadcast_arrays,
    np.meshgrid: _meshgrid,
    np.array: array,
    np.copy: lambda a: array(a),
    np.asarray: lambda a, dtype=None: array(a, dtype, copy=False),
    np.asanyarray: lambda a, dtype=None: array(a, dtype, copy=False),
    np.astype: lambda x, dtype, copy=True: (
        array(x, dtype, copy=copy) if x.form is Form.ARRAY else cast(x, dtype)
    ),
    np.float64: lambda x: cast(x, float),
    np.int64: lambda x: cast(x, int),
    np.full: _full,
    np.full_like: lambda a, fill_value, dtype=None: _like(fill_value)(a, dtype),
    np.zeros_like: _like(0),
    np.empty_like: _like(0),
    np.ones_like: _like(1),
    np.shape: lambda a: shape_of(lift(a)),
    np.ndim: lambda a: len(shape_of(lift(a))),
    np.size: lambda a: lift(a).size,
}
