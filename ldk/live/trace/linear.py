"""Linear algebra on small moving matrices, by elimination written out as joins."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ldk.live.trace.lifting import holds_traced, refuse_all
from ldk.live.trace.reducing import numbers
from ldk.plot.values import require

_LARGEST_MATRIX = 24


def _square(a: Any) -> Any:
    a = numbers(a)
    if a.ndim != 2 or a.shape[0] != a.shape[1] or len(a) > _LARGEST_MATRIX:
        refuse_all(f"only one square matrix of up to {_LARGEST_MATRIX} rows is traced", a)
    return a.astype(float)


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
        return np.linalg.inv(a) @ b
    solution, pivots = _eliminate(_square(a), np.reshape(b, (len(b), -1)))
    require(np.stack(pivots) != 0, "the matrix is singular")
    return np.reshape(solution, b.shape)


def _cholesky(a: Any) -> Any:
    rest, columns = _square(a), []
    for index in range(len(rest)):
        require(rest[index, index] > 0, "the matrix is not positive definite")
        column = np.where(np.arange(len(rest)) >= index, rest[:, index] / np.sqrt(rest[index, index]), 0)
        rest = rest - np.outer(column, column)
        columns.append(column)
    return np.column_stack(columns)


def _norm(x: Any, *, axis: Any = None, keepdims: bool = False) -> Any:
    return np.sqrt(np.sum(numbers(x) ** 2, axis, keepdims=keepdims))


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    np.linalg.solve: _solve,
    np.linalg.inv: lambda a: _solve(a, np.eye(len(a))),
    np.linalg.det: lambda a: np.prod(np.stack(_eliminate(_square(a), np.zeros((len(a), 0)))[1])),
    np.linalg.cholesky: _cholesky,
    np.linalg.norm: _norm,
}
