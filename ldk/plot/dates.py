"""An author's dates and times, in any of their types, as days since 1970."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Any, NamedTuple

import numpy as np

from ldk.plot.values import Floats, StandIn, as_array

EPOCH, ONE_DAY = datetime(1970, 1, 1), timedelta(days=1)
_ISO = re.compile(r"\d{4}-(0[1-9]|1[0-2])(-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d(:?\d\d)?)?)?)?")


class Dates(NamedTuple):
    """`days` are by the clock on the wall, or by UTC's where they are `zoned`. A missing date is NaN."""

    days: Floats
    zoned: Any = False
    zone: tzinfo | None = None
    text: Callable[[], Any] | None = None
    """For a traced date, which may turn out to be wanted as a label."""


def is_missing(item: object) -> bool:
    return item is None or str(item) in ("", "nan", "NaT", "<NA>")


def _is_date(item: object) -> bool:
    if isinstance(item, str):
        return _ISO.fullmatch(item.strip()) is not None
    return isinstance(item, date | np.datetime64) or type(item).__name__ == "Period"


def _is_season(item: object) -> bool:
    """Such as 2010-11, where it stands among its like."""
    return isinstance(item, str) and len(item) == 7 and (int(item[:4]) + 1) % 100 == int(item[5:])


def _as_datetime(name: str, item: Any) -> datetime:
    if isinstance(item, str):
        try:
            return datetime.fromisoformat(text if len(text := item.strip()) > 7 else f"{text}-01")
        except ValueError as error:
            raise ValueError(f"{name} holds {item}, which is no date: {error}") from None
    if isinstance(item, np.datetime64):
        return EPOCH + ONE_DAY * float(_from_numpy(item))
    if not isinstance(item, date):
        item = item.to_timestamp()
    # A plain one, since pandas' own cannot be centuries apart.
    return datetime.combine(item, item.timetz() if isinstance(item, datetime) else datetime.min.time())


def _from_numpy(array: Any) -> Any:
    return (array.astype("datetime64[us]") - np.datetime64(EPOCH)) / np.timedelta64(1, "D")


def read(name: str, value: Any, expected: bool = False) -> Dates | None:
    """None unless `value` holds dates and nothing else. Where they are `expected`, 2008-09 is no season."""
    if isinstance(value, Dates):
        return value
    dtype = getattr(value, "dtype", None)
    if (
        isinstance(value, int | float | StandIn)
        or getattr(dtype, "kind", "O") in "biuf"
        or str(dtype) == "category"
    ):
        return None
    if isinstance(value, list | tuple) and any(isinstance(item, Dates) for item in value):
        days, zoned, zones, _ = zip(*(read(name, item, True) or Dates(item) for item in value), strict=True)
        return Dates(as_array(days), as_array(zoned, bool), next(filter(None, zones), None))
    if isinstance(value, list | tuple) and any(isinstance(item, StandIn | list | tuple) for item in value):
        return None
    array = np.asarray(value, object if dtype is None else None)
    if array.dtype.kind == "M":
        return Dates(_from_numpy(array)[()])
    if not all(_is_date(item) or is_missing(item) for item in array.flat):
        return None
    present = np.reshape([not is_missing(item) for item in array.flat], array.shape).astype(bool)
    if not present.any() or (not expected and all(map(_is_season, array[present]))):
        return None
    times = [_as_datetime(name, item) for item in array[present]]
    days, zoned = np.full(array.shape, np.nan), np.zeros(array.shape, bool)
    days[present] = [(time - EPOCH.replace(tzinfo=time.tzinfo and UTC)) / ONE_DAY for time in times]
    zoned[present] = [time.tzinfo is not None for time in times]
    return Dates(days[()], zoned[()], next((time.tzinfo for time in times if time.tzinfo), None))


def in_days(length: Any) -> Any:
    """A length of time as a number. Anything else as it is."""
    if isinstance(length, np.timedelta64):
        return length / np.timedelta64(1, "D")
    return length / ONE_DAY if isinstance(length, timedelta) else length
