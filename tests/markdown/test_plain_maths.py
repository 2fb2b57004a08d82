import pytest

from ldk.diagnostics import Diagnostics
from ldk.markdown.deck import parse_deck
from ldk.markdown.maths.typesetter import Typesetter
from tests.markdown.helpers import build

TITLES = {
    r"The $\chi^2$ test and $\sqrt{n}$": "The χ² test and √n",
    r"Why $\frac{1}{2}$ beats $10^{-3}$": "Why 1/2 beats 10⁻³",
    r"$\frac{a+b}{2n}$, $\frac12 x$, $2\frac12$": "(a + b)/(2n), (1/2)x, 2(1/2)",
    r"$\frac{s}{\sqrt n}$, $\sqrt{n-1}$, $\sqrt{2}x$, $\sqrt[3]{x}$": "s/√n, √(n − 1), (√2)x, ³√x",
    r"$\frac{\sigma^2}{n}$, $\frac{1}{\frac{a}{b}}$": "σ²/n, 1/(a/b)",
    "${a+b}^2$, $(a+b)^2$": "(a + b)², (a + b)²",
    r"$H_0$, $x_{ij}^2$, $e^{-x/2}$, $2^{2^n}$, $\sigma_{max}$": "H₀, xᵢⱼ², e^(−x/2), 2^(2ⁿ), σ_max",
    r"$\hat\beta$, $\bar X$, $f'(x)$, $90^\circ$": "β\u0302, X\u0304, f′(x), 90°",
    r"$\binom{n}{k}$, $\mathbb{R}^n$, $\sum_{i=1}^n x_i$": "(n choose k), ℝⁿ, ∑ᵢ₌₁ⁿ xᵢ",
    r"$\log x$, $\sin(x)$, $\sin^2 x$, $p<0.05$, $a \ne -b$": "log x, sin(x), sin² x, p < 0.05, a ≠ −b",
    r"$\begin{pmatrix}1&2\\3&4\end{pmatrix}$, $1\phantom{0}$, $N(0,1)$": "(1 2; 3 4), 1, N(0, 1)",
    r"$1{,}000$, $2^{1.5}$, ${\frac12}3$, $\color{red}{\frac12}3$": "1,000, 2^(1.5), (1/2)3, (1/2)3",
    "10^3^, H~2~O and the 2^nd^": "10³, H₂O and the 2nd",
}


@pytest.mark.parametrize(("written", "read"), TITLES.items())
def test_maths_in_a_title_reads_right_as_text(tmp_path, written, read):
    built = build(tmp_path, f"---\ntitle: |\n  {written}\n---\n## {written}")
    assert (built.slides[1].title, built.deck.title, built.errors) == (read, read, [])


def test_a_repeated_heading_and_an_images_text_keep_all_their_words(tmp_path):
    cell = "```{python}\n#| echo: true\n#| output-location: slide\nprint\n```"
    built = build(tmp_path, f"## $x^2$ and $y_1$ too\n![A $10^3$ rise](a.png)\n\n{cell}", {"a.png": ""})
    assert [slide.title for slide in built.slides] == ["x² and y₁ too"] * 2
    assert built.tree.xpath("//@alt") == ["A 10³ rise"]


def with_value(folder, formula, answer):
    """The formula as text, and the code that it ran."""
    (folder / "deck.md").write_text(f"## {formula}", encoding="utf-8")
    source = parse_deck(folder / "deck.md", diagnostics := Diagnostics(), Typesetter())
    [slide] = source.render(dict.fromkeys(source.requests, answer)).slides
    assert diagnostics.errors == []
    return slide.title, [request.source for request in source.requests]


@pytest.mark.parametrize(
    ("formula", "read"),
    [
        (r"$s/\sqrt n = `{python} se`$", "s/√n = −1.47"),
        (r"$$ \frac`{python} se`2 $$", "(−1.47)/2"),
        (r"\(x^`{python} se`\)", "x^(−1.47)"),
        (r"$\text{se `{python} se`}$", "se -1.47"),
        (r"$\newcommand{\se}{`{python} se`} \se$", "−1.47"),
        (r"\begin{align*} a &= `{python} se` \end{align*}", "a = −1.47"),
    ],
)
def test_inline_python_is_typeset_in_a_formula(tmp_path, formula, read):
    assert with_value(tmp_path, formula, "-1.47") == (read, ["se"])


@pytest.mark.parametrize("value", [r"\href{x}{y} } $ 95% a_b^c # ~ \\", "a--b é ą ș ỡ α 中", "1,000", ""])
def test_a_value_in_a_formula_stays_text(tmp_path, value):
    code = '-f("${x % 2}")'
    assert with_value(tmp_path, f"$[`{{python}} {code}`]$", f"{value}&lt;&amp;") == (f"[{value}<&]", [code])
