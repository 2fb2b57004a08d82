"""Writes each slide of a deck, and the slides that nobody typed: contents, references and footnotes."""

from collections.abc import Callable
from functools import partial

from ldk.diagnostics import Location
from ldk.markdown.attributes import Attributes
from ldk.markdown.elements.blocks import name_section
from ldk.markdown.html import private
from ldk.markdown.html.references import footnote_list
from ldk.markdown.html.text import escape
from ldk.markdown.html.titles import write_title
from ldk.markdown.html.writer import Page, Writer
from ldk.markdown.model import Kind, Slide
from ldk.markdown.slides.backgrounds import apply_attributes
from ldk.markdown.slides.outline import Ids, Part

_FOOTNOTES_A_SLIDE = 10


class Slides:
    """Until holes are filled, each slide's `title` is its heading's HTML."""

    def __init__(self, writer: Writer, footer: str) -> None:
        self.pages: list[Page] = []
        self.ids = Ids()
        self.opening_notes: list[str] = []  # written before the first slide, for the title slide
        self._writer = writer
        self._footer = footer
        self._contents: list[tuple[int, Slide]] = []
        self._section_numbers: list[int] = []

    def page(self, slide: Slide, write: Callable[[], object], attributes: Attributes | None = None) -> Page:
        writer = self._writer
        writer.page = page = Page(slide)
        writer.labels.slides[slide.id] = slide.id
        slide.footer = self._footer
        apply_attributes(writer, slide, attributes or Attributes())
        asked = {"incremental": True, "nonincremental": False}
        incremental = next((asked[name] for name in slide.classes if name in asked), writer.scope.incremental)
        with writer.within(incremental=incremental, stepped_rows="incremental" in slide.classes):
            html = writer.capture(write) + "".join(page.asides)
        if writer.footnotes_at_end:
            writer.footnotes += page.footnotes.values()
        else:
            html += footnote_list(page.footnotes.values())
        slide.html = html
        return page

    def add(self, part: Part, slide_level: int) -> None:
        writer = self._writer
        writer.line = part.line
        if part.hidden:
            writer.page = Page(Slide("", "content", "", writer.here))
            private.skip(writer, part.blocks)
            return
        slide = Slide(part.id, "section" if part.is_section(slide_level) else "content", "", writer.here)
        page = self.page(slide, lambda: self._write(part, slide), part.attributes)
        page.optional = not part.heading and slide.footer in (self._footer, "")
        if page.optional and not slide.html.strip():
            (self.pages[-1].notes if self.pages else self.opening_notes).extend(page.notes)
            return
        self.pages.append(page)
        if slide.title and "unlisted" not in slide.classes:
            self._contents.append((part.level, slide))
        for write in page.sequels:
            self.pages.append(self.sequel(slide, "output", write, part.attributes))

    def _write(self, part: Part, slide: Slide) -> None:
        writer = self._writer
        if heading := part.heading:
            if writer.env.get("jupyter"):  # where a heading's anchor is its text, with hyphens
                writer.labels.slides.setdefault(heading.content.replace(" ", "-"), slide.id)
            slide.title = writer.capture(lambda: write_title(writer, heading.content, heading=True))
            if slide.title:
                with writer.element("h1" if slide.kind == "section" else "h2"):
                    name_section(writer, part.attributes.id, slide.title, self._section_number(part))
        writer.blocks(part.blocks)

    def _section_number(self, part: Part) -> str:
        if not self._writer.options.get("number-sections") or "unnumbered" in part.attributes.classes:
            return ""
        numbers = self._section_numbers = [*self._section_numbers, *[0] * part.level][: part.level]
        numbers[-1] += 1
        return ".".join(map(str, numbers)).lstrip("0.")

    def sequel(
        self, first: Slide, suffix: str, write: Callable[[], object], attributes: Attributes | None = None
    ) -> Page:
        """A further slide under the same heading."""
        slide = Slide(
            self.ids.unique(f"{first.id}-{suffix}"), "content", "", first.location, classes=first.classes
        )
        return self._headed(slide, self._writer.holes.without_marks(first.title), write, attributes)

    def generated(self, name: str, title: str, location: Location, html: str, kind: Kind = "content") -> Page:
        slide = Slide(self.ids.unique(name), kind, "", location, classes=[name] if kind == "content" else [])
        return self._headed(slide, title, partial(self.write_html, html))

    def write_html(self, html: str) -> None:
        self._writer.out.append(html)

    def _headed(
        self, slide: Slide, title: str, write: Callable[[], object], attributes: Attributes | None = None
    ) -> Page:
        slide.title = title

        def write_all() -> None:
            self.write_html(title and f"<h2>{title}</h2>")
            write()

        return self.page(slide, write_all, attributes)

    def contents(self, title: str, depth: int | None, location: Location) -> Page:
        """Lists the sections, or the slides of a deck that has none."""
        depth = depth or min((level for level, _ in self._contents), default=1)
        html, open_levels = [], list[int]()
        for level, slide in (entry for entry in self._contents if entry[0] <= depth):
            while len(open_levels) > 1 and level <= open_levels[-2]:
                html.append("</li></ul>")
                open_levels.pop()
            if not open_levels or level > open_levels[-1]:
                html.append("<ul><li>")
                open_levels.append(level)
            else:
                html.append("</li><li>")
                open_levels[-1] = level
            html.append(f'<a href="#/{escape(slide.id)}">{self._writer.holes.without_marks(slide.title)}</a>')
        listing = f'<nav class="toc">{"".join(html)}{"</li></ul>" * len(open_levels)}</nav>'
        return self.generated("toc", title, location, listing, "toc")

    def add_footnotes(self, location: Location) -> None:
        notes = self._writer.footnotes
        for start in range(0, len(notes), _FOOTNOTES_A_SLIDE):
            items = "".join(html for _, html in notes[start : start + _FOOTNOTES_A_SLIDE])
            page = self.generated("endnotes", self._writer.word("Footnotes"), location, f"<ol>{items}</ol>")
            page.slide.classes.append("smaller")
            self.pages.append(page)


def number_slides(slides: list[Slide], style: str) -> None:
    number = across = down = 0
    in_section = False
    for slide in slides:
        number += slide.counted
        if slide.counted:
            in_section = in_section or slide.kind == "section"
            across, down = (across, down + 1) if in_section and slide.kind != "section" else (across + 1, 1)
        slide.number = max(number, 1)
        separator = " / " if style == "h/v" else "."
        slide.label = f"{max(across, 1)}{separator}{down}" if in_section else str(slide.number)
    for slide in slides:
        if not style.startswith("h"):
            slide.label = {"": "", "c": f"{slide.number}", "c/t": f"{slide.number} / {max(number, 1)}"}[style]
