"""Finds traced values inside the author's objects, and makes arrays of them."""

import functools
import gc
import types
from collections.abc import Iterator
from typing import Any, NoReturn

import numpy as np

from ldk.live.fingerprint import is_author_class
from ldk.live.graph import joins
from ldk.live.graph.nodes import NAN, Operand, constant
from ldk.live.trace.session import active, current, need_value
from ldk.live.trace.stand_in import (
    BOOL,
    FLOAT,
    INT,
    Form,
    Recorded,
    Traced,
    dtype_of,
    operand_of,
    shape_of,
    wrap,
)
from ldk.live.trace.storage import Storage

_ATOMS = frozenset({int, float, bool, str, type(None), np.float64, np.int64, np.bool_, np.str_})
_OPEN_MODULES = ("builtins", "collections", "itertools", "functools", "types", "ldk.plot", "ldk.stats")


class ListStandIn(Recorded):
    """It stands for `owner` for as long as the session lists it."""

    __slots__ = ("owner",)
    owner: list[Any]


def root_of(array: np.ndarray) -> np.ndarray:
    while isinstance(array.base, np.ndarray):
        array = array.base
    return array


def current_form(value: Any) -> Any:
    """A plain array that a traced value was written into lives on as a stand-in, as do a list and a frame."""
    if isinstance(value, ListStandIn):
        value = value.owner
    if type(value) is list and (tails := current().tails):
        return tails.get(id(value), value)
    if type(value).__name__ == "DataFrame" and (session := active.get(None)):
        return session.frames.get(id(value), (None, value))[1]
    if type(value) is not np.ndarray or not (shadows := current().shadows):
        return value
    root = root_of(value)
    if id(root) not in shadows:
        return value
    whole = Traced(shadows[id(root)][1], root.shape, root.dtype, Form.ARRAY)
    if value is root:
        return whole
    if value.dtype != root.dtype:
        whole.refuse("this reads an array's memory as another type")
    start = (value.ctypes.data - root.ctypes.data) // root.itemsize
    strides = [stride // root.itemsize * INT.itemsize for stride in value.strides]
    return whole.view(np.lib.stride_tricks.as_strided(np.arange(root.size)[start:], value.shape, strides))


def promoted(array: np.ndarray, cause: Any) -> Any:
    """The stand-in that takes over from a plain array, and from every view of it."""
    root, session = root_of(array), current()
    if id(root) not in session.shadows:
        if root.dtype not in (FLOAT, INT, BOOL) or not root.flags.c_contiguous or not array.flags.writeable:
            refuse_all("this writes to a kind of array that is not traced", cause)
        if id(root) in session.lent:
            refuse_all("this writes to an array that another object may share", cause)
        session.tracer.check_private(root)
        session.shadows[id(root)] = root, Storage(constant(root))
        if root.dtype == FLOAT:
            root.fill(np.nan)  # so that a read which slips past the stand-in cannot pass the check
    return current_form(array)


def traced_within(*values: Any) -> Iterator[Recorded]:
    """The stand-ins that code given `values` could reach."""
    waiting, seen = list(values), set()
    while waiting:
        value = waiting.pop()
        cls: Any = type(value)
        if cls in _ATOMS or id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value := current_form(value), Recorded):
            yield value
        elif cls in (list, tuple):
            waiting += value
        elif cls is np.ndarray:
            waiting += value.ravel().tolist() if value.dtype == object else ()
        elif cls is types.FunctionType:
            waiting += [value.__closure__, value.__defaults__, value.__kwdefaults__]
        elif cls is types.GeneratorType:
            waiting += value.gi_frame.f_locals.values() if value.gi_frame else ()
        elif cls is np.vectorize:
            waiting.append(value.pyfunc)
        elif cls.__module__ == "ldk.live.table":
            waiting.append(value.function)
        elif _is_open(cls):
            waiting += gc.get_referents(value)


@functools.cache
def _is_open(cls: type) -> bool:
    if issubclass(cls, type | types.ModuleType | types.FrameType | types.TracebackType):
        return False
    return str(cls.__module__).startswith(_OPEN_MODULES) or is_author_class(cls)


def holds_traced(*values: Any) -> bool:
    return next(traced_within(*values), None) is not None


def operands_within(*values: Any) -> list[Operand]:
    return [operand for found in traced_within(*values) for operand in found.operands()]


def refuse_all(reason: str, *values: Any) -> NoReturn:
    need_value(reason, *operands_within(*values))


def lift(value: Any, *beside: Any) -> Any:
    """`value` as a scalar, an array or a stand-in. Other kinds sweep the traced values `beside` it."""
    cls = type(value)
    if cls is Traced or cls in (int, float, bool, str):
        return value
    value = current_form(value)
    if isinstance(value, list | tuple | range):
        value = assemble(value)
    plain = type(value) is np.ndarray or isinstance(value, np.generic)
    if type(value) is Traced or (plain and value.dtype.kind in "biufU"):
        return value
    if isinstance(value, Recorded):
        refuse_all("this needs an array's real length, which a slider changes", value)
    refuse_all(f"a slider meets a value of type {getattr(value, 'dtype', cls.__name__)}", value, *beside)


def assemble(items: Any) -> Any:
    """`np.array` of nested lists."""
    if not holds_traced(items):
        return np.array(items)
    values = [lift(item, items) for item in items]
    if len({shape_of(value) for value in values}) > 1:
        raise ValueError("setting an array element with a sequence")
    operand = joins.concatenation([operand_of(value) for value in values])
    return unsure_if_whole(wrap(operand, (len(values), *shape_of(values[0])), common_dtype(*values)), values)


def common_dtype(*values: Any) -> np.dtype[Any]:
    dtypes = {dtype_of(value) for value in values}
    if len({dtype.kind == "U" for dtype in dtypes}) > 1:
        refuse_all("text and numbers share an array", values)
    return checked(np.result_type(*dtypes), values)


def checked(dtype: np.dtype[Any], values: Any) -> np.dtype[Any]:
    if dtype not in (FLOAT, INT, BOOL) and dtype.kind != "U":
        refuse_all(f"values of type {dtype} are not traced", values)
    return dtype


def unsure_if_whole(result: Any, inputs: Any) -> Any:
    """A result made from values that are ints at some states may be one too."""
    unsure = type(result) is Traced and result.dtype == FLOAT and result.whole is None
    if unsure and any(type(value) is Traced and value.whole is not None for value in inputs):
        result.whole = NAN
    return result
