"""KaTeX in an embedded V8, which works on its own thread while Python reads on."""

import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ldk import v8
from ldk.paths import ASSETS

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

_BATCH = 100
_LIKELY_FORMULA = r"\$\$([^$]++)\$\$|\$(?=\S)([^$\n]++)(?<=\S)\$(?!\d)"
_GUESSED_CHARACTERS = 20_000
_SCRIPTS = ASSETS / "katex" / "katex.min.js", ASSETS / "scripts" / "maths.js"
_KATEX = v8.Engine(*_SCRIPTS)
# Apart, so that only a deck with chemistry pays for reading it.
_WITH_MHCHEM = v8.Engine(*_SCRIPTS, ASSETS / "katex" / "mhchem.min.js")


class FormulaError(Exception):
    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line  # counted from the formula's first


def _typeset(keys: list[str]) -> dict[str, str]:
    engine = _WITH_MHCHEM if re.search(r"\\(ce|pu)\b", " ".join(keys)) else _KATEX
    return dict(zip(keys, engine.text("typesetAll", keys).split("\0"), strict=True))


@cache
def _workers() -> "ThreadPoolExecutor":
    from concurrent.futures import ThreadPoolExecutor

    # Several, so that V8 has its next batch at hand while a worker waits for Python's lock.
    return ThreadPoolExecutor(3, "katex")


class Typesetter:
    """Typesets each distinct formula once. V8 is not started while every formula is in `cached`.

    `used` holds this run's formulas, to be stored and passed as `cached` next time.
    """

    def __init__(self, cached: dict[str, str] | None = None) -> None:
        self.used: dict[str, str] = {}
        self.started = False
        self._cached = cached or {}
        self._waiting: dict[str, None] = {}
        self._running: dict[str, Future[dict[str, str]]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Drops the work that nobody waited for. V8 itself stays, for the process's next deck."""
        for batch in self._running.values():
            batch.cancel()
        self._running.clear()

    def prepare(self, deck: Path) -> None:
        """With nothing cached, sets V8 to work on what look like formulas while the parser is still loading.

        A wrong guess is never asked for. Without this, a cold build of 50 slides takes 30% longer.
        """
        if self._cached or self.started or not (deck.is_file() and os.access(deck, os.R_OK)):
            return
        with deck.open(encoding="utf-8", errors="replace") as file:
            guesses = re.findall(_LIKELY_FORMULA, file.read(_GUESSED_CHARACTERS))
        if guesses:
            # On the worker this import would take turns with the parser's, and finish no sooner than that.
            v8.load()
            self._waiting = {f"D{shown}" if shown else f"I{inline}": None for shown, inline in guesses}
            self.flush()

    def submit(self, tex: str, *, display: bool) -> str:
        """Queues a formula, and returns the key to ask for it by."""
        key = "ID"[display] + tex
        if key not in self._cached and key not in self.used and key not in self._running:
            self._waiting[key] = None
            if len(self._waiting) >= _BATCH or not self.started:
                self.flush()
        return key

    def remembered(self, key: str, compute: Callable[[], str]) -> str:
        """Keeps other slow typesetting, such as a bibliography's or highlighted code, with the formulas."""
        self.started = self.started or key not in self._cached
        self.used[key] = self._cached.get(key) or compute()
        return self.used[key]

    def flush(self) -> None:
        if self._waiting:
            self.started = True
            self._running.update(
                dict.fromkeys(self._waiting, _workers().submit(_typeset, list(self._waiting)))
            )
            self._waiting = {}

    def html(self, key: str) -> str:
        """Waits for a formula. Raises FormulaError for one that KaTeX refuses."""
        html = self.used.get(key) or self._cached.get(key)
        if html is None:
            self.flush()
            html = self._running[key].result()[key]
        self.used[key] = html
        if html.startswith("!"):
            position, _, message = html[1:].partition(":")
            raise FormulaError(message, key.count("\n", 0, int(position) + 1))
        return html
