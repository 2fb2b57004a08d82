"""The chart: a drawing of fixed size that holds panels and raw elements."""

from pathlib import Path
from typing import Any, Unpack

import numpy as np

from ldk.plot.color import C
from ldk.plot.element import checked_element
from ldk.plot.options import PanelOptions, checked, panel_box, positive
from ldk.plot.panel import Panel
from ldk.plot.scales.axis import AxisKey
from ldk.plot.scene import Element
from ldk.plot.svg import printable, to_svg
from ldk.plot.text.metrics import FONT_FAMILY
from ldk.plot.values import join

# Text is measured as the sum of its characters' advances, so it must be drawn that way.
_ROOT_STYLE = "font-kerning:none;font-variant-ligatures:none"


class Chart:
    def __init__(self, w: float, h: float, title: str = "") -> None:
        self.w, self.h = positive("a chart's width", w), positive("a chart's height", h)
        self.title = title
        self._panels: list[Panel] = []
        self._contents: list[Panel | Element] = []

    def panel(self, **options: Unpack[PanelOptions]) -> Panel:
        """Add a pair of axes. It fills the chart unless `left`, `top`, `w` and `h` say otherwise."""
        given = checked(options)
        panel = Panel(self._panels, panel_box(given, self.w, self.h), given)
        self._panels.append(panel)
        self._contents.append(panel)
        return panel

    def add(self, node: Element) -> Element:
        """Add an `ldk.el`, in pixels, over the panels made so far."""
        self._contents.append(checked_element(node))
        return node

    @np.errstate(all="ignore")
    def fixed_extents(self) -> dict[AxisKey, tuple[float, float]]:
        """The extent of the data on each "fixed" axis: (inf, -inf) where there is none."""
        return {axis.key: axis.extent() for panel in self._panels for axis in panel.axes if axis.is_fixed}

    def _description(self) -> list[Element]:
        parts: list[Any] = []
        for x, y in (panel.axes for panel in self._panels):
            if x.title and y.title:
                parts += ["; ", y.title.text, " against ", x.title.text]
            elif title := x.title or y.title:
                parts += ["; ", title.text]
        return [Element("desc", text=join("Axes: ", *parts[1:]))] if parts else []

    @np.errstate(all="ignore")
    def scene(self) -> Element:
        """Lay the chart out as a tree of unformatted values."""
        plans = [panel.plan() for panel in self._panels]
        drawn = (panel.draw(plan, plan.area(plans)) for panel, plan in zip(self._panels, plans, strict=True))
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
