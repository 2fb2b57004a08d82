"""The build's end of the runner: starts its process, hands it a job and waits for the result."""

import json
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from ldk.site.inputs import files_under, states
from ldk.site.runner.job import FIGURE_LIBRARIES, Job, Message, Result, can_fork, empty_result, shareable

if TYPE_CHECKING:
    from subprocess import Popen


class Runner:
    """One job at a time. The process is started by exec, never by fork, since V8 may be running here."""

    def __init__(self, reused: bool = False) -> None:
        self._reused = reused
        self._interrupted = False
        self._process: Popen[bytes] | None = None
        self._job: Job | None = None

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def warm(self, modules: Iterable[str]) -> None:
        """Have `modules` imported while the caller does something else."""
        self._send({"import": list(modules)})

    def warm_for(self, deck: bytes) -> None:
        """A guess from a deck's text, made before there has been time to parse it."""
        in_cell = b"```{python}" in deck and b"\n@ldk.figure" in deck
        if in_cell or re.search(rb"\{\{< figure \S+\.py:", deck):
            self.warm(FIGURE_LIBRARIES)

    def submit(self, job: Job) -> None:
        if self._job is not None:
            self.close()
        self._job, self._interrupted = job, False
        self._send({"job": job})

    def result(self) -> Result:
        job, process = self._job, self._process
        assert job is not None and process is not None and process.stdout is not None
        step, result = job["steps"][0], None
        for line in process.stdout:
            with suppress(ValueError):  # a line cut short by a crash
                message = json.loads(line)
                step = job["steps"][message["at"]] if "at" in message else step
                result = message.get("result", result)
                if "finished" in message:
                    break
        self._job = None
        if result is None or self._interrupted or not can_fork():
            self.close()
        if self._interrupted:
            raise InterruptedError
        if result is None:
            result = empty_result(job)
            # What it had read is lost with it, so an edit to any module is a reason to try again.
            result["inputs"] = states(
                "content", (file for file in files_under(job["folder"]) if file.endswith(".py"))
            )
            text = "Python stopped abruptly here: it crashed, ran out of memory or was told to exit"
            result["errors"].append(Message(file=step["file"], line=step["line"], text=text))
        elif self._reused:
            self.warm_like(result["libraries"])
        return result

    def warm_like(self, inputs: Iterable[str]) -> None:
        """Get ready for a job that needs the libraries among these inputs."""
        if modules := shareable(inputs):
            self.warm(modules)

    def interrupt(self) -> None:
        """Stop the job in hand. Called from another thread, it makes `result` raise InterruptedError."""
        if (process := self._process) is not None and self._job is not None:
            self._interrupted = True
            process.terminate()

    def close(self) -> None:
        process, self._process, self._job = self._process, None, None
        if process is not None:
            process.terminate()
            with suppress(OSError), process:
                pass

    def _send(self, message: dict[str, object]) -> None:
        if self._process is not None and self._process.poll() is not None:
            self._process = None
        self._process = self._process or _start()
        assert self._process.stdin is not None
        with suppress(OSError):  # `result` reports a runner that has died
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()


def _start() -> "Popen[bytes]":
    from subprocess import PIPE, Popen

    # The hash seed fixes the order of sets, so that a page is the same on every run.
    # Figures are compiled side by side, which threads within BLAS would only slow.
    defaults = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
    environment = {**defaults, **os.environ, "MPLBACKEND": "module://ldk.site.runner.pyplot"}
    command = [sys.executable, "-P", "-c", "from ldk.site.runner.process import main; main()"]
    return Popen(command, stdin=PIPE, stdout=PIPE, env=environment)
