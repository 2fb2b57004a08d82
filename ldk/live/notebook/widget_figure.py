"""A function that ipywidgets drives, as a figure."""

import functools
import inspect
import operator
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from ldk.diagnostics import Location
from ldk.live.artists.plots import figure_of
from ldk.live.controls import Control, Select
from ldk.live.figure import Figure
from ldk.live.fingerprint import Holder
from ldk.live.printout import display


def _innermost(function: Any) -> Any:
    """The plain function behind a partial, a method, a decorator or a callable object, if there is one."""
    while isinstance(function, functools.partial):
        function = function.func
    function = inspect.unwrap(getattr(function, "__func__", function))
    return function if inspect.isroutine(function) else type(function).__call__


class Use(NamedTuple):
    """A function that the widgets drive."""

    function: Callable[..., Any]
    parameters: dict[str, str]
    """For each of its own, that of the main function which has the same widget."""
    shows_result: bool


class WidgetCall(Holder):
    """Takes the controls' values, and calls the author's functions with those that the widgets would have."""

    def __init__(
        self,
        function: Callable[..., Any],
        sources: dict[str, list[str]],
        controls: dict[str, Control],
        fixed: dict[str, Any],
        uses: list[Use],
    ) -> None:
        """`sources` names the control of each of `function`'s parameters that moves, or its range's ends."""
        inner = _innermost(function)
        self.__name__ = inner.__name__ if inner.__name__.isidentifier() else "interact"
        self.__doc__ = (inspect.getdoc(inner) or "").partition("\n\n")[0]
        self.__code__ = getattr(inner, "__code__", _innermost.__code__)
        self._sources, self._controls = sources, controls
        self._uses = [(use.parameters, use.shows_result) for use in uses]
        self.settings = sources, self._uses
        self.variables = {f"function {place}": use.function for place, use in enumerate(uses, 1)} | fixed

    @property
    def __signature__(self) -> inspect.Signature:
        return inspect.Signature([inspect.Parameter("values", inspect.Parameter.VAR_KEYWORD)])

    def __call__(self, /, **values: Any) -> Any:
        return self.through(operator.call, self, **values)

    def through(self, call: Callable[..., Any], _: object, /, **values: Any) -> Any:
        """Each call goes through `call`, which may be the tracer's."""
        arguments = dict(self.variables)
        for parameter, names in self._sources.items():
            ends = [self._plain(call, name, values[name]) for name in names]
            arguments[parameter] = ends[0] if len(ends) == 1 else self._in_order(call, names[0], *ends)
        plot = None
        for place, (parameters, shows_result) in enumerate(self._uses, 1):
            if place > 1 and (pyplot := sys.modules.get("matplotlib.pyplot")):
                pyplot.show()  # each function starts a plot of its own
            given = {own: arguments[name] for own, name in parameters.items()}
            result = call(arguments[f"function {place}"], **given)
            if figure_of(result) is not None:
                plot = result
            elif shows_result and result is not None and not inspect.ismodule(result):
                call(display, result)
        return plot

    def _plain(self, call: Callable[..., Any], name: str, value: Any) -> Any:
        """A widget's decimals are Python's, which print and round otherwise than NumPy's."""
        return value if getattr(self._controls[name], "whole", True) else call(float, value)

    def _in_order(self, call: Callable[..., Any], name: str, a: Any, b: Any) -> tuple[Any, ...]:
        control = self._controls[name]
        if isinstance(control, Select):
            return tuple(sorted((a, b), key=list(control.values).index))
        ends = call(min, a, b), call(max, a, b)
        return ends if control.values[0] < control.values[-1] else ends[::-1]


class WidgetFigure(Figure):
    may_be_blank = True  # a box may have to be ticked first

    def __init__(self, function: WidgetCall, controls: dict[str, Control], made_at: Location) -> None:
        super().__init__(function, controls)
        self.location = made_at
        self._through = function.through

    def draw(self, values: dict[str, Any], call: Callable[..., Any] | None = None) -> Any:
        return super().draw(values, call and functools.partial(self._through, call))
