"""Figures that return tables and text beside their charts, or that print."""

import sys
import uuid

import numpy as np
import pandas as pd
import pytest

import ldk
from ldk.diagnostics import AuthorError
from ldk.live.compile.compiler import compile_figure, python_tree
from ldk.live.compile.verify import Script
from ldk.live.compiled import Budget
from ldk.live.placing import place
from ldk.testing import assert_golden
from tests.live.checking import assert_matches_python, fine_sliders, printing, state_at, texts
from tests.live.compile.test_disclosure import PAY, holds


def parts_at(compiled, figure, **values):
    _, kinds, parts = Script(compiled["document"]).draw([state_at(figure, **values)])[0]
    return dict(zip(kinds, parts, strict=True))


def rows(table):
    return [texts(row) for section in table[2] for row in section[2]]


def shown(value):
    return python_tree(ldk.figure(lambda: value), ())[2][0]


def test_charts_tables_strings_and_numbers_trace_together():
    @ldk.figure(**fine_sliders())
    def figure(a, b, n):
        table = pd.DataFrame({"k": [1, 2], "times": np.array([1, 2]) * a}, index=["one", "two"])
        words = "up" if a > 0 else "down"
        return {
            "chart": printing(f"{b:.1f}"),
            "table": table,
            "way": words,
            "ratio": a / b,
            "many": n * 10**6,
        }

    compiled = assert_matches_python(figure)
    parts = parts_at(compiled, figure, a=-1.25, b=3, n=12)
    assert compiled["swept"] == []
    assert rows(parts["table"]) == [["", "k", "times"], ["one", "1", "−1.25"], ["two", "2", "−2.50"]]
    assert [parts[name][2] for name in ("way", "ratio", "many")] == ["down", "−0.416667", "12000000"]
    assert compiled["rooms"]["way"] == {"texts": ["down", "up"]}


@pytest.mark.parametrize(
    "make",
    [
        lambda a, n: pd.DataFrame([[a, n, "x"], [1, 2, "y"]], columns=["a", "n", "word"]),
        lambda a, n: pd.DataFrame(np.array([[a, 1], [n, 2]]) @ np.eye(2), ["p", "q"], ["x", "y"]).round(1),
        lambda a, n: pd.DataFrame([{"name": "a", "it": a}, {"name": "n", "it": n}]).set_index("name").T,
        lambda a, n: pd.DataFrame({"x": [1.0, 2.5]}).assign(y=pd.Series([1.0, 2.5]) * a, large=a > 1),
        lambda a, n: pd.DataFrame({"a": [a / 3, np.nan], "n": n}).round({"a": 2}).rename(columns=str.upper),
        lambda a, n: pd.DataFrame({"small": [a * 1e-9], "large": [a * n * 1e13], "text": [f"{a:.1f}"]}),
        lambda a, n: pd.DataFrame({"mixed": [a, "none"], "count": [n, 0.5]})[["count", "mixed"]],
        lambda a, n: pd.DataFrame({"n": np.arange(3) * n, "a": np.arange(3) > a, "s": ["u", "v", f"{n}"]}),
        lambda a, n: pd.DataFrame({"long": np.arange(100) * a}),
        lambda a, n: pd.DataFrame({"a": [a, -3.5 * a], "k": [1, 2]}, ["p", "q"]).round().astype(int),
        lambda a, n: (t := pd.DataFrame({"n": [n, 2], "k": [1, 2]})).assign(
            all=t.sum(axis=1), top=t.max(axis=1)
        ),
        lambda a, n: pd.DataFrame({"mean": pd.DataFrame({"a": [a, np.nan, 1], "n": n}).mean()}),
    ],
)
def test_a_frame_of_traced_values_traces(make):
    figure = ldk.figure(**fine_sliders())(lambda a, b, n: make(a, n))
    assert assert_matches_python(figure, count=8, also=[{"a": 0}])["swept"] == []


def test_a_traced_frame_gains_columns():
    @ldk.figure(**fine_sliders())
    def figure(a, b, n):
        table = pd.DataFrame({"x": [a, 2 * a]})
        table["y"] = table["x"] * b
        return table

    compiled = compile_figure(figure)
    assert compiled["swept"] == []
    assert rows(parts_at(compiled, figure, a=1, b=1.5)[""]) == [["x", "y"], ["1.0", "1.5"], ["2.0", "3.0"]]


def test_rows_come_and_go_in_a_sweep():
    @ldk.figure(most=ldk.slider(0, 30, value=2))
    def figure(most):
        table = pd.DataFrame({"root": [5, 4, 3, 2, 1]}).assign(square=lambda rows: rows.root**2)
        return table[table.square <= most].set_index("root").sort_index()

    compiled = assert_matches_python(figure, also=[{"most": 0}])
    assert rows(parts_at(compiled, figure, most=9)[""])[1:] == [["1", "1"], ["2", "4"], ["3", "9"]]
    assert compiled["rooms"][""]["rows"] == 6


@pytest.mark.parametrize("column", [[0.5, 0.25], [1.0, 2.0], [1 / 3, -20.0], [0.1 + 0.2, np.nan], [3, -40]])
def test_a_column_has_the_digits_that_pandas_prints(column):
    frame = pd.DataFrame({"x": column})
    printed = frame.to_string(index=False).replace("-", "−").split()
    assert [row[0] for row in rows(shown(frame))] == printed


def test_labels_of_several_levels_and_a_series():
    index = pd.MultiIndex.from_product([["a", "b"], [1, 2]], names=["group", "try"])
    table = shown(pd.Series([True, False, None, "x"], index, name="seen"))
    expected = [["a", "1", "True"], ["", "2", "False"], ["b", "1", "None"], ["", "2", "x"]]
    assert rows(table) == [["group", "try", "seen"], *expected]


def test_a_long_frame_is_cut_as_pandas_cuts_it():
    found = rows(shown(pd.DataFrame({"x": range(1000)})))
    assert [row[0] for row in found] == ["x", *"01234…", "995", "996", "997", "998", "999"]


def test_each_chart_holds_its_own_fixed_axis():
    @ldk.figure(a=ldk.slider(1, 5))
    def figure(a):
        (first, p), (second, q) = ldk.single(ydom="fixed"), ldk.single(ydom="fixed")
        p.dot(0, a)
        q.dot(0, -100 * a)
        return {"first": first, "second": second}

    figure()
    assert list(figure.held.values()) == [(1, 5), (-500, -100)]


def test_printing_traces_even_under_a_condition():
    @ldk.figure(**fine_sliders())
    def figure(a, b, n):
        print("a and n:", a, n, sep=" ")
        print("debugging", a, file=sys.stderr)
        for limit in (1, 2):
            if b > limit:
                print(f"b passes {limit}", end=";")

    compiled = assert_matches_python(figure)
    assert compiled["swept"] == []
    assert texts(parts_at(compiled, figure, a=0.5, b=1.5, n=7)["printed"]) == ["a and n: 0.5 7\nb passes 1;"]
    assert compiled["rooms"]["printed"]["lines"] == 2


def test_what_is_printed_at_one_rare_state_has_a_place():
    @ldk.figure(**fine_sliders())
    def figure(a, b, n):
        if n == 617:
            print("found")
        return printing("")

    compiled = compile_figure(figure)
    assert "printed" in compiled["rooms"]
    assert [texts(parts_at(compiled, figure, n=n)["printed"]) for n in (616, 617)] == [[], ["found\n"]]


def test_room_is_kept_for_the_longest_text_of_a_sweep():
    figure = ldk.figure(a=ldk.slider(1, 5000), k=ldk.select(range(300)))(
        lambda a, k: "a long word" if k == 217 else "short"
    )
    assert compile_figure(figure)["rooms"][""]["texts"][0] == "a long word"


def test_displayed_tables_keep_their_place_among_the_lines():
    @ldk.figure(**fine_sliders())
    def figure(a, b, n):
        print("before")
        display(pd.DataFrame({"n": [n]}), printing("chart"), a)  # noqa: F821

    compiled = assert_matches_python(figure, count=5)
    parts = parts_at(compiled, figure, n=3, a=2.5)
    assert (compiled["swept"], list(parts)) == ([], ["printed-1", "printed"])
    assert texts(parts["printed"]) == ["before\n", "n", "3", "2.5\n"]


def test_this_machines_folders_are_not_printed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    figure = ldk.figure(n=ldk.slider(1, 100))(lambda n: print(f"{n} rows of {tmp_path.as_posix()}/a.csv"))
    assert texts(parts_at(compile_figure(figure), figure, n=7)["printed"]) == ["7 rows of ./a.csv\n"]


def test_a_call_returns_and_prints_as_the_function_does(capsys):
    @ldk.table
    def helper(n):
        print("only the first time")
        return n

    @ldk.figure(n=ldk.slider(1, 5))
    def figure(n):
        print("n is", helper(n))
        return {"twice": 2 * n}

    assert (figure(n=3), capsys.readouterr().out) == ({"twice": 6}, "n is 3\n")


@pytest.mark.parametrize(
    "show",
    [
        lambda share: f"{share:.0%}",
        lambda share: {"share": share},
        lambda share: pd.DataFrame({"share": [share]}),
        lambda share: print(f"{share:.0%}"),
    ],
    ids=["string", "number", "table", "printed"],
)
def test_data_that_a_part_summarises_stays_out_of_the_page(show):
    pay = np.array(PAY)
    figure = ldk.figure(cut=ldk.slider(30_000, 130_000, step=1000))(lambda cut: show(np.mean(pay > cut)))
    compiled = assert_matches_python(figure, count=5, budget=Budget(read_data=True))
    assert compiled["swept"] == ["cut"]
    assert not holds(compiled, PAY)


@pytest.mark.parametrize(("count", "swept"), [(10, []), (2, ["rise"])])
def test_data_stays_traced_only_if_a_table_shows_all_of_it(count, swept):
    pay = np.array(PAY)

    @ldk.figure(rise=ldk.slider(1, 2, step=0.01))
    def figure(rise):
        return pd.DataFrame({"pay": pay * rise}).round(0).head(count)

    compiled = assert_matches_python(figure, count=5, budget=Budget(read_data=True))
    assert (compiled["swept"], holds(compiled, PAY)) == (swept, not swept)


def test_a_part_that_differs_from_call_to_call_is_refused():
    figure = ldk.figure(n=ldk.slider(1, 5))(lambda n: {"chart": printing(""), "id": uuid.uuid4().hex})
    with pytest.raises(AuthorError, match="draws different pictures"):
        compile_figure(figure)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda n: None, "it returned NoneType: end it with `return chart`"),
        (lambda n: {"all": [n]}, "its part all is list, and must be a chart, a DataFrame"),
        (lambda n: {1: n}, "a part's name is a string"),
        (lambda n: {"a": 1} if n < 90 else {"b": 1}, "returns the text b here, but the text a at"),
    ],
)
def test_mistakes(function, message):
    figure = ldk.figure(n=ldk.slider(1, 100))(function)
    with pytest.raises(AuthorError, match=message):
        place(figure, {}, figure.location)
        compile_figure(figure)


@pytest.mark.parametrize("changed", ["chart", "table", "value", "printed"])
def test_a_golden_covers_every_part(changed, tmp_path, monkeypatch):
    def figure(which):
        def function():
            print(which == "printed")
            table = pd.DataFrame({"x": [which == "table"]})
            return {"chart": printing(str(which == "chart")), "table": table, "value": which == "value"}

        return ldk.figure(function)

    monkeypatch.setenv("LDK_UPDATE_GOLDEN", "1")
    assert_golden(figure(""), tmp_path / "parts")
    monkeypatch.delenv("LDK_UPDATE_GOLDEN")
    assert_golden(figure(""), tmp_path / "parts")
    with pytest.raises(AssertionError, match="was 'False' and is now 'True'"):
        assert_golden(figure(changed), tmp_path / "parts")
