"""Eigenvalues and eigenvectors of a moving 2 × 2 matrix [[a, b], [c, d]].

The order of the values and the sign of each vector are by-products of LAPACK's method, and a figure shows
both. So these formulas take the same steps, which also rounds them alike where two values nearly meet.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.trace.numpy.complexes import Complex
from ldk.live.trace.numpy.linear import in_place_of
from ldk.live.trace.numpy.reducing import numbers
from ldk.live.trace.tables import tabulate
from ldk.plot.values import require

_EPSILON = 2.0**-52
_POWERS = 2.0 ** np.arange(-40, 41)
_BALANCING_ROUNDS = 4


def _sign(x: Any) -> Any:
    return np.where(x < 0, -1.0, 1.0)


def _length(x: Any, y: Any) -> Any:
    larger, smaller = np.maximum(abs(x), abs(y)), np.minimum(abs(x), abs(y))
    return larger * np.sqrt(1 + np.where(larger == 0, 0, smaller / larger) ** 2)


def _matrix(a: Any, b: Any, c: Any, d: Any) -> Any:
    return np.stack([a, b, c, d]).reshape(2, 2)


def _symmetric(a: Any, c: Any, d: Any) -> tuple[Any, Any]:
    """Ascending values, and vectors as columns. The method is that of dlaev2."""
    total, gap = a + d, a - d
    reach = _length(gap, 2 * c)
    outer = (total + _sign(total) * reach) / 2
    first_is_larger = abs(a) > abs(d)
    inner = np.where(first_is_larger, a / outer * d, d / outer * a) - c / outer * c
    inner = np.where(total == 0, -outer, inner)
    x, y = -2 * c, gap + _sign(gap) * reach
    norm = _length(x, y) * np.where(abs(y) > abs(x), _sign(y), _sign(x))
    cos, sin = np.where(_sign(total) == _sign(gap), np.stack([-y, x]), np.stack([x, y])) / norm
    diagonal = abs(c) <= np.sqrt(abs(a)) * np.sqrt(abs(d)) * (_EPSILON / 2)
    values = np.where(diagonal, np.stack([a, d]), np.stack([outer, inner]))
    vectors = np.where(diagonal, np.eye(2), _matrix(cos, -sin, sin, cos))
    descending = values[1] < values[0]
    return np.where(descending, values[::-1], values), np.where(descending, vectors[:, ::-1], vectors)


def _balance(a: Any, b: Any, c: Any, d: Any) -> Any:
    """The power of two that b is divided by, and c multiplied by, to even out rows and columns (dgebal)."""
    scale: Any = 1.0
    for index, corner in enumerate([a, d] * _BALANCING_ROUNDS):
        column, row = np.sqrt(corner**2 + (c * scale) ** 2), np.sqrt(corner**2 + (b / scale) ** 2)
        if index % 2:
            column, row = row, column
        factor = np.take_along_axis(_POWERS, np.searchsorted(2 * _POWERS[:-1] ** 2, row / column)[None], 0)[0]
        factor = np.where(column * factor + row / factor < 0.95 * (column + row), factor, 1)
        scale = scale / factor if index % 2 else scale * factor
    return scale


def _standard_form(a: Any, b: Any, c: Any, d: Any) -> tuple[Any, ...]:
    """The rotation that makes the diagonal's items equal: its cosine and sine, then a, b and c (dlanv2)."""
    total = b + c
    reach = _length(total, a - d)
    cos = np.where(a == d, 1, np.sqrt(0.5 * (1 + abs(total) / reach)))
    sin = np.where(a == d, 0, -(0.5 * (a - d) / (reach * cos)) * _sign(total))
    a, b, c, d = a * cos + b * sin, -a * sin + b * cos, c * cos + d * sin, -c * sin + d * cos
    middle = 0.5 * ((a * cos + c * sin) + (-b * sin + d * cos))
    return cos, sin, middle, b * cos + d * sin, -a * sin + c * cos


def _complex_vectors(real: Any, imag: Any, item: int) -> Any:
    """The parts of a vector and its conjugate, of length 1 and turned so that this item is real."""
    cos, sin = real[item], imag[item]
    norm = np.sqrt(np.sum(real**2 + imag**2)) * _length(cos, sin) * _sign(cos)
    real, imag = (cos * real + sin * imag) / norm, (cos * imag - sin * real) / norm
    return np.stack([np.column_stack([real, real]), np.column_stack([imag, -imag])])


def _general(a: Any, b: Any, c: Any, d: Any) -> tuple[Any, Any, list[Any]]:
    """Whether the values are complex, their two parts, and those of the vectors with either item real."""
    opposed, flipped = b * c < 0, (b == 0) & (c != 0)
    scale = np.where(b * c == 0, 1, _balance(a, b, c, d))
    a, b, c, d = np.where(flipped, np.stack([d, c, b, a]), np.stack([a, b / scale, c * scale, d]))
    small = (abs(c) <= _EPSILON * (abs(a) + abs(d))) & (abs(b * c) <= _EPSILON * abs(d * (a - d)))

    half, most, least = 0.5 * (a - d), np.maximum(abs(b), abs(c)), np.minimum(abs(b), abs(c)) * _sign(b * c)
    size = np.maximum(abs(half), most)
    spread = half / size * half + most / size * least
    shift = half + _sign(half) * np.sqrt(size) * np.sqrt(np.maximum(spread, 0))
    apart = np.stack([d + shift, d - most / shift * least, b - c, shift, c])

    cos, sin, middle, upper, lower = _standard_form(a, b, c, d)
    high, low = np.sqrt(abs(upper)), np.sqrt(abs(lower))
    root = high * low * _sign(lower)
    turned = np.stack([cos * high - sin * low, cos * low + sin * high])
    turned = np.where(lower == 0, np.stack([cos, sin]), turned)
    close = np.stack([middle + root, middle - root, upper - lower, *turned])

    # A rotation to the direction (x, y) makes the matrix [[first, corner], [0, second]].
    is_apart = spread >= 4 * _EPSILON
    first, second, corner, x, y = np.where(small, np.stack([a, d, b, 1, 0]), np.where(is_apart, apart, close))
    floor = np.maximum(_EPSILON * abs(second), 1e-290)
    lean = -corner / np.where(abs(first - second) < floor, floor, first - second)
    vectors = _matrix(x * scale, (x * lean - y) * scale, y, y * lean + x)
    vectors = np.where(flipped, vectors[::-1], vectors) / _length(*vectors)

    is_complex = opposed & ~small & ~is_apart & (upper * lower < 0)
    height, wide = high * low, abs(upper) >= abs(lower)
    along, across = np.where(wide, 1, -height / lower), np.where(wide, height / upper, 1)
    real, imag = np.stack([cos * scale, sin]) * along, np.stack([-sin * scale, cos]) * across
    values = np.where(is_complex, _matrix(middle, middle, height, -height), _matrix(first, second, 0, 0))
    vectors = np.stack([vectors, np.zeros((2, 2))])
    return (
        is_complex,
        values,
        [np.where(is_complex, _complex_vectors(real, imag, i), vectors) for i in (0, 1)],
    )


def _parts_from_lapack(index: int, stack: np.ndarray) -> np.ndarray:
    result = np.linalg.eig(stack)[index]
    return np.stack([result.real, result.imag], axis=1)


def _lead_from_lapack(stack: np.ndarray) -> np.ndarray:
    """Positive where a vector's first item is real. That is the larger one, and rounding settles a tie."""
    values, vectors = np.linalg.eig(stack)
    lead = np.maximum(abs(abs(stack[:, 0, 1]) - abs(stack[:, 1, 0])), 1e-300)
    return np.where(values[:, 0].imag == 0, 1, np.where(vectors[:, 0, 0].imag == 0, lead, -lead))


def _eig(matrix: Any) -> Any:
    is_complex, values, choices = _general(*matrix.ravel())
    values = in_place_of(functools.partial(_parts_from_lapack, 0), values, matrix)
    first, second = (in_place_of(functools.partial(_parts_from_lapack, 1), v, matrix) for v in choices)
    # Older NumPy gives real arrays where it can, which is a branch of the figure.
    plain: Any = np.linalg.eig(np.eye(2))
    if not (np.iscomplexobj(plain[0]) or is_complex):
        return plain._make([values[0], first[0]])
    lead = np.where(is_complex, abs(matrix[0, 1]) - abs(matrix[1, 0]), 1)
    vectors = np.where(in_place_of(_lead_from_lapack, lead, matrix) >= 0, first, second)
    return plain._make(Complex(real, np.where(is_complex, imag, 0)) for real, imag in (values, vectors))


def _eigh(matrix: Any, UPLO: str = "L") -> Any:
    plain = np.linalg.eigh(np.eye(2), UPLO)  # type: ignore[call-overload]
    matrix = matrix if UPLO.upper() == "L" else matrix.T
    values, vectors = _symmetric(matrix[0, 0], matrix[1, 0], matrix[1, 1])
    return plain._make(
        [
            in_place_of(np.linalg.eigvalsh, values, matrix),
            in_place_of(lambda stack: np.linalg.eigh(stack)[1], vectors, matrix),
        ]
    )


def _rule(function: Any, traced: Callable[..., Any]) -> Callable[..., Any]:
    def rule(a: Any, *args: Any, **kwargs: Any) -> Any:
        if (a := numbers(a, args, kwargs)).shape != (2, 2):
            return tabulate.tabulate_library(function, (a, *args), kwargs)
        require(np.isfinite(a), "the matrix must be finite")
        return traced(a.astype(float), *args, **kwargs)

    return rule


_TRACED: dict[Any, Callable[..., Any]] = {
    np.linalg.eig: _eig,
    np.linalg.eigvals: lambda matrix: _eig(matrix)[0],
    np.linalg.eigh: _eigh,
    np.linalg.eigvalsh: lambda *args, **kwargs: _eigh(*args, **kwargs)[0],
}
FUNCTIONS = {function: _rule(function, traced) for function, traced in _TRACED.items()}
