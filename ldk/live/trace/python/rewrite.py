"""Copies the author's function with its syntax routed through ldk.live.trace.python.runtime.

NumPy does not dispatch `np.array([a, b])` or `plain[i]`, and Python does not dispatch `isinstance`,
`max`, `if` or an f-string, so a stand-in alone would not see them.
"""

import ast
from typing import Any

from ldk.live.trace.python.jumps import flatten_jumps, jumps_out
from ldk.live.trace.python.syntax import assigned_names, hook, is_hook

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
_UNBINDS_OR_HIDES_NAMES = ast.Delete | ast.Match | ast.ClassDef
_TIED_TO_SCOPE = ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.Await


def _later(body: ast.expr) -> ast.Lambda:
    return ast.Lambda(ast.arguments([], [], None, [], [], None, []), body)


def _movable(*nodes: ast.AST) -> bool:
    """Whether an expression means the same inside a lambda."""
    return not any(
        isinstance(inner, _TIED_TO_SCOPE) or (isinstance(inner, ast.Name) and inner.id == "super")
        for node in nodes
        for inner in ast.walk(node)
    )


def _mergeable(node: ast.If) -> bool:
    odd = any(isinstance(inner, _UNBINDS_OR_HIDES_NAMES) for inner in ast.walk(node))
    return not odd and _movable(node) and not jumps_out(node)


class Rewriter(ast.NodeTransformer):
    def __init__(self, file: str) -> None:
        self._file = file
        self._merges_names = True
        self._branches = 0

    def visit(self, node: ast.AST) -> Any:
        result = super().visit(node)
        for new in result if isinstance(result, list) else [result]:
            ast.copy_location(new, node)
        return result

    def _site(self, node: Any) -> ast.Constant:
        return ast.Constant(f"{self._file}:{node.lineno}:{node.col_offset}:{node.end_col_offset}")

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer, node.returns = self._merges_names, None
        self._merges_names = not any(isinstance(inner, ast.Global | ast.Nonlocal) for inner in ast.walk(node))
        if self._merges_names:
            flatten_jumps(node)
        self.generic_visit(node)
        self._merges_names = outer
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        return node  # its methods are rewritten when they are called

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return hook("load", node) if isinstance(node.ctx, ast.Load) else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        node.value = self.visit(node.value)
        if isinstance(node.ctx, ast.Load):
            return hook("attribute", node.value, ast.Constant(node.attr))
        return ast.Subscript(hook("Attributes", node.value), ast.Constant(node.attr), node.ctx)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        return ast.Subscript(hook("Items", self.visit(node.value)), self.visit(node.slice), node.ctx)

    def _container(self, node: ast.List | ast.ListComp | ast.Dict) -> ast.AST:
        self.generic_visit(node)
        return node if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del) else hook("born", node)

    visit_List = _container

    def visit_ListComp(self, node: ast.ListComp) -> ast.AST:
        first, *others = node.generators
        if others or not first.ifs or not _movable(node):
            return self._container(node)
        # As pairs of a test and an item to compute, for a filter that may follow a slider.
        test = first.ifs[0] if len(first.ifs) == 1 else ast.BoolOp(ast.And(), first.ifs)
        pair = ast.Tuple(
            [self.visit(ast.copy_location(test, node)), _later(self.visit(node.elt))], ast.Load()
        )
        source = ast.comprehension(self.visit(first.target), self.visit(first.iter), [], 0)
        return hook("filtered", ast.GeneratorExp(pair, [source]), self._site(node))

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        if all(key is None or isinstance(key, ast.Constant) for key in node.keys) or None in node.keys:
            return self._container(node)
        self.generic_visit(node)
        pairs = zip(node.keys, node.values, strict=True)
        return hook("dictionary", *(ast.Tuple([key, value], ast.Load()) for key, value in pairs if key))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(node.func, ast.Name) and node.func.id == "super":
            return node
        match node:
            case ast.Call(ast.Name("sum" | "min" | "max" | "list"), [ast.GeneratorExp() as items, *_]):
                node.args[0] = ast.copy_location(ast.ListComp(items.elt, items.generators), items)
            case ast.Call(ast.Name("zip"), [ast.Starred() as rows], []):
                return hook("transposed", self.visit(node.func), self.visit(rows.value))
        if is_hook(node):
            node.args = list(map(self.visit, node.args))
            return (
                hook("ends", *node.args, self._site(node))
                if getattr(node.func, "attr", "") == "ends"
                else node
            )
        self.generic_visit(node)
        return hook("call", node.func, *node.args, keywords=node.keywords)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        return (
            self.visit(ast.copy_location(ast.Assign([node.target], node.value), node))
            if node.value
            else ast.Pass()
        )

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        name, value = ast.Constant(_OPERATORS[type(node.op)]), self.visit(node.value)
        if isinstance(node.target, ast.Name):
            before = hook("load", ast.Name(node.target.id, ast.Load()))
            return ast.Assign([node.target], hook("in_place", name, before, value))
        place = self.visit(node.target)
        key = ast.Subscript(hook("Keys"), place.slice, ast.Load())
        return ast.Expr(hook("update", name, place.value, key, value))

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        return hook("concatenate", *map(self.visit, node.values))

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        spec = self.visit(node.format_spec) if node.format_spec else ast.Constant("")
        conversion = ast.Constant(chr(node.conversion) if node.conversion > 0 else None)
        return hook("format_builtin", self.visit(node.value), spec, conversion)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        return hook("binary", ast.Constant(_OPERATORS[type(node.op)]), node.left, node.right)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        return hook("negate", node.operand) if isinstance(node.op, ast.Not) else node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        movable = _movable(node.body, node.orelse)
        self.generic_visit(node)
        return (
            hook("choose", node.test, self._site(node), _later(node.body), _later(node.orelse))
            if movable
            else node
        )

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        movable = _movable(node)
        self.generic_visit(node)
        if not movable:
            return node
        name = "both" if isinstance(node.op, ast.And) else "either"
        return hook(name, self._site(node), node.values[0], *map(_later, node.values[1:]))

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        movable = _movable(node)
        self.generic_visit(node)
        tests = [ast.Constant(type(op).__name__) for op in node.ops]
        if len(tests) == 1:
            return hook("compare", tests[0], node.left, node.comparators[0])
        links = [
            ast.Tuple([test, _later(right)], ast.Load())
            for test, right in zip(tests, node.comparators, strict=True)
        ]
        return hook("chain", self._site(node), node.left, *links) if movable else node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        if not (self._merges_names and _mergeable(node)):
            return self.generic_visit(node)
        names = sorted(assigned_names(node))
        self.generic_visit(node)
        self._branches += 1
        branch, targets = f"_branch_{self._branches}_", f"[{', '.join(names)}]"
        outline: Any = ast.parse(
            f"{branch} = ...\n"
            f"if {branch}.both: {branch}.remember(scope(), {tuple(names)})\n"
            f"if {branch}.first: pass\n"
            f"if {branch}.both: {targets} = {branch}.switch(scope())\n"
            f"if {branch}.second: pass\n"
            f"if {branch}.both: {targets} = {branch}.finish(scope())\n"
        )
        for inner in list(ast.walk(outline)):
            ast.copy_location(inner, node.test if hasattr(node.test, "lineno") else node)
            if isinstance(inner, ast.Call) and isinstance(inner.func, ast.Name):
                inner.func = hook("scope").func
        outline.body[0].value = hook("Branch", node.test, self._site(node))
        outline.body[2].body, outline.body[4].body = node.body, node.orelse or [ast.Pass()]
        return list(outline.body)

    def _catching(self, node: ast.Try | ast.TryStar | ast.With) -> ast.AST:
        self.generic_visit(node)
        managers = [ast.unparse(item.context_expr) for item in getattr(node, "items", [])]
        if not managers or not all("errstate" in manager for manager in managers):
            node.body = [ast.With([ast.withitem(hook("catching"))], node.body)]
        return node

    visit_Try = visit_TryStar = visit_With = _catching

    def _with_effect(self, node: ast.Global | ast.Nonlocal) -> list[ast.stmt]:
        return [node, ast.Expr(hook("note_effect"))]

    visit_Global = visit_Nonlocal = _with_effect

    def visit_Match(self, node: ast.Match) -> ast.AST:
        node.subject = hook("real", self.visit(node.subject))
        for case in node.cases:
            pattern, case.pattern = case.pattern, ast.MatchAs()
            self.generic_visit(case)
            case.pattern = pattern
        return node
