"""Forking, on the systems and at the moments where that is safe. It only saves time."""

import gc
import os
import pickle
import random
import select
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ldk import processes
from ldk.execute.python.job import can_fork

_THREADS = "/proc/self/task"


def may_fork() -> bool:
    """A fork would wait for ever on threads that it has lost: those of V8, OpenMP or polars, say."""
    return can_fork() and processes.budget > 1 and os.path.isdir(_THREADS) and len(os.listdir(_THREADS)) == 1


class Forks:
    """Each does one piece of work, and hands its result to a callback here: None, if it has crashed."""

    def __init__(self) -> None:
        self._running: dict[int, tuple[int, Callable[[Any], None]]] = {}

    def start(self, work: Callable[[], object], deliver: Callable[[Any], None]) -> None:
        assert sys.platform != "win32"
        self.wait(leaving=processes.budget - 1)
        generator, (receiver, sender) = random.getstate(), os.pipe()
        gc.freeze()  # or the fork's first collection would copy all this memory
        if pid := os.fork():
            os.close(sender)
            self._running[receiver] = pid, deliver
            return
        try:
            random.setstate(generator)  # Python reseeds it in a fork, which would undo a cell's seed
            processes.budget -= len(self._running)
            with open(sender, "wb") as pipe:
                pickle.dump(work(), pipe)
        finally:
            os._exit(0)

    def wait(self, leaving: int = 0) -> None:
        """Until no more than `leaving` are at work."""
        while self._running:
            must_wait = len(self._running) > leaving
            finished, _, _ = select.select(list(self._running), [], [], None if must_wait else 0)
            if not finished:
                return
            pid, deliver = self._running.pop(finished[0])
            result = None
            with (
                open(finished[0], "rb") as pipe,
                suppress(EOFError, pickle.UnpicklingError, ChildProcessError),
            ):
                result = pickle.load(pipe)
                os.waitpid(pid, 0)
            deliver(result)
