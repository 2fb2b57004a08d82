"""Tells whether a deck may have read something without Python reporting it.

Compiled code and other programs can. So all of them count, except the libraries known here not to.
"""

import builtins
import sys
import traceback
from collections.abc import Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from types import FrameType
from typing import Any

from ldk import v8
from ldk.diagnostics import is_author_file

# Their compiled parts only compute, or are handed files that Python has opened.
_TRANSPARENT = {
    *("ldk", "uharfbuzz", v8.LIBRARY, "numpy", "scipy", "pandas", "sklearn", "statsmodels"),
    *("joblib", "threadpoolctl", "psutil", "matplotlib", "contourpy", "kiwisolver", "fontTools", "PIL"),
    *("yaml", "markupsafe", "regex", "charset_normalizer", "tqdm", "colorama", "vl_convert", "rpds"),
}
# With these, they do not: two readers, and the modules that start a pool's processes.
_EXCEPTIONS = ("._fmm_core", "PIL._imagingft", ".popen_")
# These read files too, but only for an author who imports them.
_OUR_READERS = {"uharfbuzz"}
_LEAVING_PYTHON = {
    *("subprocess.Popen", "os.system", "os.posix_spawn", "os.spawn", "os.fork", "os.startfile"),
    *("sqlite3.connect", "ctypes.dlopen", "ctypes.dlsym"),
}

_used: set[str] = set()  # packages; pandas imports pyarrow, say, but that is not yet a use of it
_has_left_python = False


def watch() -> None:
    plain_import = builtins.__import__

    def noting_import(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        # Compiled code passes its caller's globals and an empty list, so it is no statement of the caller's.
        scope = globals or sys._getframe(1).f_globals
        if not level and fromlist != [] and _package(name) not in _used:
            importer = _package(scope.get("__name__") or "")
            if (
                importer == "__main__"
                or importer in _used
                or is_author_file(scope.get("__file__") or "<frozen")
            ):
                _use(name)
                _used.update({_package(name)} & _OUR_READERS)
        return plain_import(name, globals, locals, fromlist, level)

    builtins.__import__ = noting_import
    sys.addaudithook(_audit)


def note_extension(name: str) -> None:
    """A compiled module is about to be loaded."""
    if not any(frame.f_code.co_name == "<module>" and _is_transparent(frame) for frame in _callers()):
        _use(name)


def is_possible() -> bool:
    return _has_left_python or any(
        (_package(name) in _used and _is_compiled(module)) or any(part in name for part in _EXCEPTIONS)
        for name, module in list(sys.modules.items())
    )


def _use(module: str) -> None:
    if _package(module) not in _TRANSPARENT and _package(module) not in sys.stdlib_module_names:
        _used.add(_package(module))


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    global _has_left_python
    if event in _LEAVING_PYTHON:
        outside = (frame for frame in _callers() if _package_of(frame) not in sys.stdlib_module_names)
        caller = next(outside, None)
        _has_left_python |= caller is None or not _is_transparent(caller)


def _callers() -> Iterator[FrameType]:
    return (frame for frame, _ in traceback.walk_stack(sys._getframe()) if frame.f_globals is not globals())


def _package(module: str) -> str:
    return module.partition(".")[0]


def _package_of(frame: FrameType) -> str:
    return _package(frame.f_globals.get("__name__") or "")


def _is_transparent(frame: FrameType) -> bool:
    return _package_of(frame) in _TRANSPARENT


def _is_compiled(module: object) -> bool:
    return str(getattr(module, "__dict__", {}).get("__file__")).endswith(tuple(EXTENSION_SUFFIXES))
