"""SVG, without what drawing programs keep in it for themselves."""

import re
from base64 import b64decode, b64encode
from binascii import Error as Base64Error

from lxml import etree

from ldk.site.scrub.files import scrub
from ldk.site.scrub.layers import empty_hidden_layers

_DRAWN = {
    None,
    "http://www.w3.org/2000/svg",
    "http://www.w3.org/1999/xlink",
    "http://www.w3.org/1999/xhtml",
    "http://www.w3.org/1998/Math/MathML",
    "http://www.w3.org/XML/1998/namespace",
}
_INLINE_PICTURE = re.compile(r"""(data:image/([\w+.-]+);base64,)([A-Za-z0-9+/=\s]++)(?=["')&]|\Z)""")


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


def scrub_inline_pictures(text: str) -> str:
    """Those that are `data:` addresses. An SVG may hold one, and be one."""

    def replace(match: re.Match[str]) -> str:
        try:
            data = b64decode(match[3])
            scrubbed = scrub_svg(data)[0] if match[2] == "svg+xml" else scrub(data)
        except (Base64Error, SyntaxError):
            return match[0]  # no browser shows it either
        return match[1] + b64encode(scrubbed).decode()

    return _INLINE_PICTURE.sub(replace, text)
