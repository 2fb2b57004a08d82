"""What the block rules share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from ldk.diagnostics import Diagnostics, Location


class Row(NamedTuple):
    line: int
    cells: list[str]


class Table(NamedTuple):
    alignments: list[str]
    head: list[Row]
    body: list[Row]
    end: int  # the line after it
    holds_blocks: bool = False


def alignment(left: bool, right: bool) -> str:
    return "center" if left and right else "left" if left else "right" if right else ""


class BlockState(StateBlock):
    def __init__(
        self, text: str, parser: MarkdownIt, env: dict[str, object], locate: Callable[[int], Location],
        diagnostics: Diagnostics,
    ) -> None:  # fmt: skip
        super().__init__(text, parser, env, [])
        self.locate = locate
        self.diagnostics = diagnostics
        self.div_ends: dict[int, int | None] = {}  # by the opener's line; None when it is never closed
        self.open_tags = 0  # raw HTML elements, whose content may be indented freely

    def is_code_block(self, line: int) -> bool:
        return self.sCount[line] - self.blkIndent >= 4 and not self.open_tags

    def text(self, line: int) -> str:
        """A line without its indentation and trailing spaces."""
        return self.src[self.bMarks[line] + self.tShift[line] : self.eMarks[line]].rstrip(" \t")

    def indented(self, line: int) -> str:
        return " " * self.sCount[line] + self.text(line)

    def interrupts(self, line: int, end: int) -> bool:
        """Whether a block starts here that ends a paragraph."""
        return any(rule(self, line, end, True) for rule in self.md.block.ruler.getRules("paragraph"))

    def add(self, kind: str, line: int, content: str = "", **meta: object) -> Token:
        token = self.push(kind, "", 0)
        token.map, token.content, token.meta = [line, line + 1], content, meta
        return token

    @contextmanager
    def container(self, kind: str, line: int, **meta: object) -> Iterator[Token]:
        token = self.push(f"{kind}_open", "", 1)
        token.map, token.meta = [line, line + 1], meta
        yield token
        self.push(f"{kind}_close", "", -1)

    def parse_item(self, line: int, end: int, marker_width: int, indent: int) -> None:
        """Parses the blocks that follow a marker on `line` and go on at `indent`."""
        saved = self.blkIndent, self.listIndent, self.tShift[line], self.sCount[line]
        self.listIndent, self.blkIndent = self.blkIndent, indent
        self.tShift[line] += marker_width
        self.sCount[line] = max(indent, min(self.sCount[line] + marker_width, indent + 3))
        self.md.block.tokenize(self, line, end)
        self.blkIndent, self.listIndent, self.tShift[line], self.sCount[line] = saved
