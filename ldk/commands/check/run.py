"""Builds the decks without publishing them, and gathers the findings of each check."""

from pathlib import Path
from typing import NamedTuple

from ldk.browser import find_browser, launch_browser
from ldk.commands.build import build_unpublished
from ldk.commands.check.alternatives import missing_alternatives
from ldk.commands.check.layout import layout_faults
from ldk.commands.check.links import Site
from ldk.commands.check.markup import parse_slides
from ldk.diagnostics import Diagnostics


class Checked(NamedTuple):
    decks: int
    slides: int
    diagnostics: Diagnostics  # each finding is an error, beside those of decks that did not build


def check_decks(source: Path, *, use_cache: bool = True) -> Checked:
    find_browser()  # before the build, which may be long
    pages, diagnostics = build_unpublished(source, lines=True, use_cache=use_cache)
    built = [(page, page.deck) for page in pages.values() if page.deck]
    lost = {loss.args: loss for page in pages.values() for loss in page.diagnostics.losses}
    diagnostics.warnings = [warning for warning in diagnostics.warnings if warning.args not in lost]
    diagnostics.errors += lost.values()
    if built:
        markup = {deck.path: parse_slides(deck) for _, deck in built}
        site = Site(source, [deck for _, deck in built], markup)
        with launch_browser() as browser:
            for page, deck in built:
                for finding in (
                    *layout_faults(browser, page, deck),
                    *site.broken_links(deck),
                    *missing_alternatives(markup[deck.path]),
                ):
                    diagnostics.error(finding.location, finding.message)
    return Checked(len(pages), sum(len(deck.slides) for _, deck in built), diagnostics)
