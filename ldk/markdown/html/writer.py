"""The state that writing a deck's HTML carries from block to block, and the ways to write an element."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from markdown_it.token import Token

from ldk.diagnostics import AuthorError, Diagnostics, LimitError, Location
from ldk.markdown.attributes import Attributes
from ldk.markdown.files import Files
from ldk.markdown.html.holes import Holes
from ldk.markdown.html.labels import NAMES, Labels, Target
from ldk.markdown.html.languages import translate
from ldk.markdown.html.open_tags import OpenTags
from ldk.markdown.html.steps import Step, Steps
from ldk.markdown.html.text import escape, typographic
from ldk.markdown.maths.macros import Macros
from ldk.markdown.maths.typesetter import Typesetter
from ldk.markdown.model import Build, Request, Slide
from ldk.markdown.options.project import Project
from ldk.markdown.options.yaml_values import Options
from ldk.markdown.rules.parser import parse_blocks, parse_inline
from ldk.markdown.words import words

Handler = Callable[["Writer", Token], None]

# Fragments with these effects are on show before their step.
_EFFECTS_ON_SHOWN = ("fade-out", "semi-fade-out", "grow", "shrink", "strike", "highlight-", "custom")
_HTML_ATTRIBUTES = words("""
    style title lang dir role href target rel src alt start type value colspan rowspan controls loop
    muted poster playsinline preload allowfullscreen download open
""")


@dataclass
class Page:
    """A slide while it is being written."""

    slide: Slide
    steps: Steps = field(default_factory=Steps)
    asides: list[str] = field(default_factory=list)
    footnotes: dict[object, tuple[int, str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    images: int = 0
    depth: int = 0  # of the elements that are open
    sequels: list[Callable[[], None]] = field(default_factory=list)  # each writes one more slide's content
    in_notes: bool = False
    is_output: bool = False  # of a cell: like notes it numbers nothing, but it may hold fragments
    unclosed: str = ""  # the delimiter that a formula lacks; its TeX is then read as prose
    tabsets: int = 0
    optional: bool = False  # it has no heading or footer of its own, and is dropped if it turns out empty
    holds_references: bool = False
    references: str = ""


class Scope(NamedTuple):
    """What a block inherits from the blocks around it."""

    locate: Callable[[int], Location]  # from a line of the text that is being written
    with_lines: bool
    incremental: bool = False
    stepped_rows: bool = False
    figure: tuple[str, list[str]] | None = None  # the enclosing figure's number and its parts
    in_cell: bool = False  # its images are plots
    open_footnotes: frozenset[str] = frozenset()


@dataclass
class Writer:
    handlers: Mapping[str, Handler]
    files: Files
    diagnostics: Diagnostics
    typesetter: Typesetter
    build: Build
    scope: Scope
    page: Page

    def __post_init__(self) -> None:
        self.out: list[str] = []
        self.line = 0
        self.tags = OpenTags()
        self.options = Options()
        self.project = Project(self.files)
        self.env: dict[str, Any] = {}
        self.holes = Holes()
        self.labels = Labels(self.diagnostics)
        self.macros = Macros()
        self.requests: list[Request] = []
        self.answers: Mapping[Request, str] = {}
        self.slots: list[tuple[str, str]] = []  # the HTML and MathML of each value in a formula
        self.citations: list[Any] = []
        self.footnotes: list[tuple[int, str]] = []  # for the last slides, where the deck asks for that
        self.uses_knitr = False
        self.results: list[str] = []  # the Markdown of the cells that another program ran
        self.plots: dict[str, str] = {}  # their SVG, by address
        self.advice = ""  # on the cells that nothing ran
        self._warned: set[str] = set()

    @property
    def footnotes_at_end(self) -> bool:
        return self.options.get("reference-location") == "document"

    @property
    def here(self) -> Location:
        return self.scope.locate(self.line)

    def word(self, english: str) -> str:
        return translate(english, str(self.options.get("lang")))

    def error(self, message: str) -> None:
        self.diagnostics.error(self.here, message)

    def warn(self, message: str, *, once: bool = False) -> None:
        if not (once and message in self._warned):
            self._warned.add(message)
            self.diagnostics.warn(self.here, message)

    def not_run(self, what: str) -> None:
        advice = self.advice or "ldk runs Python and R, and shows what Quarto has saved under _freeze"
        self.diagnostics.lose(self.here, f"{what} was not run; {advice}")

    def ask(self, request: Request, *, escaped: bool = False) -> str:
        """A hole for the request's answer."""
        request.slide = self.page.slide.id
        self.requests.append(request)
        finish = escape if escaped else str
        return self.holes.add(lambda: finish(self.answers.get(request, "").replace("\0", "")))

    def number(self, kind: str, label: str, number: str = "") -> str:
        """Numbers a theorem, a figure or the like. Notes number nothing, so that all builds agree."""
        if self.page.in_notes:
            return ""
        number = number or self.labels.count(kind)
        if label:
            name = self.word(NAMES.get(kind, ""))
            self.labels.define(label, Target(name, number, self.page.slide.id, self.here))
        return number

    def blocks(self, tokens: list[Token] | None) -> None:
        for token in tokens or ():
            self.line = token.map[0] if token.map else self.line
            self._handle(token)

    def inline(self, text: str, tokens: list[Token] | None = None) -> None:
        """Writes text that starts on the present line."""
        first, line, offset, before = self.line, self.line, 0, " "
        for token in parse_inline(text, self.env) if tokens is None else tokens:
            if token.type == "text":
                self.out.append(escape(typographic(token.content, before)))
            else:
                if token.map:
                    line, offset = line + text.count("\n", offset, token.map[0]), token.map[0]
                self.line = line
                self._handle(token)
            if not token.nesting and (token.content or token.type != "text"):
                before = token.content[-1] if token.type == "text" else " " if "break" in token.type else "x"
                self.page.steps.idle = False
        self.line = first

    def inline_html(self, text: str) -> str:
        return self.capture(lambda: self.inline(text))

    def markdown(self, text: str, *, tight: bool = False) -> None:
        """Writes blocks that start on the present line. With `tight`, a lone paragraph has no <p>."""
        first, locate = self.line, self.scope.locate
        with self.located(lambda line: locate(first + line)):
            tokens = parse_blocks(text, self.env, self.scope.locate, self.diagnostics)
            if tight and [token.type for token in tokens] == ["paragraph"]:
                tokens[0].hidden = True
            self.blocks(tokens)

    def _handle(self, token: Token) -> None:
        try:
            self.handlers[token.type](self, token)
        except LimitError:
            raise
        except AuthorError as error:
            self.diagnostics.error(error.location, error.message)

    @contextmanager
    def located(self, locate: Callable[[int], Location]) -> Iterator[None]:
        """For text from elsewhere, whose lines count from 0."""
        line, self.line = self.line, 0
        with self.within(locate=locate):
            try:
                yield
            finally:
                self.line = line

    def at(self, location: Location) -> AbstractContextManager[None]:
        """For text that has only one line to its name, such as an option's."""
        return self.located(lambda line: location)

    @contextmanager
    def within(self, **changes: Any) -> Iterator[None]:
        """For blocks that inherit another `Scope`."""
        outer, self.scope = self.scope, self.scope._replace(**changes)
        try:
            yield
        finally:
            self.scope = outer

    def capture(self, write: Callable[[], object], page: Page | None = None) -> str:
        """What `write` writes, kept out of the slide. Its steps and footnotes go to `page`, if given."""
        outer = self.out, self.page
        self.out, self.page = [], page or self.page
        try:
            with self.tags.enclosed():
                write()
            return "".join(self.out)
        finally:
            self.out, self.page = outer

    def step_attribute(self, step: Step) -> str:
        return self.holes.add(lambda: str(step.number))

    def fragment_step(self, attributes: Attributes) -> Step | None:
        """Gives an element of class `fragment` its step, unless it has one."""
        if "data-step" in attributes.values:
            return None
        index = attributes.take("fragment-index")
        if "fragment" not in attributes.classes or (self.page.in_notes and not self.page.is_output):
            attributes.take_class("fragment")
            return None
        if index and not index.removeprefix("-").isdecimal():
            self.error(f"fragment-index must be a whole number, not {index}")
            index = ""
        step = self.page.steps.add(float(index) if index else None, appears=_appears(attributes))
        attributes.values["data-step"] = self.step_attribute(step)
        return step

    @contextmanager
    def element(
        self, tag: str, attributes: Attributes | None = None, *, block: bool = True
    ) -> Iterator[None]:
        """Writes an element around what is written inside. A block waits for the last pause."""
        steps = self.page.steps
        saved = steps.fragment, steps.appearing, steps.paused_by
        pause_at_start = steps.pause
        steps.bullet = None
        attributes = attributes.copy() if attributes else Attributes()
        own_step = self.fragment_step(attributes) if attributes.classes or attributes.values else None
        closer = "" if tag == "img" else f"</{tag}>"
        if block and steps.pause and steps.pause is not steps.paused_by:
            steps.paused_by = steps.pause
            if "data-step" not in attributes.values:
                attributes.classes.append("fragment")
                attributes.values["data-step"] = self.step_attribute(steps.use(steps.pause))
            elif not _appears(attributes):
                self.out.append(
                    f'<div class="fragment" data-step="{self.step_attribute(steps.use(steps.pause))}">'
                )
                closer += "</div>"
        if own_step:
            steps.fragment = own_step
            steps.appearing = own_step if _appears(attributes) else steps.appearing
        if block or tag == "img" or "math-display" in attributes.classes:
            self.mark_line(attributes)
        self.out.append(f"<{tag}{self.attribute_text(attributes)}{'/>' if tag == 'img' else '>'}")
        self.page.depth += 1
        try:
            with self.tags.enclosed():
                yield
        finally:
            self.out.append(closer)
            steps.fragment, steps.appearing, steps.paused_by = saved
            steps.bullet = None
            steps.idle = steps.idle and steps.pause is not pause_at_start
            self.page.depth -= 1

    def mark_line(self, attributes: Attributes) -> None:
        if self.scope.with_lines:
            attributes.values["data-line"] = "{}:{}".format(*self.here)

    def attribute_text(self, attributes: Attributes) -> str:
        text = ""
        if attributes.id and attributes.id not in self.labels.slides and not self.page.in_notes:
            self.labels.slides[attributes.id] = self.page.slide.id
            text = f' id="{escape(attributes.id)}"'
        if attributes.classes:
            text += f' class="{escape(" ".join(dict.fromkeys(attributes.classes)))}"'
        for key, value in attributes.values.items():
            if key in ("notes", "data-notes"):  # reveal.js reads a fragment's speaker notes there
                continue
            known = key in _HTML_ATTRIBUTES or key.startswith(("data-", "aria-"))
            text += f' {"" if known else "data-"}{key.replace(":", "-")}="{escape(value)}"'
        return text


def _appears(attributes: Attributes) -> bool:
    return not any(name.startswith(_EFFECTS_ON_SHOWN) for name in attributes.classes)
