"""Each case in fixtures/ is `=== title`, a deck, `--->`, then the HTML or the diagnostics, or both."""

import re
from pathlib import Path

import pytest

from tests.markdown.helpers import build, squeezed

FILES = dict.fromkeys(("a.png", "b.png", "my plot.png", "clip.mp4"), "")
CASES = [
    pytest.param(*case.split("\n", 1)[1].split("\n--->\n"), id=f"{path.stem}: {case.splitlines()[0]}")
    for path in sorted((Path(__file__).parent / "fixtures").glob("*.txt"))
    for case in re.split(r"(?m)^=== ", path.read_text(encoding="utf-8"))[1:]
]
DIAGNOSTIC = r"(?m)^(error|warning) (\d+): (.*)\n?"


@pytest.mark.parametrize(("deck", "expected"), CASES)
def test_case(tmp_path, deck, expected):
    built = build(tmp_path, deck, FILES)
    found = [("error", line) for line in built.errors] + [("warning", line) for line in built.warnings]
    wanted = re.findall(DIAGNOSTIC, expected)
    assert sorted((kind, line.split(":")[1]) for kind, line in found) == sorted(w[:2] for w in wanted), found
    for kind, number, words in wanted:
        assert any(k == kind and f":{number}: " in line and words in line for k, line in found), found
    if html := squeezed(re.sub(DIAGNOSTIC, "", expected)):
        assert built.html == html
