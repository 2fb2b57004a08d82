"""Finds the figure that `{{< figure TARGET >}}` names."""

import sys
from difflib import get_close_matches
from importlib.util import module_from_spec, spec_from_file_location
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ldk.diagnostics import AuthorError, Location, is_author_file
from ldk.execute.python.display import is_figure
from ldk.execute.python.recorder import Recorder, SourceLoader
from ldk.paths import spellings

if TYPE_CHECKING:
    from ldk.live.figure import Figure


class Targets:
    def __init__(self, folder: str, namespace: dict[str, Any], recorder: Recorder) -> None:
        self._folder = Path(folder)
        self._namespace = namespace
        self._recorder = recorder
        self._modules: dict[Path, dict[str, Any] | BaseException] = {}

    def is_defined(self, target: str) -> bool:
        return ":" in target or target.partition(".")[0] in self._namespace

    def find(self, target: str, location: Location) -> "tuple[Figure, str]":
        """With the name of the part that follows the figure's, if any."""
        file, _, dotted = target.rpartition(":")
        scope = self._module(file, location) if file else self._namespace
        name, _, rest = dotted.partition(".")
        while rest and name in scope and not is_figure(scope[name]):
            scope = getattr(scope[name], "__dict__", {})
            name, _, rest = rest.partition(".")
        if is_figure(scope.get(name)):
            return scope[name], rest
        if name in scope:
            raise AuthorError(location, f"`{dotted}` is not a figure; put @ldk.figure above its definition")
        known = [key for key, value in scope.items() if is_figure(value)]
        if close := get_close_matches(name, known, n=1):
            advice = f"did you mean `{close[0]}`?"
        elif known:
            advice = f"there are {', '.join(known[:12])}"
        else:
            advice = "define it with @ldk.figure" + ("" if file else f", or write `module.py:{name}`")
        raise AuthorError(location, f"no figure `{dotted}` in {file or 'the cells of this deck'}; {advice}")

    def _module(self, file: str, location: Location) -> dict[str, Any]:
        paths = [path.resolve() for path in spellings(self._folder, file)]
        for spelling in paths:
            self._recorder.note_module(str(spelling))
        path = next(filter(Path.is_file, paths), None)
        if path is None:
            raise AuthorError(location, f"no file {file}; give its path from the deck's folder")
        if path not in self._modules:
            try:
                self._modules[path] = _import(path, self._folder)
            except (Exception, SystemExit) as error:
                self._modules[path] = error
        module = self._modules[path]
        if isinstance(module, BaseException):
            raise module
        return module


def _import(path: Path, deck_folder: Path) -> dict[str, Any]:
    """As a member of its package if it has one, and else with its neighbours before their namesakes."""
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if file and is_author_file(file):
            if Path(file).resolve() == path:
                return vars(module)
            neighbour = path.with_name(f"{name}.py")
            if Path(file).resolve() != neighbour and neighbour.is_file():
                del sys.modules[name]
    packages = list(takewhile(lambda up: up != deck_folder and (up / "__init__.py").is_file(), path.parents))
    name = ".".join([*(package.name for package in reversed(packages)), path.stem])
    name += f"_{len(sys.modules)}" if name in sys.modules else ""
    spec = spec_from_file_location(name, path, loader=SourceLoader(name, str(path)))
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = module_from_spec(spec)
    folder = str(path.parents[len(packages)])
    sys.path.insert(0, folder)
    sys.path.append(str(path.parent))  # stays, for imports in its functions and for a long sweep's processes
    try:
        spec.loader.exec_module(module)
    finally:
        sys.path.remove(folder)
    return vars(module)
