"""A matplotlib plot as SVG that can share a page."""

import io
from typing import Any

import matplotlib
from lxml import etree
from matplotlib.figure import Figure

from ldk.execute.python.plot_style import finish, resize
from ldk.execute.svg import parse_svg, with_own_ids

_SVG = "{http://www.w3.org/2000/svg}"
_SETTINGS: Any = {"svg.hashsalt": "ldk", "svg.fonttype": "path", "svg.image_inline": True}


def inline_svg(figure: Figure, id_prefix: str, options: dict[str, Any]) -> str:
    resize(figure, options)
    finish(figure)
    saved = io.BytesIO()
    with matplotlib.rc_context(_SETTINGS):
        figure.savefig(saved, format="svg", bbox_inches="tight", dpi=200)
    root = parse_svg(saved.getvalue())
    # Its style sheet has a `*` rule, which would restyle the whole page.
    etree.strip_elements(root, f"{_SVG}metadata", f"{_SVG}style")
    root.set("stroke-linejoin", "round")
    if description := options.get("fig-alt") or options.get("fig-cap") or _titles(figure):
        root.set("aria-label", str(description))
    return with_own_ids(root, id_prefix)


def _titles(figure: Figure) -> str:
    return "; ".join(filter(None, [figure.get_suptitle(), *(axes.get_title() for axes in figure.axes)]))
