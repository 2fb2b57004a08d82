"""The machine's own Chrome or Chromium, driven through Playwright."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Browser

HOW_TO_GET_ONE = (
    "no Chrome or Chromium found: install one (`apt install chromium`, `brew install --cask google-chrome` "
    "or https://www.google.com/chrome), or set LDK_BROWSER to its executable"
)

_COMMANDS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
)
_MAC_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_ROOTS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
# No name resolves but the machine's own, so neither the browser nor a deck calls home.
_OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
)


class BrowserError(Exception):
    """No browser could be started. The message says what to do."""


def _usual_places() -> Iterator[str]:
    yield from _COMMANDS
    for folder in ("/Applications", os.path.expanduser("~/Applications")):
        yield from (f"{folder}/{app}.app/Contents/MacOS/{app}" for app in _MAC_APPS)
    for root in filter(None, map(os.environ.get, _WINDOWS_ROOTS)):
        yield from (str(Path(root, program)) for program in _WINDOWS_PROGRAMS)


def find_browser() -> str:
    """The executable that LDK_BROWSER names, or else the first that is installed."""
    if chosen := os.environ.get("LDK_BROWSER"):
        if found := shutil.which(chosen):
            return found
        raise BrowserError(f"LDK_BROWSER is {chosen!r}, which is not an executable: correct it or unset it")
    if found := next(filter(None, map(shutil.which, _usual_places())), None):
        return found
    raise BrowserError(HOW_TO_GET_ONE)


@contextmanager
def launch_browser() -> Iterator["Browser"]:
    """A headless browser that reaches nothing beyond this machine."""
    executable = find_browser()
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=executable, args=_OFFLINE)
        except Error as error:
            reason = error.message.splitlines()[0]
            raise BrowserError(
                f"{executable} did not start ({reason}): set LDK_BROWSER to another"
            ) from error
        try:
            yield browser
        finally:
            browser.close()
