"""Sends NumPy's calls on stand-ins to the rule that records them."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.trace.lifting import lift, refuse_all, unsure_if_whole
from ldk.live.trace.numpy import (
    arranging,
    assigning,
    complexes,
    composites,
    eigen,
    elementwise,
    linear,
    masked,
    masked_functions,
    merging,
    reducing,
    series,
    text,
)
from ldk.live.trace.numpy.masked import SelectedRows, Selection
from ldk.live.trace.rules import rule_of
from ldk.live.trace.session import hazard
from ldk.live.trace.stand_in import BOOL, Recorded, Traced, TracedMethod, operand_of
from ldk.live.trace.tables import tabulate
from ldk.plot.values import item_at, require


def _require(condition: Any, message: str) -> None:
    hazard(joins.negation(operand_of(elementwise.cast(condition, BOOL))), message)


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    **arranging.FUNCTIONS,
    **reducing.FUNCTIONS,
    **composites.FUNCTIONS,
    **linear.FUNCTIONS,
    **eigen.FUNCTIONS,
    **text.FUNCTIONS,
    require: _require,
    item_at: lambda items, index: merging.select(operand_of(index), items),
}
_RULES_BY_KIND: dict[type, dict[Any, Callable[..., Any]]] = {
    Selection: masked_functions.FUNCTIONS,
    SelectedRows: {np.array: lambda rows: rows, np.asarray: lambda rows: rows},
    complexes.Complex: complexes.FUNCTIONS,
}
_ORDINARY = frozenset({Traced, int, float, np.float64})
IN_PLACE = frozenset({np.put, np.putmask, np.place, np.copyto, np.fill_diagonal, np.put_along_axis})
_ALWAYS_FLOAT = frozenset(
    {np.linspace, np.mean, np.std, np.var, np.interp, np.trapezoid, np.astype, np.float64}
)


@functools.cache
def _binds(rule: Callable[..., Any], count: int, names: tuple[str, ...]) -> bool:
    try:
        inspect.signature(rule).bind(*range(count), **dict.fromkeys(names))
    except TypeError:
        return False
    return True


def accepts(rule: Callable[..., Any], args: Any, kwargs: Any) -> bool:
    """A rule lists just the options that it honours."""
    return _binds(rule, len(args), tuple(kwargs))


@rule_of("function")
def call_function(function: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    if function in series.AS_ARRAYS:
        args = list(map(series.as_array, args))
        kwargs = {name: series.as_array(value) for name, value in kwargs.items()}
    inputs = [*args, *kwargs.values()]
    first = args[0] if function is np.concatenate and type(args[0]) in (list, tuple) else ()
    kinds = {type(value) for value in (*inputs, *first) if isinstance(value, Recorded)} - {Traced}
    rule = (_RULES_BY_KIND.get(next(iter(kinds)), {}) if kinds else FUNCTIONS).get(function)
    if rule is not None and accepts(rule, args, kwargs):
        result = rule(*args, **kwargs)
        if function in _ALWAYS_FLOAT or "dtype" in kwargs:
            return result
        return unsure_if_whole(result, args[0] if args and type(args[0]) in (list, tuple) else inputs)
    if kinds or function in IN_PLACE or "out" in kwargs or "copy" in kwargs:
        refuse_all(f"np.{function.__name__} is not traced in this form", inputs)
    return tabulate.tabulate_library(function, args, kwargs)


def _is_ordinary(ufunc: np.ufunc, args: Any) -> bool:
    """The commonest call by far, which is worth telling first."""
    simple = len(args) == ufunc.nin and ufunc.nout == 1 and not ufunc.signature
    return simple and _ORDINARY.issuperset(map(type, args))


@rule_of("ufunc")
def call_ufunc(ufunc: np.ufunc, method: str, args: Any, kwargs: dict[str, Any]) -> Any:
    if method == "__call__" and not kwargs and _is_ordinary(ufunc, args):
        return elementwise.apply_ufunc(ufunc, *args)
    if method == "__call__" and (kwargs.keys() == {"out"} or kwargs.keys() == {"out", "where"}):
        (out,) = kwargs["out"] if type(kwargs["out"]) is tuple else (kwargs["out"],)
        result = ufunc(*args)
        if not np.can_cast(result.dtype, out.dtype, "same_kind"):
            raise TypeError(f"cannot cast the result from {result.dtype} to {out.dtype} in place")
        assigning.set_item(
            out, ..., np.where(kwargs["where"], result, lift(out)) if "where" in kwargs else result
        )
        return lift(out)
    if method == "__call__" and not kwargs and len(args) == ufunc.nin:
        if ufunc is np.matmul:
            return reducing.matmul(*args)
        if any(type(arg) is Selection for arg in args):
            return masked.item_by_item(ufunc, *args)
        if any(map(complexes.is_complex, args)):
            return complexes.apply_ufunc(ufunc, *args)
        if ufunc.nout == 1 and any(map(series.is_series, args)):
            return series.apply_ufunc(ufunc, *args)
        if ufunc.nout == 1 and not ufunc.signature:
            return elementwise.apply_ufunc(ufunc, *args)
    if method == "outer" and not kwargs:
        a, b = (reducing.numbers(arg, args) for arg in args)
        return ufunc(np.reshape(a, (*a.shape, *[1] * b.ndim)), b)
    rules: Any = {"reduce": reducing.REDUCTIONS, "accumulate": reducing.ACCUMULATIONS}.get(method, {})
    if ufunc in rules and len(args) == 1 and kwargs.keys() <= {"axis"}:
        return unsure_if_whole(rules[ufunc](args[0], kwargs.get("axis", 0)), args)
    refuse_all(f"np.{ufunc.__name__} is not traced in this form", args, kwargs)


def _shape_argument(shape: tuple[Any, ...]) -> Any:
    return shape[0] if len(shape) == 1 else shape or None


def _to_list(array: Any) -> Any:
    return [_to_list(item) for item in array] if array.shape else elementwise.as_python(array)


_METHODS: dict[str, Callable[..., Any]] = {
    "reshape": lambda array, *shape: np.reshape(array, _shape_argument(shape)),
    "transpose": lambda array, *axes: np.transpose(array, _shape_argument(axes)),
    "flatten": lambda array: np.copy(np.ravel(array)),
    "astype": lambda array, dtype, copy=True: call_function(np.astype, (array, dtype), {"copy": copy}),
    "item": lambda array: elementwise.as_python(np.reshape(array, ())),
    "tolist": _to_list,
    "fill": lambda array, value: assigning.set_item(array, ..., value),
    "sort": lambda array, axis=-1: assigning.set_item(array, ..., np.sort(array, axis)),
    "is_integer": lambda value: np.floor(value) == value,
    "replace": text.replace,
    "join": text.join_items,
}
_AS_FUNCTION = (
    "all any argmax argmin argsort clip copy cumprod cumsum diagonal dot max mean min nonzero prod ravel "
    "repeat round searchsorted squeeze std sum swapaxes take trace var"
)
_METHODS |= {name: getattr(np, name) for name in _AS_FUNCTION.split()}


@rule_of("attribute")
def attribute(value: Recorded, name: str) -> Any:
    if name == "T" and type(value) is SelectedRows:
        return tuple(value[:, column] for column in range(value.full.shape[1]))
    if name == "T":
        return np.transpose(value)
    if name in ("real", "imag") and type(value) is Traced and value.dtype != BOOL:
        return value if name == "real" else np.imag(value)
    if (
        name not in _METHODS
        and type(value) is Traced
        and not value.shape
        and callable(method := getattr(value.plain_type(), name))
    ):
        return TracedMethod(lambda *args, **kwargs: tabulate.tabulate_library(method, args, kwargs), value)
    if name not in _METHODS:
        value.refuse(f".{name} needs a real value")
    return TracedMethod(_METHODS[name], value)
