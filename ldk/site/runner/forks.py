"""Forking, on the systems and at the moments where that is safe."""

import atexit
import gc
import os
import random
import sys
from collections.abc import Callable
from multiprocessing import get_context
from multiprocessing.process import BaseProcess
from typing import TypeVar

from ldk.site.runner.job import can_fork

T = TypeVar("T")

_THREADS = "/proc/self/task"


def may_fork() -> bool:
    """A fork would wait for ever on threads that it has lost: those of V8, OpenMP or polars, say."""
    return can_fork() and os.path.isdir(_THREADS) and len(os.listdir(_THREADS)) == 1


def start_fork(work: Callable[[], T], deliver: Callable[[T], object]) -> BaseProcess:
    def main() -> None:
        atexit._clear()
        random.setstate(generator)  # Python reseeds it in a fork, which would undo a cell's seed
        result = work()
        # A fork runs no exit handlers, and joblib complains of the folders that its own would remove.
        if "joblib" in sys.modules:
            atexit._run_exitfuncs()
        deliver(result)

    generator = random.getstate()
    gc.freeze()  # or the fork's first collection would copy all this memory
    process = get_context("fork").Process(target=main)
    process.start()
    return process
