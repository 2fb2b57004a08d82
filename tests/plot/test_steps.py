"""Marks with `fragment=`, on a slide in the browser."""

import pytest
from playwright.sync_api import expect

from tests.player.helpers import control, press

DECK = """## Marks

[before]{.fragment}

```{python}
import ldk

@ldk.figure(a=ldk.slider(0, 1, step=0.01))
def live(a):
    chart, p = ldk.single(600, 200)
    p.dot(a, 0, id="always")
    p.dot(a, 2, id="second", fragment=2, label="late")
    p.dot(a, 1, id="first", fragment=1)
    p.legend()
    return chart
```

[between]{.fragment}

```{python}
chart, p = ldk.single(600, 120)
p.dot(0, 0, id="static", fragment=1)
chart
```

. . .

after
"""
IN_ORDER = ["text=before", "#first", "#second", "text=between", "#static", "text=after"]


@pytest.fixture(scope="module")
def built(build_deck):
    return build_deck(DECK)


def shown(page):
    return [page.locator(".slide").locator(each).first.is_visible() for each in IN_ORDER]


def test_marks_appear_in_turn_with_the_slides_other_steps(built, open_page):
    page = open_page(built)
    page.wait_for_selector("[data-ready]")
    for step, each in enumerate(IN_ORDER):
        expect(page.locator("#always")).to_be_visible()
        assert shown(page) == [index < step for index in range(len(IN_ORDER))]
        assert page.locator(".legend text").is_visible() == (step > 2)
        press(page, "Space")
        expect(page.locator(".slide").locator(each).first).to_be_visible()


def test_a_mark_still_waits_when_a_slider_moves_it(built, open_page):
    page = open_page(built, "#/marks/2")
    page.wait_for_selector("[data-ready]")
    before = page.locator("#first").get_attribute("cx")
    control(page, "a").fill("0.37")
    assert page.locator("#first").get_attribute("cx") != before
    assert page.locator("#first").is_visible() and not page.locator("#second").is_visible()


@pytest.mark.parametrize(("address", "options"), [("?print", {}), ("", {"java_script_enabled": False})])
def test_every_mark_shows_where_there_are_no_steps(built, open_page, address, options):
    page = open_page(built, address, **options)
    expect(page.locator("#second:visible, #static:visible")).to_have_count(2)
