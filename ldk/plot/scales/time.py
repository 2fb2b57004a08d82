"""The time scale. A position is in days since 1970, by the clock on the wall."""

from bisect import bisect_left
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

import numpy as np

from ldk.plot import data
from ldk.plot.dates import EPOCH, Dates
from ldk.plot.scales.calendar import DAY, clock, month_start, written
from ldk.plot.scales.linear import Linear
from ldk.plot.scales.ticks import Ticks
from ldk.plot.values import Flags, Floats, Numbers, choose, require, take

_SECOND, _MONTH = 1 / 86_400, 365.2425 / 12
_YEARS, _MONTHS, _DAYS, _MINUTES, _SECONDS, _FRACTIONS = (
    "%Y",
    "%b %Y",
    "%-d %b",
    "%H:%M",
    "%H:%M:%S",
    "%M:%S.%L",
)
# Each step between ticks, in days, with the format of its labels.
_STEPS = {
    **{count * _SECOND / 1000: _FRACTIONS for count in (1, 2, 5, 10, 20, 50, 100, 200, 500)},
    **{count * _SECOND: _SECONDS for count in (1, 2, 5, 10, 15, 30)},
    **{count * 60 * _SECOND: _MINUTES for count in (1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720)},
    **dict.fromkeys((1, 2, 4, 7, 14), _DAYS),
    **{count * _MONTH: _MONTHS for count in (1, 2, 3, 6)},
    **{digit * 10**power * 12 * _MONTH: _YEARS for power in range(6) for digit in (1, 2, 5)},
}
_LENGTHS, _FORMATS = np.array(list(_STEPS)), np.array(list(_STEPS.values()))
_FIRST_MONDAY = 4
# A date is wider than a number, so there is room for fewer.
_WIDER = 1.25


def _clock_changes(zone: tzinfo, year: int) -> list[tuple[float, float]]:
    """Pairs of days by UTC and by the zone's clock, between which the two keep an even pace.

    An hour that the clock repeats is squeezed into the last second before the clock goes on.
    """

    def offset(second: int) -> float:
        time = (EPOCH + timedelta(seconds=second)).replace(tzinfo=UTC).astimezone(zone)
        return (time.utcoffset() or timedelta()).total_seconds()

    first, week = round(month_start(12 * year) / _SECOND), 7 * 86_400
    pairs = [(first, first + offset(first))]
    for start in range(first, round(month_start(12 * year + 12) / _SECOND), week):
        if (before := offset(start)) != (after := offset(start + week)):
            change = start + bisect_left(
                range(start, start + week), True, key=lambda at: offset(at) != before
            )
            resumed = change + max(before - after, 0)
            pairs += [(change - 1, change - 1 + before), (resumed, resumed + after)]
    return [(universal * _SECOND, local * _SECOND) for universal, local in pairs]


class Time(Linear):
    def __init__(self) -> None:
        self._zone: tzinfo | None = None
        self._changes: dict[int, list[tuple[float, float]]] = {}  # by year
        self._has_hours: Flags = False

    def place(self, dates: Dates) -> Floats:
        """The first zone that it meets is that of the whole axis."""
        if dates.zone:
            self._zone = self._zone or dates.zone
            first, last = (int(clock(end).months // 12) for end in data.finite_extent(dates.days))
            for year in range(max(first - 1, 2), min(last + 2, 9999)) - self._changes.keys():
                self._changes[year] = _clock_changes(self._zone, year)
        elif not self._zone:
            require(np.logical_not(dates.zoned), "a date that a slider picks is the first with a time zone")
        days: Floats = choose(dates.zoned, self.backward(dates.days), dates.days)
        self._has_hours = self._has_hours | np.any(abs(days - np.rint(days)) > 1e-9)
        return days

    def _shifted(self, values: Any, side: int) -> Any:
        if not self._changes:
            return values
        pairs = np.array(sorted({pair for year in self._changes.values() for pair in year})).T
        return values + np.interp(values, pairs[side], pairs[1 - side] - pairs[side])

    def forward(self, values: data.N) -> data.N:
        return self._shifted(values, 1)  # type: ignore[no-any-return]

    def backward(self, values: Floats) -> Floats:
        return self._shifted(values, 0)  # type: ignore[no-any-return]

    def widened(self, low: float, high: float) -> tuple[float, float]:
        low, high = choose(low <= high, low, 0.0), choose(low <= high, high, 0.0)
        room = choose(high - low < _SECOND / 1000, 1.0, 0.0)
        return low - room, high + room

    def stops(self, low: float, high: float, ticks: Ticks) -> Floats:
        # The next round year is too far to go.
        return np.stack([low, high])

    def ticks(self, low: float, high: float, count: int, least_step: float | None) -> Ticks:
        least = np.fmax(0.0 if least_step is None else least_step, choose(self._has_hours, 0.0, 1.0))
        rough = np.fmax(_WIDER * (high - low) / max(count, 3), np.minimum(least, high - low))
        choice = np.searchsorted(np.sqrt(_LENGTHS[1:] * _LENGTHS[:-1]), rough)
        length, steps = take(_LENGTHS, choice), np.arange(int(1.3 * max(count, 3)) + 3)
        months, milliseconds = np.maximum(np.rint(length / _MONTH), 1), np.rint(length * DAY)
        by_month = month_start((np.floor(clock(low).months / months) + steps) * months)
        even = (
            np.floor((low - _FIRST_MONDAY) * DAY / milliseconds) + steps
        ) * milliseconds / DAY + _FIRST_MONDAY
        values = choose(length >= _MONTH, by_month, even)
        if self._changes:  # no tick in an hour that the clock skips
            skipped = self.forward(values + _SECOND) - self.forward(values) < _SECOND / 2
            values = np.where(skipped & (length < 1), np.nan, values)
        return Ticks(values, take(_FORMATS, choice))

    def labels(self, values: Floats, spec: str | None) -> Any:
        time = clock(values)
        dated, midnight = written(time, f"{_DAYS} %Y"), time.milliseconds == 0
        if spec is None:
            spec = _FRACTIONS
            for coarser, rest in (
                (_SECONDS, time.milliseconds % 1000),
                (_MINUTES, time.milliseconds % 60_000),
                (_DAYS, time.milliseconds),
                (_MONTHS, time.milliseconds + time.day - 1),
                (_YEARS, time.milliseconds + time.day - 1 + time.months % 12),
            ):
                spec = choose(np.all(rest == 0), coarser, spec)
        year = np.floor(time.months / 12)
        new_year = year != np.concatenate([year[:1], year[:-1]])
        texts = np.where(new_year, dated, written(time, _DAYS))
        for pattern in (_MINUTES, _SECONDS, _FRACTIONS):
            texts = choose((spec == pattern) & ~midnight, written(time, pattern), texts)
        for pattern in (_MONTHS, _YEARS):
            texts = choose(spec == pattern, written(time, pattern), texts)
        return texts

    def item(self, value: Numbers) -> datetime:
        return (EPOCH + timedelta(milliseconds=round(float(value) * DAY))).replace(tzinfo=self._zone)
