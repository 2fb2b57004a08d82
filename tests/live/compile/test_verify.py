"""The build's comparison of the page with Python."""

import pytest

import ldk
from ldk.live.compile.compiler import compile_figure
from ldk.live.compile.verify import Script, mismatch
from tests.live.checking import printing, texts


class Undecided:
    """A script that draws `tree` once its last bits are disturbed."""

    def __init__(self, tree):
        self.draw_disturbed = lambda state: [tree]


@pytest.mark.parametrize(
    ("wanted", "drawn", "passes"),
    [
        ("p 0.109", "p 0.021", False),
        ("p 0.109", "p 0.107", False),
        ("p 0.109", "p 0.110", True),
        ("1,000 of 38%", "999 of 37%", True),
        ("1.00e-03", "9.99e-04", True),
        ("1.0e-03", "1.0e-04", False),
        ("−0.01", "0.01", False),
        ("reject", "accept", False),
    ],
)
def test_a_boundary_excuses_only_the_last_digit(wanted, drawn, passes):
    wanted, drawn = (("text", {}, text) for text in (wanted, drawn))
    assert (mismatch(Undecided(wanted), (), wanted, drawn) is None) == passes


def test_a_last_digit_is_not_excused_away_from_a_boundary():
    wanted, drawn = (("text", {}, text) for text in ("3 items", "4 items"))
    assert mismatch(Undecided(drawn), (), wanted, drawn)


def test_a_boundary_does_not_excuse_a_moved_mark():
    wanted, drawn = (("circle", {"cx": x}, "") for x in ("100", "101"))
    assert mismatch(Undecided(wanted), (), wanted, drawn)


def test_scripts_are_independent():
    def script(factor):
        @ldk.figure(n=ldk.slider(0, 99))
        def figure(n):
            return printing(f"{factor * n}")

        return Script(compile_figure(figure)["document"])

    scripts = [script(2), script(3)]
    assert [texts(each.draw([(7,)])[0])[-1] for each in scripts] == ["14", "21"]
