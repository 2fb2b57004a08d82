"""The parser: which rule is tried at which character, and the tree that its tokens make.

markdown-it tries every rule at every position. Choosing by the first character is several times faster.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from ldk.diagnostics import Location
from ldk.markdown import limits
from ldk.markdown.model import Diagnostics
from ldk.markdown.rules import leaves, maths, spans
from ldk.markdown.rules.definitions import definition_list, starts_definition
from ldk.markdown.rules.divs import fenced_div
from ldk.markdown.rules.inline_tokens import InlineState
from ldk.markdown.rules.lists import list_block
from ldk.markdown.rules.paragraphs import paragraph
from ldk.markdown.rules.raw_html import html_block
from ldk.markdown.rules.state import BlockState
from ldk.markdown.rules.tables import table

BlockRule = Callable[[BlockState, int, int, bool], bool]

_AT_ANY_INDENT: dict[str, BlockRule] = {
    ":": fenced_div,
    ".": leaves.pause,
    "`": leaves.code_fence,
    "~": leaves.code_fence,
}
_INTERRUPTING: dict[str, tuple[BlockRule, ...]] = {
    "#": (leaves.heading, list_block),
    ">": (rules_block.blockquote,),
    "-": (rules_block.hr, list_block),
    "*": (rules_block.hr, list_block),
    "_": (rules_block.hr,),
    "<": (html_block,),
    "[": (leaves.footnote_definition,),
    ":": (starts_definition,),
    "~": (starts_definition,),
}
_AFTER_A_GAP: dict[str, BlockRule] = {"[": rules_block.reference, "|": leaves.line_block}

_INLINE: dict[str, tuple[spans.Rule, ...]] = {
    "\n": (rules_inline.newline,),
    "$": (maths.dollars,),
    "\\": (maths.backslash, rules_inline.escape),
    "`": (spans.with_attributes(rules_inline.backtick),),
    "*": (rules_inline.emphasis.tokenize,),
    "_": (rules_inline.emphasis.tokenize,),
    "~": (rules_inline.strikethrough.tokenize, spans.subscript),
    "^": (spans.caret,),
    "[": (spans.bracket,),
    "]": (),
    "!": (spans.with_attributes(rules_inline.image),),
    "<": (rules_inline.autolink, spans.html_tag),
    "&": (rules_inline.entity,),
    "@": (spans.mention,),
    "{": (spans.shortcode,),
}
_SPECIAL = re.compile(f"[{re.escape(''.join(_INLINE))}]")


def _block(state: Any, line: int, end: int, silent: bool) -> bool:
    """Parses the block at `line`; when silent, says whether one starts there that ends a paragraph."""
    if state.level > limits.NESTING:
        raise limits.LimitError(
            state.locate(line), f"blocks are nested past the limit of {limits.NESTING} levels"
        )
    first = state.text(line)[:1]
    if (rule := _AT_ANY_INDENT.get(first)) and rule(state, line, end, silent):
        return True
    if state.is_code_block(line) and not state.text(line).startswith(("$$", "\\begin{", "{{<")):
        # Bullets that are indented too far are still bullets.
        if state.listIndent >= 0 and first in "-+*" and list_block(state, line, end, silent):
            return True
        return not silent and (table(state, line, end, False) or rules_block.code(state, line, end, False))
    if first == "-" and not silent and state.text(line).startswith("--") and table(state, line, end, False):
        return True
    for rule in _INTERRUPTING.get(first, (list_block,)):
        if rule(state, line, end, silent):
            return True
    if silent:
        return table(state, line, end, True)
    return (
        table(state, line, end, False)
        or (first in _AFTER_A_GAP and _AFTER_A_GAP[first](state, line, end, False))
        or definition_list(state, line, end)
        or paragraph(state, line, end, False)
    )


def _inline(state: StateInline, silent: bool) -> bool:
    start = state.pos
    rules = _INLINE.get(state.src[start])
    if rules is not None:
        return any(rule(state, silent) for rule in rules)
    special = _SPECIAL.search(state.src, start, state.posMax)
    state.pos = special.start() if special else state.posMax
    if not silent:
        state.pending += state.src[start : state.pos]
    return True


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero", {"maxNesting": limits.NESTING + 4})
    parser.block.ruler.at("paragraph", _block, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.inline.ruler.at("text", _inline)
    parser.inline.ruler2.enable(["strikethrough", "emphasis"])
    parser.helpers = spans.LinkHelpers  # type: ignore[assignment]
    # Addresses are kept as typed: most name local files. A deck runs its author's code in any case.
    parser.normalizeLink = parser.normalizeLinkText = str  # type: ignore[assignment]
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    return parser


def parse_blocks(
    text: str, env: dict[str, Any], locate: Callable[[int], Location], diagnostics: Diagnostics
) -> list[Token]:
    """The top-level blocks, each container holding its own in `children`.

    `env` gains the link definitions under "references" and the footnotes under "footnotes".
    """
    state = BlockState(text + "\n", _parser(), env, locate, diagnostics)
    state.md.block.tokenize(state, 0, state.lineMax)
    stack: list[list[Token]] = [[]]
    for token in state.tokens:
        if token.nesting < 0:
            stack.pop()
            continue
        if token.type == "footnote_open":
            env.setdefault("footnotes", {})[token.meta["name"]] = token
        else:
            stack[-1].append(token)
        if token.nesting > 0:
            token.type, token.children = token.type.removesuffix("_open"), []
            stack.append(token.children)
    return stack[0]


def parse_inline(text: str, env: dict[str, Any]) -> list[Token]:
    if not _SPECIAL.search(text):
        return [Token("text", "", 0, content=text)] if text else []
    state = InlineState(text, _parser(), env, [])
    state.md.inline.tokenize(state)
    if "*" in text or "_" in text or "~" in text:
        for pair_marks in state.md.inline.ruler2.getRules(""):
            pair_marks(state)
    return state.tokens
