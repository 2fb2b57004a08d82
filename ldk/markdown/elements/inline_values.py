"""`{python} x` within a line of prose, or within a formula."""

import re
from html import unescape

from ldk.markdown.html.writer import Writer
from ldk.markdown.model import Cell

OPENING = r"(?:\{(python|r|julia)\} +(?=\S)|r +(?=[^\s=<+*/-]))"


def value_html(writer: Writer, language: str | None, code: str) -> str | None:
    """A hole for the value as escaped text. None for a language that is not run."""
    if language == "python":
        return writer.ask(Cell(writer.here, code, {}, shown=True, inline=True))
    if language or writer.uses_knitr:
        writer.not_run("this inline code")
    else:
        writer.warn(
            "`r code` is shown as code in a deck with no R cell; to run it, write `{r} code`", once=True
        )
    return None


def with_values(writer: Writer, tex: str) -> str:
    """The formula with a hole for each value, in a group so that it is one argument."""
    first = writer.line

    def group(match: re.Match[str]) -> str:
        writer.line = first + tex.count("\n", 0, match.start())
        html = value_html(writer, match[1], match[2])
        writer.line = first
        hole = writer.holes.add(lambda: _literal(unescape(writer.holes.fill(html)) if html else match[0]))
        return f"{{{hole}}}" + "\n" * match[0].count("\n")

    return re.sub(f"`{OPENING}([^`]+)`", group, tex) if "`" in tex else tex


def _literal(text: str) -> str:
    """TeX that prints `text`, whatever it holds. A plain number takes the formula's own style."""
    if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text):
        return text
    text = re.sub(r"(?<![^\s(\[])-(?=\d)|(?<=\de)-(?=\d)", "−", " ".join(text.split()))
    return "\\text{" + re.sub(r"[^\w .,]|_", lambda mark: f"{{\\char{ord(mark[0])}}}", text) + "}"
