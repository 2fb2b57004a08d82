"""SVG, without what drawing programs keep in it for themselves."""

import re

from lxml import etree

from ldk.site.scrub.files import scrub_inline_pictures
from ldk.site.scrub.layers import empty_hidden_layers

_DRAWN = {
    None,
    "http://www.w3.org/2000/svg",
    "http://www.w3.org/1999/xlink",
    "http://www.w3.org/1999/xhtml",
    "http://www.w3.org/1998/Math/MathML",
    "http://www.w3.org/XML/1998/namespace",
}


def scrub_svg(data: bytes) -> tuple[bytes, list[str]]:
    """Also gives the pictures that it linked to, which no browser loads there. Raises SyntaxError."""
    root = etree.fromstring(data, etree.XMLParser(huge_tree=True))
    before, linked = etree.tostring(root.getroottree()), []
    tags = {etree.QName(element) for element in root.iter("{*}*")}
    private = [tag.text for tag in tags if tag.namespace not in _DRAWN]
    etree.strip_elements(root, etree.Comment, etree.PI, "{*}metadata", *private, with_tail=False)
    root.attrib.pop("content", "")  # draw.io's source, with the drawing's other pages
    empty_hidden_layers(root)
    for element in root.iter():
        for name, value in [(str(name), str(value)) for name, value in element.items()]:
            is_link = name.endswith("href") and not value.lstrip().startswith(("data:", "#", "http"))
            if is_link and element.tag.endswith("}image"):
                linked.append(re.split(r"[/\\]", value)[-1])
            if is_link or (name.startswith("{") and etree.QName(name).namespace not in _DRAWN):
                del element.attrib[name]
            elif "data:" in value:
                element.set(name, scrub_inline_pictures(value))
    etree.cleanup_namespaces(root)
    after = etree.tostring(root)
    return (data if after == before else after), linked
