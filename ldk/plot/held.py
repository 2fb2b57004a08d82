"""The extents that hold `"fixed"` axes still across the states of a figure."""

from collections.abc import Mapping
from contextvars import ContextVar
from types import MappingProxyType

# The panel's number in its chart, and "x" or "y".
AxisKey = tuple[int, str]

held_extents: ContextVar[Mapping[AxisKey, tuple[float, float]]] = ContextVar(
    "held_extents", default=MappingProxyType({})
)
