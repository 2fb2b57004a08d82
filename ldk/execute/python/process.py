"""The calls that the build makes in the runner. They import late, since the build needs only their names."""

import json
from contextlib import suppress
from importlib import import_module

from ldk import processes
from ldk.execute.python import variables
from ldk.execute.python.job import Job


def warm(modules: list[str]) -> None:
    variables.watch()
    from ldk.execute.python.recorder import library_states

    for name in ["ldk.execute.python.run", *modules]:
        with suppress(Exception):  # the job reports it, at the author's line
            import_module(name)
    library_states()


def run(job: Job) -> str:
    """Replies with each step's number as it begins. The result is JSON, so it holds no author's class."""
    warm([])
    from ldk.execute.python.run import run_job

    return json.dumps(run_job(job, progress=processes.reply))
