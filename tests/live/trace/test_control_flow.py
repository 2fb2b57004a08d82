"""Jumps, lists and marks under conditions that sliders decide."""

import collections
import dataclasses
import functools
import itertools

import numpy as np
import pytest

import ldk
from ldk.diagnostics import AuthorError
from ldk.live.compile.compiler import compile_figure
from tests.live.checking import assert_matches_python, drawn_texts, fine_sliders, printing

RARE = {"a": 3.14, "b": 2.72, "n": 777}


def rare(a, b, n):
    return a == 3.14 and b == 2.72 and n == 777


def live(function):
    return ldk.figure(**fine_sliders())(function)


def appending_on_each_side(a, b, n):
    taxes = []
    for income in np.linspace(0, 10, 100):
        if income < a:
            taxes.append(0)
        elif income < a + b:
            taxes.append(0.2 * (income - a))
        else:
            taxes.append(n / 1000 * income)
    return len(taxes), sum(taxes), taxes[40]


def skipping_items(a, b, n):
    kept = []
    for i in range(80):
        if np.sin(a * i) < b / 10 - 0.5:
            continue
        kept.append(i * b)
    return len(kept), sum(kept), np.sum(kept), kept[-1] if kept else -1


def filtering(a, b, n):
    values = [np.sin(a * i) * b for i in range(70)]
    large = [value for value in values if value > 1]
    return len(large), sum(large), sum(1 for value in values if value < 0), values.index(max(values))


def stopping_early(a, b, n):
    low, high = -9.0, 9.0
    for _ in range(60):
        middle = (low + high) / 2
        if high - low < b / n:
            break
        if middle**3 + b * middle > a:
            high = middle
        else:
            low = middle
    return (middle,)


def until_close(a, b, n):
    x, steps = 10.0, 0
    while abs(x * x - b) > 1e-3 / n:
        x, steps = (x + b / x) / 2, steps + 1
    return x, steps


def returning_from_a_loop(a, b, n):
    def first_past(level):
        for k in range(100):
            if k * b > level:
                return k
        return -1

    return [first_past(a + i) for i in range(4)]


def many_rungs(a, b, n):
    def grade(score):
        if score < 0:
            return 0
        score = score * b
        if score < 1:
            return 1
        return 2 + score

    return (sum(grade(a + i / 20) for i in range(100)),)


def a_dictionary_of_state(a, b, n):
    state = {"level": 1.0, "hits": 0}
    for _ in range(80):
        if state["level"] > a:
            state["level"] -= b
            state["hits"] += 1
        else:
            state["level"] += n / 333
    return state.values()


def an_alias_of_a_growing_list(a, b, n):
    first = []
    second, box = first, {"list": first}
    if rare(a, b, n):
        first.append(1.5)
    return len(second), len(box["list"]), *map(len, [first]), len([*first]), first == []


def a_list_made_on_one_side(a, b, n):
    total = 0
    for i in range(80):
        if a * i > b:
            parts = []
            parts.append(n)
            total += len(parts) + parts[0]
    return (total,)


def an_iterator_used_on_one_side(a, b, n):
    items = iter([1, 2, 3])
    first = sum(items) if rare(a, b, n) else 0
    return first, sum(items)


def an_iterator_left_by_a_break(a, b, n):
    items = iter(range(6))
    for item in items:
        if item > a:
            break
    return (sum(items),)


def an_endless_count(a, b, n):
    for k in itertools.count():
        if k > a:
            break
    return (k,)


def draws_before_a_break(a, b, n):
    generator = np.random.default_rng(1)
    for _ in range(5):
        if generator.normal() > a:
            break
    return (generator.random(),)


def an_error_caught_on_one_side(a, b, n):
    value = 1
    try:
        if rare(a, b, n):
            value = 2
            raise KeyError
        value += 10
    except KeyError:
        value += 100
    return (value,)


def a_ufunc_that_writes_on_one_side(a, b, n):
    x = np.ones(2)
    if rare(a, b, n):
        np.add(x, 1, x)
    return x


def a_callback_with_an_effect(a, b, n):
    seen = []
    if rare(a, b, n):
        sorted([1, 2], key=lambda item: seen.append(item) or 0)
    return (len(seen),)


def a_missing_key_read_on_one_side(a, b, n):
    counts = collections.defaultdict(int)
    value = counts["key"] if rare(a, b, n) else 0
    return value, len(counts)


def unpacking_a_growing_list(a, b, n):
    inner = [1]
    outer = [inner]
    if rare(a, b, n):
        inner.append(3)
    ((_, *rest),) = outer
    return (len(rest),)


def a_lazy_source_left_by_a_break(a, b, n):
    seen = []
    for _ in enumerate(map(seen.append, range(5))):
        if rare(a, b, n):
            break
    return (len(seen),)


def any_stops_at_the_first(a, b, n):
    generator = np.random.default_rng(0)
    found = any(generator.random() < 2 * rare(a, b, n) for _ in range(5))
    return found, generator.random(), all(1 / k > a for k in (4, 2, 1))


class Counting:
    reads = 0

    def __getitem__(self, key):
        self.reads += 1
        return 1


def an_operator_with_an_effect(a, b, n):
    counting = Counting()
    return counting[0] if rare(a, b, n) else 0, counting.reads


def a_function_that_writes_to_its_argument(a, b, n):
    x, totals = np.array([np.nan, 1]), np.zeros(2)
    if rare(a, b, n):
        np.nan_to_num(x, copy=False)
        np.cumsum(x, 0, None, totals)
    return np.isnan(x[0]), totals[1]


def gamblers_ruin(a, b, n):
    generator, wealth = np.random.default_rng(0), [5 + b]
    for _ in range(90):
        wealth.append(wealth[-1] + (1 if generator.random() < n / 1000 else -1))
        if wealth[-1] <= 0:
            break
    return len(wealth), wealth[-1]


def columns_of_points(a, b, n):
    points = [(0.0, b)]
    while points[-1][1] > 0.01 and len(points) < 80:
        points.append((points[-1][0] + a, points[-1][1] * n / 1000))
    xs, ys = zip(*points)  # noqa: B905
    return sum(xs), ys[-1]


def looping_over_a_moving_length(a, b, n):
    x, total = np.linspace(0, 10, 30), 0
    for i, (u, v) in enumerate(zip(x[x > a * b], x[x > 5])):  # noqa: B905
        total += i * u + v
    for k in range(int(b * n / 200 + a)):
        total += k
    kept = [u for u in x if np.sin(u * a) > b / 10]
    for u in kept:
        total = total / 2 + u
    return (total,)


def places_and_keys_that_move(a, b, n):
    counts, rates = [0] * 5, {0: 0.5, 1: 2, 2: 7.5}
    for i in range(20):
        counts[int(b * i + a) % 5] += 1
    return *counts, rates[int(a * b * n) % 3], rates.get(int(a * b), -1)


def ranking(a, b, n):
    scores = [(np.sin(a * i + b), i) for i in range(8)]
    values = [a, b, n / 100, 0, a * b, 1.5, -b]
    values.sort()
    return *(i for _, i in sorted(scores, key=lambda pair: pair[0], reverse=True)), *values


def moving_writes(a, b, n):
    x, table, row = np.linspace(0, 10, 12), np.zeros((12, 3)), np.zeros(12)
    table[x > b, 0] = a
    table[x < a] = [1, 2, 3]
    table[:, np.arange(3) > a] = b
    table[n % 12, int(b) % 3] = 4
    row[np.where(x < b)] = 2
    row[[n % 12, 3, int(b)]] = [7, 8, a]
    return *table.sum(axis=0), *row, *np.bincount((x * b + n).astype(int) % 3, minlength=3)


@dataclasses.dataclass
class Demand:
    top: float
    slope: float

    @property
    def choke(self):
        return self.top / self.slope if isinstance(self.top, float) else -1


@functools.cache
def triangle(n):
    return sum(range(n))


@pytest.mark.parametrize(
    "compute",
    [
        appending_on_each_side,
        skipping_items,
        filtering,
        stopping_early,
        until_close,
        returning_from_a_loop,
        many_rungs,
        a_dictionary_of_state,
        an_alias_of_a_growing_list,
        a_list_made_on_one_side,
        an_iterator_used_on_one_side,
        an_iterator_left_by_a_break,
        an_endless_count,
        draws_before_a_break,
        an_error_caught_on_one_side,
        a_callback_with_an_effect,
        a_ufunc_that_writes_on_one_side,
        a_missing_key_read_on_one_side,
        unpacking_a_growing_list,
        a_lazy_source_left_by_a_break,
        any_stops_at_the_first,
        an_operator_with_an_effect,
        a_function_that_writes_to_its_argument,
        gamblers_ruin,
        columns_of_points,
        looping_over_a_moving_length,
        places_and_keys_that_move,
        ranking,
        moving_writes,
        lambda a, b, n: (Demand(a, b).choke, triangle(n)),
    ],
)
def test_python_is_traced(compute):
    figure = live(lambda a, b, n: printing(*(f"{item:.4f}" for item in compute(a, b, n))))
    assert assert_matches_python(figure, count=30, also=[RARE])["swept"] == []


def test_marks_that_come_and_go_take_their_colours_and_set_the_axes_as_in_python():
    @live
    def figure(a, b, n):
        chart, p = ldk.single(600, 400)
        for i in range(30):
            height = np.sin(a * i) * b * i
            p.vline(i)
            if height > n / 100:
                p.dot(i, height)
            elif height < -1:
                p.path([i, i + 1], [height, 0])
                p.text(i, height, f"{height:.1f}")
        return chart

    assert assert_matches_python(figure, count=30)["swept"] == []


def test_a_mark_with_a_label_or_a_category_is_a_real_branch():
    @live
    def figure(a, b, n):
        chart, p = ldk.single(600, 400)
        p.dot("always", b, label="usual")
        if rare(a, b, n):
            p.dot("rarely", a)
        if n == 777:
            p.hline(a, label="lucky")
        p.legend()
        return chart

    compiled = assert_matches_python(figure, also=[RARE, {"n": 777}])
    assert {"rarely", "lucky"} <= {*drawn_texts(compiled, figure, **RARE)}
    assert not {"rarely", "lucky"} & {*drawn_texts(compiled, figure)}


def test_tick_labels_move_and_share_a_tick_where_they_meet():
    @live
    def figure(a, b, n):
        return ldk.single(600, 400, xdom=(-6, 11), xticks={0: "zero", a: f"a = {a}", b: "$b$"})[0]

    compiled = assert_matches_python(figure, also=[{"a": 0}, {"a": 2, "b": 2}])
    assert "zero" not in drawn_texts(compiled, figure, a=0)


def test_an_error_in_a_late_round_is_reported():
    @live
    def figure(a, b, n):
        for k in range(40):
            if k > a * b:
                break
            share = 1 / (39 - k)
        return printing(f"{k} {share if k else 0}")

    with pytest.raises(AuthorError, match="ZeroDivisionError"):
        compile_figure(figure)


def test_the_build_checks_a_state_on_the_rare_side_of_a_merged_conditional():
    @live
    def figure(a, b, n):
        # The page's numbers cannot hold this one.
        large = 2**53 + 1 if rare(a, b, n) else 2**53
        return printing(f"{(large - 2**53) * b:.2f}")

    with pytest.raises(AuthorError, match=r"a=3\.14, b=2\.72, n=777 its traced form differs"):
        compile_figure(figure)
