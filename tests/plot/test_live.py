"""Every mark and kind of axis follows fine sliders without a sweep. Compiling verifies it too."""

import numpy as np
import pytest

import ldk
from ldk.live.compile.compiler import compile_figure
from ldk.live.compiled import Budget

X = np.linspace(0.1, 4, 40)
SAMPLE = np.random.default_rng(1).normal(size=200)
NAMES = ["first", r"$\beta_2$", "third"]

live = ldk.figure(
    a=ldk.slider(-3, 3, step=0.001, value=1),
    b=ldk.slider(0.01, 2, step=0.001, value=0.5),
    n=ldk.slider(1, 2000, step=1, value=10),
)


@live
def curves(a, b, n):
    chart, p = ldk.single(xlab="x", ylab="y", grid=True)
    y = np.sin(a * X) * b * n
    p.fill(X + a, y, label=f"wave {a:.2f}")
    p.path(X + a, y, lw=1 + b, dash=(4, 2 + b), label=f"wave {a:.2f}")
    p.band(X, y - b, y + b, opacity=b / 2)
    p.step(X, np.where(y > 0, y, np.nan), where="mid")
    p.legend()
    return chart


@live
def segments(a, b, n):
    chart, p = ldk.single(xdom=(-2, 2), ydom=(0, None))
    p.seg([0, 1], 0, a, [b, 1])
    p.vline(a)
    p.hline([b, 2 * b])
    p.errorbar([-1, a], b, [b + 1, n / 100])
    p.errorbar(b, a - 1, a + 1, horizontal=True)
    p.arrow(0, 0, a, b)
    p.spike([a, 0], [b, 1], color=[ldk.C.pink, ldk.C.blue])
    return chart


@live
def moving_styles(a, b, n):
    chart, p = ldk.single(xdom=(0, 4), ydom=(-3, 3))
    colour = ldk.C.green if a > b else "#abc"
    p.dot(X, a * np.sin(X), n / 200, fill=np.where(a < X, ldk.C.pink, ldk.C.orange), label="dots")
    p.bar(0, b, 0, a, fill=ldk.alpha(colour, b / 2))
    p.text(b, a, f"n = {n}", fill=colour, anchor="end" if b > 1 else "start")
    p.text([1, 2], a, ldk.fmt([a, b]), angle=10 * a)
    p.header("above" if a > 0 else "below", fill=colour)
    p.legend(corner="topleft", bg=True)
    return chart


@live
def log_axes(a, b, n):
    chart, p = ldk.single(xlog=True, ylog=True, xdom=(b, b * (1 + n / 10)))
    p.path(X, np.exp(3 * a * X))
    p.bars([1, 2], [b, n])
    return chart


@live
def tiny_and_huge_domains(a, b, n):
    chart, p = ldk.single(xdom=(0, b * 10 ** (4 * a)), ydom=(n, n + b))
    p.dot(0, n)
    return chart


@live
def tick_options(a, b, n):
    chart = ldk.chart()
    chart.panel(w=440, xdom=(a, a + b), xfmt=".0%", ydom=(0, n), yfmt=lambda v: f"{v:.1f} kg")
    chart.panel(left=440, xdom=(-3, 5), xticks=[a, a + b], ydom=(-3, 3), yticks={0: f"$\\mu_{{{n}}}$"})
    return chart


@live
def categories(a, b, n):
    chart = ldk.chart()
    chart.panel(w=440).bars(NAMES, [a, b, n / 1000])
    chart.panel(left=440).bars([a, b, n / 1000], NAMES)
    return chart


@live
def histograms(a, b, n):
    chart = ldk.chart()
    chart.panel(w=440).histogram(a + b * SAMPLE, 12)
    chart.panel(left=440, xdom=(-4, 4)).histogram(a + b * SAMPLE + n / 2000, density=True)
    return chart


@live
def heat_map(a, b, n):
    chart, p = ldk.single()
    p.heatmap(np.sin(a * X[:4] + b * X[:3, None]) * n, y=NAMES, fmt=".1f", colors="diverging", zlab="z")
    return chart


@live
def words(a, b, n):
    chart, p = ldk.single(420, 400, xlab=f"$x_{{{n}}}^{{{a:.1f}}}$ end", ylab=f"$e^{n}$")
    p.header(f"$\\hat\\mu_0 = {a:.2f}$, {ldk.fmt(a, 3)} {ldk.signed(a * b)} {ldk.smart(n**a)}\nsecond {n}")
    p.path(X, a * X, label=f"a long label of {n * n} and $\\sigma$ = {b:.2f}")
    p.path(X, b * X, label=f"cost ${n}, {a}")
    p.legend()
    return chart


@live
def pixels(a, b, n):
    chart, p = ldk.single(ydom="fixed")
    p.path(X * b, np.sin(X) * a)
    p.add(ldk.el("text", {"x": p.x(b), "y": p.y(0)}, f"{n}"), top=True)
    p.add(ldk.el("circle", cx=p.x(X * b), cy=p.area.y0, r=b))
    p.header(f"n = {n}")
    return chart


@live
def moving_lengths(a, b, n):
    chart, p = ldk.single()
    kept = np.sin(3 * X + a) > b - 1.2
    x, y = X[kept], (b * X)[kept]
    p.dot(x=x, y=y, label="by keyword")
    for where in ("pre", "mid", "post"):
        p.step(x, y, where=where)
    p.arrow(x, 0, x, y, color=np.where(X > 2, "red", "blue")[kept])
    p.text(x, y, text=ldk.fmt(X)[kept])
    p.histogram(y, [0, 1, 2, 9])
    return chart


FIGURES = [value for value in list(globals().values()) if isinstance(value, type(curves))]


@pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: figure.name)
def test_it_is_traced(figure):
    assert compile_figure(figure, Budget(calls=100))["swept"] == []
