"""Reading items, where the array or the index may be traced."""

import math
import operator
from typing import Any

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.joins import join
from ldk.live.graph.nodes import ZERO, Operand, controls_of, number
from ldk.live.trace.lifting import holds_traced, lift, operands_within, refuse_all, unsure_if_whole
from ldk.live.trace.numpy import arranging
from ldk.live.trace.numpy.masked import MOVING_LENGTH, SelectedRows, Selection, aligned, from_start
from ldk.live.trace.rules import rule_of
from ldk.live.trace.session import current, hazard
from ldk.live.trace.stand_in import BOOL, INT, Form, Recorded, Traced, operand_of, shape_of, wrap
from ldk.live.trace.storage import Storage
from ldk.live.trace.tables import tabulate

# With fewer states than this, a slice's moving end is swept, which serves every later use of it.
_STATES_FOR_A_MOVING_SLICE = 256


def valid_index(index: Traced, length: Any) -> Operand:
    """From 0 to `length` - 1, also where the index is out of bounds and Python would raise."""
    if index.dtype != INT:
        index.refuse("this needs a real index")
    given, end = index.operand, operand_of(length)
    place = joins.where(join("lt", given, ZERO), join("add", given, end), given)
    inside = joins.all_of([join("le", ZERO, place), join("lt", place, end)])
    hazard(joins.negation(inside), "an index is out of bounds", pointlike=True)
    return joins.where(inside, place, ZERO)


def _mask_for(array: Any, index: Any) -> Any:
    """The items that a moving mask or slice selects, or None for any other index."""
    if type(index) is Traced and index.dtype == BOOL and index.shape == array.shape and index.shape:
        return index
    if type(index) is not slice or index.step is not None or array.ndim != 1 or not holds_traced(index):
        return None
    if current().space.count(controls_of(*operands_within(index))) <= _STATES_FOR_A_MOVING_SLICE:
        return None
    length = len(array)
    start = 0 if index.start is None else from_start(lift(index.start), length)
    stop = length if index.stop is None else from_start(lift(index.stop), length)
    return (np.arange(length) >= start) & (np.arange(length) < stop)


def _note_alias(array: Any) -> None:
    if type(array) is Traced:
        array.storage.aliased_by = array.storage.aliased_by or True
    else:
        current().borrowed.append((array, array.tobytes(), None))


@rule_of("get_item")
def get_item(array: Any, index: Any) -> Any:
    if type(array) is Selection:
        return _get_selected(array, index)
    if type(array) is not Traced and isinstance(array, Recorded):
        array.refuse(MOVING_LENGTH)
    if (
        type(array) is Traced
        and array.form is not Form.ARRAY
        and array.plain_type() in (str, int, float, bool)
    ):
        return tabulate.tabulate_library(operator.getitem, (array, index), {})
    if not holds_traced(index):
        grid = array.grid()
        return arranging.pick(array, grid, grid[index])
    array = lift(array, index)
    index = index[0] if type(index) is tuple and len(index) == 1 else index
    if type(index) is Selection and index.dtype == INT and array.ndim == 1:
        if not holds_traced(index.full) and (abs(index.full) < len(array)).all():
            return index.holding(array[index.full])
        return index.holding(get_any(array, np.where(index.mask, index.full, 0)))
    rows, *columns = index if type(index) is tuple and index else (index,)
    if array.ndim == 2 and not holds_traced(columns) and (mask := _mask_for(array[:, 0], rows)) is not None:
        part = np.copy(array[:, *columns])
        if type(rows) is slice:
            _note_alias(array)
        if part.ndim == 1:
            return _selection(part, mask, rows)
        if all(type(column) is slice for column in columns):
            return SelectedRows(part, np.copy(mask))
    if (mask := _mask_for(array, index)) is not None:
        if type(index) is slice:
            _note_alias(array)
        return _selection(np.ravel(np.copy(array)), mask, index)
    return _get_moving(array, index if type(index) is tuple else (index,))


def _selection(full: Any, mask: Any, index: Any) -> Selection:
    selection = Selection(full, np.ravel(np.copy(mask)))
    selection.shared = type(index) is slice
    return selection


def _get_selected(array: Selection, index: Any) -> Any:
    if type(index) is slice:
        return array.sliced(index)
    if type(index) is Selection and index.dtype == BOOL:
        array, index = aligned(array, index)
        return Selection(array.full, array.mask & index.full)
    if type(lift(index)) not in (int, np.int64, Traced) or shape_of(index):
        array.refuse(MOVING_LENGTH)
    place = valid_index(_as_traced(index), array.size)
    return unsure_if_whole(
        wrap(joins.gather(operand_of(array.packed()), place), (), array.dtype), [array.full]
    )


def get_any(array: Any, index: Any) -> Any:
    """`array[index]`, also where the array is plain and only the index is traced."""
    return get_item(array, index) if type(array) is np.ndarray and holds_traced(index) else array[index]


def _as_traced(index: Any) -> Traced:
    return index if type(index) is Traced else Traced(Storage(number(index)), (), INT, Form.PYTHON)


def _axis_of(indices: list[Any], place: int, ndim: int) -> int:
    def consumed(part: list[Any]) -> int:
        masks = sum(np.ndim(item) - 1 for item in part if np.asarray(item).dtype == BOOL)
        return masks + sum(item is not None and item is not ... for item in part)

    after_ellipsis = any(item is ... for item in indices[:place])
    return ndim - consumed(indices[place:]) if after_ellipsis else consumed(indices[:place])


def _get_moving(array: Any, index: tuple[Any, ...]) -> Any:
    """The places for index 0, plus each traced index times its axis's stride."""
    moving = {place: lift(item) for place, item in enumerate(index) if holds_traced(item)}
    if any(item.dtype != INT for item in moving.values()):
        refuse_all("this needs a real index", index)
    zeroed = [np.zeros(moving[i].shape, np.intp) if i in moving else item for i, item in enumerate(index)]
    start = np.asarray(np.arange(array.size).reshape(array.shape)[tuple(zeroed)])
    shifts = []
    for place, item in moving.items():
        axis = _axis_of(zeroed, place, array.ndim)
        shift = valid_index(item, array.shape[axis])
        if (stride := math.prod(array.shape[axis + 1 :])) != 1:
            shift = join("mul", shift, number(stride))
        if item.size != 1:
            # Index a stand-in array with this index's item numbers, to see where each one lands.
            shape = (*array.shape[:axis], item.size, *array.shape[axis + 1 :])
            numbers = np.broadcast_to(np.arange(item.size).reshape(-1, *[1] * (array.ndim - axis - 1)), shape)
            own = np.arange(item.size).reshape(item.shape)
            shift = joins.take(shift, numbers[(*zeroed[:place], own, *zeroed[place + 1 :])])
        shifts.append(shift)
    places = shifts[0]
    for shift in [*shifts[1:], *([operand_of(start)] if start.any() else [])]:
        places = join("add", places, shift)
    result = wrap(joins.gather(operand_of(array), places), start.shape, array.dtype)
    if start.shape and not any(item.shape for item in moving.values()):
        _note_alias(array)
        _note_alias(result)
    return unsure_if_whole(result, [array])
