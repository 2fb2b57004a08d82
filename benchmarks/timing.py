"""Times whole commands, and prints the results as Markdown rows."""

import statistics
import subprocess
import sys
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


# A child's peak memory starts at its parent's, so a small process does the launching.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, 2, 1)])
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
sys.exit(bool(status))
"""


def run_once(command: Command) -> Cost:
    command.before()
    done = subprocess.run(
        [sys.executable, "-S", "-c", _LAUNCHER, *command.words],
        cwd=command.folder,
        env=command.environment,
        input="",
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise SystemExit(f"{command.words} failed:\n{done.stderr[-2000:]}")
    return Cost(*map(float, done.stdout.split()))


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
