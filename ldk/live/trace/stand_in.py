"""Stand-ins for values that depend on sliders. Whatever they cannot record stops the trace."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any, NoReturn

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.nodes import Node, Operand, constant, items_of, size_of
from ldk.live.trace.rules import RULES
from ldk.live.trace.session import current, need_value
from ldk.live.trace.storage import Storage
from ldk.plot.values import StandIn

Shape = tuple[int, ...]
FLOAT, INT, BOOL, TEXT = map(np.dtype, (np.float64, np.int64, np.bool_, np.str_))
_PYTHON_TYPES: dict[str, type] = {"f": float, "i": int, "b": bool, "U": str}


class Form(Enum):
    """A scalar's type matters: 1 / 0 raises in Python, and is inf in NumPy."""

    NUMPY = "numpy"
    PYTHON = "python"
    EITHER = "either"
    ARRAY = "array"


class Recorded(StandIn):
    """What traced values and selections share: operators, and refusals to show their content."""

    __slots__ = ()
    __array_priority__ = __pandas_priority__ = 5000

    def operands(self) -> tuple[Operand, ...]:
        raise NotImplementedError

    def plain_type(self) -> type:
        return np.ndarray

    def refuse(self, reason: str) -> NoReturn:
        need_value(reason, *self.operands())

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *args: Any, **kwargs: Any) -> Any:
        return RULES["ufunc"](ufunc, method, args, kwargs)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        return RULES["function"](function, args, kwargs)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or not hasattr(self.plain_type(), name):
            raise AttributeError(f"{self.plain_type().__name__!r} object has no attribute {name!r}")
        return RULES["attribute"](self, name)

    def __getitem__(self, index: Any) -> Any:
        return RULES["get_item"](self, index)

    def __setitem__(self, index: Any, value: Any) -> None:
        RULES["set_item"](self, index, value)


class Formatted(Recorded):
    """A stand-in that fills its own field of an f-string."""

    __slots__ = ()

    def formatted(self, spec: Any) -> Any:
        raise NotImplementedError


class TracedMethod(functools.partial[Any]):
    """A stand-in's bound method."""


def _refusal(reason: str) -> Callable[..., Any]:
    return lambda self, *_, **__: self.refuse(reason)


def _operator(name: str, reflected: bool = False) -> Callable[..., Any]:
    if reflected:
        return lambda self, other: RULES["operator"](name, other, self)
    return lambda *operands: RULES["operator"](name, *operands)


for _name, _reason in {
    "bool": "this needs a real truth value",
    "int": "this needs a real number",
    "float": "this needs a real number",
    "complex": "complex numbers are not traced",
    "index": "this needs a real whole number, such as a length or a seed",
    "hash": "a dictionary or set needs a real key",
    "str": "this needs real text",
    "repr": "this needs real text",
    "format": "this needs real text",
    "array": "this needs a real array",
    "len": "this needs a real length",
    "iter": "this needs the real items",
    "contains": "this needs the real items",
    "round": "this needs a real number",
    "reduce_ex": "this needs a real value",
    "lshift": "bit shifts are not traced",
    "rshift": "bit shifts are not traced",
    "rlshift": "bit shifts are not traced",
    "rrshift": "bit shifts are not traced",
}.items():
    setattr(Recorded, f"__{_name}__", _refusal(_reason))
for _name in ("lt", "le", "gt", "ge", "eq", "ne", "neg", "pos", "abs", "invert"):
    setattr(Recorded, f"__{_name}__", _operator(_name))
for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul", "and", "or", "xor"):
    setattr(Recorded, f"__{_name}__", _operator(_name))
    setattr(Recorded, f"__r{_name}__", _operator(_name, reflected=True))
    setattr(Recorded, f"__i{_name}__", lambda a, b, name=_name: RULES["in_place"](name, a, b))


class Traced(Recorded):
    """A scalar or an array of known shape and type."""

    __slots__ = ("dtype", "form", "places", "shape", "storage", "whole")

    def __init__(self, storage: Storage, shape: Shape, dtype: np.dtype[Any], form: Form) -> None:
        self.storage, self.shape, self.dtype, self.form = storage, shape, dtype, form
        self.places: np.ndarray | None = None
        """For a view, where its items are in the storage."""
        self.whole: Operand | None = None
        """For a float that is an int at some states, as max(0, x) is: at which. NaN means unknown."""

    @property
    def operand(self) -> Operand:
        return self.storage.read(self.places)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def parts(self) -> list[Any]:
        return list(RULES["text_parts"](self))

    def operands(self) -> tuple[Operand, ...]:
        return (self.operand,)

    def plain_type(self) -> type:
        if self.form is Form.ARRAY:
            return np.ndarray
        return self.dtype.type if self.form is Form.NUMPY else _PYTHON_TYPES[self.dtype.kind]

    def grid(self) -> np.ndarray:
        return np.arange(self.size).reshape(self.shape) if self.places is None else self.places

    def view(self, places: np.ndarray) -> Traced:
        view = Traced(self.storage, places.shape, self.dtype, Form.ARRAY)
        view.places, view.whole = places, self.whole
        return view

    def is_whole(self) -> bool:
        """Whether a float that is an int at some states is one on this path."""
        if not isinstance(self.whole, Node):
            self.refuse("this is an int at some states and a float at others: pass it through float()")
        return current().decide(self.whole)

    def __bool__(self) -> bool:
        return current().decide(condition_of(self))

    def __len__(self) -> int:
        if not self.shape:
            self.refuse("this needs a real length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))

    def __round__(self, digits: Any = None) -> Any:
        return RULES["round"](self, digits)


def condition_of(value: Traced) -> Operand:
    if value.size != 1:
        raise ValueError("the truth value of an array with more than one element is ambiguous")
    if value.dtype.kind == "U":
        return joins.negation(joins.join("eq", value.operand, ("",)))
    return value.operand if value.dtype == BOOL else joins.truth(value.operand)


def wrap(operand: Operand, shape: Shape, dtype: np.dtype[Any], form: Form = Form.NUMPY) -> Any:
    """A stand-in for `operand`, or its plain value if it is constant."""
    if size_of(operand) != math.prod(shape):
        operand = joins.take(operand, np.zeros(shape, np.intp))
    dtype = TEXT if dtype.kind == "U" else dtype
    if isinstance(operand, Node):
        return Traced(Storage(operand), shape, dtype, Form.ARRAY if shape else form)
    array = items_of(operand).astype(dtype).reshape(shape)
    if shape or form is Form.ARRAY:
        return array
    return array[()] if form is Form.NUMPY else array.item()


def operand_of(value: Any) -> Operand:
    return value.operand if type(value) is Traced else constant(value)


def shape_of(value: Any) -> Shape:
    return getattr(value, "shape", ())


def dtype_of(value: Any) -> np.dtype[Any]:
    dtype: np.dtype[Any] = value.dtype if hasattr(value, "dtype") else np.dtype(type(value))
    return dtype


def form_of(value: Any) -> Form:
    if type(value) is Traced:
        return value.form
    if isinstance(value, np.ndarray):
        return Form.ARRAY
    return Form.NUMPY if isinstance(value, np.generic) else Form.PYTHON


def spread(value: Any, shape: Shape) -> Operand:
    """`value` broadcast to `shape`. One item stays one."""
    operand, own = operand_of(value), shape_of(value)
    if own == shape or math.prod(own) in (1, math.prod(shape)):
        return operand
    return joins.take(operand, np.broadcast_to(np.arange(math.prod(own)).reshape(own), shape))


def common_shape(*values: Any) -> Shape:
    shapes = {shape_of(value) for value in values} - {()}
    return np.broadcast_shapes(*shapes) if len(shapes) > 1 else next(iter(shapes), ())
