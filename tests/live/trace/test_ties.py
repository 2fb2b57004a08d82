"""Decisions that land on a tie must go as they do in Python, at every state."""

import math

import numpy as np
import pytest

import ldk
from ldk import stats
from ldk.live.compile.compiler import compile_figure, python_tree
from ldk.live.compile.verify import Script
from ldk.live.graph.states import all_states
from tests.live.checking import assert_matches_python, drawn_texts, printing, texts

K = np.arange(31)


def binomial_test(p, n):
    pmf = stats.dbinom(K, n, p)
    return pmf[pmf <= stats.dbinom(2, n, p)].sum()


def poisson_test(p, n):
    pmf = stats.dpois(K, 20 * p)
    return pmf[pmf <= stats.dpois(n, 20 * p)].sum()


def fisher_test(p, n):
    drawn = np.rint(20 * p)

    def mass(k):
        return np.exp(stats.lchoose(n, k) + stats.lchoose(20, drawn - k) - stats.lchoose(n + 20, drawn))

    return np.sum(np.where(mass(K) <= mass(1), mass(K), 0))


def highest_mass_set(p, n):
    pmf = stats.dbinom(K, n, p)
    order = np.argsort(-pmf)
    return np.sum(np.where(np.cumsum(pmf[order]) - pmf[order] < 0.75, order, 0))


def singular(p, n):
    if np.linalg.det(np.array([[p, 0.3], [n / 10, 0.6]])) == 0:
        return 1
    return 0


def lower_half(p, n):
    pmf = stats.dbinom(K, n, p)
    return pmf[n // 2 >= K].sum() >= 0.5


DECISIONS = {
    "binomial test": binomial_test,
    "poisson test": poisson_test,
    "fisher test": fisher_test,
    "highest-mass set": highest_mass_set,
    "mirrored masses": lambda p, n: np.sign(stats.dbinom(2, n, p) - stats.dbinom(n - 2, n, 1 - p)),
    "a constant mass": lambda p, n: stats.dbinom(2, n, p) == stats.dbinom(8, 10, 0.5),
    "mode": lambda p, n: np.argmax(stats.dbinom(K, n, p)),
    "all modes": lambda p, n: np.sum((pmf := stats.dpois(K, n * p)) == pmf.max()),
    "flat posterior": lambda p, n: np.argmin(stats.dbetabinom(K[:3], n, 2 * p, 1)),
    "median": lambda p, n: stats.qbinom(0.5, n, p),
    "cdf against a level": lambda p, n: np.sum(stats.pbinom(K, n, p) < 0.5),
    "running total": lambda p, n: np.searchsorted(np.cumsum(stats.dbinom(K, n, p)), 0.5),
    "sum of a selection": lower_half,
    "singular": singular,
    "definite": lambda p, n: np.linalg.eigvalsh(np.array([[p, n / 20], [n / 20, p]]))[0] > 0,
    "solution": lambda p, n: np.floor(
        np.linalg.solve(np.array([[3, p], [p, 3]]), np.array([n, n]) * (3 + p))[0]
    ),
    "orthogonal": lambda p, n: np.array([p, 0.1, 0.3]) @ np.array([1, -n, 1]) > 0,
    "floor": lambda p, n: np.floor(np.exp(np.log(n) + np.log(20 * p))),
    "math.floor": lambda p, n: math.floor(stats.dbinom(1, n, p) * 2.0**n),
    "remainder": lambda p, n: np.exp(stats.lchoose(n + 20 * p, 2)) % 1 > 0.5,
    "round": lambda p, n: 100 * round(float(stats.dbinom(1, n, p)), 2),
    "mass by hand": lambda p, n: np.sum(p**K * (1 - p) ** (30 - K) <= p**n * (1 - p) ** (30 - n)),
    "mean of a selection": lambda p, n: np.floor(10 * (K * p)[n > K].mean()),
    "length": lambda p, n: np.linalg.norm(np.array([p, n / 20, 0.6])) <= 0.65,
    "edge of a domain": lambda p, n: np.isnan(np.sqrt(np.exp(np.log(p * n)) - p * n)),
    "parallel vectors": lambda p, n: np.isnan(np.arccos(np.cos(p * n) ** 2 + np.sin(p * n) ** 2)),
    "nothing to search": lambda p, n: np.searchsorted(np.array([]), np.exp(p * n)),
    "circle": lambda p, n: np.hypot(p, n / 20) <= 0.65,
}


@pytest.mark.parametrize("decide", DECISIONS.values(), ids=DECISIONS)
def test_every_state_decides_as_python_does(decide):
    @ldk.figure(p=ldk.slider(0.05, 1, step=0.05, value=0.35), n=ldk.slider(2, 30, value=12))
    def figure(p, n):
        return printing(f"{decide(p, n) + math.pi:.6f}")

    compiled = compile_figure(figure)
    states = [tuple(state) for state in all_states(figure.sizes).tolist()]
    drawn = Script(compiled["document"]).draw(states)
    wrong = [
        figure.describe(state)
        for state, tree in zip(states, drawn, strict=True)
        if texts(tree) != texts(python_tree(figure, state))
    ]
    assert wrong == []
    assert compiled["swept"] == []


def test_the_textbook_binomial_test():
    @ldk.figure(p=ldk.slider(0.01, 1, step=0.01, value=0.5), n=ldk.slider(2, 30, value=10))
    def exact_test(p, n):
        chart, panel = ldk.single(880, 400)
        panel.bars(K, stats.dbinom(K, n, p))
        panel.header(f"p-value {binomial_test(p, n):.3f}")
        return chart

    compiled = assert_matches_python(exact_test)
    # Twice (1 + 10 + 45) / 1024.
    assert "p-value 0.109" in drawn_texts(compiled, exact_test)
    assert compiled["swept"] == []


def test_a_tie_behind_a_formula_that_is_not_numpys_is_swept():
    @ldk.figure(a=ldk.slider(-1, 1, step=0.25), b=ldk.slider(0, 2, step=0.1))
    def figure(a, b):
        return printing("rises" if np.polyfit(K, a * K + b, 1)[0] > 0 else "does not rise")

    assert compile_figure(figure)["swept"] == ["a", "b"]


def test_a_tie_at_one_state_in_many_is_found():
    grid = np.linspace(0, 1, 201)

    @ldk.figure(k=ldk.slider(0, 20), n=ldk.slider(0, 40), level=ldk.slider(0.5, 0.99, step=0.01))
    def figure(k, n, level):
        weights = grid**k * (1 - grid) ** n
        return printing(f"{10 * np.sum(np.cumsum(np.sort(weights / weights.sum())[::-1]) <= level)}")

    # 67 + 68 + ... + 200 is 0.89 of 1 + 2 + ... + 200.
    assert assert_matches_python(figure, also=[{"k": 1, "n": 0, "level": 0.89}])["swept"] == []


def test_a_value_computed_twice_ties_among_too_many_states_to_try():
    @ldk.figure(a=ldk.slider(0.5, 9, step=0.001), b=ldk.slider(0.5, 9, step=0.001), n=ldk.slider(2, 30))
    def figure(a, b, n):
        return printing(f"{binomial_test(a / (a + b), n):.6f}")

    assert assert_matches_python(figure, count=100)["swept"] == []
