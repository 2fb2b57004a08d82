"""Lists with Pandoc's markers: `-`, `1.`, `1)`, `(1)`, `a.`, `iv.`, `A)`, `#.` and `(@)`."""

import re
from typing import NamedTuple

from markdown_it.rules_block import hr

from ldk.markdown.rules.state import BlockState

_MARKER = re.compile(
    r"(?:[-+*]|(\()?([0-9]{1,9}|[a-zA-Z#]|[ivx]{2,6}|[IVX]{2,6}|@[\w-]*)((?(1)\)|[.)])))([ \t]+|$)"
)
_ROMAN = {"i": 1, "v": 5, "x": 10}


class _Marker(NamedTuple):
    style: str  # "" for a bullet, or one of 1 a A i I @
    delimiter: str  # "." or ")" or "()"
    number: int
    width: int  # with the spaces after it


def _marker(text: str, style: str | None = None) -> _Marker | None:
    """`style` is that of the list so far, which tells the letter i from the numeral."""
    if not (match := _MARKER.match(text)):
        return None
    label, width = match[2], match.end()
    if label is None:
        return _Marker("", "", 1, width)
    delimiter = (match[1] or "") + match[3]
    if label.isdigit() or label == "#":
        return _Marker("1", delimiter, 1 if label == "#" else int(label), width)
    if label[0] == "@":
        return _Marker("@", delimiter, 1, width) if delimiter == "()" else None
    # Neither "B. Russell" nor "p. 33" starts a list.
    initial = len(label) == 1 and label.isupper() and delimiter == "." and match[4] == " "
    if not match[4] or (style is None and (initial or (label == "p" and text[width : width + 1].isdigit()))):
        return None
    lower = label.lower()
    if len(label) > 1 or (lower in _ROMAN and (style in ("i", "I") or (style is None and lower == "i"))):
        values = [_ROMAN[letter] for letter in lower]
        number = sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))
        return _Marker("i" if label == lower else "I", delimiter, number, width)
    return _Marker("a" if label == lower else "A", delimiter, ord(lower) - ord("a") + 1, width)


def list_block(state: BlockState, line: int, end: int, silent: bool) -> bool:
    text = state.text(line)
    first = _marker(text)
    if silent:
        if state.sCount[line] < state.blkIndent:
            return bool(_MARKER.match(text))
        # A wrapped line of prose may well start with "1984." or "b)".
        return first is not None and first.width < len(text) and (first.number == 1 or state.listIndent >= 0)
    if first is None:
        return False
    with state.container("list", line, style=first.style, delimiter=first.delimiter, start=first.number):
        marker: _Marker | None = first
        while marker and marker[:2] == first[:2]:
            label = text[2 : text.index(")")] if first.style == "@" else ""
            with state.container("item", line, label=label):
                state.parse_item(line, end, marker.width, _content_indent(state, line, end, marker))
            line = state.line = min(state.skipEmptyLines(max(state.line, line + 1)), end)
            if line >= end or state.sCount[line] < state.blkIndent or state.is_code_block(line):
                break
            text = state.text(line)
            marker = None if hr(state, line, end, True) else _marker(text, first.style)
            if marker and marker.style and marker.number == 1 and _follows_comment(state, line):
                break
    return True


def _follows_comment(state: BlockState, line: int) -> bool:
    """A comment between gaps starts a list afresh, as in Pandoc. It has left a jump in the line numbers."""
    if line < 2 or not (state.isEmpty(line - 1) and state.isEmpty(line - 2)):
        return False
    return state.locate(line).line - state.locate(line - 2).line != 2


def _content_indent(state: BlockState, line: int, end: int, marker: _Marker) -> int:
    """The column of the item's text, or that of what follows when it is indented by less."""
    column = state.sCount[line]
    indent = len(state.indented(line)[: column + marker.width].expandtabs(4))
    if indent > column + 2:
        following = state.skipEmptyLines(line + 1)
        if following < end and state.sCount[following] >= column + 2:
            return min(indent, state.sCount[following])
    return max(indent, column + 2)
