"""Text widths from the embedded fonts: the sum of the characters' advances, with no kerning."""

import functools
import unicodedata
from typing import Any

import numpy as np
import uharfbuzz

from ldk.paths import ASSETS
from ldk.plot.values import Text, overridable

FONT_FAMILY = "'Noto Sans', 'Noto Sans Math', sans-serif"


@functools.cache
def _font(name: str) -> Any:
    return uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(ASSETS / "fonts" / f"{name}.ttf")))


def _glyph(character: str, bold: bool, italic: bool) -> tuple[Any, int] | None:
    face = f"NotoSans_{'700Bold' if bold else '400Regular'}{'_Italic' if italic else ''}"
    for font in map(_font, (face, "NotoSansMath_400Regular")):
        if glyph := font.get_nominal_glyph(ord(character)):
            return font, glyph
    return None


@functools.cache
def _advance(character: str, bold: bool, italic: bool) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0.0
    if (found := _glyph(character, bold, italic)) is None:
        # The viewer's own fonts draw it. Ideographs are a square, and little else is wider.
        return 1.0
    font, glyph = found
    return float(font.get_glyph_h_advance(glyph) / font.face.upem)


@functools.cache
def ink_box(character: str, bold: bool, italic: bool) -> tuple[float, float, float, float]:
    """The left, right, bottom and top of a character's outline, in em."""
    if (found := _glyph(character, bold, italic)) is None:
        return 0.0, 1.0, 0.0, 0.8
    font, glyph = found
    left, top, width, height = (length / font.face.upem for length in font.get_glyph_extents(glyph))
    return left, left + width, top + height, top


@functools.lru_cache(maxsize=4096)
def string_width(text: str, bold: bool = False, italic: bool = False) -> float:
    """The width of a plain string, in em."""
    return sum((_advance(character, bold, italic) for character in text), 0.0)


@overridable
def text_width(text: Text, bold: bool = False) -> Any:
    """The width of upright text in em, item by item for an array."""
    if isinstance(text, str):
        return string_width(text, bold)
    widths = [string_width(item, bold) for item in text.ravel().tolist()]
    return np.array(widths).reshape(text.shape)
