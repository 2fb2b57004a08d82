"""BibTeX and BibLaTeX files as entries of fields.

citeproc-py's own reader fails on the entry types and fields of BibLaTeX, and cannot say on which line.
"""

import re
from collections.abc import Iterator

from ldk.diagnostics import AuthorError, Location

_ENTRY = re.compile(r"(?m)^[ \t]*%.*|@\s*([a-zA-Z]+)\s*[{(]")
_FIELD = re.compile(r"(?:[\s,]|%.*)*+([\w:.+-]++)\s*=\s*")
_END = re.compile(r"(?:[\s,]|%.*)*+[})]")


def read_entries(text: str, file: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each entry's key and its fields, still in LaTeX, with its type under "@"."""
    strings: dict[str, str] = {}
    position = 0
    while start := _ENTRY.search(text, position):
        position, kind = start.end(), (start[1] or "comment").lower()
        if kind in ("comment", "preamble"):
            continue
        key = re.compile("()" if kind == "string" else r"\s*([^\s,}]*)").match(text, position) or start
        fields, position = strings if kind == "string" else {"@": kind}, key.end()
        while position >= 0 and (field := _FIELD.match(text, position)):
            fields[field[1].lower()], position = _value(text, field.end(), strings)
        if position < 0 or not _END.match(text, position):
            location = Location(file, text.count("\n", 0, start.start()) + 1)
            raise AuthorError(
                location, f"cannot read the entry {key[1]}; check its braces, quotes and commas"
            )
        if kind != "string":
            yield key[1], fields


def _value(text: str, position: int, strings: dict[str, str]) -> tuple[str, int]:
    """A value, perhaps joined from parts with #, and its end; -1 if it has none."""
    parts = []
    while True:
        if word := re.compile(r'[^\s,#{}()"]+').match(text, position):
            parts.append(strings.get(word[0].lower(), word[0]))
            end = word.end()
        elif (end := _closer(text, position)) < 0:
            return "", -1
        else:
            parts.append(text[position + 1 : end - 1])
        if not (more := re.compile(r"\s*#\s*").match(text, end)):
            return " ".join("".join(parts).split()), end
        position = more.end()


def _closer(text: str, start: int) -> int:
    closer, depth = {"{": "}", '"': '"'}.get(text[start : start + 1]), 0
    for mark in re.compile(r'\\.|[{}"]').finditer(text, start + 1) if closer else ():
        if mark[0] == closer and not depth:
            return mark.end()
        depth += (mark[0] == "{") - (mark[0] == "}")
    return -1
