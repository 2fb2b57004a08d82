"""Reading and writing names, items and attributes in rewritten code."""

import contextlib
import types
from typing import Any

import numpy as np

from ldk.live.trace.callable_kinds import is_authors, is_plain_class, runs_unseen
from ldk.live.trace.lifting import current_form, holds_traced, refuse_all, root_of
from ldk.live.trace.numpy import assigning, indexing
from ldk.live.trace.numpy.complexes import Complex
from ldk.live.trace.numpy.frames import Frame, is_frame, promoted_frame
from ldk.live.trace.numpy.merging import Unmergeable, Unset, select
from ldk.live.trace.plotting.calls import check_attribute
from ldk.live.trace.python import containers, growing, moments
from ldk.live.trace.python.calls import call
from ldk.live.trace.session import MustFork, current
from ldk.live.trace.stand_in import BOOL, Recorded, Traced

_NEEDS_NO_LOOK = frozenset({Traced, int, float, bool, str, np.float64, types.FunctionType, types.ModuleType})


def load(value: Any) -> Any:
    cls = type(value)
    if cls in _NEEDS_NO_LOOK:
        return value
    if cls is Unset:
        current().stop(MustFork(*value.sites))
    session = current()
    if hasattr(cls, "__next__"):
        # Whatever takes an item from it has an effect.
        session.note_effect()
        session.shares_iterators = True
    if session.guards and (hasattr(cls, "__missing__") or runs_unseen(value)):
        session.note_effect()
    if session.tails and cls in (list, tuple, dict) and id(value) not in session.tails:
        growing.hide_within(value)
    return current_form(value)


def attribute(owner: Any, name: str) -> Any:
    if type(owner) is Traced:
        if name == "dtype" and owner.whole is not None:
            owner.refuse("this is an int at some states and a float at others")
        if name == "__class__":
            return call(type, owner)
    elif type(member := getattr(type(owner), name, None)) is property and is_authors(member.fget):
        return call(member.fget, owner)
    if type(owner) is np.ndarray and name in ("flat", "data", "ctypes"):
        current().lent[id(root_of(owner))] = root_of(owner)
    if type(owner) is moments.Moment:
        return owner.member(name)
    is_column = type(owner) is Frame and name in owner.columns
    if isinstance(owner, Recorded) and not is_column and not hasattr(owner.plain_type(), name):
        owner.refuse(f".{name} needs a real value")  # the stand-in's own attributes are not the author's
    check_attribute(owner, name)
    return load(getattr(owner, name))


def note_effect() -> None:
    current().note_effect()


def real(value: Any) -> Any:
    if holds_traced(value):
        refuse_all("this needs a real value", value)
    return value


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
        if (moment := moments.pick(owner, key)) is not None:
            return moment
        if type(owner) is np.ndarray:
            return indexing.get_item(owner, key)
        if type(owner) in (list, tuple, str, range) and type(key) is Traced and not key.shape and owner:
            with contextlib.suppress(Unmergeable):
                return select(
                    indexing.valid_index(call(int, key) if key.dtype == BOOL else key, len(owner)), owner
                )
        if type(key) is Traced and key.dtype == BOOL and not key.shape:
            return load(owner[bool(key)])
        if type(owner) is dict:
            return containers.look_up(owner, key)
        if owner is np.r_ or owner is np.c_:
            parts = key if type(key) is tuple else (key,)
            if not any(type(part) in (slice, str) for part in parts):
                arrays = [np.atleast_1d(part) for part in parts]
                return call(np.concatenate if owner is np.r_ else np.column_stack, arrays)
        refuse_all("this needs a real key or index", key)

    def __setitem__(self, key: Any, value: Any) -> None:
        owner, session = current_form(self._owner), current()
        if is_frame(owner) and holds_traced(value):
            owner = promoted_frame(owner)
        if type(owner) in (Frame, Complex):
            owner[key] = value
            return
        if isinstance(owner, Recorded) or (
            type(owner) is np.ndarray and (session.guards or holds_traced(key, value))
        ):
            assigning.set_item(owner, key, value)
            return
        if type(owner) is list and type(key) is Traced and not key.shape:
            containers.store_at(owner, key, value)
            return
        if (type(owner) is list and type(key) in (int, np.int64)) or (
            type(owner) is dict and not holds_traced(key)
        ):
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
        owner = self._owner
        cls: Any = type(owner)
        plain = is_plain_class(cls)
        if current().guards and plain and not str(cls.__module__).startswith("ldk."):
            value = growing.as_guarded(owner, value, lambda: getattr(owner, name))
        else:
            note_effect()
        setattr(owner, name, value if plain else real(value))

    def __delitem__(self, name: str) -> None:
        note_effect()
        delattr(self._owner, name)
