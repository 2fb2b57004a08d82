"""Blocks of one line, and the blocks whose content is not Markdown."""

import re

from ldk.markdown.attributes import split_attributes
from ldk.markdown.fences import opening_fence
from ldk.markdown.rules.state import BlockState

_HEADING = re.compile(r"(#{1,6})(?:[ \t\xa0]+|$|(?=\{[.#]))")


def heading(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """`## Title {#id .class}`"""
    text = state.text(line)
    if not (match := _HEADING.match(text)):
        return False
    if not silent:
        add_heading(state, line, text[match.end() :], len(match[1]))
        state.line = line + 1
    return True


def add_heading(state: BlockState, line: int, text: str, level: int) -> None:
    text, attributes = split_attributes(_without_closer(text))
    text = _without_closer(text)
    if "{" in text and re.search(r"\{[^{}`$]*visibility\s*[=:]", text) and "`" not in text:
        message = 'cannot read these attributes; end the heading with one set, as in {.a visibility="hidden"}'
        state.diagnostics.error(state.locate(line), message)
    state.add("heading", line, text, level=level, attributes=attributes)
    if level <= 2:
        state.open_tags = 0


def _without_closer(text: str) -> str:
    bare = text.rstrip("#")
    return bare.rstrip() if bare[-1:] in ("", " ") else text


def pause(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """`. . .`, however it is indented."""
    if state.text(line).split() != [".", ".", "."]:
        return False
    if not silent:
        state.add("pause", line)
        state.line = line + 1
    return True


def code_fence(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """Unlike CommonMark's, it may be indented by any amount, and it must be closed."""
    fence = opening_fence(state.indented(line))
    if fence is None or not state.text(line).startswith(fence.marker):
        return False
    if silent:
        return True
    last = next((each for each in range(line + 1, end) if fence.closed_by(state.indented(each))), None)
    if last is None:
        state.diagnostics.error(
            state.locate(line), f"this code block is never closed; end it with {fence.marker}"
        )
        state.line = end
        return True
    state.add("fence", line, state.getLines(line + 1, last, fence.indent, True)).info = fence.info
    state.line = last + 1
    return True


def line_block(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """Lines that each start with `| ` keep their breaks and indentation."""
    last = line
    while last < end and state.text(last)[:2] in ("|", "| ") and state.sCount[last] >= state.blkIndent:
        last += 1
    if last == line:
        return False
    state.add("line_block", line, "\n".join(state.text(each)[2:] for each in range(line, last)))
    state.line = last
    return True


def footnote_definition(state: BlockState, line: int, end: int, silent: bool) -> bool:
    """`[^name]: text`, with further paragraphs indented."""
    if not (match := re.match(r"\[\^([^\s\]]+)\]:[ \t]*", state.text(line))):
        return False
    if not silent:
        with state.container("footnote", line, name=match[1], locate=state.locate):
            state.parse_item(line, end, match.end(), state.sCount[line] + 2)
    return True
