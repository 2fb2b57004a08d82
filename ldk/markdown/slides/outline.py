"""Splits a deck's blocks into slides, and names each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from ldk.diagnostics import LimitError
from ldk.markdown import limits
from ldk.markdown.attributes import Attributes
from ldk.markdown.html import conditions
from ldk.markdown.html.writer import Writer

_MARKUP = (
    r"\^\[[^\[\]]*\]|\[\^[^\[\]]*\]|(?<=\])\([^()]*\)"  # footnotes and addresses
    r"|(?<=[\])`])\{[^{}]*\}|</?[a-zA-Z][^<>]*>|\{\{<[^<>]*>\}\}"  # attributes, tags and shortcodes
)
_HIDING = r"(?:notes|hidden|content-visible|display\s*:\s*none)"
_PRIVATE_SPAN = rf"(?si)[\[`$].*\{{[^{{}}]*{_HIDING}[^{{}}]*\}}|<[^<>]*{_HIDING}.*|\\note\b.*"
_FOLDERS = r"\]\((?:[^()]*[/\\])?"  # a file's name may tell slides apart, but where it lies is private


@dataclass
class Part:
    """One slide's blocks."""

    line: int
    heading: Token | None = None
    blocks: list[Token] = field(default_factory=list)
    attributes: Attributes = field(default_factory=Attributes)
    level: int = 7
    hidden: bool = False
    id: str = ""

    def is_section(self, slide_level: int) -> bool:
        return self.level < slide_level or (self.level == 1 and slide_level == 0 and not self.blocks)


def split(writer: Writer, blocks: list[Token], slide_level: int) -> list[Part]:
    parts = [Part(0)]
    for block in _unwrapped(writer, blocks):
        line = writer.line = block.require_map()[0]
        starts = block.type == "heading" and (
            block.meta["level"] <= slide_level or _is_blank(parts[-1], slide_level)
        )
        if starts:
            attributes = block.meta["attributes"]
            parts.append(
                Part(
                    line, block, [], attributes, block.meta["level"], conditions.is_hidden(writer, attributes)
                )
            )
        elif block.type == "hr":
            parts.append(Part(line))
        else:
            parts[-1].line = parts[-1].line if parts[-1].blocks or parts[-1].heading else line
            parts[-1].blocks.append(block)
        if len(parts) > 2 * limits.SLIDES:
            break
    parts = [part for part in parts if part.heading or part.blocks]
    if len(parts) > limits.SLIDES:
        message = f"this deck is over the limit of {limits.SLIDES:,} slides; split it"
        raise LimitError(writer.scope.locate(parts[limits.SLIDES].line), message)
    _hide_sections(writer, parts, slide_level)
    for part in parts:
        part.blocks = list(_with_hidden_sections(writer, part.blocks))
    return parts


def _hide_sections(writer: Writer, parts: list[Part], slide_level: int) -> None:
    """A hidden section takes its slides with it, which it does not in Quarto."""
    for index, section in enumerate(parts):
        if section.hidden and section.is_section(slide_level):
            under = list(takewhile(lambda part: part.level > section.level, parts[index + 1 :]))  # noqa: B023
            if count := sum(not part.hidden for part in under):
                slides = "the slide under it is" if count == 1 else f"the {count} slides under it are"
                writer.diagnostics.warn(
                    writer.scope.locate(section.line), f"this section is hidden, so {slides} too"
                )
            for part in under:
                part.hidden = True


def _is_blank(part: Part, slide_level: int) -> bool:
    """Where only rules split slides, a heading that comes first is its slide's title."""
    return slide_level == 0 and not part.heading and not part.blocks


def _unwrapped(writer: Writer, blocks: list[Token]) -> Iterator[Token]:
    """A div that only sets a condition may hold whole slides."""
    for block in blocks:
        writer.line = block.require_map()[0]
        attributes = block.meta["attributes"] if block.type == "div" else None
        if attributes and conditions.is_conditional(attributes) and len(attributes.classes) == 1:
            yield from (
                [block]
                if conditions.is_hidden(writer, attributes)
                else _unwrapped(writer, block.children or [])
            )
        else:
            yield block


def _with_hidden_sections(writer: Writer, blocks: list[Token]) -> Iterator[Token]:
    """A hidden heading within a slide hides what is under it, as a hidden div would."""
    section: list[Token] | None = None
    level = 0
    for block in blocks:
        if block.type == "hr" or (block.type == "heading" and block.meta["level"] <= level):
            section = None
        if section is not None:
            section.append(block)
        elif block.type == "heading" and _is_private(writer, block):
            section, level = [], block.meta["level"]
            yield Token("div", "", 1, map=block.map, children=section, meta=block.meta)
        else:
            if block.children:
                block.children = list(_with_hidden_sections(writer, block.children))
            yield block


def _is_private(writer: Writer, heading: Token) -> bool:
    writer.line = heading.require_map()[0]
    return conditions.is_hidden(writer, heading.meta["attributes"]) or conditions.is_note(
        heading.meta["attributes"]
    )


class Ids:
    """Ids come from a slide's own words, so that they stay when other slides come and go."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._suffixes: dict[str, int] = {}

    def unique(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            self._suffixes[wanted] = self._suffixes.get(wanted, 0) + 1
            name = f"{wanted}-{self._suffixes[wanted]}"
        self._taken.add(name)
        return name

    def name(self, writer: Writer, parts: list[Part]) -> None:
        shown = [part for part in parts if not part.hidden]
        for part in shown:
            if wanted := part.attributes.id:
                part.id = self.unique(wanted)
                if part.id != wanted:
                    message = f"an earlier slide has the id {wanted}, so this one is {part.id}; rename one"
                    writer.diagnostics.warn(writer.scope.locate(part.line), message)
        for part in shown:
            if not part.id and part.heading and (words := _slug(part.heading.content)):
                part.id = self.unique(words)
        for part in shown:
            part.id = part.id or self.unique(
                "-".join(["slide", *_slug(_first_words(part.blocks)).split("-")[:4]]).strip("-")
            )


def define_heading_links(writer: Writer, parts: list[Part]) -> None:
    """`[Heading]` links to the slide that has it, unless the deck defines a link of that name."""
    links = writer.env.setdefault("references", {})
    for part in (part for part in parts if not part.hidden):
        inner = (block for block in part.blocks if block.type == "heading")
        for heading in filter(None, [part.heading, *inner]):
            if name := normalizeReference(heading.content):
                links.setdefault(name, {"href": f"#/{part.id}", "title": ""})


def _slug(text: str) -> str:
    """Pandoc's: lower case, hyphens for spaces, and nothing before the first letter."""
    if not text.replace(" ", "").isalnum():
        text = re.sub(_MARKUP, "", re.sub(_PRIVATE_SPAN, "", text[:1000]))
        text = re.sub(r"[^\w\s.-]|-{2,}|\.{3}|\b_+|_+\b", "", text)
    slug = "-".join(text.lower().split())
    return re.sub(r"^[\W\d_]+", "", slug) or slug.strip(".-")


def _first_words(blocks: list[Token]) -> str:
    """The first text that an untitled slide is sure to show."""
    for block in blocks:
        attributes: Attributes = block.meta.get("attributes") or Attributes()
        if (
            conditions.may_be_private(attributes)
            or block.type == "fence"
            or block.content.startswith(("\\", "$$"))
        ):
            continue
        if block.type == "html" or re.search(rf"notes|(?i:<[^<>]*{_HIDING})", block.content):
            break
        if (
            words := _first_words(block.children)
            if block.children
            else _slug(re.sub(_FOLDERS, "] (", block.content[:1000]))
        ):
            return words
    return ""
