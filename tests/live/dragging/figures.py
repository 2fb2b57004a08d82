"""Figures with handles. What is dragged is red, so that tests can find it without the handle's help."""

import numpy as np
from scipy import optimize

import ldk
from ldk import stats

SQUARE = {"xdom": (-2, 2), "ydom": (-2, 2), "aspect": "equal"}


def coordinate(value, **options):
    return ldk.slider(-2, 2, step=0.05, value=value, **options)


@ldk.figure(x=coordinate(-1, label=r"Across $x_0$"), y=coordinate(0.5, label="Up", shown=False))
def free(x, y):
    chart, p = ldk.single(880, 500, xdom=(-2, 2), ydom=(-2, 2))
    p.dot(x, y, 8, fill="red", drag=["x", "y"])
    return {"chart": chart, "sum": f"{x + y:.2f}"}


@ldk.figure(t=ldk.slider(0, 20, step=0.05, value=1))
def wave(t):
    chart, p = ldk.single(880, 500, xdom=(0, 20), ydom=(-1.2, 1.2))
    p.path(grid := np.linspace(0, 20, 200), np.sin(grid))
    p.dot(t, np.sin(t), 8, fill="red", drag="t")
    return chart


@ldk.figure(degrees=ldk.slider(0, 359, value=30))
def angle(degrees):
    chart, p = ldk.single(880, 500, **SQUARE)
    x, y = 1.5 * np.cos(np.radians(degrees)), 1.5 * np.sin(np.radians(degrees))
    p.arrow(0, 0, x, y, drag="degrees")
    p.dot(x, y, 1, fill="red")
    return chart


@ldk.figure(t=ldk.slider(0, 6.28, step=0.01, value=2.6))
def eight(t):
    chart, p = ldk.single(880, 500, **SQUARE)
    p.dot(1.8 * np.sin(t), 1.5 * np.sin(2 * t), 8, fill="red", drag="t")
    return chart


@ldk.figure(a=ldk.slider(1.5, 20, step=0.1, value=4), b=ldk.slider(1.5, 20, step=0.1, value=6))
def peak(a, b):
    chart, p = ldk.single(880, 500, xdom=(0, 1), ydom=(0, 8))
    p.path(grid := np.linspace(0, 1, 200), stats.dbeta(grid, a, b))
    mode = (a - 1) / (a + b - 2)
    p.dot(mode, stats.dbeta(mode, a, b), 8, fill="red", drag=["a", "b"])
    return chart


@ldk.figure(rate=ldk.slider(0.001, 1000, log=True, value=1), level=ldk.slider(1, 100, value=10))
def logs(rate, level):
    chart, p = ldk.single(880, 500, xlog=True, ylog=True, xdom=(0.001, 1000), ydom=(1, 100))
    p.vline(rate, drag="rate")
    p.hline(level, drag="level")
    p.dot(rate, level, 1, fill="red")
    return chart


@ldk.figure(c=ldk.slider(1, 60, value=20))
def swept(c):
    root = optimize.brentq(lambda x: x**3 + x - c, 0, 5)
    chart, p = ldk.single(880, 500, xdom=(0, 4), ydom=(0, 60))
    for level in range(0, c, 25):
        p.hline(level)
    p.dot(root, c, 8, fill="red", drag="c")
    return chart


@ldk.figure(**{f"y{i}": ldk.slider(0, 10, step=0.1, value=i, shown=False) for i in range(10)})
def regression(**heights):
    x, y = np.arange(10), np.array(list(heights.values()))
    slope, intercept = np.polyfit(x, y, 1)
    chart, p = ldk.single(880, 500, xdom=(-1, 10), ydom=(0, 10))
    p.path(x, intercept + slope * x)
    p.dot(x, y, 8, fill="red", drag=list(heights))
    p.header(f"slope {slope:.3f}")
    return chart


@ldk.figure(x=coordinate(0), y=coordinate(0))
def label(x, y):
    chart, p = ldk.single(880, 500, xdom=(-2, 2), ydom=(-2, 2))
    p.text(x, y, "take me", dx=20, dy=-30, drag=["x", "y"])
    p.dot(x, y, 1, fill="red")
    return chart


@ldk.figure(x=ldk.slider(-3, 9, value=1, shown=False))
def vanishing(x):
    chart, p = ldk.single(880, 500, xdom=(0, 9), ydom=(0, 3))
    p.dot(x, np.sqrt(x), 8, fill="red", drag="x")
    p.hline(x / 3, drag="x", fragment=1)
    return chart


def fitted(top):
    chart, p = ldk.single(880, 500)
    p.path([0, 2], [0, 10])
    p.dot(1, top, 8, fill="red", drag="top")
    return chart


@ldk.figure(top=ldk.slider(0, 100, value=40))
def fitted_traced(top):
    return fitted(top)


@ldk.figure(top=ldk.slider(0, 100, value=40))
def fitted_swept(top):
    return fitted(len(list(range(top))))


@ldk.figure(top=ldk.slider(0, 100, value=40), second=ldk.toggle())
def following(top, second):
    """Its domain follows the slider, and its second chart has a handle only when switched on."""
    charts = {}
    for name, height in {"first": top, "second": 100 - top}.items():
        charts[name], p = ldk.single(440, 500, xdom=(0, 2), ydom=(height - 50, height + 50))
        p.dot(1, height, 8, fill="red", drag="top" if name == "first" or second else None)
    return charts
