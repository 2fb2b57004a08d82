"""What a figure displays through Jupyter's protocol, as elements that can follow its controls."""

import re
import zlib
from functools import lru_cache
from typing import Any

from lxml import html

from ldk.execute.python.jupyter.protocol import rich_output
from ldk.live.parts import Block
from ldk.live.trace.python.printing import SLOT, slot_mark
from ldk.markdown.maths.typesetter import Typesetter
from ldk.markdown.snippet import snippet_html
from ldk.plot.scene import Element
from ldk.plot.values import join, replace

_NEGATIVE = re.compile(r"((?:^|[-+=<>(\[{,&]|\\(?:displaystyle|approx|times|cdot|[lg]eq?))\s*)-(\d+\.?\d*)")
_STYLER_ID = re.compile(r"\bT_[0-9a-f]{5}(?![0-9a-f])")
_WITHOUT_TEXT = ("table", "thead", "tbody", "tfoot", "tr", "colgroup", "ul", "ol", "svg", "g")
# An HTML parser gives these in lower case.
_SVG_NAMES = {name.lower(): name for name in ("viewBox", "preserveAspectRatio")}


class _SignsInNumbers(Typesetter):
    """Sets a negative number as one piece, so that a formula has the same elements whatever its signs."""

    def __init__(self, first_slot: int) -> None:
        super().__init__()
        self.numbers: list[str] = []
        self._first_slot = first_slot

    def submit(self, tex: str, *, display: bool) -> str:
        def marked(match: re.Match[str]) -> str:
            if SLOT.search(match[2]):
                return match[0]
            self.numbers.append(f"-{match[2]}")
            return match[1] + slot_mark(self._first_slot + len(self.numbers) - 1)

        return super().submit(_NEGATIVE.sub(marked, tex), display=display)


def rich_block(value: Any) -> Block | None:
    if (output := rich_output(value)) is None:
        return None
    slots = getattr(value, "traced_slots", [])
    text = output["content"]
    if "<style" in text:  # pandas gives each styled table a random id
        text = _STYLER_ID.sub(f"T_{zlib.crc32(_STYLER_ID.sub('', text).encode()):x}", text)
    root, numbers = _parsed(text, output["kind"] != "markdown", len(slots))
    return Block("printed", _element(root, [*slots, *numbers]))


@lru_cache(maxsize=256)
def _parsed(text: str, is_html: bool, slots: int) -> tuple[Any, list[str]]:
    with _SignsInNumbers(slots) as typesetter:
        markup = snippet_html(text, typesetter, is_html=is_html)
    return html.fromstring(f'<div class="displayed">{markup}</div>'), typesetter.numbers


def _element(node: Any, slots: list[Any]) -> Element:
    if "katex" in node.classes:
        slots = [replace(slot, "-", "−") for slot in slots]

    def filled(text: str) -> Any:
        pieces = SLOT.split(text) if slots else [text]
        pieces[1::2] = [slots[int(number)] for number in pieces[1::2]]
        return join(*pieces)

    attributes = {_SVG_NAMES.get(name, name): filled(text) for name, text in node.items() if name != "xmlns"}
    if not len(node):
        return Element(node.tag, attributes, text=filled(node.text or ""))
    # An element holds either text or elements.
    run = "tspan" if node.tag in ("text", "tspan") else "span"
    children = [
        Element(run, text=filled(child)) if isinstance(child, str) else _element(child, slots)
        for child in node.xpath("*|text()")
        if not (isinstance(child, str) and child.isspace() and node.tag in _WITHOUT_TEXT)
    ]
    return Element(node.tag, attributes, children)
