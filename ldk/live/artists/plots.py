"""The plots of one call of a figure. This file loads without matplotlib."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any

import numpy as np

from ldk.live.artists.placeholders import Placeholders, Unread, in_use
from ldk.live.graph.nodes import minding_ties
from ldk.plot import Chart

PLOT = "plot"
"""The name of the part that pyplot draws, where the figure returns other parts too."""
_GAP = 24


class Plots:
    def __init__(self) -> None:
        self.routes: dict[str, None] = {}
        """Why each plot was left to matplotlib to draw, or "" if it was read."""
        self.exits = contextlib.ExitStack()
        self.is_recording = "matplotlib" in sys.modules
        self.shown: list[Any] = []
        self.before_showing: Callable[[], None] = lambda: None
        self._changed: dict[Any, None] = {}
        self._taken: list[Any] = []

    @contextlib.contextmanager
    def entered(self) -> Iterator[None]:
        with self.exits:
            self.exits.callback(current.reset, current.set(self))
            if self.is_recording:
                from ldk.live.artists.backend import recording

                self.exits.callback(in_use.reset, in_use.set(Placeholders()))
                self.exits.enter_context(recording(self._show, self._changed))
            yield

    def _show(self, figure: Any) -> None:
        self.before_showing()
        self.shown.append(figure)

    def came_too_late(self) -> bool:
        """Whether the figure itself has just imported matplotlib, and so must be called again."""
        if self.is_recording or "matplotlib" not in sys.modules:
            return False
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        return True

    def chart_of(self, figure: Any) -> Chart:
        from ldk.live.artists.reader import read_figure
        from ldk.live.artists.renderer import draw_figure

        self._taken.append(figure)
        try:
            with minding_ties(False):
                chart, route = read_figure(figure), ""
        # Our maths is smaller than matplotlib's, and another release of it may keep an artist differently.
        except (Unread, ValueError, TypeError, AttributeError, LookupError) as error:
            route = str(error) if isinstance(error, Unread) else f"something unknown ({error})"
            if placeholders := in_use.get():
                placeholders.refuse(f"the plot has {route}")
            chart = draw_figure(figure)
        self.routes[route] = None
        return chart

    def added_to(self, result: Any, is_expected: bool) -> Any:
        """The figure's result, with one chart of all that pyplot has drawn and the result does not hold."""
        if not self.is_recording:
            return result
        sys.modules["matplotlib.pyplot"].show()
        parts = result.values() if isinstance(result, Mapping) else ()
        own, taken = figure_of(result), [*self._taken, *map(figure_of, parts)]
        found = dict.fromkeys([*self._changed, *self.shown, *filter(None, [own])])
        charts = [self.chart_of(each) for each in found if each is own or (each.axes and each not in taken)]
        if own or result is sys.modules["matplotlib.pyplot"]:
            result = None
        if not charts and not (is_expected and result is None):
            return result
        chart = charts[0] if len(charts) == 1 else _side_by_side(charts)
        if result is None:
            return chart
        return {PLOT: chart, **(result if isinstance(result, Mapping) else {"": result})}


current: ContextVar[Plots] = ContextVar("plots")


def figure_of(value: Any) -> Any:
    """The matplotlib figure that a value is or belongs to, such as axes or what `plot` returns, or None."""
    if "matplotlib.figure" not in sys.modules:
        return None
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = value.ravel().tolist()
    if isinstance(value, list | tuple):
        return next(filter(None, map(figure_of, value[:4])), None)
    is_artist = isinstance(value, sys.modules["matplotlib.artist"].Artist)
    if not is_artist and not str(type(value).__module__).startswith("seaborn.axisgrid"):
        return None
    return value.figure and value.figure.figure


def _side_by_side(charts: list[Chart]) -> Chart:
    """With none, an empty chart, for a state at which the function draws nothing."""
    whole = Chart(sum(chart.w + _GAP for chart in charts) or 800, max((c.h for c in charts), default=480))
    left = _GAP / 2
    for chart in charts:
        scene = chart.scene()
        scene.attrs |= {"x": left, "role": None, "aria-label": None}
        scene.children = [child for child in scene.children if child.tag != "title"]
        whole.add(scene)
        left += chart.w + _GAP
    return whole
