"""Complex numbers, as pairs of traced real parts."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ldk.live.graph.nodes import Operand
from ldk.live.trace.lifting import current_form, holds_traced, lift, operands_within, refuse_all
from ldk.live.trace.numpy.assigning import set_item
from ldk.live.trace.numpy.reducing import approximate
from ldk.live.trace.session import hazard
from ldk.live.trace.stand_in import Formatted, TracedMethod, common_shape, operand_of
from ldk.plot.values import format_value, join

Pair = tuple[Any, Any]
_HIGHEST_POWER = 16


class Complex(Formatted):
    __slots__ = ("imag", "ndim", "real", "shape")
    dtype = np.dtype(complex)

    def __init__(self, real: Any, imag: Any) -> None:
        self.shape = common_shape(real, imag)
        self.ndim = len(self.shape)
        self.real, self.imag = (np.copy(np.broadcast_to(part, self.shape))[()] for part in (real, imag))

    def plain_type(self) -> type:
        return np.ndarray if self.shape else np.complex128

    def operands(self) -> tuple[Operand, ...]:
        return tuple(operands_within(self.real, self.imag))

    def __getattr__(self, name: str) -> Any:
        if name == "T":
            return Complex(self.real.T, self.imag.T)
        if name == "size":
            return self.real.size
        if name not in ("conj", "conjugate", "sum", "mean", "argsort", "copy"):
            self.refuse(f".{name} of a complex number is not traced")
        return TracedMethod(getattr(np, name), self)

    def __getitem__(self, index: Any) -> Complex:
        part = Complex(self.real[index], self.imag[index])
        part.real, part.imag = self.real[index], self.imag[index]  # views, as in NumPy
        return part

    def __setitem__(self, index: Any, value: Any) -> None:
        for part, new in zip((self.real, self.imag), _pair(value), strict=True):
            set_item(part, index, new)
        self.real, self.imag = current_form(self.real), current_form(self.imag)

    def formatted(self, spec: Any) -> Any:
        if self.shape or type(spec) is not str or not re.fullmatch(r"\.\d+[feg]", spec):
            self.refuse("this format of a complex number is not traced")
        return join(format_value(self.real, spec), format_value(self.imag, f"+{spec}"), "j")

    def __len__(self) -> int:
        return len(self.real)

    def __iter__(self) -> Iterator[Complex]:
        return (self[index] for index in range(len(self)))


def is_complex(value: Any) -> bool:
    return type(value) in (Complex, complex, np.complex128) or (
        type(value) is np.ndarray and value.dtype == complex
    )


def _pair(value: Any) -> Pair:
    if is_complex(value):
        return np.multiply(value.real, 1.0), np.multiply(value.imag, 1.0)
    return np.multiply(lift(value), 1.0), np.float64(0)


def _multiply(a: Pair, b: Pair) -> Pair:
    return a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]


def _divide(a: Pair, b: Pair) -> Pair:
    size = b[0] * b[0] + b[1] * b[1]
    if not np.ndim(size) and holds_traced(size):
        hazard(operand_of(size == 0), "division by a complex zero", pointlike=True)
    real, imag = _multiply(a, (b[0], -b[1]))
    return np.where(size == 0, a[0], real) / size, np.where(size == 0, a[1], imag) / size


def _root(a: Pair) -> Pair:
    larger = np.sqrt((np.hypot(*a) + np.abs(a[0])) / 2)
    smaller = np.where(larger == 0, 0, np.abs(a[1]) / (2 * larger))
    return np.where(a[0] < 0, smaller, larger), np.copysign(np.where(a[0] < 0, larger, smaller), a[1])


_RULES: dict[np.ufunc, Callable[..., Pair]] = {
    np.add: lambda a, b: (a[0] + b[0], a[1] + b[1]),
    np.subtract: lambda a, b: (a[0] - b[0], a[1] - b[1]),
    np.multiply: _multiply,
    np.divide: _divide,
    np.negative: lambda a: (-a[0], -a[1]),
    np.conjugate: lambda a: (a[0], -a[1]),
    np.exp: lambda a: (np.exp(a[0]) * np.cos(a[1]), np.exp(a[0]) * np.sin(a[1])),
    np.log: lambda a: (np.log(np.hypot(*a)), np.arctan2(a[1], a[0])),
    np.sqrt: _root,
}


def apply_ufunc(ufunc: np.ufunc, *args: Any) -> Any:
    if ufunc is np.absolute:
        return approximate(np.hypot(*_pair(args[0])))
    if ufunc is np.power and type(args[1]) is int and 1 <= args[1] <= _HIGHEST_POWER:
        result = base = _pair(args[0])
        for _ in range(args[1] - 1):
            result = _multiply(result, base)
        return Complex(*map(approximate, result))
    if ufunc not in _RULES:
        refuse_all(f"np.{ufunc.__name__} of complex numbers is not traced", args)
    return Complex(*map(approximate, _RULES[ufunc](*map(_pair, args))))


def _on_parts(function: Callable[..., Any]) -> Callable[..., Complex]:
    def apply(a: Complex, axis: Any = None) -> Complex:
        return Complex(function(a.real, axis), function(a.imag, axis))

    return apply


def _angle(z: Complex, deg: bool = False) -> Any:
    return np.arctan2(z.imag, z.real) * (180 / np.pi if deg else 1)


def _order(z: Complex) -> Any:
    if z.ndim != 1:
        z.refuse("only a flat array of complex numbers is sorted")
    by_imag = np.argsort(z.imag, kind="stable")
    return by_imag[np.argsort(z.real[by_imag], kind="stable")]


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    np.real: lambda a: a.real,
    np.imag: lambda a: a.imag,
    np.isreal: lambda a: a.imag == 0,
    np.iscomplex: lambda a: a.imag != 0,
    np.real_if_close: lambda a: a.real if np.all(abs(a.imag) < 100 * np.finfo(float).eps) else a,
    np.isrealobj: lambda a: False,
    np.iscomplexobj: lambda a: True,
    np.argsort: _order,
    np.sort: lambda a: a[_order(a)],
    np.angle: _angle,
    np.copy: lambda a: Complex(a.real, a.imag),
    np.size: lambda a: a.size,
    np.shape: lambda a: a.shape,
    np.ndim: lambda a: a.ndim,
    **{function: _on_parts(function) for function in (np.sum, np.mean, np.cumsum)},
}
