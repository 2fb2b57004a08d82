"""Compares the swap script's core with a figure's own Python, at states that the build did not check."""

import runpy

import ldk
from ldk.live.compile.compiler import compile_figure, python_tree
from ldk.live.compile.verify import Script, mismatch
from ldk.live.compiled import Budget
from ldk.live.graph.states import random_states


def state_at(figure, **values):
    indices = {name: figure.controls[name].index_of(str(value)) for name, value in values.items()}
    return tuple(indices.get(name, control.default) for name, control in figure.controls.items())


def assert_matches_python(figure, count=25, also=(), budget=None):
    compiled = compile_figure(figure, budget or Budget())
    states = [tuple(row) for row in random_states(figure.sizes, count, seed=99).tolist()]
    states += [state_at(figure, **values) for values in also]
    script = Script(compiled["document"])
    for state, drawn in zip(states, script.draw(states), strict=True):
        found = mismatch(script, state, python_tree(figure, state), drawn)
        assert found is None, f"{figure.describe(state)}: {found}"
    return compiled


def figure_from(source, folder):
    path = folder / "generated.py"
    path.write_text(source, encoding="utf-8")
    return runpy.run_path(str(path))["figure"]


def texts(tree):
    content = tree[2]
    return [content] if isinstance(content, str) else [text for child in content for text in texts(child)]


def drawn_texts(compiled, figure, **values):
    return texts(Script(compiled["document"]).draw([state_at(figure, **values)])[0])


def printing(*lines):
    """A chart that only prints, so that a test sees exactly the values that it computed."""
    chart = ldk.chart(400, 300)
    for line in lines:
        chart.add(ldk.el("text", {"x": 10, "y": 20}, line))
    return chart


def fine_sliders():
    """A billion states: far too many to sweep."""
    return {
        "a": ldk.slider(-5, 5, step=0.01, value=1.25),
        "b": ldk.slider(0.01, 10, step=0.01, value=2),
        "n": ldk.slider(1, 1000, value=30),
    }
