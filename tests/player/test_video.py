"""The clips are two seconds of red and then two of blue."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from tests.commands.publishing.helpers import pixels_of, run_program
from tests.player.helpers import CURRENT, eventually, open_presenter, press, settle, slide

CLIPS = Path(__file__).parents[1] / "site" / "clips"
DECK = """
## First
{{< video clip.KIND width=400 >}}

## Again
{{< video clip.KIND width=400 start=3 >}}

## Raw
<video width="400" data-autoplay loop><source src="clip.KIND"></video>
"""


@pytest.fixture(scope="module", params=["mp4", "webm"])
def deck(build_deck, request):
    clip = (CLIPS / f"red-then-blue.{request.param}").read_bytes()
    return build_deck(DECK.replace("KIND", request.param), files={f"clip.{request.param}": clip})


def wait_until(page, condition, where=CURRENT):
    page.wait_for_function(f"(video) => {condition}", arg=page.locator(f"{where} video").element_handle())


def assert_shows(page, colour):
    wait_until(page, "video.readyState >= 2 && !video.seeking")
    red, _, blue = Image.open(BytesIO(page.locator(f"{CURRENT} video").screenshot())).getpixel((200, 40))[:3]
    assert {"red": red - blue, "blue": blue - red}[colour] > 100


def test_a_video_plays_and_the_clicker_leaves_and_stops_it(open_page, deck):
    page = open_page(deck)
    eventually(lambda: assert_shows(page, "red"))
    # So that it cannot stop by reaching its end.
    page.locator(f"{CURRENT} video").evaluate("(video) => { video.loop = true }")
    page.locator(f"{CURRENT} video").click(position={"x": 200, "y": 40})
    wait_until(page, "video.currentTime > 0")
    assert slide(page) == "first"
    press(page, "PageDown")
    assert slide(page) == "again"
    wait_until(page, "video.paused", "#first")


def test_a_video_that_is_used_again_is_embedded_once(open_page, deck):
    assert deck.read_text("utf-8").count("data:video/") == 1
    page = open_page(deck, "#/again")
    eventually(lambda: assert_shows(page, "blue"))
    press(page, "PageDown")
    wait_until(page, "!video.paused && video.currentTime > 0")


@pytest.mark.parametrize("address", ["?print", "#/plain"])
def test_a_video_that_was_never_shown_prints_its_first_picture(open_deck, tmp_path, address):
    files = {clip.name: clip.read_bytes() for clip in CLIPS.iterdir()}
    raw = '<video width="400" controls><source src="red-then-blue.webm"></video>'
    deck = f"## Plain\n## Next\n## A\n{{{{< video red-then-blue.mp4 width=400 >}}}}\n\n## B\n{raw}\n"
    page = open_deck(deck, address, files=files)
    if address == "?print":
        page.wait_for_selector("html[data-printable]", state="attached")
    else:
        page.wait_for_function(
            "[...document.querySelectorAll('video')].every((each) => each.readyState >= 2)"
        )
    page.pdf(path=tmp_path / "deck.pdf", prefer_css_page_size=True, print_background=True)
    for number in (3, 4):
        pixels = pixels_of(
            run_program("pdftoppm", "-png", "-r", 96, "-f", number, "-l", number, tmp_path / "deck.pdf")
        )
        red = (abs(pixels - (255, 0, 0)) < 30).all(axis=2)
        # The whole frame, with no bar of controls over it.
        assert red.sum() == pytest.approx(400 * red.any(axis=1).sum(), rel=0.02) and red.sum() > 400 * 200


def test_the_presenter_plays_a_video_for_the_audience(open_page, deck):
    page = open_page(deck)
    presenter = open_presenter(page)
    presenter.locator(f"main {CURRENT} video").focus()
    press(presenter, "Space")
    wait_until(page, "video.currentTime > 0 && !video.muted")
    assert presenter.locator(f"main {CURRENT} video").evaluate("(video) => video.muted")


def test_the_presenters_search_leaves_the_audiences_video_playing(open_page, deck):
    page = open_page(deck, "#/again")
    presenter = open_presenter(page)
    press(presenter, "PageDown")
    for window in (page, presenter):
        wait_until(window, "!video.paused && video.currentTime > 0", "main #raw")
    page.evaluate("addEventListener('message', ({ data }) => { window.heard ||= data == 'heard' })")
    press(presenter, "/")
    settle(presenter)
    # Messages keep their order, so the audience has heard of any pause before it hears of this.
    presenter.evaluate("opener.postMessage('heard', '*')")
    page.wait_for_function("window.heard")
    assert not page.locator("#raw video").evaluate("(video) => video.paused")
