"""Copies the author's function with its syntax routed through ldk.live.trace.runtime.

NumPy does not dispatch `np.array([a, b])` or `plain[i]`, and Python does not dispatch `isinstance`,
`max`, `if` or an f-string, so a stand-in alone would not see them.
"""

import ast
from typing import Any

RUNTIME = "\0runtime"
"""A constant that is swapped for the runtime module, so the author's globals stay as they are."""

_OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.MatMult: "matmul",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
}
_ASSIGNMENTS = ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Pass | ast.If | ast.For
_TIED_TO_SCOPE = ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.Await


def _hook(name: str, *args: ast.expr, keywords: list[ast.keyword] | None = None) -> ast.Call:
    return ast.Call(ast.Attribute(ast.Constant(RUNTIME), name, ast.Load()), list(args), keywords or [])


def _later(body: ast.expr) -> ast.Lambda:
    return ast.Lambda(ast.arguments([], [], None, [], [], None, []), body)


def _movable(*nodes: ast.AST) -> bool:
    """Whether an expression means the same inside a lambda."""
    return not any(
        isinstance(inner, _TIED_TO_SCOPE) or (isinstance(inner, ast.Name) and inner.id == "super")
        for node in nodes
        for inner in ast.walk(node)
    )


def _only_assigns(node: ast.If) -> bool:
    statements = (inner for inner in ast.walk(node) if isinstance(inner, ast.stmt))
    return all(isinstance(statement, _ASSIGNMENTS) for statement in statements) and _movable(node)


def _assigned_names(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Store) else set()
    if isinstance(node, ast.comprehension):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in _assigned_names(child)}


def _returned(statements: list[ast.stmt]) -> ast.expr | None:
    """`if c: return a` followed by `return b`, as the one expression `a if c else b`."""
    match statements:
        case [ast.Return(value=ast.expr() as value)]:
            return value
        case [ast.If() as first, *rest] if not (first.orelse and rest):
            a, b = _returned(first.body), _returned(first.orelse or rest)
            return ast.copy_location(ast.IfExp(first.test, a, b), first) if a and b else None
    return None


class Rewriter(ast.NodeTransformer):
    def __init__(self, file: str) -> None:
        self._file = file
        self._merges_names = True

    def visit(self, node: ast.AST) -> Any:
        result = super().visit(node)
        for new in result if isinstance(result, list) else [result]:
            ast.copy_location(new, node)
        return result

    def _site(self, node: Any) -> ast.Constant:
        return ast.Constant(f"{self._file}:{node.lineno}:{node.col_offset}:{node.end_col_offset}")

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        for start in range(len(node.body) - 1, -1, -1):
            if value := _returned(node.body[start:]):
                node.body[start:] = [ast.copy_location(ast.Return(value), node.body[start])]
        outer, node.returns = self._merges_names, None
        self._merges_names = not any(isinstance(inner, ast.Global | ast.Nonlocal) for inner in ast.walk(node))
        self.generic_visit(node)
        self._merges_names = outer
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        return node  # its methods are rewritten when they are called

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return _hook("load", node) if isinstance(node.ctx, ast.Load) else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        node.value = self.visit(node.value)
        if isinstance(node.ctx, ast.Load):
            node.value = _hook("of_one_dtype", node.value) if node.attr == "dtype" else node.value
            return _hook("load", node)
        return ast.Subscript(_hook("Attributes", node.value), ast.Constant(node.attr), node.ctx)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        return ast.Subscript(_hook("Items", self.visit(node.value)), self.visit(node.slice), node.ctx)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(node.func, ast.Name) and node.func.id == "super":
            return node
        self.generic_visit(node)
        return _hook("call", node.func, *node.args, keywords=node.keywords)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        return (
            self.visit(ast.copy_location(ast.Assign([node.target], node.value), node))
            if node.value
            else ast.Pass()
        )

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        name, value = ast.Constant(_OPERATORS[type(node.op)]), self.visit(node.value)
        if isinstance(node.target, ast.Name):
            before = _hook("load", ast.Name(node.target.id, ast.Load()))
            return ast.Assign([node.target], _hook("operate_in_place", name, before, value))
        place = self.visit(node.target)
        key = ast.Subscript(_hook("Keys"), place.slice, ast.Load())
        return ast.Expr(_hook("update", name, place.value, key, value))

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        return _hook("concatenate", *map(self.visit, node.values))

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        spec = self.visit(node.format_spec) if node.format_spec else ast.Constant("")
        conversion = ast.Constant(chr(node.conversion) if node.conversion > 0 else None)
        return _hook("format_builtin", self.visit(node.value), spec, conversion)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        return _hook("binary", ast.Constant(_OPERATORS[type(node.op)]), node.left, node.right)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        return _hook("negate", node.operand) if isinstance(node.op, ast.Not) else node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        movable = _movable(node.body, node.orelse)
        self.generic_visit(node)
        return (
            _hook("choose", node.test, self._site(node), _later(node.body), _later(node.orelse))
            if movable
            else node
        )

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        movable = _movable(node)
        self.generic_visit(node)
        if not movable:
            return node
        hook = "both" if isinstance(node.op, ast.And) else "either"
        return _hook(hook, self._site(node), node.values[0], *map(_later, node.values[1:]))

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        movable = _movable(node)
        self.generic_visit(node)
        tests = [ast.Constant(type(op).__name__) for op in node.ops]
        if len(tests) == 1:
            return _hook("compare", tests[0], node.left, node.comparators[0])
        links = [
            ast.Tuple([test, _later(right)], ast.Load())
            for test, right in zip(tests, node.comparators, strict=True)
        ]
        return _hook("chain", self._site(node), node.left, *links) if movable else node

    def visit_If(self, node: ast.If) -> ast.AST:
        if not (self._merges_names and _only_assigns(node)):
            return self.generic_visit(node)
        names = sorted(_assigned_names(node))
        self.generic_visit(node)
        branch, targets = f"_branch_{node.lineno}_", f"[{', '.join(names)}]"
        outline: Any = ast.parse(
            f"with ... as {branch}:\n"
            f" if {branch}.both: {branch}.remember(scope(), {tuple(names)})\n"
            f" if {branch}.first: pass\n"
            f" if {branch}.both: {targets} = {branch}.switch(scope())\n"
            f" if {branch}.second: pass\n"
            f" if {branch}.both: {targets} = {branch}.finish(scope())\n"
        ).body[0]
        for inner in list(ast.walk(outline)):
            ast.copy_location(inner, node.test if hasattr(node.test, "lineno") else node)
            if isinstance(inner, ast.Call) and isinstance(inner.func, ast.Name):
                inner.func = _hook("scope").func
        outline.items[0].context_expr = _hook("Branch", node.test, self._site(node))
        outline.body[1].body, outline.body[3].body = node.body, node.orelse or [ast.Pass()]
        result: ast.AST = outline
        return result

    def _catching(self, node: ast.Try | ast.TryStar | ast.With) -> ast.AST:
        self.generic_visit(node)
        managers = [ast.unparse(item.context_expr) for item in getattr(node, "items", [])]
        if not managers or not all(
            "errstate" in manager or "catch_warnings" in manager for manager in managers
        ):
            node.body = [ast.With([ast.withitem(_hook("catching"))], node.body)]
        return node

    visit_Try = visit_TryStar = visit_With = _catching

    def _with_effect(self, node: ast.Global | ast.Nonlocal) -> list[ast.stmt]:
        return [node, ast.Expr(_hook("note_effect"))]

    visit_Global = visit_Nonlocal = _with_effect

    def visit_Match(self, node: ast.Match) -> ast.AST:
        node.subject = _hook("real", self.visit(node.subject))
        for case in node.cases:
            pattern, case.pattern = case.pattern, ast.MatchAs()
            self.generic_visit(case)
            case.pattern = pattern
        return node
