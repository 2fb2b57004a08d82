"""Firefox and WebKit draw what Chromium draws.

WebKit reports the right boxes for HTML in a scaled SVG but paints it elsewhere, so we read pixels.
"""

import io
import re
from functools import partial

import numpy as np
import pytest
from lxml import etree
from PIL import Image
from scipy import ndimage
from selenium.webdriver import Keys

from tests.browsers import drivers
from tests.decks.lectures import INFERENCE, Drawn
from tests.player.helpers import eventually, settle

SMALL, LARGE = (900, 640), (1600, 900)
CURRENT = ".slide[aria-current]"
SWATCHES = {"plain": (255, 0, 0), "late": (0, 160, 0), "placed": (0, 0, 255), "small": (255, 0, 255)}
PEN = (237, 1, 125)


def swatch(name, classes="", style=""):
    paint = f"width:240px;height:90px;background:rgb{SWATCHES[name]};{style}"
    return f'<div id="{name}" class="{classes}" style="{paint}"></div>\n\n'


LAYERS = (
    f"## Layers {{#layers}}\n\n{swatch('plain')}{swatch('late', 'fragment fade-up')}"
    + swatch("placed", "absolute", "left:900px;top:400px;will-change:transform")
    + "## Overfull {#overfull}\n\n"
    + "A line of text.\n\n" * 16
    + swatch("small", style="position:relative")
    + "## Rules {#rules}\n\n"
    + (
        " ".join(rf"[$\dfrac{{a+b}}{{c}}$]{{style='position:relative;top:{i * 0.3}px'}}" for i in range(8))
        + "\n\n"
    )
    * 3
)


@pytest.fixture(scope="module", params=[drivers.firefox, drivers.webkit], ids=["firefox", "webkit"])
def engine(request):
    with request.param() as window:
        yield window


@pytest.fixture(params=[SMALL, LARGE], ids=["small", "large"])
def size(request):
    return request.param


@pytest.fixture
def window(engine, size):
    engine.resize(*size)
    return engine


@pytest.fixture(scope="module")
def layers(build_deck):
    return build_deck(LAYERS)


@pytest.fixture(scope="module")
def lecture(site):
    return site / "bayesian-inference.html"


def slide_area(size):
    """Where a 1280 by 720 slide belongs in a window: its left, its top and its scale."""
    scale = min(size[0] / 1280, size[1] / 720)
    return (size[0] - 1280 * scale) / 2, (size[1] - 720 * scale) / 2, scale


def cells(pixels, size):
    """The slide's mean colours on a coarse grid, on which each engine's letters look alike."""
    left, top, scale = slide_area(size)
    box = (left, top + 2, left + 1280 * scale, top + 706 * scale)  # without the progress bar
    return np.asarray(Image.fromarray(pixels).resize((16, 9), Image.Resampling.BOX, box), float)


def painted(pixels, colour):
    """The left, top, right and bottom of the largest patch of a colour."""
    patches, count = ndimage.label(np.abs(pixels.astype(int) - colour).max(axis=2) < 30)
    if not count:
        return None
    rows, columns = np.nonzero(patches == np.bincount(patches.ravel())[1:].argmax() + 1)
    return [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]


def in_place(window, *names):
    """Gives the screenshot, in which these swatches are where the page believes them to be."""
    pixels = window.pixels()
    found = {name: painted(pixels, SWATCHES[name]) for name in names}
    assert found == {name: pytest.approx(window.box(f"#{name}"), abs=2.5) for name in names}
    return pixels


def assert_painted_in_place(window, *names):
    return eventually(lambda: in_place(window, *names))


@pytest.fixture(scope="module")
def in_chromium(browser, lecture):
    """Each slide of the lecture at its last step."""
    with browser.new_context(viewport={"width": 1280, "height": 720}, reduced_motion="reduce") as context:
        page = context.new_page()
        page.goto(lecture.as_uri())
        settle(page)
        pictures = {}
        for slide in page.evaluate("[...document.querySelectorAll('svg.slide')].map(slide => slide.id)"):
            page.evaluate("slide => { location.hash = `#/${slide}/99` }", slide)
            page.wait_for_selector(f"{CURRENT}[id='{slide}']:not(:has([data-tables]:not([data-ready])))")
            picture = Image.open(io.BytesIO(page.screenshot(type="jpeg"))).convert("RGB")
            pictures[slide] = cells(np.asarray(picture), (1280, 720))
        return pictures


def test_lecture_looks_as_in_chromium(window, size, lecture, in_chromium, tmp_path):
    window.open(lecture)

    def looks_alike(slide):
        pixels = window.pixels()
        difference = np.abs(cells(pixels, size) - in_chromium[slide]).mean()
        if difference > 3:
            Image.fromarray(pixels).save(tmp_path / f"{slide}.png")
        assert difference <= 3, tmp_path / f"{slide}.png"

    # The small window shows every slide, and the large one every fourth.
    slides = list(in_chromium)[:: 1 if size == SMALL else 4]
    assert len(slides) >= 10
    for slide in slides:
        window.show(slide, 99)
        eventually(partial(looks_alike, slide))
        assert window.run(f"return document.querySelector('{CURRENT}').dataset.shrunk") is None, slide


def test_dragged_sliders_draw_what_python_draws(window, size, lecture):
    window.open(lecture)
    live = [figure for figure in INFERENCE.values() if figure.controls]
    # Between them, the two windows move every figure.
    for figure in live[size == LARGE :: 2]:
        name = figure.name
        window.show(window.run(f"return document.querySelector('.slide:has([data-figure={name}])').id"))
        slider = f"{CURRENT} [data-controls={name}] [type=range]"
        controls = f"[...document.querySelectorAll('{CURRENT} [data-controls={name}] :is(input, select)')]"
        stops = f"""return {controls}.map(c => c.selectedIndex
            ?? (c.type == 'range' ? Math.round((c.value - c.min) / c.step) : +c.checked))"""
        before = window.run(stops)
        left, top, right, bottom = window.box(slider)
        window.drag((left + 0.3 * (right - left), (top + bottom) / 2), (right + 30, (top + bottom) / 2))
        window.wait("(slider => +slider.value == +slider.max)(document.querySelector(arguments[0]))", slider)
        after = window.run(stops)
        assert after != before

        expected = Drawn(figure, **figure.values_at(after)).root
        drawn = etree.fromstring(
            window.run(
                "return new XMLSerializer().serializeToString(document.querySelector(arguments[0]))",
                f"{CURRENT} [data-figure={name}]",
            )
        )
        assert list(drawn.itertext()) == list(expected.itertext()), name
        assert path_numbers(drawn) == pytest.approx(path_numbers(expected), abs=0.1), name


def path_numbers(svg):
    return [float(number) for number in re.findall(r"-?[\d.]+", " ".join(svg.xpath("//@d")))]


def test_layered_html_is_painted_in_place(window, size, layers):
    window.open(layers)
    pixels = assert_painted_in_place(window, "plain", "placed")
    assert painted(pixels, SWATCHES["late"]) is None
    left, _, right, _ = painted(pixels, SWATCHES["plain"])
    edge, _, scale = slide_area(size)
    assert (left, right) == pytest.approx((edge + 64 * scale, edge + (64 + 240) * scale), abs=2)

    window.press(Keys.PAGE_DOWN)
    assert_painted_in_place(window, "plain", "placed", "late")


def test_shrunk_slide_is_painted_whole(window, size, layers):
    window.open(layers, "#/overfull")
    left, _, right, bottom = painted(assert_painted_in_place(window, "small"), SWATCHES["small"])
    _, top, scale = slide_area(size)
    factor = float(window.run(f"return document.querySelector('{CURRENT}').dataset.shrunk"))
    assert 0.4 < factor < 0.8
    assert right - left == pytest.approx(240 * factor * scale, abs=2.5)
    assert top + 600 * scale < bottom < top + 680 * scale


def test_overview_and_reading_view_are_painted_in_place(window, layers):
    window.open(layers)
    window.press("o")
    window.wait("document.querySelector('#overfull').dataset.shrunk")
    assert_painted_in_place(window, *SWATCHES)
    window.press(Keys.ESCAPE, "r")
    assert_painted_in_place(window, "plain", "late", "placed")


def test_ink_lands_under_the_pointer_and_over_the_slide(window, layers):
    window.open(layers)
    left, top, right, bottom = map(round, window.box("#placed"))
    window.press("c", Keys.DELETE)
    window.drag((left - 60, top - 40), (right - 20, bottom - 10))
    stroke = [left - 60, top - 40, right - 20, bottom - 10]

    def is_drawn():
        assert painted(window.pixels(), PEN) == pytest.approx(stroke, abs=5)

    eventually(is_drawn)
    window.press(Keys.DELETE)


def test_no_fraction_bar_is_lost_to_scaling(engine, layers):
    engine.resize(*SMALL)
    engine.open(layers, "#/rules")
    engine.settle()
    bars = engine.run(
        """return [...document.querySelectorAll('.frac-line')].map(bar => bar.getBoundingClientRect())
        .map(box => [Math.round(box.bottom), Math.round(box.left + 3)])"""
    )
    assert len(bars) == 24

    def all_show():
        darkness = 255 - engine.pixels().min(axis=2).astype(int)
        assert [(y, x) for y, x in bars if darkness[y - 2 : y + 2, x].sum() < 80] == []

    eventually(all_show)


def test_these_checks_notice_webkits_misplaced_html(layers):
    """Scaling by the viewBox instead of the wrapper brings the fault out."""
    with drivers.webkit() as window:
        window.resize(*SMALL)
        window.open(layers)
        window.run("""const slide = document.querySelector('#layers');
            slide.parentElement.style.cssText = 'transform: none; margin: 0; top: 0; left: 0';
            slide.style.cssText = 'width: 900px; height: 506px'""")
        for _ in range(10):
            with pytest.raises(AssertionError):
                in_place(window, "plain")


def test_the_narrow_reading_view_lands_reflows_and_follows_a_drag(engine, lecture):
    engine.resize(590, 900)
    engine.open(lecture, "#/conjugate")
    engine.wait(f"document.querySelector('[data-reflow] {CURRENT} [data-ready]')")

    def has_landed():
        engine.settle()
        card, form = engine.box("#conjugate"), engine.box("#conjugate form")
        assert card[1] == pytest.approx(12, abs=2)
        assert form[3] <= card[3] and card[2] <= 590

    eventually(has_landed)

    # With the slide above at the top of the screen, the address still names the figure in use.
    engine.run("scrollBy(0, -260)")
    engine.wait("location.hash == '#/beta-steps'")
    engine.settle()
    left, top, right, bottom = engine.box("#conjugate [name=n]")
    engine.drag((left + 20, (top + bottom) / 2), (right + 10, (top + bottom) / 2))
    engine.wait("location.hash == '#/conjugate?conjugate.n=400'")
    assert "of 400" in engine.run("return document.querySelector('#conjugate [data-figure]').textContent")

    def is_at_its_end():
        track = painted(engine.pixels()[round(top) - 4 : round(bottom) + 4], PEN)
        assert track and track[2] == pytest.approx(right, abs=6)

    eventually(is_at_its_end)

    left, top, right, bottom = engine.box("#conjugate output")
    engine.drag(*[(right - 5, (top + bottom) / 2)] * 2)
    engine.press("1", "0", "0", Keys.ENTER)
    engine.wait("location.hash == '#/conjugate?conjugate.n=100'")


def test_a_handle_follows_the_pointer_at_any_scale(window, site):
    window.open(site / "fitting-models.html", "#/leverage")
    window.wait(f"document.querySelector('{CURRENT} [data-ready] [data-drag]')")
    window.settle()
    left, top, right, bottom = window.box("#leverage [data-drag] > rect")
    assert right - left == pytest.approx(45, abs=2)
    x, y = (left + right) / 2, (top + bottom) / 2
    window.drag((x + 18, y + 18), (x + 218, y + 118))
    window.wait("location.hash.startsWith('#/leverage?')")
    left, top, right, bottom = window.box("#leverage .grip")
    assert [(left + right) / 2, (top + bottom) / 2] == pytest.approx([x + 200, y + 100], abs=4)
