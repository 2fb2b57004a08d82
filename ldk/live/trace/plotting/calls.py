"""Which calls may be given placeholders, and what the author may do while matplotlib holds some."""

import sys
from typing import Any

import numpy as np

from ldk.live.artists import plots
from ldk.live.artists.placeholders import Placeholders, Unread, actual, actual_shares, actual_text, in_use
from ldk.live.fingerprint import is_author_class
from ldk.live.graph.nodes import Operand
from ldk.live.trace.callable_kinds import describe
from ldk.live.trace.lifting import (
    ListStandIn,
    current_form,
    holds_traced,
    operands_within,
    refuse_all,
    traced_within,
)
from ldk.live.trace.numpy.frames import Frame
from ldk.live.trace.numpy.masked import MOVING_LENGTH, Selection, aligned
from ldk.live.trace.numpy.series import Column
from ldk.live.trace.numpy.text import format_builtin
from ldk.live.trace.rules import rule_of
from ldk.live.trace.session import current, hazard
from ldk.live.trace.stand_in import Recorded, Traced, TracedMethod, operand_of
from ldk.plot.marks.mark import MOST_DRAWN_APART
from ldk.plot.values import candidates


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These take arrays of a moving length too, since they draw nothing for an item at NaN.
_OF_SERIES = _names(
    "plot semilogx semilogy loglog scatter step stem bar barh hist errorbar fill_between fill_betweenx "
    "vlines hlines"
)
_OF_NUMBERS = _OF_SERIES | _names(
    "fill stairs axvline axhline axvspan axhspan arrow quiver imshow matshow pcolormesh contour contourf "
    "Circle Ellipse Arc Wedge Rectangle Polygon FancyArrowPatch Line2D "
    "xlim ylim axis set_xlim set_ylim set axline set_data set_xdata set_ydata"
)
# Where text is among the positional arguments. The others are numbers.
_TEXT_PLACES = {"text": (2,), "figtext": (2,), "legend": (0, 1), "bar_label": (1,)} | dict.fromkeys(
    _names("annotate title suptitle xlabel ylabel set_title set_xlabel set_ylabel set_label set_text"), (0,)
)
_TEXT_OPTIONS = _names("label labels title s text xlabel ylabel")
_NUMBER_OPTIONS = _names(
    "x y x1 x2 y1 y2 dx dy xy xytext xmin xmax ymin ymax left right bottom top xlim ylim width height radius "
    "angle theta1 theta2 center r posA posB s c vmin vmax levels extent where xerr yerr bins range "
    "scale slope lw linewidth ms markersize"
)
_COLOR_OPTIONS = _names(
    "alpha c color colors facecolor facecolors fc edgecolor edgecolors ec ecolor markerfacecolor mfc "
    "markeredgecolor mec"
)
_OF_COLORS = (_OF_NUMBERS | _names("text annotate title set_title")) - _names(
    "imshow matshow pcolormesh contour contourf set"
)
# Neither these nor the setters put the numbers that an artist holds to any use.
_HARMLESS = _names(
    "figure subplot subplots add_subplot gca gcf sca twinx grid colorbar show close clf cla clear "
    "tight_layout subplots_adjust add_patch add_artist add_line xscale yscale margins autoscale tick_params "
    "minorticks_on minorticks_off ticklabel_format locator_params invert_xaxis invert_yaxis xticks yticks "
    "box get_cmap get_color get_legend_handles_labels get_xlim get_ylim get_x get_y get_width "
    "get_height draw_idle label_outer despine use rc update values items relim "
    "autoscale_view add_gridspec subplot2grid subplot_mosaic get_figure get_xaxis get_yaxis "
    "get_xaxis_transform get_yaxis_transform flush_events autofmt_xdate"
)
_HARMLESS_ATTRIBUTES = _names(
    "xaxis yaxis spines transAxes transData figure axes ax canvas label patch title containers N colors"
)
_HARMLESS_PACKAGES = {*sys.stdlib_module_names, *_names("numpy scipy pandas ldk IPython ipywidgets"), ""}
_PANDAS_KINDS = ("line", "scatter", "bar", "barh")
_OTHER_KINDS = ("area", "box", "density", "hexbin", "hist", "kde", "pie")
_MATPLOTLIB = ("matplotlib", "mpl_toolkits")


class _Sealed(Recorded):
    """A result that would betray the placeholders for `sources`. Any use of it sweeps."""

    __slots__ = ("sources",)

    def __init__(self, sources: Any) -> None:
        self.sources = sources

    def operands(self) -> tuple[Operand, ...]:
        return tuple(operands_within(self.sources))

    def __getitem__(self, index: Any) -> Any:
        self.refuse("this reads back from a plot")


def _module_of(function: Any) -> str:
    module = getattr(function, "__module__", None)
    return module if isinstance(module, str) else ""


def concerns_plots(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    """Whether a call is matplotlib's, or could look at the placeholders in its artists."""
    module = _module_of(function)
    if not in_use.get():
        return module.startswith(_MATPLOTLIB) and holds_traced(args, kwargs)
    if isinstance(function, type) and is_author_class(function):
        return False
    if any(function is reader for reader in (getattr, str, repr, format)):
        return any(str(type(arg).__module__).startswith(_MATPLOTLIB) for arg in args)
    return module.startswith("pandas.plotting") or module.partition(".")[0] not in _HARMLESS_PACKAGES


def check_attribute(owner: Any, name: str) -> None:
    if not (placeholders := in_use.get()) or not str(type(owner).__module__).startswith(_MATPLOTLIB):
        return
    is_method = name.startswith("set_") or callable(getattr(type(owner), name, None))
    if not is_method and name not in _HARMLESS_ATTRIBUTES:
        placeholders.refuse(f".{name} reads back from a plot")


def _placeholders() -> Placeholders:
    placeholders = in_use.get()
    if not placeholders:
        from ldk.live.artists.backend import wrapped
        from ldk.live.trace.plotting import labels, limits, methods

        plots.current.get().exits.enter_context(wrapped(labels.RULES | limits.RULES | methods.RULES))
        placeholders.formatted_ticks = labels.formatted_ticks
        placeholders.refuse = lambda reason: refuse_all(reason, placeholders.values, placeholders.pieces)
    return placeholders


def _channels(names: Any) -> Any:
    """Red, green, blue and alpha for each of some traced names of colours."""
    colors, found = sys.modules["matplotlib.colors"], np.zeros((*names.shape, 4))
    for name in candidates(names):
        if name == "none" or not colors.is_color_like(name):
            names.refuse("this needs a real colour")
        found = np.where(np.expand_dims(names == name, -1), colors.to_rgba(name), found)
    return found


def _hidden(value: Any, kind: str | None, reason: str) -> Any:
    """An argument with placeholders in it. `kind` is "text", "numbers", "colors" or None."""
    value = current_form(value)
    if not holds_traced(value):
        return value
    if kind and type(value) in (list, tuple):
        return type(value)(_hidden(item, kind, reason) for item in value)
    if kind == "text" and type(value) is Traced and not value.shape:
        return _placeholders().for_text(format_builtin(value, "", "s"))
    if kind == "colors" and type(value) is Traced:
        shares = _placeholders().for_shares(_channels(value) if value.dtype.kind == "U" else value)
        return tuple(shares) if shares.ndim == 1 and value.dtype.kind == "U" else shares
    if kind == "numbers" and type(value) is Column:
        return sys.modules["pandas"].Series(_hidden(value.values, kind, reason), value.index)
    if kind == "numbers" and type(value) is Traced and value.dtype.kind != "U":
        return _placeholders().for_numbers(value)
    refuse_all(reason, value)


def _padded(name: str, given: dict[Any, Any]) -> tuple[dict[Any, Any], Selection | None]:
    """The arguments at one fixed length, and a selection that tells their real one."""
    given = {key: value.array() if isinstance(value, ListStandIn) else value for key, value in given.items()}
    columns = {key: value for key, value in given.items() if type(value) is Selection}
    if not columns or name not in _OF_SERIES:
        return given, None
    if name != "hist" and any(
        np.size(given[key]) > 1 for key in given if type(key) is int and key not in columns
    ):
        refuse_all(MOVING_LENGTH, columns)
    columns = dict(zip(columns, aligned(*columns.values()), strict=True))
    model = next(iter(columns.values()))
    if any(column.dtype.kind == "U" for column in columns.values()) or (name == "hist" and 0 not in columns):
        refuse_all(MOVING_LENGTH, columns)
    if name in ("bar", "barh") and "label" in given:
        hazard(operand_of(model.size == 0), "a legend has no colour for bars of which there are none")
    padded = {key: column.padded() for key, column in columns.items()}
    if name in ("plot", "semilogx", "semilogy", "loglog") and 1 not in columns:
        places = np.arange(len(model.full))
        rest = {key + 1 if type(key) is int else key: value for key, value in (given | padded).items()}
        return {0: np.where(places < model.size, places, np.nan)} | rest, model
    # Very many dots are written differently.
    has_dots = name == "scatter" or any(type(given[key]) is str for key in given if key in (2, "marker"))
    if has_dots and len(model.full) > MOST_DRAWN_APART and model.size <= MOST_DRAWN_APART:
        padded = {key: column[:MOST_DRAWN_APART] for key, column in padded.items()}
    return given | padded, model


def _kind(name: str, key: int | str, value: Any) -> str | None:
    if key in _COLOR_OPTIONS and name in _OF_COLORS:
        is_mapped = (name, key) == ("scatter", "c") and not all(
            item.dtype.kind == "U" for item in traced_within(value)
        )
        return "numbers" if is_mapped else "colors"
    if name not in _OF_NUMBERS and name not in _TEXT_PLACES:
        return None
    if isinstance(key, int):
        return "text" if key in _TEXT_PLACES.get(name, ()) else "numbers"
    if key in _TEXT_OPTIONS and (key != "s" or name.endswith("text")):
        return "text"
    return "numbers" if key in _NUMBER_OPTIONS and name != "legend" else None


def _revealed(result: Any) -> Any:
    if type(result) in (list, tuple):
        return type(result)(map(_revealed, result))
    if isinstance(result, float) or (type(result) is np.ndarray and result.dtype.kind == "f"):
        return _guarded(actual, [result], {})
    return actual_text(result) if type(result) is str else result


def _is_harmless(function: Any, name: str) -> bool:
    if not _module_of(function).startswith((*_MATPLOTLIB, "seaborn")):
        return False
    is_own = _module_of(function).startswith(_MATPLOTLIB)
    is_known = name in _OF_NUMBERS or name in _TEXT_PLACES or name.startswith("set_")
    is_maker = isinstance(function, type) or _module_of(function) in (
        "matplotlib.colors",
        "matplotlib.spines",
    )
    return name in _HARMLESS or (is_own and (is_known or is_maker))


def call_plotting(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    name, owner = getattr(function, "__name__", ""), getattr(function, "__self__", None)
    if name in ("draw", "pause") and _module_of(function).startswith(_MATPLOTLIB):
        return None  # it would only put placeholders on a canvas that nobody sees
    reason = f"{describe(function)} needs real values"
    is_flat = getattr(owner, "name", "rectilinear") == "rectilinear" and plots.current.get().is_recording
    if not is_flat or not _is_harmless(function, name):
        if placeholders := in_use.get():
            refuse_all(reason, args, kwargs, placeholders.values, placeholders.pieces)
        refuse_all(reason, args, kwargs)
    given, selection = _padded(name, {**dict(enumerate(map(current_form, args))), **kwargs})
    given = {key: _hidden(value, _kind(name, key, value), reason) for key, value in given.items()}
    if name == "scatter" and _kind(name, "c", kwargs.get("c")) == "colors" and holds_traced(kwargs.get("c")):
        given["color"] = given.pop("c")  # four channels could pass for four values
    # The method may have gained a rule since it was looked up.
    method = function if owner is None else getattr(owner, name, function)
    result = _guarded(method, [given.pop(key) for key in list(given) if type(key) is int], given)
    if name == "get_color" and not isinstance(result, str):
        return tuple(actual_shares(result))
    if name in ("xticks", "yticks"):
        return _Sealed([in_use.get().values, in_use.get().pieces])
    if selection is not None and name in ("bar", "barh"):
        return _Sealed(selection)
    return _revealed(result)


def _guarded(function: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    try:
        return function(*args, **kwargs)
    except Unread as error:
        in_use.get().refuse(f"the plot has {error}")
    except Exception:
        # Its message may quote a placeholder. If it is the author's error, a plain call will raise it.
        in_use.get().refuse(f"{describe(function)} needs real values here")


@rule_of("plot")
def _plot_of(table: Frame | Column) -> Any:
    """pandas' `.plot`, which works on a real frame of placeholders."""

    def plot(*args: Any, **kwargs: Any) -> Any:
        current().note_effect()
        reason = "this kind of pandas plot needs real values"
        adds_up = (
            kwargs.get("stacked") or kwargs.get("table") or kwargs.get("kind", "line") not in _PANDAS_KINDS
        )
        if adds_up or len(args) > 2 or not plots.current.get().is_recording:
            refuse_all(reason, table)
        if isinstance(table, Frame):
            columns = {name: _hidden(table[name], "numbers", reason) for name in table.columns}
            real = sys.modules["pandas"].DataFrame(columns).rename_axis(columns=table.columns.name)
        else:
            real = _hidden(table, "numbers", reason)
        options = {key: _hidden(value, _kind("set", key, value), reason) for key, value in kwargs.items()}
        if operands_within(args) or (kwargs.get("kind") in ("bar", "barh") and (args or "x" in kwargs)):
            refuse_all(reason, table, args)
        return _guarded(real.plot, args, options)

    method = TracedMethod(plot)
    vars(method).update({kind: TracedMethod(plot, kind=kind) for kind in (*_PANDAS_KINDS, *_OTHER_KINDS)})
    return method
