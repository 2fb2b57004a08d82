"""The memory behind traced arrays, so that views and writes in place behave as in NumPy."""

from collections.abc import Hashable

import numpy as np

from ldk.live.graph import joins
from ldk.live.graph.nodes import Operand, size_of
from ldk.live.trace.session import MustFork, current, need_value


class Storage:
    """Writes are noted, not copied: filling an array item by item stays linear."""

    __slots__ = ("_offsets", "_owners", "_parts", "_whole", "aliased_by", "size")

    def __init__(self, operand: Operand) -> None:
        self._parts = [operand]
        self._whole: Operand | None = operand
        self._owners = self._offsets = np.empty(0, np.intp)
        self.size = size_of(operand)
        self.aliased_by: Hashable = None
        """The site of a conditional, or True for an index, that makes it unknown who else sees a write."""

    def read(self, places: np.ndarray | None) -> Operand:
        if places is None:
            if self._whole is None:
                self._whole = self.read(np.arange(self.size))
            return self._whole
        if len(self._parts) == 1 or not places.size:
            return joins.take(self._parts[0], places)
        used, owners = np.unique(self._owners[places.ravel()], return_inverse=True)
        parts = [self._parts[index] for index in used.tolist()]
        starts = np.cumsum([0, *map(size_of, parts)])
        return joins.take(joins.concatenation(parts), starts[owners] + self._offsets[places.ravel()])

    def write(self, places: np.ndarray, operand: Operand) -> None:
        if self.aliased_by is True:
            need_value("this writes to an array that a slider picks a part of", self.read(None), operand)
        if self.aliased_by:
            current().stop(MustFork(self.aliased_by))
        if len(self._parts) == 1:
            self._owners, self._offsets = np.zeros(self.size, np.intp), np.arange(self.size)
        self._owners[places.ravel()] = len(self._parts)
        self._offsets[places.ravel()] = np.arange(size_of(operand))
        self._parts.append(operand)
        self._whole = None
