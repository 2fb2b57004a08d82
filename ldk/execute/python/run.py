"""One job, from start to end: the deck's cells and figures, in order."""

import builtins
import os
import random
import sys
import warnings
from collections.abc import Callable
from html import escape
from typing import Any

from ldk.diagnostics import AuthorError, Location, calling_location
from ldk.execute.python.cells import Cells, located, location_of
from ldk.execute.python.display import Display, is_figure
from ldk.execute.python.figures import Figures
from ldk.execute.python.job import Job, Message, Output, Result, Step, empty_result
from ldk.execute.python.jupyter import kernel
from ldk.execute.python.jupyter.magics import without_magics
from ldk.execute.python.pools import explain_unpicklable_cells
from ldk.execute.python.recorder import Recorder
from ldk.execute.python.targets import Targets
from ldk.local_paths import without_local_paths


def run_job(job: Job, progress: Callable[[int], None]) -> Result:
    """Takes over the process: its folder, its modules and its standard output."""
    os.chdir(job["folder"])
    sys.path.insert(0, job["folder"])
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    os.environ["QUARTO_PROFILE"] = ",".join(job["profiles"])
    random.seed(0)  # its state is part of each figure's fingerprint
    explain_unpicklable_cells()
    kernel.install()
    return _Run(job, progress).result()


class _Run:
    def __init__(self, job: Job, progress: Callable[[int], None]) -> None:
        self._job = job
        self._progress = progress
        self._result = empty_result(job)
        self._step = job["steps"][0]
        self._recorder = Recorder(job["folder"], {step["file"] for step in job["steps"]})
        self._cells = Cells(job["steps"], lambda value: self._display.show(value))
        self._targets = Targets(job["folder"], self._cells.namespace, self._recorder)
        self._display = Display(
            lambda figure: self._figures.place(figure, {}, location_of(self._step)), self._warn
        )
        self._figures: Figures = Figures(job, self._recorder, self._cells.history, self._display)
        sys.stdout = Display.current = self._display
        vars(builtins)["display"] = self._display.show
        warnings.showwarning = self._show_warning
        warnings.filterwarnings("ignore", message=".*is non-interactive, and thus cannot be shown")
        self._recorder.install()

    def result(self) -> Result:
        steps, result = self._job["steps"], self._result
        postponed = []
        for number, step in enumerate(steps):
            if step["kind"] == "figure" and not self._targets.is_defined(step["text"]):
                postponed.append(number)
            elif step["kind"] != "set":
                self._take(number)
        for number in postponed:
            if steps[number]["text"] not in self._cells.unbound:
                self._take(number)
        self._figures.finish()
        for number, step in enumerate(steps):
            if step["kind"] == "set":
                result["settings"][str(number)] = self._settings(step)
        result["errors"] += [_message(error.location, error.message) for error in self._figures.errors]
        self._cells.namespace.clear()  # closes the files that cells left open
        result["figures"] = self._figures.drawn
        data, code, result["libraries"] = self._recorder.findings()
        result["inputs"] = self._figures.inputs | code | data
        return result

    def _take(self, number: int) -> None:
        self._progress(number)
        step = self._step = self._job["steps"][number]
        try:
            outputs = self._place(step) if step["kind"] == "figure" else self._execute(step)
        except BaseException as error:
            self._display.begin({}, shown=False)
            self._display.end()
            if not self._cells.follows_from_failure(error):
                mistake = located(error, location_of(step))
                self._result["errors"].append(_message(mistake.location, mistake.message))
            return
        for output in outputs:
            output["content"] = without_local_paths(output["content"], self._job["folder"])
        self._result["outputs"][number] = outputs

    def _place(self, step: Step) -> list[Output]:
        figure, part = self._targets.find(step["text"], location_of(step))
        output = self._figures.place(figure, step["options"], location_of(step))
        if part:
            output["part"] = part
        return [output]

    def _execute(self, step: Step) -> list[Output]:
        if step["kind"] == "inline":
            value, _ = self._cells.run(step)
            return [Output(kind="html", content=escape(str(value)))]
        plain = without_magics(step["text"])
        skipped = f"this {'line' if plain.source else 'cell'} is for IPython, so it was skipped"
        for line in plain.skipped:
            self._warn(Location(step["file"], step["line"] + line), skipped)
        self._display.begin(step["options"], step["shown"] and not plain.is_captured)
        try:
            value, is_definition = self._cells.run(step)
            if is_figure(value) or not is_definition:
                self._display.show(value)
        except Exception as error:
            if step["options"].get("error") is not True:
                raise
            self._display.write(located(error, location_of(step)).message)
        return self._display.end()

    def _settings(self, step: Step) -> dict[str, dict[str, str] | str]:
        """Which figure is on the step's slide is not known here, so answer for each of that name."""
        from ldk.live.placing import input_values  # a deck without figures loads no NumPy

        settings: dict[str, dict[str, str] | str] = {}
        for key, figure in self._figures.placed.items():
            if figure.name == step["text"]:
                try:
                    inputs = input_values(figure, step["options"], location_of(step))
                    settings[key] = {name: inputs[name] for name in step["options"]}
                except AuthorError as error:
                    settings[key] = error.message
        return settings

    def _show_warning(self, message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        """To the author's terminal, never to the page."""
        if self._step["options"].get("warning") is not False:
            self._warn(calling_location(location_of(self._step)), f"{category.__name__}: {message}")

    def _warn(self, location: Location, text: str) -> None:
        self._result["warnings"].append(_message(location, text))


def _message(location: Location, text: str) -> Message:
    return Message(file=location.file, line=location.line, text=text)
