"""Random programs full of jumps, growing lists and marks that come and go."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.live.checking import assert_matches_python, figure_from

CONDITIONS = [
    "s > t",
    "a * i > b",
    "(n + i) % 3 == 0",
    "s < a",
    "b + i < 4 and a > -1",
    "i == 2",
    "n < 20 * i",
    "not 0 < t < 3",
]
VALUES = ["a", "b + i", "s / 2 + 1", "t - a", "i * 0.5", "n / 40", "1.5", "xs[-1] / 2", "state['x'] - 1"]
SIMPLE = [
    "s = {v}",
    "t += {v}",
    "xs.append({v})",
    "xs.append({v})",
    "xs += [{v}, {v}]",
    "points.append(({v}, {v}))",
    "state['x'] = {v}",
    "box.x += {v}",
    "cells[i] = {v}",
    "p.dot({v}, {v}, 3)",
    "p.seg(i, {v}, i, {v})",
    "p.path([0, i], [{v}, {v}])",
    "p.text(i, {v}, f'{{s:.3f}}')",
    "p.errorbar(i, {v}, {v})",
    "t = first_over({v}, {v})",
]
JUMPS = ["break", "continue", "return s + 1.0"]
MODULE = """
import types
import numpy as np
import ldk

def first_over(start, limit):
    for k in range(4):
        start = start + 0.75
        if start > limit:
            return start
    return 0.25

@ldk.figure(a=ldk.slider(-3, 3, step=0.01), b=ldk.slider(0, 5, step=0.05), n=ldk.slider(0, 99))
def figure(a, b, n):
    chart, p = ldk.single(600, 400)
    xs, points, state, cells = [0.5], [(0.0, 1.0)], {{"x": b}}, np.zeros(4)
    box = types.SimpleNamespace(x=0.0)

    def run(s, t, xs):
        i = 1
{body}
        return s + t + i

    result = run(a, 0.5, xs)
    table = np.array(points)
    p.path(table[:, 0], table[:, 1])
    p.dot(xs, np.cumsum(xs))
    p.hline(cells)
    p.header(f"{{result:.4f}} {{len(xs)}} {{sum(xs):.4f}} {{max(xs):.4f}} {{state['x'] + box.x:.4f}}")
    return chart
"""


@st.composite
def blocks(draw, depth, in_loop):
    def pick(options):
        return draw(st.sampled_from(options))

    lines = []
    for _ in range(pick([1, 2, 3])):
        kind = pick(["simple", "if", "if", "if else", "for", "while"]) if depth else "simple"
        if kind == "simple":
            first, *parts = pick(SIMPLE).split("{v}")
            lines.append((first + "".join(f"({pick(VALUES)}){part}" for part in parts)).format())
            continue
        if kind.startswith("if"):
            heads = [f"if {pick(CONDITIONS)}:", *["else:"] * (kind == "if else")]
        elif kind == "for":
            heads = ["for i in range(4):", *["else:"] * draw(st.booleans())]
        else:
            lines.append(f"k{depth} = b")
            heads = [f"while (k{depth} < 3):"]
        for head in heads:
            inside = in_loop or head.startswith(("for", "while"))
            body = [f"k{depth} += 1.25"] * (kind == "while") + draw(blocks(depth - 1, inside))
            if kind.startswith("if") and draw(st.booleans()):
                body.append(pick(JUMPS if inside else JUMPS[-1:]))
            lines += [head, *(f"    {line}" for line in body)]
    return lines


@settings(max_examples=16, derandomize=True, deadline=None, database=None)
@given(lines=blocks(depth=3, in_loop=False))
def test_random_control_flow(lines, tmp_path_factory):
    body = "\n".join(f"        {line}" for line in lines)
    figure = figure_from(MODULE.format(body=body), tmp_path_factory.mktemp("figure"))
    assert assert_matches_python(figure, count=30)["swept"] == []
