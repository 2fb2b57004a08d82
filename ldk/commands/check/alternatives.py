"""Pictures that say nothing to a screen reader."""

from collections.abc import Iterator
from typing import Any

from ldk.commands.check.markup import Markup
from ldk.diagnostics import AuthorError

_PICTURES = "//img | //*[@class='figure-chart']/svg"
_DECORATIVE = "self::*[@role='presentation' or @role='none'] | ancestor-or-self::*[@aria-hidden='true']"
_UNTITLED_CHART = "Chart"


def missing_alternatives(slides: list[Markup]) -> Iterator[AuthorError]:
    for markup in slides:
        for picture in markup.root.xpath(_PICTURES):
            complaint = _of_image(picture) if picture.tag == "img" else _of_chart(picture)
            if complaint and not picture.xpath(_DECORATIVE):
                yield AuthorError(markup.locate(picture), complaint)


def _of_image(image: Any) -> str | None:
    if any(image.get(name, "").strip() for name in ("alt", "aria-label", "aria-labelledby")):
        return None
    if "data-raw" in image.attrib:
        # In HTML an empty alt is the way to say that a picture is decoration.
        return None if "alt" in image.attrib else 'this image has no alternative text; add alt="…"'
    if "data-line" not in image.attrib and image.xpath("ancestor::*[contains(@class, 'cell-output')]"):
        return "this cell's image has no alternative text; add `#| fig-alt: …` to the cell"
    return 'this image has no alternative text; give it a caption, or add {fig-alt="…"}'


def _of_chart(svg: Any) -> str | None:
    label, name = svg.get("aria-label", "").strip(), svg.get("data-figure")
    # An ldk chart always has a label: failing all else, its figure's name.
    if name and label == name.replace("_", " ").strip():
        return f"figure {name} has no alternative text; give its function a docstring"
    if label in ("", _UNTITLED_CHART):
        return "this plot has no alternative text; add `#| fig-alt: …` to the cell"
    return None
