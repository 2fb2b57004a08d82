"""Keeps the garbage collector out of the way: it would take a tenth of a short build."""

import atexit
import gc


def collect_rarely() -> None:
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # the last collection frees only what the exit frees anyway
