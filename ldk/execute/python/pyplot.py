"""The matplotlib backend of cells: `plt.show()` puts plots on the slide."""

import sys

from matplotlib.backend_bases import FigureCanvasBase, FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from ldk.execute.python import plot_style
from ldk.execute.python.display import Display, is_instance


class _Manager(FigureManagerBase):
    def __init__(self, canvas: FigureCanvasBase, num: int) -> None:
        super().__init__(canvas, num)
        # A live figure's plots are drawn again as charts, from matplotlib's own defaults.
        is_live = is_instance(sys.stdout, "ldk.live.printout", "Printout")
        if Display.current and not (is_live or Display.current.is_diverted):
            plot_style.put_on(canvas.figure, Display.current.options)

    def show(self) -> None:
        if Display.current:
            Display.current.show(self.canvas.figure)

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        if Display.current:
            Display.current.show_plots()


class FigureCanvas(FigureCanvasAgg):
    manager_class = _Manager
