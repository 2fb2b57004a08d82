"""Fixtures for browser tests, and the rule that nothing is skipped in CI."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from ldk.browser import BrowserError, launch_browser
from tests.course import Course
from tests.player.helpers import settle

# As long as Playwright's other waits. Only a failure takes this long.
expect.set_options(timeout=30_000)


def fail_skip_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"A skip fails in CI. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_skip_in_ci((yield))


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Course(tmp_path)


@pytest.fixture(params=["1", "0"], ids=["forking", "not forking"])
def any_platform(request, monkeypatch):
    """Also as on macOS and Windows, where the runner does not fork."""
    monkeypatch.setenv("LDK_FORK", request.param)


@pytest.fixture(scope="module")
def browser():
    """Closed after each module: while Playwright runs, its thread can start no other event loop."""
    try:
        with launch_browser() as launched:
            yield launched
    except BrowserError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the shipped decks' pages, built once for all of xdist's workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "shipped"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            command = [sys.executable, "-m", "ldk", "build", "-o", folder]
            done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
            assert done.returncode == 0 and "warning" not in done.stderr, done.stderr
    return folder


@pytest.fixture(scope="session")
def build_deck(tmp_path_factory):
    """`build_deck(text, files={"a.css": "..."}, notes=False)` gives the path of the built page."""

    def build(text, *, files=None, notes=False, folder=None, name="deck"):
        from click.testing import CliRunner

        from ldk.cli import main

        folder = folder or tmp_path_factory.mktemp("deck")
        for file, content in {f"{name}.md": textwrap.dedent(text).lstrip("\n"), **(files or {})}.items():
            (folder / file).write_bytes(content.encode() if isinstance(content, str) else content)
        arguments = ["build", str(folder / f"{name}.md"), "-o", str(folder / "out"), "--no-cache"]
        result = CliRunner().invoke(main, arguments + ["--notes"] * notes, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return folder / "out" / f"{name}.html"

    return build


@pytest.fixture
def open_page(browser):
    """`open_page(path, "#/id", **context_options)` opens a built page on file://, and lets it settle.

    `page.errors` lists the console errors and `page.requests` the requests for anything but the page, over
    all its windows. The test fails if either is left with an entry.
    """
    contexts, errors, requests = [], [], []

    def note_request(request):
        local_page = request.is_navigation_request() and request.url.startswith("file:")
        if not (local_page or request.url.startswith(("data:", "blob:"))):
            requests.append(request.url)

    def open_(path, address="", **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}, **options})
        contexts.append(context)
        context.on("request", note_request)
        context.on("console", lambda message: message.type == "error" and errors.append(message.text))
        context.on("weberror", lambda failure: errors.append(str(failure.error)))
        page = context.new_page()
        page.errors, page.requests = errors, requests
        page.goto(Path(path).as_uri() + address)
        if options.get("java_script_enabled", True):
            settle(page)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert (errors, requests) == ([], [])


@pytest.fixture
def open_deck(build_deck, open_page):
    """`open_deck(text, "#/id", files=..., notes=..., **context_options)` builds a deck and opens it."""

    def open_(text, address="", *, files=None, notes=False, **options):
        return open_page(build_deck(text, files=files, notes=notes), address, **options)

    return open_
