"""Dense figures, from a key on a slider to the painted frame, beside matplotlib's redraw of the same data."""

import io
import runpy
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Page

from benchmarks import inputs
from benchmarks.timing import cold_build, heading, row, run_once
from ldk.browser import launch_browser
from ldk.live.compile.compiler import compile_figure

_MOVES = 20
# The browser's own measure, from an event until its frame is presented. It is in steps of 8 ms.
_WATCH_KEYS = """() => {
  window.durations = [];
  new PerformanceObserver((list) => {
    for (const { name, duration } of list.getEntries()) if (name === "keydown") durations.push(duration);
  }).observe({ type: "event", durationThreshold: 16 });
}"""
_LEAST_REPORTED = 16
_MODULE = """import numpy as np
import ldk

g, x, y = np.linspace(-4, 4, 200), np.linspace(-4, 4, 80), np.linspace(-3, 3, 60)
z = np.random.default_rng(1).normal(size=(2, 5000))


def waves(k, d):
    X, Y = np.meshgrid(g, g)
    return np.cos(k * (np.hypot(X - d / 2, Y) - np.hypot(X + d / 2, Y)))


def cloud(k, d):
    rho = (k - 5.5) / 5
    return d / 2 * (rho * z[0] + np.sqrt(1 - rho**2) * z[1])


def hills(k, d):
    X, Y = np.meshgrid(x, y)
    return np.sin(k * X / 3) * np.cos(d * Y / 2) + X / 4


def theirs(axes, k, d):
    axes.{theirs}


@ldk.figure(k=ldk.slider(1, 10, step=0.05, value=3), d=ldk.slider(0.2, 4, step=0.05, value=2))
def ours(k, d):
    "A dense figure."
    chart, p = ldk.single(700, 560, {axes})
    p.{ours}
    return chart
"""


class Case(NamedTuple):
    ours: str
    theirs: str
    axes: str = ""


CASES = {
    "200 × 200 heat map": Case(
        "heatmap(waves(k, d), g, g, zdom=(-1, 1))",
        "figure.colorbar(axes.imshow(waves(k, d), extent=(-4, 4, -4, 4), vmin=-1, vmax=1, aspect='auto'))",
    ),
    "5,000 moving dots": Case(
        "dot(z[0], cloud(k, d), 2)", "scatter(z[0], cloud(k, d), 8)", "xdom=(-4, 4), ydom=(-6, 6)"
    ),
    "60 × 80 filled contour": Case(
        "contour(hills(k, d), x, y, filled=True)", "figure.colorbar(axes.contourf(x, y, hills(k, d)))"
    ),
}


def milliseconds_to_paint(page: Page, built: Path) -> float:
    page.goto(built.as_uri())
    page.wait_for_selector("[data-ready]")
    page.focus("input[name=k]")
    page.evaluate(_WATCH_KEYS)
    for _ in range(_MOVES):
        page.keyboard.press("ArrowRight")
        page.wait_for_timeout(150)
    durations = page.evaluate("durations")
    return float(sum(durations) + _LEAST_REPORTED * (_MOVES - len(durations))) / _MOVES


def milliseconds_to_redraw(draw: Callable[[Any, float, float], None], as_png: bool) -> float:
    """A new figure, as under `interact`: to the PNG that a notebook sends, or only to pixels in memory."""
    from matplotlib.figure import Figure

    times = []
    for move in range(_MOVES):
        start = time.perf_counter()
        figure = Figure((7, 5.6), dpi=100)
        draw(figure.subplots(), 3 + move / 20, 2)
        figure.savefig(
            io.BytesIO(), format="png" if as_png else "raw", bbox_inches="tight" if as_png else None
        )
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def run(folder: Path, runs: int) -> None:
    heading(
        "Figure",
        "Input to painted frame",
        "matplotlib's redraw",
        "Its pixels alone",
        "Compile",
        "In the page",
    )
    with launch_browser() as browser:
        for number, (name, case) in enumerate(CASES.items()):
            deck = folder / f"dense-{number}" / "deck.md"
            inputs.write(deck, "## Dense\n\n{{< figure drawing.py:ours >}}\n")
            inputs.write(deck.with_name("drawing.py"), _MODULE.format(**case._asdict()))
            run_once(cold_build(deck))
            names = runpy.run_path(str(deck.with_name("drawing.py")))
            compiled = compile_figure(names["ours"])
            kilobytes = (len(compiled["document"]) + len(names["ours"]().to_svg())) / 1000
            with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
                built = deck.parent / "out" / "deck.html"
                ours = statistics.median(milliseconds_to_paint(page, built) for _ in range(runs))
            theirs = [milliseconds_to_redraw(names["theirs"], as_png) for as_png in (True, False)]
            beside = [f"{each:.0f} ms ({each / ours:.1f}×)" for each in theirs]
            row(name, f"{ours:.0f} ms", *beside, f"{compiled['seconds']:.1f} s", f"{kilobytes:.0f} kB")
