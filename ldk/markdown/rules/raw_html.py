"""Raw HTML. As in Pandoc, what lies between block tags is still Markdown, but for scripts and the like."""

import re

from ldk.markdown.rules.paragraphs import paragraph
from ldk.markdown.rules.state import BlockState
from ldk.markdown.tags import BLOCK, VERBATIM, VOID, tag_pattern


def html_block(state: BlockState, line: int, end: int, silent: bool) -> bool:
    match = re.match(r"<(/?)([a-zA-Z][\w-]*)(?=[\s/>]|$)", state.text(line))
    name = match[2].lower() if match else ""
    verbatim = match is not None and not match[1] and name in VERBATIM
    if not verbatim and name not in BLOCK:
        return False
    if silent:
        return name not in ("svg", "math")
    if verbatim:
        return _verbatim(state, line, end, name)
    paragraph(state, line, end, False)
    for tag in tag_pattern().finditer(state.tokens[-1].content):
        if tag["name"].lower() in BLOCK - VOID:
            state.open_tags = max(0, state.open_tags + (-1 if tag["closing"] else 1))
    return True


def _verbatim(state: BlockState, first: int, end: int, name: str) -> bool:
    depth = 0
    for line in range(first, end):
        text = state.text(line).lower()
        depth += (text.count(f"<{name}") if name == "svg" else line == first) - text.count(f"</{name}")
        if depth <= 0:
            state.add("html", first, state.getLines(first, line + 1, state.blkIndent, False))
            state.line = line + 1
            return True
    state.diagnostics.error(state.locate(first), f"this <{name}> is never closed; end it with </{name}>")
    state.line = end
    return True
