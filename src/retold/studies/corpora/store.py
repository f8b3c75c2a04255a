"""Dataclasses as the rows of a Parquet file: a corpus's documents or pairs, or examples made from them.

Each field is a column of text, in JSON if the field is not a string. Files are read and written in batches,
as a corpus may not fit in memory.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import TypeAdapter

from retold.pan.cases import Case
from retold.pan.pairs import Pair
from retold.studies.corpora.documents import Document

Row = TypeVar("Row")

_BATCH = 64


@dataclass(frozen=True)
class _Cases:
    cases: list[Case]


@dataclass(frozen=True, kw_only=True)
class _DocumentWithCases(Document):
    cases: list[Case]


def write_rows(path: Path, kind: type[Row], rows: Iterable[Row]) -> None:
    fields = get_type_hints(kind)
    schema = pa.schema([(name, pa.large_string()) for name in fields], metadata={"format": "1"})
    cells = (
        {name: value if fields[name] is str else json.dumps(value, default=_plain) for name, value in each}
        for each in (vars(row).items() for row in rows)
    )
    with pq.ParquetWriter(path, schema, compression="zstd", write_statistics=False) as writer:
        while batch := list(islice(cells, _BATCH)):
            writer.write_table(pa.Table.from_pylist(batch, schema))


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else vars(value)


def read_rows(path: Path, kind: type[Row]) -> Iterator[Row]:
    """Reads only the columns that `kind` has fields for. One of Parquet's own lists is taken as it is."""
    fields = get_type_hints(kind)
    with pq.ParquetFile(path) as file:
        parsers = {
            name: TypeAdapter(hint).validate_json
            for name, hint in fields.items()
            if hint is not str and pa.types.is_large_string(file.schema_arrow.field(name).type)
        }
        for group in range(file.num_row_groups):
            for row in file.read_row_group(group, list(fields), use_threads=False).to_pylist():
                yield kind(**row | {name: parse(row[name]) for name, parse in parsers.items()})


def write_corpus(path: Path, documents: Iterable[tuple[Document, list[Case]]]) -> None:
    rows = (_DocumentWithCases(**vars(document), cases=cases) for document, cases in documents)
    write_rows(path, _DocumentWithCases, rows)


def read_documents(path: Path) -> Iterator[Document]:
    return read_rows(path, Document)


def read_cases(path: Path) -> list[Case]:
    """Of a corpus of documents or of pairs, without reading its texts."""
    return [case for row in read_rows(path, _Cases) for case in row.cases]


@dataclass(frozen=True)
class _Role:
    role: str


def contents(path: Path) -> dict[str, int]:
    """How many `cases` a corpus has, and how many `pairs`, or else `source` and `suspicious` documents."""
    with pq.ParquetFile(path) as file:
        has_roles, rows = "role" in file.schema_arrow.names, file.metadata.num_rows
    counts = Counter(row.role for row in read_rows(path, _Role)) if has_roles else {"pairs": rows}
    return {**counts, "cases": len(read_cases(path))}


def store_pairs(path: Path, pairs: Iterable[Pair]) -> None:
    write_rows(path, Pair, pairs)


def stored_pairs(path: Path) -> list[Pair]:
    return list(read_rows(path, Pair))
