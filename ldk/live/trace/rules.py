"""The table in which a stand-in looks up what an operation records. The modules of `numpy/` fill it."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

Operation = Literal[
    "ufunc",
    "function",
    "attribute",
    "get_item",
    "set_item",
    "operator",
    "in_place",
    "round",
    "text_parts",
    "plot",
]
Rule = TypeVar("Rule", bound=Callable[..., Any])

RULES: dict[Operation, Callable[..., Any]] = {}


def rule_of(operation: Operation) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        RULES[operation] = rule
        return rule

    return register
