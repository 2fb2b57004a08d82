"""Images, meshes, contours and vector fields."""

import base64
import io
from typing import Any

import numpy as np
from matplotlib import image, rcParams

from ldk.live.artists.backend import call_behind
from ldk.live.artists.paints import collection_style, dashes, paint, shares, style_at
from ldk.live.artists.placeholders import Unread, actual, is_traced, moves
from ldk.live.artists.places import Points, Reading, flattened, placed, vertices
from ldk.plot import data
from ldk.plot.layout.frame import Frame
from ldk.plot.panel import Marks
from ldk.plot.scales.axis import Axis
from ldk.plot.scene import Attributes, Element, Isolines, PathData
from ldk.plot.values import choose

# With fewer cells along a side, smoothing changes what an image shows.
_FINE = 40
_UNSMOOTHED = ("nearest", "none", "auto", "antialiased")


def _in_data(artist: Any) -> None:
    if artist.get_transform() is not artist.axes.transData:
        raise Unread(f"a transformed {type(artist).__name__}")


def _cells(artist: Any, values: Any, x: Any, y: Any, **style: Any) -> Reading:
    """A heat map between the edges `x` and `y`."""
    _in_data(artist)
    scheme, alpha = artist.cmap, artist.get_alpha()
    table, share = scheme(np.arange(scheme.N)), shares(artist, actual(values))
    own = [(scheme.get_under(), table[0]), (scheme.get_over(), table[-1])]
    has_own_ends = any(np.any(color != end) for color, end in own)
    hides_gaps = scheme.get_bad()[3] and (is_traced(share) or np.isnan(share).any())
    if np.ndim(alpha) or table[:, 3].min() < 1 or has_own_ends or hides_gaps:
        raise Unread("a colour map with transparency, or with colours for values outside it")
    scales = {"xlog": artist.axes.get_xscale() == "log", "ylog": artist.axes.get_yscale() == "log"}
    marks = Marks(Axis((0, "x"), scales, 1), Axis((0, "y"), scales, 1), 20)
    marks.heatmap(
        np.clip(share, 0, 1), x, y, colors=scheme, zdom=(0, 1), colorbar=False, opacity=alpha, **style
    )
    return Reading(marks.layers[0].draw, Points(x, y, is_grid=True))


def png_address(pixels: Any) -> str:
    """Rows of red, green, blue and alpha, from the top."""
    image.imsave(saved := io.BytesIO(), pixels, origin="upper", format="png", metadata={"Software": None})
    return "data:image/png;base64," + base64.b64encode(saved.getvalue()).decode()


def read_image(picture: Any, scale: float) -> Reading:
    values, (left, right, bottom, top) = picture.get_array(), actual(picture.get_extent())
    if picture.get_interpolation() not in _UNSMOOTHED and min(values.shape[:2]) < _FINE:
        raise Unread("a smoothed image")
    first, last = (top, bottom) if picture.origin == "upper" else (bottom, top)
    if values.ndim == 2:
        rows, columns = values.shape
        return _cells(
            picture, values, np.linspace(left, right, columns + 1), np.linspace(first, last, rows + 1)
        )
    _in_data(picture)
    if np.ndim(picture.get_alpha()) or "log" in (picture.axes.get_xscale(), picture.axes.get_yscale()):
        raise Unread("a colour image on a log axis, or with an opacity for each pixel")
    corners = Points(np.stack([left, right]), np.stack([first, last]))
    attrs = {"href": png_address(picture.to_rgba(values, bytes=True)), "opacity": picture.get_alpha()}

    def draw(frame: Frame) -> list[Element]:
        (x1, x2), (y1, y2) = corners.pixels(frame)
        across, down = (1 if end > start else -1 for start, end in ((x1, x2), (y1, y2)))
        place = {"x": across * x1, "y": down * y1, "width": abs(x2 - x1), "height": abs(y2 - y1)}
        look = {"transform": f"scale({across} {down})", "preserveAspectRatio": "none"}
        sharp = "image-rendering:pixelated" if values.shape[1] < 200 else None
        return [Element("image", place | look | attrs | {"style": sharp})]

    return Reading(draw, corners)


def _on_grid(z: Any, x: Any, y: Any) -> tuple[Any, Any, Any] | None:
    """A matrix with a row for each y, and the places of its columns and rows, if its grid is straight."""
    x, y = np.asarray(x, float), np.asarray(y, float)
    if x.ndim == 1:
        return z, x, y
    for field, across, down in ((z, x, y), (z.T, x.T, y.T)):
        if np.all(across == across[0]) and np.all(down[:, 0] == down.T):
            return field, across[0], down[:, 0]
    return None


def read_mesh(mesh: Any, scale: float) -> Reading:
    corners, values = mesh.get_coordinates(), mesh.get_array()
    rows, columns = np.subtract(corners.shape[:2], 1)
    is_flat = values is not None and values.size == rows * columns
    grid = is_flat and _on_grid(values.reshape(rows, columns), corners[..., 0], corners[..., 1])
    if not grid:
        raise Unread("a mesh that is bent, shaded or coloured directly")
    edge, width = mesh.get_edgecolor(), np.max(mesh.get_linewidth())
    has_edges = len(edge) == 1 and edge[0][3] and width and not isinstance(mesh._edgecolors, str)
    style = {"stroke": paint("stroke", edge)["stroke"], "lw": scale * width} if has_edges else {}
    return _cells(mesh, *grid, **style)


def _field(contours: Any) -> tuple[Any, Any, Any] | None:
    """The matrix behind contours, and the places of its columns and rows."""
    if not (call := call_behind(contours)) or contours.origin or contours.extent is not None:
        return None
    args = call[1]
    z = actual(args[2 if len(args) > 2 else 0])
    if len(args) < 3:
        return z + 0 * z, np.arange(z.shape[1]), np.arange(z.shape[0])
    return _on_grid(z + 0 * z, args[0], args[1])


def contour_grid(contours: Any) -> Points:
    return Points(np.array(contours.sticky_edges.x), np.array(contours.sticky_edges.y), is_grid=True)


def contour_style(contours: Any) -> Attributes:
    """For each band or line."""
    levels = actual(contours.levels)
    values = None
    if contours.colors is None and contours.extend == "neither" and not contours.logscale:
        values = (levels[1:] + levels[:-1]) / 2 if contours.filled else levels
    style = collection_style(contours, len(contours.get_paths()), values)
    if not contours.filled and contours.monochrome and contours.linestyles is None:
        name = contours.negative_linestyles
        lengths = np.multiply(rcParams.get(f"lines.{name}_pattern", []), contours.get_linewidth()[0])
        low, high = data.finite_extent(levels)
        style["stroke-dasharray"] = np.where(levels < (low - high) * 1e-9, dashes((0, lengths)), "none")
    return style


def read_contours(contours: Any, scale: float) -> Reading:
    style, field, axes = contour_style(contours), _field(contours), contours.axes
    if field is None or contours.get_transform() is not axes.transData or contours.axes.xaxis.have_units():
        if moves(contours.zmax, contours.levels):
            raise Unread("contours on a grid that is bent or placed by an extent")
        each = [vertices(axes, contours.get_transform(), flattened(path)) for path in contours.get_paths()]
        return Reading(
            lambda frame: [
                Element("path", {"d": PathData(*points.pixels(frame)), **style_at(style, index)})
                for index, points in enumerate(each)
            ],
        )
    z, grid, levels = field[0], Points(*field[1:]), actual(contours.levels)
    # A value that equals a level, but for its last bits, is below it. The lowest band has its floor.
    low, high = data.finite_extent(levels)
    nudge = 1e-9 * np.maximum(high - low, 1e-3 * abs(high))
    cuts, opacity = [levels[index : index + 1] + nudge for index in range(len(levels))], 1.0
    if contours.filled:
        below, above = contours.extend in ("min", "both"), contours.extend in ("max", "both")
        floors = [np.array([-np.inf]), *cuts] if below else [levels[:1] - nudge, *cuts[1:]]
        ceilings = [*floors[1:], *[np.array([np.inf])] * above]
        # Painting each band over those below leaves no seams. They then fade as a group.
        if not np.ndim(style["fill-opacity"]):
            opacity, style["fill-opacity"] = style["fill-opacity"], 1
            ceilings = [np.stack([np.inf if above else high + nudge])] * len(ceilings)
        used = [np.isfinite(levels[min(i + 1 - below, len(levels) - 1)]) for i in range(len(ceilings))]
        cuts = [np.concatenate(pair) for pair in zip(floors, ceilings, strict=False)]
        style |= {"stroke": "none", "fill-rule": "evenodd"}
    else:
        used = list(np.isfinite(levels))

    def draw(frame: Frame) -> list[Element]:
        x, y = grid.pixels(frame)
        paths = [
            Element(
                "path", {"d": Isolines(z, x, y, cut, contours.filled), **style_at(style, i)}, show=used[i]
            )
            for i, cut in enumerate(cuts)
        ]
        return [Element("g", {"opacity": opacity}, paths)]

    return Reading(draw)


def _pixels_in(unit: str, frame: Frame, scale: float) -> Any:
    x, y = (np.abs(projection.rate(np.ones(()))) for projection in (frame.x, frame.y))
    w, h = frame.area[2:]
    of_data = {"x": x, "y": y, "xy": np.hypot(w, h) / np.hypot(w / x, h / y)}
    return {**of_data, "width": w, "height": h, "inches": 72 * scale, "dots": 0.72 * scale}[unit]


def read_quiver(field: Any, scale: float) -> Reading:
    """Its documentation gives the lengths and the shape."""
    if not isinstance(field.angles, str) or "log" in (field.axes.get_xscale(), field.axes.get_yscale()):
        raise Unread("arrows at given angles, or on a log axis")
    tails = placed(field.axes, field.get_offset_transform(), actual(field.X), actual(field.Y))
    u, v = (actual(np.ma.array(part, mask=field.Umask)) + np.zeros(field.N) for part in (field.U, field.V))
    style = collection_style(field, field.N)
    given_scale, given_width = (
        None if value is None else actual(value) for value in (field.scale, field.width)
    )
    back = np.array([0, field.headaxislength, field.headlength, 0, field.headlength, field.headaxislength, 0])
    aside = np.array([1, 1, field.headwidth, 0, -field.headwidth, -1, -1]) / 2
    ahead = np.array([0.0, 1, 1, 1, 1, 1, 0]) - {"tail": 0, "middle": 0.5, "tip": 1}[field.pivot]

    def draw(frame: Frame) -> list[Element]:
        x, y = tails.pixels(frame)
        on_page = u * frame.x.rate(x), v * frame.y.rate(y)
        dx, dy = on_page if field.angles == "xy" else (u, -v)
        size = np.hypot(*on_page) if field.scale_units == "xy" else np.hypot(u, v)
        if given_scale is None:
            known = np.isfinite(size)
            mean = np.where(known, size, 0).sum() / known.sum()
            length = size * (frame.area.w / (1.8 * mean * max(10, np.sqrt(field.N))))
        else:
            unit: Any = (
                1 if field.scale_units == "xy" else _pixels_in(field.scale_units or field.units, frame, scale)
            )
            length = size * unit / given_scale
        shaft = 0.06 * frame.area.w / np.clip(np.sqrt(field.N), 8, 25)
        if given_width is not None:
            shaft = given_width * _pixels_in(field.units, frame, scale)
        # A short arrow shrinks as a whole, and one of no length is a speck.
        length = np.maximum(length, field.minlength * shaft)
        thick = np.minimum(shaft, length / (field.minshaft * field.headlength))[:, None]
        norm = np.hypot(dx, dy)
        cos, sin = choose(norm == 0, 1.0, dx / norm)[:, None], choose(norm == 0, 0.0, dy / norm)[:, None]
        along, across = length[:, None] * ahead - thick * back, thick * aside
        shapes = PathData(x[:, None] + cos * along - sin * across, y[:, None] + sin * along + cos * across)
        return [Element("path", {"d": shapes, **style}, show=np.isfinite(x + y + length))]

    return Reading(draw, tails)
