"""The results that Quarto saved under _freeze, matched piece by piece to the deck as it is now."""

import json
import os
import re
from hashlib import md5
from pathlib import Path
from textwrap import dedent
from urllib.parse import quote

from ldk.diagnostics import Diagnostics, shown
from ldk.live.compiled import TERMINAL_CODES
from ldk.local_paths import without_local_paths
from ldk.markdown.files import Files, clean
from ldk.markdown.foreign import CELL_DIV, Document, Piece, Results
from ldk.markdown.source import Source

_CHECKOUT_SECONDS = 5  # a copy of a course writes its files in any order, within about this time
_ECHO = re.compile(r"(?ms)^(`{3,}) *\{[^\n]*\.cell-code[^\n]*\n(.*?)^\1$")
_HOME = re.compile(r"(?<![\w/.-])(?:(?:[A-Z]:)?(?:/|\\+)Users|/home)(?:/|\\+)[^/\\\s\"'<>]+")


class Mismatch(Exception):
    """Says what has changed since the results were saved."""


def saved_results(document: Document) -> Results:
    files = document.files
    folder = files.project / "_freeze" / files.deck.relative_to(files.project).with_suffix("")
    advice = ""
    for file in filter(
        files.exists, (folder / "execute-results" / f"{n}.json" for n in ("revealjs", "html"))
    ):
        try:
            return Results(_restore(document, file), {})
        except Mismatch as change:
            advice = f"{change} since {shown(file)} was saved, so render it with Quarto again"
    return Results({}, {}, advice)


def _restore(document: Document, file: Path) -> dict[int, str]:
    files = document.files
    try:
        saved = json.loads(file.read_bytes())
        digest, markdown = saved["hash"], clean(TERMINAL_CODES.sub("", saved["result"]["markdown"]))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Mismatch("the results have been damaged") from None
    # Git may have changed the line endings.
    content = files.deck.read_bytes().replace(b"\r\n", b"\n")
    spellings = (content, content.replace(b"\n", b"\r\n"))
    if digest not in (md5(each, usedforsecurity=False).hexdigest() for each in spellings):
        raise Mismatch("the deck has changed")
    _check_other_files(document, file)
    source = Source(files, Diagnostics())
    source.add_text(markdown, files.deck)
    found = _align(document, "\n".join(source.lines))
    # Live figures are ours to run. Other Python may need the R beside it.
    is_live = any(each.language == "python" and "ldk" in each.text for each in document.pieces)
    return {
        piece.start: _publishable(piece, found.get(piece.start, ""), file.parents[1], files)
        for piece in document.pieces
        if not (is_live and piece.language == "python")
    }


def _check_other_files(document: Document, saved: Path) -> None:
    """Quarto's hash covers neither includes nor data, so their times must serve."""
    files = document.files
    code = document.pieces
    if any("QUARTO_PROFILE" in each.text for each in code):
        raise Mismatch("the profile, which its code reads, may have changed")
    names = {name for each in code for name in re.findall(r"""["']([^"'\n]{1,200}\.\w+)["']""", each.text)}
    paths = {Path(base, name) for name in names for base in (files.folder, files.project)}
    latest = max(map(os.path.getmtime, (saved, files.deck))) + _CHECKOUT_SECONDS
    for path in sorted(paths.union(document.includes)):
        if files.exists(path) and os.path.getmtime(path) > latest:
            raise Mismatch(f"{path.name} has changed")


def _align(document: Document, saved: str) -> dict[int, str]:
    """What stands in `saved` for each piece, by its start. All the prose between them must be the same."""
    text, pieces = document.text, []
    for piece in document.pieces:
        if piece.cell and piece.cell.hides("include"):  # nothing stands for it
            text = text[: piece.start].ljust(piece.end) + text[piece.end :]
        else:
            pieces.append(piece)
    ends = [*(each.start for each in pieces), len(text)]
    starts = [0, *(each.end for each in pieces)]
    found, position = [], 0
    for before, start, end, after in zip([None, *pieces], starts, ends, [*pieces, None], strict=True):
        prose = r"\s+".join(map(re.escape, text[start:end].split()))
        if after is None:
            prose += r"\s*\Z"
        elif after.cell and prose:
            prose += r"(?=[ \t]*$)"
        if before is None:
            gap = r"()\s*"
        elif before.cell is None:
            gap = "(.*?)" + r"\s+" * text[start : start + 1].isspace()
        elif length := _cell_length(saved, position):
            gap = rf"(.{{{length}}})\s*"
        elif "asis" in before.text and not prose and after and after.cell and "asis" not in after.text:
            gap = rf"(.*?)\s*(?={CELL_DIV.pattern})"
        elif "asis" in before.text or not document.includes:
            gap = r"(.*?)\s*^[ \t>]*" if prose and after else r"(.*?)\s*"
        else:
            gap = r"()\s*"
        if after and not after.cell and text[start:end].strip() and text[end - 1].isspace():
            prose += r"\s?"
        if not (match := re.compile(gap + prose, re.S | re.M).match(saved, position)):
            raise Mismatch("an included file has changed")
        found.append(match[1])
        position = match.end()
    return {piece.start: each for piece, each in zip(pieces, found[1:], strict=True)}


def _cell_length(saved: str, start: int) -> int:
    """Of the `.cell` div at `start`, or 0 where there is none."""
    depth = 0
    marks = re.compile(r"(?ms)^[ \t]*(?:(`{3,}).*?^[ \t]*\1$|:{3,}([^\n]*))")
    for mark in marks.finditer(saved, start) if CELL_DIV.match(saved, start) else ():
        if not mark[1]:
            depth += 1 if mark[2].strip() else -1
            if depth == 0:
                return mark.end() - start
    return 0


def _publishable(piece: Piece, markdown: str, folder: Path, files: Files) -> str:
    """Without what the options hide today, or the folders of the machine that ran it."""
    if piece.cell:
        markdown = dedent(markdown)
        is_included = piece.location.path != files.deck
        echoed = [line.strip() for echo in _ECHO.finditer(markdown) for line in echo[2].splitlines()]
        # Under `collapse: true`, output stands among the code, as comments.
        code = (line for line in echoed if not line.startswith(("```", "#>", "##")))
        if is_included and piece.cell.code.strip() and any(line not in piece.text for line in code):
            raise Mismatch(f"{piece.location.path.name} has changed")
        if piece.cell.hides("echo"):
            markdown = _ECHO.sub("", markdown)
        if piece.cell.hides("output"):
            markdown = "\n\n".join(echo[0] for echo in _ECHO.finditer(markdown))
    figures = quote(Path(os.path.relpath(folder, files.folder)).as_posix())
    markdown = re.sub(rf"""(?<=[("'<]){re.escape(folder.name)}_files(?=/)""", figures, markdown)
    return _HOME.sub("~", without_local_paths(markdown, str(files.folder)))
