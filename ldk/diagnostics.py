"""Mistakes that an author can fix, each with its file and line, and how they are written."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from ldk.paths import PACKAGE

_CELL = ":cell "


class Location(NamedTuple):
    file: str
    """A path. That of a notebook goes on to name a cell, whose lines are counted from its own first."""
    line: int

    @classmethod
    def in_cell(cls, notebook: Path, number: int) -> Self:
        return cls(f"{notebook}{_CELL}{number}", 1)

    @property
    def path(self) -> Path:
        return Path(self.file.partition(_CELL)[0])

    @property
    def order(self) -> tuple[Path, int, "Location"]:
        return self.path, len(self.file), self  # so that cell 9 comes before cell 10

    def __str__(self) -> str:
        return f"{shown(Path(self.file))}:{self.line}"


class AuthorError(Exception):
    """Printed as `file:line: what and how to fix it`, with no traceback."""

    def __init__(self, location: Location, message: str) -> None:
        super().__init__(location, message)
        self.location = location
        self.message = message

    def __str__(self) -> str:
        return f"{self.location}: {self.message}"


class LimitError(AuthorError):
    """Past a limit, nothing more of the deck is read."""


class Diagnostics:
    """Every error and warning of a run, each once, in the order found."""

    def __init__(self) -> None:
        self.errors: list[AuthorError] = []
        self.warnings: list[AuthorError] = []
        self.losses: list[AuthorError] = []  # the warnings that `ldk check` counts as findings
        self._seen: set[tuple[Location, str]] = set()

    def error(self, location: Location, message: str) -> None:
        self._add(self.errors, location, message)

    def warn(self, location: Location, message: str) -> None:
        self._add(self.warnings, location, message)

    def lose(self, location: Location, message: str) -> None:
        """The deck builds, but without some of its content."""
        self.warn(location, message)
        self.losses.append(AuthorError(location, message))

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Records a mistake raised inside, and goes on after the block."""
        try:
            yield
        except LimitError:
            raise
        except AuthorError as error:
            self.error(error.location, error.message)

    def _add(self, found: list[AuthorError], location: Location, message: str) -> None:
        if (location, message) not in self._seen:
            self._seen.add((location, message))
            found.append(AuthorError(location, message))


def shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def diagnostic_lines(diagnostics: Diagnostics) -> list[str]:
    """Warnings, then errors, so that the errors are what stays on the screen."""
    warnings = sorted(diagnostics.warnings, key=lambda warning: warning.location.order)
    errors = sorted(diagnostics.errors, key=lambda error: error.location.order)
    return [*(f"{warning.location}: warning: {warning.message}" for warning in warnings), *map(str, errors)]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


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
