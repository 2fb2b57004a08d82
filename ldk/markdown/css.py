"""The files that CSS names."""

import re
from collections.abc import Callable
from itertools import dropwhile, takewhile
from typing import Any

import tinycss2

# From an address and its line, counted from 0, to the CSS that takes its place; None leaves it.
Replace = Callable[[str, int], str | None]
Import = Callable[[str, int, str], str]  # also given its conditions


def rewrite(css: str, url: Replace, sheet: Import | None = None) -> str:
    """Without its comments, and with each `url()`, and each `@import` if there is a `sheet`, replaced."""
    nodes, parts = iter(tinycss2.parse_component_value_list(css, skip_comments=True)), []
    for node in nodes:
        if sheet and node.type == "at-keyword" and node.lower_value == "import":
            rule = list(
                dropwhile(lambda each: each.type == "whitespace", takewhile(lambda each: each != ";", nodes))
            )
            address, conditions = "".join(map(_address, rule[:1])), tinycss2.serialize(rule[1:]).strip()
            node = _literal(sheet(address, node.source_line - 1, conditions))
        parts.append(node)
    # No string may end the element that holds the sheet.
    return re.sub(r"(?i)</(?=style|head)", r"<\\/", tinycss2.serialize(_with_urls(parts, url)))


def _literal(css: str) -> Any:
    return tinycss2.ast.LiteralToken(0, 0, css)


def _address(node: Any) -> str:
    if node.type == "function":
        return "".join(each.value for each in node.arguments if each.type == "string")
    return str(getattr(node, "value", ""))


def _with_urls(nodes: list[Any], url: Replace) -> list[Any]:
    for index, node in enumerate(nodes):
        if node.type == "url" or (node.type == "function" and node.lower_name == "url"):
            if (css := url(_address(node), node.source_line - 1)) is not None:
                nodes[index] = _literal(css)
        else:
            _with_urls(getattr(node, "arguments", None) or getattr(node, "content", []), url)
    return nodes
