"""What a deck's figures take from its cells: data, and random numbers."""

import numpy as np

from tests.course import cell

PASS_RATE = """
import ldk, numpy as np
marks = np.loadtxt("marks.txt")
@ldk.figure(cut=ldk.slider(0, 100, step={step}){more})
def passing(cut):
    chart, p = ldk.single(400, 300)
    p.header(f"{{np.mean(marks >= cut):.0%}}")
    return chart
"""


def test_inspect_names_the_line_that_forced_a_sweep_even_after_it_has_moved(course):
    course.write("marks.txt", "41 87 55 62 73")
    for prose in ("", "More\n\nprose.\n\n"):
        source = "## A\n" + prose + cell(PASS_RATE.format(step=5, more=""))
        course.write("deck.md", source)
        line = next(number for number, text in enumerate(source.splitlines(), 1) if "np.mean" in text)
        report = course.run("inspect", "decks/deck.md").stdout
        assert f"deck.md:{line}: marks is summarised but not drawn" in report
        assert "outside data in the page: none" in report


def test_data_from_a_file_is_shipped_only_when_it_is_published(course):
    course.write("marks.txt", "41 87 55 62 73")
    course.write("deck.md", "## A\n" + cell(PASS_RATE.format(step=0.001, more="")))
    assert "marks is summarised but not drawn" in course.errors()[0]
    course.write("deck.md", "## A\n" + cell(PASS_RATE.format(step=0.001, more=', publish=["marks"]')))
    assert "outside data in the page: marks (whole)" in course.run("inspect", "decks/deck.md").stdout


def test_a_figure_leaves_no_trace_in_a_cell_s_generator(course, any_platform):
    figure = """
        import ldk, numpy as np
        rng = np.random.default_rng(1)
        @ldk.figure
        def sample():
            chart, p = ldk.single(400, 300)
            p.path(np.arange(20), rng.normal(size=20))
            return chart
    """
    for last in ("a = 1", "a = 2"):  # the second time, the figure comes from the cache
        course.write("deck.md", "## A\n" + cell(figure) + cell("print(rng.normal())") + cell(last))
        assert course.printed() == [str(np.random.default_rng(1).normal())]
