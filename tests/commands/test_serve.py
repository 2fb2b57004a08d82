import re
import shutil
import subprocess
import sys
import time
from http.client import HTTPConnection

import pytest
from lxml import html

from tests.course import Course, cell, line_figure
from tests.notebooks import code, jupyter


class Server:
    def __init__(self, process):
        self.process = process
        line = next(line for line in process.stdout if line.startswith("Serving"))
        self.address, self.port = re.search(r"http://127\.0\.0\.1:(\d+)/", line).group(0, 1)

    def get(self, path, **headers):
        connection = HTTPConnection("127.0.0.1", int(self.port), timeout=30)
        try:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def wait_for(self, text, path="/deck.html"):
        deadline = time.monotonic() + 60
        while text not in (page := self.get(path)[1]):
            assert time.monotonic() < deadline, f"{text} never appeared"
            time.sleep(0.02)
        return page


class WatchedCourse(Course):
    def write(self, name, content):
        """In one move, or the server would at times build the file while it is empty."""
        path = self.decks / name
        path.parent.mkdir(exist_ok=True)
        return super().write("../saving", content).replace(path)


@pytest.fixture
def course(course):
    return WatchedCourse(course.root)


@pytest.fixture
def serve(course, monkeypatch):
    (course.root / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(course.root / "temporary"))
    processes = []

    def start():
        command = [sys.executable, "-m", "ldk", "serve", "--port", "0"]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return Server(processes[-1])

    yield start
    for process in processes:
        process.terminate()
        process.communicate()


def open_preview(browser, address):
    """Once its script has the page's text, against which it compares the next."""
    page = browser.new_page()
    with page.expect_response(lambda response: response.request.resource_type == "fetch"):
        page.goto(address)
    return page


def test_only_the_pages_are_served_and_nothing_is_left_behind(course, serve):
    course.write("deck.md", "## A\n::: notes\nMy note\n:::\n")
    server = serve()
    assert "My note" in server.get("/deck.html")[1]
    assert "deck.html" in server.get("/")[1]
    for path in ("/deck.md", "/../decks/deck.md", f"/{course.decks}/deck.md", "/%2e%2e/"):
        assert server.get(path)[0] == 404
    assert server.get("/deck.html", Host="elsewhere.invalid")[0] == 403
    assert f"port {server.port} is in use" in course.run("serve", "--port", server.port).stderr
    server.process.terminate()
    assert server.process.wait() == 0
    assert not list((course.root / "temporary").iterdir())
    assert not course.site.exists()


def test_every_kind_of_change_is_picked_up(course, serve):
    course.write("_part.md", "part-1")
    course.write("helper.py", "word = 'module-1'")
    course.write("../outside.txt", "data-1")
    code = f"import helper\n{course.counting('decks/log')}\nprint(helper.word, open('../outside.txt').read())"
    course.write("deck.md", "## A\n{{< include _part.md >}}\n\n" + cell(code))
    server = serve()
    for file, word in [("_part.md", "part"), ("helper.py", "module"), ("../outside.txt", "data")]:
        course.edit(file, f"{word}-1", f"{word}-2")
        server.wait_for(f"{word}-2")
    assert course.count("decks/log") == 3
    (course.decks / "deck.md").rename(course.decks / "moved.md")
    server.wait_for("moved.html", "/")
    assert server.get("/deck.html")[0] == 404


def test_a_broken_deck_does_not_hold_up_another_and_recovers(course, serve):
    course.write("broken.md", "## A\n" + cell("import later\nlater.word"))
    course.write("deck.md", "## Old")
    server = serve()
    assert "broken.md:3: ModuleNotFoundError" in server.get("/broken.html")[1]
    course.write("deck.md", "## Newer")
    assert "ldk-errors" not in server.wait_for("Newer")
    course.write("later.py", "word = 'arrived'")
    assert "ldk-errors" not in server.wait_for("arrived", "/broken.html")


def test_saving_the_fix_ends_an_endless_loop(course, serve):
    course.write("deck.md", "## A\n" + cell("1"))
    server = serve()
    course.write("deck.md", "## A\n" + cell(f"import time\n{course.counting()}\nwhile True: time.sleep(1)"))
    while not (course.root / "runs").exists():
        time.sleep(0.02)
    course.write("deck.md", "## A\n" + cell("'fixed-now'"))
    assert "ldk-errors" not in server.wait_for("fixed-now")


def test_the_browser_follows_edits_and_keeps_its_place(course, serve, browser):
    course.write("deck.md", "## A\n\n## B\nOld words\n\n" + cell("import ldk\n" + line_figure("line")))
    with open_preview(browser, f"{serve().address}deck.html#/b") as page:
        page.wait_for_selector("[data-ready]")
        page.fill("input[name=slope]", "3")
        page.wait_for_url(re.compile("slope"))
        course.edit("deck.md", "Old words", "![x](gone.png)")
        assert "deck.md:4: " in page.inner_text("#ldk-errors")
        course.edit("deck.md", "![x](gone.png)", "New words")
        page.wait_for_selector("#ldk-errors", state="detached")
        course.edit("deck.md", "## B", "## Retitled")
        page.wait_for_selector("#retitled[aria-current]:has-text('New words'):has-text('height 6.0')")
        assert page.input_value("input[name=slope]") == "3"
        assert page.locator("#ldk-errors").count() == 0


def test_prose_is_patched_in_place_to_what_a_reload_would_show(course, serve, browser):
    course.write("deck.md", "## A\nOne *two* $x$\n\n. . .\n\n- three\n- four\n\n::: notes\nfive\n:::\n")
    edits = [
        ("two", "2 **too**", False),
        ("- four", "- four\n- more", False),
        ("One", "First\n\nOne", False),
        ("$x$", "$x + y$", False),
        ("five", "noted", False),
        ("First\n\n", "", False),
        ("- more", "- more" + "\n- long" * 30, False),
        ("One", "Paused\n\n. . .\n\nOne", True),
    ]
    content = "document.querySelector('.slide-frame').textContent"
    with open_preview(browser, f"{serve().address}deck.html") as page:
        for old, new, reloads in edits:
            before = page.evaluate(f"window.kept = {content}")
            course.edit("deck.md", old, new)
            page.wait_for_function(
                f"before => document.readyState == 'complete' && {content} != before", arg=before
            )
            assert page.evaluate("!window.kept") == reloads
            served = html.fromstring(page.request.get(page.url).text()).find_class("slide-frame")[0]
            assert page.evaluate(content) == served.text_content()
            assert page.locator("svg[data-shrunk]").count() == ("long" in served.text_content())


def rewrite(course, page, text):
    """Saves the deck, and waits until the browser has reloaded and is following again."""
    with page.expect_event("load"):
        course.write("deck.md", text)
    page.wait_for_function("performance.getEntriesByType('resource').some((e) => e.initiatorType == 'fetch')")


def test_the_place_outlasts_a_repeated_title_above_and_an_empty_file(course, serve, browser):
    text = "## Example\nApples\n\n## Example\nPears\n\n. . .\n\nRipe\n\n## End\n"
    course.write("deck.md", text)
    with open_preview(browser, f"{serve().address}deck.html#/example-1/1") as page:
        text = f"## Example\nPlums\n\n{text}"
        rewrite(course, page, text)
        assert page.evaluate("location.hash") == "#/example-2/1"
        for moment in ("", "## Exam"):
            rewrite(course, page, moment)
            rewrite(course, page, text)
            assert page.get_by_text("Ripe").is_visible()


@pytest.mark.parametrize("place", ["#/first/1", "#/second/1"])
def test_the_place_outlasts_a_save_that_overtakes_the_reload(course, serve, browser, place):
    text = "## First\nApples\n\n. . .\n\nRed\n\n## Second\nPears\n\n. . .\n\nRipe\n"
    course.write("deck.md", text)
    server = serve()

    def finish_saving(route):
        if route.request.is_navigation_request():
            course.write("deck.md", f"## Above\n\n{text}")
            server.wait_for("Pears")
        route.continue_()

    with open_preview(browser, f"{server.address}deck.html{place}") as page:
        page.route("**/deck.html", finish_saving)
        course.write("deck.md", "")
        page.wait_for_function(
            "place => document.querySelector('#above') && location.hash == place", arg=place
        )


def test_the_tab_and_the_scroll_outlast_a_reload(course, serve, browser):
    tabs = "::: panel-tabset\n### One\nFirst\n\n### Two\nSecond\n:::\n\n"
    text = "## Long {.scrollable}\n\n" + tabs + "- item\n" * 40
    course.write("deck.md", text)
    with open_preview(browser, f"{serve().address}deck.html") as page:
        page.get_by_role("tab", name="Two").click()
        page.locator("#long .slide-body").evaluate("body => body.scrollTo(0, 500)")
        rewrite(course, page, f"## Above\n\n{tabs}{text}")
        page.wait_for_function("document.querySelector('#long .slide-body').scrollTop == 500")
        assert page.locator("#long [aria-selected=true]").text_content() == "Two"


def test_warnings_show_and_no_message_prints(course, serve, browser):
    course.write("deck.md", "## A\n\n![x](scan.tiff)\n")
    course.write("scan.tiff", "")
    with open_preview(browser, f"{serve().address}deck.html") as page:
        assert "deck.md:3: " in page.inner_text("#ldk-warnings")
        course.edit("deck.md", "scan.tiff", "gone.png")
        page.wait_for_selector("#ldk-errors")
        page.emulate_media(media="print")
        assert page.locator("#ldk-errors").is_hidden()
        course.write("deck.md", "## A\n")
        page.wait_for_selector("#ldk-messages > *", state="detached")


def test_new_decks_are_noticed_after_their_folder_is_replaced(course, serve):
    course.write("deck.md", "## Old")
    server = serve()
    for number, remove in enumerate([lambda folder: folder.rename(course.root / "aside"), shutil.rmtree]):
        remove(course.decks)
        course.write("deck.md", f"## Version-{number}")
        server.wait_for(f"Version-{number}")
        course.write(f"new-{number}.md", "## Newcomer")
        server.wait_for("Newcomer", f"/new-{number}.html")


def test_a_notebook_is_previewed_once_it_has_slide_types(course, serve):
    course.write("deck.md", "## A")
    course.write("talk.ipynb", jupyter(code("print(6 * 7, 'cm')")))
    server = serve()
    assert server.get("/talk.html")[0] == 404
    course.write("talk.ipynb", jupyter(code("print(6 * 7, 'cm')", "slide")))
    server.wait_for("42 cm", "/talk.html")
    course.write("talk.ipynb", jupyter(code("print(6 * 8, 'cm')", "slide")))
    server.wait_for("48 cm", "/talk.html")
