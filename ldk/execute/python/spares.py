"""Where there is no fork, other Pythons compile figures while the cells go on. They only save time."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from ldk import processes
from ldk.execute.python.warming import warm
from ldk.live import workers

_MOST = 7  # each takes over 100 MB


class Spares:
    """Each result goes to a callback here: None, if its worker has crashed."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_MOST)
        self._latest: dict[processes.Worker, Future[Any]] = {}
        self._deliveries: list[tuple[Future[Any], Callable[[Any], None]]] = []

    def offer(
        self, work: Callable[[], object], probe: Callable[[], object], deliver: Callable[[Any], None]
    ) -> bool:
        """False if no worker is free, or `probe` has another result there. Then the work is the caller's."""
        idle = [worker for worker, call in self._latest.items() if call.done() and not call.exception()]
        if not idle:
            return False
        try:
            idle[0].send(workers.handover(work, probe))
            if not idle[0].receive():
                return False
        except Exception:  # such as an open file among the figure's globals
            return False
        cores = processes.budget - (len(self._latest) - len(idle))
        self._deliveries.append((self._call(idle[0], workers.do_handed_over, cores), deliver))
        return True

    def add(self, modules: list[str]) -> None:
        """Starts one more, if the budget allows, and has it import `modules`."""
        if len(self._latest) < min(_MOST, processes.budget - 1):
            self._call(processes.Worker(1), warm, modules)

    def finish(self) -> None:
        for call, deliver in self._deliveries:
            result = None
            with suppress(processes.WorkerStopped):
                result = call.result()
            deliver(result)
        for worker in self._latest:
            worker.kill()

    def _call(
        self, worker: processes.Worker, function: Callable[..., object], argument: object
    ) -> Future[Any]:
        worker.send(function, argument)
        self._latest[worker] = self._threads.submit(worker.receive)
        return self._latest[worker]
