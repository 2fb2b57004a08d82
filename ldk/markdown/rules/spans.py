"""Inline syntax beyond CommonMark: spans, attributes, notes, citations, shortcodes, scripts and tags."""

import re
from collections.abc import Callable

from markdown_it import helpers, rules_inline
from markdown_it.rules_inline import StateInline

from ldk.markdown.attributes import read_attributes
from ldk.markdown.rules.inline_tokens import emit, find
from ldk.markdown.tags import KNOWN, VERBATIM, tag_pattern

Rule = Callable[[StateInline, bool], bool]

CITATION_KEY = r"(?<![\w\\/@])(-?)@(\{[^{}\s]++\}|\w(?:\w|[:.#$%&+?<>~/-](?=\w))*+)"
# What comes after a shortcode: the end of a line, or a mark that touches it.
_FOLLOWING = re.compile(r"[*_]*+(?:(?P<last>\s*\Z|\\\n| {2,}\n)|(?P<punctuated>\S))")


def with_attributes(rule: Rule) -> Rule:
    """Lets `{...}` follow a link, an image or code."""

    def extended(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens) + bool(state.pending)
        if not rule(state, silent):
            return False
        token = state.tokens[count] if len(state.tokens) > count else None
        if token:
            token.map = [start]
        if state.src.startswith("{", state.pos) and (token or silent):
            raw = re.compile(r"\{=(\w+)\}").match(state.src, state.pos)
            found = (raw[1], raw.end()) if raw else read_attributes(state.src, state.pos)
            if found and found[1] <= state.posMax:
                state.pos = found[1]
                if token:
                    token.meta["format" if raw else "attributes"] = found[0]
        return True

    return extended


class LinkHelpers:
    """markdown-it's, but as in Pandoc a link's text may hold a span, and a path may hold spaces."""

    parseLinkTitle = staticmethod(helpers.parseLinkTitle)

    @staticmethod
    def parseLinkLabel(state: StateInline, start: int, disable_nested: bool = False) -> int:
        return helpers.parseLinkLabel(state, start) if find(state, "]", start) >= 0 else -1

    @staticmethod
    def parseLinkDestination(text: str, start: int, stop: int) -> object:
        found = helpers.parseLinkDestination(text, start, stop)
        path = re.compile(r"""(?:[^\n"()<]|\([^\n()]*\)){1,500}?\.\w{2,4}(?=\)| +["'])""")
        if found.ok and text.startswith(" ", found.pos) and (match := path.match(text, start, stop)):
            found.str, found.pos = match[0], match.end()
        return found


_link = with_attributes(rules_inline.link)


def bracket(state: StateInline, silent: bool) -> bool:
    """`[text]{.class}`, `[^note]`, a link, or `[see @key, p. 3]`."""
    start = state.pos
    if state.src.startswith("[^", start) and (
        note := re.compile(r"\[\^([^\s\[\]]+)\]").match(state.src, start)
    ):
        return emit(state, silent, "footnote_reference", note.end(), note[1])
    if state.src[start] != "[" or (end := LinkHelpers.parseLinkLabel(state, start)) < 0:
        return False
    if (found := read_attributes(state.src, end + 1)) and found[1] <= state.posMax:
        return emit(state, silent, "span", found[1], state.src[start + 1 : end], attributes=found[0])
    if (silent or not state.linkLevel) and _link(state, silent):
        return True
    state.pos = start
    content = state.src[start + 1 : end]
    if "@" in content and all(re.search(CITATION_KEY, part) for part in content.split(";")):
        return emit(state, silent, "citation", end + 1, content)
    return False


def mention(state: StateInline, silent: bool) -> bool:
    """`@key`, perhaps with `[p. 33]`: a cross-reference or a citation within the sentence."""
    match = re.compile(CITATION_KEY).match(state.src, state.pos, state.posMax)
    if not match or match[1] or state.linkLevel:
        return False
    locator = re.compile(r" ?\[([^\[\]@^][^\[\]@]*+)\](?![({\[])").match(state.src, match.end(), state.posMax)
    end = (locator or match).end()
    written = state.src[state.pos : end]
    return emit(
        state, silent, "mention", end, written, key=match[2].strip("{}"), after=state.src[match.end() : end]
    )


def caret(state: StateInline, silent: bool) -> bool:
    """`^[a note]` or `^superscript^`."""
    if (
        state.src.startswith("^[", state.pos)
        and (end := LinkHelpers.parseLinkLabel(state, state.pos + 1)) >= 0
    ):
        return emit(state, silent, "footnote", end + 1, state.src[state.pos + 2 : end])
    return _script(state, silent, "sup", r"\^((?:[^\s^\\$]|\\.)++)\^")


def subscript(state: StateInline, silent: bool) -> bool:
    return _script(state, silent, "sub", r"~((?:[^\s~\\$]|\\.)++)~(?!~)")


def _script(state: StateInline, silent: bool, tag: str, pattern: str) -> bool:
    match = re.compile(pattern).match(state.src, state.pos, state.posMax)
    return match is not None and emit(state, silent, "script", match.end(), match[1], tag=tag)


def shortcode(state: StateInline, silent: bool) -> bool:
    """`{{< name arguments >}}`; with a third pair of braces it is shown instead."""
    start = state.pos
    if state.src.startswith("{{{<", start) and (end := find(state, ">}}}", start)) >= 0:
        return emit(state, silent, "text_special", end + 4, state.src[start + 1 : end + 3])
    if not state.src.startswith("{{<", start):
        return False
    if (end := find(state, ">}}", start + 3)) < 0:
        return emit(state, silent, "mistake", start + 3, "this shortcode is never closed; end it with >}}")
    following = _FOLLOWING.match(state.src, end + 3, state.posMax)
    return emit(
        state,
        silent,
        "shortcode",
        end + 3,
        state.src[start + 3 : end].strip(),
        setting=following and following.lastgroup,
    )


def html_tag(state: StateInline, silent: bool) -> bool:
    """A tag that no browser knows, as in `List<String>`, stays text."""
    if not (match := tag_pattern().match(state.src, state.pos, state.posMax)):
        return False
    name, end = match["name"].lower(), match.end()
    if name not in KNOWN and not ("-" in name and (match["closing"] or find(state, f"</{name}", end) >= 0)):
        return False
    if name in VERBATIM and not match["closing"]:
        if (closer := find(state, f"</{match['name']}>", end)) < 0:
            return False
        end = closer + len(name) + 3
    return emit(
        state, silent, "tag", end, state.src[state.pos : end], name=name, closing=bool(match["closing"])
    )
