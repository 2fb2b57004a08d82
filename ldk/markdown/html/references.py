"""`@label`, `[@key]` and footnotes."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from markdown_it.token import Token

from ldk.diagnostics import AuthorError, Location
from ldk.markdown.html.labels import kind_of
from ldk.markdown.html.text import escape
from ldk.markdown.html.writer import Writer
from ldk.markdown.rules.spans import CITATION_KEY


class Cited(NamedTuple):
    key: str
    prefix: str = ""  # HTML, like the suffix
    suffix: str = ""
    mode: str = ""  # "-" leaves the author out; "@" names the author in the sentence


@dataclass
class Citation:
    items: list[Cited]
    location: Location
    html: str  # as written, until the bibliography has been read
    in_notes: bool


def reference(writer: Writer, label: str, *, named: bool = True, prefix: str = "") -> str:
    here = writer.here

    def html() -> str:
        if (target := writer.labels.find(label, here)) is None:
            return f"<strong>?@{escape(label)}</strong>"
        name = prefix or (target.name if named else "")
        number = target.number if "\0" in target.number else escape(target.number)
        return f'<a class="xref" href="#/{escape(target.slide)}">{name}{name and chr(0xA0)}{number}</a>'

    return writer.holes.add(html)


def mention(writer: Writer, token: Token) -> None:
    key, after = token.meta["key"], token.meta["after"]
    if kind_of(key):
        writer.out.append(reference(writer, key))
        writer.inline(after)
        return
    locator = writer.inline_html(after.strip()[1:-1])
    cited = _cite(writer, [Cited(key, "", locator and f", {locator}", "@")], token.content)
    # The label of an example list's item is known by the end.
    example = reference(writer, key)
    writer.out.append(writer.holes.add(lambda: example + escape(after) if key in writer.labels else cited))


def citation(writer: Writer, token: Token) -> None:
    items = []
    for part in token.content.split(";"):
        before, mode, key, after = re.split(CITATION_KEY, part, maxsplit=1)
        prefix, suffix = writer.inline_html(before.strip()), writer.inline_html(after.rstrip())
        items.append(Cited(key.strip("{}"), prefix, suffix, mode))
    if all(kind_of(item.key) for item in items):
        links = (reference(writer, i.key, named=not i.mode, prefix=i.prefix) + i.suffix for i in items)
        writer.out.append(", ".join(links))
    else:
        writer.out.append(_cite(writer, items, f"[{token.content}]"))


def _cite(writer: Writer, items: list[Cited], written: str) -> str:
    found = Citation(items, writer.here, escape(written), writer.page.in_notes)
    writer.citations.append(found)
    return writer.holes.add(lambda: found.html)


def inline_footnote(writer: Writer, token: Token) -> None:
    _footnote(writer, object(), lambda: writer.inline(token.content))


def footnote_reference(writer: Writer, token: Token) -> None:
    name = token.content
    note: Token | None = writer.env.get("footnotes", {}).get(name)
    if note is None:
        writer.warn(f"the footnote [^{name}] has no text; add a line `[^{name}]: ...`")
        writer.out.append(escape(f"[^{name}]"))
        return
    if name in writer.scope.open_footnotes:
        raise AuthorError(writer.here, f"the footnote [^{name}] refers to itself")
    if note.children and [child.type for child in note.children] == ["paragraph"]:
        note.children[0].hidden = True
    with (
        writer.within(open_footnotes=writer.scope.open_footnotes | {name}),
        writer.located(note.meta["locate"]),
    ):
        _footnote(writer, name, lambda: writer.blocks(note.children))


def _footnote(writer: Writer, key: object, write: Callable[[], None]) -> None:
    """A note appears with the step that refers to it."""
    page, steps = writer.page, writer.page.steps
    if key not in page.footnotes:
        earlier = len(writer.footnotes) if writer.footnotes_at_end and not page.in_notes else 0
        number = earlier + len(page.footnotes) + 1
        page.footnotes[key] = number, ""
        step = None if writer.footnotes_at_end else steps.showing()
        waits = f' class="fragment" data-step="{writer.step_attribute(step)}"' if step else ""
        with writer.within(incremental=False):
            page.footnotes[key] = number, f'<li value="{number}"{waits}>{writer.capture(write)}</li>'
    writer.out.append(f'<sup class="footnote-ref">{page.footnotes[key][0]}</sup>')


def footnote_list(notes: Iterable[tuple[int, str]]) -> str:
    items = "".join(html for _, html in notes)
    return items and f'<div class="footnotes"><ol>{items}</ol></div>'
