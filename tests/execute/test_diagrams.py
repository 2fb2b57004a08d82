"""Graphviz, Mermaid, Plotly, Altair, and objects with a bundle of forms."""

from tests.course import cell

MERMAID = "```{mermaid}\n%%| fig-alt: A flow\nflowchart LR\n  %% SECRET\n  A[Größe] --> B\n```\n\n"


def labels(page):
    return [each.text_content() for each in page.xpath("//*[@class='figure-chart']//text")]


def test_graphviz_draws_labels_in_the_decks_font(course):
    course.write("g.dot", 'digraph { SECRET [label="β < 1"]; SECRET -> b }')
    hidden = "::: notes\n```{dot}\ngraph { SECRET }\n```\n:::\n"
    page = course.show(f"## A\n\n```{{dot}}\n//| file: g.dot\n//| fig-cap: Causes\n```\n\n{hidden}")
    assert labels(page) == ["β < 1", "b"] and page.xpath("//figcaption")[0].text == "Causes"
    assert not page.xpath("//text[@font-family]") and "SECRET" not in course.text()
    course.edit("g.dot", "-> b", "-> c")
    course.build()
    assert labels(course.page()) == ["β < 1", "c"]


def test_a_mistake_in_a_diagram_gives_its_line(course):
    course.write("deck.md", "## A\n\n```{dot}\n//| echo: true\ndigraph {\n a -> -> b\n}\n```\n")
    assert course.errors()[0].startswith("decks/deck.md:6: cannot draw this dot diagram: syntax error")


def test_mermaid_needs_a_browser_only_once(course, browser, monkeypatch):
    course.write("deck.md", f"## A\n\n{MERMAID}{MERMAID}")
    with monkeypatch.context() as patch:
        patch.setenv("LDK_BROWSER", "absent")
        assert "deck.md:5: warning: this diagram was not drawn" in course.build().stderr
    course.build()
    monkeypatch.setenv("LDK_BROWSER", "absent")
    course.edit("deck.md", "## A", "## B")
    course.build()
    page = course.page()
    assert list(filter(None, labels(page))) == ["Größe", "B"] * 2 and "SECRET" not in course.text()
    assert len({each.get("id") for each in page.xpath("//*[@aria-label='A flow']")}) == 2


def test_plotly_works_offline_with_one_script(open_deck):
    first = cell("""
        import plotly.graph_objects as go
        go.Figure(go.Bar(x=["a", "it's </script>"], y=[2, 3]))
    """)
    page = open_deck(f"## A\n\n{first}## B\n\n{cell('go.Figure(go.Bar(y=[1, 2, 3])).show()')}")
    page.wait_for_selector("[aria-current] .bars .point")
    assert page.locator("[aria-current] .bars .point").count() == 2
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.querySelectorAll('[aria-current] .bars .point').length === 3")
    assert page.evaluate("[...document.scripts].filter(each => each.text.length > 1e6).length") == 1


def test_altair_is_drawn_or_says_what_to_install(course):
    chart = cell("""
        import altair as alt
        alt.Chart(alt.Data(values=[{"speed": 1}, {"speed": 2}])).mark_point().encode(x="speed:Q")
    """)
    page = course.show(f"## A\n\n{chart}")
    assert "speed" in labels(page) and len(page.xpath("//*[@aria-roledescription='point']")) == 2
    course.write("deck.md", cell("import sys; sys.modules['vl_convert'] = None") + chart)
    assert "pip install vl-convert-python" in course.errors()[0]


def test_the_best_form_of_a_bundle_is_shown(course):
    code = """
        class Bundle(dict):
            def _repr_mimebundle_(self, include=None, exclude=None):
                return dict(self), {}
        display(Bundle({"text/plain": "plain", "text/markdown": "*rich*"}))
        Bundle({"text/plain": "<plain>", "application/x-unknown": 1})
    """
    page = course.show(f"## A\n\n{cell(code)}")
    assert page.xpath("//section//em")[0].text == "rich" and course.printed() == ["<plain>"]
