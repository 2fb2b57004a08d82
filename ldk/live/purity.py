"""Refuses a figure whose picture depends on more than its controls."""

import time
from collections.abc import Callable
from typing import Self, TypeVar

from ldk.diagnostics import AuthorError
from ldk.live.figure import Figure
from ldk.live.fingerprint import Reads

R = TypeVar("R")

# Comparing globals may take a tenth of the time.
_PAUSE_PER_CHECK = 10


class Watch:
    """While entered, notices changes to the values that the figure reads."""

    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._remember(Reads(figure, watching=True))
        self._next_check = 0.0

    def _remember(self, reads: Reads) -> None:
        self._digests, self._modules, self.shared_arrays = reads.digests, len(reads.modules), reads.arrays

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if error_type is None:
            self._check_globals()

    def run(self, call: Callable[[], R]) -> R:
        result = call()
        if time.perf_counter() >= self._next_check:
            self._check_globals()
        return result

    def _check_globals(self) -> None:
        start = time.perf_counter()
        reads = Reads(self._figure, watching=True)
        if len(reads.modules) > self._modules:
            self._remember(reads)  # the figure has just imported a module of the author's
        digests = reads.digests
        self._next_check = start + _PAUSE_PER_CHECK * (time.perf_counter() - start)
        if digests != self._digests:
            raise self.mutation(next(name for name, _ in {*digests} ^ {*self._digests}))

    def mutation(self, name: str) -> AuthorError:
        return AuthorError(
            self._figure.line_naming(name),
            f"figure {self._figure.name} changes {name}, which outlives the call, so its picture depends on "
            "earlier calls. Create or copy it inside the figure; to remember results, use @ldk.table",
        )
