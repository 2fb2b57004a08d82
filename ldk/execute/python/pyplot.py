"""The matplotlib backend of cells: `plt.show()` puts plots on the slide."""

from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from ldk.execute.python.display import Display


class _Manager(FigureManagerBase):
    def show(self) -> None:
        if Display.current:
            Display.current.show(self.canvas.figure)

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        if Display.current:
            Display.current.show_plots()


class FigureCanvas(FigureCanvasAgg):
    manager_class = _Manager
