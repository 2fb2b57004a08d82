"""Discrete Fourier transforms of a fixed length, along the last axis."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.evaluate import on_stacks
from ldk.live.graph.nodes import ONE, Node, constant
from ldk.live.trace.lifting import holds_traced, refuse_all
from ldk.live.trace.numpy.complexes import Complex, Pair, is_complex
from ldk.live.trace.numpy.reducing import numbers
from ldk.live.trace.stand_in import FLOAT, operand_of, wrap

# A length with a large prime factor takes a matrix of that size.
_MOST_PRODUCTS = 1_500_000


def _turns(rows: int, columns: int, length: int) -> Pair:
    """exp(-2πi·row·column / length). The page computes it once, which spares a table."""
    counts = wrap(Node("mul", None, (constant(np.arange(columns)), ONE), columns), (columns,), FLOAT)
    angles = np.fmod(np.arange(rows)[:, None] * counts, length) * (-2 * np.pi / length)
    return np.cos(angles), np.sin(angles)


def _product(multiply: Callable[[Any, Any], Any], a: Pair, b: Pair) -> Pair:
    return multiply(a[0], b[0]) - multiply(a[1], b[1]), multiply(a[0], b[1]) + multiply(a[1], b[0])


def _forward(x: Pair) -> Pair:
    """One step of Cooley and Tukey's: short transforms down the columns of a table, then along its rows."""
    *stack, length = x[0].shape
    short = max(factor for factor in range(1, math.isqrt(length) + 1) if length % factor == 0)
    long = length // short
    if x[0].size * (short + long) > _MOST_PRODUCTS:
        refuse_all(f"a Fourier transform of {x[0].size:,} values is too long to trace", x)

    def transposed(pair: Pair) -> Pair:
        real, imag = (np.swapaxes(part, -1, -2) for part in pair)
        return real, imag

    table = np.reshape(x[0], (*stack, short, long)), np.reshape(x[1], (*stack, short, long))
    columns = transposed(_product(np.matmul, transposed(table), _turns(short, short, short)))
    turned = _product(np.multiply, columns, _turns(short, long, length))
    real, imag = transposed(_product(np.matmul, turned, _turns(long, long, long)))
    return np.reshape(real, x[0].shape), np.reshape(imag, x[0].shape)


def _inverse(x: Pair) -> Pair:
    imag, real = _forward((x[1], x[0]))
    return real / real.shape[-1], imag / real.shape[-1]


def _fitted(x: Any, length: int) -> Any:
    padding = np.zeros((*x.shape[:-1], max(0, length - x.shape[-1])))
    return np.concatenate([x[..., :length], padding], axis=-1)


def _whole_spectrum(half: Pair, length: int) -> Pair:
    places = np.minimum(np.arange(length), length - np.arange(length))
    real, imag = (_fitted(part, length // 2 + 1)[..., places] for part in half)
    return real, imag * np.where(places < np.arange(length), -1.0, 1.0)


def _transform(name: str, a: Any, n: Any = None) -> Any:
    if holds_traced(n):
        refuse_all("a Fourier transform needs a real length", n)
    given = (numbers(a.real), numbers(a.imag)) if is_complex(a) else (numbers(a) * 1.0,)
    shape = given[0].shape
    x = given[0], given[1] if len(given) > 1 else np.zeros(shape)
    length = (2 * (shape[-1] - 1) if name == "irfft" else shape[-1]) if n is None else n
    x = _whole_spectrum(x, length) if name == "irfft" else (_fitted(x[0], length), _fitted(x[1], length))
    result = _inverse(x) if name.startswith("i") else _forward(x)

    def as_numpy(formula: Any, part: Callable[[Any], Any]) -> Any:
        def original(real: Any, *imag: Any) -> Any:
            return part(getattr(np.fft, name)(real + 1j * imag[0] if imag else real, n))

        formula = formula[..., : length // 2 + 1] if name == "rfft" else formula
        on_rows = on_stacks(original, *[shape] * len(given))
        operand = joins.standing_for(operand_of(formula), on_rows, *map(operand_of, given))
        return wrap(operand, formula.shape, FLOAT)

    real = as_numpy(result[0], np.real)
    return real if name == "irfft" else Complex(real, as_numpy(result[1], np.imag))


def _shift(function: Callable[..., Any], x: Any) -> Any:
    x = x if is_complex(x) else numbers(x)
    return x[tuple(function(places) for places in np.indices(x.shape))]


def _frequencies(function: Callable[..., Any], n: Any, d: Any = 1.0) -> Any:
    if holds_traced(n):
        refuse_all("a Fourier transform needs a real length", n)
    return np.rint(function(n) * n) * (1.0 / (n * d))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: functools.partial(_transform, name) for name in ("fft", "ifft", "rfft", "irfft")},
    "fftshift": lambda x: _shift(np.fft.fftshift, x),
    "ifftshift": lambda x: _shift(np.fft.ifftshift, x),
    "fftfreq": lambda n, d=1.0: _frequencies(np.fft.fftfreq, n, d),
    "rfftfreq": lambda n, d=1.0: _frequencies(np.fft.rfftfreq, n, d),
}
