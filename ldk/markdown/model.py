"""The deck model: what reading a deck file yields, and what rendering it yields.

    diagnostics = Diagnostics()
    with Typesetter(cached_formulas) as typesetter:
        source = parse_deck(path, diagnostics, typesetter, Build(notes=True))
        answers = {request: answer(request) for request in source.requests}
        deck = source.render(answers)

Neither phase raises for an author's mistake: `diagnostics` collects them all.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ldk.diagnostics import Location

# A "picture" is an <img>, and a "clip" is a video or a sound.
Use = Literal["", "picture", "background", "clip", "download"]
Kind = Literal["title", "section", "toc", "content"]


@dataclass(eq=False)
class Request:
    """Something that a slide needs from outside its Markdown. Each is answered with a string."""

    location: Location
    slide: str = field(default="", kw_only=True)  # the id of its slide; "" for the deck as a whole


@dataclass(eq=False)
class Cell(Request):
    """Python to run, in order. The answer is the HTML of its output; its echo and caption are added here."""

    source: str  # dedented, with its `#|` lines, and starting at `location`
    options: dict[str, Any]  # the deck's `execute:` defaults, then its own
    shown: bool  # False on a hidden slide or with `output: false`: run it, but place nothing
    inline: bool = False  # `{python} x` within a line: an expression, answered with its value as escaped text


@dataclass(eq=False)
class Diagram(Request):
    """A `{dot}` or `{mermaid}` cell. The answer is its SVG, or "" if it could not be drawn."""

    language: str
    source: str  # starting at `location`


@dataclass(eq=False)
class PlaceFigure(Request):
    """`{{< figure TARGET n=50 >}}`. The answer is HTML."""

    target: str  # "name", or "path/to/file.py:name" from the deck's folder
    overrides: dict[str, str]


@dataclass(eq=False)
class PlaceControls(Request):
    """`{{< controls NAME >}}`. The answer is HTML."""

    name: str


@dataclass(eq=False)
class SetControls(Request):
    """`{{< set NAME n=50 >}}`. The answer is the JSON for `data-set`, unescaped."""

    name: str
    values: dict[str, str]


@dataclass(eq=False)
class ShowValue(Request):
    """`{{< value NAME.PART >}}`. The answer is HTML, or for "mathml" an <mn>."""

    name: str
    setting: Literal["prose", "last", "punctuated", "maths", "mathml"]  # "last" in its line


@dataclass(eq=False)
class Media(Request):
    """A local image, video, sound or framed page, known to exist. The answer is its address in the page."""

    path: Path
    use: Use = ""


class Build(NamedTuple):
    """What the site asks of a deck's HTML."""

    notes: bool = False  # it keeps the speaker notes
    lines: bool = False  # each block has `data-line`
    relink: Callable[[str], str] = str  # from a link's address to where its page is published
    scrub: Callable[[str], str] = str  # takes the metadata out of the `data:` pictures in a text


class FileSetting(NamedTuple):
    """An existing file that the front matter names, and the line that names it."""

    path: Path
    location: Location


@dataclass
class Settings:
    """The front matter's options for the page as a whole, checked and with defaults."""

    lang: str = "en"
    width: int = 1280
    height: int = 720
    slide_number: str = "c/t"  # "" for none, or c, c/t, h/v, h.v
    show_slide_number: str = "all"  # all, print or speaker
    transition: str = "none"
    scroll_view: bool = False
    pdf_separate_fragments: bool = False
    order: float | None = None  # the deck's place in the index
    draft: bool = False
    profiles: list[str] = field(default_factory=list)  # Quarto's, with the project's default and groups
    stylesheets: list[FileSetting] = field(default_factory=list)  # `theme:` files (maybe .scss), then `css:`
    head_html: str = ""  # include-in-header and header-includes
    body_html: str = ""  # include-before-body and include-after-body
    # Every key, with format options lifted to the top. Unchecked, and private unless a template prints it.
    metadata: dict[str, Any] = field(default_factory=dict)
    locations: dict[str, Location] = field(default_factory=dict)  # where each key of `metadata` is set


@dataclass
class Slide:
    id: str  # unique in the deck, and kept when other slides come and go
    kind: Kind
    title: str  # plain text; "" when untitled
    location: Location
    html: str = ""  # the heading, the content, then asides and footnotes
    classes: list[str] = field(default_factory=list)  # smaller, center, scrollable and the author's own
    steps: int = 0  # the greatest data-step in `html`
    notes: str = ""  # HTML; always "" unless notes were asked for
    footer: str = ""  # HTML: its own footer, or the deck's
    background: str = ""  # CSS declarations, unescaped, for a box that fills the slide
    background_html: str = ""  # a video or frame to put in that box
    dark: bool = False  # the background's colour needs light text
    light: bool = False  # it needs dark text, whatever the theme
    style: str = ""  # the heading's style attribute, unescaped: it applies to the whole slide
    transition: str = ""  # "" for the deck's
    counted: bool = True  # False for visibility="uncounted"
    number: int = 0  # from 1; an uncounted slide repeats the number before it
    label: str = ""  # the number as `slide-number` formats it: "3 / 40", "2.1" or ""


@dataclass
class Deck:
    path: Path
    settings: Settings
    slides: list[Slide]
    title: str  # plain text; the first heading or the file's name when the front matter has none
    subtitle: str = ""  # plain text, like the next two
    author: str = ""
    date: str = ""
    logo: str = ""  # an address, as answered
