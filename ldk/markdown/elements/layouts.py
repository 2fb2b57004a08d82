"""Blocks side by side: columns, grids and tabs."""

import json
import math
from dataclasses import replace

from markdown_it.token import Token

from ldk.diagnostics import AuthorError
from ldk.markdown.attributes import Attributes
from ldk.markdown.html import conditions, private
from ldk.markdown.html.titles import write_title
from ldk.markdown.html.writer import Writer

LAYOUT_KEYS = frozenset({"layout", "layout-ncol", "layout-nrow"})


def columns(writer: Writer, attributes: Attributes, children: list[Token]) -> None:
    """A pause between columns holds back the later ones; a pause inside one, only the rest of it."""
    steps = writer.page.steps
    with writer.element("div", attributes):
        latest = steps.pause
        for child in children:
            before = steps.pause
            writer.blocks([child])
            if steps.pause is not before:
                latest = steps.pause
                if child.type != "pause":
                    steps.pause, steps.idle = before, False
        steps.pause = latest


def one_image_each(children: list[Token]) -> list[Token]:
    """Splits a paragraph that has an image on each line."""
    blocks = []
    for child in children:
        lines = [line.strip() for line in child.content.split("\n")]
        if child.type == "paragraph" and all(line.startswith("![") for line in lines):
            first = child.require_map()[0]
            blocks += [replace(child, content=line, map=[first + index]) for index, line in enumerate(lines)]
        else:
            blocks.append(child)
    return blocks


def grid(writer: Writer, attributes: Attributes, children: list[Token]) -> None:
    cells: list[list[Token]] = []
    for child in one_image_each(children):
        takes_no_room = child.type == "div" and conditions.is_note(child.meta["attributes"])
        if cells and (cells[-1][-1].type in ("heading", "pause") or takes_no_room):
            cells[-1].append(child)
        else:
            cells.append([child])
    attributes.classes.insert(0, "layout")
    if alignment := attributes.take("layout-valign"):
        attributes.classes.append(f"valign-{alignment}")
    rows = _rows(writer, attributes, len(cells))
    cells.reverse()
    with writer.element("div", attributes):
        while cells:
            writer.out.append('<div class="layout-row">')
            for share in rows.pop(0) if len(rows) > 1 else rows[0]:
                with writer.element(
                    "div", Attributes("layout-cell", style=f"flex:{abs(share):g}"), block=False
                ):
                    # A negative share is a gap.
                    writer.blocks(cells.pop() if cells and share > 0 else None)
            writer.out.append("</div>")


def _rows(writer: Writer, attributes: Attributes, count: int) -> list[list[float]]:
    """Each row's shares of the width. The last row repeats."""
    across, down, layout = (attributes.take(key) for key in ("layout-ncol", "layout-nrow", "layout"))
    try:
        if not layout and 0 < int(across or down) <= 100:
            return [[1] * (int(across) if across else math.ceil(count / int(down)) or 1)]
        rows = json.loads(layout)
        rows = rows if any(isinstance(row, list) for row in rows) else [rows]
        shares = [[float(share) for share in (row if isinstance(row, list) else [row])] for row in rows]
        if all(max(row) > 0 for row in shares):
            return shares
    except (ValueError, TypeError):
        pass
    raise AuthorError(writer.here, 'write a layout as layout-ncol=2, layout-nrow=2 or layout="[[1, 1], [1]]"')


def tabset(writer: Writer, attributes: Attributes, children: list[Token]) -> None:
    """Each heading of the first one's level starts a tab."""
    starts = [index for index, child in enumerate(children) if child.type == "heading"]
    starts = [index for index in starts if children[index].meta["level"] <= children[starts[0]].meta["level"]]
    writer.page.tabsets += 1
    prefix = f"{writer.page.slide.id}-{'notes-' * writer.page.in_notes}tabs-{writer.page.tabsets}"
    writer.blocks(children[: starts[0] if starts else None])
    tabs = []
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        if conditions.is_hidden(writer, children[start].meta["attributes"]):
            private.skip(writer, children[start:end])
        else:
            tabs.append(children[start:end])
    if not tabs:
        return
    with writer.element("div", attributes):
        titles = [_tab_title(writer, tab[0]) for tab in tabs]
        writer.out.append('<div class="tab-list" role="tablist">')
        for index, title in enumerate(titles):
            button = Attributes(id=f"{prefix}-{index}", type="button", role="tab")
            button.values |= {"aria-controls": f"{button.id}-panel", "aria-selected": str(not index).lower()}
            with writer.element("button", button, block=False):
                writer.out.append(title)
        writer.out.append("</div>")
        pause = writer.page.steps.pause
        for index, (title, tab) in enumerate(zip(titles, tabs, strict=True)):
            panel = Attributes(
                "tab-panel", *["inactive"] * bool(index), id=f"{prefix}-{index}-panel", role="tabpanel"
            )
            panel.values |= {
                "aria-labelledby": f"{prefix}-{index}",
                "data-title": writer.holes.escaped_text(title),
            }
            with writer.element("div", panel, block=False):
                writer.blocks(tab[1:])
            writer.page.steps.pause = pause


def _tab_title(writer: Writer, heading: Token) -> str:
    writer.line = heading.require_map()[0]
    return writer.capture(lambda: write_title(writer, heading.content, heading=True))
