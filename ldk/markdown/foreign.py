"""Code that another program runs before the deck is parsed, since its results are Markdown."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from markdown_it.token import Token

from ldk.diagnostics import Location
from ldk.markdown.elements.cell_options import RESULT_MARK, CellParts, read_cell
from ldk.markdown.elements.cells import DIAGRAMS
from ldk.markdown.fences import opening_fence
from ldk.markdown.files import Files, clean
from ldk.markdown.html.writer import Writer
from ldk.markdown.model import Settings
from ldk.markdown.rules.inline_tokens import without_comments
from ldk.markdown.source import Source

CELL_DIV = re.compile(r"\s*:{3,} *\{[^\n]*?\.cell[ }]")
_FOREIGN = re.compile(r"`(?:(?<=```) *\{ *(?!python\b)[a-zA-Z]|\{(?:r|julia)\} )")
_INLINE = re.compile(r"(?<!``)`(?:\{(r|julia|python)\}|r) +([^`]+)`")


class Piece(NamedTuple):
    """A cell, or code within a line."""

    start: int
    end: int
    location: Location
    language: str
    text: str  # a cell has its fences, less their indentation
    cell: CellParts | None = None
    is_braced: bool = True  # False for `r x`, whose value is Markdown


class Document(NamedTuple):
    text: str  # with its includes, and without its front matter and comments
    pieces: list[Piece]
    options: dict[str, Any]
    settings: Settings
    files: Files
    includes: list[Path]
    uses_knitr: bool


class Results(NamedTuple):
    markdown: dict[int, str]  # by the piece's start. As in Quarto, a cell's is a `.cell` div unless `asis`
    plots: dict[str, str]  # SVG, by the address that the Markdown gives it
    advice: str = ""  # on how to get the results that are lacking


Engine = Callable[[Document], Results]


def put_results(writer: Writer, source: Source, settings: Settings, engine: Engine) -> None:
    text = "\n".join(source.lines)
    asks_for_knitr = writer.options.get("engine") == "knitr"
    if not (asks_for_knitr or _FOREIGN.search(text)):
        return
    pieces = list(_pieces(writer, source, text))
    writer.uses_knitr = asks_for_knitr or any(each.language == "r" and each.is_braced for each in pieces)
    pieces = [each for each in pieces if each.is_braced or writer.uses_knitr]
    includes = source.paths[1:]
    results = engine(
        Document(text, pieces, writer.options, settings, writer.files, includes, writer.uses_knitr)
    )
    writer.plots, writer.advice = results.plots, results.advice
    done = (each for each in pieces if each.start in results.markdown)
    source.replace([_edit(writer, text, each, results.markdown[each.start]) for each in done])


def _pieces(writer: Writer, source: Source, text: str) -> Iterator[Piece]:
    def inline(start: int, end: int) -> Iterator[Piece]:
        for match in _INLINE.finditer(text, start, end):
            location = source.locate(text.count("\n", 0, match.start()))
            yield Piece(*match.span(), location, match[1] or "r", match[2], is_braced=bool(match[1]))

    lines, prose = enumerate(re.finditer(r"(?m)^.*$", text)), 0
    for number, line in lines:
        if not (fence := opening_fence(line[0])):
            continue
        closer = next((each for _, each in lines if fence.closed_by(each[0])), None)
        if closer is None:
            break
        body = re.sub(rf"(?m)^[ \t>]{{0,{fence.indent}}}", "", text[line.end() + 1 : closer.start()])
        with writer.diagnostics.collecting(), writer.within(locate=source.locate):
            writer.line = number
            cell = read_cell(writer, Token("fence", "", 0, info=fence.info, content=body))
            if cell and cell.language not in (*DIAGRAMS, "ojs"):
                yield from inline(prose, line.start())
                start, prose = line.start() + line[0].index(fence.marker), closer.end()
                whole = f"{fence.marker}{fence.info}\n{cell.source}{fence.marker}"
                yield Piece(start, prose, source.locate(number), cell.language, whole, cell)
    yield from inline(prose, len(text))


def _edit(writer: Writer, text: str, piece: Piece, markdown: str) -> tuple[int, int, str]:
    """A cell stays, for its options, and names its result. Other Markdown may start slides, so it goes in."""
    markdown = without_comments(clean(markdown))
    if piece.cell is None:
        return piece.start, piece.end, _with_plain_powers(markdown)
    if markdown.strip() and not CELL_DIV.match(markdown) and "classes" not in piece.cell.options:
        before = text[text.rfind("\n", 0, piece.start) + 1 : piece.start]
        return piece.start, piece.end, f"\n{markdown}\n".replace("\n", "\n" + re.sub(r"[^>\t]", " ", before))
    writer.results.append(markdown)
    opening_end = text.index("\n", piece.start)
    return opening_end, opening_end, f"{RESULT_MARK}{len(writer.results) - 1}"


def _with_plain_powers(value: str) -> str:
    """knitr writes a small number in TeX. As 2 × 10⁻¹², it reads the same in prose and in a formula."""
    if not re.fullmatch(r"(?:[-\d., ]|\\times |\^\{-?\d+\})+", value):
        return value
    raised = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
    return re.sub(r"\^\{(.*?)\}", lambda power: power[1].translate(raised), value.replace("\\times", " ×"))
