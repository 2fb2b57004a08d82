"""Sweeps, their budget, and the build's own check."""

import math
import re
import sys

import numpy as np
import pytest
import scipy.stats

import ldk
from ldk.diagnostics import AuthorError
from ldk.live import workers
from ldk.live.compile.compiler import compile_figure
from ldk.live.compile.verify import difference
from ldk.live.compiled import Budget
from ldk.live.graph import packing
from tests.live.checking import assert_matches_python, fine_sliders, printing


def test_what_changes_is_tabled_over_just_its_own_controls():
    x = np.linspace(0, 1, 300)

    @ldk.figure(a=ldk.slider(1, 40), b=ldk.slider(1, 10))
    def figure(a, b):
        chart, p = ldk.single(600, 400, xdom=(0, 1), ydom=(-1, 1))
        p.path(x, [math.sin(a * value) for value in x])
        p.header(f"{math.exp(b):.3f}")
        return chart

    tables = {table["name"]: table for table in assert_matches_python(figure)["tables"]}
    assert (tables["path y"]["keys"], tables["path y"]["rows"]) == (["a"], 40)
    assert (tables["text text"]["keys"], tables["text text"]["rows"]) == (["b"], 10)
    assert tables["path x"]["keys"] == []


def test_too_many_calls_are_refused_with_the_line_the_count_and_the_ways_out():
    @ldk.figure(**fine_sliders())
    def figure(a, b, n):
        height = math.ulp(a * b / n)
        return printing(f"{height}")

    with pytest.raises(AuthorError) as caught:
        compile_figure(figure)
    assert caught.value.location.line == figure.location.line + 2
    for words in (
        "math.ulp needs",
        "a (1,001) × b (1,000) × n (1,000)",
        "1,001,000,000",
        "n with step=",
        "@ldk.table",
    ):
        assert words in caught.value.message


def noise(seeds):
    @ldk.figure(a=ldk.slider(1, seeds), b=ldk.slider(1, seeds))
    def figure(a, b):
        chart, p = ldk.single(600, 400)
        p.path(np.arange(500), scipy.stats.norm.rvs(size=500, random_state=a * 1000 + b))
        return chart

    return figure


def test_too_many_bytes_are_refused_before_the_sweep(monkeypatch):
    real = workers.run_in_chunks

    def only_short(work, items, label):
        assert len(items) < 100
        return real(work, items, label)

    monkeypatch.setattr(workers, "run_in_chunks", only_short)
    with pytest.raises(
        AuthorError, match=r"40,000 states would take about \d\d\.\d\d MB, over the budget of 5 MB"
    ):
        compile_figure(noise(200))
    with pytest.raises(AuthorError, match=r"(?s)100 states would take about .* coarser steps would fit"):
        compile_figure(noise(10), Budget(bytes=30_000))


def test_the_budget_can_be_changed():
    with pytest.raises(AuthorError, match="budget of 20 calls"):
        compile_figure(noise(5), Budget(calls=20))
    with pytest.raises(AuthorError, match=r"budget of 0\.01 MB"):
        compile_figure(noise(5), Budget(bytes=10_000))
    assert_matches_python(noise(5), budget=Budget(calls=25))


@pytest.mark.parametrize("budget", [Budget(calls=300), Budget(calls=20_000, bytes=60_000)])
def test_the_coarser_steps_of_a_refusal_do_fit(budget):
    def figure(size, rate, height):
        draws = np.random.default_rng(size).random(300)
        chart, p = ldk.single(600, 400, ydom=(0, 30))
        p.path(np.arange(300), height * scipy.stats.poisson.rvs(rate, size=300, random_state=size) + draws)
        return chart

    sliders = {
        "size": {"min": 3, "max": 30_000, "value": 10},
        "rate": {"min": 0.5, "max": 9, "step": 0.03, "value": 2},
        "height": {"min": 1, "max": 2, "step": 0.001},
    }

    def compiled():
        controls = {name: ldk.slider(**options) for name, options in sliders.items()}
        return compile_figure(ldk.figure(**controls)(figure), budget)

    with pytest.raises(AuthorError, match="rvs needs real values") as caught:
        compiled()
    changes = re.findall(r"(\w+) with (step=[^;(]+)", caught.value.message)
    assert [name for name, _ in changes] == ["size", "rate"]
    for name, keywords in changes:
        sliders[name] |= eval(f"dict({keywords})")
    assert compiled()["swept"] == ["size", "rate"]


def test_a_long_sweep_runs_on_workers_with_progress(monkeypatch, capsys):
    for name in ("_SECONDS_A_CHUNK", "_SECONDS_WORTH_SHARING", "_SECONDS_WORTH_SHOWING"):
        monkeypatch.setattr(workers, name, 0.01)
    monkeypatch.setattr(workers.processes, "budget", 2)
    shared = []
    real = workers._shared
    monkeypatch.setattr(workers, "_shared", lambda work, chunks: shared.append(1) or real(work, chunks))

    @ldk.figure(n=ldk.slider(1, 150), a=ldk.slider(0, 1, step=0.001))
    def figure(n, a):
        chart, p = ldk.single(600, 400)
        for i in range(n % 4):
            p.dot(i, a * math.sqrt(n), 4)
        return chart

    assert assert_matches_python(figure)["swept"] == ["n"]
    assert shared
    assert " left: figure: " in capsys.readouterr().err


def test_exiting_on_a_traced_branch_is_an_error_like_any_other():
    def checked(a):
        if a > 4.995:
            sys.exit("too large")
        return a

    def caught(a):
        try:
            a = checked(a)
        except SystemExit:
            a = 0.0
        return printing(f"{a:.2f}")

    assert_matches_python(ldk.figure(a=fine_sliders()["a"])(caught), also=[{"a": 5}])
    with pytest.raises(AuthorError, match=r"fails at a=5.*SystemExit: too large"):
        compile_figure(ldk.figure(**fine_sliders())(lambda a, b, n: printing(f"{checked(a):.2f}")))


def test_an_error_in_a_swept_state_names_the_state():
    figure = ldk.figure(n=ldk.slider(1, 300))(lambda n: printing(f"{math.log(abs(n - 217))}"))
    with pytest.raises(AuthorError, match="fails at n=217: ValueError"):
        compile_figure(figure)


def test_a_wrong_trace_is_caught_and_swept(monkeypatch):
    from ldk.live.trace.numpy import elementwise

    monkeypatch.setitem(elementwise.RULES, "sin", elementwise.RULES["cos"])
    figure = ldk.figure(a=ldk.slider(0, 3, step=0.1), b=ldk.slider(0, 9, step=0.5))(
        lambda a, b: printing(f"{np.sin(a) + b:.3f}")
    )
    assert assert_matches_python(figure)["swept"] == ["a"]


@pytest.mark.parametrize(
    ("drawn", "same"),
    [
        (("path", {"d": "M1.05,2L3,4", "opacity": "0.5"}, "1.0"), True),
        (("path", {"d": "M1.2,2L3,4", "opacity": "0.5"}, "1.0"), False),
        (("path", {"d": "M1,2M3,4", "opacity": "0.5"}, "1.0"), False),
        (("path", {"d": "M1,2L3,4", "opacity": "0.51"}, "1.0"), False),
        (("path", {"d": "M1,2L3,4", "opacity": "0.5"}, "-1.0"), False),
        (("path", {"d": "M1,2L3,4"}, "1.0"), False),
    ],
)
def test_only_geometry_has_a_tolerance(drawn, same):
    assert (difference(("path", {"d": "M1,2L3,4", "opacity": "0.5"}, "1.0"), [drawn]) is None) == same


def test_a_fixed_axis_holds_still():
    @ldk.figure(a=ldk.slider(0.1, 9.5, step=0.01), n=ldk.slider(1, 10))
    def figure(a, n):
        chart, p = ldk.single(600, 400, ydom="fixed")
        p.path([0, 1], [0, a * n])
        return chart

    def labels(**values):
        return figure(**values).to_svg().split("<text")[1:-1]

    assert labels(a=0.1, n=1) == labels(a=9.5, n=10)
    assert figure.held == {(0, "y"): (0, 95)}
    assert_matches_python(figure)


def test_text_in_a_document_stays_text():
    hostile = "</script><!-- ]]> &amp;"
    figure = ldk.figure(text=ldk.select([hostile, "b"]))(lambda text: printing(text))
    assert not {"<", ">", "&"} & set(assert_matches_python(figure)["document"])


def test_rounded_smooth_tables_pack_small():
    curves = np.round(300 * np.sin(np.outer(np.arange(1, 51), np.linspace(0, 1, 400))), 1)
    assert packing.packed_size(curves.ravel(), 400) < curves.size


def test_one_long_slider_over_the_bytes_is_refused_from_a_sample(monkeypatch):
    @ldk.figure(seed=ldk.slider(1, 20_000))
    def figure(seed):
        chart, p = ldk.single(600, 400)
        p.path(np.arange(2000), np.random.default_rng(seed).gamma(2, size=2000))
        return chart

    def run_in_chunks(work, items, label):
        assert len(items) == 1, "the sweep began"
        return [work(items)]

    monkeypatch.setattr(workers, "run_in_chunks", run_in_chunks)
    with pytest.raises(AuthorError, match="MB"):
        compile_figure(figure)


def test_marks_drawn_in_a_loop_share_their_joins_whatever_their_number():
    @ldk.figure(a=ldk.slider(1, 20), b=ldk.slider(1, 20))
    def figure(a, b):
        chart, p = ldk.single(600, 400, xdom=(0, 20), ydom=(0, 20))
        for i in range(a):
            p.vline(i)
        for i in range(b):
            p.text(1, i, "line")
        return chart

    tables = {table["name"]: table for table in assert_matches_python(figure)["tables"]}
    assert tables["joins"]["rows"] < 400


def test_a_helper_may_seed_the_global_generator():
    @ldk.table
    def draw(seed):
        np.random.seed(seed)
        return np.random.normal()

    @ldk.figure(**fine_sliders())
    def figure(a, b, n):
        np.random.seed(1)
        return printing(f"{a * draw(n) + b * np.random.random():.3f}")

    assert assert_matches_python(figure)["swept"] == []
