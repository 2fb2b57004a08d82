"""`ldk build`: find the decks, build those that have changed, and publish all of them or none."""

import os
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

from ldk.diagnostics import Diagnostics, Location
from ldk.execute.inputs import Inputs, digest, states, unchanged
from ldk.execute.python.client import Runner
from ldk.site.cache import Cache
from ldk.site.discovery import find_decks
from ldk.site.index import INDEX, index_key, render_index
from ldk.site.links import moved_pages
from ldk.site.output import publish, remove_abandoned_parts, remove_other_pages
from ldk.site.page import Listing, Options, Page
from ldk.site.parallel import build_pages


@dataclass
class Report:
    diagnostics: Diagnostics = field(default_factory=Diagnostics)
    decks: int = 0
    pages: list[Path] = field(default_factory=list)  # all the site's, whether or not they had to be written
    removed: list[Path] = field(default_factory=list)


class _Record(TypedDict):
    """How a page in the output folder came to be. While its key and inputs hold, the page stays as it is."""

    key: str
    inputs: Inputs  # the page itself among them
    listing: Listing | None
    warnings: list[tuple[Location, str]]


def build_site(source: Path, output: Path, *, notes: bool = False, use_cache: bool = True) -> Report:
    """With any error in the report, `output` is as it was."""
    started = time.time()
    report, output, is_folder = Report(), output.absolute(), source.is_dir()
    cache = Cache.beside(output) if use_cache else Cache(None)
    kind = "page-notes" if notes else "page"
    sources = find_decks(source, report.diagnostics)
    options = Options(
        notes=notes,
        drafts=notes or not is_folder,
        index_href=INDEX if is_folder else "",
        moved=moved_pages(sources),
        cache=cache,
    )

    profiles = os.environ.get("QUARTO_PROFILE", "")
    # The day is part of the key, since a deck may be dated `today`.
    keys = {
        name: digest(str(output / name), is_folder, options.moved, profiles, time.localtime()[:3])
        for name in sources
    }
    records = {
        name: kept for name in sources if (kept := _current(cache.load(sources[name], kind), keys[name]))
    }
    for record in records.values():
        for location, message in record["warnings"]:
            report.diagnostics.warn(Location(*location), message)
    pages = _build(
        {name: deck for name, deck in sources.items() if name not in records}, options, report.diagnostics
    )
    if report.diagnostics.errors:
        return report
    fresh = {name: _record(page, keys[name]) for name, page in pages.items()}
    records |= fresh
    listings = {name: listing for name in sources if (listing := records[name]["listing"])}
    contents: dict[str, Iterable[bytes]] = {
        name: page.chunks() for name, page in pages.items() if page.listing
    }

    has_index = is_folder and INDEX not in listings
    if has_index:
        source = sources[INDEX] = source.resolve()
        key = digest(str(output), index_key(listings, source))
        if not _current(cache.load(source, kind), key):
            contents[INDEX] = render_index(listings, source, report.diagnostics).chunks()
            fresh[INDEX] = _Record(key=key, inputs={}, listing=None, warnings=[])
    if report.diagnostics.errors:
        return report

    publish((output / name, chunks) for name, chunks in contents.items())
    for name, record in fresh.items():
        record["inputs"] |= states("stamp", [output / name] if name in contents else [])
        cache.store(sources[name], kind, record)
    names = [*listings, INDEX] if has_index else list(listings)
    report.decks, report.pages = len(listings), [output / name for name in names]
    if is_folder:
        report.removed = remove_other_pages(output, names)
        cache.keep_only(source.resolve(), list(sources.values()))
    for folder in filter(None, [output, cache.folder]):
        remove_abandoned_parts(folder, before=started)
    return report


def build_unpublished(
    source: Path, *, notes: bool = False, lines: bool = False, drafts: bool = True, use_cache: bool = True
) -> tuple[dict[str, Page], Diagnostics]:
    """Every deck of a file or folder, under its page's name. Only the cache is written."""
    diagnostics = Diagnostics()
    decks = find_decks(source, diagnostics)
    cache = Cache.beside(None) if use_cache else Cache(None)
    options = Options(notes=notes, lines=lines, drafts=drafts, moved=moved_pages(decks), cache=cache)
    return _build(decks, options, diagnostics), diagnostics


def _build(decks: dict[str, Path], options: Options, diagnostics: Diagnostics) -> dict[str, Page]:
    with Runner(reused=len(decks) > 1) as runner:
        pages = build_pages(list(decks.values()), options, runner)
    for page in pages:
        for warning in page.diagnostics.warnings:
            diagnostics.warn(warning.location, warning.message)
        for error in page.diagnostics.errors:
            diagnostics.error(error.location, error.message)
    return dict(zip(decks, pages, strict=True))


def _record(page: Page, key: str) -> _Record:
    warnings = [(warning.location, warning.message) for warning in page.diagnostics.warnings]
    return _Record(key=key, inputs=page.inputs, listing=page.listing, warnings=warnings)


def _current(record: _Record | None, key: str) -> _Record | None:
    return record if record and record["key"] == key and unchanged(record["inputs"]) else None
