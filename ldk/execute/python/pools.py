"""A cell's own pool of processes, on a system that starts them afresh."""

import sys
from multiprocessing import reduction, set_start_method
from pickle import PicklingError
from types import FunctionType
from typing import Any

from ldk.execute.python.job import can_fork

_STARTING_AFRESH = [f"multiprocessing.popen_{way}" for way in ("spawn_posix", "spawn_win32", "forkserver")]


def explain_unpicklable_cells() -> None:
    """Such a process cannot import what a cell defines. Left to find that out, it dies or the pool hangs."""
    if not can_fork():
        set_start_method("spawn")
    reduction.ForkingPickler.reducer_override = _refuse_if_of_a_cell  # type: ignore[method-assign]


def _refuse_if_of_a_cell(pickler: object, value: object) -> Any:
    if not isinstance(value, FunctionType | type) or value.__module__ != "__main__":
        return NotImplemented
    if any(name in sys.modules for name in _STARTING_AFRESH):
        raise PicklingError(
            f"`{value.__name__}` is defined in a cell, where the pool's processes cannot find it; "
            "move it to a module beside the deck and import it, or use a ThreadPoolExecutor"
        )
    return NotImplemented
