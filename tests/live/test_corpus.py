"""Teachers' notebook cells, built unchanged and compared in Chromium with the real matplotlib."""

import io
import random
import re
from pathlib import Path

import ipywidgets as widgets
import matplotlib
import numpy as np
import pytest
from IPython.display import Markdown
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from tests.decks.lectures import DECKS as SHIPPED
from tests.live import as_jupyter

DECKS = sorted((Path(__file__).parent / "corpus").glob("*.md"))
STATES = 2
# A cell that stops being traced then fails at once, and does not sweep for minutes.
BUDGET = "---\nfigure-budget: {calls: 900}\n---\n"

SET_CONTROLS = """async ([title, choices]) => {
  const headings = [...document.querySelectorAll("svg.slide h2")];
  const slide = headings.find((heading) => heading.textContent.trim() === title).closest("svg.slide");
  if (!slide.hasAttribute("aria-current")) location.hash = `#/${slide.id}`;
  while (!slide.matches("[aria-current]:has([data-ready])")) await new Promise(requestAnimationFrame);
  for (const [name, index, value] of choices) {
    const input = slide.querySelector(`form [name="${name}"]`);
    if (input.type === "checkbox") input.checked = value;
    else if (input.options) input.selectedIndex = index;
    else input.value = input.dataset.readouts ? index : value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  await document.fonts.ready;
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
  // Each panel starts with its background.
  const grounds = [...slide.querySelectorAll("svg[data-figure] svg > :first-child")].map((first) => {
    const { x, y, width, height } = (first.querySelector("path") ?? first).getBoundingClientRect();
    return [x, y, width, height];
  });
  const texts = (selector) => [...slide.querySelectorAll(selector)].map((node) => node.textContent);
  return { grounds, texts: texts("svg[data-figure] text"), cells: texts("tbody td"), all: slide.textContent };
}"""

MISSED = """(groups) => {
  const chart = document.querySelector("svg.slide[aria-current] svg[data-figure]");
  const shapes = [...chart.querySelectorAll("path, rect, circle, line")].map((shape) => {
    const { fill, stroke } = getComputedStyle(shape);
    shape.style.cssText = `stroke: red; stroke-width: 1.5px; stroke-dasharray: none;
      stroke-linecap: round; stroke-linejoin: round`;
    const back = shape.getScreenCTM().inverse();
    return { shape, paints: fill + stroke, box: shape.getBoundingClientRect(), back };
  });
  const missed = groups.map(([paints, solid, points]) => {
    const own = shapes.filter((s) => !paints.length || paints.some((paint) => s.paints.includes(paint)));
    return points.filter(([x, y]) => !own.some(({ shape, box, back }) => {
      // Chromium can miss a point that is level with a corner of the outline, so two are tried.
      const near = [0.07, -0.11].map((by) => new DOMPoint(x + by / 2, y + by).matrixTransform(back));
      const isCentre = Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 0.75;
      return isCentre || near.some((at) => shape.isPointInStroke(at) || (solid && shape.isPointInFill(at)));
    })).length;
  });
  for (const { shape } of shapes) shape.removeAttribute("style");
  return missed;
}"""


def random_state(cell, chance):
    """The function's arguments, and what to do to the page's inputs."""
    values, choices = {}, []
    for name, widget in cell.arguments.items():
        if isinstance(widget, widgets.fixed):
            continue
        stops = as_jupyter.stops_of(widget)
        names = [f"{name}_from", f"{name}_to"] if isinstance(widget.value, tuple) else [name]
        places = sorted(chance.sample(range(len(stops)), len(names)))
        choices += [[own, place, stops[place]] for own, place in zip(names, places, strict=True)]
        values[name] = tuple(stops[place] for place in places) if len(names) > 1 else stops[places[0]]
    return values, choices


def numbers_in(text):
    return re.findall(r"\d+(?:[.,]\d+)*", text)


def assert_same_words(shown, outcome):
    for line in outcome.printed.splitlines():
        assert line in shown["all"]
    for item in outcome.displayed:
        if isinstance(item, Markdown):
            assert item.data.replace("**", "") in shown["all"]
        else:
            assert [
                float(cell.replace(",", "")) for cell in shown["cells"]
            ] == item.to_numpy().ravel().tolist()
    written = numbers_in(" ".join(shown["texts"]))
    for text in (text for figure in outcome.figures for text in as_jupyter.texts_of(figure)):
        assert set(numbers_in(text)) <= set(written), text
        if "$" not in text:
            assert text.strip() in " ".join(shown["texts"]).replace("−", "-")


def assert_same_colours(page, axes, ground):
    """Of an image or filled contours, away from their edges."""
    x, y, width, height = ground
    ours = Image.open(io.BytesIO(page.screenshot(clip={"x": x, "y": y, "width": width, "height": height})))
    whole = Image.fromarray(np.asarray(axes.figure.canvas.buffer_rgba()))
    left, bottom, right, top = axes.bbox.extents
    theirs = whole.crop((left, whole.height - top, right, whole.height - bottom))
    small = [np.asarray(image.convert("RGB").resize((16, 16), Image.BOX), float) for image in (ours, theirs)]
    assert np.abs(small[0] - small[1])[1:-1, 1:-1].mean() < 4


def assert_same_data(page, shown, figure):
    panels = {}
    FigureCanvasAgg(figure).draw()
    for axes in figure.axes:
        if not hasattr(axes, "_colorbar"):
            panels.setdefault(axes.get_position().bounds, []).append(axes)
    for twins, ground in zip(panels.values(), shown["grounds"], strict=False):
        plotted = [pair for axes in twins for pair in as_jupyter.plotted(axes)]
        groups = [
            [
                [f"rgb({r}, {g}, {b})" for r, g, b in as_jupyter.colours_of(artist)],
                as_jupyter.is_solid(artist),
                (ground[:2] + shares[:: len(shares) // 60 + 1] * ground[2:]).tolist(),
            ]
            for artist, shares in plotted
        ]
        missed = zip(plotted, page.evaluate(MISSED, groups), strict=True)
        wrong = [f"{count} points of {artist}" for (artist, _), count in missed if count]
        assert not wrong, wrong
        if any(map(as_jupyter.is_field, [*twins[0].images, *twins[0].collections])):
            assert_same_colours(page, twins[0], ground)
    assert len(shown["grounds"]) >= len(panels)


@pytest.fixture(scope="module", params=DECKS, ids=lambda deck: deck.stem)
def deck(request, build_deck):
    return build_deck(BUDGET + request.param.read_text("utf-8")), as_jupyter.cells_of(request.param)


def test_every_cell_shows_what_matplotlib_does(deck, open_page):
    path, cells = deck
    assert_same_as_jupyter(open_page(path), cells)


@pytest.mark.parametrize("notebook", sorted(SHIPPED.glob("*.ipynb")), ids=lambda notebook: notebook.stem)
def test_a_shipped_notebook_shows_what_matplotlib_does(notebook, site, open_page):
    with matplotlib.rc_context():
        assert_same_as_jupyter(open_page(site / f"{notebook.stem}.html"), as_jupyter.cells_of(notebook))


def assert_same_as_jupyter(page, cells):
    assert cells
    for title, cell in cells.items():
        chance = random.Random(title)
        for _ in range(STATES):
            values, choices = random_state(cell, chance)
            shown, outcome = page.evaluate(SET_CONTROLS, [title, choices]), cell.run(values)
            try:
                assert_same_words(shown, outcome)
                for figure in outcome.figures:
                    assert_same_data(page, shown, figure)
            except AssertionError as error:
                error.add_note(f"{title}, at {values}")
                raise
