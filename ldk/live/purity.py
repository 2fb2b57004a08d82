"""Refuses a figure whose picture depends on more than its controls."""

import ast
import functools
import linecache
import random
import re
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any, Self, TypeVar

import numpy as np

from ldk.errors import AuthorError, Location, calling_location, is_author_file
from ldk.live import entropy
from ldk.live.figure import Figure
from ldk.live.fingerprint import Reads

R = TypeVar("R")

_SEED_FIX = "Seed it inside the figure, as in rng = np.random.default_rng(1)"
# Comparing globals may take a tenth of the time.
_PAUSE_PER_CHECK = 10
_SEEDS_THE_OLD_WAY = re.compile(r"RandomState\((?!\)|None)")
_SEED = random.Random.seed


def _seed_watched(generator: random.Random, watch: "Watch", a: Any = None, version: int = 2) -> None:
    if a is None:
        watch.note_unseeded(sys._getframe(1))
    _SEED(generator, a, version)


class Watch:
    """While entered, notices unseeded generators and changes to the values that the figure reads."""

    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._remember(Reads(figure, watching=True))
        self._next_check = 0.0
        self._seeded_ends: set[int] = set()
        self._unseeded: Location | None = None
        self._surely_unseeded: Location | None = None

    def _remember(self, reads: Reads) -> None:
        self._digests, self._modules, self.shared_arrays = reads.digests, len(reads.modules), reads.arrays

    def __enter__(self) -> Self:
        # Every NumPy generator that has no seed takes its entropy here.
        self._entropy = vars(np.random.bit_generator)["randbits"]
        vars(np.random.bit_generator)["randbits"] = self._note_entropy
        self._seed = random.Random.seed
        random.Random.seed = functools.partialmethod(_seed_watched, self)  # type: ignore[assignment,method-assign]
        self._outside = entropy.saved()
        self._start = entropy.start_afresh()
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        vars(np.random.bit_generator)["randbits"] = self._entropy
        random.Random.seed = self._seed  # type: ignore[method-assign]
        entropy.restore(self._outside)
        if error_type is None:
            self._check_globals()

    def _note_entropy(self, bits: int) -> Any:
        self.note_unseeded(sys._getframe(1))
        return self._entropy(bits)

    def note_unseeded(self, frame: FrameType | None) -> None:
        """A library may make a generator that it never uses, and RandomState(1) drops the seed it draws."""
        self._unseeded = self._unseeded or calling_location(self._figure.location)
        while frame and frame.f_globals.get("__name__", "").startswith(("ldk.live", "random")):
            frame = frame.f_back
        if frame and is_author_file(file := frame.f_code.co_filename):
            line = linecache.getline(file, frame.f_lineno)
            if line and not _SEEDS_THE_OLD_WAY.search(line):
                self._surely_unseeded = Location(file, frame.f_lineno)

    def run(self, call: Callable[[], R]) -> R:
        """`call` must return something comparable."""
        result = call()
        if self._surely_unseeded:
            raise self._random(self._surely_unseeded)
        if any(end := entropy.moved_to(self._start)):
            if hash(end) not in self._seeded_ends and not (
                self._repeats(call, result) and entropy.moved_to(self._start) == end
            ):
                raise self._random(self._line_naming({"random", "rvs", "sample"}))
            self._seeded_ends.add(hash(end))
            self._start = entropy.start_afresh()
        if self._unseeded:
            if not self._repeats(call, result):
                raise self._random(self._unseeded)
            self._start = entropy.start_afresh()
        self._unseeded = None
        if time.perf_counter() >= self._next_check:
            self._check_globals()
        return result

    def _repeats(self, call: Callable[[], R], result: R) -> bool:
        """The first trace builds the tables, and so may be written differently from the next two."""
        for _ in range(2):
            self._start = entropy.start_afresh()
            if result == (result := call()):
                return True
        return False

    def _random(self, location: Location) -> AuthorError:
        return AuthorError(
            location,
            f"figure {self._figure.name} draws random numbers without a seed, so one state has no one "
            f"picture. {_SEED_FIX}",
        )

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
