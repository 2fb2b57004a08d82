"""One deck, from its file to its page."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from ldk.diagnostics import AuthorError, Diagnostics, Location
from ldk.execute.inputs import Inputs, digest, paths_of, states
from ldk.execute.python.client import Runner
from ldk.execute.python.engine import DeckPython
from ldk.markdown.model import Build, Deck, Diagram, Request
from ldk.site.cache import Cache
from ldk.site.links import relink
from ldk.site.media import MediaFiles, scrub_pasted

if TYPE_CHECKING:
    from ldk.live.compiled import Compiled
    from ldk.markdown.deck import DeckSource
    from ldk.markdown.foreign import Document, Results

# A file's clock ticks coarsely, so one saved this shortly before a build might have been saved during it.
_CLOCK_TICK_NS = 10_000_000
_CHANGING = "changing"


@dataclass(frozen=True)
class Options:
    notes: bool = False
    lines: bool = False  # elements carry data-line="FILE:LINE"; never for a published page
    preview: bool = False
    drafts: bool = True  # False: a deck marked `draft: true` is not built
    index_href: str = ""  # where the page links back to, if the site has an index
    moved: dict[str, str] = field(default_factory=dict)  # see `moved_pages`
    cache: Cache = field(default_factory=lambda: Cache(None))


class Listing(TypedDict):
    """What the index needs to know of a deck."""

    title: str
    subtitle: str
    author: str
    date: str
    slides: int
    thumbnail: str
    order: float | None
    course: str
    lang: str
    user_css: str
    templates: list[str]  # the folders of its overrides


@dataclass
class Page:
    """A deck as built. With errors, or for a draft that was left out, it has no `deck` and no content."""

    path: Path
    diagnostics: Diagnostics = field(default_factory=Diagnostics)
    inputs: Inputs = field(default_factory=dict)
    deck: Deck | None = None  # its addresses are tokens of `media`
    listing: Listing | None = None
    figures: "list[Compiled]" = field(default_factory=list)
    media: MediaFiles = field(default_factory=MediaFiles)
    text: str = ""  # the page, with tokens for its media

    def chunks(self) -> Iterator[bytes]:
        return self.media.embed(self.text)

    def html(self) -> str:
        return b"".join(self.chunks()).decode()


def build_page(path: Path, options: Options, runner: Runner | None = None) -> Page:
    """Never raises for an author's mistake: see `Page.diagnostics`. Writes nothing but the cache."""
    if runner is None:
        with Runner() as runner:
            return build_page(path, options, runner)
    page = _attempt(path.absolute(), options, runner)
    # A picture that a cell saves was missing when the Markdown was read, but is there now.
    changed = paths_of(name for name, state in page.inputs.items() if state == _CHANGING)
    if page.diagnostics.errors and any(f"content:{file}" in page.inputs for file in changed):
        return _attempt(page.path, options, runner)
    return page


def _attempt(path: Path, options: Options, runner: Runner) -> Page:
    from ldk.markdown.maths.typesetter import Typesetter

    started = time.time_ns()
    # The preview swaps slides one by one, so each must hold its own video.
    page = Page(path, media=MediaFiles(shares_clips=not options.preview))
    files = {path}
    try:
        python = DeckPython(path, options.notes, options.cache, runner)
        with Typesetter(options.cache.load(path, "maths")) as typesetter:
            # V8 and the runner both start up while the parser is being imported.
            typesetter.prepare(path)
            from ldk.markdown.deck import parse_deck

            build = Build(options.notes, options.lines, partial(relink, path, options.moved), scrub_pasted)
            source = parse_deck(path, page.diagnostics, typesetter, build, partial(_foreign, page, options))
            if options.drafts or not source.settings.draft:
                python.start(source.requests, source.settings, page.diagnostics)
                _fill(page, source, python, options, files)
            files.update(source.files)
            if typesetter.started:
                options.cache.store(path, "maths", typesetter.used)
    except (FileNotFoundError, PermissionError) as error:
        page.diagnostics.error(Location(str(path), 1), f"cannot read {error.filename}: {error.strerror}")
    page.inputs |= _inputs(files | set(page.media.paths), started)
    return page


def _foreign(page: Page, options: Options, document: "Document") -> "Results":
    from ldk.execute.foreign import foreign_results
    from ldk.markdown.foreign import Results

    if document.settings.draft and not options.drafts:
        return Results({}, {})
    return foreign_results(
        document, options.cache, page.diagnostics, page.inputs, partial(_start_engines, document)
    )


def _start_engines(document: "Document") -> None:
    """Sass and Graphviz start while R works, which saves a tenth of a cold build."""
    from ldk.execute.diagrams import start_graphviz
    from ldk.site.scss import start_sass

    if any(sheet.path.suffix == ".scss" for sheet in document.settings.stylesheets):
        start_sass()
    if "{dot}" in document.text:
        start_graphviz()


def _fill(page: Page, source: "DeckSource", python: DeckPython, options: Options, files: set[Path]) -> None:
    from ldk.site.cell_results import Answers
    from ldk.site.styles import Styles
    from ldk.site.templates import Templates, override_folders, script

    diagnostics = page.diagnostics
    overrides = override_folders(page.path, source.settings, diagnostics)
    templates = Templates(overrides)
    files.update(overrides)
    result = python.finish(diagnostics)
    page.inputs |= result["inputs"] | result["libraries"]
    page.figures = [drawn["compiled"] for drawn in result["figures"].values()]
    styles = Styles(page.path, source.settings, page.media, options.cache, diagnostics)
    user_css = styles.css()
    try:
        answers = Answers(source, python.requests, result, templates, page.media, diagnostics)
        deck = source.render(answers.html | _diagrams(page, source, options))
        if diagnostics.errors:
            return
        deck.settings.head_html += page.media.shared_styles
        deck.settings.body_html += answers.scripts()
        page.text = templates.render_page(
            "page.html.j2",
            user_css=user_css,
            characters="".join(figure["characters"] for figure in page.figures),
            deck=deck,
            script=script("player"),
            tables=answers.tables,
            notes=options.notes,
            index_href=options.index_href,
            ink_scope=digest(str(page.path))[:12] if options.preview else "",
        )
    except AuthorError as error:
        diagnostics.error(error.location, error.message)
        return
    finally:
        files.update(styles.files, templates.files)
    page.deck = deck
    page.listing = Listing(
        title=deck.title,
        subtitle=deck.subtitle,
        author=deck.author,
        date=deck.date,
        slides=len(deck.slides),
        thumbnail=answers.thumbnail(),
        order=deck.settings.order,
        course=str(deck.settings.metadata.get("course", "")),
        lang=deck.settings.lang,
        user_css=b"".join(page.media.embed(user_css)).decode(),
        templates=list(map(str, overrides)),
    )


def _diagrams(page: Page, source: "DeckSource", options: Options) -> dict[Request, str]:
    if not (diagrams := [each for each in source.requests if isinstance(each, Diagram)]):
        return {}
    from ldk.execute.diagrams import draw_diagrams
    from ldk.site.fonts import font_css

    fonts = font_css("".join(each.source for each in diagrams))
    drawn = draw_diagrams(diagrams, page.path, fonts, options.cache, page.diagnostics)
    if len(drawn) < len(diagrams):
        page.inputs |= states("unseen", [page.path.parent])  # so that the next build tries again
    return {diagram: scrub_pasted(svg) for diagram, svg in drawn.items()}


def _inputs(files: Iterable[Path], started: int) -> Inputs:
    """A file that changed during the build may have been read before it did, so it counts as changed."""
    inputs = states("stamp", files)
    for name, state in inputs.items():
        _, *times = state.split()
        if any(started - _CLOCK_TICK_NS < int(moment) <= time.time_ns() for moment in times):
            inputs[name] = _CHANGING
    return inputs
