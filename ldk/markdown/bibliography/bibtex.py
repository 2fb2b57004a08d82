"""BibTeX and BibLaTeX files as CSL items.

citeproc-py's own reader fails on the entry types and fields of BibLaTeX, and cannot say on which line.
"""

import re
from collections.abc import Iterator
from typing import Any

from ldk.diagnostics import AuthorError, Location

_TYPES = {
    "article": "article-journal",
    **dict.fromkeys(("book", "mvbook", "manual", "proceedings", "collection"), "book"),
    **dict.fromkeys(("inbook", "incollection"), "chapter"),
    **dict.fromkeys(("inproceedings", "conference"), "paper-conference"),
    **dict.fromkeys(("thesis", "phdthesis", "mastersthesis"), "thesis"),
    **dict.fromkeys(("report", "techreport"), "report"),
    **dict.fromkeys(("online", "electronic", "www"), "webpage"),
    "unpublished": "manuscript",
}
_FIELDS = {
    **{name: name for name in ("title", "volume", "edition")},
    **dict.fromkeys(("booktitle", "journal", "journaltitle"), "container-title"),
    **dict.fromkeys(("howpublished", "organization", "institution", "school", "publisher"), "publisher"),
    **dict.fromkeys(("address", "location"), "publisher-place"),
    "number": "issue",
    "pages": "page",
    "series": "collection-title",
}
_NO_CASE = '<span class="nocase">{}</span>'  # safe from title case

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


def csl_item(fields: dict[str, str]) -> dict[str, Any]:
    item: dict[str, Any] = {"type": _TYPES.get(fields["@"], "article")}
    item |= {
        name: _text(fields[field], _NO_CASE if field == "title" else "{}")
        for field, name in _FIELDS.items()
        if fields.get(field)
    }
    item |= {field.upper(): fields[field].replace("\\", "") for field in ("doi", "url") if fields.get(field)}
    if item.get("URL", "").startswith("file:"):  # a reference manager's own copy
        del item["URL"]
    if "page" in item:
        item["page"] = re.sub(r"\s*[–—-]+\s*", "-", item["page"])
    for role in ("author", "editor"):
        if fields.get(role):
            item[role] = _names(fields[role])
    written = _text(fields.get("year") or fields.get("date") or "")
    if year := re.search(r"\d{4}", written):
        item["issued"] = {"date-parts": [[int(year[0])]]}
    elif written:
        item["issued"] = {"literal": written}
    return item


def _names(text: str) -> list[dict[str, str]]:
    from citeproc.source.bibtex.bibtex import parse_name, split_names

    names = []
    for name in split_names(_text(text, "{{{}}}").replace("\xa0", " ").replace(" AND ", " and ")):
        if 1 <= len(words := name.strip(", ").split(",")) <= 3 and words[0]:
            parts = zip(
                ("given", "non-dropping-particle", "family", "suffix"),
                parse_name(name.strip(", ")),
                strict=True,
            )
            names.append({key: _unbraced(part) for key, part in parts if part})
        elif words[0]:
            names.append({"family": _unbraced(name)})
    return names


def _text(latex: str, protected: str = "{}") -> str:
    from ldk.markdown.bibliography.latex import as_text  # slow to import, and formatting is cached

    return as_text(latex, protected)


def _unbraced(name: str) -> str:
    return re.sub("[{}]", "", name)
