"""A matplotlib plot as SVG that can share a page."""

import io
import re
from typing import Any

import matplotlib
from lxml import etree
from matplotlib.figure import Figure

from ldk.execute.python.plot_style import finish, resize

_SVG = "{http://www.w3.org/2000/svg}"
_LINK = "{http://www.w3.org/1999/xlink}href"
_SETTINGS: Any = {"svg.hashsalt": "ldk", "svg.fonttype": "path", "svg.image_inline": True}


def inline_svg(figure: Figure, id_prefix: str, options: dict[str, Any]) -> str:
    resize(figure, options)
    finish(figure)
    saved = io.BytesIO()
    with matplotlib.rc_context(_SETTINGS):
        figure.savefig(saved, format="svg", bbox_inches="tight", dpi=200)
    parser = etree.XMLParser(remove_comments=True, remove_blank_text=True, huge_tree=True)
    root = etree.fromstring(saved.getvalue(), parser)
    # Its style sheet has a `*` rule, which would restyle the whole page.
    etree.strip_elements(root, f"{_SVG}metadata", f"{_SVG}style")
    root.set("stroke-linejoin", "round")
    root.set("role", "img")
    if description := options.get("fig-alt") or options.get("fig-cap") or _titles(figure):
        root.set("aria-label", str(description))
    _prefix_ids(root, id_prefix)
    etree.cleanup_namespaces(root)
    return etree.tostring(root, encoding="unicode")


def _titles(figure: Figure) -> str:
    return "; ".join(filter(None, [figure.get_suptitle(), *(axes.get_title() for axes in figure.axes)]))


def _prefix_ids(root: Any, prefix: str) -> None:
    for element in root.iter():
        for name, value in element.items():
            if name == "id":
                element.set("id", prefix + value)
            elif name == _LINK:
                del element.attrib[_LINK]
                element.set("href", re.sub("^#", f"#{prefix}", value))
            elif "url(#" in value:
                element.set(name, value.replace("url(#", f"url(#{prefix}"))
