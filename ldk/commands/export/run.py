"""Builds the decks as they would be published, and writes each in another format."""

from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Page as Tab

from ldk.browser import find_browser, launch_browser
from ldk.commands.build import build_unpublished
from ldk.commands.visit import visit
from ldk.diagnostics import Diagnostics, counted
from ldk.markdown.model import Deck
from ldk.site.output import File, publish, remove_other_pages
from ldk.site.page import Page

_Built = dict[str, tuple[Page, Deck]]


class ExportError(Exception):
    """The command asks for something that cannot be written."""


@dataclass
class Exported:
    diagnostics: Diagnostics
    written: list[tuple[Path, str]] = field(default_factory=list)  # each file or folder, and what it holds


def export_pdf(
    source: Path,
    output: Path,
    *,
    steps: bool | None = None,
    per_page: int = 1,
    notes: bool = False,
    use_cache: bool = True,
) -> Exported:
    """`output` is a folder, or a .pdf file for one deck. With `steps` None, each deck has its own way."""
    from ldk.commands.export.pdf import pdf_of

    named = output if output.suffix.lower() == ".pdf" and not output.is_dir() else None
    exported, built = _build(source, use_cache, notes)
    # Under another name, so that notes never take the place of a public PDF.
    names = {stem: f"{stem}-notes.pdf" if notes else f"{stem}.pdf" for stem in built}
    if named and len(built) > 1:
        raise ExportError(f"{source} has {len(built)} decks, so -o must be a folder and not a .pdf file")

    def files() -> Generator[File, None, None]:
        for stem, deck, tab in _printable(built, steps):
            file = named or output / names[stem]
            content, pages = pdf_of(tab, deck, names, per_page, notes)
            exported.written.append((file, counted(pages, "page")))
            yield file, [content]

    with closing(files()) as made:
        publish(made, named)
    return exported


def export_svg(source: Path, output: Path, *, steps: bool | None = None, use_cache: bool = True) -> Exported:
    """`output` gets a folder for each deck. What is left of an earlier export is removed."""
    from ldk.commands.export.svg import FIGURES, svgs_of

    if output.suffix.lower() in (".svg", ".pdf") and not output.is_dir():
        raise ExportError(f"each slide becomes a file, so -o must be a folder and not {output.name}")
    exported, built = _build(source, use_cache)
    names: dict[Path, list[str]] = defaultdict(list)

    def files() -> Generator[File, None, None]:
        for stem, _, tab in _printable(built, bool(steps)):
            for file, content in svgs_of(tab, output / stem):
                names[file.parent].append(file.name)
                yield file, content

    with closing(files()) as made:
        publish(made)
    for stem in built:
        slides, figures = output / stem, output / stem / FIGURES
        for folder in (slides, figures):
            remove_other_pages(folder, names[folder], "*.svg")
        counts = f"{counted(len(names[slides]), 'slide')}, {counted(len(names[figures]), 'figure')}"
        exported.written.append((slides, counts))
    return exported


def _build(source: Path, use_cache: bool, notes: bool = False) -> tuple[Exported, _Built]:
    """The decks by their stems, or none if there is any error."""
    find_browser()  # before the build, which may be long
    pages, diagnostics = build_unpublished(
        source, notes=notes, drafts=notes or not source.is_dir(), use_cache=use_cache
    )
    built = {name.removesuffix(".html"): (page, page.deck) for name, page in pages.items() if page.deck}
    return Exported(diagnostics), {} if diagnostics.errors else built


def _printable(built: _Built, steps: bool | None) -> Iterator[tuple[str, Deck, Tab]]:
    if not built:
        return
    query = {None: "print", True: "print=steps", False: "print=slides"}[steps]
    with launch_browser() as browser:
        for stem, (page, deck) in built.items():
            with visit(browser, page, deck, query, "export") as tab:
                tab.wait_for_selector("html[data-printable]", state="attached")
                yield stem, deck, tab
