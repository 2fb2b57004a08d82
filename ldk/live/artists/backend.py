"""The backend while a figure is called. As in a notebook, `plt.show()` finishes the open plots."""

import contextlib
import copy
import functools
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

import matplotlib
import numpy as np
from matplotlib import pyplot
from matplotlib._pylab_helpers import Gcf
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase, FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

# A wrapper gets the real method, and then the method's arguments.
Wrappers = dict[tuple[type, str], Callable[..., Any]]

_show: ContextVar[Callable[[Figure], None]] = ContextVar("show")


class _Manager(FigureManagerBase):
    def show(self) -> None:
        _show.get()(self.canvas.figure)

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        for _, manager in sorted(Gcf.figs.items()):
            _show.get()(manager.canvas.figure)
        Gcf.figs.clear()


class FigureCanvas(FigureCanvasAgg):
    manager_class = _Manager

    def start_event_loop(self, timeout: float = 0) -> None:
        """So `plt.pause` does not wait."""


@contextlib.contextmanager
def wrapped(wrappers: Wrappers) -> Iterator[None]:
    def method(wrapper: Callable[..., Any], real: Any) -> Any:
        return functools.wraps(real)(lambda *args, **kwargs: wrapper(real, *args, **kwargs))

    # Another release of matplotlib may lack a private one.
    reals = {(cls, name): getattr(cls, name) for cls, name in wrappers if hasattr(cls, name)}
    own = {(cls, name): vars(cls)[name] for cls, name in reals if name in vars(cls)}
    try:
        for (cls, name), real in reals.items():
            setattr(cls, name, method(wrappers[cls, name], real))
        yield
    finally:
        for cls, name in reals:
            setattr(cls, name, own[cls, name]) if (cls, name) in own else delattr(cls, name)


def _outline_of(collection: Any) -> list[bytes]:
    return [path.vertices.tobytes() for path in collection.get_paths()]


def _keeping_arguments(real: Any, axes: Axes, *args: Any, **kwargs: Any) -> Any:
    """These artists keep only outlines, whose number of points would move with a slider."""
    artist = real(axes, *args, **kwargs)
    # The author may go on to change an array, or the artist.
    copied = {
        name: copy.copy(value) if isinstance(value, np.ndarray) else value for name, value in kwargs.items()
    }
    artist.ldk_call = real.__name__, [copy.copy(arg) for arg in args], copied
    artist.ldk_outline = _outline_of(artist)
    return artist


def _later(real: Any, figure: Any, *args: Any, **kwargs: Any) -> None:
    """It takes longer than all the rest, and only matplotlib's own drawing has a use for it."""
    figure.ldk_layout = functools.partial(real, figure, *args, **kwargs)


def _moving_no_limit(real: Any, axes: Axes, a: Any) -> Any:
    a.ldk_moves_no_limit = True
    return real(axes, a)


def _bar_limits(real: Any, axes: Axes, patch: Any) -> None:
    """matplotlib looks for the bends of each bar's sides, which is half the time of a histogram."""
    if type(patch) is Rectangle and not patch.get_angle() and patch.get_data_transform() is axes.transData:
        corners = patch.get_bbox().get_points()
        if np.isfinite(corners).all() and (corners[0] != corners[1]).any():
            axes.update_datalim(corners)
            return
    real(axes, patch)


_WRAPPERS: Wrappers = {
    (Axes, "_update_patch_limits"): _bar_limits,
    (Axes, "add_artist"): _moving_no_limit,
    **{(Axes, name): _keeping_arguments for name in ("contour", "contourf", "fill_between", "fill_betweenx")},
    (FigureCanvasBase, "draw_idle"): lambda *_, **__: None,
    (Figure, "tight_layout"): _later,
}


@contextlib.contextmanager
def _noting_changes(changed: dict[Figure, None]) -> Iterator[None]:
    """Of figures that were made earlier. A change to any artist marks its figure as stale."""
    made, stale = set[int](), Figure.stale

    def make(real: Any, figure: Figure, *args: Any, **kwargs: Any) -> None:
        made.add(id(figure))
        real(figure, *args, **kwargs)

    def mark(figure: Figure, value: bool) -> None:
        stale.fset(figure, value)
        if value and id(figure) not in made:
            changed[figure] = None

    Figure.stale = property(stale.fget, mark)
    try:
        with wrapped({(Figure, "__init__"): make}):
            yield
    finally:
        Figure.stale = stale


@contextlib.contextmanager
def recording(show: Callable[[Figure], None], changed: dict[Figure, None]) -> Iterator[None]:
    """pyplot starts with no open plot. Afterwards it gets its own back, less those that are now live."""
    backend, others, token = matplotlib.get_backend(), Gcf.figs, _show.set(show)
    Gcf.figs = OrderedDict()
    try:
        pyplot.switch_backend(f"module://{__name__}")
        with wrapped(_WRAPPERS), _noting_changes(changed):
            yield
    finally:
        _show.reset(token)
        Gcf.figs = OrderedDict(item for item in others.items() if item[1].canvas.figure not in changed)
        pyplot.switch_backend(backend)


def call_behind(artist: Any) -> tuple[str, list[Any], dict[str, Any]] | None:
    """The method that made an area or contours, and its arguments, if they still describe it."""
    call = getattr(artist, "ldk_call", None)
    return (
        call if call and call[2].get("data") is None and artist.ldk_outline == _outline_of(artist) else None
    )
