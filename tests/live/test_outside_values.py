"""Tables and classes that a figure only reads."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pytest

import ldk
from ldk.diagnostics import AuthorError
from ldk.live.compile.compiler import compile_figure
from tests.live.checking import assert_matches_python, fine_sliders, printing


def weather():
    days = pd.date_range("2020-01-01", periods=6)
    columns = {
        "date": days,
        "zoned": days.tz_localize("UTC"),
        "month": days.to_period("M"),
        "gap": days - days[0],
    }
    columns |= {"kind": pd.Categorical(list("aabbab")), "name": list("uvwxyz"), "band": pd.cut(range(6), 2)}
    return pd.DataFrame(columns | {"wind": np.arange(6.0), "rain": pd.array([1, None, 3, 4, 5, 6])})


@pytest.mark.parametrize(
    ("make", "read"),
    [
        (weather, lambda df: df[df.wind > 1].describe(include="all")),
        (weather, lambda df: df.date.dt.year),
        (lambda: weather().set_index("date"), lambda df: df.wind.resample("2D").mean()),
        (lambda: weather().set_index(["kind", "date"]), lambda df: df.sort_index().loc["a"]),
        (lambda: weather().groupby("name"), lambda groups: groups.wind.mean()),
        (lambda: np.ma.masked_less([1.0, 2, 3], 2), lambda masked: masked.filled()),
    ],
)
def test_reading_a_table_does_not_change_it(make, read):
    table = make()
    assert_matches_python(
        ldk.figure(w=ldk.slider(1, 2))(lambda w: printing(f"{w * len(read(table))}")), count=2
    )


@pytest.mark.parametrize("column", weather().columns)
def test_a_changed_cell_changes_the_fingerprint_and_is_refused_in_a_figure(column):
    df = weather()

    @ldk.figure(w=ldk.slider(1, 2))
    def figure(w):
        df.loc[0, column] = df.loc[5, column] if column != "month" else pd.Period("2021-05")
        return printing("")

    before = figure.fingerprint()
    with pytest.raises(AuthorError, match="changes df"):
        compile_figure(figure)
    assert figure.fingerprint() not in (before, None)


@pytest.mark.parametrize(
    "compute",
    [
        lambda s, a: np.append(s, a),
        lambda s, a: np.append(s * a, s),
        lambda s, a: np.concatenate([s, [a]]),
        lambda s, a: np.column_stack([s, s + a])[2],
        lambda s, a: np.where(s > a, s, 0),
        lambda s, a: np.sort(s * a),
        lambda s, a: np.polyfit(np.append(s, a), np.append(s**2, 1), 1),
        lambda s, a: [np.interp(a, s, s**2), np.dot(s, s + a), np.quantile(s * a, 0.3)],
    ],
)
def test_a_series_traces_where_numpy_takes_it_for_an_array(compute):
    series = pd.Series([1.0, 2, 3, 4], index=[7, 5, 3, 1])

    @ldk.figure(a=ldk.slider(0, 9, step=0.0001))
    def figure(a):
        return printing(*(f"{item:.3f}" for item in compute(series, a)))

    assert assert_matches_python(figure)["swept"] == []


def test_a_dataclass_is_traced_and_has_a_fingerprint():
    @dataclass
    class Normal:
        mean: float
        sd: float
        notes: list[str] = field(default_factory=list)

    @ldk.figure(**fine_sliders())
    def figure(a, b, n):
        normal = Normal(a, b)
        return printing(f"{normal.mean + n * normal.sd:.2f}")

    assert assert_matches_python(figure)["swept"] == []
    assert figure.fingerprint() is not None
