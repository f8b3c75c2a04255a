"""A corpus of document pairs as one Parquet file: a row for each pair, with its cases."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from retold.pan.pairs import Pair
from retold.studies.corpora.store import cases_from_json, cases_to_json, string_schema

_SCHEMA = string_schema("name", "source_name", "text", "source", "cases", "group")


def store_pairs(path: Path, pairs: Iterable[Pair]) -> None:
    rows = [vars(pair) | {"cases": cases_to_json(pair.cases)} for pair in pairs]
    pq.write_table(pa.Table.from_pylist(rows, _SCHEMA), path, compression="zstd", write_statistics=False)


def stored_pairs(path: Path) -> list[Pair]:
    return [Pair(**row | {"cases": cases_from_json(row["cases"])}) for row in pq.read_table(path).to_pylist()]
