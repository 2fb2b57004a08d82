"""What a cached result rests on, besides the files that Python itself opens."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from ldk.commands.build import build_unpublished
from tests.course import cell


def label_figure(name, text, before="pass", live=False):
    decorator, parameter = ("(n=ldk.select([1, 2]))", "n") if live else ("", "")
    return (
        f"@ldk.figure{decorator}\ndef {name}({parameter}):\n    {before}\n"
        "    chart, p = ldk.single(400, 300, xdom=(0, 1), ydom=(0, 1))\n"
        f"    p.header('<' + str({text}) + '>')\n    return chart\n"
    )


def labels(course):
    course.build()
    return [
        svg.text_content().split("<")[1].split(">")[0] for svg in course.page().xpath("//svg[@data-figure]")
    ]


@pytest.mark.parametrize(
    ("library", "code", "content"),
    [
        ("lxml", "from lxml import etree\nprint(etree.parse('../data/' + 'p').getroot().text)", "<a>{}</a>"),
        # Showing a plot loads lxml first.
        (
            "matplotlib",
            "import matplotlib.pyplot as plt\nplt.plot([1]); plt.show()\n"
            "import lxml.etree\nprint(lxml.etree.parse('../data/p').getroot().text)",
            "<a>{}</a>",
        ),
        ("polars", "import polars\nprint(polars.read_csv('../data/p')['a'][0])", "a\n{}\n"),
        (
            "scipy",
            "import scipy.io\nprint(scipy.io.mmread('../data/p')[0, 0])",
            "%%MatrixMarket matrix array integer general\n1 1\n{}\n",
        ),
        (
            "uharfbuzz",
            "import uharfbuzz\nprint(uharfbuzz.Blob.from_file_path('../data/p').data.decode())",
            "{}",
        ),
        (
            "os",
            "import subprocess, sys\nprint(subprocess.getoutput(sys.executable + ' ../data/p'))",
            "print({})",
        ),
    ],
    ids=lambda value: value if value.isalpha() else "",
)
def test_a_file_outside_the_folder_that_compiled_code_reads(course, library, code, content):
    course.write("deck.md", "## A\n" + cell(code))
    for number in "12":
        course.write("../data/p", content.format(number))
        assert course.printed() == [number]


def test_a_figure_that_reads_a_database_outside_the_folder(course):
    query = (
        "sqlite3.connect('file:../marks.db?mode=ro', uri=True).execute('select * from marks').fetchone()[0]"
    )
    course.write("figures.py", "import ldk, sqlite3\n" + label_figure("mark", query))
    course.write("deck.md", "## A\n{{< figure figures.py:mark >}}\n")
    with closing(sqlite3.connect(course.root / "marks.db", isolation_level=None)) as database:
        database.execute("create table marks as select 1 as mark")
        assert labels(course) == ["1"]
        database.execute("update marks set mark = 2")
    assert labels(course) == ["2"]


def test_a_prose_edit_runs_no_python_with_the_usual_libraries(course, monkeypatch):
    course.write("a.csv", "x,day\n1,2020-01-01\n2,2020-01-02\n")
    code = f"""
        import ldk, matplotlib.pyplot as plt, pandas as pd, scipy.stats
        {course.counting()}
        frame = pd.read_csv('a.csv', parse_dates=['day'])
        frame.plot(x='day'); plt.show()
        scipy.stats.zscore(frame.x), display(frame.describe())
    """
    course.show("## A\n" + cell(code) + cell(label_figure("f", "n", live=True)))
    course.edit("deck.md", "## A", "## B")
    monkeypatch.setenv("UNRELATED", "1")
    course.build()
    assert course.count() == 1


@pytest.mark.parametrize(
    "reading",
    ["os.getenv('TOKEN', '')", "dict(os.environ).get('TOKEN', '')", "os.path.expandvars('$TOKEN')[6:]"],
)
def test_an_environment_variable(course, monkeypatch, reading):
    course.write("deck.md", "## A\n" + cell("import ldk, os\n" + label_figure("f", f"len({reading})")))
    assert labels(course) == ["0"]
    seen = {"0"}
    for secret in ("hunter-two", "hunter-three"):
        monkeypatch.setenv("TOKEN", secret)
        seen.update(labels(course))
    assert len(seen) == 3
    assert not any(b"hunter" in entry.read_bytes() for entry in (course.root / "build" / "cache").iterdir())


@pytest.mark.parametrize(
    ("setting", "text", "expected"),
    [
        ("os.chdir('folder{}')", "open('a.txt').read()", ["one", "two"]),
        ("np.set_printoptions(precision={})", "np.array([1 / 3])", ["[0.3]", "[0.33]"]),
        ("decimal.getcontext().prec = {}", "decimal.Decimal(1) / 3", ["0.3", "0.33"]),
        ("string.digits = '{}'", "string.digits", ["1", "2"]),
    ],
)
def test_a_setting_that_a_cell_changes_before_a_figure(course, setting, text, expected):
    course.write("folder1/a.txt", "one")
    course.write("folder2/a.txt", "two")
    for number in (1, 2):
        first = cell("import decimal, ldk, numpy as np, os, string\n" + setting.format(number))
        course.write("deck.md", "## A\n" + first + cell(label_figure("f", text)))
        assert labels(course) == [expected[number - 1]]


def test_a_module_keeps_its_other_figures_unless_a_setting_may_have_changed(course):
    start = (
        "import ldk, numpy as np\nDIGITS = 1\ndef set_up(): np.set_printoptions(precision=DIGITS)\nset_up()\n"
    )
    first = "def helper(): return 5\n" + label_figure("a", "helper()", live=True)
    course.write("figures.py", start + first + label_figure("b", "np.array([1 / 3])", live=True))
    course.write("deck.md", "## A\n{{< figure figures.py:a >}}\n\n{{< figure figures.py:b >}}\n")

    def second_figure():
        return build_unpublished(course.decks)[0]["deck.html"].figures[1]

    before = second_figure()
    course.edit("figures.py", "return 5", "return 6")
    course.edit("figures.py", "[1, 2]))\ndef a", "[1, 3]))\ndef a")
    assert second_figure() == before
    course.edit("figures.py", "DIGITS = 1", "DIGITS = 2")
    assert labels(course) == ["6", "[0.33]"]


def test_what_figures_leave_behind_is_the_same_with_fork_without_and_from_the_cache(course, monkeypatch):
    start = """
        import decimal, ldk, matplotlib.pyplot as plt, numpy as np, os, pandas as pd, types
        data, model, scale = [3, 1, 2], types.SimpleNamespace(), 1
        @ldk.table
        def scaled(n): return n * scale
    """
    settings = (
        "np.set_printoptions(precision=n); pd.options.display.precision = n; plt.rcParams['font.size'] = n; "
        "decimal.getcontext().prec = n; os.environ['LEFT'] = '1'; os.chdir(os.sep); "
        "plt.figure(); display('no')"
    )
    report = """
        scale = 10
        print(data, scaled(1), np.array([1 / 3]), pd.options.display.precision, plt.rcParams['font.size'])
        print(decimal.getcontext().prec, os.getenv('LEFT'), os.path.basename(os.getcwd()))
    """
    figures = cell(label_figure("a", "scaled(n)", settings, live=True)) + cell(
        label_figure("b", 1, "data.sort()")
    )
    course.write("deck.md", "## A\n" + cell(start) + figures + cell(report) + cell("pass"))
    expected = ["no\n", "[1, 2, 3] 10 [0.33333333] 6 10.0\n28 None decks"]
    pages = []
    for fork in "10":
        monkeypatch.setenv("LDK_FORK", fork)
        shutil.rmtree(course.root / "build", ignore_errors=True)
        assert course.printed() == expected
        pages.append(course.text())
    course.edit("deck.md", "\npass\n```", "\npass  # so the cells run again\n```")
    assert course.printed() == expected
    assert pages[0] == pages[1] == course.text()
    assert len(course.page().find_class("figure-chart")) == 2


def test_what_a_figure_put_in_a_functions_cache_does_not_last(course, any_platform):
    start = "import functools, ldk\nscale = 1\n@functools.cache\ndef scaled(n): return n * scale\n"
    course.write(
        "deck.md", "## A\n" + cell(start + label_figure("f", "scaled(n)", live=True)) + cell("scale = 7\nf")
    )
    assert labels(course) == ["1", "7"]
