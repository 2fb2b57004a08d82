"""Definition lists.

Term
: Its definition, after a gap or not
"""

import re

from ldk.markdown.rules.state import BlockState
from ldk.markdown.rules.tables import table


def _marker_width(state: BlockState, line: int, end: int) -> int:
    if line >= end or state.text(line)[:1] not in (":", "~"):
        return 0
    match = re.match(r"[:~][ \t]+", state.text(line))
    return match.end() if match else 0


def starts_definition(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """A second definition ends the paragraph of the first."""
    return silent and state.sCount[line] < state.blkIndent and bool(_marker_width(state, line, end))


def _first_definition(state: BlockState, term: int, end: int) -> int | None:
    line = term + 1 + (term + 1 < end and state.isEmpty(term + 1))
    if not _marker_width(state, line, end) or min(state.sCount[term], state.sCount[line]) < state.blkIndent:
        return None
    # The same marker opens the caption above a table.
    below = state.skipEmptyLines(line + 1)
    is_caption = (
        line > term + 1
        and below < end
        and (state.text(below).startswith("+-") or table(state, below, end, True))
    )
    return None if is_caption else line


def definition_list(state: BlockState, term: int, end: int, silent: bool) -> bool:
    if (line := _first_definition(state, term, end)) is None:
        return False
    with state.container("definitions", term):
        while line is not None:
            state.add("term", term, state.text(term))
            while (width := _marker_width(state, line, end)) and state.sCount[line] >= state.blkIndent:
                with state.container("item", line):
                    state.parse_item(line, end, width, state.sCount[line] + 2)
                line = term = state.line = min(state.skipEmptyLines(state.line), end)
            line = None if term >= end or state.interrupts(term, end) else _first_definition(state, term, end)
    return True
