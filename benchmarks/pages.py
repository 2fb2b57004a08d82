"""Times in Chromium: opening the lecture, moving its sliders, and the preview's reload."""

import re
import statistics
import subprocess
import time
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks import inputs
from benchmarks.builds import LECTURE, copy_lecture
from benchmarks.timing import LDK, cold_build, heading, row, run_once
from ldk.browser import launch_browser

FIRST_PAINT = """() => new Promise((done) => new PerformanceObserver((list) => {
  for (const entry of list.getEntriesByName("first-contentful-paint")) done(entry.startTime);
}).observe({ type: "paint", buffered: true }))"""
TIME_WHEN_SHOWN = """(text) =>
  document.querySelector("svg.slide[aria-current]")?.textContent.includes(text) && Date.now()"""
# Five turns a second, each timed from its key until its frame has been laid out and painted.
TURN_PAGES = """async () => {
  const times = [];
  for (let i = 0; i < 60; i++) {
    await new Promise((done) => setTimeout(done, 200));
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
    await new Promise((done) => setTimeout(done));
    times.push(performance.now() - start);
  }
  if (!location.hash.includes("result-60")) throw new Error(`the pages did not turn: ${location.hash}`);
  return times.sort((a, b) => a - b)[30];
}"""
# The clock is coarse, so moves are timed in tens. A drag moves one stop a frame.
MOVE_SLIDERS = """async (svg) => {
  location.hash = `#/${svg.closest("svg.slide").id}`;
  const frame = () => new Promise(requestAnimationFrame);
  while (!("ready" in svg.dataset)) await frame();
  const form = document.querySelector(`form[data-placement="${svg.dataset.placement}"]`);
  const sliders = [...form.querySelectorAll("[type=range]")];
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2 ** 31;
  const move = (slider, share) => {
    slider.value = +slider.min + share * (slider.max - slider.min);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const times = [];
  for (let round = 0; round < 30; round++) {
    await frame();
    const start = performance.now();
    for (let i = 0; i < 10; i++) move(sliders[i % sliders.length], random());
    times.push((performance.now() - start) / 10);
  }
  let dropped = 0;
  await frame();
  for (let i = 0, before = await frame(); i < 120; i++) {
    move(sliders[0], i / 120);
    const now = await frame();
    dropped += now - before > 25;
    before = now;
  }
  return [svg.dataset.figure, times.sort((a, b) => a - b)[15], dropped];
}"""


def seconds_to_open(browser: Browser, file: Path, runs: int) -> float:
    times = []
    for _ in range(runs + 1):
        with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
            page = context.new_page()
            page.goto(file.as_uri(), wait_until="commit")
            times.append(page.evaluate(FIRST_PAINT) / 1000)
    return float(statistics.median(times[1:]))


def seconds_to_show(page: Page, file: Path, old: str, runs: int) -> float:
    """From saving `file` with a number added to `old`, until the page shows that number."""
    text, times = file.read_text(encoding="utf-8"), []
    for number in range(runs + 1):
        page.wait_for_timeout(700)
        start = time.time()
        new = f"{old} {number}"
        inputs.write(file, text.replace(old, new))
        times.append(page.wait_for_function(TIME_WHEN_SHOWN, arg=new).json_value() / 1000 - start)
    return float(statistics.median(times[1:]))


def preview(browser: Browser, lecture: Path, runs: int) -> None:
    command = [LDK, "serve", lecture.name, "--port", "0"]
    with subprocess.Popen(command, cwd=lecture.parent, stdout=subprocess.PIPE, text=True) as server:
        try:
            addresses = (re.search(r"http://[\d.:]+", line) for line in server.stdout or ())
            address = next(match[0] for match in addresses if match)
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(f"{address}/{LECTURE}.html#/shrinkage")
            title = page.locator("svg.slide[aria-current] h2").inner_text()
            row(
                "`ldk serve`, a prose edit to the screen",
                f"{seconds_to_show(page, lecture, title, runs):.2f} s",
            )
            module = lecture.parent / "inference" / "shrinking.py"
            seconds = seconds_to_show(page, module, "weight on the prior", runs)
            row("`ldk serve`, a figure edit to the screen", f"{seconds:.2f} s")
            page.close()
        finally:
            server.terminate()


def sliders(browser: Browser, built: Path, runs: int) -> None:
    results = defaultdict(list)
    for _ in range(runs):
        with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
            page.goto(built.as_uri())
            for svg in page.locator("svg[data-tables]").all():
                name, *figures = svg.evaluate(MOVE_SLIDERS)
                results[name].append(figures)
    heading("Figure", "Slider input to updated DOM", f"Frames dropped of {120 * runs}")
    for name, rounds in results.items():
        milliseconds, dropped = zip(*rounds, strict=True)
        row(name, f"{statistics.median(milliseconds):.2f} ms", sum(dropped))


def run(folder: Path, runs: int) -> None:
    lecture = copy_lecture(folder / "pages")
    run_once(cold_build(lecture))
    built = lecture.parent / "out" / f"{LECTURE}.html"
    with launch_browser() as browser:
        heading("Work", "Time")
        row("Opening the lecture, to its first slide", f"{seconds_to_open(browser, built, runs):.2f} s")
        if (theirs := folder / "quarto" / "lecture.html").exists():
            row("The same for Quarto's page", f"{seconds_to_open(browser, theirs, runs):.2f} s")
        preview(browser, lecture, runs)
        run_once(cold_build(inputs.deck(folder / "long" / "deck.md", inputs.maths_slides(500))))
        with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
            page.goto((folder / "long" / "out" / "deck.html").as_uri())
            row("Turning a page of 500", f"{page.evaluate(TURN_PAGES):.1f} ms")
        sliders(browser, built, runs)
