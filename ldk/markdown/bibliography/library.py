"""The works that a deck can cite, from its bibliography files and its front matter."""

import json
from pathlib import Path
from typing import Any

from ldk.diagnostics import AuthorError, Diagnostics, Location
from ldk.markdown.bibliography.bibtex import read_entries
from ldk.markdown.files import read_text
from ldk.markdown.options.metadata import Metadata
from ldk.markdown.options.yaml_values import load_yaml

Library = dict[str, dict[str, Any]]  # by key: a CSL item, or BibTeX's fields with the type under "@"


def read_library(metadata: Metadata, diagnostics: Diagnostics, *, needed: bool) -> Library:
    """Unless they are `needed`, the files are only checked to exist."""
    library: Library = {}
    for name, location in metadata.entries("bibliography"):
        with diagnostics.collecting():
            path = metadata.file(name, "bibliography", location)
            library |= _read_file(path) if needed else {}
    for item, location in metadata.entries("references"):
        with diagnostics.collecting():
            library |= _by_id([item], location)
    return library


def _read_file(path: Path) -> Library:
    text, start = read_text(path), Location(str(path), 1)
    if path.suffix in (".yml", ".yaml"):
        data = load_yaml(text, start)
        return _by_id(data.get("references") if isinstance(data, dict) else data, start)
    if path.suffix != ".json":
        return dict(read_entries(text, str(path)))
    try:
        return _by_id(json.loads(text), start)
    except json.JSONDecodeError as error:
        raise AuthorError(Location(str(path), error.lineno), f"broken JSON: {error.msg}") from None


def _by_id(items: Any, location: Location) -> Library:
    if not isinstance(items, list) or not all(isinstance(item, dict) and "id" in item for item in items):
        raise AuthorError(location, "references must be a list of CSL items, each with an `id`")
    return {str(item["id"]): {**item, **_issued(item.get("issued"))} for item in items}


def _issued(date: Any) -> dict[str, Any]:
    """Pandoc's YAML writes a date as `2020-05`, or as `year: 2020`, perhaps in a list."""
    date = date[0] if isinstance(date, list) and date else date
    year = str(date.get("year", "") if isinstance(date, dict) else date)[:4]
    return {"issued": {"date-parts": [[int(year)]]}} if year.isdecimal() else {}
