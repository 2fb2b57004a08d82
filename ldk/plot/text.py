"""Text widths from the embedded fonts: the sum of the characters' advances, with no kerning."""

import functools
import unicodedata
from typing import Any

import numpy as np
import uharfbuzz

from ldk.paths import ASSETS
from ldk.plot.values import overridable

FONT_FAMILY = "'Noto Sans', 'Noto Sans Math', sans-serif"


@functools.cache
def _font(name: str) -> Any:
    return uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(ASSETS / "fonts" / f"{name}.ttf")))


@functools.cache
def _advance(character: str, bold: bool, italic: bool) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0.0
    face = f"NotoSans_{'700Bold' if bold else '400Regular'}{'_Italic' if italic else ''}"
    for font in map(_font, (face, "NotoSansMath_400Regular")):
        if glyph := font.get_nominal_glyph(ord(character)):
            return float(font.get_glyph_h_advance(glyph) / font.face.upem)
    # The viewer's own fonts draw it. Ideographs are a square, and little else is wider.
    return 1.0


@functools.lru_cache(maxsize=4096)
def string_width(text: str, bold: bool = False, italic: bool = False) -> float:
    """The width of a plain string, in em."""
    return sum((_advance(character, bold, italic) for character in text), 0.0)


@overridable
def text_width(text: Any, bold: bool = False) -> Any:
    """The width of upright text in em, item by item for an array."""
    if isinstance(text, str):
        return string_width(text, bold)
    widths = [string_width(item, bold) for item in text.ravel().tolist()]
    return np.array(widths).reshape(text.shape)
