"""Golden-SVG tests: compare a drawing with the one that was last approved."""

import contextlib
import os
import re
import sys
from collections.abc import Iterator
from os.path import commonpath
from pathlib import Path
from types import ModuleType
from typing import Any

from lxml import etree

from ldk.diagnostics import is_author_file
from ldk.live.compiled import PRINTED
from ldk.live.drawing import Drawing
from ldk.live.figure import Figure
from ldk.plot import Chart
from ldk.plot.raster import same_picture
from ldk.plot.scene import GEOMETRY, Element
from ldk.plot.svg import Node, expand, to_svg

_UPDATE = "LDK_UPDATE_GOLDEN"
_SHEET_WIDTH, _LINE_HEIGHT = 880, 22
_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?)")
_IN_PIXELS = GEOMETRY | {"d", "points", "viewBox"}
# Space between these elements draws nothing, so each may have a line of its own.
_HTML_BLOCKS = frozenset(
    [
        "aside",
        "blockquote",
        "dd",
        "div",
        "dl",
        "dt",
        "figcaption",
        "figure",
        "footer",
        "form",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "li",
        "ol",
        "p",
        "pre",
        "section",
        "table",
        "tbody",
        "td",
        "th",
        "thead",
        "tr",
        "ul",
    ]
)
_SVG_CONTAINERS = frozenset({"svg", "g", "defs", "clipPath", "mask", "marker", "symbol", "foreignObject"})


def figures_in(source: ModuleType | str | Path) -> list[Figure]:
    """The figures of a module, or those that the cells of a deck file define or import by name."""
    names = vars(source) if isinstance(source, ModuleType) else _run_cells(Path(source).resolve())
    return list(dict.fromkeys(value for value in names.values() if isinstance(value, Figure)))


def _run_cells(deck: Path) -> dict[str, Any]:
    from ldk.diagnostics import Diagnostics
    from ldk.execute.python.cells import Cells
    from ldk.execute.python.job import Step
    from ldk.markdown.deck import parse_deck
    from ldk.markdown.maths.typesetter import Typesetter
    from ldk.markdown.model import Cell

    diagnostics = Diagnostics()
    with Typesetter() as typesetter:
        requests = parse_deck(deck, diagnostics, typesetter).requests
    if diagnostics.errors:
        raise diagnostics.errors[0]
    cells = [cell for cell in requests if isinstance(cell, Cell) and not cell.inline]
    steps = [
        Step(
            kind="cell",
            text=c.source,
            options=c.options,
            shown=False,
            file=c.location.file,
            line=c.location.line,
        )
        for c in cells
    ]
    with _running_in(deck.parent):
        runner = Cells(steps, show=lambda _: None)
        for step in steps:
            with contextlib.suppress(*([Exception] if step["options"].get("error") is True else [])):
                runner.run(step)
    return runner.namespace


@contextlib.contextmanager
def _running_in(folder: Path) -> Iterator[None]:
    """Afterwards the folder's modules are forgotten, since another deck's may have the same names."""
    modules, path = dict(sys.modules), list(sys.path)
    sys.path.insert(0, str(folder))
    try:
        with contextlib.chdir(folder):
            yield
    finally:
        sys.path[:], sys.modules["__main__"] = path, modules["__main__"]
        for name in sys.modules.keys() - modules.keys():
            file = getattr(sys.modules[name], "__file__", None)
            if file and is_author_file(file) and Path(file).is_relative_to(folder):
                del sys.modules[name]


def assert_golden(drawing: Figure | Chart | str, path: str | Path | None = None, /, **state: Any) -> None:
    """Fail unless a chart, SVG text, or a figure with its controls at `state` matches the file at `path`.

    A relative path starts at the calling test's folder. For a figure it defaults to `golden/NAME.svg`,
    with the state in the name. With LDK_UPDATE_GOLDEN=1 the file is written instead.
    """
    __tracebackhide__ = True
    if path is None:
        path = Path("golden", _default_name(drawing, state))
    golden = Path(sys._getframe(1).f_code.co_filename).parent / path
    if golden.suffix != ".svg":
        golden = golden.with_name(f"{golden.name}.svg")
    changed = golden.with_name(f"{golden.stem}-changed.svg")
    drawn = _parse(_svg_of(drawing, state).encode())
    problem = _problem(golden, drawn)
    changed.unlink(missing_ok=True)
    if problem is None:
        return
    updating = os.environ.get(_UPDATE) == "1"
    golden.parent.mkdir(parents=True, exist_ok=True)
    (golden if updating else changed).write_bytes(etree.tostring(drawn, encoding="utf-8") + b"\n")
    if not updating:
        raise AssertionError(f"{problem}\nLook at {changed}. If it is right, run again with {_UPDATE}=1.")


def _default_name(drawing: object, state: dict[str, Any]) -> str:
    if not isinstance(drawing, Figure):
        raise TypeError("only a figure has a name of its own: give assert_golden() the golden's path")
    parts = [drawing.name, *(f"{name}={value}" for name, value in sorted(state.items()))]
    return re.sub(r'[\x00- /\\:*?"<>|]', "_", ",".join(parts)) + ".svg"


def _svg_of(drawing: object, state: dict[str, Any]) -> str:
    if isinstance(drawing, Figure):
        return _sheet(drawing.drawing_at(**state))
    if state:
        raise TypeError(f"only a figure has controls to set, such as {next(iter(state))}")
    if not isinstance(drawing, Chart | str):
        raise TypeError(f"expected a figure, a chart or SVG text, not {type(drawing).__name__}")
    return drawing if isinstance(drawing, str) else drawing.to_svg()


def _sheet(drawing: Drawing) -> str:
    """A lone chart as it is, or else all the parts, one below another and each under its name."""
    scenes = {name: part.scene() for name, part in drawing.parts.items()}
    if not _lines(expand(scenes[PRINTED])[0]):
        del scenes[PRINTED]
    if list(scenes) == [""] and drawing.charts:
        return to_svg(scenes[""])
    sheet, width, y = Element("svg", {"font-family": "monospace", "xml:space": "preserve"}), _SHEET_WIDTH, 0.0
    for name, scene in scenes.items():
        lines = [f"[{name}]", *([] if scene.tag == "svg" else _lines(expand(scene)[0]))]
        for line in lines:
            y += _LINE_HEIGHT
            sheet.children.append(Element("text", {"y": y - _LINE_HEIGHT / 4}, text=line))
        if scene.tag == "svg":
            scene.attrs["y"] = y
            sheet.children.append(scene)
            width, y = max(width, scene.attrs["width"]), y + scene.attrs["height"]
    sheet.attrs |= {"width": width, "height": y}
    return to_svg(sheet)


def _lines(node: Node) -> list[str]:
    tag, _, content = node
    if isinstance(content, str):
        return content.splitlines()
    if tag == "tr":
        return [" | ".join(" ".join(_lines(cell)) for cell in content)]
    return [line for child in content for line in _lines(child)]


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _parse(svg: bytes) -> Any:
    root = etree.fromstring(svg, etree.XMLParser(remove_comments=True, huge_tree=True))
    _indent(root, "\n")
    return root


def _indent(element: Any, margin: str) -> None:
    """Put each child on a line of its own, wherever that leaves the picture as it is."""
    gaps = [element.text, *(child.tail for child in element)]
    is_open = _name(element) in _SVG_CONTAINERS or all(_name(child) in _HTML_BLOCKS for child in element)
    if not len(element) or not is_open or any(gap and gap.strip(" \t\r\n") for gap in gaps):
        return
    element.text = margin + "  "
    for child in element:
        child.tail = element.text
        _indent(child, element.text)
    element[-1].tail = margin


def _problem(golden: Path, drawn: Any) -> str | None:
    if not golden.exists():
        return f"{golden} does not exist."
    try:
        approved = _parse(golden.read_bytes())
    except etree.XMLSyntaxError as error:
        return f"{golden} is not valid SVG: {error}"
    return next((f"{golden}:{line}: {change}" for line, change in _changes(approved, drawn)), None)


def _changes(approved: Any, drawn: Any) -> Iterator[tuple[int, str]]:
    line, tag = approved.sourceline, f"<{_name(approved)}>"
    if approved.tag != drawn.tag:
        yield line, f"{tag} is now <{_name(drawn)}>"
    for name in {**approved.attrib, **drawn.attrib}:
        was, now = approved.get(name), drawn.get(name)
        if was != now and (was is None or now is None or not _close(name, was, now)):
            yield line, f"{name} of {tag} {_contrast(was, now)}"
    for was, now in ((approved.text, drawn.text), (approved.tail, drawn.tail)):
        if (was or "") != (now or ""):
            yield line, f"the text at {tag} {_contrast(was, now)}"
    if len(approved) != len(drawn):
        yield line, f"{tag} held {len(approved)} elements and now holds {len(drawn)}"
    for pair in zip(approved, drawn, strict=False):
        yield from _changes(*pair)


def _close(name: str, was: str, now: str) -> bool:
    """Machines round the last bit differently, so a number may be one off in its last written place."""
    if name == "href":
        return same_picture(was, now)
    if name not in _IN_PIXELS and not (_NUMBER.fullmatch(was) and _NUMBER.fullmatch(now)):
        return False
    old, new = _NUMBER.split(was), _NUMBER.split(now)
    tolerance = 0.011 if name in _IN_PIXELS else 0.00011
    return old[::2] == new[::2] and all(
        abs(float(a) - float(b)) <= tolerance for a, b in zip(old[1::2], new[1::2], strict=True)
    )


def _contrast(was: str | None, now: str | None) -> str:
    start = max(len(commonpath([was or "", now or ""])) - 30, 0)
    old, new = ("absent" if text is None else repr(text[start : start + 80]) for text in (was, now))
    return f"was {old} and is now {new}"
