"""How mistakes and paths are written for the author."""

from pathlib import Path

from ldk.markdown.model import Diagnostics


def shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def diagnostic_lines(diagnostics: Diagnostics) -> list[str]:
    """Warnings, then errors, so that the errors are what stays on the screen."""
    warnings = sorted(diagnostics.warnings, key=lambda warning: warning.location)
    errors = sorted(diagnostics.errors, key=lambda error: error.location)
    return [*(f"{warning.location}: warning: {warning.message}" for warning in warnings), *map(str, errors)]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
