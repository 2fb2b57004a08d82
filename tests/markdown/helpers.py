"""Builds decks from text, with stand-in answers for what the site would run or embed."""

import re
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from ldk.diagnostics import Diagnostics
from ldk.markdown.deck import DeckSource, parse_deck
from ldk.markdown.maths.typesetter import Typesetter
from ldk.markdown.model import Build, Cell, Deck, Media


@dataclass
class Built:
    source: DeckSource
    deck: Deck
    diagnostics: Diagnostics

    @property
    def slides(self):
        return self.deck.slides

    @property
    def errors(self):
        return [_line(error) for error in self.diagnostics.errors]

    @property
    def warnings(self):
        return [_line(warning) for warning in self.diagnostics.warnings]

    @property
    def tree(self):
        """All slides as XML, which fails if any is not well formed."""
        return etree.fromstring("<deck>" + "".join(f"<s>{s.html}</s>" for s in self.slides) + "</deck>")

    @property
    def html(self):
        """The slides with `§` between them, and each formula cut down to `<m>TeX</m>`."""
        tree = self.tree
        for wrapper in tree.xpath("//span[@class='unbroken']"):
            wrapper.tag = "unbroken"
        etree.strip_tags(tree, "unbroken")
        for formula in tree.xpath("//span[@class='katex-display' or @class='katex']"):
            tex = formula.xpath("string(.//*[local-name()='annotation'])")
            formula.clear(keep_tail=True)
            formula.tag, formula.text = "m", tex.strip()
        return squeezed("§".join(etree.tostring(slide, encoding="unicode")[3:-4] for slide in tree))


def _line(problem):
    return f"{Path(problem.location.file).name}:{problem.location.line}: {problem.message}"


def squeezed(html):
    return re.sub(r"(?<=[>§])\n|\n(?=[<§])", "", html.strip()).replace("\n", " ").replace("\xa0", " ")


def _answer(request):
    if isinstance(request, Media):
        return f"embedded:{request.path.name}"
    if isinstance(request, Cell):
        return "OUTPUT" if request.inline or "print" in request.source else ""
    return type(request).__name__


def build(folder, text, files=None, name="deck.qmd", typesetter=None, **options):
    for path, content in {name: text, **(files or {})}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    diagnostics = Diagnostics()
    source = parse_deck(folder / name, diagnostics, typesetter or Typesetter(), Build(**options))
    return Built(
        source, source.render({request: _answer(request) for request in source.requests}), diagnostics
    )
