"""Decides what each of the author's calls becomes. Code that we do not know never gets a stand-in."""

import dataclasses
import functools
import types
import warnings
from typing import Any

import numpy as np

from ldk.live.artists.placeholders import in_use
from ldk.live.figure import Figure
from ldk.live.fingerprint import is_author_class
from ldk.live.graph.nodes import minding_ties
from ldk.live.printout import Printout, display
from ldk.live.table import Helper
from ldk.live.trace.callable_kinds import (
    ARRAY_FUNCTION,
    describe,
    is_authors,
    is_hashable_builtin,
    is_plain_class,
)
from ldk.live.trace.lifting import current_form, holds_traced, refuse_all
from ldk.live.trace.numpy import assigning, dispatch, frames, generators, higher_order, masked_functions, text
from ldk.live.trace.plotting.calls import call_plotting, concerns_plots
from ldk.live.trace.python import builtin_rules, containers, effects, growing, loops, moments
from ldk.live.trace.python.growing import Tail
from ldk.live.trace.python.printing import is_rich_text, rich_text, traced_print
from ldk.live.trace.python.sources import is_rewritten, rewritten
from ldk.live.trace.python.toolkit import call_toolkit
from ldk.live.trace.scipy.table import rule_for as scipy_rule_for
from ldk.live.trace.session import current
from ldk.live.trace.stand_in import Recorded, Traced, TracedMethod
from ldk.live.trace.tables import tabulate
from ldk.stats.generator import Stream

_READS_THE_FRAME = frozenset({eval, exec, locals, globals, vars})
_STRING_METHODS = {"format": text.format_template, "join": text.join_items}
_CONTAINER_METHODS = frozenset(
    {"insert", "pop", "clear", "copy", "reverse", "items", "keys", "values", "get", "update", "setdefault"}
)
_ARRAY_METHODS = ("dot", "clip", "searchsorted", "take")
_DISTRIBUTION_METHODS = ("pdf", "pmf", "logpdf", "logpmf", "cdf", "logcdf", "sf", "ppf", "isf", "interval")
_NO_DRAWS = ("shuffle", "seed", "set_state")
_CACHED = type(functools.cache(len))


def call(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    if current().tails:
        args = tuple(map(current_form, args))
    result = _route(function, args, kwargs)
    if type(result) not in loops.PRIVATE_ITERATORS and hasattr(type(result), "__next__"):
        current().shares_iterators = True
    return current_form(result)


_call_back = minding_ties(True)(call)


def _route(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    cls = type(function)
    if is_authors(function):
        return _call_author(function, args, kwargs)
    if cls is TracedMethod:
        return function(*args, **kwargs)
    if cls is types.MethodType and is_authors(function.__func__):
        return call(function.__func__, function.__self__, *args, **kwargs)
    if cls is functools.partial:
        return call(function.func, *function.args, *args, **function.keywords | kwargs)
    if isinstance(function, Figure):
        defaults = list(function.values_at(function.default_state).items())[len(args) :]
        return call(function.function, *args, **dict(defaults) | kwargs)
    if is_author_class(cls) and callable(function) and not isinstance(function, type):
        return call(cls.__call__, function, *args, **kwargs)
    return _call_library(function, args, kwargs)


def _call_library(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    session, owner = current(), getattr(function, "__self__", None)
    if function is print:
        return traced_print(*args, **kwargs)
    if function is display or (type(owner) is Printout and function.__name__ == "display"):
        session.note_effect()
        return function(*args, **kwargs)
    if is_rich_text(function) and len(args) == 1 and type(args[0]) is Traced and not holds_traced(kwargs):
        return rich_text(function, *args, **kwargs)
    if type(owner) is list and function.__name__ in ("append", "extend") and len(args) == 1:
        return growing.extend(owner, args if function.__name__ == "append" else args[0])
    if session.guards and not effects.is_pure(function, args, kwargs):
        drawn = None if getattr(function, "__name__", "") in _NO_DRAWS else owner
        with loops.drawing_from(function if isinstance(function, Stream) else drawn):
            return _call_permitted(function, owner, args, kwargs)
    return _call_permitted(function, owner, args, kwargs)


def _call_permitted(function: Any, owner: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    session = current()
    if (module := getattr(function, "__module__", None) or "").startswith(("ldk.plot", "ldk.stats")):
        with minding_ties(module.startswith("ldk.stats")):
            return call_toolkit(function, args, kwargs, _call_back)
    if concerns_plots(function, args, kwargs):
        return call_plotting(function, args, kwargs)
    if is_hashable_builtin(function):
        if function in _READS_THE_FRAME or _watches_warnings(function, args, kwargs):
            session.sweep(0, f"{function.__name__}() is not traced")
        if function in (map, filter, functools.reduce) and args[0] is not None:
            return function(functools.partial(call, args[0]), *args[1:])
        if function in (enumerate, zip) and any(type(arg) in loops.OF_MOVING_LENGTH for arg in args):
            return loops.Counted.through(function, args, kwargs)
        if function is np.vectorize:
            return function(*args, **kwargs)
        if function in builtin_rules.TRANSPARENT or (function is len and not isinstance(args[0], Recorded)):
            return function(*args, **kwargs)
    if type(owner) is dict and function.__name__ == "get" and len(args) == 2 and type(args[0]) is Traced:
        return containers.look_up(owner, *args)
    if type(owner) in (list, dict) and function.__name__ in _CONTAINER_METHODS:
        return function(*args, **kwargs)
    if holds_traced(args, kwargs, function):
        return _call_with_traced(function, owner, args, kwargs)
    if session.guards and any(map(is_authors, (getattr(function, "pyfunc", None), *args, *kwargs.values()))):
        session.note_effect()  # the author's code would run unwatched
    return effects.call_watched(function, args, kwargs)


def _watches_warnings(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    """A stand-in gives no warning, so code must not be able to tell."""
    if function in (warnings.simplefilter, warnings.filterwarnings, warnings.catch_warnings):
        return "error" in (*args[:1], kwargs.get("action")) or bool(kwargs.get("record"))
    return function is np.seterrcall or (function is np.errstate and "call" in kwargs)


def _call_author(function: types.FunctionType, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    if is_rewritten(function):
        return function(*args, **kwargs)
    session = current()
    given = [*args, *kwargs.values()]
    # Searching a container on each call could cost more than the call.
    simple = not any(isinstance(value, list | tuple | dict) and len(value) > 16 for value in given)
    if simple and not session.guards and not in_use.get() and not holds_traced(function, given):
        return function(*args, **kwargs)
    if copy := rewritten(function, session.tracer.runtime):
        return copy(*args, **kwargs)
    if holds_traced(function, given):
        refuse_all(f"the source of {function.__name__} cannot be read", function, given)
    session.note_effect()
    return function(*args, **kwargs)


def _construct(cls: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    if cls.__new__ is not object.__new__ or dataclasses.is_dataclass(cls):
        return cls(*args, **kwargs)
    instance = object.__new__(cls)
    call(cls.__init__, instance, *args, **kwargs)
    return instance


def _is_pure_in_scalars(function: Any, owner: Any, name: str, given: list[Any]) -> bool:
    """Such a call can be tabled by itself, which spares a sweep of the whole figure."""
    scalars = all(
        type(value) in (int, float, str, np.float64) or (type(value) is Traced and not value.shape)
        for value in given
    )
    distribution = describe(function).startswith("scipy.stats.") and name in _DISTRIBUTION_METHODS
    return scalars and (getattr(owner, "__name__", None) == "math" or distribution)


def _call_with_traced(function: Any, owner: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    name = getattr(function, "__name__", type(function).__name__)
    if isinstance(function, Helper) or (type(function) is _CACHED and is_authors(function.__wrapped__)):
        return tabulate.tabulate_helper(function, args, kwargs)
    keyed = {"key": functools.partial(call, kwargs["key"])} if kwargs.get("key") else {}
    if is_hashable_builtin(function):
        rule = builtin_rules.FUNCTIONS.get(function)
        if rule and dispatch.accepts(rule, args, kwargs):
            return rule(*args, **kwargs | keyed)
        if function in (range, np.arange) and not kwargs and (function is np.arange or len(args) == 1):
            return masked_functions.moving_range(function is range, *args)
        if (rule := higher_order.FUNCTIONS.get(function)) and dispatch.accepts(rule, (call, *args), kwargs):
            return rule(call, *args, **kwargs)
    if type(function) is np.vectorize and not kwargs:
        return higher_order.vectorised(call, function, *args)
    rule = containers.LIST_METHODS.get(name) if type(owner) is list else None
    if rule and dispatch.accepts(rule, (owner, *args), kwargs):
        return rule(owner, *args, **kwargs | keyed)
    if (rule := frames.rule_for(function, owner)) and dispatch.accepts(rule, args, kwargs):
        return rule(*args, **kwargs)
    if isinstance(owner, str) and name in _STRING_METHODS:
        return _STRING_METHODS[name](owner, *args, **kwargs)
    if moments.is_date_type(function):
        return moments.Moment(function, *args, **kwargs)
    if isinstance(function, type) and is_plain_class(function):
        return _construct(function, args, kwargs)
    if (rule := scipy_rule_for(function)) and dispatch.accepts(rule, args, kwargs):
        return rule(*args, **kwargs)
    if _is_pure_in_scalars(function, owner, name, [*args, *kwargs.values()]):
        return tabulate.tabulate_library(function, args, kwargs)
    return _call_numpy(
        function, owner, name, [arg.array() if type(arg) is Tail else arg for arg in args], kwargs
    )


def _call_numpy(function: Any, owner: Any, name: str, args: list[Any], kwargs: dict[str, Any]) -> Any:
    if isinstance(function, np.ufunc):
        return dispatch.call_ufunc(function, "__call__", args, kwargs)
    if isinstance(owner, np.ufunc):
        return dispatch.call_ufunc(owner, name, args, kwargs)
    if type(function) is ARRAY_FUNCTION or (is_hashable_builtin(function) and function in dispatch.FUNCTIONS):
        return dispatch.call_function(function, args, kwargs)
    if isinstance(owner, np.ndarray | np.generic) and name in _ARRAY_METHODS:
        return dispatch.call_function(getattr(np, name), (owner, *args), kwargs)
    if type(owner) is np.ndarray and type(current_form(owner)) is Traced:
        return getattr(current_form(owner), name)(*args, **kwargs)
    if type(owner) is np.ndarray and name == "fill":
        return assigning.set_item(owner, ..., *args)
    draw = (
        generators.DRAWS.get(name) if isinstance(owner, np.random.Generator | np.random.RandomState) else None
    )
    if draw and dispatch.accepts(draw, (owner, *args), kwargs):
        return draw(owner, *args, **kwargs)
    refuse_all(f"{describe(function)} needs real values", function, args, kwargs)
