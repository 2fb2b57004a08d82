"""What the rewritten syntax calls."""

import contextlib
import operator
import sys
import traceback
import types
from collections.abc import Callable, Hashable, Iterator
from typing import Any

import numpy as np

from ldk.live.trace import growing, indexing, joins
from ldk.live.trace.callables import is_authors, is_plain_class
from ldk.live.trace.calls import call
from ldk.live.trace.lifting import current_form, holds_traced, lift, refuse_all
from ldk.live.trace.loops import Rounds
from ldk.live.trace.merging import Branch, NoResult, Unmergeable, Unset, select
from ldk.live.trace.operators import operate_in_place
from ldk.live.trace.selection import Selection
from ldk.live.trace.session import MustFork, current
from ldk.live.trace.text import concatenate, format_builtin, format_percent
from ldk.live.trace.toolkit import MovingKeys
from ldk.live.trace.value import BOOL, Form, Recorded, Traced, condition_of, wrap

__all__ = ["Branch", "NoResult", "Rounds", "call", "concatenate", "format_builtin"]

_PASSES_CALLS_ON = (__name__, call.__module__, Branch.__module__)
_NEEDS_NO_LOOK = frozenset({Traced, int, float, bool, str, np.float64, types.FunctionType, types.ModuleType})

ends = Rounds.ends


def load(value: Any) -> Any:
    cls = type(value)
    if cls in _NEEDS_NO_LOOK:
        return value
    if cls is Unset:
        current().stop(MustFork(*value.sites))
    if hasattr(cls, "__next__"):
        # Whatever takes an item from it has an effect.
        current().note_effect()
        current().shares_iterators = True
    return current_form(value)


def attribute(owner: Any, name: str) -> Any:
    if type(owner) is Traced:
        if name == "dtype" and owner.whole is not None:
            owner.refuse("this is an int at some states and a float at others")
        if name == "__class__":
            return call(type, owner)
    elif type(member := getattr(type(owner), name, None)) is property and is_authors(member.fget):
        return call(member.fget, owner)
    if isinstance(owner, Recorded) and not hasattr(owner.plain_type(), name):
        owner.refuse(f".{name} needs a real value")  # the stand-in's own attributes are not the author's
    return load(getattr(owner, name))


def born(container: Any) -> Any:
    if (session := current()).guards:
        session.born[id(container)] = container, tuple(session.guards)
    return container


def filtered(pairs: Iterator[tuple[Any, Callable[[], Any]]], site: Hashable) -> Any:
    """`[item for … if test]`."""
    items = born([])
    for test, item in pairs:
        Branch(test, site).choose(lambda: growing.extend(items, [item()]), lambda: None)  # noqa: B023
    return current_form(items)


def dictionary(*pairs: tuple[Any, Any]) -> Any:
    return MovingKeys(pairs) if any(type(key) is Traced for key, _ in pairs) else born(dict(pairs))


def scope() -> dict[str, Any]:
    return dict(sys._getframe(1).f_locals)


def note_effect() -> None:
    current().note_effect()


def real(value: Any) -> Any:
    if holds_traced(value):
        refuse_all("this needs a real value", value)
    return value


def _may_come_from_a_stand_in(error: Exception) -> bool:
    """If not, code that catches the error does the same when traced as when called."""
    modules = {frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__)}
    recording = any(name.startswith("ldk.live.trace") and name not in _PASSES_CALLS_ON for name in modules)
    return recording or isinstance(error, TypeError | AttributeError | NameError | RecursionError)


@contextlib.contextmanager
def catching() -> Iterator[None]:
    """Around code whose errors the author may catch."""
    session = current()
    session.catching += 1
    depth = len(session.guards)
    try:
        yield
    except Exception as error:
        if len(session.guards) > depth or (session.guards and _may_come_from_a_stand_in(error)):
            session.note_effect()
        if _may_come_from_a_stand_in(error):
            session.caught = error
        raise
    finally:
        session.catching -= 1


class Keys:
    def __getitem__(self, key: Any) -> Any:
        return key


class Items:
    """`Items(x)[key]` stands for `x[key]`."""

    __slots__ = ("_owner",)

    def __init__(self, owner: Any) -> None:
        self._owner = owner

    def __getitem__(self, key: Any) -> Any:
        owner = self._owner
        if type(key) in (int, str) or isinstance(owner, Recorded) or not holds_traced(key):
            return load(owner[key])
        if type(owner) is np.ndarray:
            return indexing.get_item(owner, key)
        if type(owner) in (list, tuple, str, range) and type(key) is Traced and not key.shape and owner:
            with contextlib.suppress(Unmergeable):
                return select(
                    indexing.valid_index(call(int, key) if key.dtype == BOOL else key, len(owner)), owner
                )
        if type(key) is Traced and key.dtype == BOOL and not key.shape:
            return load(owner[bool(key)])
        if owner is np.r_ or owner is np.c_:
            parts = [
                np.atleast_1d(part)
                for part in (key if type(key) is tuple else (key,))
                if type(part) not in (slice, str)
            ]
            if len(parts) == len(key if type(key) is tuple else (key,)):
                return call(np.concatenate if owner is np.r_ else np.column_stack, parts)
        refuse_all("this needs a real key or index", key)

    def __setitem__(self, key: Any, value: Any) -> None:
        owner, session = current_form(self._owner), current()
        if isinstance(owner, Recorded) or (
            type(owner) is np.ndarray and (session.guards or holds_traced(key, value))
        ):
            indexing.set_item(owner, key, value)
            return
        if (type(owner) is list and type(key) is int) or (type(owner) is dict and not holds_traced(key)):
            owner[key] = growing.as_guarded(owner, value, lambda: owner[key])
            return
        session.note_effect()
        owner[real(key)] = value if isinstance(owner, list | dict) else real(value)

    def __delitem__(self, key: Any) -> None:
        note_effect()
        del self._owner[key]


class Attributes:
    """`Attributes(x)["name"]` stands for `x.name` where it is assigned or deleted."""

    def __init__(self, owner: Any) -> None:
        self._owner = owner

    def __getitem__(self, name: str) -> Any:
        return attribute(self._owner, name)

    def __setitem__(self, name: str, value: Any) -> None:
        owner, plain = self._owner, is_plain_class(type(self._owner))
        if current().guards and plain and not type(owner).__module__.startswith("ldk."):
            value = growing.as_guarded(owner, value, lambda: getattr(owner, name))
        else:
            note_effect()
        setattr(owner, name, value if plain else real(value))

    def __delitem__(self, name: str) -> None:
        note_effect()
        delattr(self._owner, name)


def update(name: str, place: Items | Attributes, key: Any, value: Any) -> None:
    before = place[key]
    # A selection by a moving slice is a view, but here it is written back where it came from.
    fresh = type(before) is Selection and holds_traced(key)
    place[key] = binary(name, before, value) if fresh else in_place(name, before, value)


def in_place(name: str, target: Any, value: Any) -> Any:
    if name == "add" and type(value) in (list, tuple) and type(target) in (list, growing.Tail):
        growing.extend(getattr(target, "owner", target), value)
        return target
    if name == "mod" and type(target) is str:
        return binary(name, target, value)
    return operate_in_place(name, target, value)


def _as_operands(a: Any, b: Any) -> tuple[Any, Any]:
    """A plain array would convert a list of traced values by itself."""
    if type(a) is np.ndarray and type(b) in (list, tuple) and holds_traced(b):
        return a, lift(b)
    if type(b) is np.ndarray and type(a) in (list, tuple) and holds_traced(a):
        return lift(a), b
    return a, b


def binary(name: str, a: Any, b: Any) -> Any:
    if name == "mod" and type(a) is str and holds_traced(b):
        return format_percent(a, b)
    return getattr(operator, f"__{name}__")(*_as_operands(a, b))


def negate(value: Any) -> Any:
    if type(value) is Traced:
        return wrap(joins.negation(condition_of(value)), (), BOOL, Form.PYTHON)
    return negate(value.count > 0) if type(value) is growing.Tail else not value


def choose(test: Any, site: Hashable, first: Callable[[], Any], second: Callable[[], Any]) -> Any:
    return Branch(test, site).choose(first, second)


def both(site: Hashable, value: Any, *rest: Callable[[], Any]) -> Any:
    return choose(value, site, lambda: both(site, rest[0](), *rest[1:]), lambda: value) if rest else value


def either(site: Hashable, value: Any, *rest: Callable[[], Any]) -> Any:
    return choose(value, site, lambda: value, lambda: either(site, rest[0](), *rest[1:])) if rest else value


def _is(a: Any, b: Any) -> bool:
    if (
        a is not b
        and a is not None
        and b is not None
        and (isinstance(a, Recorded) or isinstance(b, Recorded))
    ):
        refuse_all("`is` needs a real object", a, b)
    return a is b


def _contains(item: Any, container: Any) -> Any:
    if type(container) is Traced and not container.shape and type(item) is str and item:
        return call(container.replace, item, "") != container
    if type(item) is Traced and not item.shape and type(container) in (list, tuple, set, range):
        return call(any, [item == other for other in container])
    return (item if isinstance(container, list | tuple) else real(item)) in container


_TESTS: dict[str, Callable[[Any, Any], Any]] = {
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Is": _is,
    "IsNot": lambda a, b: not _is(a, b),
    "In": _contains,
    "NotIn": lambda a, b: negate(_contains(a, b)),
}


def compare(test: str, a: Any, b: Any) -> Any:
    return _TESTS[test](a, b)


def chain(site: Hashable, left: Any, *links: tuple[str, Callable[[], Any]]) -> Any:
    """`a < b < c`."""
    (test, later), *rest = links
    right = later()
    result = compare(test, left, right)
    return both(site, result, lambda: chain(site, right, *rest)) if rest else result
