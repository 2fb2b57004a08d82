"""Times whole commands, and prints the results as Markdown rows."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
LDK = str(Path(sys.executable).with_name("ldk"))


class Command(NamedTuple):
    words: Sequence[str | Path]
    folder: Path
    before: Callable[[], object] = lambda: None
    """Runs before each timing, such as an edit."""
    environment: Mapping[str, str] | None = None


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak resident memory of the largest process."""

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def run_once(command: Command) -> Cost:
    command.before()
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command.words,
            cwd=command.folder,
            env=command.environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if process.returncode:
            output.seek(0)
            raise SystemExit(f"{command.words} failed:\n{output.read().decode()[-2000:]}")
    return Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def side_by_side(commands: Sequence[Command], runs: int) -> list[Cost]:
    """Medians after one warm-up. The commands take turns, so that a busy spell falls on all alike."""
    rounds = [[run_once(command) for command in commands] for _ in range(runs + 1)][1:]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def cold_build(deck: Path) -> Command:
    return Command([LDK, "build", deck.name, "-o", "out", "--no-cache"], deck.parent)


def heading(*titles: str) -> None:
    print()
    row(*titles)
    print("|" + "---|" * len(titles))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
