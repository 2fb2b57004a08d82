"""Which files of a folder are decks, in what order, and what their pages are called."""

import glob
import re
from collections import Counter
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from unicodedata import normalize

import webencodings

from ldk.diagnostics import AuthorError, Diagnostics, Location
from ldk.execute.inputs import DECK_SUFFIXES, files_under
from ldk.markdown.files import Files, find_project
from ldk.markdown.limits import TEXT_BYTES
from ldk.markdown.notebook import is_meant_as_deck, is_notebook, read_cells

_NOT_DECKS = {
    "readme",
    "license",
    "licence",
    "changelog",
    "contributing",
    "code_of_conduct",
    "agents",
    "claude",
}
_FRONT_MATTER = re.compile(r"(?s)(?:\s*+(?><!--.*?-->))*+\s*+---[ \t\r]*(\n.*?)(?:\n---|\Z)")
_FOR_PAPER = re.compile(r"\nformat:[\s\[\"'-]*(pdf|docx|odt|typst|latex)\b")
_FOR_SCREEN = re.compile(r"revealjs|beamer|pptx|\bhtml\b|\bldk\b")
_INCLUDE = re.compile(r"""\{\{<\s*include\s+["']?(.{1,300}?)["']?\s*>\}\}""")


def find_decks(source: Path, diagnostics: Diagnostics) -> dict[str, Path]:
    """Each deck under the name of its page. `source` is a deck or a folder."""
    source = source.absolute()
    if not source.is_dir():
        return {f"{_composed(source.stem)}.html": source.parent.resolve() / source.name}
    source = source.resolve()
    decks = sorted(_decks_in(source, diagnostics), key=lambda deck: _natural(deck.relative_to(source)))
    # Where folders repeat a name, as in week-1/slides.qmd and week-2/slides.qmd, they become part of it.
    folders = Counter(stem for stem, _ in {(_composed(deck.stem).casefold(), deck.parent) for deck in decks})
    pages: dict[str, Path] = {}
    taken: dict[str, Path] = {}
    for deck in decks:
        parts = deck.relative_to(source).with_suffix("").parts
        is_ambiguous = folders[_composed(deck.stem).casefold()] > 1 or deck.stem == "index"
        name = _composed("-".join(parts) if is_ambiguous else deck.stem) + ".html"
        # Some file systems ignore case, and a site may be copied to one.
        if (other := taken.setdefault(name.casefold(), deck)) is deck:
            pages[name] = deck
        else:
            clash = f"this deck and {other.relative_to(source)} would both become {name}; rename one"
            diagnostics.error(Location(str(deck), 1), clash)
    return pages


def _decks_in(folder: Path, diagnostics: Diagnostics) -> list[Path]:
    paths = (Path(file) for file in files_under(str(folder)) if file.lower().endswith(DECK_SUFFIXES))
    texts = {
        path: _beginning(path)
        for path in paths
        if path.name.partition(".")[0].lower() not in _NOT_DECKS
        and not any(part.startswith("_") for part in path.relative_to(folder).parts)
        and path.is_file()
    }
    included = {
        _composed(str((path.parent / name).resolve()))
        for path, text in texts.items()
        for name in _INCLUDE.findall(text)
        if name != path.name
    }
    kept_back = _kept_back(folder)
    decks = []
    for path, text in texts.items():
        front_matter = _FRONT_MATTER.match(text)
        # Front matter makes a deck. So does lying at the top, unless the file is a part of another.
        is_deck = front_matter or (path.parent == folder and _composed(str(path)) not in included)
        if is_notebook(path):
            # Quarto and Jupytext keep a notebook beside its text, which is then the deck.
            is_twin = any(path.with_suffix(suffix) in texts for suffix in (".md", ".qmd"))
            is_deck = not is_twin and is_meant_as_deck(path)
        if not is_deck or any(fnmatchcase(f"{path.as_posix()}/", pattern) for pattern in kept_back):
            continue
        if front_matter and _FOR_PAPER.search(front_matter[1]) and not _FOR_SCREEN.search(front_matter[1]):
            message = "this file's format is for paper, so it is not published; add revealjs to its formats"
            diagnostics.warn(Location(str(path), 1), message)
        else:
            decks.append(path)
    return decks


def _kept_back(folder: Path) -> list[str]:
    """Quarto's `project: render:` marks with a `!` the files that must not be published."""
    files = Files(folder / "deck")
    if not find_project(files):
        return []
    from ldk.markdown.options.project import Project

    project = Project(files)
    # Each deck reports a broken project file.
    with suppress(AuthorError):
        project.read()
    settings = (options.get("project") for options in project.sources)
    lists = (each.get("render") for each in settings if isinstance(each, dict))
    return [
        f"{glob.escape(files.project.as_posix())}*/{re.sub(r'^![./*]*/|^!|/$', '', name)}/*"
        for listed in lists
        if isinstance(listed, list)
        for name in map(str, listed)
        if name.startswith("!")
    ]


def _beginning(path: Path) -> str:
    """All that a deck may hold. What is wrong with the file is reported when it is built."""
    if is_notebook(path):
        with suppress(AuthorError):
            return next((cell.text for cell in read_cells(path) if cell.kind == "options"), "")
        return ""
    with path.open("rb") as file:
        text: str = webencodings.decode(file.read(TEXT_BYTES), "utf-8")[0]
    return text


def _composed(name: str) -> str:
    return normalize("NFC", name)


def _natural(path: Path) -> list[list[str]]:
    """So that week-2 comes before week-10."""
    names = (_composed(part).casefold() for part in path.with_suffix("").parts)
    return [[run.zfill(20) if run.isdigit() else run for run in re.split(r"(\d+)", name)] for name in names]
