"""The cells of an .ipynb file. Its stored outputs and the rest of its metadata go no further than this."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from ldk.diagnostics import AuthorError, Location
from ldk.markdown import limits
from ldk.markdown.files import clean

SLIDE_STARTS = ("slide", "subslide")
_SLIDE_TYPES = (*SLIDE_STARTS, "fragment", "skip", "notes")
_FRONT_MATTER = re.compile(r"""\s*---[ \t]*\n(?:\s*#.*\n)*\s*["']?[a-z][\w-]*["']?\s*:""")


class NotebookCell(NamedTuple):
    start: Location
    kind: str  # code, markdown, raw or options
    text: str
    slide_type: str
    tags: list[str]
    language: str  # of code, or a raw cell's media type
    attachments: dict[str, str]  # data addresses, by name


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def is_meant_as_deck(path: Path) -> bool:
    """So that nobody's scratch work is published. A damaged deck still is one, and its build says why not."""
    try:
        return any(cell.slide_type or cell.kind == "options" for cell in read_cells(path))
    except AuthorError:
        with path.open("rb") as file:
            return bool(re.search(rb'"slide_type": *"\w|"---(\\r)?\\n', file.read(limits.NOTEBOOK_BYTES)))


def read_cells(path: Path) -> list[NotebookCell]:
    start = Location(str(path), 1)
    notebook = _load(path)
    try:
        if notebook["nbformat"] < 4:
            raise AuthorError(start, "this notebook's format is older than 4; open it in Jupyter and save it")
        metadata = notebook.get("metadata", {})
        named = metadata.get("kernelspec", {}).get("language") or metadata.get("language_info", {}).get(
            "name"
        )
        language = re.sub(r"\W|\d", "", named or "python").lower()
        cells: list[NotebookCell] = []
        for number, cell in enumerate(notebook["cells"], 1):
            start = Location.in_cell(path, number)
            cells.append(_cell(cell, start, language, opens=not any(each.text for each in cells)))
    except (KeyError, TypeError, AttributeError):
        raise AuthorError(start, "this is not a notebook as Jupyter saves one; open it there") from None
    if sum(len(cell.text) for cell in cells) > limits.TEXT_BYTES:
        limit = f"{limits.TEXT_BYTES // 10**6} MB"
        raise AuthorError(Location(str(path), 1), f"these cells are over the limit of {limit}; split them")
    return cells


def _load(path: Path) -> Any:
    start = Location(str(path), 1)
    try:
        if path.stat().st_size > limits.NOTEBOOK_BYTES:
            limit = f"{limits.NOTEBOOK_BYTES // 10**6} MB"
            raise AuthorError(start, f"this notebook is over the limit of {limit}; clear its outputs")
        return json.loads(path.read_bytes())
    except OSError as error:
        raise AuthorError(start, f"cannot read this file: {error.strerror}") from None
    except UnicodeDecodeError:
        raise AuthorError(start, "this notebook is not in UTF-8, as Jupyter saves one; save it so") from None
    except (ValueError, RecursionError) as error:
        message = "this notebook is not valid JSON here; look for a merge conflict, or an empty or cut file"
        raise AuthorError(Location(str(path), getattr(error, "lineno", 1)), message) from None


def _cell(cell: Any, start: Location, language: str, *, opens: bool) -> NotebookCell:
    kind, metadata = cell["cell_type"], cell.get("metadata", {})
    text = clean("".join(cell["source"]).encode(errors="replace").decode()).rstrip()
    tags = metadata.get("tags") or []
    tags = [tags] if isinstance(tags, str) else list(map(str, tags))
    # JupyterLab's collapsed input, Colab's form, and the classic notebook's extension.
    is_folded = metadata.get("jupyter", {}).get("source_hidden") or metadata.get("cellView") == "form"
    if kind == "code" and (is_folded or metadata.get("hide_input")):
        tags.append("remove-input")
    if metadata.get("id") == "view-in-github":  # Colab's badge
        text = ""
    if (kind == "raw" or (kind == "markdown" and opens)) and _FRONT_MATTER.match(text):
        kind = "options"
    slide_type = metadata.get("slideshow", {}).get("slide_type") or "-"
    if slide_type not in (*_SLIDE_TYPES, "-"):
        raise AuthorError(start, f"the slide type {slide_type} is none of {', '.join(_SLIDE_TYPES)}")
    attachments = {
        name: f"data:{media_type};base64,{''.join(''.join(data).split())}"
        for name, forms in (cell.get("attachments") or {}).items()
        for media_type, data in forms.items()
    }
    if kind != "code":
        language = str(metadata.get("raw_mimetype") or metadata.get("format") or "")
    return NotebookCell(start, kind, text, slide_type.strip("-"), tags, language, attachments)
