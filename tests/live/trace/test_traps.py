"""Python that could fool a tracer. Each ends in a right figure or a refusal."""

import contextlib
import importlib
import math
import time
import types

import numpy as np
import pytest
import scipy.stats

import ldk
from ldk.diagnostics import AuthorError
from ldk.live.compile.compiler import compile_figure
from tests.live.checking import assert_matches_python, drawn_texts, fine_sliders, printing


def rare(a, b, n):
    return a == 3.14 and b == 2.72 and n == 777


RARE = {"a": 3.14, "b": 2.72, "n": 777}


def live(function):
    return ldk.figure(**fine_sliders())(function)


def refusal(figure):
    with pytest.raises(AuthorError) as caught:
        compile_figure(figure)
    return caught.value


def line_of(error):
    with open(error.location.file, encoding="utf-8") as file:
        return file.readlines()[error.location.line - 1]


def test_type_tests_answer_as_for_the_real_value():
    @live
    def figure(a, b, n):
        kinds = (
            isinstance(a, float),
            isinstance(n, int),
            isinstance(n / 2, int),
            np.isscalar(b),
            type(n) is int,
        )
        return printing(" ".join(map(str, kinds)), f"{isinstance(np.array([a]), np.ndarray)} {a}")

    compiled = assert_matches_python(figure)
    assert drawn_texts(compiled, figure)[-2:] == ["True True False True True", "True 1.25"]


def test_a_branch_taken_at_one_state_in_a_billion_is_drawn():
    @live
    def figure(a, b, n):
        if rare(a, b, n):
            return printing("jackpot", f"{a + b:.2f}")
        return printing("nothing")

    compiled = assert_matches_python(figure, also=[RARE, {**RARE, "n": 776}])
    assert drawn_texts(compiled, figure, **RARE)[-2:] == ["jackpot", "5.86"]


def test_an_error_at_one_state_in_a_billion_is_reported_with_state_and_line():
    @live
    def figure(a, b, n):
        if rare(a, b, n):
            raise ValueError("unlucky")
        return printing(f"{a}")

    error = refusal(figure)
    assert "a=3.14, b=2.72, n=777" in error.message
    assert "unlucky" in line_of(error)


@pytest.mark.parametrize(
    ("compute", "name"),
    [
        (lambda a, b, n: 1 / (n - 777), "ZeroDivisionError"),
        (lambda a, b, n: 1 / (round(100 * a) * round(100 * b) - n * 97 - 5), "ZeroDivisionError"),
        (lambda a, b, n: int(1 / (a - 3.14)), "OverflowError"),
        (lambda a, b, n: [1, 2, 3][n // 333], "IndexError"),
        (lambda a, b, n: np.arange(999)[n - 1], "IndexError"),
        (lambda a, b, n: float(a - 3.14) ** -1, "ZeroDivisionError"),
        (lambda a, b, n: f"{max(a, 0):d}", "ValueError"),
    ],
)
def test_what_python_raises_at_a_few_states_is_found(compute, name):
    error = refusal(live(lambda a, b, n: printing(f"{compute(a, b, n)}")))
    assert name in error.message
    assert "lambda a, b, n" in line_of(error)


def test_a_caught_error_draws_what_the_handler_draws():
    @live
    def figure(a, b, n):
        try:
            ratio = a * (1 / (n - 777))
        except ZeroDivisionError:
            ratio = -1.0
        return printing(f"{ratio:.4f}")

    compiled = assert_matches_python(figure, also=[{"n": 777}])
    assert drawn_texts(compiled, figure, n=777)[-1] == "-1.0000"


def test_a_bare_except_cannot_swallow_the_need_for_a_value():
    @live
    def figure(a, b, n):
        try:
            text = str(len([0] * n))
        except:  # noqa: E722
            text = "wrong"
        with contextlib.suppress(BaseException):
            text += str(math.factorial(n % 3))
        return printing(text, f"{a}")

    assert assert_matches_python(figure)["swept"] == ["n"]


def test_a_raised_floating_point_error_is_not_lost():
    @ldk.figure(a=ldk.slider(-5, 5, step=0.01), b=ldk.slider(0, 1, step=0.001))
    def figure(a, b):
        try:
            with np.errstate(all="raise"):
                value = 1 / (a - 3.14)
        except FloatingPointError:
            value = 0
        return printing(f"{value + b:.3f}")

    assert_matches_python(figure, also=[{"a": 3.14}])


class Sneaky:
    def __init__(self, value):
        self.value = value

    @property
    def kind(self):
        return "whole" if isinstance(self.value, int) else "other"


def by_match(n):
    match n:
        case int():
            return "int"
    return "other"


@pytest.mark.parametrize(
    "compute",
    [
        lambda n: {777: "special"}.get(n, "plain"),
        lambda n: {0: "even", 1: "odd"}[n % 2],
        lambda n: len(f"{n}"),
        lambda n: f"{n / 7:.3f}"[:4],
        lambda n: f"{n / 7:.3f}".rstrip("0"),
        lambda n: f"{n:,}".upper().center(9, "*"),
        lambda n: "7" in f"{n}",
        lambda n: f"{n}" in "1777",
        lambda n: f"{n}" < "5",
        lambda n: "★" * (n // 200),
        lambda n: len([0] * n),
        lambda n: (n > 500) is True,
        lambda n: hasattr(n, "shape"),
        lambda n: n.bit_length() + (n >> 1 & 3),
        lambda n: f"{n:^9}|{n:x}|{n:_}",
        lambda n: f"{[n, n / 2]}",
        lambda n: Sneaky(n).kind,
        lambda n: Sneaky.kind.fget(types.SimpleNamespace(value=n)),
        lambda n: list(map(isinstance, [n], [int])),
        lambda n: eval("n + 1"),
        lambda n: scipy.stats.norm.cdf(n / 500),
        lambda n: 3**n % 7,
        by_match,
    ],
)
def test_what_cannot_be_recorded_is_swept(compute):
    @ldk.figure(n=ldk.slider(7, 1007, step=10), a=ldk.slider(0, 1, step=0.05))
    def figure(n, a):
        return printing(f"{compute(n)}", f"{a}")

    assert_matches_python(figure, count=60, also=[{"n": 777}])


def aliasing(a, b, n):
    x = np.zeros(4)
    view, same, boxed = x[1:], x, {"x": x}
    view[0] = a
    same += b
    x[::2] *= 2
    return x, view, boxed["x"]


def either_array(a, b, n):
    first, second = np.zeros(2), np.ones(2)
    chosen = first if a > 0 else second
    chosen[0] = b
    return first, second


def changed_after_the_choice(a, b, n):
    first, second = np.zeros(2), np.ones(2)
    chosen = first if a > 0 else second
    first[1] = 5
    return (chosen * b,)


def effect_on_one_side(a, b, n):
    generator, log = np.random.default_rng(1), []
    skipped = generator.random() if a > 0 else 0.0
    count = len(log) if a > 1 else (log.append(1) or 0)
    return (np.array([skipped, generator.random(), count, len(log)]),)


def set_on_one_side(a, b, n):
    total = np.ones(2)
    if a > 0:
        helper = a * 2
        total += helper
        total[1] = b
    if a > 0:
        total = total + helper
    return (total,)


def truncating_store(a, b, n):
    counts = np.zeros(3, dtype=int)
    counts[n % 3] = a
    counts[-1] += 2
    return (counts,)


def while_it_shrinks(a, b, n):
    steps = 0
    while b > 0.5:
        b /= 2
        steps += 1
    return (np.array([steps, b]),)


def chosen_key(a, b, n):
    side = "up" if a * b > n / 100 else "down"
    return (np.array([{"up": 1, "down": -1}[side], len(side)]),)


@pytest.mark.parametrize(
    "compute",
    [
        aliasing,
        either_array,
        changed_after_the_choice,
        effect_on_one_side,
        set_on_one_side,
        truncating_store,
        while_it_shrinks,
        chosen_key,
    ],
)
def test_writes_aliases_and_effects_are_traced(compute):
    figure = live(lambda a, b, n: printing(*(f"{item:.4f}" for array in compute(a, b, n) for item in array)))
    assert assert_matches_python(figure, count=60)["swept"] == []


def test_a_value_that_is_sometimes_an_int_prints_as_python_does():
    figure = live(
        lambda a, b, n: printing(f"{max(0, a)} {min(a, 1) * 2} {a if n > 5 else n} {-max(0, a):.1f}")
    )
    compiled = assert_matches_python(figure)
    assert drawn_texts(compiled, figure, a=-2, n=3)[-1] == "0 -4.0 3 0.0"
    assert drawn_texts(compiled, figure, a=2, n=30)[-1] == "2.0 2 2.0 -2.0"


CALLS, TOTALS = [], np.zeros(2)
counter = 0


def counting(a, b, n):
    global counter
    counter += 1
    return counter


def rarely_appending(a, b, n):
    if rare(a, b, n):
        CALLS.append(1)
    return len(CALLS)


def rarely_storing(a, b, n):
    if rare(a, b, n):
        TOTALS[0] = a
    return TOTALS[0]


def remembering(a, b, n, seen=[]):  # noqa: B006
    seen.append(n)
    return len(seen)


@pytest.mark.parametrize("compute", [counting, rarely_appending, rarely_storing, remembering])
def test_a_figure_that_changes_a_global_is_refused(compute):
    assert "outlives the call" in refusal(live(lambda a, b, n: printing(f"{compute(a, b, n)}"))).message


def test_a_figure_that_reads_the_clock_is_refused():
    assert "no clock" in refusal(live(lambda a, b, n: printing(f"{time.perf_counter()}"))).message


def test_a_helper_is_keyed_by_its_distinct_arguments():
    @ldk.table
    def divisors(total):
        return sum(total % d == 0 for d in range(1, total + 1)), "odd" if total % 2 else "even"

    sliders = {name: ldk.slider(1, 150) for name in "abcd"}
    figure = ldk.figure(**sliders)(lambda a, b, c, d: printing("{} {}".format(*divisors(a + b + c + d))))
    compiled = assert_matches_python(figure)
    assert drawn_texts(compiled, figure, a=100, b=100, c=100, d=60)[-1] == "24 even"
    assert {table["rows"] for table in compiled["tables"] if table["name"] == "divisors"} == {597}


def test_a_helper_that_fails_where_a_state_reaches_it_is_reported():
    @ldk.table
    def root(n):
        return math.sqrt(n - 2)

    assert_matches_python(
        live(lambda a, b, n: printing(f"{a * root(n) if n > 1 else 0:.3f}")), also=[{"n": 1}]
    )
    error = refusal(live(lambda a, b, n: printing(f"{a * root(n):.3f}")))
    assert "n=1" in error.message
    assert "math.sqrt" in line_of(error)


def test_a_helper_sees_a_global_that_was_rebound():
    scope = {"ldk": ldk, "SCALE": 1}
    exec(compile("@ldk.table\ndef scaled(n): return n * SCALE", "cell", "exec"), scope)
    scaled = scope["scaled"]
    figure = ldk.figure(n=ldk.slider(1, 99))(lambda n: printing(f"{scaled(n)}"))
    before = figure.fingerprint()
    assert drawn_texts(compile_figure(figure), figure, n=5)[-1] == "5"
    scope["SCALE"] = 10
    assert figure.fingerprint() != before
    assert drawn_texts(compile_figure(figure), figure, n=5)[-1] == "50"


def test_legend_entries_merge_at_the_one_state_where_their_labels_coincide():
    @live
    def figure(a, b, n):
        chart, p = ldk.single(600, 400, xdom=(0, 1), ydom=(0, 1))
        p.fill([0, 1], [0, 1], label=f"n = {n}")
        p.path([0, 1], [0, 1], label=f"n = {777}")
        p.dot(0, 0, 3, label=f"a = {a}")
        p.legend()
        return chart

    compiled = assert_matches_python(figure, also=[{"n": 777}])
    assert drawn_texts(compiled, figure, n=777).count("n = 777") == 1


def test_the_fingerprint_covers_a_relative_import_inside_the_figure(tmp_path, monkeypatch):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit" / "numbers.py").write_text("SIZE = 1")
    (tmp_path / "kit" / "drawing.py").write_text(
        "def draw():\n    from .numbers import SIZE\n    return SIZE"
    )
    monkeypatch.syspath_prepend(tmp_path)
    numbers, drawing = (importlib.import_module(f"kit.{name}") for name in ("numbers", "drawing"))
    before = ldk.figure(drawing.draw).fingerprint()
    numbers.SIZE = 2
    assert ldk.figure(drawing.draw).fingerprint() != before


def test_a_figure_may_be_the_first_to_import_a_module(tmp_path, monkeypatch):
    (tmp_path / "imported_late.py").write_text("SCALE = 3")
    monkeypatch.syspath_prepend(tmp_path)

    @live
    def figure(a, b, n):
        import imported_late

        return printing(f"{imported_late.SCALE * n}")

    assert drawn_texts(compile_figure(figure), figure, n=5)[-1] == "15"


def test_whole_numbers_too_large_for_a_float_stay_exact():
    figure = live(lambda a, b, n: printing(f"{a * (n**6 + (n == 777) - n**6):.2f}"))
    compiled = assert_matches_python(figure, also=[{"n": 777}])
    assert drawn_texts(compiled, figure, n=777)[-1] == "1.25"
