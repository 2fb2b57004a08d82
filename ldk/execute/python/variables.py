"""Notes the names of the environment variables that this process reads."""

import os
import sys
from collections.abc import Iterator
from functools import cache

from ldk.execute.inputs import EVERY_VARIABLE

# Python itself, the C library and BLAS read these without going through `os.environ`.
read = {
    *("TZ", "LANG", "LANGUAGE", "LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MONETARY", "LC_NUMERIC", "LC_TIME"),
    *("PYTHONHASHSEED", "PYTHONOPTIMIZE", "PYTHONUTF8", "PYTHONWARNINGS", "OPENBLAS_NUM_THREADS"),
}


def _note(name: str | bytes) -> None:
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__name__") in ("os", "collections.abc", "_collections_abc"):
        frame = frame.f_back
    # These go through them all: one to put them back, and the other for the options of its progress line.
    if not frame.f_globals.get("__name__", "").endswith((".process_state", "tqdm.utils")):
        read.add(os.fsdecode(name))


class _Watched(type(os.environ)):  # type: ignore[misc]
    def __getitem__(self, name: str) -> object:
        _note(name)
        return super().__getitem__(name)

    def __iter__(self) -> Iterator[str]:
        _note(EVERY_VARIABLE)
        yield from super().__iter__()


@cache
def watch() -> None:
    os.environ.__class__ = _Watched
    if sys.platform != "win32":
        os.environb.__class__ = _Watched
