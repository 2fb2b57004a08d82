"""Outside data that a figure only summarises stays out of the page."""

import base64
import json
import zlib

import numpy as np
import pytest

import ldk
from ldk.diagnostics import AuthorError
from ldk.live import workers
from ldk.live.compile.compiler import compile_figure
from ldk.live.compiled import Budget
from tests.live.checking import assert_matches_python, figure_from, printing

PAY = [48213.0, 91377.0, 55609.0, 123457.0, 61843.0, 39901.0, 77351.0, 68129.0, 102953.0, 44507.0]
AGE = [31, 58, 24, 47, 62, 29, 36, 51, 43, 27]
FROM_A_FILE = Budget(read_data=True)


def unpacked(table, blobs):
    """Follows the format in docs/architecture.md."""
    if isinstance(table, list):
        return table
    content = zlib.decompress(base64.b64decode(blobs[table["blob"]]))
    if "planes" not in table:
        return json.loads(content)
    planes = np.frombuffer(content, np.uint8).reshape(table["planes"] + table.get("holes", 0), -1)
    words = np.zeros((planes.shape[1], 8), np.uint8)
    words[:, : table["planes"]] = planes[: table["planes"]].T
    if "scale" not in table:
        return words.view("<f8").ravel().tolist()
    folded = words.view("<i8").ravel()
    units = (folded >> 1) ^ -(folded & 1)
    for lag in reversed(table["lags"]):
        for place in range(lag, len(units)):
            units[place] += units[place - lag]
    return (units / table["scale"]).tolist()


def holds(compiled, values):
    """Whether the page has these numbers, in any order and on any linear scale."""
    document = json.loads(compiled["document"])
    joins = unpacked(document["joins"], document["blobs"])
    tables = [unpacked(table, document["blobs"]) for table in document["tables"]]
    tables.append([item for name, setting, *_ in joins if name == "const" for item in setting])
    wanted = np.unique(values)
    for table in tables:
        numbers = np.unique([item for item in table if not isinstance(item, str)])
        if np.isin(wanted, numbers).sum() >= 3:
            return True
        for run in (numbers, -numbers[::-1]):
            if len(run) == len(wanted) and np.corrcoef(run, wanted)[0, 1] > 1 - 1e-6:
                return True
    return False


def made(folder, setup, summary, *, stops=20, parameters="", options="", drawing="pass"):
    (folder / "pay.csv").write_text(
        "age,pay\n" + "".join(f"{a},{p}\n" for a, p in zip(AGE, PAY, strict=True))
    )
    source = f"""
import dataclasses, functools, ldk, numpy as np, pandas as pd, scipy.stats
{setup}
@ldk.figure(cut=ldk.slider(40_000, 40_000 + 1000 * {stops}, step=1000), {options})
def figure(cut, {parameters}):
    chart, p = ldk.single(600, 300)
    {drawing}
    p.header(f"{{{summary}:.3f}}")
    return chart
"""
    return figure_from(source.replace("PAY", str(PAY)).replace("AGE", str(AGE)), folder)


ARRAY, FRAME = "pay = np.array(PAY)", "df = pd.read_csv('pay.csv')"
ARRIVALS = [
    ("pay", ARRAY, "np.mean(pay - cut)"),
    ("pay", ARRAY, "np.mean(pay >= cut)"),
    ("pay", ARRAY, "np.searchsorted(np.sort(pay), cut)"),
    ("pay", ARRAY, "np.max((pay / 1000 + 7) * cut)"),
    ("pay", ARRAY, "(pay * cut)[0]"),
    ("pay", ARRAY, "len(pay[pay > cut])"),
    ("pay", ARRAY, "np.sort(pay)[cut // 20_000]"),
    ("pay", "pay = PAY", "sum(x >= cut for x in pay)"),
    ("pay", "pay = tuple(PAY)", "sum(abs(x - cut) for x in pay)"),
    ("pay", "pay = set(PAY)", "sum(x >= cut for x in pay)"),
    ("pay", "pay = dict(zip('abcdefghij', PAY))", "sum(x >= cut for x in pay.values())"),
    ("staff", "staff = dict(enumerate(zip(AGE, PAY)))", "sum(x >= cut for _, x in staff.values())"),
    ("pay", "pay = pd.Series(PAY)", "np.mean(pay.to_numpy() > cut)"),
    ("rows", "rows = [{'pay': x} for x in PAY]", "np.mean(np.array([r['pay'] for r in rows]) > cut)"),
    ("table", "table = np.column_stack([AGE, PAY])", "np.mean(table[:, 1] > cut)"),
    ("df", FRAME, "np.mean(df.pay.to_numpy() > cut)"),
    ("df", FRAME, "np.mean(np.where(df.pay > cut, 1, 0))"),
    ("pay", "def make(pay): return lambda c: np.mean(pay > c)\nshare = make(np.array(PAY))", "share(cut)"),
    ("pay", "def share(c, pay=np.array(PAY)): return np.mean(pay > c)", "share(cut)"),
    ("pay", "def share(c, *, pay=np.array(PAY)): return np.mean(pay > c)", "share(cut)"),
    ("share", "share = functools.partial(lambda x, c: np.mean(x > c), np.array(PAY))", "share(cut)"),
    ("Firm.pay", "class Firm: pay = np.array(PAY)", "np.mean(Firm.pay > cut)"),
    ("firm", "class Firm: pass\nfirm = Firm(); firm.pay = np.array(PAY)", "np.mean(firm.pay > cut)"),
    ("pay", ARRAY + "\n@functools.cache\ndef ranked(): return np.sort(pay)", "np.mean(ranked() > cut)"),
    ("pay", ARRAY + "\n@ldk.table\ndef ranked(): return np.sort(pay)", "np.mean(ranked() > cut)"),
    ("pay", "import payroll", "np.mean(payroll.pay > cut)"),
    ("pay", "from payroll import share", "share(cut)"),
    ("kde", "kde = scipy.stats.gaussian_kde(PAY)", "np.mean(kde.dataset > cut)"),
    ("pay.csv", "", "np.mean(pd.read_csv('pay.csv').pay.to_numpy() > cut)"),
    ("pay.csv", "", "sum(x > cut for x in np.loadtxt('pay.csv', skiprows=1, delimiter=',')[:, 1])"),
]


@pytest.fixture(autouse=True)
def beside_the_data(tmp_path, monkeypatch):
    (tmp_path / "payroll.py").write_text(
        f"import numpy as np\npay = np.array({PAY})\ndef share(c): return np.mean(pay > c)"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("name", "setup", "summary"), ARRIVALS)
def test_a_summary_is_tabled_unless_its_data_is_published(tmp_path, name, setup, summary):
    private = assert_matches_python(made(tmp_path, setup, summary), count=3)
    assert not holds(private, PAY)
    assert private["data"] == []
    published = compile_figure(made(tmp_path, setup, summary, options=f"publish={name!r}"), FROM_A_FILE)
    assert holds(published, PAY)
    assert [(item["name"].startswith(name), item["drawn"]) for item in published["data"]] == [(True, False)]


def test_over_the_budget_data_from_a_file_is_refused_and_other_data_is_listed(tmp_path):
    figure = made(tmp_path, FRAME, "np.mean(df.pay.to_numpy() > cut)", stops=60_000)
    with pytest.raises(AuthorError, match=r"df\['pay'\] is summarised but not drawn") as caught:
        compile_figure(figure, FROM_A_FILE)
    assert 'publish=["df"]' in caught.value.message
    assert caught.value.location.line == 8
    assert compile_figure(figure)["data"] == [{"name": "df['pay']", "drawn": False}]


@pytest.mark.parametrize(
    ("setup", "drawing", "summary"),
    [
        (FRAME, "p.dot(df.age, df.pay)", "np.mean((df.pay.to_numpy() - cut * df.age.to_numpy()) ** 2)"),
        (ARRAY, "p.step(np.sort(pay), np.arange(10))", "np.mean(pay > cut)"),
        (ARRAY, "p.dot(np.log(pay), 0)", "np.mean(pay > cut)"),
        (
            "won = np.array(PAY) > 6e4",
            "p.dot(range(10), 0, color=np.where(won, 'red', 'blue'))",
            "np.sum(won * cut)",
        ),
        (
            "",
            "pay = pd.read_csv('pay.csv').pay; p.dot(pay * cut, 0, label=ldk.smart(cut)); p.legend()",
            "cut",
        ),
        (ARRAY, "p.dot(pay - cut, 0)", "np.std(pay - cut)"),
        (ARRAY, "p.dot(pay[pay > cut], 0)", "np.mean(pay > cut)"),
        (ARRAY, "p.dot(pay[:4], 0); p.dot(pay[4:], 1)", "np.mean(pay > cut)"),
        ("pay = PAY", "for x in pay: p.seg(x, 0, cut, 1)", "sum(abs(x - cut) for x in pay)"),
        ("", "df = pd.read_csv('pay.csv'); p.dot(df.age, df.pay)", "np.mean(df.pay.to_numpy() > cut)"),
    ],
)
def test_data_that_is_drawn_stays_traced(tmp_path, setup, drawing, summary):
    compiled = compile_figure(made(tmp_path, setup, summary, stops=60_000, drawing=drawing), FROM_A_FILE)
    assert {item["drawn"] for item in compiled["data"]} == {True}


@pytest.mark.parametrize(
    ("setup", "summary"),
    [
        (ARRAY, "(cut - pay.mean()) / pay.std()"),
        (
            ARRAY + "\n@ldk.table\ndef share(c): return np.mean(pay > c)",
            "cut * (share(min(cut, 99_000)) > 0.5)",
        ),
        ("grid = np.linspace(0, 1, 50)", "np.sum(np.sin(grid) * cut)"),
        (ARRAY, "np.mean(np.random.default_rng(1).normal(size=10) * cut) + pay.mean()"),
    ],
)
def test_grids_simulations_and_finished_summaries_stay_traced(tmp_path, setup, summary):
    compiled = compile_figure(made(tmp_path, setup, summary, stops=60_000), FROM_A_FILE)
    assert compiled["data"] == []
    assert not holds(compiled, PAY)


@pytest.mark.parametrize(
    ("setup", "drawing"),
    [
        (FRAME + "; pay = 0", "pay = df.pay.to_numpy(); p.dot(df.age, 0)"),
        ("", "df = pd.read_csv('pay.csv'); pay = df.pay.to_numpy(); p.dot(df.age, 0)"),
        (ARRAY, "p.histogram(pay, 4)"),
        (ARRAY, "p.histogram(pay, 10)"),
        (ARRAY, "x = np.linspace(0, 2e5, 10); p.path(x, (pay < x[:, None]).mean(1))"),
        (ARRAY, "p.dot(np.arange(10), np.arange(10)); p.vline(pay.max())"),
        (ARRAY, "x = np.linspace(0, 2e5, 30); p.path(x, np.exp(-((x[:, None] - pay) / cut) ** 2).sum(1))"),
        (ARRAY, "x = np.linspace(0, 2e5, 30); p.path(x, sum(np.exp(-((x - y) / cut) ** 2) for y in pay))"),
    ],
)
def test_drawing_another_column_or_a_summary_publishes_nothing(tmp_path, setup, drawing):
    compiled = compile_figure(made(tmp_path, setup, "np.mean(pay > cut)", drawing=drawing))
    assert compiled["swept"] == ["cut"]
    assert not holds(compiled, PAY)


def test_a_table_for_each_item_is_no_summary(tmp_path):
    figure = made(tmp_path, "import math\npay = PAY", "sum(math.exp(x / cut) for x in pay)")
    assert compile_figure(figure)["swept"] == ["cut"]


def test_data_behind_one_option_of_a_select_stays_out():
    @ldk.figure(data=ldk.select({"grid": np.arange(10.0), "pay": np.array(PAY)}), cut=ldk.slider(0, 20))
    def figure(data, cut):
        return printing(f"{np.mean(data > 5000 * cut):.2f}")

    assert not holds(assert_matches_python(figure, count=3), PAY)


def test_the_review_leaves_the_author_s_data_as_it_was():
    pay = np.array(PAY)
    first = pay
    compile_figure(ldk.figure(cut=ldk.slider(0, 20))(lambda cut: printing(f"{np.mean(pay > cut)}")))
    assert pay is first
    assert pay.tolist() == PAY


def test_publish_takes_names_and_may_still_be_a_control():
    with pytest.raises(TypeError, match="in quotes"):
        ldk.figure(publish=np.array(PAY))
    assert list(ldk.figure(publish=ldk.toggle())(lambda publish: printing("")).controls) == ["publish"]
    keys = {ldk.figure(publish=names)(lambda: printing("")).fingerprint() for names in ("pay", ())}
    assert len(keys) == 2


def test_the_progress_line_names_the_line_that_forced_the_sweep(tmp_path, monkeypatch):
    labels, real = [], workers.run_in_chunks
    monkeypatch.setattr(workers, "run_in_chunks", lambda *args: labels.append(args[2]) or real(*args))
    compile_figure(made(tmp_path, ARRAY, "np.mean(pay > cut)"))
    assert labels == ["figure: sweeping because of generated.py:8"]


def test_evenly_spaced_dates_are_not_data(tmp_path):
    source = """
import ldk, numpy as np, pandas as pd
days = pd.date_range("2024-01-01", periods=365)
@ldk.figure(day=ldk.slider(0, 364))
def figure(day):
    chart, p = ldk.single(600, 300)
    p.path(days, np.sin(np.arange(365) / 58))
    p.vline(days[day])
    p.header(f"{days[day]:%d %B}")
    return chart
"""
    compiled = compile_figure(figure_from(source, tmp_path), FROM_A_FILE)
    assert (compiled["swept"], compiled["causes"]) == ([], [])


def test_a_named_distribution_is_not_data(tmp_path):
    setup = "from scipy.stats import poisson"
    figure = made(tmp_path, setup, "poisson.pmf(np.arange(9.0) ** 2, cut / 1e4).sum()", stops=200)
    compiled = compile_figure(figure, FROM_A_FILE)
    assert (compiled["swept"], compiled["data"]) == ([], [])
