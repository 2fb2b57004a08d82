"""Executes cells in one namespace, under the file names and line numbers of the deck."""

import ast
import linecache
import re
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from ldk.diagnostics import AuthorError, Location, author_location, is_author_file
from ldk.execute.python.history import History
from ldk.execute.python.job import Step
from ldk.execute.python.jupyter.magics import without_magics


def location_of(step: Step) -> Location:
    return Location(step["file"], step["line"])


def located(error: BaseException, default: Location) -> AuthorError:
    """Any exception, as a message at the author's innermost line."""
    if isinstance(error, AuthorError):
        return error
    if isinstance(error, SyntaxError) and error.filename and error.lineno and is_author_file(error.filename):
        return AuthorError(Location(error.filename, error.lineno), f"{type(error).__name__}: {error.msg}")
    message = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, ModuleNotFoundError):
        message += "; install it in the environment that runs ldk, or put the module beside the deck"
    return AuthorError(author_location(error, default), message)


class Cells:
    def __init__(self, steps: list[Step], show: Callable[[object], None]) -> None:
        self._show = show
        self.history = History()
        # As in a script, so that classes defined in cells can be pickled.
        module = sys.modules["__main__"] = ModuleType("__main__")
        self.namespace: dict[str, Any] = vars(module)
        if any(location_of(step).path.suffix == ".ipynb" for step in steps):
            self.namespace["get_ipython"] = type(None)  # notebooks call this to ask where they are running
        self.unbound: set[str] = set()  # what failed cells would have defined
        _register_sources([step for step in steps if step["kind"] == "cell"])

    def run(self, step: Step) -> tuple[object, bool]:
        """The value that the cell ends with, and whether that is a definition rather than an expression."""
        try:
            return self._run(step)
        except BaseException:
            self.unbound.update(re.findall(r"\w+", step["text"]) if _parses(step) is None else _bound(step))
            raise

    def follows_from_failure(self, error: BaseException) -> bool:
        return isinstance(error, NameError) and (error.name in self.unbound or "*" in self.unbound)

    def _run(self, step: Step) -> tuple[object, bool]:
        tree = _parse(step)
        self.history.add(tree)
        last = tree.body[-1] if tree.body else None
        if isinstance(last, ast.Expr):
            tree.body.pop()
        if step["options"].get("every-value"):  # as under knitr
            for statement in tree.body:
                if isinstance(statement, ast.Expr):
                    self._show(self._value(statement, step))
                else:
                    self._execute([statement], step)
        else:
            self._execute(tree.body, step)
        if isinstance(last, ast.Expr):
            return self._value(last, step), False
        return self.namespace.get(last.name) if isinstance(last, ast.FunctionDef) else None, True

    def _execute(self, statements: list[ast.stmt], step: Step) -> None:
        exec(compile(ast.Module(statements, []), step["file"], "exec", dont_inherit=True), self.namespace)

    def _value(self, statement: ast.Expr, step: Step) -> object:
        """None if a semicolon follows."""
        code = compile(ast.Expression(statement.value), step["file"], "eval", dont_inherit=True)
        value = eval(code, self.namespace)
        line = _source(step).split("\n")[(statement.end_lineno or 0) - step["line"]]
        return None if line.encode()[statement.end_col_offset :].lstrip().startswith(b";") else value


def _source(step: Step) -> str:
    return without_magics(step["text"]).source


def _parse(step: Step) -> ast.Module:
    source = _source(step).strip() if step["kind"] == "inline" else _source(step)
    return ast.parse("\n" * (step["line"] - 1) + source, step["file"])


def _parses(step: Step) -> ast.Module | None:
    try:
        return _parse(step)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _bound(step: Step) -> set[str]:
    names = set()
    for node in ast.walk(_parse(step)):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
    return names


def _register_sources(cells: list[Step]) -> None:
    """Make each file read as Python, with its prose blank, for `inspect` and for the tracer."""
    files: dict[str, list[str]] = {}
    for cell in filter(_parses, cells):
        lines = files.setdefault(cell["file"], [])
        source = [f"{line}\n" for line in _source(cell).split("\n")]
        start = cell["line"] - 1
        lines.extend(["\n"] * (start - len(lines)))
        lines[start : start + len(source)] = source
    for file, lines in files.items():
        linecache.cache[file] = (sum(map(len, lines)), None, lines, file)
