"""Turns `break`, `continue` and `return` into flags, so that the conditionals around them can be merged.

A flag is a plain truth value until a slider decides it. From then on what follows runs under a guard.
"""

import ast
from collections.abc import Iterator
from typing import Any

from ldk.live.trace.python.syntax import SCOPES, hook

# No jump is pending; no `return` has run; the value that it gave.
_RUNNING, _OPEN, _RESULT = "_running_", "_open_", "_result_"
_LOOPS = ast.For | ast.While


def _parts(node: ast.AST) -> Iterator[ast.AST]:
    return (child for child in ast.iter_child_nodes(node) if not isinstance(child, SCOPES))


def jumps_out(node: ast.AST, kinds: Any = ast.Return | ast.Break | ast.Continue) -> bool:
    """Whether `node` holds a jump of one of these kinds to somewhere outside it."""
    if isinstance(node, SCOPES):
        return False
    if isinstance(node, _LOOPS):
        returns = issubclass(ast.Return, kinds) and any(jumps_out(part, ast.Return) for part in node.body)
        return returns or any(jumps_out(part, kinds) for part in node.orelse)
    return isinstance(node, kinds) or any(jumps_out(part, kinds) for part in _parts(node))


def _always_jumps(block: list[ast.stmt]) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return _always_jumps(last.body) and _always_jumps(last.orelse)
    return isinstance(last, ast.Return | ast.Break | ast.Continue | ast.Raise)


def _convertible(node: ast.AST) -> bool:
    if isinstance(node, ast.Yield | ast.YieldFrom):
        return False
    if isinstance(node, ast.Try | ast.TryStar | ast.With | ast.Match) and jumps_out(node):
        return False
    return not (isinstance(node, ast.While) and node.orelse) and all(map(_convertible, _parts(node)))


def _read(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _set(names: list[str], value: ast.expr | bool) -> ast.Assign:
    targets: list[ast.expr] = [ast.Name(name, ast.Store()) for name in names]
    return ast.Assign(targets, ast.Constant(value) if isinstance(value, bool) else value)


def _at(place: ast.AST, *statements: ast.stmt) -> list[ast.stmt]:
    return [ast.fix_missing_locations(ast.copy_location(statement, place)) for statement in statements]


def _block(statements: list[ast.stmt], loops: list[str]) -> list[ast.stmt]:
    """`loops` has the flag of each enclosing loop, which says that it has not ended."""
    done: list[ast.stmt] = []
    for place, statement in enumerate(statements):
        rest = statements[place + 1 :]
        if isinstance(statement, ast.If) and jumps_out(statement):
            for side, other in ((statement.body, statement.orelse), (statement.orelse, statement.body)):
                if _always_jumps(side):
                    other += rest
                    return done + _statement(statement, loops)
        jumps = jumps_out(statement)
        done += _statement(statement, loops)
        if jumps and rest:
            return done + _at(statement, ast.If(_read(_RUNNING), _block(rest, loops), []))
    return done


def _statement(node: ast.stmt, loops: list[str]) -> list[ast.stmt]:
    if isinstance(node, ast.Return):
        result = _set([_RESULT], node.value or ast.Constant(None))
        return _at(node, result, _set([_RUNNING, _OPEN, *loops], False))
    if isinstance(node, ast.Break | ast.Continue):
        return _at(node, _set([_RUNNING, loops[-1]] if isinstance(node, ast.Break) else [_RUNNING], False))
    if isinstance(node, _LOOPS):
        return _loop(node, loops)
    if isinstance(node, ast.If | ast.With | ast.Try):
        node.body = _block(node.body, loops)
    if isinstance(node, ast.If):
        node.orelse = _block(node.orelse, loops)
    return [node]


def _loop(node: ast.For | ast.While, loops: list[str]) -> list[ast.stmt]:
    alive, item, rounds = (f"_{name}_{len(loops)}_" for name in ("alive", "item", "rounds"))
    returns = any(jumps_out(part, ast.Return) for part in node.body)
    body = [*_block(node.body, [*loops, alive]), _set([_RUNNING], True)]
    steps: list[ast.stmt] = []
    if isinstance(node, ast.For):
        lazy = any(isinstance(part, ast.GeneratorExp) for part in ast.walk(node.iter))
        start = hook("Rounds", node.iter, ast.Constant(lazy), ast.Constant(bool(node.orelse)))
        steps.append(_set([alive], hook("reached", _read(rounds), _read(alive))))
        body.insert(0, ast.Assign([node.target], _read(item)))
    else:
        start = hook("Rounds")
        truth = ast.UnaryOp(ast.Not(), ast.UnaryOp(ast.Not(), node.test))
        steps.append(_set([alive], ast.BoolOp(ast.And(), [_read(alive), truth])))
    guarded = ast.copy_location(ast.If(_read(alive), body, []), node)
    ends = ast.If(hook("ends", _read(rounds), _read(alive)), [ast.Break()], [])
    steps += [guarded, ends] if isinstance(node, ast.For) else [ends, guarded]
    loop = ast.For(ast.Name(item, ast.Store()), _read(rounds), steps, [])
    after: list[ast.stmt] = [_set([_RUNNING], _read(_OPEN))] if returns else []
    if node.orelse:
        after.append(ast.If(_read(alive), _block(node.orelse, loops), []))
    return _at(node, _set([rounds], start), _set([alive], True), loop, *after)


def flatten_jumps(function: ast.FunctionDef) -> None:
    """A function that yields, or jumps out of a `try`, `with` or `match`, is left as it is."""
    if not _convertible(function):
        return
    last = function.body[-1]
    body = function.body + ([] if _always_jumps(function.body) else _at(last, ast.Return(None)))
    start = _at(function.body[0], _set([_RUNNING, _OPEN], True), _set([_RESULT], hook("NoResult")))
    function.body = [*start, *_block(body, []), *_at(last, ast.Return(_read(_RESULT)))]
