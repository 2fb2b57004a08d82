"""Tells the kinds of thing that an author calls apart."""

import functools
import sys
import types
from typing import Any

import numpy as np

from ldk.diagnostics import is_author_file
from ldk.live.fingerprint import ANNOTATORS, is_author_class

ARRAY_FUNCTION = type(np.sum)


def is_authors(function: Any) -> bool:
    return type(function) is types.FunctionType and is_author_file(function.__code__.co_filename)


def is_hashable_builtin(function: Any) -> bool:
    cls = type(function)
    return cls in (type, types.FunctionType, ARRAY_FUNCTION) or (
        cls is types.BuiltinFunctionType and isinstance(function.__self__, types.ModuleType | None)
    )


@functools.lru_cache(maxsize=256)
def is_plain_class(cls: type) -> bool:
    """Whether all the author's code in a class runs through calls and attributes, which are rewritten."""
    if cls is types.SimpleNamespace or str(cls.__module__).startswith("ldk.plot"):
        return True
    if type(cls) is not type or not all(
        base in (object, tuple) or is_author_class(base) for base in cls.__mro__
    ):
        return False
    for base in cls.__mro__:
        for name, member in vars(base).items():
            special = name.startswith("__") and name not in ("__init__", "__call__", *ANNOTATORS)
            implicit = special and is_authors(member)
            if implicit or isinstance(member, functools.cached_property) or getattr(member, "fset", None):
                return False
    return True


@functools.lru_cache(maxsize=256)
def _hides_code(cls: type) -> bool:
    return is_author_class(cls) and not is_plain_class(cls)


def runs_unseen(value: object) -> bool:
    """Whether an operator or a subscript on it runs code of the author's that is not rewritten."""
    cls: Any = type(value)
    return _hides_code(cls)


def is_named_distribution(value: Any) -> bool:
    """Such as `scipy.stats.norm`, and not one that was made from data."""
    if not str(type(value).__module__).startswith("scipy.stats"):
        return False
    named = getattr(sys.modules["scipy.stats"], str(getattr(value, "name", "")), None)
    return type(value) is type(named)


def describe(function: Any) -> str:
    """Its name in a message, with its package."""
    owner, name = getattr(function, "__self__", None), getattr(function, "__name__", type(function).__name__)
    module = getattr(function, "__module__", None) or str(type(owner).__module__)
    package = ".".join(part for part in module.split(".")[:2] if not part.startswith("_"))
    own = is_author_class(function if isinstance(function, type) else type(owner))
    if package == "scipy.stats" and isinstance(getattr(owner, "name", None), str):
        package += f".{owner.name}"  # type: ignore[union-attr]
    return f"{name}()" if own or package in ("builtins", "") else f"{package}.{name}"
