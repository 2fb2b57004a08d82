"""The call that the build makes in the runner. It imports late, since the build needs only its name."""

import json

from ldk import processes
from ldk.execute.python.job import Job
from ldk.execute.python.warming import warm


def run(job: Job) -> str:
    """Replies with each step's number as it begins. The result is JSON, so it holds no author's class."""
    warm([])
    from ldk.execute.python.run import run_job

    return json.dumps(run_job(job, progress=processes.reply))
