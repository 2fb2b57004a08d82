"""Paragraphs, which run on through a formula even where its lines look like lists or headings."""

import re

from ldk.markdown import limits
from ldk.markdown.rules.inline_tokens import CODE_SPAN, INLINE_MATHS
from ldk.markdown.rules.leaves import add_heading
from ldk.markdown.rules.state import BlockState

_OPENERS = re.compile(rf"{CODE_SPAN}|\$\$|\\\[|\\begin\{{([a-zA-Z]+\*?)\}}|\\.|{INLINE_MATHS}")
_DEFINITION = r"\\(?:(?:re)?new(?:command|environment)|providecommand|def|Declare\w+)\b"


def paragraph(state: BlockState, first: int, end: int, silent: bool) -> bool:
    line = _last_line_of_maths(state, first, end) + 1
    if line == first + 1 and line < end and _underlines(state, line):
        add_heading(state, first, state.text(first), 1 if state.text(line)[0] == "=" else 2)
        state.line = line + 1
        return True
    while line < state.lineMax and not state.isEmpty(line):
        # A negative count marks the lazy line of a quotation, which its own rule has checked.
        if (
            state.sCount[line] >= 0
            and not _wraps_maths(state, line)
            and (state.interrupts(line, state.lineMax) or _borders_figure(state, line))
        ):
            break
        line = _last_line_of_maths(state, line, end) + 1
    # Trailing spaces stay, since two of them break the line.
    lines = (
        state.src[state.bMarks[each] + state.tShift[each] : state.eMarks[each]] for each in range(first, line)
    )
    state.add("paragraph", first, "\n".join(lines).rstrip(" \t"))
    state.line = line
    return True


def _wraps_maths(state: BlockState, line: int) -> bool:
    """Whether the + or - that opens this line is a sign in a formula from the line before."""
    text = state.text(line)
    if text[0] not in "+-" or "$" not in text or state.sCount[line] < state.blkIndent:
        return False
    before = _OPENERS.sub("", state.text(line - 1))
    return bool(re.search(r"\$[^\s\d$][^$]*$", before) and re.match(r"[^$]*[^\s$]\$(?!\w)", text))


def _borders_figure(state: BlockState, line: int) -> bool:
    """A placed figure is a block of its own, with or without a gap around it."""
    return any(state.text(each).startswith(("{{< figure", "{{< controls")) for each in (line - 1, line))


def _underlines(state: BlockState, line: int) -> bool:
    text = state.text(line)
    return (
        len(text) > 1
        and text[0] in "=-"
        and not text.strip(text[0])
        and state.sCount[line] >= state.blkIndent
    )


def _last_line_of_maths(state: BlockState, line: int, end: int) -> int:
    """`line`, or the line that closes the display maths or the definition that it leaves open."""
    text = state.text(line)
    if "$$" not in text and "\\" not in text:
        return line
    if text[0] == "\\" and re.match(_DEFINITION, text):
        return _last_line_of_braces(state, line, end)
    position = 0
    while match := _OPENERS.search(text, position):
        position = match.end()
        closer = f"\\end{{{match[2]}}}" if match[2] else {"$$": "$$", "\\[": "\\]"}.get(match[0])
        if closer is None:
            continue
        last, rest, start = line, text, position
        while (found := rest.find(closer, start)) < 0:
            last, start = last + 1, 0
            if last >= min(end, line + limits.FORMULA_LINES):
                return line
            rest = state.text(last)
            if rest.startswith((":::", "```", "## ")) or not (rest or match[2]):
                return line
        line, text, position = last, rest, found + len(closer)
    return line


def _last_line_of_braces(state: BlockState, first: int, end: int) -> int:
    depth = 0
    for line in range(first, min(end, first + limits.FORMULA_LINES)):
        text = re.sub(r"\\.", "", state.text(line))
        depth += text.count("{") - text.count("}")
        if depth <= 0:
            return line
    return first
