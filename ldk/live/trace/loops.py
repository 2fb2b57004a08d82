"""Loops that a slider ends early. Their rounds go on under a guard until no state is left in them."""

import itertools
from collections.abc import Hashable, Iterator
from typing import Any

from ldk.live.trace import joins
from ldk.live.trace.search import Verdict
from ldk.live.trace.session import MustFork, current, hazard
from ldk.live.trace.value import Traced, condition_of

MOST_GUARDED_ROUNDS = 4096
_FIRST_LOOK = 4
# A loop of known length up to this is run to its end, unless it is proven to end sooner.
_ROUNDS_RUN_IN_FULL = 512
_FOREVER = object()


class Rounds:
    """The items of one run of a `for`, or the endless ones of a `while`."""

    def __init__(self, items: Any = _FOREVER, lazy: bool = False) -> None:
        self._endless = items is _FOREVER
        self._items = itertools.repeat(None) if self._endless else items
        # Taking more items than Python would must not show anywhere else.
        self._private = not lazy and (
            not isinstance(items, Iterator)
            or (type(items) in (enumerate, zip, reversed, itertools.count) and not current().shares_iterators)
        )
        self._guarded, self._next_look, self._seemed_over = 0, _FIRST_LOOK, False

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def ends(self, alive: Any, site: Hashable) -> bool:
        session = current()
        if type(alive) is not Traced or site in session.tracer.forked:
            return not alive
        self._guarded += 1
        if not self._private or self._guarded > MOST_GUARDED_ROUNDS:
            session.stop(MustFork(site))
        if self._guarded < self._next_look:
            return False
        self._next_look *= 2
        condition = joins.all_of([*session.path, session.guard(), condition_of(alive)])
        found = session.space.find(condition, session.tracer.effort // 4)
        if found is Verdict.NEVER:
            return True
        if isinstance(found, tuple):
            session.witnesses.append(found)
        elif self._seemed_over and (self._endless or self._guarded >= _ROUNDS_RUN_IN_FULL):
            hazard(condition_of(alive), f"a loop takes more than {self._guarded} rounds")
            return True
        self._seemed_over = found is Verdict.UNDECIDED
        return False
