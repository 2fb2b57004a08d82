"""Code blocks: highlighting, line numbers, and steps through the lines."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from markdown_it.token import Token

from ldk.diagnostics import AuthorError
from ldk.markdown.attributes import Attributes
from ldk.markdown.html.text import escape
from ldk.markdown.html.writer import Writer

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_ALIASES = {"ojs": "javascript", "yml": "yaml", "qmd": "markdown", "rmd": "markdown", "jags": "bugs"}
_PLAIN = ("", "text", "txt", "plain", "default", "output", "mermaid")
_NOT_LANGUAGES = ("numberLines", "number-lines", "fragment", "smaller", "code-overflow-wrap", "cell-code")
_ANNOTATION = re.compile(r"(?:#|//|--|%|;|!|/\*|<!--) ?<(\d\d?)> ?(?:\*/|-->)?$")
_VERBATIM = ("", "markdown", "md", "qmd")  # these may be showing how to write an annotation
_LONGEST_HIGHLIGHTED = 200_000  # characters; some lexers slow down badly on more


def is_annotated(source: str) -> bool:
    return any(_ANNOTATION.search(line.rstrip()) for line in source.split("\n"))


def printout(writer: Writer, token: Token) -> None:
    text = escape(token.content.strip("\n"))
    writer.out.append(f'<pre class="stdout">{text}</pre>')


def indented_code(writer: Writer, token: Token) -> None:
    code_block(writer, token.content, Attributes())


def code_block(writer: Writer, source: str, attributes: Attributes) -> None:
    """The first class that can be one is the language."""
    language = next((name for name in attributes.classes if name not in _NOT_LANGUAGES), "")
    attributes.take_class(language)
    written = [line.rstrip() for line in source.rstrip().split("\n")]
    annotated = writer.options.get("code-annotations") is not False and language.lower() not in _VERBATIM
    marks = [_ANNOTATION.search(line) if annotated else None for line in written]
    code = "\n".join(
        line[: mark.start()].rstrip() if mark else line for line, mark in zip(written, marks, strict=True)
    )
    # Starting Pygments would be a tenth of a rebuild.
    html = writer.typesetter.remembered(f"C{language}\n{code}", lambda: _highlight(code, language.lower()))
    lines = html.split("\n")
    for index, mark in enumerate(marks[: len(lines)]):
        if mark and writer.options.get("code-annotations") != "none":
            lines[index] += f'<span class="code-annotation" data-number="{mark[1]}"></span>'
    wanted = attributes.take("code-line-numbers", "false").lower()
    first = attributes.take("startFrom") or attributes.take("start-from")
    numbered = (
        attributes.take_class("numberLines") | attributes.take_class("number-lines") or wanted != "false"
    )
    stages = (
        []
        if wanted in ("true", "false")
        else [_lines(writer, each, len(lines)) for each in wanted.split("|")]
    )
    filename = attributes.take("filename")
    inner = Attributes("code", *["numbered"] * numbered, *["line-steps"] * (len(stages) > 1))
    if language:
        inner.values["data-language"] = language
    if stages:
        inner.values["data-lines"] = _listed(stages[0])
    if first.isdecimal():
        inner.values["style"] = f"counter-reset:line {int(first[:9]) - 1}"
    attributes.classes.insert(0, "code-block")
    with writer.element("div", attributes):
        writer.page.steps.idle = False
        if filename:
            writer.out.append(f'<div class="code-filename">{escape(filename)}</div>')
        with writer.element("pre", inner, block=False):
            for stage in () if writer.page.in_notes else stages[1:]:
                step = writer.step_attribute(writer.page.steps.add_highlight())
                writer.out.append(f'<span hidden="" data-step="{step}" data-lines="{_listed(stage)}"></span>')
            lit = stages[0] if stages else set()
            spans = (
                f'<span class="line{" dim" if lit and number not in lit else ""}">{line}</span>'
                for number, line in enumerate(lines, 1)
            )
            writer.out += ["<code>", "\n".join(spans), "</code>"]


def _listed(lines: set[int]) -> str:
    return ",".join(map(str, sorted(lines)))


def _lines(writer: Writer, stage: str, count: int) -> set[int]:
    """The lines of `6-8,10`; none for all."""
    lines: set[int] = set()
    for part in filter(None, stage.replace(" ", "").replace("all", "").split(",")):
        if not (match := re.fullmatch(r"([0-9]{1,9})(?:[-:]([0-9]{1,9}))?", part)):
            raise AuthorError(writer.here, f'code-line-numbers takes lines such as "2-4,7|9", not "{part}"')
        first, last = sorted((int(match[1]), int(match[2] or match[1])))
        if first > count:
            writer.warn(f"code-line-numbers names line {first}, but this code ends at line {count}")
        lines.update(range(first, min(last, count) + 1))
    return lines


@cache
def _lexer(language: str) -> "Lexer | None":
    if language in _PLAIN:
        return None
    from pygments.lexers import get_all_lexers, get_lexer_by_name

    name = _ALIASES.get(language, language)
    if name in ("markdown", "md"):
        from ldk.markdown.elements.deck_lexer import DeckLexer

        return DeckLexer(stripnl=False)
    # For a name that it lacks, Pygments would search every installed package.
    known = any(name in aliases for _, aliases, _, _ in get_all_lexers(plugins=False))
    return get_lexer_by_name(name, stripnl=False) if known else None


@cache
def _css_class(kind: Any) -> str:
    from pygments.token import STANDARD_TYPES

    while kind not in STANDARD_TYPES and kind.parent is not None:
        kind = kind.parent
    name: str = STANDARD_TYPES[kind]
    return "" if name in ("n", "w", "p", "err") else name


def _highlight(source: str, language: str) -> str:
    lexer = _lexer(language) if len(source) <= _LONGEST_HIGHLIGHTED else None
    if lexer is None:
        return escape(source)
    parts = []
    for kind, text in lexer.get_tokens(source + "\n"):
        if name := _css_class(kind):
            pieces = escape(text).split("\n")
            parts.append("\n".join(piece and f'<span class="{name}">{piece}</span>' for piece in pieces))
        else:
            parts.append(escape(text))
    return "".join(parts).removesuffix("\n")
