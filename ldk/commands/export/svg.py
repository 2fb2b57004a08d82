"""A deck's slides, each with its own styles and fonts, and its figures."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import tinycss2
from playwright.sync_api import Page as Tab

from ldk.commands.export.outlines import outlined
from ldk.commands.visit import call
from ldk.site.fonts import font_css
from ldk.site.output import File

FIGURES = "figures"
_BATCH = 50
_LONGEST_NAME = 60
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Each slide has been given its own copy of the pictures that it shares with others.
_SHARED_PICTURES = ('[src$="#shared-', '[style*="#shared-')
_LINK_TO_SLIDE = re.compile(r'(<a\b[^<>]*? href=")#/?([^"/?]*)[^"]*"')


def svgs_of(tab: Tab, folder: Path) -> Iterator[File]:
    """The slides, then the figures. Each is made in turn, so that a long deck is never in memory whole."""
    ids = [id for [id] in call(tab, "pageIds")]
    digits = max(2, len(str(len(ids))))
    names = [f"{number:0{digits}}-{_file_name(id)}.svg" for number, id in enumerate(ids, 1)]
    first_names = dict(reversed(list(zip(ids, names, strict=True)))) | {"": names[0]}
    css = "\n".join(sheet for sheet in call(tab, "styleSheets") if not sheet.startswith(_SHARED_PICTURES))
    rules = (rule.serialize() for rule in tinycss2.parse_stylesheet(css) if rule.type != "error")
    css = _NOT_XML.sub("", "".join(rule for rule in rules if not rule.startswith("@layer fonts")))
    figures = _Figures()
    for name, page in zip(names, _pages(tab, len(ids)), strict=True):
        for figure in page["figures"]:
            figures.add(figure, page["id"])
        yield folder / name, [_slide(page["svg"], css, first_names).encode()]
    for name, svg in figures.files.items():
        yield folder / FIGURES / name, [svg]


def _pages(tab: Tab, count: int) -> Iterator[dict[str, Any]]:
    for start in range(0, count, _BATCH):
        yield from call(tab, "standalonePages", [start, start + _BATCH])


def _file_name(text: str) -> str:
    return re.sub(r"[^\w-]+", "-", text)[:_LONGEST_NAME].strip("-") or "untitled"


def _slide(svg: str, css: str, files: dict[str, str]) -> str:
    def relink(link: re.Match[str]) -> str:
        return f'{link[1]}{quote(files[link[2]])}"' if link[2] in files else link[0]

    svg = _LINK_TO_SLIDE.sub(relink, _NOT_XML.sub("\ufffd", svg))
    styles = escape(f"@layer fonts {{{font_css(svg, css)}}}", quote=False)
    # Two sheets, since an @import counts only at the top of one.
    return svg.replace(
        "</title>", f"</title><style>{styles}</style><style>{escape(css, quote=False)}</style>", 1
    )


class _Figures:
    """One file for each different picture, under its figure's name or else its slide's."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._seen: set[str] = set()
        self._counts: dict[str, int] = {}

    def add(self, figure: dict[str, Any], slide: str) -> None:
        svg = _NOT_XML.sub("\ufffd", figure["svg"])
        if svg in self._seen:
            return
        self._seen.add(svg)
        stem = name = _file_name(figure["name"] or slide)
        # Some file systems ignore case.
        while name.casefold() in self._counts:
            self._counts[stem.casefold()] += 1
            name = f"{stem}-{self._counts[stem.casefold()]}"
        self._counts[name.casefold()] = 1
        self.files[f"{name}.svg"] = outlined(svg, figure["texts"])
