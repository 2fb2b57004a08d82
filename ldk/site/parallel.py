"""Builds many decks on all the cores."""

import os
import signal
from functools import cache
from pathlib import Path

from ldk.execute.python.client import Runner
from ldk.garbage import collect_rarely
from ldk.processes import budget
from ldk.site.page import Options, Page, build_page

# Starting the processes costs about as much as building two small decks.
_FEWEST_IN_PARALLEL = 3


def build_pages(decks: list[Path], options: Options, runner: Runner) -> list[Page]:
    processes = min(budget, len(decks), 16)
    if len(decks) < _FEWEST_IN_PARALLEL or processes == 1:
        return [build_page(deck, options, runner) for deck in decks]
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    # Spawned, not forked: V8 may be running here.
    others = set(active_children())
    with ProcessPoolExecutor(processes, get_context("spawn"), initializer=_prepare) as pool:
        try:
            largest_first = sorted(decks, key=lambda deck: -deck.stat().st_size)
            pages = {deck: pool.submit(_build, deck, options) for deck in largest_first}
            return [pages[deck].result() for deck in decks]
        except BrokenExecutor as error:
            raise OSError(
                "a deck's build stopped abruptly, perhaps for lack of memory; try fewer at once"
            ) from error
        except BaseException:
            for process in set(active_children()) - others:
                process.terminate()
            raise


@cache
def _runner() -> Runner:
    """One for the life of this process. It ends when its pipe closes."""
    return Runner(reused=True)


def _build(deck: Path, options: Options) -> Page:
    return build_page(deck, options, _runner())


def _prepare() -> None:
    """This process is to end when the build does, however that ends."""
    from multiprocessing import parent_process
    from threading import Thread

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
