import pytest

from tests.course import cell

REPORT = (
    "line, = plt.plot([1, 2]); label = plt.xlabel('x')\n"
    "print(to_hex(line.get_color()), label.get_fontname(), label.get_fontsize(), sep='|')"
)


def test_a_plot_looks_like_a_chart_until_its_author_sets_a_style(course):
    cells = [
        f"import matplotlib.pyplot as plt\nfrom matplotlib.colors import to_hex\n{REPORT}",
        "print(plt.rcParams['font.size'])",
        f"plt.rcParams['figure.figsize'] = (6, 2)\n{REPORT}",
        f"with plt.style.context('ggplot'):\n    exec({REPORT!r})",
        f"plt.figure()\nplt.rcParams['font.size'] = 7\nplt.figure()\n{REPORT}",
    ]
    course.write("deck.md", "## A\n" + "".join(map(cell, cells)))
    assert course.build().stderr == ""
    assert course.printed() == [
        "#4072c2|Noto Sans|16.5",
        "10.0",
        "#4072c2|Noto Sans|8.25",
        "#e24a33|DejaVu Sans|12.0",
        "#1f77b4|DejaVu Sans|7.0",
    ]


@pytest.mark.parametrize("decorator", ["ldk.figure(a=ldk.slider(1, 3))", "ipywidgets.interact(a=(1, 3))"])
def test_a_live_figure_keeps_matplotlibs_colours(course, decorator):
    source = (
        "import ipywidgets, ldk, matplotlib.pyplot as plt\n"
        f"@{decorator}\ndef line(a):\n    plt.plot([0, a])\nline"
    )
    course.write("deck.md", "## A\n" + cell(source))
    course.build()
    assert course.page().xpath("//path[@stroke='#1f77b4']")
