"""Plain Python for a cell that has IPython's magics, with every line where it was."""

import io
import re
import tokenize
from typing import NamedTuple

_CELL_MAGIC = re.compile(r"((?:[ \t]*(?:#.*)?\n)*)%%(\w+).*")
_LINE_MAGIC = re.compile(
    r"""(?x)([ \t]*)(?:
        (?:%|%\ (?=matplotlib)|get_ipython\(\)\.(?:run_line_)?magic\(["'])(\w+)\ ?(.*)
        | (?:\w+\ *=\ *)?!(?!=).* | \w+\ *=\ *%.*  # the shell, or a magic's result
        | \?.* | [\w.]+\?\??\s*  # help
    )"""
)
_WRAPPERS = ("time", "timeit", "prun", "capture")
_SHOWN_AS = {"html": "html", "svg": "html", "markdown": "markdown", "latex": "markdown"}
# These only set up the notebook, so a slide loses nothing without them.
_SETTINGS = ("matplotlib", "config", "load_ext", "reload_ext", "autoreload", "autosave", "xmode")


class Plain(NamedTuple):
    source: str
    skipped: list[int]
    """The lines, from 0, whose work is left undone. That of a cell magic stands for its cell."""
    is_captured: bool = False


def without_magics(text: str) -> Plain:
    if not (magic := _CELL_MAGIC.match(text)):
        return _without_line_magics(text)
    before, name, body = magic[1], magic[2].lower(), text[magic.end() :]
    if name in _WRAPPERS:
        return _without_line_magics(before + body)._replace(is_captured=name == "capture")
    if name in _SHOWN_AS:
        return Plain(f"{before}type('', (), {{'_repr_{_SHOWN_AS[name]}_': lambda _: {body!r}}})()", [])
    return Plain("", [before.count("\n")])


def _without_line_magics(text: str) -> Plain:
    lines, skipped = text.split("\n"), []
    for number, line in enumerate(lines):
        if not (magic := _LINE_MAGIC.fullmatch(line)) or not _ends_statement(lines[:number]):
            continue
        indent, name, rest = magic.groups()
        if name == "time":
            lines[number] = indent + rest
        elif name == "pylab":
            lines[number] = f"{indent}from pylab import *"
        else:
            lines[number] = f"{indent}pass"
            skipped += [] if name in _SETTINGS else [number]
    return Plain("\n".join(lines), skipped)


def _ends_statement(lines: list[str]) -> bool:
    """False inside a string or brackets, or after a backslash."""
    try:
        list(tokenize.generate_tokens(io.StringIO("".join(f"{line}\n" for line in lines)).readline))
    except (tokenize.TokenError, SyntaxError):
        return False
    return True
