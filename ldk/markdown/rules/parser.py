"""The parser: the order in which its rules are tried, and the tree that their tokens make."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.token import Token

from ldk.diagnostics import Diagnostics, LimitError, Location
from ldk.markdown import limits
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

_AT_ANY_INDENT: list[BlockRule] = [fenced_div, leaves.pause, leaves.code_fence]
_INTERRUPTING: list[BlockRule] = [
    leaves.heading,
    rules_block.blockquote,
    rules_block.hr,
    list_block,
    html_block,
    leaves.footnote_definition,
    starts_definition,
    table,
]
_AFTER_A_GAP: list[BlockRule] = [rules_block.reference, leaves.line_block, definition_list, paragraph]
_INLINE: list[spans.Rule] = [
    rules_inline.newline,
    maths.dollars,
    maths.backslash,
    rules_inline.escape,
    spans.with_attributes(rules_inline.backtick),
    rules_inline.emphasis.tokenize,
    rules_inline.strikethrough.tokenize,
    spans.subscript,
    spans.caret,
    spans.bracket,
    spans.with_attributes(rules_inline.image),
    rules_inline.autolink,
    spans.html_tag,
    rules_inline.entity,
    spans.mention,
    spans.shortcode,
]


def _block(state: Any, line: int, end: int, silent: bool) -> bool:
    """Parses the block at `line`; when silent, says whether one starts there that ends a paragraph."""
    if state.level > limits.NESTING:
        raise LimitError(state.locate(line), f"blocks are nested past the limit of {limits.NESTING} levels")
    text = state.text(line)
    if any(rule(state, line, end, silent) for rule in _AT_ANY_INDENT):
        return True
    if state.is_code_block(line) and not text.startswith(("$$", "\\begin{", "{{<")):
        # Bullets that are indented too far are still bullets.
        if state.listIndent >= 0 and text[:1] in "-+*" and list_block(state, line, end, silent):
            return True
        return not silent and (table(state, line, end, False) or rules_block.code(state, line, end, False))
    if not silent and text.startswith("--") and table(state, line, end, False):
        return True
    rules = _INTERRUPTING if silent else _INTERRUPTING + _AFTER_A_GAP
    return any(rule(state, line, end, silent) for rule in rules)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero", {"maxNesting": limits.NESTING + 4})
    parser.block.ruler.at("paragraph", _block, {"alt": ["paragraph", "reference", "blockquote"]})
    for number, rule in enumerate(_INLINE):
        parser.inline.ruler.push(f"ldk-{number}", rule)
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
    return next(parse_runs(text, [0], env, locate, diagnostics))


def parse_runs(
    text: str, starts: list[int], env: dict[str, Any], locate: Callable[[int], Location],
    diagnostics: Diagnostics,
) -> Iterator[list[Token]]:  # fmt: skip
    """The blocks from each of these lines to the next. No block runs on past one."""
    state = BlockState(text + "\n", _parser(), env, locate, diagnostics)
    for start, end in pairwise([*starts, state.lineMax]):
        state.tokens, state.lineMax, state.open_tags = [], end, 0
        state.md.block.tokenize(state, start, end)
        yield _tree(state.tokens, env)


def _tree(tokens: list[Token], env: dict[str, Any]) -> list[Token]:
    stack: list[list[Token]] = [[]]
    for token in tokens:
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
    state = InlineState(text, _parser(), env, [])
    state.md.inline.tokenize(state)
    for pair_marks in state.md.inline.ruler2.getRules(""):
        pair_marks(state)
    return state.tokens
