"""A slide's attributes: its classes, background and transition."""

import re

from ldk.markdown.attributes import Attributes
from ldk.markdown.html.addresses import embed, embed_in_css, is_remote
from ldk.markdown.html.conditions import drop_conditions
from ldk.markdown.html.text import escape
from ldk.markdown.html.writer import Writer
from ldk.markdown.maths.colours import css_rgb
from ldk.markdown.model import Slide
from ldk.markdown.options.settings import TRANSITIONS

_IMAGE_DEFAULTS = {"size": "cover", "position": "center", "repeat": "no-repeat"}
_EVEN_CONTRAST = 0.179  # the luminance on which white and black text stand out equally
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif")


def apply_attributes(writer: Writer, slide: Slide, given: Attributes) -> None:
    deck_wide = [name for name in ("smaller", "scrollable", "center") if writer.options.get(name)]
    slide.classes = list(dict.fromkeys([*slide.classes, *deck_wide, *given.classes]))
    if not given.values:
        return
    attributes = given.copy()
    slide.counted = attributes.take("visibility") != "uncounted"
    drop_conditions(attributes)
    slide.style = embed_in_css(writer, attributes.take("style"))
    if attributes.take("footer") == "false":
        slide.footer = ""
    transition = attributes.take("transition").partition(" ")[0].removesuffix("-in").removesuffix("-out")
    slide.transition = transition if transition in TRANSITIONS else ""
    _background(writer, slide, attributes)
    for key in attributes.values:
        writer.warn(f"the slide attribute `{key}` is not supported and is ignored", once=True)


def _background(writer: Writer, slide: Slide, attributes: Attributes) -> None:
    colour, image = attributes.take("background-color"), attributes.take("background-image")
    gradient = attributes.take("background-gradient")
    if either := attributes.take("background"):
        if either.lower().endswith(_IMAGE_SUFFIXES):
            image = either
        elif "gradient(" in either:
            gradient = either
        else:
            colour = either
    sizing = {key: attributes.take(f"background-{key}", value) for key, value in _IMAGE_DEFAULTS.items()}
    opacity = attributes.take("background-opacity")
    style = [f"background-color:{colour}"] if colour else []
    if image:
        name = (
            image.removeprefix("url(").removesuffix(")").strip("'\"") if image.startswith("url(") else image
        )
        address = embed(writer, name, "image", "background")
        picture = [f'background-image:url("{address}")', *(f"background-{k}:{v}" for k, v in sizing.items())]
        if opacity and colour:
            # Only the picture fades, not the colour behind it.
            layer = escape(";".join([*picture, f"opacity:{opacity}", "width:100%;height:100%"]))
            slide.background_html = f'<div style="{layer}"></div>'
        else:
            style += [*picture, *([f"opacity:{opacity}"] if opacity else [])]
    elif gradient:
        style.append(f"background-image:{gradient}")
    flags = "".join(
        f' {key}=""' for key in ("loop", "muted") if attributes.take(f"background-video-{key}") == "true"
    )
    if video := attributes.take("background-video"):
        flags += "" if is_remote(video) else ' preload="auto"'
        source = escape(embed(writer, video, "video", "clip"))
        slide.background_html = f'<video src="{source}" data-autoplay=""{flags}></video>'
    elif frame := attributes.take("background-iframe"):
        slide.background_html = (
            f'<iframe src="{escape(embed(writer, frame, "page"))}" title="Background"></iframe>'
        )
    slide.background = ";".join(style)
    if (luminance := _luminance(colour or gradient)) is not None:
        slide.dark, slide.light = luminance < _EVEN_CONTRAST, luminance >= _EVEN_CONTRAST


def _luminance(css: str) -> float | None:
    """That of a colour, or a gradient's mean. None if it names no colour that we can read."""
    colours = list(filter(None, map(css_rgb, re.findall(r"rgba?\([^()]*\)|#?\w+", css))))
    weights = (0.2126, 0.7152, 0.0722)
    total: float = sum(
        weight * channel**2.2 for rgb in colours for weight, channel in zip(weights, rgb, strict=True)
    )
    return total / len(colours) if colours else None
