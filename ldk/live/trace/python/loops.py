"""Loops that a slider ends early. Their rounds go on under a guard until no state is left in them."""

import contextlib
import functools
import itertools
import pickle
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.nodes import Operand, key_of
from ldk.live.graph.search import Verdict
from ldk.live.trace.numpy.masked import MOVING_LENGTH, Selection
from ldk.live.trace.python.growing import Tail
from ldk.live.trace.session import MustFork, current, hazard
from ldk.live.trace.stand_in import Recorded, Traced, condition_of
from ldk.stats.generator import Stream

MOST_GUARDED_ROUNDS = 4096
_FIRST_LOOK = 4
# A loop of known length up to this is run to its end, unless it is proven to end sooner.
_ROUNDS_RUN_IN_FULL = 512
_FOREVER = object()


class Counted(Recorded):
    """The first `count` of `items`, which is what `zip` and `enumerate` make of a moving length."""

    __slots__ = ("count", "items", "source")
    count: Any
    items: list[Any]

    def __init__(self, source: Any) -> None:
        self.source = source
        if type(source) is Counted:
            self.source, self.items, self.count = source.source, source.items, source.count
        elif type(source) is Tail:
            self.items, self.count = source.packed(), source.count
        else:
            packed = source.packed()
            self.items, self.count = packed.tolist() if source.of_python else list(packed), source.size

    @classmethod
    def through(cls, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> "Counted":
        parts = [cls(arg) if type(arg) in OF_MOVING_LENGTH else arg for arg in args]
        result, *others = [part for part in parts if type(part) is cls]
        if kwargs.get("strict") or any(isinstance(part, Iterator) for part in parts):
            result.refuse(MOVING_LENGTH)
        result.items = list(
            function(*(part.items if type(part) is cls else part for part in parts), **kwargs)
        )
        result.count = functools.reduce(np.minimum, (other.count for other in others), result.count)
        return result

    def plain_type(self) -> type:
        self.refuse(MOVING_LENGTH)

    def operands(self) -> tuple[Operand, ...]:
        operands: tuple[Operand, ...] = self.source.operands()
        return operands


OF_MOVING_LENGTH = (Selection, Tail, Counted)
PRIVATE_ITERATORS = (enumerate, zip, reversed, itertools.count)


class Rounds:
    """The items of one run of a `for`, or the endless ones of a `while`."""

    def __init__(self, items: Any = _FOREVER, lazy: bool = False, has_else: bool = False) -> None:
        self._endless = items is _FOREVER
        self._items: Any = itertools.repeat(None) if self._endless else items
        self._given = items
        self._count = None
        if type(items) in OF_MOVING_LENGTH and not has_else:
            moving = Counted(items)
            self._items, self._count = moving.items, moving.count
        # Taking more items than Python would must not show anywhere else.
        self._private = not lazy and (
            not isinstance(items, Iterator)
            or (type(items) in PRIVATE_ITERATORS and not current().shares_iterators)
        )
        self._guarded, self._next_look, self._seemed_over = 0, _FIRST_LOOK, False

    def __iter__(self) -> Iterator[Any]:
        entries = len(self._given.entries) if type(self._given) is Tail else None
        for place, item in enumerate(self._items):
            self._place = place
            if type(item) is Tail and item.owner is self._items:
                item.refuse(MOVING_LENGTH)
            yield item
            if entries is not None and entries != len(self._given.entries):
                self._given.refuse(MOVING_LENGTH)

    def reached(self, alive: Any) -> Any:
        """Whether the loop gets to the item that was just taken."""
        alive = alive if self._count is None else alive & (self._place < self._count)
        self._note_round(alive)
        return alive

    def _note_round(self, alive: Any) -> None:
        if type(alive) is Traced:
            current().round = self, key_of(condition_of(alive))

    def ends(self, alive: Any, site: Hashable) -> bool:
        session = current()
        if type(alive) is not Traced or site in session.tracer.forked:
            return not alive
        self._guarded += 1
        self._note_round(alive)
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


@contextlib.contextmanager
def drawing_from(generator: Any) -> Iterator[None]:
    """Around a call with an effect, under guards. Only one effect is harmless there: a draw in the rounds
    after a loop has ended, from a generator that nothing draws from later."""
    session = current()
    loop, key = session.round or (None, None)
    in_round = [key_of(guard.condition) for guard in session.guards] == [key]
    if not in_round or not isinstance(generator, np.random.Generator | np.random.RandomState | Stream):
        session.note_effect()
    _, state, earlier, site = session.overdrawn.get(id(generator), (None, None, loop, session.guards[0].site))
    if earlier is not loop or state not in (None, pickle.dumps(generator)):
        session.stop(MustFork(site))
    yield
    session.overdrawn[id(generator)] = generator, pickle.dumps(generator), loop, site
