import re

import pytest

from ldk.markdown.html import languages
from tests.markdown.helpers import build


def loading(packages, body):
    return f"---\nheader-includes: \\usepackage{{{packages}}}\n---\n\n## S\n\n{body}\n"


def symbols(built):
    """What a reader sees of the formulas, in reading order."""
    assert built.errors == built.warnings == []
    leaves = "//*[local-name()='math']//*[not(*) and local-name()!='annotation']/text()"
    return re.sub(r"[\s\u2061\u2063\u200b]", "", "".join(built.tree.xpath(leaves)))


@pytest.mark.parametrize(
    ("packages", "tex", "shown"),
    [
        ("physics", r"\div \mathbf E = \rho, \braket{a}{b}", "∇⋅E=ρ,⟨a|b⟩"),
        ("amsmath", r"6 \div 3", "6÷3"),
        ("physics", r"\dv[2]{f}{x} \pdv{f}{x}{y} \dv{t}", "d2fdx2∂2f∂x∂yddt"),
        ("physics", r"\qty(a(b)c) \abs*{x} \comm{A}{B} \dd{x}", "(a(b)c)|x|[A,B]dx"),
        ("physics", r"\expval{H}{\psi} \mel{a}{H}{b} \braket{a} \braket{a|b}", "⟨ψ|H|ψ⟩⟨a|H|b⟩⟨a|a⟩⟨a|b⟩"),
        ("physics", r"\mqty(1 & 2 \\ 3 & 4) \pmqty{a & b} \curl\vb{B} \Tr A", "(1234)(ab)∇×BTrA"),
        ("siunitx", r"\SI{9.81}{\metre\per\second\squared}", "9.81ms−2"),
        ("siunitx", r"\num{6.02e23} \si{kg.m/s^2} \ang{12;30}", "6.02×1023kgm/s212∘30′"),
        ("siunitx", r"\qtyrange{1}{5}{\micro\gram} \num{1.5 +- 0.1}", "1μgto5μg1.5±0.1"),
        ("siunitx", r"\DeclareSIUnit\parsec{pc} \qty{3}{\kilo\parsec}", "3kpc"),
        ("siunitx,physics", r"\qty{3}{\kilo\ohm} \qty[x] \qty{y}", "3kΩ[x]{y}"),
        ("physics", r"\newcommand{\abs}[1]{A#1} \abs{x}", "Ax"),
        ("bm", r"\bm{x}", "x"),
    ],
)
def test_a_package_defines_its_commands(tmp_path, packages, tex, shown):
    assert symbols(build(tmp_path, loading(packages, f"$${tex}$$"))).replace("∣", "|") == shown


def test_chemistry_and_units_work_in_prose(tmp_path):
    built = build(tmp_path, loading("mhchem,siunitx", r"Take \SI{5}{\gram} of \ce{H2O}."))
    assert symbols(built).replace("X", "") == "5gH2O"  # mhchem hangs an index on an unseen X


def test_an_unknown_package_is_reported_at_its_line(tmp_path):
    built = build(
        tmp_path, "---\nheader-includes: |\n  \\usepackage{bm}\n  \\usepackage{tikz}\n---\n\n## S\n"
    )
    (warning,) = built.warnings
    assert warning.startswith("deck.qmd:4: the TeX package tikz is not supported")


def test_mistakes_in_formulas_give_their_fix(tmp_path):
    built = build(tmp_path, "$$\\begin{array} aa & 0 \\\\ 0 & b \\end{array}$$\n\n$\\pdv{f}{x}$")
    assert "\\begin{array}{cc}" in built.errors[0]
    assert "\\usepackage{physics}" in built.errors[1]


@pytest.mark.parametrize(
    "frame", ["---\nincremental: true\n---\n\n## S\n\n@", "## S\n\n::: incremental\n@\n:::"]
)
def test_a_formula_between_bullets_comes_with_its_bullet(tmp_path, frame):
    built = build(tmp_path, frame.replace("@", "- Mean\n\n$$m$$\n\n$$n$$\n\n- Spread\n\n$$s$$\n"))
    assert built.tree.xpath("//@data-step") == ["1", "1", "1", "2", "2"]


def test_highlights_keep_step_with_indexed_fragments(tmp_path):
    fragments = "".join(f"::: {{.fragment fragment-index={i}}}\nText\n:::\n\n" for i in (1, 2))
    built = build(tmp_path, f'## S\n\n```{{.python code-line-numbers="|1|2|3"}}\na\nb\nc\n```\n\n{fragments}')
    assert built.tree.xpath("//pre//@data-step") == ["1", "2", "3"]
    assert built.tree.xpath("//div/@data-step") == ["1", "2"]
    assert built.slides[0].steps == 3


def test_a_cell_is_a_listing(tmp_path):
    options = "#| echo: true\n#| lst-label: lst-two\n#| lst-cap: Two names\n"
    built = build(tmp_path, f"## S\n\n```{{python}}\n{options}p = 1\n```\n\nSee @lst-two.")
    assert built.warnings == []
    assert built.tree.xpath("string(//figcaption)") == "Listing\xa01: Two names"


def test_annotations_become_marks(tmp_path):
    built = build(tmp_path, "## S\n\n```python\na = 1\nb = 2 # <1>\n```\n1. Sets the base\n")
    assert built.tree.xpath("string(//pre)") == "a = 1\nb = 2"
    assert built.tree.xpath("//code/span[2]/span/@data-number") == ["1"]


def test_words_follow_the_language(tmp_path):
    head = "---\nlang: de-AT\ntitle: T\ndate: 2024-03-05\ndate-format: long\n---\n\n## S\n\n"
    text = "".join(
        build(tmp_path, head + "::: {#thm-a}\nx\n:::\n\n::: callout-note\n@thm-a\n:::").tree.itertext()
    )
    assert all(words in text for words in ("5. März 2024", "Satz 1", "Hinweis", "Satz\xa01"))


def test_every_language_has_every_word():
    assert all(languages.translate("Code", lang)[0] in "CKК" for lang in languages._WORDS)


def test_a_heading_in_brackets_links_to_it(tmp_path):
    text = "## One\n\n[The End] [see][the end] [Secret] [other]\n\n## The End\n\n## Secret {.hidden}\n"
    assert build(tmp_path, text).tree.xpath("//a/@href") == ["#/the-end", "#/the-end"]


def test_a_key_that_the_deck_uses_is_not_called_ignored(tmp_path):
    body = '{{< meta term >}} [x]{.content-visible when-meta="answers"}'
    built = build(tmp_path, f"---\nterm: Spring\nanswers: true\nter: x\n---\n\n## S\n\n{body}")
    assert built.warnings == ["deck.qmd:4: the option `ter` is not supported and is ignored"]


def test_a_deck_can_fold_all_its_code(tmp_path):
    cells = "".join(
        f"```{{python}}\n{own}x\n```\n" for own in ("", "#| code-fold: show\n", "#| code-fold: false\n")
    )
    built = build(tmp_path, f"---\necho: true\ncode-fold: true\ncode-summary: Answer\n---\n## A\n{cells}")
    folds = [(each.findtext("summary"), "open" in each.attrib) for each in built.tree.iter("details")]
    assert (folds, built.warnings) == ([("Answer", False), ("Answer", True)], [])


def test_doubled_braces_show_a_cell_as_it_is_typed(tmp_path):
    built = build(tmp_path, "## A\n\n```{{r}}\n1\n```\n\n`` `{{r}} x` ``")
    assert ["".join(each.itertext()) for each in built.tree.iter("code")] == ["```{r}\n1\n```", "`{r} x`"]
