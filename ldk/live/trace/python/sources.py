"""Finds a function's source and compiles its rewritten copy."""

import ast
import functools
import linecache
import pickle
import types
from typing import Any

from ldk.live.trace.python.rewrite import Rewriter
from ldk.live.trace.python.syntax import RUNTIME


@functools.lru_cache(maxsize=16)
def _definitions(source: str) -> list[ast.FunctionDef | ast.Lambda]:
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return []
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.Lambda)]


def _defines(node: ast.FunctionDef | ast.Lambda, code: types.CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        first_line = min((part.lineno for part in node.decorator_list), default=node.lineno)
        return node.name == code.co_name and first_line == code.co_firstlineno
    if code.co_name != "<lambda>" or node.lineno != code.co_firstlineno:
        return False
    # Lambdas can share a line: this one's body must span all of the code's positions.
    start, end = (
        (node.body.lineno, node.body.col_offset),
        (node.body.end_lineno or 0, node.body.end_col_offset or 0),
    )
    spans = [((a or 0, c or 0), (b or 0, d or 0)) for a, b, c, d in code.co_positions() if c or d]
    return all(start <= first and last <= end for first, last in spans)


def _with_runtime(code: types.CodeType, runtime: Any) -> types.CodeType:
    def swapped(constant: Any) -> Any:
        if isinstance(constant, types.CodeType):
            return _with_runtime(constant, runtime)
        return runtime if constant == RUNTIME else constant

    return code.replace(co_consts=(*map(swapped, code.co_consts), RUNTIME))


def is_rewritten(function: types.FunctionType) -> bool:
    constants = function.__code__.co_consts
    return bool(constants) and constants[-1] is RUNTIME


def _inner_code(code: types.CodeType) -> types.CodeType:
    return next(item for item in code.co_consts if isinstance(item, types.CodeType))


@functools.lru_cache(maxsize=1024)
def _rewritten_code(code: types.CodeType, file: str, runtime: Any) -> types.CodeType | None:
    found = [node for node in _definitions("".join(linecache.getlines(file))) if _defines(node, code)]
    if not found:
        return None
    node = pickle.loads(pickle.dumps(found[-1]))  # several times faster than copy.deepcopy
    node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
    if isinstance(node, ast.FunctionDef):
        node.name, node.decorator_list = "_traced_", []
    node = Rewriter(file).visit(node)
    # Inside a function with these parameters, the copy has the free variables of the original.
    module: Any = ast.parse(f"def outer({', '.join(code.co_freevars)}): pass")
    module.body[0].body = [node if isinstance(node, ast.stmt) else ast.copy_location(ast.Expr(node), node)]
    compiled = compile(ast.fix_missing_locations(module), file, "exec", dont_inherit=True)
    return _with_runtime(_inner_code(_inner_code(compiled)), runtime).replace(co_name=code.co_name)


def rewritten(function: types.FunctionType, runtime: Any) -> types.FunctionType | None:
    """None if the source cannot be found."""
    original = function.__code__
    code = _rewritten_code(original, original.co_filename, runtime)
    if code is None:
        return None
    cells = dict(zip(original.co_freevars, function.__closure__ or (), strict=True))
    closure = tuple(cells[name] for name in code.co_freevars)
    result = types.FunctionType(code, function.__globals__, function.__name__, function.__defaults__, closure)
    result.__kwdefaults__ = function.__kwdefaults__
    return result
