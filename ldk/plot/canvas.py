"""The chart: a drawing of fixed size that holds panels and raw elements."""

import itertools
from pathlib import Path
from typing import Any, Literal, SupportsIndex, Unpack

import numpy as np

from ldk.plot.color import C
from ldk.plot.element import checked_element
from ldk.plot.layout.frame import Box
from ldk.plot.layout.guides import Lettering
from ldk.plot.layout.plan import Cell
from ldk.plot.marks.mark import Surface
from ldk.plot.options import PanelOptions, checked, panel_box, positive
from ldk.plot.panel import Panel, new_axis
from ldk.plot.scales.axis import Axis, AxisKey
from ldk.plot.scene import Element
from ldk.plot.style import one_of
from ldk.plot.svg import printable, to_svg
from ldk.plot.text.metrics import FONT_FAMILY
from ldk.plot.values import join

# Text is measured as the sum of its characters' advances, so it must be drawn that way.
_ROOT_STYLE = "font-kerning:none;font-variant-ligatures:none"
MOST_PANELS = 100
Sharing = bool | Literal["row", "col"]


class Chart:
    def __init__(self, w: float, h: float, title: str = "") -> None:
        self.w, self.h = positive("a chart's width", w), positive("a chart's height", h)
        self.title = title
        self._panels: list[Panel] = []
        self._contents: list[Panel | Element] = []

    def panel(self, **options: Unpack[PanelOptions]) -> Panel:
        """Add a pair of axes. It fills the chart unless `left`, `top`, `w` and `h` say otherwise."""
        given = checked(options)
        box, number = panel_box(given, self.w, self.h), len(self._panels)
        axes = new_axis((number, "x"), box, given), new_axis((number, "y"), box, given)
        return self._added(Panel(self._panels, box, given, axes))

    def grid(
        self,
        rows: int,
        cols: int,
        *,
        sharex: Sharing = False,
        sharey: Sharing = False,
        **options: Unpack[PanelOptions],
    ) -> list[Panel]:
        """Add panels whose plots have one size, in reading order. All, a "row" or a "col" share an axis."""
        if (
            not all(isinstance(count, SupportsIndex) and count >= 1 for count in (rows, cols))
            or rows * cols > MOST_PANELS
        ):
            raise ValueError(
                f"a grid has from 1 to {MOST_PANELS} panels in whole rows and columns, not {rows} × {cols}"
            )
        one_of("sharex", sharex, (False, True, "row", "col"))
        one_of("sharey", sharey, (False, True, "row", "col"))
        given, first = checked(options), len(self._panels)
        whole = panel_box(given, self.w, self.h)
        w, h = whole.w / cols, whole.h / rows
        shared: dict[tuple[str, int], Axis] = {}
        for row, column in itertools.product(range(rows), range(cols)):
            box, number = Box(whole.x0 + column * w, whole.y0 + row * h, w, h), len(self._panels)
            x, y = (
                shared.setdefault(
                    (name, {False: number, True: 0, "row": row, "col": column}[sharing]),
                    new_axis((number, name), box, given),
                )
                for name, sharing in (("x", sharex), ("y", sharey))
            )
            is_foot, is_corner = row == rows - 1, (row, column) == (rows - 1, 0)
            lettering = Lettering(
                x_labels=is_foot or sharex in (False, "row"),
                y_labels=column == 0 or sharey in (False, "col"),
                x_title=is_corner or not sharex,
                y_title=is_corner or not sharey,
            )
            cell = Cell(whole, row, column, bool(sharex), bool(sharey))
            self._added(Panel(self._panels, box, given, (x, y), cell, lettering))
        return self._panels[first:]

    def _added(self, panel: Panel) -> Panel:
        self._panels.append(panel)
        panel.name_colors = self._panels[0].name_colors
        self._contents.append(panel)
        return panel

    def surfaces(self) -> list[Surface]:
        return [surface for panel in self._panels for surface in (panel, panel.twin) if surface]

    def add(self, node: Element) -> Element:
        """Add an `ldk.el`, in pixels, over the panels made so far."""
        self._contents.append(checked_element(node))
        return node

    @np.errstate(all="ignore")
    def fixed_extents(self) -> dict[AxisKey, tuple[float, float]]:
        """The extent of the data on each "fixed" axis: (inf, -inf) where there is none."""
        return {axis.key: axis.extent() for each in self.surfaces() for axis in each.axes if axis.is_fixed}

    def _description(self) -> list[Element]:
        parts: list[Any] = []
        for x, y in dict.fromkeys(surface.axes for surface in self.surfaces()):
            if x.title and y.title:
                parts += ["; ", y.title.text, " against ", x.title.text]
            elif title := x.title or y.title:
                parts += ["; ", title.text]
        return [Element("desc", text=join("Axes: ", *parts[1:]))] if parts else []

    @np.errstate(all="ignore")
    def scene(self) -> Element:
        """Lay the chart out as a tree of unformatted values."""
        plans = [panel.plan() for panel in self._panels]
        drawn = (panel.draw(plan, plan.frame(plans)) for panel, plan in zip(self._panels, plans, strict=True))
        contents = [next(drawn) if isinstance(item, Panel) else item for item in self._contents]
        title = printable(" ".join(self.title.split())) or "Chart"
        attrs = {
            "viewBox": f"0 0 {self.w:g} {self.h:g}",
            "width": self.w,
            "height": self.h,
            "role": "img",
            "aria-label": title,
            "font-family": FONT_FAMILY,
            "font-size": 20,
            "fill": C.ink,
            "style": _ROOT_STYLE,
            "xml:space": "preserve",
            "data-fragments": max((surface.last_step for surface in self.surfaces()), default=0) or None,
        }
        return Element("svg", attrs, [Element("title", text=title), *self._description(), *contents])

    def to_svg(self) -> str:
        return to_svg(self.scene())

    def save(self, path: str | Path) -> None:
        if Path(path).suffix.lower() not in (".svg", ""):
            raise ValueError(f"a chart is saved as SVG, so name the file .svg, not {Path(path).name}")
        Path(path).write_text(self.to_svg(), encoding="utf-8")

    def _repr_svg_(self) -> str:
        """For Jupyter, on white so that it reads in a dark theme too."""
        scene = self.scene()
        scene.attrs["style"] += ";background:#fff"
        return to_svg(scene)


def chart(w: float = 880, h: float = 520, *, title: str = "") -> Chart:
    """An empty chart of `w` by `h` pixels."""
    return Chart(w, h, title)


def single(
    w: float = 880, h: float = 520, /, *, title: str = "", **options: Unpack[PanelOptions]
) -> tuple[Chart, Panel]:
    """A chart with one panel that fills it."""
    size: dict[str, Any] = dict(options)
    made = Chart(size.pop("w", w), size.pop("h", h), title)
    return made, made.panel(**size)
