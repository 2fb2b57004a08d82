"""Decides what each of the author's calls becomes. Code that we do not know never gets a stand-in."""

import dataclasses
import functools
import sys
import types
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.errors import is_author_file
from ldk.live.figure import Figure
from ldk.live.fingerprint import is_author_class
from ldk.live.helper import Helper
from ldk.live.trace import dispatch, generators, python_builtins, tabulate, text
from ldk.live.trace.functions import is_rewritten, rewritten
from ldk.live.trace.lifting import current_form, holds_traced, lift, refuse_all
from ldk.live.trace.selection import Selection
from ldk.live.trace.session import current

_ARRAY_FUNCTION = type(np.sum)
_CALLBACKS = (
    types.FunctionType,
    types.BuiltinFunctionType,
    types.MethodType,
    functools.partial,
    type,
    Helper,
)
_READS_THE_FRAME = frozenset({eval, exec, locals, globals, vars})
_STRING_METHODS: dict[str, Callable[..., Any]] = {"format": text.format_template, "join": text.join_items}
_CONTAINER_METHODS = frozenset(
    {
        "append",
        "extend",
        "insert",
        "pop",
        "clear",
        "copy",
        "reverse",
        "items",
        "keys",
        "values",
        "get",
        "update",
        "setdefault",
    }
)
_CHANGES_AN_ARRAY = frozenset({"fill", "sort", "put", "partition", "resize", "setfield", "setflags"})
_PURE_BUILTINS = frozenset(
    {*python_builtins.FUNCTIONS, abs, round, range, list, tuple, zip, enumerate, reversed}
)
_PURE_PLOT = frozenset({"alpha", "fmt", "signed", "smart"})
# A NaN draws nothing in these marks, so it can stand for the items that a moving mask leaves out.
_MARKS_THAT_SKIP_NAN = frozenset({"path", "fill", "band", "dot", "seg", "bar", "vline", "hline"})


def call(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    return current_form(_route(function, args, kwargs))


def _route(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    cls = type(function)
    if _is_authors(function):
        return _call_author(function, args, kwargs)
    if cls is dispatch.TracedMethod:
        return function(*args, **kwargs)
    if cls is types.MethodType and _is_authors(function.__func__):
        return call(function.__func__, function.__self__, *args, **kwargs)
    if cls is functools.partial:
        return call(function.func, *function.args, *args, **function.keywords | kwargs)
    if cls is Figure:
        return call(
            function.function,
            *args,
            **dict(list(function.values_at(function.default_state).items())[len(args) :]) | kwargs,
        )
    if (
        is_author_class(cls)
        and cls is not types.FunctionType
        and callable(function)
        and not isinstance(function, type)
    ):
        return call(cls.__call__, function, *args, **kwargs)
    if current().guards and not _is_pure(function, kwargs):
        current().note_effect()
    if _is_hashable_builtin(function) and (
        function in _READS_THE_FRAME or _makes_warnings_raise(function, args)
    ):
        current().sweep(0, f"{function.__name__}() is not traced")
    module = getattr(function, "__module__", None) or ""
    if module.startswith(("ldk.plot", "ldk.stats")):
        return _call_toolkit(function, args, kwargs, module)
    if _is_hashable_builtin(function) and function in (map, filter, functools.reduce) and args[0] is not None:
        return function(functools.partial(call, args[0]), *args[1:])
    owner = getattr(function, "__self__", None)
    if type(owner) in (list, dict) and function.__name__ in _CONTAINER_METHODS:
        return function(*args, **kwargs)
    if _is_hashable_builtin(function) and function in python_builtins.TRANSPARENT:
        return function(*args, **kwargs)
    if function is len and type(args[0]) is not Selection:
        return len(*args)
    if not holds_traced(args, kwargs, function if callable(function) and cls is not type else None):
        return function(*args, **kwargs)
    return _call_with_traced(function, owner, args, kwargs)


def _is_authors(function: Any) -> bool:
    return type(function) is types.FunctionType and is_author_file(function.__code__.co_filename)


def _is_hashable_builtin(function: Any) -> bool:
    cls = type(function)
    return cls in (type, types.FunctionType, _ARRAY_FUNCTION) or (
        cls is types.BuiltinFunctionType and isinstance(function.__self__, types.ModuleType | None)
    )


def _makes_warnings_raise(function: Any, args: tuple[Any, ...]) -> bool:
    return function in (warnings.simplefilter, warnings.filterwarnings) and args[:1] == ("error",)


def _call_author(function: types.FunctionType, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    if is_rewritten(function):
        return function(*args, **kwargs)
    session = current()
    given = [*args, *kwargs.values()]
    # Searching a container on each call could cost more than the call.
    simple = not any(isinstance(value, list | tuple | dict) and len(value) > 16 for value in given)
    if simple and not session.guards and not holds_traced(function, given):
        return function(*args, **kwargs)
    if copy := rewritten(function, sys.modules["ldk.live.trace.runtime"]):
        return copy(*args, **kwargs)
    if holds_traced(function, given):
        refuse_all(f"the source of {function.__name__} cannot be read", function, given)
    session.note_effect()
    return function(*args, **kwargs)


def _is_pure(function: Any, kwargs: dict[str, Any]) -> bool:
    """Whether a call may run on the side of a conditional that is not taken."""
    owner, module = getattr(function, "__self__", None), getattr(function, "__module__", None) or ""
    if "out" in kwargs or (_is_hashable_builtin(function) and function in dispatch.IN_PLACE):
        return False
    if isinstance(function, np.ufunc | Helper) or isinstance(owner, str | float | int | tuple | np.generic):
        return True
    if isinstance(owner, np.ndarray):
        return function.__name__ not in _CHANGES_AN_ARRAY
    if module.startswith("ldk."):
        name = function.__qualname__
        return name in _PURE_PLOT or (
            module.startswith("ldk.stats") and not module.endswith(("generator", "simulation"))
        )
    return module in ("numpy", "numpy.linalg", "math") or (
        _is_hashable_builtin(function) and function in _PURE_BUILTINS
    )


def _call_toolkit(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], module: str) -> Any:
    """ldk.plot and ldk.stats are written to work on stand-ins."""
    skips_nan = module.startswith("ldk.plot") and getattr(function, "__name__", "") in _MARKS_THAT_SKIP_NAN
    selections = [value for value in (*args, *kwargs.values()) if type(value) is Selection]
    skips_nan = skips_nan and all(selections[0].matches(other.mask) for other in selections)

    def prepare(value: Any) -> Any:
        if isinstance(value, _CALLBACKS):
            return functools.partial(call, value)
        if type(value) is Selection and skips_nan:
            return value.padded()
        if isinstance(value, list | tuple) and holds_traced(value):
            if module.startswith("ldk.stats"):
                return lift(value)
            return type(value)(map(current_form, value)) if type(value) in (list, tuple) else value
        return current_form(value)

    if skips_nan and selections and any(np.ndim(value) for value in args if type(value) is not Selection):
        skips_nan = False
    if selections and not skips_nan and not module.startswith("ldk.stats"):
        refuse_all("this needs an array's real length, which a slider changes", selections)
    return function(*map(prepare, args), **{name: prepare(value) for name, value in kwargs.items()})


def is_plain_class(cls: type) -> bool:
    """Whether all the author's code in a class runs through calls, which are rewritten."""
    if cls is types.SimpleNamespace or cls.__module__.startswith("ldk.plot"):
        return True
    if type(cls) is not type or not all(
        base in (object, tuple) or is_author_class(base) for base in cls.__mro__
    ):
        return False
    for base in cls.__mro__:
        for name, member in vars(base).items():
            implicit = _is_authors(member) and name.startswith("__") and name not in ("__init__", "__call__")
            if implicit or isinstance(member, property | functools.cached_property):
                return False
    return True


def _construct(cls: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    if cls.__new__ is not object.__new__ or dataclasses.is_dataclass(cls):
        return cls(*args, **kwargs)
    instance = object.__new__(cls)
    call(cls.__init__, instance, *args, **kwargs)
    return instance


def _call_with_traced(function: Any, owner: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    name = getattr(function, "__name__", type(function).__name__)
    if isinstance(function, Helper):
        return tabulate.tabulate_helper(function, args, kwargs)
    if isinstance(function, np.ufunc):
        return dispatch.call_ufunc(function, "__call__", args, kwargs)
    if isinstance(owner, np.ufunc):
        return dispatch.call_ufunc(owner, name, args, kwargs)
    if _is_hashable_builtin(function):
        rule = python_builtins.FUNCTIONS.get(function)
        if rule and dispatch.accepts(rule, args, kwargs):
            keyed = {"key": functools.partial(call, kwargs["key"])} if kwargs.get("key") else {}
            return rule(*args, **kwargs | keyed)
        if function in dispatch.FUNCTIONS or type(function) is _ARRAY_FUNCTION:
            return dispatch.call_function(function, args, kwargs)
    if isinstance(owner, str) and name in _STRING_METHODS:
        return _STRING_METHODS[name](owner, *args, **kwargs)
    if isinstance(owner, np.ndarray | np.generic) and name in ("dot", "clip", "searchsorted", "take"):
        return dispatch.call_function(getattr(np, name), (owner, *args), kwargs)
    if type(owner) is np.ndarray and name == "fill":
        return dispatch.indexing.set_item(owner, ..., *args)
    if isinstance(owner, np.random.Generator | np.random.RandomState) and name in generators.DRAWS:
        return generators.DRAWS[name](owner, *args, **kwargs)
    if isinstance(function, type) and is_plain_class(function):
        return _construct(function, args, kwargs)
    refuse_all(f"{_describe(function, owner, name)} needs real values", function, args, kwargs)


def _describe(function: Any, owner: Any, name: str) -> str:
    module = getattr(function, "__module__", None) or type(owner).__module__
    package = ".".join(part for part in module.split(".")[:2] if not part.startswith("_"))
    return f"{name}()" if package in ("builtins", "") or is_author_class(type(owner)) else f"{package}.{name}"
