"""Long work over many files, on all cores and with a progress bar."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from contextvars import ContextVar
from itertools import chain
from typing import TypeVar

from numba import config
from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES: int = config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
"""Those that this process may use, which on a cluster or in a container are fewer than the machine's."""

_BATCHES_PER_WORKER = 16
_LARGEST_BATCH = 32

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
    work: Callable[[Sequence[Item]], list[Result]], items: Sequence[Item], label: str, workers: int
) -> Iterator[Result]:
    """One result for each item, in order. With one worker, no other process is started."""
    size = min(_LARGEST_BATCH, max(1, len(items) // (workers * _BATCHES_PER_WORKER)))
    batches = [items[start : start + size] for start in range(0, len(items), size)]

    def results() -> Generator[list[Result], None, None]:
        yield from map(work, batches[:1])  # here, so that workers start with the kernels compiled
        if workers == 1 or len(batches) < 3:
            yield from map(work, batches[1:])
        else:
            pool = ProcessPoolExecutor(min(workers, len(batches) - 1))
            try:
                yield from pool.map(work, batches[1:])
            finally:
                pool.shutdown(cancel_futures=True)

    progress = _progress.get() or (lambda *_: None)
    progress(label, 0, len(items))
    with closing(results()) as finished:  # so that the workers stop at once if the work is cancelled
        each = chain.from_iterable(finished)
        bar = tqdm(each, label, len(items), leave=False, unit="file", disable=None, delay=1)
        for done, result in enumerate(bar, 1):
            progress(label, done, len(items))
            yield result
