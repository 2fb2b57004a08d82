"""Each kind of work at one size and at ten times that size."""

from collections.abc import Callable
from pathlib import Path

from benchmarks import inputs
from benchmarks.timing import LDK, Command, cold_build, heading, row, run_once, side_by_side

Work = Callable[[Path, int], Command]


def building(slides: Callable[[int], list[str]]) -> Work:
    return lambda folder, size: cold_build(inputs.deck(folder / "deck.md", slides(size)))


def site(folder: Path, size: int) -> Command:
    for number in range(size):
        inputs.deck(folder / "decks" / f"week-{number}.md", inputs.maths_slides(50, first=50 * number + 1))
    return Command([LDK, "build", "--no-cache"], folder)


def photographs(folder: Path, size: int) -> Command:
    return cold_build(inputs.deck(folder / "deck.md", inputs.photograph_slides(folder, size)))


def running(*words: str) -> Work:
    def command(folder: Path, size: int) -> Command:
        # Without the tables and code, so that no slide is too full for `ldk check`.
        inputs.deck(folder / "deck.md", [inputs.MATHS_SLIDE.format(i=i) for i in range(size)])
        return Command([LDK, *words], folder)

    return command


KINDS: list[tuple[str, int, Work]] = [
    ("slides", 5000, building(inputs.maths_slides)),
    ("decks of 50 slides", 40, site),
    ("live figures", 100, building(inputs.traced_slides)),
    ("calls in a sweep", 10_000, building(lambda size: [inputs.sweep_slide(size)])),
    ("points in a line", 1_000_000, building(lambda size: [inputs.line_slide(size)])),
    ("points in a scatter", 50_000, building(lambda size: [inputs.scatter_slide(size)])),
    ("photographs", 50, photographs),
    ("slides, `ldk check`", 500, running("check", "deck.md")),
    ("slides, `ldk export pdf`", 500, running("export", "pdf", "deck.md", "-o", "pdf")),
    ("slides, `ldk export svg`", 500, running("export", "svg", "deck.md", "-o", "svg")),
]


def run(folder: Path, runs: int) -> None:
    heading("Input", "A tenth of it", "All of it", "Growth in time")
    for number, (name, size, work) in enumerate(KINDS):
        small, large = (
            run_once(work(folder / f"growth-{number}-{part}", part)) for part in (size // 10, size)
        )
        row(f"{size:,} {name}", small, large, f"{large.seconds / small.seconds:.1f}×")
    row("`ldk --help`", "", *side_by_side([Command([LDK, "--help"], folder)], runs), "")
