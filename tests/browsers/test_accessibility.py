"""axe-core on every shipped deck, and the decks as a student without scripts or on a phone gets them."""

import pytest

from ldk.execute.inputs import DECK_SUFFIXES
from tests.decks.lectures import DECKS
from tests.player.helpers import eventually, settle

AXE = DECKS.parent / "node_modules" / "axe-core" / "axe.min.js"
STEMS = sorted(deck.stem for deck in DECKS.glob("[!_]*") if deck.suffix in DECK_SUFFIXES)
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
ALL_LAID_OUT = ".slide-frame { content-visibility: visible }"

AUDIT = """async () => {
  const { violations } = await axe.run(document, { resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(node => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
}"""
# axe reads the whole document on each run, so the slides that are not on show leave it for the while.
EACH_SLIDE = f"""async () => {{
  const frames = [...document.querySelectorAll(".slide-frame")], slides = frames[0].parentElement, found = [];
  const show = frame => {{
    history.replaceState(null, "", `#/${{frame.firstElementChild.id}}/999`);
    dispatchEvent(new HashChangeEvent("hashchange", {{ newURL: location.href }}));
  }};
  frames.filter(frame => frame.querySelector("[data-tables]")).forEach(show);
  while (slides.querySelector("[data-tables]:not([data-ready])")) await new Promise(requestAnimationFrame);
  for (const frame of frames) {{
    slides.replaceChildren(frame);
    show(frame);
    if (!frame.querySelector("[aria-current]")) throw new Error("the slide is not on show");
    found.push(...await ({AUDIT})());
  }}
  return found;
}}"""


@pytest.fixture
def axe():
    if not AXE.exists():
        pytest.skip("axe-core is missing: get it with `npm ci`")
    return AXE.read_text("utf-8")


@pytest.fixture
def open_audited(site, open_page, axe):
    def open_(stem, address="", **options):
        page = open_page(site / f"{stem}.html", address, reduced_motion="reduce", **options)
        page.evaluate(axe)
        return page

    return open_


@pytest.mark.parametrize("stem", STEMS)
def test_each_slide_passes_axe(open_audited, stem):
    page = open_audited(stem)
    assert page.evaluate(AUDIT) == []
    assert page.evaluate(EACH_SLIDE) == []


@pytest.mark.parametrize("stem", STEMS)
def test_reading_view_passes_axe(open_audited, stem):
    page = open_audited(stem, "?view=reading")
    page.add_style_tag(content=ALL_LAID_OUT)
    assert page.evaluate(AUDIT) == []


def test_index_passes_axe(open_audited):
    assert open_audited("index").evaluate(AUDIT) == []


def test_axe_sees_into_the_slides(open_deck, axe):
    page = open_deck('## Sound\n\n## Faulty\n\n. . .\n\n[Faint]{style="color:#ddd"} <img src="data:,">')
    page.evaluate(axe)
    page.emulate_media(reduced_motion="reduce")
    assert {found.partition(":")[0] for found in page.evaluate(EACH_SLIDE)} == {"color-contrast", "image-alt"}


CROPPED = """[...document.querySelectorAll("svg.slide")].filter(slide => {
  const body = slide.querySelector(".slide-body"), room = slide.getBoundingClientRect();
  const blocks = [...body.children].map(block => block.getBoundingClientRect()).filter(box => box.width);
  return !blocks.length || blocks.some(box => box.bottom > room.bottom + 1 || box.right > room.right + 1);
}).map(slide => slide.id)"""


@pytest.mark.parametrize("stem", STEMS)
def test_reading_view_fits_a_phone(site, open_page, stem):
    page = open_page(site / f"{stem}.html", "?view=reading", **PHONE)
    page.add_style_tag(content=ALL_LAID_OUT)

    def fits():
        settle(page)
        assert page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [375, 375]
        assert page.evaluate(CROPPED) == []

    eventually(fits)


@pytest.mark.parametrize("stem", STEMS)
def test_every_slide_shows_whole_without_scripts(site, open_page, stem):
    page = open_page(site / f"{stem}.html", java_script_enabled=False)
    assert page.evaluate(CROPPED) == []
    hidden = "[...document.querySelectorAll('.fragment, .figure-chart > svg')]"
    assert page.evaluate(f"{hidden}.filter(e => getComputedStyle(e).visibility != 'visible').length") == 0
