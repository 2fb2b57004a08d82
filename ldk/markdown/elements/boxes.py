"""Callouts, theorems and proofs: a title over a body."""

from markdown_it.token import Token

from ldk.markdown.attributes import Attributes
from ldk.markdown.elements import layouts
from ldk.markdown.html.labels import CALLOUTS, THEOREMS, kind_of
from ldk.markdown.html.titles import option_html, write_title
from ldk.markdown.html.writer import Writer

_CALLOUTS = {f"callout-{name.lower()}": name for name in CALLOUTS.values()}
_THEOREMS = {name.lower(): name for name in THEOREMS.values()}


def box(writer: Writer, attributes: Attributes, children: list[Token]) -> bool:
    """Writes the div if it is one of these."""
    classes = attributes.classes
    named = THEOREMS.get(kind_of(attributes.id)) or next(
        (_THEOREMS[c] for c in classes if c in _THEOREMS), ""
    )
    if (
        any(name == "callout" or name.startswith("callout-") for name in classes)
        and kind_of(attributes.id) not in THEOREMS
    ):
        _callout(writer, attributes, children)
    elif named:
        _theorem(writer, named, attributes, children)
    elif "proof" in classes:
        name, children = _title(writer, attributes, children)
        _write(writer, "proof", attributes, writer.word("Proof") + (name and f" ({name})"), children)
    else:
        return False
    return True


def _title(writer: Writer, attributes: Attributes, children: list[Token]) -> tuple[str, list[Token]]:
    """From an attribute, or else from a heading that comes first; and the rest of the content."""
    if title := attributes.take("title") or attributes.take("name"):
        return option_html(writer, title, writer.here), children
    if children and children[0].type == "heading":
        heading, *rest = children
        with writer.at(writer.scope.locate(heading.require_map()[0])):
            return writer.capture(lambda: write_title(writer, heading.content, heading=True)), rest
    return "", children


def _callout(writer: Writer, attributes: Attributes, children: list[Token]) -> None:
    kind = next((name for name in attributes.classes if name in _CALLOUTS), None)
    if kind is None:
        kind = "callout-note"
        for unknown in (name for name in attributes.classes if name.startswith("callout-")):
            writer.warn(f"`{unknown}` is not supported, so it is shown as a note; use {', '.join(_CALLOUTS)}")
    title, children = _title(writer, attributes, children)
    if kind_of(attributes.id) in CALLOUTS:
        number = writer.number(kind_of(attributes.id), attributes.id)
        title = f"{writer.word(_CALLOUTS[kind])}\xa0{number}{title and ': '}{title}"
    attributes.classes[:0] = ["callout", kind]
    if (appearance := attributes.take("appearance")) in ("simple", "minimal"):
        attributes.classes.append(f"callout-{appearance}")
    if attributes.take("icon").lower() == "false":
        attributes.classes.append("no-icon")
    attributes.take("collapse")
    _write(writer, "callout", attributes, title or writer.word(_CALLOUTS[kind]), children)


def _theorem(writer: Writer, name: str, attributes: Attributes, children: list[Token]) -> None:
    kind = kind_of(attributes.id)
    number = (
        writer.number(kind, attributes.id)
        if kind in THEOREMS and "unnumbered" not in attributes.classes
        else ""
    )
    own_name, children = _title(writer, attributes, children)
    title = f'<span class="theorem-label">{writer.word(name)}{number and " "}{number}</span>'
    if own_name:
        title += f' <span class="theorem-name">({own_name})</span>'
    attributes.classes = [
        "theorem",
        name.lower(),
        *(c for c in attributes.classes if not c.startswith("callout")),
    ]
    _write(writer, "theorem", attributes, title, children)


def _write(writer: Writer, kind: str, attributes: Attributes, title: str, children: list[Token]) -> None:
    has_columns = attributes.take_class("columns")
    with writer.element("div", attributes):
        writer.page.steps.idle = False
        writer.out.append(f'<div class="{kind}-title">{title}</div>')
        with writer.element("div", Attributes(f"{kind}-body"), block=False):
            if has_columns:
                layouts.columns(writer, Attributes("columns"), children)
            else:
                writer.blocks(children)
