"""Compiles Quarto's .scss themes, and carries their variables over to ours."""

import re
import subprocess
from pathlib import Path

from sass_embedded.dart_sass import Release

from ldk.diagnostics import Diagnostics, Location
from ldk.paths import TEMPLATES

_MARKER = re.compile(r"\s*/\*--\s*scss:(uses|functions|defaults|mixins|rules)\s*--\*/\s*")
_USE = re.compile(r"@use\s[^;]*;\s*(//.*)?")
_IMPORT = re.compile(r"(?:@use|@forward|@import|load-css)\b[^;]*")
_STACK_FRAME = re.compile(r"(?m)^  (\S.*?) (\d+):\d+  ")

_Line = tuple[Location, str]


def compile_theme(sources: dict[Path, str], files: set[Path], diagnostics: Diagnostics) -> str:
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
    folders = [path.parent for path in sources]
    for path, text in sources.items():
        _note_imports(text, [path.parent, *folders], files)

    dart = Release.init().get_executable()
    options = ["--stdin", "--quiet", "--no-charset", "--no-color", *(f"--load-path={f}" for f in folders)]
    result = subprocess.run(
        [dart.dart_vm_path, dart.sass_snapshot_path, *options],
        input="\n".join(text for _, text in lines),
        capture_output=True,
        encoding="utf-8",
        cwd=folders[0],
    )
    if result.returncode == 0:
        return result.stdout
    stack = (
        lines[min(int(line), len(lines)) - 1][0]
        if file == "-"
        else Location(str((folders[0] / file).resolve()), int(line))
        for file, line in _STACK_FRAME.findall(result.stderr)
    )
    location = next((each for each in stack if each.file != str(ours)), Location(str(next(iter(sources))), 1))
    problem = result.stderr.partition("\n")[0].removeprefix("Error: ")
    diagnostics.error(location, f"this theme does not compile: {problem}")
    return ""


def _note_imports(text: str, folders: list[Path], files: set[Path]) -> None:
    """Every file that Sass may look for, since its command does not say which it read."""
    names = (name for rule in _IMPORT.findall(text) for name in re.findall(r"""["']([^"':]+)["']""", rule))
    for path in (folder / name for name in names for folder in folders):
        stems = [path.name, f"_{path.name}", f"{path.name}/index", f"{path.name}/_index"]
        endings = ("", ".scss", ".sass", ".css")
        for file in {(path.parent / (stem + end)).resolve() for stem in stems for end in endings} - files:
            files.add(file)
            if file.is_file():
                _note_imports(file.read_text("utf-8", "replace"), [file.parent, *folders], files)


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
