import json
import random
import re
from pathlib import Path

from ldk.commands.build import build_unpublished
from ldk.commands.inspect import describe
from ldk.site.page import Page
from tests.course import cell, line_figure

MODULE = "import ldk\n" + line_figure("line")


def heights(page):
    return [
        re.search(r"height ([\d.]+?\.\d)", svg.text_content())[1] for svg in page.xpath("//svg[@data-figure]")
    ]


def test_placing_controls_and_steps(course):
    course.write("figures.py", MODULE)
    page = course.show(
        "## One\n{{< controls line >}}\n\n{{< figure figures.py:line >}}\n\n{{< set line slope=4 >}}\n\n"
        "## Two\n{{< figure figures.py:line slope=3 >}}\n\n{{< figure later >}}\n\n"
        + cell("import ldk\n" + line_figure("later", "slope + 7"), output="false")
        + cell("ldk.single(300, 200, xdom=(0, 1), ydom=(0, 1))[0]", fig_alt="Empty axes")
    )
    assert heights(page) == ["2.0", "6.0", "8.0"]
    first, second, third = page.xpath("//svg[@data-figure]")
    assert first.get("data-tables") == second.get("data-tables") != third.get("data-tables")
    assert len(page.xpath("//script[@type='application/json']")) == 2
    forms = page.xpath("//form[@data-controls]")
    assert [form.get("data-placement") for form in forms] == page.xpath("//svg/@data-placement")
    assert [form.getparent().get("class") for form in forms] == [
        "placed-controls",
        "figure live",
        "figure live",
    ]
    assert forms[0].find_class("katex")
    setting = {"placement": first.get("data-placement"), "inputs": {"slope": "4"}}
    assert list(map(json.loads, page.xpath("//@data-set"))) == [setting]
    assert page.xpath("//div[@class='figure static']//svg/@aria-label") == ["Empty axes"]
    assert "height 2.0" in course.page("index").find_class("thumbnail")[0].text_content()


def test_mistakes_in_shortcodes(course):
    course.write("figures.py", MODULE)
    shortcodes = [
        "figure figures.py:lines",
        "figure missing.py:line",
        "figure figures.py:ldk",
        "figure figures.py:line slope=9",
    ]
    course.write("deck.md", "## A\n" + "".join(f"{{{{< {shortcode} >}}}}\n\n" for shortcode in shortcodes))
    errors = course.errors()
    assert [error.split(" ")[0] for error in errors] == [f"decks/deck.md:{line}:" for line in (2, 4, 6, 8)]
    assert "did you mean `line`?" in errors[0]
    course.write(
        "deck.md",
        "## A\n{{< figure figures.py:line >}}\n\n{{< set line m=1 >}}\n\n## B\n{{< controls line >}}",
    )
    first, second = course.errors()
    assert first.startswith("decks/deck.md:4:") and "no control m" in first
    assert second.startswith("decks/deck.md:7: no figure `line` is on this slide")


def test_a_figure_is_drawn_with_the_variables_of_its_moment(course, any_platform, open_page):
    first = cell("import ldk\nshift = 1\n" + line_figure("line", "slope + shift"))
    assert heights(course.show("## A\n" + first + "## B\n" + cell("shift = 10\nline"))) == ["2.0", "11.0"]
    page = open_page(course.site / "deck.html", "#/a")
    figure = page.wait_for_selector("svg[data-figure][data-ready]")
    page.locator("input[name=slope]").first.fill("3")
    assert "height 4.0" in figure.text_content()


def test_only_what_changed_is_compiled_again(course, any_platform):
    course.write("shift.txt", "1")
    reading = line_figure("a", "slope + shift", before="shift = int(open('shift.txt').read())")
    course.write("figures.py", "import ldk\n" + reading + line_figure("b", "slope * 3"))
    deck = "## A\n{{< figure figures.py:a >}}\n\n## B\n{{< figure figures.py:b >}}\n"

    def compile_times():
        pages, _ = build_unpublished(course.decks)
        return {figure["name"]: figure["seconds"] for figure in pages["deck.html"].figures}

    assert heights(course.show(deck)) == ["2.0", "3.0"]
    before = compile_times()
    course.edit("figures.py", "slope * 3", "slope * 4")
    course.edit("figures.py", "import ldk\n", "import ldk\n\n# Every line has moved.\n")
    assert heights(course.show(deck)) == ["2.0", "4.0"]
    after = compile_times()
    assert after["a"] == before["a"] and after["b"] != before["b"]
    course.write("shift.txt", "5")
    assert heights(course.show(deck)) == ["6.0", "4.0"]


def test_a_static_figure_follows_the_seed_of_a_cell(course):
    figure = """
        @ldk.figure
        def draw():
            chart, p = ldk.single(400, 300, xdom=(0, 1), ydom=(0, 1))
            p.header(f"height {random.randrange(1000)}.0")
            return chart
    """
    for seed in (1, 2):
        page = course.show("## A\n" + cell(f"import ldk, random\nrandom.seed({seed})") + cell(figure))
        assert heights(page) == [f"{random.Random(seed).randrange(1000)}.0"]


def test_modules_in_two_folders_keep_their_own_neighbours(course):
    for folder, shift in [("one", 1), ("two", 2)]:
        course.write(f"{folder}/helper.py", f"shift = {shift}")
        course.write(
            f"{folder}/figures.py", "import ldk, helper\n" + line_figure("line", "slope + helper.shift")
        )
    page = course.show("## A\n{{< figure one/figures.py:line >}}\n\n{{< figure two/figures.py:line >}}\n")
    assert heights(page) == ["2.0", "3.0"]


def test_a_module_of_a_package_can_import_relatively(course):
    course.write("kit/__init__.py", "")
    course.write("kit/numbers.py", "shift = 4")
    course.write(
        "kit/figures.py", "import ldk\nfrom .numbers import shift\n" + line_figure("line", "slope + shift")
    )
    assert heights(course.show("## A\n{{< figure kit/figures.py:line >}}\n")) == ["5.0"]


def test_no_fork_while_a_cell_has_threads(course):
    pool = "import ldk\nfrom concurrent.futures import ThreadPoolExecutor\npool = ThreadPoolExecutor(1)\n"
    figure = """
        @ldk.figure
        def waiting():
            chart, p = ldk.single(400, 300, xdom=(0, 1), ydom=(0, 1))
            p.header(f"height {pool.submit(abs, -7.0).result(timeout=20)}")
            return chart
    """
    assert heights(course.show("## A\n" + cell(pool + "pool.submit(int).result();") + cell(figure))) == [
        "7.0"
    ]


def test_the_budget_comes_from_the_front_matter(course):
    course.write("figures.py", MODULE)
    course.write("deck.md", "---\nfigure-budget: {megabytes: 0.00001}\n---\n{{< figure figures.py:line >}}\n")
    assert course.errors()[0].startswith("decks/figures.py:")
    course.edit("deck.md", "0.00001", "lots")
    assert course.errors()[0].startswith("decks/deck.md:2: the budget takes positive numbers")


def test_inspect_adds_up_tables_of_one_name_and_keys():
    tables = [
        {"name": "path y", "keys": ["n"], "rows": 10, "bytes": 600},
        {"name": "gammaln", "keys": ["n", "p"], "rows": 7, "bytes": 1000},
        {"name": "path y", "keys": ["n"], "rows": 10, "bytes": 700},
    ]
    figure = {"name": "f", "document": "{}", "states": 9, "swept": [], "tables": tables, "seconds": 1}
    figure |= {"causes": [], "data": [], "plots": []}
    assert describe(Page(Path("deck.md"), figures=[figure])).splitlines()[3:] == [
        "    table              keys  rows  bytes",
        "    path y (2 tables)  n       20  1,300",
        "    gammaln            n, p     7  1,000",
    ]


def test_inspect(course):
    course.write("figures.py", MODULE)
    course.write("deck.md", "## A\n{{< figure figures.py:line >}}\n")
    result = course.run("inspect", "decks/deck.md")
    assert re.search(r"line: 5 states, [\d,]+ bytes, compiled in \d+\.\d\d s", result.stdout)
    assert re.search(r"table +keys +rows +bytes\n(?s:.*) slope +5 +\d+", result.stdout)
    assert not course.site.exists()
