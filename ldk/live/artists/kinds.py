"""Which artists we read, in which order, and which of their properties we do not."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

from matplotlib import collections, contour, image, lines, patches, quiver, text
from matplotlib.legend import Legend

from ldk.live.artists import fields, shapes, texts
from ldk.live.artists.lines import read_endless_line, read_line, read_scatter
from ldk.live.artists.placeholders import Unread
from ldk.live.artists.places import Reading

_PATCHES = (
    "Annulus Arc Arrow Circle CirclePolygon Ellipse FancyArrow FancyBboxPatch PathPatch Polygon Rectangle "
    "RegularPolygon StepPatch Wedge"
)
_COLLECTIONS = "EventCollection FillBetweenPolyCollection LineCollection PatchCollection PolyCollection"
# By exact class, since a subclass may draw anything.
_READERS: dict[Any, Callable[[Any, float], Reading]] = {
    lines.Line2D: read_line,
    lines.AxLine: read_endless_line,
    collections.PathCollection: read_scatter,
    **{getattr(patches, name): shapes.read_patch for name in _PATCHES.split()},
    **{getattr(collections, name, None): shapes.read_collection for name in _COLLECTIONS.split()},
    image.AxesImage: fields.read_image,
    collections.QuadMesh: fields.read_mesh,
    contour.QuadContourSet: fields.read_contours,
    quiver.Quiver: fields.read_quiver,
    text.Text: texts.read_text,
    text.Annotation: texts.read_text,
    patches.FancyArrowPatch: texts.read_arrow,
}


def _check(artist: Any) -> None:
    if type(artist) not in _READERS:
        raise Unread(f"an artist of the class {type(artist).__name__}")
    hatched = getattr(artist, "get_hatch", lambda: None)() or any(getattr(artist, "hatches", ()))
    effects = artist.get_path_effects() or artist.get_sketch_params() or artist.get_agg_filter()
    clipped = artist.get_clip_path() is not None and artist.get_clip_on()
    for found, name in ((hatched, "hatching"), (effects, "a path effect"), (clipped, "a clip path")):
        if found:
            raise Unread(name)


def contents(axes: Any) -> list[Any]:
    """What has been drawn on the axes, from the back."""
    titles = axes.title, axes._left_title, axes._right_title
    furniture = {axes.patch, axes.xaxis, axes.yaxis, *axes.spines.values(), *titles}
    artists = [each for each in axes.get_children() if each not in furniture and not isinstance(each, Legend)]
    return sorted(artists, key=lambda artist: artist.get_zorder())


def readings(artists: list[Any], scale: float) -> Iterator[tuple[Any, Reading]]:
    """`scale` is the pixels to a point, for markers and text. Bars that follow each other are read as one."""

    def run_of(artist: Any) -> Any:
        _check(artist)
        return (id(artist.get_data_transform()), artist.get_clip_on()) if shapes.is_upright(artist) else None

    for run, group in itertools.groupby(artists, run_of):
        if run:
            bars = list(group)
            yield bars[0], shapes.read_bars(bars)
        else:
            yield from ((artist, _READERS[type(artist)](artist, scale)) for artist in group)
