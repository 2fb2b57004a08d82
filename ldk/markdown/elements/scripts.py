"""Scripts written for MathJax or reveal.js, neither of which is in the page."""

import re

from ldk.markdown.html.private import skip_inline
from ldk.markdown.html.writer import Writer

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_MACRO = rf"""\b([a-zA-Z]++)["']?\s*:\s*\[?\s*({_STRING})(?:\s*,\s*(\d)(?:\s*,\s*({_STRING}))?\s*\])?"""


def foreign_script(writer: Writer, script: str) -> bool:
    """Whether to leave a script out. The macros in a configuration of MathJax are kept."""
    if re.search(r"\bReveal\.\w", script):
        writer.warn("this script is left out, since it calls reveal.js")
        return True
    if not re.search(r"\bMathJax(\s*=|\.Hub\.Config)", script):
        return False
    for package in re.findall(r"\[tex\]/(\w+)", script):
        skip_inline(writer, f"\\require{{{package}}}")
    if start := re.search(r"""[mM]acros["']?\s*:\s*\{""", script):
        block = re.compile(rf"""(?:{_STRING}|[^"'}}])*+""").match(script, start.end()) or start
        for name, body, count, default in re.findall(_MACRO, block[0]):
            parameters = (count and f"[{count}]") + (default and f"[{_value(default)}]")
            skip_inline(writer, f"\\renewcommand{{\\{name}}}{parameters}{{{_value(body)}}}")
    return True


def _value(literal: str) -> str:
    return re.sub(r"\\(.)", r"\1", literal[1:-1])
