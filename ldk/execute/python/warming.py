"""Gets a new process ready for a deck's Python."""

from contextlib import suppress
from importlib import import_module

from ldk.execute.python import variables


def warm(modules: list[str]) -> None:
    variables.watch()
    from ldk.execute.python.recorder import library_states  # the build needs only this function's name

    for name in modules:
        with suppress(Exception):  # the job reports it, at the author's line
            import_module(name)
    library_states()
