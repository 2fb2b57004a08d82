import pytest

LECTURE = '''
---
title: Lines
---

## Steps {#steps}

Always here, with [a link](#/last).

. . .

First step

. . .

Second step, with [a late link](#/live).

::: notes
Mention the harbour.
:::

## Live {#live}

```{python}
import ldk

@ldk.figure(
    n=ldk.slider(0, 400, step=1, value=10, label="Count", play=True),
    sign=ldk.select({"Rising": 1, "Falling": -1}, value=1, label="Slope"),
    dot=ldk.toggle(value=False, label="Dot"),
)
def line(n, sign, dot):
    """A line."""
    chart, p = ldk.single(880, 520, xdom=(0, 1), ydom=(-400, 400))
    p.seg(0, 0, 1, sign * n)
    if dot:
        p.dot(0.5, 0, 5)
    p.header(f"ends at {sign * n:+d};")
    return chart
```

## Scripted {#scripted}

{{< figure line >}}

{{< set line n=50 >}}

{{< set line n=400 dot=true >}}

## Café society {#last}

A zebra crosses, and $x^2$ follows.
'''


@pytest.fixture(scope="session")
def lecture(build_deck):
    """Five slides: title-slide, steps (2 steps), live, scripted (2 steps) and last."""
    return build_deck(LECTURE, notes=True)
