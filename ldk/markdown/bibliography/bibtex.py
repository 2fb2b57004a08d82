"""BibTeX and BibLaTeX files as CSL items.

citeproc-py's own reader fails on the entry types and fields of BibLaTeX, and cannot say on which line.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from ldk.errors import AuthorError, Location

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
_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328",
        strict=True,
    )
)
_LETTERS = dict(re.findall(r"(\w+):(\S+)", "ss:ß o:ø O:Ø l:ł L:Ł ae:æ AE:Æ oe:œ OE:Œ aa:å AA:Å i:ı j:ȷ"))
_LETTERS |= {
    "textendash": "–",
    "textemdash": "—",
    "textquoteright": "’",
    "textquotesingle": "'",
    "TeX": "TeX",
    "LaTeX": "LaTeX",
}
_ACCENTED = r"""\\([`'^~=."]|[urHvdck](?![a-zA-Z]))\s*(?:\{\s*\\?([a-zA-Z])\s*\}|\\?([a-zA-Z]))"""
_MATHS = r"(?<!\\)(\$[^$]+\$)"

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
        name: _text(fields[field], keep_case=field == "title")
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
    for name in split_names(re.sub(_ACCENTED, _accented, text).replace(" AND ", " and ")):
        if 1 <= len(words := name.strip(", ").split(",")) <= 3 and words[0]:
            parts = zip(
                ("given", "non-dropping-particle", "family", "suffix"),
                parse_name(name.strip(", ")),
                strict=True,
            )
            names.append({key: _text(part) for key, part in parts if part})
        elif words[0]:
            names.append({"family": _text(name)})
    return names


def _accented(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", (match[2] or match[3]) + _ACCENTS[match[1]])


def _text(latex: str, *, keep_case: bool = False) -> str:
    """Maths stays between dollars. With `keep_case`, it and what is in braces are safe from title case."""
    protected = '<span class="nocase">{}</span>' if keep_case else "{}"
    parts = re.split(_MATHS, latex)
    for index, part in enumerate(parts):
        if index % 2:
            parts[index] = protected.format(part)
            continue
        part = re.sub(
            r"\{(.)\}", lambda m: m[0] if m[1].isascii() else m[1], re.sub(_ACCENTED, _accented, part)
        )
        part = re.sub(r"\\([a-zA-Z]+)\s*", lambda command: _LETTERS.get(command[1], ""), part)
        part = re.sub(r"(?<!\\)\{([^{}]+)\}", lambda group: protected.format(group[1]), part)
        for written, meant in (("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("~", "\xa0")):
            part = part.replace(written, meant)
        parts[index] = re.sub(r"\\([^$])|[{}]", lambda mark: mark[1] or "", part)
    return "".join(parts)
