"""A deck's slides as trees, and the way back from an element to the line that wrote it."""

from typing import Any, NamedTuple

from lxml import html

from ldk.diagnostics import Location
from ldk.markdown.model import Deck, Slide


class Markup(NamedTuple):
    slide: Slide
    root: Any

    def locate(self, element: Any) -> Location:
        marks = element.xpath("ancestor-or-self::*[@data-line][1]/@data-line")
        return location_of(marks[0] if marks else "", self.slide)


def location_of(mark: str, slide: Slide) -> Location:
    """From a `data-line`. Where there is none, or it is the author's own, the slide's line serves."""
    file, _, line = mark.rpartition(":")
    return Location(file, int(line)) if file and line.isdecimal() else slide.location


def parse_slides(deck: Deck) -> list[Markup]:
    parser = html.HTMLParser(huge_tree=True, encoding="utf-8")
    texts = (f"<div>{slide.html}{slide.footer}</div>".encode(errors="replace") for slide in deck.slides)
    roots = (html.document_fromstring(text, parser) for text in texts)
    return [Markup(*pair) for pair in zip(deck.slides, roots, strict=True)]
