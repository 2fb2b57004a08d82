"""Raw SVG elements, for what the marks cannot draw."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ldk.plot.color import text_shade
from ldk.plot.scene import Element
from ldk.plot.style import attribute_name, attribute_value, common_length, xml_name
from ldk.plot.text.label import Label, Labels, as_text, is_bold
from ldk.plot.values import Option


def checked_element(node: object) -> Element:
    if not isinstance(node, Element):
        raise TypeError(f"expected an element made by ldk.el(), not {type(node).__name__}")
    return node


def el(
    tag: str,
    attrs: Mapping[str, Any] | None = None,
    text: Option = None,
    *,
    children: Iterable[Element] = (),
    **keywords: Option,
) -> Element:
    """An SVG element in pixels, repeated for each item where attributes or text are arrays."""
    if attrs is not None and not isinstance(attrs, Mapping):
        raise TypeError("el() takes a dictionary of attributes second; pass text as text=")
    given = {**(attrs or {}), **{attribute_name(name): value for name, value in keywords.items()}}
    given.pop("xmlns", None)
    values = {xml_name(name): attribute_value(name, value) for name, value in given.items()}
    nested = [checked_element(child) for child in children]
    text = None if text is None else as_text(text)
    count = common_length("el()", {**values, "text": text})
    if nested and (text is not None or count is not None):
        raise ValueError("an element with children cannot also have text or arrays")
    if tag in ("text", "tspan") and values.get("fill") is not None:
        values["fill"] = text_shade(values["fill"])
    if tag != "text" or text is None:
        return Element(xml_name(tag), values, nested, text)
    bold = is_bold(values.get("font-weight"))
    if count is None:
        return Label(text, bold).element(values)
    return Element("g", children=Labels(text if np.ndim(text) else [text] * count, bold).elements(values))
