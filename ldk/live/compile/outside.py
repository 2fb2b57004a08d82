"""Finds the data that a figure takes from outside, and alters it for a moment to see what depends on it."""

import copy
import functools
import re
import sys
import types
from collections.abc import Callable, Collection, Hashable, Iterator, Sized
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ldk.live.controls import Select
from ldk.live.figure import Figure
from ldk.live.fingerprint import Reads, Variable, is_author_class
from ldk.live.graph.nodes import Row, constant
from ldk.live.table import rebuild
from ldk.live.trace.callable_kinds import is_named_distribution

LEAST_ITEMS = 3
"""Fewer numbers than this are parameters."""

_MOST_FIELDS, _MOST_SETTINGS, _LEAST_GRID = 32, 4, 10
_SCALARS = (int, float, str, np.number, np.bool_)
_CODE = (type, types.ModuleType, types.FunctionType, types.BuiltinFunctionType, np.ufunc, np.vectorize)
_READER = re.compile(
    r"open|(read|load|scan|fetch)(_\w+)?|readlines|load(txt|mat)|genfromtxt|fromfile|memmap|imread|connect|parse"
    r"|[A-Z]?\w*File"
)
_FILE_NAME = re.compile(r"[\w./\\:-]*\w\.[A-Za-z]\w{1,7}")

Path = tuple[Hashable, ...]
"""Where a column is within a variable. `...` stands for each row."""


def is_grid(items: np.ndarray) -> bool:
    """Whether these are evenly spaced numbers or dates, perhaps tiled or repeated."""
    if items.dtype.kind == "M":
        items = items.astype(np.int64)
    if items.dtype.kind not in "iuf":
        return False
    values, places, counts = np.unique(items.ravel(), return_inverse=True, return_counts=True)
    with np.errstate(all="ignore"):
        even = len(values) < 3 or np.allclose(np.diff(values), values[1] - values[0], rtol=1e-6, atol=0)
    in_order = len(np.unique(np.diff(places))) <= 2
    return even and in_order and len(np.unique(counts)) <= 1


def _is_plainly_a_grid(items: np.ndarray) -> bool:
    """A few marks or prices may be evenly spaced by chance."""
    return is_grid(items) and (
        len(np.unique(items)) >= _LEAST_GRID or items.astype(float).min(initial=2) <= 1
    )


def _is_pandas(value: Any, name: str) -> bool:
    return "pandas" in sys.modules and isinstance(value, getattr(sys.modules["pandas"], name))


def _mapped(change: Callable[[Path, Any], Any], value: Any, path: Path = ()) -> Any:
    """A copy of `value` in which each column, scalar or unknown object has passed through `change`."""

    def inner(item: Any, key: Hashable) -> Any:
        return _mapped(change, item, (*path, key))

    if _is_pandas(value, "DataFrame"):
        frame = value.copy(deep=False)
        for place, (name, column) in enumerate(value.items()):
            if (changed := inner(column, name)) is not column:
                frame.isetitem(place, changed)
        return frame
    if isinstance(value, np.ndarray) and (
        value.dtype.names or (value.ndim == 2 and value.shape[1] <= _MOST_FIELDS)
    ):
        table = value.copy()
        for key in value.dtype.names or range(value.shape[1]):
            where: Any = key if isinstance(key, str) else (slice(None), key)
            table[where] = change((*path, key), value[where])
        return table
    if isinstance(value, list | tuple):
        mixed = len(value) <= _MOST_SETTINGS and len({isinstance(item, str) for item in value}) > 1
        fields = hasattr(value, "_fields") or mixed or (... in path and len(value) <= _MOST_FIELDS)
        return rebuild(value, [inner(item, place if fields else ...) for place, item in enumerate(value)])
    if isinstance(value, dict):
        rows = (str, dict, tuple)
        columns = any(isinstance(item, Sized) and not isinstance(item, rows) for item in value.values())
        settings = len(value) <= _MOST_SETTINGS and not any(isinstance(item, dict) for item in value.values())
        fields = len(value) <= _MOST_FIELDS and (... in path or columns or settings)
        mapping = copy.copy(value)
        for key, item in value.items():
            mapping[key] = inner(item, key if fields else ...)
        return mapping
    if isinstance(value, functools.partial):
        return functools.partial(value.func, *inner(value.args, "args"), **inner(value.keywords, "keywords"))
    if isinstance(value, types.MethodType):
        return types.MethodType(value.__func__, _mapped(change, value.__self__, path))
    if _is_record(value):
        record = copy.copy(value)
        vars(record).update({name: inner(item, name) for name, item in vars(value).items()})
        return record
    return change(path, value)


def _is_record(value: Any) -> bool:
    own = is_author_class(type(value)) or type(value) is types.SimpleNamespace
    return own and not isinstance(value, _CODE) and bool(getattr(value, "__dict__", None))


def _is_column(value: Any) -> bool:
    return (isinstance(value, np.ndarray) and value.ndim > 0) or _is_pandas(value, "Series")


def _frozen_at(distribution: Any) -> list[Any]:
    return [*getattr(distribution, "args", ()), *getattr(distribution, "kwds", {}).values()]


def _may_hide_data(value: Any) -> bool:
    """Of an object that cannot be taken apart, such as a fitted model or another library's table."""
    if (
        value is None
        or isinstance(value, (*_CODE, range, bytes, np.ndarray))
        or hasattr(value, "__wrapped__")
    ):
        return False
    if str(type(value).__module__).startswith(("ldk.", "numpy.random", "random")):
        return False
    if is_named_distribution(getattr(value, "dist", value)) and not any(map(np.ndim, _frozen_at(value))):
        return False
    if _is_pandas(value, "Index") and _is_plainly_a_grid(value.to_numpy()):
        return False
    reads = Reads(value)
    arrays = (array for array in reads.arrays if array.dtype != np.uint32)  # those are generators' seeds
    return (
        hasattr(type(value), "__len__")
        or reads.digests[0][1] is None
        or any(array.size >= LEAST_ITEMS and not is_grid(array) for array in arrays)
    )


def _altered(items: np.ndarray, gently: bool) -> np.ndarray:
    """Other values, also once sorted or cut at a threshold. `gently` keeps their order and sum, nearly."""
    flat = items.ravel().copy()
    order = np.argsort(np.asarray(flat).astype(str) if flat.dtype == object else flat, kind="stable")
    if not gently:
        flat[order[1::2]] = flat[order[:-1:2]]
        flat = np.roll(flat, 1)
    elif flat.dtype.kind in "iu":
        flat[order[-1]] += 1
    elif flat.dtype.kind != "f":
        raise TypeError("only numbers can be nudged")
    if flat.dtype.kind == "f":
        flat *= 1 + 1000 * np.finfo(flat.dtype).eps
    return flat.reshape(items.shape)


@dataclass(eq=False)
class Source:
    """One column of outside data. Without a `variable` it cannot be altered, so any array may be it."""

    name: str
    variable: Variable | None = None
    path: Path = ()
    items: Row = b""

    @property
    def label(self) -> str:
        return self.name + "".join("[:]" if key is ... else f"[{key!r}]" for key in self.path).removesuffix(
            "[:]"
        )

    def altered(self, value: Any, gently: bool) -> Any:
        scalars = [leaf for leaf in _leaves(value).get(self.path, ()) if isinstance(leaf, _SCALARS)]
        numbers = not any(isinstance(item, str) for item in scalars)
        others = iter(_altered(np.array(scalars, None if numbers else object), gently) if scalars else ())

        def change(path: Path, leaf: Any) -> Any:
            if path != self.path:
                return leaf
            if isinstance(leaf, _SCALARS):
                return type(leaf)(next(others)) if numbers else next(others)
            if not _is_column(leaf) or not leaf.size:
                return leaf
            if isinstance(leaf, np.ndarray):
                return _altered(leaf, gently)
            return type(leaf)(_altered(leaf.to_numpy(), gently), leaf.index, leaf.dtype, leaf.name)

        return _mapped(change, value)


def _leaves(value: Any) -> dict[Path, list[Any]]:
    found: dict[Path, list[Any]] = {}

    def note(path: Path, leaf: Any) -> Any:
        found.setdefault(path, []).append(leaf)
        return leaf

    _mapped(note, value)
    return found


def _sources_in(variable: Variable) -> Iterator[Source]:
    try:
        columns = _leaves(variable.value)
    except (RecursionError, TypeError, copy.Error):  # it holds itself, or cannot be copied
        yield Source(variable.name)
        return
    for path, leaves in columns.items():
        parts = [np.ravel(np.asarray(leaf)) for leaf in leaves if _is_column(leaf)]
        parts += [np.array(scalars)] if (scalars := [x for x in leaves if isinstance(x, _SCALARS)]) else []
        if sum(map(len, parts)) >= LEAST_ITEMS and not all(map(_is_plainly_a_grid, parts)):
            numbers = all(part.dtype.kind in "biuf" for part in parts)
            items = np.concatenate([part if numbers else part.astype(object) for part in parts])
            yield Source(variable.name, variable, path, constant(items))
        if any(_may_hide_data(x) for x in leaves if not isinstance(x, _SCALARS) and not _is_column(x)):
            yield Source(variable.name, path=path)


def _options(figure: Figure) -> Iterator[Variable]:
    """A select's values may be data sets."""

    def rebind(name: str, control: Select, values: dict[str, Any]) -> None:
        figure.controls[name] = replace(control, values=list(values.values()))

    for name, control in figure.controls.items():
        if isinstance(control, Select) and not all(isinstance(value, _SCALARS) for value in control.values):
            options = dict(zip(control.labels, control.values, strict=True))
            yield Variable(name, options, functools.partial(rebind, name, control))


def sources_of(figure: Figure) -> list[Source]:
    reads = Reads(figure)
    sources = [
        source for variable in (*reads.variables, *_options(figure)) for source in _sources_in(variable)
    ]
    # A file that the figure reads itself is known by the call, since compiled libraries open files unseen.
    own = {variable.name for variable in reads.variables if _is_own(variable.value)}
    for code in reads.codes:
        if readers := [name for name in code.co_names if _READER.fullmatch(name) and name not in own]:
            files = [text for text in code.co_consts if isinstance(text, str) and _FILE_NAME.fullmatch(text)]
            sources += map(Source, files or readers[:1])
    return sources


def _is_own(value: Any) -> bool:
    """Not a library's function, imported by name."""
    return not callable(value) or bool(Reads(value).codes)


@contextmanager
def altering(figure: Figure, sources: Collection[Source], gently: bool) -> Iterator[None]:
    """While entered, the figure finds altered copies of these. The originals are never written to."""
    values: dict[int, tuple[Variable, Any]] = {}
    for source in sources:
        assert source.variable
        variable, value = values.get(id(source.variable), (source.variable, source.variable.value))
        values[id(variable)] = variable, source.altered(value, gently)
    originals = {id(variable.value) for variable, _ in values.values()}
    stale = [
        memo
        for memo in Reads(figure).memos
        if any(id(variable.value) in originals for variable in Reads(memo).variables)
    ]

    def bind(altered: bool) -> None:
        for variable, value in values.values():
            variable.rebind(value if altered else variable.value)
        for memo in stale:
            memo.cache_clear()

    try:
        bind(altered=True)
        yield
    finally:
        bind(altered=False)
