"""Highlights Markdown as decks write it. Pygments' own lexer knows no maths, divs, shortcodes or cells."""

import re
from typing import Any, ClassVar

from pygments.lexer import RegexLexer, bygroups, using
from pygments.lexers.python import PythonLexer
from pygments.token import Generic, Keyword, Name, Number, String, Text


def _fence(info: str, content: Any) -> tuple[str, Any]:
    pattern = rf"^((`{{3,}}+){info}.*+\n)((?:.*+\n)*?)(\2`*+$|\Z)"
    return pattern, bygroups(Name.Class, None, content, Name.Class)  # type: ignore[no-untyped-call]


class DeckLexer(RegexLexer):
    flags = re.MULTILINE
    tokens: ClassVar[dict[str, Any]] = {
        "root": [
            _fence(r"[ {.]*+python\b", using(PythonLexer)),  # type: ignore[no-untyped-call]
            _fence("", Text),
            (r"^#{1,6} .*", Generic.Heading),
            (r"^(?::{3,}.*|---$|\. \. \.$)", Name.Class),
            (r"^ *+(?:[-+*:]|\d++[.)])(?= )", Keyword),
            (r"\{\{<.*?(?:>\}\}|$)", Name.Decorator),
            (r"(?:(?<=[])$])|(?<= )(?=\{#))\{[^{}]*+\}", Name.Class),
            (r"\$\$[^$]*+\$\$|\$(?! )[^$\n]++(?<! )\$(?!\d)|^\\[a-zA-Z].*", String),
            (r"`[^`\n]++`", Number),
            (r"(?<!\w)@\w++(?:[-:]\w++)*+", Keyword),
            (r"\*++|\^(?=\[)", Keyword),
            (r"\\.|\w++|[\s\S]", Text),
        ]
    }
