"""Turns a conditional whose two sides were both run into `where`."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.nodes import NAN, ZERO, Operand, constant, key_of
from ldk.live.table import rebuild
from ldk.live.trace.lifting import current_form
from ldk.live.trace.numpy.elementwise import whole_of
from ldk.live.trace.session import Guard, MustFork, current
from ldk.live.trace.stand_in import (
    BOOL,
    FLOAT,
    INT,
    Form,
    Recorded,
    Traced,
    condition_of,
    dtype_of,
    form_of,
    operand_of,
    shape_of,
    wrap,
)


class Unmergeable(Exception):
    pass


class Unset:
    """A name that the two sides of a conditional left in states that cannot be merged."""

    def __init__(self, *sites: Hashable) -> None:
        self.sites = sites


class NoResult:
    """What a function returns at the states where it has not returned yet."""


def _kind(value: Any) -> str:
    if type(value) is str and ("$" in value or "\n" in value):
        raise Unmergeable  # maths and line breaks in a label are laid out while tracing
    if type(value) in (Traced, np.ndarray, int, float, bool, str) or isinstance(value, np.generic):
        dtype = dtype_of(value)
        if dtype in (FLOAT, INT) or dtype.kind in "bU":
            return "f" if dtype == INT else dtype.kind
    raise Unmergeable


def merge(condition: Operand, a: Any, b: Any, site: Hashable = None) -> Any:
    """`a` where `condition` holds, and `b` elsewhere."""
    if a is b or type(b) is NoResult:
        return a
    if type(a) is NoResult:
        return b
    if (a := current_form(a)) is (b := current_form(b)):
        return a
    if isinstance(a, tuple) and type(a) is type(b) and len(a) == len(b):
        return rebuild(a, [merge(condition, *pair, site) for pair in zip(a, b, strict=True)])
    if _kind(a) != _kind(b) or shape_of(a) != shape_of(b):
        raise Unmergeable
    first, second = operand_of(a), operand_of(b)
    if first == second and type(a) is type(b) and not shape_of(a) and type(a) is not Traced and a == b:
        return a
    dtype = dtype_of(a) if dtype_of(a).kind == dtype_of(b).kind else FLOAT
    form = form_of(a) if form_of(a) is form_of(b) else Form.EITHER
    result = wrap(_either(condition, first, second, site, dtype), shape_of(a), dtype, form)
    if type(result) is not Traced:
        return result
    if dtype == FLOAT and (wholes := [whole_of(a), whole_of(b)]) != [None, None]:
        result.whole = NAN if NAN in wholes else joins.where(condition, wholes[0] or ZERO, wholes[1] or ZERO)
    if result.shape:
        _note_aliases(site, result, a, b)
    return result


def _either(condition: Operand, a: Operand, b: Operand, site: Hashable, dtype: Any) -> Operand:
    """`and` and `or` as a minimum and a maximum, which a search can bound much more tightly."""
    if dtype == BOOL and key_of(b) == key_of(condition):
        return joins.all_of([condition, a])
    if dtype == BOOL and key_of(a) == key_of(condition):
        return joins.any_of([condition, b])
    return joins.where(condition, a, b, site)


def _note_aliases(site: Hashable, *arrays: Any) -> None:
    """In Python the result is one of the two arrays, so a later write to any of them needs a real branch."""
    for array in arrays:
        if type(array) is Traced:
            array.storage.aliased_by = site or True
        else:
            current().borrowed.append((array, array.tobytes(), site))


def select(index: Operand, items: Any) -> Any:
    """`items[index]`."""
    first = items[0]
    if isinstance(first, tuple) and all(
        type(item) is type(first) and len(item) == len(first) for item in items
    ):
        return rebuild(first, [select(index, column) for column in zip(*items, strict=True)])
    if len({(type(item), _kind(item)) for item in items}) == 1 and type(first) not in (Traced, np.ndarray):
        return wrap(joins.gather(constant(list(items)), index), (), dtype_of(first), form_of(first))
    result = items[-1]
    for place in reversed(range(len(items) - 1)):
        result = merge(joins.join("eq", index, constant(place)), items[place], result)
    return result


class Branch:
    """One run of an `if`. With `both`, each side runs under a guard, and the names they set are merged.

    An error leaves the guard in place, for whoever meets it to see that the side may not be taken.
    """

    def __init__(self, test: Any, site: Hashable) -> None:
        self._site = site
        self._condition: Operand = ZERO
        self._taken = self.both = False
        if isinstance(test, Recorded) and test.plain_type() is list:
            test = test.count > 0
        if type(test) is Traced and site not in current().tracer.forked:
            self._condition = condition_of(test)
            self.both = getattr(self._condition, "key", None) not in current().decided
        if not self.both:
            self._taken = bool(test)
        self.first, self.second = self.both or self._taken, self.both or not self._taken

    def _enter(self) -> None:
        self._sides = Guard(self._condition, self._site), Guard(joins.negation(self._condition), self._site)
        session = current()
        if self._site not in session.merged:
            around = [*session.path, session.guard()]
            session.merged[self._site] = tuple(
                joins.all_of([*around, side.condition]) for side in self._sides
            )
        session.guards.append(self._sides[0])

    def _leave(self, side: int) -> None:
        session = current()
        if (innermost := session.guards.pop()) is not self._sides[side]:
            session.stop(MustFork(innermost.site))
        if side == 0:
            session.guards.append(self._sides[1])
        else:
            for tail in list(session.tails.values()):
                tail.close(*self._sides)

    def remember(self, scope: dict[str, Any], names: tuple[str, ...]) -> None:
        self._names = names
        self._before = self._read(scope)
        self._enter()

    def _read(self, scope: dict[str, Any]) -> list[Any]:
        return [scope[name] if name in scope else Unset(self._site) for name in self._names]

    def switch(self, scope: dict[str, Any]) -> list[Any]:
        """End the first side, and give the names' values for the second."""
        self._after_first = self._read(scope)
        self._leave(0)
        return self._before

    def finish(self, scope: dict[str, Any]) -> list[Any]:
        self._leave(1)
        return [self._merge_name(*pair) for pair in zip(self._after_first, self._read(scope), strict=True)]

    def _merge_name(self, a: Any, b: Any) -> Any:
        try:
            return merge(self._condition, a, b, self._site)
        except Unmergeable:
            return Unset(self._site, *{site for side in (a, b) if type(side) is Unset for site in side.sites})

    def choose(self, first: Callable[[], Any], second: Callable[[], Any]) -> Any:
        if not self.both:
            return first() if self._taken else second()
        self._enter()
        a = first()
        self._leave(0)
        b = second()
        self._leave(1)
        try:
            return merge(self._condition, a, b, self._site)
        except Unmergeable:
            current().stop(MustFork(self._site))
