"""Looks for a state at which a condition holds, or for proof that there is none."""

import math
from collections.abc import Iterator, Sequence
from enum import Enum

import numpy as np

from ldk.live.graph.evaluate import Batch
from ldk.live.graph.intervals import Boxes, Range
from ldk.live.graph.nodes import Operand, controls_of, key_of, ordered, positions, work_of
from ldk.live.graph.states import State, corner_states, random_states, sample_states

_ITEMS_AT_ONCE = 4_000_000
_MOST_SAMPLED = 1024
_BOXES_AT_ONCE = 4096
# Bounding an item costs about this many evaluations of it, and starting on a join about this many items.
_BOUNDING_COST = 12
_JOIN_COST = 400


class Verdict(Enum):
    NEVER = "never"
    UNDECIDED = "undecided"


class Space:
    """The states in which the traced sliders move and all other controls stay as in `home`."""

    def __init__(
        self, sizes: Sequence[int], home: State, traced: int, ranges: dict[int, Range] | None = None
    ) -> None:
        """`ranges` may be shared by spaces that differ only in `home`."""
        self.sizes, self.home = sizes, np.array(home)
        self._whole = Boxes(*self._box(traced), ranges)
        self._answers: dict[tuple[int, int], State | Verdict] = {}

    def _box(self, mask: int) -> tuple[np.ndarray, np.ndarray]:
        low, high = self.home.copy(), self.home.copy()
        for position in positions(mask):
            low[position], high[position] = 0, self.sizes[position] - 1
        return low[None], high[None]

    def shape(self, mask: int) -> list[int]:
        return [self.sizes[position] for position in positions(mask)]

    def count(self, mask: int) -> int:
        return math.prod(self.shape(mask))

    def _batch(self, mask: int, indices: np.ndarray) -> Batch:
        states = np.tile(self.home, (len(indices), 1))
        states[:, positions(mask)] = indices
        return Batch(states)

    def batches(self, mask: int, work: int) -> Iterator[Batch]:
        """Every state of the controls in `mask`, the last varying fastest."""
        count, step = self.count(mask), max(1, _ITEMS_AT_ONCE // max(work, 1))
        for start in range(0, count, step):
            numbers = np.arange(start, min(count, start + step))
            indices = np.unravel_index(numbers, self.shape(mask)) if mask else np.zeros((0, 1), int)
            yield self._batch(mask, np.transpose(indices))

    def sample(self, mask: int, corners: int, others: int) -> Batch:
        shape = self.shape(mask)
        return self._batch(mask, np.vstack([corner_states(shape, corners), random_states(shape, others)]))

    def round_sample(self, mask: int, count: int) -> Batch:
        """Random states. In half of them each control is at home or at a round share of its range."""
        shape = np.array(self.shape(mask))
        indices = random_states(shape.tolist(), count)
        tenths = random_states([13] * len(shape), count // 2)
        indices[: count // 2] = np.where(tenths > 10, self.home[positions(mask)], tenths * (shape - 1) // 10)
        return self._batch(mask, indices)

    def most(self, operand: Operand) -> float:
        """No state gives this scalar a larger value."""
        return float(self._whole.highest(operand)[0])

    def holds(self, condition: Operand) -> bool:
        """At `home` itself."""
        return bool(Batch(self.home[None])[condition][0, 0])

    def rare(self, conditions: Sequence[Operand], count: int) -> list[Operand]:
        """Those that hold at none of `count` random states."""
        mask = controls_of(*conditions)
        batch = self._batch(mask, random_states(self.shape(mask), count))
        return [condition for condition in conditions if _first_hit(batch, condition) is None]

    def settle(self, condition: Operand, effort: int) -> State | Verdict:
        """The answers that come cheaply: a bound over all states, or trying each of a few."""
        if not self._whole.possible(condition)[0]:
            return Verdict.NEVER
        mask, work = controls_of(condition), work_of(condition)
        if self.count(mask) * work > effort:
            return Verdict.UNDECIDED
        hits = (_first_hit(batch, condition) for batch in self.batches(mask, work))
        return next((hit for hit in hits if hit is not None), Verdict.NEVER)

    def find(self, condition: Operand, effort: int) -> State | Verdict:
        """`effort` is roughly the number of items that the search may compute."""
        key = key_of(condition), effort
        if key not in self._answers:
            mask = controls_of(condition)
            count = min(_MOST_SAMPLED, max(16, effort // 8 // max(work_of(condition), 1)))
            sample = self._batch(mask, sample_states(self.shape(mask), count))
            answer = _first_hit(sample, condition) or self.settle(condition, effort)
            self._answers[key] = self._bisect(condition, effort) if answer is Verdict.UNDECIDED else answer
        return self._answers[key]

    def _bisect(self, condition: Operand, effort: int) -> State | Verdict:
        """Branch and bound: halve each box in which the condition might hold."""
        lows, highs = self._box(controls_of(condition))
        work, overhead = work_of(condition), _JOIN_COST * len(ordered([condition]))
        at_once = max(1, min(_BOXES_AT_ONCE, _ITEMS_AT_ONCE // _BOUNDING_COST // work))
        while len(lows):
            low, high = lows[-at_once:], highs[-at_once:]
            effort -= _BOUNDING_COST * (len(low) * work + overhead)
            if effort < 0:
                return Verdict.UNDECIDED
            middle = (low + high) // 2
            if hit := _first_hit(Batch(middle), condition):
                return hit
            left = Boxes(low, high).possible(condition) & (low < high).any(axis=1)
            low, middle, high = low[left], middle[left], high[left]
            widest = (high - low).argmax(axis=1)[:, None] == np.arange(len(self.sizes))
            lows = np.vstack([lows[:-at_once], low, np.where(widest, middle + 1, low)])
            highs = np.vstack([highs[:-at_once], np.where(widest, middle, high), high])
        return Verdict.NEVER


def _first_hit(batch: Batch, condition: Operand) -> State | None:
    hits = np.flatnonzero(batch[condition][:, 0])
    return tuple(batch.states[hits[0]].tolist()) if len(hits) else None
