"""Seeded random decks: tidy ones lose nothing and leak nothing, and no jumble crashes the reader."""

import random
import re
from itertools import count
from pathlib import Path

import pytest
from lxml import etree

from tests.markdown.helpers import build

SEEDS = range(8)
INLINE = ["{}", "*{}*", "[{}]{{.fragment}}", "`{}`", "$\\text{{{}}}$", "a^[{}]", "[{}](a.html)", "<b>{}</b>"]
DIVS = [
    "fragment",
    "incremental",
    "{.callout-tip}",
    "{.columns}",
    "{.column width=50%}",
    "proof",
    "aside",
    "{.x}",
]


def random_blocks(rng, numbers, word, depth):
    def text():
        return " ".join(
            rng.choice(INLINE).format(f"{word}{next(numbers)}x") for _ in range(rng.randint(1, 3))
        )

    def div(name, inner_word):
        colons = [":" * rng.randint(3, 5) for _ in range(2)]
        content = random_blocks(rng, numbers, inner_word, depth - 1)
        return f"{colons[0]}{rng.choice(['', ' '])}{name}\n{content}\n{colons[1]}"

    def nested(first, rest):
        return first + f"{text()}\n\n{random_blocks(rng, numbers, word, depth - 1)}".replace(
            "\n", f"\n{rest}"
        )

    makers = [
        text,
        lambda: ". . .",
        lambda: f"### {text()}",
        lambda: f"| b {text()} | b |\n|---|---|\n| c | {text()} |",
        lambda: f"```\n:::\n## {word}{next(numbers)}x\n```",
        lambda: f"{text()}\n$$\na\n- \\text{{{word}{next(numbers)}x}}\n$$",
        lambda: f"{text()} <!-- secret{next(numbers)}x -->",
        lambda: f"T\n: {text()}",
    ]
    if depth:
        makers += [
            lambda: div(rng.choice(DIVS), word),
            lambda: div(rng.choice(DIVS), word),
            lambda: div(rng.choice(["notes", "{.hidden}"]), "secret"),
            lambda: nested(*rng.choice([("- ", "  "), ("1. ", "   "), ("(a) ", "    "), ("> ", "> ")])),
        ]
    return "\n\n".join(rng.choice(makers)() for _ in range(rng.randint(1, 3)))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tidy_deck_shows_each_public_word_and_no_other(tmp_path, seed):
    rng, numbers = random.Random(seed), count()
    text = "\n\n".join(f"## Slide\n\n{random_blocks(rng, numbers, 'word', 4)}" for _ in range(30))
    built = build(tmp_path, text)
    assert built.errors + built.warnings == []
    assert sorted(re.findall(r"(?:word|secret)\d+x", built.html)) == sorted(re.findall(r"word\d+x", text))
    assert len({slide.id for slide in built.slides}) == 30
    for slide, element in zip(built.slides, built.tree, strict=True):
        assert {int(step) for step in element.xpath(".//@data-step")} == set(range(1, slide.steps + 1))


FIXTURES = "".join(
    path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("fixtures/*"))
)
DECKS = re.findall(r"(?ms)^=== [^\n]*\n(.*?)\n--->$", FIXTURES)
PIECES = re.findall(r"\w+|\W", "".join(DECKS))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_jumble_gives_well_formed_slides_or_located_mistakes(tmp_path, seed):
    rng = random.Random(seed)
    for _ in range(40):
        pieces = re.findall(r"\w+|\W", "\n".join(rng.choices(DECKS, k=2)))
        for _ in range(rng.randint(1, 8)):
            at = rng.randrange(len(pieces) + 1)
            pieces[at : at + rng.randint(0, 3)] = rng.choices(PIECES, k=rng.randint(0, 2))
        text = "".join(pieces)
        built = build(tmp_path, text, {"a.png": ""}, notes=rng.random() < 0.5)
        for problem in built.diagnostics.errors + built.diagnostics.warnings:
            assert 1 <= problem.location.line <= text.count("\n") + 1, text
        for slide in built.slides if not built.errors and not re.search("<(style|script)", text) else ():
            assert etree.fromstring(f"<s>{slide.html}{slide.notes}{slide.footer}</s>") is not None
