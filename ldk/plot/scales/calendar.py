"""The Gregorian calendar, on days since 1970. It is arithmetic alone, so a slider may move a time axis."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ldk.plot.values import Floats, Numbers, format_value, join, take

DAY = 86_400_000
"""In milliseconds."""
_DIRECTIVE = re.compile("(%-?[a-zA-Z%])")
_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Thursday Friday Saturday Sunday Monday Tuesday Wednesday"
# Years are counted from 1 March here, which puts the leap day last. This is 1970's first day, from year 0.
_EPOCH = 719_468


class Clock(NamedTuple):
    day_number: Floats
    months: Floats
    """Since January of year 0."""
    day: Floats
    milliseconds: Floats


def _days_before(year: Numbers) -> Any:
    return 365 * year + np.floor(year / 4) - np.floor(year / 100) + np.floor(year / 400)


def month_start(months: Numbers) -> Any:
    year = np.floor((months - 2) / 12)
    return _days_before(year) + np.floor((153 * (months - 2 - 12 * year) + 2) / 5) - _EPOCH


def clock(days: Numbers) -> Clock:
    milliseconds = np.rint(days * DAY)
    whole = np.floor(milliseconds / DAY)
    year = np.floor((whole + _EPOCH + 2) / 365.2425)
    year = year - (_days_before(year) > whole + _EPOCH)
    months = 12 * year + 2 + np.floor((5 * (whole + _EPOCH - _days_before(year)) + 2) / 153)
    return Clock(whole, months, whole - month_start(months) + 1, milliseconds - whole * DAY)


def _name(names: str, number: Floats, letters: int | None = None) -> Any:
    table = np.array([name[:letters] for name in names.split()])
    return take(table, np.where(np.isfinite(number), number % len(table), 0).astype(int))


_NUMBERS: dict[str, tuple[int, Callable[[Clock], Floats]]] = {
    "Y": (1, lambda time: np.floor(time.months / 12)),
    "y": (2, lambda time: np.floor(time.months / 12) % 100),
    "m": (2, lambda time: time.months % 12 + 1),
    "d": (2, lambda time: time.day),
    "H": (2, lambda time: np.floor(time.milliseconds / 3_600_000)),
    "I": (2, lambda time: (np.floor(time.milliseconds / 3_600_000) + 11) % 12 + 1),
    "M": (2, lambda time: np.floor(time.milliseconds / 60_000) % 60),
    "S": (2, lambda time: np.floor(time.milliseconds / 1000) % 60),
    "L": (3, lambda time: time.milliseconds % 1000),
}
_WORDS: dict[str, Callable[[Clock], Any]] = {
    "b": lambda time: _name(_MONTHS, time.months, 3),
    "B": lambda time: _name(_MONTHS, time.months),
    "a": lambda time: _name(_WEEKDAYS, time.day_number, 3),
    "A": lambda time: _name(_WEEKDAYS, time.day_number),
    "p": lambda time: _name("AM PM", np.floor(2 * time.milliseconds / DAY)),
    "%": lambda _: "%",
}


def is_pattern(given: object) -> bool:
    """Whether a format is one of dates, such as "%b %Y"."""
    letters = (
        [found[-1] for found in _DIRECTIVE.findall(given)]
        if isinstance(given, str) and "{" not in given
        else []
    )
    return any(letter in _NUMBERS or letter in _WORDS for letter in letters)


def written(time: Clock, pattern: str) -> Any:
    """As `strftime` writes it in English, on any system."""

    def field(directive: str) -> Any:
        if directive[-1] in _WORDS:
            return _WORDS[directive[-1]](time)
        if directive[-1] not in _NUMBERS:
            known = " ".join(f"%{letter}" for letter in (*_NUMBERS, *_WORDS))
            raise ValueError(f"a date's format cannot have {directive}: use {known}, or a function")
        digits, number = _NUMBERS[directive[-1]]
        return format_value(number(time), ".0f" if "-" in directive else f"0{digits}.0f")

    return join(*(field(part) if index % 2 else part for index, part in enumerate(_DIRECTIVE.split(pattern))))
