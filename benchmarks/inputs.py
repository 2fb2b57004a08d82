"""The decks that are timed."""

import re
from pathlib import Path

import numpy as np

TABLE = (
    "| Model | Estimate | Error |\n|---|--:|--:|\n| Pooled | {i}.25 | 0.4 |\n| Separate | {i}.75 | 0.9 |\n"
)
CODE = "```python\ndef step_{i}(x, rate={i}):\n    return x - rate * gradient(x)\n```\n"
MATHS_SLIDE = r"""## Result {i}

- The mean $\bar x_{{{i}}} = \frac{{1}}{{n}} \sum_{{j=1}}^{{n}} x_j$ is unbiased
- Its variance $\sigma^2 / (n + {i})$ falls with the sample
- The prior $\theta \sim N(\mu_{{{i}}}, \tau^2)$ pulls it in

$$
p(\theta \mid y_{{{i}}}) = \frac{{p(y \mid \theta)\, p(\theta)}}{{\int_0^{{{i}}} p(y \mid t)\, p(t)\, dt}}
$$
"""
FIGURE_SLIDE = '''## Figure {i}

```{{python}}
import numpy as np
import ldk

@ldk.figure({controls})
def figure_{i}({parameters}):
    """Figure {i}."""
    chart, p = ldk.single(880, 460, xlab="x", ylab="y")
    {drawing}
    return chart
```
'''


def maths_slides(count: int, first: int = 1) -> list[str]:
    """A heading, three bullets and four distinct formulas each, with a table or code on every fifth."""
    extras = {0: TABLE, 5: CODE}
    return [f"{MATHS_SLIDE}\n{extras.get(i % 10, '')}".format(i=i) for i in range(first, first + count)]


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def deck(path: Path, slides: list[str]) -> Path:
    return write(path, "---\ntitle: Benchmark\n---\n\n" + "\n".join(slides))


def marp_deck(path: Path, slides: list[str], maths: str) -> Path:
    return write(
        path, f"---\nmarp: true\nmath: {maths}\n---\n\n# Benchmark\n\n---\n\n" + "\n---\n\n".join(slides)
    )


def figure_slide(i: int, drawing: str, **controls: str) -> str:
    declared = ", ".join(f"{name}=ldk.slider({bounds})" for name, bounds in controls.items())
    return FIGURE_SLIDE.format(i=i, controls=declared, parameters=", ".join(controls), drawing=drawing)


def traced_slides(count: int) -> list[str]:
    drawing = (
        "x = np.linspace(0, {i}, 300)\n    p.path(x, np.exp(-a * x / {i}) * np.cos(b * x))\n"
        '    p.header(f"period {{2 * np.pi / b:.2f}}")'
    )
    return [
        figure_slide(i, drawing.format(i=i), a="0, 5, step=0.01", b="0.1, 9, step=0.01")
        for i in range(1, count + 1)
    ]


def sweep_slide(calls: int) -> str:
    """`range` needs real values of both sliders, so every state is called."""
    drawing = (
        "x = np.linspace(0, 1, 100)\n    p.path(x, np.log(a + b) * np.sin(b * x / 10))\n"
        '    p.header(f"{len(range(a, b))} between")'
    )
    return figure_slide(1, drawing, a=f"1, {calls // 100}", b="1, 100")


def line_slide(points: int) -> str:
    return figure_slide(
        1, f"p.path(np.arange({points}), np.random.default_rng(1).normal(size={points}).cumsum())"
    )


def scatter_slide(points: int) -> str:
    return figure_slide(1, f"p.dot(*np.random.default_rng(1).normal(size=(2, {points})), 2)")


def photograph_slides(folder: Path, count: int) -> list[str]:
    """Each is a different JPEG of 2,400 × 1,600 pixels and about 1.5 MB."""
    from matplotlib.image import imsave

    folder.mkdir(parents=True, exist_ok=True)
    grain = np.random.default_rng(1).integers(90, 170, (1600, 2400, 3), dtype=np.uint8)
    for i in range(count):
        imsave(folder / f"{i}.jpg", np.roll(grain, i, axis=1))
    return [f"## Photograph {i}\n\n![]({i}.jpg){{fig-alt='Grain'}}\n" for i in range(count)]


def lecture_for_quarto(path: Path, lecture: Path) -> Path:
    """Our lecture without its figures. Each figure's place has a slider cell, so that Quarto computes
    nothing but ships the runtime that its sliders need."""
    text = lecture.read_text(encoding="utf-8")
    cell = "```{{ojs}}\nviewof n{0} = Inputs.range([1, 200], {{step: 1}})\n```"
    text = re.sub(r"\{\{< figure .*?>\}\}", lambda match: cell.format(match.start()), text)
    text = re.sub(r"\{\{< (controls|set) .*?>\}\}", "", text)
    options = "format:\n  revealjs:\n    embed-resources: true\n"
    return write(path, text.replace("---\n", f"---\n{options}", 1))
