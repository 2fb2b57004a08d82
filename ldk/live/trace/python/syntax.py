"""Pieces of syntax that the rewriting shares."""

import ast

RUNTIME = "\0runtime"
"""A constant that is swapped for the runtime module, so the author's globals stay as they are."""
SCOPES = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef


def hook(name: str, *args: ast.expr, keywords: list[ast.keyword] | None = None) -> ast.Call:
    """A call of a name in ldk.live.trace.python.runtime."""
    return ast.Call(ast.Attribute(ast.Constant(RUNTIME), name, ast.Load()), list(args), keywords or [])


def is_hook(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Attribute) and getattr(call.func.value, "value", None) is RUNTIME


def assigned_names(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Store) else set()
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, SCOPES):
        return set() if isinstance(node, ast.Lambda) else {node.name}
    if isinstance(node, ast.comprehension):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in assigned_names(child)}
