"""Pillow writes the pictures and reads them back, as an independent reader of each format."""

import random
import re
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path

import pytest
from lxml import etree
from PIL import Image, ImageCms, PngImagePlugin

from ldk.site.scrub.files import scrub
from tests.course import cell

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
ORIENTATION, ARTIST, GPS = 0x0112, 0x013B, 0x8825
CLIPS = sorted((Path(__file__).parent / "clips").iterdir())
# FFmpeg's layouts of one video with six subtitles.
SUBTITLED = sorted((Path(__file__).parent / "tracks").iterdir())
DRAWING = """<?xml version="1.0"?><!-- Generator: PRIVATE -->
<!DOCTYPE svg [<!ENTITY tool "http://ns.adobe.com/AdobeIllustrator/10.0/"><!ENTITY a "PRIVATE">]>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:i="&tool;"
  xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="9" content="PRIVATE"
  inkscape:export-filename="/home/PRIVATE/a.png"><metadata>PRIVATE</metadata><i:pgf>PRIVATE</i:pgf>
<text id="t" inkscape:label="PRIVATE">one<!-- PRIVATE --> two</text><use xlink:href="#t"/>
<a href="https://example.org"/><image xlink:href="{}"/></svg>"""


def photograph(kind, **options):
    exif, text, saved = Image.Exif(), PngImagePlugin.PngInfo(), BytesIO()
    exif.update({ORIENTATION: 6, ARTIST: "PRIVATE", GPS: {1: "N", 2: (48.0, 51.0, 27.0)}})
    text.add_text("Source", "/home/PRIVATE/plot.py")
    metadata = {"exif": exif, "xmp": b"<x>PRIVATE</x>", "comment": b"PRIVATE", "pnginfo": text}
    picture = Image.frombytes("RGB", (40, 24), random.Random(0).randbytes(40 * 24 * 3))
    picture.save(saved, kind, icc_profile=PROFILE, **metadata, **options)
    assert b"PRIVATE" in saved.getvalue()
    return saved.getvalue()


def embedded(page):
    return [b64decode(address.partition(",")[2]) for address in page.xpath("//main//@src")]


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("jpeg", {}),
        ("jpeg", {"progressive": True, "restart_marker_blocks": 1}),
        ("mpo", {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}),
        ("png", {}),
        ("webp", {}),
        ("avif", {}),
    ],
)
def test_a_photograph_keeps_its_pixels_orientation_and_colours_and_nothing_else(course, kind, options):
    original = photograph(kind, **options)
    course.write("misnamed.png", original)
    [published] = embedded(course.show("## A\n![A](misnamed.png)\n"))
    before, after = Image.open(BytesIO(original)), Image.open(BytesIO(published))
    assert b"PRIVATE" not in published
    assert dict(after.getexif()) == {ORIENTATION: 6}
    assert after.info["icc_profile"] == PROFILE
    assert after.tobytes() == before.tobytes()


def test_an_animation_keeps_its_frames_and_its_loop():
    original = photograph("gif", save_all=True, append_images=[Image.new("RGB", (40, 24))], loop=3)
    before, after = Image.open(BytesIO(original)), Image.open(BytesIO(scrub(original)))
    assert b"PRIVATE" not in scrub(original)
    assert (after.n_frames, after.info["loop"], after.tobytes()) == (2, 3, before.tobytes())


def test_pictures_from_cells_styles_and_pasted_addresses_are_scrubbed(course):
    course.write("a.jpg", photograph("jpeg"))
    course.write("a.css", "h2 { background: url(a.jpg) }")
    pasted = b64encode(photograph("png")).decode()
    shown = cell("class Photo:\n    _repr_jpeg_ = lambda self: open('a.jpg', 'rb').read()\nPhoto()")
    page = course.show(f"---\ncss: a.css\n---\n## A\n![A](data:image/png;base64,{pasted})\n\n{shown}")
    styled = b64decode(course.stylesheet().partition("base64,")[2].partition('"')[0])
    for picture in (*embedded(page), styled):
        assert b"PRIVATE" not in picture
        assert Image.open(BytesIO(picture)).size == (40, 24)
    assert len(embedded(page)) == 2


@pytest.mark.parametrize(
    "text",
    [
        '<img src="PASTED">',
        "[a](PASTED)",
        '[a]{style="background:url(PASTED)"}',
        '## B {background-image="PASTED"}',
        "<style>p {background: url(PASTED)}</style>",
        '<script>const picture = "PASTED"</script>',
    ],
)
def test_a_pasted_picture_is_scrubbed_wherever_it_stands(course, text):
    pasted, scrubbed = (b64encode(each).decode() for each in (photograph("png"), scrub(photograph("png"))))
    course.show("## A\n\n" + text.replace("PASTED", f"data:image/png;base64,{pasted}"))
    assert (pasted in course.text(), scrubbed in course.text()) == (False, True)


def test_a_drawing_loses_what_its_editor_kept_in_it(course):
    course.write("a.svg", DRAWING.format(f"data:image/jpeg;base64,{b64encode(photograph('jpeg')).decode()}"))
    [published] = embedded(course.show("## A\n![A](a.svg)\n"))
    text, use, link, image = etree.fromstring(published)
    assert (text.text, use.values(), link.values()) == ("one two", ["#t"], ["https://example.org"])
    inner = b64decode(image.values()[0].partition(",")[2])
    assert Image.open(BytesIO(inner)).size == (40, 24)
    assert b"PRIVATE" not in published + inner


def test_a_drawing_that_will_not_show_is_reported(course):
    course.write("a.svg", DRAWING.format("file:///home/PRIVATE/scan.png"))
    course.write("deck.md", "## A\n![A](a.svg)\n")
    assert "deck.md:2: warning: a.svg links to scan.png" in course.build().stderr
    assert b"PRIVATE" not in embedded(course.page())[0]
    course.write("a.svg", "<svg><g></svg>")
    assert course.errors()[0].startswith("decks/deck.md:2: a.svg is not valid SVG")


@pytest.mark.parametrize("clip", CLIPS, ids=lambda clip: clip.suffix)
def test_a_video_loses_its_title_and_place(clip):
    original = clip.read_bytes()
    assert b"PRIVATE" in original
    assert b"PRIVATE" not in scrub(original)
    assert b"loci" not in scrub(original) and b"48.8577" not in scrub(original)
    assert len(scrub(original)) == len(original)


def with_data_track(clip):
    return clip.read_bytes().replace(b"sbtl", b"meta")


@pytest.mark.parametrize("clip", SUBTITLED, ids=lambda clip: clip.stem)
def test_a_video_keeps_its_subtitles_and_loses_exactly_its_data_track(clip):
    subtitled = bytes(scrub(clip.read_bytes())).replace(b"sbtl", b"meta")
    expected, count = re.subn(rb"(?s)\0.PRIVATE 48\.857*", lambda sample: bytes(len(sample[0])), subtitled)
    assert count == 6
    assert scrub(with_data_track(clip)) == expected


def test_a_sound_loses_its_tags():
    tag = b"ID3\4\0\0\0\0\1\2" + b"PRIVATE".ljust(130)
    assert scrub(tag + b"\xff\xfb frames" + b"TAGPRIVATE".ljust(128)) == b"\xff\xfb frames"


def test_a_damaged_file_neither_stops_the_build_nor_grows():
    generator = random.Random(1)
    kinds = ("jpeg", "png", "webp", "gif", "avif")
    for original in [
        *map(photograph, kinds),
        *(clip.read_bytes() for clip in CLIPS),
        *map(with_data_track, SUBTITLED),
    ]:
        for _ in range(600):
            damaged = bytearray(original[: generator.choice([None, generator.randrange(1, len(original))])])
            reach = generator.choice([400, len(damaged)])
            for _ in range(4):
                damaged[generator.randrange(min(len(damaged), reach))] = generator.choice([0, 1, 255, 77])
            assert len(scrub(bytes(damaged))) <= len(damaged) + 32
