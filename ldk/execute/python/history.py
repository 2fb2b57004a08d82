"""The author's code that has run so far. Any of it may have changed a setting that a figure depends on.

A definition does nothing until it is used, so it is left out unless other code here names it. That is why
editing one figure, or a helper that only figures call, leaves the rest of a module's figures alone.
"""

import ast
import re
from pathlib import Path
from typing import NamedTuple

from ldk.execute.inputs import Inputs, digest

_INERT_DECORATOR = re.compile(r"(\w+\.)*(figure|table|cache|lru_cache)(\(|$)")


class _Statement(NamedTuple):
    digest: str
    defines: set[str] | None  # None unless defining names is all that it does
    mentions: set[str]


class History:
    def __init__(self) -> None:
        self._statements: list[_Statement] = []
        self._waiting: list[ast.stmt] = []  # a deck without figures never needs them read
        self._modules: set[str] = set()

    def add(self, code: ast.Module) -> None:
        self._waiting += code.body

    def digest(self, modules: Inputs) -> str:
        """`modules` are the author's Python files that have been imported or looked for."""
        for name, state in modules.items():
            if name not in self._modules and state != "missing":
                self._modules.add(name)
                try:
                    self.add(ast.parse(Path(name.partition(":")[2]).read_bytes()))
                except (OSError, SyntaxError, ValueError):
                    self._statements.append(_Statement(state, None, set()))
        self._statements += map(_read, self._waiting)
        self._waiting = []
        used: set[str] = set()
        while True:
            active = [each for each in self._statements if each.defines is None or each.defines & used]
            mentioned = {name for each in active for name in each.mentions}
            if mentioned == used:
                return digest([each.digest for each in active])
            used = mentioned


def _read(statement: ast.stmt) -> _Statement:
    text = ast.dump(statement)
    # Every name, attribute and one-word string. To import a name is not yet to use it, unless it is renamed.
    mentions = re.findall(r"(?:\bid|attr|value)='(\w+)'|\bname='(\w+)', asname='", text)
    return _Statement(digest(text), _defines(statement), {"".join(groups) for groups in mentions})


def _defines(statement: ast.stmt) -> set[str] | None:
    if isinstance(statement, ast.FunctionDef):
        is_inert = all(_INERT_DECORATOR.match(ast.unparse(each)) for each in statement.decorator_list)
        return {statement.name} if is_inert else None
    if isinstance(statement, ast.Assign | ast.Expr):
        targets = statement.targets if isinstance(statement, ast.Assign) else []
        names = [target.id for target in targets if isinstance(target, ast.Name)]
        acts = any(isinstance(node, ast.Call | ast.NamedExpr) for node in ast.walk(statement))
        return None if acts or len(names) < len(targets) else set(names)
    return None
