"""Chromium draws each SVG before and after, to show that only what is unseen has gone."""

from base64 import b64encode

import pytest

from ldk.site.scrub.svg import scrub_svg

SECRET = '<text y="20">PRIVATE</text><rect width="30" height="30" fill="red"/>'
SHOWN = '<rect x="30" width="30" height="30" fill="green"/>'
HIDDEN = {
    "inkscape": f'<g id="PRIVATE" style="opacity:1; display: none">{SECRET}</g>',
    "attribute": f'<g display="none"><g display="inline">{SECRET}</g></g>',
    "illustrator": (
        "<style>.st0,.st2{fill:#fff;display:none;}.st1{display:inline}</style>"
        f'<g class="st0"><g class="st1">{SECRET}</g></g>'
    ),
    "picture": '<image style="display:none" href="data:,PRIVATE"/>',
    "words": '<text y="50">one <tspan display="none">PRIVATE</tspan> two</text>',
    "clone": f'<g display="none"><g id="a">{SECRET}</g><use href="#a"/></g>',
    "lends a shape": f'<g display="none">{SECRET}<g><circle id="é" r="9"/></g></g><use href="#%C3%A9"/>',
    "lends a style": f'<g display="none">{SECRET}<style>circle{{fill:blue}}</style></g><circle r="20"/>',
    "counted": f'<style>:nth-child(3){{fill:blue}}</style><g display="none">{SECRET}</g><circle r="20"/>',
}
MAY_SHOW = {
    "style over attribute": f'<g display="none" style="display:inline">{SECRET}</g>',
    "later class": f'<style>.a{{display:none}}.b{{display:inline}}</style><g class="b a">{SECRET}</g>',
    "selector": f'<style>svg g{{display:inline}}</style><g display="none">{SECRET}</g>',
    "important": f'<style>g{{display:inline!important}}</style><g style="display:none">{SECRET}</g>',
    "media": f'<style>@media print{{.a{{display:none}}}}</style><g class="a">{SECRET}</g>',
    "print only": f'<style media="print">.a{{display:none}}</style><g class="a">{SECRET}</g>',
    "commented out": f'<g style="/* display:none; */">{SECRET}</g>',
    "animated": f'<g display="none"><set attributeName="display" to="inline" begin="99s"/>{SECRET}</g>',
    "scripted": f'<script>0</script><g display="none">{SECRET}</g>',
    "switched": f'<switch><g systemLanguage="tlh" display="none">{SECRET}</g><circle r="20"/></switch>',
}


@pytest.mark.parametrize("name", HIDDEN | MAY_SHOW)
def test_a_hidden_layer_goes_and_the_picture_stays(browser, name):
    body = (HIDDEN | MAY_SHOW)[name] + SHOWN
    original = f'<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60">{body}</svg>'.encode()
    published, _ = scrub_svg(original)
    assert (b"PRIVATE" in published) == (name in MAY_SHOW)
    with browser.new_page(viewport={"width": 110, "height": 80}) as page:
        pictures = []
        for drawing in (original, published):
            page.set_content(f'<img src="data:image/svg+xml;base64,{b64encode(drawing).decode()}">')
            page.evaluate("document.images[0].decode()")
            pictures.append(page.screenshot())
    assert pictures[0] == pictures[1]
