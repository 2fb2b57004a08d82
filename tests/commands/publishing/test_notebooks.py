"""Every command takes a notebook."""

import pytest
from pypdf import PdfReader

from tests.notebooks import code, jupyter, markdown

WIDGETS = """
    import math
    from ipywidgets import interact

    @interact(n=(1, 40), unit="cm")
    def digits(n, unit):
        print(len(str(math.factorial(n))), unit)
"""
CELLS = [markdown("## Digits", "slide"), code(WIDGETS), markdown("SECRET", "notes")]


@pytest.fixture
def talk(course):
    return course.write("talk.ipynb", jupyter(*CELLS))


def test_check_names_cells_and_reports_widgets_that_stay_still(course, talk):
    course.write("talk.ipynb", jupyter(*CELLS, markdown("Text\n\n[gone](#nowhere)", "slide")))
    result = course.run("check", talk)
    assert "talk.ipynb:cell 2:4: warning: the Text for unit cannot be precomputed" in result.output
    assert "talk.ipynb:cell 4:3: " in result.output and result.exit_code == 1


def test_export_has_the_default_state_and_no_notes(course, talk):
    assert course.run("export", "pdf", talk, "-o", "talk.pdf").exit_code == 0
    [page] = PdfReader(course.root / "talk.pdf").pages
    assert "19 cm" in page.extract_text() and "SECRET" not in page.extract_text()


def test_inspect_follows_a_cell_that_has_moved(course, talk):
    assert "because of decks/talk.ipynb:cell 2:6" in course.run("inspect", talk).output
    course.write("talk.ipynb", jupyter(markdown("First", "slide"), *CELLS))
    assert "because of decks/talk.ipynb:cell 3:6" in course.run("inspect", talk).output
