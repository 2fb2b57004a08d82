"""Runs long work in chunks: here at first, then on all cores, with progress."""

import contextlib
import linecache
import multiprocessing
import os
import pickle
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from ldk.errors import is_author_file

R = TypeVar("R")
Work = Callable[[Sequence[int]], R]

_SECONDS_A_CHUNK = 0.25
# Starting workers takes about a second.
_SECONDS_WORTH_SHARING = 3.0
_SECONDS_WORTH_SHOWING = 2.0
_SECONDS_BETWEEN_LOG_LINES = 5.0

_opened_in_worker: list[str] | None = None


@contextlib.contextmanager
def _progress(label: str, total: int, done: int, seconds_each: float) -> Iterator[Callable[[int], None]]:
    start, first, next_report = time.perf_counter(), done, 0.0
    on_terminal = sys.stderr.isatty()

    def advance(count: int) -> None:
        nonlocal done, next_report
        done += count
        elapsed = time.perf_counter() - start
        left = (total - done) * (elapsed / (done - first) if elapsed > 3 else seconds_each)
        if elapsed >= next_report and done < total:
            next_report = elapsed + (0.2 if on_terminal else _SECONDS_BETWEEN_LOG_LINES)
            line = f"{label}: {done:,} of {total:,} calls, about {left:.0f} s left"
            print(f"\r{line}\x1b[K" if on_terminal else f"{line}\n", end="", file=sys.stderr, flush=True)

    shown = (total - done) * seconds_each > _SECONDS_WORTH_SHOWING and _opened_in_worker is None
    try:
        yield advance if shown else lambda _: None
    finally:
        if shown and on_terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _note_open(event: str, args: tuple[Any, ...]) -> None:
    if event == "open" and isinstance(args[0], str) and _opened_in_worker is not None:
        _opened_in_worker.append(os.path.abspath(args[0]))


def _in_worker(payload: bytes, sources: dict[str, Any], chunk: Sequence[int]) -> tuple[Any, set[str]]:
    global _opened_in_worker
    if _opened_in_worker is None:
        sys.addaudithook(_note_open)
    _opened_in_worker = []
    linecache.cache.update(sources)
    sys.dont_write_bytecode = True
    try:
        result = pickle.loads(payload)(chunk)
    except BaseException:  # running the chunk again in the parent raises it with its traceback
        result = None
    return result, set(filter(is_author_file, _opened_in_worker))


def _shared(work: Work[R], chunks: list[Sequence[int]]) -> Iterator[R]:
    import cloudpickle
    import joblib
    from joblib.externals.loky import get_reusable_executor

    try:
        payload = cloudpickle.dumps(work)
    except Exception:  # such as an open file among the figure's globals
        yield from map(work, chunks)
        return
    sources = {
        file: entry for file, entry in linecache.cache.items() if is_author_file(file) and len(entry) == 4
    }
    tasks = (joblib.delayed(_in_worker)(payload, sources, chunk) for chunk in chunks)
    try:
        with joblib.Parallel(n_jobs=-1, return_as="generator", batch_size=1) as parallel:
            for chunk, (result, opened) in zip(chunks, parallel(tasks), strict=True):
                for file in opened:
                    sys.audit("open", file, "r", os.O_RDONLY)  # the cache must know what a worker read
                yield work(chunk) if result is None else result
    finally:
        # Another deck's modules may have the same names.
        get_reusable_executor(reuse=True).shutdown(wait=False, kill_workers=True)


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
    cores = (
        1
        if _opened_in_worker is not None or multiprocessing.current_process().daemon
        else os.cpu_count() or 1
    )
    share = cores > 1 and (len(items) - done) * seconds_each > _SECONDS_WORTH_SHARING
    with _progress(label, len(items), done, seconds_each / (cores if share else 1)) as advance:
        for chunk, result in zip(chunks, _shared(work, chunks) if share else map(work, chunks), strict=True):
            advance(len(chunk))
            yield result
