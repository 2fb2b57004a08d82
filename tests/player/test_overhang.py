"""Overflow that no shrinking can cure."""

from tests.player.helpers import CURRENT, png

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


WIDE_FIGURE = '''
import ldk

@ldk.figure(n=ldk.slider(4, 400, value=25))
def se(n):
    """x"""
    chart, p = ldk.single(1000, 140, xdom=(0, 1), ydom=(0, 1), axes=False)
    p.text(0, 0.4, f"n = {n}", size=30)
    return chart
'''
LAST_LINES = {
    "fraction": r"One line: $\displaystyle\frac{s}{\sqrt n}$.",
    "smashed": r"One line: $\smash{\dfrac{1}{\dfrac{s}{n}}}$.",
    "large": '[Large]{style="font-size:120px;line-height:0.8"}',
    "lowered": '[Low]{style="position:relative;top:30px"}',
}


def test_what_hangs_from_the_line_below_a_stretched_part_shrinks_nothing(open_deck):
    stretched = {"figure": "{{< figure se.py:se >}}", "picture": "![](dot.png){.r-stretch}"}
    slides = {
        f"{part}-{name}": f"{above}\n\n{line}"
        for part, above in stretched.items()
        for name, line in LAST_LINES.items()
    }
    slides["overfull"] = f"{stretched['figure']}\n\n{ITEMS}\n\n{LAST_LINES['fraction']}"
    page = open_deck(
        "\n".join(f"## Title {{#{name}}}\n\n{body}\n" for name, body in slides.items()),
        files={"se.py": WIDE_FIGURE, "dot.png": png(40, 30)},
    )
    for name in slides:
        page.evaluate("id => { location.hash = `#/${id}` }", name)
        shrunk = page.wait_for_selector(f"{CURRENT}#{name}").get_attribute("data-shrunk")
        assert bool(shrunk) == (name == "overfull"), name
    last = page.locator(f"{CURRENT} .slide-body > p").last.bounding_box()
    assert 640 < last["y"] + last["height"] < 672
