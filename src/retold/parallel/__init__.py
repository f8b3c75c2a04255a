"""Long work over many files, on all cores and with a progress bar."""

import os
import pickle
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import chain
from threading import Event, RLock
from typing import Any, TypeVar

from retold.errors import RetoldError
from retold.parallel.workers import POLL_SECONDS, Died, call_pickled, cancelled, forget

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = int(
    os.environ.get("NUMBA_NUM_THREADS")
    or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
)
"""Those that this process may use, which on a cluster or in a container are fewer than the machine's."""

SECONDS_PER_PROCESS, SECONDS_PER_THREAD = 6.0, 0.5
"""A process takes about a second to start, and a thread may start a reader. Each must have this much left to do."""

_BATCHES_PER_WORKER, _MOST_BATCHES = 8, 64  # unless they would be too large
_QUEUED = 2  # batches with each helper, so that it need not wait for the next
_HELD = 4  # batches for each worker that are begun and not yet handed on, which bounds the memory

Progress = Callable[[str, int, int], None]
"""Is told a stage's name, how many of its items are done, and how many it has. It cancels the work by raising."""

_progress: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def reporting_to(progress: Progress | None) -> Iterator[None]:
    """Within the block, in this thread, `spread` tells `progress` how far it is."""
    token = _progress.set(progress)
    try:
        yield
    finally:
        _progress.reset(token)


def spread(
    work: Callable[[Sequence[Item]], list[Result]],
    items: Sequence[Item],
    label: str,
    workers: int = CORES,
    *,
    threads: bool = False,
    largest_batch: int = 32,
) -> Iterator[Result]:
    """One result for each item, in order. `work` is given a batch of items at a time.

    The work begins in this thread, which times it. Other processes join only if enough is left to pay for starting
    them, until `workers` are busy. They need `work` and the items pickled. With `threads`, threads join in their
    place, which suits work that waits or that releases the interpreter's lock.
    """
    size = min(largest_batch, max(1, len(items) // min(workers * _BATCHES_PER_WORKER, _MOST_BATCHES)))
    batches = (items[start : start + size] for start in range(0, len(items), size))
    progress = _progress.get() or (lambda *_: None)
    progress(label, 0, len(items))
    # Closed at once, so that the workers stop if the work is cancelled.
    with closing(_results(work, deque(batches), label, workers, threads)) as finished:
        for done, result in enumerate(_with_bar(chain.from_iterable(finished), label, len(items)), 1):
            progress(label, done, len(items))
            yield result


def _results(
    work: Callable[[Any], list[Result]], batches: deque[Any], label: str, workers: int, threads: bool
) -> Generator[list[Result], None, None]:
    clock, worth = (
        (time.monotonic, SECONDS_PER_THREAD) if threads else (time.thread_time, SECONDS_PER_PROCESS)
    )
    helpers: dict[ThreadPoolExecutor, list[Future[list[Result]]]] = {}
    begun: deque[Future[list[Result]]] = deque()
    timed, total, slowest, stop = 0, 0.0, 0.0, Event()
    elsewhere, pickled = work, b""

    def has_room() -> bool:
        return bool(batches) and len(begun) < _HELD * (len(helpers) + 1)

    try:
        while batches or begun:
            # The slowest batch is left out of the pace, as it may have compiled the kernels.
            left = len(batches) * (total - slowest) / max(1, timed - 1)
            while (
                timed and len(helpers) + 1 < min(workers, len(batches)) and left >= worth * (len(helpers) + 1)
            ):
                if not threads and not helpers:
                    pickled = pickle.dumps(work)
                    elsewhere = partial(_in_process, pickled, label)
                helpers[ThreadPoolExecutor(1, initializer=cancelled.set, initargs=(stop,))] = []
            for depth in range(_QUEUED if len(batches) > _QUEUED * len(helpers) else 1):
                for helper, queued in helpers.items():
                    queued[:] = [each for each in queued if not each.done()]
                    if len(queued) <= depth and has_room():
                        queued.append(helper.submit(elsewhere, batches.popleft()))
                        begun.append(queued[-1])
            if begun and begun[0].done():
                yield begun.popleft().result()
            elif has_room():
                start = clock()
                begun.append(Future())
                begun[-1].set_result(work(batches.popleft()))
                spent = clock() - start
                timed, total, slowest = timed + 1, total + spent, max(slowest, spent)
            else:
                wait([begun[0]], POLL_SECONDS)  # on Windows, Ctrl+C does not end a wait without a limit
    finally:
        stop.set()
        for future in begun:
            future.cancel()
        for helper in helpers:
            helper.shutdown()
        if pickled:
            forget(pickled)


def _in_process(work: bytes, label: str, batch: Sequence[Any]) -> list[Any]:
    """A batch that kills its workers is tried an item at a time, which needs less memory and shows the cause."""
    try:
        return call_pickled(work, batch)
    except Died:
        if len(batch) > 1:
            return [_in_process(work, label, batch[place : place + 1])[0] for place in range(len(batch))]
        name = f"{batch[0].path}: " if hasattr(batch[0], "path") else ""
        raise RetoldError(
            f"{name}a worker process was killed or crashed twice while {label.lower()}, perhaps for lack of memory"
        ) from None


def _with_bar(results: Iterator[Result], label: str, total: int) -> Iterator[Result]:
    if not (sys.stderr and sys.stderr.isatty()):
        return results
    from tqdm import tqdm

    class Bar(tqdm):
        _lock = RLock()  # tqdm's own is a semaphore of the system, which outlives a killed process

    return iter(Bar(results, label, total, leave=False, unit="file", delay=1))
