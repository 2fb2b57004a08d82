"""Digests of a function with everything it reads, for the cache and to notice a mutated global."""

import dis
import functools
import hashlib
import operator
import pickle
import random
import sys
import types
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ldk.diagnostics import is_author_file

_WATCHED_MODULES = (
    "builtins",
    "collections",
    "itertools",
    "numpy",
    "random",
    "_random",
    "types",
    "ldk.stats",
)
_IMPORT = dis.opmap["IMPORT_NAME"]
_HEAP_TYPE = 1 << 9
# Python 3.14 adds these to a class with annotations. They reach all of its namespace, and draw nothing.
ANNOTATORS = ("__annotate__", "__annotate_func__")
# Neither library has a public name for these.
GLOBAL_GENERATORS = np.random.mtrand._rand, random._inst


def is_generator(value: Any) -> bool:
    """A `np.random.Generator` is not among these: its state is in its bit generator."""
    if isinstance(value, np.random.BitGenerator | np.random.RandomState | random.Random):
        return not isinstance(value, random.SystemRandom)
    return type(value).__module__ == "ldk.stats.generator"


class Variable(NamedTuple):
    name: str
    value: Any
    rebind: Callable[[Any], object]


class Holder:
    """A callable of ours that keeps values of the author's, which count as its variables."""

    variables: dict[str, Any]
    settings: Any


def is_author_module(module: types.ModuleType | None) -> bool:
    """A cell's namespace has no module, or one without a file."""
    if module is None or getattr(module, "__spec__", None) is None:
        return True
    file = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), None)
    return file is not None and is_author_file(file)


def is_author_class(cls: type) -> bool:
    if not isinstance(vars(cls).get("__module__"), str) or not cls.__flags__ & _HEAP_TYPE:
        return False
    return cls.__module__ == "builtins" or is_author_module(sys.modules.get(cls.__module__))


def _codes(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _codes(constant)


def _without_lines(code: types.CodeType) -> tuple[Any, ...]:
    constants = [
        sorted(map(repr, constant)) if isinstance(constant, frozenset) else repr(constant)
        for constant in code.co_consts
        if not isinstance(constant, types.CodeType)
    ]
    return code.co_code, code.co_exceptiontable, code.co_names, code.co_varnames, constants


class Reads(pickle.Pickler):
    """The named values that a function can reach through the author's code, each with a digest.

    With `watching`, library objects that keep caches of their own are left out.
    """

    def __init__(self, function: Any, watching: bool = False) -> None:
        self._hash = hashlib.blake2b(digest_size=16)
        super().__init__(types.SimpleNamespace(write=lambda data: self._hash.update(data)), protocol=5)
        self.fast = True  # no memo, so equal values give equal bytes
        self._watching = watching
        self._seen: dict[int, int] = {}
        self.modules: list[types.ModuleType] = []
        self._names: dict[str, None] = {}
        self._waiting: list[tuple[str, Any]] = [("", function)]
        self.arrays: list[np.ndarray] = []
        self.memos: list[Any] = []
        self.codes: list[types.CodeType] = []
        self._variables: dict[tuple[int, Any], Variable] = {}
        self.generators: dict[int, Any] = {}
        self.digests: list[tuple[str, str | None]] = []
        taken: set[tuple[int, str]] = set()
        while self._waiting:
            name, value = self._waiting.pop()
            self.digests.append((name, self._digest(value)))
            if not self._waiting:
                self._queue_module_members(taken)

    @property
    def variables(self) -> list[Variable]:
        return list(self._variables.values())

    def _reach(self, name: str, value: Any, owner: Any, key: str) -> None:
        """`value` is an item of `owner` if that is a dictionary, and otherwise an attribute."""
        self._waiting.append((name, value))
        rebind = functools.partial(operator.setitem if isinstance(owner, dict) else setattr, owner, key)
        self._variables[id(owner), key] = Variable(name, value, rebind)

    def _queue_module_members(self, taken: set[tuple[int, str]]) -> None:
        for module in self.modules:
            for name, value in vars(module).items():
                named = name in self._names or ("getattr" in self._names and not name.startswith("__"))
                if named and (id(module), name) not in taken:
                    taken.add((id(module), name))
                    self._reach(name, value, vars(module), name)

    def _digest(self, value: Any) -> str | None:
        self._hash = hashlib.blake2b(digest_size=16)
        try:
            self.dump(value)
        except Exception:  # an open file, a generator, a cycle: each fails in its own way
            return None
        return self._hash.hexdigest()

    def reducer_override(self, value: Any) -> Any:
        if value is tuple:
            return NotImplemented
        if isinstance(value, np.ndarray):
            self.arrays.append(value)
        summary = self._summary(value)
        return NotImplemented if summary is None else (tuple, (summary,))

    def _first_visit(self, value: Any) -> bool:
        count = len(self._seen)
        return self._seen.setdefault(id(value), count) == count

    def _summary(self, value: Any) -> list[Any] | None:
        if isinstance(value, types.FunctionType) and is_author_file(value.__code__.co_filename):
            return self._function(value) if self._first_visit(value) else [self._seen[id(value)]]
        if isinstance(value, types.ModuleType):
            if is_author_module(value) and self._first_visit(value):
                self.modules.append(value)
            return [value.__name__]
        if isinstance(value, type):
            return self._class(value) if is_author_class(value) else [value.__module__, value.__qualname__]
        if callable(value) and hasattr(type(value), "cache_clear"):
            self.memos.append(value)
        if isinstance(value, Holder):
            for name, held in value.variables.items():
                self._reach(name, held, value.variables, name)
            return [value.settings]
        if isinstance(value, property):
            return [value.fget, value.fset]
        if isinstance(value, functools.cached_property):
            return [value.func]
        if callable(value) or isinstance(value, classmethod):
            if hasattr(value, "__wrapped__"):
                return [
                    type(value).__name__,
                    value.__wrapped__,
                    *(getattr(value, name, None) for name in ("controls", "publish")),
                ]
            if isinstance(value, types.FunctionType):
                return [
                    value.__module__,
                    value.__qualname__,
                    [cell.cell_contents for _, cell in _cells(value)],
                ]
        if any(value is generator for generator in GLOBAL_GENERATORS):
            return ["global generator"]
        if is_generator(value):
            self.generators[id(value)] = value
        if content := _content(value):
            return content
        return [type(value).__name__] if self._watching and not _is_watched(value) else None

    def _function(self, function: types.FunctionType) -> list[Any]:
        codes = list(_codes(function.__code__))
        names = dict.fromkeys(name for code in codes for name in code.co_names)
        self._names.update(names)
        self.codes += codes
        scope = function.__globals__
        if names.keys() & {"globals", "eval", "exec"}:
            names = dict.fromkeys(name for name in scope if not name.startswith("__"))
        imported = [(name, sys.modules[name]) for name in names if name in sys.modules and name not in scope]
        # A relative import names its module without the package.
        parents = (scope.get("__package__") or "").split(".")
        packages = [".".join(parents[: depth + 1]) for depth in range(len(parents)) if parents[0]]
        relative = [f"{package}.{name}".rstrip(".") for package in packages for name in ("", *names)]
        if any(_IMPORT in code.co_code[::2] for code in codes):
            imported += [(name, sys.modules[name]) for name in relative if name in sys.modules]
        self._waiting += [(name, module) for name, module in imported if is_author_module(module)]
        for name in filter(scope.__contains__, names):
            self._reach(name, scope[name], scope, name)
        for name, cell in _cells(function):
            self._reach(name, cell.cell_contents, cell, "cell_contents")
        for name, value in (function.__kwdefaults__ or {}).items():
            self._reach(name, value, function.__kwdefaults__, name)
        for name, value in vars(function).items():
            self._reach(f"{function.__name__}.{name}", value, function, name)
        code = function.__code__
        parameters = reversed(list(enumerate(code.co_varnames[: code.co_argcount], -code.co_argcount)))
        for (place, name), value in zip(parameters, reversed(function.__defaults__ or ()), strict=False):
            self._waiting.append((name, value))
            rebind = functools.partial(_set_default, function, place)
            self._variables[id(function), place] = Variable(name, value, rebind)
        return [function.__name__, function.__doc__, *map(_without_lines, codes)]

    def _class(self, cls: type) -> list[Any]:
        if self._first_visit(cls):
            for name, member in vars(cls).items():
                own = isinstance(member, types.FunctionType) or not name.startswith(("__", "_abc_"))
                if own and name not in ANNOTATORS:
                    self._reach(f"{cls.__name__}.{name}", member, cls, name)
            self._waiting.append((cls.__name__, cls.__bases__))
        return [cls.__qualname__]


def _set_default(function: types.FunctionType, place: int, value: Any) -> None:
    defaults = list(function.__defaults__ or ())
    defaults[place] = value
    function.__defaults__ = tuple(defaults)


def _cells(function: types.FunctionType) -> list[tuple[str, types.CellType]]:
    """The filled cells of a closure, by name."""
    pairs = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    return [(name, cell) for name, cell in pairs if cell != types.CellType()]


def _content(value: Any) -> list[Any] | None:
    """What a table holds. Its pickle would also show the caches that merely reading it fills."""
    if (masked := sys.modules.get("numpy.ma")) and isinstance(value, masked.MaskedArray):
        return ["masked", value.data, masked.getmaskarray(value), value.fill_value]
    if not str(type(value).__module__).startswith("pandas"):
        return None
    pandas = sys.modules["pandas"]
    if isinstance(value, pandas.DataFrame):
        return ["frame", value.attrs, *value.axes, *(column.array for _, column in value.items())]
    if isinstance(value, pandas.Series):
        return ["series", value.attrs, value.name, value.index, value.array]
    if isinstance(value, pandas.MultiIndex):
        return ["levels", *value.names, *value.levels, *value.codes]
    if isinstance(value, pandas.Index):
        return ["index", value.name, getattr(value, "freqstr", None), value.array]
    if isinstance(value, pandas.Categorical):
        return ["categories", value.ordered, value.categories, value.codes]
    if isinstance(value, pandas.api.extensions.ExtensionArray):
        if hasattr(value, "asi8"):
            return [str(value.dtype), value.asi8]
        # Whole numbers with gaps would become floats, and lose digits.
        gaps = value.dtype.kind in "iu" and value.isna().any()
        return [str(value.dtype), np.asarray(value, object if gaps else None)]
    return None


def _is_watched(value: Any) -> bool:
    cls = type(value)
    return str(cls.__module__).startswith(_WATCHED_MODULES) or is_author_class(cls)


def fingerprint(function: Any) -> str | None:
    """None when something that the function reads cannot be digested."""
    digests = Reads(function).digests
    if any(digest is None for _, digest in digests):
        return None
    return hashlib.blake2b(repr(digests).encode(), digest_size=16).hexdigest()
