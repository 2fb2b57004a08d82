"""Which calls may run on the side of a conditional that is not taken, and what they do to arrays."""

import operator
from typing import Any

import numpy as np

from ldk.live.fingerprint import is_author_class
from ldk.live.table import Helper
from ldk.live.trace.callable_kinds import is_hashable_builtin, is_plain_class
from ldk.live.trace.lifting import root_of
from ldk.live.trace.numpy import dispatch
from ldk.live.trace.python import builtin_rules
from ldk.live.trace.python.toolkit import is_mark
from ldk.live.trace.session import current

_CHANGES_AN_ARRAY = frozenset({"fill", "sort", "put", "partition", "resize", "setfield", "setflags"})
_READS_A_CONTAINER = frozenset({"copy", "items", "keys", "values", "get", "index", "count"})
_PURE_BUILTINS = frozenset(
    {*builtin_rules.FUNCTIONS, abs, round, range, list, tuple, dict, zip, enumerate, reversed, slice, map}
)
_HOLDS_NO_VIEW = (np.ndarray, np.generic, int, float, str, tuple, list, type(None))
_PURE_PLOT = frozenset({"alpha", "fmt", "signed", "smart"})
_PURE_MODULES = ("numpy", "numpy.linalg", "math", operator.add.__module__)
_IMPURE = frozenset({*dispatch.IN_PLACE, np.seterr, np.set_printoptions, operator.setitem, operator.delitem})


def is_pure(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    owner, module = getattr(function, "__self__", None), getattr(function, "__module__", None) or ""
    name = getattr(function, "__name__", "")
    if "out" in kwargs or (is_hashable_builtin(function) and function in _IMPURE):
        return False
    if isinstance(function, np.ufunc):
        return len(args) <= function.nin
    if isinstance(function, Helper | np.vectorize) or isinstance(
        owner, str | float | int | tuple | np.generic
    ):
        return True
    if isinstance(owner, np.ufunc):
        return name != "at"
    if isinstance(owner, np.ndarray):
        return name not in _CHANGES_AN_ARRAY
    if type(owner) in (list, dict):
        return name in _READS_A_CONTAINER
    if module.startswith("ldk.plot"):
        return function.__qualname__ in _PURE_PLOT or is_mark(function)
    if module.startswith("ldk."):
        return module.startswith("ldk.stats") and not module.endswith(("generator", "simulation"))
    if isinstance(function, type) and issubclass(function, tuple) and is_plain_class(function):
        return True
    return (module in _PURE_MODULES and not (module.endswith("operator") and name.startswith("i"))) or (
        is_hashable_builtin(function) and function in _PURE_BUILTINS
    )


def call_watched(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """A plain call, which may yet write to an array that it is given, or keep a view of one."""
    session = current()
    arrays = [value for value in (*args, *kwargs.values()) if type(value) is np.ndarray]
    before = [array.tobytes() for array in arrays] if session.guards else []
    result = function(*args, **kwargs)
    if any(array.tobytes() != content for array, content in zip(arrays, before, strict=False)):
        session.note_effect()
    if arrays and not isinstance(result, _HOLDS_NO_VIEW) and not is_author_class(type(result)):
        session.lent.update((id(root), root) for root in map(root_of, arrays))
    return result
