import re

import numpy as np
import pytest
from lxml import etree
from pypdf import PdfReader
from scipy import ndimage

from ldk.site.fonts import font_css
from tests.commands.publishing.helpers import pixels_of, png, run_program, succeed
from tests.course import cell

FIGURE = '''
import ldk

@ldk.figure(
    n=ldk.slider(0, 400, step=1, value=10, label="Count"),
    sign=ldk.select({"Rising": 1, "Falling": -1}, value=1, label="Slope"),
    dot=ldk.toggle(value=False, label="Dot"),
)
def line(n, sign, dot):
    """A line."""
    chart, p = ldk.single(880, 520, xdom=(0, 1), ydom=(-400, 400), xlab=r"$\\hat\\beta_1$", ylab="x̄ ★ Ж")
    p.seg(0, 0, 1, sign * n, stroke=ldk.alpha(ldk.C.pink, 0.5), label="a < b & c")
    p.header(f"ends at {sign * n:+d};")
    chart.add(ldk.el("text", text="centred", x=400, y=200, dominant_baseline="middle", fill="blue"))
    p.legend()
    return chart
'''
DECK = f"""---
title: Lines & <curves>
author: Statistics 101
css: own.css
include-after-body:
  text: <p>After the slides</p>
---

# Part with a title so long that it has to be broken over lines

## Steps {{#steps}}

Always here, with [a slide](#live), [a deck](other.md#only), [a file](data.csv) and [the web](https://example.org/a).

. . .

Then $\\frac{{\\alpha}}{{2}} \\in \\mathbb{{R}}$ and `code`. <!-- PRIVATE comment -->

::: notes
PRIVATE note
:::

## PRIVATE slide {{visibility="hidden"}}

## Live {{#live}}

{cell("# PRIVATE source" + FIGURE)}
{{{{< set line n=50 sign=Falling >}}}}

## Overfull {{#overfull}}

{"".join(f"- Point number {i}{chr(10)}" for i in range(24))}
## Pictures {{#pictures background-image="back.png"}}

![Red](red.png){{width=200}} <span v-on:click="x" onclick="x()">]]> &nbsp; text</span><br>

## Again {{#again background-image="back.png"}}

![Red](red.png){{width=200}}

<style>h2 > em {{ color: teal }}</style>

## A *plot* {{#plot}}

{cell("import matplotlib.pyplot as plt" + chr(10) + "plt.plot([1, 3, 2]);", fig_alt="A peak")}
"""
IDS = ["steps", "live", "overfull", "pictures", "again", "plot"]
PAGES = 2 + len(IDS)


OTHER = """---
aspect-ratio: "4:3"
pdf-separate-fragments: true
---

## Only

<details><summary>Answer</summary>Unfolded</details>

. . .

::: {style="height:50px;overflow-y:auto"}
First

Second

Scrolled
:::
"""


@pytest.fixture(scope="module")
def out(shared):
    shared.write("deck.md", DECK)
    shared.write("other.md", OTHER)
    shared.write("data.csv", "a,b\n")
    shared.write("unfinished.md", "---\ndraft: true\n---\n\n## PRIVATE draft\n")
    shared.write("own.css", ".reveal .slides h2 { color: #a00 } @page { size: A4; margin: 2cm }")
    shared.write("red.png", png("red"))
    shared.write("back.png", png("#cfc"))
    succeed(shared, "export", "pdf")
    succeed(shared, "export", "pdf", "decks/deck.md", "--steps", "-o", "build/export/made/steps.pdf")
    succeed(shared, "export", "svg")
    succeed(shared, "build", "decks/deck.md")
    return shared.root / "build" / "export"


def page_texts(pdf):
    return [" ".join(page.split()) for page in run_program("pdftotext", pdf, "-").decode().split("\f")[:-1]]


def bookmarks(reader, items=None):
    return [
        bookmarks(reader, item)
        if isinstance(item, list)
        else (item.title, reader.get_destination_page_number(item))
        for item in items or reader.outline
    ]


def test_each_published_deck_is_exported(out):
    assert sorted(path.name for path in out.iterdir()) == ["deck", "deck.pdf", "made", "other", "other.pdf"]


def test_pdf_has_a_page_a_slide_with_all_its_text(out):
    texts = page_texts(out / "deck.pdf")
    assert len(texts) == PAGES
    assert texts[0].startswith("Lines & <curves>")
    assert "Always here" in texts[2] and "Then" in texts[2]
    assert all(f"Point number {i}" in texts[4] for i in range(24))


def test_pdf_pages_have_the_slides_shape(out):
    assert {tuple(page.mediabox) for page in PdfReader(out / "deck.pdf").pages} == {(0, 0, 960, 540)}
    shapes = [page.mediabox.width / page.mediabox.height for page in PdfReader(out / "other.pdf").pages]
    assert shapes == pytest.approx([4 / 3] * 2, abs=0.01)


def test_what_scrolls_or_is_folded_is_printed_whole(out):
    assert "Unfolded First Second Scrolled" in page_texts(out / "other.pdf")[1]


def test_figure_is_a_vector_captioned_with_its_values(out):
    text = page_texts(out / "deck.pdf")[3]
    assert all(words in text for words in ("ends at +10;", "Count: 10", "Slope: Rising", "Dot: off")), text
    assert "Reset" not in text
    assert not PdfReader(out / "deck.pdf").pages[3].images


def test_pdf_has_a_page_a_step_on_request(out):
    texts = page_texts(out / "made" / "steps.pdf")
    assert len(texts) == PAGES + 2
    assert ["Then" in text for text in texts[2:4]] == [False, True]
    assert "ends at +10;" in texts[4] and "Count: 10" in texts[4]
    assert all(words in texts[5] for words in ("ends at -50;", "Count: 50", "Slope: Falling")), texts[5]


def test_each_slide_has_one_bookmark_under_its_section(out):
    assert bookmarks(PdfReader(out / "made" / "steps.pdf")) == [
        ("Lines & <curves>", 0),
        ("Part with a title so long that it has to be broken over lines", 1),
        [("Steps", 2), ("Live", 4), ("Overfull", 6), ("Pictures", 7), ("Again", 8), ("A plot", 9)],
    ]


def test_pdf_links_lead_to_pages_and_neighbours(out):
    reader = PdfReader(out / "deck.pdf")
    links = [link.get_object() for link in reader.pages[2].annotations]
    assert [reader.get_page_number(link["/Dest"][0].get_object()) for link in links if "/Dest" in link] == [3]
    addresses = {link["/A"]["/URI"] for link in links if "/A" in link}
    assert addresses == {"other.pdf", "data.csv", "https://example.org/a"}
    assert (reader.metadata.title, reader.metadata.author) == ("Lines & <curves>", "Statistics 101")


def test_nothing_private_is_exported(shared, out):
    for file in (path for path in out.rglob("*") if path.is_file()):
        text = file.read_bytes().decode("latin-1")
        text += " ".join(page_texts(file)) if file.suffix == ".pdf" else ""
        text = re.sub(r"base64,[\w+/=]+", "", text)
        assert not re.findall(rf"PRIVATE|file:|data-line=|{re.escape(str(shared.root))}", text), file


def test_slides_are_numbered_files_of_xml_without_scripts(out):
    files = sorted((out / "deck").glob("*.svg"))
    assert [file.stem for file in files[2:]] == [f"0{number}-{id}" for number, id in enumerate(IDS, 3)]
    for file in files:
        assert not etree.parse(file).xpath("//*[local-name() = 'script'] | //@onclick")
    assert 'href="04-live.svg"' in files[2].read_text("utf-8")
    assert "data:image/png" not in files[2].read_text("utf-8")


def differing_share(one, other):
    """Of the inked pixels, those with nothing like them within a pixel in the other picture."""
    window = (3, 3, 1)
    lost = (one < ndimage.minimum_filter(other, window) - 90) | (
        one > ndimage.maximum_filter(other, window) + 90
    )
    return lost.any(axis=2).sum() / (one.min(axis=2) < 160).sum()


@pytest.mark.parametrize("id", ["title-slide", "steps", "overfull", "pictures", "again", "plot"])
def test_svg_slide_looks_as_in_the_deck(shared, out, open_page, id):
    deck = open_page(shared.site / "deck.html", f"#/{id}/9", reduced_motion="reduce")
    deck.add_style_tag(content=".player { display: none }")
    deck.evaluate("Promise.all([...document.fonts].map(face => face.load()))")
    [file] = (out / "deck").glob(f"*-{id}.svg")
    expected, alone = pixels_of(deck.screenshot()), pixels_of(open_page(file).screenshot())
    assert differing_share(expected, alone) < 0.01
    assert np.abs(expected - alone).mean() < 1


def test_rsvg_draws_a_figure_as_the_browser_draws_its_chart(out, open_page, tmp_path, monkeypatch):
    exec(FIGURE, names := {})
    chart = names["line"]().to_svg()
    page = tmp_path / "chart.html"
    page.write_text(f"<meta charset=utf-8><style>{font_css(chart)}body{{margin:0}}</style>{chart}", "utf-8")
    expected = pixels_of(open_page(page, viewport={"width": 880, "height": 520}).screenshot())

    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    file = out / "deck" / "figures" / "line.svg"
    drawn = pixels_of(run_program("rsvg-convert", "-b", "white", file))
    assert differing_share(expected, drawn) < 0.005
    assert differing_share(drawn, expected) < 0.005
    assert "ends at +10;" in file.read_text("utf-8")
    assert "foreignObject" not in file.read_text("utf-8")


def test_matplotlib_plot_is_a_figure_too(out):
    drawn = pixels_of(run_program("rsvg-convert", "-b", "white", out / "deck" / "figures" / "plot.svg"))
    assert (np.abs(drawn - (0x40, 0x72, 0xC2)).max(axis=2) < 20).sum() > 300
