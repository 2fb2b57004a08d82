"""A function from control values to a chart, or to several parts."""

import ast
import functools
import inspect
import linecache
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any

import numpy as np

from ldk.diagnostics import AuthorError, Location, author_location
from ldk.live.artists.plots import Plots
from ldk.live.compiled import Kind
from ldk.live.controls import Control, Slider
from ldk.live.drawing import Drawing, listed
from ldk.live.entropy import Start, present_states
from ldk.live.fingerprint import Reads, fingerprint
from ldk.live.fixed_axes import Extents, find_extents
from ldk.live.graph.states import State, sample_states
from ldk.live.printout import Printout
from ldk.live.table import Helper
from ldk.plot.scales.axis import AxisKey, Held, holding

MOST_CONTROLS = 30
_NAMED_STATES = 16

_drawing = ContextVar("drawing", default=False)


class UnknownSlider(AuthorError):
    """A `drag` names it. That is wrong at whichever states the mark is drawn."""


class Figure:
    may_be_blank = False
    plots_later = False
    """Whether it keeps room for a plot that it does not draw at the defaults."""

    def __init__(
        self, function: Callable[..., Any], controls: dict[str, Control], publish: Sequence[str] = ()
    ) -> None:
        _check_controls(function, controls)
        functools.update_wrapper(self, function, updated=())
        self.function = function
        self.controls = controls
        self.publish = tuple(publish)
        """The outside data that may be in the page without being drawn."""
        self.name = function.__name__
        code = inspect.unwrap(function).__code__
        self.location = Location(code.co_filename, code.co_firstlineno)
        self.description = " ".join((function.__doc__ or "").split())
        self.held: Extents | None = None
        """The data's reach over all states on each "fixed" axis. None until the first call."""
        self.name_lists: list[list[str]] = []
        """The names in each `by` column, at a sample of the states."""
        self.kinds: dict[str, Kind] | None = None
        """The parts that every state must have, while the figure is compiled."""
        self.routes: dict[str, None] = {}
        """As `Plots.routes`, over all its calls in this process."""
        self.has_handles = False
        """Whether any call so far has drawn one."""
        self.moving_axes: set[AxisKey] = set()
        """Those that a drag would rescale, while the figure is compiled."""
        self._fingerprint: str | None = None
        self._start: Start | None = None

    @property
    def sizes(self) -> list[int]:
        return [len(control) for control in self.controls.values()]

    @property
    def states(self) -> int:
        return math.prod(self.sizes)

    @property
    def default_state(self) -> State:
        return tuple(control.default for control in self.controls.values())

    def values_at(self, state: Sequence[int]) -> dict[str, Any]:
        pairs = zip(self.controls.items(), state, strict=True)
        return {name: control.value(index) for (name, control), index in pairs}

    def describe(self, state: Sequence[int]) -> str:
        values = self.values_at(state).items()
        return ", ".join(
            f"{name}={value if isinstance(value, float) else repr(value)}" for name, value in values
        )

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """The function at these values. Controls that are left out take their defaults."""
        drawing = self.drawing_at(*args, **kwargs)
        drawing.printout.pass_on()
        return drawing.result

    def drawing_at(self, /, *args: Any, **kwargs: Any) -> Drawing:
        """From the present random numbers, and with its "fixed" axes held."""
        signature = inspect.signature(self.function)
        signature.bind_partial(*args, **kwargs)
        # Keywords as they were given, since a function may gather its controls with **.
        given = signature.bind_partial(*args).arguments | kwargs
        values = self.values_at(self.default_state)
        for name, value in given.items():
            # As in the page, a decimal slider's value is an np.float64 however it was typed here.
            decimal = type(values.get(name)) is np.float64 and type(value) in (int, float)
            values[name] = np.float64(value) if decimal else value
        if not _drawing.get():
            self._start = Start(self.function)
        if self.held is None:
            drawing = self.draw(values)
            if not self.hold_axes(drawing):
                return drawing
        return self.draw(values)

    def draw(self, values: dict[str, Any], call: Callable[..., Any] | None = None) -> Drawing:
        if self._start is None:
            self._start = Start(self.function)
        # A figure that another calls draws on from there, as any function would.
        randomness = nullcontext() if _drawing.get() else self._start.entered()
        held, nested, printout = (
            holding.set(Held(self.held or {}, self.name_lists)),
            _drawing.set(True),
            Printout(),
        )
        plots, has_chart = Plots(), self.plots_later or (self.kinds or {}).get("") == "chart"
        try:
            # A result that is not finite draws as a gap, so NumPy has nothing to warn of.
            with randomness, np.errstate(all="ignore"), printout.entered(), plots.entered():
                result = call(self.function, **values) if call else self.function(**values)
                drawing = Drawing(plots.added_to(result, has_chart), printout)
        finally:
            holding.reset(held)
            _drawing.reset(nested)
        if plots.came_too_late():
            return self.draw(values, call)
        self.routes |= plots.routes
        if self.kinds is not None and list(drawing.kinds.items()) != list(self.kinds.items()):
            usual = f"{listed(self.kinds)} at the defaults: return the same parts at every state"
            raise TypeError(f"it returns {listed(drawing.kinds)} here, but {usual}")
        for chart in drawing.charts:
            # One docstring cannot tell several charts apart.
            own = chart.title if len(drawing.charts) > 1 else ""
            chart.title = own or self.description or chart.title or self.name.replace("_", " ")
        self._check_handles(drawing)
        return drawing

    def _check_handles(self, drawing: Drawing) -> None:
        for surface in drawing.with_handles:
            if _drawing.get():
                # Another figure has called this one, and has other sliders.
                surface.handles.clear()
            sliders = [name for name, control in self.controls.items() if isinstance(control, Slider)]
            for handle in surface.handles:
                self.has_handles = True
                if wrong := next((repr(name) for name in handle.sliders if name not in sliders), None):
                    message = f"drag names {wrong}, but figure {self.name} has no such slider; its sliders: "
                    raise UnknownSlider(handle.location, message + (", ".join(sliders) or "none"))

    @contextmanager
    def drawn_at(self, state: State) -> Iterator[Drawing]:
        """The parts at a state. A failure to draw or to lay them out is reported with that state."""
        with self.failing_at(state):
            yield self.draw(self.values_at(state))

    @contextmanager
    def failing_at(self, state: State) -> Iterator[None]:
        try:
            yield
        except AuthorError:
            raise
        except (Exception, SystemExit) as error:
            at = f" at {self.describe(state)}" if state else ""
            message = f"figure {self.name} fails{at}: {type(error).__name__}: {error}"
            raise AuthorError(author_location(error, self.location), message) from error

    def hold_axes(self, drawing: Drawing) -> bool:
        """Finds `held` and `name_lists`, if this drawing of the figure needs them, and says whether so."""
        self.name_lists = self._sampled_names() if self.controls and drawing.name_lists() else []
        is_fixed = drawing.fixed_extents()
        self.held = find_extents(self.sizes, self.default_state, self._extents_at) if is_fixed else {}
        return bool(self.held or self.name_lists)

    def _sampled_names(self) -> list[list[str]]:
        found, sample = [], sample_states(self.sizes, _NAMED_STATES).tolist()
        for state in dict.fromkeys([self.default_state, *map(tuple, sample)]):
            with self.drawn_at(state) as drawing:
                found += drawing.name_lists()
        return found

    def _extents_at(self, state: State) -> Extents:
        with self.drawn_at(state) as drawing:
            return drawing.fixed_extents()

    def line_naming(self, name: str) -> Location:
        """The figure's first line with this variable, attribute or string, or else its own line."""
        file, first = self.location
        last = max(line or first for _, _, line in self.function.__code__.co_lines())
        try:
            tree = ast.parse("".join(linecache.getlines(file)))
        except SyntaxError:
            return self.location
        lines = [
            node.lineno
            for node in ast.walk(tree)
            if isinstance(node, ast.Name | ast.Attribute | ast.Constant)
            and first <= node.lineno <= last
            and any(value == name for _, value in ast.iter_fields(node))
        ]
        return Location(file, min(lines, default=first))

    def fingerprint(self) -> str | None:
        return fingerprint((self, present_states()))

    def _helpers(self) -> list[Helper[..., Any]]:
        return [memo for memo in Reads(self).memos if isinstance(memo, Helper)]

    def forget(self) -> None:
        self.held = self.kinds = None
        for helper in self._helpers():
            helper.forget_if_changed(None)

    def refresh(self) -> None:
        """Forget what was remembered before a value that the figure reads was rebound."""
        current = self.fingerprint()
        if current is None or current != self._fingerprint:
            self.held = self.kinds = None
            for helper in self._helpers():
                helper.forget_if_changed(fingerprint(helper))
        self._fingerprint, self._start = current, Start(self.function)

    def __repr__(self) -> str:
        return f"<figure {self.name}({', '.join(self.controls)})>"


def _check_controls(function: Callable[..., Any], controls: dict[str, Control]) -> None:
    for name, control in controls.items():
        if not isinstance(control, Control):
            raise TypeError(f"{name} must be an ldk.slider, ldk.select or ldk.toggle, not {control!r}")
    if len(controls) > MOST_CONTROLS:
        raise ValueError(f"a figure may have {MOST_CONTROLS} controls, not {len(controls)}")
    try:
        inspect.signature(function).bind(**controls)
    except TypeError as error:
        raise TypeError(f"{function.__name__} needs one parameter for each control: {error}") from None
