"""Long work over many files, on all cores and with a progress bar."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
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


def spread(
    work: Callable[[Sequence[Item]], list[Result]], items: Sequence[Item], label: str, workers: int
) -> Iterator[Result]:
    """One result for each item, in order. With one worker, no other process is started."""
    size = min(_LARGEST_BATCH, max(1, len(items) // (workers * _BATCHES_PER_WORKER)))
    batches = [items[start : start + size] for start in range(0, len(items), size)]

    def results() -> Iterator[list[Result]]:
        yield from map(work, batches[:1])  # here, so that workers start with the kernels compiled
        if workers == 1 or len(batches) < 3:
            yield from map(work, batches[1:])
        else:
            pool = ProcessPoolExecutor(min(workers, len(batches) - 1))
            try:
                yield from pool.map(work, batches[1:])
            finally:
                pool.shutdown(cancel_futures=True)

    yield from tqdm(
        chain.from_iterable(results()), label, len(items), leave=False, unit="file", disable=None, delay=1
    )
