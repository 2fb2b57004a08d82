"""Highlights Markdown as decks write it. Pygments' own lexer knows no maths, divs, shortcodes or cells."""

import re
from typing import Any, ClassVar

from pygments.lexer import RegexLexer, bygroups, using
from pygments.lexers.python import PythonLexer
from pygments.token import Generic, Keyword, Name, Number, String, Text

_FENCE = r"^((?P<ticks>`{3,}+)%s.*+\n)((?:.*+\n)*?)((?P=ticks)`*+$|\Z)"


class DeckLexer(RegexLexer):
    flags = re.MULTILINE
    tokens: ClassVar[dict[str, Any]] = {
        "root": [
            (_FENCE % r"[ {.]*+python\b", bygroups(Name.Class, None, using(PythonLexer), Name.Class)),
            (_FENCE % "", bygroups(Name.Class, None, Text, Name.Class)),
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
