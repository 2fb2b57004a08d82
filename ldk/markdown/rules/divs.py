"""Fenced divs. As in Pandoc, any bare fence closes the innermost div, whatever their lengths.

:::: columns
:::{.column width=40%}
Text
:::
:::
"""

import re

from ldk.markdown.attributes import Attributes, read_attributes
from ldk.markdown.fences import CONTAINER_PREFIX, Fence, opening_fence
from ldk.markdown.rules.state import BlockState

_FENCE = re.compile(rf"{CONTAINER_PREFIX}(:{{3,}}+)[ \t]*(.*)")


def fenced_div(state: BlockState, line: int, end: int, silent: bool) -> bool:
    text = state.text(line)
    if not text.startswith(":::"):
        return False
    if silent:
        return True
    state.line = line + 1
    info = text.strip(": \t")
    if not info:
        state.diagnostics.warn(state.locate(line), "this ::: closes no div and is ignored; remove it")
        return True
    if line not in state.div_ends:
        _pair_fences(state, line, end)
    closer = state.div_ends[line]
    last = min(end, _next_slide(state, line, end) if closer is None else closer)
    saved = state.blkIndent, state.listIndent, state.lineMax
    indents = (state.sCount[each] for each in range(line, last) if not state.isEmpty(each))
    state.blkIndent = state.sCount[line] and max(min(indents), 0)
    state.listIndent, state.lineMax = -1, last
    with state.container("div", line, attributes=_attributes(state, line, info)):
        state.md.block.tokenize(state, line + 1, last)
    state.blkIndent, state.listIndent, state.lineMax = saved
    state.line = last + (last == closer and last < end)
    return True


def left_open(lines: list[str]) -> int:
    """How many more divs these lines open than they close."""
    count, code = 0, None
    for line in lines:
        if code:
            code = None if code.closed_by(line) else code
        elif match := _FENCE.match(line):
            count += 1 if match[2].strip(": \t") else -1
        else:
            code = opening_fence(line)
    return count


def _attributes(state: BlockState, line: int, info: str) -> Attributes:
    # Both `::: notes` and `::: callout-note {title="x"}` occur.
    words, brace, rest = info.partition("{")
    braced = f"{{{words} {rest if brace else '}'}"
    found = read_attributes(braced, words=True)
    if found and found[1] == len(braced):
        return found[0]
    state.diagnostics.error(
        state.locate(line),
        f'cannot read the attributes {info}; write them as {{#id .class key="value"}}, alone on the line',
    )
    return Attributes()


def _pair_fences(state: BlockState, first: int, end: int) -> None:
    """Finds the closer of the div at `first`, and of each div on the way, in one pass."""
    opened: list[tuple[int, int]] = []
    suspects: dict[int, int] = {}  # a div, and the inner one that took a closer of its length
    code: Fence | None = None
    for line in range(first, end):
        text = state.indented(line)
        if code:
            code = None if code.closed_by(text) else code
        elif ":::" not in text or not (match := _FENCE.match(text)):
            code = opening_fence(text)
        elif ">" in text[: match.start(1)]:
            continue  # paired when its quotation is parsed
        elif match[2].strip(": \t"):
            opened.append((line, len(match[1])))
        else:
            opener, length = opened.pop()
            state.div_ends[opener] = line
            if not opened:
                return
            if length != len(match[1]) == opened[-1][1]:
                suspects.setdefault(opened[-1][0], opener)
    for opener, _ in opened:
        state.div_ends[opener] = None
        message = "this div is never closed; end it with a line of :::"
        state.diagnostics.error(state.locate(suspects.get(opener, opener)), message)


def _next_slide(state: BlockState, line: int, end: int) -> int:
    """Where to give up on an unclosed div, so that later mistakes are still found."""
    code: Fence | None = None
    line += 1
    while line < end:
        text = state.indented(line)
        if code:
            code = None if code.closed_by(text) else code
        elif text.startswith(("# ", "## ")):
            return line
        else:
            code = opening_fence(text)
        line = (state.div_ends.get(line) or line) + 1
    return end
