"""Charts as SVG. The same code draws plain numbers and the traced values of a live figure.

Start at canvas.py and panel.py. A panel's marks/ are placed by scales/, labelled with text/ and framed
by layout/. The result is a scene (scene.py), which svg.py formats and `ldk.live` compiles.
"""

from ldk.plot.canvas import Chart, chart, single
from ldk.plot.color import C, alpha
from ldk.plot.element import el
from ldk.plot.panel import Panel
from ldk.plot.text.formats import fmt, signed, smart

__all__ = ["C", "Chart", "Panel", "alpha", "chart", "el", "fmt", "signed", "single", "smart"]
