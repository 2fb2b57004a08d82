"""Lists that grow under a guard, and so have a length that depends on the sliders."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, NoReturn

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.nodes import NAN, ONE, Operand
from ldk.live.trace.lifting import ListStandIn, lift
from ldk.live.trace.numpy.masked import SelectedRows, Selection
from ldk.live.trace.numpy.merging import Unmergeable, merge, select
from ldk.live.trace.session import Guard, MustFork, current
from ldk.live.trace.stand_in import BOOL, FLOAT, INT, Form, Traced, dtype_of, operand_of, shape_of, wrap

_ITEMS = (Traced, int, float, str, np.generic, np.ndarray, tuple)
_NESTING = frozenset({list, tuple, dict})
_MOST_PACKED = 64


class Entry(NamedTuple):
    value: Any
    guards: tuple[Guard, ...]
    """The item is in the list where all of these hold."""
    condition: Operand


def _entry(value: Any, guards: tuple[Guard, ...]) -> Entry:
    return Entry(value, guards, joins.all_of([guard.condition for guard in guards]))


class Tail(ListStandIn):
    """Sits last in the real list, after the items that are there at every state, and stands for all of it."""

    __slots__ = ("_last", "entries")

    def __init__(self, owner: list[Any]) -> None:
        self.owner = owner
        self.entries: list[Entry] = []
        self._last = 0, owner[-1] if owner else None
        """The list's last item, as of so many entries."""

    def plain_type(self) -> type:
        return list

    def operands(self) -> NoReturn:
        self.refuse("")

    def refuse(self, reason: str) -> NoReturn:
        current().stop(MustFork(*{guard.site for entry in self.entries for guard in entry.guards}))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.owner, name) if name in ("append", "extend") else self.refuse("")

    def array(self) -> Any:
        items = [*self.owner[:-1], *(entry.value for entry in self.entries)]
        if not all(isinstance(item, _ITEMS) for item in items) or len({np.shape(lift(i)) for i in items}) > 1:
            self.refuse("")
        full = lift(items)
        if type(full) is Traced and full.dtype == FLOAT and any(dtype_of(lift(i)) == INT for i in items):
            full.whole = NAN  # at some states it may hold only ints
        if full.ndim > 2:
            self.refuse("")
        conditions = [ONE] * (len(self.owner) - 1) + [entry.condition for entry in self.entries]
        mask = wrap(joins.concatenation(conditions), (len(full),), BOOL)
        return (Selection if full.ndim == 1 else SelectedRows)(full, mask)

    def packed(self) -> list[Any]:
        """The items that are there, and then some that are not."""
        values = [entry.value for entry in self.entries]
        present = wrap(joins.concatenation([entry.condition for entry in self.entries]), (len(values),), BOOL)
        if len(values) > _MOST_PACKED:
            self.refuse("")
        try:
            return [
                *self.owner[:-1],
                *(select(operand_of(i), values) for i in np.argsort(~present, kind="stable")),
            ]
        except Unmergeable:
            self.refuse("")

    def columns(self) -> list[Any]:
        """`zip(*list)`."""
        rows = [*self.owner[:-1], *(entry.value for entry in self.entries)]
        if len(self.owner) == 1 or len({len(row) if type(row) is tuple else 0 for row in rows} | {0}) != 2:
            self.refuse("")
        tails = [_grow(list(column)) for column in zip(*self.owner[:-1], strict=True)]
        for place, tail in enumerate(tails):
            tail.entries = [entry._replace(value=entry.value[place]) for entry in self.entries]
        return tails

    def __iter__(self) -> Iterator[Any]:
        return iter(self.owner) if id(self.owner) not in current().tails else self.refuse("")

    @property
    def count(self) -> Any:
        flags = joins.concatenation([entry.condition for entry in self.entries])
        total = np.sum(wrap(flags, (len(self.entries),), INT)) + len(self.owner) - 1
        return wrap(total.operand, (), INT, Form.PYTHON)

    def fold(self, step: Any, total: Any) -> Any:
        """`functools.reduce`, for a `step` without effects."""
        for item in self.owner[:-1]:
            total = step(total, item)
        for entry in self.entries:
            total = self._merged(entry, step(total, entry.value), total)
        return total

    def _merged(self, entry: Entry, present: Any, absent: Any) -> Any:
        try:
            return merge(entry.condition, present, absent, entry.guards[-1].site if entry.guards else None)
        except Unmergeable:
            self.refuse("")

    def __getitem__(self, index: Any) -> Any:
        sure = len(self.owner) - 1
        if type(index) is int and 0 <= index < sure:
            return self.owner[index]
        if type(index) is int and index == -1 and sure:
            known, last = self._last
            for entry in self.entries[known:]:
                last = self._merged(entry, entry.value, last)
            self._last = len(self.entries), last
            return last
        if type(index) is slice or shape_of(index):
            self.refuse("")
        item = self.array()[index]
        if type(item) is Traced:
            item.form = item.form if item.shape else Form.EITHER
        return item

    def __bool__(self) -> bool:
        return bool(self.count > 0)

    def close(self, first: Guard, second: Guard) -> None:
        """After a conditional: where both sides appended as many items, they are merged."""
        entries = self.entries
        middle = end = len(entries)
        while middle and entries[middle - 1].guards and entries[middle - 1].guards[-1] is second:
            middle -= 1
        start = middle
        while start and entries[start - 1].guards and entries[start - 1].guards[-1] is first:
            start -= 1
        if middle - start != end - middle or start == end:
            return
        try:
            entries[start:] = [
                _entry(merge(first.condition, a.value, b.value, first.site), a.guards[:-1])
                for a, b in zip(entries[start:middle], entries[middle:], strict=True)
            ]
        except Unmergeable:
            return
        if start < self._last[0]:
            self._last = 0, self.owner[-2]
        if not any(entry.guards for entry in entries):
            self.owner[-1:] = [entry.value for entry in entries]
            del current().tails[id(self.owner)]


def own_guards(container: Any) -> tuple[Guard, ...]:
    """The guards that were entered after `container` was made. It does not exist outside the others."""
    session = current()
    _, at_birth = session.born.get(id(container), (None, ()))
    return tuple(guard for guard in session.guards if not any(guard is other for other in at_birth))


def _grow(owner: list[Any]) -> Tail:
    tail = current().tails[id(owner)] = Tail(owner)
    owner.append(tail)
    return tail


def hide_within(container: Any) -> None:
    """Swap each growing list inside `container` for its stand-in, since unpacking would not ask for that."""
    items = container.values() if type(container) is dict else container
    if _NESTING.isdisjoint(map(type, items)):
        return
    for place, item in container.items() if type(container) is dict else enumerate(container):
        if (tail := current().tails.get(id(item))) is not None:
            if type(container) is tuple:
                tail.refuse("")
            container[place] = tail
        elif type(item) in _NESTING and item is not container:
            hide_within(item)


def extend(owner: list[Any], values: Any) -> None:
    tails, guards, values = current().tails, own_guards(owner), list(values)
    if id(owner) not in tails:
        if not guards or not values:
            owner.extend(values)
            return
        _grow(owner)
    tails[id(owner)].entries += [_entry(value, guards) for value in values]


def as_guarded(owner: Any, value: Any, before: Callable[[], Any]) -> Any:
    """What a place in `owner` holds after `value` is put there under the guards."""
    if not (guards := own_guards(owner)):
        return value
    try:
        return merge(_entry(value, guards).condition, value, before(), guards[-1].site)
    except (Unmergeable, LookupError, AttributeError):
        current().stop(MustFork(guards[-1].site))
