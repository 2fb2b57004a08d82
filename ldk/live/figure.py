"""`@ldk.figure`: a function from control values to a chart."""

from __future__ import annotations

import ast
import functools
import inspect
import linecache
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from ldk.errors import AuthorError, Location, author_location
from ldk.live.api import Budget, Compiled, Placed, mark_root
from ldk.live.controls import Control
from ldk.live.entropy import Start, present_states
from ldk.live.fingerprint import Reads, fingerprint

if TYPE_CHECKING:
    from ldk.plot import Chart

MOST_CONTROLS = 30

State = tuple[int, ...]
"""The index of each control's value."""
Extents = dict[tuple[int, str], tuple[float, float]]

_drawing = ContextVar("drawing", default=False)


class Figure:
    def __init__(
        self, function: Callable[..., Chart], controls: dict[str, Control], publish: Sequence[str] = ()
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

    def __call__(self, *args: Any, **kwargs: Any) -> Chart:
        """The chart at these values. Controls that are left out take their defaults."""
        given = inspect.signature(self.function).bind_partial(*args, **kwargs).arguments
        values = self.values_at(self.default_state)
        for name, value in given.items():
            # As in the page, a decimal slider's value is an np.float64 however it was typed here.
            decimal = type(values.get(name)) is np.float64 and type(value) in (int, float)
            values[name] = np.float64(value) if decimal else value
        if not _drawing.get():
            self._start = Start(self.function)
        if self.held is None:
            from ldk.live.fixed_axes import find_extents

            chart = self.draw(values)
            self.held = find_extents(self) if chart.fixed_extents() else {}
            if not self.held:
                return chart
        return self.draw(values)

    def draw(self, values: dict[str, Any], call: Callable[..., Any] | None = None) -> Chart:
        from ldk.plot import Chart
        from ldk.plot.scales.axis import held_extents

        if self._start is None:
            self._start = Start(self.function)
        # A figure that another calls draws on from there, as any function would.
        randomness = nullcontext() if _drawing.get() else self._start.entered()
        token, drawing = held_extents.set(self.held or {}), _drawing.set(True)
        try:
            # A result that is not finite draws as a gap, so NumPy has nothing to warn of.
            with randomness, np.errstate(all="ignore"):
                chart = call(self.function, **values) if call else self.function(**values)
        finally:
            held_extents.reset(token)
            _drawing.reset(drawing)
        if not isinstance(chart, Chart):
            raise TypeError(f"it returned {type(chart).__name__}: end it with `return chart`")
        chart.title = self.description or chart.title or self.name.replace("_", " ")
        return chart

    @contextmanager
    def drawn_at(self, state: State) -> Iterator[Chart]:
        """The chart at a state. A failure to draw it, or then to lay it out, is reported with that state."""
        with self._failing_at(state):
            yield self.draw(self.values_at(state))

    @contextmanager
    def _failing_at(self, state: State) -> Iterator[None]:
        try:
            yield
        except AuthorError:
            raise
        except (Exception, SystemExit) as error:
            at = f" at {self.describe(state)}" if state else ""
            message = f"figure {self.name} fails{at}: {type(error).__name__}: {error}"
            raise AuthorError(author_location(error, self.location), message) from error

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

    def refresh(self) -> None:
        """Forget what was remembered before a value that the figure reads was rebound."""
        current = self.fingerprint()
        if current is None or current != self._fingerprint:
            self.held = None
            for helper in Reads(self).helpers:
                helper.forget_if_changed(fingerprint(helper))
        self._fingerprint = current

    def compile(self, budget: Budget | None = None) -> Compiled:
        from ldk.live.compiler import compile_figure

        return compile_figure(self, budget or Budget())

    def place(self, overrides: dict[str, str], where: Location) -> Placed:
        """The figure as it first shows, with `overrides` for defaults."""
        from ldk.live.purity import Watch

        chosen = self._indices(overrides, where)
        controls = {
            name: control.starting_at(chosen.get(name, control.default))
            for name, control in self.controls.items()
        }
        state = tuple(control.default for control in controls.values())
        self.refresh()
        with self._failing_at(state):
            if self.controls:
                with Watch(self) as watch:
                    svg = watch.run(lambda: self(**self.values_at(state)).to_svg())
            else:
                svg = self().to_svg()
        views = [control.view(name) for name, control in controls.items()]
        return Placed(name=self.name, svg=mark_root(svg, figure=self.name), controls=views)

    def inputs(self, overrides: dict[str, str], where: Location) -> dict[str, str]:
        """What the native inputs hold at these values."""
        chosen = self._indices(overrides, where)
        return {name: self.controls[name].input_value(index) for name, index in chosen.items()}

    def _indices(self, overrides: dict[str, str], where: Location) -> dict[str, int]:
        indices = {}
        for name, text in overrides.items():
            if name not in self.controls:
                known = ", ".join(self.controls) or "none"
                raise AuthorError(where, f"figure {self.name} has no control {name}; its controls: {known}")
            try:
                indices[name] = self.controls[name].index_of(text)
            except ValueError as error:
                raise AuthorError(where, f"{name}: {error}") from None
        return indices

    def _repr_html_(self) -> str:
        from ldk.live.notebook import notebook_html

        return notebook_html(self)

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


@overload
def figure(function: Callable[..., Chart], /) -> Figure: ...
@overload
def figure(
    *, publish: Control | str | Sequence[str] = (), **controls: Control
) -> Callable[[Callable[..., Chart]], Figure]: ...
def figure(function: Callable[..., Chart] | None = None, /, **controls: Any) -> Any:
    """Make a figure of a function that returns a chart. Its docstring is the alternative text.

    `publish` names outside data that the page may hold whole, although the figure only summarises it.
    """
    publish = () if isinstance(controls.get("publish"), Control) else controls.pop("publish", ())
    names = publish if isinstance(publish, list | tuple) else [publish]
    if not all(isinstance(name, str) for name in names):
        raise TypeError('publish takes the names of variables, in quotes: publish=["marks"]')
    if isinstance(function, Control):
        raise TypeError("name each control after its parameter: @ldk.figure(n=ldk.slider(1, 10))")
    if function is not None:
        return Figure(function, controls, names)
    return lambda function: Figure(function, controls, names)
