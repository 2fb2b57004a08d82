"""Makes a static matplotlib plot look like the deck's charts, unless its author set a style."""

import functools
import warnings
from collections.abc import Mapping
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.figure import Figure

from ldk.paths import ASSETS
from ldk.plot.color import SERIES, C

# A chart's default size and the room on a slide in inches, then a chart's text and lines in points.
_CHART, _ROOM = (880 / 96, 520 / 96), (1152 / 96, 520 / 96)
_SIZES = {"font.size": 15, "axes.labelsize": 16.5, "axes.titlesize": 16.5, "lines.linewidth": 2.25}
_STYLE: dict[Any, Any] = {
    "font.family": ["Noto Sans", "DejaVu Sans"],
    "axes.titleweight": "bold",
    "axes.prop_cycle": matplotlib.rcsetup.cycler(color=SERIES),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.edgecolor": "none",
    "grid.color": "#e4e6e9",
    **dict.fromkeys(("text.color", "axes.labelcolor"), C.ink),
    **dict.fromkeys(("xtick.labelcolor", "ytick.labelcolor"), C.grey),
    **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color"), C.axis),
}
_NO_STYLE = (
    "backend", "interactive", "figure.figsize", "figure.dpi", "figure.autolayout",
    "figure.constrained_layout", "figure.max_open_warning", "savefig.", "svg.", "pdf.", "animation.",
)  # fmt: skip
_worn: dict[Any, Any] = {}


@functools.cache
def _add_fonts() -> None:
    for file in sorted((ASSETS / "fonts").glob("NotoSans_*.ttf")):
        font_manager.fontManager.addfont(file)


def take_off() -> None:
    """What the author has set meanwhile stays."""
    ours = [name for name, value in _worn.items() if matplotlib.rcParams[name] == value]
    matplotlib.rcParams.update({name: matplotlib.rcParamsDefault[name] for name in ours})
    _worn.clear()


def resize(figure: Figure, options: Mapping[str, Any]) -> None:
    width, height = figure.get_size_inches()
    figure.set_size_inches(float(options.get("fig-width", width)), float(options.get("fig-height", height)))


def put_on(figure: Figure, options: Mapping[str, Any]) -> None:
    """For a figure that is still empty, since matplotlib reads its settings as each artist is made."""
    take_off()
    settings, defaults = matplotlib.rcParams, matplotlib.rcParamsDefault
    if any(settings[name] != defaults[name] for name in settings if not name.startswith(_NO_STYLE)):
        return
    _add_fonts()
    if list(figure.get_size_inches()) == defaults["figure.figsize"]:
        figure.set_size_inches(_CHART)
    resize(figure, options)
    # The slide enlarges a small plot, text and all. A huge one is usually crowded already.
    scale = min(max(figure.get_size_inches() / _ROOM), 1.2)
    _worn.update(_STYLE | {name: round(scale * points, 2) for name, points in _SIZES.items()})
    settings.update(_worn)


def finish(figure: Figure) -> None:
    """Give a second axis its line, and larger text its room unless the author has laid the panels out."""
    for axes in figure.axes if _worn else ():
        for side in {axes.xaxis.get_ticks_position(), axes.yaxis.get_ticks_position()} & {"top", "right"}:
            if side in axes.spines and axes.get_label() != "<colorbar>":
                axes.spines[side].set_visible(True)
    gaps = {name: gap for name, gap in vars(figure.subplotpars).items() if not name.startswith("_")}
    untouched = all(gap == matplotlib.rcParams[f"figure.subplot.{name}"] for name, gap in gaps.items())
    gridded = all(axes.get_subplotspec() for axes in figure.axes)
    if _worn and untouched and gridded and figure.get_layout_engine() is None:
        with warnings.catch_warnings(action="ignore"):
            figure.tight_layout(pad=0.4)
