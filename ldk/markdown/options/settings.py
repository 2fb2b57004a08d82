"""Checks the front matter's options, and says which of them have no effect here."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from ldk.diagnostics import Diagnostics, Location
from ldk.markdown.files import read_text
from ldk.markdown.model import FileSetting, Settings
from ldk.markdown.options.metadata import Metadata
from ldk.markdown.options.spelling import refuse_misspelling, truth
from ldk.markdown.options.yaml_values import Options
from ldk.markdown.words import words

CELL_SWITCHES = ("echo", "eval", "output", "include")
CELL_DEFAULTS = words("""
    echo eval output include error warning code-line-numbers code-fold code-summary output-location
""")
TRANSITIONS = ("none", "fade", "slide", "convex", "concave", "zoom")

_FLAGS = words("""
    incremental smaller scrollable center toc auto-stretch number-sections scroll-view
    pdf-separate-fragments draft center-title-slide suppress-bibliography
""")
_READ = words("""
    title subtitle author authors institute date date-format lang bibliography references csl nocite
    theme css title-slide-attributes slide-number show-slide-number logo footer toc-title toc-depth
    transition width height aspect-ratio slide-level reference-location reference-section-title order
    header-includes include-in-header include-before-body include-after-body execute fig-align
    pagetitle figure-budget templates course colors colours fonts mainfont monofont fontsize fontcolor
    linkcolor backgroundcolor description fig-width fig-height code-annotations params df-print
""")
# What these ask for is always so, or concerns an editor or another tool's engine.
_NEEDLESS = words("""
    embed-resources self-contained self-contained-math standalone html-math-method chalkboard jupyter
    engine editor editor_options knitr cache freeze keywords categories hash history progress controls
    keyboard touch overview link-external-newwindow link-citations fig-format fig-dpi message code-copy
""")
_KNOWN = _FLAGS | _READ | _NEEDLESS | CELL_DEFAULTS


def read_settings(metadata: Metadata, lines: list[str], diagnostics: Diagnostics) -> Settings:
    options = metadata.options
    check = _Checker(metadata, diagnostics)
    check.keys(lines)
    check.hiding()
    width, height = check.size()
    numbering = options.get("slide-number", True)
    return Settings(
        lang=str(options.get("lang") or "en"),
        width=width,
        height=height,
        slide_number=("c/t" if numbering else "")
        if isinstance(numbering, bool)
        else check.choice("slide-number", ("c/t", "c", "h/v", "h.v")),
        show_slide_number=check.choice("show-slide-number", ("all", "print", "speaker")),
        transition=check.choice("transition", TRANSITIONS),
        scroll_view=bool(options.get("scroll-view")),
        pdf_separate_fragments=bool(options.get("pdf-separate-fragments")),
        order=check.number("order", -1e9, 1e9),
        draft=bool(options.get("draft")),
        profiles=metadata.project.profiles,
        stylesheets=list(check.stylesheets()),
        metadata=options,
        locations=options.locations,
    )


def included_html(metadata: Metadata, key: str, diagnostics: Diagnostics) -> Iterator[tuple[str, Location]]:
    """The texts of an option such as `include-in-header`, whose entries are names, `file:` or `text:`."""
    for entry, location in metadata.entries(key):
        if key == "header-includes" or (isinstance(entry, dict) and "text" in entry):
            text = str(entry.get("text", "") if isinstance(entry, dict) else entry)
            yield text, _start_of(text, location)
            continue
        with diagnostics.collecting():
            path = metadata.file(entry.get("file") if isinstance(entry, dict) else entry, "file", location)
            yield read_text(path), Location(str(path), 1)


def _start_of(text: str, key: Location) -> Location:
    """A block of text or an item of a list starts below its key."""
    lines = read_text(key.path).split("\n")[key.line - 1 :] if key.file == str(key.path) else []
    first = text.partition("\n")[0]
    return Location(key.file, key.line + next((i for i, line in enumerate(lines) if first in line), 0))


class _Checker:
    def __init__(self, metadata: Metadata, diagnostics: Diagnostics) -> None:
        self._metadata = metadata
        self._options = metadata.options
        self._diagnostics = diagnostics

    def keys(self, lines: list[str]) -> None:
        for key, value in self._options.items():
            if key == "show-notes":
                self._warn(
                    key, "`show-notes` is ignored, so that notes are never published; build with --notes"
                )
            elif key == "profile":
                message = "a deck cannot choose its profile; pass --profile, or set a default in _quarto.yml"
                self._diagnostics.error(self._options.locations[key], message)
            elif key not in _KNOWN:
                use = rf"(?:(?:when|unless)-meta\s*=|\{{\{{<\s*meta\s)\s*['\"]?{re.escape(key)}(?![\w-])"
                if re.search(use, "\n".join([*lines, str(self._options)])):
                    continue
                hint = "".join(
                    f"; did you mean `{near}`?" for near in get_close_matches(key, _KNOWN, 1, 0.85)
                )
                self._warn(key, f"the option `{key}` is not supported and is ignored{hint}")
            elif key in _FLAGS and not isinstance(value, bool | dict | None):
                self._refuse(key, "true or false")
        for key, least in (("slide-level", 0), ("toc-depth", 1)):
            if key in self._options:
                level = self.number(key, least, 6)
                self._options[key] = 2 if level is None else int(level)

    def hiding(self) -> None:
        """A key with another kind of value, such as `outputs: [a, b]`, is the author's own."""
        for key, value in self._options.items():
            switches = ("draft", *CELL_SWITCHES) if truth(value) is not None else ()
            with self._diagnostics.collecting():
                names = ("execute", "format") if isinstance(value, dict) else switches
                refuse_misspelling(key, names, self._options.locations[key])
        if isinstance(execute := self._options.get("execute"), Options):
            for key, location in execute.locations.items():
                with self._diagnostics.collecting():
                    refuse_misspelling(key, CELL_SWITCHES, location)
        elif execute:
            self._refuse("execute", "lines of `key: value`, with a space after each colon")

    def choice(self, key: str, choices: tuple[str, ...]) -> str:
        """The first choice is the default."""
        value = self._options.get(key) or choices[0]
        if value not in choices:
            self._warn(key, f"`{key}: {value}` is not supported and is ignored; use {', '.join(choices)}")
            return choices[0]
        return str(value)

    def number(self, key: str, least: float, greatest: float) -> float | None:
        value: Any = self._options.get(key)
        if value is None:
            return None
        if isinstance(value, str) and re.fullmatch(r"\d+(px)?", value):
            value = float(value.removesuffix("px"))
        if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= greatest:
            self._refuse(key, f"a number from {least:g} to {greatest:g}")
            return None
        return float(value)

    def size(self) -> tuple[int, int]:
        for key in ("width", "height"):
            if str(self._options.get(key)).endswith("%"):
                self._warn(key, f"a `{key}` in percent is ignored: slides are scaled to fill the window")
                del self._options[key]
        width, height = (self.number(key, 100, 10_000) for key in ("width", "height"))
        ratio = self._aspect_ratio()
        if ratio and not (width and height):
            width = width or (height or 720) * ratio
            height = width / ratio
        return round(width or 1280), round(height or 720)

    def _aspect_ratio(self) -> float | None:
        if "aspect-ratio" not in self._options:
            return None
        match = re.fullmatch(
            r"(\d+\.?\d*)(?:\s*[:/x]\s*([1-9]\d*\.?\d*))?", str(self._options["aspect-ratio"])
        )
        if match and 0.2 <= (ratio := float(match[1]) / float(match[2] or 1)) <= 5:
            return ratio
        self._refuse("aspect-ratio", "a ratio such as 16:9 or 4:3")
        return None

    def stylesheets(self) -> Iterator[FileSetting]:
        for key in ("theme", "css"):
            for name, location in self._metadata.entries(key):
                if re.match(r"(https?:)?//", str(name)):
                    self._diagnostics.warn(
                        location, f"{name} is left out: it would not load offline; save a copy"
                    )
                elif key == "css" or str(name).endswith((".css", ".scss")):
                    with self._diagnostics.collecting():
                        yield FileSetting(self._metadata.file(name, "stylesheet", location), location)
                elif name != "default":
                    self._warn(key, f"the theme `{name}` is not supported, so the default theme is used")

    def _warn(self, key: str, message: str) -> None:
        self._diagnostics.warn(self._options.locations[key], message)

    def _refuse(self, key: str, expected: str) -> None:
        self._diagnostics.error(
            self._options.locations[key], f"`{key}` must be {expected}, not {self._options[key]!r}"
        )
