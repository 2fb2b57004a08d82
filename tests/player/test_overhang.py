"""Overflow that no shrinking can cure."""

from tests.player.helpers import CURRENT

OVERHANGS = {
    "wide": '::: {style="width:104%"}\nText\n:::',
    "tall": '::: {style="height:120%"}\nText\n:::',
    "margin": '::: callout-note\n::: {style="margin-right:-60px"}\nText\n:::\n:::',
    "placed": '::: {.absolute left="60%" top="80%" width="50%" height="30%"}\nText\n:::',
}
ITEMS = "\n".join(f"- item {number}" for number in range(20))


def test_it_leaves_the_slide_readable_and_other_overflow_still_shrinks(open_deck):
    slides = OVERHANGS | {"long": ITEMS, "both": f'::: {{style="width:104%"}}\n{ITEMS}\n:::'}
    page = open_deck("\n".join(f"## Title {{#{name}}}\n\n{body}\n" for name, body in slides.items()))
    factors = {}
    for name in slides:
        page.evaluate("id => { location.hash = `#/${id}` }", name)
        factors[name] = page.wait_for_selector(f"{CURRENT}#{name}").get_attribute("data-shrunk")
    assert 0.4 < float(factors.pop("both")) == float(factors.pop("long")) < 1
    assert factors == dict.fromkeys(OVERHANGS)
