"""The numbers and captions of figures, tables and listings."""

from ldk.markdown.html.labels import NAMES, kind_of
from ldk.markdown.html.writer import Writer

FLOATS = ("fig", "tbl", "lst")


def number_float(writer: Writer, label: str) -> str:
    """What opens the caption: "Figure 2", "(b)" inside another figure, or "" without a label."""
    if (kind := kind_of(label)) not in FLOATS or writer.page.in_notes:
        return ""
    if writer.scope.figure is None:
        return f"{writer.word(NAMES[kind])}\xa0{writer.number(kind, label)}"
    outer, parts = writer.scope.figure
    parts.append(label)
    letter = f"({chr(ord('a') + len(parts) - 1) if len(parts) <= 26 else len(parts)})"
    writer.number(kind, label, f"{outer}\xa0{letter}")
    return letter


def labelled(label: str, html: str) -> str:
    if not label:
        return html
    colon = ":" if html and not label.startswith("(") else ""
    return f'<span class="caption-label">{label}{colon}</span> {html}'.rstrip()
