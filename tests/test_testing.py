import sys

import pytest

import ldk
from ldk.testing import assert_golden, figures_in

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><g><path d="M1,2L3,4" opacity="0.5" fill="#111"/></g>{}</svg>'
DRAWING = SVG.format("<text><tspan>a</tspan><tspan>1.00</tspan></text>")


@ldk.figure(n=ldk.slider(1, 5, step=1, value=2))
def counter(n):
    chart, p = ldk.single()
    p.header(f"n is {n}")
    return chart


@pytest.fixture
def approve(monkeypatch):
    monkeypatch.delenv("LDK_UPDATE_GOLDEN", raising=False)

    def approve(*arguments, **state):
        with monkeypatch.context() as patch:
            patch.setenv("LDK_UPDATE_GOLDEN", "1")
            assert_golden(*arguments, **state)

    return approve


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def test_a_missing_file_fails_until_approved(tmp_path, approve):
    with pytest.raises(AssertionError, match="does not exist"):
        assert_golden(DRAWING, tmp_path / "a.svg")
    assert names(tmp_path) == ["a-changed.svg"]
    approve(DRAWING, tmp_path / "a.svg")
    assert_golden(DRAWING, tmp_path / "a")
    assert names(tmp_path) == ["a.svg"]


def test_elements_get_a_line_each_but_text_is_left_whole(tmp_path, approve):
    approve(
        SVG.format("<text><tspan/></text><foreignObject><p><b>a</b><i>b</i></p></foreignObject>"),
        tmp_path / "a",
    )
    lines = (tmp_path / "a.svg").read_text().splitlines()
    assert lines[2].startswith("    <path")
    assert {"  <text><tspan/></text>", "    <p><b>a</b><i>b</i></p>"} <= set(lines)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("M1,2", "M1.02,2"), ("L3,4", "M3,4"), ("L3,4", "L3,4L5,6"), ("0.5", "0.501"), ("#111", "#112"),
        ("1.00", "1.01"), ("</g>", "<rect/></g>"), ("<path", "<line"), (' fill="#111"', ""),
        ("</tspan><tspan>", "</tspan> <tspan>"),
    ],
)  # fmt: skip
def test_a_change_fails_and_leaves_both_versions(tmp_path, approve, old, new):
    approve(DRAWING, tmp_path / "a.svg")
    approved = (tmp_path / "a.svg").read_text()
    with pytest.raises(AssertionError, match=r"a\.svg:\d+: "):
        assert_golden(DRAWING.replace(old, new), tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_text() == approved != (tmp_path / "a-changed.svg").read_text()


def test_last_digits_and_line_endings_do_not_count(tmp_path, approve):
    file = tmp_path / "a.svg"
    approve(DRAWING, file)
    file.write_bytes(approved := file.read_bytes().replace(b"\n", b"\r\n"))
    nearly = DRAWING.replace("M1,2", "M0.99,2.01").replace("0.5", "0.5001")
    assert_golden(nearly, file)
    approve(nearly, file)
    assert file.read_bytes() == approved


def test_a_damaged_file_fails_and_can_be_replaced(tmp_path, approve):
    (tmp_path / "a.svg").write_text("<<<<<<< HEAD")
    with pytest.raises(AssertionError, match="not valid SVG"):
        assert_golden(DRAWING, tmp_path / "a.svg")
    approve(DRAWING, tmp_path / "a.svg")
    assert_golden(DRAWING, tmp_path / "a.svg")


def test_a_figure_is_named_after_its_state_beside_the_calling_file(tmp_path, monkeypatch):
    monkeypatch.setenv("LDK_UPDATE_GOLDEN", "1")
    test = compile("check(counter); check(counter, n=4)", tmp_path / "test_course.py", "exec")
    exec(test, {"check": assert_golden, "counter": counter})
    assert names(tmp_path / "golden") == ["counter,n=4.svg", "counter.svg"]
    assert "n is 4" in (tmp_path / "golden" / "counter,n=4.svg").read_text()


def test_a_chart_needs_a_path_and_has_no_state():
    with pytest.raises(TypeError, match="path"):
        assert_golden(counter())
    with pytest.raises(TypeError, match="controls"):
        assert_golden(counter(), "a.svg", n=1)


def test_figures_in_a_module():
    assert figures_in(sys.modules[__name__]) == [counter]


def test_figures_in_decks_whose_helpers_share_a_name(tmp_path):
    cell = "import ldk, helper\n@ldk.figure\ndef wide():\n    return ldk.chart(helper.WIDTH, 10)"
    main = sys.modules["__main__"]
    for width in (100, 200):
        (folder := tmp_path / str(width)).mkdir()
        (folder / "helper.py").write_text(f"WIDTH = {width}")
        (folder / "deck.md").write_text(f"## Slide\n\n```{{python}}\n{cell}\n```\n")
        [figure] = figures_in(folder / "deck.md")
        assert (figure.name, figure().w) == ("wide", width)
    assert sys.modules["__main__"] is main
