import random
from base64 import b64decode, b64encode

from ldk.site import media

RED = b"<svg xmlns='http://www.w3.org/2000/svg' width='120' height='60'><circle r='99' fill='red'/></svg>"


def test_files_are_embedded_unchanged(course):
    video = random.Random(0).randbytes(2_000_000)
    course.write("clip.mp4", video)
    course.write("red box.svg", RED)
    page = course.show("## A\n![Red](red%20box.svg)\n\n{{< video clip.mp4 >}}\n")
    addresses = [address.split(";base64,") for address in page.xpath("//main//@src")]
    assert [(kind, b64decode(data)) for kind, data in addresses] == [
        ("data:image/svg+xml", RED),
        ("data:video/mp4", video),
    ]


def test_a_repeated_picture_is_embedded_once_and_shows_without_scripts(course, open_page):
    course.write("a.svg", RED)
    course.write("copy.svg", RED)
    course.write("back.svg", RED + b" ")
    slide = '## S {{background-image="back.svg"}}\nSee ![red]({}) here.\n\n'
    course.show(slide.format("a.svg") * 2 + slide.format("copy.svg"))
    for content in (RED, RED + b" "):
        assert course.text().count(b64encode(content).decode() + '"') == 1
    page = open_page(course.site / "deck.html", java_script_enabled=False)
    sizes = page.eval_on_selector_all(
        "main img", "all => all.map((img) => [img.offsetWidth, img.offsetHeight])"
    )
    assert sizes == [[120, 60]] * 3
    backgrounds = page.eval_on_selector_all(
        ".slide-background", "all => all.map((box) => getComputedStyle(box).backgroundImage)"
    )
    data = b64encode(RED + b" ").decode()
    assert backgrounds == [f'url("data:image/svg+xml;base64,{data}")'] * 3


def test_too_much_media_is_refused(course, monkeypatch):
    monkeypatch.setattr(media, "MOST_EMBEDDED_BYTES", 1_000_000)
    course.write("clip.mp4", bytes(1_000_001))
    course.write("deck.md", "## A\n{{< video clip.mp4 >}}\n")
    assert course.errors()[0].startswith("decks/deck.md:2: clip.mp4 takes the deck past 1 MB")


def test_a_picture_that_a_cell_saves_can_be_shown_and_is_made_again(course):
    deck = f"## A\n```{{python}}\nopen('made.svg', 'wb').write({RED!r});\n```\n\n![Red](made.svg)\n"
    for _ in range(2):
        assert course.show(deck).xpath("//main//img/@src")[0].endswith(b64encode(RED).decode())
        (course.decks / "made.svg").unlink()


def test_an_embedded_page_that_needs_other_files_gets_a_warning(course):
    course.write("app.html", '<script src="app_files/lib.js"></script>')
    course.write("deck.md", '## A\n<iframe src="app.html"></iframe>\n')
    assert "deck.md:2: warning: app.html needs app_files/lib.js" in course.build().stderr


def test_a_picture_in_the_footer_of_every_slide_is_embedded_once(course):
    course.write("a.svg", RED)
    page = course.show("---\nfooter: '![red](a.svg)'\n---\n## A\n\n## B\n")
    assert (len(page.xpath("//main//img")), course.text().count(b64encode(RED).decode())) == (2, 1)
