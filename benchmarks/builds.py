"""Build times and page sizes, beside the peers'."""

import itertools
import os
import shutil
from pathlib import Path

from benchmarks import inputs, peers
from benchmarks.timing import LDK, ROOT, Command, Cost, cold_build, heading, row, side_by_side

LECTURE = "bayesian-inference"


def copy_lecture(folder: Path) -> Path:
    shutil.copytree(ROOT / "decks", folder, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
    return folder / f"{LECTURE}.md"


def with_prose_edit(command: Command, deck: Path) -> Command:
    text, numbers = deck.read_text(encoding="utf-8"), itertools.count()
    return command._replace(before=lambda: inputs.write(deck, f"{text}\n\nEdit {next(numbers)}.\n"))


def compare(work: str, ours: Cost, peer: str, theirs: Cost) -> None:
    row(work, ours, peer, theirs, f"{theirs.seconds / ours.seconds:.1f}×")


def compare_sizes(work: str, ours: Path, peer: str, theirs: Path) -> None:
    small, large = ours.stat().st_size, theirs.stat().st_size
    row(work, f"{small / 1e6:.2f} MB", peer, f"{large / 1e6:.2f} MB", f"{large / small:.1f}×")


def run(folder: Path, runs: int) -> None:
    print(peers.install())
    heading("Work", "ldk", "Peer", "Its cost", "Ratio")
    for count in (50, 500):
        slides = inputs.maths_slides(count)
        deck = inputs.deck(folder / f"maths-{count}.md", slides)
        theirs = [
            inputs.marp_deck(folder / f"{maths}-{count}.md", slides, maths) for maths in ("mathjax", "katex")
        ]
        ours, mathjax, katex = side_by_side([cold_build(deck), *map(peers.marp, theirs)], runs)
        compare(f"Cold build, {count} slides", ours, "Marp", mathjax)
        compare(f"Cold build, {count} slides", ours, "Marp with KaTeX", katex)
    compare_sizes("Size, 50 slides", folder / "out" / "maths-50.html", "Marp", folder / "mathjax-50.html")

    lecture = copy_lecture(folder / "lecture")
    source = inputs.lecture_for_quarto(folder / "quarto" / "lecture.qmd", lecture)
    quarto = peers.quarto(source)
    without_fork = cold_build(lecture)._replace(environment={**os.environ, "LDK_FORK": "0"})
    ours, ours_without_fork, theirs_cold = side_by_side([cold_build(lecture), without_fork, quarto], runs)
    compare("Cold build, the lecture", ours, "Quarto, one file", theirs_cold)
    compare("Cold build, the lecture, without fork", ours_without_fork, "Quarto, one file", theirs_cold)
    page = lecture.parent / "out" / f"{LECTURE}.html"
    compare_sizes("Size, the lecture", page, "Quarto, one file", source.with_suffix(".html"))

    # While writing, Quarto's users leave the resources unembedded, which is its faster mode.
    draft = inputs.write(
        source.with_name("draft.qmd"),
        source.read_text("utf-8").replace("resources: true", "resources: false"),
    )
    cached = Command([LDK, "build", lecture.name, "-o", "out"], lecture.parent)
    edits = [with_prose_edit(cached, lecture), with_prose_edit(peers.quarto(draft), draft)]
    ours, theirs_warm = side_by_side(edits, runs)
    compare("The lecture after a prose edit", ours, "Quarto, not embedded", theirs_warm)
