"""Writing items, where the array, the index or the value may be traced."""

from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.nodes import ONE
from ldk.live.trace.lifting import holds_traced, lift, promoted, refuse_all
from ldk.live.trace.numpy import indexing
from ldk.live.trace.numpy.elementwise import cast
from ldk.live.trace.numpy.masked import SelectedRows, Selection
from ldk.live.trace.rules import rule_of
from ldk.live.trace.session import current
from ldk.live.trace.stand_in import BOOL, INT, Traced, shape_of, spread

_MOST_COMPARISONS = 100_000


@rule_of("set_item")
def set_item(array: Any, index: Any, value: Any) -> None:
    if type(array) is np.ndarray:
        array = promoted(array, (index, value))
    if type(array) is not Traced or not array.shape or array.whole is not None or array.dtype.kind == "U":
        refuse_all("this writes to an array whose length or type a slider changes", array, index, value)
    if holds_traced(index):
        _set_moving(array, index, value)
        return
    places = np.asarray(array.grid()[index])
    value = cast(lift(value, array), array.dtype)
    if np.broadcast_shapes(places.shape, shape_of(value))[-places.ndim or None :] not in (places.shape, (1,)):
        raise ValueError(f"could not broadcast shape {shape_of(value)} into shape {places.shape}")
    operand = spread(value, np.broadcast_shapes(places.shape, shape_of(value)))
    if (guard := current().guard()) != ONE:
        operand = joins.where(guard, operand, array.storage.read(places), current().guards[-1].site)
    array.storage.write(places, operand)


def _set_moving(array: Any, index: Any, value: Any) -> None:
    """Reading the same index from an array of places tells where the value goes."""
    first, *others = index if type(index) is tuple else (index,)
    by_columns = type(first) is slice and len(others) == 1 and getattr(others[0], "dtype", INT) == BOOL
    if array.ndim == 2 and by_columns and not holds_traced(first) and not shape_of(lift(value)):
        return _set_moving(np.transpose(array[first]), others[0], value)
    places = indexing.get_item(np.arange(array.size).reshape(array.shape), index)
    if type(places) in (Selection, SelectedRows):
        mask = places.mask if type(places) is Selection else places.mask[:, None]
        if type(value) is Selection and type(places) is Selection and value.matches(mask):
            value = value.full
        elif np.ndim(value := lift(value, array, index)) >= places.ndim:
            refuse_all("this needs a real index", index)
        if holds_traced(places.full) or len(np.unique(places.full)) < places.full.size:
            return _scatter(array, np.where(mask, places.full, -1), value)
        reached = np.unravel_index(places.full, array.shape)
        return set_item(array, reached, np.where(mask, cast(value, array.dtype), array[reached]))
    return _scatter(array, places, lift(value, array, index))


def _scatter(array: Traced, places: Any, value: Any) -> None:
    """Where a place comes twice, the last value stays."""
    if array.size * np.size(places) > _MOST_COMPARISONS:
        refuse_all("this needs a real index", places)
    own, value = np.arange(array.size).reshape(array.shape), cast(value, array.dtype)
    values = np.ravel(np.broadcast_to(value, np.shape(places)))
    if np.size(places) == 1:
        return set_item(array, ..., np.where(own == np.ravel(places)[0], values[0], array))
    hits = own[..., None] == np.ravel(places)
    last = np.max(np.where(hits, np.arange(np.size(places)), -1), axis=-1)
    return set_item(array, ..., np.where(last >= 0, indexing.get_any(values, last), array))
