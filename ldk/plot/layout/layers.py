"""A panel's marks in the order of the calls, each run of clipped ones inside one window."""

import functools
import itertools
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from ldk.plot.layout.frame import Frame
from ldk.plot.scene import FRAGMENT, Attributes, Element
from ldk.plot.values import Flags

Draw = Callable[[Frame], list[Element]]


class Layer(NamedTuple):
    draw: Draw
    clipped: bool
    show: Flags
    """True, or a traced condition for a mark that a live figure draws at only some states."""


class _Run(NamedTuple):
    clipped: bool
    marks: list[Element]
    show: Any


def at_step(step: int, elements: list[Element]) -> list[Element]:
    """Elements that a slide shows from that step of their figure on."""
    return (
        [Element("g", {"data-fragment": str(step), "style": f"--waiting:var(--waiting-{step})"}, elements)]
        if step
        else elements
    )


def _where(show: Flags, elements: list[Element]) -> list[Element]:
    return elements if show is True else [Element(FRAGMENT, {}, elements, show=show)]


def _run(clipped: bool, layers: list[Layer], frame: Frame) -> _Run:
    marks = [element for layer in layers for element in _where(layer.show, layer.draw(frame))]
    shows = [layer.show for layer in layers]
    return _Run(clipped, marks, any(show is True for show in shows) or functools.reduce(operator.or_, shows))


def stacked(layers: list[Layer], frame: Frame, window: Attributes) -> list[Element]:
    """Where the marks between two windows are all left out, the two are one."""
    groups = itertools.groupby(layers, lambda layer: layer.clipped)
    runs = [_run(clipped, list(group), frame) for clipped, group in groups]
    contents: dict[int, list[Element]] = {}
    for place, run in reversed(list(enumerate(runs))):
        joins_next = run.clipped and place + 2 < len(runs) and runs[place + 1].show is not True
        following = _where(~runs[place + 1].show, contents[place + 2]) if joins_next else []
        contents[place] = run.marks + following
    children: list[Element] = []
    is_open: Any = False
    for place, run in enumerate(runs):
        if run.clipped:
            starts = run.show if is_open is False else run.show & ~is_open
            children += _where(starts, [Element("svg", window, contents[place])])
            is_open = run.show if is_open is False or run.show is True else is_open | run.show
        else:
            children += run.marks
            is_open = False if is_open is False or run.show is True else is_open & ~run.show
    return children
