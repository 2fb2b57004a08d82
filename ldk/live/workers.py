"""Runs long work in chunks: here at first, then on all cores, with progress."""

import contextlib
import io
import linecache
import marshal
import os
import pickle
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from types import CodeType
from typing import Any, Protocol, TypeVar

from ldk import processes
from ldk.diagnostics import is_author_file
from ldk.live import process_state

R = TypeVar("R")
Work = Callable[[Sequence[int]], R]

_SECONDS_A_CHUNK = 0.25
# Starting workers takes about a second.
_SECONDS_WORTH_SHARING = 3.0
_SECONDS_WORTH_SHOWING = 2.0
_PROGRESS = "{n:,} of {total:,} calls, {remaining} left: {desc}"  # tqdm clips the end to the terminal


class Observer(Protocol):
    """Notes what the author's code reads. Each worker gets a copy, and sends back what that has found."""

    def install(self) -> None: ...
    def findings(self) -> Any: ...
    def absorb(self, findings: Any) -> None: ...


observer: Observer | None = None
_work_in_hand: Callable[..., Any] | None = None  # in a worker


def handover(work: Callable[..., object], probe: Callable[[], object]) -> Callable[[], bool]:
    """The call that gives a worker `work`, and the author's modules as a cell may have left them.

    It takes the work only if `probe` has the same result there: a cell may have set up any library.
    """
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            if isinstance(value, CodeType):  # cloudpickle would drop its file's name, which the tracer needs
                return marshal.loads, (marshal.dumps(value),)
            return super().reducer_override(value)

    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if file and is_author_file(file) and file.endswith(".py") and module.__name__ == name:
            cloudpickle.register_pickle_by_value(module)
    sources = {
        file: entry for file, entry in linecache.cache.items() if is_author_file(file) and len(entry) == 4
    }
    Pickler(pickled := io.BytesIO()).dump((work, probe))
    # The work is unpacked last, for that may import from the author's folders.
    packed: bytes = cloudpickle.dumps((process_state.capture(), sources, observer, pickled.getvalue()))
    return partial(_take, packed, _bytes_of(probe()))


def _take(packed: bytes, expected: bytes) -> bool:
    global observer, _work_in_hand
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    warnings.simplefilter("ignore")
    _work_in_hand = None
    with contextlib.suppress(BaseException):
        state, sources, watcher, pickled = pickle.loads(packed)
        process_state.restore(state)
        linecache.cache.update(sources)
        if watcher and not observer:
            (observer := watcher).install()
        work, probe = pickle.loads(pickled)
        _work_in_hand = work if _bytes_of(probe()) == expected else None
    return _work_in_hand is not None


def do_handed_over(cores: int) -> tuple[Any, Any]:
    """In a worker that has taken work without chunks: its result, and what the observer has found."""
    global _work_in_hand
    work, _work_in_hand, processes.budget = _work_in_hand, None, cores
    return work and work(), observer and observer.findings()


def _bytes_of(result: object) -> bytes:
    pickler = pickle.Pickler(file := io.BytesIO())
    pickler.fast = True  # no memo, so equal values give equal bytes
    pickler.dump(result)
    return file.getvalue()


def _in_worker(chunk: Sequence[int]) -> tuple[bytes | None, Any]:
    result = None
    # Running the chunk again in the parent raises any error with its traceback.
    with contextlib.suppress(BaseException):
        result = pickle.dumps(_work_in_hand(chunk)) if _work_in_hand else None
    return result, observer and observer.findings()


def _shared(work: Work[R], chunks: list[Sequence[int]]) -> Iterator[R]:
    try:
        prepare = handover(work, partial(work, chunks[-1][-1:]))
    except Exception:  # such as an open file among the figure's globals
        yield from map(work, chunks)
        return
    with contextlib.closing(processes.share(_in_worker, chunks, prepare)) as answers:
        for chunk, (result, findings) in zip(chunks, answers, strict=True):
            if observer and findings:
                observer.absorb(findings)
            yield work(chunk) if result is None else pickle.loads(result)


def run_in_chunks(work: Work[R], items: Sequence[int], label: str) -> Iterator[R]:
    """`work` on consecutive parts of `items`, in order."""
    done, size, seconds_each = 0, 1, 0.0
    while done < len(items) and size * seconds_each < _SECONDS_A_CHUNK:
        start = time.perf_counter()
        size = min(4 * size, len(items) - done)
        result = work(items[done : done + size])
        # The first call pays for imports.
        done, seconds_each = done + size, (time.perf_counter() - start) / size if done else 0.0
        yield result
    if done == len(items):
        return
    size = max(1, round(2 * _SECONDS_A_CHUNK / seconds_each))
    chunks = [items[start : start + size] for start in range(done, len(items), size)]
    seconds = (len(items) - done) * seconds_each
    is_shared = processes.budget > 1 and seconds > _SECONDS_WORTH_SHARING
    results = _shared(work, chunks) if is_shared else map(work, chunks)
    if seconds < _SECONDS_WORTH_SHOWING or _work_in_hand:
        yield from results
        return
    from tqdm import tqdm

    # With the defaults, it would leave a thread and a semaphore behind, and fill a log.
    tqdm.monitor_interval = 0
    tqdm.set_lock(threading.RLock())
    pause = 0.2 if sys.stderr.isatty() else 5
    with tqdm(
        desc=label, total=len(items), initial=done, leave=False, mininterval=pause, bar_format=_PROGRESS
    ) as progress:
        for chunk, result in zip(chunks, results, strict=True):
            progress.update(len(chunk))
            yield result
