"""One direction of a panel: the data along it, its domain, its ticks and its scale."""

import operator
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np

from ldk.plot import data, dates
from ldk.plot.scales import calendar
from ldk.plot.scales.category import Category
from ldk.plot.scales.linear import Linear
from ldk.plot.scales.log import Log
from ldk.plot.scales.projection import Domain, Projection
from ldk.plot.scales.ticks import formatter
from ldk.plot.scales.time import Time
from ldk.plot.text.label import Label, Labels, as_text
from ldk.plot.values import Floats, Mask, StandIn, as_array, choose, require

MOST_TICKS = 100
# The panel's number in its chart, and "x", "y" or "y2".
AxisKey = tuple[int, str]
Extents = Mapping[AxisKey, tuple[float, float]]


class Held:
    """What holds "fixed" axes and the colours of `by` still across a figure's states, during one call."""

    def __init__(self, extents: Extents, name_lists: Sequence[list[str]] = ()) -> None:
        self.extents, self.name_lists = extents, name_lists
        self._made = Counter[AxisKey]()

    def new_key(self, key: AxisKey) -> AxisKey:
        """Each further chart numbers its panels from another thousand."""
        self._made[key] += 1
        return key[0] + 1000 * (self._made[key] - 1), key[1]


holding: ContextVar[Held] = ContextVar("holding")


class TickMarks(NamedTuple):
    values: Floats
    show: Mask
    labels: Labels
    widest: float


class Axis:
    def __init__(self, key: AxisKey, options: Mapping[str, Any], default_count: int) -> None:
        self.key, self.name = key, key[1][0]
        name = self.name
        self.scale = Log() if options.get(f"{name}log") else Linear()
        title, fmt, count = options.get(f"{name}lab"), options.get(f"{name}fmt"), options.get(f"n{name}")
        self.title = None if title is None or (isinstance(title, str) and not title) else Label(title)
        self._pattern = fmt if calendar.is_pattern(fmt) else None
        self._format = None if fmt is None or self._pattern else formatter(f"{name}fmt", fmt)
        self._formats_items = callable(fmt)
        self._count = default_count if count is None else operator.index(count)
        if not 1 <= self._count <= MOST_TICKS:
            raise ValueError(f"n{name} must be from 1 to {MOST_TICKS}, not {count}")
        self.snaps = True
        held = holding.get(Held({}))
        self.key = held.new_key(key)
        self._held = held.extents.get(self.key)
        self._least_step: float | None = None
        self.is_fixed = self._closed = False
        self._ends: tuple[Any, ...] = (None, None)
        self._columns: list[Floats] = []
        self._pinned: Domain | None = None
        self._read_domain(options.get(f"{name}dom"))
        self._read_ticks(options.get(f"{name}ticks") if options.get("axes", True) else ())

    def _read_domain(self, given: Any) -> None:
        option = f"{self.name}dom"
        if given is None or (isinstance(given, str) and given == "fixed"):
            self.is_fixed = given is not None
            return
        problem = f"{option} must be (low, high), 'fixed' or a list of category names"
        if isinstance(given, str) or not hasattr(given, "__len__"):
            raise ValueError(f"{problem}, not {given!r}")
        items = list(given)
        are_dates = len(items) == 2 and dates.read(option, items, isinstance(given, tuple)) is not None
        if are_dates and type(self.scale) is Linear:
            self.scale = Time()
        elif items and all(isinstance(item, str) for item in items):
            self.scale = Category(option) if type(self.scale) is Linear else self.scale
            self.positions(option, items, grow=True)
            self._closed = True
            return
        if len(items) != 2:
            raise ValueError(f"{problem}, but it has {len(items)} values")
        low, high = self._ends = tuple(None if end is None else self.numbers(option, end, 0) for end in items)
        for end in self._ends:
            if end is not None:
                require(np.isfinite(end), f"{option} must be finite; None fits an end to the data")
                if self.scale.floor == 0:
                    require(end > 0, f"{option} must be above 0 on a log axis")
        if low is not None and high is not None:
            require(low < high, f"{option} must run from low to high")

    def _read_ticks(self, given: Any) -> None:
        self._ticks: Any = None
        self._tick_items: Any = given
        self._tick_labels: Labels | None = None
        if given is None:
            return
        if isinstance(given, Mapping):
            self._tick_labels, given = Labels(list(given.values())), list(given)
        if self.categories:
            self._ticks = self.positions(f"{self.name}ticks", given)
        else:
            self._ticks = self._read(f"{self.name}ticks", given)
        if self._ticks.ndim != 1 or data.is_text(self._ticks):
            raise ValueError(
                f"{self.name}ticks must be a list of numbers or a dictionary of labels by position; "
                f"a count goes in n{self.name}, and category names in {self.name}dom"
            )
        self._columns.append(self._ticks)
        self.snaps = False

    @property
    def categories(self) -> Mapping[str, int]:
        return self.scale.names if isinstance(self.scale, Category) else {}

    @property
    def has_ticks(self) -> bool:
        return self._ticks is None or len(self._ticks) > 0

    @property
    def has_own_ticks(self) -> bool:
        """Whether ticks come from the domain, and so may change length as a slider moves."""
        return self._ticks is None and not self.categories

    @property
    def given_domain(self) -> tuple[float, ...] | None:
        return None if any(end is None for end in self._ends) else self._ends

    def _read(self, name: str, values: object, dimensions: int = 1) -> Floats:
        """As `data.read`, but dates become numbers, and make this a time axis."""
        values, is_time = data.listed(values), isinstance(self.scale, Time)
        if is_time and isinstance(values, StandIn) and as_array(values, None).dtype.kind == "U":
            values = np.asarray(values)  # traced text cannot be parsed, so this sweeps its sliders
        if isinstance(self.scale, Category) or (found := dates.read(name, values, is_time)) is None:
            return data.read(name, values, dimensions)
        if isinstance(self.scale, Log):
            raise ValueError(f"{name} holds dates, which a log axis cannot show")
        if not isinstance(self.scale, Time):
            self.scale = Time()
        return data.read(name, self.scale.place(found), dimensions)

    def numbers(self, name: str, values: object, dimensions: int = 1) -> Floats:
        """Numbers or dates along the axis."""
        return data.numbers(name, self._read(name, values, dimensions), dimensions)

    def positions(self, name: str, values: object, grow: bool = False, dimensions: int = 1) -> Floats:
        """Values as numbers along the axis. Text makes a linear axis with no given end one of categories."""
        array = self._read(name, values, dimensions)
        if data.is_text(array) and type(self.scale) is Linear and all(end is None for end in self._ends):
            self.scale = Category(f"{self.name}dom")
        grow = grow and not self._closed and not self._pinned
        dtype: Any = getattr(values, "dtype", None)
        if grow and data.is_text(array) and getattr(dtype, "ordered", False):
            in_order = [category for category in map(str, dtype.categories) if category in array]
            self.scale.positions(name, np.array(in_order), grow)
        return self.scale.positions(name, array, grow)

    def include(self, *columns: Floats) -> None:
        """Have an omitted domain fit these numbers."""
        if self.given_domain is not None:
            return
        self._columns += columns
        if self._pinned is not None and not self.categories:
            low, high = self._extent(columns)
            below, above = self.scale.slack(self._pinned.low, self._pinned.high)
            fits = [low >= self._pinned.low - below, high <= self._pinned.high + above]
            for end, fit in zip(self._ends, fits, strict=True):
                if end is None:
                    require(fit, f"this mark lies outside the {self.name} domain, {self._pinned_advice}")

    @property
    def _pinned_advice(self) -> str:
        x = self.name
        return f"which is fitted when p.{x} or p.{x}dom is first read: give {x}dom, or add marks first"

    def _extent(self, columns: Sequence[Floats]) -> tuple[float, float]:
        low, high = np.inf, -np.inf
        for index, column in enumerate(columns):
            least, greatest = data.finite_extent(column, self.scale.floor)
            low, high = (np.minimum(low, least), np.maximum(high, greatest)) if index else (least, greatest)
        return low, high

    def extent(self) -> tuple[float, float]:
        return self._extent(self._columns)

    @np.errstate(all="ignore")
    def pin(self) -> Domain:
        """The domain, which from now on stays as it is."""
        if self._pinned is None:
            if self.given_domain is None and not self.categories and not any(c.size for c in self._columns):
                raise ValueError(f"there is no data yet for the {self.name} domain, {self._pinned_advice}")
            self._pinned = self.domain()
        return self._pinned

    def hold(self, held: Callable[[str, Any], Any]) -> None:
        """Pass the numbers that the domain comes from through `held`, each with a name of its own."""
        if self._pinned is not None or self.categories:
            return
        if self.given_domain is None:
            self._columns = [held(f"data{end}", at) for end, at in enumerate(self.extent())]
        self._ends = tuple(None if at is None else held(f"end{end}", at) for end, at in enumerate(self._ends))

    def domain(self) -> Domain:
        if self._pinned is not None:
            return self._pinned
        if self.categories:
            return Domain(-0.5, len(self.categories) - 0.5)
        if self.given_domain is not None:
            return Domain(*self._ends)
        low, high = self.extent()
        if self.is_fixed and self._held:
            low, high = np.minimum(low, self._held[0]), np.maximum(high, self._held[1])
        start, end = self._ends
        if start is not None:
            low, high = start, np.maximum(high, start)
        if end is not None:
            low, high = np.minimum(low, end), end
        low, high = self.scale.widened(low, high)
        if end is not None:
            low = choose(low < end, low, end - 1)
        low, high = low if start is None else start, high if end is None else end
        if not self.snaps:
            return Domain(low, high)
        grid = self.scale.ticks(low, high, self._count, self._least_step)
        (below, above), stops = self.scale.slack(low, high), self.scale.stops(low, high, grid)
        if start is None:
            low = np.where(stops <= low + below, stops, -np.inf).max()
        if end is None:
            high = np.where(stops >= high - above, stops, np.inf).min()
        return Domain(low, high, grid)

    def project(self, domain: Domain, start: float, length: float) -> Projection:
        """Onto the pixels from `start`. A y axis runs upwards, unless it has categories to be read."""
        ends = (start, start + length)
        return Projection(self.scale, domain, *(ends if self.name == "x" or self.categories else ends[::-1]))

    def length(self, domain: Domain) -> float:
        """In the units of its scale."""
        return self.scale.forward(domain.high) - self.scale.forward(domain.low)

    def space_ticks(self, step: float) -> None:
        """Keep ticks about this far apart, so that none falls between two bars."""
        self._least_step = step if self._least_step is None else np.maximum(self._least_step, step)

    def tick_marks(self, domain: Domain) -> TickMarks:
        labels, values, spec = self._tick_labels, self._ticks, None
        if values is None:
            values, spec = domain.grid or self.scale.ticks(*domain[:2], self._count, self._least_step)
        below, above = self.scale.slack(domain.low, domain.high)
        show = (values >= domain.low - below) & (values <= domain.high + above)
        if labels is None:
            labels = Labels(self._texts(values, show, spec, domain))
        return TickMarks(values, show, labels, np.where(show, labels.widths, 0.0).max())

    def _texts(self, values: Floats, show: Mask, spec: str | None, domain: Domain) -> Any:
        if self._pattern:
            if not isinstance(self.scale, Time):
                raise ValueError(
                    f"{self.name}fmt={self._pattern!r} is for dates: numbers take a format such as '.0f'"
                )
            return calendar.written(calendar.clock(values), self._pattern)
        if self._format is None or self.categories:
            return self.scale.labels(values, spec)
        if spec is None and not isinstance(self.scale, Time):
            return [as_text(self._format(item)) for item in self._tick_items]
        # The author's function never sees the hidden ticks, for which it may have no answer.
        visible = np.where(show, values, np.where(show, values, domain.high).min())
        items = map(self.scale.item, visible) if self._formats_items else visible
        return [as_text(self._format(item)) for item in items]
