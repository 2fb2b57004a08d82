"""A notebook's cells as the blocks of a deck.

Each cell is parsed by itself, as in Jupyter, so that nothing left open in one can swallow a private one.
Only a fenced div runs on over cells, as Quarto's columns do.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from markdown_it.token import Token

from ldk.diagnostics import Diagnostics
from ldk.markdown.attributes import Attributes
from ldk.markdown.elements.cell_options import removed_by_tags
from ldk.markdown.files import Files
from ldk.markdown.html.writer import Writer
from ldk.markdown.notebook import SLIDE_STARTS, NotebookCell, read_cells
from ldk.markdown.rules.divs import left_open
from ldk.markdown.rules.parser import parse_runs
from ldk.markdown.source import Source

_HEADER_BY_TAG = {"raises-exception": "error=true", "skip-execution": "eval=false"}


class _Run(NamedTuple):
    """Cells that are parsed together."""

    line: int
    slide_type: str
    privacy: str  # the class of the div that holds them: hidden, notes or none


class Notebook:
    def __init__(self, path: Path, source: Source, files: Files, diagnostics: Diagnostics) -> None:
        self._source = source
        self._runs: list[_Run] = []
        cells = read_cells(path)
        self._has_slides = any(cell.slide_type in SLIDE_STARTS for cell in cells)
        self._is_quarto = any(cell.kind == "options" for cell in cells)
        self._diagnostics = diagnostics
        self._open_divs = 0
        put_off: list[NotebookCell] = []
        for cell in cells:
            files.attachments[cell.start.file] = cell.attachments
            if self._open_divs and cell.kind != "code" and _privacy(cell):
                put_off.append(cell)  # it needs a run of its own
                continue
            self._add(cell)
            while put_off and not self._open_divs:
                self._add(put_off.pop(0))

    def _add(self, cell: NotebookCell) -> None:
        source, privacy = self._source, _privacy(cell)
        first = len(source.lines)
        if not self._open_divs or cell.slide_type in SLIDE_STARTS:
            self._runs.append(_Run(first, cell.slide_type, privacy))
            self._open_divs = 0
        if cell.kind == "code":
            if cell.text:
                source.add_code(_fenced(cell, privacy), cell.start._replace(line=0))
        elif cell.kind != "raw" or cell.language == "text/html" or (self._is_quarto and not cell.language):
            source.add_cell(cell.text, cell.start, has_options=cell.kind == "options")
            self._open_divs = 0 if privacy else max(self._open_divs + left_open(source.lines[first:]), 0)
        elif cell.text and not (privacy or cell.language):
            self._diagnostics.warn(cell.start, "this raw cell is left out; to show it, make it Markdown")

    def blocks(self, writer: Writer) -> tuple[list[Token], int]:
        """The deck's blocks, and the level of the headings that split them into slides."""
        writer.env["jupyter"] = True
        source, blocks = self._source, list[Token]()
        starts = [run.line for run in self._runs]
        parsed = parse_runs("\n".join(source.lines), starts, writer.env, source.locate, self._diagnostics)
        target = blocks
        for run, tokens in zip(self._runs, parsed, strict=True):
            if run.slide_type in SLIDE_STARTS:
                blocks.append(Token("hr", "", 0, map=[run.line, run.line + 1]))
                target = blocks
            elif run.slide_type == "fragment" and tokens and not run.privacy:
                target = []  # the cells that follow appear with it
                blocks.append(_div(run.line, target, "fragment"))
            for token in [_div(run.line, tokens, run.privacy)] if run.privacy else self._kept(tokens):
                if not self._has_slides and not run.slide_type and token.type in ("heading", "hr"):
                    target = blocks
                target.append(token)
        levels = {block.meta["level"] for block in blocks if block.type == "heading"}
        level = writer.options.get("slide-level", min(levels - {1}, default=1))
        return blocks, 0 if self._has_slides else level

    def _kept(self, tokens: list[Token]) -> Iterator[Token]:
        """Where slide types split the slides, a rule is only a rule."""
        for token in tokens:
            yield _div(token.require_map()[0], [token]) if token.type == "hr" and self._has_slides else token


def _privacy(cell: NotebookCell) -> str:
    removed = removed_by_tags(cell.tags)
    if cell.slide_type == "skip" or "include" in removed or (cell.kind != "code" and "echo" in removed):
        return "hidden"
    return "notes" if cell.slide_type == "notes" else ""


def _fenced(cell: NotebookCell, privacy: str) -> list[str]:
    """Its tags go in the fence's header, so that its lines keep their numbers."""
    header = [cell.language, *(f"{option}=false" for option in removed_by_tags(cell.tags))]
    header += filter(None, [privacy and f".{privacy}", *map(_HEADER_BY_TAG.get, cell.tags)])
    fence = "```" + max(re.findall("`+", cell.text), key=len, default="")
    return [f"{fence}{{{' '.join(header)}}}", *cell.text.split("\n"), fence]


def _div(line: int, children: list[Token], *classes: str) -> Token:
    return Token(
        "div", "", 1, map=[line, line + 1], children=children, meta={"attributes": Attributes(*classes)}
    )
