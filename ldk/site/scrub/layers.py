"""Empties the layers that a drawing's author has switched off, which may hold a solution or a traced scan."""

import re
from typing import Any
from urllib.parse import unquote

import tinycss2
from lxml import etree

_SHAPES = "g a svg use image text tspan path rect circle ellipse line polygon polyline foreignObject"
_ONE_CLASS = re.compile(r"\s*\.[\w-]+\s*")
_MAY_OUTRANK = re.compile(r"(?i)!\s*important|@keyframes")


def empty_hidden_layers(root: etree._Element) -> None:
    """Whatever a style sheet, an animation or a script might bring back is left alone."""
    css = tinycss2.serialize(
        tinycss2.parse_component_value_list("".join(map(_sheet, root.iter("{*}style"))), True)
    )
    moves = any(each.get("attributeName") == "display" for each in root.iter("{*}set", "{*}animate"))
    by_class = _display_by_class(css)
    if moves or root.find(".//{*}script") is not None or (by_class != [] and _MAY_OUTRANK.search(css)):
        return
    shapes = root.iterdescendants(*(f"{{*}}{tag}" for tag in _SHAPES.split()))
    # A <switch> picks one of its children by their attributes, hidden or not.
    options = set(root.findall(".//{*}switch/*"))
    hidden = [shape for shape in shapes if _is_hidden(shape, by_class) and shape not in options]
    # What a layer alone referred to is free to go once that layer has gone.
    before = None
    while hidden and (wanted := _referred_to(root, css)) != before:
        before = wanted
        for layer in hidden:
            if not _keep_only(layer, wanted):
                # Its place is kept, since style rules may count siblings.
                layer.attrib.clear()
                layer.set("style", "display:none")


def _sheet(style: etree._Element) -> str:
    return f"@media{{{style.text}}}" if style.get("media") else style.text or ""


def _display_by_class(css: str) -> list[tuple[str, str]] | None:
    """None where more than a class decides. Illustrator hides a layer by giving it one."""
    found = []
    for rule in tinycss2.parse_stylesheet(css, skip_whitespace=True):
        nests = rule.type == "at-rule" or any(
            each.type == "{} block" for each in getattr(rule, "content", ())
        )
        if nests and re.search(r"(?i)(?<![\w-])display\s*:", rule.serialize()):
            return None
        for value in _displays(rule.content) if rule.type == "qualified-rule" else ():
            selectors = tinycss2.serialize(rule.prelude).split(",")
            if not all(map(_ONE_CLASS.fullmatch, selectors)):
                return None
            found += [(selector.strip()[1:], value) for selector in selectors]
    return found


def _displays(block: Any) -> list[str]:
    declarations = (
        each for each in tinycss2.parse_blocks_contents(block, True) if each.type == "declaration"
    )
    return [tinycss2.serialize(each.value) for each in declarations if each.lower_name == "display"]


def _is_hidden(element: etree._Element, by_class: list[tuple[str, str]] | None) -> bool:
    values = _displays(style) if "display" in (style := element.get("style", "")).lower() else []
    if not values and by_class is not None:
        classes = element.get("class", "").split()
        values = [element.get("display", ""), *(value for name, value in by_class if name in classes)]
    return bool(values) and values[-1].strip().lower() == "none"


def _referred_to(root: etree._Element, css: str) -> set[str]:
    values = [css, *(str(value) for element in root.iter() for value in element.values())]
    return {unquote(name) for value in values for name in re.findall(r"""#([^\s"'),;{]+)""", value)}


def _keep_only(element: etree._Element, wanted: set[str]) -> bool:
    """Keeps what the rest of the drawing uses, such as a gradient, and says whether there was any."""
    if element.get("id") in wanted or etree.QName(element).localname == "style":
        return True
    element.text = None
    for child in list(element):
        child.tail = None
        if not _keep_only(child, wanted):
            element.remove(child)
    return len(element) > 0
