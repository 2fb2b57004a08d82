"""Notes how the author wires ipywidgets up: to functions, to callbacks and to each other."""

import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from types import SimpleNamespace
from typing import Any, NamedTuple

import ipywidgets as widgets
import traitlets
from ipywidgets.widgets import interaction, widget_link

from ldk.diagnostics import Location, calling_location, is_author_file
from ldk.execute.python.jupyter import kernel
from ldk.live.printout import display

_NOWHERE = Location("", 0)


class Driven(NamedTuple):
    """A function that fills an output widget whenever one of its arguments' widgets moves."""

    function: Callable[..., Any]
    arguments: dict[str, Any]
    location: Location
    owner: Any = None  # the `interactive`, if it is one


class Callback(NamedTuple):
    function: Callable[..., Any] | None  # None unless it observes the widget
    location: Location


driven: dict[Any, Driven] = {}
captured: dict[Any, list[Any]] = defaultdict(list)
callbacks: dict[Any, list[Callback]] = defaultdict(list)
made_at: dict[Any, Location] = {}
twins: dict[Any, list[Any]] = {}
"""The widgets whose values are linked to each one's, itself among them."""

_entered: list[tuple[ExitStack, bool]] = []  # with whether it was entered to call a driven function


def watch() -> None:
    _after(widgets.Widget, "__init__", _note_widget)
    _after(widgets.Widget, "observe", _note_observer)
    _after(widgets.Button, "on_click", _note_event)
    _after(widgets.Text, "on_submit", _note_event)
    _after(widgets.interactive, "__init__", _note_interactive)
    _after(widget_link.Link, "__init__", _note_link)
    _after(traitlets.link, "__init__", _note_link)
    _after(traitlets.directional_link, "__init__", _note_link)
    _after(interaction, "interactive_output", _note_output)
    widgets.interactive_output = widgets.widgets.interactive_output = interaction.interactive_output
    widgets.Output.__enter__, widgets.Output.__exit__ = _enter, _exit
    widgets.Output.append_stdout, widgets.Output.append_display_data = _append_text, _append
    widgets.Widget.__reduce_ex__ = _reduced


def _after(owner: Any, name: str, note: Callable[..., None]) -> None:
    """`note` is given the result, then the arguments."""
    original = getattr(owner, name)

    @wraps(original)
    def noting(*args: Any, **kwargs: Any) -> Any:
        result = original(*args, **kwargs)
        note(result, *args, **kwargs)
        return result

    setattr(owner, name, noting)


def _note_widget(_: None, widget: Any, /, *args: Any, **kwargs: Any) -> None:
    made_at[widget] = calling_location(_NOWHERE)


def _note_observer(_: None, widget: Any, /, handler: Any, *args: Any, **kwargs: Any) -> None:
    if is_author_file(sys._getframe(2).f_code.co_filename):
        callbacks[widget].append(Callback(handler, calling_location(_NOWHERE)))


def _note_event(_: None, widget: Any, /, *args: Any, **kwargs: Any) -> None:
    if is_author_file(sys._getframe(2).f_code.co_filename):
        callbacks[widget].append(Callback(None, calling_location(_NOWHERE)))


def _note_interactive(_: None, box: Any, /, *args: Any, **kwargs: Any) -> None:
    arguments = {widget._kwarg: widget for widget in box.kwargs_widgets}
    driven[box.out] = Driven(box.f, arguments, calling_location(_NOWHERE), box)


def _note_output(output: Any, f: Callable[..., Any], controls: dict[str, Any]) -> None:
    driven[output] = Driven(f, dict(controls), calling_location(_NOWHERE))


def _note_link(_: None, link: Any, /, source: Any, target: Any, transform: Any = None, **kwargs: Any) -> None:
    (first, read), (second, written) = source, target
    if read == written and read in ("value", "index") and transform is None:
        group = list(dict.fromkeys([*twins.get(first, [first]), *twins.get(second, [second])]))
        twins.update(dict.fromkeys(group, group))
    else:
        callbacks[first].append(Callback(None, calling_location(_NOWHERE)))


def _enter(output: Any) -> None:
    """All that a driven function shows belongs to its figure, whichever output it names."""
    stack, is_driving = ExitStack(), sys._getframe(1).f_globals is vars(interaction)
    if isinstance(sys.stdout, kernel.Screen) and (is_driving or not any(each for _, each in _entered)):
        stack.enter_context(sys.stdout.diverted(captured[output]))
    _entered.append((stack, is_driving))


def _exit(output: Any, *error: Any) -> bool:
    return bool(_entered.pop()[0].__exit__(*error))


def _append(output: Any, display_object: Any) -> None:
    with output:
        display(display_object)


def _append_text(output: Any, text: str) -> None:
    with output:
        print(text, end="")


def _reduced(widget: Any, protocol: int) -> tuple[Any, ...]:
    """A figure may hold a widget. Its value is all that a fingerprint or a worker needs of it."""
    if isinstance(widget, widgets.Output):
        return widgets.Output, ()
    return SimpleNamespace, (), {"value": getattr(widget, "value", None)}
