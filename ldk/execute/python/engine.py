"""A deck's Python results: from the cache while nothing they rest on has changed, else from the runner."""

import json
from pathlib import Path
from typing import Any, Protocol, TypedDict

from ldk.diagnostics import Diagnostics, Location
from ldk.execute.inputs import Inputs, digest, unchanged
from ldk.execute.python.client import Runner
from ldk.execute.python.job import Job, Message, Result, Step, empty_result
from ldk.markdown.model import Cell, PlaceFigure, Request, SetControls, Settings

_PLOT_SIZE: tuple[str, ...] = ("fig-width", "fig-height")
_CELL_OPTIONS = ("output", "error", "warning", "fig-alt", "fig-cap", "every-value", *_PLOT_SIZE)
_BUDGET_UNITS = {"calls": ("calls", 1), "megabytes": ("bytes", 1_000_000)}


class Cache(Protocol):
    def load(self, deck: Path, kind: str) -> Any: ...
    def store(self, deck: Path, kind: str, value: object) -> None: ...


class _Entry(TypedDict):
    key: str
    profiles: list[str]
    starts: list[tuple[str, int]]  # where each step was then
    result: Result


class DeckPython:
    """Started once the deck has been read, and finished when the result is needed."""

    def __init__(self, deck: Path, notes: bool, cache: Cache, runner: Runner) -> None:
        self._deck = deck
        self._cache = cache
        self._runner = runner
        # Notes may hold cells, so each kind of build has an entry; either may serve the other.
        self._kinds = ["python-notes", "python"] if notes else ["python", "python-notes"]
        self._job = Job(folder=str(deck.parent), steps=[], budget={}, figures={}, profiles=[])
        self._key = ""
        self._libraries: Inputs = {}  # that the figures of earlier runs rest on
        self._result: Result | None = None
        self.requests: list[Request] = []  # one for each step of the result

    def start(self, requests: list[Request], settings: Settings, diagnostics: Diagnostics) -> None:
        steps = {request: step for request in requests if (step := _step(request, settings))}
        self.requests = list(steps)
        job = self._job
        job["steps"], job["budget"] = list(steps.values()), _budget(settings, diagnostics)
        job["profiles"] = settings.profiles
        if not steps:
            self._result = empty_result(job)
            return
        # Lines are left out, since an edit to the prose moves them.
        self._key = digest(job["budget"], [{**step, "line": 0} for step in job["steps"]])
        for kind in self._kinds:
            entry: _Entry | None = self._cache.load(self._deck, kind)
            if entry is None or entry["profiles"] != job["profiles"]:
                continue
            earlier = entry["result"]
            if not unchanged(earlier["libraries"]):
                self._runner.close()  # it may have imported the old version
            elif entry["key"] == self._key and not earlier["errors"] and unchanged(earlier["inputs"]):
                earlier["warnings"] = [self._moved(message, entry) for message in earlier["warnings"]]
                self._result = earlier
                return
            else:
                job["figures"] |= earlier["figures"]
                self._libraries = earlier["libraries"]
        self._runner.submit(job)

    def finish(self, diagnostics: Diagnostics) -> Result:
        result = self._result or self._run()
        for report, messages in [
            (diagnostics.error, result["errors"]),
            (diagnostics.warn, result["warnings"]),
        ]:
            for message in messages:
                report(Location(message["file"], message["line"]), message["text"])
        return result

    def _run(self) -> Result:
        result, earlier = self._runner.result(), self._job["figures"]
        if earlier:
            result["libraries"] = self._libraries | result["libraries"]
        # After a mistake, the figures that were never reached are still worth keeping.
        kept = result | {"figures": earlier | result["figures"]} if result["errors"] else result
        starts = [(step["file"], step["line"]) for step in self._job["steps"]]
        entry = {"key": self._key, "profiles": self._job["profiles"], "starts": starts, "result": kept}
        self._cache.store(self._deck, self._kinds[0], entry)
        return result

    def _moved(self, message: Message, entry: _Entry) -> Message:
        """The same message, at the line where its cell is now."""
        above = [
            (line, step["line"])
            for (file, line), step in zip(entry["starts"], self._job["steps"], strict=True)
            if file == message["file"] and line <= message["line"]
        ]
        then, now = max(above, default=(0, 0))
        return Message(file=message["file"], line=message["line"] + now - then, text=message["text"])


def _step(request: Request, settings: Settings) -> Step | None:
    file, line = request.location
    if isinstance(request, Cell):
        chosen = {key: settings.metadata.get(key) for key in _PLOT_SIZE} | request.options
        given = {key: chosen[key] for key in _CELL_OPTIONS if chosen.get(key) is not None}
        options = json.loads(json.dumps(given, default=str, skipkeys=True))
        kind: Any = "inline" if request.inline else "cell"
        return Step(
            kind=kind, text=request.source, options=options, shown=request.shown, file=file, line=line
        )
    if isinstance(request, PlaceFigure):
        return Step(
            kind="figure", text=request.target, options=request.overrides, shown=True, file=file, line=line
        )
    if isinstance(request, SetControls):
        name = figure_name(request.name)
        return Step(kind="set", text=name, options=request.values, shown=True, file=file, line=line)
    return None


def figure_name(target: str) -> str:
    return target.rpartition(":")[2].rpartition(".")[2]


def _budget(settings: Settings, diagnostics: Diagnostics) -> dict[str, int]:
    given = settings.metadata.get("figure-budget", {})
    if isinstance(given, dict) and all(
        key in _BUDGET_UNITS and type(amount) in (int, float) and 0 < amount < 1e15
        for key, amount in given.items()
    ):
        return {_BUDGET_UNITS[key][0]: round(amount * _BUDGET_UNITS[key][1]) for key, amount in given.items()}
    example = "`figure-budget: {calls: 200000, megabytes: 10}`"
    diagnostics.error(
        settings.locations["figure-budget"], f"the budget takes positive numbers, as in {example}"
    )
    return {}
