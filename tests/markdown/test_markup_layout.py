"""Our shorter markup must put each glyph where KaTeX's own puts it."""

import pytest

from ldk.paths import ASSETS

FORMULAS = [
    r"\sum_{i=1}^n \frac{x_i - \mu}{\sigma^2} \sqrt[3]{\frac{a}{b}} \int_0^1 \!\! f \, dx \quad e^{-x^2}",
    r"\widehat{xy} \overbrace{a+b}^{c} \underbrace{x_j}_{\text{a $b_i$}}",
    r"\xrightarrow[a]{b} \boxed{y} \not= \vec v",
    r"\begin{array}{c|r} a_1 & \displaystyle\prod_j b \\ \hline c & \binom{n}{k} \end{array} \mathclap{a_b}",
    r"\begin{aligned} a &= \left\{ \frac{1}{2} \middle| x \right\} \\ &= \textcolor{red}{b^2} \end{aligned}",
    r"\href{https://example.org}{\frac{x_1}{y}} \operatorname*{arg\,max}_\theta \tiny a \Huge b_c",
]
SHIFTS = """(formulas) => {
  const places = (formula) => {
    const origin = formula.querySelector(".katex-base").getBoundingClientRect();
    const texts = document.createTreeWalker(formula.querySelector(".katex-html"), NodeFilter.SHOW_TEXT);
    const found = [origin.height];
    while (texts.nextNode()) {
      [...texts.currentNode.data].forEach((character, index) => {
        const range = new Range();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + 1);
        const box = range.getBoundingClientRect();
        if (character !== "\\u200b") found.push(box.x - origin.x, box.y - origin.y);
      });
    }
    return found;
  };
  const formulaElements = [...document.querySelectorAll(".slide .math-display")];
  const ours = formulaElements.map(places);
  const withoutOurs = "<style>.vlist > span::before, .vlist-r::after { content: none }</style>";
  document.head.insertAdjacentHTML("beforeend", withoutOurs);
  formulaElements.forEach((element, index) => {
    element.innerHTML = katex.renderToString(formulas[index], { displayMode: true, trust: true });
  });
  return [ours, formulaElements.map(places)];
}"""


def test_glyphs_are_where_katex_puts_them(open_deck):
    page = open_deck("## A {.smaller}\n\n" + "\n\n".join(f"$${tex}$$" for tex in FORMULAS))
    page.add_script_tag(path=ASSETS / "katex" / "katex.min.js")
    page.evaluate("document.fonts.ready")
    ours, theirs = page.evaluate(SHIFTS, FORMULAS)
    assert len(ours) == len(FORMULAS)
    for our_places, their_places in zip(ours, theirs, strict=True):
        assert max(our_places) > 50
        assert our_places == pytest.approx(their_places, abs=0.3)
