"""Maths: `$x$`, `$$x$$`, `\\(x\\)`, `\\[x\\]`, bare environments and definitions."""

import re

from markdown_it.rules_inline import StateInline

from ldk.markdown.attributes import Attributes, read_attributes
from ldk.markdown.maths.packages import LOADERS
from ldk.markdown.maths.tex import DEFINERS, group_end
from ldk.markdown.rules.inline_tokens import emit, find

# Inside \text{...} a dollar opens maths again, and does not close this formula. Nor does one in Python.
_INLINE = re.compile(
    r"\$(?![\s$])((?:`\{python\} [^`]*+`|"
    r"\\(?:text\w*|mbox)\{(?:[^{}\\]|\\.|\{[^{}]*+\})*+\}|\\.|[^$\\])++)\$(?!\d)",
    re.S,
)
_LOOSE = re.compile(r"\$(?![\d., ]++[^$\\^_=]*+\$ ?\d)((?:\\.|[^$\\])++)\$", re.S)
# Punctuation that must not wrap away from its formula.
_TOUCHING = re.compile(r"(?:[,;:?)]|\.(?!\.)|!(?!\[)|-(?!-)|th\b)+")
_DOUBLED = re.compile(r"\\\\\((.{1,2000}?)\\\\\)|\\\\\[(.{1,2000}?)\\\\\]", re.S)  # Jupyter's \\(x\\)
_COMMAND = re.compile(r"\\([a-zA-Z]+)\*?")


def dollars(state: StateInline, silent: bool) -> bool:
    """Pandoc's rule: no space inside either dollar, and no digit after the second."""
    if state.src[state.pos] != "$":
        return False
    if state.env.get("jupyter") and state.src.startswith("$</", state.pos):
        return False  # <span>$</span> is how Jupyter writes a plain dollar
    if state.src.startswith("$$", state.pos):
        return _delimited(state, silent, "$$", display=True)
    match = _INLINE.match(state.src, state.pos, state.posMax)
    if match and (not match[1][-1].isspace() or match[1].endswith("\\ ")):
        return _formula(state, silent, match[1], match.end(), False)
    # Jupyter's rule is looser, but "$5 or $6" is still money.
    if state.env.get("jupyter") and (match := _LOOSE.match(state.src, state.pos, state.posMax)):
        return _formula(state, silent, match[1], match.end(), False)
    # Nobody who writes $\pm$5 means money.
    if symbol := re.compile(r"\$(\\[a-zA-Z]+)\$").match(state.src, state.pos, state.posMax):
        return emit(state, silent, "maths", symbol.end(), symbol[1], display=False)
    if re.compile(r"\$(?:\\[a-zA-Z]{2}|[a-zA-Z][_^][{\\\w]\W?)[^$]*+\Z").match(state.src, state.pos):
        message = "this formula is never closed; end it with $, or write \\$ for a dollar sign"
        return emit(state, silent, "mistake", state.pos + 1, message, closer="$")
    return False


def backslash(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "\\":
        return False
    following = state.src[state.pos + 1 : state.pos + 2]
    if state.env.get("jupyter") and (doubled := _DOUBLED.match(state.src, state.pos, state.posMax)):
        return _formula(state, silent, doubled[1] or doubled[2], doubled.end(), bool(doubled[2]))
    if state.env.get("jupyter") and state.src.startswith("\\\\$", state.pos):
        return emit(state, silent, "text_special", state.pos + 3, "$")
    if following == "(":
        return _delimited(state, silent, "\\)", display=False)
    if following == "[":
        return not _is_bracketed_prose(state) and _delimited(state, silent, "\\]", display=True)
    if following == " ":
        return emit(state, silent, "text_special", state.pos + 2, "\xa0")
    if not (command := _COMMAND.match(state.src, state.pos, state.posMax)):
        return False
    if command[1] == "begin":
        return _environment(state, silent)
    in_path = re.compile(r"[\w:.]\\\w++(?!\{)").match(state.src, max(state.pos - 1, 0))
    if in_path and command[1] not in DEFINERS:
        return False
    end = _arguments_end(state, command.end(), definition=command[1] in DEFINERS)
    kind = "definition" if command[1] in DEFINERS or command[1] in (*LOADERS, "sisetup") else "tex"
    return emit(state, silent, kind, end, state.src[state.pos : end], name=command[1])


def _delimited(state: StateInline, silent: bool, closer: str, *, display: bool) -> bool:
    start = state.pos + 2
    end = find(state, closer, start)
    while end > start and state.src[end - 1] == "\\" and state.src[end - 2] != "\\":
        end = find(state, closer, end + 1)
    if end < 0:
        # "It costs $$$" opens nothing.
        if price := re.compile(r"\${3,}|\$\$(?=[,.)!?])").match(state.src, state.pos):
            return emit(state, silent, "text_special", price.end(), price[0])
        message = f"this formula is never closed; end it with {closer}, and leave no blank line inside it"
        return emit(state, silent, "mistake", start, message, closer=closer)
    return _formula(state, silent, state.src[start:end], end + 2, display)


def _formula(state: StateInline, silent: bool, tex: str, end: int, display: bool) -> bool:
    attributes = Attributes()
    if display:
        gap = end + len(state.src[end : end + 8]) - len(state.src[end : end + 8].lstrip())
        if found := read_attributes(state.src, gap):
            attributes, end = found
        return emit(state, silent, "maths", end, tex, display=True, attributes=attributes)
    mark = _TOUCHING.match(state.src, end, state.posMax)
    return emit(
        state, silent, "maths", mark.end() if mark else end, tex, display=False, after=mark and mark[0]
    )


def _is_bracketed_prose(state: StateInline) -> bool:
    """Editors write `\\[sic\\]`, `\\[1\\]` and `x\\[i\\]` for plain brackets."""
    match = re.compile(r"\\\[([\w ,.;:'’?!%-]*+)(\\?)\]").match(state.src, state.pos, state.posMax)
    if not match or "_" in match[1]:
        return False
    is_index = state.src[state.pos - 1 : state.pos].isalnum()
    return (
        not match[2]
        or is_index
        or bool(re.fullmatch(r"[\d,.-][\d ,.-]*(?<! )| ?", match[1]) or re.search(r"[^\W\d]{3}", match[1]))
    )


def _environment(state: StateInline, silent: bool) -> bool:
    if not (match := re.compile(r"\\begin\{([a-zA-Z]+\*?)\}").match(state.src, state.pos, state.posMax)):
        return False
    closer = f"\\end{{{match[1]}}}"
    end = find(state, closer, match.end())
    inner = match.end()
    while end >= 0 and (inner := state.src.find(match[0], inner, end) + 1):
        end = find(state, closer, end + 1)
    if end < 0:
        return emit(
            state, silent, "mistake", match.end(), f"{match[0]} is never closed; end it with {closer}"
        )
    end += len(closer)
    _formula(state, silent, state.src[state.pos : end], end, True)
    if not silent:
        state.tokens[-1].meta["environment"] = match[1]
    return True


def _arguments_end(state: StateInline, position: int, *, definition: bool) -> int:
    """Past the `{...}` and `[...]` after a command; for a definition, past the name and parameters too."""
    has_closer = find(state, "}", position) >= 0
    gap = re.compile(r"(?:\s*(?:\\[a-zA-Z@]+|=|#\d)){0,12}[ \t]*" if definition else "")
    while (
        has_closer and (match := gap.match(state.src, position, state.posMax)) and match.end() < state.posMax
    ):
        if state.src[match.end()] not in "{[" or (end := group_end(state.src, match.end(), state.posMax)) < 0:
            break
        position, gap = end, re.compile(r"\s*" if definition else "")
    if definition and (alias := re.compile(r"\\let\s*\\\w+\s*=?\s*\\\w+").match(state.src, state.pos)):
        return alias.end()
    return position
