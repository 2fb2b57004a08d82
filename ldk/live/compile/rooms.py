"""Finds the room that values, tables and printed text take over a figure's states."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from ldk.live.compile.cases import Cases
from ldk.live.compile.sweep import Sweep
from ldk.live.compile.verify import Script, Tree
from ldk.live.compiled import PRINTED, Room
from ldk.live.drawing import PRINTED_ITEM
from ldk.live.graph.states import State, sample_states
from ldk.plot.text.metrics import text_width

_ALL_STATES_UP_TO = 1024
_SAMPLED_STATES, _MOST_WITNESSES, _MOST_CLIMBS, _STOPS_TRIED_IN_A_CLIMB = 96, 128, 6, 13
# The deck's font may rank texts otherwise than ours does.
_RIVALS = 4


def find_rooms(sweep: Sweep, cases: Cases, document: str) -> dict[str, Room]:
    """Exact for few states, or else from a sample and a climb. The page widens a value that needs more."""
    figure = sweep.figure
    kinds = {name: kind for name, kind in (figure.kinds or {}).items() if kind != "chart"}
    tags = (setting[0] for shape in cases.variants for op, setting, _ in shape if op == "element")  # type: ignore[index]
    if PRINTED_ITEM not in tags:
        del kinds[PRINTED]
    if not kinds:
        return {}
    script = Script(document)
    seen: dict[State, dict[str, Tree]] = {}

    def visit(states: list[State]) -> None:
        new = [state for state in dict.fromkeys(states) if state not in seen]
        for state, (_, names, parts) in zip(new, script.draw_blocks(new), strict=True):
            seen[state] = dict(zip(names, parts, strict=True))

    exhaustive = figure.states <= _ALL_STATES_UP_TO
    sample = sample_states(figure.sizes, _ALL_STATES_UP_TO if exhaustive else _SAMPLED_STATES).tolist()
    unusual = map(sweep.state_of, itertools.islice(dict.fromkeys(_unusual(cases)), _MOST_WITNESSES))
    visit([figure.default_state, *cases.witnesses[:_MOST_WITNESSES], *unusual, *map(tuple, sample)])
    if not exhaustive:
        widest = (max(seen, key=lambda state: _length(seen[state][name])) for name in kinds)
        starts = list(dict.fromkeys([figure.default_state, *widest]))[:_MOST_CLIMBS]
        visit([state for start in starts for state in _along_each_control(start, figure.sizes)])
    measures = {"text": _text_room, "table": _table_room, "printed": _printed_room}
    return {name: measures[kind]([parts[name] for parts in seen.values()]) for name, kind in kinds.items()}


def _unusual(cases: Cases) -> Iterator[int]:
    """A case of each layout, and those with the longest of each swept text."""
    yield from (variant.cases[0] for variant in cases.variants.values())
    for variant in cases.variants.values():
        for changes in variant.changes.values():
            if texts := [row for row in changes if isinstance(row, tuple)]:
                yield changes[max(texts, key=lambda row: max(map(len, row), default=0))][0]


def _along_each_control(start: State, sizes: list[int]) -> Iterator[State]:
    for position, size in enumerate(sizes):
        for index in np.linspace(0, size - 1, _STOPS_TRIED_IN_A_CLIMB).round().astype(int).tolist():
            yield (*start[:position], index, *start[position + 1 :])


def _length(tree: Tree) -> int:
    return len(tree[2]) if isinstance(tree[2], str) else sum(map(_length, tree[2]))


def _within(tree: Tree, tag: str) -> list[Any]:
    """The content of each such element."""
    if tree[0] == tag:
        return [tree[2]]
    return [] if isinstance(tree[2], str) else [found for child in tree[2] for found in _within(child, tag)]


def _text_room(trees: list[Tree]) -> Room:
    forms = {re.sub("[0-9]", "0", " ".join(tree[2].split())) for tree in trees}
    widest, *rivals = sorted(forms, key=lambda text: (-text_width(text), text))[:_RIVALS]
    return Room(texts=[widest, *(text for text in rivals if Counter(text) - Counter(widest))])


def _table_room(trees: list[Tree]) -> Room:
    tables = [_within(tree, "tr") for tree in trees]
    columns = itertools.zip_longest(*(row for rows in tables for row in rows))
    texts = ({(cell[2], cell[0] == "th") for cell in column if cell} for column in columns)
    widths = [max(float(text_width(text, bold)) for text, bold in column) for column in texts]
    return Room(columns=[round(width + 0.05, 2) for width in widths], rows=max(map(len, tables)))


def _printed_room(trees: list[Tree]) -> Room:
    lines = [[line for text in _within(tree, "pre") for line in text.splitlines()] for tree in trees]
    classes = {name for tree in trees for name in _classes(tree)}
    return Room(
        rows=max(len(_within(tree, "tr")) for tree in trees),
        lines=max(map(len, lines)),
        letters=max(map(len, itertools.chain(*lines)), default=0),
        classes=sorted(classes) if "katex" in classes else [],
    )


def _classes(tree: Tree) -> Iterator[str]:
    yield tree[1].get("class", "")
    for child in () if isinstance(tree[2], str) else tree[2]:
        yield from _classes(child)
