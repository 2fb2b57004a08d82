"""Formats cited works in a CSL style."""

import io
import re
import warnings
from collections import defaultdict
from typing import Any, TypedDict

from citeproc import Citation, CitationItem, CitationStylesBibliography, CitationStylesStyle, formatter
from citeproc.source.json import CiteProcJSON

from ldk.markdown.bibliography.csl_items import csl_item

# citeproc-py escapes some fields and not others, so these travel through it in disguise.
_DISGUISE = str.maketrans("<>&", "\ue000\ue001\ue002")
_REVEAL = str.maketrans({"\ue000": "&lt;", "\ue001": "&gt;", "\ue002": "&amp;"})
_YEAR = r"\b\d{4}\b|\bn\.d\."


class Work(TypedDict):
    """Each as HTML."""

    cite: str  # "Ames 2020" or "3", without the style's brackets
    author: str  # how a sentence names it
    rest: str  # the cite without its author
    entry: str


class Formatted(TypedDict):
    works: dict[str, Work]  # in the order of the bibliography
    layout: dict[str, str]  # the prefix, suffix, delimiter and vertical-align of a citation
    sorted: bool


def format_works(style_xml: str, locale: str | None, items: dict[str, dict[str, Any]]) -> Formatted:
    """`items` are in the order of their first citation.

    citeproc-py has no citation that names or omits its author, and no 2020a and 2020b. So it formats each
    work alone, and citations are put together from those parts.
    """
    keys, items = list(items), {key: csl_item(item) if "@" in item else item for key, item in items.items()}
    with warnings.catch_warnings(action="ignore"):
        style = CitationStylesStyle(io.BytesIO(style_xml.encode()), locale, validate=False)
        # citeproc-py shortens 1-26 to 1-6, so it is given finished ranges.
        if shortening := style.root.attrib.pop("page-range-format", None):
            items = {key: _with_pages(item, shortening) for key, item in items.items()}
        attributes = style.root.citation.layout.attrib
        layout = {
            name: attributes.pop(name, "") for name in ("prefix", "suffix", "delimiter", "vertical-align")
        }
        source = CiteProcJSON(
            [{"type": "article", **_disguised(items[key]), "id": n} for n, key in enumerate(keys)]
        )
        bibliography = CitationStylesBibliography(style, source, formatter.html)
        citations = [Citation([CitationItem(str(index))]) for index in range(len(keys))]
        for citation in citations:
            bibliography.register(citation)
        entries = [""] * len(keys)
        if style.has_bibliography():
            bibliography.sort()
            entries = [_html(entry) for entry in bibliography.bibliography()]
        cites = [_html(bibliography.cite(citation, lambda item: None)) for citation in citations]
    order = [int(key) for key in bibliography.keys]
    works = {keys[n]: _work(items[keys[n]], cites[n], entry) for n, entry in zip(order, entries, strict=True)}
    _tell_apart(list(works.values()))
    return {"works": works, "layout": layout, "sorted": style.root.citation.sort is not None}


def _with_pages(item: dict[str, Any], shortening: str) -> dict[str, Any]:
    def shortened(pages: re.Match[str]) -> str:
        return _page_range(pages[1], pages[2], shortening)

    pattern = r"(?<![\w.:–-])([0-9]+)\s*[–-]+\s*([0-9]+)(?![\w.:–-])"
    return item | {"page": re.sub(pattern, shortened, str(item["page"]))} if "page" in item else item


def _page_range(first: str, last: str, shortening: str) -> str:
    """By one of CSL's `page-range-format`s. Only digits that both ends share, place for place, can go."""
    last = first[: max(len(first) - len(last), 0)] + last
    if first == last:
        return first
    shared = next(place for place, digit in enumerate(first.rjust(len(last))) if digit != last[place])
    changed = len(last) - shared
    fewest = {"minimal": 1, "minimal-two": 2}.get(shortening, len(last))
    if shortening.startswith("chicago") and int(first) > 100 and int(first) % 100:
        in_full = shortening != "chicago-16" and len(first) == 4 and changed == 3
        fewest = 4 if in_full else 1 if int(first) % 100 < 10 else 2
    return f"{first}-{last[-max(changed, fewest) :]}"


def _disguised(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _disguised(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_disguised(item) for item in value]
    if isinstance(value, str):
        parts = re.split(r'(<span class="nocase">|</span>)', value) if "nocase" in value else [value]
        return "".join(part if index % 2 else part.translate(_DISGUISE) for index, part in enumerate(parts))
    return value


def _html(text: object) -> str:
    html = re.sub(r"&(?!#?\w+;)", "&amp;", str(text)).translate(_REVEAL)
    html = re.sub(r",? (?:and|&amp;) others\b", " et al.", html)  # BibTeX's way to cut a list of names short
    return re.sub(r"(?<!\.)([.?!])(”|</i>)?\.(?!\.)", r"\1\2", html).replace("”.", ".”")


def _work(item: dict[str, Any], cite: str, entry: str) -> Work:
    if (dated := re.fullmatch(rf"(.+?),? ((?:{_YEAR})[^<>]*)", cite)) is not None:
        return {"cite": cite, "author": dated[1], "rest": dated[2], "entry": entry}
    people = item.get("author") or item.get("editor") or [{"family": item.get("title", "")}]
    names = [
        f"{p.get('non-dropping-particle', '')} {p.get('family') or p.get('literal', '')}".strip()
        for p in people
    ]
    author = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
    author = _html(re.sub(r'<span class="nocase">|</span>', "", author).translate(_DISGUISE))
    # A numbered style leaves the gap after the number to a layout that citeproc-py does not make.
    entry = re.sub(r"^(\[\d+\]|\(\d+\)|\d+\.)(?=\S)", r"\1 ", entry)
    return {"cite": cite, "author": author, "rest": cite, "entry": entry}


def _tell_apart(works: list[Work]) -> None:
    alike = defaultdict(list)
    for work in works:
        alike[work["cite"]].append(work)
    for group in (group for group in alike.values() if len(group) > 1):
        for letter, work in zip("abcdefghijklmnopqrstuvwxyz", group, strict=False):
            if year := re.search(_YEAR, work["rest"]):
                for part in ("cite", "rest", "entry"):
                    work[part] = work[part].replace(year[0], year[0] + letter, 1)
