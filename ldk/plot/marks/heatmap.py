"""A matrix as coloured cells: rectangles, or one image when they are many."""

import numpy as np

from ldk.plot.color import Colors, Ramp
from ldk.plot.layout.frame import Frame
from ldk.plot.marks.colorbar import color_domain, ramp_bar
from ldk.plot.marks.field import formatted, read_matrix, read_places, whole_opacity
from ldk.plot.marks.mark import MOST_DRAWN_APART, Channels, Mark, declare, styled
from ldk.plot.raster import MOST_COLORS
from ldk.plot.scales.axis import Axis
from ldk.plot.scales.projection import Domain
from ldk.plot.scales.ticks import Format
from ldk.plot.scene import Attributes, Element, Raster
from ldk.plot.style import common_length, mark_style
from ldk.plot.values import Data, Floats, Option

# Pixels along an image's side. Large cells get several, since some PDF viewers smooth what they enlarge.
_PIXELS, _UNEVEN_PIXELS = 320, 600
# Browsers refuse a much longer one.
_LONGEST_SIDE = 16_000


@declare(Channels(sets_ticks=True))
def heatmap(
    mark: Mark,
    /,
    z: Data,
    x: Option = None,
    y: Option = None,
    *,
    colors: Colors = "sequential",
    zdom: Option = None,
    zlab: Option = None,
    fmt: Format | None = None,
    colorbar: bool = True,
    **attrs: Option,
) -> None:
    """Cell z[i, j] at (x[j], y[i]). `fmt` prints each value; a value that is not finite is a gap."""
    style, values, ramp = mark_style("heatmap", attrs, "stroke"), read_matrix(mark, z), Ramp(colors)
    xs, ys = _edges(mark, mark.x, x, values), _edges(mark, mark.y, y, values)
    domain = color_domain(values, ramp, zdom)
    alike = (
        fmt is None and not {"stroke", "fill"} & style.keys() and common_length("heatmap()", style) is None
    )
    if values.size > MOST_DRAWN_APART and alike and _is_ordered(mark.x, xs) and _is_ordered(mark.y, ys):
        _image(mark, values, xs, ys, ramp, domain, style)
    else:
        _cells(mark, values.ravel(), xs, ys, ramp, domain, style, fmt)
    if colorbar:
        ramp_bar(mark, ramp, domain, zlab, whole_opacity(style))


def _edges(mark: Mark, axis: Axis, given: Option, z: Floats) -> Floats:
    """Where the cells start, and under that where they end."""
    edges = places = read_places(mark, axis, given, z)
    if len(places) == 1 or axis.categories:
        axis.include(places - 0.5, places + 0.5)
        return np.stack([places - 0.5, places + 0.5])
    if len(places) == z.shape[axis is mark.x]:
        half = np.diff(centres := axis.scale.forward(places)) / 2
        edges = np.concatenate([centres[:1] - half[:1], centres[:-1] + half, centres[-1:] + half[-1:]])
        edges = axis.scale.backward(edges)
    axis.include(edges)
    return np.stack([edges[:-1], edges[1:]])


def _is_ordered(axis: Axis, edges: Floats) -> bool:
    """Whether each cell follows on from the one before."""
    starts, ends = axis.scale.forward(edges)
    sizes = ends - starts
    in_turn = np.all(np.diff(starts) == 1) if axis.categories else np.all(sizes * sizes[0] > 0)
    return bool(in_turn & np.all(np.isfinite(sizes)))


def _cell_of_each_pixel(axis: Axis, edges: Floats, cells: int) -> Floats:
    edges, count = axis.scale.forward(np.append(edges[0], edges[1, -1])), edges.shape[1]
    shares = (edges - edges[0]) / (edges[-1] - edges[0])
    if count <= _LONGEST_SIDE and np.all(abs(shares * count - np.arange(count + 1)) < 0.01):
        return np.repeat(np.arange(float(count)), max(min(_PIXELS // count, 2 * _PIXELS**2 // cells), 1))
    pixels = min(max(count, _UNEVEN_PIXELS), _LONGEST_SIDE)
    return np.searchsorted(shares[1:-1], (np.arange(pixels) + 0.500001) / pixels).astype(float)


def _image(
    mark: Mark, z: Floats, xs: Floats, ys: Floats, ramp: Ramp, domain: Domain, style: Attributes
) -> None:
    steps = ramp.steps(MOST_COLORS)
    levels = np.floor((z - domain.low) * (steps / (domain.high - domain.low)) + 1e-7)
    columns, rows = _cell_of_each_pixel(mark.x, xs, z.size), _cell_of_each_pixel(mark.y, ys, z.size)
    # Browsers know the style, and most other programs the attribute.
    paint = {"image-rendering": "optimizeSpeed", "preserveAspectRatio": "none", **style}
    paint["style"] = "image-rendering:pixelated;" + style.get("style", "")
    paint |= {"opacity": whole_opacity(style), "fill-opacity": None}

    def draw(frame: Frame) -> list[Element]:
        (x1, x2), (y1, y2) = frame.x(xs.ravel()[[0, -1]]), frame.y(ys.ravel()[[0, -1]])
        downwards, rightwards = np.where(y1 < y2, rows, rows[::-1]), np.where(x1 < x2, columns, columns[::-1])
        picture = Raster(levels, downwards, rightwards, ramp.palette(steps))
        place = {
            "x": np.minimum(x1, x2),
            "y": np.minimum(y1, y2),
            "width": abs(x2 - x1),
            "height": abs(y2 - y1),
        }
        return [Element("image", {**place, **paint, "href": picture})]

    mark.draw(draw)


def _cells(
    mark: Mark,
    z: Floats,
    xs: Floats,
    ys: Floats,
    ramp: Ramp,
    domain: Domain,
    style: Attributes,
    fmt: Format | None,
) -> None:
    row, column = np.divmod(np.arange(z.size), xs.shape[1])
    show = np.isfinite(z)
    fraction = np.where(show, (z - domain.low) / (domain.high - domain.low), 0.0)
    labels = None if fmt is None else formatted(np.where(show, z, domain.low), fmt)

    def draw(frame: Frame) -> list[Element]:
        sides = frame.rectangles(xs[0], xs[1], ys[0], ys[1])
        place = {name: each[column if name in ("x", "width") else row] for name, each in sides.items()}
        cells = styled(
            "rect", place, {"fill": ramp.color(fraction), "shape-rendering": "crispEdges", **style}, show
        )
        if labels is None:
            return [cells]
        fits = np.minimum(sides["width"].max() / (labels.widths.max() + 0.5), sides["height"].max() / 1.4)
        size = np.minimum(fits, mark.panel.font_size)
        middle = {"x": place["x"] + place["width"] / 2, "y": place["y"] + place["height"] / 2 + 0.35 * size}
        in_view = show & (place["width"] > size) & (place["height"] > size)
        texts = labels.elements({**middle, "fill": ramp.text_color(fraction)}, in_view)
        return [cells, Element("g", {"font-size": size, "text-anchor": "middle"}, texts)]

    mark.draw(draw)
