"""Figures drawn with matplotlib, beside what matplotlib itself takes to show the same function."""

import io
import statistics
import time
from pathlib import Path
from typing import Any

from benchmarks import inputs
from benchmarks.timing import cold_build, heading, row, run_once
from ldk.browser import launch_browser

FUNCTION = """
import matplotlib.pyplot as plt
import numpy as np
from scipy import signal

t = np.linspace(0, 20, 200)

def response(damping, frequency):
    height = {height}
    plt.figure(figsize=(8, 4))
    plt.plot(t, height, label=f"peak {{height.max():.2f}}")
    plt.axhline(1, color="grey", linestyle="--")
    plt.xlabel("Time (s)")
    plt.ylabel("Height")
    plt.title(rf"$\\zeta$ = {{damping:.2f}}")
    plt.legend()
    plt.grid()
    plt.tight_layout()
"""
DECK = """## Response

```{{python}}{function}
import ldk
ldk.figure(damping=ldk.slider(0.02, 1, step=0.02), frequency=ldk.slider(0.5, 3, step=0.1))(response)
```
"""
STATES = 50 * 26
HEIGHTS = {
    "Traced": "1 - np.exp(-damping * frequency * t) * np.cos(frequency * t)",
    "Swept": "signal.lfilter([frequency / 3], [1, damping / 2 - 1], np.sin(frequency * t) ** 2)",
}
# Each move is timed from the start of a frame until that frame has been laid out and painted.
MOVE = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  while (!document.querySelector("[data-figure][data-ready]")) await frame();
  const sliders = document.querySelectorAll("[data-controls] [type=range]");
  const times = [];
  for (let i = 0; i < 61; i++) {
    await frame();
    const start = performance.now();
    const slider = sliders[i % 2];
    slider.value = +slider.min + ((i * 0.37) % 1) * (slider.max - slider.min);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((done) => setTimeout(done));
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[30] / 1000;
}"""


def seconds_to_save(function: str, count: int) -> float:
    """A call, and its picture as a notebook makes it."""
    names: dict[str, Any] = {}
    exec(function, names)
    pyplot, times = names["plt"], []
    pyplot.switch_backend("agg")
    for step in range(count + 1):
        start = time.perf_counter()
        names["response"](0.02 + step / (count + 1), 1.5)
        pyplot.savefig(io.BytesIO(), format="png", bbox_inches="tight")
        pyplot.close()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def run(folder: Path, runs: int) -> None:
    titles = "Cold build", "Page", "Saving each picture", "Slider to the screen", "matplotlib's redraw"
    heading(f"matplotlib, {STATES:,} states", *titles)
    for route, height in HEIGHTS.items():
        function, deck = FUNCTION.format(height=height), folder / route / "deck.md"
        inputs.write(deck, DECK.format(function=function))
        build, each = run_once(cold_build(deck)).seconds, seconds_to_save(function, 4 * runs)
        built = deck.parent / "out" / "deck.html"
        with launch_browser() as browser, browser.new_page(viewport={"width": 1280, "height": 720}) as page:
            page.goto(built.as_uri())
            move = page.evaluate(MOVE)
        row(
            route,
            f"{build:.1f} s",
            f"{built.stat().st_size / 1e3:.0f} kB",
            f"{each * STATES:.0f} s ({each * STATES / build:.0f}×)",
            f"{move * 1e3:.1f} ms",
            f"{each * 1e3:.0f} ms ({each / move:.0f}×)",
        )
