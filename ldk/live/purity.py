"""Refuses a figure whose picture depends on more than its controls."""

import ast
import linecache
import random
import time
from collections.abc import Callable
from typing import Any, Self, TypeVar

import numpy as np

from ldk.errors import AuthorError, Location, calling_location
from ldk.live.figure import Figure
from ldk.live.fingerprint import Reads

R = TypeVar("R")

_SEED_FIX = "Seed it inside the figure, as in rng = np.random.default_rng(1)"
# Comparing globals may take a tenth of the time.
_PAUSE_PER_CHECK = 10


def _global_random_state() -> tuple[Any, ...]:
    state = np.random.mtrand._rand._bit_generator.state["state"]
    return (state["key"].tobytes(), state["pos"]), random.getstate()


class Watch:
    """While entered, notices unseeded generators and changes to the values that the figure reads."""

    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        reads = Reads(figure, watching=True)
        self._digests = reads.digests
        self.shared_arrays = reads.arrays
        self._next_check = 0.0
        self._unseeded: Location | None = None

    def __enter__(self) -> Self:
        # Every NumPy generator that has no seed takes its entropy here.
        self._entropy = vars(np.random.bit_generator)["randbits"]
        vars(np.random.bit_generator)["randbits"] = self._note_entropy
        self._stir()
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        vars(np.random.bit_generator)["randbits"] = self._entropy
        if error_type is None:
            self._check_globals()

    def _note_entropy(self, bits: int) -> Any:
        self._unseeded = self._unseeded or calling_location(self._figure.location)
        return self._entropy(bits)

    def _stir(self) -> None:
        np.random.random()
        random.random()
        self._random_state = _global_random_state()

    def run(self, call: Callable[[], R]) -> R:
        """`call` must return something comparable."""
        result = call()
        after = _global_random_state()
        if used := [place for place, state in enumerate(after) if state != self._random_state[place]]:
            # Only a figure that seeds the global generators ends alike from another start.
            self._stir()
            if call() != result or any(_global_random_state()[place] != after[place] for place in used):
                raise self._random(self._line_naming({"random", "rvs", "sample"}))
            self._stir()
        if self._unseeded and call() != result:
            raise self._random(self._unseeded)
        self._unseeded = None
        if time.perf_counter() >= self._next_check:
            self._check_globals()
        return result

    def _random(self, location: Location) -> AuthorError:
        return AuthorError(
            location,
            f"figure {self._figure.name} draws random numbers without a seed, so one state has no one "
            f"picture. {_SEED_FIX}",
        )

    def _check_globals(self) -> None:
        start = time.perf_counter()
        digests = Reads(self._figure, watching=True).digests
        self._next_check = start + _PAUSE_PER_CHECK * (time.perf_counter() - start)
        if digests != self._digests:
            raise self.mutation(next(name for name, _ in {*digests} ^ {*self._digests}))

    def mutation(self, name: str) -> AuthorError:
        return AuthorError(
            self._line_naming({name}),
            f"figure {self._figure.name} changes {name}, which outlives the call, so its picture depends on "
            "earlier calls. Create or copy it inside the figure (a seeded generator too); to remember "
            "results, use @ldk.table",
        )

    def _line_naming(self, names: set[str]) -> Location:
        """The figure's first line that uses one of `names`, or else its own line."""
        file, first = self._figure.location
        last = max(line or first for _, _, line in self._figure.function.__code__.co_lines())
        try:
            tree = ast.parse("".join(linecache.getlines(file)))
        except SyntaxError:
            return self._figure.location
        lines = [
            node.lineno
            for node in ast.walk(tree)
            if isinstance(node, ast.Name | ast.Attribute)
            and first <= node.lineno <= last
            and (node.id if isinstance(node, ast.Name) else node.attr) in names
        ]
        return Location(file, min(lines, default=first))
