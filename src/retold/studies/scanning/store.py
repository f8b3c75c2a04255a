"""The scanner's examples as a Parquet file."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from retold.scanning.planting import Example

_BATCH = 64


def store_examples(path: Path, examples: Iterable[Example]) -> None:
    table = pa.Table.from_pylist([vars(example) for example in examples])
    pq.write_table(table, path, _BATCH, compression="zstd", write_statistics=False)


def stored_examples(path: Path) -> Iterator[Example]:
    with pq.ParquetFile(path) as file:
        for batch in file.iter_batches(_BATCH, use_threads=False):
            yield from (Example(**row) for row in batch.to_pylist())
