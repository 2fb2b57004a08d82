"""An axis: matplotlib's limits, direction and title, with our ticks unless the author chose others."""

import datetime
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib import category, colors, dates, ticker

from ldk.live.artists.paints import widened
from ldk.live.artists.placeholders import Unread, actual, in_use, is_traced, moves
from ldk.live.artists.texts import words
from ldk.plot.layout.frame import Box
from ldk.plot.scales.axis import Axis, AxisKey
from ldk.plot.scales.projection import Domain, Projection
from ldk.plot.scene import Attributes, Element
from ldk.plot.text.label import Label, Labels
from ldk.plot.values import Flags, choose, require

_AUTOMATIC = ticker.MaxNLocator, ticker.LogLocator
_GIVEN = ticker.FixedLocator, ticker.NullLocator, category.StrCategoryLocator
_NUMERIC = ticker.ScalarFormatter, ticker.LogFormatter, ticker.NullFormatter
_FORMATTED = (
    ticker.FuncFormatter,
    ticker.FormatStrFormatter,
    ticker.StrMethodFormatter,
    ticker.PercentFormatter,
)
_NUMBER = re.compile(r"[-−\d.,:% ]*")
# The least pixels between names along x and y. Closer numbers are thinned out, but no name may be.
_ROOM_FOR_A_NAME = {"x": 30, "y": 20}


def _has_plain_dates(axis: Any) -> bool:
    """matplotlib's dates are days since 1970, as ours are."""
    is_automatic = type(axis.get_major_formatter()) in (dates.AutoDateFormatter, dates.ConciseDateFormatter)
    locator = axis.get_major_locator()
    is_usual = type(locator) is dates.AutoDateLocator and locator.tz is datetime.UTC
    return is_automatic and is_usual and dates.get_epoch().startswith("1970-01-01T00:00")


def has_plain_ticks(axis: Any) -> bool:
    return _has_plain_dates(axis) or (
        isinstance(axis.get_major_locator(), _AUTOMATIC) and isinstance(axis.get_major_formatter(), _NUMERIC)
    )


def _has_formatted_ticks(axis: Any) -> bool:
    """Whether matplotlib places them as usual, and the author says how they are written."""
    locator = axis.get_major_locator()
    is_usual = isinstance(locator, ticker.MaxNLocator) and not (locator._integer or locator._prune)
    return is_usual and type(axis.get_major_formatter()) in _FORMATTED


def follows_limits(axis: Any) -> bool:
    """Whether matplotlib and we can both find its ticks when its limits are placeholders."""
    is_given = isinstance(axis.get_major_locator(), _GIVEN)
    return is_given or _has_formatted_ticks(axis) or (has_plain_ticks(axis) and not _has_plain_dates(axis))


def _tick_words(text: object) -> Any:
    return words(" ".join(str(text).split()))


def tick_texts(axis: Any) -> dict[float, str]:
    """matplotlib's own labels, by their places."""
    found: dict[float, str] = {}
    ends = axis.get_view_interval()
    for locator, formatter in (
        (axis.minor.locator, axis.minor.formatter),
        (axis.major.locator, axis.major.formatter),
    ):
        if formatter is axis.minor.formatter and isinstance(formatter, _NUMERIC):
            continue
        if moves(ends) and not isinstance(locator, _GIVEN):
            raise Unread("ticks of the author's on an axis that moves")
        places = np.asarray(locator(), float)
        pairs = zip(places.tolist(), formatter.format_ticks(places), strict=True)
        found |= {at: _tick_words(text) for at, text in pairs if text or at not in found}
    if any(found.values()):
        found = {at: text for at, text in found.items() if text}
    slack = 1e-9 * np.ptp(ends)
    return {
        at: found[at] for at in sorted(found) if moves(ends) or min(ends) - slack <= at <= max(ends) + slack
    }


def limits(axis: Any) -> tuple[Any, Any, Flags]:
    """Low, high, and whether they are the other way round."""
    first, second = actual(axis.get_view_interval())
    if not is_traced(first, second):
        return min(first, second), max(first, second), bool(first > second)
    require(np.isfinite(first + second), "an axis' limits must be finite")
    if axis.get_scale() == "log":
        require(np.minimum(first, second) > 0, "a log axis' limits must be above 0")
    return *widened(np.minimum(first, second), np.maximum(first, second), 0.05), first > second


class _Tinted(Label):
    """Beside two y axes, a title's colour tells whose it is."""

    def __init__(self, text: Any, color: str) -> None:
        super().__init__(text)
        self._color = color

    def element(self, attrs: Attributes, show: Flags = True) -> Element:
        return super().element({**attrs, "fill": self._color}, show)


class ReadAxis(Axis):
    def __init__(self, key: AxisKey, axis: Any, box: Box, size: float, span: tuple[Any, Any, Flags]) -> None:
        name, self._flipped, self._names = key[1][0], span[2], dict[str, int]()
        if axis.get_scale() not in ("linear", "log"):
            raise Unread(f"a {axis.get_scale()} scale")
        length, locator = box.w if name == "x" else box.h, axis.get_major_locator()
        options = {f"{name}dom": span[:2], f"{name}log": axis.get_scale() == "log"}
        title, is_shown = (
            axis.get_label_text() if axis.label.get_visible() else "",
            axis.get_visible() and axis.axes.axison,
        )
        texts: dict[float, str] = {}
        is_formatted = is_shown and is_traced(*span[:2]) and _has_formatted_ticks(axis)
        if not is_shown:
            options[f"{name}ticks"] = ()
        elif not is_formatted and not has_plain_ticks(axis):
            texts = tick_texts(axis)
            is_numeric = isinstance(axis.get_major_formatter(), _NUMERIC)
            options[f"{name}ticks"] = list(texts) if is_numeric or not texts else texts
            if not is_numeric and (offset := axis.get_major_formatter().get_offset()):
                title = f"{title} ({offset})" if title else offset
        # A plot of a fixed shape is often no wider than it is high.
        across = box.w if axis.axes.get_aspect() == "auto" else min(box.w, box.h)
        count = min(round(across / size / 6), 7) if name == "x" else min(round(length / size / 4.5), 6)
        super().__init__(key, options, max(count, 4))  # with 3, given limits may hold a single tick
        if is_formatted:
            self._ticks, written = in_use.get().formatted_ticks(axis, *span[:2])
            self._tick_labels = Labels(list(map(_tick_words, written)))
        if isinstance(locator, _GIVEN) and not all(map(_NUMBER.fullmatch, texts.values())):
            self._name_ticks(list(texts.values()), length)
        if _has_plain_dates(axis):
            self.positions(name, np.datetime64("1970-01-01T12:00"))  # so that it is a time axis, with hours
        if getattr(locator, "_integer", False):
            self.space_ticks(1.0)
        if title and is_shown:
            color, text = colors.to_rgb(axis.label.get_color()), words(title)
            self.title = _Tinted(text, colors.to_hex(color)) if np.ptp(color) > 0.1 else Label(text)

    def _name_ticks(self, names: list[str], length: float) -> None:
        """As categories, which slant when they are long."""
        if len(names) * _ROOM_FOR_A_NAME[self.name] > 0.8 * length:
            raise Unread("more names on an axis than fit at our size")
        self._names = {str(place): place for place in range(len(names))}

    @property
    def categories(self) -> Mapping[str, int]:
        return self._names

    def domain(self) -> Domain:
        return Domain(*self._ends)

    def project(self, domain: Domain, start: float, length: float) -> Projection:
        first, last = (start, start + length) if self.name == "x" else (start + length, start)
        ends = choose(self._flipped, last, first), choose(self._flipped, first, last)
        return Projection(self.scale, domain, *ends)
