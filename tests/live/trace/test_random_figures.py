"""Random programs: the script must draw what Python draws."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.live.checking import assert_matches_python, figure_from

LEAVES = {"s": ["a", "b", "n", "s", "t", "2", "0.75"], "v": ["X", "v"], "c": ["a > 0", "on"]}
SPECS = [":.2f", ":+.1f", ":.1%", ":.2e", ":g", ":,.0f"]
SCALARS = [
    "({s} + {s})",
    "({s} - {s})",
    "({s} * {s})",
    "({s} / (1 + abs({s})))",
    "({s} % 3)",
    "({s} // 2)",
    "min({s}, {s})",
    "max({s}, {s}, 0)",
    "round({s}, 1)",
    "np.floor({s})",
    "np.sqrt(abs({s}))",
    "({s} if {c} else {s})",
    "np.clip({s}, -2, 2)",
    "{v}.sum()",
    "np.max({v})",
    "{v}[n % 9]",
    "np.argmax({v})",
    "np.interp({s}, X, {v})",
    "helper({s}, {s})",
]
VECTORS = [
    "({v} * {s})",
    "({v} + {v})",
    "np.where({v} > {s}, {v}, {s})",
    "np.linspace({s}, {s}, 9)",
    "np.cumsum({v})",
    "np.sort({v})",
    "np.maximum({v}, {s})",
    "{v}[::-1]",
    "np.concatenate([[{s}], np.diff({v})])",
    "np.round({v}, 2)",
    "(W @ {v})",
]
CONDITIONS = [
    "{s} > {s}",
    "({c} and {c})",
    "({c} or not {c})",
    "-1 < {s} <= 2",
    "n % 2 == 0",
    "({v} > 1).any()",
]
STATEMENTS = [
    "s = {s}",
    "t += {s}",
    "v = 1.0 * {v}",
    "v[v > {s}] = {s}",
    "v[2:5] += {s}",
    "v[n % 9] = {s}",
    "if {c}:\n        s = {s}\n    elif {c}:\n        t, s = s, {s}\n    else:\n        v[0] = {s}",
    "for i in range(3):\n        t = t / 2 + i if {c} else {s}",
    "if {c}:\n        p.dot({s}, {s}, 4, fill='red' if {c} else 'blue')",
    "p.path(X, np.exp(-{v} ** 2) + np.log({v}))",
    "p.text({s}, {s}, f'{{{s}{f}}} and {{{s}{f}}}')",
]
MODULE = """
import numpy as np
import ldk

X = np.linspace(-2, 2, 9)
W = np.eye(9)[::-1] / 2

def helper(x, y):
    if x > y:
        return x - y
    return y / 4

@ldk.figure(
    publish="W",
    a=ldk.slider(-3, 3, step=0.01), b=ldk.slider(0, 5, step=0.05), n=ldk.slider(0, 99), on=ldk.toggle()
)
def figure(a, b, n, on):
    chart, p = ldk.single(600, 400, xdom=(-5, 5), ydom=(-5, 5))
    s, t, v = a, 1 + on, X * b
    {body}
    p.fill(X, v)
    p.header(f"{{s:.3f}} {{t:g}}")
    return chart
"""


def fill(draw, template, depth):
    def part(match):
        kind = match[1]
        if kind == "f":
            return draw(st.sampled_from(SPECS))
        branches = {"s": SCALARS, "v": VECTORS, "c": CONDITIONS}[kind] if depth else []
        return fill(draw, draw(st.sampled_from(LEAVES[kind] + branches)), depth - 1)

    return re.sub(r"\{([svcf])\}", part, template)


@st.composite
def statements(draw):
    return fill(draw, draw(st.sampled_from(STATEMENTS)), 2).replace("{{", "{").replace("}}", "}")


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(lines=st.lists(statements(), min_size=4, max_size=8))
def test_random_figure(lines, tmp_path_factory):
    figure = figure_from(MODULE.format(body="\n    ".join(lines)), tmp_path_factory.mktemp("figure"))
    assert assert_matches_python(figure, count=40)["swept"] == ["on"]
