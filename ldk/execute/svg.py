"""SVG from another program, made fit to share a page."""

import re
from typing import Any

from lxml import etree

_LINK = "{http://www.w3.org/1999/xlink}href"


def parse_svg(svg: bytes) -> Any:
    parser = etree.XMLParser(remove_comments=True, remove_blank_text=True, huge_tree=True, load_dtd=False)
    return etree.fromstring(svg, parser)


def shareable_svg(svg: str, id_prefix: str) -> str:
    root = parse_svg(svg.encode())
    if "viewBox" not in root.attrib:
        root.set("viewBox", f"0 0 {root.get('width')} {root.get('height')}")
    return with_own_ids(root, id_prefix)


def with_own_ids(root: Any, prefix: str) -> str:
    root.set("role", "img")
    for element in root.iter():
        for name, value in element.items():
            if name == "id":
                element.set("id", prefix + value)
            elif name == _LINK:
                del element.attrib[_LINK]
                element.set("href", re.sub("^#", f"#{prefix}", value))
            elif "url(#" in value:
                element.set(name, value.replace("url(#", f"url(#{prefix}"))
    etree.cleanup_namespaces(root)
    return etree.tostring(root, encoding="unicode")
