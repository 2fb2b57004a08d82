"""Compiles Quarto's .scss themes, and carries their variables over to ours."""

import re
from pathlib import Path
from posixpath import normpath

from ldk import v8
from ldk.diagnostics import Diagnostics, Location
from ldk.execute.inputs import digest
from ldk.markdown.files import read_text
from ldk.paths import ASSETS, TEMPLATES
from ldk.site.cache import Cache

_MARKER = re.compile(r"\s*/\*--\s*scss:(uses|functions|defaults|mixins|rules)\s*--\*/\s*")
_USE = re.compile(r"@use\s[^;]*;\s*(//.*)?")
_IMPORT = re.compile(r"(?:@use|@forward|@import|load-css)\b[^;]*")
_QUOTED = re.compile(r"""["']([^"':\s][^"':\n]*)["']""")
_STACK_FRAME = re.compile(r"theme:(\d+) (\d+):")
_SASS = v8.Engine(ASSETS / "scripts" / "sass.js")

_Line = tuple[Location, str]


def start_sass() -> None:
    """Our own layer serves as a first theme, since most of the time goes on the first."""
    _SASS.call("compileTheme", [(TEMPLATES / "quarto.scss").read_text("utf-8")], [{}], ["scss"])


def compile_theme(
    sources: dict[Path, str], files: set[Path], deck: Path, cache: Cache, diagnostics: Diagnostics
) -> str:
    """Adds to `files` all that the themes import."""
    ours = TEMPLATES / "quarto.scss"
    layers = [_layers(path, text) for path, text in sources.items()]
    base = _layers(ours, ours.read_text("utf-8"))
    uses = [line for layer in [base, *layers] for line in layer.get("uses", [])]
    # Two themes may use the same module, which Sass allows only once.
    lines = list({line[1] if _USE.fullmatch(line[1]) else line: line for line in uses}.values())
    lines += [line for layer in [base, *layers] for line in layer.get("functions", [])]
    # As in Quarto, the last theme's defaults come first, where `!default` lets them win.
    lines += [line for layer in [*reversed(layers), base] for line in layer.get("defaults", [])]
    lines += [
        line for name in ("mixins", "rules") for layer in [base, *layers] for line in layer.get(name, [])
    ]
    paths, *job = _with_imports("\n".join(text for _, text in lines), list(sources), files)
    # Starting Sass takes longer than the rest of a rebuild.
    key = digest(repr(job))
    result = (cache.load(deck, "theme") or {}).get(key)
    if result is None:
        result = _SASS.call("compileTheme", *job)
        cache.store(deck, "theme", {key: result})
    if "css" in result:
        return str(result["css"])
    stack = (
        Location(str(paths[int(place)]), int(line))
        if int(place)
        else lines[min(int(line), len(lines)) - 1][0]
        for place, line in _STACK_FRAME.findall(result["stack"])
    )
    location = next((each for each in stack if each.file != str(ours)), Location(str(paths[0]), 1))
    diagnostics.error(location, f"this theme does not compile: {' '.join(result['problem'].split())}")
    return ""


def _with_imports(
    theme: str, sources: list[Path], files: set[Path]
) -> tuple[list[Path], list[str], list[dict[str, int]], list[str]]:
    """Sass cannot read files in V8. For each that it may need: the path, text, imports and syntax."""
    paths, texts, imports = [sources[0]], [theme], list[dict[str, int]]()
    for path, text in zip(paths, texts, strict=True):
        imports.append({})
        for name in (name for rule in _IMPORT.findall(text) for name in _QUOTED.findall(rule)):
            places = [each.parent / name for each in [path, *sources]]
            candidates = [
                (place.parent / (stem.format(place.name) + ending)).resolve()
                for place in places
                for stem in ("{}", "_{}", "{}/index", "{}/_index")
                for ending in ("", ".scss", ".sass", ".css")
            ]
            files.update(candidates)
            if found := next(filter(Path.is_file, candidates), None):
                if found not in paths[1:]:
                    paths.append(found)
                    texts.append(read_text(found))
                imports[-1][name] = imports[-1][normpath(name)] = paths.index(found, 1)
    return paths, texts, imports, [{".sass": "indented", ".css": "css"}.get(p.suffix, "scss") for p in paths]


def _layers(path: Path, text: str) -> dict[str, list[_Line]]:
    lines = text.split("\n")
    layers: dict[str, list[_Line]] = {}
    # Quarto's variables may be set anywhere in a file that has no markers.
    name = "defaults"
    for number, line in enumerate(lines, 1):
        if marker := _MARKER.fullmatch(line):
            name = marker[1]
        else:
            layer = "uses" if _USE.fullmatch(line) else name
            layers.setdefault(layer, []).append((Location(str(path), number), line))
    return layers
