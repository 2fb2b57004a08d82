"""matplotlib's own drawing as a scene. Each artist is an element, so a still one is stored once."""

import itertools
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import weight_dict
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

from ldk.live.artists.fields import png_address
from ldk.live.artists.paints import paint, shared
from ldk.plot import Chart
from ldk.plot.scene import Attributes, Element, PathData
from ldk.plot.text.drawing import KEEP_SPACES
from ldk.plot.text.metrics import text_width

_HEIGHT, _WIDEST = 540, 1160
_LETTERS = {Path.MOVETO: "m", Path.LINETO: "l", Path.CURVE3: "q", Path.CURVE4: "c"}
_CAPS = {"projecting": "square"}
# Longer lines are kept as numbers, which pack better than text.
_LONG = 24
_ASCENT, _DESCENT = 0.76, 0.22


def _path_text(path: Path, digits: int = 1) -> tuple[str, str]:
    """Its first move and the rest, which is relative, so that a shape reads alike wherever it is."""
    parts, pen, start = [], np.zeros(2), np.zeros(2)
    for points, code in path.iter_segments(simplify=False):
        if code == Path.CLOSEPOLY:
            parts.append("z")
            pen = start
            continue
        points = np.round(points.reshape(-1, 2), digits)
        parts.append(_LETTERS[code] + " ".join(f"{step:g}" for step in np.round(points - pen, digits).flat))
        pen, start = points[-1], points[-1] if code == Path.MOVETO else start
    return "".join(parts[:1]), "".join(parts[1:])


class _Renderer(RendererBase):
    def __init__(self, width: float, height: float, dpi: float) -> None:
        super().__init__()
        self.width, self.height, self.dpi = width, height, dpi
        self.reach = [Bbox.from_bounds(0, 0, width, height)]
        # Each with its artist's number and its clip.
        self.drawn: list[tuple[int, Any, Element]] = []
        self._artist = 0
        self._flip = Affine2D().scale(1, -1).translate(0, height)

    def open_group(self, s: str, gid: str | None = None) -> None:
        self._artist += 1

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def get_image_magnification(self) -> float:
        return 1.0

    def _add(self, gc: Any, element: Element, points: np.ndarray) -> None:
        window, (shape, transform) = gc.get_clip_rectangle(), gc.get_clip_path()
        clip: Any = None
        if shape is not None:
            clip = "".join(_path_text(shape.transformed(transform + self._flip)))
        elif window is not None:
            clip = tuple(
                np.round([window.x0, self.height - window.y1, window.width, window.height], 1).tolist()
            )
        elif len(points := points[np.isfinite(points).all(axis=1)]):
            self.reach.append(Bbox([points.min(axis=0), points.max(axis=0)]))
        self.drawn.append((self._artist, clip, element))

    def _style(self, gc: Any, face: Any) -> Attributes:
        alpha = gc.get_alpha() if gc.get_forced_alpha() else None
        offset, lengths = gc.get_dashes()
        return {
            **paint("fill", "none" if face is None else [tuple(face)], alpha),
            **paint("stroke", [gc.get_rgb()] if gc.get_linewidth() else "none"),
            "stroke-width": round(float(self.points_to_pixels(gc.get_linewidth())), 2),
            "stroke-dasharray": ",".join(
                f"{self.points_to_pixels(n):.3g}" for n in (() if lengths is None else lengths)
            )
            or "none",
            "stroke-dashoffset": float(self.points_to_pixels(offset or 0)),
            "stroke-linecap": _CAPS.get(gc.get_capstyle(), gc.get_capstyle()),
            "stroke-linejoin": gc.get_joinstyle(),
        }

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        if gc.get_hatch():
            self._as_pixels("draw_path", gc, path, transform, rgbFace)
            return
        path = path.transformed(transform + self._flip)
        if gc.get_sketch_params():
            path = path.cleaned(remove_nans=True, curves=True, sketch=gc.get_sketch_params())
        points = path.vertices if path.codes is None else path.vertices[np.isin(path.codes, list(_LETTERS))]
        is_long = path.codes is None and len(points) > _LONG
        shape = PathData(*points.T) if is_long else "".join(_path_text(path))
        self._add(gc, Element("path", {"d": shape, **self._style(gc, rgbFace)}), points)

    def draw_markers(
        self, gc: Any, marker_path: Any, marker_trans: Any, path: Any, trans: Any, rgbFace: Any = None
    ) -> None:
        marker = marker_path.transformed(marker_trans + Affine2D().scale(1, -1))
        points = (trans + self._flip).transform(path.vertices)
        points = points[np.isfinite(points).all(axis=1)]
        if len(points) and len(marker.vertices):
            rest = _path_text(marker, 2)[1]
            shapes = [f"m{x:.1f} {y:.1f}{rest}" for x, y in points + marker.vertices[0]]
            self._add(gc, Element("path", {"d": np.array(shapes), **self._style(gc, rgbFace)}), points)

    def draw_gouraud_triangles(self, gc: Any, *args: Any) -> None:
        self._as_pixels("draw_gouraud_triangles", gc, *args)

    def _as_pixels(self, method: str, gc: Any, *args: Any) -> None:
        """For hatching and shading, which SVG has only by reference to an id."""
        canvas = RendererAgg(int(np.ceil(self.width)), int(np.ceil(self.height)), self.dpi)
        getattr(canvas, method)(gc, *args)
        pixels = np.asarray(canvas.buffer_rgba())[::-1]
        rows, columns = (np.flatnonzero(pixels[..., 3].any(axis=axis)) for axis in (1, 0))
        if len(rows):
            self.draw_image(
                gc, columns[0], rows[0], pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            )

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        h, w = im.shape[:2]
        place = {"x": float(x), "y": float(self.height - y - h), "width": w, "height": h}
        corners = np.array([[x, self.height - y - h], [x + w, self.height - y]])
        self._add(gc, Element("image", {**place, "href": png_address(im[::-1].copy())}), corners)

    def _font(self, prop: Any, ismath: Any) -> tuple[float, bool] | None:
        """The size and boldness of text that is set in our font. Other text is drawn as outlines."""
        if ismath or prop.get_family() != ["sans-serif"]:
            return None
        return self.points_to_pixels(prop.get_size()), weight_dict.get(
            prop.get_weight(), prop.get_weight()
        ) >= 600

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        if not (font := self._font(prop, ismath)):
            return super().get_text_width_height_descent(s, prop, ismath)
        return float(text_width(s, font[1])) * font[0], (_ASCENT + _DESCENT) * font[0], _DESCENT * font[0]

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        w, h, descent = self.get_text_width_height_descent(s, prop, ismath)
        turn = Affine2D().rotate_deg(-angle).translate(x, y)
        corners = turn.transform([(0, descent), (w, descent), (0, descent - h), (w, descent - h)])
        attrs = {
            "transform": f"translate({x:.1f} {y:.1f})rotate({0 - angle:.1f})",
            **paint("fill", [gc.get_rgb()]),
        }
        if font := self._font(prop, ismath):
            attrs |= {"font-size": font[0], "font-weight": "bold" if font[1] else "normal"}
            element = Element("text", attrs | {"font-style": prop.get_style(), "style": KEEP_SPACES}, text=s)
        else:
            outlines = Path(*self._text2path.get_text_path(prop, s, ismath=ismath))
            size = self.points_to_pixels(prop.get_size()) / self._text2path.FONT_SCALE
            attrs["transform"] += f"scale({size:.4f} {-size:.4f})"
            element = Element("path", {"d": "".join(_path_text(outlines, 0)), **attrs})
        self._add(gc, element, corners)


def _as_one(elements: list[Element]) -> Element:
    first = elements[0]
    if len(elements) == 1:
        return first
    attrs = {name: shared([element.attrs[name] for element in elements]) for name in first.attrs}
    text = None if first.text is None else shared([element.text for element in elements])
    return Element(first.tag, attrs, text=text, show=np.ones(len(elements), bool))


def _run_of(item: tuple[int, Any, Element]) -> Any:
    artist, _, element = item
    return (artist, *element.attrs) if isinstance(element.attrs.get("d", ""), str) else id(element)


def _clipped(clip: Any, elements: list[Element]) -> Element:
    if isinstance(clip, tuple):
        window = dict(zip(("x", "y", "width", "height"), clip, strict=True))
        return Element("svg", {**window, "viewBox": " ".join(map(str, clip)), "overflow": "hidden"}, elements)
    return Element("g", {"style": clip and f"clip-path:path('{clip}') view-box"}, elements)


def draw_figure(figure: Any) -> Chart:
    """As in a notebook, the picture grows to hold what lies outside the figure."""
    getattr(figure, "ldk_layout", lambda: None)()
    (w, h), dpi = figure.get_size_inches(), figure.dpi
    figure.dpi = min(_HEIGHT / h, _WIDEST / w)
    renderer = _Renderer(figure.bbox.width, figure.bbox.height, figure.dpi)
    try:
        figure.draw(renderer)
    finally:
        figure.dpi = dpi
    groups = []
    for clip, items in itertools.groupby(renderer.drawn, lambda item: item[1]):
        runs = [_as_one([element for *_, element in run]) for _, run in itertools.groupby(items, _run_of)]
        # A group of its own keeps each artist from being folded into one table with its neighbours.
        groups.append(_clipped(clip, [Element("g", {}, [run]) for run in runs]))
    chart = Chart(round(renderer.width), round(renderer.height))
    view = " ".join(f"{side:.0f}" for side in Bbox.union(renderer.reach).bounds)
    chart.add(Element("svg", {"width": chart.w, "height": chart.h, "viewBox": view}, groups))
    return chart
