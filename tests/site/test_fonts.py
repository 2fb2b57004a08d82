import re
from base64 import b64decode

import pytest
import uharfbuzz as hb

from ldk.site.fonts import font_css


def coverage(css):
    faces = re.findall(
        r'font-family:"([^"]+)";font-weight:400;font-style:normal;src:url\([^,]+,([^)]+)\)', css
    )
    return {family: set(map(chr, hb.Face(b64decode(data)).unicodes)) for family, data in faces}


def test_subsets_cover_text_entities_styles_and_figures_and_no_more():
    covered = coverage(
        font_css("<p>ж&eacute;&#955;</p>", css='p::before{content:"\\00b6"}', characters="μ₀★")
    )
    assert set("жЖéλ¶μ₀A9") <= covered["Noto Sans"]
    assert "щ" not in covered["Noto Sans"]
    assert covered["Noto Sans Math"] == {"★"}
    assert "JetBrains Mono" not in covered
    assert "ж" in coverage(font_css("<code>ж</code>"))["JetBrains Mono"]


def test_a_page_without_maths_has_no_katex():
    assert "KaTeX" not in font_css("<p>mathbb</p>")


@pytest.mark.parametrize(
    "formulas",
    [
        [r"x + 1"],
        [
            r"\mathbf{A} \mathit{A} \mathbb{A} \mathcal{A} \mathfrak{A} \mathscr{A} \mathtt{A} \mathsf{A}",
            *(rf"\{size}(" for size in ("big", "Big", "bigg", "Bigg")),
            r"\boldsymbol{\beta} \textbf{\textit{a}} \textsf{\textbf{b}} \textsf{\textit{c}} \sum",
            r"\leqslant 1",
        ],
    ],
)
def test_the_katex_faces_embedded_are_those_that_the_browser_uses(open_deck, formulas):
    page = open_deck("## A\n" + " ".join(f"${formula}$" for formula in formulas))
    embedded = page.evaluate(
        """async () => {
          await document.fonts.ready;
          return [...document.fonts].filter((face) => face.family.includes("KaTeX"))
            .map((face) => [face.family, face.weight, face.style, face.status].join());
        }"""
    )
    wanted = page.evaluate(
        """() => [...document.querySelectorAll(".katex-html *")]
          .filter((node) => [...node.childNodes].some((text) => text.data?.replace("\\u200b", "").trim()))
          .map((node) => getComputedStyle(node))
          .map((style) => [style.fontFamily.split(",")[0], style.fontWeight, style.fontStyle, "loaded"])
          .map(String)"""
    )
    assert set(embedded) == set(wanted)
