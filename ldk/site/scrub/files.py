"""Chooses how to scrub a file by its first bytes, as browsers choose how to read it."""

import re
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


def scrub(data: bytes) -> bytes | bytearray:
    for signature, scrubber in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return scrubber(data)
    return data
