"""A matplotlib figure as a chart with the same panels, in our fonts and sizes."""

import itertools
from typing import Any

import numpy as np
from matplotlib import colors, ticker
from matplotlib.axes import Axes
from matplotlib.legend import Legend

from ldk.live.artists import kinds
from ldk.live.artists.keys import add_color_bar, legend_entries
from ldk.live.artists.paints import paint
from ldk.live.artists.placeholders import Unread, actual
from ldk.live.artists.places import Points
from ldk.live.artists.scales import ReadAxis, limits
from ldk.live.artists.shapes import outline
from ldk.live.artists.texts import words
from ldk.plot import Chart
from ldk.plot.color import C
from ldk.plot.layout.frame import Box, Frame
from ldk.plot.layout.guides import Lettering
from ldk.plot.layout.layers import Layer
from ldk.plot.layout.plan import Cell
from ldk.plot.marks.mark import Surface
from ldk.plot.options import checked
from ldk.plot.panel import Panel, Twin
from ldk.plot.scene import Element
from ldk.plot.text.label import Label, lines_of

_HEIGHT, _TALLEST, _NARROWEST, _WIDEST = 460, 600, 560, 1080
_TITLE_SIZE, _TITLE_PITCH = 24, 34
_NAMED_POSITIONS = {"zero": ("data", 0), "center": ("axes", 0.5)}
# Shares of the figure's height, within which its own text is a heading or a footnote.
_MARGIN = 0.125
_LEAST_PANEL = 170, 110


def chart_size(figure: Any, rows: int = 1) -> tuple[int, int]:
    """About the figure's shape, but wider, as a slide is."""
    w, h = figure.get_size_inches()
    height = min(_HEIGHT + 60 * (rows - 1), _TALLEST)
    width = np.clip(1.25 * height * w / h, _NARROWEST, _WIDEST)
    return round(width), round(min(height, max(1.3 * width * h / w, 280)))


def _is_pale(color: Any) -> bool:
    *channels, alpha = colors.to_rgba(color)
    return not alpha or min(channels) > 0.88


def _span(ratios: Any, cells: range, length: float) -> tuple[float, float]:
    edges = np.round(np.cumsum([0, *ratios]) / sum(ratios) * length).tolist()
    return edges[cells.start], edges[cells.stop] - edges[cells.start]


def _place_of(axes: Any) -> Any:
    """Its cells in the figure's grid. A colour bar has put the axes in a grid of their own."""
    place = axes.get_subplotspec()
    return place and place.get_topmost_subplotspec()


def _boxes(places: list[Any], whole: Box) -> list[tuple[Box, Cell | None]]:
    if len(places) == 1:
        return [(whole, None)]
    if None in places:
        raise Unread("axes placed by hand")
    boxes = []
    for place in places:
        grid = place.get_gridspec()
        left, w = _span(grid.get_width_ratios(), place.colspan, whole.w)
        top, h = _span(grid.get_height_ratios(), place.rowspan, whole.h)
        boxes.append(Box(left, whole.y0 + top, w, h))
    for a, b in itertools.combinations(boxes, 2):
        if a.x0 < b.x0 + b.w and b.x0 < a.x0 + a.w and a.y0 < b.y0 + b.h and b.y0 < a.y0 + a.h:
            raise Unread("axes that overlap or are nested")
    if any(box.w < _LEAST_PANEL[0] or box.h < _LEAST_PANEL[1] for box in boxes):
        raise Unread("more panels than fit at our size")
    rows, columns = places[0].get_gridspec().get_geometry()
    is_even = len(boxes) == rows * columns and np.ptp([box[2:] for box in boxes], axis=0).max() <= 1
    is_even = is_even and boxes == sorted(boxes, key=lambda box: (box.y0, box.x0))
    cells = [Cell(whole, index // columns, index % columns, False, False) for index in range(len(boxes))]
    return [(box, cell if is_even else None) for box, cell in zip(boxes, cells, strict=True)]


def _has_labels(axis: Any) -> bool:
    shown = axis._major_tick_kw.get("label1On") or axis._major_tick_kw.get("label2On")
    return bool(shown) and not isinstance(axis.get_major_formatter(), ticker.NullFormatter)


def _grown(spans: list[Any], shape: Any) -> list[Any]:
    """About their middles, until x is `shape` times as long as y."""
    (x1, x2, x_flipped), (y1, y2, y_flipped) = spans
    more_x = np.maximum((y2 - y1) * shape - (x2 - x1), 0) / 2
    more_y = np.maximum((x2 - x1) / shape - (y2 - y1), 0) / 2
    return [(x1 - more_x, x2 + more_x, x_flipped), (y1 - more_y, y2 + more_y, y_flipped)]


def _spans_and_aspect(axes: Any, box: Box) -> tuple[list[Any], Any]:
    spans, aspect = [limits(axes.xaxis), limits(axes.yaxis)], axes.get_aspect()
    (x1, x2, _), (y1, y2, _) = spans
    if axes.get_box_aspect() is not None:
        aspect = axes.get_box_aspect() * (x2 - x1) / (y2 - y1)
    elif aspect == "auto":
        return spans, None
    if "log" in (axes.get_xscale(), axes.get_yscale()):
        raise Unread("a fixed aspect on a log axis")
    if axes.get_adjustable() == "datalim" and axes.get_box_aspect() is None:
        # The plot keeps its size, and one axis shows more than was asked: all that matplotlib's would, too.
        own = axes.get_position(original=True).size * axes.figure.get_size_inches()
        for w, h in (own, np.maximum([box.w - 110, box.h - 110], 60)):
            spans = _grown(spans, aspect * w / h)
    return spans, actual(aspect) if isinstance(aspect, float) else aspect


def _add_inner_spines(panel: Panel, axes: Any) -> None:
    """Axes through the origin stay as lines. Their numbers are at the edge, where no mark covers them."""
    for side, spine in axes.spines.items():
        position = spine.get_position()
        position = _NAMED_POSITIONS[position] if isinstance(position, str) else position
        if position[0] != "outward" and spine.get_visible() and axes.axison:
            at, in_data, across = np.full(2, position[1], float), position[0] == "data", np.array([0.0, 1.0])
            ends = (
                Points(at, across, (in_data, False))
                if side in ("left", "right")
                else Points(across, at, (False, in_data))
            )
            panel.layers.append(Layer(outline(ends, {"stroke": C.ink, "stroke-width": 1.3}).draw, True, True))


class _Sheet(Chart):
    def __init__(self, figure: Any, rows: int) -> None:
        super().__init__(*chart_size(figure, rows))
        inches = np.prod(figure.get_size_inches())
        self._scale = float(np.clip(np.sqrt(self.w * self.h / inches) / 72, 1.2, 1.8))

    def read_texts(self, figure: Any) -> Box:
        """Its title and the text in its top and bottom margins, in rows. Returns the room that is left."""
        above: list[tuple[Any, Any]] = []
        below: list[tuple[Any, Any]] = []
        for text in sorted(figure.texts, key=lambda text: -actual(text.get_position()[1])):
            y = text.get_position()[1]
            is_placed = text.get_transform() is figure.transFigure and not _MARGIN < y < 1 - _MARGIN
            if text.get_rotation() or not is_placed:
                raise Unread("text outside the axes")
            rows = lines_of(words(text.get_text())) if text.get_visible() and text.get_text() else []
            (above if y > 0.5 else below).extend((text, row) for row in rows)
        top, foot = _TITLE_PITCH * len(above), self.h - _TITLE_PITCH * len(below)
        for start, band in ((0.0, above), (foot, below)):
            for index, (text, row) in enumerate(band):
                is_title = text is figure._suptitle
                label = Label(row, is_title)
                size = np.minimum(
                    _TITLE_SIZE if is_title else 20, (self.w - 8) / np.maximum(label.width, 0.1)
                )
                place = {"x": self.w / 2, "y": start + (index + 0.75) * _TITLE_PITCH, "text-anchor": "middle"}
                font = {"font-size": size, "font-weight": "bold" if is_title else None}
                self.add(label.element(place | font | paint("fill", text.get_color())))
        return Box(0, top, self.w, foot - top)

    def read_panel(self, axes: Any, twin: Any, box: Box, cell: Cell | None) -> Panel:
        number, size = len(self._panels), 20 if box.w >= 400 and box.h >= 260 else 17
        spans, aspect = _spans_and_aspect(axes, box)
        x = ReadAxis((number, "x"), axes.xaxis, box, size, spans[0])
        y = ReadAxis((number, "y"), axes.yaxis, box, size, spans[1])
        has_grid = any(axis._major_tick_kw.get("gridOn") for axis in (axes.xaxis, axes.yaxis))
        has_lines = axes.axison and (x.has_ticks or y.has_ticks or axes.get_frame_on())
        options = checked({"font_size": size, "aspect": aspect, "grid": has_grid, "axes": has_lines})
        lettering = Lettering(_has_labels(axes.xaxis), _has_labels(axes.yaxis))
        panel = self._added(Panel(self._panels, box, options, (x, y), cell, lettering))
        ground = paint(
            "fill", "none" if _is_pale(axes.get_facecolor()) or not axes.axison else axes.get_facecolor()
        )

        def background(frame: Frame) -> list[Element]:
            return [
                Element("rect", dict(zip(("x", "y", "width", "height"), frame.area, strict=True)) | ground)
            ]

        panel.layers.append(Layer(background, True, True))
        _add_inner_spines(panel, axes)
        self._fill(panel, panel, axes)
        if twin:
            panel.twin = Twin(panel, ReadAxis((number, "y2"), twin.yaxis, box, size, limits(twin.yaxis)))
            self._fill(panel, panel.twin, twin)
        return panel

    def _fill(self, panel: Panel, surface: Surface, axes: Any) -> None:
        visible = [artist for artist in kinds.contents(axes) if artist.get_visible()]
        rooms = []
        for artist, reading in kinds.readings(visible, self._scale):
            rooms += [] if reading.room is None else [reading.room]
            is_clipped = artist.get_clip_on() and artist.get_clip_box() is not None
            surface.layers.append(Layer(reading.draw, is_clipped, True))
        if rooms:
            panel.reserve_right(np.ceil(np.stack(rooms).max()))
        for side, adj in (("left", 0), ("center", 0.5), ("right", 1)):
            if title := axes.get_title(side):
                own = {"left": axes._left_title, "center": axes.title, "right": axes._right_title}[side]
                panel.header(words(title), adj=adj, fill=paint("fill", own.get_color())["fill"])
        self.list_legends(panel, axes)

    def list_legends(self, panel: Panel, owner: Any) -> None:
        for legend in dict.fromkeys(owner.get_children()):
            if isinstance(legend, Legend) and legend.get_visible():
                panel.entries += legend_entries(legend, self._scale)
                panel.legend()


def _with_twins(all_axes: list[Any]) -> dict[Any, Any]:
    found: dict[Any, Any] = {}
    for axes in all_axes:
        if type(axes) is not Axes:
            raise Unread(f"{axes.name} axes" if axes.name != "rectilinear" else f"a {type(axes).__name__}")
        host = next((other for other in found if axes._twinned_axes.joined(axes, other)), None)
        if host and (found[host] or not axes.get_shared_x_axes().joined(axes, host)):
            raise Unread("a second x axis, or a third y axis")
        found[host or axes] = axes if host else None
    return found


def read_figure(figure: Any) -> Chart:
    """Raises `Unread` rather than leave anything out."""
    known = {figure.patch, *figure.texts, *figure.axes, *figure.legends}
    if figure.subfigs or any(each not in known and each.get_visible() for each in figure.get_children()):
        raise Unread("something drawn outside the axes")
    if not _is_pale(figure.get_facecolor()):
        raise Unread("a coloured background")
    visible = [axes for axes in figure.axes if axes.get_visible()]
    bars = [axes._colorbar for axes in visible if hasattr(axes, "_colorbar")]
    twins = _with_twins([axes for axes in visible if not hasattr(axes, "_colorbar")])
    if not twins:
        raise Unread("no plot")
    places = [_place_of(axes) for axes in twins]
    if len(places) > 1 and len(set(figure.texts) - {figure._suptitle, figure._supxlabel}) > 1:
        raise Unread("text outside the axes that may belong to one panel")
    sheet = _Sheet(figure, max(place.get_gridspec().nrows if place else 1 for place in places))
    boxes = _boxes(places, sheet.read_texts(figure))
    panels = {axes: sheet.read_panel(axes, twins[axes], *box) for axes, box in zip(twins, boxes, strict=True)}
    sheet.list_legends(next(iter(panels.values())), figure)
    for bar in bars:
        beside = getattr(bar.ax, "_colorbar_info", {}).get("parents") or [getattr(bar.mappable, "axes", None)]
        add_color_bar(panels.get(beside[-1]) or list(panels.values())[-1], bar)
    return sheet
