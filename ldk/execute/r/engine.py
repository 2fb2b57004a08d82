"""A deck's R results: from the cache while nothing they rest on has changed, else from knitr."""

import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ldk.diagnostics import Diagnostics, Location
from ldk.execute.inputs import Inputs, digest, states, unchanged
from ldk.execute.python.engine import Cache
from ldk.markdown.foreign import Document, Piece, Results
from ldk.markdown.options.spelling import truth

if TYPE_CHECKING:
    from ldk.execute.r.knit import Job, Knitted, Remark

_PACKAGES = "Rscript -e \"install.packages(c('knitr', 'svglite'))\""
_SWITCHES = ("echo", "eval", "output", "include")
_DEFAULTS = (*_SWITCHES, "error", "warning", "message", "fig-width", "fig-height", "fig-asp", "df-print")
_STARTS_NO_PROGRAM = ("r", "sql", "css", "js", "asis", "verbatim")


def run_r(
    document: Document, cache: Cache, diagnostics: Diagnostics, inputs: Inputs, meanwhile: Callable[[], None]
) -> Results:
    """Adds to `inputs` what the results rest on. If R has to run, `meanwhile` is called beside it."""
    pieces = [each for each in document.pieces if each.language not in ("python", "julia")]
    if not pieces:
        return Results({}, {})
    _refuse_python_values(document, diagnostics)
    rscript, deck = find_rscript(), document.files.deck
    inputs |= states("variable", ["PATH"])
    job = _job(document, pieces)
    key, entry = digest(job, rscript), cache.load(deck, "r")
    knitted: Knitted | None = None
    if entry and entry["key"] == key and unchanged(entry["knitted"]["inputs"]):
        knitted = entry["knitted"]
    elif rscript:
        from ldk.execute.r.knit import knit  # it imports lxml

        knitted = knit(rscript, job, meanwhile)
        if knitted and not knitted["errors"]:
            if any(each.language not in _STARTS_NO_PROGRAM for each in pieces):
                knitted["inputs"] |= states("unseen", [deck.parent])
            cache.store(deck, "r", {"key": key, "knitted": knitted})
    if knitted is None:
        inputs |= states("unseen", [deck.parent])  # so that the next build looks for R again
        return Results({}, {}, f"{'' if rscript else 'install R from r-project.org, and '}run {_PACKAGES}")
    inputs |= knitted["inputs"]
    for report, remarks in [(diagnostics.error, knitted["errors"]), (diagnostics.warn, knitted["warnings"])]:
        for remark in remarks:
            report(_location(remark, pieces), remark["text"])
    markdown = knitted["markdown"] or [""] * len(pieces)
    return Results({each.start: text for each, text in zip(pieces, markdown, strict=True)}, knitted["plots"])


def _refuse_python_values(document: Document, diagnostics: Diagnostics) -> None:
    """Python's cells run elsewhere, so reticulate would answer NULL."""
    if "reticulate" not in document.text:
        return
    python = " ".join(each.text for each in document.pieces if each.language == "python")
    names = set(re.findall(r"\w+", python))
    for piece in (each for each in document.pieces if each.language == "r"):
        for number, line in enumerate(piece.text.split("\n"), piece.location.line):
            if (found := re.match(r"[^#]*?\bpy\$(\w+)", line)) and found[1] in names:
                message = f"R cannot read py${found[1]} from a Python cell; pass it through a file"
                diagnostics.error(Location(piece.location.file, number), message)


def find_rscript() -> str | None:
    """R's installer for Windows leaves the PATH alone."""
    installed = Path(os.environ.get("PROGRAMFILES", "/"), "R").glob("R-*/bin/Rscript.exe")
    return shutil.which("Rscript") or max(map(str, installed), default=None)


def _job(document: Document, pieces: list[Piece]) -> "Job":
    options = document.options
    given = options | _mapping(options, "execute")
    defaults = {key: given[key] for key in _DEFAULTS if key in given}
    defaults |= _mapping(_mapping(options, "knitr"), "opts_chunk")
    defaults |= {key: truth(value) for key in _SWITCHES if truth(value := defaults.get(key)) is not None}
    params = _mapping(options, "params")
    return {
        "folder": str(document.files.folder),
        "profiles": document.settings.profiles,
        "defaults": {key.replace("-", "."): value for key, value in defaults.items()},
        "params": {key: _mapping(params, key).get("value", value) for key, value in params.items()},
        "code": list(map(_for_knitr, pieces)),
        "off": [
            [key for key in _SWITCHES if each.cell and truth(each.cell.own.get(key)) is False]
            for each in pieces
        ],
        "escaped": [each.is_braced for each in pieces],
    }


def _mapping(options: dict[str, Any], key: str) -> dict[str, Any]:
    return dict(found) if isinstance(found := options.get(key), dict) else {}


def _for_knitr(piece: Piece) -> str:
    if piece.cell is None:
        return f"`r {piece.text}`"
    opening = piece.text.partition("\n")[0]
    header = re.sub(r"\s\.[\w-]+(?=[\s,}])", "", opening.lstrip("`~ "))  # classes are not R
    fence = "`" * (len(opening) - len(opening.lstrip("`~")))
    return f"{fence}{header}\n{piece.cell.source.lstrip(chr(10))}{fence}"


def _location(remark: "Remark", pieces: list[Piece]) -> Location:
    piece = pieces[max(int(remark["piece"]) - 1, 0)]
    file, line = piece.location
    if piece.cell is None or not remark["piece"]:
        return piece.location
    above = piece.cell.source.count("\n") - piece.cell.code.count("\n")
    return Location(file, line + 1 + above + int(remark["line"]))
