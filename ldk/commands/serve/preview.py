"""The pages of `ldk serve`, kept up to date. A deck with a mistake keeps its last good page."""

import os
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ldk.diagnostics import Diagnostics, is_author_file
from ldk.execute.inputs import Inputs, digest, paths_of, seem_unchanged, states
from ldk.execute.python.client import Runner
from ldk.site.cache import Cache
from ldk.site.discovery import find_decks
from ldk.site.index import INDEX, index_key, render_index
from ldk.site.links import moved_pages
from ldk.site.output import write_whole
from ldk.site.page import Listing, Options, Page
from ldk.site.parallel import build_pages


class View(NamedTuple):
    """What the browser is shown under one name."""

    file: Path | None  # None until the deck has built once
    version: str
    errors: list[str]
    warnings: list[str]


class Preview:
    def __init__(self, source: Path, folder: Path, runner: Runner) -> None:
        self.views: dict[str, View] = {}
        self.changed = threading.Condition()
        self._source = source
        self._folder = folder
        self._runner = runner
        self._options = Options(notes=True, preview=True, index_href=INDEX, cache=Cache.beside(None))
        self._pages: dict[str, Page] = {}
        self._listings: dict[str, Listing] = {}
        self._files: dict[str, Path] = {}
        self._replaced: list[Path] = []
        self._index_key = ""
        self._own_files: list[str] = []
        self._stamps: Inputs = {}

    @property
    def inputs(self) -> Inputs:
        return {name: state for page in self._pages.values() for name, state in page.inputs.items()}

    def is_behind(self) -> bool:
        """Cheap enough to ask several times a second: it looks at the times of the author's own files."""
        before, self._stamps = self._stamps, states("stamp", self._own_files)
        return before != self._stamps and not seem_unchanged(self.inputs)

    def update(self) -> list[Page]:
        """Rebuild what has changed, and return that."""
        while self._replaced:
            with suppress(OSError):
                self._replaced.pop().unlink()
        course = Page(self._source)
        decks = find_decks(self._source, course.diagnostics)
        if (moved := moved_pages(decks)) != self._options.moved:
            self._options, self._pages = replace(self._options, moved=moved), {}
        stale = {name: deck for name, deck in decks.items() if not self._is_current(name, deck)}
        built = dict(zip(stale, build_pages(list(stale.values()), self._options, self._runner), strict=True))
        self._pages = {name: built.get(name) or self._pages[name] for name in decks}
        for name, page in built.items():
            if page.listing:
                self._write(name, page)
                self._listings[name] = page.listing
        views = {name: self._view(name, page, course) for name, page in self._pages.items()}
        # The deck on the screen does not wait for the index.
        self._show(self.views | views)
        if INDEX not in views:
            self._update_index(course.diagnostics)
            views[INDEX] = self._view(INDEX, course, *self._pages.values())
        self._show(views)
        self._own_files = [path for path in paths_of(self.inputs) if is_author_file(path)]
        return [*built.values(), *([course] if course.diagnostics.errors else [])]

    def _is_current(self, name: str, deck: Path) -> bool:
        page = self._pages.get(name)
        return page is not None and page.path == deck and seem_unchanged(page.inputs)

    def _update_index(self, diagnostics: Diagnostics) -> None:
        listings = {name: self._listings[name] for name in self._pages if name in self._listings}
        folder = self._source if self._source.is_dir() else self._source.parent
        if (key := index_key(listings, folder)) != self._index_key:
            page = render_index(listings, folder, diagnostics)
            if page.text:
                self._write(INDEX, page)
                self._index_key = key

    def _write(self, name: str, page: Page) -> None:
        # Under a new name each time, since Windows will not replace a file that is being sent.
        earlier, self._files[name] = self._files.get(name), self._folder / f"{os.urandom(8).hex()}.html"
        write_whole(self._files[name], page.chunks())
        self._replaced += [earlier] if earlier else []
        self._index_key = "" if name == INDEX else self._index_key

    def _view(self, name: str, *pages: Page) -> View:
        errors = [str(error) for page in pages for error in page.diagnostics.errors]
        warnings = [str(warning) for warning in pages[0].diagnostics.warnings]
        file = self._files.get(name)
        return View(file, digest(file, errors, warnings), errors, warnings)

    def _show(self, views: dict[str, View]) -> None:
        with self.changed:
            self.views = views
            self.changed.notify_all()
