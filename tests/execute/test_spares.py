"""Without fork, a figure may be compiled in another Python, and the page is the same."""

import pytest

from tests.course import cell, line_figure

WAIT_FOR_A_SPARE = """
    spares = next(each for each in gc.get_objects() if type(each).__name__ == "Spares")
    concurrent.futures.wait(spares._latest.values());
"""


@pytest.mark.parametrize(
    ("setting", "height", "is_handed_over"),
    [
        ("shift = 3", "slope + shift", True),
        ("helper.shift = 3", "slope + helper.shift", True),
        ("string.digits = '012'", "slope + len(string.digits)", False),
        # The first picture is the same with any seed.
        ("np.random.seed(3)", "(slope - 1) * np.random.rand()", False),
    ],
)
def test_a_spare_compiles_only_what_it_sees_as_the_cells_do(
    course, monkeypatch, setting, height, is_handed_over
):
    monkeypatch.setenv("LDK_FORK", "0")
    course.write("helper.py", "shift = 0")
    tables = []
    for cores in (1, 2):
        cells = [
            "import concurrent.futures, gc, string, helper, ldk.processes, numpy as np",
            f"ldk.processes.budget = {cores}",
            line_figure("first"),
            WAIT_FOR_A_SPARE,
            setting,
            line_figure("second", height),
            "shift = helper.shift = 9\nprint(len(spares._deliveries))",
        ]
        page = course.show("## A\n" + "".join(map(cell, cells)))
        assert page.find_class("stdout")[0].text == str(int(is_handed_over and cores == 2))
        tables.append([script.text for script in page.iterfind(".//script[@type='application/json']")])
    assert tables[0] == tables[1]
    assert len(tables[0]) >= 2
