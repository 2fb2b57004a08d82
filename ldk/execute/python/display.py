"""Turns what a cell prints and returns into HTML."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from html import escape
from typing import TYPE_CHECKING, Any, ClassVar

from ldk.diagnostics import Location
from ldk.execute.python.job import Output
from ldk.execute.python.jupyter.protocol import rich_output
from ldk.execute.python.jupyter.web_charts import altair_output, plotly_output
from ldk.live.compiled import TERMINAL_CODES

if TYPE_CHECKING:
    from ldk.live.figure import Figure

LONGEST_PRINTOUT = 5_000_000

_STALE = object()  # after outputs which the next one replaces
_ADDRESS = re.compile(r" at 0x[0-9A-Fa-f]+(?=>)")


def is_instance(value: object, module: str, name: str) -> bool:
    """`isinstance`, without importing a library that the deck has not."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def is_figure(value: object) -> bool:
    return is_instance(value, "ldk.live.figure", "Figure")


class Display(io.TextIOBase):
    """Stands in for standard output, so that text and pictures keep their order."""

    encoding = "utf-8"
    current: ClassVar["Display | None"] = None  # the deck's; None in a process that its cells start

    def __init__(self, place: "Callable[[Figure], Output]", warn: Callable[[Location, str], None]) -> None:
        self._place = place
        self.warn = warn
        self._plots = 0
        self._spared: list[int] = []  # open plots that are not to be shown or closed
        self.begin({}, shown=False)

    def begin(self, options: dict[str, Any], shown: bool) -> None:
        self.options = options
        self._shown = shown
        self._outputs: list[Any] = []  # until the end, widgets and plots stand among them as they are
        self.is_diverted = False
        self._printed = io.StringIO()

    def end(self) -> list[Output]:
        self._end_printout()
        if displayed := list(filter(_is_widget, self._outputs)):
            from ldk.execute.python.jupyter.widget_view import WidgetView  # it imports ipywidgets

            self._widgets = WidgetView(displayed, self)
            kept, self._outputs = self._outputs, []
            self.replay(kept)
        self.show_plots()
        if style := sys.modules.get("ldk.execute.python.plot_style"):
            style.take_off()
        self._end_printout()
        outputs = [output for output in self._outputs if output is not _STALE]
        self.begin({}, shown=False)
        return outputs

    def write(self, text: str) -> int:
        if self._shown:
            if self._printed.tell() + len(text) > LONGEST_PRINTOUT:
                raise OverflowError(f"a cell may print {LONGEST_PRINTOUT:,} characters; print less")
            self._printed.write(text)
        return len(text)

    def reconfigure(self, **options: object) -> None:
        """Scripts call this to print in UTF-8, which is so already."""

    def clear(self, wait: bool = False) -> None:
        """With `wait`, all stays until there is something new to show."""
        self._end_printout()
        if not wait:
            self._outputs.clear()
        elif self._outputs and self._outputs[-1] is not _STALE:
            self._outputs.append(_STALE)

    def show(self, *values: Any) -> None:
        """Cells know this as `display`."""
        for value in values if self._shown else ():
            if is_instance(value, "matplotlib.figure", "Figure"):
                self._show_plot(value)
            elif _is_widget(value):
                self._add(value)
            elif callable(value) and _is_widget(getattr(value, "widget", None)):
                continue  # `interact` returns its function
            elif isinstance(value, list | tuple) and value and all(map(_is_chart_or_figure, value)):
                self.show(*value)
            elif value is not None and not _is_part_of_plot(value):
                self._add(self._output(value))

    def show_plots(self) -> None:
        plots = [sys.modules["matplotlib.pyplot"].figure(n) for n in _open_plots() if n not in self._spared]
        try:
            self.show(*plots)
        finally:
            for plot in plots:
                _close(plot)

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Drops what is printed, displayed or plotted meanwhile, even by compiled code."""
        before, descriptor = (self._shown, self._spared), os.dup(1)
        self._shown, self._spared = False, _open_plots()
        with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
            os.dup2(nowhere.fileno(), 1)
            try:
                yield
            finally:
                self.show_plots()
                self._shown, self._spared = before
                os.dup2(descriptor, 1)
                os.close(descriptor)

    @contextmanager
    def diverted(self, kept: list[Any]) -> Iterator[None]:
        """Keeps what is shown meanwhile, and any error, as an output widget does."""
        self._end_printout()
        before = self._outputs, self._shown, self.is_diverted, self._spared
        self._outputs, self._shown, self.is_diverted, self._spared = kept, True, True, _open_plots()
        try:
            yield
        except Exception as error:
            self._add(error)
        finally:
            self.show_plots()
            self._end_printout()
            self._outputs, self._shown, self.is_diverted, self._spared = before

    def withdraw(self, plot: Any) -> None:
        """A live figure shows it."""
        _close(plot)

    def replay(self, kept: list[Any]) -> None:
        for item in kept:
            if isinstance(item, Exception):
                raise item
            if isinstance(item, dict):
                self._add(item)
            elif _is_widget(item):
                self._widgets.show(item)
            elif item is not _STALE:
                self._show_plot(item)

    def _show_plot(self, plot: Any) -> None:
        from ldk.execute.python.plots import inline_svg

        if self.is_diverted:  # a live figure usually takes its place, so it is not drawn yet
            self._add(plot)
        else:
            self._plots += 1
            self._add(Output(kind="chart", content=inline_svg(plot, f"plot{self._plots}_", self.options)))
        _close(plot)

    def _output(self, value: Any) -> Output:
        if is_figure(value):
            return self._place(value)
        if is_instance(value, "ldk.plot", "Chart"):
            value.title = self.options.get("fig-alt") or value.title
            return Output(kind="chart", content=value.to_svg())
        if is_instance(value, "pandas", "DataFrame"):
            return _html(_table(value))
        description = str(self.options.get("fig-alt", ""))
        if is_instance(value, "plotly.basedatatypes", "BaseFigure"):
            return plotly_output(value, description)
        if is_instance(value, "altair", "TopLevelMixin"):
            self._plots += 1
            return altair_output(value, description, f"plot{self._plots}_")
        if output := rich_output(value, description):
            return output
        plain = value.item() if is_instance(value, "numpy", "generic") else value
        return self._text(_ADDRESS.sub("", repr(plain)))

    def _text(self, text: str) -> Output:
        # A progress bar rewrites its line; only the last version stays.
        lines = [line.rstrip("\r").rpartition("\r")[2] for line in TERMINAL_CODES.sub("", text).split("\n")]
        text = "\n".join(lines)
        if self.options.get("output") == "asis":
            return Output(kind="markdown", content=text)
        trimmed = text.strip("\n")
        return _html(f'<pre class="stdout">{escape(trimmed, quote=False)}</pre>')

    def _add(self, output: object) -> None:
        self._end_printout()
        self._append(output)

    def _append(self, output: object) -> None:
        if self._outputs and self._outputs[-1] is _STALE:
            self._outputs.clear()
        self._outputs.append(output)

    def _end_printout(self) -> None:
        printed, self._printed = self._printed.getvalue(), io.StringIO()
        if printed.strip():
            self._append(self._text(printed))


def _open_plots() -> list[int]:
    return sys.modules["matplotlib.pyplot"].get_fignums() if "matplotlib.pyplot" in sys.modules else []


def _close(plot: Any) -> None:
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close(plot)


def _html(content: str) -> Output:
    return Output(kind="html", content=content)


def _is_widget(value: object) -> bool:
    return is_instance(value, "ipywidgets", "Widget")


def _is_chart_or_figure(value: object) -> bool:
    return is_figure(value) or is_instance(value, "ldk.plot", "Chart")


def _is_part_of_plot(value: Any, depth: int = 3) -> bool:
    """What `plt.plot`, `ax.hist` or `sns.relplot` returns, which nobody wants to read."""
    if "matplotlib" not in sys.modules:
        return False
    if str(type(value).__module__).partition(".")[0] in ("matplotlib", "mpl_toolkits", "seaborn"):
        return not hasattr(value, "_repr_html_") and not hasattr(value, "_repr_png_")
    if isinstance(value, dict):
        value = list(value.values())
    elif is_instance(value, "numpy", "ndarray") and value.dtype == object:
        value = list(value.flat)
    is_sequence = isinstance(value, list | tuple)
    return bool(depth and is_sequence and any(_is_part_of_plot(item, depth - 1) for item in value[:5]))


def _table(frame: Any) -> str:
    option = sys.modules["pandas"].get_option
    too_long = len(frame) > (option("display.max_rows") or len(frame))
    rows = option("display.min_rows") or option("display.max_rows") if too_long else None
    # Outside a notebook the option is 0, for "as many as the terminal holds".
    columns = 20 if option("display.max_columns") == 0 else option("display.max_columns")
    html: str = frame.to_html(border=0, max_rows=rows, max_cols=columns, show_dimensions="truncate")
    # An empty heading cell is announced as a heading with no text.
    return re.sub(r">\s+<", "><", html).replace("<th></th>", "<td></td>")
