"""Sliders, selects and toggles: each is a finite list of values with a default."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, Self
from unicodedata import normalize

import numpy as np

from ldk.live.compiled import ControlView
from ldk.plot.text.formats import power_of_ten, true_minus

MOST_STOPS = 1_000_000
MOST_LISTED_STOPS = 10_000
_LOG_STOPS = 61


@dataclass(frozen=True)
class Control:
    values: Sequence[Any] | np.ndarray = field(repr=False)
    default: int
    label: str | None

    def __len__(self) -> int:
        return len(self.values)

    def value(self, index: int) -> Any:
        return self.values[index]

    def input_value(self, index: int) -> str:
        raise NotImplementedError

    def index_of(self, text: str) -> int:
        """The stop that a shortcode's `name=text` means."""
        raise NotImplementedError

    def starting_at(self, index: int) -> Self:
        return replace(self, default=index)

    def view(self, name: str) -> ControlView:
        return ControlView(
            kind="toggle",
            name=name,
            label=name if self.label is None else self.label,
            value=self.input_value(self.default),
            readout="",
            range=[],
            readouts=[],
            options=[],
            play=False,
            shown=True,
        )


@dataclass(frozen=True)
class Toggle(Control):
    def input_value(self, index: int) -> str:
        return "true" if index else "false"

    def index_of(self, text: str) -> int:
        if text.lower() not in ("true", "false"):
            raise ValueError(f"a toggle is true or false, not {text!r}")
        return int(text.lower() == "true")


@dataclass(frozen=True)
class Select(Control):
    labels: Sequence[str]

    def _input_values(self) -> list[str]:
        texts = [str(value) for value in self.values if isinstance(value, str | Real)]
        return texts if len(set(texts)) == len(self) else [str(index) for index in range(len(self))]

    def input_value(self, index: int) -> str:
        return self._input_values()[index]

    def index_of(self, text: str) -> int:
        for index, value in enumerate(self.values):
            if text == str(value) or (isinstance(value, Real) and _parse_number(text) == value):
                return index
        if text in self.labels:
            return self.labels.index(text)
        raise ValueError(f"{text!r} is not an option: use one of {', '.join(map(repr, self.labels))}")

    def view(self, name: str) -> ControlView:
        options = [list(pair) for pair in zip(self._input_values(), self.labels, strict=True)]
        return {**super().view(name), "kind": "select", "options": options}


@dataclass(frozen=True)
class SlidingSelect(Select):
    """Options of any kind, along a slider."""

    play: bool

    def input_value(self, index: int) -> str:
        return str(index)

    def view(self, name: str) -> ControlView:
        view: ControlView = {**Control.view(self, name), "kind": "slider", "play": self.play}
        view["range"] = ["0", str(len(self) - 1), "1"]
        view["readout"], view["readouts"] = self.labels[self.default], _unbroken(self.labels)
        return view


@dataclass(frozen=True)
class Slider(Control):
    play: bool
    whole: bool
    grid: tuple[int, int, int] | None
    """Even stops are (first + i·step) / 10^decimals. None when the values are listed."""
    labels: Sequence[str] = field(default=(), repr=False, kw_only=True)
    """The read-out of each stop, where that is not simply its value."""
    shown: bool = field(default=True, kw_only=True)

    def value(self, index: int) -> Any:
        return int(self.values[index]) if self.whole else self.values[index]

    def readout(self, index: int) -> str:
        if self.labels:
            return self.labels[index]
        value = self.values[index]
        text = f"{value:.{self.grid[2]}f}" if self.grid else f"{value:.{15 if self.whole else 6}g}"
        digits, _, exponent = text.partition("e")
        return str(true_minus(power_of_ten(digits, str(int(exponent))) if exponent else text))

    def input_value(self, index: int) -> str:
        return _plain(self.values[index]) if self.grid else str(index)

    def index_of(self, text: str) -> int:
        return _stop_at(np.asarray(self.values), _parse_number(text), text)

    def view(self, name: str) -> ControlView:
        view: ControlView = {**super().view(name), "kind": "slider", "play": self.play, "shown": self.shown}
        # The page's read-out has as many decimals as the step.
        step = f"{Decimal(self.grid[1]).scaleb(-self.grid[2]):f}" if self.grid else "1"
        view["range"] = [self.input_value(0), self.input_value(len(self) - 1), step]
        view["readout"] = self.readout(self.default)
        if self.labels or not self.grid:
            view["readouts"] = _unbroken(self.readout(index) for index in range(len(self)))
        return view


def _unbroken(readouts: Iterable[str]) -> list[str]:
    """The page has them in one attribute, with spaces between."""
    return [text.replace(" ", "\N{NO-BREAK SPACE}") for text in readouts]


def _plain(number: float) -> str:
    return np.format_float_positional(number, trim="-")


def _parse_number(text: str) -> float:
    """As Python writes it, or as a read-out does."""
    text = re.sub("^([-−]?)10(?=[⁻⁰¹²³⁴-⁹])", r"\g<1>1×10", text).replace("×10", "e")
    try:
        return float(normalize("NFKC", text).replace("−", "-"))
    except ValueError:
        return math.nan


def _stop_at(values: np.ndarray, number: float, written: object) -> int:
    if not math.isfinite(number):
        raise ValueError(f"a slider's value is a number, not {written!r}")
    index = int(np.argmin(np.abs(values - number)))
    if abs(values[index] - number) > 1e-9 * np.abs(np.diff(values)).min(initial=1):
        raise ValueError(
            f"{written} is not a stop of the slider from {_plain(values[0])} to {_plain(values[-1])}: "
            f"the nearest is {_plain(values[index])}"
        )
    return index


def _finite(number: object, what: str) -> float:
    if isinstance(number, bool) or not isinstance(number, Real) or not math.isfinite(number):
        raise ValueError(f"a slider's {what} must be a finite number, not {number!r}")
    return float(number)


def _even_stops(low: float, high: float, step: float) -> tuple[np.ndarray, tuple[int, int, int]]:
    if step <= 0:
        raise ValueError(f"a slider's step must be above zero, not {_plain(step)}")
    # Fifteen digits drop the binary noise of a bound such as 0.1 * 3.
    first, last, stride = (Decimal(f"{number:.15g}").normalize() for number in (low, high, step))
    count = int((last - first) / stride + Decimal("1e-9")) + 1
    if count < 2:
        raise ValueError(f"a step of {_plain(step)} leaves this slider one stop: use a smaller step")
    if count > MOST_STOPS:
        raise ValueError(f"a slider may have {MOST_STOPS:,} stops, not {count:,}: use a coarser step")
    decimals = max(0, *(-int(number.as_tuple().exponent) for number in (first, stride)))
    start, gap = int(first.scaleb(decimals)), int(stride.scaleb(decimals))
    scale = 10**decimals
    return np.array([(start + index * gap) / scale for index in range(count)]), (start, gap, decimals)


def _log_stops(low: float, high: float, stops: int, whole: bool) -> np.ndarray:
    if low <= 0:
        raise ValueError(f"a log slider must start above zero, not at {_plain(low)}")
    if not 2 <= stops <= MOST_LISTED_STOPS:
        raise ValueError(f"a log slider has from 2 to {MOST_LISTED_STOPS:,} stops, not {stops}")
    exact = np.geomspace(low, high, stops)
    digits = max(3, 1 - math.floor(math.log10(exact[1] / exact[0] - 1)))
    inner = np.rint(exact[1:-1]) if whole else [float(f"{value:.{digits}g}") for value in exact[1:-1]]
    return np.unique([low, *inner, high])


def slider(
    min: float | Iterable[float],
    max: float | None = None,
    step: float | None = None,
    value: float | None = None,
    label: str | None = None,
    *,
    log: bool = False,
    stops: int | None = None,
    play: bool = False,
    shown: bool = True,
) -> Slider:
    """A slider from `min` to `max` by `step`, on a log scale of `stops` values, or over a list of values."""
    grid = None
    if stops is not None and not log:
        raise ValueError("stops= is for a slider with log=True: give this one a step")
    if isinstance(min, Iterable):
        if max is not None or step is not None or log:
            raise ValueError("a slider over a list of values takes no max, step or log")
        listed = list(min)
        values = np.array([_finite(item, "value") for item in listed])
        if not 2 <= len(values) <= MOST_LISTED_STOPS or len(set(listed)) < len(listed):
            raise ValueError(f"a slider's list must hold from 2 to {MOST_LISTED_STOPS:,} different values")
        whole = all(isinstance(item, Integral) for item in listed)
    else:
        low, high = _finite(min, "min"), _finite(max, "max")
        if low >= high:
            raise ValueError(f"a slider's min ({min}) must be below its max ({max}): swap or widen them")
        whole = isinstance(min, Integral) and isinstance(max, Integral)
        if log and step is not None:
            raise ValueError("a log slider has no step: give it stops=, the number of its values")
        if log:
            values = _log_stops(low, high, _LOG_STOPS if stops is None else stops, whole)
            if value is not None and low <= _finite(value, "value") <= high and not (whole and value % 1):
                values = np.union1d(values, [value])
        elif step is None and not whole:
            raise ValueError("a slider between decimals needs a step, such as step=0.01")
        else:
            values, grid = _even_stops(low, high, 1 if step is None else _finite(step, "step"))
            whole = whole and (step is None or isinstance(step, Integral))
    default = 0 if value is None else _stop_at(values, _finite(value, "value"), value)
    return Slider(values, default, label, play, whole, grid, shown=bool(shown))


_FIRST: Any = object()


def select(
    options: Mapping[Any, Any] | Iterable[Any], value: Any = _FIRST, label: str | None = None
) -> Select:
    """A menu of values, or of `{label: value}`. The first is the default unless `value` names another."""
    if isinstance(options, str):
        raise ValueError(f"a select takes a list or a dictionary of options, not the string {options!r}")
    pairs = list(options.items()) if isinstance(options, Mapping) else [(item, item) for item in options]
    if not 1 <= len(pairs) <= MOST_LISTED_STOPS:
        raise ValueError(f"a select needs from 1 to {MOST_LISTED_STOPS:,} options")
    labels = [
        true_minus(str(text)) if isinstance(text, Real) else str(getattr(text, "__name__", text))
        for text, _ in pairs
    ]
    values = [item for _, item in pairs]
    matches = [index for index, item in enumerate(values) if item is value or _equal(item, value)]
    if value is not _FIRST and not matches:
        matches = [index for index, text in enumerate(labels) if _equal(text, value)]
        if not matches:
            raise ValueError(f"the default {value!r} is not an option: use one of {values!r}")
    return Select(values, matches[0] if matches else 0, label, labels)


def _equal(a: Any, b: Any) -> bool:
    return bool(np.array_equal(a, b) if np.ndarray in (type(a), type(b)) else a == b)


def toggle(value: bool = False, label: str | None = None) -> Toggle:
    """A checkbox."""
    if value not in (True, False):
        raise ValueError(f"a toggle's value is True or False, not {value!r}")
    return Toggle((False, True), int(value), label)
