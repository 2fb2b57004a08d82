"""The @font-face rules of a page: our fonts cut down to its characters, and the KaTeX faces that it uses."""

import re
import string
from base64 import b64encode
from collections.abc import Iterable
from functools import cache, lru_cache
from html import unescape
from unicodedata import normalize

import uharfbuzz as hb

from ldk.paths import ASSETS

_TEXT_FACES = {
    "NotoSans_400Regular": (400, "normal"),
    "NotoSans_700Bold": (700, "normal"),
    "NotoSans_400Regular_Italic": (400, "italic"),
    "NotoSans_700Bold_Italic": (700, "italic"),
}
_CODE_FACES = {"JetBrainsMono_400Regular": 400, "JetBrainsMono_700Bold": 700}
_FALLBACK_FACE = "NotoSansMath_400Regular"
# What browsers, style sheets and the player write by themselves: list markers, quotes, read-outs.
_ALWAYS = string.printable + "\xa0·–—−•…‘’“”×‐"
_LICENCE_NAMES = (13, 14)

# Each face, with the classes of KaTeX's that select it; "a+b" needs both.
_KATEX_FACES = {
    "Main-Regular": ["katex"],
    "Main-Bold": ["mathbf", "textbf"],
    "Main-Italic": ["mathit", "textit"],
    "Main-BoldItalic": ["textbf+textit"],
    "Math-Italic": ["mathnormal"],
    "Math-BoldItalic": ["boldsymbol"],
    "AMS-Regular": ["amsrm", "mathbb", "textbb"],
    "Caligraphic-Regular": ["mathcal"],
    "Fraktur-Regular": ["mathfrak", "textfrak"],
    "Fraktur-Bold": ["mathboldfrak", "textboldfrak"],
    "Script-Regular": ["mathscr", "textscr"],
    "Typewriter-Regular": ["mathtt", "texttt"],
    "SansSerif-Regular": ["mathsf", "textsf"],
    "SansSerif-Bold": ["mathboldsf", "textboldsf", "textsf+textbf"],
    "SansSerif-Italic": ["mathitsf", "mathsfit", "textitsf", "textsf+textit"],
    "Size1-Regular": ["delimiter-size1", "delim-size1", "small-op"],
    "Size2-Regular": ["delimiter-size2", "large-op"],
    "Size3-Regular": ["delimiter-size3"],
    "Size4-Regular": ["delimiter-size4", "delim-size4"],
}


def font_css(html: str, css: str = "", characters: str = "") -> str:
    """For a page of `html` styled by `css`, whose figures may also show `characters`."""
    used = _code_points(html, css, characters)
    rules = [_rule("Noto Sans", name, used, *style) for name, style in _TEXT_FACES.items()]
    uncovered = frozenset().union(*(used - _coverage(name) for name in _TEXT_FACES))
    if re.search(r"<(?:code|pre|kbd|samp|tt)\b", html.partition("</main>")[0]):
        rules += [_rule("JetBrains Mono", name, used, weight) for name, weight in _CODE_FACES.items()]
    if fallback := uncovered & _coverage(_FALLBACK_FACE):
        # An accent is placed on its letter only if one face has both.
        letters = (
            used if any(0x300 <= point < 0x370 or 0x20D0 <= point < 0x2100 for point in fallback) else ()
        )
        rules.append(_rule("Noto Sans Math", _FALLBACK_FACE, fallback.union(letters)))
    return "".join(rules) + _katex_css(html)


def _code_points(html: str, css: str, characters: str) -> frozenset[int]:
    beyond_ascii = (html + css).encode(errors="replace").translate(None, bytes(range(128))).decode()
    entities = unescape("".join(set(re.findall(r"&#?\w+;", html))))
    escapes = [min(int(digits, 16), 0x10FFFF) for digits in re.findall(r"\\([0-9a-fA-F]{2,6})", css)]
    text = "".join(set(_ALWAYS + beyond_ascii + entities + characters).union(map(chr, escapes)))
    # A style may change the case, and the browser joins a letter to its accent or parts them.
    text = normalize("NFD", text + text.upper() + text.lower()) + text + text.upper() + text.lower()
    joined = [normalize("NFC", pair) for pair in set(re.findall(r"(?s).[\u0300-\u036f]+", characters))]
    return frozenset(map(ord, text + "".join(joined)))


@cache
def font_face(name: str) -> hb.Face:
    return hb.Face(hb.Blob.from_file_path(str(ASSETS / "fonts" / f"{name}.ttf")))


@cache
def _coverage(name: str) -> frozenset[int]:
    return frozenset(font_face(name).unicodes)


@lru_cache(maxsize=64)
def _rule(family: str, name: str, points: frozenset[int], weight: int = 400, style: str = "normal") -> str:
    font = b64encode(_subset(font_face(name), points)).decode()
    source = f"url(data:font/ttf;base64,{font})"
    return f'@font-face{{font-family:"{family}";font-weight:{weight};font-style:{style};src:{source}}}'


def _subset(face: hb.Face, points: Iterable[int]) -> bytes:
    request = hb.SubsetInput()
    request.unicode_set.update(points)
    request.flags = hb.SubsetFlags.NO_HINTING
    request.name_id_set.update(_LICENCE_NAMES)
    request.drop_table_tag_set.add(int.from_bytes(b"MATH"))
    # Code must show the characters that were typed, and these ligatures are most of that font.
    request.layout_feature_tag_set.discard(int.from_bytes(b"calt"))
    request.layout_feature_tag_set.update(int.from_bytes(tag) for tag in (b"tnum", b"smcp"))
    data: bytes = hb.subset(face, request).blob.data
    return data


def _katex_css(html: str) -> str:
    if 'class="katex' not in html:
        return ""
    classes = set(" ".join(set(re.findall(r'class="([^"]*)"', html))).split())
    # KaTeX's size1 to size4 also name sizes of text.
    classes.update(f"delimiter-{size}" for size in set(re.findall(r"delimsizing (size\d)", html)))
    used = {
        face
        for face, selectors in _KATEX_FACES.items()
        if any(classes.issuperset(selector.split("+")) for selector in selectors)
    }

    def embed(rule: re.Match[str]) -> str:
        if rule["face"] not in used:
            return ""
        font = b64encode((ASSETS / "katex" / f"KaTeX_{rule['face']}.woff2").read_bytes()).decode()
        return f"{rule['start']}src:url(data:font/woff2;base64,{font})}}"

    # Its form is known, and parsing it would add a twentieth to a build after a prose edit.
    css = (ASSETS / "katex" / "katex.min.css").read_text("utf-8")
    return re.sub(r"(?P<start>@font-face\{[^}]*?)src:url\(fonts/KaTeX_(?P<face>[\w-]+)\.[^}]*\}", embed, css)
