"""Estimates what a sweep would cost, and words the refusal when that is too much."""

import functools
import json
import linecache
import math
import sys
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ldk.diagnostics import AuthorError
from ldk.live.compile.cases import Cases, Variant
from ldk.live.compile.coarser import coarser_steps
from ldk.live.compile.constants import constant_slots, quantised, slot_scale
from ldk.live.compile.disclosure import Undrawn
from ldk.live.compile.sweep import Sweep
from ldk.live.graph.nodes import Row, items_of, positions, size_of
from ldk.live.graph.packing import ESTIMATE_MARGIN, packed_size
from ldk.live.graph.states import random_states
from ldk.live.trace.session import NeedsValue

_BYTES_A_JOIN = 2
_LEAST_RUN = 8
_PILOT_CASES = 24
_FIRST_SAMPLE, _FAIR_SAMPLE, _LARGEST_SAMPLE, _LONGEST_RUN = 4, 32, 1024, 64
_SHARE_OF_BUDGET = 0.9


class Estimate(NamedTuple):
    least: float
    likely: float


class OverBudget(AuthorError):
    pass


class TooLarge(Exception):
    """A sweep's tables are over the budget. Wording a refusal is slow, and another sweep may yet fit."""

    def __init__(self, size: float) -> None:
        self.size = size


def _distinct_in_all(groups: Sequence[list[int]], total: float) -> np.ndarray:
    """A column's least and likely number of values, from how often the sampled ones coincide."""
    once, twice = (sum(len(group) == times for group in groups) for times in (1, 2))
    # Chao's estimate of the number of species. Of few coincidences, three more would be no surprise.
    least, likely = (len(groups) + once * (once - 1) / (2 * (twice + more)) for more in (3, 1))
    return np.minimum(total, [least, total if once == len(groups) else likely])


def _bytes_a_row(variant: Variant, column: int, scale: int | None) -> tuple[tuple[Row, ...], float]:
    rows = tuple(quantised(row, scale) for row in variant.column(column))
    numeric = [items_of(row) for row in rows if isinstance(row, bytes)]
    if numeric:
        return rows, packed_size(np.concatenate(numeric), size_of(rows[0])) / len(rows)
    return rows, len(zlib.compress(repr(rows).encode())) / len(rows)


def estimated_bytes(sample: Cases, total: int, neighbours: Cases | None = None) -> Estimate:
    """The size of all `total` cases, from a random `sample`. `neighbours` show how well they pack."""
    sampled = sum(len(variant.cases) for variant in sample.variants.values())
    counted: set[tuple[Row, ...]] = set()
    size = np.zeros(2)
    for shape, variant in sample.variants.items():
        share = total * len(variant.cases) / sampled
        run = neighbours.variants.get(shape) if neighbours else None
        for column, (step, place) in enumerate(constant_slots(shape)):
            if column not in variant.changes:
                continue
            scale = slot_scale(step, place, True)
            rows, each = _bytes_a_row(variant, column, scale)
            if run and len(run.changes.get(column, ())) >= _LEAST_RUN:
                each = min(each, _bytes_a_row(run, column, scale)[1])
            if rows not in counted:
                counted.add(rows)
                size += each * _distinct_in_all(list(variant.column(column).values()), share)
    alone = [shape for shape, variant in sample.variants.items() if len(variant.cases) == 1]
    if len(alone) > sampled / 2:
        shapes = _distinct_in_all([variant.cases for variant in sample.variants.values()], total)
        size += shapes * _BYTES_A_JOIN * sum(map(len, alone)) / len(alone)
    return Estimate(*size.tolist())


def check_size(sweep: Sweep) -> None:
    """Draw a growing sample of the cases, until it shows on which side of the budget they fall."""
    if sweep.count < _FAIR_SAMPLE:
        return
    most = min(_LARGEST_SAMPLE, sweep.count // 4)
    numbers = np.random.default_rng(0).choice(sweep.count, most, replace=False).tolist()
    limit, sample, done, size = ESTIMATE_MARGIN * sweep.budget.bytes, Cases(), 0, _FIRST_SAMPLE

    @functools.cache
    def neighbours(length: int) -> Cases:
        return sweep(range((sweep.count - length) // 2, (sweep.count + length) // 2))

    while size <= most:
        sample.absorb(sweep(numbers[done:size]))
        estimate = estimated_bytes(sample, sweep.count)
        if estimate.least > limit:
            estimate = estimated_bytes(sample, sweep.count, neighbours(min(3 * size, _LONGEST_RUN)))
        if estimate.least > limit:
            raise TooLarge(estimate.likely)
        # A small sample must leave a wide margin.
        if estimate.likely * max(1, _FAIR_SAMPLE / size) <= limit:
            return
        done, size = size, 2 * size


def _pilot(sweep: Sweep, causes: list[NeedsValue]) -> tuple[Sweep, Cases]:
    """A sample of the sweep, once it takes in what later lines need too. `causes` gains those."""
    while True:
        states = random_states(sweep.figure.sizes, _PILOT_CASES).tolist()
        try:
            return sweep, sweep(sorted({sweep.case_of(tuple(state)) for state in states}))
        except NeedsValue as cause:
            causes.insert(0, cause)
            sweep = Sweep(sweep.figure, sweep.widened(cause), sweep.budget)


def _steps_that_fit(sweep: Sweep, causes: list[NeedsValue], size: float | None) -> str | None:
    if not sweep.swept or sweep.count > sys.maxsize:
        return None
    room = _SHARE_OF_BUDGET * sweep.budget.bytes
    most = min(sweep.budget.calls, sweep.count * room / size if size else math.inf)
    sweep, sample = _pilot(sweep, causes)
    while most > 1 and estimated_bytes(sample, int(most)).likely > room:
        most *= _SHARE_OF_BUDGET
    names = list(sweep.figure.controls)
    return coarser_steps({names[p]: sweep.figure.controls[names[p]] for p in positions(sweep.swept)}, most)


def refusal(sweep: Sweep, causes: Sequence[NeedsValue], size: float | None = None) -> OverBudget:
    """`causes` forced the sweep. With a `size`, it is the bytes that are over budget, and not the calls."""
    figure, budget, causes = sweep.figure, sweep.budget, list(causes)
    names = list(figure.controls)
    controls = " × ".join(
        f"{names[position]} ({figure.sizes[position]:,})" for position in positions(sweep.swept)
    )
    work = f"sweeping {controls} = {sweep.count:,} states" if controls else "its tables"
    if size is None:
        excess = f"{work} is over the budget of {budget.calls:,} calls"
    else:
        excess = f"{work} would take about {size / 1e6:,.2f} MB, over the budget of {budget.bytes / 1e6:g} MB"
    location, why = (causes[-1].location, f"{causes[-1].reason}, and ") if causes else (figure.location, "")
    lines = [f"figure {figure.name} cannot be built: {why}{excess}."]
    if causes and (source := linecache.getline(*location).strip()):
        lines.append(f"    {source}")
    undrawn = list(dict.fromkeys(cause.name for cause in causes if isinstance(cause, Undrawn)))
    # Where no file was read, the data ships and nobody sees this refusal.
    steps = None if undrawn and not budget.read_data else _steps_that_fit(sweep, causes, size)
    lines += [f"  Also swept: {cause.location}: {cause.reason}." for cause in causes[:-1]]
    ways = [f"these coarser steps would fit: {steps}" if steps else "give it fewer stops or fewer points"]
    if undrawn:
        publish = json.dumps([*figure.publish, *undrawn], ensure_ascii=False)
        ways.append(
            f"let every reader of the page have all of that data: @ldk.figure(..., publish={publish})"
        )
    if causes and not all(isinstance(cause, Undrawn) for cause in causes):
        ways.append("write that line in NumPy, or in what else is traced")
    ways += [
        "move what needs real values into an @ldk.table helper of few sliders, and round its results",
        "raise the budget in the front matter: figure-budget: {calls: N, megabytes: M}",
    ]
    return OverBudget(location, "\n".join([*lines, "  Ways out:", *(f"  - {way}" for way in ways)]))
