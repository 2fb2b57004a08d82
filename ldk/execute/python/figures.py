"""Places and compiles figures, side by side where possible, and only those that have changed.

A figure must be drawn with the variables as they are when it is placed, for a later cell may change them.
So each is done at once. It is placed in this process, so that what that call leaves behind is the same on
every system. It is compiled in a fork, which keeps that moment while the cells go on, or in a spare
Python that has been given a copy, or else here too.
"""

import json
import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ldk import v8
from ldk.diagnostics import AuthorError, Location
from ldk.execute.inputs import Inputs, digest, has_unseen, unchanged
from ldk.execute.python.cells import located
from ldk.execute.python.display import Display
from ldk.execute.python.forks import Forks, may_fork
from ldk.execute.python.history import History
from ldk.execute.python.job import COMPILER, Drawn, Job, Output, shareable
from ldk.execute.python.recorder import Findings, Recorder
from ldk.execute.python.spares import Spares
from ldk.live import process_state, workers
from ldk.live.compiled import Budget, Compiled, Placed

if TYPE_CHECKING:
    from ldk.live.figure import Figure

_Outcome = tuple[Compiled | AuthorError, Findings]


def _compiled(figure: "Figure", budget: Budget) -> Compiled | AuthorError:
    from ldk.live.compile.compiler import compile_figure

    try:
        with warnings.catch_warnings(record=True):
            return compile_figure(figure, budget)
    except (Exception, SystemExit) as error:
        return located(error, figure.location)


def _identity(figure: "Figure", draw: Callable[[], Placed]) -> object:
    """Equal in two processes only if the figure reads the same values and draws the same picture in both."""
    return draw(), figure.fingerprint()


class Figures:
    def __init__(self, job: Job, recorder: Recorder, history: History, display: Display) -> None:
        self.placed: dict[str, Figure] = {}
        self.drawn: dict[str, Drawn] = {}
        self.errors: list[AuthorError] = []
        self.inputs: Inputs = {}
        self._job = job
        self._recorder = workers.observer = recorder
        self._history = history
        self._display = display
        self._forks, self._spares = Forks(), Spares()
        self._has_cells = any(step["kind"] in ("cell", "inline") for step in job["steps"])
        self._placements: dict[str, dict[str, Placed]] = {}

    def place(self, figure: "Figure", overrides: dict[str, str], where: Location) -> Output:
        fingerprint, placement = self._fingerprint(figure), json.dumps(overrides, sort_keys=True)
        key = self._key(figure, fingerprint)
        is_new, earlier = key not in self.placed, self._still_valid(key)
        self.placed[key] = figure
        placements = self._placements.setdefault(key, {})
        if earlier and is_new:
            self.drawn[key] = earlier | {"placements": placements}
            self.inputs.update(earlier["inputs"])
        if earlier and placement in earlier["placements"] and not earlier["leaves_trace"]:
            placements[placement] = earlier["placements"][placement]
        else:
            from ldk.live.placing import place  # a deck without figures loads no NumPy

            draw = partial(place, figure, overrides, where)
            try:
                with self._forgetting(figure) if self._has_cells else nullcontext():
                    if is_new and not earlier:
                        placements[placement] = self._place_and_compile(key, figure, fingerprint, draw)
                    else:
                        with self._calling():
                            placements[placement] = draw()
            except (Exception, SystemExit) as error:
                self.errors.append(located(error, figure.location))
        return Output(kind="figure", content=key, placement=placement)

    def finish(self) -> None:
        self._forks.wait()
        self._spares.finish()
        self.drawn = {key: self.drawn[key] for key in self.placed if key in self.drawn}

    def _place_and_compile(
        self, key: str, figure: "Figure", fingerprint: str | None, draw: Callable[[], Placed]
    ) -> Placed:
        recorder = self._recorder
        modules, opened = set(recorder.code), recorder.files_opened
        with self._calling() as settings:
            placed = draw()
            has_new_settings = process_state.capture().keys() != settings.keys()  # so they cannot be put back
        left = self._fingerprint(figure)
        leaves_trace = has_new_settings or left != fingerprint

        def keep(outcome: _Outcome | None) -> None:
            if outcome is None:
                crash = "Python stopped abruptly in this figure: it crashed or ran out of memory"
                self.errors.append(AuthorError(figure.location, crash))
                return
            compiled, (data, code, libraries) = outcome
            # All the data read so far, since a helper may hand the figure what it read for a cell.
            inputs = data | {name: state for name, state in code.items() if name not in modules}
            self.inputs.update(inputs)
            recorder.libraries.update(libraries)
            if isinstance(compiled, AuthorError):
                self.errors.append(compiled)
            else:
                placements = self._placements[key]
                self.drawn[key] = Drawn(
                    compiled=compiled, placements=placements, inputs=inputs, leaves_trace=leaves_trace
                )

        # A later cell could change a file while a fork is reading it.
        may_read = not left or recorder.files_opened > opened or has_unseen(recorder.data_inputs())
        if figure.controls and not may_read and may_fork():
            for module in COMPILER:  # once here, rather than in each fork
                import_module(module)
            v8.load()
            self._forks.start(partial(self._compile, figure), keep)
        elif not (figure.controls and not may_read and self._hand_over(figure, draw, keep)):
            keep(self._compile(figure))
            if figure.controls and (not left or self._fingerprint(figure) != left):
                with self._calling():
                    draw()  # so that this is the last call here too
        return placed

    def _hand_over(self, figure: "Figure", draw: Callable[[], Placed], keep: Callable[[Any], None]) -> bool:
        work, (data, code, libraries) = partial(_compiled, figure, self._budget()), self._recorder.findings()
        code = dict(code)  # as it is now

        def deliver(outcome: _Outcome | None) -> None:
            if outcome:
                compiled, found = outcome
                outcome = compiled, (found[0] | data, found[1] | code, found[2])
            keep(outcome)

        with self._calling(), self._recorder.paused():
            if self._spares.offer(work, partial(_identity, figure, draw), deliver):
                return True
            if len(self.placed) < len(self._job["steps"]):
                self._spares.add([*shareable(libraries), *COMPILER])
        return False

    def _budget(self) -> Budget:
        limits: dict[str, Any] = self._job["budget"]
        return Budget(**limits, read_data=self._has_read_data())

    def _compile(self, figure: "Figure") -> _Outcome:
        with self._calling():
            compiled = _compiled(figure, self._budget())
        return compiled, self._recorder.findings()

    @contextmanager
    def _calling(self) -> Iterator[process_state.State]:
        """A figure is called any number of times, or not at all, so its output and settings do not last."""
        settings = process_state.capture()
        try:
            with self._display.muted(), warnings.catch_warnings():
                yield settings
        finally:
            process_state.restore(settings)

    @contextmanager
    def _forgetting(self, figure: "Figure") -> Iterator[None]:
        """A later cell may call the figure, or a function that remembers its calls, with other variables."""
        from ldk.live.fingerprint import Reads

        with self._recorder.paused():
            memos = [memo for memo in Reads(figure).memos if hasattr(memo, "cache_info")]
        misses = [memo.cache_info().misses for memo in memos]
        yield
        with self._recorder.paused():
            figure.forget()
        for memo, before in zip(memos, misses, strict=True):
            if memo.cache_info().misses != before:
                memo.cache_clear()

    def _fingerprint(self, figure: "Figure") -> str | None:
        with self._recorder.paused():
            return figure.fingerprint()

    def _key(self, figure: "Figure", fingerprint: str | None) -> str:
        if fingerprint is None:
            return os.urandom(16).hex()
        with self._recorder.paused():
            history = self._history.digest(self._recorder.code)
        return digest(fingerprint, figure.name, history, self._job["budget"], self._has_read_data())

    def _has_read_data(self) -> bool:
        return any(
            name.startswith("unseen:")
            or (
                name.startswith("content:")
                and not name.endswith(".py")
                and state not in ("missing", "folder")
            )
            for name, state in (self.inputs | self._recorder.data_inputs()).items()
        )

    def _still_valid(self, key: str) -> Drawn | None:
        earlier = self._job["figures"].get(key)
        with self._recorder.paused():
            return earlier if earlier and unchanged(earlier["inputs"]) else None
