"""The build's end of the runner: starts its process, hands it a job and waits for the result."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress

from ldk import processes
from ldk.execute.inputs import files_under, has_unseen, state, states
from ldk.execute.python import process
from ldk.execute.python.job import Job, Message, Result, empty_result, shareable
from ldk.execute.python.warming import warm

# For a cell's own pool of processes to remove its semaphores and folders.
_SECONDS_TO_TIDY_UP = 2


class Runner:
    """One job at a time, each in a new process. If `reused`, it starts the next process in advance."""

    def __init__(self, reused: bool = False) -> None:
        self._reused = reused
        self._interrupted = False
        self._worker: processes.Worker | None = None
        self._job: Job | None = None

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def submit(self, job: Job) -> None:
        if self._job is not None:
            self.close()
        self._job, self._interrupted = job, False
        self._started().send(process.run, job)

    def result(self) -> Result:
        job, worker = self._job, self._worker
        assert job is not None and worker is not None
        step = job["steps"][0]
        result: Result | None = None
        with suppress(processes.WorkerStopped):
            while not isinstance(answer := worker.receive(), str):
                step = step if answer is None else job["steps"][answer]
            result = json.loads(answer)
        self.close(_SECONDS_TO_TIDY_UP if result and has_unseen(result["inputs"]) else 0)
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
        # As they are here, where they will be checked: the runner's own differ.
        result["libraries"] |= {
            name: state(name) for name in result["libraries"] if name.startswith("variable:")
        }
        return result

    def warm_like(self, inputs: Iterable[str]) -> None:
        """Get ready for a job that needs the libraries among these inputs."""
        if modules := shareable(inputs):
            self._started().send(warm, ["ldk.execute.python.run", *modules])

    def interrupt(self) -> None:
        """Stop the job in hand. Called from another thread, it makes `result` raise InterruptedError."""
        if (worker := self._worker) is not None and self._job is not None:
            self._interrupted = True
            worker.kill()

    def close(self, patience: float = 0) -> None:
        worker, self._worker, self._job = self._worker, None, None
        if worker is not None:
            worker.close(patience)

    def _started(self) -> processes.Worker:
        if self._worker is None:
            # The hash seed fixes the order of sets, so that a page is the same on every run.
            # Figures are compiled side by side, which threads within BLAS would only slow.
            defaults = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
            environment = {**defaults, **os.environ, "MPLBACKEND": "module://ldk.execute.python.pyplot"}
            self._worker = processes.Worker(processes.budget, environment)
        return self._worker
