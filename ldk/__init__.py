"""Lecture decks from Markdown, LaTeX and NumPy, with sliders that work offline."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ldk import stats
    from ldk.live.controls import select, slider, toggle
    from ldk.live.decorator import figure
    from ldk.live.table import table
    from ldk.plot import C, alpha, chart, el, fmt, signed, single, smart

__all__ = [
    "C",
    "alpha",
    "chart",
    "el",
    "figure",
    "fmt",
    "select",
    "signed",
    "single",
    "slider",
    "smart",
    "stats",
    "table",
    "toggle",
]

_LIVE_MODULES = {
    "figure": "decorator",
    "select": "controls",
    "slider": "controls",
    "table": "table",
    "toggle": "controls",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that a deck without figures never loads NumPy."""
    if name not in __all__:
        raise AttributeError(f"module 'ldk' has no attribute {name!r}")
    if name == "stats":
        return import_module("ldk.stats")
    module = f"ldk.live.{_LIVE_MODULES[name]}" if name in _LIVE_MODULES else "ldk.plot"
    value = globals()[name] = getattr(import_module(module), name)
    return value


def __dir__() -> list[str]:
    return __all__
