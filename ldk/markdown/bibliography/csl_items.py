"""A BibTeX entry as a CSL item, with its LaTeX as text."""

import re
import unicodedata
from typing import Any

from citeproc.source.bibtex.bibtex import parse_name, split_names
from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db
from pylatexenc.latexwalker import LatexWalker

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

# Commands that pylatexenc lacks, or reads otherwise than a reference needs. A dollar would open maths.
_MEANINGS = {
    "$": "\\$",
    "TeX": "TeX",
    "LaTeX": "LaTeX",
    "BibTeX": "BibTeX",
    "textquotesingle": "'",
    "textless": "<",
    "textgreater": ">",
    "textunderscore": "_",
    "textbraceleft": "{",
    "textbraceright": "}",
    "slash": "/",
}
_STYLES = ("texttt", "textsf", "textup", "textmd", "textnormal", "mbox", "textsuperscript", "textsubscript")
_CONTEXT = get_default_latex_context_db()
_CONTEXT.add_context_category(
    "references",
    prepend=True,
    macros=[
        *(MacroTextSpec(name, meaning) for name, meaning in _MEANINGS.items()),
        *(MacroTextSpec(name, discard=False) for name in _STYLES),
    ],
)
_CONVERTER = LatexNodes2Text(_CONTEXT, math_mode="verbatim", strict_latex_spaces=True)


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
    names = []
    for name in split_names(_text(text, "{{{}}}").replace("\xa0", " ").replace(" AND ", " and ")):
        if 1 <= len(words := name.strip(", ").split(",")) <= 3 and words[0]:
            parts = zip(
                ("given", "non-dropping-particle", "family", "suffix"),
                parse_name(name.strip(", ")),
                strict=True,
            )
            names.append({key: re.sub("[{}]", "", part) for key, part in parts if part})
        elif words[0]:
            names.append({"family": re.sub("[{}]", "", name)})
    return names


def _text(latex: str, protected: str = "{}") -> str:
    """Maths stays between dollars. It, and words in braces, are put into the pattern `protected`."""
    latex = re.sub(r"\\(?:href|noopsort)\{[^{}]*\}", "", re.sub(r"\\[()]", "$", latex))
    latex = re.sub(r"\\url\{([^{}]*)\}", lambda url: url[1].replace("~", "\\textasciitilde{}"), latex)
    # Reference managers leave these bare, and mean them as they stand.
    latex = re.sub(r"(\\.|\$[^$]+\$)|[%&#$]", lambda mark: mark[1] or f"\\{mark[0]}", latex)
    parts = []
    for node in LatexWalker(latex).get_latex_nodes()[0]:
        text = unicodedata.normalize("NFC", _CONVERTER.nodelist_to_text([node]))
        is_letter = len(text) == 1 and not text.isascii()
        is_protected = re.search(r"[{$]", node.latex_verbatim()) and re.search(r"\w", text) and not is_letter
        parts.append(protected.format(text) if is_protected else text)
    return "".join(parts)
