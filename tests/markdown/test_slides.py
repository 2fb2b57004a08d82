import pytest

from ldk.diagnostics import Location
from ldk.markdown.maths.typesetter import Typesetter
from ldk.markdown.model import PlaceControls, PlaceFigure, SetControls
from tests.markdown.helpers import build


def ids(folder, text):
    return [slide.id for slide in build(folder, text).slides]


def test_ids_follow_pandoc(tmp_path):
    deck = "## 2. Bayes' *rule*: a [proof](x.html)\n## Maître d'hôtel\n## A\n## A\n## B {#a-1}\n## 42\n## ?"
    assert ids(tmp_path, deck) == ["bayes-rule-a-proof", "maître-dhôtel", "a", "a-2", "a-1", "42", "slide"]


def test_ids_survive_inserted_slides(tmp_path):
    slides = ["## A", "---\n\nSome words", "##\n- Other words", "## B"]
    before = ids(tmp_path, "\n\n".join(slides))
    after = ids(tmp_path, "\n\n".join([slides[0], "---\n\nNew", "## New", *slides[1:]]))
    assert [after[0], *after[3:]] == before


def test_a_repeated_id_is_made_unique(tmp_path):
    built = build(tmp_path, "## A {#x}\n## B {#x}")
    assert [slide.id for slide in built.slides] == ["x", "x-1"]
    assert built.warnings[0].startswith("deck.qmd:2:")


@pytest.mark.parametrize(
    ("style", "labels"),
    [
        ("true", ["1 / 4", "2 / 4", "3 / 4", "3 / 4", "4 / 4"]),
        ("c", ["1", "2", "3", "3", "4"]),
        ("h.v", ["1", "2.1", "2.2", "2.2", "3.1"]),
        ("false", [""] * 5),
    ],
)
def test_slide_numbers(tmp_path, style, labels):
    deck = f'---\ntitle: T\nslide-number: {style}\n---\n# S\n## A\n## B {{visibility="uncounted"}}\n# U'
    assert [slide.label for slide in build(tmp_path, deck).slides] == labels


def test_backgrounds_classes_and_footers(tmp_path):
    deck = """---
title: T
footer: "[x](a.html)"
smaller: true
title-slide-attributes: {data-background-image: a.png, data-background-size: contain}
---
## A {.center background-color="#123" footer=false}
## B {background-color="aquamarine" transition="fade-in slide-out"}
::: footer
Own
:::
"""
    title, dark, light = build(tmp_path, deck, {"a.png": ""}).slides
    assert title.background.startswith('background-image:url("embedded:a.png");background-size:contain')
    assert (dark.background, dark.dark, dark.classes) == (
        "background-color:#123",
        True,
        ["smaller", "center"],
    )
    assert (light.dark, light.transition) == (False, "fade")
    assert [title.footer, dark.footer, light.footer] == ['<a href="a.html">x</a>', "", "Own"]


def test_a_footer_alone_is_a_slide_as_in_quarto(tmp_path):
    slides = build(tmp_path, "---\nfooter: All\n---\n\n::: footer\nOwn\n:::\n\n## A\n\n---\n").slides
    assert [slide.footer for slide in slides] == ["Own", "All"]


@pytest.mark.parametrize(
    ("options", "size"),
    [("a: 1", (1280, 720)), ("aspect-ratio: 4:3", (960, 720)), ("width: 1050\nheight: 700", (1050, 700))],
)
def test_size(tmp_path, options, size):
    settings = build(tmp_path, f"---\n{options}\n---\n").deck.settings
    assert (settings.width, settings.height) == size


def test_titles_are_plain_text(tmp_path):
    deck = build(tmp_path, "---\ntitle: '*A* <b> & $\\theta$'\nauthor: [X, Y]\n---\n## `a<b`^[n]").deck
    assert (deck.title, deck.author, deck.slides[1].title) == ("A <b> & θ", "X, Y", "a<b")


def test_an_empty_deck_has_a_slide(tmp_path):
    assert build(tmp_path, "").html == '<h1 class="title">deck</h1>'


def test_shortcodes_become_requests(tmp_path):
    deck = (
        '## A\n{{< figure my figs/a.py:f n=5 prior="Very firm" >}}\n{{< controls f >}}\n{{< set f n=-1.5 >}}'
    )
    figure, controls, setting = build(tmp_path, deck).source.requests
    assert [type(figure), type(controls), type(setting)] == [PlaceFigure, PlaceControls, SetControls]
    assert (figure.target, figure.overrides) == ("my figs/a.py:f", {"n": "5", "prior": "Very firm"})
    assert (setting.values, setting.slide, setting.location.line) == ({"n": "-1.5"}, "a", 4)


def test_labels_know_only_maths(tmp_path):
    label = build(tmp_path, "\\newcommand{\\m}{\\mu}").source.label("*a* <b> $5 and $\\m$")
    assert label.startswith('*a* &lt;b&gt; $5 and <span class="katex">')
    assert "<mi>μ</mi>" in label


def test_markdown_from_a_cell(tmp_path):
    text = "## *A*\n<!-- x -->\n\n. . .\n\n- b"
    html = build(tmp_path, "").source.output(text, Location("deck.qmd", 1), str, is_html=False)
    assert html == "<h3><em>A</em></h3><ul><li>b</li></ul>"


def test_a_prose_edit_needs_no_typesetting(tmp_path):
    first = Typesetter()
    before = build(tmp_path, "\\def\\a{x}\n\nOld $\\a$", typesetter=first)
    second, third = Typesetter(first.used), Typesetter(first.used)
    after = build(tmp_path, "\\def\\a{x}\n\nNew $\\a$", typesetter=second)
    assert (first.started, second.started) == (True, False)
    assert after.slides[0].html == before.slides[0].html.replace("Old", "New")
    assert build(tmp_path, "\\def\\a{y}\n\n$\\a$", typesetter=third).html == "<p><m>y</m></p>"


def test_guessed_formulas_are_neither_reported_nor_kept(tmp_path):
    text = "$a$ <!-- $\\secret$ --> `$b$`"
    (tmp_path / "deck.qmd").write_text(text)
    with Typesetter() as typesetter:
        typesetter.prepare(tmp_path / "deck.qmd")
        assert typesetter.started
        assert build(tmp_path, text, typesetter=typesetter).errors == []
    assert list(typesetter.used) == ["Ia"]


def test_highlighted_code_is_kept_with_the_formulas(tmp_path):
    deck = "## A\n\n```python\nimport a\n```"
    built = build(tmp_path, deck, typesetter=(first := Typesetter()))
    assert build(tmp_path, deck, typesetter=(second := Typesetter(first.used))).html == built.html
    assert not second.started
    for old, new in [("python", "text"), ("import a", "a")]:
        assert (
            'class="kn"'
            not in build(tmp_path, deck.replace(old, new), typesetter=Typesetter(first.used)).html
        )
    assert 'class="kn"' in built.html
