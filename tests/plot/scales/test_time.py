"""Time axes. Python's `datetime` is the judge of where a date is and what it is called."""

import random
from datetime import UTC, date, datetime, timedelta

import numpy as np
import pandas as pd
import pytest

import ldk
from ldk.live.compiled import Budget
from ldk.plot.scales.calendar import clock, written
from tests.live.checking import assert_matches_python
from tests.plot.helpers import marks, numbers, parse, tick_labels

ISO = ["2020-01-01", "2020-01-02", "2020-01-03", "2024-01-01"]
INDEX = pd.to_datetime(ISO)


def dotted(x, **options):
    chart, p = ldk.single(**options)
    p.dot(x, 0)
    return chart


def places(chart):
    return np.array([numbers(dot, "cx")[0] for dot in marks(chart, "circle")])


@pytest.mark.parametrize(
    "x",
    [
        ISO,
        np.array(ISO),
        pd.Series(ISO),
        [f"{day}T00:00:00Z" for day in ISO],
        [ISO[0], None, *ISO[1:], ""],
        *(np.array(ISO, f"datetime64[{unit}]") for unit in ("D", "s", "ns")),
        list(np.array(ISO, "datetime64[D]")),
        list(map(date.fromisoformat, ISO)),
        list(map(datetime.fromisoformat, ISO)),
        INDEX,
        [*INDEX, pd.NaT],
        pd.Series(INDEX),
        pd.Series(INDEX.tz_localize("Asia/Tokyo")),
        INDEX.tz_localize("dateutil/Asia/Tokyo"),
        INDEX.to_period("D"),
    ],
)
def test_a_day_is_as_wide_as_a_day_in_every_type(x):
    chart = dotted(x)
    at = places(chart)
    assert (at - at[0]) / (at[-1] - at[0]) * 1461 == pytest.approx([0, 1, 2, 1461], abs=0.03)
    assert tick_labels(chart, "x") == ["2020", "2021", "2022", "2023", "2024"]


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ({"xdom": ("2024-02-29T10:00:01", "2024-02-29T10:00:01.4")}, "00:01.000|00:01.200|00:01.400"),
        ({"xdom": ("2024-02-29T10:00", "2024-02-29T10:01")}, "10:00:00|10:00:30|10:01:00"),
        ({"xdom": ("2024-02-28T17:00", "2024-02-29T07:00")}, "18:00|29 Feb|06:00"),
        ({"xdom": ("2024-02-28", "2024-02-29")}, "28 Feb|29 Feb"),
        ({"xdom": ("2024-12-22", "2025-01-08")}, "23 Dec|30 Dec|6 Jan 2025"),
        ({"xdom": ("1969-09", "1970-05")}, "Oct 1969|Jan 1970|Apr 1970"),
        ({"xdom": (date(1066, 1, 1), date(1600, 1, 1))}, "1200|1400|1600"),
        ({"xticks": ["2020-03-01", "2021-07-01"]}, "Mar 2020|Jul 2021"),
        ({"xticks": {date(2020, 3, 1): "a", "2021-07-01": "b"}}, "a|b"),
        ({"xdom": ("2024-02-28", "2024-02-29"), "xfmt": "%a %d/%m"}, "Wed 28/02|Thu 29/02"),
        ({"xdom": ("2024-02-28", "2024-02-29"), "xfmt": lambda day: f"{day:%j}"}, "059|060"),
        ({"xdom": ISO}, "|".join(ISO)),
    ],
)
def test_tick_labels(options, labels):
    assert tick_labels(ldk.single(nx=3, **options)[0], "x") == labels.split("|")


def test_any_span_has_ticks_that_say_where_they_are():
    rng, pattern = random.Random(1), "%Y-%m-%d %H:%M:%S.%L"
    for _ in range(120):
        start = datetime(1500, 1, 1) + timedelta(days=rng.uniform(0, 250_000))
        span = timedelta(seconds=10 ** rng.uniform(0, 10.5))
        chart, p = ldk.single(600, 2000, ydom=(start, start + span), ny=rng.randint(1, 9), yfmt=pattern)
        ticks = [datetime.fromisoformat(label) for label in tick_labels(chart, "y")]
        lines = parse(chart).xpath("//g[@class='axes']//line[@y1=@y2]/@y1")[1:]
        assert ticks
        assert [p.y(tick) for tick in ticks] == pytest.approx(list(map(float, lines)), abs=0.02)
        assert start + span - ticks[-1] < (1.1 * (ticks[-1] - ticks[-2]) if ticks[1:] else span)


def test_the_calendar_is_pythons():
    pattern = "%Y %y %m %d %H %I %M %S %b %B %a %A %p %%"
    times = [datetime(1599, 1, 1) + timedelta(hours=hours) for hours in range(0, 7_500_000, 1009)]
    times += [datetime(year, 3, 1) + timedelta(days) for year in range(1890, 2110) for days in (-1, 0)]
    days = np.array([(time - datetime(1970, 1, 1)) / timedelta(1) for time in times])
    assert written(clock(days), pattern).tolist() == [time.strftime(pattern) for time in times]


@pytest.mark.parametrize(
    ("start", "labels"),
    [
        ("2024-03-31", "31 Mar|01:00|03:00|04:00|05:00|06:00"),
        ("2024-10-27", "27 Oct|01:00|02:00|03:00|04:00"),
    ],
)
def test_hours_stay_even_when_the_clocks_change(start, labels):
    chart = dotted(pd.date_range(start, periods=11, freq="30min", tz="Europe/Berlin"))
    gaps = np.diff(places(chart))
    assert gaps == pytest.approx(gaps[0], abs=0.03)
    assert tick_labels(chart, "x") == labels.split("|")


def test_other_zones_and_plain_times_are_read_on_the_first_clock():
    chart, p = ldk.single(xdom=("2024-07-01", "2024-07-02"))
    for noon in (
        pd.Timestamp("2024-07-01 12:00", tz="America/New_York"),
        datetime(2024, 7, 1, 16, tzinfo=UTC),
    ):
        p.dot(noon, 0)
    p.dot("2024-07-01 12:00", 0)
    assert places(chart) == pytest.approx(p.area.x0 + p.area.w / 2, abs=0.01)


@pytest.mark.parametrize(
    "names", [["2020", "2024"], ["2010-11", "2011-12"], [ISO[0], "later"], pd.Categorical(ISO)]
)
def test_what_only_resembles_dates_stays_names(names):
    assert tick_labels(dotted(names), "x") == list(names)


def test_a_month_that_looks_like_a_season_is_a_month_on_a_time_axis():
    chart, p = ldk.single(xdom=("2007-08", "2009-10"))
    p.vline("2008-09")
    days = [(date(*day, 1) - date(1970, 1, 1)).days for day in ((2007, 8), (2009, 10), (2008, 9))]
    assert list(p.xdom) == days[:2]
    assert float(marks(chart, "line")[0].get("x1")) == pytest.approx(p.x(days[2]), abs=0.01)


def test_one_date_has_a_day_on_each_side():
    assert tick_labels(dotted("2024-05-05"), "x") == ["4 May", "5 May", "6 May"]


def test_bars_and_histograms_take_lengths_and_edges_of_time():
    chart, p = ldk.single(xdom=("2020-01-01", "2020-01-11"))
    p.bars("2020-01-05", 1, width=timedelta(days=2))
    p.histogram(ISO[:3], ["2020-01-01", "2020-01-03", "2020-01-06"])
    widths, heights = np.transpose([numbers(bar, "width", "height") for bar in marks(chart, "rect")])
    assert widths / p.area.w == pytest.approx([0.2, 0.2, 0.3], abs=0.001)
    assert heights / heights[0] == pytest.approx([1, 2, 1], abs=0.001)


@pytest.mark.parametrize(
    ("x", "options", "message"),
    [
        (["2023-02-30"], {}, "2023-02-30, which is no date"),
        (ISO, {"xlog": True}, "log"),
        (ISO, {"xfmt": "%Y %Q"}, "cannot have %Q"),
        ([1, 2], {"xfmt": "%d"}, "is for dates"),
    ],
)
def test_mistakes(x, options, message):
    with pytest.raises(ValueError, match=message):
        dotted(x, **options).to_svg()


HOURS = pd.date_range("2023-01-01", periods=600, freq="19h", tz="Europe/London")
DAYS = np.arange("2020-01-01", "2021-06-01", dtype="datetime64[D]")
LISTED = DAYS.tolist()


@pytest.mark.parametrize("times", [DAYS, HOURS], ids=["numpy", "zoned"])
def test_sliders_pick_dates(times):
    @ldk.figure(n=ldk.slider(1, 400, value=90), skip=ldk.slider(0, 99), a=ldk.slider(0, 1, step=0.0001))
    def figure(n, skip, a):
        chart, p = ldk.single()
        p.dot(times[0], 0)
        p.path(times[skip : n + skip], a * np.arange(len(times))[skip : n + skip])
        p.vline(times[n + skip])
        p.header(f"until {times[n]}")
        return chart

    assert assert_matches_python(figure, 8, also=[{"n": 1}], budget=Budget(calls=400))["swept"] == []


def test_sliders_move_a_window_from_seconds_to_centuries():
    @ldk.figure(day=ldk.slider(0, 900), span=ldk.slider(1.0, 1e10, log=True), a=ldk.slider(0, 1, step=0.0001))
    def figure(day, span, a):
        start = datetime(2020, 1, 1)
        chart, p = ldk.single(xdom=(start, start + timedelta(seconds=span)))
        cut = DAYS[0] + np.timedelta64(day, "D")
        p.dot(DAYS[cut >= DAYS], a)
        p.header(f"{(date(2020, 1, 1) + day * timedelta(days=1)):%d %B}")
        p.vline(listed := LISTED[day % 30], label=listed)
        p.text(start, 0, listed.strftime("%A") + f" {listed.year} {cut > DAYS[9]}")
        p.legend()
        return chart

    assert assert_matches_python(figure, 30, budget=Budget(calls=1000))["swept"] == []
