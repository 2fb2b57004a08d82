"""A filled shape."""

from ldk.plot.marks.mark import Channels, Mark, declare
from ldk.plot.scene import Element, PathData
from ldk.plot.values import Data, Option


@declare(Channels(x="x", y="y", key="rect", grouped=False))
def polygon(mark: Mark, /, x: Data, y: Data, **attrs: Option) -> None:
    """The shape with these corners, outlined in its own colour. A value that is not finite starts another."""
    style = mark.read_style(attrs, stroke_width=2, stroke_linejoin="round")
    if attrs.get("fill") is None:
        style.setdefault("stroke", style["fill"])
    mark.fade(attrs)
    xs, ys = mark.series(*mark.place({}, x=x, y=y))
    mark.draw(lambda f: [Element("path", {"d": PathData(f.x(xs), f.y(ys), closed=True), **style})])
