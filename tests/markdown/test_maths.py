import re

import pytest

from ldk.paths import ASSETS
from tests.markdown.helpers import build


def drawn_steps(built):
    """The text that each step of a formula reveals."""
    steps = {}
    for part in built.tree.xpath("//*[@class='katex-html']//*[@data-step]"):
        steps[part.get("data-step")] = steps.get(part.get("data-step"), "") + "".join(part.itertext())
    return steps


@pytest.mark.parametrize(
    ("formula", "steps"),
    [
        (r"$$\begin{aligned} a &= b \\[2pt] &= c \\ \end{aligned}$$", {"1": "a=b", "2": "=c"}),
        (r"\begin{align} a &= b \\ [c] \nonumber \end{align}", {"1": "a=b(1)", "2": "[c]"}),
        (r"\begin{gather*} \text{a} \\ {b \atop c} \end{gather*}", {"1": "a", "2": "cb"}),
        (
            r"$$\begin{split} \begin{matrix} a \\ b \end{matrix} \\ c \end{split}$$",
            {"1": "ab", "2": "c"},
        ),
        (r"$$a \class{fragment}{+b}$$", {"1": "+b"}),
    ],
)
def test_a_derivation_appears_row_by_row(tmp_path, formula, steps):
    built = build(tmp_path, f"::: incremental\n{formula}\n:::")
    assert drawn_steps(built) == steps
    assert built.slides[0].steps == len(steps)


def test_rows_keep_their_spacing_when_stepped(tmp_path):
    formula = r"\begin{align*} a &= b \\ &\quad + c \end{align*}"
    plain, stepped = (build(tmp_path, text).tree for text in (formula, f"::: incremental\n{formula}\n:::"))
    gaps = "//@style[starts-with(., 'margin-right')]"
    assert stepped.xpath(gaps) == plain.xpath(gaps) != []
    assert plain.xpath("//@data-step") == []


@pytest.mark.parametrize("command", ["mathbb", "mathbbm", "mathds"])
def test_the_indicator_is_double_struck(tmp_path, command):
    tree = build(tmp_path, f"$\\{command}{{1}}$").tree
    assert tree.xpath("string(//*[@class='katex-html'])") == "𝟙"
    assert tree.xpath("string(//*[local-name()='semantics']/*[1])").strip() == "𝟙"


def test_a_formula_has_mathml_and_can_link(tmp_path):
    tree = build(tmp_path, r"$\href{https://a.org/x%20y#z}{\frac12}$").tree
    assert tree.xpath("count(//*[local-name()='mfrac'])") == 1
    assert tree.xpath("//a/@href") == ["https://a.org/x%20y#z"]


def test_text_in_a_formula_stays_text(tmp_path):
    tree = build(tmp_path, r'$\text{</script> a;" mtight"}$').tree
    assert tree.xpath("string(//*[@class='katex-html'])") == '</script>\xa0a;"\xa0mtight"'


def test_no_style_rule_reads_the_classes_that_are_dropped():
    css = (ASSETS / "katex" / "katex.min.css").read_text()
    assert re.findall(r"\.m(?:ord|bin|rel|open|close|punct|inner|tight|op)\b", css) == []


@pytest.mark.parametrize(
    "tex",
    [
        r"\mbox{a} \nicefrac12 \iddots \require{cancel}\cancel{x} \bbox[yellow,5px]{x} \bm{x} \mathbb{R}",
        r"\colorbox[gray]{0.9}{a} \fcolorbox{red}{Apricot}{b} \color[cmyk]{0,1,1,0} x",
        r"\DeclarePairedDelimiter\abs{\lvert}{\rvert} \abs{x} \abs*{y} \abs[\big]{z}",
        r"\renewcommand{\arraystretch}{1.5} \begin{array}{c|c} a & b \\ \hline c & d \end{array}",
        r"\renewcommand{\arraystretch}{1.5} \begin{align} a \\ b \end{align}",
        r"\newenvironment{m}{\begin{pmatrix}}{\end{pmatrix}} \begin{m} a \end{m}",
        r"\begin{alignat}{2} a &= b &c &= d \\ \intertext{so} e &= f \end{alignat}",
        r"\begin{equation}\begin{split} a &= b \\ &= c \end{split}\label{x}\end{equation}",
        r"\boxed{\begin{align*} a &= b \end{align*}} \tag{$\star$}",
        r"\def\ab{ab} x^\ab \hat\ab θ ≤ é",
    ],
)
def test_latex_that_katex_needs_help_with(tmp_path, tex):
    built = build(tmp_path, f"$${tex}$$")
    assert built.errors == []
    assert built.tree.xpath("count(//*[@class='katex-display'])") == 1


def test_punctuation_stays_with_its_formula(tmp_path):
    tree = build(tmp_path, "($x$), the $p$-value, $y$ and $z$...").tree
    assert [wrapper[0].tail for wrapper in tree.xpath("//*[@class='unbroken']")] == ["),", "-"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"\pmatrix{a & b \cr c & d}", r"\begin{pmatrix}a & b \cr c & d\end{pmatrix}"),
        (r"\eqalign{a &= b \\ &= c}", r"\begin{aligned}a &= b \\ &= c\end{aligned}"),
        (r"\displaylines{a \\ b}", r"\begin{gathered}a \\ b\end{gathered}"),
        (r"\begin{array}[t]{@{}l|*{2}{r}@{\,}} a \end{array}", r"\begin{array}{l|rr} a \end{array}"),
        (r"\unicode{x2aeb}", r'{\char"2AEB}'),
    ],
)
def test_forms_that_mathjax_knows(tmp_path, written, meant):
    built = build(tmp_path, f"${written}$")
    assert (built.html.split(), built.errors) == (build(tmp_path, f"${meant}$").html.split(), [])
