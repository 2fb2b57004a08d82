"""Pipe tables, where a `|` inside maths or code is no border, and the caption that any table may have.

| Event | Chance   |
|:------|---------:|
| A     | $P(A|B)$ |

: Caption {#tbl-chances}
"""

import re

from ldk.diagnostics import LimitError
from ldk.markdown import limits
from ldk.markdown.attributes import Attributes, split_attributes
from ldk.markdown.rules.drawn_tables import grid_table, simple_table
from ldk.markdown.rules.inline_tokens import CODE_SPAN, INLINE_MATHS
from ldk.markdown.rules.state import BlockState, Row, Table, alignment

_RULE = r"[|+]?(?:[ \t]*+:?-++:?[ \t]*+(?:[|+]|$))++"
_BORDER = rf"{CODE_SPAN}|\\\(.*?\\\)|\\.|{INLINE_MATHS}|\|"


def table(state: BlockState, line: int, end: int, silent: bool) -> bool:
    if silent:
        return _alignments(state, line, end) is not None
    caption = _caption(state, line, end)
    first = state.skipEmptyLines(caption[1]) if caption else line
    found = first < end and (_pipe_table(state, first, end) or _drawn_table(state, first, end))
    if not found:
        return False
    state.line, caption_line = found.end, line
    if not caption:
        caption_line = state.skipEmptyLines(found.end)
        if caption_line < end and (caption := _caption(state, caption_line, end)):
            state.line = caption[1]
    text, attributes = split_attributes(caption[0]) if caption else ("", Attributes())
    state.add("table", first, text, table=found, attributes=attributes, caption_line=caption_line)
    return True


def _drawn_table(state: BlockState, line: int, end: int) -> Table | None:
    text = state.text(line)
    below = state.text(line + 1) if line + 1 < end else ""
    if not (text.startswith(("+-", "+:", "+=", "--")) or (below.startswith("--") and " " in below)):
        return None
    return grid_table(state, line, end) or simple_table(state, line, end)


def _caption(state: BlockState, line: int, end: int) -> tuple[str, int] | None:
    text = state.text(line)
    if not text.startswith((": ", ":\t", "Table: ", "table: ")):
        return None
    last = line + 1
    while (
        last < end
        and not state.isEmpty(last)
        and state.text(last)[0] != ":"
        and not state.interrupts(last, end)
    ):
        last += 1
    return "\n".join([text.partition(":")[2].strip(), *map(state.text, range(line + 1, last))]), last


def _alignments(state: BlockState, line: int, end: int) -> list[str] | None:
    if line + 1 >= end or "|" not in state.text(line):
        return None
    rule = state.text(line + 1)
    if "|" not in rule or not re.fullmatch(_RULE, rule):
        return None
    columns = [column.strip() for column in re.split(r"[|+]", rule.strip("|+"))]
    return [alignment(column.startswith(":"), column.endswith(":")) for column in columns]


def _pipe_table(state: BlockState, first: int, end: int) -> Table | None:
    if (alignments := _alignments(state, first, end)) is None:
        return None
    rows = [Row(first, _cells(state.text(first), len(alignments)))]
    line = first + 2
    while (
        line < end
        and "|" in (text := state.text(line))
        and (text[0] == "|" or not state.interrupts(line, end))
    ):
        rows.append(Row(line, _cells(text, len(alignments))))
        line += 1
    # A row with too many cells widens the table, so that nothing is dropped.
    width = max(len(alignments), *(len(row.cells) for row in rows))
    if width * len(rows) > limits.TABLE_CELLS:
        raise LimitError(state.locate(first), f"this table is over the limit of {limits.TABLE_CELLS:,} cells")
    alignments += [""] * (width - len(alignments))
    return Table(alignments, rows[:1] if any(rows[0].cells) else [], rows[1:], line)


def _cells(text: str, expected: int) -> list[str]:
    cells = _trimmed(text.split("|"))
    if "\\|" not in text and (len(cells) == expected or not any(mark in text for mark in "$`\\")):
        return cells
    borders = [match.start() for match in re.finditer(_BORDER, text) if match[0] == "|"]
    return _trimmed([text[a + 1 : b] for a, b in zip([-1, *borders], [*borders, len(text)], strict=True)])


def _trimmed(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells[not cells[0] : len(cells) - (not cells[-1])]]
