"""Estimates what a sweep would cost, and words the refusal when that is too much."""

import json
import linecache
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ldk.diagnostics import AuthorError
from ldk.live.compile.cases import Cases, Variant
from ldk.live.compile.constants import constant_slots, quantised, slot_scale
from ldk.live.compile.disclosure import Undrawn
from ldk.live.compile.sweep import Sweep
from ldk.live.graph.nodes import Row, items_of, positions, size_of
from ldk.live.graph.packing import packed_size
from ldk.live.trace.session import NeedsValue

_BYTES_A_JOIN = 2
_LEAST_RUN = 8


class Estimate(NamedTuple):
    least: float
    likely: float


class OverBudget(AuthorError):
    pass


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


def refusal(sweep: Sweep, causes: Sequence[NeedsValue], size: float | None = None) -> OverBudget:
    """`causes` forced the sweep. With a `size`, it is the bytes that are over budget, and not the calls."""
    figure, budget = sweep.figure, sweep.budget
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
    lines += [f"  Also swept: {cause.location}: {cause.reason}." for cause in causes[:-1]]
    lines.append("  Ways out:")
    if names := list(dict.fromkeys(cause.name for cause in causes if isinstance(cause, Undrawn))):
        publish = json.dumps([*figure.publish, *names], ensure_ascii=False)
        lines.append(
            f"  - let every reader of the page have all of that data: @ldk.figure(..., publish={publish})"
        )
    if not causes or not all(isinstance(cause, Undrawn) for cause in causes):
        lines.append("  - write it in what is traced: np.exp for math.exp, ldk.stats for scipy.stats")
    lines += [
        "  - move what needs real values into an @ldk.table helper of few sliders, and round its results",
        "  - give a slider a coarser step",
        "  - raise the budget in the front matter: figure-budget: {calls: N, megabytes: M}",
    ]
    return OverBudget(location, "\n".join(lines))
