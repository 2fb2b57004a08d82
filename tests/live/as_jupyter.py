"""Runs a deck's cells on the real matplotlib and ipywidgets, with nothing of ldk's."""

import contextlib
import io
import json
import re
import warnings
from typing import NamedTuple
from unittest import mock

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.contour import ContourSet
from matplotlib.path import Path
from matplotlib.quiver import Quiver


class Outcome(NamedTuple):
    figures: list
    printed: str
    displayed: list


class Cell(NamedTuple):
    function: object
    arguments: dict

    def run(self, values):
        displayed = []
        fixed = {name: widget.value for name, widget in self.arguments.items()}
        with (
            contextlib.redirect_stdout(io.StringIO()) as printed,
            mock.patch.dict(self.function.__globals__, display=displayed.append),
            mock.patch.object(plt, "show"),
            warnings.catch_warnings(action="ignore"),
        ):
            result = self.function(**fixed | values)
        figures = [plt.figure(number) for number in plt.get_fignums()]
        plt.close("all")
        return Outcome(figures, printed.getvalue() + ("" if result is None else str(result)), displayed)


def _sources(deck):
    """Of its Python cells, each with the title of its slide."""
    text = deck.read_text("utf-8")
    if deck.suffix == ".md":
        yield from re.findall(r"## (.+)\n\n```\{python\}\n((?s:.*?))```", text)
        return
    title = ""
    for cell in json.loads(text)["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            yield title, source.replace("%matplotlib inline", "")
        elif source.startswith("## "):
            title = source.splitlines()[0].removeprefix("## ")


def cells_of(deck):
    """By the title of its slide, the function that each cell hands to ipywidgets, with its widgets."""
    cells, names = {}, {}
    plt.switch_backend("agg")

    def interactive(self, *_):
        cells[title] = Cell(self.f, {widget._kwarg: widget for widget in self.kwargs_widgets})

    def interactive_output(function, arguments):
        cells[title] = Cell(function, arguments)
        return widgets.Output()

    real = widgets.interactive.__init__
    with (
        mock.patch.object(widgets.interactive, "update"),
        mock.patch.object(widgets.interactive, "__init__", lambda *a, **k: real(*a, **k) or interactive(*a)),
        mock.patch.object(widgets, "interactive_output", interactive_output),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for title, source in _sources(deck):  # noqa: B007
            exec(source, names)
    return cells


def stops_of(widget):
    if isinstance(widget, widgets.Checkbox):
        return [False, True]
    if hasattr(widget, "options"):
        return list(widget._options_values)
    count = int((widget.max - widget.min) / widget.step + 1e-9) + 1
    stops = sorted({round(widget.min + i * widget.step, 10) for i in range(count)} | {widget.max})
    stops = [widget.base**stop for stop in stops] if isinstance(widget, widgets.FloatLogSlider) else stops
    starts = [
        value for value in np.ravel(widget.value).tolist() if not np.isclose(stops, value, atol=0).any()
    ]
    return sorted(stops + starts)


def _corners(path, transform):
    """Without the control points of curves, which lie off them."""
    segments = path.iter_segments(transform, simplify=False)
    return [points[-2:] for points, code in segments if code != Path.CLOSEPOLY]


def _points(artist):
    if isinstance(artist, plt.Line2D):
        return artist.get_transform().transform(artist.get_xydata())
    if isinstance(artist, PathCollection):
        return artist.get_offset_transform().transform(artist.get_offsets())
    if isinstance(artist, Quiver):
        return artist.get_offset_transform().transform(artist.get_offsets())
    if isinstance(artist, LineCollection | PolyCollection | ContourSet):
        return [point for path in artist.get_paths() for point in _corners(path, artist.get_transform())]
    return _corners(artist.get_path(), artist.get_transform())


def is_field(artist):
    return artist in artist.axes.images or (isinstance(artist, ContourSet) and artist.filled)


def plotted(axes):
    """For each artist, the points of its data that show, as shares of the axes from the top left."""
    frame = axes.figure.transFigure if axes.name == "polar" else axes.transAxes  # round axes have no corner
    for artist in [*axes.lines, *axes.collections, *axes.patches]:
        if not is_field(artist):
            shares = frame.inverted().transform(np.reshape(_points(artist), (-1, 2)))
            yield artist, shares[(np.abs(shares - 0.5) <= 0.5).all(axis=1)] * [1, -1] + [0, 1]


def texts_of(figure):
    texts = [figure.get_suptitle()]
    for axes in figure.axes:
        written = [*axes.texts, *(axes.get_legend().get_texts() if axes.get_legend() else ())]
        texts += [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()]
        # A note outside its axes is cut off.
        texts += [text.get_text() for text in written if figure.bbox.contains(*text.get_window_extent().min)]
    return list(filter(None, texts))


def is_solid(artist):
    """Whether its points lie inside what is drawn, and not on its outline."""
    return isinstance(artist, Quiver)


def colours_of(artist):
    """Those of its lines and faces, from 0 to 255. None if a colour map chooses them."""
    if getattr(artist, "get_array", lambda: None)() is not None:
        return []
    getters = ["get_color"] if isinstance(artist, plt.Line2D) else ["get_facecolor", "get_edgecolor"]
    colours = np.vstack([to_rgba_array(getattr(artist, getter)()) for getter in getters])
    return np.rint(255 * colours[colours[:, 3] > 0, :3]).astype(int).tolist()
