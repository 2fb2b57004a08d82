"""Charts as SVG. The same code draws plain numbers and the traced values of a live figure."""

from ldk.plot.canvas import Chart, chart, single
from ldk.plot.color import C, alpha
from ldk.plot.element import el
from ldk.plot.formats import fmt, signed, smart
from ldk.plot.panel import Panel

__all__ = ["C", "Chart", "Panel", "alpha", "chart", "el", "fmt", "signed", "single", "smart"]
