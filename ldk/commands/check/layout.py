"""What only a browser can tell: templates/scripts/check/ measures, and this words its findings."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from playwright.sync_api import Browser

from ldk.commands.check.markup import location_of
from ldk.commands.visit import call, visit
from ldk.diagnostics import AuthorError, Location
from ldk.markdown.model import Deck, Slide
from ldk.site.page import Page

_MOST_OF_A_KIND = 3  # in a slide or a figure: one cause often spoils many lines
_LONGEST_QUOTE = 60

_SPILLS = {
    "off": "this overflows the edge of the slide{when}; move it or make it smaller",
    "cropped": "this overflows its box{when} and is cut off; enlarge the box, or let it scroll",
    "spills": "this overflows the height of its box{when}; enlarge the box, or leave out its height",
    "outgrown": "this overflows its place on the slide{when}; shorten the value, or give it more room",
    "footer": "the footer overflows into this{when}; shorten the footer",
    "unseen": "this text cannot be seen against its background{when}; change the colour of either",
}
_LETTERING = {
    "clipped": "{figure}: the text {0} is clipped{at}; move it, shorten it or give it more room",
    "overlap": "{figure}: the text {0} overlaps {1}{at}; move one of them",
    "tiny": "{figure}: the text {0} is shrunk to {size:.1f} px{at}; shorten it or give it more room",
    "dead": "{figure} does not start in the browser, so its controls do nothing",
}


def layout_faults(browser: Browser, page: Page, deck: Deck) -> Iterator[AuthorError]:
    with visit(browser, page, deck, "view=slides", "check") as tab:
        faults = call(tab, "checkDeck")
    counts = Counter[tuple[int, str, str]]()
    for fault in faults:
        slide, kind = deck.slides[fault["slide"]], fault["kind"]
        location = location_of(fault["line"], slide)
        cause = fault["slide"], fault["line"] if kind in _LETTERING else "", kind
        counts[cause] += 1
        if counts[cause] > _MOST_OF_A_KIND:
            continue
        if kind in _SPILLS:
            yield AuthorError(location, _SPILLS[kind].format(when=_when(fault)))
        elif kind == "table":
            message = (
                f"this table is too wide and had to be shrunk to {fault['size']:.0%}; show fewer columns"
            )
            yield AuthorError(location, message)
        elif kind in _LETTERING:
            yield AuthorError(location, _lettering(fault))
        else:
            yield _shrunk(fault, slide, location)


def _shrunk(fault: dict[str, Any], slide: Slide, culprit: Location) -> AuthorError:
    name = f"the slide {_quoted(slide.title)}" if slide.title else "this slide"
    shrunk = f"had to be shrunk to {min(fault['size'], 0.99):.0%}"
    shrunk += " to hold its live values and tables at their largest" if fault["flows"] else ""
    if fault["kind"] == "wide":
        return AuthorError(
            culprit, f"this is too wide and overflows, so {name} {shrunk}; break it up or narrow it"
        )
    start = f"line {culprit.line}" if culprit.file == slide.location.file else str(culprit)
    where = "" if culprit == slide.location else f" from {start}"
    return AuthorError(slide.location, f"{name} overflows{where} and {shrunk}; split it, or cut something")


def _when(fault: dict[str, Any]) -> str:
    if "state" in fault:
        return f" at {fault['state']}"
    step = f" at step {fault['step']}" if fault["step"] else ""
    return step + (f" with the tab {_quoted(fault['tab'])} open" if fault["tab"] else "")


def _lettering(fault: dict[str, Any]) -> str:
    return _LETTERING[fault["kind"]].format(
        *map(_quoted, fault.get("texts", [])),
        figure=f"figure {fault['figure']}" if fault["figure"] else "this chart",
        at=f" at {fault['state']}" if fault.get("state") else "",
        size=fault.get("size"),
    )


def _quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[: _LONGEST_QUOTE - 1]}…"'
