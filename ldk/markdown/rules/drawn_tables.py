"""Pandoc's tables whose columns are told by position: grid tables, and simple or multiline tables.

+-------+------+        Right  Left
| Fruit | Cost |      -------  ------
+=======+=====:+           12  twelve
| - fig | 2    |
+-------+------+
"""

import re
import textwrap
import unicodedata
from itertools import pairwise

from ldk.markdown.rules.state import BlockState, Row, Table, alignment

_GRID_RULE = re.compile(r"\+(?::?[-=]++:?\+)++")
_DASHES = re.compile(r"-{2,}+(?: ++-{2,}+)*+")
_LONGEST_MULTILINE = 400


def _columns(text: str) -> str:
    """Pads wide characters with NUL, so that an index is a column on the author's screen."""
    return "".join(c + "\0" if unicodedata.east_asian_width(c) in "WF" else c for c in text.expandtabs(4))


def grid_table(state: BlockState, first: int, end: int) -> Table | None:
    top = state.text(first)
    if not _GRID_RULE.fullmatch(top):
        return None
    borders = [index for index, mark in enumerate(top) if mark == "+"]
    head: list[Row] = []
    rows: list[Row] = []
    lines: list[list[str]] = []
    aligning, line = top, first + 1
    while line < end and (text := _columns(state.text(line))).startswith(("|", "+")):
        if _GRID_RULE.fullmatch(text):
            cells = ["\n".join(column).replace("\0", "") for column in zip(*lines, strict=True)]
            rows.append(Row(line - len(lines), [textwrap.dedent(cell).strip("\n") for cell in cells]))
            lines = []
            if "=" in text and not head:
                head, rows, aligning = rows, [], text
        elif all(text[border : border + 1] == "|" for border in borders):
            lines.append([text[a + 1 : b].rstrip() for a, b in pairwise(borders)])
        elif text.count("|") == len(borders):
            lines.append([cell.rstrip() for cell in text.split("|")[1:-1]])
        else:
            state.diagnostics.warn(state.locate(line), "merged cells are not supported; this row is one cell")
            lines.append([text.strip("|+ "), *[""] * (len(borders) - 2)])
        line += 1
    if lines or not (head or rows):
        return None
    columns = [*aligning.strip("+").split("+"), *[""] * len(borders)][: len(borders) - 1]
    return Table([alignment(c.startswith(":"), c.endswith(":")) for c in columns], head, rows, line, True)


def simple_table(state: BlockState, first: int, end: int) -> Table | None:
    def is_rule(line: int) -> bool:
        return bool(_DASHES.fullmatch(state.text(line)))

    boxed = is_rule(first)
    if first + 2 >= end or state.isEmpty(first + 1):
        return None
    rule = first
    while not (is_rule(rule) and " " in state.text(rule)):
        rule += 1
        if rule >= min(end, first + 6) or state.isEmpty(rule):
            return None
    last, stop = rule + 1, min(end, rule + _LONGEST_MULTILINE) if boxed else end
    while last < stop and not is_rule(last) and (boxed or not state.isEmpty(last)):
        last += 1
    closed = last < stop and is_rule(last)
    if last == rule + 1 or (boxed and not closed):
        return None
    spans = [match.span() for match in re.finditer("-+", state.indented(rule))]
    starts = [0, *(start for start, _ in spans[1:]), None]

    def row(lines: list[int]) -> Row:
        texts = [_columns(state.indented(line)) for line in lines]
        cells = [" ".join(text[a:b].strip() for text in texts) for a, b in pairwise(starts)]
        return Row(lines[0], [cell.replace("\0", "").strip() for cell in cells])

    heading = list(range(first + boxed, rule))
    groups: list[list[int]] = [[]]
    multiline = any(state.isEmpty(line) for line in range(rule + 1, last))
    for line in range(rule + 1, last):
        if state.isEmpty(line) or not multiline:
            groups.append([])
        if not state.isEmpty(line):
            groups[-1].append(line)
    sample = state.indented(heading[0] if heading else rule + 1).ljust(spans[-1][1])
    alignments = [alignment(sample[b - 1] == " ", sample[a] == " ") for a, b in spans]
    return Table(alignments, [row(heading)] if heading else [], [row(g) for g in groups if g], last + closed)
