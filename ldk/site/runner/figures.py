"""Draws and compiles figures, side by side where possible, and only those that have changed.

A figure must be drawn with the variables as they are when it is placed, for a later cell may change them.
So each is done at once: in a fork, which keeps that moment while the cells go on, or else in this process.
"""

import json
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from importlib import import_module
from multiprocessing import connection
from typing import TYPE_CHECKING, NamedTuple

from ldk.errors import AuthorError, Location
from ldk.site.inputs import Inputs, digest, unchanged
from ldk.site.runner.cells import located
from ldk.site.runner.forks import may_fork, start_fork
from ldk.site.runner.job import COMPILER, Drawn, Job, Output, core_count, shareable
from ldk.site.runner.recorder import Recorder, library_states

if TYPE_CHECKING:
    from ldk.live.api import Compiled, Placed
    from ldk.live.figure import Figure


class _Task(NamedTuple):
    key: str
    placement: str
    location: Location


class _Work(NamedTuple):
    placed: "Placed | None" = None
    compiled: "Compiled | None" = None
    error: AuthorError | None = None
    reusable: bool = True
    inputs: Inputs = {}  # noqa: RUF012
    libraries: Inputs = {}  # noqa: RUF012


@contextmanager
def _silenced() -> Iterator[None]:
    """A figure is called thousands of times, here and by a sweep's processes, so its prints are dropped."""
    before = os.dup(1)
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        os.dup2(nowhere.fileno(), 1)
        try:
            yield
        finally:
            os.dup2(before, 1)
            os.close(before)


def _global_generators() -> bytes:
    from ldk.live import entropy

    return pickle.dumps(entropy.saved())


class Figures:
    def __init__(self, job: Job, recorder: Recorder) -> None:
        self.placed: dict[str, Figure] = {}
        self.drawn: dict[str, Drawn] = {}
        self.errors: list[AuthorError] = []
        self.inputs: Inputs = {}
        self.libraries: Inputs = {}
        self._job = job
        self._has_many_figures = sum(step["kind"] == "figure" for step in job["steps"]) > 2
        self._recorder = recorder
        self._done: dict[_Task, _Work] = {}
        self._running: dict[connection.Connection, _Task] = {}
        self._begun: set[tuple[str, str]] = set()

    def place(self, figure: "Figure", overrides: dict[str, str], location: Location) -> Output:
        task = _Task(self._key(figure), json.dumps(overrides, sort_keys=True), location)
        is_new = task.key not in self.placed
        self.placed[task.key] = figure
        if is_new and (earlier := self._still_valid(task.key)):
            self.drawn[task.key] = earlier | {"placements": {}}
        if task[:2] not in self._begun:
            self._begun.add(task[:2])
            reused = self._job["figures"][task.key]["placements"] if task.key in self.drawn else {}
            if task.placement in reused:
                self.drawn[task.key]["placements"][task.placement] = reused[task.placement]
            else:
                must_compile = is_new and task.key not in self.drawn
                self._start(task, lambda: self._draw(figure, overrides, location, must_compile))
        return Output(kind="figure", content=task.key, placement=task.placement)

    def finish(self) -> None:
        while self._running:
            self._collect()
        for task, work in self._done.items():
            self.inputs.update(work.inputs)
            if work.error:
                self.errors.append(work.error)
            if work.compiled:
                self.drawn[task.key] = Drawn(
                    compiled=work.compiled, placements={}, inputs={}, reusable=work.reusable
                )
            if work.placed and task.key in self.drawn:
                self.drawn[task.key]["placements"][task.placement] = work.placed
                self.drawn[task.key]["inputs"].update(work.inputs)
        for drawn in self.drawn.values():
            self.inputs.update(drawn["inputs"])

    def _key(self, figure: "Figure") -> str:
        with self._recorder.paused():
            fingerprint = figure.fingerprint()
        return digest(fingerprint, figure.name, self._job["budget"]) if fingerprint else os.urandom(16).hex()

    def _still_valid(self, key: str) -> Drawn | None:
        earlier = self._job["figures"].get(key)
        with self._recorder.paused():
            return earlier if earlier and earlier["reusable"] and unchanged(earlier["inputs"]) else None

    def _draw(
        self, figure: "Figure", overrides: dict[str, str], where: Location, must_compile: bool
    ) -> _Work:
        from ldk.live.api import Budget

        modules_before, generators_before = set(self._recorder.code), _global_generators()
        try:
            with _silenced():
                compiled = figure.compile(Budget(**self._job["budget"])) if must_compile else None
                work = _Work(figure.place(overrides, where), compiled)
        except (Exception, SystemExit) as error:
            work = _Work(error=located(error, figure.location))
        # All the data read so far, since a helper may hand the figure what it read for a cell.
        inputs = self._recorder.data_inputs()
        inputs.update(
            {name: found for name, found in self._recorder.code.items() if name not in modules_before}
        )
        # A static figure may draw from a generator that a cell has seeded. A live one must seed its own.
        reusable = bool(figure.controls) or _global_generators() == generators_before
        return work._replace(reusable=reusable, inputs=inputs, libraries=library_states())

    def _start(self, task: _Task, draw: Callable[[], _Work]) -> None:
        # More than the cores, so that a slow figure late in the deck does not end up running alone.
        while len(self._running) >= 2 * core_count():
            self._collect()
        # Once here, rather than in each fork: the compiler, and what earlier forks had to import.
        likely = ["scipy.special"] if self._has_many_figures and "ldk.stats" in sys.modules else []
        for module in (*COMPILER, *likely, *shareable(self.libraries)):
            with suppress(ImportError):
                import_module(module)
        if not may_fork():
            self._done[task] = draw()
            return
        receiver, sender = connection.Pipe(duplex=False)
        start_fork(draw, sender.send)
        sender.close()
        self._running[receiver] = task
        self._done[task] = _Work()  # holds its place in the order

    def _collect(self) -> None:
        for receiver in connection.wait(list(self._running)):
            assert isinstance(receiver, connection.Connection)
            task = self._running.pop(receiver)
            with receiver:
                try:
                    self._done[task] = work = receiver.recv()
                    self.libraries.update(work.libraries)
                except EOFError:
                    crash = "Python stopped abruptly in this figure: it crashed or ran out of memory"
                    self._done[task] = _Work(error=AuthorError(task.location, crash))
