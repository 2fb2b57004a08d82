"""Splits a deck's blocks into slides, and names each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it.token import Token

from ldk.markdown import limits
from ldk.markdown.attributes import Attributes
from ldk.markdown.html import private
from ldk.markdown.html.writer import Writer

_MARKUP = (
    r"\^\[[^\[\]]*\]|\[\^[^\[\]]*\]|(?<=\])\([^()]*\)"  # footnotes and addresses
    r"|(?<=[\])`])\{[^{}]*\}|</?[a-zA-Z][^<>]*>|\{\{<[^<>]*>\}\}"  # attributes, tags and shortcodes
)
_PRIVATE_SPAN = r"(?s)\[.*\]\{[^{}]*(?:notes|hidden|content-visible)[^{}]*\}|<[^<>]*(?:notes|hidden).*"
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


def split(writer: Writer, blocks: list[Token], slide_level: int) -> list[Part]:
    parts = [Part(0)]
    for block in _with_hidden_sections(writer, _unwrapped(writer, blocks), slide_level):
        line = block.require_map()[0]
        starts = block.type == "heading" and (
            block.meta["level"] <= slide_level or _is_blank(parts[-1], slide_level)
        )
        if starts:
            attributes = block.meta["attributes"]
            parts.append(
                Part(line, block, [], attributes, block.meta["level"], private.is_hidden(writer, attributes))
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
        raise limits.LimitError(writer.locate(parts[limits.SLIDES].line), message)
    return parts


def _is_blank(part: Part, slide_level: int) -> bool:
    """Where only rules split slides, a heading that comes first is its slide's title."""
    return slide_level == 0 and not part.heading and not part.blocks


def _unwrapped(writer: Writer, blocks: list[Token]) -> Iterator[Token]:
    """A div that only sets a condition may hold whole slides."""
    for block in blocks:
        attributes = block.meta["attributes"] if block.type == "div" else None
        if attributes and private.is_conditional(attributes) and len(attributes.classes) == 1:
            yield from (
                [block] if private.is_hidden(writer, attributes) else _unwrapped(writer, block.children or [])
            )
        else:
            yield block


def _with_hidden_sections(writer: Writer, blocks: Iterator[Token], slide_level: int) -> Iterator[Token]:
    """A hidden heading within a slide hides what is under it, as a hidden div would."""
    section: list[Token] | None = None
    level = 0
    for block in blocks:
        if block.type == "hr" or (block.type == "heading" and block.meta["level"] <= level):
            section = None
        if section is not None:
            section.append(block)
        elif block.type == "heading" and 0 < slide_level < block.meta["level"] and _is_private(writer, block):
            section, level = [], block.meta["level"]
            yield Token("div", "", 1, map=block.map, children=section, meta=block.meta)
        else:
            yield block


def _is_private(writer: Writer, heading: Token) -> bool:
    return private.is_hidden(writer, heading.meta["attributes"]) or private.is_note(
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
                    writer.diagnostics.warn(writer.locate(part.line), message)
        for part in shown:
            if not part.id and part.heading and (words := _slug(part.heading.content)):
                part.id = self.unique(words)
        for part in shown:
            part.id = part.id or self.unique(
                "-".join(["slide", *_slug(_first_words(part.blocks)).split("-")[:4]]).strip("-")
            )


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
            private.may_be_private(attributes)
            or block.type == "fence"
            or block.content.startswith(("\\", "$$"))
        ):
            continue
        if block.type == "html" or "notes" in block.content:
            break
        if (
            words := _first_words(block.children)
            if block.children
            else _slug(re.sub(_FOLDERS, "] (", block.content[:1000]))
        ):
            return words
    return ""
