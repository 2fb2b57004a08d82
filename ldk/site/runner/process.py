"""The runner's process. Jobs come on standard input and results go to standard output, as lines of JSON.

Where it can, it forks for each job, so that libraries are imported once. Elsewhere it does one job and ends.
It never starts V8 before a fork.
"""

import json
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from multiprocessing import connection, set_start_method
from typing import BinaryIO

from ldk.site.memory import collect_rarely
from ldk.site.runner.forks import start_fork
from ldk.site.runner.job import Job, can_fork
from ldk.site.runner.recorder import library_states
from ldk.site.runner.run import run_job


def main() -> None:
    collect_rarely()
    if not can_fork():
        set_start_method("spawn")
    # Ctrl-C is for the build, which then stops this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for line in requests:
        request = json.loads(line)
        if "import" in request:
            for name in request["import"]:
                with suppress(Exception):  # the job reports it, at the author's line
                    import_module(name)
            library_states()
            continue
        if can_fork():
            _answer_in_fork(request["job"], requests, replies)
        else:
            _send(replies, _answer(request["job"], replies))
        _send(replies, {"finished": True})


def _send(replies: BinaryIO, message: dict[str, object]) -> None:
    try:
        replies.write(b"\n" + json.dumps(message).encode() + b"\n")
        replies.flush()
    except BrokenPipeError:
        os._exit(1)  # the build has gone


def _answer(job: Job, replies: BinaryIO) -> dict[str, object]:
    return {"result": run_job(job, progress=lambda step: _send(replies, {"at": step}))}


def _answer_in_fork(job: Job, requests: BinaryIO, replies: BinaryIO) -> None:
    def work() -> dict[str, object]:
        os.setsid()
        return _answer(job, replies)

    def deliver(answer: dict[str, object]) -> None:
        _send(replies, answer)
        os.write(answered, b".")

    done, answered = os.pipe()
    child = start_fork(work, deliver)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        # No request comes during a job, so `requests` is readable only if the build has gone.
        while child.is_alive() and not connection.wait([done, requests.fileno()], timeout=0.1):
            pass
        child.join(timeout=0.2)
    finally:
        # The job's whole group: compilers, sweeps, and whatever a cell left running.
        with suppress(ProcessLookupError):
            os.killpg(child.pid or 0, signal.SIGTERM)
        child.kill()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        os.close(done)
        os.close(answered)
