"""Mistakes that an author can fix, each with its file and line."""

import os
import sys
import traceback
from pathlib import Path
from typing import NamedTuple

from ldk.paths import PACKAGE


class Location(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        path = Path(self.file)
        return f"{path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path}:{self.line}"


class AuthorError(Exception):
    """Printed as `file:line: what and how to fix it`, with no traceback."""

    def __init__(self, location: Location, message: str) -> None:
        super().__init__(location, message)
        self.location = location
        self.message = message

    def __str__(self) -> str:
        return f"{self.location}: {self.message}"


_LIBRARY_PREFIXES = (f"{PACKAGE}{os.sep}", f"{Path(os.__file__).parent}{os.sep}", "<frozen", "<string>")


def is_author_file(file: str) -> bool:
    """False for ldk, the standard library and installed packages."""
    return not (
        file.startswith(_LIBRARY_PREFIXES)
        or file.endswith((".pyx", ".pxd", ".pxi"))
        or f"{os.sep}site-packages{os.sep}" in file
        or f"{os.sep}dist-packages{os.sep}" in file
    )


def author_location(error: BaseException, default: Location) -> Location:
    """The innermost line of the author's own code that `error` passed through."""
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    return next((Location(*frame) for frame in reversed(frames) if is_author_file(frame[0])), default)


def calling_location(default: Location) -> Location:
    """The innermost line of the author's own code that is running now."""
    frames = ((frame.f_code.co_filename, line) for frame, line in traceback.walk_stack(sys._getframe()))
    return next((Location(*frame) for frame in frames if is_author_file(frame[0])), default)
