"""Compiles Quarto's .scss themes, and carries their variables over to ours."""

import re
from pathlib import Path

import sass

from ldk.diagnostics import Diagnostics, Location
from ldk.paths import TEMPLATES

_MARKER = re.compile(r"\s*/\*--\s*scss:(uses|functions|defaults|mixins|rules)\s*--\*/\s*")
_ERROR = re.compile(
    r"Error: (?P<what>.*?)\n\s*on line (?P<line>\d+)(?::\d+)? of (?P<file>[^\n,]*)", re.DOTALL
)

_Line = tuple[Location, str]


def compile_theme(sources: dict[Path, str], files: set[Path], diagnostics: Diagnostics) -> str:
    """Adds to `files` all that the themes import."""
    ours = TEMPLATES / "quarto.scss"
    layers = [_layers(path, text) for path, text in sources.items()]
    base = _layers(ours, ours.read_text("utf-8"))
    lines = [line for name in ("uses", "functions") for layer in layers for line in layer.get(name, [])]
    # As in Quarto, the last theme's defaults come first, where `!default` lets them win.
    lines += [line for layer in [*reversed(layers), base] for line in layer.get("defaults", [])]
    lines += [
        line for name in ("mixins", "rules") for layer in [base, *layers] for line in layer.get(name, [])
    ]
    folders = [path.parent for path in sources]

    def note_import(name: str, importer: str) -> None:
        for path in (folder / name for folder in [Path(importer).parent, *folders]):
            spellings = [path.name, f"_{path.name}", f"{path.name}/index", f"{path.name}/_index"]
            files.update(
                path.parent / (stem + end) for stem in spellings for end in ("", ".scss", ".sass", ".css")
            )

    try:
        css: str = sass.compile(
            string="\n".join(text for _, text in lines),
            include_paths=list(map(str, folders)),
            importers=[(0, note_import)],
        )
    except sass.CompileError as error:
        found = _ERROR.search(str(error))
        location = Location(str(next(iter(sources))), 1)
        if found and found["file"] != "stdin":
            location = Location(str(Path(found["file"]).resolve()), int(found["line"]))
        elif found and (line := lines[min(int(found["line"]), len(lines)) - 1][0]).file != str(ours):
            location = line
        diagnostics.error(location, f"this theme does not compile: {found['what'] if found else error}")
        return ""
    return css.removeprefix('@charset "UTF-8";')


def _layers(path: Path, text: str) -> dict[str, list[_Line]]:
    lines = text.split("\n")
    layers: dict[str, list[_Line]] = {}
    # Quarto's variables may be set anywhere in a file that has no markers.
    name = "defaults"
    for number, line in enumerate(lines, 1):
        if marker := _MARKER.fullmatch(line):
            name = marker[1]
        else:
            layers.setdefault(name, []).append((Location(str(path), number), line))
    return layers
