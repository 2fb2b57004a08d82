"""Links that lead nowhere. Those to the web are never followed."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from ldk.commands.check.markup import Markup, parse_slides
from ldk.diagnostics import AuthorError, Diagnostics
from ldk.execute.inputs import DECK_SUFFIXES
from ldk.markdown.deck import parse_deck
from ldk.markdown.maths.typesetter import Typesetter
from ldk.markdown.model import Deck
from ldk.paths import spellings
from ldk.site.discovery import find_decks
from ldk.site.index import INDEX
from ldk.site.links import anchor_id, moved_pages

_SCHEME = re.compile(r"(?i)[a-z][a-z0-9+.-]+:|//")
_UNRESOLVED = "?@"  # how a cross-reference without a target is written
_MOST_HINTS = 20  # each searches all of a deck's ids


class Site:
    """The pages that `ldk build` would publish: those of the folder, also when one deck is checked."""

    def __init__(self, source: Path, decks: list[Deck], markup: dict[Path, list[Markup]]) -> None:
        self._folder = source if source.is_dir() else source.parent
        self._decks = {deck.path: deck for deck in decks}
        self._markup = dict(markup)
        self._ids: dict[Path, set[str]] = {}
        self._hints = 0

    @cached_property
    def _pages(self) -> dict[str, Path]:
        return find_decks(self._folder, Diagnostics())

    @cached_property
    def _moved(self) -> dict[str, str]:
        return moved_pages(self._pages)

    def broken_links(self, deck: Deck) -> Iterator[AuthorError]:
        for markup in self._markup[deck.path]:
            for link in markup.root.xpath("//a[@href]"):
                address = link.get("href").strip()
                if problem := self._problem(deck, address):
                    written = unquote(address).replace("#/", "#") or "()"
                    yield AuthorError(markup.locate(link), f"broken link {written}: {problem}")
            for mention in markup.root.xpath("//strong[starts-with(., $mark)]", mark=_UNRESOLVED):
                message = f"broken reference {mention.text_content()[1:]}: nothing on show has that label"
                yield AuthorError(markup.locate(mention), message)

    def _problem(self, deck: Deck, address: str) -> str | None:
        if not address:
            return "it has no address"
        if address.lower().startswith("file:"):
            return "a file: address works only on this machine; give a path from the deck's folder"
        if _SCHEME.match(address):
            return None
        before, _, anchor = address.partition("#")
        name = normalize("NFC", unquote(before.partition("?")[0]))
        if not name:
            return self._missing_anchor(deck.path, anchor)
        beside = normalize("NFC", os.path.normpath(deck.path.parent / name))
        page = self._moved.get(beside) or os.path.normpath(name)
        if target := self._pages.get(page):
            if self._deck_at(target).settings.draft and not deck.settings.draft:
                return f"{target.name} is a draft, so it is not published"
            return self._missing_anchor(target, anchor)
        return None if page == INDEX else self._missing_file(deck, name)

    def _missing_file(self, deck: Deck, name: str) -> str | None:
        folder = self._folder if name.startswith("/") else deck.path.parent
        paths = [os.path.abspath(path) for path in spellings(folder, name.lstrip("/"))]
        if any(map(os.path.exists, paths)):
            return None
        if not name.endswith(".html"):
            return "there is no such file; paths start from the deck's folder"
        sources = {path.removesuffix(".html") + suffix for path in paths for suffix in DECK_SUFFIXES}
        if existing := next(filter(os.path.exists, sources), None):
            # A deck beyond this folder may well be published, by a build that we cannot see.
            is_ours = Path(existing).is_relative_to(self._folder.resolve())
            return f"{Path(existing).name} is not a deck, so it gets no page" if is_ours else None
        stem = name.removesuffix(".html")
        return f"there is no such page, and no deck {stem}.md or {stem}.qmd"

    def _missing_anchor(self, path: Path, anchor: str) -> str | None:
        name = anchor_id(anchor)
        if path not in self._ids:
            self._deck_at(path)
            slides = self._markup[path]
            self._ids[path] = {id for each in slides for id in (each.slide.id, *each.root.xpath("//@id"))}
        if not name or name in self._ids[path]:
            return None
        self._hints += 1
        near = get_close_matches(name, self._ids[path], n=1) if self._hints <= _MOST_HINTS else []
        advice = f"did you mean #{near[0]}?" if near else f"add {{#{name}}} to the heading that you mean"
        return f"nothing on show in {path.name} has that id; {advice}"

    def _deck_at(self, path: Path) -> Deck:
        """A deck that was not asked for is read, but its Python is not run."""
        if path not in self._decks:
            with Typesetter(None) as typesetter:
                self._decks[path] = parse_deck(path, Diagnostics(), typesetter).render({})
            self._markup[path] = parse_slides(self._decks[path])
        return self._decks[path]
