"""Builds many decks on all the cores."""

from functools import cache, partial
from pathlib import Path

from ldk import processes
from ldk.execute.python.client import Runner
from ldk.site.page import Options, Page, build_page

# Starting the processes costs about as much as building two small decks.
_FEWEST_IN_PARALLEL = 3


def build_pages(decks: list[Path], options: Options, runner: Runner) -> list[Page]:
    if len(decks) < _FEWEST_IN_PARALLEL or processes.budget == 1:
        return [build_page(deck, options, runner) for deck in decks]
    largest_first = sorted(decks, key=lambda deck: -deck.stat().st_size)
    built = processes.share(partial(_build, options), largest_first)
    pages = dict(zip(largest_first, built, strict=True))
    return [pages[deck] for deck in decks]


@cache
def _runner() -> Runner:
    """One for the life of this worker, and it ends with it."""
    return Runner(reused=True)


def _build(options: Options, deck: Path) -> Page:
    return build_page(deck, options, _runner())
