"""Notes every file that a deck's Python reads, lists, looks for or imports."""

import os
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from ldk.diagnostics import is_author_file
from ldk.execute.inputs import Inputs, state
from ldk.execute.python import unseen, variables

_SYSTEM = ("/proc/", "/sys/", "/dev/")
_PICTURES = (".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp", ".mp4", ".webm")
# Callers that search folders for their own purposes, not for the author's data.
_MACHINERY = ("<frozen importlib", "<frozen zipimport", f"{os.sep}importlib{os.sep}metadata")

Findings = tuple[Inputs, Inputs, Inputs]  # data, the author's modules, libraries

_library_states: Inputs = {}


def library_states() -> Inputs:
    """Each library module, as it was when first seen in this process, and the variables read so far."""
    for module in list(sys.modules.values()):
        file = vars(module).get("__file__") if type(module) is ModuleType else None
        if file and f"stamp:{file}" not in _library_states and _is_installed(file):
            _library_states[f"stamp:{file}"] = state(f"stamp:{file}")
    return _library_states | {f"variable:{name}": "" for name in variables.read}


def _is_installed(file: str) -> bool:
    """The standard library is left out: Python's version stands for it."""
    standard = file.startswith(os.path.dirname(os.__file__)) and "-packages" not in file
    return not standard and (not is_author_file(file) or not file.endswith(".py"))


class SourceLoader(SourceFileLoader):
    """Ignores .pyc files, which miss an edit of the same size within the same second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class Recorder:
    def __init__(self, folder: str, deck_files: Collection[str]) -> None:
        self.data: Inputs = {}
        self.code: Inputs = {}
        self.libraries: Inputs = {}  # of other processes
        self.files_opened = 0
        self._folder = folder
        self._deck_files = deck_files
        self._written: set[str] = set()
        self._paused = False

    def install(self) -> None:
        """For the rest of this process's life: an audit hook cannot be removed."""
        variables.watch()
        unseen.watch()
        sys.addaudithook(self._audit)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        # Python has no audit event for `exists`, `is_file` and their kin.
        plain_stat, os.stat = os.stat, self._noting(os.stat)
        for supported in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
            supported.update([os.stat] if plain_stat in supported else [])
        if sys.platform == "win32":  # where these do not call os.stat
            os.path.exists = self._noting(os.path.exists)
            os.path.isfile = self._noting(os.path.isfile)
            os.path.isdir = self._noting(os.path.isdir)

    @contextmanager
    def paused(self) -> Iterator[None]:
        before, self._paused = self._paused, True
        try:
            yield
        finally:
            self._paused = before

    def data_inputs(self) -> Inputs:
        """The data read so far. A file that the deck itself wrote counts as it is now."""
        with self.paused():
            folder = f"unseen:{self._folder}"
            if folder in self.data or unseen.is_possible():
                self.data[folder] = state(folder)
            for path in self._written:
                names = [f"content:{path}", f"listing:{os.path.dirname(path)}"]
                # A picture that a cell saves may be shown on a slide, so it must be made again if it goes.
                made = names[:1] if path.endswith(_PICTURES) else []
                self.data.update({name: state(name) for name in names if name in self.data or name in made})
            self._written.clear()
        return dict(self.data)

    def findings(self) -> Findings:
        with self.paused():
            return self.data_inputs(), self.code, self.libraries | library_states()

    def absorb(self, findings: Findings) -> None:
        """A worker's. The modules that only it has imported are in no fingerprint, so they count as data."""
        data, code, libraries = findings
        self.data = data | {name: found for name, found in code.items() if name not in self.code} | self.data
        self.libraries.update(libraries)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        # A module that appears later in one of these places would take this one's place.
        for folder in filter(is_author_file, (os.path.join(entry, "") for entry in path or sys.path)):
            stem = os.path.join(folder, name.rpartition(".")[2])
            self._note(self.code, "content", f"{stem}.py")
            self._note(self.code, "content", os.path.join(stem, "__init__.py"))
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader) and is_author_file(spec.origin):
            spec.loader = SourceLoader(name, spec.origin)
        if spec and isinstance(spec.loader, ExtensionFileLoader):
            unseen.note_extension(name)
        return spec

    def note_module(self, path: str) -> None:
        self._note(self.code, "content", path)

    def _noting(self, look: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(look)
        def noting(path: Any, *arguments: Any, **options: Any) -> Any:
            # Tracebacks and `inspect` look for source files, whose prose must not count.
            if not self._paused and (file := _absolute(path)) not in self._deck_files:
                self._note(self.code if file.endswith(".py") else self.data, "content", file)
            return look(path, *arguments, **options)

        return noting

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self._paused:
            return
        if event == "open":
            self._opened(_absolute(arguments[0]), flags=arguments[2])
        elif event in ("os.listdir", "os.scandir"):
            if not _called_by(*_MACHINERY):
                self._note(self.data, "listing", _absolute(arguments[0] or "."))
        elif event == "os.rename":
            self._written.update(map(_absolute, arguments[:2]))
        elif event == "os.remove":
            self._written.add(_absolute(arguments[0]))

    def _opened(self, path: str, flags: int) -> None:
        if flags & (os.O_WRONLY | os.O_RDWR):
            self._written.add(path)
        if not flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            is_source = path.endswith(".py") and _called_by(*_MACHINERY, "tokenize.py")
            self._note(self.code if is_source else self.data, "content", path)
            self.files_opened += f"content:{path}" in self.data

    def _note(self, inputs: Inputs, kind: str, path: str) -> None:
        name = f"{kind}:{path}"
        if path and name not in inputs and not path.startswith(_SYSTEM) and is_author_file(path + os.sep):
            with self.paused():
                # What a library reads from elsewhere as it loads, such as font lists, is its own affair.
                if inputs is self.code or path.startswith(self._folder) or not _library_is_loading():
                    inputs[name] = state(name)


def _absolute(path: object) -> str:
    """Empty for what is not a path, such as a file descriptor."""
    return os.path.abspath(os.fsdecode(path)) if isinstance(path, str | bytes | os.PathLike) else ""


def _callers() -> Iterator[CodeType]:
    frame = sys._getframe()
    while frame.f_back is not None:
        frame = frame.f_back
        if frame.f_code.co_filename != __file__:
            yield frame.f_code


def _called_by(*files: str) -> bool:
    caller = next(_callers()).co_filename
    return any(file in caller for file in files)


def _library_is_loading() -> bool:
    innermost = next((code for code in _callers() if code.co_name == "<module>"), None)
    return (
        innermost is not None
        and innermost.co_filename != "<string>"
        and not is_author_file(innermost.co_filename)
    )
