"""Collects what a figure prints and displays while it is drawn."""

import builtins
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from ldk.live.artists import plots
from ldk.live.compiled import TERMINAL_CODES
from ldk.live.parts import Block, Part, as_part, kind_of
from ldk.local_paths import without_local_paths
from ldk.plot.scene import Element
from ldk.plot.values import join

LONGEST_PRINTOUT = 100_000
_RICH_METHODS = [f"_repr_{form}_" for form in ("html", "markdown", "latex", "svg", "png", "mimebundle")]


class Printout(io.TextIOBase):
    """Stands in for standard output and for `display`."""

    encoding = "utf-8"
    rich: Callable[[Any], Block | None] = staticmethod(lambda value: None)
    """Reads Markdown, maths and HTML. A deck's runner provides it, since that takes the deck's parser."""

    def __init__(self) -> None:
        self._reset()

    def _reset(self) -> None:
        self._is_stale = False
        self._parts: list[Part] = []
        self._texts: list[Any] = []
        self._length = 0
        self._given: list[tuple[str, Any]] = []

    def clear(self, wait: bool = False) -> None:
        """Its plots go too. With `wait`, all stays until there is something new to show."""
        self._is_stale, plots.current.get().before_showing = True, self._drop_stale
        if not wait:
            self._drop_stale()

    def _drop_stale(self) -> None:
        if self._is_stale:
            self._reset()
            plots.current.get().shown.clear()

    @contextmanager
    def entered(self) -> Iterator[None]:
        names = vars(builtins)
        outer, names["display"] = names.get("display"), self.display
        try:
            with redirect_stdout(self):
                yield
        finally:
            names["display"] = outer
            if outer is None:
                del names["display"]

    def write(self, text: str) -> int:
        self.add_text(text)
        self._length += len(text)
        if self._length > LONGEST_PRINTOUT:
            raise OverflowError(f"a figure may print {LONGEST_PRINTOUT:,} characters; print less")
        self._given.append(("write", text))
        return len(text)

    def add_text(self, text: Any) -> None:
        """It may be traced."""
        self._drop_stale()
        if isinstance(text, str):
            text = TERMINAL_CODES.sub("", text)
            text = without_local_paths(text, os.getcwd()) if "/" in text or os.sep in text else text
        self._texts.append(text)

    def display(self, *values: Any) -> None:
        for value in values:
            self._drop_stale()
            self._given.append(("display", value))
            part = as_part(value)
            if part is None and any(hasattr(type(value), method) for method in _RICH_METHODS):
                part = self.rich(value)
            if part is not None and kind_of(part) != "text":
                self._parts = [*self.parts(), part]
                self._texts = []
            elif value is not None:
                self.add_text(join(part.scene().text if part else _described(value), "\n"))  # type: ignore[arg-type]

    def parts(self) -> list[Part]:
        if not self._texts:
            return self._parts
        text = join(*self._texts)
        return [
            *self._parts,
            Block("printed", Element("pre", {"class": "stdout"}, text=text, show=text != "")),
        ]

    def pass_on(self) -> None:
        """Prints and displays it all again, to whatever called the figure."""
        for method, value in self._given:
            (sys.stdout.write if method == "write" else vars(builtins).get("display", print))(value)


def _described(value: object) -> str:
    if re.fullmatch(r"<[\w.]+ object[^<>]*>", text := repr(value)):
        raise TypeError(f"a figure cannot display {type(value).__name__}; give it text, a table or a chart")
    return text


class _Forms:
    """What IPython's `display_html` and its kin display: forms of one thing, by media type."""

    def __init__(self, forms: dict[str, Any]) -> None:
        self._forms = forms

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return self._forms


def display(*values: Any, clear: bool = False, raw: bool = False, **options: Any) -> None:
    """Takes the place of IPython's, and shows on the slide or in the figure that is being drawn."""
    if clear:
        clear_output(wait=True)
    vars(builtins).get("display", print)(*(map(_Forms, values) if raw else values))


def clear_output(wait: bool = False) -> None:
    """Takes the place of IPython's."""
    if clear := getattr(sys.stdout, "clear", None):
        clear(wait)


def current_printout() -> Printout | None:
    """That of the figure which is being drawn."""
    return sys.stdout if isinstance(sys.stdout, Printout) else None
