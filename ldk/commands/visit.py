"""Opens a page that was built but not published, and runs one of our scripts in it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Error
from playwright.sync_api import Page as Tab

from ldk.browser import BrowserError
from ldk.diagnostics import shown
from ldk.markdown.model import Deck
from ldk.site.page import Page
from ldk.site.templates import script

_MOST_WAIT_MS = 600_000


def call(tab: Tab, function: str, argument: object = None) -> Any:
    """Calls a function of the script that `visit` added."""
    # JSON leaves the browser much faster than objects do.
    source = f"async argument => JSON.stringify(await ldk.{function}(argument) ?? null)"
    return json.loads(tab.evaluate(source, argument))


@contextmanager
def visit(browser: Browser, page: Page, deck: Deck, query: str, entry: str) -> Iterator[Tab]:
    """The page at its slides' own size, with no network and no animation, and scripts/entries/ENTRY.js."""
    with TemporaryDirectory(prefix="ldk-") as folder:
        file = Path(folder, "deck.html")
        with file.open("wb") as stream:
            stream.writelines(page.chunks())
        try:
            with browser.new_context(
                viewport={"width": deck.settings.width, "height": deck.settings.height},
                reduced_motion="reduce",
                offline=True,
            ) as context:
                context.set_default_timeout(_MOST_WAIT_MS)
                tab = context.new_page()
                tab.goto(f"{file.as_uri()}?{query}")
                if not tab.evaluate("'view' in document.documentElement.dataset"):
                    raise BrowserError(
                        f"{shown(page.path)}: the player did not start; page.html.j2 must keep its `script`"
                    )
                tab.evaluate(script(entry))
                yield tab
        except Error as error:
            reason = error.message.splitlines()[0]
            raise BrowserError(f"{shown(page.path)}: the browser failed on this deck ({reason})") from error
