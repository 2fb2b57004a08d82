"""Turns a figure's text into outlines, for only a browser reads a font that is embedded in SVG."""

import math
from functools import cache, partialmethod
from itertools import groupby
from typing import Any, TypedDict

import uharfbuzz as hb
from lxml import etree

from ldk.site.fonts import font_face

_SVG = "{http://www.w3.org/2000/svg}"
_OF_TEXT_ONLY = {"x", "y", "dx", "dy", "rotate", "text-anchor", "textLength", "lengthAdjust", "id"}

Outline = list[tuple[str, list[tuple[float, float]]]]  # path commands, with points in em


class Glyph(TypedDict):
    """A character with its accents, where the browser put it."""

    text: str
    x: float
    y: float
    angle: float
    size: float
    family: str
    bold: bool
    italic: bool
    fill: str
    opacity: str


def outlined(svg: str, texts: list[list[Glyph]]) -> bytes:
    """`texts` has the glyphs of each <text>. Text in any font but ours stays as it is."""
    root = etree.fromstring(svg, etree.XMLParser(huge_tree=True))
    for element, glyphs in zip(list(root.iter(f"{_SVG}text")), texts, strict=True):
        if glyphs and all(_outline_of(glyph) is not None for glyph in glyphs):
            _replace(element, glyphs)
    return etree.tostring(root, encoding="utf-8", xml_declaration=True)


def _replace(text: Any, glyphs: list[Glyph]) -> None:
    group = etree.Element(f"{_SVG}g", {key: value for key, value in text.items() if key not in _OF_TEXT_ONLY})
    for (fill, opacity), run in groupby(glyphs, lambda glyph: (glyph["fill"], glyph["opacity"])):
        paint = {"fill": fill} if opacity == "1" else {"fill": fill, "fill-opacity": opacity}
        etree.SubElement(group, f"{_SVG}path", paint, d="".join(map(_path, run)))
    text.addprevious(group)
    # Unpainted, the words can still be searched, selected and read aloud.
    text.set("opacity", "0")


def _path(glyph: Glyph) -> str:
    angle = math.radians(glyph["angle"])
    cosine, sine = glyph["size"] * math.cos(angle), glyph["size"] * math.sin(angle)

    def place(point: tuple[float, float]) -> str:
        x, y = point
        across, down = glyph["x"] + x * cosine + y * sine, glyph["y"] + x * sine - y * cosine
        return f"{round(across, 2):g},{round(down, 2):g}"

    return "".join(command + " ".join(map(place, points)) for command, points in _outline_of(glyph) or [])


def _outline_of(glyph: Glyph) -> Outline | None:
    families = [family.strip(' "') for family in glyph["family"].split(",")]
    return _shaped(glyph["text"], glyph["bold"], glyph["italic"]) if families[0] == "Noto Sans" else None


@cache
def _shaped(text: str, bold: bool, italic: bool) -> Outline | None:
    face = f"NotoSans_{'700Bold' if bold else '400Regular'}{'_Italic' if italic else ''}"
    for font in map(_font, (face, "NotoSansMath_400Regular")):
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        if all(info.codepoint for info in buffer.glyph_infos):
            return _drawn(font, buffer)
    return None


@cache
def _font(name: str) -> Any:
    return hb.Font(font_face(name))


def _drawn(font: Any, buffer: Any) -> Outline:
    pen, advance = _Pen(font.face.upem), 0
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        pen.origin = advance + position.x_offset, position.y_offset
        font.draw_glyph_with_pen(info.codepoint, pen)
        advance += position.x_advance
    return pen.outline


class _Pen:
    """HarfBuzz calls these methods by name."""

    def __init__(self, units_per_em: int) -> None:
        self.outline: Outline = []
        self.origin = 0, 0
        self._em = units_per_em

    def _add(self, command: str, *points: tuple[float, float]) -> None:
        left, bottom = self.origin
        self.outline.append((command, [((x + left) / self._em, (y + bottom) / self._em) for x, y in points]))

    moveTo = partialmethod(_add, "M")
    lineTo = partialmethod(_add, "L")
    qCurveTo = partialmethod(_add, "Q")
    curveTo = partialmethod(_add, "C")
    closePath = partialmethod(_add, "Z")
