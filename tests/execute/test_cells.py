import sys
from pathlib import Path

import pytest

from tests.course import cell


def test_cells_share_a_namespace_and_run_in_the_decks_folder(course):
    course.write("data.txt", "21")
    course.write("helper.py", "def double(x): return 2 * x")
    first = cell("from helper import double\nx = int(open('data.txt').read())")
    course.write("deck.md", "## A\n" + first + "## B\n" + cell("print('<b>');double(x)"))
    assert course.printed() == ["<b>", "42"]


@pytest.mark.parametrize(
    ("options", "has_source", "printed"),
    [
        ({}, False, ["3", "True"]),
        ({"echo": "true"}, True, ["3", "True"]),
        ({"echo": "true", "eval": "false"}, True, ["False"]),
        ({"echo": "true", "output": "false"}, True, ["True"]),
        ({"echo": "true", "include": "false"}, False, ["True"]),
    ],
)
def test_options(course, options, has_source, printed):
    course.write("deck.md", "## A\n" + cell("marker = 1 + 2\nmarker", **options) + cell("'marker' in dir()"))
    assert course.printed() == printed
    assert ("marker" in course.page().find(".//main").text_content().split("})();")[-1]) == has_source


def test_what_is_shown(course):
    rich = "class Rich:\n  def _repr_html_(self): return '<p class=\"rich\">rich</p>'\ndisplay(Rich())"
    page = course.show(
        "## A\n\nHalf is `{python} '<' + str(1 / 2)`.\n\n"
        + cell("1 + 1;  # silenced")
        + cell("def helper(): pass")
        + cell(r"print('10%\r100%\x1b[0m')")
        + cell("print('Some **bold** $x$')", output="asis")
        + cell("1 / 0", error="true")
        + cell(rich)
    )
    assert course.printed() == ["100%", "ZeroDivisionError: division by zero"]
    assert "Half is <0.5." in page.text_content()
    assert page.find(".//strong").text == "bold"
    assert len(page.find_class("katex")) == len(page.find_class("rich")) == 1


def test_tables_and_plots(course):
    plot = "plt.plot([1, 2], 'o'); plt.title('Rise')"
    page = course.show(
        "## A\n"
        + cell("import pandas as pd\npd.DataFrame({'<i>': [1.5, 2.5]})")
        + cell("pd.DataFrame({'n': range(1000)})")
        + cell(f"import matplotlib.pyplot as plt\n{plot}; plt.show(); print('between')\n{plot}")
        + cell("plt.hist([1, 2, 2])", fig_alt="Counts")
    )
    small, long = page.find_class("dataframe")
    assert [item.text for item in small.iter("th", "td")] == [None, "<i>", "0", "1.5", "1", "2.5"]
    assert len(long.findall(".//tr")) < 15
    assert course.printed() == ["between"]
    plots = page.xpath("//div[@class='figure-chart']/svg")
    assert [plot.get("aria-label") for plot in plots] == ["Rise", "Rise", "Counts"]
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    for plot in plots:
        references = [link[1:] for link in plot.xpath(".//@href")] + [
            clip[5:-1] for clip in plot.xpath(".//@clip-path")
        ]
        assert references and set(references) <= set(plot.xpath(".//@id"))
        assert not plot.xpath(".//style | .//metadata | .//comment()")


def test_one_run_reports_each_mistake_at_its_line_but_not_its_consequences(course):
    course.write("helper.py", "def fail():\n    raise ValueError('bad input')\n")
    course.write("_part.md", "text\n\n" + cell("x = (1,\n2 2)"))
    course.write(
        "deck.md",
        "## A\n"
        + cell("a = 1\nb = a / 0")
        + cell("print(b)")
        + cell("import helper\nhelper.fail()")
        + cell("raise SystemExit(2)")
        + "{{< include _part.md >}}\n",
    )
    assert [error.split("; ")[0].split(". ")[0] for error in course.errors()] == [
        "decks/_part.md:5: SyntaxError: invalid syntax",
        "decks/deck.md:4: ZeroDivisionError: division by zero",
        "decks/deck.md:17: SystemExit: 2",
        "decks/helper.py:2: ValueError: bad input",
    ]


def test_a_crash_is_reported_at_its_cell(course):
    course.write("deck.md", "## A\n" + cell("1") + cell("import os; os._exit(0)"))
    assert course.errors()[0].startswith("decks/deck.md:7: Python stopped abruptly")


def test_endless_printing_is_refused(course):
    course.write("deck.md", "## A\n" + cell("while True: print('x' * 1000)"))
    assert "a cell may print 5,000,000 characters" in course.errors()[0]


def test_warnings_go_to_the_terminal_and_follow_their_cell(course):
    course.write("deck.md", "## A\n" + cell("%pip install it\nimport warnings\nwarnings.warn('careful')"))
    assert "deck.md:5: warning: UserWarning: careful" in course.build().stderr
    assert "careful" not in course.text()
    assert "deck.md:3: warning: this line is for IPython" in course.build().stderr
    course.edit("deck.md", "## A\n", "## A\n\nMore prose.\n\n")
    assert "deck.md:8: warning: UserWarning: careful" in course.build().stderr


def test_output_that_needs_the_network_gets_a_warning(course):
    code = (
        "class Chart:\n  def _repr_html_(self): return '<script src=\"https://cdn.invalid/a.js\"></script>'"
    )
    course.write("deck.md", "## A\n" + cell(code + "\nChart()"))
    assert "deck.md:3: warning: the script https://cdn.invalid/a.js is remote" in course.build().stderr


def test_a_file_left_open_is_written(course):
    course.show("## A\n" + cell("log = open('log.txt', 'w')\nlog.write('all of it');"))
    assert (course.decks / "log.txt").read_text() == "all of it"


def test_output_holds_no_local_path(course):
    course.write("helper.py", "")
    code = """
        import helper, json, pathlib
        print(helper, json, pathlib.Path.home() / 'x', '/etc/hosts', '1/2')
        object()
    """
    course.write("deck.md", "## A\n" + cell(code) + cell("pathlib.Path('../a.csv').resolve()"))
    printed = "".join(course.printed())
    assert "helper.py" in printed and "/etc/hosts 1/2" in printed and "<object object>" in printed
    for private in (course.root, Path.home(), sys.base_prefix):
        assert str(private) not in printed


def test_classes_defined_in_cells_can_be_pickled_and_inspected(course):
    first = cell(
        "import dataclasses, inspect, pickle\n@dataclasses.dataclass\nclass P:\n    x: int\ndef f(): pass"
    )
    course.write(
        "deck.md", "## A\n" + first + cell("print(pickle.loads(pickle.dumps(P(1))), inspect.getsource(f))")
    )
    assert course.printed() == ["P(x=1) def f(): pass"]
