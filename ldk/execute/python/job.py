"""What passes between the build and the runner. All of it is plain data."""

import os
import sys
from collections.abc import Iterable
from typing import Any, Literal, NotRequired, TypedDict

from ldk import v8
from ldk.execute.inputs import Inputs
from ldk.live.compiled import Compiled, Placed

# What compiling any figure imports. Importing these does not start V8.
COMPILER = ("ldk.live.compile.compiler", "numpy.ma", v8.LIBRARY)
# Slow to import, and the same whichever deck imports them. Matplotlib is not: it reads the deck's folder.
_SHAREABLE = ("numpy", "pandas", "scipy.special", "scipy.optimize", "scipy.stats", "ldk.plot", "ldk.stats")


def shareable(inputs: Iterable[str]) -> list[str]:
    """The libraries among these inputs that are worth importing before a job comes."""
    files = "\n".join(inputs).replace(os.sep, ".")
    return [
        name for name in (*_SHAREABLE, *COMPILER) if f".{name}.__init__." in files or f".{name}.py" in files
    ]


def can_fork() -> bool:
    """macOS has fork, but its system libraries do not survive one."""
    return sys.platform == "linux" and os.environ.get("LDK_FORK") != "0"


class Step(TypedDict):
    kind: Literal["cell", "inline", "figure", "set"]
    text: str  # Python source, a figure's target, or the name of the figure to set
    options: dict[str, Any]  # a cell's options, or values for controls
    shown: bool
    file: str
    line: int


class Message(TypedDict):
    file: str
    line: int
    text: str


class Output(TypedDict):
    kind: Literal["html", "raw", "markdown", "chart", "figure"]  # raw: HTML that we did not write
    content: str  # for a chart, its SVG; for a figure, its key in `Result.figures`
    scripts: NotRequired[list[str]]  # files that the page must hold, once
    placement: NotRequired[str]  # its key in `Drawn.placements`
    part: NotRequired[str]  # the only part of it to show


class Drawn(TypedDict):
    """All that is known of one figure. It holds while its fingerprint and its inputs do."""

    compiled: "Compiled"
    placements: "dict[str, Placed]"
    inputs: Inputs
    leaves_trace: bool  # placing it changes what later code sees, so that cannot be skipped


class Job(TypedDict):
    folder: str
    steps: list[Step]
    budget: dict[str, int]
    figures: dict[str, Drawn]  # from earlier runs
    profiles: list[str]  # Quarto's, which cells find in QUARTO_PROFILE


class Result(TypedDict):
    outputs: list[list[Output]]  # for each step
    # For each `set` step, by number, and each figure of that name: the inputs' values, or what is wrong.
    settings: dict[str, dict[str, dict[str, str] | str]]
    figures: dict[str, Drawn]
    errors: list[Message]
    warnings: list[Message]
    inputs: Inputs  # the author's modules and data
    libraries: Inputs  # with the environment variables, whose states the build fills in


def empty_result(job: Job) -> Result:
    return Result(
        outputs=[[] for _ in job["steps"]],
        settings={},
        figures={},
        errors=[],
        warnings=[],
        inputs={},
        libraries={},
    )
