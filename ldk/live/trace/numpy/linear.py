"""Linear algebra on small moving matrices, by elimination written out as joins."""

import functools
import operator
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.evaluate import on_stacks
from ldk.live.trace.lifting import holds_traced, refuse_all
from ldk.live.trace.numpy.reducing import approximate, numbers
from ldk.live.trace.stand_in import FLOAT, operand_of, wrap
from ldk.live.trace.tables import tabulate
from ldk.plot.values import require

_LARGEST_MATRIX = 24


def _square(a: Any) -> Any:
    a = numbers(a)
    if a.ndim != 2 or a.shape[0] != a.shape[1] or len(a) > _LARGEST_MATRIX:
        refuse_all(f"only one square matrix of up to {_LARGEST_MATRIX} rows is traced", a)
    return a.astype(float)


def _or_nan(function: Callable[..., Any], like: Any, *stacks: np.ndarray) -> Any:
    """LAPACK gives up on a whole stack for one bad matrix."""
    try:
        return function(*stacks)
    except np.linalg.LinAlgError:
        if (count := max(map(len, stacks))) == 1:
            return np.full((1, *np.shape(like)), np.nan)
        halves = (slice(count // 2), slice(count // 2, None))
        parts = ([stack[half] if len(stack) > 1 else stack for stack in stacks] for half in halves)
        return np.concatenate([_or_nan(function, like, *part) for part in parts])


def in_place_of(function: Callable[..., Any], value: Any, *matrices: Any) -> Any:
    """LAPACK rounds in another order. As a sum of one item, the build's check allows for that."""
    value = np.sum(value[..., None], axis=-1)
    lapack = on_stacks(functools.partial(_or_nan, function, value), *map(np.shape, matrices))
    return wrap(joins.standing_for(operand_of(value), lapack, *map(operand_of, matrices)), value.shape, FLOAT)


def _eliminate(a: Any, b: Any) -> tuple[Any, list[Any]]:
    """Gauss-Jordan with partial pivoting: the solution, and the signed pivots."""
    rows, order = np.hstack([a, b]), np.arange(len(a))
    pivots = []
    for column in range(len(a)):
        best = column + np.argmax(np.abs(rows[column:, column]))
        rows = np.take(rows, np.where(order == column, best, np.where(order == best, column, order)), axis=0)
        pivot = rows[column, column]
        pivots.append(np.where(best == column, pivot, -pivot))
        unit = rows[column] / np.where(pivot == 0, 1, pivot)
        rows = np.where((order == column)[:, None], unit, rows - rows[:, [column]] * unit)
    return rows[:, len(a) :], pivots


def _solve(a: Any, b: Any) -> Any:
    b = numbers(b, a)
    if not holds_traced(a):
        return approximate(np.linalg.inv(a) @ b)
    a, columns = _square(a), np.reshape(b, (len(b), -1))
    solution, pivots = _eliminate(a, columns)
    require(np.stack(pivots) != 0, "the matrix is singular")
    return np.reshape(in_place_of(np.linalg.solve, solution, a, columns), b.shape)


def _determinant(a: Any) -> Any:
    a = _square(a)
    pivots = np.stack(_eliminate(a, np.zeros((len(a), 1)))[1])
    return in_place_of(np.linalg.det, np.prod(pivots), a)


def _cholesky(a: Any) -> Any:
    rest, columns = _square(a), []
    for index in range(len(rest)):
        require(rest[index, index] > 0, "the matrix is not positive definite")
        column = np.where(np.arange(len(rest)) >= index, rest[:, index] / np.sqrt(rest[index, index]), 0)
        rest = rest - np.outer(column, column)
        columns.append(column)
    return in_place_of(np.linalg.cholesky, np.column_stack(columns), _square(a))


def _norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    sizes = np.abs(numbers(x, ord) * 1.0)
    if ord is None:
        if axis is None and not keepdims:  # NumPy takes this way too, and it rounds otherwise
            return np.sqrt(np.ravel(sizes) @ np.ravel(sizes))
        return np.sqrt(np.sum(sizes**2, axis, keepdims=keepdims))
    if holds_traced(ord) or ord not in (1, 2, np.inf) or (sizes.ndim != 1 and type(axis) is not int):
        return tabulate.tabulate_library(np.linalg.norm, (x, ord, axis, keepdims), {})
    if ord == 2:
        return _norm(x, None, axis, keepdims)
    return (np.sum if ord == 1 else np.max)(sizes, axis, keepdims=keepdims)


def _least_squares(a: Any, b: Any, rcond: Any = None) -> tuple[Any, ...]:
    b = numbers(b, a)
    if holds_traced(a, rcond):
        refuse_all("least squares on a moving matrix is not traced: solve the normal equations", a, rcond)
    weights, _, rank, singular = np.linalg.lstsq(a, np.eye(len(a)), rcond)
    solution = approximate(weights @ b)
    squares = np.atleast_1d(np.sum((b - np.asarray(a) @ solution) ** 2, axis=0))
    return solution, squares if len(a) > rank == len(weights) else np.zeros(0), rank, singular


def _matrix_power(a: Any, n: Any) -> Any:
    a, n = numbers(a), operator.index(n)
    if n < 1 or a.ndim != 2:
        return np.eye(len(_square(a)), dtype=a.dtype) if n == 0 else _matrix_power(np.linalg.inv(a), -n)
    if n == 1:
        return a
    half = _matrix_power(a @ a, n // 2)
    return approximate(half @ a) if n % 2 else half


def _einsum(subscripts: Any, *operands: Any) -> Any:
    arrays = [numbers(operand, operands) for operand in operands]
    if not isinstance(subscripts, str) or not re.fullmatch(r"[a-z, ]*->[a-z ]*", subscripts):
        refuse_all("np.einsum is traced with lower-case letters and an arrow", operands)
    *terms, kept = re.split(",|->", subscripts.replace(" ", ""))
    letters = [*kept, *sorted({*"".join(terms)} - {*kept})]
    product: Any = 1
    for term, array in zip(terms, arrays, strict=True):
        sizes = dict(zip(term, array.shape, strict=True))
        axes = np.indices([sizes.get(letter, 1) for letter in letters], sparse=True)
        product = product * array[tuple(axes[letters.index(letter)] for letter in term)]
    return approximate(np.sum(product, tuple(range(len(kept), len(letters)))))


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    np.linalg.solve: _solve,
    np.linalg.inv: lambda a: _solve(a, np.eye(len(a))),
    np.linalg.det: _determinant,
    np.linalg.cholesky: _cholesky,
    np.linalg.norm: _norm,
    np.linalg.lstsq: _least_squares,
    np.linalg.matrix_power: _matrix_power,
    np.einsum: _einsum,
}
