"""The kinds of thing that a figure may show."""

import sys
from dataclasses import dataclass
from numbers import Number
from typing import Any, Literal

import numpy as np

from ldk.live.artists import plots
from ldk.live.compiled import Kind
from ldk.live.frames import table_element, text_of
from ldk.plot import Chart
from ldk.plot.scene import Element
from ldk.plot.values import StandIn


@dataclass
class Block:
    """A part that is HTML. The page has its own element for the root, and takes the content."""

    kind: Literal["table", "text", "printed"]
    root: Element

    def scene(self) -> Element:
        return self.root


Part = Chart | Block


def kind_of(part: Part) -> Kind:
    return part.kind if isinstance(part, Block) else "chart"


def plain_type(value: Any) -> type:
    """For a stand-in, that of what it stands for."""
    found: type = value.plain_type() if issubclass(type(value), StandIn) else type(value)
    return found


def as_part(value: Any) -> Part | None:
    """None for a value that cannot be one."""
    if isinstance(value, Chart | Block):
        return value
    if (figure := plots.figure_of(value)) is not None:
        return plots.current.get().chart_of(figure)
    cls = plain_type(value)
    if (pandas := sys.modules.get("pandas")) and issubclass(cls, pandas.DataFrame | pandas.Series):
        return Block("table", table_element(value))
    if issubclass(cls, str | Number | np.bool_) or (cls is np.ndarray and value.ndim == 0):
        return Block("text", Element("span", text=text_of(value)))
    return None
