"""Each function takes the route that it should, and the page agrees with it on real matplotlib."""

import textwrap

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import ldk
from ldk.diagnostics import AuthorError
from ldk.live.compile.compiler import compile_figure
from ldk.live.compiled import Budget
from tests.live.checking import assert_matches_python, drawn_texts
from tests.live.plots.gallery import DRAWN, SWEPT, TRACED, X

NO_SWEEP = Budget(calls=1)


def fine(function):
    return ldk.figure(a=ldk.slider(0.5, 2.5, step=0.01, value=1.3), n=ldk.slider(1, 9, value=4))(function)


def coarse(function):
    return ldk.figure(a=ldk.slider(1, 2, step=0.5), n=ldk.slider(3, 4))(function)


def refusal(function):
    with pytest.raises(AuthorError) as caught:
        compile_figure(fine(function), NO_SWEEP)
    return caught.value.message


@pytest.mark.parametrize("name", TRACED)
def test_traced(name):
    compiled = assert_matches_python(fine(TRACED[name]), count=6, budget=NO_SWEEP)
    assert compiled["plots"] == [""]
    assert len(compiled["document"]) < 30_000


@pytest.mark.parametrize("name", SWEPT)
def test_swept(name):
    assert "cannot be built" in refusal(SWEPT[name])
    assert assert_matches_python(coarse(SWEPT[name]), count=1)["plots"] == [""]


@pytest.mark.parametrize("name", DRAWN)
def test_drawn_by_matplotlib(name):
    [reason] = assert_matches_python(coarse(DRAWN[name]), count=1)["plots"]
    assert reason
    assert "cannot be built" in refusal(DRAWN[name])


def test_what_never_changes_is_stored_once():
    cloud = np.random.default_rng(0).random((2, 400))

    def needle(a):
        plt.subplot(projection="polar").plot(6 * cloud[0], cloud[1], "o")
        plt.plot([0, a], [0, 1])

    few, many = (compile_figure(ldk.figure(a=ldk.slider(1, last))(needle)) for last in (2, 8))
    assert len(many["document"]) < len(few["document"]) + 500


def test_limits_that_are_read_back_are_the_real_ones():
    def top(a, n):
        plt.plot([0, 1], [0, a * n])
        print(f"{plt.gca().get_ylim()[1]:.3f}")

    figure = fine(top)
    assert "6.300\n" in drawn_texts(compile_figure(figure, NO_SWEEP), figure, a=2, n=3)


def test_ticks_and_bar_labels_are_written_as_the_author_asks():
    figure = fine(TRACED["formatted"])
    texts = set(drawn_texts(compile_figure(figure, NO_SWEEP), figure, a=2, n=5))
    assert {"60%", "$−1,000", "$2,000", "-0.40 s", "500", "3.5k"} <= texts
    figure = fine(TRACED["labelled_bars"])
    texts = set(drawn_texts(compile_figure(figure, NO_SWEEP), figure, a=2.3, n=7))
    assert {"2.3", "7.0", "7 in all", "rest"} <= texts


def test_the_label_of_a_bar_that_can_be_negative_is_swept():
    assert "sweeping a (201)" in refusal(lambda a, n: plt.bar_label(plt.bar([0], [a - 1])))


def _highest(axes):
    return axes.dataLim.y1


@pytest.mark.parametrize(
    "read",
    [
        lambda line: line.get_ydata()[-1],
        lambda line: line.axes.lines[0].get_xydata()[-1, 1],
        lambda line: _highest(line.axes),
        lambda line: getattr(line, "_y")[-1],  # noqa: B009
        lambda line: line.axes.get_yticks()[-1],
        lambda line: plt.yticks()[0][-1],
        lambda line: plt.getp(line, "ydata")[-1],
    ],
)
def test_a_placeholder_never_reaches_the_author(read):
    def reads(a, n):
        [line] = plt.plot(X, a * X)
        if read(line) > 1000:
            raise SystemExit("a placeholder")

    message = refusal(reads)
    assert "sweeping a (201) = 201 states" in message
    assert "placeholder" not in message.splitlines()[0]


def test_a_number_as_text_is_the_number():
    def labelled(a, n):
        plt.plot(X, label=n)
        plt.title(a)
        plt.legend()

    figure = fine(labelled)
    assert {"7", "2.25"} <= set(drawn_texts(compile_figure(figure, NO_SWEEP), figure, a=2.25, n=7))


def test_an_error_at_one_state_is_the_authors():
    def fails(a, n):
        plt.errorbar([1, 2], [a, a], yerr=n - 2)

    assert "n=1: ValueError: 'yerr' must not contain negative" in refusal(fails)


def _without_pyplot():
    figure = Figure()
    figure.subplots().set_title("mine")
    return figure


def _closed():
    figure = plt.figure()
    plt.title("mine")
    plt.close()
    return figure


@pytest.mark.parametrize(
    "draw",
    [
        _without_pyplot,
        _closed,
        lambda: plt.title("mine"),
        lambda: plt.title("mine") and plt,
        lambda: plt.title("mine") and plt.plot([1, 2]),
        lambda: plt.title("mine") and plt.show(),
        lambda: plt.title("mine") and plt.gcf().show(),
        lambda: pd.Series([1, 2]).plot(title="mine"),
    ],
)
def test_ways_to_hand_over_a_plot(draw):
    assert ldk.figure(lambda: draw())().to_svg().count(">mine<") == 1


def test_a_plot_beside_other_parts():
    def parts():
        plt.plot([1, 2])
        return {"verdict": "rising"}

    assert ldk.figure(parts).drawing_at().kinds == {"plot": "chart", "verdict": "text", "printed": "printed"}


def test_the_number_of_plots_may_change():
    def several(count):
        for number in range(count):
            plt.title(f"plot {number}")
            plt.show()

    figure = ldk.figure(count=ldk.slider(0, 2, value=1))(several)
    compiled = compile_figure(figure)
    titles = [[t for t in drawn_texts(compiled, figure, count=n) if t.startswith("plot")] for n in range(3)]
    assert titles == [[], ["plot 0"], ["plot 0", "plot 1"]]


def test_a_figure_that_was_made_earlier_and_is_changed():
    _, axes = plt.subplots()
    [line] = axes.plot(X, X)

    def update(a, n):
        line.set_ydata(a * np.sin(n * X))
        axes.set_title(f"{a} high")
        axes.figure.canvas.draw_idle()

    figure = fine(update)
    assert "2.0 high" in drawn_texts(assert_matches_python(figure, 3, budget=NO_SWEEP), figure, a=2)
    assert plt.get_fignums() == []


def test_pictures_are_swept_where_the_data_behind_them_is_too_large():
    def share(count, limit):
        plt.bar(0, (np.random.default_rng(0).random((500, count)) < limit).mean())

    figure = ldk.figure(count=ldk.slider(20, 21), limit=ldk.slider(0, 1, step=0.05))(share)
    assert compile_figure(figure, Budget(bytes=20_000))["swept"] == ["count", "limit"]


def test_pyplot_is_left_as_it_was():
    before, backend, bar = plt.figure(), plt.get_backend(), plt.Axes.bar
    try:
        compile_figure(fine(TRACED["bars"]))
        assert (plt.gcf(), before.axes, plt.get_backend(), plt.Axes.bar) == (before, [], backend, bar)
    finally:
        plt.close(before)


def test_inspect_names_the_route(course):
    course.write(
        "talk.md",
        textwrap.dedent("""
        ## Routes

        ```{python}
        import ldk

        @ldk.figure(a=ldk.slider(1, 40))
        def line(a):
            import matplotlib.pyplot as plt
            plt.plot([0, a])

        @ldk.figure(a=ldk.slider(1, 2))
        def round_one(a):
            import matplotlib.pyplot as plt
            plt.polar([0, a], [1, 1])
        ```

        {{< figure line >}}

        {{< figure round_one >}}
        """),
    )
    output = course.run("inspect").output
    assert "matplotlib: traced" in output
    assert "matplotlib: as it draws each state, because the plot has polar axes" in output
