"""What the rewritten syntax calls."""

import contextlib
import operator
import sys
import traceback
from collections.abc import Callable, Hashable, Iterator
from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.trace.callable_kinds import runs_unseen
from ldk.live.trace.lifting import current_form, holds_traced, lift, refuse_all
from ldk.live.trace.numpy.masked import Selection
from ldk.live.trace.numpy.merging import Branch, NoResult
from ldk.live.trace.numpy.operators import operate_in_place
from ldk.live.trace.numpy.text import concatenate, format_builtin, format_percent
from ldk.live.trace.python import growing, moments
from ldk.live.trace.python.calls import call
from ldk.live.trace.python.loops import Rounds
from ldk.live.trace.python.toolkit import MovingKeys
from ldk.live.trace.python.variables import Attributes, Items, Keys, attribute, load, note_effect, real
from ldk.live.trace.session import current
from ldk.live.trace.stand_in import BOOL, Form, Recorded, Traced, condition_of, wrap

__all__ = [
    "Branch",
    "Keys",
    "NoResult",
    "Rounds",
    "attribute",
    "call",
    "concatenate",
    "format_builtin",
    "load",
    "note_effect",
]

_PASSES_CALLS_ON = (__name__, load.__module__, call.__module__, Branch.__module__)

ends, reached = Rounds.ends, Rounds.reached


def transposed(function: Any, rows: Any) -> Any:
    """`zip(*rows)`."""
    return iter(rows.columns()) if function is zip and type(rows) is growing.Tail else call(function, *rows)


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


def _may_come_from_a_stand_in(error: BaseException) -> bool:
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
    except (Exception, SystemExit) as error:
        if len(session.guards) > depth or (session.guards and _may_come_from_a_stand_in(error)):
            session.note_effect()
        if _may_come_from_a_stand_in(error):
            session.caught = error
        raise
    finally:
        session.catching -= 1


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
    return operate_in_place(name, target, real(value) if runs_unseen(target) else value)


def _as_operands(a: Any, b: Any) -> tuple[Any, Any]:
    """A plain array would convert a list of traced values by itself."""
    if runs_unseen(a) or runs_unseen(b):
        return real(a), real(b)
    if type(a) is np.ndarray and type(b) in (list, tuple) and holds_traced(b):
        return a, lift(b)
    if type(b) is np.ndarray and type(a) in (list, tuple) and holds_traced(a):
        return lift(a), b
    return a, b


def binary(name: str, a: Any, b: Any) -> Any:
    if name == "mod" and type(a) is str and holds_traced(b):
        return format_percent(a, b)
    if name in ("add", "sub", "mul") and moments.meet(a, b):
        return moments.Moment(getattr(operator, name), a, b)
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
    if test not in ("Is", "IsNot") and (runs_unseen(a) or runs_unseen(b)):
        real((a, b))
    if test in ("Lt", "LtE", "Gt", "GtE", "Eq", "NotEq") and moments.Moment in (type(a), type(b)):
        return moments.compare(_TESTS[test], a, b)
    return _TESTS[test](a, b)


def chain(site: Hashable, left: Any, *links: tuple[str, Callable[[], Any]]) -> Any:
    """`a < b < c`."""
    (test, later), *rest = links
    right = later()
    result = compare(test, left, right)
    return both(site, result, lambda: chain(site, right, *rest)) if rest else result
