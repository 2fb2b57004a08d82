import random

import pytest
from pygments.token import Text

from ldk.markdown.elements.deck_lexer import DeckLexer


def pieces(source):
    return list(DeckLexer(stripnl=False).get_tokens(source))


@pytest.mark.parametrize(
    ("source", "coloured"),
    [
        ("Let $x_1$ cost $5 or $10.", ["$x_1$"]),
        ("$$\na * b\n$$ {#eq-a}", ["$$\na * b\n$$", "{#eq-a}"]),
        ("::: notes\nSay it\n:::", ["::: notes", ":::"]),
        ("---\ntitle: T\n---", ["---", "---"]),
        ("- one {{< set f n=2 >}}", ["-", "{{< set f n=2 >}}"]),
        ("See @thm-a, or mail a@b.org.", ["@thm-a"]),
        ("```{.python a=1}\npass\n```\nProse", ["```{.python a=1}\n", "pass", "```"]),
        ("````\n```\n# no heading\n````\n# Heading", ["````\n", "````", "# Heading"]),
    ],
)
def test_what_is_coloured(source, coloured):
    assert [text for kind, text in pieces(source) if kind not in Text] == coloured


def test_no_text_is_lost():
    choose = random.Random(0).choices
    parts = ["```", "python", "\n", "\n", "$", "$$", "{{<", ">}}", "{#", "}", ":::", "`", "\\", " ", "a", "@"]
    for _ in range(500):
        source = "".join(choose(parts, k=20)) + "\n"
        assert "".join(text for _, text in pieces(source)) == source
