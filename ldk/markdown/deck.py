"""The way from a deck file to its slides, from top to bottom."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ldk.diagnostics import AuthorError, Diagnostics, Location
from ldk.markdown import limits
from ldk.markdown.bibliography.listing import add_references
from ldk.markdown.elements import raw
from ldk.markdown.elements.chart_steps import as_own_steps
from ldk.markdown.elements.handlers import HANDLERS
from ldk.markdown.files import Files, clean, find_project
from ldk.markdown.foreign import Engine, Results, put_results
from ldk.markdown.html import private
from ldk.markdown.html.addresses import embed
from ldk.markdown.html.references import footnote_list
from ldk.markdown.html.text import escape
from ldk.markdown.html.titles import option_html
from ldk.markdown.html.writer import Page, Scope, Writer
from ldk.markdown.maths.typesetter import Typesetter
from ldk.markdown.model import Build, Deck, Media, Request, Settings, Slide
from ldk.markdown.notebook import is_notebook
from ldk.markdown.options.metadata import Metadata
from ldk.markdown.options.settings import included_html, read_settings
from ldk.markdown.rules.inline_tokens import INLINE_MATHS, without_comments
from ldk.markdown.rules.parser import parse_blocks
from ldk.markdown.slides import outline
from ldk.markdown.slides.notebook_cells import Notebook
from ldk.markdown.slides.pages import Slides, number_slides
from ldk.markdown.slides.title_slide import Titles, title_attributes, write_title_slide
from ldk.markdown.source import Source


def parse_deck(
    path: Path,
    diagnostics: Diagnostics,
    typesetter: Typesetter,
    build: Build | None = None,
    engine: Engine = lambda document: Results({}, {}),
) -> "DeckSource":
    return DeckSource(Path(os.path.abspath(path)), diagnostics, typesetter, build or Build(), engine)


class DeckSource:
    """A deck that has been read, and waits for the answers to its `requests`."""

    def __init__(
        self, path: Path, diagnostics: Diagnostics, typesetter: Typesetter, build: Build, engine: Engine
    ) -> None:
        self.path = path
        self.settings = Settings()
        self._start = Location(str(path), 1)
        self._files = Files(path)
        self._diagnostics = diagnostics
        self._titles = Titles("", "", "", "")
        self._logo = ""
        self._pages: list[Page] = []
        nowhere = Page(Slide("", "content", "", self._start))
        scope = Scope(lambda line: self._start, build.lines)
        self._writer = Writer(HANDLERS, self._files, diagnostics, typesetter, build, scope, nowhere)
        with self._guarded():
            self._read(engine)
        typesetter.flush()

    @property
    def requests(self) -> list[Request]:
        return self._writer.requests

    @property
    def files(self) -> list[Path]:
        """Every file that was read or looked for."""
        return list(self._files.seen)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Records the kind of mistake after which reading stops."""
        try:
            yield
        except AuthorError as error:
            self._diagnostics.error(error.location, error.message)
        except RecursionError:
            self._writer.error(f"this text is nested past the limit of {limits.NESTING} levels")

    def _read(self, engine: Engine) -> None:
        writer = self._writer
        find_project(self._files)
        source = Source(self._files, self._diagnostics)
        notebook = None
        if is_notebook(self.path):
            notebook = Notebook(self.path, source, self._files, self._diagnostics)
        else:
            source.read(self.path)
        metadata = Metadata(self.path, source.front_matter, self._files, self._diagnostics)
        self.settings = read_settings(metadata, source.lines, self._diagnostics)
        writer.options = options = metadata.options
        writer.project = metadata.project
        writer.scope = writer.scope._replace(incremental=bool(options.get("incremental")))
        self._read_page_options(metadata)
        slides = Slides(writer, self._option(metadata, "footer"))

        writer.scope = writer.scope._replace(locate=source.locate)
        if notebook:
            blocks, level = notebook.blocks(writer)
        else:
            put_results(writer, source, self.settings, engine)
            blocks = parse_blocks("\n".join(source.lines), writer.env, source.locate, self._diagnostics)
            level = options.get("slide-level", 2)
        parts = outline.split(writer, blocks, level)
        has_title = any(options.get(key) for key in ("title", "subtitle"))
        title_id = slides.ids.unique("title-slide") if has_title else ""
        slides.ids.name(writer, parts)
        outline.define_heading_links(writer, parts)
        for part in parts:
            slides.add(part, level)

        # These come last, so that they can use the macros and labels of the whole deck.
        opening = [self._title_page(slides, metadata, title_id)]
        if options.get("toc"):
            title = self._option(metadata, "toc-title") or writer.word("Contents")
            opening.append(slides.contents(title, options.get("toc-depth"), options.locations["toc"]))
        slides.pages[:0] = opening[not has_title :]
        if writer.citations or "nocite" in options or "bibliography" in options:
            add_references(writer, slides, metadata, self.settings)
        slides.add_footnotes(self._start)
        self._pages = slides.pages
        if self._pages:
            self._pages[0].notes[:0] = slides.opening_notes

    def _option(self, metadata: Metadata, key: str) -> str:
        return option_html(
            self._writer, metadata.options.get(key), metadata.options.locations.get(key, self._start)
        )

    def _read_page_options(self, metadata: Metadata) -> None:
        writer = self._writer
        for value, location in metadata.entries("logo"):
            name = str(value.get("path", "") if isinstance(value, dict) else value)
            with writer.at(location):
                self._logo = embed(writer, name, "logo")
        head, body = ("header-includes", "include-in-header"), ("include-before-body", "include-after-body")
        self.settings.head_html, self.settings.body_html = (
            "".join(
                self._preamble(*each)
                for key in keys
                for each in included_html(metadata, key, self._diagnostics)
            )
            for keys in (head, body)
        )

    def _preamble(self, text: str, start: Location) -> str:
        """HTML for the page as a whole. LaTeX is read for its macros."""
        writer = self._writer
        with writer.located(lambda line: Location(start.file, start.line + line)):
            if not text.lstrip().startswith("<"):
                private.skip_inline(writer, re.sub(r"(?m)(?<!\\)%.*|^\s*```.*", "", text))
                return ""
            return writer.capture(lambda: raw.write(writer, text))

    def _title_page(self, slides: Slides, metadata: Metadata, name: str) -> Page:
        writer, options = self._writer, metadata.options
        slide = Slide(name, "title", "", options.locations.get("title", self._start))

        def write() -> None:
            with writer.at(slide.location):
                self._titles = write_title_slide(writer, options, self.path)
            slide.title = self._titles.title

        attributes = title_attributes(options)
        notes = attributes.take("notes")
        with writer.at(options.locations.get("title-slide-attributes", self._start)):
            page = slides.page(slide, write, attributes)
            if notes and writer.build.notes:
                private.add_notes(writer, lambda: writer.markdown(notes))
        return page

    def label(self, text: str, location: Location | None = None) -> str:
        """Text as HTML in which only `$...$` has a meaning, for the label of a control."""
        parts = re.split(rf"(?<!\\)({INLINE_MATHS})", clean(text))
        with self._writer.at(location or self._start):
            parts[1::2] = map(self._writer.inline_html, parts[1::2])
        parts[::2] = (escape(part.replace("\\$", "$")) for part in parts[::2])
        return self._writer.holes.fill("".join(parts))

    def output(self, text: str, location: Location, address: Callable[[Media], str], *, is_html: bool) -> str:
        """The HTML for Markdown or HTML that a cell made. Its steps are its own, counted from 1."""
        writer, html, first = self._writer, "", len(self.requests)
        page = Page(Slide("", "content", "", location), in_notes=True, is_output=True)
        with writer.at(location), writer.within(incremental=False), self._guarded():
            if is_html:
                html = writer.capture(lambda: raw.write(writer, clean(text)), page)
            else:
                html = writer.capture(lambda: writer.markdown(without_comments(clean(text))), page)
        asked, writer.requests[first:] = writer.requests[first:], []
        writer.answers = {each: address(each) for each in asked if isinstance(each, Media)}
        if len(writer.answers) < len(asked):
            message = "a cell's Markdown cannot hold figures or cells; put them in the deck"
            self._diagnostics.warn(location, message)
        page.steps.number()
        html = writer.holes.fill(html + "".join(page.asides) + footnote_list(page.footnotes.values()))
        return as_own_steps(html)

    def render(self, answers: Mapping[Request, str]) -> Deck:
        self._writer.answers = answers
        fill = self._writer.holes.fill
        for page in self._pages:
            page.slide.steps = page.steps.number()
        # Blocks that have no heading may all turn out to be silent cells.
        filled = ((self._filled(page), page.optional) for page in self._pages)
        slides = [slide for slide, optional in filled if slide.html.strip() or not optional]
        title, subtitle, author, date = map(self._writer.holes.text, self._titles)
        title = title or str(self.settings.metadata.get("pagetitle") or "")
        title = title or next((slide.title for slide in slides if slide.title), self.path.stem)
        if not slides:
            heading = f'<h1 class="title">{escape(title)}</h1>'
            slides.append(Slide("title-slide", "title", title, self._start, heading))
        number_slides(slides, self.settings.slide_number)
        head, body = fill(self.settings.head_html), fill(self.settings.body_html)
        settings = replace(self.settings, head_html=head, body_html=body)
        return Deck(self.path, settings, slides, title, subtitle, author, date, fill(self._logo))

    def _filled(self, page: Page) -> Slide:
        slide, fill = page.slide, self._writer.holes.fill
        return replace(
            slide,
            title=self._writer.holes.text(slide.title),
            html=fill(slide.html),
            notes=fill("".join(page.notes)),
            footer=fill(slide.footer),
            background=fill(slide.background),
            background_html=fill(slide.background_html),
            style=fill(slide.style),
        )
