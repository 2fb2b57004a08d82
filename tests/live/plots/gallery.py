"""Functions that draw with matplotlib, by the route that each should take. They take `a` and `n`."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn
from matplotlib import colors, patches, patheffects, ticker

X = np.linspace(0, 6, 60)
GX, GY = np.meshgrid(np.linspace(-2, 2, 40), np.linspace(-1, 2, 30))
TRACED, SWEPT, DRAWN = {}, {}, {}


def among(table):
    return lambda function: table.setdefault(function.__name__, function)


@among(TRACED)
def lines(a, n):
    plt.plot(X, np.sin(a * X), label=f"$\\omega$ = {a:.2f}")
    plt.plot(X[::4], a * np.cos(X[::4]), "rs--", X[::6], X[::6] / n, "k+", ms=9)
    plt.step(X[::5], np.sqrt(X[::5]) - a, "g", where="post", lw=3, label="steps")
    plt.axhline(a / 2, color="orange", ls=":")
    plt.axvline(4 * a, color="purple")
    plt.title(f"{n} waves cost $5")
    plt.xlabel("Time")
    plt.legend()
    plt.grid()
    plt.tight_layout()
    plt.show()


@among(TRACED)
def bars(a, n):
    k = np.arange(12)
    heights = np.exp(-((k - 3 * a) ** 2) / 9)
    _, ax = plt.subplots(figsize=(8, 4))
    ax.bar(k[k <= n], heights[k <= n], color="seagreen", label="kept")
    ax.bar(k[k > n], heights[k > n], color="tomato", alpha=0.7, edgecolor="k")
    ax.legend()
    return ax


@among(TRACED)
def stacked_names(a, n):
    fig, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
    left.bar(["wheat", "rye", "oats"], [a, 2, n / 3], width=0.5)
    left.bar(["wheat", "rye", "oats"], 1, bottom=[a, 2, n / 3], width=0.5, color="gold")
    right.barh(["north", "south"], [a - 2, n], color=["teal", "pink"])
    fig.suptitle(f"Harvest {n}")
    return fig


@among(TRACED)
def histograms(a, n):
    sample = np.random.default_rng(1).normal(size=400) * a + n
    counts, edges, _ = plt.hist(sample, bins=15, density=True, rwidth=0.9)
    plt.hist(sample, np.arange(-5, 16), density=True, histtype="step", color="k", lw=2)
    plt.plot(edges[1:], counts / 2, "ro")
    plt.axvline(5, color="red")


@among(TRACED)
def areas(a, n):
    y = np.sin(a * X)
    plt.plot(X, y, "k")
    plt.fill_between(X, y, 0.3, where=y > 0.3, interpolate=True, color="orange")
    plt.fill_between(X[n / 2 < X], y[n / 2 < X] - 1, -2, alpha=0.4)
    plt.axvspan(a, a + 0.5, color="green", alpha=0.3)
    plt.fill_betweenx(X / 3, 5.5, 6 + y, color="purple")
    plt.fill_between(X[::6], 1.5, 2, where=X[::6] < 2 * a, step="mid", color="teal")
    plt.ylim(bottom=-2.5)
    plt.yticks(rotation=45)


@among(TRACED)
def errors(a, n):
    x = np.arange(1, 7)
    plt.errorbar(x, a * x, yerr=n / 8, xerr=0.2, fmt="o-", capsize=4, label="runs")
    plt.stem(x + a / 3, -x / 2, linefmt="r-", markerfmt="rD")
    plt.hlines([a, 2 * a], 0, n, colors="grey", linestyles="dashed")
    plt.xticks([0, 3, 6, 9], ["none", "few", "some", "many"])
    plt.legend(title="Key")


@among(TRACED)
def shapes(a, n):
    _, ax = plt.subplots()
    ax.add_patch(plt.Circle((a, 1), n / 8, color="teal", alpha=0.5))
    ax.add_patch(patches.Rectangle((-1, -1), a, 1, angle=10 * n, fc="gold", ec="k"))
    ax.add_patch(patches.Ellipse((-1, 2), a, 0.5, fill=False, ec="r", lw=2))
    ax.add_patch(patches.Wedge((3, -1), 1, 0, 120, color="purple"))
    ax.fill([2, 3, a], [2, 3, 3], "g")
    ax.arrow(0, 0, a, -n / 4, head_width=0.2, color="b")
    ax.set(xlim=(-3, 4), ylim=(-3, 3.5), aspect="equal")


@among(TRACED)
def notes(a, n):
    plt.plot(X, a * X)
    plt.annotate(f"slope {a}", (3, 3 * a), (1, 5 * a), arrowprops={"arrowstyle": "->"})
    plt.annotate("end", (5, 5 * a), (10, -40), textcoords="offset points", arrowprops={"color": "red"})
    box = {"boxstyle": "round", "fc": "wheat"}
    plt.text(0.95, 0.05, f"n = {n}\nfixed", transform=plt.gca().transAxes, ha="right", bbox=box)
    plt.text(2, plt.ylim()[1] * 0.1, n, rotation=30, color="green")


@among(TRACED)
def logs_and_twins(a, n):
    _, (top, bottom) = plt.subplots(2, 1, sharex=True)
    top.semilogy(X, np.exp(a * X))
    bottom.plot(X * n, X**a, "g")
    bottom.invert_yaxis()
    right = top.twinx()
    right.plot(X, -a * X, "r")
    right.set_ylabel("loss", color="r")


@among(TRACED)
def dots(a, n):
    plt.scatter(X, np.sin(a * X), c=X * a + n, s=20 + 20 * X, cmap="plasma")
    plt.colorbar(label="depth")
    plt.scatter(a, 0, marker="*", s=400, c="k")
    plt.scatter(X[a < X], X[a < X] / 8, marker="x", label="late")
    plt.legend()


@among(TRACED)
def pictures(a, n):
    fig, (left, right) = plt.subplots(1, 2, figsize=(11, 4))
    fig.colorbar(left.imshow(np.sin(a * GX) + GY / n))
    right.pcolormesh(GX, GY, GX * a + GY**2, cmap="RdBu", vmin=-4, vmax=4)


@among(TRACED)
def contours(a, n):
    z = np.sin(a * GX) * np.cos(GY) + n / 10
    plt.colorbar(plt.contourf(GX, GY, z, 10, cmap="magma"))
    plt.contour(GX, GY, z - 0.7, levels=[-0.5, 0, 0.5], colors="w")


@among(TRACED)
def flow(a, n):
    x, y = GX[::4, ::4], GY[::4, ::4]
    plt.quiver(x, y, -y * a, x + n / 10, color="teal")
    plt.quiver(0, 0, a / 2, 1, angles="xy", scale_units="xy", scale=1, color="r")


@among(TRACED)
def table(a, n):
    frame = pd.DataFrame({"rise": a * X, "fall": n - X}, index=X)
    frame.plot(title=f"Total {frame['rise'].sum():.1f}")


@among(TRACED)
def colours(a, n):
    for place in range(9):
        plt.errorbar(place, np.sin(a * place), 0.3, fmt="o", color="navy" if place < n else "crimson")
    [line] = plt.plot(X, X / 3, color=(a / 3, 0, 0.5), alpha=n / 9, lw=4, label="fading")
    plt.plot(X, X / 4, color=line.get_color())
    plt.scatter(X, X * 0 - 2, c=np.where(2 * a > X, "green", "orange"))
    plt.scatter([1, 2, 3, 4], [3, 3, 3, 3], c="r" if a > 1 else "k")
    plt.bar([7, 8], [a - 2, 1], color=["red" if a < 2 else "green", "grey"])
    plt.title("verdict", color="green" if n > 3 else "red")
    plt.legend()


@among(TRACED)
def origin(a, n):
    x, y = np.mgrid[-2:2:0.2, -1:2:0.2]
    plt.contour(x, y, x * a + y**2, [1, 2, 3])
    plt.plot([0, 2 * a], [0, n / 2], "o")
    plt.axline((0, -a), slope=n / 4, color="r")
    plt.axline((0, 0), (a, -1), color="g")
    plt.axis("square")


@among(TRACED)
def asides(a, n):
    plt.plot(X - 3, a * np.sin(X))
    plt.gca().spines[["left", "bottom"]].set_position("zero")
    plt.text(1.05, 0.5, f"peak {a:.2f}\nof {n}", transform=plt.gca().transAxes)
    plt.figtext(0.5, 0, f"Source: run {n}")


@among(TRACED)
def angles(a, n):
    _, ax = plt.subplots()
    ax.add_patch(patches.Wedge((0, 0), a, 30 * n, 100 * a, color="gold"))
    ax.add_patch(patches.Wedge((4, 0), 1.5, 0, 90 * n, width=a / 2, fc="teal", ec="k", lw=2))
    ax.add_patch(patches.Wedge((8, 0), 1, -n, 360 - n, fc="pink", ec="k", lw=2))
    ax.add_patch(patches.Arc((a, 4), 3 * a, 2, angle=10 * n, theta1=-50 * a, theta2=40 * n, color="r", lw=3))
    ax.add_patch(patches.Ellipse((4, 7), 8, 2 * a, angle=5 * n, color="purple", alpha=0.4))
    ax.add_patch(patches.Arc((6, 4), a, a, color="b", lw=3))
    ax.plot([-4, 1], [-1, 7])


@among(TRACED)
def formatted(a, n):
    def money(value, place):
        if value >= 1000:
            return f"{value / 1000:.1f}k"
        return f"{value:.0f}"

    _, (left, right) = plt.subplots(1, 2, figsize=(11, 4))
    left.plot(a * X / 20, 100 * n * (X - a))
    left.xaxis.set_major_formatter(ticker.PercentFormatter(1))
    left.yaxis.set_major_formatter("${x:,.0f}")
    right.plot(X / n - 1, 300 * a * X)
    right.xaxis.set_major_formatter(ticker.FormatStrFormatter("%.2f s"))
    right.yaxis.set_major_formatter(money)


@among(TRACED)
def labelled_bars(a, n):
    _, (left, right) = plt.subplots(1, 2, figsize=(11, 4))
    left.bar_label(left.bar(["rent", "food"], [a, n]), fmt="%.1f", padding=3)
    left.bar([2, 3], [a, -n], yerr=[0.5, a / 2], capsize=6, color="gold")
    right.barh([0, 1], [a, 2], left=n / 3, color="teal")
    right.bar_label(right.containers[0], [f"{n} in all", "rest"])
    right.barh([2], [3], xerr=a, color="pink", error_kw={"ecolor": "r", "lw": 3})


@among(TRACED)
def dates(a, n):
    days = np.arange("2024-01-01", "2024-03-01", dtype="datetime64[D]")
    plt.plot(days, a * X / 10, alpha=a / 3)
    plt.fill_between(days, a * X / 20, color="pink")
    plt.gca().yaxis.set_major_formatter(ticker.PercentFormatter(1))


@among(SWEPT)
def boxes(a, n):
    samples = [np.random.default_rng(seed).normal(seed, a, 40) for seed in range(3)]
    plt.boxplot(samples, patch_artist=True)
    plt.violinplot(samples, [4, 5, 6])


@among(SWEPT)
def pie(a, n):
    plt.pie([a, n, 3], labels=["rent", "food", "rest"], autopct="%.0f%%")


@among(SWEPT)
def streams(a, n):
    plt.streamplot(GX[0], GY[:, 0], -GY * a, GX, density=0.4, color=np.hypot(GX, GY))
    plt.clabel(plt.contour(GX, GY, GX**2 + a * GY**2, [1, 2]))


@among(SWEPT)
def seaborn_plots(a, n):
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
    seaborn.histplot(x=np.sin(a * X), hue=n < X, kde=True, ax=left)
    seaborn.heatmap(a * GX[:3, :4] + GY[:3, :4], annot=True, ax=right)


@among(SWEPT)
def colour_image(a, n):
    plt.imshow(np.dstack([(a - 2 < GX) * 1.0, (GY + 1) / 3, 0 * GX]), origin="lower")


@among(SWEPT)
def stack(a, n):
    plt.stackplot(X, X * a, 6 - X, labels=["up", "down"])
    plt.bar_label(plt.bar([7, 8], [a, n]))
    plt.legend()


@among(DRAWN)
def polar(a, n):
    plt.subplot(projection="polar").plot(X, 1 + a * X, "o-", label=rf"$\sqrt{{{a}}}$")
    plt.ylim(0, 9)
    plt.legend(loc=(1.3, 0.5))


@among(DRAWN)
def surface(a, n):
    ax = plt.figure().add_subplot(projection="3d")
    ax.plot_surface(GX[::3, ::3], GY[::3, ::3], np.sin(a * GX[::3, ::3]), cmap="viridis")
    ax.set_xlabel("across")


@among(DRAWN)
def hatched(a, n):
    plt.bar([1, 2], [a, n], hatch="//", fc="w", ec="r")


@among(DRAWN)
def inset(a, n):
    plt.plot(X, a * X)
    plt.gca().inset_axes((0.1, 0.6, 0.3, 0.3)).imshow(GX + GY, norm=colors.PowerNorm(2))


@among(DRAWN)
def outlined(a, n):
    plt.plot(X, np.sin(a * X), "y", path_effects=[patheffects.withStroke(linewidth=7, foreground="k")])
    plt.yscale("symlog")
