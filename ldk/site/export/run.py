"""Builds the decks as they would be published, and writes each in another format."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from ldk.markdown.model import Deck, Diagnostics
from ldk.site.browser import find_browser, launch_browser
from ldk.site.build import build_unpublished
from ldk.site.messages import counted
from ldk.site.output import write_whole
from ldk.site.visit import visit

if TYPE_CHECKING:
    from playwright.sync_api import Page as Tab


class ExportError(Exception):
    """The command asks for something that cannot be written."""


@dataclass
class Exported:
    diagnostics: Diagnostics
    written: list[tuple[Path, str]] = field(default_factory=list)  # each file or folder, and what it holds


def export_pdf(source: Path, output: Path, *, steps: bool | None = None, use_cache: bool = True) -> Exported:
    """`output` is a folder, or a .pdf file for one deck. With `steps` None, each deck has its own way."""
    from ldk.site.export.pdf import pdf_of

    def write(tab: "Tab", deck: Deck, stem: str, stems: list[str]) -> tuple[Path, str]:
        file = output if _names_a_pdf(output) else output / f"{stem}.pdf"
        content, pages = pdf_of(tab, deck, stems)
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, [content])
        return file, counted(pages, "page")

    return _export(source, write, steps, use_cache, only_one=_names_a_pdf(output))


def export_svg(source: Path, output: Path, *, steps: bool | None = None, use_cache: bool = True) -> Exported:
    """`output` gets a folder for each deck."""
    from ldk.site.export.svg import write_svgs

    if output.suffix.lower() in (".svg", ".pdf") and not output.is_dir():
        raise ExportError(f"each slide becomes a file, so -o must be a folder and not {output.name}")

    def write(tab: "Tab", deck: Deck, stem: str, stems: list[str]) -> tuple[Path, str]:
        slides, figures = write_svgs(tab, output / stem)
        return output / stem, f"{counted(slides, 'slide')}, {counted(figures, 'figure')}"

    return _export(source, write, bool(steps), use_cache)


def _names_a_pdf(output: Path) -> bool:
    return output.suffix.lower() == ".pdf" and not output.is_dir()


def _export(
    source: Path,
    write: "Callable[[Tab, Deck, str, list[str]], tuple[Path, str]]",
    steps: bool | None,
    use_cache: bool,
    only_one: bool = False,
) -> Exported:
    """With any error, nothing is written."""
    find_browser()  # before the build, which may be long
    pages, diagnostics = build_unpublished(source, drafts=not source.is_dir(), use_cache=use_cache)
    exported = Exported(diagnostics)
    built = {name.removesuffix(".html"): (page, page.deck) for name, page in pages.items() if page.deck}
    if only_one and len(built) > 1:
        raise ExportError(f"{source} has {len(built)} decks, so -o must be a folder and not a .pdf file")
    if diagnostics.errors or not built:
        return exported
    query = {None: "print", True: "print=steps", False: "print=slides"}[steps]
    with launch_browser() as browser:
        for stem, (page, deck) in built.items():
            with visit(browser, page, deck, query, "export") as tab:
                tab.wait_for_selector("html[data-printable]", state="attached")
                exported.written.append(write(tab, deck, stem, list(built)))
    return exported
