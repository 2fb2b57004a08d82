"""Live figures of the marks that compute their own shapes. Each has a golden, and is compiled."""

import datetime

import matplotlib
import numpy as np
import pandas as pd

import ldk

RANDOM = np.random.default_rng(3)
CLOUD = RANDOM.normal(size=(2, 1200))
SPECIES = np.array(["gentoo", "adelie", "chinstrap"])[np.arange(90) % 3]
SAMPLE = RANDOM.standard_t(4, size=90)
G, H = np.linspace(-3, 3, 40), np.linspace(-2, 2, 30)

live = ldk.figure(a=ldk.slider(-2, 2, step=0.001, value=1), b=ldk.slider(0.2, 2, step=0.001, value=0.8))


def hills(a, b, x=G, y=H):
    x, y = np.meshgrid(x, y)
    return np.exp(-((x - a) ** 2 + y**2) / b) - 0.6 * np.exp(-((x + 1) ** 2 + (y - 0.5) ** 2))


@live
def polygons(a, b):
    chart, p = ldk.single(aspect="equal", xlab="$x$", ylab="$y$", grid=True)
    x, y = np.array([0, 1, 1, 0]), np.array([0, 0, 1, 1])
    p.polygon(x, y, label="square")
    p.polygon(x + a * y, b * y + 0.3 * x, label="its image", fragment=1)
    p.legend()
    return chart


@live
def contour_lines(a, b):
    chart = ldk.chart()
    left, right = chart.grid(1, 2, sharey=True)
    left.contour(hills(a, b), G, H)
    right.contour(G**2 + 3 * H[:, None] ** 2, G, H, levels=[0.5, 1, 2, 4, 8 + b], colors="viridis", fmt=".1f")
    return chart


@live
def contour_bands(a, b):
    chart = ldk.chart(880, 400)
    left, right = chart.grid(1, 2)
    left.contour(hills(a, b), G, H, filled=True, colors="diverging")
    holed = np.where(np.hypot(G, H[:, None] + 1) < 0.6, np.nan, hills(a, b))
    right.contour(holed, *np.meshgrid(G, H), levels=[-0.4, -0.1, 0.1, 0.3, 0.7], filled=True, zlab="height")
    return chart


@live
def fixed_contours_on_moving_axes(a, b):
    chart, p = ldk.single(xdom=(-3, 1 + b))
    p.contour(hills(1, 1), G, H, labels=False, color=ldk.C.grey, label="loss")
    p.dot(a, 3 * b)
    p.legend()
    return chart


@live
def vector_fields(a, b):
    chart = ldk.chart(880, 440)
    left, right = chart.grid(1, 2)
    x, y = np.meshgrid(np.linspace(-3, 3, 13), np.linspace(-2, 2, 11))
    u, v = y, -a * np.sin(x) - b * y
    left.quiver(x, y, u, v)
    right.quiver(x[0], y[:, 0], u, v, scale=0.2, by=np.hypot(u, v), zlab="speed")
    return chart


@live
def boxes(a, b):
    chart = ldk.chart(880, 400)
    left, right = chart.grid(1, 2)
    left.box(SPECIES, b * SAMPLE + a * (SPECIES == "adelie"))
    right.box(
        ["before", "after"], [SAMPLE[:40], a + b * SAMPLE[40:]], horizontal=True, color=["teal", "tomato"]
    )
    return chart


@live
def categories(a, b):
    chart = ldk.chart(880, 640)
    dots, classes, lines, bars = chart.grid(2, 2)
    x, y = CLOUD[:, :90]
    dots.dot(x + a * (SPECIES == "gentoo"), b * y, by=SPECIES)
    classes.dot(x, y, marker="triangle", by=np.where(y > a * x + b, "above", "below"))
    t = np.arange(90) // 3
    lines.path(t, np.sin(a * t / 5) + b * (np.arange(90) % 3), by=SPECIES)
    bars.bars(["2023"] * 3 + ["2024"] * 3, b * np.arange(1, 7), by=SPECIES[:6])
    return chart


@live
def numbers(a, b):
    chart = ldk.chart(880, 400)
    left, right = chart.grid(1, 2)
    x, y = CLOUD[:, :90]
    left.dot(x, y, 7, by=a * x + y, colors="diverging", zlab="score")
    t = np.linspace(0, 12, 120)
    right.path(np.cos(t) * np.exp(-b * t / 6), np.sin(a * t) * np.exp(-b * t / 6), by=t, zlab="time")
    return chart


@live
def markers(a, b):
    chart, p = ldk.single(880, 300, ydom=(-2.5, 2.5))
    for place, name in enumerate(
        ["circle", "square", "diamond", "^", "v", "<", ">", "plus", "cross", "star"]
    ):
        p.dot(place, [-a, a], 12 * b, marker=name, label=name)
    p.dot(10, 0, 12 * b, marker=[(-1, -1), (1, -1), (-1, 1)], fill="none", stroke="black")
    p.legend()
    return chart


@live
def shared_axes(a, b):
    chart = ldk.chart()
    for rank, p in enumerate(chart.grid(2, 3, sharex=True, sharey=True, xlab="time", ylab="signal"), 1):
        p.path(G + rank / 3, rank * b * np.sin(a * rank * G))
        p.header(f"mode {rank}")
    return chart


@live
def second_axis(a, b):
    chart, p = ldk.single(xlab="epoch", ylab="loss")
    epoch = np.arange(1, 41)
    p.path(epoch, 3 * np.exp(-b * epoch / 10), label="loss")
    p.twinx(ylab="accuracy", yfmt=".0%", ydom="fixed").path(
        epoch, 1 - 0.6 / epoch ** (b + a / 20), label="accuracy"
    )
    p.legend()
    return chart


@live
def cut_intervals(a, b):
    chart = ldk.chart(880, 340)
    middle = np.array([-3.0, -1, 0, 1, 3]) * a
    chart.panel(w=440, xdom=(-1, 5), ydom=(-2, 2)).errorbar(range(5), middle - 1.5 * b, middle + b)
    chart.panel(left=440, xdom=(-2, 2)).errorbar(
        list("abcde"), middle - 3 * b, middle + 2 * b, horizontal=True
    )
    return chart


@live
def dense_fields(a, b):
    chart = ldk.chart(880, 400)
    even, uneven = chart.grid(1, 2)
    even.heatmap(np.where(hills(a, b) > 0.9, np.nan, hills(a, b)), G, H, colors="viridis")
    three = matplotlib.colors.ListedColormap(["navy", "silver", "tomato"])
    uneven.heatmap(hills(a, b), np.exp(G), H[::-1] * b, colors=three, zdom=(-0.3, 0.3))
    return chart


@live
def dense_dots(a, b):
    chart = ldk.chart(880, 400)
    left, right = chart.grid(1, 2, xdom=(-3, 3), ydom=(-3, 3), aspect="equal", sharex=True, sharey=True)
    x, y = CLOUD
    left.dot(x, b * y + a * x / 2, 4, opacity=0.25)
    right.dot(x, y, 2.5, by=np.hypot(x - a, y) < 2 * b)
    return chart


@live
def time_axes(a, b):
    chart = ldk.chart(880, 560)
    years, months, hours, seconds = chart.grid(2, 2)
    years.path(["2020-01-01", "2020-01-02", "2020-01-03", "2024-01-01"], [1, 2, 3 * b, 4 + a])
    months.bars(np.arange("2023-09", "2024-05", dtype="datetime64[M]"), b + np.arange(8) % 3)
    night = pd.date_range("2024-10-26 20:00", periods=13, freq="h", tz="Europe/Berlin")
    hours.path(night, np.arange(13) * b)
    hours.dot(night, np.arange(13) * b)
    start = datetime.datetime(1969, 7, 20, 20, 17)
    seconds.dot([1, 2, 3 + a], [start + datetime.timedelta(seconds=20 * step) for step in (0, 1, 4)])
    return chart


FIGURES = [value for value in list(globals().values()) if isinstance(value, type(polygons))]
