"""The `ldk` command: parses options, imports late and calls plain functions."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click

from ldk.diagnostics import Diagnostics, counted, diagnostic_lines, shown

PUBLIC_FOLDER = Path("build", "site")
LECTURE_FOLDER = Path("build", "lecture")
EXPORT_FOLDER = Path("build", "export")

_DECKS = "a deck is a .md or .qmd file, or a .ipynb (in a folder, one with slide types or front matter)"


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{shown(Path(str(error.filename2 or error.filename)))}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}") from error


def _existing_source(context: click.Context, parameter: click.Parameter, source: Path) -> Path:
    if not source.exists():
        raise click.ClickException(
            f"{source} does not exist; name a deck or a folder, or start with `ldk new`"
        )
    if not source.is_dir() and source.suffix.lower() not in (".md", ".qmd", ".ipynb"):
        raise click.ClickException(f"{source} is not a deck; {_DECKS}")
    return source


def _use_profiles(context: click.Context, parameter: click.Parameter, names: tuple[str, ...]) -> None:
    """Through the environment, as in Quarto, so that every process of the build has them."""
    if names:
        before = os.environ.get("QUARTO_PROFILE", "")
        os.environ["QUARTO_PROFILE"] = ",".join(names)
        context.call_on_close(lambda: os.environ.update(QUARTO_PROFILE=before))


source_argument = click.argument(
    "source",
    metavar="[FILE|FOLDER]",
    default="decks",
    type=click.Path(path_type=Path),
    callback=_existing_source,
)
profile_option = click.option(
    "--profile",
    metavar="NAME",
    multiple=True,
    expose_value=False,
    callback=_use_profiles,
    help="Quarto profiles, such as `student`. By default, those in QUARTO_PROFILE or _quarto.yml.",
)
no_cache_option = click.option("--no-cache", is_flag=True, help="Run everything again, and keep no results.")


def report(diagnostics: Diagnostics) -> None:
    """Print every warning and error, and exit with status 1 if there is an error."""
    for line in diagnostic_lines(diagnostics):
        click.echo(line, err=True)
    if diagnostics.errors:
        raise click.exceptions.Exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ldk", message="ldk %(version)s")
def main() -> None:
    """Lecture decks from Markdown, LaTeX and NumPy, with sliders that work offline.

    Building a deck runs its Python, so build only decks that you trust.
    """
    from ldk.processes import collect_rarely

    collect_rarely()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a file's name may not fit the console's encoding


def _keep_notes_private(output: Path) -> None:
    for folder in (PUBLIC_FOLDER, EXPORT_FOLDER):
        if output.resolve().is_relative_to(folder.resolve()):
            raise click.ClickException(f"{folder} is for publishing, so notes never go there; leave out -o")


@main.command()
@source_argument
@profile_option
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the pages: build/site, or build/lecture with --notes.",
)
@click.option("--notes", is_flag=True, help="Include speaker notes and draft decks.")
@no_cache_option
def build(source: Path, output: Path | None, notes: bool, no_cache: bool) -> None:
    """Build each deck into one HTML file.

    The source is a deck or a folder of decks, by default `decks`. A folder also gets an index.html.
    """
    from ldk.commands.build import build_site

    output = output or (LECTURE_FOLDER if notes else PUBLIC_FOLDER)
    if notes:
        _keep_notes_private(output)
    built = build_site(source, output, notes=notes, use_cache=not no_cache)
    report(built.diagnostics)
    for page in built.removed:
        click.echo(f"removed {shown(page)}")
    for page in built.pages:
        click.echo(f"{shown(page)}  {os.path.getsize(page) / 1000:,.0f} kB")
    if not built.decks:
        click.echo(f"warning: {source} has no deck to publish; {_DECKS}", err=True)


@main.command()
@source_argument
@profile_option
@click.option("-p", "--port", type=click.IntRange(0, 65535), help="By default, the first free one from 8000.")
@click.option("--open", "open_browser", is_flag=True, help="Open the preview in the browser.")
def serve(source: Path, port: int | None, open_browser: bool) -> None:
    """Preview the decks, with notes, as you edit them.

    The preview is for this machine only, and is written to a temporary folder.
    """
    from ldk.commands.serve.run import serve_site

    serve_site(source, port, open_browser)


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Start a small course in DIR."""
    from ldk.commands.new import create_course

    create_course(folder)
    click.echo(f"Made a course in {folder.absolute()}\nFrom that folder:\n")
    click.echo("  ldk serve    preview it as you edit decks/\n  ldk build    write build/site/")
    click.echo("  pytest       compare its figure with the snapshots")


@main.command()
@source_argument
@profile_option
@no_cache_option
def inspect(source: Path, no_cache: bool) -> None:
    """Show each figure's states, tables and compile time."""
    from ldk.commands.build import build_unpublished
    from ldk.commands.inspect import describe

    pages, diagnostics = build_unpublished(source, use_cache=not no_cache)
    for page in pages.values():
        click.echo(describe(page))
    report(diagnostics)


@contextmanager
def _needing_a_browser() -> Iterator[None]:
    from ldk.browser import BrowserError

    try:
        yield
    except BrowserError as error:
        raise click.ClickException(str(error)) from error


@main.command()
@source_argument
@profile_option
@no_cache_option
def check(source: Path, no_cache: bool) -> None:
    """Find faults of layout, links and alternative text.

    Opens each deck in this machine's Chrome or Chromium. The exit status is 1 if anything is found.
    """
    from ldk.commands.check.run import check_decks

    with _needing_a_browser():
        decks, slides, diagnostics = check_decks(source, use_cache=not no_cache)
    if not decks and not diagnostics.errors:
        raise click.ClickException(f"{source} has no deck to check; {_DECKS}")
    found = counted(len(diagnostics.errors), "finding") if diagnostics.errors else "nothing found"
    try:
        report(diagnostics)
    finally:
        click.echo(f"Checked {counted(slides, 'slide')} in {counted(decks, 'deck')}: {found}")


@main.command()
@click.argument("kind", metavar="pdf|svg", type=click.Choice(["pdf", "svg"], case_sensitive=False))
@source_argument
@profile_option
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="A folder, by default build/export or with --notes build/lecture, or a .pdf file for one deck.",
)
@click.option("--steps/--no-steps", default=None, help="A page for each step, or for each slide.")
@click.option(
    "--per-page", type=click.Choice([1, 2, 4, 6]), default=1, help="Slides on each A4 page of a PDF."
)
@click.option("--notes", is_flag=True, help="Give each slide of a PDF its speaker notes.")
@no_cache_option
def export(
    kind: str,
    source: Path,
    output: Path | None,
    steps: bool | None,
    per_page: int,
    notes: bool,
    no_cache: bool,
) -> None:
    """Write each deck as a PDF, or its slides and figures as SVG.

    Uses this machine's Chrome or Chromium. Hidden slides are left out, and notes unless asked for.
    """
    from ldk.commands.export.run import ExportError, export_pdf, export_svg

    if kind == "svg" and (notes or per_page > 1):
        raise click.UsageError("--notes and --per-page are for `ldk export pdf`")
    output = output or (LECTURE_FOLDER if notes else EXPORT_FOLDER)
    if notes:
        _keep_notes_private(output)
    try:
        with _needing_a_browser():
            write = partial(export_pdf, per_page=per_page, notes=notes) if kind == "pdf" else export_svg
            exported = write(source, output, steps=steps, use_cache=not no_cache)
    except ExportError as error:
        raise click.ClickException(str(error)) from error
    report(exported.diagnostics)
    for path, content in exported.written:
        click.echo(f"{shown(path)}  {content}")
    if not exported.written:
        raise click.ClickException(f"{source} has no deck to export; {_DECKS}")
