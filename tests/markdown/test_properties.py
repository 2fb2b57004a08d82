"""Generated decks: tidy ones lose nothing and leak nothing, and no jumble crashes the reader."""

import re
from itertools import count
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

from tests.markdown.helpers import build

SEEDED = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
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


def filled(template, *parts):
    return st.builds(template.format, *parts)


def div(name, content):
    colons = st.sampled_from([":::", "::::", ":::::"])
    return filled("{}{}{}\n{}\n{}", colons, st.sampled_from(["", " "]), name, content, colons)


def nested(marker, text, content):
    first, rest = marker
    return first + f"{text}\n\n{content}".replace("\n", f"\n{rest}")


def blocks(inner):
    return st.lists(inner, min_size=1, max_size=3).map("\n\n".join)


# Each WORD is given a number of its own afterwards.
TEXT = st.lists(st.sampled_from(INLINE).map(lambda form: form.format("WORD")), min_size=1, max_size=3).map(
    " ".join
)
LEAVES = st.one_of(
    TEXT,
    st.sampled_from([". . .", "```\n:::\n## WORD\n```"]),
    filled("### {}", TEXT),
    filled("| b {} | b |\n|---|---|\n| c | {} |", TEXT, TEXT),
    filled("{}\n$$\na\n- \\text{{WORD}}\n$$", TEXT),
    filled("{} <!-- SECRET -->", TEXT),
    filled("T\n: {}", TEXT),
)
MARKERS = st.sampled_from([("- ", "  "), ("1. ", "   "), ("(a) ", "    "), ("> ", "> ")])
BLOCKS = st.recursive(
    blocks(LEAVES),
    lambda inner: blocks(
        st.one_of(
            inner,
            div(st.sampled_from(DIVS), inner),
            div(
                st.sampled_from(["notes", "{.hidden}"]),
                inner.map(lambda text: text.replace("WORD", "SECRET")),
            ),
            st.builds(nested, MARKERS, TEXT, inner),
        )
    ),
    max_leaves=8,
)


@settings(SEEDED, max_examples=120)
@given(st.lists(BLOCKS, min_size=1, max_size=3))
def test_a_tidy_deck_shows_each_public_word_and_no_other(tmp_path, slides):
    numbers, text = count(), "\n\n".join(f"## Slide\n\n{content}" for content in slides)
    text = re.sub("WORD|SECRET", lambda word: f"{word[0].lower()}{next(numbers)}x", text)
    built = build(tmp_path, text)
    assert built.errors + built.warnings == []
    assert sorted(re.findall(r"(?:word|secret)\d+x", built.html)) == sorted(re.findall(r"word\d+x", text))
    assert len({slide.id for slide in built.slides}) == len(slides)
    for slide, element in zip(built.slides, built.tree, strict=True):
        assert {int(step) for step in element.xpath(".//@data-step")} == set(range(1, slide.steps + 1))


FIXTURES = "".join(
    path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("fixtures/*"))
)
DECKS = re.findall(r"(?ms)^=== [^\n]*\n(.*?)\n--->$", FIXTURES)
PIECES = re.findall(r"\w+|\W", "".join(DECKS))


EDITS = st.tuples(st.integers(0, 10_000), st.integers(0, 3), st.lists(st.sampled_from(PIECES), max_size=2))


@settings(SEEDED, max_examples=300)
@given(st.sampled_from(DECKS), st.sampled_from(DECKS), st.lists(EDITS, min_size=1, max_size=8), st.booleans())
def test_a_jumble_gives_well_formed_slides_or_located_mistakes(tmp_path, first, second, edits, notes):
    pieces = re.findall(r"\w+|\W", f"{first}\n{second}")
    for place, removed, added in edits:
        at = place % (len(pieces) + 1)
        pieces[at : at + removed] = added
    text = "".join(pieces)
    built = build(tmp_path, text, {"a.png": ""}, notes=notes)
    for problem in built.diagnostics.errors + built.diagnostics.warnings:
        assert 1 <= problem.location.line <= text.count("\n") + 1
    for slide in built.slides if not built.errors and not re.search("<(style|script)", text) else ():
        assert etree.fromstring(f"<s>{slide.html}{slide.notes}{slide.footer}</s>") is not None
