import json

import pytest

from ldk.markdown.maths.typesetter import Typesetter
from tests.markdown.helpers import build

BIB = r"""% A comment, with an @sign{
@string{j = "Journal of " # "Tests"}
@article{a, author = {M{\"u}ller, J\'{e}r\^ome and van Berg, A.}, journal = j, year = 2020,
  title = {On {Bayes}, $\alpha$ and <b> \& more}, volume = 3, pages = {1--20}, doi = {10.1/a\_b}}
@Article{b, Author = "M{\"u}ller, J\'{e}r\^ome and van Berg, A.", Title = {Second}, Year = {2020},}
@online{R:core, author = {{Core Team}}, title = {Site}, date = {2019-03-01}}
@book{unused, title = {Never cited}}
"""
NUMERIC = """<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
<citation><sort><key variable="citation-number"/></sort>
<layout vertical-align="sup" delimiter=","><text variable="citation-number"/></layout></citation>
<bibliography><layout><text variable="citation-number" suffix="."/>
<text variable="title"/></layout></bibliography>
</style>"""


def cite(folder, text, options="", files=None, **more):
    return build(
        folder, f"---\nbibliography: r.bib\n{options}\n---\n{text}", {"r.bib": BIB, **(files or {})}, **more
    )


def texts(built, name):
    return ["".join(element.itertext()) for element in built.tree.xpath(f"//*[@class='{name}']")]


def test_forms_of_citation(tmp_path):
    built = cite(tmp_path, "[@a; @R:core] [see @b, pp. 33-35] [-@a] @R:core [p. 33] and @a.")
    assert texts(built, "citation") == [
        "(Müller and van Berg 2020a; Core Team 2019)",
        "(see Müller and van Berg 2020b, pp. 33-35)",
        "(2020a)",
        "Core Team (2019, p. 33)",
        "Müller and van Berg (2020a)",
    ]
    assert built.errors + built.warnings == []


def test_entries_are_sorted_and_stay_text(tmp_path):
    built = cite(tmp_path, "[@a; @R:core]")
    assert built.html.split("§")[1] == (
        '<h2>References</h2><div class="references"><div class="csl-entry">Core Team. 2019. “Site.”</div>'
        '<div class="csl-entry">Müller, Jérôme, and A. van Berg. 2020. “On Bayes, <m>\\alpha</m> '
        "and &lt;b&gt; "
        "&amp; more.” <i>Journal of Tests</i> 3: 1–20. "
        '<a href="https://doi.org/10.1/a_b" target="_blank">https://doi.org/10.1/a_b</a>.</div></div>'
    )


def test_a_numbered_style(tmp_path):
    built = cite(tmp_path, "[@b] [@R:core; @b] @R:core", "csl: n.csl", {"n.csl": NUMERIC})
    assert texts(built, "citation") == ["1", "1,2", "Core Team2"]
    assert texts(built, "csl-entry") == ["1. Second", "2. Site"]
    assert built.tree.xpath("count(//sup)") == 3


def test_a_long_list_runs_over_slides_where_it_is_placed(tmp_path):
    bib = "".join(
        f"@book{{k{n}, author={{A{n:02}, B}}, title={{{'Long ' * 25}}}, year=2000}}" for n in range(40)
    )
    built = cite(tmp_path, "## Reading\n::: {#refs}\n:::\n## End", "nocite: '@*'", {"r.bib": bib})
    counts = [len(slide.xpath(".//*[@class='csl-entry']")) for slide in built.tree]
    assert (sum(counts), counts[-1]) == (40, 0)
    assert max(counts) <= 7
    assert {slide.title for slide in built.slides[:-1]} == {"Reading"}
    assert len({slide.id for slide in built.slides}) == len(counts)


@pytest.mark.parametrize(
    ("options", "refs"), [("suppress-bibliography: true", ""), ("", '::: {#refs style="display:none"}\n:::')]
)
def test_the_list_can_be_left_out(tmp_path, options, refs):
    built = cite(tmp_path, f"## A\n@a\n\n{refs}", options)
    assert (len(built.slides), len(texts(built, "citation")), texts(built, "csl-entry")) == (1, 1, [])


def test_what_only_notes_cite_is_not_published(tmp_path):
    assert cite(tmp_path, "## A\n::: notes\n@a\n:::").html == "<h2>A</h2>"


def test_csl_json(tmp_path):
    item = {"id": "x", "type": "book", "author": [{"family": "F"}], "issued": {"date-parts": [[2001]]}}
    built = build(tmp_path, "---\nbibliography: r.json\n---\n[@x]", {"r.json": json.dumps([item])})
    assert texts(built, "citation") == ["(F 2001)"]


def test_mistakes_have_their_lines(tmp_path):
    assert (
        cite(tmp_path, "a\n[@a; @typo]")
        .warnings[0]
        .startswith("deck.qmd:6: the bibliography has no entry typo")
    )
    assert cite(tmp_path, "@a", files={"r.bib": "\n@book{a, title={open"}).errors[0].startswith("r.bib:2:")
    assert cite(tmp_path, "@a", "csl: n.csl", {"n.csl": "<style"}).errors[0].startswith("deck.qmd:3:")
    assert build(tmp_path, "---\nbibliography: no.bib\n---\n").errors[0].startswith("deck.qmd:2:")


def test_formatting_is_remembered_until_an_entry_changes(tmp_path):
    cite(tmp_path, "@b", typesetter=(first := Typesetter()))
    cite(tmp_path, "See @b", typesetter=(second := Typesetter(first.used)))
    changed = cite(
        tmp_path, "@b", files={"r.bib": BIB.replace("{2020}", "{2021}")}, typesetter=Typesetter(first.used)
    )
    assert not second.started
    assert texts(changed, "citation") == ["Müller and van Berg (2021)"]


def entry(folder, fields, attributes="", variable="page"):
    style = NUMERIC.replace('version="1.0"', f'version="1.0" {attributes}')
    files = {"r.bib": f"@book{{k, {fields}}}", "n.csl": style.replace('"title"', f'"{variable}"')}
    return texts(cite(folder, "@k", "csl: n.csl", files), "csl-entry")[0].removeprefix("1. ")


PAGES = "1-26 12-129 42-45 100-104 101-108 321-8 321-328 498-532 1087-1089 1496-1504 11564-11615 S1-S12"


@pytest.mark.parametrize(
    ("shortening", "ends"),
    [
        ("expanded", "26 129 45 104 108 328 328 532 1089 1504 11615 S12"),
        ("minimal", "26 129 5 4 8 8 8 532 9 504 615 S12"),
        ("minimal-two", "26 129 45 04 08 28 28 532 89 504 615 S12"),
        ("chicago", "26 129 45 104 8 28 28 532 89 1504 615 S12"),
        ("chicago-16", "26 129 45 104 8 28 28 532 89 504 615 S12"),
    ],
)
def test_page_ranges_are_shortened_as_csl_says(tmp_path, shortening, ends):
    printed = entry(tmp_path, f"pages={{{PAGES.replace(' ', ', ')}}}", f'page-range-format="{shortening}"')
    expected = [
        f"{pages.split('-')[0]}–{end}" for pages, end in zip(PAGES.split(), ends.split(), strict=True)
    ]
    assert printed.split(", ") == expected


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (
            r"Gu\dh{}mundsson, {\TH}\'or, \dj{} \k{a} \'{\i} {\c c}a Stra\ss e",
            "Guðmundsson, Þór, đ ą í ça Straße",
        ),
        (r"\texttt{lme4} \textsf{in} \proglang{R} {\em and} \mbox{\LaTeX}", "lme4 in R and LaTeX"),
        (r"95% of A & B #1, 5\% \& \$5 a\_b", "95% of A & B #1, 5% & $5 a_b"),
        (r"``a'' -- \href{x}{b} \url{a.org/~b} \textless{}c", "“a” – b a.org/~b <c"),
    ],
)
def test_latex_in_a_field_loses_nothing(tmp_path, latex, text):
    assert entry(tmp_path, f"title={{{latex}}}", variable="title") == text


def test_latex_in_names(tmp_path):
    bib = r"@book{k, author={\TH{}\'or Gu\dh{}mundsson and {\O}. de~la Pe\~na and {A \& B, Inc}}, year=2000}"
    [listed] = texts(cite(tmp_path, "@k", files={"r.bib": bib}), "csl-entry")
    assert listed.startswith("Guðmundsson, Þór, Ø. de la Peña, and A & B, Inc.")


def test_a_dependent_style_uses_its_parent_or_names_it(tmp_path):
    link = '<link href="http://www.zotero.org/styles/numbered" rel="independent-parent"/>'
    files = {"styles/j.csl": f'<style xmlns="http://purl.org/net/xbiblio/csl"><info>{link}</info></style>'}
    [error] = cite(tmp_path, "@b", "csl: styles/j.csl", files).errors
    assert error.startswith("deck.qmd:3: j.csl is a dependent style") and error.endswith("as numbered.csl")
    built = cite(tmp_path, "@b", "csl: styles/j.csl", {"styles/numbered.csl": NUMERIC})
    assert texts(built, "csl-entry") == ["1. Second"]
