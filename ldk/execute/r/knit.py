"""One run of Rscript for a deck's pieces of code."""

import json
import os
import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, TypedDict

import yaml

from ldk.execute.inputs import Inputs, states
from ldk.execute.svg import shareable_svg
from ldk.local_paths import without_local_paths
from ldk.processes import tether

_DRIVER = Path(__file__).with_name("knit.R")
_NO_KNITR = 3  # the driver's exit status
_SEPARATOR = "\x1e"
_START_UP_FILES = (".Rprofile", ".Renviron")
_START_UP_VARIABLES = ("R_LIBS", "R_LIBS_USER", "R_PROFILE_USER", "R_ENVIRON_USER", "LANG", "LC_ALL", "TZ")
# R starts with a small heap, and growing it while ggplot2 loads would add a quarter to a cold build.
_FIRST_HEAP = {"R_NSIZE": "3M", "R_VSIZE": "128M"}


class Job(TypedDict):
    folder: str
    profiles: list[str]
    defaults: dict[str, Any]  # chunk options
    params: dict[str, Any]
    # These three have an item for each piece.
    code: list[str]  # as knitr reads it
    off: list[list[str]]  # the options that must be false
    escaped: list[bool]  # whether an inline value is plain text


class Remark(TypedDict):
    piece: int  # from 1; 0 where it is not known
    line: int  # of the piece's code, from 0
    text: str


class Knitted(TypedDict):
    markdown: list[str]
    plots: dict[str, str]
    errors: list[Remark]
    warnings: list[Remark]
    inputs: Inputs


def knit(rscript: str, job: Job, meanwhile: Callable[[], None]) -> Knitted | None:
    """None if R lacks knitr or svglite. `meanwhile` is called while R works."""
    started = time.time_ns()
    with TemporaryDirectory(prefix="ldk-") as name:
        folder = Path(name).resolve()
        pieces = (f'`r getOption("ldk.begin")({n})`\n{code}\n' for n, code in enumerate(job["code"], 1))
        (folder / "deck.Rmd").write_text("".join(pieces), "utf-8")
        settings = json.dumps({**job, "code": None, "separator": _SEPARATOR}, default=str)
        (folder / "job.json").write_text(f"{settings}\n", "utf-8")
        status, log = _run([rscript, str(_DRIVER), folder.as_posix()], job, meanwhile)
        if not (folder / "report.yml").exists():
            stopped = Remark(piece=0, line=0, text=f"R stopped before the deck's end. {log[-500:]}".strip())
            failure = Knitted(markdown=[], plots={}, errors=[stopped], warnings=[], inputs={})
            return None if status == _NO_KNITR else failure
        report = yaml.safe_load((folder / "report.yml").read_text("utf-8", "replace"))
        inputs = _inputs(report, job, folder, started) | states("stamp", [rscript])
        if error := report.get("error"):
            return Knitted(markdown=[], plots={}, errors=[_explained(error)], warnings=[], inputs=inputs)

        def private(text: str) -> str:
            return without_local_paths(text, job["folder"], [*report["libraries"], report["temporary"]])

        text = private((folder / "deck.md").read_text("utf-8", "replace"))
        plots = {
            file.name: private(shareable_svg(_in_deck_font(file.read_text("utf-8")), f"r{number}_"))
            for number, file in enumerate(sorted(folder.glob("plot-*.svg")))
        }
    markdown = [each.strip("\n") for each in text.split(_SEPARATOR)[1:]]
    return Knitted(markdown=markdown, plots=plots, errors=[], warnings=report["warnings"], inputs=inputs)


def _run(command: list[str], job: Job, meanwhile: Callable[[], None]) -> tuple[int, str]:
    environment = {**_FIRST_HEAP, **os.environ, "QUARTO_PROFILE": ",".join(job["profiles"])}
    # Not a pipe, which a program that a cell leaves running would hold open.
    with TemporaryFile() as log:
        process = subprocess.Popen(
            command,
            cwd=job["folder"],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        with tether(process.pid):
            meanwhile()
            status = process.wait()
        log.seek(0)
        return status, log.read().decode(errors="replace")


def _explained(error: dict[str, Any]) -> Remark:
    text, line = error["text"].strip(), int(error["line"])
    if package := error.get("package"):
        text = f"R has no package {package}; install it with: Rscript -e \"install.packages('{package}')\""
    elif syntax := re.match(r"<text>:(\d+):\d+: (.*)", text):
        text, line = f"R: {syntax[2]}", int(syntax[1]) - 1
    else:
        text = f"R: {text}"
    return Remark(piece=int(error["piece"]), line=line, text=text)


def _in_deck_font(svg: str) -> str:
    """svglite names the font that it measured, and gives each text its length."""
    return re.sub(r""" ?font-family: "(?:Arial|Helvetica|\w+ Sans|Arimo)";""", "", svg)


def _inputs(report: dict[str, Any], job: Job, scratch: Path, started: int) -> Inputs:
    foreign = (*report["libraries"], report["temporary"], scratch)
    own = [Path(folder, name) for folder in (job["folder"], Path.home()) for name in _START_UP_FILES]
    inputs = states("stamp", [*report["packages"], *report["libraries"], *own])
    inputs |= states("variable", _START_UP_VARIABLES)
    for name in report["seen"]:
        kind, _, path = name.partition(":")
        if kind == "variable":
            inputs |= states(kind, [path])
        elif any(map(Path(path).is_relative_to, foreign)):
            continue
        elif kind == "tree":
            inputs |= states("listing", [path, *(parent for parent, _, _ in os.walk(path))])
        elif kind == "content" and f"written:{path}" not in report["seen"] and _is_newer(path, started):
            inputs[name] = "changing"  # it may have been read before it was saved
        else:
            inputs |= states("content" if kind == "written" else kind, [path])
    return inputs


def _is_newer(path: str, moment: int) -> bool:
    return os.path.isfile(path) and moment < os.stat(path).st_mtime_ns <= time.time_ns()
