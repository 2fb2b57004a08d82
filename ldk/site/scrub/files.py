"""Chooses how to scrub a file by its first bytes, as browsers choose how to read it."""

import re
from base64 import b64decode, b64encode
from binascii import Error as Base64Error
from collections.abc import Callable

from ldk.site.scrub import containers, pictures

_SIGNATURES: dict[bytes, Callable[[bytes], bytes | bytearray]] = {
    rb"\xff\xd8\xff": pictures.jpeg,
    rb"\x89PNG": pictures.png,
    rb"RIFF....WEBP": pictures.webp,
    rb"GIF8[79]a.{7}": pictures.gif,
    rb"....(ftyp|moov|mdat|wide)": containers.mp4,
    rb"\x1a\x45\xdf\xa3": containers.webm,
    rb"ID3.{7}": containers.mp3,
}
_INLINE_PICTURE = re.compile(r"""(data:image/([\w+.-]+);base64,)([A-Za-z0-9+/=\s]++)(?=["')&]|\Z)""")


def scrub(data: bytes) -> bytes | bytearray:
    for signature, scrubber in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return scrubber(data)
    return data


def scrub_inline_pictures(text: str) -> str:
    """Those that are already `data:` addresses: pasted, made by a cell, or inside an SVG."""

    def replace(match: re.Match[str]) -> str:
        from ldk.site.scrub.svg import scrub_svg

        try:
            data = b64decode(match[3])
            scrubbed = scrub_svg(data)[0] if match[2] == "svg+xml" else scrub(data)
        except (Base64Error, SyntaxError):
            return match[0]  # no browser shows it either
        return match[1] + b64encode(scrubbed).decode()

    return _INLINE_PICTURE.sub(replace, text)
