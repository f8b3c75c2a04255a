"""A corpus as one Parquet file: a row for each document, with its cases. Read and written in batches."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from retold.pan.cases import Case, Span
from retold.studies.corpora.documents import Document

_BATCH = 64
_FIELDS = ["name", "role", "text", "language"]


def string_schema(*columns: str) -> pa.Schema:
    return pa.schema([(name, pa.large_string()) for name in columns], metadata={"format": "1"})


def cases_to_json(cases: Iterable[Case]) -> str:
    return json.dumps([asdict(case) for case in cases])


def cases_from_json(cases: str) -> list[Case]:
    return [
        Case(Span(**row["passage"]), row["source"] and Span(**row["source"]), row["kind"], row["writer"])
        for row in json.loads(cases)
    ]


def write_corpus(path: Path, documents: Iterable[tuple[Document, list[Case]]]) -> None:
    schema = string_schema(*_FIELDS, "cases")
    rows = (vars(document) | {"cases": cases_to_json(cases)} for document, cases in documents)
    with pq.ParquetWriter(path, schema, compression="zstd", write_statistics=False) as writer:
        while batch := list(islice(rows, _BATCH)):
            writer.write_table(pa.Table.from_pylist(batch, schema))


def read_documents(path: Path) -> Iterator[Document]:
    with pq.ParquetFile(path) as file:
        for group in range(file.num_row_groups):
            for row in file.read_row_group(group, _FIELDS, use_threads=False).to_pylist():
                yield Document(**row)


def read_cases(path: Path) -> list[Case]:
    column = pq.read_table(path, columns=["cases"])["cases"].to_pylist()
    return [case for cases in column for case in cases_from_json(cases)]
