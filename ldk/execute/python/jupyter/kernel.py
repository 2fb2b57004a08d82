"""Stands in for a notebook's kernel: what IPython and ipywidgets would show there comes to us."""

import builtins
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Protocol, runtime_checkable

from ldk.diagnostics import Location


@runtime_checkable
class Screen(Protocol):
    """Where a cell's output goes. It is standard output, except while a figure is drawn."""

    def show(self, *values: Any) -> None: ...
    def diverted(self, kept: list[Any]) -> AbstractContextManager[None]: ...
    def replay(self, kept: list[Any]) -> None: ...
    def withdraw(self, plot: Any) -> None: ...
    def warn(self, location: Location, text: str) -> None: ...


def _adapt_ipython(module: ModuleType) -> None:
    from ldk.live import printout  # it imports NumPy

    vars(module).update(display=printout.display, clear_output=printout.clear_output)


def _adapt_inline_backend(module: ModuleType) -> None:
    """Its settings mean nothing on a slide, and would start a shell that takes `display` over."""
    vars(module).update(
        dict.fromkeys(["set_matplotlib_formats", "set_matplotlib_close"], lambda *_, **__: None)
    )


def _show(chart: object, *arguments: object, **options: object) -> None:
    """In place of a method that would open a browser."""
    vars(builtins)["display"](chart)


def _rich_block(value: object) -> Any:
    from ldk.execute.python.jupyter.rich import rich_block  # it imports the parser and KaTeX

    return rich_block(value)


class _Adapter:
    """Adapts each module as it is imported, so that a deck which does not import it pays nothing."""

    def __init__(self) -> None:
        self._waiting: dict[str, Callable[[ModuleType], None]] = {
            "IPython.core.display_functions": _adapt_ipython,
            "matplotlib_inline.backend_inline": _adapt_inline_backend,
            "ldk.live.printout": lambda module: setattr(module.Printout, "rich", staticmethod(_rich_block)),
            "plotly.basedatatypes": lambda module: setattr(module.BaseFigure, "show", _show),
            "altair": lambda module: setattr(module.TopLevelMixin, "show", _show),
            "ipywidgets": lambda _: import_module("ldk.execute.python.jupyter.wiring").watch(),
        }
        for name in self._waiting.keys() & sys.modules.keys():
            self._waiting.pop(name)(sys.modules[name])

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """A cell may only ask whether a module is installed, so it waits until it is loaded."""
        others = sys.meta_path[sys.meta_path.index(self) + 1 :] if name in self._waiting else []
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_adapt(module: ModuleType) -> None:
                execute(module)
                if adapt := self._waiting.pop(name, None):
                    adapt(module)

            vars(spec.loader)["exec_module"] = execute_and_adapt
        return spec


@cache
def install() -> None:
    """A worker calls this too, as one of the settings in `process_state`."""
    sys.meta_path.insert(0, _Adapter())
