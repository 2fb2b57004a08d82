"""Other Python processes: the one way to start them, and the budget that says how many."""

import atexit
import gc
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, BinaryIO, Self, TypeVar

T = TypeVar("T")
R = TypeVar("R")

budget = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
"""How many cores this process may keep busy. It divides them among the workers that it starts."""

_MOST_AT_ONCE = 16  # each takes over 100 MB
_replies: BinaryIO


class WorkerStopped(OSError):
    def __str__(self) -> str:
        return "a process stopped abruptly: it crashed or ran out of memory"


class Worker:
    """A new Python that makes calls in turn. It, and all that it starts, end when this process does."""

    def __init__(self, cores: int, environment: Mapping[str, str] | None = None) -> None:
        from subprocess import PIPE, Popen

        command = [sys.executable, "-P", "-c", f"from ldk.processes import serve; serve({cores})"]
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, env=environment, start_new_session=True)
        self._life = ExitStack()
        self._life.enter_context(tether(self._process.pid))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def send(self, function: Callable[..., object], *arguments: object) -> None:
        assert self._process.stdin is not None
        with suppress(OSError):  # `receive` reports a worker that has died
            self._process.stdin.write(pickle.dumps((function, arguments)))
            self._process.stdin.flush()

    def receive(self) -> Any:
        """The next thing that a call has returned, raised or passed to `reply`."""
        assert self._process.stdout is not None
        try:
            answer = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            raise WorkerStopped from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def kill(self) -> None:
        """Any thread may call this."""
        self._life.close()

    def close(self, patience: float = 0) -> None:
        """`patience` is the seconds that it gets to run its exit handlers."""
        from subprocess import TimeoutExpired

        if patience:
            with suppress(TimeoutExpired):
                self._process.communicate(timeout=patience)
        self.kill()
        with suppress(OSError), self._process:
            pass


@contextmanager
def tether(pid: int) -> Iterator[None]:
    """Kills a process and its descendants on leaving, and also if this process is itself killed first."""
    if sys.platform == "win32":
        import ctypes
        import struct

        # A job ends when its last handle closes, given JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE.
        windows, limits = ctypes.WinDLL("kernel32"), struct.pack("16xI124x", 0x2000)
        extended_limits, may_limit_and_end = 9, 0x101
        job, process = (
            windows.CreateJobObjectW(None, None),
            windows.OpenProcess(may_limit_and_end, False, pid),
        )
        windows.SetInformationJobObject(job, extended_limits, limits, len(limits))
        windows.AssignProcessToJobObject(job, process)
        try:
            yield
        finally:
            windows.TerminateProcess(process, 1)  # in case the system refused the job
            windows.CloseHandle(process)
            windows.CloseHandle(job)
    else:
        from subprocess import DEVNULL, PIPE, Popen

        # The shell waits for our end of the pipe to close. A thread could not interrupt compiled code.
        guard = ["/bin/sh", "-c", f"read line; kill -s KILL -- -{pid}"]
        with Popen(guard, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True):
            yield


def share(
    function: Callable[[T], R], items: Sequence[T], prepare: Callable[[], object] | None = None
) -> Generator[R, None, None]:
    """`map`, on as many workers as the budget allows. Each of them first calls `prepare`."""
    from concurrent.futures import ThreadPoolExecutor
    from queue import SimpleQueue

    count = min(budget, len(items), _MOST_AT_ONCE)
    idle: SimpleQueue[tuple[Worker, bool]] = SimpleQueue()

    def call(item: T) -> Any:
        worker, is_new = idle.get()
        try:
            if is_new and prepare:
                worker.send(prepare)
                worker.receive()
            worker.send(function, item)
            return worker.receive()
        finally:
            idle.put((worker, False))

    # The workers end first, which frees the threads that wait for them.
    with ThreadPoolExecutor(count) as threads, ExitStack() as workers:
        for _ in range(count):
            idle.put((workers.enter_context(Worker(budget // count)), True))
        yield from threads.map(call, items)


def collect_rarely() -> None:
    """The garbage collector would add 15% to a cold build of 50 or 500 slides."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # the last collection frees only what the exit frees anyway


def serve(cores: int) -> None:
    """A worker's whole life. Calls come on standard input, and what they print goes to standard error."""
    global budget, _replies
    budget = cores
    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Windows sends Ctrl-C here too, and one report is enough
    requests, _replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    if sys.platform != "win32":
        # A fork that kept the pipe open would hide this process's death.
        os.register_at_fork(after_in_child=lambda: os.dup2(nothing, _replies.fileno()))
    while requests.peek():
        function, arguments = pickle.load(requests)
        try:
            reply(function(*arguments))
        except Exception as error:
            error.add_note(traceback.format_exc())
            reply(error)


def reply(answer: object) -> None:
    """From a worker to the process that started it."""
    try:
        _replies.write(pickle.dumps(answer))
        _replies.flush()
    except OSError:
        os._exit(1)  # nobody is listening
