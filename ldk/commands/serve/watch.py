"""Tells the preview when to rebuild, and stops a build that the author has given up on."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import watchfiles

from ldk.execute.inputs import DECK_SUFFIXES, GENERATED_FOLDERS

_TICK_MS = 200
_PATIENCE_SECONDS = 2.0


class Watcher:
    def __init__(self, folder: Path, interrupt: Callable[[], None]) -> None:
        self._folder = folder
        self._interrupt = interrupt
        self._changed = threading.Event()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._watch)
        self._missed_some = False
        self._edited = 0.0
        self._building_since: float | None = None
        self._patience = _PATIENCE_SECONDS

    def __enter__(self) -> "Watcher":
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop.set()
        self._thread.join()

    def wait(self) -> bool:
        """True at a change in the folder, or False after a short while without one."""
        changed = self._changed.wait(_TICK_MS / 1000)
        if changed:
            self._changed.clear()
        return changed

    @contextmanager
    def building(self) -> Iterator[None]:
        self._building_since = time.monotonic()
        yield
        if self._building_since is not None:
            self._building_since, self._patience = None, _PATIENCE_SECONDS

    def _watch(self) -> None:
        """A watch stays with the folder that it began on, so one that takes its place needs another."""
        while not self._stop.is_set():
            with suppress(FileNotFoundError):
                self._watch_until_replaced()
            self._stop.wait(_TICK_MS / 1000)
            self._missed_some = True

    def _watch_until_replaced(self) -> None:
        watched = self._folder.stat()
        for changes in watchfiles.watch(
            self._folder,
            watch_filter=self._matters,
            step=10,
            debounce=200,
            rust_timeout=_TICK_MS,
            yield_on_timeout=True,
            stop_event=self._stop,
            ignore_permission_denied=True,
        ):
            if any(path.endswith((*DECK_SUFFIXES, ".py")) for _, path in changes):
                self._edited = time.monotonic()
            if changes or self._missed_some:
                self._missed_some = False
                self._changed.set()
            # A new folder may get the number of the one that was deleted.
            deleted = (watchfiles.Change.deleted, str(self._folder)) in changes
            if deleted or not os.path.samestat(watched, self._folder.stat()):
                return
            # The edit may fix an endless loop. Work that is merely long gets more time on each try.
            since = self._building_since
            if since is not None and since < self._edited and time.monotonic() - since > self._patience:
                self._building_since, self._patience = None, 2 * self._patience
                self._interrupt()

    def _matters(self, change: watchfiles.Change, path: str) -> bool:
        parts = Path(os.path.relpath(path, self._folder)).parts
        return not any(part.startswith(".") or part in GENERATED_FOLDERS for part in parts)
