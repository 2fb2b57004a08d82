"""Graphviz and Mermaid diagrams as SVG."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lxml import etree

from ldk import v8
from ldk.browser import BrowserError, launch_browser
from ldk.diagnostics import Diagnostics, Location
from ldk.execute.inputs import digest
from ldk.execute.python.engine import Cache
from ldk.execute.svg import parse_svg, with_own_ids
from ldk.markdown.model import Diagram
from ldk.paths import ASSETS

_SCRIPTS = ASSETS / "scripts"
_GRAPHVIZ = v8.Engine(_SCRIPTS / "graphviz.js")
_ID = "ldkdiagram"  # Mermaid starts its ids and its style rules with this
# Graphviz knows the widths of this font, which are those of ours.
_MEASURED_FONT = "Open Sans"

Drawing = dict[str, str]  # "svg", or else "error"


def draw_diagrams(
    diagrams: list[Diagram], deck: Path, fonts: str, cache: Cache, diagnostics: Diagnostics
) -> dict[Diagram, str]:
    """`fonts` is CSS for our font. A diagram that could not be drawn is left out."""
    keys = {each: digest(each.language, each.source) for each in diagrams}
    drawn: dict[str, Drawing] = cache.load(deck, "diagrams") or {}
    new = [each for each in diagrams if keys[each] not in drawn]
    drawn |= {keys[each]: _graphviz(each.source) for each in new if each.language == "dot"}
    if mermaids := [each for each in new if each.language == "mermaid"]:
        try:
            # On a new thread, since Playwright refuses one that has an event loop.
            with ThreadPoolExecutor(1) as thread:
                drawings = thread.submit(list, _mermaid([each.source for each in mermaids], fonts)).result()
            drawn |= dict(zip(map(keys.__getitem__, mermaids), drawings, strict=True))
        except BrowserError as error:
            for each in mermaids:
                diagnostics.lose(each.location, f"this diagram was not drawn; {error}")
    if new:
        cache.store(deck, "diagrams", {key: drawn[key] for key in keys.values() if key in drawn})
    found = {}
    for number, diagram in enumerate(diagrams):
        drawing = drawn.get(keys[diagram], {})
        if "svg" in drawing:
            found[diagram] = drawing["svg"].replace(_ID, f"diagram{number}")
        elif drawing:
            diagnostics.error(_line_of(drawing["error"], diagram), _without_line(drawing["error"], diagram))
    return found


def start_graphviz() -> None:
    _GRAPHVIZ.call("start")


def _graphviz(source: str) -> Drawing:
    start_graphviz()
    drawing: Drawing = _GRAPHVIZ.call("draw", source, _MEASURED_FONT)
    if "svg" not in drawing:
        return drawing
    root = parse_svg(drawing["svg"].encode())
    etree.strip_elements(root, "{*}title", with_tail=False)  # the nodes' names, which their labels replace
    for text in root.iterfind(f".//*[@font-family='{_MEASURED_FONT}']"):
        del text.attrib["font-family"]
    return {"svg": with_own_ids(root, f"{_ID}_")}


def _mermaid(sources: list[str], fonts: str) -> Iterator[Drawing]:
    """Mermaid measures its text in a page, so it needs a browser."""
    with launch_browser() as browser:
        tab = browser.new_page(offline=True)
        tab.add_style_tag(content=fonts)
        tab.add_script_tag(path=ASSETS / "mermaid" / "mermaid.tiny.js")
        tab.add_script_tag(path=_SCRIPTS / "mermaid.js")
        for source in sources:
            yield tab.evaluate("([id, source]) => drawMermaid(id, source)", [_ID, source])


_LINE = re.compile(r" (?:in|on) line (\d+)")


def _line_of(error: str, diagram: Diagram) -> Location:
    file, first = diagram.location
    line = int(found[1]) if (found := _LINE.search(error)) else 1
    return Location(file, first + min(line, diagram.source.count("\n") or 1) - 1)


def _without_line(error: str, diagram: Diagram) -> str:
    return f"cannot draw this {diagram.language} diagram: {' '.join(_LINE.sub('', error).split())[:300]}"
