"""What a slide shows in place of a cell's widgets: live figures, or else the default picture."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import ipywidgets as widgets
from IPython.display import HTML, Image, Markdown
from traitlets.utils.bunch import Bunch

from ldk.diagnostics import AuthorError, Location
from ldk.execute.python.jupyter import wiring
from ldk.execute.python.jupyter.kernel import Screen
from ldk.live.artists.plots import figure_of
from ldk.live.controls import Control
from ldk.live.fingerprint import Reads
from ldk.live.notebook.widget_controls import controls_of, has_stops
from ldk.live.notebook.widget_figure import Use, WidgetCall, WidgetFigure

_TEXTS = (widgets.Label, widgets.HTML, widgets.HTMLMath)
_UNSEEN = (widgets.Button, widgets.IntProgress, widgets.FloatProgress)
_STILL = "so the slide shows the default picture"


def _leaves(widget: Any) -> Iterator[Any]:
    if isinstance(widget, widgets.Box):
        for child in widget.children:
            yield from _leaves(child)
    else:
        yield widget


def _twins(widget: Any) -> list[Any]:
    return wiring.twins.get(widget, [widget])


class _WidgetReads(Reads):
    def __init__(self, driven: wiring.Driven) -> None:
        self.widgets: list[Any] = []
        self.plots: list[Any] = []
        super().__init__([driven.function, *(widget.value for widget in driven.arguments.values())])

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, widgets.Widget):
            self.widgets.append(value)
        elif not isinstance(value, type | list | tuple) and (plot := figure_of(value)) is not None:
            self.plots.append(plot)
            return tuple, ()
        return super().reducer_override(value)

    def mentions(self, name: str) -> bool:
        return any(name in code.co_names for code in self.codes)


def _widgets_of(output: Any) -> set[Any]:
    return {twin for widget in wiring.driven[output].arguments.values() for twin in _twins(widget)}


def _can_share(driven: wiring.Driven) -> bool:
    """In one figure, `clear_output` would take away what another function has printed."""
    return bool(driven.arguments) and not _WidgetReads(driven).mentions("clear_output")


class WidgetView:
    """Made when a cell ends, since a widget may be wired up or filled after it is displayed."""

    def __init__(self, displayed: list[Any], screen: Screen) -> None:
        self._screen = screen
        self._done: set[Any] = set()
        self._live: dict[Any, bool] = {}
        self._leaves = [leaf for widget in displayed for leaf in _leaves(widget)]
        self._arguments = {
            twin
            for driven in wiring.driven.values()
            for widget in driven.arguments.values()
            for twin in _twins(widget)
        }
        self._labels = {
            widget: label
            for label, widget in zip(self._leaves, self._leaves[1:], strict=False)
            if isinstance(label, widgets.Label) and widget in self._arguments and not widget.description
        }
        self._fill_outputs()

    def show(self, widget: Any) -> None:
        for leaf in _leaves(widget):
            if leaf not in self._done and leaf not in self._arguments and leaf not in self._labels.values():
                self._done.add(leaf)
                self._show_leaf(leaf)

    def _fill_outputs(self) -> None:
        """A callback draws nothing until its widget moves, so it is told of the value that it starts at."""
        for leaf in self._leaves:
            outputs = [each for each in self._leaves if isinstance(each, widgets.Output)]
            if all(wiring.captured[output] for output in outputs) or not hasattr(leaf, "value"):
                continue
            change = Bunch(name="value", old=leaf.value, new=leaf.value, owner=leaf, type="change")
            for callback in wiring.callbacks[leaf]:
                if callback.function:
                    with suppress(Exception), self._screen.diverted([]):
                        callback.function(change)

    def _show_leaf(self, widget: Any) -> None:
        screen = self._screen
        if widget in wiring.driven:
            self._show_driven(widget)
        elif isinstance(widget, widgets.Output):
            screen.replay(wiring.captured[widget])
        elif isinstance(widget, _TEXTS):
            screen.show((HTML if isinstance(widget, widgets.HTML) else Markdown)(widget.value or " "))
        elif isinstance(widget, widgets.Image) and widget.format in ("png", "jpeg", "jpg"):
            screen.show(Image(bytes(widget.value)))  # type: ignore[no-untyped-call]
        elif not self._reports_callbacks(widget) and not isinstance(widget, _UNSEEN):
            screen.warn(
                wiring.made_at[widget],
                f"this {type(widget).__name__} needs a running notebook, so it is left out; "
                "to make a control of it, give it to interact or interactive_output",
            )

    def _reports_callbacks(self, widget: Any) -> bool:
        callbacks = [callback for twin in _twins(widget) for callback in wiring.callbacks[twin]]
        for callback in callbacks:
            advice = "for live controls, draw with interact or interactive_output alone"
            self._screen.warn(callback.location, f"a callback cannot be precomputed, {_STILL}; {advice}")
        return bool(callbacks)

    def _is_live(self, output: Any) -> bool:
        """Reports why not, the first time that it is asked."""
        if output not in self._live:
            driven = wiring.driven[output]
            if driven.owner and driven.owner.manual:
                driven.owner.update()
            observed = [self._reports_callbacks(widget) for widget in driven.arguments.values()]
            is_still = any(observed) or self._reports_widget_use(driven, wiring.captured[output])
            self._live[output] = not is_still
        return self._live[output]

    def _sharing(self, output: Any) -> list[Any]:
        """The outputs of one figure: this, and the others of the cell that follow the same controls.

        One of them has all their widgets, so that together they have no more states than it has alone.
        """
        waiting = [each for each in dict.fromkeys(self._leaves) if each is output or each not in self._done]
        waiting = [each for each in waiting if each in wiring.driven]
        others = [each for each in waiting if len(waiting) > 1 and _can_share(wiring.driven[each])]
        for main in sorted(others, key=lambda each: -len(_widgets_of(each))):
            group = [
                each
                for each in others
                if (each is main or not wiring.driven[each].owner) and _widgets_of(each) <= _widgets_of(main)
            ]
            if output in group and all(map(self._is_live, group)):
                return group
        return [output]

    def _show_driven(self, output: Any) -> None:
        group = self._sharing(output)
        main = wiring.driven[max(group, key=lambda each: len(_widgets_of(each)))]
        controls, sources = self._all_controls(main) if self._is_live(output) else ({}, {})
        if not controls:
            self._screen.replay(wiring.captured[output])
            return
        self._done.update(group)
        names = {twin: name for name, widget in main.arguments.items() for twin in _twins(widget)}
        uses, plots_later = [], False
        for each in group:
            driven = wiring.driven[each]
            parameters = {own: names[widget] for own, widget in driven.arguments.items()}
            uses.append(Use(driven.function, parameters, bool(driven.owner and driven.owner.auto_display)))
            # As under `%matplotlib widget`, it may update a plot in place of making one.
            if not any(map(figure_of, wiring.captured[each])):
                reads = _WidgetReads(driven)
                plots_later |= reads.mentions("plt")
                for plot in reads.plots:
                    self._screen.withdraw(plot)
        fixed = {name: widget.value for name, widget in main.arguments.items() if name not in sources}
        figure = WidgetFigure(
            WidgetCall(main.function, sources, controls, fixed, uses), controls, main.location
        )
        figure.plots_later = plots_later
        self._screen.show(figure)

    def _reports_widget_use(self, driven: wiring.Driven, shown: list[Any]) -> bool:
        """A function that makes widgets, reads its own or writes to a label cannot be precomputed."""
        reads = _WidgetReads(driven)
        holds_one = any(
            each in driven.arguments.values() or isinstance(each, _TEXTS) for each in reads.widgets
        )
        if any(isinstance(item, widgets.Widget) for item in shown) or (holds_one and reads.mentions("value")):
            advice = "for live controls, use its parameters alone, and print or display its results"
            self._screen.warn(driven.location, f"this function uses a widget itself, {_STILL}; {advice}")
            return True
        return False

    def _all_controls(self, driven: wiring.Driven) -> tuple[dict[str, Control], dict[str, list[str]]]:
        """With the names of those that each moving parameter follows. Linked widgets share theirs."""
        controls: dict[str, Control] = {}
        names: dict[Any, list[str]] = {}
        for parameter, widget in driven.arguments.items():
            if widget not in names:
                made = self._controls(parameter, widget, driven.location)
                controls |= made
                names |= {twin: list(made) for twin in _twins(widget)}
        return controls, {name: names[widget] for name, widget in driven.arguments.items() if names[widget]}

    def _controls(self, name: str, given: Any, where: Location) -> dict[str, Control]:
        twins = _twins(given)
        # Of linked widgets, the slider sets the stops rather than its Play button or its number box.
        movable = sorted(filter(has_stops, twins), key=lambda each: "Slider" not in type(each).__name__)
        if not movable:
            if not isinstance(given, widgets.fixed):
                self._screen.warn(
                    wiring.made_at.get(given, where),
                    f"the {type(given).__name__} for {name} cannot be precomputed, so it stays at its "
                    "default; to make it live, give it a list of options or a slider",
                )
            return {}
        widget = movable[0]
        label = self._labels[widget].value if widget in self._labels else widget.description
        play = any(isinstance(twin, widgets.Play) for twin in twins)
        try:
            made = controls_of(widget, label or name, play)
        except ValueError as error:
            raise AuthorError(wiring.made_at[widget], f"{name}: {error}") from None
        return dict(zip([f"{name}_from", f"{name}_to"] if len(made) == 2 else [name], made, strict=False))
