"""What a result was made from, in a form that tells later whether any of it has changed.

An input is named "KIND:PATH", and its state is a short string that differs whenever the input does.
"""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from stat import S_ISDIR, S_ISREG

from ldk.paths import PACKAGE, TEMPLATES

Inputs = dict[str, str]

DECK_SUFFIXES = (".md", ".qmd", ".ipynb")
TEMPLATE_FOLDER = "_templates"
GENERATED_FOLDERS = ("build", "node_modules", "__pycache__")
EVERY_VARIABLE = "*"
LARGEST_HASHED_FILE = 8_000_000
_EDITOR_FILES = ("~", "#", ".swp")

# The runner replaces os.stat to see what cells look at.
_stat = os.stat


def digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]


def is_searched(folder: str) -> bool:
    """False for hidden folders, output folders and virtual environments."""
    name = os.path.basename(folder)
    return not (
        name.startswith(".")
        or name in GENERATED_FOLDERS
        or os.path.exists(os.path.join(folder, "pyvenv.cfg"))
    )


def files_under(folder: str) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if is_searched(os.path.join(parent, name)))
        yield from (os.path.join(parent, name) for name in sorted(files) if not name.startswith("."))


def _stamp(path: str) -> str:
    status = _stat(path)
    if not S_ISREG(status.st_mode):
        return "folder" if S_ISDIR(status.st_mode) else "device"
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _content(path: str) -> str:
    status = _stat(path)
    if not S_ISREG(status.st_mode) or status.st_size > LARGEST_HASHED_FILE:
        return _stamp(path)
    with open(path, "rb") as file:
        return sha256(file.read()).hexdigest()[:32]


def _listing(path: str) -> str:
    names = set(os.listdir(path)).difference(GENERATED_FOLDERS)
    return digest(sorted(name for name in names if not name.endswith(_EDITOR_FILES)))


def _data(folder: str) -> str:
    prose_and_code = (*DECK_SUFFIXES, ".py", ".html", *_EDITOR_FILES)
    return digest([(file, _stamp(file)) for file in files_under(folder) if not file.endswith(prose_and_code)])


def _variable(name: str) -> str:
    """Only a digest is kept, since the value may be a secret."""
    return digest(sorted(os.environ.items())) if name == EVERY_VARIABLE else digest(name, os.environ[name])


_KINDS: dict[str, Callable[[str], str]] = {
    "content": _content,
    "stamp": _stamp,  # size and times: no reading, but a touch counts as a change
    "listing": _listing,
    "variable": _variable,  # of the environment
    "unseen": _data,  # whatever compiled code or another program read; the data in this folder are a guess
}


def state(name: str) -> str:
    kind, _, path = name.partition(":")
    try:
        return _KINDS[kind](path)
    except (OSError, ValueError, KeyError):
        return "missing"


def states(kind: str, paths: Iterable[str | os.PathLike[str]]) -> Inputs:
    return {name: state(name) for name in (f"{kind}:{path}" for path in paths)}


def has_unseen(inputs: Inputs) -> bool:
    return any(name.startswith("unseen:") for name in inputs)


def unchanged(inputs: Inputs) -> bool:
    """Whether a result can be used again."""
    return not has_unseen(inputs) and seem_unchanged(inputs)


def seem_unchanged(inputs: Inputs) -> bool:
    """For a preview, which needs a reason to build."""
    return all(state(name) == recorded for name, recorded in inputs.items())


def paths_of(inputs: Iterable[str]) -> set[str]:
    return {name.partition(":")[2] for name in inputs}


def installation() -> str:
    """Differs between any two versions of Python, of ldk, or of the set of installed packages."""
    own = [file for folder in {PACKAGE, TEMPLATES} for file in files_under(str(folder))]
    packages = [
        name
        for folder in sys.path
        if os.path.isdir(folder)
        for name in os.listdir(folder)
        if name.endswith((".dist-info", ".egg-info"))
    ]
    search_path = os.environ.get("PYTHONPATH")
    return digest(
        sys.version, sys.prefix, search_path, sorted(packages), sorted(states("stamp", own).items())
    )
