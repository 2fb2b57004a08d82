"""Traced eigenvalues and eigenvectors, against NumPy's own."""

import itertools

import numpy as np
import pytest

import ldk
from tests.live.checking import assert_matches_python, printing


def shown(*arrays):
    parts = [part for array in arrays for part in (array.real, array.imag)]
    return printing(*(f"{x + 1e-6:.4f}" for part in parts for x in np.ravel(part)))


def entries(step):
    return {
        name: ldk.slider(-3, 3, step=step, value=value)
        for name, value in zip("abcd", [2, 1, 1, 3], strict=True)
    }


# Diagonal, triangular, defective and singular matrices are all among these.
SMALL = [dict(zip("abcd", row, strict=True)) for row in itertools.product([-1, 0, 1, 2], repeat=4)]


@pytest.mark.parametrize("options", [{}, {"UPLO": "U"}])
def test_symmetric_values_and_vectors(options):
    @ldk.figure(**entries(0.01))
    def figure(a, b, c, d):
        matrix = np.array([[a, b], [c, d]])
        return shown(*np.linalg.eigh(matrix, **options), np.linalg.eigvalsh(matrix, **options))

    assert_matches_python(figure, also=SMALL)


def test_any_matrix_has_its_values_and_its_real_vectors():
    @ldk.figure(**entries(0.01))
    def figure(a, b, c, d):
        result = np.linalg.eig([[a, b], [c, d]])
        if np.iscomplex(result.eigenvalues).any():
            return shown(np.linalg.eigvals([[a, b], [c, d]]))
        return shown(result.eigenvalues, *result.eigenvectors.real.T)

    assert_matches_python(figure, also=SMALL)


def test_complex_vectors_of_a_rotation_where_rounding_picks_the_real_item():
    @ldk.figure(angle=ldk.slider(0, 360), stretch=ldk.slider(0.5, 2, step=0.01, value=1))
    def figure(angle, stretch):
        cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
        return shown(*np.linalg.eig(np.array([[cos, -sin * stretch], [sin, cos]])))

    assert_matches_python(figure, also=[{"angle": angle} for angle in range(0, 361, 5)])


def test_an_oscillator_through_critical_damping():
    @ldk.figure(k=ldk.slider(0, 9, step=0.001, value=1), damping=ldk.slider(0, 6, step=0.001))
    def figure(k, damping):
        values = np.linalg.eigvals(np.array([[0, 1], [-k, -damping]]))
        return printing(*(f"{value:.2f}" for value in np.sort(values)), f"{np.abs(values).max():.3f}")

    assert_matches_python(figure, also=[{"k": k**2, "damping": 2 * k} for k in (0, 0.5, 1, 1.5, 3)])


def test_a_covariance_matrix_is_known_never_to_be_complex():
    @ldk.figure(**entries(0.01))
    def figure(a, b, c, d):
        values, vectors = np.linalg.eig(np.array([[a, b + c], [b + c, d]]))
        chart, p = ldk.single(xdom=(-9, 9), ydom=(-9, 9))
        for value, vector in zip(np.real_if_close(values), vectors.real.T, strict=True):
            p.arrow(0, 0, *(value * vector))
        return chart

    assert_matches_python(figure)
